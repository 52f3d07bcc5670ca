//! `sema pcode` and `sema run`.

use std::io::{BufRead, BufReader, Read, Write};

use expect_test::{expect, expect_file};
use sema_ide::{Code, Severity};

use crate::folder::{Folder, INVALID, VALID, test_data};

/// With settings that keep warnings out of what a run writes.
fn without_warnings(name: &str, text: &str) -> Folder {
    let warnings = Code::ALL.iter().filter(|it| it.default_severity() == Severity::Warning);
    let levels: String = warnings.map(|code| format!("{code} = 'allow'\n")).collect();
    Folder::with(&[(name, text), ("sema.toml", &format!("[warnings]\n{levels}"))])
}

fn run(name: &str, text: &str, input: &str) -> String {
    without_warnings(name, text).run_with_input(&format!("run {name}"), input).transcript()
}

/// The output, the first line of the error, and the status.
fn run_briefly(name: &str, text: &str, input: &str) -> (String, String, i32) {
    let outcome = without_warnings(name, text).run_with_input(&format!("run {name}"), input);
    (outcome.stdout, outcome.stderr.lines().next().unwrap_or_default().into(), outcome.status)
}

#[test]
fn golden_listings_and_runs() {
    let cases = [
        ("nested.pl0", "pcode --source-lines", "", "pcode"),
        ("nested.pl0", "symbols", "", "symbols"),
        ("nested.pl0", "run", "", "run"),
        ("operators.pl0", "pcode --source-lines", "", "pcode"),
        ("operators.pl0", "run", "-7\r\n\t+2", "run"),
        ("every-instruction.cm", "pcode --source-lines", "", "pcode"),
        ("every-instruction.cm", "run", "3", "run"),
        ("call.pl0", "run --trace", "21", "trace"),
        ("subscript.cm", "run", "", "run"),
        ("endless.pl0", "run", "", "run"),
    ];
    for (name, command, input, extension) in cases {
        let path = test_data(&format!("machine/{name}"));
        let folder = Folder::with(&[(name, &std::fs::read_to_string(&path).unwrap())]);
        let outcome = folder.run_with_input(&format!("{command} {name}"), input);
        expect_file![path.with_extension(extension)].assert_eq(&outcome.transcript());
    }
}

#[test]
fn wirths_table_swaps_two_operations() {
    let folder = Folder::with(&[("a.pl0", "begin if 1 <= 2 then ! 1; if 1 >= 2 then ! 2 end.")]);
    for (table, expected) in [("default", ["11", "13"]), ("wirth", ["13", "11"])] {
        let listing = folder.run(&format!("pcode --opr {table} a.pl0")).stdout;
        let lines: Vec<_> = listing.lines().collect();
        assert_eq!(lines[4], format!("4 opr 0 {}", expected[0]));
        assert_eq!(lines[10], format!("10 opr 0 {}", expected[1]));
        assert_eq!(folder.run(&format!("run --opr {table} a.pl0")).stdout, "1\n");
    }
}

#[test]
fn what_cannot_be_compiled_is_not_run() {
    let folder = Folder::with(&[
        ("a.c", "int main(void) { return x; }"),
        ("wrong.cm", INVALID),
        ("library.cm", "int f(void) { return 1; }"),
        ("course.cm", "void main(void) { output(1); println(2); }"),
        ("unused.cm", VALID),
        ("sema.toml", "builtins = [\"void println(int x)\"]\nmain = \"optional\""),
    ]);
    let files = ["a.c", "wrong.cm", "library.cm", "course.cm"];
    let transcripts = |command| files.map(|it| folder.run(&format!("{command} {it}")).transcript());
    assert_eq!(transcripts("run"), transcripts("pcode"));
    expect![[r#"
        error: a.c: p-code and running are not offered for C, only for the teaching languages
        exit 2
        error[undeclared-name]: `x` is not declared
         --> wrong.cm:1:26
          |
        1 | void main(void) { output(x); }
          |                          ^
          |
          = help: declare it at the top of the block, as in `int x;`

        exit 1
        error: library.cm: there is no function `main` to start from
        exit 1
        error: the machine has no code for `println` as the `builtins` setting declares it
         --> course.cm:1:30
          |
        1 | void main(void) { output(1); println(2); }
          |                              ^^^^^^^^^^
        exit 1
    "#]]
    .assert_eq(&transcripts("run").concat());
    assert_eq!(folder.run("run unused.cm").transcript(), "1\nexit 0\n");
}

#[test]
fn functions_can_follow_their_calls_and_replace_built_ins() {
    let text = "void main(int n, int a[]) { output(even(7 + n)); }
        int even(int n) { if (n == 0) return 1; return odd(n - 1); }
        int odd(int n) { if (n == 0) return 0; return even(n - 1); }
        void output(int x) { outputFloat(x + 10); }";
    let folder = Folder::with(&[("a.cm", text), ("sema.toml", "forward-calls = true")]);
    assert_eq!(folder.run("run a.cm").transcript(), "10.000000\nexit 0\n");
}

#[test]
fn arithmetic_has_no_undefined_case() {
    let text = "void main(void) {
        int least; least = 2147483647 + 1;
        output(least / (0 - 1)); output(1. / 0); output(0. / 0);
        outputFloat(0 - 1. / 0); outputFloat(0. / 0);
        if (0. * (0 - 1)) output(1);
    }";
    assert_eq!(run("a.cm", text, ""), "-2147483648\n2147483647\n0\n-inf\nnan\nexit 0\n");
    assert_eq!(run("a.pl0", "! (2147483647 + 1) mod (-1).", ""), "0\nexit 0\n");
    let by_zero = run_briefly("a.pl0", "var x; begin x := 0; ! 1; ! 1 mod x end.", "");
    assert_eq!(by_zero, ("1\n".into(), "error: division by zero".into(), 3));
}

#[test]
fn a_new_frame_starts_as_zero() {
    let text =
        "void f(void) { int x; output(x); x = 5; } void g(int n) { int y; output(y); y = n; }
        void main(void) { f(); f(); g(6); g(7); }";
    assert_eq!(run_briefly("a.cm", text, "").0, "0\n0\n0\n0\n");
}

#[test]
fn only_cminus_f_takes_a_negative_subscript_as_a_result() {
    let folder = Folder::with(&[("a.cm", "int a[2]; void main(void) { output(a[input()]); }")]);
    let run =
        |language, index| folder.run_with_input(&format!("run --lang {language} a.cm"), index);
    assert_eq!(run("cminus-f", "-1").transcript(), "negative index exception\nexit 0\n");
    for (language, index) in [("cminus-f", "2"), ("cminus", "-1"), ("louden", "-1")] {
        let outcome = run(language, index);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (3, ""));
        assert!(outcome.stderr.starts_with(&format!("error: subscript {index} is out of range")));
    }
}

#[test]
fn bad_input_is_a_run_time_error() {
    let errors = [" \n", "1.5", "2147483648", "\u{1b}[2J", &"9".repeat(10_000)].map(|input| {
        let (output, error, status) = run_briefly("a.pl0", "var x; ? x.", input);
        assert_eq!((output.as_str(), status), ("", 3));
        error + "\n"
    });
    expect![[r#"
        error: expected an integer, but the input has ended
        error: expected a 32-bit integer, but the input has `1.5`
        error: expected a 32-bit integer, but the input has `2147483648`
        error: expected a 32-bit integer, but the input has `\u{1b}[2J`
        error: expected a 32-bit integer, but the input has `9999999999999999999999999999999999999999999999999999999999999999`
    "#]].assert_eq(&errors.concat());
}

#[test]
fn the_step_limit_is_exact_and_any_step_can_be_the_last() {
    let text = std::fs::read_to_string(test_data("machine/every-instruction.cm")).unwrap();
    let folder = without_warnings("a.cm", &text);
    let run = |options: String| folder.run_with_input(&format!("run {options} a.cm"), "3");
    let trace = run("--trace".into()).stderr;
    let steps: Vec<_> = trace
        .lines()
        .filter(|line| !line.starts_with(';'))
        .map(|line| line.split_whitespace().next().unwrap())
        .collect();
    for (limit, address) in steps.iter().enumerate() {
        let outcome = run(format!("--max-steps {limit}"));
        assert_eq!(outcome.status, 3, "{}", outcome.stderr);
        assert!(outcome.stderr.contains(&format!("registers: p={address} ")), "{}", outcome.stderr);
    }
    assert_eq!(run(format!("--max-steps {}", steps.len())).status, 0);
}

#[test]
fn huge_arrays_exhaust_the_stack() {
    for length in ["100000000", "2147483647", "9223372036854775807"] {
        let arrays = format!("int a[{length}]; int b[{length}]; int c;");
        for text in [
            format!("{arrays} void main(void) {{ c = a[0] + b[0]; }}"),
            format!("void f(int n) {{ {arrays} c = a[n] + b[n]; }} void main(void) {{ f(1); }}"),
        ] {
            let (_, error, status) = run_briefly("a.cm", &text, "");
            assert!(status == 3 && error.contains("stack"), "{text}\n{error}");
        }
    }
}

#[test]
fn long_chains_and_deep_nests_run() {
    let (sum, branches) = (" + 1".repeat(50_000), "if (0) ; else ".repeat(5_000));
    let text = format!("void main(void) {{ {branches} output(0{sum}); }}");
    assert_eq!(run("a.cm", &text, ""), "50000\nexit 0\n");

    let (heads, calls) = ("procedure p; ".repeat(1_000), "; call p".repeat(1_000));
    assert_eq!(
        run("a.pl0", &format!("const x = 0; {heads} ! x{sum}{calls}."), ""),
        "50000\nexit 0\n"
    );
}

#[test]
fn the_report_of_a_large_program_stays_short() {
    let globals: String = (0..500).map(|n| format!("int g{n};\n")).collect();
    let calls: String =
        (1..500).map(|n| format!("void f{n}(void) {{ f{}(); }}\n", n - 1)).collect();
    let sum = "g0 +\n".repeat(500);
    let text = format!(
        "{globals} void f0(void) {{ output(({sum} 1) / g0); }}\n{calls} void main(void) {{ f499(); }}"
    );
    let report = run("a.cm", &text, "");
    assert!(report.lines().count() < 40 && report.len() < 2_000, "{report}");
    assert!(report.contains("... 484 more calls\n  main, "), "{report}");
    assert!(report.contains("... 480 more variables"), "{report}");
}

#[test]
fn output_is_flushed_before_a_read() {
    let folder = Folder::with(&[("a.pl0", "var x; begin ! 1; ? x; ! x end.")]);
    let mut child = folder.command("run a.pl0").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "1");
    child.stdin.as_mut().unwrap().write_all(b"2\n").unwrap();
    assert_eq!(lines.next().unwrap(), "2");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_an_endless_program_quietly() {
    let folder = Folder::with(&[("a.pl0", "while 1 = 1 do ! 1.")]);
    let mut child = folder.command("run a.pl0").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn source_text_cannot_drive_the_terminal() {
    let folder = Folder::with(&[("a.pl0", "\r\n\r! 1 / 0 { \u{1b}[2J \u{9b} }.")]);
    let listing = folder.run("pcode --source-lines a.pl0").stdout;
    assert!(listing.starts_with("; 3: ! 1 / 0 { \\u{1b}[2J \\u{9b} }.\n"), "{listing}");
    let report = folder.run("run a.pl0").stderr;
    assert!(report.contains("[2J") && !report.contains(['\u{1b}', '\u{9b}']), "{report}");
}

#[test]
fn run_shows_the_warnings_of_check() {
    let folder = Folder::with(&[("a.cm", "void main(void) { int idle; output(1); }\n")]);
    let (checked, ran) = (folder.run("check a.cm"), folder.run("run a.cm"));
    assert_eq!((ran.status, ran.stdout.as_str()), (0, "1\n"));
    assert!(ran.stderr.starts_with("warning[unused-variable]"), "{}", ran.stderr);
    assert!(checked.stderr.starts_with(&ran.stderr), "{}", checked.stderr);
}

#[test]
fn input_may_start_with_a_byte_order_mark() {
    let folder = Folder::with(&[("a.pl0", "var x, y; begin ? x; ? y; ! x + y end.")]);
    let text = format!("\u{FEFF}3\r\n{}40", " ".repeat(10_000));
    let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for bytes in [text.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        folder.write("input", bytes);
        let input = std::fs::File::open(folder.path("input")).unwrap();
        assert_eq!(folder.command("run a.pl0").stdin(input).output().unwrap().stdout, b"43\n");
    }
}

#[test]
fn a_line_shorter_than_a_byte_order_mark_is_answered_at_once() {
    let folder = Folder::with(&[("a.pl0", "var x; begin ? x; ! x + 1; ? x end.")]);
    let mut child = folder.command("run a.pl0").spawn().unwrap();
    let (mut stdin, mut answer) = (child.stdin.take().unwrap(), String::new());
    stdin.write_all(b"1\n").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "2\n");
    stdin.write_all(b"0\n").unwrap();
    assert!(child.wait().unwrap().success());
}
