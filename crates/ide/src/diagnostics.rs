//! The diagnostics of a file as the library gives them: in order, and with their places in files.

mod allowance;
mod placement;

use sema_db::{Chunk, Db};
use sema_diagnostics::{Draft, MOST_DIAGNOSTICS, Place, wording};
use sema_preprocess::Span;
use sema_syntax::SyntaxError;

pub(crate) use self::allowance::{is_allowed, names_code};
pub(crate) use self::placement::{leads_through_macro, publish};
use crate::source::Source;
use crate::{Code, FileRange, Severity, TextRange, TextSize};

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
    /// How to mend it. A second line may say which dialect or feature allows it.
    pub help: Option<String>,
    /// The code at the location has no effect, and an editor may dim it.
    pub unnecessary: bool,
    /// The number that the C-- course gives to this error of meaning, from 1 to 19.
    pub course_number: Option<u8>,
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

pub(crate) fn all(source: Source<'_>, limit: usize) -> Vec<Diagnostic> {
    let ledger = source.ledger();
    let drafts = ledger.drafts(source.db, limit.min(MOST_DIAGNOSTICS + 1));
    sorted(source, drafts.iter().map(|(chunk, draft)| (*chunk, &**draft)))
}

/// None if the file has so few warnings that all may as well be given.
pub(crate) fn near(source: Source<'_>, offset: TextSize, limit: usize) -> Option<Vec<Diagnostic>> {
    /// How many items with warnings are more than a screen shows.
    const ITEMS: usize = 12;
    let (ledger, layout) = (source.ledger(), source.file.layout(source.db));
    let (chunk, _) = source.file.chunks_in(source.db, TextRange::empty(offset)).next()?;
    let drafts = ledger.drafts_among(
        source.db,
        limit,
        ledger.neighbourhood(layout.order_of(chunk)?, ITEMS)?,
    );
    Some(sorted(source, drafts.iter().map(|(chunk, draft)| (*chunk, &**draft))))
}

pub(crate) fn syntactic(source: Source<'_>) -> Vec<Diagnostic> {
    let (db, file) = (source.db, source.file);
    let mut drafts = per_chunk(source, |db, chunk| {
        sema_diagnostics::of_syntax(db, chunk, chunk.parse_once(db).errors.into_iter())
    });
    if drafts.iter().all(|(_, draft)| draft.severity == Severity::Warning)
        && !file.dialect(db).has.preprocessor
        && let Some(problem) = sema_hir::entry_problem(db, file).filter(|it| it.is_syntactic())
    {
        drafts.push(wording::entry(db, file, problem));
    }
    sorted(source, drafts.iter().map(|(chunk, draft)| (*chunk, draft)))
}

/// A warning that the settings deny is none.
pub(crate) fn has_syntax_errors(source: Source<'_>) -> bool {
    syntactic(source).iter().any(|it| match it.code {
        Code::Extension => it.severity == Severity::Error,
        code => code.default_severity() == Severity::Error,
    })
}

pub(crate) fn of_preprocessor(source: Source<'_>) -> Vec<Diagnostic> {
    let drafts = per_chunk(source, sema_diagnostics::of_preprocessor);
    sorted(source, drafts.iter().map(|(chunk, draft)| (*chunk, draft)))
}

fn per_chunk(source: Source<'_>, find: fn(&dyn Db, Chunk) -> Vec<Draft>) -> Vec<(Chunk, Draft)> {
    let found = source.in_parallel(source.file.chunks(source.db), |source, chunk| {
        let kept = find(source.db, chunk)
            .into_iter()
            .filter(|it| it.stands_in(source.db, chunk))
            .filter_map(|it| it.at_level(&source.document.settings.levels));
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
    let (first, dialect) = (source.file.layout(source.db).chunk(0), source.dialect());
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
        let includer = source.file.layout(source.db).chunk(0);
        drafts.retain(|&(chunk, draft)| chunk != includer && draft.code != Code::UndefinedStatic);
    }
    let notice;
    if drafts.len() > MOST_DIAGNOSTICS {
        drafts.sort_by_key(|(_, draft)| draft.severity != Severity::Error);
        drafts.truncate(MOST_DIAGNOSTICS + 1);
        notice = wording::too_many(drafts[MOST_DIAGNOSTICS].1);
        drafts[MOST_DIAGNOSTICS].1 = &notice;
    }
    let place = |source: Source<'_>, (chunk, draft): (Chunk, &Draft)| {
        let diagnostic = publish(source, chunk, draft);
        (!is_allowed(source, &diagnostic))
            .then(|| (placement::order(source, chunk, draft, diagnostic.location), diagnostic))
    };
    // The ledger may be locked, and a thread that waits for others can take up another question about
    // it. Only of a final file is there no other question.
    let published = match source.document.ledger.is_final() {
        true => source.in_parallel(&drafts, place),
        false => drafts.into_iter().map(|draft| place(source, draft)).collect(),
    };
    let mut published = Vec::from_iter(published.into_iter().flatten());
    published.sort_by(|(one, _), (other, _)| one.cmp(other));
    let mut diagnostics = Vec::from_iter(published.into_iter().map(|(_, diagnostic)| diagnostic));
    // Nothing else is worth saying about a file that is not text.
    match diagnostics.iter().position(|diagnostic| diagnostic.code == Code::BinaryFile) {
        Some(first) => vec![diagnostics.swap_remove(first)],
        None => diagnostics,
    }
}
