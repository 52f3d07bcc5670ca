//! All that is said of one chunk, and what is left unsaid.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use sema_db::{Chunk, Db};
use sema_flow::{Certainty, Fault, Finding};
use sema_hir::Problem;
use sema_preprocess::BaseSeverity;
use sema_syntax::{Construct, SyntaxError, SyntaxErrorKind};

use crate::{
    Code, Draft, MOST_DIAGNOSTICS, Place, Severity, TextRange, faulty_macros, missing_header,
    wording,
};

/// Leaves out those that could not be listed, whatever the settings allow.
fn listable(drafts: impl Iterator<Item = Draft>) -> Vec<Draft> {
    let mut counts = FxHashMap::default();
    let is_listable = |draft: &Draft| {
        *counts.entry(draft.code).and_modify(|count| *count += 1).or_insert(0) <= MOST_DIAGNOSTICS
    };
    drafts.filter(is_listable).collect()
}

#[derive(Debug, PartialEq)]
pub struct Report {
    pub drafts: Vec<Draft>,
    /// The text is so broken that it may declare more than it seems to.
    pub may_hide_declarations: bool,
    /// Its words may guess among all the names of the file.
    pub may_guess: bool,
    /// There is an error, so the flow of the chunk is not looked at.
    pub is_broken: bool,
}

/// Everything to say about `chunk`, if there is anything.
#[salsa::tracked]
pub fn report(db: &dyn Db, chunk: Chunk) -> Option<Arc<Report>> {
    let (lowered, problems) = (sema_hir::lowered(db, chunk), sema_hir::problems(db, chunk));
    let has_directive_errors = chunk.origins(db).is_some_and(|it| !it.errors.is_empty());
    let is_clean = lowered.syntax_errors.is_empty() && problems.is_empty() && !has_directive_errors;
    if is_clean && wanted_findings(db, chunk).next().is_none() {
        return None;
    }
    let is_understood = lowered.syntax_errors.iter().all(|error| error.kind.is_tolerated());
    let loses_tokens = has_lost_tokens(db, chunk);
    let is_shown = |draft: &Draft| {
        let is_muted =
            matches!(draft.place, Place::Here(range) if lowered.muted.contains(range.start()));
        // Warnings reason about the whole function, so they wait until all of it is understood.
        let is_premature = draft.severity == Severity::Warning && !is_understood;
        !is_muted && !is_premature && !is_noise(db, chunk, draft) && !is_silenced(db, chunk, draft)
    };
    let (slips, others): (Vec<Problem>, Vec<Problem>) =
        problems.iter().partition(|it| matches!(it, Problem::Slip(_)));
    let mut drafts = listable(
        wording::semantic(db, chunk, if loses_tokens { &[] } else { &others }).filter(is_shown),
    );
    let is_broken = !is_understood
        || loses_tokens
        || drafts.iter().any(|it| {
            it.code.default_severity() == Severity::Error && it.severity == Severity::Error
        });
    if !is_broken {
        drafts.extend(listable(wording::semantic(db, chunk, &slips).filter(is_shown)));
        let of_flow = wording::of_flow(db, chunk, wanted_findings(db, chunk)).filter(is_shown);
        add_unless_explained(&mut drafts, listable(of_flow), chunk.code(db));
        drop_copies(db, chunk, &mut drafts);
    }

    if let Some(tokens) = chunk.tokens(db).filter(|_| !drafts.is_empty()) {
        missing_header::mark_doubtful(tokens, &lowered.syntax_errors, &mut drafts);
    }

    // `x = 1; int x;` is one mistake.
    let mut used_too_early: Vec<_> = problems
        .iter()
        .filter_map(|problem| match *problem {
            Problem::UsedBeforeLocal { decl, .. } => {
                Some(sema_hir::source_map(db, chunk).decls[decl].whole.start())
            }
            _ => None,
        })
        .collect();
    used_too_early.sort();
    let errors = lowered.syntax_errors.iter().copied().filter(|error| {
        let is_late = error.kind == SyntaxErrorKind::Unsupported(Construct::LateDeclaration);
        !is_late || used_too_early.binary_search(&error.range.start()).is_err()
    });
    drafts.extend(of_syntax(db, chunk, errors));
    wording::recognise_tags(db, chunk, &mut drafts);
    wording::drop_echoes(db, chunk, &mut drafts);
    faulty_macros::blame(db, chunk, &mut drafts);
    drafts.sort_by_cached_key(|draft| match draft.place {
        Place::Here(range) => range.start(),
        _ => 0.into(),
    });
    drafts.shrink_to_fit();
    let may_hide_declarations =
        lowered.syntax_errors.iter().any(|error| error.kind.may_hide_declarations());
    let may_guess = !lowered.syntax_errors.is_empty()
        || problems.iter().any(|it| matches!(it, Problem::Undeclared { .. }));
    Some(Arc::new(Report { drafts, may_hide_declarations, may_guess, is_broken }))
}

fn wanted_findings(db: &dyn Db, chunk: Chunk) -> impl Iterator<Item = &Finding> {
    let is_asked =
        move |code: Code| chunk.file(db).language(db).optional_warnings.contains(&code.name());
    sema_flow::findings(db, chunk).all.iter().filter(move |finding| match finding.fault {
        _ if finding.certainty > Certainty::Doubtful => true,
        // The programs of a course are small, and there a doubt is worth a look.
        Fault::Unset { .. } => is_asked(Code::MaybeUnset) || chunk.dialect(db).has.pcode,
        Fault::SignComparison { .. } => is_asked(Code::SignCompare),
        _ => is_asked(Code::RedundantCondition),
    })
}

/// A macro may expand one argument twice.
fn drop_copies(db: &dyn Db, chunk: Chunk, drafts: &mut Vec<Draft>) {
    if drafts.len() < 2 || !chunk.dialect(db).has.preprocessor {
        return;
    }
    let mut seen = FxHashSet::default();
    drafts.retain(|draft| match draft.place {
        Place::Here(range) if draft.severity == Severity::Warning => {
            let span = chunk.span(db, range);
            seen.insert((span.inclusion, span.range, draft.message.clone()))
        }
        _ => true,
    });
}

/// A slip such as `scanf("%d", n)` or `while (n > 0);` is the cause of what goes wrong on its line.
fn add_unless_explained(drafts: &mut Vec<Draft>, of_flow: Vec<Draft>, code: &str) {
    if drafts.is_empty() || of_flow.is_empty() {
        return drafts.extend(of_flow);
    }
    let breaks = Vec::from_iter(code.match_indices(['\n', '\r']).map(|(at, _)| at));
    let line = |place: Place| match place {
        Place::Here(range) => Some(breaks.partition_point(|&at| at < range.start().into())),
        _ => None,
    };
    let is_cause = |code| (Code::FormatMismatch..=Code::IntegerDivision).contains(&code);
    let explained =
        FxHashSet::from_iter(drafts.iter().filter(|it| is_cause(it.code)).map(|it| line(it.place)));
    drafts.extend(of_flow.into_iter().filter(|draft| {
        let cause = draft.related.iter().filter(|_| {
            matches!(
                draft.code,
                Code::BufferOverflow | Code::ConstantCondition | Code::IndexOutOfRange
            )
        });
        !cause.map(|it| it.0).chain([draft.place]).any(|place| explained.contains(&line(place)))
    }));
}

/// The preprocessor's errors, and those of `errors` that do not merely follow from them.
pub fn of_syntax(
    db: &dyn Db,
    chunk: Chunk,
    errors: impl Iterator<Item = SyntaxError>,
) -> Vec<Draft> {
    if has_lost_tokens(db, chunk) {
        return of_preprocessor(db, chunk);
    }
    let errors: Vec<SyntaxError> = errors.collect();
    let word = |&error| wording::syntax(error, chunk.code(db), chunk.dialect(db));
    let mut drafts =
        listable(errors.iter().map(word).filter(|draft| !is_silenced(db, chunk, draft)));
    if let Some(tokens) = chunk.tokens(db).filter(|_| !drafts.is_empty()) {
        missing_header::mark_doubtful(tokens, &errors, &mut drafts);
    }
    drafts.splice(0..0, of_preprocessor(db, chunk));
    drafts
}

/// Tokens that a macro or a comment has swallowed are missed by every later phase too.
fn has_lost_tokens(db: &dyn Db, chunk: Chunk) -> bool {
    let loses_tokens = |draft: &Draft| {
        matches!(
            draft.code,
            Code::MacroArguments
                | Code::InvalidPaste
                | Code::UnclosedComment
                | Code::UnbalancedConditional
        )
    };
    of_preprocessor(db, chunk).iter().any(loses_tokens)
}

/// By a compiler's flag or a pragma.
fn is_silenced(db: &dyn Db, chunk: Chunk, draft: &Draft) -> bool {
    let (Place::Here(range), Some((tokens, origins))) =
        (draft.place, chunk.tokens(db).zip(chunk.origins(db)))
    else {
        return false;
    };
    draft.is_silenced_by(origins.silenced_at(tokens.index_at(range.start())))
}

/// A warning that its reader can do nothing about: in a system header, or about one use of a macro
/// that is written for many.
fn is_noise(db: &dyn Db, chunk: Chunk, draft: &Draft) -> bool {
    let (Place::Here(range), Some((tokens, origins))) =
        (draft.place, chunk.tokens(db).zip(chunk.origins(db)))
    else {
        return false;
    };
    let is_from_macro =
        |range: TextRange| origins.call_of(tokens.index_at(range.start())).is_some();
    match draft.code {
        Code::UnusedVariable | Code::UnsetVariable | Code::DivisionByZero | Code::ShiftCount
            if is_from_macro(range)
                && origins.spelling(tokens.index_at(range.start())).is_none() =>
        {
            true
        }
        code => {
            let is_in_system_header =
                origins.inclusion(chunk.span(db, range)).is_some_and(|it| it.header.is_system);
            is_in_system_header
                && [code.default_severity(), draft.severity].contains(&Severity::Warning)
        }
    }
}

pub fn of_preprocessor(db: &dyn Db, chunk: Chunk) -> Vec<Draft> {
    let errors = chunk.origins(db).into_iter().flat_map(|origins| &origins.errors);
    listable(errors.filter_map(|error| {
        let draft = wording::preprocessor(error, chunk.dialect(db).mode);
        let is_fatal = error.kind.base_severity() == BaseSeverity::Error;
        (is_fatal || !draft.is_silenced_by(&error.silenced)).then_some(draft)
    }))
}
