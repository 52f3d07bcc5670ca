//! The files as a unit found them, to preprocess it again without the disk.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Unit;
use crate::{FileSystem, Header};

struct Replay<'a, F> {
    unit: &'a Unit,
    headers: FxHashMap<&'a Path, &'a Header>,
    text_of: F,
}

impl Unit {
    /// The includer, and every header that was found, whether or not it was then read.
    pub fn headers(&self) -> impl Iterator<Item = &Arc<Header>> {
        let found = self.tables.searches.values().filter_map(|search| search.found.as_ref().ok());
        found.chain(&self.includer)
    }

    /// Has just the headers that were found, each with the text that `text_of` gives it.
    pub fn replay(&self, text_of: impl Fn(&Header) -> Arc<str>) -> impl FileSystem {
        let headers = self.headers().map(|header| (header.path.as_path(), &**header));
        Replay { unit: self, headers: headers.collect(), text_of }
    }
}

impl<F: Fn(&Header) -> Arc<str>> FileSystem for Replay<'_, F> {
    fn read(&mut self, path: &Path) -> io::Result<Arc<str>> {
        let header = self.headers.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok((self.text_of)(header))
    }

    /// A run asks only about what it has read, and about the main file.
    fn real_path(&mut self, path: &Path) -> PathBuf {
        self.headers.get(path).map_or(&self.unit.real_path, |header| &header.real_path).clone()
    }
}
