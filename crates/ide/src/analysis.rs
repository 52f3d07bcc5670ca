//! The snapshot, and the questions about a whole file. Those about a place are in `features`.

use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::Arc;

use sema_db::{Canceller, Database, LineColumn, Worker};

use crate::document::Documents;
use crate::headers::Disk;
use crate::source::Source;
use crate::{
    ColumnUnit, Diagnostic, Error, FileId, FileRange, Index, Position, Result, ScopeTable,
    TextSize, TokenStyle, Tokens, TreeNode, TreeOptions, diagnostics, views,
};

/// The files of an [`AnalysisHost`](crate::AnalysisHost) at one moment.
///
/// It can be sent to another thread, and cloned for more. Once the host starts a change, its
/// methods return [`Error::Cancelled`].
#[derive(Clone)]
pub struct Analysis {
    // Dropped before `db`, whose drop lets the host go on.
    pub(crate) documents: Documents,
    pub(crate) canceller: Canceller,
    pub(crate) disk: Disk,
    pub(crate) index: Option<Index>,
    pub(crate) awaits_index: bool,
    db: Database,
}

impl Analysis {
    pub(crate) fn new(documents: Documents, disk: Disk, db: Database) -> Analysis {
        Analysis {
            documents,
            canceller: Canceller::default(),
            disk,
            index: None,
            awaits_index: false,
            db,
        }
    }

    /// A handle with which another thread can stop this snapshot's work.
    pub fn canceller(&self) -> Canceller {
        self.canceller.clone()
    }

    /// [`Error::Cancelled`] if a question would now end so. For long work of your own.
    pub fn check_cancelled(&self) -> Result<()> {
        Worker { db: &self.db, canceller: &self.canceller }.run(|| ()).ok_or(Error::Cancelled)
    }

    /// The open files, oldest first. A location can also name a header that is not among them, or
    /// a file of the [index](Self::with_index), whose path, text and positions can be asked for.
    pub fn files(&self) -> Vec<FileId> {
        self.documents.values().filter(|it| it.is_open).map(|it| it.id).collect()
    }

    /// The path that `file` was opened with.
    pub fn path(&self, file: FileId) -> Result<&Path> {
        let own = self.documents.get(&file).map(|it| &*it.path);
        own.or_else(|| Some(&self.indexed(file)?.path)).ok_or(Error::UnknownFile)
    }

    /// The [one name](crate::FileSystem::real_path) of `file`, however it was reached.
    pub fn real_path(&self, file: FileId) -> Result<&Path> {
        let own = self.documents.get(&file).map(|it| &*it.real_path);
        own.or_else(|| Some(&self.indexed(file)?.real_path)).ok_or(Error::UnknownFile)
    }

    /// The whole text of `file`.
    pub fn text(&self, file: FileId) -> Result<String> {
        match self.indexed(file) {
            Some(indexed) => Ok(indexed.text.to_string()),
            None => self.ask_of_text(file, |source| source.file.whole_text(source.db)),
        }
    }

    /// The same, without a copy of a file that is only indexed.
    #[doc(hidden)]
    pub fn shared_text(&self, file: FileId) -> Result<Arc<str>> {
        match self.indexed(file) {
            Some(indexed) => Ok(Arc::clone(&indexed.text)),
            None => self.text(file).map(Arc::from),
        }
    }

    /// The text of a range. This copies no more of the file than that.
    pub fn excerpt(&self, FileRange { file, range }: FileRange) -> Result<String> {
        let text = match self.indexed(file) {
            Some(indexed) => indexed.text.get(Range::from(range)).map(str::to_owned),
            None => self.ask_of_text(file, |Source { db, file, .. }| {
                file.has_range(db, range).then(|| file.text(db, range))
            })?,
        };
        text.ok_or(Error::InvalidRange)
    }

    /// The line and column of `offset`. An offset past the end counts as the end.
    pub fn position(&self, file: FileId, offset: TextSize, unit: ColumnUnit) -> Result<Position> {
        let unit = unit.to_db();
        let LineColumn { line, column } = match self.indexed(file) {
            Some(indexed) => indexed.milestones().line_column(&indexed.text, offset, unit),
            None => self.ask_of_text(file, |it| it.file.line_column(it.db, offset, unit))?,
        };
        Ok(Position { line, column })
    }

    /// The offset of `position`. One past the end of its line, or of the file, counts as that end.
    pub fn offset(&self, file: FileId, position: Position, unit: ColumnUnit) -> Result<TextSize> {
        let target = LineColumn { line: position.line, column: position.column };
        match self.indexed(file) {
            Some(indexed) => Ok(indexed.milestones().offset(&indexed.text, target, unit.to_db())),
            None => self.ask_of_text(file, |it| it.file.offset(it.db, target, unit.to_db())),
        }
    }

    /// All errors and warnings, sorted by position. Past a million, one more says that the rest are left out.
    ///
    /// Much work is shared among the threads of the current [rayon](https://docs.rs/rayon) pool.
    pub fn diagnostics(&self, file: FileId) -> Result<Vec<Diagnostic>> {
        self.first_diagnostics(file, usize::MAX)
    }

    /// At most `limit` diagnostics, sorted by position. Warnings are left out before errors are.
    pub fn first_diagnostics(&self, file: FileId, limit: usize) -> Result<Vec<Diagnostic>> {
        self.ask(file, |source| {
            let mut all = diagnostics::all(source, limit);
            let links = self.index.iter().flat_map(|index| index.link_warnings_in(source));
            for link in links.take(limit.saturating_sub(all.len())) {
                let start = link.location.range.start();
                let next = all
                    .iter()
                    .position(|it| it.location.file == file && it.location.range.start() > start);
                all.insert(next.unwrap_or(all.len()), link);
            }
            all
        })
    }

    /// For a file with warnings in dozens of functions, a quick answer while someone types at `offset`:
    /// like [`first_diagnostics`](Self::first_diagnostics), but without the warnings far from there.
    /// None for any other file.
    pub fn diagnostics_near(
        &self,
        file: FileId,
        offset: TextSize,
        limit: usize,
    ) -> Result<Option<Vec<Diagnostic>>> {
        self.ask(file, |source| diagnostics::near(source, offset, limit))
    }

    /// Only what breaks the grammar, sorted by position. Names and types are not looked at.
    pub fn syntax_diagnostics(&self, file: FileId) -> Result<Vec<Diagnostic>> {
        self.ask(file, diagnostics::syntactic)
    }

    /// Only what is wrong with directives and macro calls, sorted by position.
    pub fn preprocessor_diagnostics(&self, file: FileId) -> Result<Vec<Diagnostic>> {
        self.ask(file, diagnostics::of_preprocessor)
    }

    /// The text after preprocessing, as `cc -E` prints it. None unless `file` is C.
    pub fn preprocessed(&self, file: FileId, line_markers: bool) -> Result<Option<String>> {
        self.ask(file, |source| source.file.listing(source.db, line_markers))
    }

    /// The program written afresh from its tree, without comments. C comes out expanded, with an
    /// `#include` in the place of what each system header declares.
    pub fn print(&self, file: FileId) -> Result<String> {
        self.ask(file, views::print)
    }

    /// The tokens of `file`, without blanks and comments.
    pub fn tokens(&self, file: FileId, style: TokenStyle) -> Result<Tokens> {
        self.ask(file, |source| views::tokens(source, style))
    }

    /// The symbol table of every scope: the built-ins, the file, then each block in source order.
    pub fn scope_tables(&self, file: FileId) -> Result<Vec<ScopeTable>> {
        self.ask(file, views::scope_tables)
    }

    /// The nodes of a tree, each before its children. Empty if the function asked for is absent.
    pub fn tree(&self, file: FileId, options: &TreeOptions) -> Result<Vec<TreeNode>> {
        let mut nodes = Vec::new();
        self.walk_tree(file, options, |node| {
            nodes.push(node);
            ControlFlow::Continue(())
        })?;
        Ok(nodes)
    }

    /// Gives `visit` the nodes of [`tree`](Self::tree) as they are made, until it breaks.
    pub fn walk_tree(
        &self,
        file: FileId,
        options: &TreeOptions,
        mut visit: impl FnMut(TreeNode) -> ControlFlow<()>,
    ) -> Result<()> {
        self.ask(file, |source| views::walk_tree(source, options, &mut visit))
    }

    pub(crate) fn ask<T>(&self, file: FileId, question: impl FnOnce(Source<'_>) -> T) -> Result<T> {
        self.ask_of_text(file, |source| question(source.expanded()))
    }

    /// The text is right even in a file that is outdated.
    fn ask_of_text<T>(&self, file: FileId, question: impl FnOnce(Source<'_>) -> T) -> Result<T> {
        let document = self.documents.get(&file).ok_or(Error::UnknownFile)?;
        let source = Source {
            db: &self.db,
            file: document.file,
            document,
            documents: &self.documents,
            canceller: &self.canceller,
        };
        source.worker().run(|| question(source)).ok_or(Error::Cancelled)
    }
}
