//! The salsa database, and the inputs that it keeps for reuse.

use std::sync::{Arc, Mutex, PoisonError};

use salsa::{Durability, Setter, Storage};

use crate::resplit::Piece;
use crate::{Chunk, Derived, Excerpt, File, Headers, Language, Layout, QueryLog};

/// A clone is a handle for another thread. A write cancels the other handles and waits for them.
#[salsa::db]
#[derive(Clone, Default)]
pub struct Database {
    storage: Storage<Self>,
    spares: Arc<Mutex<Spares>>,
    pub(crate) is_serial: bool,
}

#[salsa::db]
impl salsa::Database for Database {}

/// Salsa never frees an input, so those that fall out of use are used again.
#[derive(Default)]
struct Spares {
    files: Vec<File>,
    chunks: Vec<Chunk>,
}

impl Database {
    /// A database that notes in `log` what it executes and revalidates.
    pub fn with_log(log: QueryLog) -> Database {
        let storage = Storage::new(Some(Box::new(move |event| log.record(event))));
        Database { storage, spares: Arc::default(), is_serial: false }
    }

    /// For a thread of its own, while the other cores are busy with other databases.
    pub fn serial() -> Database {
        Database { is_serial: true, ..Database::default() }
    }

    pub fn open_file(&mut self, language: Language, text: &str, headers: &mut dyn Headers) -> File {
        let spare = self.spares().files.pop();
        let file = spare.unwrap_or_else(|| File::create(self, language.clone(), Durability::HIGH));
        file.set_language(self).to(language);
        self.edit(file, Default::default(), text, headers);
        file
    }

    pub fn close_file(&mut self, file: File) {
        file.set_unit(self).to(None);
        file.set_scope(self).to(Derived::default());
        for &chunk in file.set_layout(self).to(Layout::default()).chunks().iter().rev() {
            self.retire(chunk);
        }
        self.spares().files.push(file);
    }

    pub(crate) fn new_chunk(&mut self, file: File, piece: Piece) -> Chunk {
        let Some(chunk) = self.spares().chunks.pop() else {
            return Chunk::create(self, file, piece);
        };
        let (tokens, origins) = piece.expansion.unzip();
        chunk.set_file(self).to(file);
        chunk.set_text(self).to(piece.text);
        chunk.set_interface(self).to(piece.interface);
        chunk.set_tokens(self).to(tokens);
        chunk.set_origins(self).to(origins);
        chunk
    }

    pub(crate) fn retire(&mut self, chunk: Chunk) {
        chunk.set_text(self).to(Excerpt::default());
        chunk.set_tokens(self).to(None);
        chunk.set_origins(self).to(None);
        self.spares().chunks.push(chunk);
    }

    fn spares(&self) -> std::sync::MutexGuard<'_, Spares> {
        self.spares.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
