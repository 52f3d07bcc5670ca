//! C as the preprocessor hands it over: a list of tokens that stands apart from the source text.

mod keywords;
mod lexer;
pub mod literal;
mod misspelling;
mod source_tree;
mod spelling;
mod standard;

pub use keywords::keyword;
pub use lexer::{CLexer, unsplice};
pub use misspelling::resembles;
pub use source_tree::{Stretch, source_tree};
pub(crate) use spelling::lexical_errors;
pub use standard::{Edition, Feature, Mode, Pedantry, Standard};

use crate::SyntaxKind::*;
use crate::lexer::Lexed;
use crate::mends::Mends;
use crate::parser::Parser;
use crate::{Dialect, Lexeme, Parse, SyntaxError, SyntaxErrorKind, TextSize, grammar};

/// Expanded tokens. The text has their spellings, and the blanks and indentation between them.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tokens {
    pub text: String,
    pub lexemes: Vec<Lexeme>,
}

/// Each misspelled keyword costs one more parse.
const MOST_MENDS: usize = 6;
/// How many errors are searched for one.
const MOST_SUSPECTS: usize = 64;

/// The spelling of a `NUMBER` whose value is left open, so that moving its line changes no token.
pub const SYMBOLIC_LINE: &str = "__LINE__";

/// What the preprocessor knows of a token, beyond its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u8);

impl Marks {
    /// `packing` is what `#pragma pack` has set: a power of two, or 0.
    pub fn new(names_type: bool, is_system: bool, is_from_macro: bool, packing: u8) -> Marks {
        let [names_type, is_system, is_from_macro] =
            [names_type, is_system, is_from_macro].map(u8::from);
        Marks(names_type | is_system << 1 | is_from_macro << 2 | packing << 3)
    }

    /// The name is a typedef at file scope.
    pub fn names_type(self) -> bool {
        self.0 & 1 != 0
    }

    /// The token is spelled in a system header.
    pub fn is_system(self) -> bool {
        self.0 & 2 != 0
    }

    /// The token is spelled in the body of a macro.
    pub fn is_from_macro(self) -> bool {
        self.0 & 4 != 0
    }

    pub fn packing(self) -> Option<u64> {
        Some(u64::from(self.0 >> 3)).filter(|&bytes| bytes > 0)
    }
}

impl Tokens {
    /// The index of the first token that ends after `offset`, or else of the last.
    pub fn index_at(&self, offset: TextSize) -> usize {
        let passed = self.lexemes.partition_point(|token| token.range.end() <= offset);
        passed.min(self.lexemes.len().saturating_sub(1))
    }

    pub fn marks_at(&self, offset: TextSize) -> Marks {
        self.lexemes.get(self.index_at(offset)).map(|token| token.marks).unwrap_or_default()
    }

    pub fn parse(&self, dialect: Dialect) -> Parse {
        let mut best = self.parse_with(&Mends::default(), dialect);
        if best.errors.iter().all(|error| error.kind.is_tolerated() || error.kind.mutes_chunk()) {
            return best;
        }
        let written =
            Lexed { text: &self.text, tokens: self.lexemes.as_slice().into(), trivia: Vec::new() };
        let mut mends = Mends::find(&written, dialect);
        if !mends.tokens.is_empty() {
            best = self.parse_with(&mends, dialect);
        }
        let mut untried = TextSize::new(0);
        for _ in 0..MOST_MENDS {
            let is_open = |error: &&SyntaxError| {
                error.range.start() >= untried
                    && !error.kind.is_tolerated()
                    && !matches!(error.kind, SyntaxErrorKind::MisspelledKeyword(_))
            };
            let open = best.errors.iter().filter(is_open).take_while(|it| !it.kind.mutes_chunk());
            let suspect =
                |it: &SyntaxError| misspelling::suspect(self, it.range.start(), &mends.tokens);
            let found = open.take(MOST_SUSPECTS).find_map(|it| Some((it, suspect(it)?)));
            let Some((error, mend)) = found else { break };
            mends.add(&written, mend, SyntaxErrorKind::MisspelledKeyword(mend.1));
            let mended = self.parse_with(&mends, dialect);
            if mended.errors.len() > best.errors.len() || mended.errors.contains(error) {
                mends.pop();
                untried = error.range.start() + TextSize::new(1);
            } else {
                best = mended;
            }
        }
        best
    }

    fn parse_with(&self, mends: &Mends, dialect: Dialect) -> Parse {
        let mut lexed =
            Lexed { text: &self.text, tokens: self.lexemes.as_slice().into(), trivia: Vec::new() };
        let mut lexical = spelling::errors(&lexed, dialect);
        lexical.extend(mends.apply(&mut lexed));
        // Without the stray characters, what is left usually parses.
        if lexed.tokens.iter().any(|token| token.kind == BAD_CHARACTERS) {
            lexed
                .trivia
                .extend(lexed.tokens.to_mut().extract_if(.., |token| token.kind == BAD_CHARACTERS));
        }
        crate::parse_lexed(lexed, lexical, dialect)
    }
}

/// What a name in a declaration is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameRole {
    /// It is declared, as anything but a parameter or a member.
    Declared,
    /// It is declared as a type at file scope. It is also listed as declared.
    Typedef,
    /// A parameter or a member.
    Local,
    Enumerator,
    /// It follows this keyword.
    Tag(crate::SyntaxKind),
}

/// The indexes of the tokens that are such names.
pub fn declared_names(text: &str, tokens: &[Lexeme], dialect: Dialect) -> Vec<(usize, NameRole)> {
    let mut parser = Parser::without_tree(text, tokens, dialect);
    grammar::translation_unit(&mut parser);
    parser.into_names()
}
