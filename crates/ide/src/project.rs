//! Many files at once. Each is analysed alone, and leaves a [`Summary`] of plain data when its HIR is
//! dropped. An [`Index`] joins the summaries. `reading.rs` is where to start.

mod attachment;
mod exports;
mod externals;
mod files;
mod index;
mod key;
mod links;
mod names;
mod programs;
mod reach;
mod reading;
mod renamed_units;
mod search;
mod shape;
mod summary;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use sema_db::Database;

use self::exports::Exports;
use self::files::Files;
pub(crate) use self::files::{Identity, ProjectFile};
pub use self::index::{FileReport, Index};
pub(crate) use self::key::{Subject, record_site};
pub(crate) use self::names::stores;
use self::reading::Sharing;
pub use self::summary::Summary;
use crate::headers::Disk;
use crate::host::check_size;
use crate::{Canceller, Error, FileSystem, Result, Settings};

/// How much a [`Summary`] holds. Each has all that those before it have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Depth {
    /// What breaks the grammar.
    Syntax,
    /// All diagnostics of the file alone.
    Diagnostics,
    /// What the checks across files need.
    Links,
    /// What navigation needs.
    Names,
}

/// Summarises files, on as many threads as call it.
///
/// A header that many files read alike is expanded and checked once. A summary is kept until its file,
/// its settings or one of its headers changes.
pub struct Project {
    depth: Depth,
    disk: Disk,
    files: Files,
    sharing: Sharing,
    /// By path and includer.
    summaries: Mutex<FxHashMap<(OsString, Option<PathBuf>), Summary>>,
    exports: Mutex<Arc<Exports>>,
    /// Only in a process that ends with its last file.
    last_database: Option<Mutex<Option<Database>>>,
}

impl Project {
    /// It reads each file once, until it is told to [`reload`](Self::reload).
    pub fn new(file_system: impl FileSystem + 'static, depth: Depth) -> Project {
        let (disk, files, sharing, summaries, exports) = Default::default();
        let project =
            Project { depth, disk, files, sharing, summaries, exports, last_database: None };
        project.disk.lock().file_system = Some(Box::new(file_system));
        project
    }

    /// For a process that ends without dropping it. The analysis of a large file is then freed only if
    /// another file follows.
    #[doc(hidden)]
    pub fn short_lived(self) -> Project {
        Project { last_database: Some(Mutex::default()), ..self }
    }

    /// The unsaved text at `path`, or else that of the file system.
    pub fn text(&self, path: &Path) -> io::Result<Arc<str>> {
        self.disk.lock().read(path, |_| None)
    }

    /// Analyses a file, unless its last summary still holds.
    pub fn summarize(
        &self,
        path: &Path,
        text: impl Into<Arc<str>>,
        settings: &Settings,
        canceller: &Canceller,
    ) -> Result<Summary> {
        let text = text.into();
        check_size(text.len())?;
        let real_path = self.disk.lock().real_path(path);
        let main = self.files.get(path, &real_path, &text, || path.to_owned());
        let key = (path.into(), settings.included_by.clone());
        let known = locked(&self.summaries).get(&key).cloned();
        if let Some(known) = known.filter(|it| it.file() == main.id && it.0.settings == *settings) {
            return Ok(known);
        }
        let summary =
            canceller.run(|| self.read(&main, settings, canceller)).ok_or(Error::Cancelled)?;
        locked(&self.summaries).insert(key, summary.clone());
        Ok(summary)
    }

    /// Joins `summaries`, and checks their files against each other.
    pub fn index(&self, summaries: Vec<Summary>) -> Index {
        Index::new(summaries, self.disk.clone(), &mut locked(&self.exports))
    }

    /// Makes `text` stand in for the file at `path`. None goes back to the file system.
    pub fn set_unsaved(&mut self, path: &Path, text: Option<Arc<str>>) {
        let old = self.text(path).ok();
        let mut disk = self.disk.lock();
        let real_path = disk.real_path(path);
        disk.forget(&real_path);
        match text {
            Some(text) => disk.unsaved.insert(real_path.clone(), text),
            None => disk.unsaved.remove(&real_path),
        };
        drop(disk);
        if self.text(path).ok() != old {
            self.outdate(vec![real_path]);
        }
    }

    /// Reads again all that came from the file system, and returns whether anything differs.
    pub fn reload(&mut self) -> bool {
        let changed = self.disk.lock().reload(|_| true);
        self.outdate(changed)
    }

    /// The same for some files only.
    pub fn reload_files(&mut self, paths: &[PathBuf]) -> bool {
        let mut disk = self.disk.lock();
        let suspects: FxHashSet<PathBuf> = paths.iter().map(|path| disk.real_path(path)).collect();
        let changed = disk.reload(|real_path| suspects.contains(real_path));
        drop(disk);
        self.outdate(changed)
    }

    /// Frees the summaries of the other files.
    pub fn keep_only(&mut self, mut is_kept: impl FnMut(&Path) -> bool) {
        locked(&self.summaries).retain(|(path, _), _| is_kept(path.as_ref()));
        self.files.prune();
    }

    /// Drops the summaries that have looked for a file at one of these real paths.
    fn outdate(&mut self, changed: Vec<PathBuf>) -> bool {
        if changed.is_empty() {
            return false;
        }
        self.sharing.forget_files();
        let (changed, disk) = (FxHashSet::from_iter(changed), self.disk.lock());
        let is_changed =
            |path: &PathBuf| disk.known_real_path(path).is_none_or(|it| changed.contains(it));
        // Most units have made the same searches.
        let mut verdicts = FxHashMap::default();
        locked(&self.summaries).retain(|_, summary| {
            !summary.0.searches.iter().any(|paths| {
                *verdicts.entry(Arc::as_ptr(paths)).or_insert_with(|| paths.iter().any(is_changed))
            })
        });
        true
    }
}

/// All that is locked here is a cache, which a panic leaves usable.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
