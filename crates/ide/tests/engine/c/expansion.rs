//! Lexing, and the cases in which expansion and cutting get in each other's way.

use expect_test::{Expect, expect};
use sema_ide::{TreeOptions, TreeView};

use super::{Disk, place, preprocessed, settings, spelled, syntax_errors};

fn expanded(text: &str, pedantic: bool) -> String {
    let (host, file) = Disk::default().open(text, settings(pedantic));
    let analysis = host.analysis();
    assert_eq!(spelled(&analysis, file), text);
    syntax_errors(&analysis, file) + &preprocessed(&analysis, file)
}

/// The lexer looks for splices a stretch at a time.
#[test]
fn a_splice_is_found_at_any_distance() {
    for length in (480..540).chain(1000..1060) {
        let blanks = format!("int{}ab\\\ncd;\n", " ".repeat(length));
        let names =
            format!("#if 0\n{}\\\n#else\n#endif\nint ab??/\ncd;\n", "é ".repeat(length / 3));
        for text in [blanks, names] {
            assert_eq!(expanded(&text, true).trim_start(), "int abcd;\n", "{text:?}");
        }
    }
}

#[test]
fn a_splice_can_stand_anywhere() {
    let text = "#include <stdbool.h>\n#define J(a, b) a %:%: b\n/* c */ bool J(x, \\u00e9) = 1.5e+3 <= L'\\n'; // d\nchar *s = \"a\\\"b\";\n";
    let expected = "_Bool xé = 1.5e+3 <= L'\\n';\nchar *s = \"a\\\"b\";\n";
    for splice in ["", "\\\n", "\\\r\n", "\\\r", "??/\n", "\\\n\\\n"] {
        // A line feed after a lone CR would be part of the splice.
        let places =
            (0..text.len()).filter(|&at| splice != "\\\r" || !text[at..].starts_with('\n'));
        for at in places {
            let spliced = [&text[..at], splice, &text[at..]].concat();
            assert_eq!(expanded(&spliced, true).trim_start(), expected, "{spliced:?}");
        }
    }
}

#[test]
fn trigraphs_are_on_only_when_pedantic() {
    assert_eq!(expanded("char *s = \"??!\";", false), "char *s = \"??!\";\n");
    let text = "??=define N 1 ??! ??-2 ??' 3\nint a??(??) = ??< N ??>; char *s = \"???!??/n\";";
    assert_eq!(expanded(text, true), "int a[] = { 1 | ~2 ^ 3 }; char *s = \"?|\\n\";\n");
}

#[test]
fn digraphs_keep_their_spelling() {
    let text = "%:define S(x) %:x\nchar *a<:1:> = <% S(<:) %>;";
    assert_eq!(expanded(text, true), "char *a<:1:> = <% \"<:\" %>;\n");
}

#[test]
fn a_universal_name_is_its_character() {
    assert_eq!(expanded("#define \\u00e9 1\nint a = é + \\U000000E9;", true), "int a = 1 + 1;\n");
}

#[test]
fn every_line_end_counts_once() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "#define N 1 // n\n/*\n*/\\\n\nint a = N + __LINE__;\n".replace('\n', end);
        assert_eq!(expanded(&text, true), "int a = 1 + 5;\n");
    }
}

/// The diagnostics, the place of each item, and the printed program.
fn check(text: &str, headers: &[(&str, &str)], expected: Expect) {
    let (host, file) = Disk::new(headers).open(text, settings(false));
    let analysis = host.analysis();
    assert_eq!(spelled(&analysis, file), text);
    let nodes = analysis.tree(file, &TreeOptions::new(TreeView::Abstract)).unwrap();
    let items = nodes.iter().filter(|node| node.depth == 1);
    let items: String =
        items.map(|it| format!("{} {}\n", it.kind, place(&analysis, it.location))).collect();
    expected.assert_eq(&(syntax_errors(&analysis, file) + &items + &analysis.print(file).unwrap()));
}

#[test]
fn a_macro_gives_several_items() {
    check(
        "#define BOTH(T) typedef int T; T a;\nBOTH(U)\nU b;",
        &[],
        expect![[r#"
        DECLARATION main.c:2:1-2:8
        DECLARATION main.c:2:1-2:8
        DECLARATION main.c:3:1-3:5
        typedef int U;
        U a;
        U b;
    "#]],
    );
}

#[test]
fn a_macro_gives_unbalanced_braces() {
    check(
        "#define OPEN(f) int f(void) {\n#define SHUT }\nOPEN(g) return 1; SHUT\nint a;",
        &[],
        expect![[r#"
            FUNCTION_DEFINITION main.c:3:1-3:23
            DECLARATION main.c:4:1-4:7
            int g(void) {
                return 1;
            }

            int a;
        "#]],
    );
}

#[test]
fn a_function_defines_a_macro() {
    check(
        "int N;\nint f(void) { return N +\n#define N 2\nN; }\nint a = N;",
        &[],
        expect![[r#"
        DECLARATION main.c:1:1-1:7
        FUNCTION_DEFINITION main.c:2:1-4:5
        DECLARATION main.c:5:1-5:11
        int N;

        int f(void) {
            return N + 2;
        }

        int a = 2;
    "#]],
    );
}

#[test]
fn a_conditional_gives_a_function_two_heads() {
    check(
        "#if 0\nint f(int a) {\n#else\nint f(long a) {\n#endif\nreturn a; }",
        &[],
        expect![[r#"
        FUNCTION_DEFINITION main.c:4:1-6:12
        int f(long a) {
            return a;
        }
    "#]],
    );
}

#[test]
fn lines_have_their_values() {
    let text = "void f(int a) {\nswitch (a) { case __LINE__:\ncase __LINE__: a = __LINE__; } }\n";
    check(
        text,
        &[],
        expect![[r#"
        FUNCTION_DEFINITION main.c:1:1-3:33
        void f(int a) {
            switch (a) {
                case 2:
                case 3:
                    a = 3;
            }
        }
    "#]],
    );
    check(
        "#line 70 \"x.c\"\nchar *f(void) { return __FILE__ + __LINE__; }",
        &[],
        expect![[r#"
        FUNCTION_DEFINITION main.c:2:1-2:46
        char *f(void) {
            return "x.c" + 70;
        }
    "#]],
    );
}

#[test]
fn the_counter_and_pushed_macros_cross_chunks() {
    let text = "#define N 7\nint a = __COUNTER__;\n_Pragma(\"push_macro(\\\"N\\\")\")\n#undef N\n\
                int N = __COUNTER__;\n#pragma pop_macro(\"N\")\nint b = N;";
    check(
        text,
        &[],
        expect![[r#"
        DECLARATION main.c:2:1-2:21
        DECLARATION main.c:5:1-5:21
        DECLARATION main.c:7:1-7:11
        int a = 0;
        int N = 1;
        int b = 7;
    "#]],
    );
}

#[test]
fn a_header_is_included_inside_a_declaration() {
    let text = "#define X(n) n,\nenum e {\n#include \"x.h\"\n};\n#undef X\n#define X(n) #n,\n\
                char *names[] = {\n#include \"x.h\"\n};";
    check(
        text,
        &[("x.h", "X(A) X(B)")],
        expect![[r#"
        DECLARATION main.c:2:1-4:3
        DECLARATION main.c:7:1-9:3
        enum e {
            A,
            B,
        };

        char *names[] = {"A", "B",};
    "#]],
    );
}

#[test]
fn a_header_ends_inside_a_declaration() {
    check(
        "#include \"x.h\"\nb;\nint c;",
        &[("x.h", "int a; static long")],
        expect![[r#"
        DECLARATION main.c:1:10-2:3
        DECLARATION main.c:3:1-3:7
        int a;
        static long b;
        int c;
    "#]],
    );
}

#[test]
fn a_stray_brace_ends_at_the_next_function() {
    let text = "#define each(i) while (i)\nvoid f(int i) {\n    if (i) {\neach(i) { }\n}\nvoid g(void) { }";
    check(
        text,
        &[],
        expect![[r#"
            main.c:5:2-5:2 error: a `}` is missing at or before this point [unclosed-brace]
                main.c:3:12-3:13: this `{` is never closed, to judge by the indentation
            FUNCTION_DEFINITION main.c:2:1-5:2
            FUNCTION_DEFINITION main.c:6:1-6:17
            void f(int i) {
                if (i) {
                    while (i) {}
                }

            void g(void) {}
        "#]],
    );
}

#[test]
fn an_unclosed_comment_takes_the_rest_of_its_line() {
    check(
        "int a;\nvoid f(void) { /* open\n}\nint b;",
        &[],
        expect![[r#"
            main.c:2:16-2:18 error: this comment is never closed [unclosed-comment]
            DECLARATION main.c:1:1-1:7
            FUNCTION_DEFINITION main.c:2:1-3:2
            DECLARATION main.c:4:1-4:7
            int a;

            void f(void) {}

            int b;
        "#]],
    );
}

#[test]
fn a_limit_ends_the_unit() {
    check(
        "int a;\n#include \"main.c\"\nint b c;",
        &[],
        expect![[r#"
            main.c:2:10-2:18 error: includes nest more than 200 deep; does a header include itself? [limit-exceeded]
                main.c:2:10-2:18: in the header included here
            DECLARATION main.c:1:1-1:7
            int a;
        "#]],
    );
}

#[test]
fn units_read_one_header_each_in_its_own_way() {
    let mut host = Disk::new(&[("x.h", "T a;")]).host();
    let files = ["int", "long"].map(|ty| {
        let text = format!("#define T {ty}\n#include \"x.h\"");
        host.open(format!("{ty}.c"), &text, settings(false)).unwrap()
    });
    assert_eq!(preprocessed(&host.analysis(), files[0]), "int a;\n");
    host.close(files[0]).unwrap();
    assert_eq!(preprocessed(&host.analysis(), files[1]), "long a;\n");
}
