//! The features in SysY and C--, where those differ from C-Minus.

use expect_test::expect;
use sema_ide::{Language, Settings};

use super::{Fixture, check_each_with};
use crate::support::open;

/// C-- if it has a structure, and else SysY.
fn fixture(marked: &str) -> Fixture {
    let language =
        |text: &str| if text.contains("struct") { Language::CMinusMinus } else { Language::SysY };
    let (text, cursor) = (marked.replace("$0", ""), marked.find("$0").unwrap() as u32);
    let (host, file) = open(&text, Settings::new(language(&text)));
    Fixture { analysis: host.analysis(), file, text, cursor: cursor.into() }
}

#[test]
fn hover() {
    let fixtures = [
        "const int N = 2 * 3; int a[$0N];",
        "const int N = 2; int $0a[N][N + 1];",
        "int main() { return $0getint(); }",
        "int main() { $0putf(\"a\"); }",
        "struct P { float x; }; int f(struct P p) { p.$0x; }",
    ];
    check_each_with(
        fixture,
        &fixtures,
        expect![[r#"
        const int N = 2 * 3; int a[$0N];
          => const int N | global variable | value: 6
        const int N = 2; int $0a[N][N + 1];
          => int a[2][3] | global array
        int main() { return $0getint(); }
          => int getint(void) | built-in function | Reads an integer, as `scanf` does for `%d`.
        int main() { $0putf("a"); }
          => void putf(char format[], ...) | built-in function | Writes as `printf` does. Its first argument is a string.
        struct P { float x; }; int f(struct P p) { p.$0x; }
          => float x | member of struct P
    "#]],
        |at| {
            let hover = at.analysis.hover(at.file, at.cursor).unwrap().unwrap();
            [vec![hover.code], hover.notes, Vec::from_iter(hover.documentation)]
                .concat()
                .join(" | ")
        },
    );
}

#[test]
fn completion() {
    let fixtures = [
        "$0",
        "int main() { while (1) { co$0 } }",
        "const int size = 2; int a[si$0",
        "struct P { int x, y; }; int f(struct P p) { p.$0 }",
        "struct P { int x; }; int f() { struct $0 }",
    ];
    check_each_with(
        fixture,
        &fixtures,
        expect![[r#"
            $0
              => int | float | void | const | ${1:int} ${2:name}(${3:}) {$0} | int main() {$0}
            int main() { while (1) { co$0 } }
              => const | continue
            const int size = 2; int a[si$0
              => size | starttime()$0 | stoptime()$0
            struct P { int x, y; }; int f(struct P p) { p.$0 }
              => x | y
            struct P { int x; }; int f() { struct $0 }
              => P
        "#]],
        |at| {
            let items = at.analysis.completions(at.file, at.cursor).unwrap().items;
            Vec::from_iter(
                items
                    .into_iter()
                    .map(|item| item.snippet.unwrap_or(item.label).replace(['\n', '\t'], "")),
            )
            .join(" | ")
        },
    );
}

#[test]
fn rename() {
    let fixtures = [
        "int f() { return 1; } int main() { int f = $0f(); return f; }",
        "const int $0N = 2; int a[N]; int f(int b[][N]) { return N; }",
        "struct P { int $0x; }; struct Q { int x; }; int f(struct P p, struct Q q) { return p.x + q.x; }",
        "struct $0P { int x; }; int f(struct P p) { return p.x; }",
        "struct $0P { int x; }; int fresh;",
        "struct $0P { int x; }; int f() { int fresh; return fresh; }",
        "struct fresh { int x; }; int f() { int $0n; return n; }",
        "struct P { int x; }; int $0f(int n); int f(int n) { return f(n); }",
    ];
    check_each_with(
        fixture,
        &fixtures,
        expect![[r#"
            int f() { return 1; } int main() { int f = $0f(); return f; }
              => int «f»() { return 1; } int main() { int f = «f»(); return f; }
            const int $0N = 2; int a[N]; int f(int b[][N]) { return N; }
              => const int «N» = 2; int a[«N»]; int f(int b[][«N»]) { return «N»; }
            struct P { int $0x; }; struct Q { int x; }; int f(struct P p, struct Q q) { return p.x + q.x; }
              => struct P { int «x»; }; struct Q { int x; }; int f(struct P p, struct Q q) { return p.«x» + q.x; }
            struct $0P { int x; }; int f(struct P p) { return p.x; }
              => struct «P» { int x; }; int f(struct «P» p) { return p.x; }
            struct $0P { int x; }; int fresh;
              => cannot rename: `fresh` is already declared in that scope, on line 1
            struct $0P { int x; }; int f() { int fresh; return fresh; }
              => cannot rename: `fresh` is already declared in that scope, on line 1
            struct fresh { int x; }; int f() { int $0n; return n; }
              => cannot rename: `fresh` is already declared in that scope, on line 1
            struct P { int x; }; int $0f(int n); int f(int n) { return f(n); }
              => struct P { int x; }; int «f»(int n); int «f»(int n) { return «f»(n); }
        "#]],
        |at| match at.analysis.rename(at.file, at.cursor, "fresh") {
            Ok(edits) => at.mark(edits.iter().map(|edit| (edit.location.range, String::new()))),
            Err(refusal) => refusal.to_string(),
        },
    );
}
