//! Which fixes are applied unasked. In a fixture, `«old→new»` is an edit that must be made.

use std::io;
use std::path::Path;

use sema_ide::{AnalysisHost, Code, FileId, Language, Level, Settings};

use super::open_in;
use crate::support::{ShowOnFailure, range};

/// The text before the marked edits, and after them.
fn versions(marked: &str) -> [String; 2] {
    [0, 1].map(|side| {
        let parts = marked.split(['«', '»']);
        parts.map(|part| part.split('→').nth(side).unwrap_or(part)).collect()
    })
}

/// The library must offer as safe only what the host would apply.
#[track_caller]
fn check_host((mut host, file): (AnalysisHost, FileId), expected: &str) {
    let text = host.analysis().text(file).unwrap();
    let _shown = ShowOnFailure(&text);
    assert_ne!(host.analysis().diagnostics(file).unwrap(), [], "nothing to fix");
    let safe = host.analysis().safe_fixes(file).unwrap();
    let applied = host.apply_safe_fixes(file).unwrap();
    assert_eq!(host.analysis().text(file).unwrap(), expected);
    assert_eq!((applied == 0, safe.is_empty()), (text == expected, text == expected));
}

#[track_caller]
fn check(language: Language, template: &str, fixtures: &[&str]) {
    for fixture in fixtures {
        for line_end in ["\n", "\r\n"] {
            let [text, expected] =
                versions(&template.replace('$', fixture).replace('\n', line_end));
            check_host(open_in(language, &text), &expected);
        }
    }
}

const FUNCTION: &str =
    "int f(int n) { return n; }\nint g(int a, int b, int c) {\n    $\n    return a;\n}\n";

#[track_caller]
fn check_in_cminus_and_c(statements: &[&str]) {
    check(Language::CMinus, FUNCTION, statements);
    check(Language::C99, FUNCTION, statements);
}

#[test]
fn a_semicolon_between_two_whole_statements() {
    let fixtures = [
        "a = b«→;»\n    f(a)«→;»\n    b = 1«→;»",
        "int x«→;»\n    int y«→;»\n    x = y = 1;",
        "if (a)\n        b = 1«→;»\n    else b = 2«→;» /* why */\n    c = 3;",
        "a = 1«→;» b = 2«→;» c = 3;",
        "while (a)\n    { a = b«→;»\n      f(a)«→;» }",
        "a = b«→;»\n      if (a) b = 1;",
    ];
    check_in_cminus_and_c(&fixtures);
}

#[test]
fn no_semicolon_where_something_else_may_be_missing() {
    let fixtures = [
        "a = b\n        f(c);",
        "a = b\n    c;",
        "a = b\n    c * 2;",
        "a\n    b = c;",
        "a = b c = 1;",
        "if (a) b = 1 c = 2;",
        "f(a)\n        b = 1;",
        "f(a)\n        return b;",
        "f(a)\n    { b = 1; }",
        "return b\n    f(c);",
        "a = (b + c) // 2;",
        "a = b // c\n    f(a);",
    ];
    check_in_cminus_and_c(&fixtures);
    check(Language::C99, FUNCTION, &["int x = 1 b = 2;", "a = 1\n#ifdef WIDE\n    + 2;\n#endif"]);
}

#[test]
fn a_mistake_that_was_held_back_stops_no_fix() {
    let fixtures = [
        "int unused«→;»\n    a = b / 0;",
        "int total;\n    a = totl«→;»\n    total = 1;",
        "a = f(b, c)«；→;»",
        "a = f«（→(»b«）→);»",
    ];
    check_in_cminus_and_c(&fixtures);
    let rewritten =
        ["«for (; a && b; )→while (a && b)» { a = 0; }", "a = «-b→(0 - b)» + «-c→(0 - c)»;"];
    check(Language::CMinus, FUNCTION, &rewritten);
}

#[test]
fn comments_and_operators_of_cminus() {
    let fixtures = [
        "a = b; «// 2→/* 2 */»",
        "if (a) «// c→/* c */»\n        b = 1;",
        "a = b«→;» «// a copy→/* a copy */»",
        "a = b // 2\n        + c;",
        "a = - b;",
        "a =- b;",
        "a = b «–→-» c;",
        "–a;",
    ];
    check(Language::CMinus, FUNCTION, &fixtures);
}

#[test]
fn no_rewrite_hides_a_mistake() {
    let fixtures = [
        "for (a = 0; a < 3; a++);\n        f(a);",
        "for (a = 0; a < 3; a++)\n        f(a);\n        f(b);",
        "for (a = 0; a < 3; a++) {\n        if (b) { f(a);\n    }",
        "a;\n    int x;\n    x = 1;",
    ];
    check(Language::CMinus, FUNCTION, &fixtures);
    let files = [
        "void f(void) { i = 1; }\nint i;",
        "#include \"list.cm\"\nint i;",
        "«#include <stdio.h>→»\nint i;",
    ];
    check(Language::CMinus, "$", &files);
}

#[test]
fn a_keyword_only_for_a_word_that_is_no_name() {
    let both = ["«retrun→return» b;", "«whle→while» (a) { a = 0; }", "«itn→int» x;"];
    check_in_cminus_and_c(&both);
    check(
        Language::CMinus,
        FUNCTION,
        &["«retrun→return»(b);", "rerun(b);", "whlie(a);", "uint x;"],
    );
    check(
        Language::CMinus,
        "$",
        &["void whle(int a) { }\nvoid f(int a) {\n    whle(a)\n    a = 1;\n}"],
    );
    check(Language::C99, "$", &["STATIC int x;", "Long x;", "gdouble x;"]);
}

#[test]
fn a_member_access_only_if_the_operand_is_right() {
    let template = "struct s { int x, *y; };\nint f(struct s *p, struct s v) {\n    return $;\n}\n";
    let fixtures = ["p«.→->»x", "v.x + v«->→.»x", "2 * p«.→->»x", "v->x", "p[1].x + p.x", "*p.y"];
    check(Language::C99, template, &fixtures);
}

#[test]
fn pl0() {
    let fixtures = [
        "x «=→:=» 1«→;»\n    ! x«→;» ? y",
        "if x «:=→=» 1 then\n        y := 1«→;»\n    ! y",
        "if x = 1 then\n        y := 1\n        y := 2",
        "if x = 1 then y := 1 y := 2",
        "if x = 1 then\n    begin y := 1 end\n    begin y := 2 end",
        "x := y\n    x",
        "x := y // 2;\n    ! x",
        "x == 1",
        "x = 2 then ! x",
    ];
    check(Language::Pl0, "var x, y;\nbegin\n    $\nend.\n", &fixtures);
    let files = [
        "var x«→;»\nprocedure p«→;»\nbegin x := 1 end«→;»\nbegin call p end.",
        "ten = 10;\nvar x;\n! ten.",
    ];
    check(Language::Pl0, "$", &files);
}

const LACKS_SEMICOLON: &str = "int f(int a) {\n    a = 1\n    return a;\n}\n";

#[test]
fn none_in_c_with_anything_unknown() {
    let unknowns = [
        "#include \"absent.h\"",
        "#error not for this machine",
        "handle h;",
        "struct absent s;",
        "int size = PAGE_SIZE;",
        "DECLARE(x);",
        "void g(void) { LOCK(); }",
        "int g(int a) { return (a; }",
    ];
    for unknown in unknowns {
        for text in
            [format!("{unknown}\n{LACKS_SEMICOLON}"), format!("{LACKS_SEMICOLON}{unknown}\n")]
        {
            let (host, file) = open_in(Language::C99, &text);
            let fixes = host.analysis().fixes(file, range(0, text.len())).unwrap();
            assert!(fixes.iter().any(|fix| fix.title == "Insert `;`"), "{text}");
            assert!(fixes.iter().all(|fix| !fix.is_safe), "{text}");
            check_host((host, file), &text);
        }
    }
}

#[test]
fn an_unknown_counts_though_the_settings_allow_it() {
    let text = format!("void g(void) {{ LOCK(); }}\n{LACKS_SEMICOLON}");
    let (mut host, file) = open_in(Language::C99, &text);
    let mut settings = Settings::new(Language::C99);
    settings.levels.insert(Code::ImplicitFunction, Level::Allow);
    host.set_settings(file, settings).unwrap();
    check_host((host, file), &text);
}

#[test]
fn a_header_only_through_an_includer_that_reaches_it() {
    let mended = LACKS_SEMICOLON.replace("= 1", "= 1;");
    let includers = [
        (None, LACKS_SEMICOLON),
        (Some("#include \"a.h\"\n"), &mended),
        (Some("#if 0\n#include \"a.h\"\n#endif\n"), LACKS_SEMICOLON),
        (Some("#include \"absent.h\"\n#include \"a.h\"\n"), LACKS_SEMICOLON),
    ];
    for (includer, expected) in includers {
        let mut host = AnalysisHost::new().with_file_system(move |path: &Path| {
            let text = match path.to_str() {
                Some("a.c") => includer,
                Some("a.h") => Some(LACKS_SEMICOLON),
                _ => None,
            };
            text.map(str::to_owned).ok_or(io::ErrorKind::NotFound.into())
        });
        let mut settings = Settings::new(Language::C99);
        settings.included_by = includer.map(|_| "a.c".into());
        let file = host.open("a.h", LACKS_SEMICOLON, settings).unwrap();
        check_host((host, file), expected);
    }
}

#[test]
fn an_include_must_remove_its_error_and_add_none() {
    let fixtures = [
        "«→#include <stddef.h>\n#include <stdbool.h>\n»size_t n;\nbool b«→;»\nint c;",
        // The header is not there.
        "wint_t c; int f(void) { return iswalpha(c); }",
        // It would not help, or would clash.
        "#define NULL_\n#include <stddef.h>\n#undef NULL\nvoid *p = NULL;",
        "void *p = NULL;\ntypedef char size_t;",
        "#ifdef HAVE_CONFIG_H\n#include \"config.h\"\n#endif\nsize_t n;",
    ];
    check(Language::C99, "$\n", &fixtures);
}

#[test]
fn a_fix_that_fails_takes_no_other_with_it() {
    let fixtures = ["a = 1«→;»\n    b = 2;\n    output(“a”);\n    b = 2;\n    c = 3«→;»"];
    check(Language::CMinus, FUNCTION, &fixtures);
}
