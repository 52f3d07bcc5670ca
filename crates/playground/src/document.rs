//! The one file that is being edited, and places in it as an editor counts them.

use anyhow::{Context, Result};
use sema_ide::{
    Analysis, AnalysisHost, ColumnUnit, Feature, FileId, FileRange, Language, Position, QueryRun,
    Settings, TextRange, TextSize,
};
use serde_json::{Value, json};

/// A line and a column of UTF-16 code units, both from 0.
pub(crate) type Point = (u32, u32);
pub(crate) type Span = (Point, Point);

pub(crate) struct Document {
    pub(crate) host: AnalysisHost,
    pub(crate) file: FileId,
    pub(crate) language: Language,
    name: String,
    /// What the last edit made salsa do, up to its diagnostics.
    pub(crate) last_runs: Vec<QueryRun>,
    /// Not so while `last_runs` are those of opening it.
    pub(crate) is_edited: bool,
}

impl Document {
    /// A new text of the same file keeps the work on the functions that are unchanged.
    pub(crate) fn open(
        slot: &mut Option<Document>,
        name: &str,
        language: &str,
        features: &[String],
        text: &str,
    ) -> Result<()> {
        let language = Language::from_name(language).context("there is no such language")?;
        let mut settings = Settings::new(language);
        settings.features.extend(features.iter().filter_map(|name| Feature::from_name(name)));
        if let Some(same) =
            slot.as_mut().filter(|open| (open.name.as_str(), open.language) == (name, language))
        {
            same.host.take_query_runs();
            same.is_edited = false;
            same.host.set_settings(same.file, settings)?;
            return Ok(same.host.set_text(same.file, text)?);
        }
        let mut host = AnalysisHost::with_query_log();
        let file = host.open(name, text, settings)?;
        *slot = Some(Document {
            host,
            file,
            language,
            name: name.to_owned(),
            last_runs: Vec::new(),
            is_edited: false,
        });
        Ok(())
    }

    /// Those that can be added to its language.
    pub(crate) fn features(&self) -> Value {
        let lacking = Feature::ALL
            .iter()
            .filter(|&&feature| self.language.can_have(feature) && !self.language.has(feature));
        lacking
            .map(|feature| json!({ "name": feature.name(), "meaning": feature.meaning() }))
            .collect()
    }

    pub(crate) fn analysis(&self) -> Analysis {
        self.host.analysis()
    }

    pub(crate) fn offset(&self, (line, column): Point) -> Result<TextSize> {
        Ok(self.analysis().offset(self.file, Position { line, column }, ColumnUnit::Utf16)?)
    }

    pub(crate) fn range(&self, (start, end): Span) -> Result<TextRange> {
        Ok(TextRange::empty(self.offset(start)?).cover_offset(self.offset(end)?))
    }

    /// In the file that `location` is in.
    pub(crate) fn span(&self, location: FileRange) -> Result<Span> {
        let analysis = self.analysis();
        let point = |offset| {
            analysis
                .position(location.file, offset, ColumnUnit::Utf16)
                .map(|it| (it.line, it.column))
        };
        Ok((point(location.range.start())?, point(location.range.end())?))
    }

    /// None in a header.
    pub(crate) fn own_span(&self, location: FileRange) -> Result<Option<Span>> {
        (location.file == self.file).then(|| self.span(location)).transpose()
    }
}
