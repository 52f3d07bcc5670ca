//! `sema explore`

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use sema_project::Configs;

use crate::explorer::{self, Subject};
use crate::input::{PartOptions, SourceOptions};
use crate::terminal::{self, printable};
use crate::{Status, report, streams};

#[derive(Args)]
pub(crate) struct Options {
    /// `-` is standard input
    file: PathBuf,
    /// Write the page there, and do not open it; `-` is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    part: PartOptions,
    #[command(flatten)]
    source: SourceOptions,
}

pub(crate) fn run(options: &Options, configs: &Configs) -> Result<Status> {
    let source = options.source.read(&options.file, None, configs)?;
    if options.out.as_ref().is_some_and(|out| is_same_file(out, &options.file)) {
        bail!("`--out` names the source file itself");
    }
    let (language, input) = (source.settings.language, source.open_for_good()?);
    let (function, headers) = (options.part.function.as_deref(), options.part.headers);
    let page = explorer::page(&Subject { input, language, function, headers })?;
    match &options.out {
        Some(out) if out == "-" => streams::stdout_by_line().write_all(page.as_bytes())?,
        Some(out) => {
            fs::write(out, page).with_context(|| format!("cannot write {}", out.display()))?
        }
        None => show(&page)?,
    }
    report::print_errors(input, input.analysis.diagnostics(input.file)?)
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

/// The file is kept, since the browser reads it after this process has ended.
fn show(page: &str) -> Result<()> {
    let write = || {
        let mut file = tempfile::Builder::new().prefix("sema-").suffix(".html").tempfile()?;
        file.write_all(page.as_bytes())?;
        anyhow::Ok(file.into_temp_path().keep()?)
    };
    let path = write().context("cannot write a temporary file; name another with `--out`")?;
    let path = path.to_string_lossy();
    writeln!(streams::stdout_by_line(), "{}", printable(&path))?;
    if webbrowser::open(&path).is_err() {
        terminal::print_to_stderr("no browser could be started; open that file in one\n");
    }
    Ok(())
}
