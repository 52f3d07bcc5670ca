//! The three trees of a page, and the size past which no page is made.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use sema_ide::{FileRange, TreeNode, TreeOptions, TreeView};
use serde::Serialize;

use crate::Subject;
use crate::files::{Files, IndexedRange};
use crate::focus::Focus;

/// Of source text.
pub(crate) const MOST_BYTES: u32 = 1_000_000;
/// In the three trees together.
const MOST_NODES: usize = 1_000_000;

pub(crate) struct Trees {
    abstracted: Vec<TreeNode>,
    concrete: Vec<TreeNode>,
    typed: Vec<TreeNode>,
}

/// Depth, then kind, role, text and type as indexes into the words, then place and declaration.
type Row = (usize, usize, usize, usize, usize, Option<IndexedRange>, Option<IndexedRange>);

#[derive(Serialize)]
pub(crate) struct PackedTrees {
    /// The first is empty, and stands for what a node lacks.
    pub(crate) words: Vec<String>,
    r#abstract: Vec<Row>,
    concrete: Vec<Row>,
    typed: Vec<Row>,
}

/// What a name in a tree stands for.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Reference<'a> {
    Declared(FileRange),
    BuiltIn(&'a str),
}

impl<'a> Reference<'a> {
    pub(crate) fn new(name: &'a str, declaration: Option<FileRange>) -> Self {
        declaration.map_or(Reference::BuiltIn(name), Reference::Declared)
    }
}

impl Trees {
    pub(crate) fn new(subject: &Subject<'_>) -> Result<Trees> {
        let mut count = 0;
        let mut tree = |view| {
            let mut options = TreeOptions::new(view);
            options.function = subject.function.map(String::from);
            options.headers = subject.headers;
            options.meanings = true;
            let mut nodes = Vec::new();
            subject.analysis.walk_tree(subject.file, &options, |node| {
                nodes.push(node);
                count += 1;
                if count > MOST_NODES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            if count > MOST_NODES {
                return refuse(subject, "its trees have over 1,000,000 nodes");
            }
            Ok(nodes)
        };
        let abstracted = tree(TreeView::Abstract)?;
        if let Some(name) = subject.function.filter(|_| abstracted.is_empty()) {
            bail!(
                "{} defines no function `{name}` at its top level",
                subject.analysis.path(subject.file)?.display()
            );
        }
        Ok(Trees { abstracted, concrete: tree(TreeView::Concrete)?, typed: tree(TreeView::Hir)? })
    }

    /// Of trees that were made for one function.
    pub(crate) fn narrow_to_function(&mut self) -> Focus {
        let definitions = self.abstracted.iter().filter(|node| node.depth == 1);
        let focus = Focus::Function(definitions.map(|node| node.location).collect());
        // The concrete tree also has the comments, directives and items that share its chunk.
        let mut deepest_allowed = 0;
        self.concrete.retain(|node| {
            let is_kept =
                node.depth == 0 || node.depth <= deepest_allowed && focus.meets(node.location);
            // A node that is dropped takes those below it along.
            deepest_allowed =
                if is_kept { node.depth + 1 } else { deepest_allowed.min(node.depth) };
            is_kept
        });
        focus
    }

    pub(crate) fn references(&self) -> HashSet<Reference<'_>> {
        let nodes = self.abstracted.iter().chain(&self.typed);
        nodes
            .filter_map(|node| Some(Reference::new(node.text.as_deref()?, node.declaration)))
            .collect()
    }

    pub(crate) fn pack(&self, files: &mut Files<'_>) -> Result<PackedTrees> {
        let (mut words, mut indexes) = (vec![String::new()], HashMap::from([(String::new(), 0)]));
        let mut word = |text: Option<&str>| {
            let text = text.unwrap_or_default();
            indexes.get(text).copied().unwrap_or_else(|| {
                indexes.insert(text.to_owned(), words.len());
                words.push(text.to_owned());
                words.len() - 1
            })
        };
        let mut rows = |nodes: &[TreeNode]| {
            let row = |node: &TreeNode| {
                let (kind, role) = (word(Some(node.kind)), word(node.role));
                let (text, ty) = (word(node.text.as_deref()), word(node.ty.as_deref()));
                let (place, declared) =
                    (files.place(node.location)?, files.place(node.declaration)?);
                Ok((node.depth, kind, role, text, ty, place, declared))
            };
            nodes.iter().map(row).collect::<Result<Vec<Row>>>()
        };
        let (r#abstract, concrete, typed) =
            (rows(&self.abstracted)?, rows(&self.concrete)?, rows(&self.typed)?);
        Ok(PackedTrees { words, r#abstract, concrete, typed })
    }
}

pub(crate) fn refuse<T>(subject: &Subject<'_>, reason: &str) -> Result<T> {
    let name = subject.analysis.path(subject.file)?.display();
    match subject.function {
        Some(function) => bail!(
            "`{function}` in {name} is too large for a page: {reason}; `sema tree` has no such limit"
        ),
        None => {
            bail!("{name} is too large for a page: {reason}; choose a part with `--function NAME`")
        }
    }
}
