//! Printing the results for all files, in their order.

use std::io::Write;

use anyhow::Result;
use rayon::prelude::*;
use sema_ide::{Analysis, FileReport, Project, Severity};
use sema_project::{Configs, Search};

use super::Options;
use super::coverage::Coverage;
use crate::files::{IgnoredCount, identity};
use crate::input::{Input, TooLarge};
use crate::report::{self, Counts, Format, LeftOut, Omissions, Report, counted};
use crate::terminal::printable;
use crate::{Status, streams, terminal};

pub(super) fn print(
    Coverage { results, left_out, accounted_for }: &Coverage,
    project: &Project,
    searches: &[Search],
    options: &Options,
    configs: &Configs,
) -> Result<Status> {
    let (format, mut left_out) = (options.format, left_out.clone());
    let index = project.index(results.iter().flatten().map(|it| it.summary.clone()).collect());
    let reports = index
        .reports()
        .into_par_iter()
        .map_init(|| index.analysis(), |analysis, it| render(&it, analysis, options));
    let mut reports = reports.collect::<Result<Vec<_>>>()?.into_iter();

    let (mut files, mut records, mut failures, mut total) =
        (Vec::new(), Vec::new(), Vec::new(), Counts::default());
    for result in results {
        let (path, fixed, (report, repeated)) = match result {
            Ok(checked) => (&checked.path, checked.fixed, reports.next().unwrap_or_default()),
            Err(error) if let Some(file) = error.downcast_ref::<TooLarge>() => {
                (&file.name, 0, (Report::too_large(file, format), Counts::default()))
            }
            // Every file below a broken `sema.toml` fails in the same words.
            Err(error) if failures.contains(&format!("{error:#}")) => continue,
            Err(error) => {
                terminal::print_failure(error);
                failures.push(format!("{error:#}"));
                continue;
            }
        };
        let name = printable(&path.to_string_lossy()).into_owned();
        if fixed > 0 {
            terminal::print_to_stderr(&format!("{name}: fixed {}\n", counted(fixed, "problem")));
        }
        match format {
            Format::Course if results.len() > 1 => {
                _ = write!(streams::stdout(), "{name}:\n{}", report.text)
            }
            Format::Course => _ = write!(streams::stdout(), "{}", report.text),
            _ => terminal::print_to_stderr(&report.text),
        }
        records.extend(report.records);
        total = total + report.counts;
        files.push((name, report.counts + repeated));
    }
    let status = if failures.is_empty() { total.status() } else { Status::Trouble };
    let ignored = match format {
        // It has no summary, so the folders need not be listed again.
        Format::Short | Format::Course => IgnoredCount::default(),
        _ => IgnoredCount::of(searches, accounted_for, configs),
    };
    for (link, behind) in searches.iter().flat_map(|search| search.behind_links(configs)) {
        if behind.files.iter().any(|file| !accounted_for.contains(&identity(file))) {
            left_out.push(LeftOut::linked_folder(link));
        }
    }
    if matches!(format, Format::Human | Format::Short) {
        let line = |note: &String| format!("note: {}\n", printable(note));
        terminal::print_to_stderr(&String::from_iter(configs.notes().iter().map(line)));
    }
    let omissions = Omissions { failures, left_out, ignored };
    let closing =
        format!("{}checked {}: {total}\n", omissions.lines(), counted(files.len(), "file"));
    match format {
        Format::Human if files.is_empty() => {}
        Format::Human => {
            let is_one_of_many = files.len() > 1;
            files.retain(|(_, counts)| is_one_of_many && !counts.is_clean());
            terminal::print_to_stderr(&(table(&files) + &closing));
        }
        Format::Summary => {
            // A saved list must not lose a file in silence.
            let unchecked = |failure: &String| format!("not checked: {}\n", printable(failure));
            let unchecked: String = omissions.failures.iter().map(unchecked).collect();
            _ = write!(streams::stdout(), "{}{unchecked}{closing}", table(&files));
        }
        Format::Short | Format::Course => terminal::print_to_stderr(&omissions.notes()),
        Format::Json | Format::Sarif => {
            report::print_records(records, &omissions, &options.paths, format)?
        }
    }
    Ok(status)
}

/// Also counts what is reported for an earlier file.
fn render(
    report: &FileReport<'_>,
    analysis: &Analysis,
    options: &Options,
) -> Result<(Report, Counts)> {
    let input = &Input { analysis: analysis.clone(), file: report.file };
    if !options.deny_warnings {
        let new = Report::new(input, report.diagnostics.iter().copied(), options.format)?;
        return Ok((new, Counts::of(&report.repeated)));
    }
    let mut denied = Vec::from_iter(report.diagnostics.iter().copied().cloned());
    denied.iter_mut().for_each(|diagnostic| diagnostic.severity = Severity::Error);
    let repeated = Counts { errors: report.repeated.len(), warnings: 0 };
    Ok((Report::new(input, &denied, options.format)?, repeated))
}

fn table(files: &[(String, Counts)]) -> String {
    let width = files.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let row = |(name, counts): &(String, Counts)| match counts.is_clean() {
        true => format!("{name:width$}  ok\n"),
        false => format!("{name:width$}  {counts}\n"),
    };
    files.iter().map(row).collect()
}
