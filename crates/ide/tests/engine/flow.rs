//! The warnings from flow, syntax and types.
//!
//! In each file of `test_data/flow`, a line that ends in a comment with a code draws just that warning,
//! and the other lines are near misses. `NAME.out` has their words, and what each quick fix gives.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use expect_test::{expect, expect_file};
use sema_ide::{AnalysisHost, Code, ColumnUnit, FileId, Language, Level, Settings};

use crate::support::render;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../test_data/flow")
}

fn open(name: &str, text: &str, adjust: impl FnOnce(&mut Settings)) -> (AnalysisHost, FileId) {
    let mut host = AnalysisHost::new()
        .with_file_system(|path: &Path| std::fs::read_to_string(folder().join(path)));
    let mut settings = Settings::new(Language::from_path(name.as_ref()).unwrap());
    adjust(&mut settings);
    let file = host.open(name, text, settings).unwrap();
    (host, file)
}

fn codes(host: &AnalysisHost, file: FileId) -> Vec<Code> {
    host.analysis().diagnostics(file).unwrap().iter().map(|it| it.code).collect()
}

fn codes_with_flags(text: &str, flags: &str) -> Vec<Code> {
    let (host, file) = open("a.c", text, |settings| {
        settings.compiler_flags = flags.split_whitespace().map(str::to_owned).collect();
    });
    codes(&host, file)
}

fn check_file(name: &str) {
    let text = std::fs::read_to_string(folder().join(name)).unwrap();
    let (mut host, file) = open(name, &text, |_| {});
    let (lines, mut output, mut found) = (Vec::from_iter(text.lines()), String::new(), Vec::new());
    let diagnostics = host.analysis().diagnostics(file).unwrap();
    for diagnostic in &diagnostics {
        let analysis = host.analysis();
        let line = analysis
            .position(file, diagnostic.location.range.start(), ColumnUnit::Utf8)
            .unwrap()
            .line as usize;
        found.push((lines[line], diagnostic.code));
        write!(output, "| {}\n{}", lines[line].trim(), render(&analysis, diagnostic)).unwrap();
        let fixes = analysis.fixes(file, diagnostic.location.range).unwrap();
        drop(analysis);
        for fix in fixes.iter().filter(|fix| fix.diagnostic == *diagnostic) {
            host.apply(&fix.edits).unwrap();
            let (fixed, left) = (host.analysis().text(file).unwrap(), codes(&host, file));
            let changed =
                Vec::from_iter(fixed.lines().filter(|it| !lines.contains(it)).map(str::trim));
            writeln!(output, "    fix: {}: {}", fix.title, changed.join(" ⏎ ")).unwrap();
            let count = |codes: &[Code]| codes.iter().filter(|&&it| it == diagnostic.code).count();
            assert!(
                !fix.is_safe && left.iter().all(|it| it.is_adjustable()),
                "{}: {changed:?}",
                fix.title
            );
            host.set_text(file, &text).unwrap();
            assert!(count(&left) < count(&codes(&host, file)), "{}: {changed:?}", fix.title);
        }
        output.push('\n');
    }
    let marked =
        lines.iter().filter_map(|&line| Some((line, Code::from_name(line.rsplit(' ').nth(1)?)?)));
    assert_eq!(found, Vec::from_iter(marked));
    expect_file![folder().join(format!("{name}.out"))].assert_eq(&output);
}

#[test]
fn each_marked_line_draws_its_warning_and_each_fix_removes_that() {
    ["unset.c", "bounds.c", "laps.c", "numbers.c", "pointers.c", "helpers.c", "slips.c"]
        .into_iter()
        .chain(["course.cm", "course.pl0"])
        .for_each(check_file);
}

#[test]
fn line_endings_and_tabs_change_no_warning() {
    for name in ["slips.c", "course.cm", "course.pl0"] {
        let text = std::fs::read_to_string(folder().join(name)).unwrap();
        let [plain, saved] =
            [text.clone(), text.replace('\n', "\r\n").replace("  ", "\t")].map(|text| {
                let (host, file) = open(name, &text, |_| {});
                codes(&host, file)
            });
        assert_eq!(plain, saved, "{name}");
    }
}

#[test]
fn noisy_warnings_wait_for_a_flag_or_a_setting() {
    let text = "int f(int n, unsigned u) {
        int x;
        for (int i = 0; i < n; i++) x = i;
        if (n > 9) { if (n > 5) return n - 20 < u; }
        return x;
    }";
    let with = |flags: &[&str], levels: &[(Code, Level)]| {
        let (host, file) = open("a.c", text, |settings| {
            settings.compiler_flags = flags.iter().map(|&it| it.to_owned()).collect();
            settings.levels.extend(levels.iter().copied());
        });
        codes(&host, file)
    };
    assert_eq!(with(&["-Wall"], &[]), []);
    assert_eq!(
        with(&["-Wsign-compare", "-Wmaybe-uninitialized"], &[]),
        [Code::SignCompare, Code::MaybeUnset]
    );
    assert_eq!(with(&["-Wsign-compare", "-Wno-sign-compare"], &[]), []);
    assert_eq!(with(&[], &[(Code::RedundantCondition, Level::Warn)]), [Code::RedundantCondition]);
    assert_eq!(with(&["-Wsign-compare"], &[(Code::SignCompare, Level::Allow)]), []);
}

#[test]
fn a_flag_turns_a_warning_off_by_either_name_or_by_level_zero() {
    let text = "#include \"library.h\"\nvoid f(void) {\n printf(\"%s\", 1);\n malloc(1);\n}";
    let with = |flags: &str| codes_with_flags(text, flags);
    assert_eq!(with(""), [Code::FormatMismatch, Code::Leak]);
    assert_eq!(with("-Wno-leak"), [Code::FormatMismatch]);
    assert_eq!(with("-Wno-analyzer-malloc-leak -Wformat=0"), []);
    assert_eq!(with("-Wno-leak -Wno-format -Wformat=2"), [Code::FormatMismatch]);
}

#[test]
fn a_warning_that_no_compiler_has_a_name_for_goes_by_its_code() {
    let text = "double half(int n) { return n / 2; }\nint e = x;";
    let with = |flags: &str| codes_with_flags(text, flags);
    let errors = with("-Wno-everything");
    assert!(with("").contains(&Code::IntegerDivision) && errors.len() == 1);
    assert!(!with("-Wno-integer-division").contains(&Code::IntegerDivision));
    assert_eq!(with(&format!("-Wno-{}", errors[0])), with(""));

    let text = "#define ONE+1\nint n = ONE;";
    assert_eq!(codes_with_flags(text, ""), [Code::DubiousMacro]);
    assert_eq!(codes_with_flags(text, "-Wno-dubious-macro"), []);
}

#[test]
fn a_comment_allows_what_it_names_on_its_own_line() {
    let with = |name, text: &str| {
        let (host, file) = open(name, text, |_| {});
        codes(&host, file)
    };
    assert_eq!(with("a.c", "int f(void) { } // sema: allow(leak, missing-return)\nint g;"), []);
    assert_eq!(with("a.c", "int f(void) { } // sema: allow(leak)\n"), [Code::MissingReturn]);
    assert_eq!(
        with("a.c", "int f(void) { }\n// sema: allow(missing-return)\n"),
        [Code::MissingReturn]
    );
    assert_eq!(
        with("a.c", "int f(void) { return x; } // sema: allow(undeclared-name)\n"),
        [Code::UndeclaredName]
    );
    assert_eq!(with("a.c", "int f(void) { } //sema:allow(missing-return)\n"), []);
    let leaks =
        "#include \"library.h\"\nvoid f(void) {\n char *p = malloc(1); MARK\n if (p) *p = 0;\n}\n";
    assert_eq!(with("a.c", &leaks.replace("MARK", "")), [Code::Leak]);
    assert_eq!(with("a.c", &leaks.replace("MARK", "// sema: allow(leak)")), []);
    assert_eq!(with("a.pl0", "var x; write x. { sema: allow(unset-variable) }"), []);
}

#[test]
fn a_caller_follows_the_summary_of_what_it_calls() {
    let text = "int size(void); int f(int n) { return n / size(); } int size(void) { return 1; }";
    let (mut host, file) = open("a.c", text, |_| {});
    for (result, expected) in [
        ("0", &[Code::DivisionByZero][..]),
        ("0 +", &[Code::SyntaxError]),
        ("1 - 1", &[Code::DivisionByZero]),
        ("2", &[]),
    ] {
        host.set_text(file, &text.replace("return 1", &format!("return {result}"))).unwrap();
        assert_eq!(codes(&host, file), expected, "{result}");
    }
}

#[test]
fn a_change_reaches_the_callers_of_callers_and_each_case() {
    let text = "int inner(void) { return 1; }
        int outer(void) { return inner(); }
        int chosen(int mode) { if (mode == 1) return inner(); return 7; }
        int f(int n) { return n / outer(); }
        int g(int n) { return n / chosen(1) + n / chosen(2); }";
    let (mut host, file) = open("a.c", text, |_| {});
    for (old, new, count) in
        [("", "", 0), ("return 1", "return 0", 2), ("return 7", "return 0", 1), ("", "", 0)]
    {
        host.set_text(file, &text.replacen(old, new, 1)).unwrap();
        assert_eq!(codes(&host, file), vec![Code::DivisionByZero; count], "{old}");
    }
}

#[test]
fn near_a_place_all_errors_are_given_and_only_some_warnings() {
    let functions =
        |count| String::from_iter((0..count).map(|n| format!("void f{n}(void) {{ int idle; }}\n")));
    let near = |text: &str, offset: usize| {
        let (host, file) = open("a.c", text, |_| {});
        host.analysis().diagnostics_near(file, (offset as u32).into(), usize::MAX).unwrap()
    };
    assert_eq!(near(&functions(20), 0), None);
    let text = functions(100) + "int g(void) { return missing; }";
    let middle = text.find("f50").unwrap();
    let found = near(&text, middle).unwrap();
    let (last, warnings) = found.split_last().unwrap();
    assert_eq!(last.code, Code::UndeclaredName);
    assert!((10..20).contains(&warnings.len()));
    assert!(
        warnings.iter().all(|it| usize::from(it.location.range.start()).abs_diff(middle) < 300)
    );
}

#[test]
fn a_static_is_unused_while_no_body_names_it() {
    let text = "static int n;\nint f(void) { return 1; }\nint g(void) { return 2; }\n";
    let (mut host, file) = open("a.c", text, |_| {});
    for (edited, count) in [
        (text.replace('1', "n"), 0),
        (text.replace(['1', '2'], "n"), 0),
        (text.replace('2', "n"), 0),
        (text.to_owned(), 1),
    ] {
        host.set_text(file, &edited).unwrap();
        assert_eq!(codes(&host, file).len(), count, "{edited}");
    }
}

/// Each shape would take exponential or quadratic time if states or passes were not bounded.
#[test]
fn a_fault_is_found_after_thousands_of_branches_loops_and_jumps() {
    let repeated = |form: &dyn Fn(usize) -> String| String::from_iter((0..3_000).map(form));
    for middle in [
        repeated(&|n| format!("int x{n}; if (unknown()) x{n} = 1; if (unknown()) use(x{n});")),
        repeated(&|n| format!("char *p{n} = unknown() ? malloc(1) : NULL; keep(p{n});")),
        repeated(&|n| format!("for (int i{n} = 0; i{n} < 2; i{n}++) ")) + "use(0);",
        repeated(&|n| format!("l{n}: count++; if (unknown()) goto l{};", n / 2)),
    ] {
        let text = format!(
            "#include \"library.h\"\nint f(int count) {{ {middle} {{ int none = 0; return count / none; }} }}"
        );
        let (host, file) = open("a.c", &text, |_| {});
        assert_eq!(codes(&host, file), [Code::DivisionByZero], "{}", &middle[..40]);
    }
}

#[test]
fn a_graph_has_steps_effects_edges_and_what_is_known() {
    let text = "int f(int *a, int n) {\n int sum = 0, i;\n for (i = 0; i < 4 && a; i++) sum += a[i];\n return n ? sum : f(&sum, 1);\n}";
    let (host, file) = open("a.c", text, |_| {});
    let mut shown = String::new();
    for (number, block) in
        host.analysis().graphs(file, Some("f")).unwrap()[0].blocks.iter().enumerate()
    {
        let known =
            Vec::from_iter(block.known.iter().map(|it| format!("{} {}", it.place, it.knowledge)));
        let edges = Vec::from_iter(block.edges.iter().map(|it| it.to));
        writeln!(shown, "{number} {known:?} to {edges:?}").unwrap();
        for step in &block.steps {
            let effects =
                Vec::from_iter(step.effects.iter().map(|it| format!("{} {}", it.kind, it.text)));
            writeln!(shown, "  {} {}: {}", step.kind, step.text, effects.join(", ")).unwrap();
        }
    }
    expect![[r#"
        0 [] to [1]
          declare sum = 0: write sum
          declare i: 
          evaluate i = 0: write i
        1 ["i is 0 to 4"] to [2, 5]
          test i < 4: read i
        2 ["i is 0 to 3"] to [3, 5]
          test a: read a
        3 ["a is not null", "i is 0 to 3"] to [4]
          evaluate sum += a[i]: read sum, read a, read i, read a[i], write sum
        4 ["a is not null", "i is 0 to 3"] to [1]
          evaluate i++: read i, write i
        5 [] to [6, 7]
          test n: read n
        6 [] to [8]
          evaluate sum: read sum
        7 ["n is 0"] to [8]
          evaluate f(&sum, 1): address sum, call f(&sum, 1)
        8 [] to []
          return n ? sum : f(&sum, 1): 
    "#]]
    .assert_eq(&shown);
}
