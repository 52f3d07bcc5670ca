//! From text to lossless syntax trees. Internal to sema: `sema-ide` is the stable library.
//!
//! [`split`] cuts a file into chunks, and [`parse`] turns any chunk into a tree that spells it
//! exactly. Nothing here knows of files or of salsa: ranges count from the start of the given text.

pub mod ast;
mod braces;
mod builder;
mod builtin;
pub mod c;
mod cminus;
pub mod course;
mod dialect;
mod error;
mod feature;
mod grammar;
mod kind;
mod language;
mod lexer;
pub mod limits;
mod lines;
pub mod literal;
pub mod lookalike;
mod mends;
mod muting;
mod parser;
pub mod pl0;
pub mod print;
pub mod split;
mod tree;
mod typedefs;
mod typo;

pub use builtin::Builtin;
pub use cminus::{CLOSING_WORDS, Slip};
pub use dialect::{Capabilities, Conventions, Dialect, Family, MainRule, NameRule};
pub use error::{Construct, Expected, SyntaxError, SyntaxErrorKind};
pub use feature::{Feature, Features};
pub use kind::SyntaxKind;
pub use language::Language;
pub use lexer::{Lexeme, Lexer, comment_marks, indentation, is_unclosed, lex, lexical_errors};
pub use lines::{count_lines, first_line_end};
pub use muting::Muted;
pub use text_size::{TextRange, TextSize};
pub use tree::{Element, Node, Token, Tree, Walk};

use lexer::Lexed;
use limits::MAX_TOKENS;

/// A tree, and what is wrong with the text that it spells.
#[derive(Debug)]
pub struct Parse {
    pub tree: Tree,
    /// Sorted by position.
    pub errors: Vec<SyntaxError>,
    /// Text so damaged that what it seems to mean is not worth reporting.
    pub muted: Muted,
}

impl Parse {
    /// For a file of more than [`MAX_ITEMS`](limits::MAX_ITEMS).
    pub fn too_many_items(text: &str) -> Parse {
        Parse::unread(text, SyntaxErrorKind::TooManyItems)
    }

    fn too_large(text: &str) -> Parse {
        Parse::unread(text, SyntaxErrorKind::TreeTooLarge)
    }

    fn unread(text: &str, kind: SyntaxErrorKind) -> Parse {
        let start = TextSize::of(text) - TextSize::of(text.trim_start());
        let range = TextRange::empty(start);
        Parse {
            tree: builder::unread(text),
            errors: vec![SyntaxError { kind, range }],
            muted: Muted::all(text),
        }
    }
}

/// Parses any text as top-level items of a teaching language. C is parsed from its [`c::Tokens`].
pub fn parse(text: &str, dialect: Dialect) -> Parse {
    let tokens = || lex(text, dialect).filter(|token| !token.kind.is_trivia());
    if text.len() > MAX_TOKENS && tokens().nth(MAX_TOKENS).is_some() {
        return Parse::too_large(text);
    }
    if dialect.family == Family::Pl0 {
        return pl0::parse(text, dialect);
    }
    let as_written = parse_tokens(Lexed::new(text, dialect), Vec::new(), dialect);
    let is_final =
        |kind: SyntaxErrorKind| kind.is_tolerated() || kind == SyntaxErrorKind::TreeTooLarge;
    if as_written.errors.iter().all(|error| is_final(error.kind)) {
        return as_written;
    }
    let mut lexed = Lexed::new(text, dialect);
    let mut slips = mends::Mends::find(&lexed, dialect).apply(&mut lexed);
    match cminus::mend_slips(&mut lexed, dialect) {
        Some(more) => slips.extend(more),
        None if slips.is_empty() => return as_written,
        None => {}
    }
    drop(as_written);
    parse_tokens(lexed, slips, dialect)
}

fn parse_tokens(mut lexed: Lexed<'_>, mut lexical: Vec<SyntaxError>, dialect: Dialect) -> Parse {
    lexical.extend(lexed.errors(dialect));
    cminus::recognise_keywords(&mut lexed, dialect, &mut lexical);
    parse_lexed(lexed, lexical, dialect)
}

fn parse_lexed(mut lexed: Lexed<'_>, lexical: Vec<SyntaxError>, dialect: Dialect) -> Parse {
    let imbalance = braces::balance(&mut lexed);
    let mut parser = parser::Parser::new(&lexed, dialect);
    grammar::translation_unit(&mut parser);
    let is_basic = parser.has_only_basic_expressions();
    let Some((tree, mut grammatical)) = parser.finish() else {
        return Parse::too_large(lexed.text);
    };
    if let Some(imbalance) = imbalance {
        braces::blame(imbalance, &mut grammatical);
    }

    let beyond_dialect = if dialect.has.full_grammar {
        Vec::new()
    } else {
        cminus::check_subset(tree.root(), dialect, is_basic)
    };
    let (errors, muted) = muting::first_causes(&lexed, [lexical, grammatical, beyond_dialect]);
    Parse { tree, errors, muted }
}
