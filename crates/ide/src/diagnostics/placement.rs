//! From a draft to a diagnostic with places in files.

use sema_db::{Chunk, Db};
use sema_diagnostics::{Code, Draft, Place, wording};
use sema_hir::ItemId;
use sema_preprocess::Span;

use super::{Diagnostic, Related};
use crate::source::Source;
use crate::{FileRange, TextRange, TextSize};

/// A long chain of macros or includes shows its innermost few.
const MOST_STEPS: usize = 12;

pub(crate) fn publish(source: Source<'_>, chunk: Chunk, draft: &Draft) -> Diagnostic {
    let related = |(place, message): &(Place, String)| {
        Some(Related { location: locate(source, chunk, *place)?, message: message.clone() })
    };
    let mut related: Vec<Related> = draft.related.iter().filter_map(related).collect();
    let location = locate(source, chunk, draft.place).unwrap_or(source.at(TextRange::default()));
    let mut message = draft.message.clone();
    if let Some(first) = related.first().filter(|_| draft.cites_line).map(|it| it.location) {
        message += &format!(" on line {}", source.line_number(first));
        if first.file != location.file {
            message += &format!(" of {}", wording::path(&source.documents[&first.file].path));
        }
    }
    related.extend(trail(source, chunk, draft.place).into_iter().flatten());
    Diagnostic {
        code: draft.code,
        severity: draft.severity,
        message,
        location,
        label: draft.label.as_deref().map(str::to_owned),
        related,
        help: draft.help.as_deref().map(str::to_owned),
        course_number: draft.course_number,
        unnecessary: matches!(
            draft.code,
            Code::UnusedVariable | Code::UnusedStatic | Code::UnreachableCode
        ),
    }
}

/// The offset in the file, and then in each header on the way to the place. `location` is where
/// `draft` is published.
pub(super) fn order(
    source: Source<'_>,
    chunk: Chunk,
    draft: &Draft,
    location: FileRange,
) -> (TextSize, Vec<TextSize>) {
    let Some((origins, (span, _))) =
        chunk.origins(source.db).zip(written(source.db, chunk, draft.place))
    else {
        return (location.range.start(), Vec::new());
    };
    let mut path: Vec<Span> = std::iter::once(span).chain(origins.includes_behind(span)).collect();
    let outermost = path.pop_if(|it| it.inclusion == 0).unwrap_or_default();
    (
        chunk.start(source.db) + outermost.range.start(),
        path.iter().rev().map(|it| it.range.start()).collect(),
    )
}

fn locate(source: Source<'_>, chunk: Chunk, place: Place) -> Option<FileRange> {
    Some(match place {
        Place::Here(range) => source.locate(chunk, range),
        Place::Written { span, .. } => source.locate_span(chunk, span),
        Place::In(other, range) => source.locate(other, range),
        Place::Macro(id) => source.macro_name(id)?,
        Place::Item(item) => source.item_name(item),
        Place::Parameter(item, position) => {
            source.locate(item.chunk, parameter(source, item, position)?)
        }
    })
}

fn parameter(source: Source<'_>, function: ItemId, position: usize) -> Option<TextRange> {
    let lowered = sema_hir::lowered(source.db, function.chunk);
    let parameter = lowered.body.parameters(function.decl(source.db)?).nth(position)?;
    Some(sema_hir::source_map(source.db, function.chunk).decls[parameter].whole)
}

/// Whether the diagnostic will point at a `#define`.
pub(crate) fn leads_through_macro(db: &dyn Db, chunk: Chunk, draft: &Draft) -> bool {
    written(db, chunk, draft.place).is_none_or(|(_, expansion)| expansion != 0)
        || draft.related.iter().any(|(place, _)| matches!(place, Place::Macro(_)))
}

/// In C, where a place is written and the expansion that it is in.
fn written(db: &dyn Db, chunk: Chunk, place: Place) -> Option<(Span, u32)> {
    match place {
        Place::Written { span, expansion } => Some((span, expansion)),
        Place::Here(range) => {
            let (tokens, origins) = chunk.tokens(db).zip(chunk.origins(db))?;
            let last = tokens.index_at(range.end().checked_sub(1.into()).unwrap_or_default());
            let first = tokens.index_at(range.start()).min(last);
            // What only begins or ends with a macro is not inside it.
            let is_inside = origins.call_of(first) == origins.call_of(last) && !range.is_empty();
            let expansion = (first..=last)
                .map(|index| origins.expansion_of(index))
                .take(64)
                .find(|&it| it != 0);
            Some((chunk.span(db, range), expansion.filter(|_| is_inside).unwrap_or(0)))
        }
        _ => None,
    }
}

/// The macros and `#include`s that lead to `place`.
fn trail(source: Source<'_>, chunk: Chunk, place: Place) -> Option<Vec<Related>> {
    let (unit, origins) = source.file.unit(source.db).zip(chunk.origins(source.db))?;
    let (span, expansion) = written(source.db, chunk, place)?;
    let macros = origins.macros_behind(expansion).take(MOST_STEPS).filter_map(|id| {
        Some(Related {
            location: source.macro_name(id)?,
            message: format!("in the expansion of `{}`", unit.macro_name(id)),
        })
    });
    let includes = origins.includes_behind(span).map(|directive| Related {
        location: source.locate_span(chunk, directive),
        message: "in the header included here".to_owned(),
    });
    let mut includes: Vec<Related> = includes.collect();
    includes.dedup();
    // The last is in the file itself, which is where an editor shows the diagnostic.
    includes
        .drain(includes.len().min(MOST_STEPS).saturating_sub(1)..includes.len().saturating_sub(1));
    Some(macros.chain(includes).collect())
}
