//! Where headers come from, and what happens when they change.

use expect_test::expect;

use super::{Disk, preprocessed, settings, syntax_errors};

#[test]
fn the_search_goes_from_beside_the_file_to_the_system() {
    let disk = Disk::new(&[
        ("x.h", "int beside;"),
        ("user/x.h", "int user;\n#include_next <x.h>"),
        ("system/x.h", "int system;"),
        ("user/deep/y.h", "#include \"z.h\""),
        ("user/deep/z.h", "#pragma once\nint deep;"),
    ]);
    let mut settings = settings(false);
    settings.include_paths.push("user".into());
    let text =
        "#include \"x.h\"\n#define X <x.h>\n#include X\n#include <deep/y.h>\n#include <deep/z.h>";
    let (host, file) = disk.open(text, settings);
    assert_eq!(
        preprocessed(&host.analysis(), file),
        "int beside;\nint user;\nint system;\nint deep;\n"
    );
}

#[test]
fn a_header_that_is_only_asked_about_is_followed_too() {
    let disk = Disk::new(&[("x.h", "")]);
    let text = "#if __has_include(\"x.h\")\nint found;\n#endif\n";
    let (mut host, file) = disk.open(text, settings(false));
    assert_eq!(preprocessed(&host.analysis(), file), "int found;\n");
    disk.remove("x.h");
    assert_eq!(host.reload_headers(), [file]);
    assert_eq!(preprocessed(&host.analysis(), file), "");
}

#[test]
fn an_open_header_hides_the_disk_until_it_is_closed() {
    let disk = Disk::new(&[("x.h", "int old;")]);
    let (mut host, file) = disk.open("#include \"x.h\"", settings(false));
    let first = host.open("x.h", "int first;", settings(false)).unwrap();
    assert_eq!(host.dependents(first), [file]);
    assert_eq!(preprocessed(&host.analysis(), file), "int first;\n");

    let second = host.open("./x.h", "int second;", settings(false)).unwrap();
    assert_eq!(preprocessed(&host.analysis(), file), "int second;\n");
    host.close(second).unwrap();
    assert_eq!(preprocessed(&host.analysis(), file), "int first;\n");

    disk.write("x.h", "int saved;");
    host.close(first).unwrap();
    assert_eq!(preprocessed(&host.analysis(), file), "int saved;\n");
    assert_eq!(host.analysis().files(), [file]);
}

#[test]
fn a_missing_header_is_one_error_until_it_appears() {
    let disk = Disk::default();
    let (mut host, file) = disk.open("#include \"x.h\"\nT a;\nT b;\n", settings(false));
    expect![[r#"
        main.c:1:10-1:15 error: cannot find `x.h`; looked in ., <sema>, system [missing-header]
    "#]]
    .assert_eq(&syntax_errors(&host.analysis(), file));
    disk.write("x.h", "typedef int T;");
    assert_eq!(host.reload_headers(), [file]);
    assert_eq!(syntax_errors(&host.analysis(), file), "");
    assert_eq!(host.reload_headers(), []);
}

#[test]
fn an_unreadable_header_gives_the_reason() {
    let mut host = sema_ide::AnalysisHost::new()
        .with_file_system(|_: &std::path::Path| Err(std::io::Error::other("it is locked")));
    let file = host.open("main.c", "#include \"x.h\"", settings(false)).unwrap();
    expect![[r#"
        main.c:1:10-1:15 error: cannot read x.h: it is locked [missing-header]
    "#]]
    .assert_eq(&syntax_errors(&host.analysis(), file));
}

#[test]
fn braces_across_headers_and_an_undefined_flag_survive_edits() {
    let disk = Disk::new(&[("open.h", "int f(void) {"), ("close.h", "}")]);
    let mut settings = settings(false);
    settings.define("N=1").unwrap();
    let text = "#undef N\n#include \"open.h\"\nint N = 2;\n#include \"close.h\"\n";
    let (mut host, file) = disk.open(text, settings);
    host.set_text(file, &text.replace('2', "3")).unwrap();
    assert_eq!(syntax_errors(&host.analysis(), file), "");
    assert_eq!(preprocessed(&host.analysis(), file), "int f(void) {\nint N = 3;\n}\n");
}

#[test]
fn a_missing_header_mutes_only_what_it_could_explain() {
    let text = "#include \"x.h\"\n\
                int a(void) { return 1 +; }\n\
                int b(int n) { n = 1\n return n; }\n\
                void c(int n) { use(n); n[0] = 1; }\n\
                API int d(T t) { EACH(t; 1) { break; } }\n\
                int e(void) { int used_by_a_macro UNUSED; struct s s; return s.x + M; }\n";
    let (host, file) = Disk::default().open(text, settings(false));
    let analysis = host.analysis();
    let found = analysis.diagnostics(file).unwrap();
    let line = |it: &sema_ide::Diagnostic| {
        text[..it.location.range.start().into()].matches('\n').count() + 1
    };
    assert_eq!(found.iter().map(line).collect::<Vec<_>>(), [1, 2, 3, 5], "{found:#?}");
}

#[test]
fn a_missing_header_hides_later_errors_for_as_long_as_it_is_included() {
    let text = "int a = early;\nint b = late;\n";
    let (mut host, file) = super::open(text);
    let (at, line) = (text.find("int b").unwrap(), "#include \"none.h\"\n");
    let mut codes_after = |replaced: std::ops::Range<usize>, new| {
        host.edit(file, crate::support::range(replaced.start, replaced.end), new).unwrap();
        Vec::from_iter(
            host.analysis().diagnostics(file).unwrap().iter().map(|it| it.code.to_string()),
        )
    };
    assert_eq!(codes_after(at..at, line), ["undeclared-name", "missing-header"]);
    assert_eq!(codes_after(at..at + line.len(), ""), ["undeclared-name"; 2]);
}
