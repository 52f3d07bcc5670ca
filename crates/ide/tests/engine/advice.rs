//! Help of the form "for `this`, write `that`" is followed to the letter, and the result is run.

use sema_ide::{Language, OprTable, RunOptions, Settings};

use crate::support::{ShowOnFailure, open};

/// What the help for the first mistake in `program` says to write for `pattern`.
#[track_caller]
fn advised(language: Language, program: &str, pattern: &str) -> String {
    let (host, file) = open(program, Settings::new(language));
    let help = host.analysis().first_diagnostics(file, 1).unwrap().remove(0).help.unwrap();
    let (_, rest) = help.split_once(&format!("for `{pattern}`, write `")).expect(&help);
    rest.split('`').next().unwrap().to_owned()
}

/// Replaces each word of `code` that is a placeholder.
fn fill(code: &str, placeholders: &[(&str, &str)]) -> String {
    let pieces = code.split_inclusive(|it: char| !it.is_alphabetic() && it != '.');
    let filled = pieces.map(|piece| {
        let word = piece.trim_end_matches(|it: char| !it.is_alphabetic() && it != '.');
        let found = placeholders.iter().find(|(name, _)| *name == word);
        found.map_or(piece.to_owned(), |(_, value)| piece.replacen(word, value, 1))
    });
    filled.collect()
}

#[track_caller]
fn output(language: Language, program: &str) -> String {
    let _shown = ShowOnFailure(program);
    let (host, file) = open(program, Settings::new(language));
    let (pcode, mut output) = (host.analysis().pcode(file, OprTable::Default).unwrap(), Vec::new());
    let mut options = RunOptions::default();
    options.max_steps = Some(10_000);
    assert_eq!(pcode.run(&b""[..], &mut output, &options).unwrap(), None);
    Vec::from_iter(String::from_utf8(output).unwrap().split_whitespace()).join(" ")
}

/// `seen` prints its argument, to show what is evaluated.
fn cminus(statements: &str) -> String {
    format!(
        "int seen(int v) {{ output(v); return v; }}\n\
         void main(void) {{ int ok; int done; int again; int i; int x; i = 0; x = 20; {statements} }}"
    )
}

/// `$` in `context` stands for `pattern`, and `expected` is what C prints.
#[track_caller]
fn check(context: &str, pattern: &str, placeholders: &[(&str, &str)], expected: &str) {
    let program = |code| cminus(&context.replace('$', &fill(code, placeholders)));
    let advice = advised(Language::CMinus, &program(pattern), pattern);
    assert_eq!(output(Language::CMinus, &program(&advice)), expected);
}

#[test]
fn logic_stops_early_and_keeps_its_else() {
    let cases = [
        (["seen(0)", "seen(0)"], "0 9", "0 0 9"),
        (["seen(0)", "seen(3)"], "0 9", "0 3 8"),
        (["seen(2)", "seen(0)"], "2 0 9", "2 8"),
        (["seen(2)", "seen(3)"], "2 3 8", "2 8"),
    ];
    for ([a, b], and, or) in cases {
        let placeholders = [("a", a), ("b", b), ("...", "output(8);")];
        check("$ else output(9);", "if (a && b) ...", &placeholders, and);
        check("$ else output(9);", "if (a || b) ...", &placeholders, or);
    }
}

#[test]
fn logic_in_a_loop_stops_early() {
    for (operator, a, b, expected) in
        [("&&", "i < 2", "seen(i + 5)", "5 6"), ("||", "i < 2", "seen(3 - i)", "1 0")]
    {
        let wrong = cminus(&format!("while ({a} {operator} {b}) i = i + 1;"));
        let advice = advised(Language::CMinus, &wrong, &format!("if (a {operator} b) ..."));
        let set = fill(advice.strip_suffix("if (ok) ...").unwrap(), &[("a", a), ("b", b)]);
        let mended = cminus(&format!("{set} while (ok) {{ i = i + 1; {set} }}"));
        assert_eq!(output(Language::CMinus, &mended), expected);
    }
}

#[test]
fn operators() {
    for (b, expected) in [("0", "9"), ("2", "8"), ("7", "9")] {
        let placeholders = [("a", "1"), ("b", b), ("c", "3"), ("...", "output(8);")];
        check("$ else output(9);", "if (a < b < c) ...", &placeholders, expected);
    }
    check("output($); output(($) + 1);", "!x", &[], "0 1");
    check("output(2 * $);", "~x", &[], "-42");
    check("output(100 - $);", "a % b", &[("a", "x"), ("b", "7")], "94");
    check("output($);", "x << 3", &[("x", "x + 1")], "168");
    check("output($);", "x >> 3", &[("x", "x + 4")], "3");
    for (operator, expected) in [("-", "14"), ("*", "120"), ("/", "3"), ("%", "2")] {
        check(
            "$; output(x);",
            &format!("x {operator}= a + b"),
            &[("a", "2"), ("b", "4")],
            expected,
        );
    }
    check("$ output(x);", "x = c ? a : b;", &[("c", "i < 1"), ("a", "4"), ("b", "5")], "4");
}

#[test]
fn statements() {
    let body = [("c", "(i = i + 1) > 2"), ("n", "2"), ("...", "output(i);")];
    check("$", "for (i = 0; i < n; i++) ...", &body, "0 1");
    check("$", "while (1) { if (c) break; ... }", &body, "1 2");
    check("while (i < 4) { $ }", "if (c) continue; ...", &body, "1 2");
    check("$", "do { ... } while (c);", &[("c", "(i = i + 1) < 2"), body[2]], "0 1");
}

#[test]
fn logic_in_pl0_keeps_its_else() {
    for (x, and, or) in [(0, "9", "9"), (1, "9", "8"), (2, "9", "8"), (3, "8", "8")] {
        for (pattern, expected) in [("if a and b then ...", and), ("if a or b then ...", or)] {
            let program = |code| {
                let code = fill(code, &[("a", "odd x"), ("b", "x > 1"), ("...", "! 8")]);
                format!("var x, ok; begin x := {x}; {code} else ! 9 end.")
            };
            let advice = advised(Language::Pl0, &program(pattern), pattern);
            assert_eq!(output(Language::Pl0, &program(&advice)), expected);
        }
    }
}
