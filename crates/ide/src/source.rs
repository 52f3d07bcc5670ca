//! One file of a snapshot, as the features see it.

use std::sync::MutexGuard;

use rayon::prelude::*;
use sema_db::{Canceller, Chunk, ColumnUnit, Database, File, Worker};
use sema_preprocess::{MacroId, Span};
use sema_syntax::{Dialect, Tree};
use sema_workspace::Entries;

use crate::document::{Document, Documents};
use crate::{FileRange, TextRange};

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) db: &'a Database,
    pub(crate) file: File,
    pub(crate) document: &'a Document,
    pub(crate) documents: &'a Documents,
    pub(crate) canceller: &'a Canceller,
}

impl<'a> Source<'a> {
    pub(crate) fn worker(self) -> Worker<'a> {
        Worker { db: self.db, canceller: self.canceller }
    }

    /// Stops the question if the file is outdated.
    pub(crate) fn expanded(self) -> Self {
        if self.file.is_outdated(self.db) {
            sema_db::stop();
        }
        self
    }

    pub(crate) fn dialect(self) -> Dialect {
        self.file.dialect(self.db)
    }

    /// Brought up to date, and locked.
    pub(crate) fn ledger(self) -> MutexGuard<'a, Entries> {
        self.document.ledger.current(self.worker())
    }

    /// From a range in the code of `chunk` to where that is written.
    pub(crate) fn locate(self, chunk: Chunk, range: TextRange) -> FileRange {
        self.locate_span(chunk, chunk.span(self.db, range))
    }

    pub(crate) fn locate_span(self, chunk: Chunk, span: Span) -> FileRange {
        match chunk.origins(self.db).and_then(|origins| origins.inclusion(span)) {
            Some(it) => {
                FileRange { file: self.document.includes.files[&it.header.path], range: span.range }
            }
            None => self.at(span.range + chunk.start(self.db)),
        }
    }

    /// The name in the `#define`. None for a macro that is written nowhere.
    pub(crate) fn macro_name(self, id: MacroId) -> Option<FileRange> {
        self.macro_site(id).map(|(chunk, span)| self.locate_span(chunk, span))
    }

    pub(crate) fn macro_site(self, id: MacroId) -> Option<(Chunk, Span)> {
        let chunks = self.file.chunks(self.db);
        let (position, span) =
            self.file.unit(self.db)?.macro_site(id, |at| chunks.get(at)?.origins(self.db))?;
        Some((chunks[position], span))
    }

    pub(crate) fn at(self, range: TextRange) -> FileRange {
        FileRange { file: self.document.id, range }
    }

    pub(crate) fn item_name(self, item: sema_hir::ItemId) -> FileRange {
        let decls = &sema_hir::source_map(self.db, item.chunk).decls;
        self.locate(item.chunk, item.decl(self.db).map(|decl| decls[decl].name).unwrap_or_default())
    }

    /// Counted from 1, for a message.
    pub(crate) fn line_number(self, location: FileRange) -> u32 {
        self.documents[&location.file]
            .file
            .line_column(self.db, location.range.start(), ColumnUnit::Byte)
            .line
            + 1
    }

    pub(crate) fn stop_if_cancelled(self) {
        self.worker().stop_if_cancelled();
    }

    /// For work that will go through the whole file in order: does on all cores what they can share.
    pub(crate) fn analyse_with_ranges(self) {
        drop(self.ledger());
        self.in_parallel(self.file.chunks(self.db), |it, chunk| {
            _ = sema_hir::source_map(it.db, chunk)
        });
    }

    /// Gives `visit` each chunk with its tree. All cores parse, a few chunks ahead.
    pub(crate) fn for_each_tree(self, mut visit: impl FnMut(Chunk, &Tree)) {
        for chunks in self.file.chunks(self.db).chunks(256) {
            let trees = self.in_parallel(chunks, |it, chunk| chunk.parse_once(it.db).tree);
            chunks.iter().zip(&trees).for_each(|(&chunk, tree)| visit(chunk, tree));
            trees.into_par_iter().with_min_len(64).for_each(drop);
        }
    }

    /// Maps `chunks` in order, with a database handle for each worker.
    pub(crate) fn in_parallel<C: Copy + Sync, T: Send>(
        self,
        chunks: &[C],
        work: impl Fn(Source<'_>, C) -> T + Sync,
    ) -> Vec<T> {
        let Source { file, document, documents, .. } = self;
        self.worker().in_parallel(chunks, |Worker { db, canceller }, chunk| {
            work(Source { db, file, document, documents, canceller }, chunk)
        })
    }
}
