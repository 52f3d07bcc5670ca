//! Messages about characters, tokens and grammar.

use sema_syntax::Family;
use sema_syntax::limits::{MAX_CHAIN, MAX_ITEMS, MAX_NESTING, MAX_NODES, MAX_TOKENS};
use sema_syntax::lookalike::ascii_twin;
use sema_syntax::{
    Construct, Dialect, Expected, Feature, NameRule, SyntaxError, SyntaxErrorKind as Kind,
    SyntaxKind,
};

use super::beyond_cminus::{beyond_cminus, replacement};
use super::c_syntax::c_syntax;
use super::dialects::types_of;
use super::habits::slip;
use super::pl0_syntax::{mistake, pl0_syntax};
use super::{Draft, Place, excerpt};
use crate::{Code, TextRange};

/// `source` is the text that the range of `error` counts in.
pub fn syntax(error: SyntaxError, source: &str, dialect: Dialect) -> Draft {
    Draft { course_number: crate::course::of_syntax(error.kind), ..word(error, source, dialect) }
}

fn word(error: SyntaxError, source: &str, dialect: Dialect) -> Draft {
    if dialect.family == Family::C
        && let Some(draft) = c_syntax(error, source, dialect.mode)
    {
        return draft.error_if(dialect.mode.is_strict() && error.kind != Kind::UndecodableString);
    }
    if dialect.family == Family::Pl0
        && let Some(draft) = pl0_syntax(error, source)
    {
        return draft;
    }
    let range = error.range;
    let text = excerpt(&source[range]);
    let character = source[range].chars().next().unwrap_or_default();
    let new = |code, message: &str| Draft::new(code, range, message);
    match error.kind {
        Kind::InvalidCharacter => invalid_character(range, character, dialect),
        Kind::Lookalike => lookalike(range, character),
        Kind::UndecodableBytes => {
            new(Code::InvalidEncoding, "these bytes are not valid text; name the file's encoding with `--encoding`")
                .help("save the file as UTF-8, or pass an option such as `--encoding latin1` or `--encoding gbk`")
        }
        Kind::NulCharacter => new(Code::BinaryFile, "this looks like a binary file: it has a NUL byte")
            .help("if it is UTF-16 text without a byte order mark, pass `--encoding utf-16le`"),
        Kind::UnclosedComment => unclosed_comment(range.into()),
        Kind::InvalidNumber if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            new(Code::InvalidNumber, &format!("`{text}` is not a number: after a leading zero the digits are octal"))
                .help("an octal digit is 0 to 7; for a decimal number, remove the zero")
        }
        Kind::LeadingZero => leading_zero(range, &source[range]),
        Kind::MisplacedCondition => {
            new(Code::MisplacedCondition, &format!("the grammar of {} has `{text}` only in conditions", dialect.title))
                .help("a compiler that follows it refuses this; for `x = a < b;`, write `if (a < b) x = 1; else x = 0;`")
                .needing(Feature::ConditionValues, dialect)
        }
        Kind::InvalidNumber => new(Code::InvalidNumber, &format!("`{text}` is not a number"))
            .help("a number has only digits, and a name cannot start with one; to multiply, write `2 * x`"),
        Kind::InvalidName => invalid_name(range, &text, dialect),
        Kind::KeywordAsName => new(Code::InvalidName, &format!("`{text}` is a keyword, so it cannot be a name"))
            .help("choose another name, here and wherever it is used"),
        Kind::CommasInFor => new(Code::SyntaxError, "the three parts of a `for` are separated by `;`, not by `,`")
            .help("write `for (i = 0; i < n; i = i + 1)`"),
        Kind::MisspelledKeyword(keyword) => {
            let keyword = match keyword.spelling().unwrap_or_default() {
                "if" if text.starts_with("el") => "else if",
                spelling => spelling,
            };
            new(Code::MisspelledKeyword, &format!("`{text}` is not a keyword; did you mean `{keyword}`?")).replacement(keyword)
        }
        Kind::Pl0(it) => mistake(it, range, &text, dialect),
        Kind::Slip(it) => slip(it, range, &text, dialect),
        Kind::Expected { what, found } => expected(range, what, found.map(|found| &source[found])),
        Kind::MissingSemicolon => new(Code::MissingSemicolon, "missing `;`").label("add `;` here").replacement(";"),
        Kind::UnclosedBrace => new(Code::UnclosedBrace, "this `{` is never closed").help("add `}` where the block ends"),
        Kind::UnmatchedBrace => new(Code::UnmatchedBrace, "this `}` has no `{`")
            .help("add `{` where the block starts, or remove the `}`"),
        Kind::ElseWithoutIf => new(Code::ElseWithoutIf, "this `else` has no `if`")
            .help("only one statement may stand between `if (...)` and `else`; put braces around more, and no `;` after `)` or `}`"),
        Kind::StatementOutsideFunction => {
            new(Code::StatementOutsideFunction, "a statement cannot stand outside a function")
                .help("move it into a function, or check whether a `}` above ends its function too early")
        }
        Kind::NestedFunction => new(Code::NestedFunction, &format!("`{text}` is defined inside another function"))
            .help("functions do not nest; move it above the function around it"),
        Kind::MissingType => new(Code::MissingType, &format!("`{text}` needs a type"))
            .help(format!("write {} before it", types_of(dialect))),
        Kind::UnknownType if text == "bool" => {
            Draft { code: Code::UnknownType, ..beyond_cminus(Construct::Specifier(SyntaxKind::BOOL_KW), range, &text, dialect) }
        }
        Kind::UnknownType => new(Code::UnknownType, &format!("`{text}` is not a type"))
            .help(format!("a type is {}", types_of(dialect))),
        Kind::NestingTooDeep => new(Code::LimitExceeded, &format!("this nests more than {MAX_NESTING} levels deep"))
            .help("move the inner part into a variable or function of its own"),
        Kind::TooManyItems => new(Code::LimitExceeded, &format!("the file has more than {MAX_ITEMS} functions and declarations"))
            .label("the file is not checked"),
        Kind::TreeTooLarge => new(Code::LimitExceeded, "the function or declaration that starts here is too large to analyse")
            .help(format!("it may have {MAX_TOKENS} tokens, and {MAX_NODES} operators and statements")),
        Kind::ChainTooLong => new(Code::LimitExceeded, &format!("this chain has more than {MAX_CHAIN} links"))
            .help("split it into several statements"),
        Kind::AssignmentToValue => new(Code::NotAssignable, &format!("cannot assign to `{text}`"))
            .help("only a variable or an array element can stand left of `=`; to compare, write `==`"),
        Kind::SubscriptOfValue => new(Code::NotAnArray, &format!("`{text}` is not an array"))
            .help("only the name of an array can stand before `[`"),
        Kind::CallOfValue => new(Code::NotAFunction, &format!("`{text}` is not a function"))
            .help("only the name of a function can stand before `(`; is a `*` or a `;` missing?"),
        Kind::FlawedLiteral(_) | Kind::UndecodableString | Kind::ImplicitInt | Kind::UnendedMember | Kind::Extension(_) => {
            new(Code::SyntaxError, &format!("`{text}` is not part of the language"))
        }
        Kind::Unsupported(construct) => Draft {
            replacement: replacement(construct, &source[range], dialect),
            ..beyond_cminus(construct, range, &text, dialect)
        },
    }
}

fn leading_zero(range: TextRange, written: &str) -> Draft {
    let digits = Some(written.trim_start_matches('0')).filter(|it| !it.is_empty()).unwrap_or("0");
    let (text, value) = (excerpt(written), excerpt(digits));
    let in_c = match u64::from_str_radix(digits, 8) {
        Ok(octal) if octal < 8 => "C reads a number with a leading zero as octal".to_owned(),
        Ok(octal) => format!("C reads it as octal, which gives {octal}"),
        Err(_) => "C reads it as octal, and refuses it".to_owned(),
    };
    Draft::new(Code::LeadingZero, range, format!("`{text}` has a leading zero, and means {value}"))
        .help(format!("{in_c}; remove the zero"))
        .replacement(digits)
}

pub(super) fn unclosed_comment(place: Place) -> Draft {
    Draft::new(Code::UnclosedComment, place, "this comment is never closed")
        .label("the rest of the file is part of it")
        .help("end it with `*/`")
}

pub(super) fn expected(range: TextRange, what: Expected, found: Option<&str>) -> Draft {
    let wanted = match what {
        Expected::Token(kind) => &format!("`{}`", kind.spelling().unwrap_or_default()),
        Expected::FunctionBody => "`{` to start the function's body",
        Expected::Name => "a name",
        Expected::Type => "a type",
        Expected::Expression => "an expression",
        Expected::Statement => "a statement",
        Expected::Declaration => "a declaration",
        Expected::Parameter => "a parameter",
        Expected::OperatorOrSemicolon => "an operator or `;`",
    };
    let message = match found {
        Some(found) if range.is_empty() => format!("expected {wanted} before `{}`", excerpt(found)),
        Some(found) => format!("expected {wanted}, found `{}`", excerpt(found)),
        None => format!("expected {wanted} here"),
    };
    let draft = Draft::new(Code::SyntaxError, range, message);
    match (what, found) {
        (Expected::Name, Some("[")) => {
            draft.help("the brackets go after the name, as in `int a[10]`")
        }
        (Expected::Name, Some("int" | "float" | "void")) => {
            draft.help("a declaration is one type and one name, as in `int a; int b;`")
        }
        (Expected::FunctionBody, Some(";")) => draft.help("remove the `;`"),
        (Expected::Token(closer @ (SyntaxKind::R_PAREN | SyntaxKind::R_BRACKET)), _)
            if range.is_empty() =>
        {
            draft.replacement(closer.spelling().unwrap_or_default())
        }
        (Expected::Expression, Some("int" | "float" | "void")) => {
            draft.help("types belong in declarations only; a call is written `f(a, b)`")
        }
        (Expected::Expression, Some("]")) => {
            draft.help("to pass a whole array, write its name without brackets")
        }
        (Expected::Expression, Some("<" | ">" | "=")) => draft
            .help("the comparisons are `<`, `<=`, `>`, `>=`, `==` and `!=`, with no space inside"),
        (Expected::Statement, Some("int" | "float" | "void")) => {
            draft.help("a declaration cannot be the one statement here; put it in a `{ }` block")
        }
        _ => draft,
    }
}

fn invalid_character(range: TextRange, character: char, dialect: Dialect) -> Draft {
    let message = match character {
        '"' | '\'' => {
            format!("stray `{character}`; {} has no strings or characters", dialect.title)
        }
        _ if character.is_ascii_graphic() => format!("`{character}` is not part of the language"),
        _ if character.escape_debug().len() == 1 => {
            format!("`{character}` (U+{:04X}) is not part of the language", character as u32)
        }
        _ => format!(
            "the invisible character U+{:04X} is not part of the language",
            character as u32
        ),
    };
    Draft::new(Code::InvalidCharacter, range, message).help("remove it, or put it inside `/* */`")
}

pub(super) fn lookalike(place: impl Into<Place>, character: char) -> Draft {
    let (twin, code_point) = (ascii_twin(character).unwrap_or_default(), character as u32);
    let message = match character {
        '\u{A0}' | '\u{202F}' => {
            format!("this is a no-break space (U+{code_point:04X}); write a plain space")
        }
        '\u{3000}' => {
            format!("this is a full-width space (U+{code_point:04X}); write a plain space")
        }
        _ if twin == " " => {
            format!("this is a special space (U+{code_point:04X}); write a plain space")
        }
        '\u{FF01}'..='\u{FF5E}' => {
            format!("`{character}` is a full-width character; write the ASCII `{twin}`")
        }
        '“' | '”' | '‘' | '’' => {
            format!("`{character}` is a curly quote, not the ASCII `{twin}`")
        }
        _ => {
            format!("`{character}` (U+{code_point:04X}) only looks right; write the ASCII `{twin}`")
        }
    };
    Draft::new(Code::LookalikeCharacter, place, message).replacement(twin).help(
        "such characters come from input methods, and from text pasted from slides or web pages",
    )
}

fn invalid_name(range: TextRange, name: &str, dialect: Dialect) -> Draft {
    let allowed = match dialect.names {
        NameRule::Letters => "only the letters A to Z",
        NameRule::LettersAndDigits => "only the letters A to Z and digits",
        NameRule::LettersDigitsAndUnderscores => "only the letters A to Z, digits and `_`",
    };
    let draft = Draft::new(
        Code::InvalidName,
        range,
        format!("`{name}` is not a legal name: a name has {allowed}"),
    );
    match name.is_ascii() {
        true => draft
            .help("if your course allows it, use `--lang cminus` or set `names` in `sema.toml`"),
        false => draft,
    }
}
