//! The keywords and snippets of each place.

use super::place::Place;
use super::{Completion, CompletionKind};
use crate::features::vocabulary::{Vocabulary, Word};
use crate::source::Source;

/// What fits any of `places`, each once.
pub(super) fn at(places: impl Iterator<Item = Place>, source: Source<'_>) -> Vec<Completion> {
    let (dialect, mut items) = (source.dialect(), Vec::<Completion>::new());
    for word in places.flat_map(|place| words(place, source)) {
        let (label, kind, detail, snippet) = match word {
            Word::Keyword(word, _) if dialect.keyword(word).is_none() => continue,
            Word::Keyword(word, snippet) => (word, CompletionKind::Keyword, None, snippet),
            Word::Unreserved(word) => (word, CompletionKind::Keyword, None, None),
            Word::Snippet { label, detail, text } => {
                (label, CompletionKind::Snippet, Some(detail), Some(text))
            }
        };
        if items.iter().all(|it| it.label != label) {
            let (detail, snippet) = (detail.map(str::to_owned), snippet.map(str::to_owned));
            items.push(Completion { label: label.to_owned(), kind, detail, snippet });
        }
    }
    items
}

fn words(place: Place, source: Source<'_>) -> Vec<Word> {
    let vocabulary = Vocabulary::of(source);
    match place {
        Place::Item => {
            let index = sema_hir::index(source.db, source.file);
            let missing = vocabulary.entry_point.filter(|it| index.definition(it.name).is_none());
            vocabulary.items.iter().copied().chain(missing.map(|it| it.snippet)).collect()
        }
        Place::Pl0(place) => place.words(vocabulary),
        Place::Parameter => vocabulary.parameters.to_vec(),
        Place::Statement { may_declare, may_be_else } => [
            if may_declare { vocabulary.declarations } else { &[] },
            if may_be_else { vocabulary.after_branch } else { &[] },
            vocabulary.statements,
        ]
        .concat(),
        Place::Type => vocabulary.parameters.to_vec(),
        Place::Expression => vocabulary.operators.to_vec(),
        Place::Directive => vocabulary.directives.iter().map(|&it| Word::Unreserved(it)).collect(),
        Place::Member | Place::Tag(_) | Place::Label | Place::Macro | Place::Other => Vec::new(),
    }
}
