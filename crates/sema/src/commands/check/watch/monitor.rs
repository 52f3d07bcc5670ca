//! Waiting until the disk changes in a way that can matter to a check.
//!
//! Saving often replaces a file, so it is folders that are watched. None is watched with what is
//! below it, which keeps `.git` and ignored trees out.

use std::collections::{BTreeSet, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::event::ModifyKind;
use notify::{
    Config, Event, EventKind, EventKindMask, PathOp, RecommendedWatcher, UpdatePathsError, Watcher,
};

/// An editor saves a file in several steps.
const SETTLING: Duration = Duration::from_millis(50);
/// A program that writes files may never rest.
const LONGEST_SETTLING: Duration = Duration::from_millis(500);

/// Each path is a name in a real folder, as events spell it.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Interests {
    /// The files, and every folder and link on the way to them. They need not exist.
    entries: BTreeSet<PathBuf>,
    /// The folders in which any name that comes or goes may be a source file.
    listings: BTreeSet<PathBuf>,
}

impl Interests {
    /// The paths are absolute, and those of `folders` real.
    pub(super) fn new(
        files: impl Iterator<Item = PathBuf>,
        folders: impl Iterator<Item = PathBuf>,
    ) -> Interests {
        let listings: BTreeSet<_> = folders.collect();
        let mut pending: Vec<_> = files.chain(listings.iter().cloned()).collect();
        let (mut entries, mut seen) = (BTreeSet::new(), HashSet::new());
        while let Some(path) = pending.pop() {
            for step in path.ancestors().take_while(|&it| seen.insert(it.to_owned())) {
                let folder = step.parent().and_then(|it| it.canonicalize().ok());
                let Some((folder, name)) = folder.zip(step.file_name()) else { continue };
                let entry = folder.join(name);
                pending.extend(entry.read_link().ok().map(|target| folder.join(target)));
                entries.insert(entry);
            }
        }
        Interests { entries, listings }
    }

    fn folders(&self) -> BTreeSet<&Path> {
        let parents = self.entries.iter().filter_map(|entry| entry.parent());
        parents.chain(self.listings.iter().map(PathBuf::as_path)).collect()
    }

    fn are_touched_by(&self, event: &notify::Result<Event>) -> bool {
        // An error, such as an overflow, is a reason to look again too.
        let Ok(event) = event else { return true };
        let is_write = matches!(event.kind, EventKind::Modify(ModifyKind::Data(_)));
        let is_listed = |path: &Path| path.parent().is_some_and(|it| self.listings.contains(it));
        event.need_rescan()
            || event.paths.iter().any(|it| self.entries.contains(it) || !is_write && is_listed(it))
    }
}

pub(super) struct Monitor {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    interests: Interests,
}

impl Monitor {
    pub(super) fn new() -> Result<Monitor> {
        let (sender, events) = mpsc::channel();
        // Our own reading must not count as a change.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(sender, config)?;
        Ok(Monitor { watcher, events, interests: Interests::default() })
    }

    /// Returns at once if `interests` are new, since they may have changed before they were watched.
    pub(super) fn await_change(&mut self, interests: Interests) -> Result<()> {
        if interests == self.interests {
            while !interests.are_touched_by(&self.events.recv()?) {}
            let deadline = Instant::now() + LONGEST_SETTLING;
            let mut rest = Instant::now() + SETTLING;
            while let Some(wait) = rest.min(deadline).checked_duration_since(Instant::now())
                && let Ok(event) = self.events.recv_timeout(wait)
            {
                if interests.are_touched_by(&event) {
                    rest = Instant::now() + SETTLING;
                }
            }
        }
        self.events.try_iter().for_each(drop);
        self.watch(interests)
    }

    /// A watch ends with its folder, which may have been made anew, so this asks for all again.
    fn watch(&mut self, interests: Interests) -> Result<()> {
        let (old, new) = (self.interests.folders(), interests.folders());
        let unwatched = old.difference(&new).map(PathOp::unwatch);
        let mut operations =
            Vec::from_iter(unwatched.chain(new.iter().map(PathOp::watch_non_recursive)));
        while let Err(error) = self.watcher.update_paths(operations) {
            let UpdatePathsError { source, origin, remaining, .. } = error;
            match origin {
                Some(PathOp::Unwatch(_)) => {}
                Some(_) if is_out_of_reach(&source) => {}
                _ => return Err(source).context("cannot watch for changes"),
            }
            operations = remaining;
        }
        self.interests = interests;
        Ok(())
    }
}

/// It has gone meanwhile, or may not be listed. The folder above sees either change.
fn is_out_of_reach(error: &notify::Error) -> bool {
    match &error.kind {
        notify::ErrorKind::Io(error) => matches!(
            error.kind(),
            ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::PermissionDenied
        ),
        kind => matches!(kind, notify::ErrorKind::PathNotFound),
    }
}
