//! The headers that C files include: from open files if they are open, and else from a file system.

use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;
use sema_db::{Canceller, Db, File, MAX_FILE_SIZE};

/// Where an [`AnalysisHost`](crate::AnalysisHost) finds the headers that are not open.
///
/// A closure from a path to a result is one.
pub trait FileSystem: Send {
    /// The text of a file. The search for a header goes on after [`io::ErrorKind::NotFound`].
    fn read(&self, path: &Path) -> io::Result<String>;

    /// The bytes of a file, for `#embed`. By default they are those of its text.
    fn read_bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read(path).map(String::into_bytes)
    }

    /// The one name of a file that may have several, and may not exist. `#pragma once` goes by it,
    /// and so does the choice of an open file for a header.
    ///
    /// By default it is `path` without `.` and `..`, which is right where there are no links.
    fn real_path(&self, path: &Path) -> PathBuf {
        without_dots(path)
    }

    /// The same as [`real_path`](Self::real_path), where it helps to know that of the file's folder.
    #[doc(hidden)]
    fn real_path_in(&self, path: &Path, _real_folder: &Path) -> PathBuf {
        self.real_path(path)
    }

    /// The names in a folder, with a `/` after each that is a folder. They complete an `#include`.
    fn list(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }
}

pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::with_capacity(path.as_os_str().len());
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            component => plain.push(component),
        }
    }
    plain
}

impl<F: Fn(&Path) -> io::Result<String> + Send> FileSystem for F {
    fn read(&self, path: &Path) -> io::Result<String> {
        self(path)
    }
}

type Contents<T> = Result<Arc<T>, (io::ErrorKind, String)>;

/// By real path, and with the path as it was asked for.
type Loaded<T> = FxHashMap<PathBuf, (PathBuf, Contents<T>)>;

/// A file goes by its real path.
#[derive(Default)]
pub(crate) struct Headers {
    pub(crate) open: FxHashMap<PathBuf, File>,
    pub(crate) disk: Disk,
    /// Only in a host that postpones work.
    pub(crate) is_too_slow: Option<Box<dyn Fn(Duration) -> bool + Send>>,
}

/// The same for another thread, with copies of the open files.
#[derive(Clone, Copy)]
pub(crate) struct DetachedHeaders<'a> {
    pub(crate) open: &'a FxHashMap<PathBuf, Arc<str>>,
    pub(crate) disk: &'a Disk,
    pub(crate) canceller: &'a Canceller,
}

#[derive(Clone, Default)]
pub(crate) struct Disk(Arc<Mutex<DiskCache>>);

/// What the file system has answered.
#[derive(Default)]
pub(crate) struct DiskCache {
    pub(crate) file_system: Option<Box<dyn FileSystem>>,
    /// For each path that was asked for.
    real_paths: FxHashMap<OsString, PathBuf>,
    /// For their folders, until any file may have changed.
    real_folders: FxHashMap<OsString, PathBuf>,
    loaded: Loaded<str>,
    embedded: Loaded<[u8]>,
    /// By real path. These texts stand in for the files.
    pub(crate) unsaved: FxHashMap<PathBuf, Arc<str>>,
}

impl Disk {
    pub(crate) fn lock(&self) -> MutexGuard<'_, DiskCache> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FileSystem for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        Ok(self.lock().read(path, |_| None)?.to_string())
    }

    fn read_bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(self.lock().read_bytes(path)?.to_vec())
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.lock().real_path(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.lock().file_system.as_ref().map_or_else(Vec::new, |it| it.list(folder))
    }
}

impl DiskCache {
    /// As the file system has it now.
    pub(crate) fn resolve(&self, path: &Path) -> PathBuf {
        self.file_system.as_ref().map_or_else(|| without_dots(path), |it| it.real_path(path))
    }

    fn load(&self, path: &Path) -> Contents<str> {
        let read = self
            .file_system
            .as_ref()
            .map_or(Err(io::ErrorKind::NotFound.into()), |it| it.read(path));
        match read {
            Ok(text) if text.len() > MAX_FILE_SIZE => {
                Err((io::ErrorKind::FileTooLarge, "it is larger than 2 GiB".into()))
            }
            Ok(text) => Ok(text.into()),
            Err(error) => Err((error.kind(), error.to_string())),
        }
    }

    fn load_bytes(&self, path: &Path) -> Contents<[u8]> {
        let read = self
            .file_system
            .as_ref()
            .map_or(Err(io::ErrorKind::NotFound.into()), |it| it.read_bytes(path));
        read.map(Arc::from).map_err(|error| (error.kind(), error.to_string()))
    }

    /// Reads again the known files whose real paths are `suspect`. Returns those that differ, and those
    /// that a link has left.
    pub(crate) fn reload(&mut self, is_suspect: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        self.real_folders.clear();
        let mut real_paths = std::mem::take(&mut self.real_paths);
        let left = real_paths
            .extract_if(|path, real| is_suspect(real) && self.resolve(path.as_ref()) != *real);
        let mut changed: Vec<_> = left.map(|(_, real)| real).collect();
        self.real_paths = real_paths;
        let rewritten = self
            .loaded
            .iter()
            .filter(|(real, (path, old))| is_suspect(real) && self.load(path) != *old);
        changed.extend(rewritten.map(|(real, _)| real.clone()));
        let rewritten = self
            .embedded
            .iter()
            .filter(|(real, (path, old))| is_suspect(real) && self.load_bytes(path) != *old);
        changed.extend(rewritten.map(|(real, _)| real.clone()));
        changed.iter().for_each(|real| _ = (self.loaded.remove(real), self.embedded.remove(real)));
        changed
    }

    pub(crate) fn forget_unless(&mut self, is_needed: impl Fn(&Path) -> bool) {
        self.real_folders.clear();
        self.loaded.retain(|real, _| is_needed(real));
        self.embedded.retain(|real, _| is_needed(real));
        self.real_paths.retain(|_, real| is_needed(real));
    }

    pub(crate) fn real_path(&mut self, path: &Path) -> PathBuf {
        self.known_real_path(path).map(Path::to_owned).unwrap_or_else(|| {
            let real = self.resolve_in_folder(path).unwrap_or_else(|| self.resolve(path));
            self.real_paths.insert(path.into(), real.clone());
            real
        })
    }

    fn resolve_in_folder(&mut self, path: &Path) -> Option<PathBuf> {
        let (file_system, folder) = (self.file_system.as_ref()?, path.parent()?);
        let real_folder = self.real_folders.entry(folder.into());
        let real_folder = real_folder.or_insert_with(|| file_system.real_path(&folder.join(".")));
        Some(file_system.real_path_in(path, real_folder))
    }

    pub(crate) fn known_real_path(&self, path: &Path) -> Option<&Path> {
        self.real_paths.get(path.as_os_str()).map(PathBuf::as_path)
    }

    /// The path to show for a header: without `.` and `..`, unless that leads elsewhere after a link.
    pub(crate) fn plain_path(&self, path: &Path, real_path: &Path) -> PathBuf {
        let plain = without_dots(path);
        if plain == path || self.resolve(&plain) == real_path { plain } else { path.to_owned() }
    }

    /// It is read again when it is next needed.
    pub(crate) fn forget(&mut self, real_path: &Path) {
        self.loaded.remove(real_path);
    }

    /// `open_text` gives the text at a real path, if that is open.
    pub(crate) fn read(
        &mut self,
        path: &Path,
        open_text: impl FnOnce(&Path) -> Option<Arc<str>>,
    ) -> io::Result<Arc<str>> {
        let real = self.real_path(path);
        if let Some(text) = open_text(&real).or_else(|| self.unsaved.get(&real).cloned()) {
            return Ok(text);
        }
        let known = self.loaded.get(&real).map(|(_, contents)| contents.clone());
        let contents = known.unwrap_or_else(|| {
            let contents = self.load(path);
            self.loaded.insert(real, (path.to_owned(), contents.clone()));
            contents
        });
        contents.map_err(|(kind, reason)| io::Error::new(kind, reason))
    }

    fn read_bytes(&mut self, path: &Path) -> io::Result<Arc<[u8]>> {
        let real = self.real_path(path);
        if !self.embedded.contains_key(&real) {
            self.embedded.insert(real.clone(), (path.to_owned(), self.load_bytes(path)));
        }
        self.embedded[&real].1.clone().map_err(|(kind, reason)| io::Error::new(kind, reason))
    }
}

impl Headers {
    /// The path goes to `other`, which is open under it too, or else back to the file system, where
    /// it may have been saved since it was last read.
    pub(crate) fn close(&mut self, real_path: PathBuf, other: Option<File>) {
        self.disk.lock().forget(&real_path);
        match other {
            Some(other) => self.open.insert(real_path, other),
            None => self.open.remove(&real_path),
        };
    }
}

impl sema_db::Headers for Headers {
    fn read(&mut self, db: &dyn Db, path: &Path) -> io::Result<Arc<str>> {
        let text_of = |file: &File| file.whole_text(db).into();
        self.disk.lock().read(path, |real| self.open.get(real).map(text_of))
    }

    fn read_bytes(&mut self, path: &Path) -> io::Result<Arc<[u8]>> {
        self.disk.lock().read_bytes(path)
    }

    fn real_path(&mut self, path: &Path) -> PathBuf {
        self.disk.lock().real_path(path)
    }

    fn postpones(&self) -> bool {
        self.is_too_slow.is_some()
    }

    fn is_too_slow(&self, spent: Duration) -> bool {
        self.is_too_slow.as_ref().is_some_and(|is_too_slow| is_too_slow(spent))
    }
}

impl sema_preprocess::FileSystem for DetachedHeaders<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Arc<str>> {
        self.disk.lock().read(path, |real| self.open.get(real).cloned())
    }

    fn read_bytes(&mut self, path: &Path) -> io::Result<Arc<[u8]>> {
        self.disk.lock().read_bytes(path)
    }

    fn real_path(&mut self, path: &Path) -> PathBuf {
        self.disk.lock().real_path(path)
    }

    fn stop_if_cancelled(&mut self) {
        self.canceller.stop_if_cancelled();
    }
}
