//! Exactly which queries each kind of edit to C runs. Above all, which functions it infers again.

use std::collections::BTreeMap;

use expect_test::{Expect, expect};
use sema_ide::AnalysisHost;

use super::{Disk, settings};
use crate::support::{diagnostics, range};

const ASSERT: &str = "\
void fail(const char *text, int line);
#define assert(x) ((x) ? (void)0 : fail(#x, __LINE__))
";

const HEADER: &str = "\
#define IDLE_THERE 1
extern int idle_there;
struct point { int x, y; };
";

const PROGRAM: &str = "\
#include <assert.h>
#include \"point.h\"
#define IDLE_HERE 1
int idle_here;
int twice(int n) {
    return 2 * n * n;
}
int left(struct point *p) {
    return p->x;
}
int checked(int n) {
    assert(n > 0);
    return twice(n);
}
";

/// Edits whichever file holds `old`. Gives a line for each chunk. A query that was only revalidated
/// stands in parentheses.
fn work_of_edit(program: &str, old: &str, new: &str) -> String {
    let disk = Disk::new(&[("system/assert.h", ASSERT), ("point.h", HEADER)]);
    let mut host = AnalysisHost::with_query_log().with_file_system(disk.clone());
    let file = host.open("main.c", program, settings(false)).unwrap();
    assert_eq!(host.analysis().diagnostics(file).unwrap(), []);
    host.take_query_runs();

    if let Some(start) = program.find(old) {
        host.edit(file, range(start, start + old.len()), new).unwrap();
    } else {
        assert!(HEADER.contains(old));
        disk.write("point.h", &HEADER.replace(old, new));
        host.reload_headers();
    }
    let found = diagnostics(&host.analysis(), file);
    let mut subjects: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for run in host.take_query_runs() {
        let query = if run.executed { run.query } else { format!("({})", run.query) };
        subjects.entry(run.subject.unwrap_or("-".into())).or_default().push(query);
    }

    let (fresh, fresh_file) = disk.open(&host.analysis().text(file).unwrap(), settings(false));
    assert_eq!(found, diagnostics(&fresh.analysis(), fresh_file));
    let line = |(subject, mut queries): (String, Vec<String>)| {
        queries.sort_by_key(|query| (query.starts_with('('), query.clone()));
        format!("{subject}: {}\n", queries.join(" "))
    };
    subjects.into_iter().map(line).collect()
}

/// `inferred` stands apart from the snapshot, so that a careless update cannot add to it.
#[track_caller]
fn check(old: &str, new: &str, inferred: &[&str], expected: Expect) {
    let work = work_of_edit(PROGRAM, old, new);
    expected.assert_eq(&work);
    let lines = work.lines().filter(|line| line.contains(" infer"));
    assert_eq!(lines.filter_map(|line| line.split(':').next()).collect::<Vec<_>>(), inferred);
}

#[test]
fn a_body_edit_infers_no_other_function() {
    check(
        "2 * n",
        "n + n",
        &["twice"],
        expect![[r#"
            -: (entry_problem)
            twice: body findings imports infer known_entities lowered problems report scopes shallow (has_inclusions) (head)
        "#]],
    );
}

#[test]
fn a_body_edit_does_the_same_work_in_a_long_file() {
    let more: String =
        (0..500).map(|n| format!("int f{n}(void) {{ return twice(1); }}\n")).collect();
    for new in ["n + n", "idle_her", "n.x", "2 *"] {
        let long = work_of_edit(&format!("{PROGRAM}{more}"), "2 * n", new);
        assert_eq!(long, work_of_edit(PROGRAM, "2 * n", new), "{new}");
    }
}

#[test]
fn a_blank_line_above_an_assert_infers_nothing() {
    check(
        "int checked",
        "\nint checked",
        &[],
        expect![[r#"
            -: (entry_problem)
            checked: has_inclusions report (body) (cases) (deep) (findings) (head) (imports) (infer) (known_entities) (lowered) (problems) (scopes) (shallow)
            fail: (body) (has_inclusions) (head) (lowered) (shallow)
            twice: (body) (has_inclusions) (imports) (infer) (known_entities) (lowered) (scopes) (shallow)
        "#]],
    );
    check(
        "    return 2",
        "\n    return 2",
        &[],
        expect![[r#"
            -: (entry_problem)
            twice: has_inclusions report (body) (findings) (head) (imports) (infer) (known_entities) (lowered) (problems) (scopes) (shallow)
        "#]],
    );
}

#[test]
fn an_unused_macro_infers_nothing() {
    check(
        "IDLE_HERE 1",
        "IDLE_HERE 22",
        &[],
        expect![[r#"
            -: report (body) (entry_problem) (findings) (head) (imports) (infer) (known_entities) (lowered) (problems) (scopes) (shallow)
        "#]],
    );
    check(
        "IDLE_THERE 1",
        "IDLE_THERE 22",
        &[],
        expect![[r#"
            -: (entry_problem)
            idle_there: report (body) (findings) (head) (imports) (infer) (known_entities) (lowered) (problems) (scopes) (shallow)
        "#]],
    );
}

#[test]
fn an_unused_declaration_infers_only_itself() {
    check(
        "int idle_here",
        "long idle_here",
        &["idle_here"],
        expect![[r#"
            -: (entry_problem)
            idle_here: body findings head imports infer known_entities lowered problems report scopes shallow
        "#]],
    );
    check(
        "int idle_there",
        "long idle_there",
        &["idle_there"],
        expect![[r#"
            -: (entry_problem)
            idle_there: body findings head imports infer known_entities lowered problems report scopes shallow
        "#]],
    );
}

#[test]
fn a_changed_structure_infers_only_what_looks_into_it() {
    // A header is one chunk, which goes by the first name in it.
    check(
        "int x, y",
        "long x, y",
        &["idle_there", "left"],
        expect![[r#"
            -: record_before (entry_problem)
            idle_there: body findings head imports infer known_entities lowered problems report scopes shallow
            left: findings imports infer known_entities problems shallow (body) (has_inclusions) (lowered) (report) (scopes)
        "#]],
    );
}

#[test]
fn a_changed_signature_infers_only_the_function_and_its_callers() {
    check(
        "twice(int n)",
        "twice(long n)",
        &["checked", "twice"],
        expect![[r#"
            -: (entry_problem)
            checked: cases deep findings imports infer known_entities problems shallow (body) (has_inclusions) (lowered) (report) (scopes)
            fail: (body) (has_inclusions) (head) (lowered) (shallow)
            twice: body findings has_inclusions head imports infer known_entities lowered problems report scopes shallow
        "#]],
    );
}

#[test]
fn a_new_member_concerns_only_those_that_need_more_than_a_member() {
    let program = "struct s { int a; };\nint get(struct s *p) { return p->a; }\nint size(void) { return sizeof(struct s); }\n";
    expect![[r#"
        -: record_before (entry_problem)
        s: body findings head imports infer known_entities lowered problems report scopes shallow
        size: findings imports infer known_entities problems shallow (body) (has_inclusions) (lowered) (report) (scopes)
    "#]]
    .assert_eq(&work_of_edit(program, "int a", "int b; int a"));
}
