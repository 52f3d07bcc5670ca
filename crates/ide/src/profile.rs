//! Which work an edit caused, for those who study or measure the engine.

use sema_db::{Database, LoggedQuery, QueryLog};

use crate::document::Documents;
use crate::{FileRange, TextRange, TextSize};

/// One query that was executed, or found to be up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueryRun {
    /// Such as `infer`. The set of queries is internal, and may change in any release.
    pub query: String,
    /// The first name that the query's chunk declares, if it has a chunk and that has a name.
    pub subject: Option<String>,
    /// The text of that chunk: a top-level item, with the blanks and comments before it.
    pub location: Option<FileRange>,
    /// Otherwise it was only revalidated.
    pub executed: bool,
}

pub(crate) fn take(db: &Database, documents: &Documents, log: &QueryLog) -> Vec<QueryRun> {
    let describe = |logged: LoggedQuery| {
        let found = documents
            .values()
            .find_map(|document| Some((document.id, logged.chunk_in(db, document.file)?)));
        let item = found.and_then(|(_, chunk)| sema_hir::items(db, chunk).first());
        let subject = item.map(|item| item.name.to_string());
        let location = found.map(|(file, chunk)| FileRange {
            file,
            range: TextRange::at(chunk.start(db), TextSize::new(chunk.text(db).len() as u32)),
        });
        QueryRun { query: logged.name, subject, location, executed: logged.executed }
    };
    let runs = log.take(db).into_iter().map(describe).collect();
    // Naming the subjects ran queries of its own.
    log.take(db);
    runs
}
