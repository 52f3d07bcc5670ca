//! Whether a cold check grows linearly, for each shape of program that users bring.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::report::{self, Table};
use crate::samples::Samples;
use crate::shapes::{self, Shape};
use crate::tools::Tool;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// The binary to time [default: build the release binary]
    #[arg(long, value_name = "PATH")]
    sema: Option<PathBuf>,
    /// The lines of the small programs. The large ones have ten times as many
    #[arg(long, default_value_t = 40_000)]
    lines: usize,
    /// Checks of each program
    #[arg(long, default_value = "3")]
    runs: NonZeroUsize,
    /// Only the shapes whose name and extension contain this
    filter: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let (sema, directory) = (Tool::sema(options.sema.clone())?, tempfile::tempdir()?);
    let table = Table::start(
        &format!(
            "A cold check of {} lines, and of ten times as many:",
            report::count(options.lines as u64)
        ),
        ["Shape", "File", "Small", "Large", "Large / small", "Memory, large", "Large / small"],
    );
    for shape in shapes::matching(options.filter.as_deref().unwrap_or_default()) {
        let measure = |lines| measure(&sema, shape, lines, options.runs, directory.path());
        let (small, large) = (measure(options.lines)?, measure(10 * options.lines)?);
        table.row([
            shape.name,
            &format!("`.{}`", shape.extension),
            &report::time(small.0),
            &report::time(large.0),
            &report::ratio(large.0.div_duration_f64(small.0)),
            &report::memory(Some(large.1)),
            &report::ratio(large.1 as f64 / small.1 as f64),
        ]);
    }
    Ok(())
}

/// The median time and the greatest memory.
fn measure(
    sema: &Tool,
    shape: &Shape,
    lines: usize,
    runs: NonZeroUsize,
    directory: &Path,
) -> Result<(Duration, u64)> {
    let (path, text) =
        (PathBuf::from(format!("program.{}", shape.extension)), shape.with_lines(lines));
    fs::write(directory.join(&path), &text)?;
    let expected = text.matches(shapes::MISTAKE).count();
    let (mut times, mut memory) = (Vec::new(), 0);
    for _ in 0..runs.get() {
        let run = sema.check_any(&path, directory)?;
        let (errors, all) = (run.output.matches(": error: ").count(), run.output.lines().count());
        ensure!(
            errors == expected && all == expected && run.succeeded == (expected == 0),
            "{}: {all} messages and {errors} errors, for {expected} mistakes",
            shape.name
        );
        times.push(run.time);
        memory = memory.max(run.peak_memory);
    }
    Ok((Samples::new(times).median(), memory))
}
