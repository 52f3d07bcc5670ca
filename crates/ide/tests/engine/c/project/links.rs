//! The checks across files.

use expect_test::expect;
use sema_ide::{Code, Depth, Level, Project, Settings, TextRange};

use super::{Disk, Workspace, index_of, line, settings};
use crate::c::render;

fn warnings_under(settings: &Settings, files: &[(&str, &str)]) -> String {
    let disk = Disk::new(files);
    let index = index_of(&Project::new(disk.clone(), Depth::Links), &disk, settings);
    index
        .reports()
        .iter()
        .flat_map(|it| &it.diagnostics)
        .map(|it| render(&index.analysis(), it))
        .collect()
}

fn warnings(files: &[(&str, &str)]) -> String {
    warnings_under(&settings(), files)
}

const MAIN: &str = "int main(void) { return 0; }\n";

#[test]
fn a_declaration_from_a_macro_has_one_place_however_many_units_share_it() {
    let header = "#define DECLARE(type) extern type wanted\nint other(void);\nDECLARE(int);\n";
    let user = format!("#include \"a.h\"\nint get(void) {{ return wanted; }}\n{MAIN}");
    let alone = [("a.h", header), ("y.c", &user), ("z.c", "double wanted = 1;\n")];
    let earlier = ["a.c", "b.c", "c.c"].map(|path| (path, "#include \"a.h\"\n"));
    assert!(warnings(&alone).starts_with("a.h:3:1-3:13 warning"), "{}", warnings(&alone));
    assert_eq!(warnings(&[&alone[..], &earlier].concat()), warnings(&alone));
}

#[test]
fn a_use_is_compared_with_its_definition() {
    let cases = [
        ("double x = 1;", "extern int x;", true),
        ("char x[8];", "extern char *x;", true),
        ("char x[8];", "extern char x[9];", true),
        ("char x[8];", "extern char x[];", false),
        ("unsigned x;", "extern int x;", true),
        ("int x;", "int x(void);", true),
        ("int x(int a) { return a; }", "int x(int a, int b);", true),
        ("int x(int a) { return a; }", "int x(int a, ...);", true),
        ("int x(long a) { return 0; }", "int x(int a);", true),
        ("int x(int a) { return a; }", "long x();", true),
        ("int x(int a) { return a; }", "int x();", false),
        ("int x(a) char a; { return a; }", "int x(int a);", false),
        ("int x(a, b) int a, b; { return a; }", "int x(int a);", true),
        ("_Thread_local int x;", "extern int x;", true),
        ("_Thread_local int x;", "extern _Thread_local int x;", false),
        ("const int x = 1;", "extern int x;", true),
        ("int x;", "extern const int x;", false),
        ("typedef int n; n x(const n a[]) { return 0; }", "int x(const int *a);", false),
        ("int x(char *a) { return 0; }", "int x(const unsigned char *a);", false),
        ("int x(char *a) { return 0; }", "int x(void *a);", false),
        ("int x(char *a) { return 0; }", "int x(int *a);", true),
        ("enum e { A } x;", "extern unsigned x;", false),
        ("struct s { int a; } *x;", "extern struct s *x;", false),
        ("struct s { int a; } *x;", "extern struct t *x;", true),
        ("struct s { int a, b; } *x;", "extern struct s { int b, a; } *x;", true),
        (
            "struct s { struct i { int a; } i; } x;",
            "extern struct s { struct i { float a; } i; } x;",
            true,
        ),
        ("struct s { struct s *next; } x;", "extern struct s { struct s *next; } x;", false),
        ("struct { int a; } x;", "extern struct { int a; } x;", false),
        ("double x = 1;", "extern int x __asm__(\"y\");", false),
        ("static double x = 1;", "extern int x;", false),
    ];
    for (definition, declaration, differs) in cases {
        let user = format!("{declaration}\nint main(void) {{ return !&x; }}\n");
        let found = warnings(&[("data.c", definition), ("main.c", &user)]);
        assert_eq!(
            found.contains("[link-mismatch]"),
            differs,
            "{definition} {declaration}\n{found}"
        );
    }
}

#[test]
fn each_warning_shows_both_sides() {
    let shape = "struct shape {\n    int width;\n#ifdef SOLID\n    int depth;\n#endif\n};\nint area(struct shape *s);\nint made;\n";
    let found = warnings(&[
        ("shape.h", shape),
        (
            "shape.c",
            "#define SOLID\n#include \"shape.h\"\nint area(struct shape *s) { return s->depth; }\ndouble scale;\nint step(void) { return 1; }\n",
        ),
        (
            "main.c",
            "#include \"shape.h\"\nint step(void) { return 2; }\nint main(void) { extern int scale; return area(0) * scale; }\n",
        ),
    ]);
    expect![[r#"
        shape.h:7:5-7:9 warning: `area` shares a `struct shape`, which has 4 bytes in main.c and 8 in shape.c [link-mismatch]
            shape.c:3:5-3:9: defined here
            shape.h:1:8-1:13: the two files read this differently
        main.c:3:29-3:34 warning: `scale` is declared as `int scale`, but shape.c defines it as `double scale` [link-mismatch]
            shape.c:4:8-4:13: defined here
        shape.c:5:5-5:9 warning: `step` is defined in both main.c and shape.c [link-duplicate]
            main.c:2:5-2:9: also defined here
        shape.h:8:5-8:9 warning: `made` is defined in a header that both main.c and shape.c include [link-duplicate]
    "#]].assert_eq(&found);
}

#[test]
fn two_definitions_are_reported_where_they_meet_in_one_program() {
    let (uses_f, f) =
        ("int f(void);\nint main(void) { return f(); }\n", "int f(void) { return 1; }\n");
    let uses_both = "int a(void), b(void);\nint main(void) { return a() + b(); }\n";
    let cases: &[(&[(&str, &str)], bool)] = &[
        (&[("main.c", uses_f), ("a.c", f), ("b.c", f)], true),
        (&[("main.c", "int n = 1;\nint main(void) { return n; }"), ("a.c", "int n;")], true),
        (
            &[
                ("main.c", uses_both),
                ("x/a.c", "int n; int a(void) { return n; }"),
                ("y/b.c", "int n; int b(void) { return n; }"),
            ],
            true,
        ),
        (
            &[
                ("f.h", "int f(void);"),
                (
                    "main.c",
                    "#include \"f.h\"\nint f(void) { return 0; }\nint main(void) { return f(); }",
                ),
                ("a.c", "#include \"f.h\"\nint f(void) { return 1; }"),
            ],
            true,
        ),
        (&[("main.c", uses_f), ("unix/f.c", f), ("windows/f.c", f)], false),
        (&[("main.c", uses_f), ("test.c", uses_f), ("a.c", f), ("b.c", f)], false),
        (&[("main.c", MAIN), ("a.c", f), ("b.c", f)], false),
        (
            &[
                ("main.c", uses_f),
                ("a.c", f),
                ("b.c", "__attribute__((weak)) int f(void) { return 0; }"),
            ],
            false,
        ),
        (
            &[("main.c", uses_f), ("a.c", f), ("b.c", "#pragma weak f\nint f(void) { return 0; }")],
            false,
        ),
        (&[("main.c", uses_f), ("a.c", f), ("b.c", "inline int f(void) { return 1; }")], false),
        (&[("main.c", uses_f), ("a.c", f), ("all.c", "#include \"a.c\"\n")], false),
        (
            &[
                ("f.h", "int f(void);"),
                ("main.c", uses_f),
                ("a.c", "#include \"f.h\"\nint f(void) { return 1; }"),
                ("b.c", "#include \"f.h\"\nint f(void) { return 2; }"),
            ],
            false,
        ),
    ];
    for (files, is_duplicate) in cases {
        let found = warnings(files);
        assert_eq!(
            (found.contains("[link-duplicate]"), found.is_empty()),
            (*is_duplicate, !is_duplicate),
            "{files:?}\n{found}"
        );
    }
}

#[test]
fn each_submission_of_a_class_is_compared_only_with_itself() {
    let uses = "int step(int a);\nint main(void) { return step(1); }\n";
    let found = warnings(&[
        ("1/main.c", uses),
        ("1/step.c", "int step(int a) { return a; }"),
        ("2/main.c", uses),
        ("2/step.c", "int step(void) { return 0; }"),
        ("3/main.c", "long only(void);\nint main(void) { return only(); }\n"),
        ("4/main.c", MAIN),
        ("4/only.c", "int only;"),
    ]);
    assert!(found.starts_with("2/main.c:1:5") && found.matches("[link-").count() == 1, "{found}");
}

#[test]
fn flags_and_levels_count() {
    let files = [("main.c", "int n;\nint main(void) { return n; }"), ("a.c", "int n;")];
    let under = |change: fn(&mut Settings)| {
        let mut settings = settings();
        change(&mut settings);
        warnings_under(&settings, &files)
    };
    assert!(under(|_| {}).contains("warning: `n`"));
    assert!(
        under(|it| _ = it.levels.insert(Code::LinkDuplicate, Level::Deny)).contains("error: `n`")
    );
    assert_eq!(under(|it| _ = it.levels.insert(Code::LinkDuplicate, Level::Allow)), "");
    assert_eq!(under(|it| it.compiler_flags.push("-fcommon".into())), "");
}

#[test]
fn a_warning_follows_its_declaration_in_an_edited_file() {
    let mut workspace = Workspace::new(&[
        ("data.c", "double x;"),
        ("main.c", "$0extern int x;\nint main(void) { return x; }"),
    ]);
    workspace.host.edit(workspace.file, TextRange::default(), "\n\n").unwrap();
    let analysis = workspace.analysis();
    let [warning] = &analysis.diagnostics(workspace.file).unwrap()[..] else {
        panic!("not one warning")
    };
    assert_eq!(
        [warning.location, warning.related[0].location].map(|it| line(&analysis, it)),
        ["main.c:3", "data.c:1"]
    );
}
