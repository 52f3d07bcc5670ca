//! Output that cannot be written, or that nobody reads.

use std::process::Stdio;

use crate::folder::{Folder, INVALID, VALID};

/// Each writes to standard output, and would exit with 0 or 1.
const COMMANDS: &[&str] = &[
    "--help",
    "--version",
    "check --format json a.cm",
    "check --format sarif a.cm",
    "check --format summary a.cm",
    "check --format summary --watch a.cm",
    "completions bash",
    "explain",
    "explore --out - a.cm",
    "fmt --check a.cm",
    "fmt --lang cminus -",
    "pcode a.cm",
    "preprocess a.c",
    "preprocess --format json a.c",
    "preprocess --format summary a.c",
    "print a.cm",
    "run a.cm",
    "symbols a.cm",
    "symbols --format json a.cm",
    "tokens a.cm",
    "tree a.cm",
    "tree --format dot a.cm",
    "tree --format json a.cm",
    "tree --format svg a.cm",
];

fn folder() -> Folder {
    Folder::with(&[("a.cm", VALID), ("bad.cm", INVALID), ("a.c", "int x;\n")])
}

/// The exit status and standard error.
fn run_into(folder: &Folder, arguments: &str, stdout: impl Into<Stdio>) -> (Option<i32>, String) {
    let stdin = std::fs::File::open(folder.path("a.cm")).unwrap();
    let output = folder.command(arguments).stdin(stdin).stdout(stdout).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_status_2() {
    let (folder, full) = (folder(), || std::fs::File::create("/dev/full").unwrap());
    let said = "error: cannot write to standard output: No space left on device (os error 28)\n";
    for command in COMMANDS {
        let (code, stderr) = run_into(&folder, command, full());
        assert!(code == Some(2) && stderr.ends_with(said), "{command}: {code:?}, {stderr}");
    }
    for command in ["check a.cm", "check --format short bad.cm", "run --trace a.cm"] {
        let status = folder.command(command).stderr(full()).output().unwrap().status;
        assert_eq!(status.code(), Some(2), "{command}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_verdict() {
    let (folder, closed) = (folder(), || std::io::pipe().unwrap().1);
    for &command in COMMANDS.iter().chain(&["check --format json bad.cm"]) {
        let status = i32::from(command.contains("--check") || command.contains("bad.cm"));
        let (code, stderr) = run_into(&folder, command, closed());
        assert_eq!(code, Some(status), "{command}");
        assert!(!stderr.contains("error"), "{command}: {stderr}");
    }
}
