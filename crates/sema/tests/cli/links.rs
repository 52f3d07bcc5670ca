//! A header is one file, whatever the way to it.
#![cfg(unix)]

use std::os::unix::fs::symlink;

use crate::folder::Folder;

#[test]
fn pragma_once_holds_through_a_link() {
    let folder = Folder::with(&[
        ("a.c", "#include \"p.h\"\n#include \"link.h\"\n#include \"here/p.h\"\nstruct p v;\n"),
        ("p.h", "#pragma once\nstruct p { int x; };\n"),
    ]);
    symlink("p.h", folder.path("link.h")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    assert_eq!(folder.run("check --format short a.c").transcript(), "exit 0\n");
    assert_eq!(folder.run("print a.c").stdout.matches("int x").count(), 1);
}

#[test]
fn two_dots_lead_on_from_the_target_of_a_link() {
    let folder = Folder::with(&[
        ("a.c", "#include \"p.h\"\n#include \"link/../p.h\"\nint *sum[] = {&near, &far};\n"),
        ("p.h", "#pragma once\nint near;\n"),
        ("lib/p.h", "#pragma once\nint far = nope;\n"),
        ("lib/inner/empty.h", ""),
    ]);
    symlink("lib/inner", folder.path("link")).unwrap();
    let errors = folder.run("check --format short a.c").stderr;
    assert!(
        errors.starts_with("link/../p.h:2:11: error:") && errors.lines().count() == 1,
        "{errors}"
    );
}

#[test]
fn a_linked_folder_is_named_unless_its_sources_were_checked() {
    let folder =
        Folder::with(&[("class/a/a.c", "int a;\n"), ("home/b.c", "int b\n"), ("notes/b.txt", "")]);
    for (target, link) in [("../home", "class/b"), ("a", "class/same"), ("../notes", "class/notes")]
    {
        symlink(target, folder.path(link)).unwrap();
    }
    assert_eq!(
        folder.run("check --format short class").stderr,
        "class/b:1:1: note: left out: it is a link to a folder; name it to check its files\n"
    );
    let named = folder.run("check --format short class class/b");
    assert!(named.status == 1 && !named.stderr.contains("left out"), "{}", named.stderr);
}
