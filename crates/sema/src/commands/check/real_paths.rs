//! The units of one check ask for the same headers, and resolving a path takes a system call for
//! each of its parts.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use sema_ide::FileSystem;

/// For the length of one check, since links can change.
#[derive(Clone, Default)]
pub(super) struct RealPaths(Arc<Mutex<HashMap<PathBuf, PathBuf>>>);

struct Remembering<F> {
    disk: F,
    known: RealPaths,
}

impl RealPaths {
    pub(super) fn over<F: FileSystem>(&self, disk: F) -> impl FileSystem + use<F> {
        Remembering { disk, known: self.clone() }
    }
}

impl<F: FileSystem> FileSystem for Remembering<F> {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.disk.read(path)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        let mut known = self.known.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(path.to_owned()).or_insert_with(|| self.disk.real_path(path)).clone()
    }
}
