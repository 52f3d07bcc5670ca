//! The keywords and snippets of each place.

use super::place::Context;
use super::{Completion, CompletionKind};
use crate::features::vocabulary::{Vocabulary, Word};
use crate::source::Source;

/// What fits any of `places`, each once.
pub(super) fn at(places: impl Iterator<Item = Context>, source: Source<'_>) -> Vec<Completion> {
    let (dialect, mut items) = (source.dialect(), Vec::<Completion>::new());
    for word in places.flat_map(|place| words(place, source)) {
        let (label, kind, detail, snippet) = match word {
            Word::Keyword(word, _) if dialect.keyword(word).is_none() => continue,
            Word::Keyword(word, snippet) => {
                (word, CompletionKind::Keyword, None, snippet.map(str::to_owned))
            }
            Word::Unreserved(word) => (word, CompletionKind::Keyword, None, None),
            Word::Function => {
                let nothing = dialect.no_parameters().trim_matches(['(', ')']);
                let snippet = format!("${{1:int}} ${{2:name}}(${{3:{nothing}}}) {{\n\t$0\n}}");
                (
                    "function",
                    CompletionKind::Snippet,
                    Some("type name(parameters) { ... }".into()),
                    Some(snippet),
                )
            }
            Word::Main => {
                let head = dialect.main_head();
                (
                    "main",
                    CompletionKind::Snippet,
                    Some(format!("{head} {{ ... }}")),
                    Some(format!("{head} {{\n\t$0\n}}")),
                )
            }
        };
        if items.iter().all(|it| it.label != label) {
            items.push(Completion { detail, snippet, ..Completion::new(label, kind) });
        }
    }
    items
}

fn words(place: Context, source: Source<'_>) -> Vec<Word> {
    let vocabulary = Vocabulary::of(source);
    match place {
        Context::Item => {
            let index = sema_hir::index(source.db, source.file);
            let missing = vocabulary.entry_point.filter(|name| index.definition(name).is_none());
            vocabulary.items.iter().copied().chain(missing.map(|_| Word::Main)).collect()
        }
        Context::Pl0(place) => place.words(vocabulary),
        Context::Parameter => vocabulary.parameters.to_vec(),
        Context::Statement { may_declare, may_be_else } => [
            if may_declare { vocabulary.declarations } else { &[] },
            if may_be_else { vocabulary.after_branch } else { &[] },
            vocabulary.statements,
        ]
        .concat(),
        Context::Type => vocabulary.parameters.to_vec(),
        Context::Expression => vocabulary.operators.to_vec(),
        Context::Directive => {
            vocabulary.directives.iter().map(|&it| Word::Unreserved(it)).collect()
        }
        Context::Member | Context::Tag(_) | Context::Label | Context::Macro | Context::Other => {
            Vec::new()
        }
    }
}
