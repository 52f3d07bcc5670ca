//! `sema check --watch`. Each file keeps its host, so only what has changed is analysed again.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use rayon::prelude::*;
use sema_ide::{AnalysisHost, FileId, FileSystem};
use sema_project::{CONFIG_FILE, ConfigChoice, Configs, Includers};

use super::{Options, check, outcome};
use crate::files::files;
use crate::input::{Input, STANDARD_INPUT, SourceFile};
use crate::{Status, streams, terminal};

/// An editor saves a file in several steps.
const SETTLING: Duration = Duration::from_millis(50);
/// A log in a watched folder may never rest.
const LONGEST_SETTLING: Duration = Duration::from_millis(500);

type Open = (SourceFile, FileId);

pub(super) fn run(options: &Options, choice: &ConfigChoice) -> Result<Status> {
    ensure!(
        options.paths.iter().all(|it| it != STANDARD_INPUT),
        "standard input cannot be watched"
    );
    let (sender, events) = mpsc::channel();
    // Our own reading must not count as a change.
    let mut watcher =
        RecommendedWatcher::new(sender, Config::default().with_event_kinds(EventKindMask::CORE))?;
    let (reads, read) = mpsc::channel();
    let roots = options.paths.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
    let settings = roots.iter().flat_map(|it| it.ancestors()).map(|it| it.join(CONFIG_FILE));
    let mut files: BTreeSet<_> = settings.filter(|it| it.is_file()).chain(roots.clone()).collect();

    let mut session = Session { options, choice, reads, open: BTreeMap::new(), failures: None };
    loop {
        files.extend(read.try_iter());
        watch(&mut watcher, &roots, &files)?;
        streams::flush()?;
        if streams::is_pipe_closed() {
            return Ok(Status::Success);
        }
        // A round can find headers, which must be watched before it is safe to wait.
        if !session.round()? {
            // An error among the events, such as an overflow, is a reason to look again too.
            _ = events.recv()?;
            let deadline = Instant::now() + LONGEST_SETTLING;
            while Instant::now() < deadline && events.recv_timeout(SETTLING).is_ok() {}
            events.try_iter().for_each(drop);
        }
    }
}

/// A watch ends with its folder, which may have been made anew, so each round asks for all again.
fn watch(watcher: &mut impl Watcher, roots: &[PathBuf], files: &BTreeSet<PathBuf>) -> Result<()> {
    let real = |path: &Path| path.canonicalize().ok();
    let trees: Vec<_> = roots.iter().filter(|it| it.is_dir()).filter_map(|it| real(it)).collect();
    // Saving often replaces a file, so it is its folder that is watched, or the nearest that exists.
    let folder = |file: PathBuf| file.ancestors().skip(1).find_map(real);
    let with_targets = files.iter().flat_map(|file| [Some(file.clone()), real(file)]).flatten();
    let mut folders: BTreeSet<_> = with_targets.filter_map(folder).collect();
    folders.retain(|folder| !trees.iter().any(|tree| folder.starts_with(tree)));

    let flat = folders.iter().map(|it| (it, RecursiveMode::NonRecursive));
    for (folder, mode) in flat.chain(trees.iter().map(|it| (it, RecursiveMode::Recursive))) {
        match watcher.watch(folder, mode) {
            // It has gone meanwhile, which is an event in the folder above.
            Err(error) if is_absence(&error) => {}
            outcome => outcome.with_context(|| format!("cannot watch {}", folder.display()))?,
        }
    }
    Ok(())
}

fn is_absence(error: &notify::Error) -> bool {
    match &error.kind {
        notify::ErrorKind::Io(error) => error.kind() == io::ErrorKind::NotFound,
        kind => matches!(kind, notify::ErrorKind::PathNotFound),
    }
}

struct Session<'a> {
    options: &'a Options,
    choice: &'a ConfigChoice,
    /// Every file that matters, even if it does not exist yet.
    reads: Sender<PathBuf>,
    open: BTreeMap<PathBuf, Open>,
    /// Those of the last round.
    failures: Option<Vec<String>>,
}

impl Session<'_> {
    /// Reads everything again, and prints the results if anything differs. Returns whether it does.
    fn round(&mut self) -> Result<bool> {
        let (configs, includers) = (Configs::new(self.choice.clone()), Includers::default());
        let (mut earlier, mut has_changed) = (std::mem::take(&mut self.open), false);
        let mut inputs = Vec::new();
        for path in files(&self.options.paths, &configs, &includers) {
            inputs.push(path.and_then(|path| {
                let read =
                    self.options.source.read(&path, includers.of(&path).as_deref(), &configs)?;
                let ((source, file), differs) = self.update(earlier.remove(&path), read)?;
                has_changed |= differs;
                let input = Input { file, analysis: source.host.analysis() };
                self.open.insert(path, (source, file));
                Ok(input)
            }));
        }
        let failures = Some(Vec::from_iter(
            inputs.iter().filter_map(|it| Some(format!("{:#}", it.as_ref().err()?))),
        ));
        if !has_changed && earlier.is_empty() && failures == self.failures {
            return Ok(false);
        }
        self.failures = failures;
        let options = self.options;
        let results = inputs.into_par_iter().map(|input| check(&input?, options)).collect();
        if io::stderr().is_terminal() {
            const CLEAR_SCREEN: &str = "\x1B[2J\x1B[H";
            eprint!("{CLEAR_SCREEN}");
        }
        outcome::print(results, options.format)?;
        terminal::print_to_stderr("watching for changes; Ctrl-C ends this\n");
        Ok(true)
    }

    /// Also returns whether anything differs from `earlier`.
    fn update(&self, earlier: Option<Open>, mut read: SourceFile) -> Result<(Open, bool)> {
        let Some((SourceFile { text, settings, mut host, .. }, file)) = earlier else {
            let (reads, disk) = (self.reads.clone(), self.options.source.disk());
            read.host = AnalysisHost::new().with_file_system(move |header: &Path| {
                _ = reads.send(std::path::absolute(header)?);
                disk.read(header)
            });
            let file = read.add_to_host()?;
            return Ok(((read, file), true));
        };
        host.set_settings(file, read.settings.clone())?;
        if text != read.text {
            host.set_text(file, &read.text)?;
        }
        let differs =
            !host.reload_headers().is_empty() || text != read.text || settings != read.settings;
        Ok(((SourceFile { host, ..read }, file), differs))
    }
}
