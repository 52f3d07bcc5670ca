//! Diagnostics, pushed and pulled.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lsp_types as lsp;
use sema_ide::{Diagnostic, Error, FileId, FileRange, Result, Severity, TextRange};
use serde_json::json;

use crate::documents::has_c;
use crate::indexer::Report;
use crate::snapshot::Snapshot;

/// Editors slow down on more, and nobody reads them.
const MOST: usize = 1_000;

/// A file with very many warnings gets them all only after such a pause, since sending and reading them
/// would take longer than all else that a key costs.
pub(crate) const PAUSE: Duration = Duration::from_millis(400);

/// Also returns whether they are all.
pub(crate) fn to_publish(
    snapshot: &Snapshot,
    file: FileId,
) -> Result<(lsp::PublishDiagnosticsParams, bool)> {
    let document = snapshot.document(file)?;
    let near = match document.typed_at {
        Some((offset, time)) if time.elapsed() < PAUSE => {
            snapshot.analysis.diagnostics_near(file, offset, MOST)?
        }
        _ => None,
    };
    let is_all = near.is_none();
    let diagnostics =
        near.map_or_else(|| of_file(snapshot, file), |it| convert_all(snapshot, file, it))?;
    let (uri, version) = (document.uri.clone(), Some(document.version));
    Ok((lsp::PublishDiagnosticsParams { uri, version, diagnostics }, is_all))
}

pub(crate) fn pull(
    snapshot: &Snapshot,
    params: lsp::DocumentDiagnosticParams,
) -> Result<lsp::DocumentDiagnosticReport> {
    let items = of_file(snapshot, snapshot.file(&params.text_document.uri)?)?;
    let full_document_diagnostic_report =
        lsp::FullDocumentDiagnosticReport { result_id: None, items };
    let report = lsp::RelatedFullDocumentDiagnosticReport {
        related_documents: None,
        full_document_diagnostic_report,
    };
    Ok(report.into())
}

/// Only of the files that are not open: the client pulls the others one by one.
pub(crate) fn pull_workspace(
    snapshot: &Snapshot,
    params: lsp::WorkspaceDiagnosticParams,
) -> Result<String> {
    let none = Arc::default();
    let reports = if has_c(&snapshot.documents) {
        snapshot.reports.as_ref().ok_or(Error::NotIndexed)?
    } else {
        &none
    };
    let mut known: BTreeMap<_, _> =
        params.previous_result_ids.into_iter().map(|it| (it.uri, it.value)).collect();
    let is_open =
        |path: &PathBuf| snapshot.documents.values().any(|it| it.real_path.as_ref() == Some(path));
    let mut items = Vec::new();
    for (_, Report { uri, diagnostics, round, .. }) in
        reports.0.iter().filter(|(path, _)| !is_open(path))
    {
        let id = round.to_string();
        items.push(match known.remove(uri).as_ref() == Some(&id) {
            true => json!({ "uri": uri, "version": null, "kind": "unchanged", "resultId": id }),
            false => json!({ "uri": uri, "version": null, "kind": "full", "resultId": id, "items": diagnostics }),
        });
    }
    let mended = known.into_keys().filter(|uri| snapshot.file(uri).is_err());
    items.extend(
        mended.map(|uri| json!({ "uri": uri, "version": null, "kind": "full", "items": [] })),
    );
    Ok(json!({ "items": items }).to_string())
}

fn of_file(snapshot: &Snapshot, file: FileId) -> Result<Vec<lsp::Diagnostic>> {
    convert_all(snapshot, file, snapshot.analysis.first_diagnostics(file, MOST)?)
}

fn convert_all(
    snapshot: &Snapshot,
    file: FileId,
    mut diagnostics: Vec<Diagnostic>,
) -> Result<Vec<lsp::Diagnostic>> {
    diagnostics.sort_by_key(|diagnostic| diagnostic.severity != Severity::Error);
    diagnostics.into_iter().map(|diagnostic| convert(snapshot, file, diagnostic)).collect()
}

/// One that is in a header is shown on the `#include` of `file` that leads there.
pub(crate) fn convert(
    snapshot: &Snapshot,
    file: FileId,
    diagnostic: Diagnostic,
) -> Result<lsp::Diagnostic> {
    let mut places: Vec<_> =
        diagnostic.related.into_iter().map(|it| (it.location, it.message)).collect();
    let (mut shown_at, mut message) = (diagnostic.location, diagnostic.message);
    let is_elsewhere = shown_at.file != file;
    if is_elsewhere {
        // No `#include` leads to a mistake in a `-D`.
        let start = FileRange { file, range: TextRange::default() };
        shown_at = places.pop_if(|(at, _)| at.file == file).map_or(start, |(at, _)| at);
        places.insert(0, (diagnostic.location, message.clone()));
        let header = snapshot.analysis.path(diagnostic.location.file)?;
        message = format!("in {}: {message}", header.file_name().unwrap_or_default().display());
    }
    if let Some(help) = diagnostic.help {
        message += &format!("\nhelp: {help}");
    }
    let mut related = Vec::new();
    for (place, message) in places {
        let location = snapshot.location(place)?;
        related.extend(
            location.map(|location| lsp::DiagnosticRelatedInformation { location, message }),
        );
    }
    Ok(lsp::Diagnostic {
        range: snapshot.range(shown_at)?,
        severity: Some(match diagnostic.severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            _ => lsp::DiagnosticSeverity::Warning,
        }),
        code: Some(diagnostic.code.name().to_owned().into()),
        source: Some("sema".to_owned()),
        message: message.into(),
        tags: (diagnostic.unnecessary && !is_elsewhere)
            .then(|| vec![lsp::DiagnosticTag::Unnecessary]),
        related_information: (!related.is_empty()).then_some(related),
        ..Default::default()
    })
}
