//! `sema tokens`

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use sema_ide::{ColumnUnit, FileRange, Language, TokenStyle};
use sema_project::Configs;

use crate::dump::{Dump, Spans};
use crate::input::{SourceOptions, Span};
use crate::terminal::printable;
use crate::{Status, report};

#[derive(Args)]
pub(crate) struct Options {
    /// `-` is standard input
    file: PathBuf,
    /// How to write the tokens
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    source: SourceOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Kind, text, line, start and end column, with tabs between them
    Text,
    /// One object
    Json,
    /// The dump of the USTC flex lab
    Course,
}

/// The lab's number for a character that starts no token.
const COURSE_ERROR: &str = "258";

pub(crate) fn run(options: &Options, configs: &Configs) -> Result<Status> {
    let source = options.source.read(&options.file, None, configs)?;
    if matches!(options.format, Format::Course) && source.settings.language == Language::Pl0 {
        bail!("`--format course` is the dump of a C-Minus lab, and this file is PL/0");
    }
    let input = source.open()?.keep_for_good();
    let (style, unit) = match options.format {
        Format::Course => (TokenStyle::Course, ColumnUnit::Utf8),
        _ => (TokenStyle::Standard, ColumnUnit::Character),
    };
    let (source, lexed) =
        (input.analysis.text(input.file)?, input.analysis.tokens(input.file, style)?);
    let (mut out, mut spans) = (Dump::default(), Spans::new(input, &source, unit));
    let is_json = matches!(options.format, Format::Json);
    out.text(if is_json { r#"{"version":1,"tokens":["# } else { "" });
    for (index, token) in lexed.tokens.iter().enumerate() {
        let (kind, text) = (token.kind, &source[token.range]);
        let span = spans.of(FileRange { file: input.file, range: token.range })?;
        if is_json {
            out.text(if index == 0 { "" } else { "," }).text(r#"{"kind":""#).text(kind);
            out.text(r#"","text":"#).json_string(text).text(",").json_span(span).text("}");
        } else {
            write_line(&mut out, kind, &printable(text), span, options.format);
        }
        out.end_row()?;
    }
    out.text(if is_json { "]}\n" } else { "" }).flush()?;
    report::print_errors(input, lexed.diagnostics)
}

fn write_line(out: &mut Dump, kind: &str, text: &str, span: Span, format: Format) {
    let Span { line, column, end_column, .. } = span;
    match format {
        // The lab's own spelling, which students compare with.
        Format::Course if kind == COURSE_ERROR => out.text(&format!(
            "[ERR]: unable to analysize {text} at {line} line, from {column} to {end_column}\t{kind}"
        )),
        Format::Course => out.text(text).text("\t").text(kind),
        _ => out.text(kind).text("\t").text(text),
    };
    for number in [line, column, end_column] {
        out.text("\t").number(number);
    }
    out.text("\n");
}
