//! Deep, long and explosive C. What is quadratic at these sizes does not end.

use sema_ide::{Code, TreeOptions, TreeView};

use super::{Disk, preprocessed, settings, spelled};

fn codes(disk: &Disk, text: &str) -> Vec<Code> {
    let (host, file) = disk.open(text, settings(false));
    let analysis = host.analysis();
    assert!(spelled(&analysis, file) == text);
    analysis.diagnostics(file).unwrap().iter().map(|it| it.code).collect()
}

#[track_caller]
fn assert_accepted(text: &str) {
    let mut codes = codes(&Disk::default(), text);
    // Text that repeats itself also repeats its tests.
    codes.retain(|it| {
        !matches!(it, Code::ConstantCondition | Code::EndlessLoop | Code::EndlessRecursion)
    });
    assert_eq!(codes, [], "{text:.80}");
}

#[track_caller]
fn assert_refused(text: &str) {
    assert_eq!(codes(&Disk::default(), text), [Code::LimitExceeded], "{text:.80}");
}

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

/// `M0` is `first`, and each further macro is twice the one before.
fn doubling(first: &str, levels: usize) -> String {
    let level = |n| format!("#define M{} M{n} M{n}\n", n + 1);
    format!("#define M0 {first}\n{}", repeated(levels, level))
}

#[test]
fn includes_nest_199_deep() {
    let disk = Disk::new(&[("199.h", "int deepest;")]);
    (1..199).for_each(|n| disk.write(&format!("{n}.h"), &format!("#include \"{}.h\"", n + 1)));
    let (host, file) = disk.open("#include \"1.h\"", settings(false));
    assert_eq!(host.analysis().syntax_diagnostics(file).unwrap(), []);
    assert_eq!(preprocessed(&host.analysis(), file), "int deepest;\n");
}

#[test]
fn a_macro_gives_a_million_tokens() {
    assert_accepted(&(doubling("1,", 19) + "int a[] = { M19 };"));
}

#[test]
fn a_thousand_levels_are_accepted() {
    let nest = |open: &str, core: &str, close: &str| {
        [&open.repeat(1_000), core, &close.repeat(1_000)].concat()
    };
    assert_accepted(&format!("int a = {};", nest("(", "1", ")")));
    assert_accepted(&format!("int {};", nest("(*", "a", ")")));
    assert_accepted(&format!("void f(void) {}", nest("{", "", "}")));
    assert_accepted(&nest("struct {", "int a;", "} a;"));
    assert_accepted(&format!("#define F(x) (x)\nint a = {};", nest("F(", "1", ")")));
    assert_accepted(&format!("#if {}\n#endif", nest("(", "1", ")")));
    assert_accepted(&nest("#if 1\n", "int a;\n", "#endif\n"));
}

#[test]
fn long_chains_are_accepted() {
    for link in ["x + ", "x ? x : ", "x, ", "(int) ", "- "] {
        assert_accepted(&format!("int f(int x) {{ return {}x; }}", link.repeat(50_000)));
    }
    for link in ["1 + ", "1 && ", "0 ? 0 : ", "- ", "!"] {
        assert_accepted(&format!("#if {}1\n#endif", link.repeat(50_000)));
    }
    for statement in ["", "break;"] {
        let cases = repeated(5_000, |n| format!("case {n}: {statement}\n"));
        assert_accepted(&format!("void f(int x) {{ switch (x) {{ {cases}; }} }}"));
    }
    assert_accepted(&format!("#if 0\n{}#endif", "#elif 0\n".repeat(5_000)));
}

#[test]
fn deep_meanings_are_checked() {
    let nest = |open: &str, core: &str, close: &str| {
        [&open.repeat(1_000), core, &close.repeat(1_000)].concat()
    };
    assert_accepted(&format!("int a{} = {};", "[1]".repeat(1_000), nest("{", "1", "}")));
    assert_accepted(&format!("int f(int x) {{ return {}; }}", nest("f(", "x", ")")));
    assert_accepted(&format!("void f(int x) {{ {} }}", nest("while (x) {", "break;", "}")));
    let stars = "*".repeat(1_000);
    assert_accepted(&format!("int {stars}p, {stars}p; int f(void) {{ return {stars}p; }}"));
    assert_accepted(&format!("enum {{ SUM = {}1 }};", "1 + ".repeat(50_000)));
    let links = "->next".repeat(50_000);
    assert_accepted(&format!(
        "struct s {{ struct s *next; }} *p; void f(void) {{ p = p{links}; }}"
    ));
    assert_accepted(&format!("void f(int x) {{ {}x++; }}", "if (x) x--; else ".repeat(5_000)));
}

#[test]
fn many_names_are_checked() {
    let count = 50_000;
    let each = |pattern: &str| repeated(count, |n| pattern.replace('@', &n.to_string()));
    let record = format!("struct s {{ {} }}", each("int m@;"));
    assert_accepted(&format!("{record} v = {{ {} }};", each(".m@ = 1,")));
    assert_accepted(&format!("{record} v; void f(void) {{ {} }}", each("v.m@++;")));
    assert_accepted(&format!("void f(void) {{ {} {} }}", each("int v@ = 0;"), each("v@++;")));
    assert_accepted(&format!("void f(int x) {{ {} }}", each("l@: if (x) goto l@;")));
    assert_accepted(&format!("enum {{ {} }}; int a[] = {{ {} }};", each("E@,"), each("[E@] = 1,")));
    assert_accepted(&each("extern int same;"));
}

#[test]
fn many_mistakes_are_each_reported() {
    let count = 20_000;
    let each = |pattern: &str| repeated(count, |n| pattern.replace('@', &n.to_string()));
    let check = |text: String, code| assert!(codes(&Disk::default(), &text) == vec![code; count]);
    check(format!("void f(void) {{ {} }}", each("absent@++;")), Code::UndeclaredName);
    check(format!("void f(void) {{ {} }}", each("int idle@;")), Code::UnusedVariable);
    let record = format!("struct s {{ {} }} v;", each("int member@;"));
    check(format!("{record} void f(void) {{ {} }}", each("v.membr@++;")), Code::NoSuchMember);
    check(format!("int same = 1; {}", each("int same = 1;")), Code::DuplicateName);
}

#[test]
fn long_lines_and_macros_are_accepted() {
    let count = 100_000;
    assert_accepted(&format!("#define L {}\nint a[] = {{ L }};", "1, \\\n".repeat(count)));
    assert_accepted(&format!("void f(void) {{ {} }}", "__LINE__; ".repeat(count)));
    assert_accepted(&format!("char *s = \"{}\";", "a\\\n".repeat(count)));
    assert_accepted(&format!("#define S(...) #__VA_ARGS__\nchar *s = S({});", "a,".repeat(count)));
    let names = repeated(count, |n| format!("p{n},"));
    assert_accepted(&format!(
        "#define F({names} q) {names}\nint a[] = {{ F({}) }};",
        "1,".repeat(count)
    ));
    let aliases = repeated(count, |n| format!("#define A{} A{n}\n", n + 1));
    assert_accepted(&format!("{aliases}int A{count};"));
}

#[test]
fn a_guarded_header_is_included_any_number_of_times() {
    let header = format!("#ifndef G\n#define G\n/*{}*/\n#endif\n", "\\ ".repeat(500_000));
    assert_eq!(codes(&Disk::new(&[("g.h", &header)]), &"#include \"g.h\"\n".repeat(50_000)), []);
}

#[test]
fn one_item_too_many_refuses_the_file_until_it_is_removed() {
    let most = sema_syntax::limits::MAX_ITEMS;
    assert_refused(&"int a;".repeat(most + 1));
    // What a macro yields is one chunk, which keeps this cheap.
    let text = format!("#define MANY {}\nMANY\nMANY\n", ";".repeat(most / 2 - 100));
    let mut unit = super::chunking::Unit::new(&text);
    let end = text.len();
    for (replaced, new, is_refused) in [(end..end, "MANY", true), (end..end + 4, "", false)] {
        unit.edit(replaced, new);
        assert_eq!(unit.file.chunks(&unit.db).len() == 1, is_refused);
        unit.assert_fresh();
    }
}

#[test]
fn each_of_many_comments_that_are_never_closed_ends_with_its_line() {
    let found = codes(&Disk::default(), &"/* open\n".repeat(50_000));
    assert!(found == vec![Code::UnclosedComment; 50_000]);
}

#[test]
fn a_doubling_macro_is_one_error() {
    assert_refused(&(doubling("1,", 60) + "int a[] = { M60 };\nint b[] = { M60 };"));
    assert_refused(&(doubling("", 60) + "M60 int a;"));
    let calls = ["D(".repeat(60), "a".into(), ")".repeat(60)].concat();
    assert_refused(&format!("#define D(x) x x\nint {calls};"));
    assert_refused(&format!("#define J(x) x##x\n#define D(x) J(x)\nint {calls};"));
    assert_refused(&format!("#define S(x) #x #x\n#define D(x) S(x)\nchar *s = {calls};"));
}

#[test]
fn a_doubling_macro_in_a_directive_is_one_error() {
    for line in ["#if M60\n#endif", "#include M60", "#line M60"] {
        assert_refused(&(doubling("+ 1", 60) + line));
    }
}

#[test]
fn work_that_gives_no_token_counts_too() {
    let idle = format!("#define E(x) {}\n", "x ".repeat(50_000));
    assert_refused(&(idle + &doubling("E()", 60) + "M60"));
    let pastes = format!("#define P(x) a{}\n", " ## x".repeat(50_000));
    assert_refused(&format!("{pastes}P({})", "a ".repeat(50_000)));
}

#[test]
fn a_header_that_includes_itself_twice_is_one_error() {
    let twice = "#include \"x.h\"\n#include \"x.h\"\n";
    let bounded = format!("#if __INCLUDE_LEVEL__ < 100\n{twice}#endif\n");
    for header in [twice, &format!("int a;\n{twice}"), &bounded] {
        assert_eq!(codes(&Disk::new(&[("x.h", header)]), twice), [Code::LimitExceeded]);
    }
}

#[test]
fn deeper_nesting_is_one_error() {
    assert_refused(&format!("#if {}1\n#endif", "(".repeat(100_000)));
    assert_refused(&format!("#if {}1\n#endif", "!".repeat(300_000)));
    assert_refused(&format!(
        "#define F(x) x\nint a = {}1{};",
        "F(".repeat(9_000),
        ")".repeat(9_000)
    ));
    for open in ["(", "{", "sizeof(int[", "({"] {
        assert_refused(&format!("int a = {}", open.repeat(100_000)));
    }
}

#[test]
fn an_earlier_mistake_in_a_condition_does_not_hide_the_limit() {
    let text = format!("#if 1 / 0 + {}1\n#endif", "(".repeat(100_000));
    assert!(codes(&Disk::default(), &text).contains(&Code::LimitExceeded));
}

#[test]
fn typedefs_that_double_a_type_are_compared_and_shown() {
    let level = |n| format!("typedef @{n} (*@{})(@{n}, @{n});\n", n + 1);
    let [open, sized] = ["T", "U"].map(|name| repeated(60, level).replace('@', name));
    let text = format!("typedef int (*T0)[], (*U0)[3];\n{open}{sized}T60 t; U60 t;");
    assert_accepted(&text);
    let (host, file) = super::open(&text);
    let hover = host.analysis().hover(file, (text.len() as u32 - 12).into()).unwrap().unwrap();
    assert!(hover.notes.iter().any(|it| it.contains("(…)")), "{hover:?}");
}

#[test]
fn each_of_a_thousand_types_in_a_function_is_kept() {
    let casts = repeated(1_000, |n| format!("(int (*)[{}])0;\n", n + 1));
    let (host, file) = super::open(&format!("void f(void) {{\n{casts}{casts}}}"));
    let nodes = host.analysis().tree(file, &TreeOptions::new(TreeView::Hir)).unwrap();
    let shown = nodes.into_iter().filter_map(|node| node.ty).filter(|ty| ty.contains('['));
    let lengths = (1..=1_000).chain(1..=1_000);
    assert_eq!(Vec::from_iter(shown), Vec::from_iter(lengths.map(|n| format!("int (*)[{n}]"))));
}

#[test]
fn macro_calls_nested_in_arguments() {
    let nest =
        |depth| format!("#define F(x) x\nint a = {}1{};", "F(".repeat(depth), ")".repeat(depth));
    assert_accepted(&nest(1_000));
    assert_eq!(codes(&Disk::default(), &nest(300_000)), [Code::LimitExceeded]);
}

#[test]
fn a_long_chain_of_typedefs_stays_variably_modified() {
    let chain = repeated(50_000, |n| format!("typedef T{n} *T{};\n", n + 1));
    let program = |length| {
        format!("void f(int n) {{ typedef int T0[{length}];\n{chain}extern T50000 x; (void)x; }}")
    };
    assert_accepted(&program("1"));
    assert_eq!(codes(&Disk::default(), &program("n")), [Code::InvalidArraySize]);
}

#[test]
fn a_macro_that_is_redefined_often_has_the_meaning_of_its_place() {
    let text = repeated(50_000, |n| format!("#undef N\n#define N {n}\nint a{n} = N;\n"));
    let (host, file) = super::open(&text);
    let use_in_7 = text.find("a7 = N").unwrap() as u32 + 5;
    let found = host.analysis().definition(file, use_in_7.into()).unwrap().unwrap();
    assert_eq!(usize::from(found.location.range.start()), text.find("N 7\n").unwrap());
}
