//! Diagnostics as a SARIF 2.1.0 log. The numbers are those of its sections.

mod uris;

use std::collections::BTreeSet;
use std::path::Path;

use sema_ide::Code;
use serde::Serialize;
use serde_json::{Value, json};

pub(super) use self::uris::Uris;
use super::{Location, Omissions, Record};
use crate::input::is_on_disk;
use crate::json::Lazily;

#[derive(Serialize)]
struct Log<R> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    runs: [Run<R>; 1],
    version: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<R> {
    column_kind: &'static str,
    invocations: [Value; 1],
    #[serde(skip_serializing_if = "Option::is_none")]
    original_uri_base_ids: Option<Value>,
    results: R,
    tool: Value,
}

pub(super) fn log(records: &[Record], omissions: &Omissions, uris: &Uris) -> impl Serialize {
    let codes: BTreeSet<_> = records.iter().filter_map(|it| Code::from_name(it.code)).collect();
    let run = Run {
        column_kind: "unicodeCodePoints",
        invocations: [json!({
            "executionSuccessful": omissions.failures.is_empty(),
            "toolExecutionNotifications": notifications(omissions, uris),
        })],
        original_uri_base_ids: uris.bases(),
        results: Lazily(|| records.iter().map(|record| result(record, uris))),
        tool: json!({ "driver": {
            "name": "sema",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": Vec::from_iter(codes.into_iter().map(rule)),
        } }),
    };
    Log { schema: "https://json.schemastore.org/sarif-2.1.0.json", runs: [run], version: "2.1.0" }
}

fn rule(code: Code) -> Value {
    json!({
        "id": code.name(),
        "shortDescription": message(&code.name().replace('-', " ")),
        "fullDescription": message(&code.explanation().rule.trim().replace('\n', " ")),
        "help": message(&format!("`sema explain {code}` gives the rule, with examples.")),
        "defaultConfiguration": { "level": code.default_severity().name() },
    })
}

fn notifications(omissions: &Omissions, uris: &Uris) -> Vec<Value> {
    let failures =
        omissions.failures.iter().map(|it| json!({ "level": "error", "message": message(it) }));
    let left_out = omissions.left_out.iter().map(|it| {
        json!({
            "level": "warning",
            "message": message(&format!("left out: {}: {}", it.file, it.reason)),
            "locations": [{ "physicalLocation": whole_file(&it.file, uris) }],
        })
    });
    let ignored = omissions
        .ignored()
        .map(|it| json!({ "level": "note", "message": message(&format!("left out: {it}")) }));
    failures.chain(left_out).chain(ignored).collect()
}

fn result(record: &Record, uris: &Uris) -> Value {
    let help = record.help.as_ref().map_or(String::new(), |help| format!("\nhelp: {help}"));
    let related = record.related.iter().zip(0..).map(|((place, text), id)| {
        let mut related = json!({ "id": id, "message": message(&message_at(text, place)) });
        if let Some(location) = location(place, uris) {
            related["physicalLocation"] = location;
        }
        related
    });
    // Code scanning takes no result without a file.
    let location = match &record.checked_file {
        Some(file) => Some(whole_file(file, uris)),
        None => location(&record.place, uris),
    };
    json!({
        "ruleId": record.code,
        "level": record.severity,
        "message": message(&(message_at(&record.message, &record.place) + &help)),
        "locations": [{ "physicalLocation": location }],
        "relatedLocations": Vec::from_iter(related),
    })
}

/// 3.11.5: a single brace would start a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

/// A header that is built in has no URI, so the text says where the place is.
fn message_at(text: &str, Location { file, span }: &Location) -> String {
    match is_on_disk(Path::new(file)) {
        true => text.to_owned(),
        false => format!("{text} (in {file}, line {})", span.line),
    }
}

/// None in a header that is built in.
fn location(Location { file, span }: &Location, uris: &Uris) -> Option<Value> {
    is_on_disk(Path::new(file)).then(|| {
        json!({
            "artifactLocation": uris.artifact(Path::new(file)),
            "region": {
                "startLine": span.line,
                "startColumn": span.column,
                "endLine": span.end_line,
                "endColumn": span.end_column,
            },
        })
    })
}

fn whole_file(file: &str, uris: &Uris) -> Value {
    json!({ "artifactLocation": uris.artifact(Path::new(file)) })
}
