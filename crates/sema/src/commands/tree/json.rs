//! A tree as JSON. It is a flat list, since few readers survive 50,000 levels of nesting.

use anyhow::Result;
use sema_ide::{ColumnUnit, FileRange, TreeNode};

use super::parents;
use crate::dump::{Dump, Spans};
use crate::input::Input;

pub(super) fn print(input: &Input, nodes: impl Iterator<Item = Result<TreeNode>>) -> Result<()> {
    let source = input.analysis.text(input.file)?;
    let [mut places, mut declarations] =
        [(); 2].map(|()| Spans::new(input, &source, ColumnUnit::Character));
    let path = |file| input.analysis.path(file).map(|it| it.to_string_lossy());
    let range = |out: &mut Dump, spans: &mut Spans<'_>, at: FileRange| {
        out.text("{");
        if at.file != input.file {
            out.text(r#""file":"#).json_string(&path(at.file)?).text(",");
        }
        out.json_span(spans.of(at)?).text("}");
        anyhow::Ok(())
    };
    let (mut out, mut parent_of) = (Dump::default(), parents());
    out.text(r#"{"version":1,"file":"#).json_string(&path(input.file)?).text(r#","nodes":["#);
    for node in nodes {
        let node = node?;
        out.text(if node.depth == 0 { "" } else { "," });
        out.text(r#"{"kind":""#).text(node.kind).text(r#"","parent":"#);
        match parent_of(&node) {
            Some(parent) => out.number(parent),
            None => out.text("null"),
        };
        if let Some(role) = node.role {
            out.text(r#","role":""#).text(role).text("\"");
        }
        range(out.text(r#","range":"#), &mut places, node.location)?;
        if let Some(text) = &node.text {
            out.text(r#","text":"#).json_string(text);
        }
        if let Some(ty) = &node.ty {
            out.text(r#","type":"#).json_string(ty);
        }
        if let Some(declaration) = node.declaration {
            range(out.text(r#","declaration":"#), &mut declarations, declaration)?;
        }
        out.text("}").end_row()?;
    }
    out.text("]}\n").flush()
}
