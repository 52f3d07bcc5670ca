//! The texts that a page shows, and places in them as a script counts: in UTF-16 code units.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use sema_ide::{
    Analysis, ColumnUnit, FileId, FileRange, SemanticToken, SemanticTokenKind, TextRange, TextSize,
};
use serde::Serialize;

use crate::focus::Focus;
use crate::{COMMAND_LINE, Subject};

const MOST_HEADER_BYTES: usize = 8_000_000;

/// An index into the files, a start and an end.
pub(crate) type IndexedRange = (usize, u32, u32);

/// The source file, and then each header that a place has named.
pub(crate) struct Files<'a> {
    analysis: &'a Analysis,
    focus: &'a Focus,
    indexes: HashMap<FileId, usize>,
    files: Vec<File>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct File {
    pub(crate) path: String,
    pub(crate) text: String,
    first_line: u32,
    colours: Vec<(u32, u32, &'static str)>,
    /// The part of the file that `text` is.
    #[serde(skip)]
    shown: TextRange,
    #[serde(skip)]
    offsets: Utf16Offsets,
}

impl<'a> Files<'a> {
    /// `whole` is the text of the source file.
    pub(crate) fn new(
        subject: &Subject<'a>,
        focus: &'a Focus,
        whole: TextRange,
    ) -> Result<Files<'a>> {
        let Subject { analysis, file, .. } = subject;
        let parts = focus.parts_in(*file, whole);
        let colours = analysis.semantic_tokens(*file, extent(&parts))?;
        let source = File::new(analysis, *file, &parts, &colours)?;
        Ok(Files { analysis, focus, indexes: HashMap::from([(*file, 0)]), files: vec![source] })
    }

    /// None if the page has nothing of `file`.
    pub(crate) fn index(&mut self, file: FileId) -> Result<Option<usize>> {
        if let Some(&index) = self.indexes.get(&file) {
            return Ok(Some(index));
        }
        // It has every macro of the settings, and those that are used are shown where they are.
        if !self.focus.touches(file) || self.analysis.path(file)? == COMMAND_LINE {
            return Ok(None);
        }
        let whole = TextRange::up_to(TextSize::of(&self.analysis.text(file)?));
        let parts = self.focus.parts_in(file, whole);
        let earlier: usize = self.files[1..].iter().map(|header| header.text.len()).sum();
        ensure!(
            earlier + usize::from(extent(&parts).len()) <= MOST_HEADER_BYTES,
            "the headers are too large for a page: they have over 8 MB of text; `sema tree` has no such limit"
        );
        let colours = self.analysis.lexical_colours(file)?;
        self.indexes.insert(file, self.files.len());
        self.files.push(File::new(self.analysis, file, &parts, &colours)?);
        Ok(Some(self.files.len() - 1))
    }

    /// None if the page lacks that text.
    pub(crate) fn place(
        &mut self,
        at: impl Into<Option<FileRange>>,
    ) -> Result<Option<IndexedRange>> {
        let Some(at) = at.into().filter(|&it| self.focus.meets(it)) else { return Ok(None) };
        let Some(index) = self.index(at.file)? else { return Ok(None) };
        Ok(self.files[index].convert(at.range).map(|(start, end)| (index, start, end)))
    }

    pub(crate) fn finish(self) -> Vec<File> {
        self.files
    }
}

pub(crate) fn extent(parts: &[TextRange]) -> TextRange {
    parts.iter().copied().reduce(TextRange::cover).unwrap_or_default()
}

/// Blanks take the place of all but `parts`, so that lines and columns stay. `text` is at `start`.
fn blanked(text: &str, start: TextSize, parts: &[TextRange]) -> String {
    let mut kept = String::with_capacity(text.len());
    for (offset, character) in text.char_indices() {
        let offset = start + TextSize::new(offset as u32);
        if matches!(character, '\n' | '\r') || parts.iter().any(|part| part.contains(offset)) {
            kept.push(character);
        } else {
            kept.extend(std::iter::repeat_n(' ', character.len_utf16()));
        }
    }
    kept
}

impl File {
    fn new(
        analysis: &Analysis,
        id: FileId,
        parts: &[TextRange],
        colours: &[SemanticToken],
    ) -> Result<File> {
        let extent = extent(parts);
        let start = analysis.position(id, extent.start(), ColumnUnit::Utf8)?;
        let shown = TextRange::new(extent.start() - TextSize::new(start.column), extent.end());
        let text = analysis.excerpt(FileRange { file: id, range: shown })?;
        let mut file = File {
            path: analysis.path(id)?.to_string_lossy().into_owned(),
            offsets: Utf16Offsets::new(&text),
            text: blanked(&text, shown.start(), parts),
            first_line: start.line + 1,
            colours: Vec::new(),
            shown,
        };
        let colour = |token: &SemanticToken| {
            let (start, end) = file.convert(token.range)?;
            Some((start, end, colour_name(token.kind)))
        };
        let is_shown =
            |token: &&SemanticToken| parts.iter().any(|it| it.contains(token.range.start()));
        file.colours = colours.iter().filter(is_shown).filter_map(colour).collect();
        Ok(file)
    }

    fn convert(&self, range: TextRange) -> Option<(u32, u32)> {
        let within = self.shown.intersect(range)? - self.shown.start();
        Some((self.offsets.of(within.start()), self.offsets.of(within.end())))
    }
}

/// The views give it the class `is-` and this.
pub fn colour_name(kind: SemanticTokenKind) -> &'static str {
    match kind {
        SemanticTokenKind::Name(symbol) => symbol.name(),
        SemanticTokenKind::Keyword => "keyword",
        SemanticTokenKind::Type => "type",
        SemanticTokenKind::Number => "number",
        SemanticTokenKind::String => "string",
        SemanticTokenKind::Comment => "comment",
        _ => "other",
    }
}

/// For each character beyond ASCII: its end in bytes, and by how much bytes outnumber units there.
/// `Analysis::position` would scan a line for each offset, and a line can hold a whole program.
struct Utf16Offsets(Vec<(u32, u32)>);

impl Utf16Offsets {
    fn new(text: &str) -> Utf16Offsets {
        let wide = text.char_indices().filter(|(_, it)| !it.is_ascii());
        let steps = wide.scan(0, |excess, (start, it)| {
            *excess += (it.len_utf8() - it.len_utf16()) as u32;
            Some(((start + it.len_utf8()) as u32, *excess))
        });
        Utf16Offsets(steps.collect())
    }

    fn of(&self, offset: TextSize) -> u32 {
        let offset = u32::from(offset);
        let before = &self.0[..self.0.partition_point(|&(end, _)| end <= offset)];
        offset - before.last().map_or(0, |&(_, excess)| excess)
    }
}
