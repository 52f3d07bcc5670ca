//! The commands and flags that C brings.

use expect_test::expect;

use crate::folder::{Folder, test_data};

const LIST: &[(&str, &str)] = &[
    ("list.h", "#define SIZE 4\nint items[SIZE];\n"),
    ("a.c", "#include \"list.h\"\n\n/* gone */ int last(void) { return items[SIZE-1]; }\n"),
];

#[test]
fn preprocess_with_and_without_line_markers() {
    let folder = Folder::with(LIST);
    expect![[r#"
        int items[4];
        int last(void) { return items[4-1]; }
        exit 0
    "#]]
    .assert_eq(&folder.run("preprocess a.c").transcript());
    expect![[r##"
        # 2 "list.h"
        int items[4];
        # 3 "a.c"
        int last(void) { return items[4-1]; }
        exit 0
    "##]]
    .assert_eq(&folder.run("preprocess --line-markers a.c").transcript());
}

#[test]
fn preprocess_reports_errors_and_refuses_other_languages() {
    let folder = Folder::with(&[("a.c", "#error stop\nint a;\n"), ("a.cm", "")]);
    expect![[r#"
        int a;
        a.c:1:1: error: #error stop [error-directive]
        exit 1
    "#]]
    .assert_eq(&folder.run("preprocess --format short a.c").transcript());
    expect![[r#"
        error: only C is preprocessed; if a.cm is C, pass `--lang c`
        exit 2
    "#]]
    .assert_eq(&folder.run("preprocess a.cm").transcript());
}

#[test]
fn print_lays_a_program_out() {
    let program = "#include <stddef.h>\nenum{A,B};void nothing(void){}\n\
        int f(size_t quite_a_long_name){again:switch(quite_a_long_name){case A:goto again;}\n\
        if(f(quite_a_long_name+1)>f(quite_a_long_name+2)&&f(quite_a_long_name+3)>\
        f(quite_a_long_name+4))return- -1;else{return B;}}";
    let folder = Folder::with(&[("a.c", program), ("a.cm", "int a[2];void main(void){a[0]=1;}")]);
    expect![[r#"
        #include <stddef.h>

        enum {
            A,
            B
        };

        void nothing(void) {}

        int f(size_t quite_a_long_name) {
        again:
            switch (quite_a_long_name) {
                case A:
                    goto again;
            }
            if (f(quite_a_long_name + 1) > f(quite_a_long_name + 2) &&
                    f(quite_a_long_name + 3) > f(quite_a_long_name + 4))
                return - -1;
            else {
                return B;
            }
        }
        exit 0
    "#]]
    .assert_eq(&folder.run("print a.c").transcript());
    expect![[r#"
        int a[2];

        void main(void) {
            a[0] = 1;
        }
        exit 0
    "#]]
    .assert_eq(&folder.run("print a.cm").transcript());
}

#[test]
fn print_writes_nothing_of_a_broken_program() {
    let outcome = Folder::with(&[("a.c", "int a = ;")]).run("print a.c");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (1, ""));
}

#[test]
fn the_tree_has_what_headers_declare_only_on_request() {
    let folder = Folder::with(LIST);
    assert!(!folder.run("tree a.c").stdout.contains("list.h:2"));
    assert!(folder.run("tree --headers a.c").stdout.contains("list.h:2"));
}

#[test]
fn flags_take_effect_in_order() {
    let folder = Folder::with(&[
        ("a.c", "#include <which.h>\nA\n"),
        ("one/which.h", "one\n"),
        ("two/which.h", "two\n"),
    ]);
    for (flags, expected) in [
        ("-I one -Itwo -DA", "one\n1\n"),
        ("-Itwo -I one -D A=2 -UA", "two\nA\n"),
        ("-Iabsent -Ione -U A -DA=3", "one\n3\n"),
    ] {
        let outcome = folder.run(&format!("preprocess {flags} a.c"));
        assert_eq!(outcome.transcript(), format!("{expected}exit 0\n"), "{flags}");
    }
    expect![[r#"
        error: "1" is not a macro such as "NAME" or "NAME=VALUE"
        exit 2
    "#]]
    .assert_eq(&folder.run("preprocess -D1 a.c").transcript());
}

#[test]
fn every_key_takes_effect_and_flags_win() {
    let config = std::fs::read_to_string(test_data("config/c-keys.toml")).unwrap();
    let folder = Folder::with(&[
        ("sema.toml", &config),
        ("include/own.h", "own\n"),
        ("sysroot/stdio.h", "system\n"),
        ("other/own.h", "other\n"),
        (
            "src/a.c",
            "#include <own.h>\n#include <stdio.h>\nTWICE(SIZE) DEBUG __linux__ __aarch64__ ??!\n",
        ),
    ]);
    expect![[r#"
        own
        system
        4 4 DEBUG __linux__ 1 |
        exit 0
    "#]]
    .assert_eq(&folder.run("preprocess src/a.c").transcript());
    expect![[r#"
        other
        system
        5 5 DEBUG __linux__ 1 |
        exit 0
    "#]]
    .assert_eq(&folder.run("preprocess -Iother -DSIZE=5 src/a.c").transcript());
}

#[test]
fn a_bad_value_is_named() {
    let check =
        |config| Folder::with(&[("sema.toml", config), ("a.c", "")]).run("check").transcript();
    expect![[r#"
        error: $DIR/sema.toml: `target` cannot be "vax"; it is one of "x86_64-linux", "aarch64-linux", "x86_64-macos", "aarch64-macos", "i686-linux", "arm-none-eabi", "riscv32-none", "riscv64-linux", "x86_64-windows"
        exit 2
        error: $DIR/sema.toml: in `define`: "=1" is not a macro such as "NAME" or "NAME=VALUE"
        exit 2
    "#]].assert_eq(&["target = 'vax'", "define = ['=1']"].map(check).concat());
}

#[cfg(unix)]
#[test]
fn only_a_regular_file_is_included() {
    let folder = Folder::with(&[
        ("a.c", "#include \"folder\"\n#include \"pipe\"\n#include \"/dev/zero\"\n"),
        ("folder/a.h", ""),
    ]);
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success()
    );
    expect![[r#"
        a.c:1:10: error: cannot read folder: it is not a regular file [missing-header]
        a.c:2:10: error: cannot read pipe: it is not a regular file [missing-header]
        a.c:3:10: error: cannot read /dev/zero: it is not a regular file [missing-header]
        exit 1
    "#]]
    .assert_eq(&folder.run("check --format short a.c").transcript());
}

#[test]
fn byte_order_marks_line_ends_and_encodings() {
    let folder = Folder::with(&[
        ("a.h", "\u{FEFF}#define SUM 1 + \\\r\n 2\r\n"),
        ("a.c", "\u{FEFF}#include \"a.h\"\r\nint a = SUM;\rint line = __LINE__;\r\n"),
        ("b.c", "#include \"b.h\"\n"),
    ]);
    expect![[r#"
        int a = 1 + 2;
        int line = 3;
        exit 0
    "#]]
    .assert_eq(&folder.run("preprocess a.c").transcript());
    folder.write("b.h", b"/* caf\xE9 */\nchar *drink = \"caf\xE9\";\n");
    expect![[r#"
        b.h:2:15: warning: this has bytes that are not valid text; name the file's encoding with `--encoding` [undecodable-string]
        exit 0
    "#]].assert_eq(&folder.run("check --syntax-only --format short b.c").transcript());
    expect![[r#"
        char *drink = "café";
        exit 0
    "#]]
    .assert_eq(&folder.run("preprocess --encoding latin1 b.c").transcript());
}

#[test]
fn a_header_is_read_through_a_file_that_includes_it() {
    let folder = Folder::with(&[
        ("a.c", "typedef int T;\n#include \"a.h\"\n#if 0\n#include \"part.h\"\n#endif\n"),
        ("a.h", "T good;\nU bad;\n"),
        ("part.h", "case 1:\n"),
    ]);
    let alone = folder.run("check --format short a.h").transcript();
    assert!(alone.starts_with("a.h:2:1: error") && !alone.contains("a.h:1"), "{alone}");
    let all = folder.run("check --format short .").transcript();
    assert_eq!(all.matches(": error").count(), 1, "{all}");
}

#[test]
fn print_keeps_tokens_and_names_as_gcc_reads_them() {
    let folder = Folder::with(&[("a.c", "#undef linux\nint linux[5] = { [0 ... 3] = 1 };\n")]);
    let printed = folder.run("print a.c").transcript();
    assert!(printed.contains("#undef linux\n") && printed.contains("[0 ...3]"), "{printed}");
}

#[test]
fn without_a_c_library_the_common_headers_are_built_in() {
    let headers = [
        "assert", "ctype", "errno", "inttypes", "math", "setjmp", "signal", "stdint", "stdio",
        "stdlib", "string", "time",
    ];
    let includes = headers.map(|name| format!("#include <{name}.h>\n")).concat();
    let text = includes
        + "int main(void) { int64_t n = 0; assert(!errno); printf(\"%\" PRId64 \" %d\", n, sqrt(2)); return 0; }";
    // The library of macOS is only on a Mac.
    let target = if cfg!(target_os = "macos") { "x86_64-windows" } else { "aarch64-macos" };
    let folder = Folder::with(&[("a.c", &text)]);
    for options in ["--std gnu17", "--pedantic"] {
        let outcome = folder.run(&format!("check --format short --target {target} {options} a.c"));
        assert!(
            outcome.stderr.lines().count() == 1 && outcome.stderr.contains("[format-mismatch]"),
            "{}",
            outcome.stderr
        );
    }
}
