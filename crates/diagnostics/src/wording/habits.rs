//! Messages about habits from other languages, in C-Minus.

use sema_syntax::{Dialect, Slip};

use super::Draft;
use super::beyond_cminus::c_name;
use crate::{Code, TextRange};

pub(super) fn slip(slip: Slip, range: TextRange, text: &str, dialect: Dialect) -> Draft {
    let new = |code, message: &str| Draft::new(code, range, message);
    match slip {
        Slip::NestedComment => new(Code::SyntaxError, "comments do not nest")
            .help("the first `*/` ends the whole comment; remove the inner `/*` and `*/`"),
        Slip::UnclosedQuote => {
            let quote = &text[..1];
            new(
                Code::UnsupportedLiteral,
                &format!(
                    "this `{quote}` is never closed, and C-Minus has no strings or characters"
                ),
            )
            .help("`output(x)` prints a number, and `x = input()` reads one")
        }
        Slip::WordAfterCondition => {
            new(Code::SyntaxError, &format!("C-Minus has no `{text}` after a condition; remove it"))
                .help("the statement comes right after the `)`")
                .replacement("")
        }
        Slip::ElseWithCondition => {
            new(Code::SyntaxError, "`else` takes no condition; did you mean `else if`?")
                .replacement("else if")
        }
        Slip::CallWithoutParentheses => {
            new(Code::SyntaxError, &format!("a call of `{text}` needs parentheses")).help(
                match text {
                    "input" => "`x = input();` reads a number".to_owned(),
                    _ => format!("write `{text}(...);`"),
                },
            )
        }
        Slip::Power => new(Code::UnsupportedOperator, "C-Minus has no `**`; multiply instead")
            .help("for `x ** 2`, write `x * x`; a higher power takes a loop"),
        Slip::AssignedList => {
            new(Code::Initializer, "C-Minus has no lists of values; assign one element at a time")
                .help("for `a = {1, 2};`, write `a[0] = 1; a[1] = 2;`")
        }
        Slip::ForeignInputOutput => c_name(text, range, dialect)
            .unwrap_or_else(|| new(Code::UndeclaredName, &format!("C-Minus has no `{text}`"))),
    }
}
