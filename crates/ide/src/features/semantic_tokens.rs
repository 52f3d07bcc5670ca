//! What to colour each word as.

mod unexpanded;

use std::sync::Arc;

use rustc_hash::FxHashSet;
use sema_db::Chunk;
use sema_syntax::{SyntaxKind, lex};

use self::unexpanded::UnexpandedWords;
use crate::semantics::Definition;
use crate::source::Source;
use crate::words::{Role, active_words, inactive_text, tokens_with_roles};
use crate::{Access, Analysis, ColumnUnit, FileId, Result, Section, SymbolKind, TextRange};

/// A token that has a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SemanticToken {
    /// The token. A comment can span lines.
    pub range: TextRange,
    /// What it is.
    pub kind: SemanticTokenKind,
    /// What is done with a name.
    pub access: Option<Access>,
    /// The name is declared outside every function.
    pub is_global: bool,
    /// The name is declared by the language or the settings.
    pub is_builtin: bool,
}

/// What a [`SemanticToken`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SemanticTokenKind {
    /// A name that is declared.
    Name(SymbolKind),
    /// A keyword that is no type.
    Keyword,
    /// A keyword that names a type.
    Type,
    /// A numeric literal.
    Number,
    /// A string or character literal.
    String,
    /// A comment, or a branch that the preprocessor leaves out.
    Comment,
}

/// The tokens of one chunk, counted from its start.
#[derive(Clone)]
pub(super) struct Colours {
    tokens: Arc<[SemanticToken]>,
    unexpanded: Arc<UnexpandedWords>,
}

impl Analysis {
    /// The tokens that overlap `range` and have a colour, in source order.
    pub fn semantic_tokens(&self, file: FileId, range: TextRange) -> Result<Vec<SemanticToken>> {
        self.ask(file, |source| {
            // Not from the cache, which waits until the whole file is analysed.
            let (chunks, starts): (Vec<_>, Vec<_>) =
                source.file.chunks_in(source.db, range).unzip();
            let mut all = Vec::new();
            for (colours, start) in source.in_parallel(&chunks, colours).iter().zip(starts) {
                let placed =
                    |&token: &SemanticToken| SemanticToken { range: token.range + start, ..token };
                all.extend(colours.tokens.iter().map(placed));
            }
            all.retain(|it| it.range.start() < range.end() && range.start() < it.range.end());
            all
        })
    }

    /// The [`semantic_tokens`](Self::semantic_tokens) of the whole file in sections, of which an
    /// edit replaces few.
    pub fn semantic_token_sections(
        &self,
        file: FileId,
        unit: ColumnUnit,
    ) -> Result<Vec<Section<SemanticToken>>> {
        self.ask(file, |source| {
            let still_holds = |chunk, kept: &Colours| kept.unexpanded.mean_the_same(source, chunk);
            let all = source.document.caches.colours.current(source, still_holds, colours);
            source.sections(all.into_iter().map(|colours| colours.tokens).collect(), unit)
        })
    }

    /// The colours that the spelling of `file` alone decides, in source order. Use it for a header
    /// that is not open, whose names have a meaning only in the file that includes it.
    pub fn lexical_colours(&self, file: FileId) -> Result<Vec<SemanticToken>> {
        self.ask(file, |Source { db, file, .. }| {
            let (text, dialect) = (file.whole_text(db), file.dialect(db));
            let comments = lex(&text, dialect).filter(|it| it.kind.is_comment());
            let comments =
                comments.map(|it| SemanticToken::plain(it.range, SemanticTokenKind::Comment));
            let words = tokens_with_roles(&text, dialect).into_iter().filter_map(
                |((kind, range), role)| {
                    let role = if dialect.has.preprocessor { role } else { Role::Code };
                    let is_word = kind == SyntaxKind::IDENT || kind.is_keyword();
                    let kind = match role {
                        Role::Directive if is_word => SemanticTokenKind::Keyword,
                        Role::Defined if is_word => SemanticTokenKind::Name(SymbolKind::Macro),
                        Role::Parameter if is_word => {
                            SemanticTokenKind::Name(SymbolKind::Parameter)
                        }
                        Role::Prose if is_word => return None,
                        _ => lexical_kind(kind)?,
                    };
                    Some(SemanticToken::plain(range, kind))
                },
            );
            let mut tokens: Vec<_> = comments.chain(words).collect();
            tokens.sort_by_key(|token| token.range.start());
            tokens
        })
    }
}

impl SemanticToken {
    fn plain(range: TextRange, kind: SemanticTokenKind) -> SemanticToken {
        SemanticToken { range, kind, access: None, is_global: false, is_builtin: false }
    }
}

fn colours(source: Source<'_>, chunk: Chunk) -> Colours {
    let semantics = source.semantics(chunk);
    let plain = SemanticToken::plain;
    let words = lex(semantics.text(), chunk.dialect(source.db))
        .filter_map(|token| Some(plain(token.range, lexical_kind(token.kind)?)));
    let name = |range, definition: Definition, access| SemanticToken {
        access: Some(access),
        is_global: matches!(definition, Definition::Global(_)),
        is_builtin: definition.is_builtin(),
        ..plain(range, SemanticTokenKind::Name(definition.kind(source)))
    };
    let occurrences: Vec<_> = semantics.written_occurrences().collect();
    let names = occurrences
        .iter()
        .filter_map(|it| Some(name(it.range, it.definition?, Access::of(it.usage))));
    let written = active_words(source, chunk);
    let of_preprocessor = written.iter().filter_map(|&word| match word.role {
        Role::Directive => Some(plain(word.span.range, SemanticTokenKind::Keyword)),
        Role::Parameter => {
            Some(plain(word.span.range, SemanticTokenKind::Name(SymbolKind::Parameter)))
        }
        _ => {
            let access = if word.role == Role::Defined { Access::Declare } else { Access::Read };
            Some(name(word.span.range, Definition::Macro(source.macro_meant_by(word)?), access))
        }
    });
    // The `float` of `<float.h>` is no type.
    let prose: Vec<_> = written
        .iter()
        .filter(|it| it.role == Role::Prose)
        .map(|it| it.span.range.start())
        .collect();
    let words = words.filter(|it| prose.binary_search(&it.range.start()).is_err());
    let inactive =
        inactive_text(source.db, chunk).map(|range| plain(range, SemanticTokenKind::Comment));
    // Of those that overlap, the first is kept.
    let mut tokens: Vec<_> = inactive.chain(of_preprocessor).chain(words).chain(names).collect();
    tokens.sort_by_key(|token| token.range.start());
    tokens.dedup_by(|later, kept| later.range.start() < kept.range.end());

    // A name in the code would expand if it became a macro, and so change the chunk's origins.
    let spellings = occurrences.iter().filter_map(|it| semantics.spelling(it.code));
    let in_code: FxHashSet<_> = spellings.map(|span| span.range).collect();
    let others = written.iter().filter(|word| match word.role {
        Role::Code => !in_code.contains(&word.span.range),
        Role::Defined | Role::Tested | Role::Body(_) => true,
        Role::Directive | Role::Parameter | Role::Prose => false,
    });
    let unexpanded = Arc::new(UnexpandedWords::new(source, chunk, others));
    Colours { tokens: tokens.into(), unexpanded }
}

fn lexical_kind(kind: SyntaxKind) -> Option<SemanticTokenKind> {
    Some(match kind {
        SyntaxKind::NUMBER => SemanticTokenKind::Number,
        SyntaxKind::STRING | SyntaxKind::CHARACTER => SemanticTokenKind::String,
        _ if kind.is_comment() => SemanticTokenKind::Comment,
        _ if kind.is_type_keyword() => SemanticTokenKind::Type,
        _ if kind.is_keyword() => SemanticTokenKind::Keyword,
        _ => return None,
    })
}
