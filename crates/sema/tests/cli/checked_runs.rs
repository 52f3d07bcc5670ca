//! What a run says where its language leaves the result undefined.

use expect_test::expect;

use crate::folder::Folder;

/// The output, the run's own messages with their places, and the status.
fn run(name: &str, text: &str, options: &str) -> String {
    let outcome = Folder::with(&[(name, text)]).run(&format!("run {options}{name}"));
    let lines = Vec::from_iter(outcome.stderr.lines());
    let own = lines
        .windows(2)
        .filter(|pair| pair[0].starts_with("warning:") || pair[0].starts_with("error:"));
    let messages: String = own.map(|pair| format!("{} {}\n", pair[0], pair[1].trim())).collect();
    format!("{}{messages}exit {}\n", outcome.stdout, outcome.status)
}

#[test]
fn an_unset_read_warns_once_for_each_place_and_fails_a_strict_run() {
    let text = "int sum(int a[]) { return a[0] + a[2]; }
void main(void) {
    int a[3]; int i;
    a[0] = 1; i = 0;
    while (i < 2) { output(sum(a)); i = i + 1; }
}";
    expect![[r#"
        1
        1
        warning: `a[2]` of `main` is read before it has been given a value --> a.cm:1:34
        exit 0
        error: `a[2]` of `main` is read before it has been given a value --> a.cm:1:34
        exit 3
    "#]]
    .assert_eq(&[run("a.cm", text, ""), run("a.cm", text, "--strict ")].concat());
}

#[test]
fn a_variable_is_unset_again_each_time_its_block_is_entered() {
    let text = "int main() {
    int i = 0;
    while (i < 2) { int kept; if (i == 0) kept = 5; putint(kept); i = i + 1; }
    putch(10);
    return 0;
}";
    expect![[r#"
        55
        warning: `kept` is read before it has been given a value --> a.sy:3:60
        exit 0
    "#]]
    .assert_eq(&run("a.sy", text, ""));
}

#[test]
fn copying_a_structure_reads_nothing_but_keeps_what_is_unset() {
    let text = "struct P { int x; int y; };
int main() {
    struct P a, b;
    a.x = 1; b = a;
    write(b.x);
    write(b.y);
    return 0;
}";
    expect![[r#"
        1
        0
        warning: `b.y` is read before it has been given a value --> a.cmm:6:11
        exit 0
    "#]]
    .assert_eq(&run("a.cmm", text, ""));
}

#[test]
fn only_a_missing_result_that_is_used_warns() {
    let text = "int f(int n) { if (n) return 1; }\nvoid main(void) { f(0);\noutput(f(0)); }";
    expect![[r#"
        0
        warning: the result of `f` is used, but it has ended without `return` --> a.cm:3:8
        exit 0
    "#]]
    .assert_eq(&run("a.cm", text, ""));
}

#[test]
fn overflow_wraps_unless_the_run_is_strict() {
    let program = |value| {
        format!(
            "int main() {{ int most = 2147483647, least = -most - 1; putint({value}); putch(10); return 0; }}"
        )
    };
    let values =
        ["most + 1", "least - 1", "most * 2", "-least", "least / -1", "most * 2.0", "most - 1 + 1"];
    let runs = values.map(|value| {
        [run("a.sy", &program(value), ""), run("a.sy", &program(value), "--strict ")].concat()
    });
    expect![[r#"
        -2147483648
        exit 0
        error: overflow: 2147483647 + 1 does not fit in a 32-bit integer --> a.sy:1:63
        exit 3
        2147483647
        exit 0
        error: overflow: -2147483648 - 1 does not fit in a 32-bit integer --> a.sy:1:63
        exit 3
        -2
        exit 0
        error: overflow: 2147483647 * 2 does not fit in a 32-bit integer --> a.sy:1:63
        exit 3
        -2147483648
        exit 0
        error: overflow: -(-2147483648) does not fit in a 32-bit integer --> a.sy:1:63
        exit 3
        -2147483648
        exit 0
        error: overflow: -2147483648 / -1 does not fit in a 32-bit integer --> a.sy:1:63
        exit 3
        2147483647
        exit 0
        error: overflow: 4294967300.0 does not fit in a 32-bit integer --> a.sy:1:63
        exit 3
        2147483647
        exit 0
        2147483647
        exit 0
    "#]]
    .assert_eq(&runs.concat());
}

#[test]
fn the_result_of_main_can_be_the_status() {
    assert_eq!(run("a.sy", "int main() { return -2; }", "--exit-with-result "), "exit 254\n");
    assert_eq!(run("a.sy", "int main() { return -2; }", ""), "exit 0\n");
}
