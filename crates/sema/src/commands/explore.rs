//! `sema explore`

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use same_file::Handle;
use sema_explorer::Subject;
use sema_ide::{Language, Settings};
use sema_project::Configs;

use crate::input::{PartOptions, STANDARD_INPUT, SourceOptions};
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
    let settings = source.settings.clone();
    let (language, input) = (settings.language, source.open()?.keep_for_good());
    let mut settings_files = configs.candidates(&options.file, Some(language));
    settings_files.retain(|path| path.is_file());
    let included = input.headers()?;
    if let Some(out) = options.out.as_deref().filter(|&it| it != "-") {
        refuse_input(out, &options.file, &included, &settings_files)?;
        if out.is_file() && Language::from_path(out).is_some() {
            bail!("`--out` names {}, which is a source file", out.display());
        }
    }
    let private_folders = private_folders(settings, included.iter().chain(&settings_files));
    let (function, headers) = (options.part.function.as_deref(), options.part.headers);
    let subject =
        Subject { analysis: &input.analysis, file: input.file, language, function, headers };
    let page = sema_explorer::page(&subject, &private_folders)?;
    match &options.out {
        Some(out) if out == "-" => streams::stdout_by_line().write_all(page.as_bytes())?,
        Some(out) => {
            fs::write(out, page).with_context(|| format!("cannot write {}", out.display()))?
        }
        None => show(&page)?,
    }
    report::print_errors(input, input.analysis.diagnostics(input.file)?)
}

/// Files are compared, not paths, since writing to a hard link changes the file too.
fn refuse_input(
    out: &Path,
    source: &Path,
    headers: &[PathBuf],
    settings: &[PathBuf],
) -> Result<()> {
    // Opening a pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(out) = handle(out) else { return Ok(()) };
    let source = if source == STANDARD_INPUT { Handle::stdin().ok() } else { handle(source) };
    if source.as_ref() == Some(&out) {
        bail!("`--out` names the source file itself");
    }
    for (paths, role) in
        [(headers, "is included by the source"), (settings, "holds settings for the source")]
    {
        if let Some(path) = paths.iter().find(|path| handle(path).as_ref() == Some(&out)) {
            bail!("`--out` names {}, which {role}", path.display());
        }
    }
    Ok(())
}

/// Those that are searched for headers or hold `files`, but for the system's.
fn private_folders<'a>(
    settings: Settings,
    files: impl Iterator<Item = &'a PathBuf>,
) -> Vec<PathBuf> {
    let system = settings.platform.system_include_paths();
    let searched = [settings.quote_include_paths, settings.include_paths].into_iter();
    let searched = searched.chain(settings.system_include_paths).flatten();
    let folders = searched.chain(files.filter_map(|file| Some(file.parent()?.to_owned())));
    folders.filter(|folder| !system.iter().any(|it| folder.starts_with(it))).collect()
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
