//! The three trees of a page, and the size past which no page is made.

use std::collections::HashMap;
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use sema_ide::{TextRange, TreeNode, TreeOptions, TreeView};
use serde::Serialize;

use super::Subject;
use super::files::{Files, Place};

/// Of source text.
pub(super) const MOST_BYTES: u32 = 1_000_000;
/// In the three trees together.
const MOST_NODES: usize = 1_000_000;

pub(super) struct Trees {
    abstracted: Vec<TreeNode>,
    concrete: Vec<TreeNode>,
    typed: Vec<TreeNode>,
}

/// Depth, then kind, role, text and type as indexes into the words, then place and declaration.
type Row = (usize, usize, usize, usize, usize, Option<Place>, Option<Place>);

#[derive(Serialize)]
pub(super) struct PackedTrees {
    /// The first is empty, and stands for what a node lacks.
    words: Vec<String>,
    r#abstract: Vec<Row>,
    concrete: Vec<Row>,
    typed: Vec<Row>,
}

impl Trees {
    pub(super) fn new(subject: &Subject<'_>) -> Result<Trees> {
        let (input, mut count) = (subject.input, 0);
        let mut tree = |view| {
            let mut options = TreeOptions::new(view);
            options.function = subject.function.map(String::from);
            options.headers = subject.headers;
            options.meanings = true;
            let mut nodes = Vec::new();
            input.analysis.walk_tree(input.file, &options, |node| {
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
            return input.lacks_function(name);
        }
        Ok(Trees { abstracted, concrete: tree(TreeView::Concrete)?, typed: tree(TreeView::Hir)? })
    }

    /// The part of the source file that the items cover. Those of headers do not count.
    pub(super) fn extent(&self) -> TextRange {
        let [root, nodes @ ..] = &self.abstracted[..] else { return TextRange::default() };
        let own = nodes.iter().filter(|it| it.depth == 1 && it.location.file == root.location.file);
        own.map(|it| it.location.range).reduce(TextRange::cover).unwrap_or_default()
    }

    pub(super) fn pack(&self, files: &mut Files<'_>) -> Result<PackedTrees> {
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

pub(super) fn refuse<T>(subject: &Subject<'_>, reason: &str) -> Result<T> {
    let name = subject.input.name(subject.input.file)?;
    match subject.function {
        Some(function) => bail!(
            "`{function}` in {name} is too large for a page: {reason}; `sema tree` has no such limit"
        ),
        None => {
            bail!("{name} is too large for a page: {reason}; choose a part with `--function NAME`")
        }
    }
}
