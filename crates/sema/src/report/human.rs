//! Diagnostics with excerpts of the source.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anyhow::Result;
use sema_ide::{Diagnostic, FileId, FileRange, Severity, TextRange, TextSize};

use super::counted;
use crate::input::Input;

const MOST_ERRORS: usize = 100;
const MOST_WARNINGS: usize = 1_000;

/// How much of a line is shown on either side of a mark, in bytes.
const MARGIN: usize = 400;

pub(super) fn render(input: &Input, diagnostics: &[&Diagnostic]) -> Result<String> {
    let is_error = |diagnostic: &Diagnostic| diagnostic.severity == Severity::Error;
    let mut errors = diagnostics.iter().enumerate().filter(|(_, it)| is_error(it));
    let end = errors.nth(MOST_ERRORS).map_or(diagnostics.len(), |(position, _)| position);
    let (shown, rest) = diagnostics.split_at(end);

    let mut excerpts = Excerpts { input, texts: BTreeMap::new() };
    let mut text = String::new();
    let mut warnings = 0;
    for diagnostic in shown {
        warnings += usize::from(!is_error(diagnostic));
        if warnings > MOST_WARNINGS && !is_error(diagnostic) {
            continue;
        }
        text += &Renderer::styled().render(&[excerpts.group(diagnostic)?]);
        text += "\n\n";
    }
    if warnings > MOST_WARNINGS {
        text += &format!(
            "{}: left out {}; `--format short` lists all\n\n",
            input.name(input.file)?,
            counted(warnings - MOST_WARNINGS, "more warning"),
        );
    }
    if !rest.is_empty() {
        text += &format!(
            "{}: stopped after {MOST_ERRORS} errors, with {} to go; `--format short` lists all\n\n",
            input.name(input.file)?,
            counted(rest.iter().filter(|it| is_error(it)).count(), "more error"),
        );
    }
    Ok(text)
}

pub(super) fn render_message(
    input: &Input,
    severity: Severity,
    location: FileRange,
    message: &str,
) -> Result<String> {
    let group = Group::with_title(level(severity).primary_title(message));
    let mark = Mark { kind: AnnotationKind::Primary, location, label: None };
    let group = Excerpts { input, texts: BTreeMap::new() }.add_excerpt(group, &[mark])?;
    Ok(Renderer::styled().render(&[group]) + "\n")
}

fn level(severity: Severity) -> Level<'static> {
    if severity == Severity::Error { Level::ERROR } else { Level::WARNING }
}

struct Excerpts<'a> {
    input: &'a Input,
    texts: BTreeMap<FileId, Arc<str>>,
}

struct Mark<'a> {
    kind: AnnotationKind,
    location: FileRange,
    label: Option<&'a str>,
}

impl Excerpts<'_> {
    fn group<'d>(&mut self, diagnostic: &'d Diagnostic) -> Result<Group<'d>> {
        let title = level(diagnostic.severity)
            .primary_title(&diagnostic.message)
            .id(diagnostic.code.name());
        let (location, label) = (diagnostic.location, diagnostic.label.as_deref());
        let mut excerpts = vec![vec![Mark { kind: AnnotationKind::Primary, location, label }]];
        for related in &diagnostic.related {
            let label = Some(related.message.as_str());
            let mark = Mark { kind: AnnotationKind::Context, location: related.location, label };
            // The renderer reads all that lies between the marks of one excerpt.
            let between = location.range.cover(related.location.range).len();
            match related.location.file == location.file && usize::from(between) < 10 * MARGIN {
                true => excerpts[0].push(mark),
                false => excerpts.push(vec![mark]),
            }
        }
        let mut group = Group::with_title(title);
        for marks in excerpts {
            group = self.add_excerpt(group, &marks)?;
        }
        Ok(group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(help))))
    }

    fn add_excerpt<'d>(&mut self, group: Group<'d>, marks: &[Mark<'d>]) -> Result<Group<'d>> {
        let (input, FileRange { file, range }) = (self.input, marks[0].location);
        let text = match self.texts.entry(file) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(input.analysis.shared_text(file)?),
        };
        let marked = marks.iter().fold(range, |all, mark| all.cover(mark.location.range));
        let shown = lines_around(text, marked.into());
        let start = TextSize::try_from(shown.start)?;
        let origin = input.span(FileRange { file, range: TextRange::empty(start) })?;
        let annotations = marks
            .iter()
            .map(|mark| mark.kind.span((mark.location.range - start).into()).label(mark.label));
        let snippet = Snippet::source(displayable(&text[shown]))
            .line_start(origin.line as usize)
            .annotations(annotations);
        if origin.column == 1 {
            return Ok(group.element(snippet.path(input.name(file)?)));
        }
        // The renderer would count columns from where the line was cut.
        let span = input.span(marks[0].location)?;
        let place = Origin::path(input.name(file)?).line(span.line as usize);
        Ok(group.element(place.char_column(span.column as usize)).element(snippet))
    }
}

fn lines_around(text: &str, marked: Range<usize>) -> Range<usize> {
    let earliest = text.ceil_char_boundary(marked.start.saturating_sub(MARGIN));
    let latest = text.floor_char_boundary(marked.end + MARGIN);
    let start = text[earliest..marked.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let end = text[marked.end..latest].find(['\n', '\r']).map_or(latest, |end| marked.end + end);
    earliest + start..end
}

/// Replaces what the renderer does not know, each by something of the same length in bytes.
fn displayable(text: &str) -> String {
    let replace = |character| match character {
        '\r' => '\n',
        '\u{80}'..='\u{9F}' => '¿',
        _ => character,
    };
    text.replace("\r\n", " \n").chars().map(replace).collect()
}
