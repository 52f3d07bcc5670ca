//! PL/0: a lexer, splitter and grammar of its own, on the parser and the trees that C has too.

mod grammar;
mod keywords;
mod lexer;
mod mistake;
mod pairing;
mod split;

pub(crate) use self::keywords::keyword;
pub(crate) use self::lexer::{Lexer, lexical_errors};
pub use self::mistake::{Foreign, Mistake};
pub(crate) use self::pairing::Unpaired;
pub(crate) use self::split::{empty_body, first_chunk};
use crate::SyntaxKind::{self, *};
use crate::lexer::Lexed;
use crate::parser::Parser;
use crate::{Dialect, Feature, Features, Parse, SyntaxError, TextRange, muting};

/// The parts of a program or a block, in the order in which they must come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Heading,
    Constants,
    Variables,
    Procedure,
    Statement,
}

impl Part {
    /// The part that `chunk` is, and its first token.
    pub fn of_chunk(chunk: &str) -> Option<(Part, TextRange)> {
        let first = Lexer::mending(chunk, Features::NONE).find(|token| !token.kind.is_trivia())?;
        (first.kind != SEMICOLON).then(|| (Part::begun_by(first.kind), first.range))
    }

    pub fn may_follow(self, earlier: Part, features: Features) -> bool {
        let declarations = Part::Constants..=Part::Procedure;
        let is_any_order = features.contains(Feature::RepeatedSections)
            && declarations.contains(&self)
            && declarations.contains(&earlier);
        self > earlier || self == earlier && self == Part::Procedure || is_any_order
    }

    fn begun_by(token: SyntaxKind) -> Part {
        match token {
            PROGRAM_KW => Part::Heading,
            CONST_KW => Part::Constants,
            VAR_KW => Part::Variables,
            PROCEDURE_KW => Part::Procedure,
            _ => Part::Statement,
        }
    }
}

pub(crate) fn parse(text: &str, dialect: Dialect) -> Parse {
    let lex = || Lexed::of(text, Lexer::mending(text, dialect.has.features));
    let as_written = parse_tokens(lex(), Vec::new(), dialect);
    if as_written.errors.iter().all(|error| error.kind.is_tolerated()) {
        return as_written;
    }
    let mut lexed = lex();
    let Some(doubled) = pairing::doubled_semicolon(&lexed) else { return as_written };
    let (kind, range) =
        (Mistake::SurplusSemicolon { before: None }.into(), lexed.tokens[doubled].range);
    lexed.hide(doubled, STRAY_TOKEN);
    let mended = parse_tokens(lexed, vec![SyntaxError { kind, range }], dialect);
    if mended.errors.len() <= as_written.errors.len() { mended } else { as_written }
}

fn parse_tokens(mut lexed: Lexed<'_>, mut lexical: Vec<SyntaxError>, dialect: Dialect) -> Parse {
    lexical.extend(lexer::errors(&lexed, dialect.has.features));
    let unpaired = pairing::balance(&mut lexed, &mut lexical);
    let mut parser = Parser::new(&lexed, dialect);
    parser.unpaired = unpaired;
    grammar::program(&mut parser);
    let parsed = parser.position();
    let Some((tree, mut grammatical)) = parser.finish() else {
        return Parse::too_large(lexed.text);
    };

    if let Some(ignored) = lexed.tokens.get(parsed).map(|token| token.range) {
        lexed.tokens.to_mut().truncate(parsed);
        lexical.retain(|error| error.range.start() < ignored.start());
        grammatical.push(SyntaxError { kind: Mistake::TextAfterProgram.into(), range: ignored });
    }
    let (errors, muted) = muting::first_causes(&lexed, [lexical, grammatical, Vec::new()]);
    Parse { tree, errors, muted }
}

/// Whether the two tokens after a section's `;` go on declaring, as they would in Pascal.
fn continues_section(section: Part, next: [SyntaxKind; 2]) -> bool {
    matches!(
        (section, next),
        (Part::Constants, [IDENT, EQ]) | (Part::Variables, [IDENT, COMMA | SEMICOLON | COLON])
    )
}
