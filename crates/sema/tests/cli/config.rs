use expect_test::expect;

use crate::folder::{Folder, test_data};

const COURSE_PROGRAM: &str = "\
void first(void) { int unused; second(); println(1 / 0); }
void second(void) { int a1; int a_2; a1 = 1; a_2 = a1; println(a_2); }
";

/// Each file in this folder was valid in some release, and so must stay.
#[test]
fn every_key_takes_effect() {
    let config = std::fs::read_to_string(test_data("config/every-key.toml")).unwrap();
    let folder = Folder::with(&[
        ("sema.toml", &config),
        ("lab1/a.txt", COURSE_PROGRAM),
        ("lab1/b.txt", "float f;"),
        ("lab2/b.txt", "float f;"),
    ]);
    expect![[r#"
        lab1/a.txt:1:54: error: division by zero [division-by-zero]
        lab1/a.txt:2:33: error: `a_2` is not a legal name: a name has only the letters A to Z and digits [invalid-name]
        lab1/b.txt:1:1: error: textbook C-Minus has no `float` numbers; use `int` [unsupported-type]
        exit 1
    "#]].assert_eq(&folder.run("check --format short").transcript());
    assert_eq!(folder.run("check --lang cminus lab1/b.txt").status, 0, "the flag wins");
}

#[test]
fn the_nearest_file_alone_counts() {
    let folder = Folder::with(&[
        ("sema.toml", "main = \"required\""),
        ("a.cm", "int x;"),
        ("inner/sema.toml", "\u{FEFF}main = \"optional\"\r\n"),
        ("inner/a.cm", "int x;"),
    ]);
    expect![[r#"
        inner/../a.cm:1:5: error: the program has no `main` function [missing-main]
        exit 1
    "#]]
    .assert_eq(&folder.run("check --format short inner/../a.cm .").transcript());
}

#[test]
fn a_mistake_is_named_once() {
    let mut transcripts = String::new();
    for config in [
        "\nbuiltin = []",
        "main = \"first\"",
        "forward-calls = \"yes\"",
        "builtins = [\"println\"]",
        "[warnings]\nunused = \"allow\"",
        "[warnings]\nundeclared-name = \"allow\"",
        "[warnings]\nunused-variable = \"off\"",
        "[languages]\n\"*.c\" = \"pascal\"",
        "[languages]\n\"[\" = \"cminus\"",
        "names = letters",
    ] {
        let folder = Folder::with(&[("sema.toml", config), ("a.cm", ""), ("b.cm", "")]);
        transcripts += &folder.run("check").transcript();
    }
    expect![[r#"
        error: $DIR/sema.toml: line 2: unknown field `builtin`, expected one of `languages`, `features`, `builtins`, `names`, `main`, `forward-calls`, `warnings`, `include`, `system-include`, `define`, `undefine`, `pedantic`, `std`, `target`, `query-compiler`
        exit 2
        error: $DIR/sema.toml: `main` cannot be "first"; it is one of "last", "required", "expected", "optional"
        exit 2
        error: $DIR/sema.toml: line 1: invalid type: string "yes", expected a boolean
        exit 2
        error: $DIR/sema.toml: in `builtins`: "println" is not a function head such as "void println(int x)"
        exit 2
        error: $DIR/sema.toml: unknown key `unused` in `[warnings]`; `sema explain` lists the codes
        exit 2
        error: $DIR/sema.toml: `undeclared-name` in `[warnings]` is an error, and its level cannot be set
        exit 2
        error: $DIR/sema.toml: `unused-variable` cannot be "off"; it is one of "allow", "warn", "deny"
        exit 2
        error: $DIR/sema.toml: `*.c` cannot be "pascal"; it is one of "cminus", "louden", "cminus-f", "guelph", "sysy", "cmm", "c", "c99", "pl0"
        exit 2
        error: $DIR/sema.toml: `[` is not a glob: unclosed character class; missing ']'
        exit 2
        error: $DIR/sema.toml: line 1: string values must be quoted, expected literal string
        exit 2
    "#]].assert_eq(&transcripts);
}

#[test]
fn two_errors_of_c_can_be_lowered() {
    let folder = Folder::with(&[("a.c", "int *p = 1;\nint f(void) { return g(); }\n")]);
    assert_eq!(folder.run("check a.c").status, 1);
    folder.write(
        "sema.toml",
        "[warnings]\npointer-integer-mix = \"warn\"\nimplicit-function = \"allow\"",
    );
    expect![[r#"
        a.c:1:10: warning: `1` is an integer (`int`), but a pointer (`int *`) is needed here [pointer-integer-mix]
        exit 0
    "#]].assert_eq(&folder.run("check --format short a.c").transcript());
}

#[test]
fn chosen_settings_leave_a_submission_no_say() {
    let command = r#"[{"directory": "../s1", "file": "b.c", "command": "cc -DANSWER=1 b.c"}]"#;
    let folder = Folder::with(&[
        ("course/rules.toml", "include = [\"lib\"]\n[languages]\n\"*.txt\" = \"pl0\"\n"),
        ("course/lib/given.h", ""),
        ("s1/sema.toml", "builtins = [\"void solve(void)\"]\n"),
        ("s1/compile_commands.json", command),
        ("s1/a.cm", "void main(void) { solve(); }\n"),
        ("s1/b.c", "int b = ANSWER;\n"),
        ("s2/c.c", "#include <given.h>\n"),
        ("s2/d.txt", "! 1.\n"),
    ]);
    let summary = |flags| folder.run(&format!("check --format summary {flags}")).transcript();
    let mut said =
        ["s1", "--no-config s1", "--config course/rules.toml s1 s2"].map(summary).concat();
    folder.write("course/compile_commands.json", command);
    said += &["--config course/rules.toml s1/b.c", "--config absent.toml s1"].map(summary).concat();
    expect![[r#"
        s1/a.cm  ok
        s1/b.c   ok
        checked 2 files: no errors, no warnings
        exit 0
        s1/a.cm  1 error, no warnings
        s1/b.c   1 error, no warnings
        checked 2 files: 2 errors, no warnings
        exit 1
        s1/a.cm   1 error, no warnings
        s1/b.c    1 error, no warnings
        s2/c.c    ok
        s2/d.txt  ok
        checked 4 files: 2 errors, no warnings
        exit 1
        s1/b.c  ok
        checked 1 file: no errors, no warnings
        exit 0
        not checked: $DIR/absent.toml: No such file or directory (os error 2)
        checked no files: no errors, no warnings
        error: $DIR/absent.toml: No such file or directory (os error 2)
        exit 2
    "#]]
    .assert_eq(&said);
}

#[test]
fn every_command_takes_the_choice_of_settings() {
    let folder = Folder::with(&[
        ("sema.toml", "broken"),
        ("good.toml", ""),
        ("a.cm", "void main(void) {\n    output(1);\n}\n"),
        ("a.c", "int x;\n"),
    ]);
    let commands = "check tokens symbols tree print pcode run fmt".split(' ');
    let others = ["explore --out - a.cm".to_owned(), "preprocess a.c".to_owned()];
    for command in commands.map(|it| format!("{it} a.cm")).chain(others) {
        let statuses = ["", " --no-config", " --config good.toml"]
            .map(|flag| folder.run(&format!("{command}{flag}")).status);
        assert_eq!(statuses, [2, 0, 0], "{command}");
    }
    assert_eq!(
        folder.run("--no-config check --config good.toml").transcript(),
        "error: `--config` cannot be used with `--no-config`\nexit 2\n"
    );
}
