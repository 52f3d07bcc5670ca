//! Each fix at the cursor is applied, and the errors that are left are listed.

mod deletion;
mod safety;

use expect_test::{Expect, expect};
use sema_ide::{AnalysisHost, FileId, Language, MainRule, Settings, Severity, TextRange};

use super::{check_each, open_fragment};

/// C finds only the headers that are built in.
fn open_in(language: Language, text: &str) -> (AnalysisHost, FileId) {
    let (mut host, mut settings) = (AnalysisHost::new(), Settings::new(language));
    settings.main = Some(MainRule::Optional);
    let file = host.open("main.c", text, settings).unwrap();
    (host, file)
}

#[track_caller]
fn check(fixtures: &[&str], expect: Expect) {
    check_each(fixtures, expect, |it| {
        let fixes = it.analysis.fixes(it.file, TextRange::empty(it.cursor)).unwrap();
        let applied = fixes.iter().map(|fix| {
            let (mut host, file) = open_fragment(&it.text);
            host.apply(&fix.edits).unwrap();
            let (text, left) =
                (host.analysis().text(file).unwrap(), host.analysis().diagnostics(file).unwrap());
            assert!(
                !it.text.contains('\r') || !text.replace("\r\n", "").contains(['\r', '\n']),
                "{text:?}"
            );
            let errors = left.iter().filter(|it| it.severity == Severity::Error);
            let errors: String = errors.map(|it| format!("left: {}\n", it.code)).collect();
            format!(
                "{}{}\n{text}\n{errors}",
                fix.title,
                if fix.is_safe { "" } else { " (a guess)" }
            )
        });
        applied.collect()
    });
}

#[track_caller]
fn check_none(fixtures: &[&str]) {
    for marked in fixtures {
        let it = super::Fixture::new(marked);
        let diagnostics = it.analysis.diagnostics(it.file).unwrap();
        let is_reported =
            diagnostics.iter().any(|found| found.location.range.contains_inclusive(it.cursor));
        assert!(is_reported, "nothing to fix in {marked}");
        assert_eq!(
            it.analysis.fixes(it.file, TextRange::empty(it.cursor)),
            Ok(Vec::new()),
            "{marked}"
        );
    }
}

#[test]
fn spelling() {
    check(
        &[
            "void f(int count) { $0cuont = 1; }",
            "int f(void) { $0retrun 1; }",
            "void f(int i, int a[]) { i = 1$0 }",
            "int x$0",
            "void f(int i) {\n    i = 1$0\n\nint g(void) { return 1; }",
            "void f(int i, int a[]) { output(i$0; }",
            "void f(int i) { while (i $0{ } }",
            "void f(int i, int a[]) { i = 1$0； }",
            "void f(int i, int a[]) { i =$0 1; }",
            "int x; $0// note\nint y;",
            "void f$0() { }",
            "void f(void) { }$0;",
        ],
        expect![[r#"
            void f(int count) { $0cuont = 1; }
              => Write `count` (a guess)
                 void f(int count) { count = 1; }
                 Declare `int cuont` (a guess)
                 void f(int count) { int cuont; cuont = 1; }
            int f(void) { $0retrun 1; }
              => Write `return`
                 int f(void) { return 1; }
            void f(int i, int a[]) { i = 1$0 }
              => Insert `;`
                 void f(int i, int a[]) { i = 1; }
            int x$0
              => Insert `;`
                 int x;
            void f(int i) {
                i = 1$0

            int g(void) { return 1; }
              => Insert `;`
                 void f(int i) {
                     i = 1;

                 int g(void) { return 1; }
                 left: unclosed-brace
            void f(int i, int a[]) { output(i$0; }
              => Insert `)` (a guess)
                 void f(int i, int a[]) { output(i); }
            void f(int i) { while (i $0{ } }
              => Insert `)` (a guess)
                 void f(int i) { while (i) { } }
            void f(int i, int a[]) { i = 1$0； }
              => Write `;`
                 void f(int i, int a[]) { i = 1; }
            void f(int i, int a[]) { i =$0 1; }
              => Write a plain space
                 void f(int i, int a[]) { i = 1; }
            int x; $0// note
            int y;
              => Write `/* ... */`
                 int x; /* note */
                 int y;
            void f$0() { }
              => Write `(void)`
                 void f(void) { }
            void f(void) { }$0;
              => Remove it (a guess)
                 void f(void) { }
        "#]],
    );
}

#[test]
fn declaring() {
    check(
        &[
            "void f(int i, int a[]) {\n    int k; /* note */\n    $0total = 1.5;\n}",
            "void f(int i, int a[]) { $0row[0] = 1; }",
            "void f(int i, int a[]) { f(1, $0row); }",
            "void f(int i, int a[]) { int k = $0total; }",
        ],
        expect![[r#"
            void f(int i, int a[]) {
                int k; /* note */
                $0total = 1.5;
            }
              => Declare `float total` (a guess)
                 void f(int i, int a[]) {
                     int k; /* note */
                     float total;
                     total = 1.5;
                 }
            void f(int i, int a[]) { $0row[0] = 1; }
              => Declare `int row[10]` (a guess)
                 void f(int i, int a[]) { int row[10]; row[0] = 1; }
            void f(int i, int a[]) { f(1, $0row); }
              => Declare `int row[10]` (a guess)
                 void f(int i, int a[]) { int row[10]; f(1, row); }
            void f(int i, int a[]) { int k = $0total; }
              => Assign the values after the declarations
                 void f(int i, int a[]) { int k; k = total; }
                 left: undeclared-name
                 Declare `int total` (a guess)
                 void f(int i, int a[]) { int total; int k = total; }
                 left: initializer
        "#]],
    );
}

#[test]
fn splitting() {
    check(
        &[
            "int a$0, b[2];",
            "void f(void) { int y = $0x; int x; }",
            "void f(int i, int a[]) {\n    int x $0= 1, y;\n    int z = x;\n    i = z;\n}",
            "void f(int i, int a[]) { int b[] $0= {1, 2}; }",
        ],
        expect![[r#"
            int a$0, b[2];
              => Declare one name at a time
                 int a; int b[2];
            void f(void) { int y = $0x; int x; }
              => Assign the values after the declarations
                 void f(void) { int y; int x; y = x; }
            void f(int i, int a[]) {
                int x $0= 1, y;
                int z = x;
                i = z;
            }
              => Assign the values after the declarations
                 void f(int i, int a[]) {
                     int x;
                     int y;
                     int z;
                     x = 1;
                     z = x;
                     i = z;
                 }
            void f(int i, int a[]) { int b[] $0= {1, 2}; }
              => Assign the values after the declarations
                 void f(int i, int a[]) { int b[2]; b[0] = 1; b[1] = 2; }
        "#]],
    );
}

#[test]
fn moving_up() {
    check(
        &[
            "void f(int i, int a[]) {\n    int x;\n    i = 1;\n    $0int y; /* note */\n    y = 1;\n}",
            "void f(int i, int a[]) {\n    i = 1; // note\n    $0int y; y = 1;\n}",
            "void f(int i, int a[]) { i = 1; int y $0= i; }",
            "void f(int i, int a[]) { $0y = 1; int y; }",
            "void f(int i) {\n    f(i);\n    $0int x; int y;\n    int z = 1;\n    int f;\n    int last;\n}",
            "void f(void) { $0g(); }\n\n/* Of g. */\nvoid g(void) { }\n",
            "int a; /* Of a. */\nvoid f(void) { $0x = 1; }\nint x; /* Of x. */\nint b;",
        ],
        expect![[r#"
            void f(int i, int a[]) {
                int x;
                i = 1;
                $0int y; /* note */
                y = 1;
            }
              => Move the declaration to the top of its block
                 void f(int i, int a[]) {
                     int x;
                     int y; /* note */
                     i = 1;
                     y = 1;
                 }
            void f(int i, int a[]) {
                i = 1; // note
                $0int y; y = 1;
            }
              => Move the declaration to the top of its block
                 void f(int i, int a[]) {
                     int y;
                     i = 1; // note
                     y = 1;
                 }
                 left: line-comment
            void f(int i, int a[]) { i = 1; int y $0= i; }
              => Move the declaration to the top of its block
                 void f(int i, int a[]) { int y; i = 1; y = i; }
            void f(int i, int a[]) { $0y = 1; int y; }
              => Move the declaration to the top of its block
                 void f(int i, int a[]) { int y; y = 1; }
            void f(int i) {
                f(i);
                $0int x; int y;
                int z = 1;
                int f;
                int last;
            }
              => Move the declarations to the top of their block
                 void f(int i) {
                     int x;
                     int y;
                     int z;
                     int last;
                     f(i);
                     z = 1;
                     int f;
                 }
                 left: late-declaration
            void f(void) { $0g(); }

            /* Of g. */
            void g(void) { }

              => Move `g` above this function
                 /* Of g. */
                 void g(void) { }

                 void f(void) { g(); }
            int a; /* Of a. */
            void f(void) { $0x = 1; }
            int x; /* Of x. */
            int b;
              => Move `x` above this function (a guess)
                 int a; /* Of a. */
                 int x; /* Of x. */
                 void f(void) { x = 1; }
                 int b;
        "#]],
    );
}

#[test]
fn loops() {
    check(
        &[
            "void f(int i, int a[]) {\n    $0for (i = 0; i < 3; i++) {\n        a[i] = 0;\n    }\n}",
            "void f(int i, int a[]) {\n    $0for (int k = 0; k < 3; k += 2)\n        a[k] = 0;\n}",
            "void f(int i, int a[]) {\n    $0for (i = 0; i < 3; i++) {}\n}",
            "void f(int i, int a[]) { if (i) $0for (i = 0, a[0] = 1; ; --i) output(i); else i = 1; }",
            "void f(int i, int a[]) { $0for (; a[i]; i++); }",
            "void f(int i, int a[]) { $0for (; a[i]; i++); output(i); }",
        ],
        expect![[r#"
            void f(int i, int a[]) {
                $0for (i = 0; i < 3; i++) {
                    a[i] = 0;
                }
            }
              => Write a `while` loop
                 void f(int i, int a[]) {
                     i = 0;
                     while (i < 3) {
                         a[i] = 0;
                         i = i + 1;
                     }
                 }
            void f(int i, int a[]) {
                $0for (int k = 0; k < 3; k += 2)
                    a[k] = 0;
            }
              => Write a `while` loop
                 void f(int i, int a[]) {
                     {
                         int k;
                         k = 0;
                         while (k < 3) {
                             a[k] = 0;
                             k = k + 2;
                         }
                     }
                 }
            void f(int i, int a[]) {
                $0for (i = 0; i < 3; i++) {}
            }
              => Write a `while` loop
                 void f(int i, int a[]) {
                     i = 0;
                     while (i < 3) {
                         i = i + 1;
                     }
                 }
            void f(int i, int a[]) { if (i) $0for (i = 0, a[0] = 1; ; --i) output(i); else i = 1; }
              => Write a `while` loop
                 void f(int i, int a[]) { if (i) { i = 0; a[0] = 1; while (1) { output(i); i = i - 1; } } else i = 1; }
            void f(int i, int a[]) { $0for (; a[i]; i++); }
              => Write a `while` loop (a guess)
                 void f(int i, int a[]) { while (a[i]) { i = i + 1; } }
            void f(int i, int a[]) { $0for (; a[i]; i++); output(i); }
              => Remove the `;` after `)` (a guess)
                 void f(int i, int a[]) { for (; a[i]; i++) output(i); }
                 left: unsupported-statement
                 Write a `while` loop (a guess)
                 void f(int i, int a[]) { while (a[i]) { i = i + 1; } output(i); }
        "#]],
    );
}

#[test]
fn operators() {
    check(
        &[
            "void f(int i, int a[]) { i$0++; }",
            "void f(int i, int a[]) { a[i$0--] = 1; }",
            "void f(int i, int a[]) { i = 2 * $0++i; }",
            "void f(int i, int a[]) { i $0*= i + 1; }",
            "void f(int i, int a[]) { i = 2 * $0-i; }",
            "int f(int i) { return$0-i; }",
        ],
        expect![[r#"
            void f(int i, int a[]) { i$0++; }
              => Write `i = i + 1`
                 void f(int i, int a[]) { i = i + 1; }
            void f(int i, int a[]) { a[i$0--] = 1; }
              => Write `(i = i - 1) + 1`
                 void f(int i, int a[]) { a[(i = i - 1) + 1] = 1; }
            void f(int i, int a[]) { i = 2 * $0++i; }
              => Write `(i = i + 1)`
                 void f(int i, int a[]) { i = 2 * (i = i + 1); }
            void f(int i, int a[]) { i $0*= i + 1; }
              => Write `i = i * (i + 1)`
                 void f(int i, int a[]) { i = i * (i + 1); }
            void f(int i, int a[]) { i = 2 * $0-i; }
              => Write `(0 - i)`
                 void f(int i, int a[]) { i = 2 * (0 - i); }
            int f(int i) { return$0-i; }
              => Write `0 - i`
                 int f(int i) { return 0 - i; }
        "#]],
    );
}

#[test]
fn none_that_would_change_the_meaning() {
    check_none(&[
        "void f(int i, int a[]) { a[input()]$0++; }",
        "void f(float x) { output(x$0++); }",
        "void f(int i, int a[]) { $0for (; i; i++) { continue; } }",
        "void f(int i, int a[]) { $0for (; i; i++) { int i; } }",
        "void f(int i, int a[]) { $0for (; i /* why */; i++) { } }",
        "void f(int i, int a[]) { $0for (; i; i++) { i = 1 } }",
        "int x; void f(void) { x = 1; $0int x; }",
        "int x; void f(void) { int y $0= x; int x; }",
        "void f(int i, int a[]) { int b[3] $0= {1}; }",
        "void f(int i, int a[]) { i = 2; $0b[0] = 1; int b[i]; }",
        "int x $0= 1;",
        "int x $0= 1; void main(void) { int x; }",
        "int y; int x $0= y; void main(void) { int y; }",
        "void main(void) { } int x $0= 1;",
        "void f(int i, int a[]) { int x$0, /* why */ y; }",
        "void f(int i, int a[]) { $0missing(1); }",
        "void f(void) { $0g(); } void g(void) { f(); }",
        "void f(void) { $0g(); }\nvoid g(void) {",
    ]);
}

#[test]
fn the_smallest_int() {
    check(
        &["void f(int x) { x=$0-2147483648; }", "void f(int x) { x = 1 * $0-(2147483648); }"],
        expect![[r#"
            void f(int x) { x=$0-2147483648; }
              => Write `0 - 2147483647 - 1`
                 void f(int x) { x=0 - 2147483647 - 1; }
            void f(int x) { x = 1 * $0-(2147483648); }
              => Write `(0 - 2147483647 - 1)`
                 void f(int x) { x = 1 * (0 - 2147483647 - 1); }
        "#]],
    );
}

#[test]
fn values_of_globals() {
    check(
        &[
            "int g$0=5;\nvoid main(void) {\n    int x;\n    x = g;\n}",
            "int g$0=5, a[] = {1, 2};\nvoid main(void) {\n}",
            "int a; int b $0= a; void main(void) { a = 1; output(b); }",
        ],
        expect![[r#"
            int g$0=5;
            void main(void) {
                int x;
                x = g;
            }
              => Assign at the top of `main` (a guess)
                 int g;
                 void main(void) {
                     int x;
                     g = 5;
                     x = g;
                 }
            int g$0=5, a[] = {1, 2};
            void main(void) {
            }
              => Assign at the top of `main` (a guess)
                 int g; int a[2];
                 void main(void) {
                     g = 5;
                     a[0] = 1;
                     a[1] = 2;
                 }
            int a; int b $0= a; void main(void) { a = 1; output(b); }
              => Assign at the top of `main` (a guess)
                 int a; int b; void main(void) { a = 1; b = a; output(b); }
        "#]],
    );
}
