//! What the last edit cost each item of the file, from salsa's log.
//!
//! The log says which queries ran and which were only checked. It does not say why, so a reason names
//! those of a query's inputs that the log shows to have run.

use std::collections::BTreeMap;

use anyhow::Result;
use sema_ide::{FileRange, QueryRun, TextRange, TextSize};
use serde_json::{Value, json};

use crate::document::Document;

struct Query {
    name: &'static str,
    /// The phase that it belongs to.
    phase: &'static str,
    purpose: &'static str,
    /// The queries of its own item that it reads.
    inputs: &'static [&'static str],
    /// What else can make it run.
    otherwise: &'static str,
}

const EDITED: &str = "its text has changed";
const HEAD_EDITED: &str = "what it declares has been edited";
const DECLARATIONS: &str = "the declarations of the file have changed";
const CALLEES: &str = "what is known of a function that it calls has changed";
const NEEDED: &str = "it is needed for the first time";

macro_rules! queries {
    ($($name:literal $phase:literal $purpose:literal [$($input:literal)*] $otherwise:ident)*) => {
        &[$(Query { name: $name, phase: $phase, purpose: $purpose, inputs: &[$($input),*], otherwise: $otherwise }),*]
    };
}

/// Each comes after its inputs.
const QUERIES: &[Query] = queries! {
    "lowered" "parsed" "parses the text, and lowers it to HIR" [] EDITED
    "lowered_again" "parsed" "parses it again, to place a message" [] NEEDED
    "head" "parsed" "parses it without its body" [] HEAD_EDITED
    "items" "parsed" "lists the names that it gives the file" ["head"] HEAD_EDITED
    "body" "parsed" "keeps the HIR, without its positions" ["lowered"] NEEDED
    "scopes" "resolved" "builds its scope tables" ["body"] NEEDED
    "imports" "resolved" "looks up the globals that it names" ["body" "scopes"] DECLARATIONS
    "known_entities" "resolved" "finds what its free names mean here" ["body" "scopes"] DECLARATIONS
    "infer" "inferred" "gives each expression its type" ["body" "scopes" "imports" "known_entities"] DECLARATIONS
    "problems" "checked" "collects its faults of names and types" ["body" "infer"] DECLARATIONS
    "exports" "checked" "lists the globals that it reads and writes" ["body" "imports" "infer"] NEEDED
    "shallow" "checked" "sums it up for its callers" ["body" "infer"] NEEDED
    "deep" "checked" "sums it up, with what it calls" ["body" "infer"] CALLEES
    "cases" "checked" "sums it up for particular arguments" ["body" "infer"] CALLEES
    "findings" "checked" "follows its values along every path" ["body" "infer"] CALLEES
    "report" "checked" "words its messages" ["lowered" "problems" "findings"] DECLARATIONS
};

pub(crate) fn of_last_edit(document: &Document) -> Result<Value> {
    let mut chunks = BTreeMap::<_, (FileRange, Vec<&QueryRun>)>::new();
    for run in &document.last_runs {
        if let Some(chunk) = run.location.filter(|chunk| chunk.file == document.file) {
            chunks.entry(chunk.range.start()).or_insert((chunk, Vec::new())).1.push(run);
        }
    }
    let mut items = BTreeMap::new();
    for item in
        document.analysis().outline(document.file)?.into_iter().filter(|item| item.parent.is_none())
    {
        let name = item.target.location;
        let around = chunks
            .range(..=name.range.start())
            .next_back()
            .filter(|(_, (chunk, _))| chunk.range.contains(name.range.start()));
        let key = around.map_or(name.range.start(), |(&start, _)| start);
        items.entry(key).or_insert((name, Vec::new())).1.push(item.target.name);
    }
    for (&start, (chunk, _)) in &chunks {
        // Such as the main statement of PL/0, or an `#include`. Blanks alone are no item.
        let text = document.analysis().excerpt(*chunk)?;
        if let Some(line) = text.trim_start().lines().next() {
            let blanks = u32::try_from(text.len() - text.trim_start().len())?;
            let first =
                FileRange { range: TextRange::empty(start + TextSize::new(blanks)), ..*chunk };
            items.entry(start).or_insert((first, vec![line.chars().take(30).collect()]));
        }
    }
    let rows = items.iter().map(|(start, (place, names))| {
        let runs = chunks.get(start).map_or(&[][..], |(_, runs)| runs);
        Ok(json!({ "name": names.join(", "), "span": document.span(*place)?, "queries": described(runs, document.is_edited) }))
    });
    let ran = document.last_runs.iter().filter(|run| run.executed).count();
    Ok(
        json!({ "items": rows.collect::<Result<Vec<_>>>()?, "ran": ran, "checked": document.last_runs.len() - ran, "isFirst": !document.is_edited }),
    )
}

fn described(runs: &[&QueryRun], is_edited: bool) -> Vec<Value> {
    let has_run = |name: &&&str| runs.iter().any(|run| run.executed && run.query == **name);
    let mut sorted = Vec::from_iter(
        runs.iter().map(|run| (QUERIES.iter().position(|query| query.name == run.query), run)),
    );
    sorted.sort_by_key(|&(position, _)| position.unwrap_or(QUERIES.len()));
    let each = sorted.into_iter().map(|(position, run)| {
        let query = position.map(|position| &QUERIES[position]);
        let rerun = Vec::from_iter(query.iter().flat_map(|query| query.inputs).filter(has_run).copied());
        let reason = match query {
            _ if !run.executed && rerun.is_empty() => "none of its inputs has changed".to_owned(),
            _ if !run.executed => format!("{} ran, and came out the same", rerun.join(", ")),
            _ if !is_edited => NEEDED.to_owned(),
            _ if !rerun.is_empty() => format!("it reads what ran: {}", rerun.join(", ")),
            _ => query.map_or("an input has changed", |query| query.otherwise).to_owned(),
        };
        let (phase, purpose) = query.map_or(("checked", ""), |query| (query.phase, query.purpose));
        json!({ "name": run.query, "hasRun": run.executed, "phase": phase, "purpose": purpose, "reason": reason })
    });
    each.collect()
}
