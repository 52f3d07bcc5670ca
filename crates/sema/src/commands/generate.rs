//! `sema generate`

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use sema_ide::{AnalysisHost, Generated, Language, OprTable, Recipe, RunOptions, Settings};
use sema_project::Configs;

use super::test::reference::{self, Bounds};
use crate::input::language_parser;
use crate::report::counted;
use crate::terminal::{self, printable};
use crate::{Status, streams};

#[derive(Args)]
pub(crate) struct Options {
    /// The language; sema.toml can add features to it
    #[arg(long, value_name = "LANGUAGE", default_value = "cminus", value_parser = language_parser())]
    lang: Language,
    /// The same seed and options give the same program
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// How many functions or procedures it has
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    functions: u16,
    /// Give it one error, for a compiler to reject
    #[arg(long)]
    invalid: bool,
    /// Write it to this folder, with input in a .in file and its output in a .out file
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Write so many programs, with the seeds from --seed on
    #[arg(long, value_name = "N", default_value_t = 1, requires = "out")]
    count: u32,
}

pub(crate) fn run(options: &Options, configs: &Configs) -> Result<Status> {
    let folder = options.out.as_deref().unwrap_or(Path::new("."));
    let settings = configs.settings(&folder.join("program"), options.lang)?;
    if options.out.is_none() {
        streams::stdout()
            .write_all(generate(options, &settings, options.seed.into())?.text.as_bytes())?;
        return Ok(Status::Success);
    }
    for seed in (options.seed.into()..).take(options.count as usize) {
        let program = generate(options, &settings, seed)?;
        let path =
            folder.join(format!("{}{seed:03}", if options.invalid { "invalid" } else { "test" }));
        save(&path.with_extension(options.lang.extension()), program.text.as_bytes())?;
        if !options.invalid {
            save(&path.with_extension("in"), program.input.as_bytes())?;
            save(&path.with_extension("out"), &output_of(&program, &settings)?)?;
        }
    }
    let sample = folder.join("test001").with_extension(options.lang.extension());
    let is_told = configs.nearest(&sample)?.language_of(&sample) == Some(options.lang);
    let (programs, folder) = (counted(options.count as usize, "program"), folder.to_string_lossy());
    let advice = if is_told {
        String::new()
    } else {
        format!(
            "; their extension does not tell their language, so give `--lang {}` to each command",
            options.lang.name()
        )
    };
    terminal::print_to_stderr(&format!("wrote {programs} to {}{advice}\n", printable(&folder)));
    Ok(Status::Success)
}

fn generate(options: &Options, settings: &Settings, seed: u64) -> Result<Generated> {
    let mut recipe = Recipe::default();
    (recipe.seed, recipe.functions) = (seed, options.functions.into());
    (recipe.reads_input, recipe.is_invalid) = (options.out.is_some(), options.invalid);
    settings
        .generate(recipe)
        .context("programs are generated only in the teaching languages, not in C")
}

fn output_of(program: &Generated, settings: &Settings) -> Result<Vec<u8>> {
    let mut host = AnalysisHost::new();
    let file = host.open("program", &program.text, settings.clone())?;
    let pcode = host
        .analysis()
        .pcode(file, OprTable::Default)
        .context("the settings do not allow the program")?;
    let run = reference::run(&pcode, &program.input, &RunOptions::default(), Bounds::NONE);
    match run.failure {
        Some(failure) => bail!("the program has failed: {}", failure.message),
        None => Ok(run.output.transcript(pcode.has_result_line())),
    }
}

/// A file that has other contents is kept, since it may be a test that someone wrote.
fn save(path: &Path, contents: &[u8]) -> Result<()> {
    match fs::read(path) {
        Ok(old) if old == contents => return Ok(()),
        Ok(_) => bail!(
            "{} has other contents, and is kept; remove it, or choose another folder",
            path.display()
        ),
        Err(_) => {}
    }
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::File::create_new(path)?.write_all(contents)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
