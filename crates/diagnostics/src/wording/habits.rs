//! Messages about habits from other languages, in C-Minus and its kin.

use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::{Builtin, CLOSING_WORDS, Construct, Dialect, Feature, Slip};

use super::Draft;
use super::beyond_cminus::beyond_cminus;
use super::dialects::input_and_output;
use crate::{Code, TextRange};

pub(super) fn slip(slip: Slip, range: TextRange, text: &str, dialect: Dialect) -> Draft {
    let new = |code, message: &str| Draft::new(code, range, message);
    let (title, reader) = (dialect.title, dialect.reader());
    match slip {
        Slip::NestedComment => new(Code::SyntaxError, "comments do not nest")
            .help("the first `*/` ends the whole comment; remove the inner `/*` and `*/`"),
        Slip::UnclosedQuote => {
            let quote = &text[..1];
            new(
                Code::UnsupportedLiteral,
                &format!(
                    "this `{quote}` is never closed, and {title} has no strings or characters"
                ),
            )
            .help(input_and_output(dialect))
        }
        Slip::WordAfterCondition => {
            new(Code::SyntaxError, &format!("{title} has no `{text}` after a condition; remove it"))
                .help("the statement comes right after the `)`")
                .replacement("")
        }
        Slip::ClosingWord => new(Code::SyntaxError, &format!("{title} has no `{text}`; remove it"))
            .help("an `if` or a `while` controls one statement; put `{ }` around more")
            .replacement(""),
        Slip::Repeat => new(Code::UnsupportedStatement, &format!("{title} has no `repeat` ... `until`; write a `while` loop"))
            .help("for `repeat ... until (c);`, write `done = 0; while (done == 0) { ... if (c) done = 1; }`"),
        Slip::ElseWithCondition => {
            new(Code::SyntaxError, "`else` takes no condition; did you mean `else if`?")
                .replacement("else if")
        }
        Slip::CallWithoutParentheses => {
            new(Code::SyntaxError, &format!("a call of `{text}` needs parentheses")).help(
                match text {
                    _ if text == reader => format!("`x = {reader}();` reads a number"),
                    _ => format!("write `{text}(...);`"),
                },
            )
        }
        Slip::Power => {
            new(Code::UnsupportedOperator, &format!("{title} has no `**`; multiply instead"))
                .help("for `x ** 2`, write `x * x`; a higher power takes a loop")
        }
        Slip::AssignedList => new(
            Code::Initializer,
            &format!("{title} cannot assign a list of values; assign one element at a time"),
        )
        .help("for `a = {1, 2};`, write `a[0] = 1; a[1] = 2;`"),
        Slip::ForeignInputOutput => foreign_name(text, true, range, dialect)
            .unwrap_or_else(|| new(Code::UndeclaredName, &format!("{title} has no `{text}`"))),
    }
}

/// For a name that is not declared, and that would mean something in another language.
pub(super) fn foreign_name(
    name: &str,
    is_called: bool,
    range: TextRange,
    dialect: Dialect,
) -> Option<Draft> {
    const WRITERS: &[&str] = &["printf", "puts", "putchar", "cout", "cerr"];
    const READERS: &[&str] = &["scanf", "getchar", "cin"];
    // These take and give what the dialect's own do.
    const LIKE_WRITER: &[&str] = &["print", "println", "write", "writeln", "output", "putint"];
    const LIKE_READER: &[&str] = &["read", "readln", "input", "getint"];
    let (title, reader, writer) = (dialect.title, dialect.reader(), dialect.writer());
    let lacking = |remedy: String| {
        Draft::new(Code::UndeclaredName, range, format!("{title} has no `{name}`; {remedy}"))
    };
    let call = |own: &str, is_alike: bool| Draft {
        replacement: is_alike.then(|| own.to_owned()),
        ..lacking(format!("call `{own}`")).help(input_and_output(dialect)).needing_builtin(name)
    };
    let construct = match SyntaxKind::c_keyword(name) {
        _ if WRITERS.contains(&name) => return Some(call(writer, false)),
        _ if READERS.contains(&name) => return Some(call(reader, false)),
        _ if is_called && LIKE_WRITER.contains(&name) => return Some(call(writer, true)),
        _ if is_called && LIKE_READER.contains(&name) => return Some(call(reader, true)),
        _ if is_called && Builtin::ALL.iter().any(|it| it.name() == name) => {
            return Some(lacking("define it above its first call".into()).needing_builtin(name));
        }
        _ if CLOSING_WORDS.contains(&name) => {
            return Some(slip(Slip::ClosingWord, range, name, dialect));
        }
        _ if name == "until" && is_called => return Some(slip(Slip::Repeat, range, name, dialect)),
        _ if matches!(name, "true" | "false") => {
            return Some(
                lacking("write 1 or 0".into())
                    .help("0 is false, and every other number is true")
                    .needing(Feature::Bool, dialect),
            );
        }
        Some(SIZEOF_KW) => Construct::Unary(SIZEOF_KW),
        Some(keyword @ (BREAK_KW | CONTINUE_KW)) => Construct::Statement(keyword),
        Some(FOR_KW) if is_called => Construct::Statement(FOR_KW),
        Some(keyword) if keyword.is_type_keyword() => Construct::Specifier(keyword),
        _ => return None,
    };
    Some(beyond_cminus(construct, range, name, dialect))
}
