//! Diagnostics as a SARIF 2.1.0 log. The numbers are those of its sections.

use std::collections::BTreeSet;
use std::path::Path;

use sema_ide::Code;
use serde::Serialize;
use serde_json::{Value, json};
use url::Url;

use super::{Place, Record};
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
    results: R,
    tool: Value,
}

/// `failures` tell of the files that could not be checked.
pub(super) fn log(records: &[Record], failures: &[String]) -> impl Serialize {
    let codes: BTreeSet<_> = records.iter().filter_map(|it| Code::from_name(it.code)).collect();
    let notifications =
        failures.iter().map(|it| json!({ "level": "error", "message": message(it) }));
    let run = Run {
        column_kind: "unicodeCodePoints",
        invocations: [json!({
            "executionSuccessful": failures.is_empty(),
            "toolExecutionNotifications": Vec::from_iter(notifications),
        })],
        results: Lazily(|| records.iter().map(result)),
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
        "help": message(&format!("`sema explain {code}` gives the rule, with examples.")),
        "defaultConfiguration": { "level": code.default_severity().name() },
    })
}

fn result(record: &Record) -> Value {
    let help = record.help.as_ref().map_or(String::new(), |help| format!("\nhelp: {help}"));
    let related = record.related.iter().zip(0..).map(|((place, text), id)| {
        json!({ "id": id, "physicalLocation": location(place), "message": message(text) })
    });
    json!({
        "ruleId": record.code,
        "level": record.severity,
        "message": message(&format!("{}{help}", record.message)),
        "locations": [{ "physicalLocation": location(&record.place) }],
        "relatedLocations": Vec::from_iter(related),
    })
}

/// 3.11.5: a single brace would start a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

fn location(Place { file, span }: &Place) -> Value {
    json!({
        "artifactLocation": { "uri": uri(Path::new(file)) },
        "region": {
            "startLine": span.line,
            "startColumn": span.column,
            "endLine": span.end_line,
            "endColumn": span.end_column,
        },
    })
}

/// A relative path stays so, since code scanning counts from the root of the repository.
fn uri(path: &Path) -> String {
    let escape = |part: std::path::Component<'_>| {
        let escaped = url::form_urlencoded::byte_serialize(part.as_os_str().as_encoded_bytes());
        escaped.collect::<String>().replace('+', "%20")
    };
    match Url::from_file_path(path) {
        Ok(absolute) => absolute.into(),
        Err(()) => Vec::from_iter(path.components().map(escape)).join("/"),
    }
}
