//! Which files a check covers, and how it tells of the others.

use expect_test::expect;
use serde_json::{Value, json};

use crate::folder::{Folder, INVALID, VALID};

fn summary(folder: &Folder, arguments: &str) -> String {
    let outcome = folder.run(format!("check --format summary {arguments}").trim_end());
    format!("{}exit {}\n", outcome.stdout, outcome.status)
}

const PLATFORMS: &[(&str, &str)] = &[
    (
        "m.c",
        "#include \"read.h\"\n#ifdef _WIN32\n#include \"win.h\"\n#include \"fine.h\"\n#endif\n",
    ),
    ("read.h", "int a;\n"),
    ("win.h", "HANDLE console\n"),
    ("fine.h", "typedef int T;\n#include \"part.h\"\n"),
    ("part.h", "T needs_fine;\n"),
];

#[test]
fn a_header_is_read_or_checked_itself_or_named_as_left_out() {
    let folder = Folder::with(PLATFORMS);
    let mut said = ["", ". win.h"].map(|it| summary(&folder, it)).concat();
    folder.write("orphan.h", "int b = c;\n");
    said += &summary(&folder, "");
    expect![[r#"
        fine.h  ok
        m.c     ok
        left out: win.h: no active `#include` leads to it from m.c, and alone it has errors; name it to see them
        checked 2 files: no errors, no warnings
        exit 0
        fine.h  ok
        m.c     ok
        win.h   1 error, no warnings
        checked 3 files: 1 error, no warnings
        exit 1
        fine.h    ok
        m.c       ok
        orphan.h  1 error, no warnings
        left out: win.h: no active `#include` leads to it from m.c, and alone it has errors; name it to see them
        checked 3 files: 1 error, no warnings
        exit 1
    "#]].assert_eq(&said);
}

#[test]
fn a_header_is_not_taken_for_another_of_its_name() {
    let folder = Folder::with(&[
        ("m.c", "#include <t.h>\n"),
        ("t.h", "int a = b;\n"),
        ("far/away/t.h", "int a;\n"),
    ]);
    expect![[r#"
        m.c  ok
        left out: t.h: no active `#include` leads to it from m.c, and alone it has errors; name it to see them
        checked 1 file: no errors, no warnings
        exit 0
    "#]].assert_eq(&summary(&folder, "-I far/away"));
}

#[test]
fn a_header_that_is_left_out_is_not_fixed() {
    let text = "int a\nint b;\n";
    let folder = Folder::with(&[("m.c", "#if 0\n#include \"a.h\"\n#endif\n"), ("a.h", text)]);
    assert_eq!(folder.run("check --fix").status, 0);
    assert_eq!(std::fs::read_to_string(folder.path("a.h")).unwrap(), text);
}

#[test]
fn every_format_tells_what_is_left_out() {
    let folder = Folder::with(PLATFORMS);
    folder.write(".gitignore", "*.cm\n");
    folder.write("a.cm", INVALID);
    let [human, short, json, sarif] =
        ["human", "short", "json", "sarif"].map(|it| folder.run(&format!("check --format {it}")));
    expect![[r#"
        left out: win.h: no active `#include` leads to it from m.c, and alone it has errors; name it to see them
        left out: 1 source file that ignore rules hide; pass `--no-ignore` to check all
        checked 2 files: no errors, no warnings
        exit 0
        win.h:1:1: note: left out: no active `#include` leads to it from m.c, and alone it has errors; name it to see them
        exit 0
        {"version":1,"diagnostics":[],"left_out":[{"file":"win.h","reason":"no active `#include` leads to it from m.c, and alone it has errors; name it to see them"}],"ignored":{"files":1,"is_partial":false}}
        exit 0
    "#]].assert_eq(&[human, short, json].map(|it| it.transcript()).concat());
    let log: Value = serde_json::from_str(&sarif.stdout).unwrap();
    let [header, ignored] =
        [0, 1].map(|it| &log["runs"][0]["invocations"][0]["toolExecutionNotifications"][it]);
    assert_eq!(header["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "win.h");
    assert!(ignored["message"]["text"].as_str().unwrap().contains("1 source file"), "{ignored}");
}

#[test]
fn ignored_source_files_are_counted_unless_hidden_or_checked_anyway() {
    let folder = Folder::with(&[
        (".gitignore", "old/\n"),
        (".ignore", "b.cm\n"),
        (".hidden/a.cm", INVALID),
        ("b.cm", INVALID),
        ("c.c", "#include \"old/made.h\"\n"),
        ("old/.hidden/a.cm", INVALID),
        ("old/deep/a.cm", INVALID),
        ("old/made.h", ""),
        ("old/notes.txt", ""),
    ]);
    let said = ["", ". b.cm", "--no-ignore"].map(|it| summary(&folder, it)).concat();
    expect![[r#"
        c.c  ok
        left out: 2 source files that ignore rules hide; pass `--no-ignore` to check all
        checked 1 file: no errors, no warnings
        exit 0
        c.c   ok
        b.cm  1 error, no warnings
        left out: 1 source file that ignore rules hide; pass `--no-ignore` to check all
        checked 2 files: 1 error, no warnings
        exit 1
        b.cm           1 error, no warnings
        c.c            ok
        old/deep/a.cm  1 error, no warnings
        checked 3 files: 2 errors, no warnings
        exit 1
    "#]]
    .assert_eq(&said);
    assert_eq!(folder.run("fmt --check --no-ignore").stdout, "b.cm\nold/deep/a.cm\n");
}

#[test]
fn a_folder_with_only_ignored_files_says_so() {
    let folder = Folder::with(&[("s1/.gitignore", "*\n"), ("s1/a.cm", VALID)]);
    expect![[r#"
        error: no source files in s1 but those that ignore rules hide; `--no-ignore` takes them
        exit 2
    "#]]
    .assert_eq(&folder.run("check s1").transcript());
}

#[test]
fn the_count_gives_up_on_a_huge_ignored_folder() {
    let folder = Folder::with(&[(".ignore", "out/\n"), ("a.cm", VALID), ("out/b.cm", VALID)]);
    (0..10_000).for_each(|number| folder.write(&format!("out/objects/{number}.o"), ""));
    let output: Value = serde_json::from_str(&folder.run("check --format json").stdout).unwrap();
    assert_eq!(output["ignored"], json!({ "files": 1, "is_partial": true }));
    assert!(summary(&folder, "").contains("left out: at least 1 source file"));
}

#[test]
fn a_gitignore_does_not_reach_into_a_repository() {
    let folder = Folder::with(&[
        (".gitignore", "src/\n"),
        ("a/src/out.cm", VALID),
        ("b/.git/HEAD", ""),
        ("b/.gitignore", "out.cm\n"),
        ("b/lab/src/in.cm", VALID),
        ("b/lab/out.cm", VALID),
        ("c.cm", VALID),
    ]);
    expect![[r#"
        b/lab/src/in.cm  ok
        c.cm             ok
        left out: 2 source files that ignore rules hide; pass `--no-ignore` to check all
        checked 2 files: no errors, no warnings
        exit 0
        b/lab/src/in.cm  ok
        left out: 1 source file that ignore rules hide; pass `--no-ignore` to check all
        checked 1 file: no errors, no warnings
        exit 0
        b/lab/src/in.cm  ok
        left out: 1 source file that ignore rules hide; pass `--no-ignore` to check all
        checked 1 file: no errors, no warnings
        exit 0
    "#]]
    .assert_eq(&["", "b", "b/lab"].map(|it| summary(&folder, it)).concat());
}

#[cfg(unix)]
#[test]
fn one_file_under_several_paths_is_one_file() {
    let folder = Folder::with(&[
        ("src/real.cm", INVALID),
        ("src/m.c", "#include \"../linked/h.h\"\n"),
        ("src/h.h", "int a = b;\n"),
    ]);
    std::os::unix::fs::symlink("src/real.cm", folder.path("a.cm")).unwrap();
    std::os::unix::fs::symlink("src", folder.path("linked")).unwrap();
    let said = [". linked", "a.cm src/../src/real.cm"].map(|it| summary(&folder, it)).concat();
    expect![[r#"
        src/real.cm  1 error, no warnings
        src/m.c      1 error, no warnings
        checked 2 files: 2 errors, no warnings
        exit 1
        a.cm  1 error, no warnings
        checked 1 file: 1 error, no warnings
        exit 1
    "#]]
    .assert_eq(&said);
    assert_eq!(folder.run("fmt --check . linked").stdout, "src/real.cm\n");
}
