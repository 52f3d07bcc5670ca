//! `sema test` and `sema generate`.

use expect_test::expect;

use crate::folder::{Folder, INVALID};

const DOUBLE: &str = "void main(void) { output(2 * input()); }";

fn mixed_results() -> Folder {
    Folder::with(&[
        ("broken.cm", INVALID),
        ("broken.out", "1\n"),
        ("chatty.cm", "void main(void) { while (1) output(1); }"),
        ("chatty.out", ""),
        ("endless.cm", "void main(void) { while (1) { } }"),
        ("endless.out", ""),
        ("library.c", "int f(void);"),
        ("lonely.cm", DOUBLE),
        ("result.sy", "int main() { putint(1); return 259; }"),
        ("result.out", "1\n4\n"),
        ("saved.cm", DOUBLE),
        ("saved.in", "\u{FEFF}21\r\n"),
        ("saved.out", "\u{FEFF}42  \r\n\r\n"),
        ("unset.cm", "void main(void) { int x; output(x); }"),
        ("unset.out", "0"),
        ("whole.sy", "int main() { return -1; }"),
        ("whole.out", "-1"),
        ("wrong<&>.cm", DOUBLE),
        ("wrong<&>.in", "2"),
        ("wrong<&>.out", "5\u{1b}\n"),
    ])
}

#[test]
fn each_format_tells_why_a_test_has_failed() {
    let folder = mixed_results();
    let run =
        |format| folder.run(&format!("test --max-steps 100000 --max-output 100 --format {format}"));
    expect![[r#"
        FAIL  broken.cm: it does not compile: line 1: `x` is not declared
        FAIL  chatty.cm: line 1: the output is longer than the limit of 100 bytes
        FAIL  endless.cm: line 1: the program has not ended within the step limit of 100000
        skip  lonely.cm: there is no .out file
        FAIL  result.sy: the result of `main` differs
              expected: 4
              found:    3
        ok    unset.cm
              warning: line 1: `x` is read before it has been given a value
        FAIL  wrong<&>.cm: line 1 of the output differs
              expected: 5\u{1b}
              found:    4
        passed 3 of 8 tests, and skipped 1
        exit 1
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites tests="9" failures="5" errors="0" skipped="1">
          <testsuite name="sema test" tests="9" failures="5" errors="0" skipped="1">
            <testcase classname="broken.cm" name="broken.cm"><failure message="it does not compile: line 1: `x` is not declared"></failure></testcase>
            <testcase classname="chatty.cm" name="chatty.cm"><failure message="line 1: the output is longer than the limit of 100 bytes"></failure></testcase>
            <testcase classname="endless.cm" name="endless.cm"><failure message="line 1: the program has not ended within the step limit of 100000"></failure></testcase>
            <testcase classname="lonely.cm" name="lonely.cm"><skipped message="there is no .out file"></skipped></testcase>
            <testcase classname="result.sy" name="result.sy"><failure message="the result of `main` differs">expected: 4
        found:    3</failure></testcase>
            <testcase classname="saved.cm" name="saved.cm"></testcase>
            <testcase classname="unset.cm" name="unset.cm"><system-err>warning: line 1: `x` is read before it has been given a value</system-err></testcase>
            <testcase classname="whole.sy" name="whole.sy"></testcase>
            <testcase classname="wrong&lt;&amp;&gt;.cm" name="wrong&lt;&amp;&gt;.cm"><failure message="line 1 of the output differs">expected: 5\u{1b}
        found:    4</failure></testcase>
          </testsuite>
        </testsuites>
        exit 1
    "#]].assert_eq(&[run("human").transcript(), run("junit").transcript()].concat());
    let json: serde_json::Value = serde_json::from_str(&run("json").stdout).unwrap();
    assert_eq!([&json["passed"], &json["failed"], &json["skipped"]], [3, 5, 1]);
    assert_eq!(json["programs"][8]["tests"][0]["difference"]["found"], "4");
}

#[test]
fn submissions_share_cases_and_make_a_table() {
    let folder = Folder::with(&[
        ("cases/one.in", "1"),
        ("cases/one.out", "2"),
        ("cases/two.in", "2"),
        ("cases/two.out", "4"),
        ("=sum.cm", DOUBLE),
        ("a/square.cm", "void main(void) { int n; n = input(); output(n * n); }"),
        ("b, c.cm", INVALID),
        ("c/misnamed.cm.txt", DOUBLE),
    ]);
    let runs = ["human", "csv"]
        .map(|format| folder.run(&format!("test --cases cases --format {format}")).transcript());
    expect![[r#"
        FAIL  a/square.cm on one: line 1 of the output differs
              expected: 2
              found:    1
        FAIL  b, c.cm: it does not compile: line 1: `x` is not declared
        FAIL  c: the folder has no program
        passed 3 of 8 tests
        exit 1
        file,passed,tests,first failure,warning
        '=sum.cm,2,2,,
        a/square.cm,1,2,one: line 1 of the output differs,
        "b, c.cm",0,2,one: it does not compile: line 1: `x` is not declared,
        c,0,2,one: the folder has no program,
        exit 1
    "#]]
    .assert_eq(&runs.concat());
}

#[test]
fn a_folder_without_tests_is_no_success() {
    assert_eq!(Folder::with(&[("a.cm", DOUBLE)]).run("test").status, 2);
}

#[cfg(unix)]
#[test]
fn a_compiler_is_compared_with_the_machine() {
    let folder = Folder::with(&[
        ("it's $(a) name.cm", DOUBLE),
        ("it's $(a) name.in", "4"),
        ("invalid.cm", INVALID),
        ("undefined.cm", "void main(void) { int x; output(x); }"),
    ]);
    let sema = env!("CARGO_BIN_EXE_sema");
    let commands = [
        format!("'{sema}' pcode '{{}}' > {{out}}.pcode && '{sema}' run \"{{out}}.pcode\""),
        "echo 7 # {}".to_owned(),
        "echo no >&2; exit 1 # {}".to_owned(),
        "kill -9 $$ # {}".to_owned(),
        "yes # {}".to_owned(),
    ];
    let against = |command: &str, options| {
        let mut sema = folder.command(&format!("test --max-output 1000 {options}--against"));
        sema.arg(command);
        folder.finish(sema, "").transcript()
    };
    expect![[r#"
        skip  undefined.cm: its output is not known: line 1: `x` is read before it has been given a value
        passed 2 of 2 tests, and skipped 1
        exit 0
        FAIL  invalid.cm: the compiler accepts an invalid program: line 1: `x` is not declared
        FAIL  it's $(a) name.cm: line 1 of the output differs
              expected: 8
              found:    7
        skip  undefined.cm: its output is not known: line 1: `x` is read before it has been given a value
        passed 0 of 2 tests, and skipped 1
        exit 1
        FAIL  it's $(a) name.cm: the command exits with status 1, though the program is valid
              | no
        skip  undefined.cm: its output is not known: line 1: `x` is read before it has been given a value
        passed 1 of 2 tests, and skipped 1
        exit 1
        FAIL  invalid.cm: the command has crashed (signal: 9 (SIGKILL))
        FAIL  it's $(a) name.cm: the command has crashed (signal: 9 (SIGKILL))
        skip  undefined.cm: its output is not known: line 1: `x` is read before it has been given a value
        passed 0 of 2 tests, and skipped 1
        exit 1
        FAIL  invalid.cm: the output is longer than the limit of 1000 bytes
        FAIL  it's $(a) name.cm: the output is longer than the limit of 1000 bytes
        skip  undefined.cm: its output is not known: line 1: `x` is read before it has been given a value
        passed 0 of 2 tests, and skipped 1
        exit 1
    "#]].assert_eq(&commands.map(|command| against(&command, "")).concat());
    let endless = against("sleep 1000 & sleep 1000 # {}", "--timeout 0.1 ");
    assert_eq!(endless.matches("has not ended within the limit of 0.1 s").count(), 2, "{endless}");
    assert_eq!(
        against(&format!("'{sema}' check {{}}"), "--check-only "),
        "passed 3 of 3 tests\nexit 0\n"
    );
}

#[cfg(unix)]
#[test]
fn a_failing_run_is_no_rejection_and_a_wrong_dialect_no_pass() {
    let folder = Folder::with(&[
        ("invalid.sy", "int main() { return x; }"),
        ("valid.sy", "int main() { return 1; }"),
    ]);
    let against = |command: &str, options: &str| {
        let mut sema = folder.command(&format!("test {options} --against"));
        sema.arg(command);
        folder.finish(sema, "").transcript()
    };
    expect![[r#"
        FAIL  invalid.sy: the compiler accepts an invalid program: line 1: `x` is not declared
        passed 1 of 2 tests
        exit 1
        FAIL  valid.sy: the compiler exits with status 1, though the program is valid
        passed 1 of 2 tests
        exit 1
    "#]]
    .assert_eq(&[against("true {}", "--run false"), against("false {}", "--run false")].concat());
    assert!(folder.run("generate --lang guelph --out g").stderr.contains("--lang guelph"));
    assert!(against("false {}", "g").ends_with("passed 0 of 1 test\nexit 2\n"));
}

#[test]
fn generated_tests_pass_and_replace_no_file() {
    let folder = Folder::with(&[]);
    for _ in 0..2 {
        assert_eq!(folder.run("generate --lang sysy --count 3 --out t").status, 0);
    }
    assert_eq!(folder.run("test --strict t").transcript(), "passed 3 of 3 tests\nexit 0\n");
    folder.write("t/test002.sy", "mine");
    assert_eq!(folder.run("generate --lang sysy --count 3 --out t").status, 2);
    assert_eq!(std::fs::read_to_string(folder.path("t/test002.sy")).unwrap(), "mine");
    assert_ne!(folder.run("generate --seed 1").stdout, folder.run("generate --seed 2").stdout);
}
