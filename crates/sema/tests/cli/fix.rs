//! `sema check --fix` writes only what is certain.

use std::fs;

use crate::folder::Folder;

/// The exit status, and the first of `files` afterwards.
fn fix(arguments: &str, files: &[(&str, &str)]) -> (i32, String) {
    let folder = Folder::with(files);
    let status = folder.run(&format!("check --fix {arguments}")).status;
    (status, fs::read_to_string(folder.path(files[0].0)).unwrap())
}

#[test]
fn what_has_two_readings_stays_an_error() {
    let bodies = [
        "a = a\n        f(a);",
        "a = a // 2;",
        "for (; a; a++);\n        f(a);",
        "for (a = 0, a < 3, a++) f(a);",
    ];
    for body in bodies {
        let text = format!("int f(int a) {{\n    {body}\n    return a;\n}}\n");
        assert_eq!(fix("a.cm", &[("a.cm", &text)]), (1, text.clone()));
    }
}

#[test]
fn a_macro_that_is_unknown_keeps_the_whole_file_as_it_is() {
    let text = "int f(int n) {\n    n = 1\n    REPEAT(3)\n    n++;\n    return n;\n}\n";
    let files = [("a.c", text)];
    assert_eq!(fix("a.c", &files), (1, text.to_owned()));
    assert_eq!(fix("-DREPEAT(k)=while(n<k) a.c", &files), (0, text.replace("= 1", "= 1;")));
}

#[test]
fn a_header_is_mended_only_through_its_includer() {
    let header = ("a.h", "int first\nint second;\n");
    assert_eq!(fix("a.h", &[header]), (1, header.1.to_owned()));
    let mended = fix("a.h", &[header, ("a.c", "#include \"a.h\"\n")]);
    assert_eq!(mended, (0, "int first;\nint second;\n".to_owned()));
}

#[test]
fn a_source_that_another_includes_is_not_mended_alone() {
    let part = ("lib/part.c", "bool is_on;\n");
    let fix_with = |includer, name: &str| {
        let text = format!("typedef int bool;\n#include \"{name}\"\n");
        fix("lib/part.c", &[part, (includer, &text), ("part.c", "")]).1
    };
    assert_eq!(fix_with("lib/all.c", "part.c"), part.1);
    assert_eq!(fix_with("all.c", "lib/part.c"), part.1);
    assert_eq!(fix_with("all.c", "../lib/part.c"), part.1);
    assert_eq!(fix_with("all.c", "part.c"), format!("#include <stdbool.h>\n{}", part.1));
}

#[test]
fn an_include_that_does_not_help_is_taken_back() {
    let text = "uint32_t sum;\n";
    let with = |header| fix("-I lib a.c", &[("a.c", text), ("lib/stdint.h", header)]);
    assert_eq!(with(""), (1, text.to_owned()));
    assert_eq!(with("typedef unsigned uint32_t;\n"), (0, format!("#include <stdint.h>\n{text}")));
}

/// Moved one a round, they would need more rounds than there are.
#[test]
fn thousands_of_declarations_move_together() {
    let lines =
        |line: &str| -> String { (0..3_000).map(|n| line.replace('@', &n.to_string())).collect() };
    let program = |body: String| format!("void main(void) {{\n{body}}}\n");
    let (values, uses) = (lines("    a@ = 1;\n"), lines("    b@ = a@;\n    output(b@);\n"));
    let text = program(
        lines("    int a@ = 1;\n")
            + &uses.replace("    b", "    int b").replacen("    int", "    output(0);\n    int", 1),
    );
    let declarations = lines("    int a@;\n") + &lines("    int b@;\n");
    let expected = program(format!("{declarations}{values}    output(0);\n{uses}"));
    assert!(fix("a.cm", &[("a.cm", &text)]) == (0, expected));
}

/// Were each fix tried alone, this would take minutes.
#[test]
fn thousands_of_fixes_are_tried_together() {
    let program = |end| -> String {
        (0..5_000)
            .map(|n| format!("int f{n}(int a) {{\n    a = 1{end}\n    return a;\n}}\n"))
            .collect()
    };
    assert!(fix("a.c", &[("a.c", &program(""))]) == (0, program(";")));
}
