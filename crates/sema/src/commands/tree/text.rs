//! A tree as indented lines.

use anyhow::Result;
use sema_ide::{ColumnUnit, FileRange, TreeNode};

use super::View;
use crate::dump::{Dump, Spans};
use crate::input::{Input, Span};
use crate::terminal::{is_plain, printable};

/// Deeper lines state their depth. Indenting them would make a long chain's output quadratic.
const DEEPEST_INDENT: usize = 60;

pub(super) fn print(
    input: &Input,
    nodes: impl Iterator<Item = Result<TreeNode>>,
    view: View,
) -> Result<()> {
    let (source, blanks) = (input.analysis.text(input.file)?, "  ".repeat(DEEPEST_INDENT));
    let [mut places, mut declarations] =
        [(); 2].map(|()| Spans::new(input, &source, ColumnUnit::Character));
    let header = |at: FileRange| match at.file == input.file {
        true => Ok(String::new()),
        false => input.name(at.file).map(|name| name + ":"),
    };
    let mut out = Dump::default();
    for node in nodes {
        let node = node?;
        out.text(&blanks[..2 * node.depth.min(DEEPEST_INDENT)]);
        describe(&mut out, &node, view);
        let Span { line, column, end_line, end_column } = places.of(node.location)?;
        out.text(" @").text(&header(node.location)?).number(line).text(":").number(column);
        out.text("-").number(end_line).text(":").number(end_column);
        if let Some(declaration) = node.declaration {
            let Span { line, column, .. } = declarations.of(declaration)?;
            out.text(" -> ").text(&header(declaration)?).number(line).text(":").number(column);
        }
        out.text("\n").end_row()?;
    }
    out.flush()
}

fn describe(out: &mut Dump, node: &TreeNode, view: View) {
    if node.depth > DEEPEST_INDENT {
        out.text("[").number(node.depth).text("] ");
    }
    if let Some(role) = node.role {
        out.text(role).text(": ");
    }
    out.text(node.kind);
    match &node.text {
        Some(text) if view != View::Cst => out.text(" ").text(&printable(text)),
        Some(text) if is_plain(text) && !text.contains(['"', '\\']) => {
            out.text(" \"").text(text).text("\"")
        }
        Some(text) => out.text(&format!(" {text:?}")),
        None => out,
    };
    if let Some(ty) = &node.ty {
        out.text(" : ").text(ty);
    }
}
