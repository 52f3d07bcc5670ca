//! Diagnostics in each output format.

mod human;
mod omissions;
mod sarif;

use std::fmt::{self, Write};
use std::ops::Add;
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use sema_ide::{Code, Diagnostic, FileRange, Severity};
use serde::Serialize;

pub(crate) use self::omissions::{LeftOut, Omissions};
use self::sarif::Uris;
use crate::files::IgnoredCount;
use crate::input::{Input, Span, TooLarge, is_on_disk};
use crate::terminal::{self, printable};
use crate::{Status, json, streams};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// With source excerpts and help, on standard error
    Human,
    /// One line each, as gcc writes them, on standard error
    Short,
    /// One object on standard output
    Json,
    /// SARIF 2.1.0 on standard output, for code scanning
    Sarif,
    /// Only a line of counts for each file, on standard output
    Summary,
    /// The errors as the C-- course numbers them, on standard output
    Course,
}

/// What there is to say about one file, ready to print.
#[derive(Default)]
pub(crate) struct Report {
    pub(crate) text: String,
    pub(crate) records: Vec<Record>,
    pub(crate) counts: Counts,
}

#[derive(Serialize)]
pub(crate) struct Record {
    #[serde(flatten)]
    place: Location,
    severity: &'static str,
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    #[serde(skip)]
    related: Vec<(Location, String)>,
    /// The file that was checked, if `place` is in no file.
    #[serde(skip)]
    checked_file: Option<String>,
}

#[derive(Serialize)]
struct Location {
    file: String,
    #[serde(flatten)]
    span: Span,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
}

impl Report {
    pub(crate) fn new<'a>(
        input: &Input,
        diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
        format: Format,
    ) -> Result<Report> {
        let diagnostics = &Vec::from_iter(diagnostics);
        let mut report = Report { counts: Counts::of(diagnostics), ..Report::default() };
        match format {
            Format::Human => report.text = human::render(input, diagnostics)?,
            Format::Short => report.text = short(input, diagnostics)?,
            Format::Course => report.text = course(input, diagnostics)?,
            Format::Summary => {}
            Format::Json | Format::Sarif => {
                let records = diagnostics.iter().map(|diagnostic| record(input, diagnostic));
                report.records = records.collect::<Result<_>>()?;
            }
        }
        Ok(report)
    }

    pub(crate) fn too_large(file: &TooLarge, format: Format) -> Report {
        let (severity, code) = (Severity::Error.name(), Code::LimitExceeded.name());
        let (path, message) = (file.name.to_string_lossy(), file.to_string());
        let mut report = Report { counts: Counts { errors: 1, warnings: 0 }, ..Report::default() };
        match format {
            Format::Human | Format::Short => {
                report.text = format!("{}:1:1: {severity}: {message} [{code}]\n", printable(&path));
            }
            Format::Course => report.text = format!("Error type A at Line 1: {message}\n"),
            Format::Summary => {}
            Format::Json | Format::Sarif => {
                let span = Span { line: 1, column: 1, end_line: 1, end_column: 1 };
                let (place, related) = (Location { file: path.into_owned(), span }, Vec::new());
                report.records.push(Record {
                    place,
                    severity,
                    code,
                    message,
                    help: None,
                    related,
                    checked_file: None,
                });
            }
        }
        report
    }
}

#[derive(Serialize)]
struct JsonOutput<'a> {
    version: u32,
    diagnostics: Vec<Record>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    left_out: &'a [LeftOut],
    #[serde(skip_serializing_if = "Option::is_none")]
    ignored: Option<IgnoredCount>,
}

/// `given` are the paths of the command line.
///
/// A closed pipe is no failure here, so that the exit status still tells of the source.
pub(crate) fn print_records(
    diagnostics: Vec<Record>,
    omissions: &Omissions,
    given: &[PathBuf],
    format: Format,
) -> Result<()> {
    let printed = match format {
        Format::Json => {
            let ignored = omissions.ignored().map(|_| omissions.ignored);
            json::print(&JsonOutput {
                version: 1,
                diagnostics,
                left_out: &omissions.left_out,
                ignored,
            })
        }
        Format::Sarif => json::print(&sarif::log(&diagnostics, omissions, &Uris::new(given))),
        Format::Human | Format::Short | Format::Summary | Format::Course => Ok(()),
    };
    match printed {
        Err(error) if streams::is_closed_pipe(&error) => Ok(()),
        outcome => outcome,
    }
}

/// For the commands whose real output is something else.
pub(crate) fn print_errors(input: &Input, mut diagnostics: Vec<Diagnostic>) -> Result<Status> {
    diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
    print_diagnostics(input, &diagnostics)
}

pub(crate) fn print_diagnostics(input: &Input, diagnostics: &[Diagnostic]) -> Result<Status> {
    let report = Report::new(input, diagnostics, Format::Human)?;
    terminal::print_to_stderr(&report.text);
    Ok(report.counts.status())
}

/// For what ended a command, or its work on one file.
pub(crate) fn print_failure(error: &anyhow::Error) -> Status {
    let Some(file) = error.downcast_ref() else {
        terminal::print_failure(error);
        return Status::Trouble;
    };
    terminal::print_to_stderr(&Report::too_large(file, Format::Human).text);
    Status::Failure
}

/// For what is no diagnostic, such as an error of a running program.
pub(crate) fn print_at(
    input: &Input,
    severity: Severity,
    location: FileRange,
    message: &str,
) -> Result<()> {
    terminal::print_to_stderr(&human::render_message(
        input,
        severity,
        location,
        &printable(message),
    )?);
    Ok(())
}

fn short(input: &Input, diagnostics: &[&Diagnostic]) -> Result<String> {
    let mut text = String::new();
    for Diagnostic { location, severity, message, code, .. } in diagnostics {
        let (path, Span { line, column, .. }) =
            (input.name(location.file)?, input.span(*location)?);
        let (severity, message) = (severity.name(), printable(message));
        writeln!(text, "{path}:{line}:{column}: {severity}: {message} [{code}]")?;
    }
    Ok(text)
}

/// An error that has no number in the course is of type `A` if it is in a token, and else of type `B`.
fn course(input: &Input, diagnostics: &[&Diagnostic]) -> Result<String> {
    let mut text = String::new();
    for diagnostic in diagnostics.iter().filter(|it| it.severity == Severity::Error) {
        let letter = if diagnostic.code.is_lexical() { "A" } else { "B" };
        let kind = diagnostic.course_number.map_or(letter.into(), |number| number.to_string());
        let line = input.span(diagnostic.location)?.line;
        writeln!(text, "Error type {kind} at Line {line}: {}", printable(&diagnostic.message))?;
    }
    Ok(text)
}

fn record(input: &Input, diagnostic: &Diagnostic) -> Result<Record> {
    let place = |at: FileRange| {
        anyhow::Ok(Location {
            file: input.analysis.path(at.file)?.to_string_lossy().into_owned(),
            span: input.span(at)?,
        })
    };
    let related = diagnostic.related.iter().map(|it| Ok((place(it.location)?, it.message.clone())));
    let checked_file = match is_on_disk(input.analysis.path(diagnostic.location.file)?) {
        true => None,
        false => Some(input.analysis.path(input.file)?.to_string_lossy().into_owned()),
    };
    Ok(Record {
        checked_file,
        place: place(diagnostic.location)?,
        related: related.collect::<Result<_>>()?,
        severity: diagnostic.severity.name(),
        code: diagnostic.code.name(),
        message: diagnostic.message.clone(),
        help: diagnostic.help.clone(),
    })
}

impl Counts {
    pub(crate) fn of(diagnostics: &[&Diagnostic]) -> Counts {
        let errors = diagnostics.iter().filter(|it| it.severity == Severity::Error).count();
        Counts { errors, warnings: diagnostics.len() - errors }
    }

    pub(crate) fn status(self) -> Status {
        if self.errors > 0 { Status::Failure } else { Status::Success }
    }

    pub(crate) fn is_clean(self) -> bool {
        self.errors + self.warnings == 0
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", counted(self.errors, "error"), counted(self.warnings, "warning"))
    }
}

impl Add for Counts {
    type Output = Counts;

    fn add(self, other: Counts) -> Counts {
        Counts { errors: self.errors + other.errors, warnings: self.warnings + other.warnings }
    }
}

/// Such as `1 error` or `no warnings`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}
