//! Messages about the tokens and grammar of C, where they differ from those for C-Minus.

use sema_syntax::SyntaxKind::{COMMA, L_BRACE, R_BRACE, R_PAREN, SEMICOLON};
use sema_syntax::c::literal::Flaw;
use sema_syntax::c::{CLexer, Feature, Mode, Standard, keyword};
use sema_syntax::lookalike::ascii_twin;
use sema_syntax::{Expected, SyntaxError, SyntaxErrorKind as Kind};

use super::syntax::lookalike;
use super::{Draft, Place, excerpt};
use crate::{Code, TextRange, TextSize};

pub(super) fn c_syntax(error: SyntaxError, source: &str, mode: Mode) -> Option<Draft> {
    let text = excerpt(&source[error.range]);
    let new = |code, message: &str| Draft::new(code, error.range, message);
    Some(match error.kind {
        Kind::InvalidNumber => new(Code::InvalidNumber, &format!("`{text}` is not a number")).help(match text.as_bytes() {
            [b'0', digits @ ..] if digits.iter().all(u8::is_ascii_digit) => "a leading 0 makes a number octal, with the digits 0 to 7",
            _ => "a number ends in digits, or in a suffix such as `u`, `l` or `f`; a name cannot start with a digit",
        }),
        Kind::FlawedLiteral(flaw) => match flaw {
            Flaw::Unclosed if let Some(draft) = curly_closer(error.range, source) => draft,
            Flaw::Unclosed => new(Code::InvalidLiteral, "this literal is never closed").help("it must end on its own line, in the quote that it starts with"),
            Flaw::Empty => new(Code::InvalidLiteral, "a character constant cannot be empty").help("the zero character is `'\\0'`, and the empty string `\"\"`"),
            Flaw::IncompleteEscape => new(Code::InvalidLiteral, "an escape sequence here lacks its digits")
                .help("`\\x` takes hexadecimal digits, `\\u` four of them and `\\U` eight; a backslash is written `\\\\`"),
            Flaw::InvalidUniversalName => new(Code::InvalidLiteral, "a universal character name here is out of range")
                .help("it cannot stand for ASCII, a control character or a surrogate"),
            Flaw::UnknownEscape => new(Code::InvalidEscape, "this has an unknown escape sequence").help("a backslash is written `\\\\`"),
            Flaw::EscapeOutOfRange => new(Code::InvalidEscape, "an escape sequence here is too large for a character")
                .help("`\\x` takes every hexadecimal digit after it; end it by splitting the string, as in `\"\\x41\" \"BC\"`"),
        },
        Kind::Lookalike => curly_literal(error.range, &source[error.range])?,
        Kind::StatementOutsideFunction => {
            let help = match text.as_str() {
                "{" => "if this is the body of a function, remove the `;` after its head",
                "static_assert" => "before C23, `static_assert` is a macro of `<assert.h>` in C11; include that, or write `_Static_assert`",
                _ => return None,
            };
            new(Code::StatementOutsideFunction, "a statement cannot stand outside a function").help(help)
        }
        Kind::UndecodableString => new(Code::UndecodableString, "this has bytes that are not valid text; name the file's encoding with `--encoding`"),
        Kind::MissingType => new(Code::MissingType, &format!("the parameter `{text}` needs a type of its own"))
            .help(format!("a type counts only for one parameter; write it again, as in `int {text}`")),
        Kind::UnknownType => new(Code::UnknownType, &format!("`{text}` is not a type")).help(match super::c::header_of(&text) {
            Some(header) => format!("it is declared in `<{header}>`; include that"),
            None if let Some(help) = newer_keyword(&text, mode) => help,
            None if text.eq_ignore_ascii_case("string") => "C has no type for strings; use `char name[20]` or `const char *`".to_owned(),
            None => format!("declare it with `typedef`, include its header, or write `struct {text}` if it is a tag"),
        }),
        // C programmers know these errors from where a compiler stumbles, so that place comes first.
        Kind::UnclosedBrace => Draft::new(Code::UnclosedBrace, TextRange::empty(TextSize::of(source)), "a `}` is missing at or before this point")
            .related(error.range, "this `{` is never closed, to judge by the indentation")
            .help("add `}` where the block ends"),
        Kind::UnmatchedBrace => {
            let (closer, next) = early_end(source)?;
            Draft::new(Code::UnmatchedBrace, next, "this stands outside its function, which has a `}` too many")
                .related(closer, "the function ends here")
                .related(error.range, "this `}` has no `{`, to judge by the indentation")
        }
        Kind::ImplicitInt => new(Code::ImplicitInt, &format!("the type is missing before `{text}`")).help("old C took it for `int`; write that"),
        Kind::UnendedMember => new(Code::MissingSemicolon, "missing `;` after the last member").warning(),
        Kind::Extension(feature) => lacks(feature, error.range, mode),
        Kind::Expected { what, found } => {
            let draft = super::syntax::expected(error.range, what, found.map(|found| &source[found]));
            let help = match (what, found.map(|found| &source[found])) {
                (Expected::Name, Some("[")) | (Expected::FunctionBody, _) => draft.help.clone(),
                (Expected::Name, Some(word)) if keyword(word, mode).is_some() => Some("a keyword cannot be a name".into()),
                (_, Some("and" | "or")) => Some("C writes `&&` and `||`".into()),
                (Expected::Token(COMMA | R_PAREN) | Expected::Name, Some("&")) => Some("C has no references; declare a pointer with `*`".into()),
                (Expected::Expression, Some("{")) => Some("values in braces can only stand in a declaration; later, set each element".into()),
                _ => None,
            };
            Draft { help, ..draft }
        }
        _ => return None,
    })
}

fn curly_literal(range: TextRange, text: &str) -> Option<Draft> {
    let mut inside = text.chars();
    let quote = inside.next().and_then(ascii_twin).filter(|it| matches!(*it, "\"" | "'"))?;
    inside.next_back()?;
    let message = format!("`{}` has curly quotes; write the ASCII `{quote}`", excerpt(text));
    let draft = Draft::new(Code::LookalikeCharacter, range, message)
        .replacement(format!("{quote}{}{quote}", inside.as_str()));
    Some(draft.help(
        "such characters come from input methods, and from text pasted from slides or web pages",
    ))
}

/// The curly quote that was meant to close the literal in `range`.
fn curly_closer(range: TextRange, source: &str) -> Option<Draft> {
    let literal = &source[range];
    let opener = literal.matches(['"', '\'']).next()?;
    let mut twins = literal.chars().filter(|&it| ascii_twin(it) == Some(opener));
    // A pair of them is part of the text.
    let quote = twins.next().filter(|_| twins.next().is_none())?;
    Some(lookalike(range, quote).replacement(literal.replace(quote, opener)))
}

/// The `}` that closes the first braces of `code`, and the token after it, unless that is a `}` too.
fn early_end(code: &str) -> Option<(TextRange, TextRange)> {
    let mut tokens = CLexer::new(code, 0.into(), Mode::USUAL).filter(|(kind, _)| !kind.is_trivia());
    let mut open = 0;
    let (_, closer) = tokens.find(|&(kind, _)| {
        open += i32::from(kind == L_BRACE) - i32::from(kind == R_BRACE);
        kind == R_BRACE && open == 0
    })?;
    tokens
        .next()
        .filter(|&(kind, _)| !matches!(kind, R_BRACE | SEMICOLON))
        .map(|(_, next)| (closer, next))
}

/// For a use of `feature` where the standard lacks it.
pub(super) fn lacks(feature: Feature, place: impl Into<Place>, mode: Mode) -> Draft {
    let later =
        feature.since().map(|since| format!(", which came with {since}")).unwrap_or_default();
    let help = match feature {
        Feature::EmptyInitializer => "write `{0}`",
        Feature::OldDesignator => "write `.name =` or `[index] =`",
        Feature::LabelWithoutStatement => "put `;` after the `:`",
        Feature::LateDeclaration => "declare it at the start of the block",
        _ => "compilers accept it, and so does sema without `--pedantic`",
    };
    let flag = match feature {
        Feature::LongLong => "long-long",
        Feature::VariadicMacro => "variadic-macros",
        Feature::LateDeclaration => "declaration-after-statement",
        Feature::ExtraSemicolon => "extra-semi",
        _ => "pedantic",
    };
    let message = format!("{} has no {}{later}", mode.edition(), feature.words());
    Draft::new(Code::Extension, place, message).help(help).extension(flag, mode)
}

/// For a word that is a keyword in C23 alone.
pub(super) fn newer_keyword(word: &str, mode: Mode) -> Option<String> {
    let newest = Mode { compiler: mode.compiler, ..Mode::new(Standard::C23) };
    let is_newer = keyword(word, mode).is_none() && keyword(word, newest).is_some();
    let is_gnu = keyword(word, Mode { standard: Standard::GNU17, ..newest }).is_some();
    let standards = if is_gnu {
        "a newer standard or GNU C, as with `--std gnu17`"
    } else {
        "C23, as with `--std c23`"
    };
    is_newer.then(|| format!("`{word}` is a keyword only in {standards}"))
}
