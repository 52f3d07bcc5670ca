//! Conversions that several requests share.

use sema_ide::{
    Analysis, ColumnUnit, FileId, FileRange, Position, Result, SymbolKind, TextRange, TextSize,
};

/// A position past the end of its line, or of the file, counts as that end.
pub(crate) fn offset(
    analysis: &Analysis,
    file: FileId,
    position: lsp_types::Position,
    unit: ColumnUnit,
) -> Result<TextSize> {
    analysis.offset(file, Position { line: position.line, column: position.character }, unit)
}

pub(crate) fn text_range(
    analysis: &Analysis,
    file: FileId,
    range: lsp_types::Range,
    unit: ColumnUnit,
) -> Result<TextRange> {
    let start = offset(analysis, file, range.start, unit)?;
    let end = offset(analysis, file, range.end, unit)?;
    Ok(TextRange::new(start.min(end), start.max(end)))
}

/// What to replace, and with what. An end of `range` may split a surrogate pair, and the half that
/// the client keeps then becomes U+FFFD, which is as wide.
pub(crate) fn edit(
    analysis: &Analysis,
    file: FileId,
    range: lsp_types::Range,
    mut text: String,
    unit: ColumnUnit,
) -> Result<(TextRange, String)> {
    const PAIR: TextSize = TextSize::new(4);
    let splits_pair = |position: lsp_types::Position, offset: TextSize| {
        let next = FileRange { file, range: TextRange::at(offset, PAIR) };
        unit == ColumnUnit::Utf16
            && analysis.excerpt(next).is_ok_and(|it| it.chars().count() == 1)
            && analysis.position(file, offset, unit).is_ok_and(|it| it.column < position.character)
    };
    let mut replaced = text_range(analysis, file, range, unit)?;
    if splits_pair(range.start, replaced.start()) {
        text.insert(0, char::REPLACEMENT_CHARACTER);
    }
    if splits_pair(range.end, replaced.end()) {
        text.push(char::REPLACEMENT_CHARACTER);
        replaced = replaced.cover_offset(replaced.end() + PAIR);
    }
    Ok((replaced, text))
}

pub(crate) fn width(text: &str, unit: ColumnUnit) -> u32 {
    (if unit == ColumnUnit::Utf16 { text.encode_utf16().count() } else { text.len() }) as u32
}

pub(crate) fn symbol_kind(kind: SymbolKind, takes_new_kinds: bool) -> lsp_types::SymbolKind {
    match kind {
        SymbolKind::Struct | SymbolKind::Union if !takes_new_kinds => lsp_types::SymbolKind::Class,
        SymbolKind::Enumerator | SymbolKind::Label if !takes_new_kinds => {
            lsp_types::SymbolKind::Constant
        }
        SymbolKind::Function | SymbolKind::Procedure => lsp_types::SymbolKind::Function,
        SymbolKind::Array => lsp_types::SymbolKind::Array,
        SymbolKind::Typedef => lsp_types::SymbolKind::Class,
        SymbolKind::Struct | SymbolKind::Union => lsp_types::SymbolKind::Struct,
        SymbolKind::Enum => lsp_types::SymbolKind::Enum,
        SymbolKind::Enumerator => lsp_types::SymbolKind::EnumMember,
        SymbolKind::Member => lsp_types::SymbolKind::Field,
        SymbolKind::Label => lsp_types::SymbolKind::Key,
        SymbolKind::Macro | SymbolKind::Constant => lsp_types::SymbolKind::Constant,
        SymbolKind::Header => lsp_types::SymbolKind::File,
        _ => lsp_types::SymbolKind::Variable,
    }
}

pub(crate) fn path_of(uri: &lsp_types::Uri) -> Option<std::path::PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}
