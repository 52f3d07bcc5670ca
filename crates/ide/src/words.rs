//! The words of C as they are written, before any macro is expanded or any branch left out.

use rustc_hash::FxHashSet;
use sema_db::{Chunk, Db};
use sema_preprocess::Span;
use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::{Dialect, lex};

use crate::source::Source;
use crate::{FileRange, TextRange, TextSize};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Code,
    /// The word after `#`.
    Directive,
    /// The name in a `#define`.
    Defined,
    /// In a condition or an `#undef`, or in place of a header's name.
    Tested,
    /// In the body of the macro whose name stands there.
    Body(TextRange),
    /// Of a macro, in its list or its body.
    Parameter,
    /// Part of a header's name, a pragma or a message.
    Prose,
}

/// A name or a keyword.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    pub(crate) role: Role,
    /// The tokens on either side.
    pub(crate) previous: SyntaxKind,
    pub(crate) next: SyntaxKind,
    /// The chunk that holds it, or that first includes its header.
    pub(crate) chunk: Chunk,
    pub(crate) span: Span,
}

impl<'a> Source<'a> {
    /// The text of `chunk`, or of one of its inclusions, numbered as in a [`Span`].
    pub(crate) fn text_of(self, chunk: Chunk, inclusion: u32) -> &'a str {
        let span = Span { inclusion, ..Span::default() };
        let included = chunk.origins(self.db).and_then(|origins| origins.inclusion(span));
        included.map_or(chunk.text(self.db), |it| &it.header.text)
    }

    /// In source order. None unless the file is C.
    pub(crate) fn words(self, chunk: Chunk, inclusion: u32) -> Vec<Word<'a>> {
        let dialect = chunk.dialect(self.db);
        if !dialect.has.preprocessor {
            return Vec::new();
        }
        let (text, mut words) = (self.text_of(chunk, inclusion), Vec::new());
        let tokens = tokens_with_roles(text, dialect);
        let kind_at = |index: usize| tokens.get(index).map_or(END_OF_TEXT, |it| it.0.0);
        for (index, &((kind, range), role)) in tokens.iter().enumerate() {
            if kind == IDENT || kind.is_keyword() {
                let (previous, next) = (kind_at(index.wrapping_sub(1)), kind_at(index + 1));
                words.push(Word {
                    text: &text[range],
                    role,
                    previous,
                    next,
                    chunk,
                    span: Span { inclusion, range },
                });
            }
        }
        words
    }

    /// Every `name` in the file and its headers, each once.
    pub(crate) fn words_named(self, name: &str) -> Vec<Word<'a>> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        for &chunk in self.file.chunks(self.db) {
            self.stop_if_cancelled();
            let inclusions =
                chunk.origins(self.db).into_iter().flat_map(|it| &it.inclusions).zip(1..);
            let headers = inclusions
                .filter(|(it, _)| seen.insert(self.document.includes.files[&it.header.path]));
            for inclusion in std::iter::once(0).chain(headers.map(|(_, number)| number)) {
                if self.text_of(chunk, inclusion).contains(name) {
                    found.extend(
                        self.words(chunk, inclusion).into_iter().filter(|it| it.text == name),
                    );
                }
            }
        }
        found
    }

    /// The opposite of [`locate_span`](Self::locate_span). A header counts where it is first included.
    pub(crate) fn span_at(self, place: FileRange) -> Option<(Chunk, Span)> {
        if place.file == self.document.id {
            let (semantics, start) = self.semantics_near(place.range.start());
            return Some((
                semantics.chunk,
                Span { inclusion: 0, range: TextRange::at(start, place.range.len()) },
            ));
        }
        self.file.chunks(self.db).iter().find_map(|&chunk| {
            let mut inclusions = chunk.origins(self.db)?.inclusions.iter();
            let index = inclusions
                .position(|it| self.document.includes.files[&it.header.path] == place.file)?;
            Some((chunk, Span { inclusion: index as u32 + 1, range: place.range }))
        })
    }

    /// The word that the start of `span` touches.
    pub(crate) fn word_at(self, chunk: Chunk, span: Span) -> Option<Word<'a>> {
        let mut words = self.words(chunk, span.inclusion).into_iter();
        words.find(|it| it.span.range.contains_inclusive(span.range.start()))
    }
}

/// The branches of `chunk` that are left out, without the blanks around each.
pub(crate) fn inactive_text(db: &dyn Db, chunk: Chunk) -> impl Iterator<Item = TextRange> {
    let stretches = chunk.origins(db).into_iter().flat_map(|it| &it.stretches);
    stretches.filter(|it| it.kind == INACTIVE_TEXT).filter_map(move |it| {
        let text = chunk.text(db)[it.range].trim_start();
        let range =
            TextRange::at(it.range.end() - TextSize::of(text), TextSize::of(text.trim_end()));
        (!range.is_empty()).then_some(range)
    })
}

/// The words of `chunk` that stand in no such branch, in source order.
pub(crate) fn active_words(source: Source<'_>, chunk: Chunk) -> Vec<Word<'_>> {
    let mut inactive = inactive_text(source.db, chunk).peekable();
    let mut words = source.words(chunk, 0);
    words.retain(|word| {
        let start = word.span.range.start();
        while inactive.next_if(|branch| branch.end() <= start).is_some() {}
        inactive.peek().is_none_or(|branch| start < branch.start())
    });
    words
}

impl Word<'_> {
    pub(crate) fn location(self, source: Source<'_>) -> FileRange {
        source.locate_span(self.chunk, self.span)
    }

    pub(crate) fn space(self) -> sema_hir::Space {
        space_after(self.previous)
    }

    pub(crate) fn is_pasted(self) -> bool {
        self.previous == HASH_HASH || self.next == HASH_HASH
    }
}

/// The name space that a token asks of the word after it.
pub(crate) fn space_after(previous: SyntaxKind) -> sema_hir::Space {
    match previous {
        DOT | ARROW => sema_hir::Space::Member,
        STRUCT_KW | UNION_KW | ENUM_KW => sema_hir::Space::Tag,
        GOTO_KW => sema_hir::Space::Label,
        _ => sema_hir::Space::Ordinary,
    }
}

/// Without blanks, comments and line breaks.
pub(crate) fn tokens_with_roles(
    text: &str,
    dialect: Dialect,
) -> Vec<((SyntaxKind, TextRange), Role)> {
    let tokens = significant_tokens(text, dialect);
    let mut roles = Vec::with_capacity(tokens.len());
    for line in tokens.split_inclusive(|&(kind, _)| kind == NEWLINE) {
        roles.extend(roles_in(text, line));
    }
    tokens.into_iter().zip(roles).filter(|((kind, _), _)| *kind != NEWLINE).collect()
}

/// With the line breaks.
fn significant_tokens(text: &str, dialect: Dialect) -> Vec<(SyntaxKind, TextRange)> {
    let tokens = lex(text, dialect).filter(|it| it.kind == NEWLINE || !it.kind.is_trivia());
    tokens.map(|it| (it.kind, it.range)).collect()
}

/// One for each token of `line`.
fn roles_in(text: &str, line: &[(SyntaxKind, TextRange)]) -> Vec<Role> {
    let [(HASH, _), (_, directive), rest @ ..] = line else { return vec![Role::Code; line.len()] };
    let mut roles = vec![Role::Directive; 2];
    match (&text[*directive], rest) {
        ("define", [(_, name), body @ ..]) => {
            let has_list = body
                .first()
                .is_some_and(|&(kind, range)| kind == L_PAREN && range.start() == name.end());
            let list = body.iter().take_while(|it| has_list && it.0 != R_PAREN);
            let parameters: FxHashSet<&str> = list.map(|it| &text[it.1]).collect();
            roles.push(Role::Defined);
            roles.extend(body.iter().map(|it| {
                if parameters.contains(&text[it.1]) { Role::Parameter } else { Role::Body(*name) }
            }));
        }
        ("if" | "ifdef" | "ifndef" | "elif" | "elifdef" | "elifndef" | "undef" | "line", _)
        | ("include", [(IDENT, _), ..]) => roles.resize(line.len(), Role::Tested),
        _ => roles.resize(line.len(), Role::Prose),
    }
    roles
}
