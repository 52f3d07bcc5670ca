//! `sema check`

mod coverage;
mod fix;
mod outcome;
mod schedule;
mod watch;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sema_ide::{Depth, Project};
use sema_project::{ConfigChoice, Configs, IncludedSources};

use self::coverage::{Checked, Unit};
use crate::Status;
use crate::files::SearchOptions;
use crate::input::SourceOptions;
use crate::parallel::{self, Threads};
use crate::report::Format;

#[derive(Args)]
pub(crate) struct Options {
    /// Files and folders; `-` is standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// How to write the diagnostics
    #[arg(long, default_value = "human")]
    format: Format,
    /// Check the grammar only, not names and types
    #[arg(long)]
    syntax_only: bool,
    /// Report warnings as errors
    #[arg(long)]
    deny_warnings: bool,
    /// Apply the fixes that are certain, and report what is left
    #[arg(long, conflicts_with_all = ["watch", "syntax_only"])]
    fix: bool,
    /// Check again whenever a file changes
    #[arg(long, short)]
    watch: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    source: SourceOptions,
}

impl Options {
    fn configs(&self, choice: &ConfigChoice) -> Configs {
        let mut configs = Configs::new(choice.clone());
        configs.set_workspace(self.paths.iter().map(PathBuf::as_path));
        configs
    }

    fn depth(&self, has_many_files: bool) -> Depth {
        match (self.syntax_only, has_many_files) {
            (true, _) => Depth::Syntax,
            (false, false) => Depth::Diagnostics,
            (false, true) => Depth::Links,
        }
    }
}

pub(crate) fn run(options: &Options, choice: &ConfigChoice) -> Result<Status> {
    options.threads.start()?;
    if options.watch {
        return watch::run(options, choice);
    }
    let configs = &options.configs(choice);
    let selection = options.search.select(&options.paths, configs);
    let count = selection.files.len();
    let identities = selection.files.iter().flatten().map(|file| file.identity.as_path());
    let included = options.fix.then(|| IncludedSources::near(identities));
    let mut project = Project::new(options.source.disk(), options.depth(count > 1)).short_lived();
    let check_unit = |unit: &Unit<'_>| {
        let checked = Checked::new(unit.read(options, configs)?, &project)?;
        let is_fixable =
            included.as_ref().is_some_and(|it| !unit.is_trial && !it.contains(unit.path));
        if is_fixable { fix::apply(checked, options, &project) } else { Ok(checked) }
    };
    let mut coverage = parallel::with_progress("checking", count, |bar| {
        coverage::check_all(selection.files, options, configs, bar, check_unit)
    });
    if coverage.results.iter().flatten().any(|it| it.fixed > 0) {
        // A file that was mended may be a header of others.
        project.reload();
        coverage.results = coverage.results.into_iter().map(|it| it?.again(&project)).collect();
    }
    let status = outcome::print(&coverage, &project, &selection.searches, options, configs);
    // The process is about to end, and freeing them takes a while.
    std::mem::forget((coverage, project));
    status
}
