//! Errors and warnings: found and worded per chunk, kept between edits, and placed when asked for.

mod census;
mod code;
mod draft;
mod faulty_macros;
mod linkage;
mod missing_header;
mod placement;
mod wording;

use std::borrow::Cow;

use sema_db::{Chunk, Db};
use sema_preprocess::Span;
use sema_syntax::SyntaxError;

pub(crate) use self::census::{Census, exports};
pub use self::code::{Code, Explanation};
pub(crate) use self::draft::{Draft, Place, Report, report};
pub(crate) use self::linkage::Linked;
pub(crate) use self::placement::publish;
pub(crate) use self::wording::header_of;
use crate::FileRange;
use crate::source::Source;

/// For one file. Nobody reads more, and each takes hundreds of bytes.
const MOST_DIAGNOSTICS: usize = 1_000_000;

/// Something wrong with a program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The rule that is broken.
    pub code: Code,
    /// After the levels of the [`Settings`](crate::Settings) are applied.
    pub severity: Severity,
    /// One line that stands on its own.
    pub message: String,
    /// Empty where something is missing.
    pub location: FileRange,
    /// A few words to show at the location.
    pub label: Option<String>,
    /// Other places that explain it.
    pub related: Vec<Related>,
    /// How to mend it.
    pub help: Option<String>,
    /// The code at the location has no effect, and an editor may dim it.
    pub unnecessary: bool,
}

/// A place that explains a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Related {
    /// The place.
    pub location: FileRange,
    /// What is there.
    pub message: String,
}

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The program is not valid.
    Error,
    /// The program is valid, and probably wrong.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

pub(crate) fn all(source: Source<'_>, limit: usize) -> Vec<Diagnostic> {
    let kept = source.document.ledger.current(source);
    let (settings, limit) = (&source.document.settings, limit.min(MOST_DIAGNOSTICS + 1));
    let standing = |severity| {
        kept.drafts(severity, settings).filter(|(chunk, draft)| draft.stands_in(source.db, *chunk))
    };
    let has_errors = standing(Severity::Error).next().is_some();
    // Text that does not parse may well hide the `main` that seems to be missing.
    let entry = sema_hir::entry_problem(source.db, source.file)
        .filter(|it| match it {
            sema_hir::EntryProblem::Misplaced { .. } => true,
            _ => !(kept.may_hide_declarations() || has_errors && it.is_lack_of_text()),
        })
        .and_then(|problem| {
            let (chunk, draft) = wording::entry(source.db, source.file, problem);
            Some((chunk, draft.at_level(settings)?))
        });
    // Any error may be the very place where a variable was meant to be set.
    let is_valid = !has_errors && entry.is_none();
    let of_globals = kept.census.warnings(source).take_while(|_| is_valid);
    let of_globals = of_globals
        .filter_map(|(chunk, draft)| Some((chunk, draft.at_level(settings)?)))
        .take(limit);
    let of_file: Vec<_> = entry
        .into_iter()
        .chain(linkage::conflicts(source.db, kept.linked()))
        .chain(of_globals)
        .collect();
    let of = |severity| {
        let entry = of_file.iter().filter(move |(_, draft)| draft.severity == severity);
        standing(severity).chain(entry.map(|(chunk, draft)| (*chunk, Cow::Borrowed(draft))))
    };
    let explained = |(chunk, draft): (Chunk, _)| {
        (chunk, kept.census.explain(source, chunk, Cow::as_ref(&draft)).map_or(draft, Cow::Owned))
    };
    let drafts: Vec<_> =
        of(Severity::Error).chain(of(Severity::Warning)).take(limit).map(explained).collect();
    sorted(source, drafts.iter().map(|(chunk, draft)| (*chunk, &**draft)))
}

pub(crate) fn of_chunk(source: Source<'_>, chunk: Chunk) -> impl Iterator<Item = Draft> {
    let drafts = report(source.db, chunk).iter().flat_map(|report| &report.drafts);
    drafts.filter(move |draft| draft.stands_in(source.db, chunk)).filter_map(move |draft| {
        let kept =
            chunk.dialect(source.db).is_pl0().then(|| source.document.ledger.current(source));
        let explained = kept.and_then(|it| it.census.explain(source, chunk, draft));
        explained.unwrap_or_else(|| draft.clone()).at_level(&source.document.settings)
    })
}

pub(crate) fn syntactic(source: Source<'_>) -> Vec<Diagnostic> {
    let (db, file) = (source.db, source.file);
    let mut drafts = per_chunk(source, |db, chunk| {
        draft::of_syntax(db, chunk, chunk.parse_once(db).errors.into_iter())
    });
    if drafts.iter().all(|(_, draft)| draft.severity == Severity::Warning)
        && !file.dialect(db).is_c()
        && let Some(problem) = sema_hir::entry_problem(db, file).filter(|it| it.is_syntactic())
    {
        drafts.push(wording::entry(db, file, problem));
    }
    sorted(source, drafts.iter().map(|(chunk, draft)| (*chunk, draft)))
}

/// A warning that the settings deny is none.
pub(crate) fn has_syntax_errors(source: Source<'_>) -> bool {
    syntactic(source).iter().any(|it| it.code.default_severity() == Severity::Error)
}

pub(crate) fn of_preprocessor(source: Source<'_>) -> Vec<Diagnostic> {
    let drafts = per_chunk(source, draft::of_preprocessor);
    sorted(source, drafts.iter().map(|(chunk, draft)| (*chunk, draft)))
}

fn per_chunk(source: Source<'_>, find: fn(&dyn Db, Chunk) -> Vec<Draft>) -> Vec<(Chunk, Draft)> {
    let found = source.in_parallel(source.file.chunks(source.db), |source, chunk| {
        let kept = find(source.db, chunk)
            .into_iter()
            .filter(|it| it.stands_in(source.db, chunk))
            .filter_map(|it| it.at_level(&source.document.settings));
        kept.map(|draft| (chunk, draft)).collect::<Vec<_>>()
    });
    found.into_iter().flatten().collect()
}

/// For errors that were found in the whole `text` of the file rather than in a chunk.
pub(crate) fn of_whole_text(
    source: Source<'_>,
    text: &str,
    errors: &[SyntaxError],
) -> Vec<Diagnostic> {
    let (first, dialect) = (source.file.chunks(source.db)[0], source.file.dialect(source.db));
    let word = |&error: &SyntaxError| {
        let place =
            Place::Written { span: Span { inclusion: 0, range: error.range }, expansion: 0 };
        Draft { place, ..wording::syntax(error, text, dialect) }
    };
    let drafts: Vec<Draft> = errors.iter().take(MOST_DIAGNOSTICS + 1).map(word).collect();
    sorted(source, drafts.iter().map(|draft| (first, draft)))
}

fn sorted<'a>(
    source: Source<'_>,
    drafts: impl Iterator<Item = (Chunk, &'a Draft)>,
) -> Vec<Diagnostic> {
    let mut drafts: Vec<_> = drafts.collect();
    if source.document.settings.included_by.is_some() {
        // The includer's beginning is the first chunk, and its end may define what a header declares.
        let includer = source.file.chunks(source.db)[0];
        drafts.retain(|&(chunk, draft)| chunk != includer && draft.code != Code::UndefinedStatic);
    }
    let notice;
    if drafts.len() > MOST_DIAGNOSTICS {
        drafts.sort_by_key(|(_, draft)| draft.severity != Severity::Error);
        drafts.truncate(MOST_DIAGNOSTICS + 1);
        notice = wording::too_many(drafts[MOST_DIAGNOSTICS].1);
        drafts[MOST_DIAGNOSTICS].1 = &notice;
    }
    drafts.sort_by_cached_key(|&(chunk, draft)| placement::order(source, chunk, draft));
    let mut diagnostics: Vec<_> =
        drafts.into_iter().map(|(chunk, draft)| publish(source, chunk, draft)).collect();
    // Nothing else is worth saying about a file that is not text.
    match diagnostics.iter().position(|diagnostic| diagnostic.code == Code::BinaryFile) {
        Some(first) => vec![diagnostics.swap_remove(first)],
        None => diagnostics,
    }
}
