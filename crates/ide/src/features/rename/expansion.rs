//! Renaming through the preprocessor: which words to edit, and whether that does just what is meant.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use sema_db::Chunk;
use sema_hir::Space;
use sema_preprocess::{Span, Unit};

use super::resolved::{anchor_of, anchored_occurrences};
use super::{Checked, RefusalReason, whereabouts};
use crate::program::Symbol;
use crate::semantics::{Definition, Occurrence, Semantics};
use crate::source::Source;
use crate::words::{Role, Word};
use crate::{FileId, FileRange, TextRange};

/// Those of the occurrences in all files, since a macro of a header is often called in only some.
pub(super) fn anchors(symbols: &[Symbol<'_>]) -> FxHashSet<FileRange> {
    let mut anchors = FxHashSet::default();
    for &Symbol { source, definition } in symbols {
        let chunk = match definition {
            Definition::Local(chunk, _) if reach(source, definition).is_some() => Some(chunk),
            _ => None,
        };
        let named = anchored_occurrences(source, definition.name(source), chunk);
        let own = named.filter(|(_, it)| it.definition == Some(definition));
        anchors.extend(own.map(|(anchor, _)| anchor));
    }
    anchors
}

/// Refuses what is declared where the program cannot change it.
pub(super) fn check_owned(source: Source<'_>, definition: Definition) -> Checked {
    let name = definition.name(source);
    let places: Vec<_> = match definition {
        Definition::Macro(_) => {
            let ids = source.unit().into_iter().flat_map(|unit| unit.macros_named(name));
            let places: Option<_> = ids.map(|id| source.span_at(source.macro_name(id)?)).collect();
            places.ok_or_else(|| RefusalReason::Builtin.saying(format!("`{name}` is built in")))?
        }
        _ => {
            let declarations =
                source.occurrences_of(definition).into_iter().filter(|(_, it)| it.usage.is_none());
            declarations
                .map(|(semantics, it)| (semantics.chunk, semantics.chunk.span(source.db, it.code)))
                .collect()
        }
    };
    match places.into_iter().find(|&(chunk, span)| is_foreign(source, chunk, span)) {
        Some((chunk, span)) => Err(RefusalReason::SystemHeader.saying(format!(
            "`{name}` is declared outside the program, on {}",
            whereabouts(source, source.locate_span(chunk, span))
        ))),
        None => Ok(()),
    }
}

/// In a system header, or on the command line.
fn is_foreign(source: Source<'_>, chunk: Chunk, span: Span) -> bool {
    let inclusion = chunk.origins(source.db).and_then(|origins| origins.inclusion(span));
    inclusion.is_some_and(|it| it.header.is_system || it.directive.is_none())
}

pub(super) fn places_of_macro(source: Source<'_>, old: &str, new: &str) -> Checked<Vec<FileRange>> {
    let is_name = |it: &Word<'_>| !matches!(it.role, Role::Directive | Role::Prose);
    let is_ours = |it: &Word<'_>| !is_foreign(source, it.chunk, it.span);
    let is_exposed = |it: &Word<'_>| is_ours(it) || it.role != Role::Parameter;
    if let Some(taken) = source.words_named(new).into_iter().filter(is_name).find(is_exposed) {
        let place = whereabouts(source, taken.location(source));
        return Err(RefusalReason::Capture
            .saying(format!("the `{new}` on {place} would change its meaning")));
    }
    let mut places = Vec::new();
    for word in source.uses_of_macro(old) {
        if !is_ours(&word) {
            let place = whereabouts(source, word.location(source));
            return Err(RefusalReason::SystemHeader
                .saying(format!("`{old}` is used outside the program, on {place}")));
        }
        places.extend((!word.is_pasted()).then(|| word.location(source)));
    }
    Ok(places)
}

/// Where the name is spelled: in code, in the arguments of macros, and in their bodies.
pub(super) fn places_of_name(
    source: Source<'_>,
    definition: Definition,
    new: &str,
    anchors: &FxHashSet<FileRange>,
) -> Checked<Vec<FileRange>> {
    let (old, space) = (definition.name(source), definition.space(source));
    if let Some(id) = source.unit().and_then(|unit| unit.macros_named(new).next()) {
        let place =
            source.macro_name(id).map(|it| format!(", defined on {}", whereabouts(source, it)));
        return Err(
            RefusalReason::Clash.saying(format!("`{new}` is a macro{}", place.unwrap_or_default()))
        );
    }
    let (reach, mut places) = (reach(source, definition), Vec::new());
    for word in source.words_named(old) {
        let anchor = anchor_of(source, word).filter(|_| !is_foreign(source, word.chunk, word.span));
        let Some(anchor) = anchor else { continue };
        // The declaration of a member or a label looks like an ordinary name.
        let fits = word.space() == space || word.space() == Space::Ordinary && space != Space::Tag;
        let is_in_reach =
            reach.is_none_or(|it| it.file == anchor.file && it.range.contains_range(anchor.range));
        if anchors.contains(&anchor) && (fits || word.role == Role::Code) {
            places.push(word.location(source));
        } else if fits
            && is_in_reach
            && source.meant_if_kept(word) == Some(definition)
            && source.macro_meant_by(word).is_none()
        {
            if space == Space::Ordinary
                && let Some(Definition::Local(..)) =
                    source.meant_if_kept(Word { text: new, ..word })
            {
                let place = whereabouts(source, anchor);
                return Err(RefusalReason::Capture
                    .saying(format!("its use on {place} could then mean another `{new}`")));
            }
            places.push(anchor);
        }
    }
    Ok(places)
}

/// The scope of a local. Anything else can be meant anywhere.
pub(super) fn reach(source: Source<'_>, definition: Definition) -> Option<FileRange> {
    let Definition::Local(chunk, decl) = definition else { return None };
    let semantics = source.semantics(chunk).in_code();
    let own = semantics.locals().find(|local| local.decl == decl)?;
    Some(source.locate(chunk, semantics.scope_range(own.scope)))
}

/// Preprocesses the edited unit, and refuses unless just the uses of what is `renamed` have changed.
/// That finds pasted and quoted names, and a word that means different things in different expansions.
pub(super) fn check_expansion(
    source: Source<'_>,
    renamed: &[Definition],
    places: &[FileRange],
    new: &str,
) -> Checked {
    let Source { db, file, .. } = source;
    let Some((unit, options)) = source.unit().zip(file.language(db).preprocessing.as_ref()) else {
        return Ok(());
    };
    let occurrences: Vec<_> = renamed.iter().flat_map(|&it| source.occurrences_of(it)).collect();
    let is_plain = |(semantics, it): &(Semantics<'_>, Occurrence<'_>)| {
        semantics.macro_call_at(it.code.start()).is_none() && semantics.spelling(it.code).is_some()
    };
    let in_files = places.chunk_by(|left, right| left.file == right.file);
    let edits: usize = in_files.filter(|it| source.reads(it[0].file)).map(<[_]>::len).sum();
    if edits == occurrences.len() && occurrences.iter().all(is_plain) {
        return Ok(());
    }

    let edited = |id: Option<&FileId>, text: &str| {
        let mut ranges: Vec<_> =
            places.iter().filter(|it| Some(&it.file) == id).map(|it| it.range).collect();
        ranges.sort_by_key(|range| range.start());
        let (mut result, mut passed) = (String::new(), 0);
        for range in ranges {
            result.extend([&text[passed..range.start().into()], new]);
            passed = range.end().into();
        }
        result + &text[passed..]
    };
    let mut headers = unit.replay(|header| {
        Arc::from(edited(source.document.includes.files.get(&header.path), &header.text))
    });
    let text = edited(Some(&source.document.id), &file.whole_text(db));
    let (_, pieces) = Unit::new(&text.into(), options, &mut headers);

    let mut after = pieces
        .iter()
        .flat_map(|piece| piece.tokens.lexemes.iter().map(|it| &piece.tokens.text[it.range]));
    let renamed: FxHashSet<(Chunk, TextRange)> =
        occurrences.iter().map(|(semantics, it)| (semantics.chunk, it.code)).collect();
    let differs = |place| {
        let place = whereabouts(source, place);
        Err(RefusalReason::MacroExpansion
            .saying(format!("with `{new}`, a macro on {place} would expand to something else")))
    };
    for &chunk in file.chunks(db) {
        for token in chunk.tokens(db).into_iter().flat_map(|it| &it.lexemes) {
            let expected = if renamed.contains(&(chunk, token.range)) {
                new
            } else {
                &chunk.code(db)[token.range]
            };
            if !after
                .next()
                .is_some_and(|it| it == expected || is_message(source, chunk, token.range))
            {
                return differs(source.locate(chunk, token.range));
            }
        }
    }
    after.next().map_or(Ok(()), |_| differs(source.at(TextRange::empty(file.whole(db).end()))))
}

/// Whether the token is the text that the library's `assert` prints, which should follow the name.
fn is_message(source: Source<'_>, chunk: Chunk, token: TextRange) -> bool {
    let giver = || {
        let index = chunk.tokens(source.db)?.index_at(token.start());
        let origins = chunk.origins(source.db)?;
        origins.macros_behind(origins.expansion_of(index)).next().zip(source.unit())
    };
    chunk.code(source.db)[token].starts_with('"')
        && giver()
            .is_some_and(|(id, unit)| unit.is_system_macro(id) && unit.macro_name(id) == "assert")
}
