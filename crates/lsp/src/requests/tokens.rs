//! Semantic tokens: of a range, of a document, or as edits to those that the client has.

mod encoding;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use lsp_types as lsp;
use sema_ide::{
    Access, FileRange, Result, SemanticToken, SemanticTokenKind, SymbolKind, TextRange,
};

use self::encoding::{Encoded, Placed};
use crate::sections::Conversions;
use crate::snapshot::Snapshot;

pub(crate) const TYPES: &[&str] = &[
    "variable",
    "parameter",
    "function",
    "keyword",
    "type",
    "number",
    "string",
    "comment",
    "struct",
    "enum",
    "enumMember",
    "property",
    "label",
    "macro",
];
pub(crate) const MODIFIERS: &[&str] = &["declaration", "modification", "static", "defaultLibrary"];

#[derive(Default)]
pub(super) struct Cache {
    sections: Conversions<SemanticToken, Encoded>,
    /// The latest answer, and the one that the client had when it asked. It asks from that one
    /// again if an edit overtakes the latest.
    sent: Mutex<Vec<Sent>>,
}

struct Sent {
    result_id: String,
    sections: Vec<Placed>,
}

pub(super) fn full(snapshot: &Snapshot, params: lsp::SemanticTokensParams) -> Result<String> {
    of_document(snapshot, &params.text_document.uri, None)
}

pub(super) fn delta(snapshot: &Snapshot, params: lsp::SemanticTokensDeltaParams) -> Result<String> {
    of_document(snapshot, &params.text_document.uri, Some(&params.previous_result_id))
}

/// All the tokens, unless the result with `previous_id` is still known.
fn of_document(snapshot: &Snapshot, uri: &lsp::Uri, previous_id: Option<&str>) -> Result<String> {
    // Not for each document, since a client can keep an id while it closes and opens one.
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);
    let (analysis, file, unit) = (&snapshot.analysis, snapshot.file(uri)?, snapshot.client.unit);
    let cache = &snapshot.document(file)?.caches.tokens;
    let sections = analysis.semantic_token_sections(file, unit)?;
    let encode = |tokens: &[SemanticToken], text: &str| Encoded::new(tokens, text, unit);
    let sections = encoding::place(cache.sections.update(analysis, file, sections, encode)?);

    let result_id = NEXT_ID.fetch_add(1, Ordering::Relaxed).to_string();
    let mut json = format!(r#"{{"resultId":"{result_id}","#);
    let mut sent = cache.sent.lock().unwrap_or_else(PoisonError::into_inner);
    sent.retain(|earlier| Some(earlier.result_id.as_str()) == previous_id);
    if let Some(previous) = sent.first() {
        json += r#""edits":"#;
        encoding::write_edits(&mut json, &previous.sections, &sections);
    } else {
        json += r#""data":"#;
        encoding::write_data(&mut json, &sections);
    }
    sent.push(Sent { result_id, sections });
    Ok(json + "}")
}

pub(super) fn in_range(
    snapshot: &Snapshot,
    params: lsp::SemanticTokensRangeParams,
) -> Result<String> {
    let (analysis, unit) = (&snapshot.analysis, snapshot.client.unit);
    let file = snapshot.file(&params.text_document.uri)?;
    let mut tokens = analysis.semantic_tokens(file, snapshot.text_range(file, params.range)?)?;
    let range = tokens.iter().map(|token| token.range).reduce(TextRange::cover).unwrap_or_default();
    tokens.iter_mut().for_each(|token| token.range -= range.start());
    let encoded = Encoded::new(&tokens, &analysis.excerpt(FileRange { file, range })?, unit);
    let start = analysis.position(file, range.start(), unit)?;
    let mut json = r#"{"data":"#.to_owned();
    encoding::write_data(&mut json, &encoding::place(vec![(start, Arc::new(encoded))]));
    Ok(json + "}")
}

fn classify(token: SemanticToken) -> (u32, u32) {
    let name = match token.kind {
        SemanticTokenKind::Name(SymbolKind::Parameter) => "parameter",
        SemanticTokenKind::Name(SymbolKind::Function | SymbolKind::Procedure) => "function",
        SemanticTokenKind::Name(SymbolKind::Typedef) => "type",
        SemanticTokenKind::Name(SymbolKind::Struct | SymbolKind::Union) => "struct",
        SemanticTokenKind::Name(SymbolKind::Enum) => "enum",
        SemanticTokenKind::Name(SymbolKind::Enumerator | SymbolKind::Constant) => "enumMember",
        SemanticTokenKind::Name(SymbolKind::Member) => "property",
        SemanticTokenKind::Name(SymbolKind::Label) => "label",
        SemanticTokenKind::Name(SymbolKind::Macro) => "macro",
        SemanticTokenKind::Keyword => "keyword",
        SemanticTokenKind::Type => "type",
        SemanticTokenKind::Number => "number",
        SemanticTokenKind::String => "string",
        SemanticTokenKind::Comment => "comment",
        _ => "variable",
    };
    // In the order of `MODIFIERS`.
    let modifiers = [
        token.access == Some(Access::Declare),
        token.access == Some(Access::Write),
        token.is_global && name == "variable",
        token.is_builtin,
    ];
    let bits =
        modifiers.into_iter().enumerate().map(|(bit, is_set)| u32::from(is_set) << bit).sum();
    (TYPES.iter().position(|&it| it == name).unwrap_or(0) as u32, bits)
}
