//! Messages about C that a teaching dialect lacks. Each names the construct, the dialect's way to write it,
//! and the feature that has it.

use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::{Construct, Dialect, Feature, literal};

use super::Draft;
use super::dialects::{input_and_output, types_of};
use crate::{Code, TextRange};

/// What is lacking, the remedy in a few words, and the remedy spelled out.
type Advice = (String, &'static str, String);

const FOR_AS_WHILE: &str =
    "for `for (i = 0; i < n; i++) ...`, write `i = 0; while (i < n) { ... i = i + 1; }`";

fn advice(lacks: impl Into<String>, remedy: &'static str, help: impl Into<String>) -> Advice {
    (lacks.into(), remedy, help.into())
}

pub(super) fn beyond_cminus(
    construct: Construct,
    range: TextRange,
    text: &str,
    dialect: Dialect,
) -> Draft {
    use Construct::*;
    let (code, (lacks, remedy, help)) = match construct {
        LineComment => (
            Code::LineComment,
            advice(
                "`//` comments",
                "write `/* ... */`",
                "a comment starts with `/*` and ends with `*/`",
            ),
        ),
        Directive => (Code::PreprocessorDirective, directive(text, dialect)),
        Statement(keyword) => (Code::UnsupportedStatement, statement(keyword)),
        BodilessFor => (
            Code::UnsupportedStatement,
            advice(
                "`for`, and this one repeats only the `;` after its `)`",
                "remove that if it is stray, then write a `while` loop",
                FOR_AS_WHILE,
            ),
        ),
        Label => (Code::UnsupportedStatement, statement(GOTO_KW)),
        Unary(operator) => (Code::UnsupportedOperator, unary(operator, dialect)),
        Binary(operator) => (Code::UnsupportedOperator, binary(operator)),
        AssignmentValue => (
            Code::UnsupportedOperator,
            advice(
                "assignment inside an expression",
                "make it a statement of its own",
                "for `a = b = 0;`, write `b = 0; a = b;`; to compare, write `==`",
            ),
        ),
        BitField => (
            Code::UnsupportedType,
            advice("bit-fields", "remove the width", "a member is declared as a variable is"),
        ),
        Cast if !dialect.has.feature(Feature::Conversions) => (
            Code::UnsupportedOperator,
            advice("casts", "compute with one type", "`1` is an `int`, and `1.0` a `float`"),
        ),
        Cast => (
            Code::UnsupportedOperator,
            advice(
                "casts",
                "assign to a variable of the type you want",
                "an assignment converts the value",
            ),
        ),
        ParenthesizedName => (
            Code::SyntaxError,
            advice(
                "parentheses around a name here",
                "remove them",
                "write `a = 1`, `a[i]` or `f(x)`",
            ),
        ),
        ExtraSemicolon => (
            Code::SyntaxError,
            advice(
                "`;` between declarations",
                "remove it",
                "a function ends with its `}`, and a declaration has one `;`",
            ),
        ),
        ChainedComparison => (
            Code::ChainedComparison,
            advice(
                "chained comparisons",
                "compare one pair at a time",
                "for `if (a < b < c) ...`, write `if ((a < b) * (b < c)) ...`",
            ),
        ),
        Specifier(keyword) => (Code::UnsupportedType, specifier(keyword, dialect)),
        Pointer => (Code::UnsupportedType, pointers()),
        ArrayOfArrays => (
            Code::UnsupportedType,
            advice(
                "arrays of arrays",
                "use one long array",
                "for `a[row][column]`, write `a[row * width + column]`",
            ),
        ),
        ArrayResult => (
            Code::UnsupportedType,
            advice(
                "such type",
                "declare a variable, an array or a function",
                "a function that makes an array takes it as a parameter and fills it in",
            ),
        ),
        Text if let Some(formatter) = dialect.builtins.iter().find(|it| it.takes_format()) => (
            Code::UnsupportedLiteral,
            advice(
                format!("characters, and strings only as the format of `{}`", formatter.name()),
                "use numbers",
                "a character is its code: 10 for a newline, 32 for a blank, 48 for `0` and 97 for `a`",
            ),
        ),
        Text => (
            Code::UnsupportedLiteral,
            advice("strings or characters", "use numbers", input_and_output(dialect)),
        ),
        NumberForm => (
            Code::UnsupportedLiteral,
            advice(
                format!("numbers like `{text}`"),
                "write plain decimal digits",
                match dialect.has.feature(Feature::CNumbers) {
                    true => "a number has no suffix",
                    false => "a number has no prefix, exponent or suffix",
                },
            ),
        ),
        FloatLiteral => (Code::UnsupportedLiteral, floats()),
        _ => declaration(construct, dialect),
    };
    let feature = match construct {
        NumberForm => {
            let extended = dialect.extended([Feature::CNumbers]).has.features;
            literal::number(text, extended).map(|_| Feature::CNumbers)
        }
        ArraySize if text != "[]" && !dialect.has.feature(Feature::Const) => Some(Feature::Const),
        _ => construct.feature(),
    };
    let message = format!("{} has no {lacks}; {remedy}", dialect.title);
    Draft::new(code, range, message).help(help).needing(feature, dialect)
}

/// What the dialect writes for `text`, where that takes no more than the text itself.
pub(super) fn replacement(construct: Construct, text: &str, dialect: Dialect) -> Option<String> {
    Some(match construct {
        Construct::LineComment if !text.contains("*/") => format!("/* {} */", text[2..].trim()),
        Construct::Directive if text[1..].trim_start().starts_with("include") => String::new(),
        Construct::ExtraSemicolon => String::new(),
        Construct::EmptyParameterList => "(void)".to_owned(),
        Construct::VoidParameterList => "()".to_owned(),
        Construct::ParameterArraySize if dialect.has.feature(Feature::UnsizedParameters) => {
            "[]".to_owned()
        }
        _ => return None,
    })
}

fn declaration(construct: Construct, dialect: Dialect) -> (Code, Advice) {
    let initializer = |lacks, remedy, help| (Code::Initializer, advice(lacks, remedy, help));
    match construct {
        Construct::GlobalInitializer => initializer(
            "initialisers of globals",
            "assign to it at the start of `main`",
            "only a local can get a value where it is declared",
        ),
        Construct::MemberInitializer => initializer(
            "initialisers of members",
            "remove it",
            "assign to the member of each variable, as in `p.x = 1;`",
        ),
        Construct::InitializerList => initializer(
            "lists of values",
            "assign one element at a time",
            "for `int a[2] = {1, 2};`, write `int a[2];` and then `a[0] = 1; a[1] = 2;`",
        ),
        Construct::Designator => initializer(
            "designators",
            "list the values in order",
            "those that are left out at the end are zero",
        ),
        Construct::LocalPrototype => (
            Code::Prototype,
            advice(
                "prototypes inside a function",
                "move it above the function",
                "a prototype stands among the globals",
            ),
        ),
        Construct::VoidParameterList => (
            Code::InvalidParameterList,
            advice(
                "`(void)`",
                "write `()`",
                "a function without parameters is declared as in `int f()`",
            ),
        ),
        Construct::UnsizedParameter => (
            Code::InvalidArraySize,
            advice(
                "array parameters without a size",
                "write one",
                "`int a[10]` takes an array of any length",
            ),
        ),
        Construct::ArraySize if dialect.has.feature(Feature::Const) => (
            Code::InvalidArraySize,
            advice(
                "missing array sizes",
                "write a constant",
                "only the first size of a parameter is left out, as in `int a[][3]`",
            ),
        ),
        Construct::Initializer => (
            Code::Initializer,
            advice(
                "initialisers",
                "declare the variable, then assign to it",
                "for `int x = 1;`, write `int x;` and, after the last declaration, `x = 1;`",
            ),
        ),
        Construct::DeclarationList => (
            Code::DeclarationList,
            advice(
                "declaration lists",
                "declare one name at a time",
                "for `int a, b;`, write `int a; int b;`",
            ),
        ),
        Construct::LateDeclaration => (
            Code::LateDeclaration,
            advice(
                "declarations after a statement",
                "move it to the top of its block",
                "a block has all its declarations first, then its statements",
            ),
        ),
        Construct::Prototype => (
            Code::Prototype,
            advice(
                "prototypes",
                "define the function before its first call",
                "replace this with the whole function",
            ),
        ),
        Construct::ArraySize => (
            Code::InvalidArraySize,
            advice(
                "computed or missing array sizes",
                "write a whole number",
                "an array is declared as in `int a[10];`",
            ),
        ),
        Construct::ParameterArraySize => (
            Code::InvalidArraySize,
            advice(
                "sizes on array parameters",
                "write `[]`",
                "pass the length as another parameter: `int f(int a[], int n)`",
            ),
        ),
        Construct::EmptyParameterList => (
            Code::InvalidParameterList,
            advice(
                "empty parameter list `()`",
                "write `(void)`",
                "a function without parameters is declared as in `int f(void)`",
            ),
        ),
        Construct::UnnamedParameter => (
            Code::InvalidParameterList,
            advice(
                "parameters without a name",
                "name this one",
                "a parameter is declared as in `int n` or `int a[]`",
            ),
        ),
        Construct::VoidAmongParameters => (
            Code::InvalidParameterList,
            advice(
                "`void` beside other parameters",
                "remove it",
                "`(void)` means that there are no parameters",
            ),
        ),
        _ => (
            Code::InvalidParameterList,
            advice(
                "`...`",
                "list every parameter",
                "to pass any number of values, pass an array and its length",
            ),
        ),
    }
}

fn quoted(kind: SyntaxKind) -> String {
    format!("`{}`", if kind == BOOL_KW { "bool" } else { kind.spelling().unwrap_or_default() })
}

fn directive(text: &str, dialect: Dialect) -> Advice {
    let (reader, writer) = (dialect.reader(), dialect.writer());
    match text[1..].trim_start() {
        rest if rest.starts_with("include") => advice(
            "`#include`",
            "remove this line",
            format!("`{reader}` and `{writer}` are built in"),
        ),
        rest if rest.starts_with("define") && dialect.has.feature(Feature::Const) => {
            advice("`#define`", "use a constant", "for `#define N 10`, write `const int N = 10;`")
        }
        rest if rest.starts_with("define") => advice(
            "`#define`",
            "write the value itself, or use a variable",
            "the size of an array must be a plain number",
        ),
        _ => advice(
            "preprocessor",
            "remove this line",
            "a comment starts with `/*` and ends with `*/`",
        ),
    }
}

fn statement(keyword: SyntaxKind) -> Advice {
    let (remedy, help) = match keyword {
        FOR_KW => ("write a `while` loop", FOR_AS_WHILE),
        DO_KW => (
            "write a `while` loop",
            "for `do { ... } while (c);`, write `again = 1; while (again) { ... if (c) again = 1; else again = 0; }`",
        ),
        SWITCH_KW => {
            ("write `if` and `else if`", "write `if (x == 1) ... else if (x == 2) ... else ...`")
        }
        BREAK_KW => (
            "end the loop through its condition",
            "for `while (1) { if (c) break; ... }`, write `done = 0; while (done == 0) { if (c) done = 1; else { ... } }`; or `return` from the function",
        ),
        CONTINUE_KW => (
            "put the rest of the loop's body under an `else`",
            "for `if (c) continue; ...`, write `if (c) { } else { ... }`",
        ),
        _ => {
            return advice(
                "`goto` or labels",
                "use `while` and `if`",
                "a jump back is a loop, and a jump ahead is an `if`",
            );
        }
    };
    advice(quoted(keyword), remedy, help)
}

fn unary(operator: SyntaxKind, dialect: Dialect) -> Advice {
    match operator {
        BANG if dialect.has.feature(Feature::TildeNot) => {
            advice("`!`", "write `~`", "for `!(a < b)`, write `~(a < b)`")
        }
        MINUS => advice(
            "unary minus",
            "subtract from zero",
            "for `-x`, write `0 - x`, in parentheses if it is an operand",
        ),
        PLUS => advice("unary plus", "remove it", "`+` stands only between two operands"),
        PLUS_PLUS => advice(
            "`++`",
            "write `x = x + 1`",
            "an assignment is the only way to change a variable",
        ),
        MINUS_MINUS => advice(
            "`--`",
            "write `x = x - 1`",
            "an assignment is the only way to change a variable",
        ),
        BANG => advice(
            "`!`",
            "compare with zero",
            "for `!x`, write `x == 0`, in parentheses if it is an operand",
        ),
        SIZEOF_KW => advice(
            "`sizeof`",
            "keep the length in a variable",
            "pass the length of an array as another parameter",
        ),
        TILDE => advice("`~`", "use arithmetic", "for `~x`, write `(0 - x - 1)`"),
        _ => pointers(),
    }
}

fn binary(operator: SyntaxKind) -> Advice {
    let (remedy, help) = match operator {
        PERCENT => (
            "write `a - a / b * b`",
            "for `a % b`, write `(a - a / b * b)`; first put an operand into a variable unless it is a name or a number",
        ),
        // Bare nested `if`s would take an `else` from each other, and arithmetic never stops early.
        AMP_AMP => (
            "set a flag with two nested `if`s",
            "for `if (a && b) ...`, write `ok = 0; if (a) if (b) ok = 1; if (ok) ...`; for a `while`, set `ok` before the loop and again at the end of its body",
        ),
        PIPE_PIPE => (
            "set a flag with `if` and `else if`",
            "for `if (a || b) ...`, write `ok = 0; if (a) ok = 1; else if (b) ok = 1; if (ok) ...`; for a `while`, set `ok` before the loop and again at the end of its body",
        ),
        QUESTION => {
            return advice(
                "`?:`",
                "write `if` and `else`",
                "for `x = c ? a : b;`, write `if (c) x = a; else x = b;`",
            );
        }
        COMMA => {
            return advice(
                "comma operator",
                "write separate statements",
                "a comma only separates arguments and parameters",
            );
        }
        ARROW => {
            return advice(
                "pointers, and so no `->`",
                "write `.` after a structure",
                "a member is named as in `p.x`",
            );
        }
        DOT => {
            return advice(
                "structures",
                "use a variable or an array for each member",
                "the only compound type is the array",
            );
        }
        SHL => ("multiply by a power of two", "for `x << 3`, write `((x) * 8)`"),
        SHR => {
            ("divide by a power of two", "for `x >> 3`, write `((x) / 8)`, unless `x` is negative")
        }
        PLUS_EQ => ("write `x = x + y`", "`=` is the only assignment"),
        MINUS_EQ => ("write `x = x - y`", "for `x -= a + b`, write `x = x - (a + b)`"),
        STAR_EQ => ("write `x = x * y`", "for `x *= a + b`, write `x = x * (a + b)`"),
        SLASH_EQ => ("write `x = x / y`", "for `x /= a + b`, write `x = x / (a + b)`"),
        PERCENT_EQ => {
            ("write `x = x - x / y * y`", "for `x %= a + b`, write `x = x - x / (a + b) * (a + b)`")
        }
        _ => (
            "use arithmetic",
            "no operator works on single bits; `x / 2` drops the lowest, and `x * 2` adds one",
        ),
    };
    advice(quoted(operator), remedy, help)
}

fn specifier(keyword: SyntaxKind, dialect: Dialect) -> Advice {
    let remedy = match keyword {
        FLOAT_KW => return floats(),
        UNION_KW if dialect.has.feature(Feature::Structs) => "use a structure",
        VOID_KW => "let the function return an `int`",
        STRUCT_KW | UNION_KW => "use a variable or an array for each member",
        DOUBLE_KW if dialect.has.feature(Feature::Float) => "use `float`",
        TYPEDEF_KW => "write the type itself",
        _ if keyword.is_type_keyword() => "use `int`",
        _ => "remove it",
    };
    advice(quoted(keyword), remedy, format!("a declaration starts with {}", types_of(dialect)))
}

fn pointers() -> Advice {
    advice(
        "pointers",
        "use an array",
        "an array is passed by reference, so a function can change it",
    )
}

fn floats() -> Advice {
    advice("`float` numbers", "use `int`", "every number is an integer")
}
