//! The outline, folds and colours are kept in sections, and still equal those of a fresh host.

use std::sync::Arc;

use sema_ide::{AnalysisHost, ColumnUnit, FileId, Section, SemanticTokenKind, SymbolKind};

use super::generate::{self, HEADERS};
use super::{Disk, open, settings};
use crate::support::{ShowOnFailure, assert_same, for_seeds, range, sections};

/// Lines that change how other lines are coloured or described, in any order.
#[rustfmt::skip]
const LINES: &[&str] = &[
    "#define A 1", "#define A(x) x", "#undef A", "#define B A + n", "#define DROP(x)", "#define n(x) x",
    "#define int(x) x", "#define SPELL(x) #x", "#ifdef A\n#endif", "#if defined B || C\nint c;\n#endif",
    "#if 0\n#define C 2\nA\n#endif", "#define C 0", "#pragma push_macro(\"A\")", "#pragma pop_macro(\"A\")",
    "typedef int n;", "typedef char n[2];", "int n;", "int n(void) { return 0; }", "enum { n };", "extern int n[];",
    "n v;", "struct s;", "struct s { int m; };", "struct s { struct t *m; } *p;", "struct t { long k; };",
    "void f(void) {\n  DROP(A B n);\n}", "char *g(void) { return SPELL(A); }", "int h(void) { return n; }",
    "int i(void) { return p->m->k; }", "void j(void) { extern int n; }", "void k(struct s *q) { q->m; v; }",
    "/* é\n */ int a; int b;",
];

#[test]
fn lines_come_and_go() {
    for_seeds(40, |random| {
        let (mut host, file) = open("");
        let mut lines: Vec<String> = Vec::new();
        for _ in 0..40 {
            let first = random.usize(..=lines.len());
            let last = (first + usize::from(random.u32(..3) == 0)).min(lines.len());
            let line = random.choice(LINES).filter(|_| first == last || random.bool());
            let line = line.map(|line| format!("{line}\n"));
            let [start, end] = [first, last].map(|index| lines[..index].concat().len());
            host.edit(file, range(start, end), line.as_deref().unwrap_or("")).unwrap();
            lines.splice(first..last, line);
            let text = lines.concat();
            let _shown = ShowOnFailure(&text);
            let (fresh, fresh_file) = open(&text);
            assert_same(
                &sections(&host.analysis(), file),
                &sections(&fresh.analysis(), fresh_file),
            );
        }
    });
}

#[test]
fn any_edit_to_a_program() {
    for_seeds(40, |random| {
        let (disk, mut text) = (Disk::new(&HEADERS), generate::program(random));
        let (mut host, file) = disk.open(&text, settings(false));
        for _ in 0..15 {
            if random.u32(..8) == 0 {
                disk.write("a.h", &format!("{}{}\n", HEADERS[0].1, random.choice(LINES).unwrap()));
                host.reload_headers();
            } else {
                let (replaced, insert) = generate::edit(random, &text);
                host.edit(file, range(replaced.start, replaced.end), &insert).unwrap();
                text.replace_range(replaced, &insert);
            }
            let _shown = ShowOnFailure(&text);
            let (fresh, fresh_file) = disk.open(&text, settings(false));
            assert_same(
                &sections(&host.analysis(), file),
                &sections(&fresh.analysis(), fresh_file),
            );
        }
    });
}

#[test]
fn a_word_that_is_not_expanded_follows_its_macro() {
    let count_macros = |host: &AnalysisHost, file: FileId| {
        let all = host.analysis().semantic_token_sections(file, ColumnUnit::Utf8).unwrap();
        let tokens = all.iter().flat_map(|section| section.items.iter());
        tokens.filter(|token| token.kind == SemanticTokenKind::Name(SymbolKind::Macro)).count()
    };
    let text = "#define X 1\n#define DROP(x)\n#define B A\nvoid f(void) { DROP(A); }\n";
    let (mut host, file) = open(text);
    assert_eq!(count_macros(&host, file), 4);
    host.edit(file, range(8, 9), "A").unwrap();
    assert_eq!(count_macros(&host, file), 6);
}

#[test]
fn an_edit_in_a_body_replaces_only_its_sections() {
    fn kept<T>(before: &[Section<T>], after: &[Section<T>]) -> Vec<bool> {
        before.iter().zip(after).map(|(old, new)| Arc::ptr_eq(&old.items, &new.items)).collect()
    }
    let text =
        "int f(void) {\nreturn 1;\n}\nint g(void) {\nreturn 2;\n}\nint h(void) {\nreturn g();\n}";
    let (mut host, file) = open(text);
    let ask = |host: &AnalysisHost| {
        let (analysis, unit) = (host.analysis(), ColumnUnit::Utf16);
        let outline = analysis.outline_sections(file, unit).unwrap();
        let folds = analysis.fold_sections(file, unit).unwrap();
        (outline, folds, analysis.semantic_token_sections(file, unit).unwrap())
    };
    let before = ask(&host);
    let two = text.find('2').unwrap();
    host.edit(file, range(two, two), "\n").unwrap();
    let after = ask(&host);
    let all = [kept(&before.0, &after.0), kept(&before.1, &after.1), kept(&before.2, &after.2)];
    assert_eq!(all, [[true, false, true]; 3]);
    assert_eq!(after.0[2].start.line, before.0[2].start.line + 1);
}

#[test]
fn a_definition_is_in_the_outline_whatever_was_pushed_before_it() {
    let text = "#define A 1\n#pragma push_macro(\"A\")\nint a;\n#undef A\n#define A 2\n#pragma pop_macro(\"A\")\nint b;";
    let (host, file) = open(text);
    let outline = host.analysis().outline(file).unwrap();
    let declarations: Vec<_> = outline.iter().map(|item| &item.target.declaration).collect();
    assert_eq!(declarations, ["#define A 1", "int a", "#define A 2", "int b"]);
}
