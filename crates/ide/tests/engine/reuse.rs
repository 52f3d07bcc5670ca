//! Exactly which queries each kind of edit runs, and which it only revalidates.

use std::collections::BTreeMap;

use expect_test::{Expect, expect};
use sema_ide::{AnalysisHost, FileId, Language, Settings};

use crate::support::{diagnostics, open, range};

const PROGRAM: &str = "\
int total;
int twice(int n) {
    return 2 * n * n;
}
int other(int n) {
    return n + total;
}
void main(void) {
    output(twice(4));
}
";

/// A line for each chunk. A query that was only revalidated stands in parentheses.
pub(crate) fn work_in(
    language: Language,
    text: &str,
    change: impl FnOnce(&mut AnalysisHost, FileId),
) -> String {
    let settings = Settings::new(language);
    let mut host = AnalysisHost::with_query_log();
    let file = host.open("test.cm", text, settings.clone()).unwrap();
    host.analysis().diagnostics(file).unwrap();
    host.take_query_runs();

    change(&mut host, file);
    host.analysis().diagnostics(file).unwrap();
    let mut subjects: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for run in host.take_query_runs() {
        let query = if run.executed { run.query } else { format!("({})", run.query) };
        subjects.entry(run.subject.unwrap_or("-".into())).or_default().push(query);
    }

    let analysis = host.analysis();
    let (fresh, fresh_file) = open(&analysis.text(file).unwrap(), settings);
    assert_eq!(diagnostics(&analysis, file), diagnostics(&fresh.analysis(), fresh_file));
    let line = |(subject, mut queries): (String, Vec<String>)| {
        queries.sort_by_key(|query| (query.starts_with('('), query.clone()));
        format!("{subject}: {}\n", queries.join(" "))
    };
    subjects.into_iter().map(line).collect()
}

fn work_after(text: &str, change: impl FnOnce(&mut AnalysisHost, FileId)) -> String {
    work_in(Language::CMinus, text, change)
}

fn work_of_edit(text: &str, old: &str, new: &str) -> String {
    let start = text.find(old).unwrap();
    work_after(text, |host, file| host.edit(file, range(start, start + old.len()), new).unwrap())
}

fn check(old: &str, new: &str, expected: Expect) {
    expected.assert_eq(&work_of_edit(PROGRAM, old, new));
}

#[test]
fn a_body_edit_touches_no_other_function() {
    check(
        "2 * n",
        "n + n",
        expect![[r#"
            -: (entry_problem)
            twice: body findings imports infer lowered problems report scopes shallow (items)
        "#]],
    );
}

#[test]
fn a_body_edit_does_the_same_work_in_a_long_file() {
    let more: String =
        (0..500).map(|n| format!("int f{n}(void) {{ return twice(1); }}\n")).collect();
    for new in ["n + n", "totl", "{", "2 *"] {
        let long = work_of_edit(&format!("{PROGRAM}{more}"), "2 * n", new);
        assert_eq!(long, work_of_edit(PROGRAM, "2 * n", new), "{new}");
    }
}

#[test]
fn an_item_that_nothing_uses_costs_the_same_in_a_long_file() {
    let more: String =
        (0..500).map(|n| format!("int f{n}(void) {{ return twice(1); }}\n")).collect();
    let long = PROGRAM.replace("void main", &format!("{more}void main"));
    for new in ["int added;\n", "int added", "void added(void) { }\n", "void added(void) {\n"] {
        let work = |text: &str| work_of_edit(text, "int other", &format!("{new}int other"));
        assert_eq!(work(&long), work(PROGRAM), "{new}");
    }
}

#[test]
fn a_comment_infers_nothing() {
    check(
        "int twice",
        "/* Doubles. */\nint twice",
        expect![[r#"
            -: (entry_problem)
            twice: body lowered report (findings) (imports) (infer) (items) (problems) (scopes) (shallow)
        "#]],
    );
}

#[test]
fn a_misspelled_name() {
    check(
        "n + total",
        "n + totl",
        expect![[r#"
            -: (entry_problem)
            other: body imports infer lowered problems report scopes shallow (items)
        "#]],
    );
}

#[test]
fn a_stray_brace_stays_in_its_function() {
    check(
        "return 2",
        "{ return 2",
        expect![[r#"
            -: (entry_problem)
            twice: body imports infer lowered problems report scopes shallow (items)
        "#]],
    );
}

#[test]
fn a_signature_edit_infers_only_the_function_and_its_callers() {
    check(
        "twice(int n)",
        "twice(float n)",
        expect![[r#"
            -: entry_problem (items)
            main: deep findings imports infer problems shallow (body) (items) (lowered) (report) (scopes)
            twice: body findings imports infer items lowered problems report scopes shallow
        "#]],
    );
}

#[test]
fn a_changed_global_infers_only_its_users() {
    check(
        "int total",
        "float total",
        expect![[r#"
            -: entry_problem (items)
            main: (items)
            other: findings imports infer problems shallow (body) (items) (lowered) (report) (scopes)
            total: body findings imports infer items lowered problems report scopes shallow
        "#]],
    );
}

#[test]
fn a_new_function_infers_no_other() {
    check(
        "int other",
        "void added(void) { }\nint other",
        expect![[r#"
            -: entry_problem (items)
            added: body findings imports infer items lowered problems report scopes shallow
            main: (items)
        "#]],
    );
}

#[test]
fn a_deleted_function_infers_only_its_callers() {
    check(
        "int twice(int n) {\n    return 2 * n * n;\n}\n",
        "",
        expect![[r#"
            -: entry_problem (items)
            main: imports infer problems report shallow (body) (items) (lowered) (scopes)
        "#]],
    );
}

#[test]
fn sending_the_whole_text_costs_what_the_edit_does() {
    let send = |text: &str| work_after(PROGRAM, |host, file| host.set_text(file, text).unwrap());
    assert_eq!(send(PROGRAM), "-: (entry_problem)\n");
    assert_eq!(send(&PROGRAM.replace("2 * n", "n + n")), work_of_edit(PROGRAM, "2 * n", "n + n"));
}
