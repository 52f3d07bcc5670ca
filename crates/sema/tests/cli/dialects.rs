//! SysY, C--, Guelph, and features in `sema.toml`.

use expect_test::{expect, expect_file};

use crate::folder::{Folder, test_data};

#[test]
fn golden_runs_and_views() {
    let cases = [
        ("tour.sy", "run --strict --exit-with-result", "3 1 2 3 0x1.8p1 x", "run"),
        ("tour.sy", "symbols", "", "symbols"),
        ("tour.cmm", "run --strict", "4", "run"),
        ("tour.cmm", "symbols", "", "symbols"),
    ];
    for (name, command, input, extension) in cases {
        let folder = Folder::with(&[(
            name,
            &std::fs::read_to_string(test_data(&format!("machine/{name}"))).unwrap(),
        )]);
        let outcome = folder.run_with_input(&format!("{command} {name}"), input);
        expect_file![test_data(&format!("machine/{name}.{extension}"))]
            .assert_eq(&outcome.transcript());
        for command in
            ["fmt --check", "tree --view hir", "graph", "print", "tokens", "explore --out a.html"]
        {
            assert_eq!(folder.run(&format!("{command} {name}")).status, 0, "{command} {name}");
        }
    }
}

#[test]
fn features_add_to_each_family() {
    let pl0 = "# sums\nconst n := 3; var i; const m = 2; var s;\nbegin s := 0; for i := n downto 1 do s := s + i;\nrepeat s := s * m; skip until s > 20; if s <> 0 then ! s end";
    let cminus = "void main(void) { int i; for (i = 0; i < 9; i = i + 1) { if (i % 2) continue; if (i > 3) break; output(i); } }";
    let folder = Folder::with(&[("a.pl0", pl0), ("a.cm", cminus)]);
    assert_eq!([folder.run("run a.pl0").status, folder.run("run a.cm").status], [1, 1]);
    let features = r#"features = ["for", "remainder", "break", "continue", "repeat", "skip", "hash-comments", "repeated-sections", "const-assign", "optional-dot"]"#;
    folder.write("sema.toml", features);
    assert_eq!(folder.run("run a.pl0").transcript(), "24\nexit 0\n");
    assert_eq!(folder.run("run a.cm").transcript(), "0\n2\nexit 0\n");
    folder.write("sema.toml", r#"features = ["goto"]"#);
    assert_eq!(folder.run("check a.cm").status, 2);
}

#[test]
fn the_course_format_numbers_each_error() {
    let text = "struct P { int x; int x; };
struct P { int y; };
int f(int n) { return 1.5; }
int f(int n) { return n; }
int main() {
    int i; float r; int a[2]; struct P p; struct Q q;
    int i;
    j = 1;
    g();
    i = r;
    1 = i;
    i + r;
    f(1, 2);
    i[0];
    i();
    a[r];
    i.x;
    p.z;
    return 0;
}
int lexical() { return 09; }
int grammar() { return 1 + ; }
";
    expect![[r#"
        Error type 15 at Line 1: `x` is already declared on line 1
        Error type 16 at Line 2: `P` is already declared on line 1
        Error type 8 at Line 3: `1.5` is a `float`, but the function returns an `int`
        Error type 4 at Line 4: `f` is already declared on line 3
        Error type 17 at Line 6: `struct Q` is not defined
        Error type 3 at Line 7: `i` is already declared on line 6
        Error type 1 at Line 8: `j` is not declared
        Error type 2 at Line 9: `g` is not declared
        Error type 5 at Line 10: `r` is a `float`, so it cannot be assigned to an `int`
        Error type 6 at Line 11: cannot assign to `1`
        Error type 7 at Line 12: `i + r` mixes an `int` and a `float`
        Error type 9 at Line 13: `f` takes 1 argument, but this call has 2
        Error type 10 at Line 14: `i` is an `int`, not an array
        Error type 11 at Line 15: `i` is an `int`, not a function
        Error type 12 at Line 16: `r` is a `float`, and only an `int` can be a subscript
        Error type 13 at Line 17: `i` is an `int`, not a structure
        Error type 14 at Line 18: `struct P` has no member `z`
        Error type A at Line 21: `09` is not a number: after a leading zero the digits are octal
        Error type B at Line 22: expected an expression, found `;`
        exit 1
    "#]]
    .assert_eq(&Folder::with(&[("a.cmm", text)]).run("check --format course a.cmm").transcript());
}
