//! Messages about the grammar of PL/0.

use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::pl0::{Foreign, Mistake, Part};
use sema_syntax::{
    Dialect, Expected, Feature, SyntaxError, SyntaxErrorKind as Kind, comment_marks,
};

use super::syntax::{expected, unclosed_comment};
use super::{Draft, excerpt};
use crate::{Code, TextRange};

const NO_TEXT: &str = "PL/0 has no strings or characters";

/// For the errors that all languages have, where PL/0 needs other words.
pub(super) fn pl0_syntax(SyntaxError { kind, range }: SyntaxError, source: &str) -> Option<Draft> {
    Some(match kind {
        Kind::UnclosedComment => {
            unclosed_comment(range.into()).help(format!("end it with `{}`", comment_marks(&source[range]).1))
        }
        Kind::InvalidCharacter => match &source[range] {
            "\"" | "'" => Draft::new(Code::InvalidCharacter, range, format!("stray quote; {NO_TEXT}")),
            // In GBK, the second byte of a character may be that of `}`.
            "}" if follows_undecoded_closer(&source[..range.start().into()]) => {
                Draft::new(Code::InvalidEncoding, range, "this comment has ended early, at bytes that are not valid text; name the file's encoding with `--encoding`")
                    .help("save the file as UTF-8, or pass an option such as `--encoding gbk`")
            }
            "}" => Draft::new(Code::InvalidCharacter, range, "this `}` closes no comment")
                .help("braces hold comments, which do not nest; statements stand between `begin` and `end`"),
            _ => return None,
        },
        Kind::Pl0(Mistake::ParenthesizedCondition) => {
            // Without a blank, the condition would join the keywords around it.
            let gap = |is_wanted: bool| if is_wanted { " " } else { "" };
            let before = gap(source[..range.start().into()].ends_with(char::is_alphanumeric));
            let after = gap(source[range.end().into()..].starts_with(char::is_alphanumeric));
            let mut inner = source[range].chars();
            _ = (inner.next(), inner.next_back());
            without_features(Mistake::ParenthesizedCondition, range, "").replacement(format!("{before}{}{after}", inner.as_str()))
        }
        Kind::ElseWithoutIf => Draft::new(Code::ElseWithoutIf, range, "this `else` has no `if`")
            .help("only one statement may stand between `then` and `else`; put `begin` and `end` around more"),
        Kind::MisspelledKeyword(keyword) => {
            let (text, keyword) = (excerpt(&source[range]), spelling(keyword));
            let meant = if text.contains(char::is_lowercase) { keyword.to_owned() } else { keyword.to_uppercase() };
            Draft::new(Code::MisspelledKeyword, range, format!("`{text}` is not a keyword; did you mean `{meant}`?")).replacement(meant)
        }
        Kind::NestingTooDeep => Draft::new(
            Code::LimitExceeded,
            range,
            format!("this nests more than {} levels deep", sema_syntax::limits::MAX_NESTING),
        )
        .help("move the inner part into a variable or procedure of its own"),
        Kind::Expected { what, found } => {
            let found = found.map(|found| &source[found]);
            let draft = Draft { help: None, ..expected(range, what, found) };
            match (what, found) {
                (_, Some(word)) if word.eq_ignore_ascii_case("div") => draft.help("`/` divides, and drops the remainder").replacement("/"),
                (Expected::Token(last @ (THEN_KW | DO_KW)), _) => {
                    let (word, first) = (spelling(last), if last == DO_KW { "while" } else { "if" });
                    let replacement = match found {
                        _ if range.is_empty() => Some(format!(" {word}")),
                        found => found.map(|next| format!("{word} {next}")),
                    };
                    Draft { replacement, ..draft.help(format!("write `{first} a < b {word} ...`")) }
                }
                (Expected::Token(TO_KW), _) => draft.help("write `for i := 1 to n do ...`"),
                (Expected::Token(UNTIL_KW), _) => draft.help("write `repeat ... until a < b`"),
                (Expected::Token(COLON_EQ), Some(":")) => draft.help("`:=` has no space inside"),
                (Expected::Token(COLON_EQ), _) => draft.help("a statement that starts with a name assigns to it, as in `x := x + 1`"),
                (Expected::Token(EQ), _) => draft.help("a constant gets its value at once, as in `const ten = 10;`"),
                (Expected::Expression, Some("<" | ">" | "=")) => {
                    draft.help("the comparisons are `=`, `#`, `<`, `<=`, `>` and `>=`, with no space inside")
                }
                _ => draft,
            }
        }
        _ => return None,
    })
}

/// `text` is what stands at `range`.
pub(super) fn mistake(mistake: Mistake, range: TextRange, text: &str, dialect: Dialect) -> Draft {
    let declarations = Part::Constants..=Part::Procedure;
    let feature = match mistake {
        Mistake::Unsupported(Foreign::For) => Some(Feature::For),
        Mistake::Unsupported(Foreign::Repeat) => Some(Feature::Repeat),
        Mistake::Unsupported(Foreign::HashComment) => Some(Feature::HashComments),
        Mistake::Unsupported(Foreign::ConstantAssignment) => Some(Feature::ConstAssign),
        Mistake::MissingDot => Some(Feature::OptionalDot),
        Mistake::MissingCall if text.eq_ignore_ascii_case("skip") => Some(Feature::Skip),
        Mistake::Misplaced { part, after }
            if declarations.contains(&part) && declarations.contains(&after) =>
        {
            Some(Feature::RepeatedSections)
        }
        _ => None,
    };
    without_features(mistake, range, text).needing(feature, dialect)
}

fn without_features(mistake: Mistake, range: TextRange, text: &str) -> Draft {
    let new = |code, message: &str| Draft::new(code, range, message);
    match mistake {
        Mistake::ParenthesizedCondition => new(Code::InvalidCondition, "PL/0 has no parentheses around a condition; remove them")
            .help("parentheses hold only a number, as in `if (a + 1) * 2 < b then`"),
        Mistake::MissingCall if text.eq_ignore_ascii_case("skip") => {
            new(Code::UnsupportedStatement, "PL/0 has no `skip`; remove it").help("a statement may be empty")
        }
        Mistake::Confused { meant } => confused(range, text, meant).replacement(spelling(meant)),
        Mistake::MissingEnd { begin } => {
            new(Code::MissingEnd, "missing `end` for the `begin`").on_line_of(begin, "this is never closed")
        }
        Mistake::SurplusEnd => new(Code::UnmatchedEnd, "this `end` has no `begin`")
            .help("add `begin` where the statements start, or remove the `end`: `if` and `while` have none of their own"),
        Mistake::MissingBegin => new(Code::UnmatchedEnd, "these statements have an `end`, but no `begin`")
            .label("add `begin` before this"),
        Mistake::SurplusSemicolon { before } => {
            let message = match before {
                Some(next) => format!("no `;` may stand before `{}`", spelling(next)),
                None => "this `;` ends nothing".to_owned(),
            };
            let code = if before == Some(ELSE_KW) { Code::ElseWithoutIf } else { Code::SyntaxError };
            new(code, &message).label("remove it").replacement("")
        }
        Mistake::MissingComma => new(Code::SyntaxError, "missing `,`").label("add `,` here").replacement(","),
        Mistake::MissingDot => new(Code::MissingDot, "missing `.` at the end of the program").label("add `.` here").replacement("."),
        Mistake::MissingCall if let Some(own) = [("input", "read"), ("output", "write")].into_iter().find_map(|(foreign, own)| (text == foreign).then_some(own)) => {
            new(Code::SyntaxError, &format!("PL/0 has no `{text}`; write `{own}`")).replacement(own)
        }
        Mistake::MissingCall if sema_syntax::CLOSING_WORDS.contains(&text) => new(Code::SyntaxError, &format!("PL/0 has no `{text}`; remove it"))
            .help("an `if` or a `while` controls one statement; put `begin` and `end` around more"),
        Mistake::MissingCall => new(Code::SyntaxError, &format!("`{text}` alone is no statement"))
            .help(format!("call a procedure with `call {text}`, or assign to a variable with `{text} := ...`"))
            .replacement(format!("call {text}")),
        Mistake::MissingComparison => new(Code::InvalidCondition, "a condition must compare two values")
            .help("a number is neither true nor false; write `x <> 0`, or `odd x`"),
        Mistake::NestedCondition => new(Code::InvalidCondition, "a condition cannot be part of an expression")
            .help("write one comparison after `if` or `while`, as in `if a < b then`"),
        Mistake::MissingBody => new(Code::SyntaxError, "the procedure has no statement")
            .help("write `begin ... end;` after its declarations"),
        Mistake::ComputedConstant => new(Code::NotConstant, "the value of a constant must be a plain number")
            .help("it has no sign, name or operator; for such a value, use a variable"),
        Mistake::KeywordAsName => new(Code::InvalidName, &format!("`{text}` is a keyword, so it cannot be a name"))
            .help("keywords are reserved in any case"),
        Mistake::Misplaced { part, after } => misplaced(range, part, after),
        Mistake::SeveralStatements { is_main: false } => new(Code::SyntaxError, "this `;` ends the procedure, and yet more statements follow")
            .help("a procedure has one statement; put `begin` and `end` around several"),
        Mistake::SeveralStatements { is_main: true } => new(Code::SyntaxError, &format!("expected `.` after the main statement, found `{text}`"))
            .help("the program has one statement, after all its procedures; put `begin` and `end` around several"),
        Mistake::ListWithoutParentheses => new(Code::SyntaxError, "a list needs parentheses")
            .help("write `read(a, b)` or `write(a, b)`; `?` and `!` take one at a time"),
        Mistake::TextAfterProgram => new(Code::TextAfterProgram, "the text from here on is ignored")
            .help("the program has ended at its `.`"),
        Mistake::Unsupported(feature) => unsupported(feature, range),
    }
}

fn spelling(kind: SyntaxKind) -> &'static str {
    kind.spelling().unwrap_or_default()
}

fn confused(range: TextRange, text: &str, meant: SyntaxKind) -> Draft {
    let new = |code, reason: &str| {
        Draft::new(code, range, format!("write `{}`, not `{text}`: {reason}", spelling(meant)))
    };
    match meant {
        COLON_EQ => new(Code::WrongOperator, "this is an assignment").help("`=` only compares, or gives a constant its value"),
        EQ if text == "==" => new(Code::WrongOperator, "one sign is enough to compare"),
        EQ => new(Code::WrongOperator, "this is no assignment").help("`=` compares, and gives a constant its value"),
        COMMA => new(Code::SyntaxError, "a section has one `;`, at its end"),
        DOT => new(Code::SyntaxError, "the program ends here").help("the main statement comes after all the procedures"),
        THEN_KW => new(Code::SyntaxError, "this condition belongs to an `if`"),
        DO_KW => new(Code::SyntaxError, "this condition belongs to a `while`"),
        _ => new(Code::SyntaxError, "the program does not end here")
            .help("each procedure has a statement and a `;` of its own, and the main statement follows them"),
    }
}

fn misplaced(range: TextRange, part: Part, after: Part) -> Draft {
    let name = |part| match part {
        Part::Heading => "`program`",
        Part::Constants => "`const`",
        Part::Variables => "`var`",
        Part::Procedure => "the procedures",
        Part::Statement => "the statements",
    };
    let (message, help) = match part {
        Part::Heading => {
            ("`program` may stand only at the start of the file".to_owned(), "remove it")
        }
        _ if part == after => (
            format!("a block has only one {} section", name(part)),
            "list all the names in the first, with commas between them",
        ),
        _ => (
            format!("{} must come before {}", name(part), name(after)),
            "a block has its constants, variables, procedures and statement in this order",
        ),
    };
    Draft::new(Code::MisplacedDeclaration, range, message).help(help)
}

fn unsupported(feature: Foreign, range: TextRange) -> Draft {
    let (code, message, help) = match feature {
        Foreign::ConstantAssignment => return confused(range, ":=", EQ).replacement("="),
        Foreign::Parameters => (
            Code::InvalidParameterList,
            "PL/0 has no parameters or results",
            "pass values in variables of an outer block, and write `procedure p;` and `call p`",
        ),
        Foreign::For => (
            Code::UnsupportedStatement,
            "PL/0 has no `for`; write a `while` loop",
            "for `for i := 1 to n do ...`, write `i := 1; while i <= n do begin ...; i := i + 1 end`",
        ),
        Foreign::Repeat => (
            Code::UnsupportedStatement,
            "PL/0 has no `repeat`; write a `while` loop",
            "write `done := 0; while done = 0 do begin ...; if ... then done := 1 end`",
        ),
        Foreign::Return => (
            Code::UnsupportedStatement,
            "PL/0 has no `return`",
            "a procedure ends with its statement, and leaves results in variables of an outer block",
        ),
        Foreign::Array => {
            (Code::UnsupportedType, "PL/0 has no arrays", "each variable holds one integer")
        }
        Foreign::Type => (
            Code::UnsupportedType,
            "PL/0 has no types",
            "each variable is an integer; write `var x, y;`",
        ),
        Foreign::Initializer => (
            Code::Initializer,
            "a variable cannot get a value where it is declared",
            "assign to it after `begin`, or make it a constant",
        ),
        Foreign::Text => {
            (Code::UnsupportedLiteral, NO_TEXT, "a program reads and writes only integers")
        }
        Foreign::Fraction => {
            (Code::UnsupportedLiteral, "PL/0 has no fractions", "each number is an integer")
        }
        Foreign::Logic => (
            Code::UnsupportedOperator,
            "PL/0 has no `and`, `or` or `not`",
            "for `if a and b then ...`, write `ok := 0; if a then if b then ok := 1; if ok = 1 then ...`; \
             for `if a or b then ...`, write `ok := 0; if a then ok := 1 else if b then ok := 1; if ok = 1 then ...`; \
             for `not`, use the opposite comparison",
        ),
        Foreign::SignAfterOperator => (
            Code::UnsupportedOperator,
            "a sign may only start an expression",
            "put parentheses around it, as in `5 * (-x)`",
        ),
        Foreign::HashComment => (
            Code::LineComment,
            "`#` means not equal, and starts no comment",
            "write `// ...`, `{ ... }`, `(* ... *)` or `/* ... */`",
        ),
    };
    Draft::new(code, range, message).help(help)
}

fn follows_undecoded_closer(before: &str) -> bool {
    let last_brace = before.rfind(['{', '}']);
    last_brace.is_some_and(|at| before[..=at].ends_with("\u{FFFD}}"))
}
