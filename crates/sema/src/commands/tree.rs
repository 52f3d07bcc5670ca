//! `sema tree`

mod json;
mod picture;
mod text;

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::Result;
use clap::{Args, ValueEnum};
use sema_ide::{TreeNode, TreeOptions, TreeView};
use sema_project::Configs;

use crate::input::{Input, PartOptions, SourceOptions};
use crate::{Status, report, streams};

#[derive(Args)]
pub(crate) struct Options {
    /// `-` is standard input
    file: PathBuf,
    /// Which tree
    #[arg(long, default_value = "ast")]
    view: View,
    /// How to write it
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    part: PartOptions,
    #[command(flatten)]
    source: SourceOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum View {
    /// Every token, blanks and comments too
    Cst,
    /// Without punctuation, and with the role of each child
    Ast,
    /// With types, conversions and what each name means
    Hir,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// An indented line for each node
    Text,
    /// One object, with the type of each name and expression
    Json,
    /// A graph for Graphviz
    Dot,
    /// A picture
    Svg,
}

pub(crate) fn run(options: &Options, configs: &Configs) -> Result<Status> {
    let input = options.source.read(&options.file, None, configs)?.open()?.keep_for_good();
    let mut wanted = TreeOptions::new(match options.view {
        View::Cst => TreeView::Concrete,
        View::Ast => TreeView::Abstract,
        View::Hir => TreeView::Hir,
    });
    wanted.function.clone_from(&options.part.function);
    wanted.headers = options.part.headers;
    wanted.meanings = options.format == Format::Json;
    let mut nodes = nodes(input, wanted).peekable();
    if let Some(name) = options.part.function.as_ref().filter(|_| nodes.peek().is_none()) {
        return input.lacks_function(name);
    }
    match options.format {
        Format::Text => text::print(input, nodes, options.view)?,
        Format::Json => json::print(input, nodes)?,
        Format::Dot => picture::print_dot(nodes, options.view)?,
        Format::Svg => {
            let mut out = streams::stdout();
            picture::write_svg(&mut out, nodes, options.view)?;
            out.flush()?;
        }
    }
    let diagnostics = match options.view {
        View::Hir => input.analysis.diagnostics(input.file)?,
        _ => input.analysis.syntax_diagnostics(input.file)?,
    };
    report::print_errors(input, diagnostics)
}

/// Another thread makes them, which takes about as long as writing them.
fn nodes(input: &Input, options: TreeOptions) -> impl Iterator<Item = Result<TreeNode>> + use<> {
    const BATCH: usize = 2048;
    let (analysis, file, (sender, batches)) =
        (input.analysis.clone(), input.file, mpsc::sync_channel(16));
    let maker = std::thread::spawn(move || {
        let mut batch = Vec::new();
        let outcome = analysis.walk_tree(file, &options, |node| {
            batch.push(node);
            let is_unwanted = batch.len() == BATCH
                && sender.send(std::mem::replace(&mut batch, Vec::with_capacity(BATCH))).is_err();
            if is_unwanted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        _ = sender.send(batch);
        outcome
    });
    let outcome =
        std::iter::once_with(|| maker.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
    batches
        .into_iter()
        .flatten()
        .map(Ok)
        .chain(outcome.filter_map(|it| Some(Err(it.err()?.into()))))
}

/// Given each node in turn, tells the index of its parent.
fn parents() -> impl FnMut(&TreeNode) -> Option<usize> {
    let (mut ancestors, mut count) = (Vec::new(), 0);
    move |node| {
        ancestors.truncate(node.depth);
        let parent = ancestors.last().copied();
        ancestors.push(count);
        count += 1;
        parent
    }
}
