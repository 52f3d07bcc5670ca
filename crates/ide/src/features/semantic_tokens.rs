//! What to colour each word as.

use sema_db::Chunk;
use sema_syntax::{SyntaxKind, lex};

use crate::semantics::Definition;
use crate::source::Source;
use crate::words::{Role, tokens_with_roles};
use crate::{Access, Analysis, FileId, Result, SymbolKind, TextRange};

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

impl Analysis {
    /// The tokens that overlap `range` and have a colour, in source order.
    pub fn semantic_tokens(&self, file: FileId, range: TextRange) -> Result<Vec<SemanticToken>> {
        self.ask(file, |source| {
            let chunks: Vec<_> =
                source.file.chunks_in(source.db, range).map(|(it, _)| it).collect();
            let mut all = source.in_parallel(&chunks, of_chunk).concat();
            all.retain(|it| it.range.start() < range.end() && range.start() < it.range.end());
            all
        })
    }

    /// The colours that the spelling of `file` alone decides, in source order. Use it for a header
    /// that is not open, whose names have a meaning only in the file that includes it.
    pub fn lexical_colours(&self, file: FileId) -> Result<Vec<SemanticToken>> {
        self.ask(file, |Source { db, file, .. }| {
            let (text, dialect) = (file.text(db, file.whole(db)), file.dialect(db));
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

fn of_chunk(source: Source<'_>, chunk: Chunk) -> Vec<SemanticToken> {
    let semantics = source.semantics(chunk);
    let plain = |range: TextRange, kind| SemanticToken::plain(range + semantics.start, kind);
    let words = lex(semantics.text(), chunk.dialect(source.db))
        .filter_map(|token| Some(plain(token.range, lexical_kind(token.kind)?)));
    let name = |range, definition: Definition, access| SemanticToken {
        access: Some(access),
        is_global: matches!(definition, Definition::Global(_)),
        is_builtin: definition.is_builtin(),
        ..plain(range, SemanticTokenKind::Name(definition.kind(source)))
    };
    let names = semantics
        .written_occurrences()
        .filter_map(|it| Some(name(it.range, it.definition?, Access::of(it.usage))));
    let written = source.words(chunk, 0);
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
        .map(|it| it.span.range.start() + semantics.start)
        .collect();
    let words = words.filter(|it| prose.binary_search(&it.range.start()).is_err());
    let inactive =
        source.inactive_text(chunk).map(|range| plain(range, SemanticTokenKind::Comment));
    // Of those that overlap, the first is kept.
    let mut tokens: Vec<_> = inactive.chain(of_preprocessor).chain(words).chain(names).collect();
    tokens.sort_by_key(|token| token.range.start());
    tokens.dedup_by(|later, kept| later.range.start() < kept.range.end());
    tokens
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
