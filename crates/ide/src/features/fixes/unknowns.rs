//! Whether sema reads a C file as its compiler does.
//!
//! With one macro, type or header unknown, valid C can look like any mistake. No fix is safe there.

use sema_db::Chunk;

use crate::source::Source;
use crate::{Code, Severity};
use sema_diagnostics::{Draft, report};

/// Whether the file is no C, or is read in its context and each unknown in it `is_excused`.
pub(super) fn are_excused(
    source: Source<'_>,
    mut is_excused: impl FnMut(Chunk, &Draft) -> bool,
) -> bool {
    if !source.dialect().has.preprocessor {
        return true;
    }
    // Reports have what the settings allow too, and the errors in an includer.
    let reported = source.ledger().reported();
    has_context(source)
        && reported.into_iter().all(|chunk| {
            let drafts = report(source.db, chunk).iter().flat_map(|report| &report.drafts);
            drafts.filter(|draft| is_unknown(draft)).all(|draft| is_excused(chunk, draft))
        })
}

/// A header needs an includer that does reach it, between two declarations.
fn has_context(source: Source<'_>) -> bool {
    let (db, document) = (source.db, source.document);
    if document.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("c")) {
        return true;
    }
    let mut headers = source.file.unit(db).into_iter().flat_map(|unit| unit.headers());
    document
        .settings
        .included_by
        .as_ref()
        .is_some_and(|it| headers.any(|header| header.path == *it))
        && source.unit().is_some_and(|unit| !unit.lacks_header())
}

fn is_unknown(draft: &Draft) -> bool {
    match draft.code {
        // A name that is declared further down, or in another block, is no macro.
        Code::UndeclaredName | Code::ImplicitFunction if !draft.related.is_empty() => false,
        // Nor is a misspelt variable.
        Code::UndeclaredName => {
            !draft.replacement.as_ref().is_some_and(|meant| meant.contains(char::is_lowercase))
        }
        Code::ImplicitFunction | Code::ImplicitInt | Code::IncompleteType => true,
        code => code.is_syntactic() && draft.severity == Severity::Error,
    }
}
