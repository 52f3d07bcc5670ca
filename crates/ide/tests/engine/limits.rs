//! Deep and long programs, on the 2 MiB stack of a test thread.

use std::ops::ControlFlow;

use sema_ide::{Code, Language, Settings, TokenStyle, TreeOptions, TreeView};
use sema_syntax::limits::{MAX_CHAIN, MAX_ITEMS, MAX_NESTING};

use crate::support::{codes, open, range};

/// What is repeated before and after a core, and the core.
type Shape = (&'static str, &'static str, &'static str);

const NESTED_EXPRESSIONS: [Shape; 4] =
    [("(", ")", "x"), ("a[", "]", "x"), ("f(", ")", "x"), ("x + (", ")", "x")];
const NESTED_STATEMENTS: [Shape; 3] =
    [("{", "}", "x;"), ("while (x) {", "}", "x;"), ("if (x) { int x; x = 1;", "}", "x;")];
const OPERATORS: [Shape; 3] = [("x + ", "", "x"), ("1 / ", "", "1"), ("x = ", "", "1")];
const BRANCHES: [Shape; 2] = [("if (x) x; else ", "", "x;"), ("while (x) ", "", "x;")];

fn program((before, after, core): Shape, count: u32) -> String {
    let (before, after) = (before.repeat(count as usize), after.repeat(count as usize));
    format!(
        "int x; int a[1]; int f(int n) {{ return n; }}\nvoid main(void) {{ {before}{core}{after}; }}"
    )
}

fn assert_accepted(shapes: &[Shape], count: u32) {
    for &shape in shapes {
        let (host, file) = open(&program(shape, count), Settings::new(Language::Louden));
        let analysis = host.analysis();
        let mut diagnostics = analysis.diagnostics(file).unwrap();
        // The shapes do nothing, and repeat their tests.
        diagnostics.retain(|it| {
            !matches!(
                it.code,
                Code::NoEffect | Code::Unsequenced | Code::ConstantCondition | Code::EndlessLoop
            )
        });
        assert_eq!(diagnostics, [], "{shape:?}");
        assert!(analysis.scope_tables(file).unwrap().len() >= 4);
        for view in [TreeView::Concrete, TreeView::Abstract, TreeView::Hir] {
            assert!(!analysis.tree(file, &TreeOptions::new(view)).unwrap().is_empty());
        }
    }
}

fn assert_refused(shapes: &[Shape], count: u32) {
    for &shape in shapes {
        let found = codes(&program(shape, count), Language::Louden);
        assert_eq!(found, [Code::LimitExceeded], "{shape:?}");
    }
}

#[test]
fn a_thousand_levels_are_accepted() {
    assert_accepted(&NESTED_EXPRESSIONS, 1_000);
    assert_accepted(&NESTED_STATEMENTS, 1_000);
}

#[test]
fn long_chains_are_accepted() {
    assert_accepted(&OPERATORS, 50_000);
    assert_accepted(&[("x//**/", "", "x")], 50_000);
    assert_accepted(&BRANCHES, 5_000);
}

#[test]
fn deeper_nesting_is_one_error() {
    assert_refused(&NESTED_EXPRESSIONS, MAX_NESTING + 1);
    assert_refused(&NESTED_STATEMENTS, MAX_NESTING + 1);
    assert_refused(&[("(", "", "x"), ("{", "", "x"), ("int f(", "", "")], 100_000);
    assert_refused(&[("for(\n", "", "x"), ("whlie(\n", "", "x")], 100_000);
}

#[test]
fn a_longer_chain_is_one_error() {
    assert_refused(&OPERATORS, MAX_CHAIN + 1);
    assert_refused(&BRANCHES[..1], MAX_CHAIN + 1);
    assert_refused(&[("!", "", "x"), ("", "[0]", "a"), ("", "()", "f")], MAX_CHAIN + 1);
}

#[test]
fn a_long_chain_of_one_mistake_is_one_error() {
    for shape in [("x && ", "", "x"), ("- ", "", "x"), ("x ? x : ", "", "x")] {
        let found = codes(&program(shape, 50_000), Language::Louden);
        assert_eq!(found, [Code::UnsupportedOperator], "{shape:?}");
    }
}

#[test]
fn a_function_takes_any_number_of_parameters() {
    let parameters: Vec<String> = (0..5_000).map(|index| format!("int p{index}")).collect();
    let (parameters, arguments) = (parameters.join(", "), ["1"; 5_000].join(", "));
    let text = format!("void f({parameters}) {{ }} void main(void) {{ f({arguments}); }}");
    assert_eq!(codes(&text, Language::CMinus), []);
}

#[test]
fn a_million_diagnostics_are_listed_and_no_more() {
    let (host, file) = open(&"a@".repeat(1_000_100), Settings::new(Language::Pl0));
    let found = host.analysis().tokens(file, TokenStyle::Standard).unwrap().diagnostics;
    let notice = found.iter().position(|it| it.code == Code::LimitExceeded);
    assert_eq!((found.len(), notice), (1_000_001, Some(1_000_000)));
}

#[test]
fn a_walk_stops_when_it_is_told_to() {
    let (host, file) = open(&program(OPERATORS[0], 10), Settings::new(Language::Louden));
    for view in [TreeView::Concrete, TreeView::Abstract, TreeView::Hir] {
        let (options, mut seen) = (TreeOptions::new(view), Vec::new());
        let visit = |node| {
            seen.push(node);
            if seen.len() < 15 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        host.analysis().walk_tree(file, &options, visit).unwrap();
        assert_eq!(seen, host.analysis().tree(file, &options).unwrap()[..15]);
    }
}

#[test]
fn a_file_of_too_many_items_is_one_error_until_they_go() {
    let shapes = [
        (Language::CMinus, "int x;\n", "void main(void) { }"),
        (Language::Pl0, "procedure p;;\n", "! 1."),
    ];
    for (language, item, main) in shapes {
        let (mut host, file) = open(main, Settings::new(language));
        let many = item.repeat(MAX_ITEMS);
        for (end, new, expected) in [(0, &*many, &[Code::LimitExceeded][..]), (many.len(), "", &[])]
        {
            host.edit(file, range(0, end), new).unwrap();
            let found = host.analysis().diagnostics(file).unwrap();
            assert_eq!(Vec::from_iter(found.iter().map(|it| it.code)), expected);
        }
    }
}
