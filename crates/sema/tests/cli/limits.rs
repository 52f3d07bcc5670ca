//! Every command takes what is promised, and says one thing of what is beyond a limit.

use std::fs::File;
use std::process::Command;

use expect_test::expect;

use crate::folder::{Folder, VALID};

const COMMANDS: [&str; 7] =
    ["check", "symbols", "tree", "tree --view hir --format json", "print", "pcode", "fmt"];

/// A program in each language with blocks and parentheses `depth` deep, and two chains.
fn programs(depth: usize, operators: usize, branches: usize) -> [(&'static str, String); 3] {
    let value = ["(".repeat(depth), "x+".repeat(operators), "1".into(), ")".repeat(depth)].concat();
    let (open, close, chain) = ("{".repeat(depth), "}".repeat(depth), "if (x) x = 1; else ");
    let c = format!(
        "int x; int main(void) {{ {} x = 2; {open} x = {value}; {close} return 0; }}",
        chain.repeat(branches)
    );
    let (open, close, chain) =
        ("begin ".repeat(depth), " end".repeat(depth), "if x = 0 then x := 1 else ");
    let pl0 =
        format!("var x; begin {} x := 2; {open} x := {value} {close} end.", chain.repeat(branches));
    [("a.cm", c.clone()), ("a.c", c), ("a.pl0", pl0)]
}

fn each_command(programs: [(&str, String); 3], status: i32, errors: usize) {
    for (name, text) in programs {
        let folder = Folder::with(&[(name, &text)]);
        for command in &COMMANDS[..if name == "a.c" { 5 } else { 7 }] {
            let outcome = folder.run(&format!("{command} {name}"));
            let said =
                ["error[", "error[limit-exceeded]"].map(|it| outcome.stderr.matches(it).count());
            assert_eq!((outcome.status, said), (status, [errors; 2]), "{command} {name}");
        }
    }
}

#[test]
fn deep_and_long_programs_are_accepted() {
    each_command(programs(1_000, 50_000, 5_000), 0, 0);
}

#[test]
fn deeper_nesting_is_one_error() {
    each_command(programs(10_000, 0, 0), 1, 1);
}

#[test]
fn too_large_a_file_is_one_error() {
    let folder = Folder::with(&[("b.cm", VALID)]);
    File::create(folder.path("a.cm")).unwrap().set_len((128 << 20) + 1).unwrap();
    expect![[r#"
        {"version":1,"diagnostics":[{"file":"a.cm","line":1,"column":1,"end_line":1,"end_column":1,"severity":"error","code":"limit-exceeded","message":"the file is larger than 128 MiB"}]}
        exit 1
    "#]].assert_eq(&folder.run("check --format json").transcript());
}

#[test]
fn people_are_shown_a_thousand_warnings_and_every_error() {
    let locals: String = (0..1_200).map(|n| format!("int v{n};\n")).collect();
    let folder = Folder::with(&[("a.cm", &format!("void main(void) {{\n{locals}wrong(); }}"))]);
    let said = folder.run("check").stderr;
    let parts =
        ["warning[unused-variable]", "left out 200 more warnings", "error[undeclared-name]"];
    assert_eq!(parts.map(|it| said.matches(it).count()), [1_000, 1, 1]);
}

/// Were each fix to cut the function again, this would take minutes.
#[test]
fn a_long_function_is_mended_at_once() {
    let program = |end| {
        format!("int x;\nvoid main(void) {{\n{}}}\n", format!("    x = 1{end}\n").repeat(30_000))
    };
    let folder = Folder::with(&[("a.cm", &program(""))]);
    assert_eq!(folder.run("check --fix a.cm").status, 0);
    assert!(std::fs::read_to_string(folder.path("a.cm")).unwrap() == program(";"));
}

#[cfg(unix)]
#[test]
fn a_pipe_or_device_is_read_only_if_it_is_named() {
    let folder = Folder::with(&[("a.cm", VALID)]);
    let pipes = ["pipe.cm", "sema.toml"].map(|name| folder.path(name));
    assert!(Command::new("mkfifo").args(&pipes).status().unwrap().success());
    std::os::unix::fs::symlink("/dev/zero", folder.path("endless.cm")).unwrap();
    assert_eq!(
        folder.run("check").transcript(),
        "checked 1 file: no errors, no warnings\nexit 0\n"
    );

    std::thread::spawn(move || std::fs::write(&pipes[0], VALID));
    assert_eq!(folder.run("run pipe.cm").transcript(), "1\nexit 0\n");
    expect![[r#"
        endless.cm:1:1: error: the file is larger than 128 MiB [limit-exceeded]
        exit 1
    "#]]
    .assert_eq(&folder.run("tokens endless.cm").transcript());
}
