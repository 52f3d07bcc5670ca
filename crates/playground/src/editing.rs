//! What the editor asks.

use anyhow::Result;
use sema_explorer::colour_name;
use sema_ide::{Code, CompletionKind, Diagnostic, FileRange, TextEdit};
use serde_json::{Value, json};

use crate::document::{Document, Point, Span};

const MOST_DIAGNOSTICS: usize = 200;

pub(crate) fn edit(
    document: &mut Document,
    changes: &[(Span, String)],
    visible: Span,
) -> Result<Value> {
    if !changes.is_empty() {
        // Those are of the questions since the last edit.
        document.host.take_query_runs();
        document.is_edited = true;
    }
    for (span, text) in changes {
        let range = document.range(*span)?;
        document.host.edit(document.file, range, text)?;
    }
    let mut found = document.analysis().first_diagnostics(document.file, MOST_DIAGNOSTICS + 1)?;
    document.last_runs = document.host.take_query_runs();
    let has_more = found.len() > MOST_DIAGNOSTICS;
    found.truncate(MOST_DIAGNOSTICS);
    let diagnostics =
        found.iter().map(|it| diagnostic(document, it)).collect::<Result<Vec<_>>>()?;
    Ok(
        json!({ "diagnostics": diagnostics, "hasMore": has_more, "colours": colours(document, visible)? }),
    )
}

fn diagnostic(document: &Document, diagnostic: &Diagnostic) -> Result<Value> {
    let related = diagnostic
        .related
        .iter()
        .map(|it| Ok(json!({ "message": it.message, "span": document.own_span(it.location)? })));
    // One in a header is shown at the `#include` that leads there.
    let mut places = [diagnostic.location]
        .into_iter()
        .chain(diagnostic.related.iter().rev().map(|it| it.location));
    let shown = places.find(|place| place.file == document.file);
    let (message, help) = match diagnostic.message.split_once("; looked in") {
        // There are no folders here, and no flags.
        Some((start, _)) if diagnostic.code == Code::MissingHeader => {
            (start, Some("the playground has only the common headers of the standard library"))
        }
        _ => (diagnostic.message.as_str(), diagnostic.help.as_deref()),
    };
    Ok(json!({
        "severity": diagnostic.severity.name(),
        "code": diagnostic.code.name(),
        "message": message,
        "label": diagnostic.label,
        "help": help,
        "span": shown.map(|place| document.span(place)).transpose()?.unwrap_or_default(),
        "related": related.collect::<Result<Vec<_>>>()?,
    }))
}

pub(crate) fn colours(document: &Document, visible: Span) -> Result<Value> {
    let tokens = document.analysis().semantic_tokens(document.file, document.range(visible)?)?;
    let located = |range| document.span(FileRange { file: document.file, range });
    tokens.iter().map(|token| Ok(json!([located(token.range)?, colour_name(token.kind)]))).collect()
}

pub(crate) fn hover(document: &Document, at: Point) -> Result<Value> {
    let Some(hover) = document.analysis().hover(document.file, document.offset(at)?)? else {
        return Ok(Value::Null);
    };
    Ok(
        json!({ "span": document.span(hover.location)?, "code": hover.code, "notes": hover.notes, "documentation": hover.documentation }),
    )
}

pub(crate) fn complete(document: &Document, at: Point) -> Result<Value> {
    let found = document.analysis().completions(document.file, document.offset(at)?)?;
    let items = found.items.iter().map(|item| {
        let kind = if let CompletionKind::Name(symbol) = item.kind { symbol.name() } else { "keyword" };
        json!({ "label": item.label, "kind": kind, "detail": item.detail, "snippet": item.snippet, "documentation": item.documentation })
    });
    Ok(json!({ "span": document.span(found.replace)?, "items": Vec::from_iter(items) }))
}

pub(crate) fn definition(document: &Document, at: Point) -> Result<Value> {
    let analysis = document.analysis();
    let Some(target) = analysis.definition(document.file, document.offset(at)?)? else {
        return Ok(Value::Null);
    };
    let header = Some(target.location.file)
        .filter(|&file| file != document.file)
        .map(|file| analysis.path(file))
        .transpose()?;
    Ok(
        json!({ "span": document.span(target.location)?, "header": header, "declaration": target.declaration }),
    )
}

pub(crate) fn rename(document: &Document, at: Point, name: &str) -> Result<Value> {
    changes(document, &document.analysis().rename(document.file, document.offset(at)?, name)?)
}

pub(crate) fn fixes(document: &Document, span: Span) -> Result<Value> {
    let mut fixes = document.analysis().fixes(document.file, document.range(span)?)?;
    fixes.retain(|fix| fix.edits.iter().all(|edit| edit.location.file == document.file));
    let each = fixes.iter().map(|fix| {
        let mended = diagnostic(document, &fix.diagnostic)?;
        Ok(json!({ "title": fix.title, "diagnostic": mended, "changes": changes(document, &fix.edits)? }))
    });
    each.collect()
}

pub(crate) fn format(document: &Document) -> Result<Value> {
    Ok(document.analysis().formatted(document.file)?.into())
}

fn changes(document: &Document, edits: &[TextEdit]) -> Result<Value> {
    edits.iter().map(|edit| Ok(json!([document.span(edit.location)?, edit.text]))).collect()
}
