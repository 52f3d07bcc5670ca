//! Graphs as JSON.

use anyhow::Result;
use sema_ide::{FileRange, Graph, GraphBlock, GraphStep, Knowledge, Known};
use serde_json::{Value, json};

use crate::input::Input;

pub(super) fn print(input: &Input, graphs: &[Graph]) -> Result<()> {
    let function = |graph: &Graph| {
        let blocks: Result<Vec<_>> = graph.blocks.iter().map(|it| block(input, it)).collect();
        Ok(
            json!({ "name": graph.function, "range": range(input, graph.location)?, "blocks": blocks? }),
        )
    };
    let functions: Result<Vec<_>> = graphs.iter().map(function).collect();
    let file = input.analysis.path(input.file)?.to_string_lossy();
    crate::json::print(&json!({ "version": 1, "file": file, "functions": functions? }))
}

fn range(input: &Input, at: FileRange) -> Result<Value> {
    let mut range = json!(input.span(at)?);
    if at.file != input.file {
        range["file"] = input.analysis.path(at.file)?.to_string_lossy().into();
    }
    Ok(range)
}

fn block(input: &Input, block: &GraphBlock) -> Result<Value> {
    let steps: Result<Vec<_>> = block.steps.iter().map(|it| step(input, it)).collect();
    let edges =
        Vec::from_iter(block.edges.iter().map(|it| json!({ "to": it.to, "label": it.label })));
    let known = Vec::from_iter(block.known.iter().map(known));
    Ok(json!({ "reachable": block.is_reachable, "known": known, "steps": steps?, "edges": edges }))
}

fn step(input: &Input, step: &GraphStep) -> Result<Value> {
    let effects = step.effects.iter().map(|it| {
        let declaration = it.declaration.map(|at| range(input, at)).transpose()?;
        Ok(json!({ "kind": it.kind, "text": it.text, "range": range(input, it.location)?, "declaration": declaration }))
    });
    let effects: Result<Vec<_>> = effects.collect();
    Ok(
        json!({ "kind": step.kind, "text": step.text, "range": range(input, step.location)?, "effects": effects? }),
    )
}

fn known(known: &Known) -> Value {
    let mut fact = match &known.knowledge {
        Knowledge::Unset => json!({ "kind": "unset" }),
        Knowledge::MaybeUnset => json!({ "kind": "maybe-unset" }),
        Knowledge::Range { least, greatest } => {
            json!({ "kind": "range", "least": least, "greatest": greatest })
        }
        Knowledge::Null => json!({ "kind": "null" }),
        Knowledge::NotNull => json!({ "kind": "not-null" }),
        Knowledge::PointsInto(target) => json!({ "kind": "points-into", "target": target }),
        Knowledge::Allocated { bytes, may_be_null } => {
            json!({ "kind": "allocated", "bytes": bytes, "may_be_null": may_be_null })
        }
        Knowledge::Freed => json!({ "kind": "freed" }),
        _ => json!({ "kind": "other" }),
    };
    fact["place"] = known.place.as_str().into();
    fact
}
