//! Keeping C files and their headers in step.
//!
//! A header that is not open still gets a document, so that a place in it can be named. That
//! document has only text: its meaning belongs to the files that include it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use sema_db::{Effect, Headers as _};
use sema_preprocess::{Header, Included};

use super::{AnalysisHost, Document};
use crate::headers::without_dots;
use crate::{FileId, Language, Settings};

/// What a C file has read.
#[derive(Default)]
pub(crate) struct Includes {
    /// By the path that each was found under.
    pub(crate) files: FxHashMap<PathBuf, FileId>,
    /// The real path of every path that was tried.
    asked: FxHashSet<PathBuf>,
    /// The unit's own list, from which both were made.
    source: Arc<Included>,
}

impl AnalysisHost {
    /// The open files that include `file`, directly or not. A change to it is one to them.
    pub fn dependents(&self, file: FileId) -> Vec<FileId> {
        self.documents.get(&file).map_or(Vec::new(), |it| self.readers_of(&it.real_path))
    }

    /// Reads again the headers that came from the [`FileSystem`](crate::FileSystem), and returns
    /// the open files that this changes.
    pub fn reload_headers(&mut self) -> Vec<FileId> {
        let changed = self.headers.reload();
        let mut files: Vec<FileId> =
            changed.iter().flat_map(|path| self.readers_of(path)).collect();
        files.sort();
        files.dedup();
        files.iter().for_each(|&file| self.reread(file));
        files
    }

    fn readers_of(&self, real_path: &Path) -> Vec<FileId> {
        let open = self.open.iter().map(|file| &self.documents[file]);
        // A header that is read through its includer is asked for there, and not read.
        let is_awaited =
            |it: &Document| it.settings.included_by.is_some() && it.real_path == real_path;
        open.filter(|it| it.includes.asked.contains(real_path) && !is_awaited(it))
            .map(|it| it.id)
            .collect()
    }

    /// Takes in a change to `file`, and passes it on to those that include it.
    pub(super) fn note(&mut self, file: FileId, effect: Effect) {
        let document = &self.documents[&file];
        document.ledger.invalidate(&effect.chunks);
        let included = document.file.unit(&self.db).map(|unit| unit.included());
        if included.is_some_and(|it| !Arc::ptr_eq(it, &document.includes.source)) {
            self.list_includes(file);
        }
        self.dependents(file).into_iter().for_each(|reader| self.reread(reader));
    }

    pub(super) fn reread(&mut self, file: FileId) {
        let effect = self.db.reread_headers(self.documents[&file].file, &mut self.headers);
        self.documents[&file].ledger.invalidate(&effect.chunks);
        // A header that is opened or closed has another document, even if its text is the same.
        self.list_includes(file);
    }

    fn list_includes(&mut self, file: FileId) {
        let document = Document::clone(&self.documents[&file]);
        let Some(unit) = document.file.unit(&self.db) else { return };
        let source = Arc::clone(unit.included());
        let asked = source.asked.iter().map(|path| self.headers.real_path(path)).collect();
        let files =
            source.headers.iter().map(|it| (it.path.clone(), self.document_for(it))).collect();
        self.insert(Document { includes: Arc::new(Includes { files, asked, source }), ..document });
        self.drop_unused_headers();
    }

    fn document_for(&mut self, header: &Header) -> FileId {
        if let Some(&input) = self.headers.open.get(&header.real_path)
            && let Some(&open) = self.open.iter().find(|file| self.documents[file].file == input)
        {
            return open;
        }
        let key = (header.real_path.clone(), Arc::clone(&header.text));
        if let Some(&known) = self.closed_headers.get(&key) {
            return known;
        }
        // After a link, `..` is not the way back.
        let plain = Some(without_dots(&header.path))
            .filter(|it| *it == header.path || self.headers.resolve(it) == header.real_path);
        let path = plain.unwrap_or_else(|| header.path.clone());
        let settings = Settings::new(Language::C99);
        let language = sema_db::Language { preprocessing: None, ..settings.to_db(&path) };
        let input = self.db.open_file(language, &header.text, &mut ());
        let id = self.add(path, header.real_path.clone(), input, settings);
        self.closed_headers.insert(key, id);
        id
    }

    pub(super) fn drop_unused_headers(&mut self) {
        let includes: Vec<_> =
            self.open.iter().map(|file| Arc::clone(&self.documents[file].includes)).collect();
        let used: FxHashSet<FileId> =
            includes.iter().flat_map(|it| it.files.values().copied()).collect();
        for (_, unused) in self.closed_headers.extract_if(|_, file| !used.contains(file)) {
            self.db.close_file(self.documents[&unused].file);
            Arc::make_mut(&mut self.documents).remove(&unused);
        }
        self.headers.forget_unless(|path| includes.iter().any(|it| it.asked.contains(path)));
    }
}
