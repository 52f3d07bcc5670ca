//! `sema fmt`, and what it keeps of a file.

use std::fs;

use expect_test::expect;

use crate::folder::Folder;

const UNTIDY: &str = "int  x; /* é */\r\n";
const TIDY: &str = "int x; /* é */\r\n";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|it| it as u8).collect()
}

#[test]
fn a_folder_is_formatted_apart_from_broken_files_and_c() {
    let folder = Folder::with(&[
        ("a.cm", UNTIDY),
        ("b.pl0", "!1."),
        ("broken.cm", "int  x"),
        ("c.c", "int  x;"),
        ("tidy.cm", TIDY),
    ]);
    let runs = ["fmt --check a.cm b.pl0 tidy.cm", "fmt", "fmt --check a.cm b.pl0", "fmt c.c"];
    expect![[r#"
        a.cm
        b.pl0
        exit 1
        a.cm: formatted
        b.pl0: formatted
        error[missing-semicolon]: missing `;`
         --> broken.cm:1:7
          |
        1 | int  x
          |       ^ add `;` here

        broken.cm: not formatted: it has syntax errors
        exit 1
        exit 0
        error: c.c: not formatted: only the teaching languages are formatted; for C, use clang-format
        exit 2
    "#]]
    .assert_eq(&runs.map(|it| folder.run(it).transcript()).concat());
    let texts = ["a.cm", "b.pl0", "broken.cm", "c.c"]
        .map(|it| fs::read_to_string(folder.path(it)).unwrap());
    assert_eq!(texts, [TIDY, "! 1.\n", "int  x", "int  x;"]);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 5);
    assert_eq!(folder.run_with_input("fmt --lang cminus -", UNTIDY).stdout, TIDY);
}

#[test]
fn the_encoding_is_kept_or_the_file_is_left_alone() {
    let folder = Folder::with(&[("marked.cm", &format!("\u{FEFF}{UNTIDY}"))]);
    folder.write("wide.cm", utf16(UNTIDY));
    folder.write("old.cm", latin1(UNTIDY));
    let bytes = |name| fs::read(folder.path(name)).unwrap();
    expect![[r#"
        marked.cm: formatted
        error: left old.cm as it is: some of its bytes are not UTF-8 and would be lost; name its encoding, as in `--encoding latin1`
        wide.cm: formatted
        exit 2
    "#]].assert_eq(&folder.run("fmt").transcript());
    assert_eq!(bytes("marked.cm"), format!("\u{FEFF}{TIDY}").as_bytes());
    assert_eq!([bytes("wide.cm"), bytes("old.cm")], [utf16(TIDY), latin1(UNTIDY)]);
    assert_eq!(folder.run("fmt --encoding latin1 old.cm").status, 0);
    assert_eq!(bytes("old.cm"), latin1(TIDY));
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("real.cm", UNTIDY), ("locked.cm", UNTIDY)]);
    symlink("real.cm", folder.path("link.cm")).unwrap();
    for (name, mode) in [("real.cm", 0o750), ("locked.cm", 0o444)] {
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    expect![[r#"
        link.cm: formatted
        error: left locked.cm as it is: it is read-only
        exit 2
    "#]]
    .assert_eq(&folder.run("fmt link.cm locked.cm").transcript());
    assert!(folder.path("link.cm").is_symlink());
    assert_eq!(fs::read_to_string(folder.path("real.cm")).unwrap(), TIDY);
    assert_eq!(fs::metadata(folder.path("real.cm")).unwrap().permissions().mode() & 0o777, 0o750);
}
