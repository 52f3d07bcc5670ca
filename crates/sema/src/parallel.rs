//! Work on many files at once: its threads, and its progress bar.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Args)]
pub(crate) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = thread_count)]
    jobs: Option<NonZeroUsize>,
}

impl Threads {
    pub(crate) fn start(&self) -> Result<()> {
        let jobs = self.jobs.map_or(0, NonZeroUsize::get);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(jobs).use_current_thread().build_global()?)
    }
}

/// Idle threads search each other for work, so thousands of them take seconds.
fn thread_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    const PER_CORE: NonZeroUsize = NonZeroUsize::new(4).unwrap();
    let asked: NonZeroUsize = text.parse().map_err(|_| "give a number of threads, 1 or more")?;
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    Ok(asked.min(cores.saturating_mul(PER_CORE)))
}

/// The bar appears only on a terminal, and only once the work has taken a while.
pub(crate) fn with_progress<T>(
    verb: &str,
    files: usize,
    work: impl FnOnce(&ProgressBar) -> T,
) -> T {
    let bar = &ProgressBar::with_draw_target(Some(files as u64), ProgressDrawTarget::hidden());
    if !io::stderr().is_terminal() {
        return work(bar);
    }
    let style =
        ProgressStyle::with_template(&[verb, " [{bar:30}] {pos}/{len} files, {elapsed}"].concat());
    style.into_iter().for_each(|style| bar.set_style(style.progress_chars("=> ")));
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            if finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
                _ = finished.recv();
                bar.finish_and_clear();
            }
        });
        let _running = running;
        work(bar)
    })
}
