//! What `sema explore` writes and refuses. The external tests use the page in a browser.

use std::fs;

use expect_test::expect;

use crate::folder::{Folder, INVALID, VALID};

#[test]
fn the_same_source_gives_the_same_page() {
    let folder = Folder::with(&[("a.cm", VALID)]);
    let pages = ["one.html", "two.html"].map(|name| {
        assert_eq!(folder.run(&format!("explore --out {name} a.cm")).transcript(), "exit 0\n");
        fs::read_to_string(folder.path(name)).unwrap()
    });
    assert!(pages[0].contains("void main(void) { output(1); }"));
    assert!(pages[0].contains("default-src 'none'"));
    assert_eq!(pages[0], pages[1]);
    assert_eq!(pages[0], folder.run("explore --out - a.cm").stdout);
}

#[test]
fn a_program_with_errors_gets_its_page_and_its_report() {
    let folder = Folder::with(&[("a.cm", INVALID)]);
    let outcome = folder.run("explore --out a.html a.cm");
    assert_eq!(outcome.status, 1);
    assert!(outcome.stderr.contains("undeclared-name"));
    assert!(fs::read_to_string(folder.path("a.html")).unwrap().contains("undeclared-name"));
}

#[test]
fn a_refusal_says_why_and_writes_nothing() {
    let comment = format!("/*{}*/", " ".repeat(1_000_000));
    let long = format!("int f(void) {{ {comment} return 0; }}\n{VALID}");
    let (header, includer) = (comment.repeat(8), "#include \"long.h\"\n");
    let folder = Folder::with(&[
        ("a.cm", VALID),
        ("long.cm", &long),
        ("long.h", &header),
        ("a.c", includer),
    ]);
    let refusals = [
        "--out a.html long.cm",
        "--out a.html --function f long.cm",
        "--out a.html --function g a.cm",
        "--out ./a.cm a.cm",
        "--out a.html a.c",
    ];
    let said = refusals.map(|it| folder.run(&format!("explore {it}")).transcript()).concat();
    expect![[r#"
        error: long.cm is too large for a page: it has over 1 MB of text; choose a part with `--function NAME`
        exit 2
        error: `f` in long.cm is too large for a page: it has over 1 MB of text; `sema tree` has no such limit
        exit 2
        error: a.cm defines no function `g` at its top level
        exit 2
        error: `--out` names the source file itself
        exit 2
        error: the headers are too large for a page: they have over 8 MB of text; `sema tree` has no such limit
        exit 2
    "#]]
    .assert_eq(&said);
    assert!(!folder.path("a.html").exists());
    assert_eq!(fs::read_to_string(folder.path("a.cm")).unwrap(), VALID);
}

#[cfg(target_os = "linux")]
#[test]
fn without_out_the_page_is_named_and_handed_to_the_browser() {
    use std::os::unix::fs::PermissionsExt;

    // A browser that is known to be for the terminal is waited for.
    let folder = Folder::with(&[("a.cm", VALID), ("lynx", "#!/bin/sh\necho \"$1\" >opened\n")]);
    fs::set_permissions(folder.path("lynx"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = folder.command("explore a.cm");
    command.env("BROWSER", folder.path("lynx")).env("TMPDIR", folder.path(""));
    let path = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(fs::read_to_string(path.trim_end()).unwrap().starts_with("<!DOCTYPE html>"));
    assert_eq!(fs::read_to_string(folder.path("opened")).unwrap(), format!("file://{path}"));
}

/// The JSON in the page that these arguments give.
fn data(folder: &Folder, arguments: &str) -> String {
    let page = folder.run(&format!("explore --out - {arguments}")).stdout;
    let start = page.find(r#"{"language":"#).unwrap();
    page[start..].split_once("</script>").unwrap().0.to_owned()
}

#[track_caller]
fn assert_holds(data: &str, present: &[&str], absent: &[&str]) {
    present.iter().for_each(|it| assert!(data.contains(it), "lacks {it}: {data}"));
    absent.iter().for_each(|it| assert!(!data.contains(it), "has {it}: {data}"));
}

#[test]
fn only_the_macros_in_use_come_from_the_settings() {
    let folder = Folder::with(&[
        ("sema.toml", "define = ['SIZE=4', 'TWICE=1', 'KEY=secret']"),
        ("a.c", "int a[SIZE];\n#define TWICE 2\n"),
    ]);
    let data = data(&folder, "-DOTHER=secret a.c");
    assert_holds(&data, &["#define SIZE 4", "macro-redefinition"], &["KEY", "OTHER", "secret"]);
}

#[test]
fn a_page_of_one_function_has_nothing_of_the_others() {
    let folder = Folder::with(&[
        ("a.h", "#define ONE 1\nstatic int helper(void) { return 4242; }\n"),
        (
            "a.c",
            "#include \"a.h\"\n#if 0\nint secret(void);\n#endif\n/* secret */ int global;\n\
             int secret1(void) { return secret2; } int shown(void) { return helper() + global + ONE + nope; } \
             int secret3(void) { return 4242; }\n",
        ),
        (
            "a.cm",
            "int global; int helper(void) { return 4242; }\nint shown(void) { return helper() + global; }\n\
             /* secret */ int secret(void) { return 4242; }\nvoid main(void) { output(4242); }\n",
        ),
        (
            "twice.cm",
            "int global; int helper(void) { return 4242; } int shown(void) { return global; }\n\
             int secret(void) { return 4242; } int shown(void) { return helper(); }\n",
        ),
        (
            "a.pl0",
            "var global, secret1; procedure helper; ! 4242; procedure shown; begin call helper; ! global end;\n\
             procedure secret; ! 4242; begin ! 4242; call shown end.",
        ),
    ]);
    for file in ["a.c", "--headers a.c", "a.cm", "twice.cm", "a.pl0"] {
        let data = data(&folder, &format!("--function shown {file}"));
        assert_holds(&data, &[r#""name":"global""#], &["secret", "4242"]);
    }
    assert_holds(&data(&folder, "--function shown a.c"), &["#define ONE 1", "`nope`"], &[]);
    let of_header = data(&folder, "--function helper --headers a.c");
    assert_holds(&of_header, &["{ return 4242; }"], &["secret", "shown", "ONE"]);
}

#[test]
fn the_page_has_no_absolute_path_of_the_project() {
    let folder = Folder::with(&[
        ("p/inc/a.h", "char *header = __FILE__;\n"),
        ("p/sys/s.h", "int s;\n"),
        (
            "p/src/a.c",
            "#include <a.h>\n#include <s.h>\nchar *own = __FILE__, *root = ROOT;\n#include \"absent.h\"\n",
        ),
    ]);
    let root = folder.path("p").display().to_string();
    let settings = format!(
        "include = ['inc', 'gone']\nsystem-include = ['sys']\ndefine = ['ROOT=\"{root}\"']"
    );
    folder.write("p/sema.toml", settings);
    // `run` spells the folder as `$DIR`.
    let relative = data(&folder, "--headers p/src/a.c");
    assert_holds(
        &relative,
        &["looked in p/src, p/inc, p/gone", r#""path":"p/sys/s.h""#],
        &["$DIR"],
    );
    let absolute = data(&folder, &format!("--headers {root}/src/a.c"));
    assert_holds(&absolute, &["looked in ., ../inc, ../gone", r#""path":"a.c""#], &["$DIR"]);
}

#[test]
fn a_path_that_the_program_spells_is_not_changed() {
    let folder = Folder::with(&[]);
    folder.write("a.c", format!("char *log = {:?};\n", folder.path("log")));
    assert_holds(&data(&folder, "a.c"), &[r#""\"$DIR/log\"""#], &[r#""\"log\"""#]);
}

#[cfg(unix)]
#[test]
fn out_refuses_whatever_is_read_however_it_is_named() {
    let files = [
        ("a.c", "#include \"a.h\"\n"),
        ("a.h", "#include \"inc/b.h\"\n"),
        ("inc/b.h", "int b;\n"),
        ("sema.toml", "# Mine\n"),
        ("other.toml", "# Mine too\n"),
        ("build/compile_commands.json", "[]"),
    ];
    let folder = Folder::with(&files);
    std::os::unix::fs::symlink("inc/b.h", folder.path("soft.html")).unwrap();
    fs::hard_link(folder.path("a.c"), folder.path("hard.html")).unwrap();
    let outs = [
        "inc/../a.h",
        "soft.html",
        "hard.html",
        "sema.toml",
        "other.toml --config other.toml",
        "build/compile_commands.json",
    ];
    let said = outs.map(|it| folder.run(&format!("explore a.c --out {it}")).transcript());
    expect![[r#"
        error: `--out` names a.h, which is included by the source
        exit 2
        error: `--out` names inc/b.h, which is included by the source
        exit 2
        error: `--out` names the source file itself
        exit 2
        error: `--out` names $DIR/sema.toml, which holds settings for the source
        exit 2
        error: `--out` names $DIR/other.toml, which holds settings for the source
        exit 2
        error: `--out` names $DIR/build/compile_commands.json, which holds settings for the source
        exit 2
    "#]]
    .assert_eq(&said.concat());
    let mut redirected = folder.command("explore --lang c99 --out a.c -");
    redirected.stdin(fs::File::open(folder.path("a.c")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), text);
    }
}

#[test]
fn out_replaces_no_other_source_file() {
    let folder = Folder::with(&[("a.cm", VALID), ("b.cm", INVALID)]);
    assert_eq!(folder.run("explore --out b.cm a.cm").status, 2);
    assert_eq!(fs::read_to_string(folder.path("b.cm")).unwrap(), INVALID);
}
