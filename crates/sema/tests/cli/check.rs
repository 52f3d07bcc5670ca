use expect_test::expect;

use crate::folder::{Folder, INVALID, VALID, test_data};

const MISTAKES: &str = "int twice(int n) { return n + n; }
void main(void) {
    int unused;
    /* é */ output(twice(1, 2));
}
";

#[test]
fn the_example_is_clean() {
    let text = std::fs::read_to_string(test_data("examples/sort.cm")).unwrap();
    let outcome = Folder::with(&[("sort.cm", &text)]).run("check --lang louden sort.cm");
    assert_eq!(outcome.transcript(), "checked 1 file: no errors, no warnings\nexit 0\n");
}

#[test]
fn each_format() {
    let folder = Folder::with(&[("a.cm", MISTAKES)]);
    let [human, short, json] =
        ["human", "short", "json"].map(|it| folder.run(&format!("check --format {it} a.cm")));
    assert_eq!([human.stdout.as_str(), &short.stdout, &json.stderr], [""; 3]);
    expect![[r#"
        warning[unused-variable]: `unused` is never used
         --> a.cm:3:9
          |
        3 |     int unused;
          |         ^^^^^^
          |
          = help: remove the declaration

        error[argument-count]: `twice` takes 1 argument, but this call has 2
         --> a.cm:4:20
          |
        1 | int twice(int n) { return n + n; }
          |     ----- declared here as `int twice(int n)`
        ...
        4 |     /* é */ output(twice(1, 2));
          |                    ^^^^^^^^^^^

        checked 1 file: 1 error, 1 warning
        exit 1
    "#]]
    .assert_eq(&human.transcript());
    expect![[r#"
        a.cm:3:9: warning: `unused` is never used [unused-variable]
        a.cm:4:20: error: `twice` takes 1 argument, but this call has 2 [argument-count]
        exit 1
    "#]]
    .assert_eq(&short.transcript());
    expect![[r#"
        {"version":1,"diagnostics":[{"file":"a.cm","line":3,"column":9,"end_line":3,"end_column":15,"severity":"warning","code":"unused-variable","message":"`unused` is never used","help":"remove the declaration"},{"file":"a.cm","line":4,"column":20,"end_line":4,"end_column":31,"severity":"error","code":"argument-count","message":"`twice` takes 1 argument, but this call has 2"}]}
        exit 1
    "#]].assert_eq(&json.transcript());
}

#[test]
fn flags_narrow_and_tighten_the_check() {
    let folder = Folder::with(&[("a.cm", INVALID), ("b.cm", "void main(void) { int n; }")]);
    assert_eq!(folder.run("check --syntax-only a.cm").status, 0);
    assert_eq!(folder.run("check b.cm").status, 0);
    expect![[r#"
        b.cm:1:23: error: `n` is never used [unused-variable]
        exit 1
    "#]]
    .assert_eq(&folder.run("check --format short --deny-warnings b.cm").transcript());
    assert!(folder.run("check --color always a.cm").stderr.contains('\x1b'));
}

#[test]
fn a_folder_is_checked_in_order_whatever_is_wrong_in_it() {
    let folder = Folder::with(&[
        ("b/z.CM", INVALID),
        ("b/é x.c-", INVALID),
        ("a.cminus", INVALID),
        ("empty.cm", ""),
        ("binary.cm", "\x7fELF\0\0\x01"),
        ("notes.txt", "not a program"),
    ]);
    let transcript = folder.run("check --format short missing.cm . notes.txt").transcript();
    expect![[r#"
        error: cannot read missing.cm: No such file or directory (os error 2)
        a.cminus:1:26: error: `x` is not declared [undeclared-name]
        b/z.CM:1:26: error: `x` is not declared [undeclared-name]
        b/é x.c-:1:26: error: `x` is not declared [undeclared-name]
        binary.cm:1:5: error: this looks like a binary file: it has a NUL byte [binary-file]
        empty.cm:1:1: error: the file is empty: it declares nothing [empty-program]
        error: cannot tell the language of notes.txt; pass `--lang`, as in `--lang cminus`, or list it under `[languages]` in sema.toml
        exit 2
    "#]].assert_eq(&transcript);
    let alone = folder.run("check --format short missing.cm . notes.txt --jobs 1");
    assert_eq!(alone.transcript(), transcript);
}

#[test]
fn a_folder_without_sources_is_an_error() {
    expect![[r#"
        error: no source files in .; name them, or list them under `[languages]` in sema.toml
        exit 2
    "#]]
    .assert_eq(&Folder::with(&[("a.txt", VALID)]).run("check").transcript());
}

#[test]
fn standard_input() {
    let outcome = Folder::with(&[]).run_with_input("check --format short --lang cminus -", INVALID);
    expect![[r#"
        <stdin>:1:26: error: `x` is not declared [undeclared-name]
        exit 1
    "#]]
    .assert_eq(&outcome.transcript());
}

#[test]
fn files_as_people_save_them() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let latin1 = MISTAKES.chars().map(|character| character as u8).collect();
    let variants = [
        MISTAKES.replace('\n', "\r\n").into_bytes(),
        MISTAKES.replace('\n', "\r").into_bytes(),
        format!("\u{FEFF}{MISTAKES}\x1a").into_bytes(),
        utf16(&format!("\u{FEFF}{MISTAKES}")),
        latin1,
    ];
    let folder = Folder::with(&[("a.cm", MISTAKES)]);
    let clean = folder.run("check --format json a.cm").transcript();
    for variant in variants {
        folder.write("a.cm", variant);
        assert_eq!(folder.run("check --format json a.cm").transcript(), clean);
        assert!(folder.run("check a.cm").stderr.contains("--> a.cm:4:20\n"));
    }
}

#[test]
fn bad_bytes_in_code_name_the_option() {
    let folder = Folder::with(&[]);
    folder.write("a.cm", b"int x\xa3\xbb void main(void) { }");
    expect![[r#"
        a.cm:1:6: error: these bytes are not valid text; name the file's encoding with `--encoding` [invalid-encoding]
        exit 1
    "#]].assert_eq(&folder.run("check --format short a.cm").transcript());
    expect![[r#"
        a.cm:1:6: error: `；` is a full-width character; write the ASCII `;` [lookalike-character]
        exit 1
    "#]]
    .assert_eq(&folder.run("check --format short --encoding gbk a.cm").transcript());
    assert_eq!(folder.run("check --encoding nonsense a.cm").status, 2);
}

#[test]
fn only_the_human_format_stops_after_100_errors() {
    let text = format!("void main(void) {{\n{}}}", "output();\n".repeat(130));
    let folder = Folder::with(&[("a.cm", &text)]);
    let human = folder.run("check").stderr;
    assert_eq!(human.matches("error[").count(), 100);
    assert!(human.contains("30 more errors") && human.ends_with("130 errors, no warnings\n"));
    assert_eq!(folder.run("check --format short").stderr.lines().count(), 130);
}

#[test]
fn a_mark_far_into_a_line_keeps_its_column() {
    let text = format!("void main(void) {{ {}x; }}", "1; ".repeat(10_000));
    let human = Folder::with(&[("a.cm", &text)]).run("check").stderr;
    assert!(human.contains("a.cm:1:30019") && human.len() < 1_000, "{human}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let text = "void main(void) { /* \x1b[2J \u{9b} \x07 */ \x1b; \"\x1b\u{9b}\x7f\"; x; }";
    let folder = Folder::with(&[("\x1b[1m.cm", text)]);
    for command in [
        "check --color never",
        "check --format short --color always",
        "check --format json",
        "tokens \x1b[1m.cm",
        "tokens --format json \x1b[1m.cm",
        "tokens --format course \x1b[1m.cm",
        "tree \x1b[1m.cm",
        "tree --view cst \x1b[1m.cm",
    ] {
        let shown = folder.run(command).transcript().replace(['\n', '\t'], "");
        assert!(shown.ends_with("exit 1") && !shown.contains(char::is_control), "{shown:?}");
    }
    assert!(!folder.run("check --color always").stderr.contains("\x1b[2J"));
}

#[test]
fn broken_settings_in_a_subfolder_are_reported_and_the_rest_is_checked() {
    let folder =
        Folder::with(&[("a.cm", INVALID), ("hw/sema.toml", "main = 1"), ("hw/b.txt", INVALID)]);
    expect![[r#"
        a.cm:1:26: error: `x` is not declared [undeclared-name]
        error: $DIR/hw/sema.toml: line 1: invalid type: integer `1`, expected a string
        exit 2
    "#]]
    .assert_eq(&folder.run("check --format short").transcript());
}

#[test]
fn a_file_is_checked_once_however_it_is_spelled() {
    let outcome = Folder::with(&[("hw/a.cm", INVALID)])
        .run("check --format short hw/a.cm ./hw/a.cm hw/../hw/a.cm ./hw");
    expect![[r#"
        hw/a.cm:1:26: error: `x` is not declared [undeclared-name]
        exit 1
    "#]]
    .assert_eq(&outcome.transcript());
}

#[test]
fn jobs_are_at_least_one_and_capped() {
    let folder = Folder::with(&[("a.cm", VALID)]);
    expect![[r#"
        error: invalid value '0' for '--jobs <N>': give a number of threads, 1 or more

        For more information, try '--help'.
        exit 2
    "#]]
    .assert_eq(&folder.run("check --jobs 0").transcript());
    assert_eq!(folder.run("check --jobs 1000000").status, 0);
}

#[test]
fn an_accented_letter_in_a_keyword_is_one_slip() {
    let folder = Folder::with(&[("a.cm", "int main(void) { int x; x = 1; retúrn x; }")]);
    expect![[r#"
        a.cm:1:32: error: `retúrn` is not a keyword; did you mean `return`? [misspelled-keyword]
        exit 1
    "#]]
    .assert_eq(&folder.run("check --format short a.cm").transcript());
}

#[test]
fn large_files_list_their_warnings_in_order_on_any_number_of_threads() {
    let padding = format!("/* {} */", "-".repeat(4_000));
    let function = |number: usize| {
        let allowance =
            if number.is_multiple_of(3) { "/* sema: allow(unused-variable) */" } else { "" };
        format!("{padding} void f{number}(void) {{ int unused; }} {allowance}\n")
    };
    let text = String::from_iter((0..300).map(function)) + "void main(void) { }\n";
    let folder = Folder::with(&[("a.cm", &text), ("b.cm", &text)]);
    let lines = |name| (0..300).filter(|it| it % 3 > 0).map(move |it| format!("{name}:{}", it + 1));
    for threads in [1, 4] {
        let outcome = folder.run(&format!("check --format short --jobs {threads} a.cm b.cm"));
        let places =
            outcome.stderr.lines().map(|it| it.split(':').take(2).collect::<Vec<_>>().join(":"));
        assert_eq!(Vec::from_iter(places), Vec::from_iter(lines("a.cm").chain(lines("b.cm"))));
    }
}
