//! The results of tests in each output format.

use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;

use super::verdict::{Program, Test, Verdict};
use crate::markup::escaped;
use crate::report::counted;
use crate::terminal::printable;
use crate::{json, streams};

const ERROR_LINES_SHOWN: usize = 6;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Format {
    /// Each failure with its first difference, and a last line of counts
    Human,
    /// A row for each program, for a spreadsheet
    Csv,
    /// One object
    Json,
    /// JUnit XML, for continuous integration
    Junit,
}

#[derive(Serialize)]
struct Totals {
    passed: usize,
    failed: usize,
    skipped: usize,
    errors: usize,
}

#[derive(Serialize)]
struct JsonOutput<'a> {
    version: u32,
    #[serde(flatten)]
    totals: Totals,
    programs: &'a [Program],
}

impl Totals {
    fn of(programs: &[Program]) -> Totals {
        let count = |verdict| {
            programs
                .iter()
                .flat_map(|program| &program.tests)
                .filter(|test| test.verdict == verdict)
                .count()
        };
        let [passed, failed, skipped, errors] =
            [Verdict::Passed, Verdict::Failed, Verdict::Skipped, Verdict::Error].map(count);
        Totals { passed, failed, skipped, errors }
    }

    fn tried(&self) -> usize {
        self.passed + self.failed + self.errors
    }
}

/// A closed pipe is no failure here, so that the exit status still tells of the tests.
pub(super) fn print(programs: &[Program], format: Format) -> Result<()> {
    let mut text = Vec::new();
    match format {
        Format::Human => human(programs, &mut text)?,
        Format::Csv => table(programs, &mut text)?,
        Format::Json => {
            json::write(
                &mut text,
                &JsonOutput { version: 1, totals: Totals::of(programs), programs },
            )?;
            writeln!(text)?;
        }
        Format::Junit => junit(programs, &mut text)?,
    }
    _ = streams::stdout().write_all(&text);
    Ok(())
}

fn human(programs: &[Program], out: &mut impl Write) -> Result<()> {
    for Program { file, tests } in programs {
        for (position, test) in tests.iter().enumerate() {
            let is_same = |other: &Test| {
                (&other.reason, &other.warning) == (&test.reason, &test.warning)
                    && other.difference.is_none()
            };
            // A program that does not compile fails each of its cases in the same words.
            let is_general = tests.iter().all(is_same);
            let label = match test.verdict {
                _ if is_general && position > 0 => continue,
                Verdict::Passed if test.warning.is_none() => continue,
                Verdict::Passed => "ok   ",
                Verdict::Failed => "FAIL ",
                Verdict::Skipped => "skip ",
                Verdict::Error => "ERROR",
            };
            let case = test.case.as_ref().filter(|_| !is_general).map(|case| format!(" on {case}"));
            let reason = test.reason.as_ref().map(|reason| format!(": {reason}"));
            writeln!(
                out,
                "{label} {}",
                printable(
                    &[file.clone(), case.unwrap_or_default(), reason.unwrap_or_default()].concat()
                )
            )?;
            details(test).iter().try_for_each(|line| writeln!(out, "      {line}"))?;
        }
    }
    let totals = Totals::of(programs);
    let skipped = if totals.skipped > 0 {
        format!(", and skipped {}", totals.skipped)
    } else {
        String::new()
    };
    Ok(writeln!(out, "passed {} of {}{skipped}", totals.passed, counted(totals.tried(), "test"))?)
}

fn details(test: &Test) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(difference) = &test.difference {
        let shown = |line: &Option<String>| match line.as_deref() {
            None => "(the end of the output)".to_owned(),
            Some("") => "(an empty line)".to_owned(),
            Some(line) => line.to_owned(),
        };
        lines.extend([
            format!("expected: {}", shown(&difference.expected)),
            format!("found:    {}", shown(&difference.found)),
        ]);
    }
    lines.extend(test.warning.iter().map(|warning| format!("warning: {warning}")));
    let errors = test.stderr.iter().flat_map(|errors| errors.lines().take(ERROR_LINES_SHOWN));
    lines.extend(errors.map(|line| format!("| {}", line.replace('\t', " "))));
    lines.iter().map(|line| printable(line).into_owned()).collect()
}

fn table(programs: &[Program], out: impl Write) -> Result<()> {
    // A spreadsheet would compute a cell that starts as a formula does.
    let cell = |text: &str| {
        format!(
            "{}{}",
            if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" },
            printable(text)
        )
    };
    let mut rows = csv::Writer::from_writer(out);
    rows.write_record(["file", "passed", "tests", "first failure", "warning"])?;
    for program in programs {
        let totals = Totals::of(std::slice::from_ref(program));
        let failure = program.tests.iter().find_map(|test| {
            Some(
                test.case
                    .iter()
                    .chain([test.reason.as_ref()?])
                    .cloned()
                    .collect::<Vec<_>>()
                    .join(": "),
            )
        });
        let warning = program.tests.iter().find_map(|test| test.warning.as_deref());
        let [file, failure, warning] = [Some(program.file.as_str()), failure.as_deref(), warning]
            .map(|text| cell(text.unwrap_or_default()));
        rows.write_record([
            file,
            totals.passed.to_string(),
            totals.tried().to_string(),
            failure,
            warning,
        ])?;
    }
    Ok(rows.flush()?)
}

fn junit(programs: &[Program], out: &mut impl Write) -> Result<()> {
    let text = |text: &str| escaped(&printable(text), "\\").into_owned();
    let totals = Totals::of(programs);
    let Totals { failed, errors, skipped, .. } = totals;
    let counts = format!(
        r#"tests="{}" failures="{failed}" errors="{errors}" skipped="{skipped}""#,
        totals.tried() + skipped
    );
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, "<testsuites {counts}>\n  <testsuite name=\"sema test\" {counts}>")?;
    for Program { file, tests } in programs {
        for test in tests {
            let (file, name) = (text(file), text(test.case.as_ref().unwrap_or(file)));
            let details =
                details(test).iter().map(|line| text(line)).collect::<Vec<_>>().join("\n");
            let element = |tag| {
                format!(
                    r#"<{tag} message="{}">{details}</{tag}>"#,
                    text(test.reason.as_deref().unwrap_or_default())
                )
            };
            let inside = match test.verdict {
                Verdict::Passed if details.is_empty() => String::new(),
                Verdict::Passed => format!("<system-err>{details}</system-err>"),
                Verdict::Failed => element("failure"),
                Verdict::Skipped => element("skipped"),
                Verdict::Error => element("error"),
            };
            writeln!(out, r#"    <testcase classname="{file}" name="{name}">{inside}</testcase>"#)?;
        }
    }
    Ok(writeln!(out, "  </testsuite>\n</testsuites>")?)
}
