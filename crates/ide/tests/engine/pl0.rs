//! What is particular to PL/0: its spellings, its limits, and the work that an edit causes.

use expect_test::{Expect, expect};
use sema_ide::{Code, Language, Settings, TokenStyle, TreeOptions, TreeView};
use sema_syntax::limits::{MAX_CHAIN, MAX_NESTING};

use crate::generate::PL0;
use crate::reuse::work_in;
use crate::support::{ShowOnFailure, codes, diagnostics, for_seeds, open, range};

fn printed(text: &str) -> String {
    let (host, file) = open(text, Settings::new(Language::Pl0));
    host.analysis().print(file).unwrap()
}

#[test]
fn every_spelling_is_accepted() {
    for text in [
        ".",
        "\u{FEFF}PROGRAM p;\r\nBegin\r! 1 End.\x1A",
        "var a; begin ?a; if a#1 then ?a; if a<>1 then ?a; if a!=1 then ?a; if a≠1 then ?a; if a≤1 then ?a; if a≥1 then else end.",
        "{ a } (* b *) /* c */ // d\n{ (* } (*) *) ! 1 .",
        "var read, write, mod, program; begin read := 1; read write; read(mod, program); write write mod mod + read * program end.",
        "procedure mod; ; procedure read; ; begin call mod; call read end.",
        "var a; begin read a; write (a+a)*2; write(a); write(a, (a), -a); write -a; !a%2 end.",
        "var _a1; begin _a1:=1;while _a1<10do _a1:=_a1+7mod 2;;end.",
        "var for, to, repeat, until, and, not, return; begin for := 1; to := for; repeat := to; until := repeat; and := until; not := and; if not > 0 then return := not; ! return end.",
        "const ADD = 1; procedure add; ! ADD; call add.",
        "var Total; begin total := 1; ! TOTAL end.",
        "! 2147483647.",
    ] {
        assert_eq!(codes(text, Language::Pl0), [], "{text}");
    }
}

#[test]
fn a_file_that_ends_too_early() {
    let shown = [
        "",
        "{ only }",
        "var x;",
        "procedure p;",
        "begin\n! 1.",
        "begin (* open\nend.",
        "! 1; ! 2.",
        "begin end;.",
    ]
    .map(|text| {
        let (host, file) = open(text, Settings::new(Language::Pl0));
        let analysis = host.analysis();
        assert_eq!(analysis.syntax_diagnostics(file), analysis.diagnostics(file));
        format!("{text:?}\n{}", diagnostics(&analysis, file).concat())
    });
    expect![[r#"
        ""
        1:1-1:1 error: the file is empty: it declares nothing [empty-program]
            help: a small program is `begin ! 42 end.`
        "{ only }"
        1:1-1:1 error: the file is empty: it declares nothing [empty-program]
            help: a small program is `begin ! 42 end.`
        "var x;"
        1:7-1:7 error: the program has no main statement [missing-dot]
            help: after the declarations, write `begin ... end.`
        "procedure p;"
        1:13-1:13 error: the procedure has no statement [syntax-error]
            help: write `begin ... end;` after its declarations
        "begin\n! 1."
        2:4-2:4 error: missing `end` for the `begin` on line 1 [missing-end]
            related 1:1-1:6: this is never closed
        "begin (* open\nend."
        1:7-1:9 error: this comment is never closed [unclosed-comment]
            label: the rest of the file is part of it
            help: end it with `*)`
        "! 1; ! 2."
        1:4-1:5 error: expected `.` after the main statement, found `;` [syntax-error]
            help: the program has one statement, after all its procedures; put `begin` and `end` around several
        "begin end;."
        1:10-1:11 error: no `;` may stand before `.` [syntax-error]
            label: remove it
    "#]].assert_eq(&shown.concat());
}

fn check_work(old: &str, new: &str, expected: Expect) {
    let text = "const ten = 10;\nvar total;\nprocedure fill;\n    total := ten;\nprocedure show;\n    ! total;\nbegin call fill; call show end.\n";
    let start = text.find(old).unwrap();
    let edit = |host: &mut sema_ide::AnalysisHost, file| {
        host.edit(file, range(start, start + old.len()), new).unwrap()
    };
    expected.assert_eq(&work_in(Language::Pl0, text, edit));
}

#[test]
fn an_edit_in_a_procedure_touches_no_other() {
    check_work(
        ":= ten",
        ":= ten + 1",
        expect![[r#"
            -: findings (body) (entry_problem) (exports) (imports) (infer) (items) (lowered) (problems) (report) (scopes) (shallow)
            fill: body exports findings imports infer lowered problems report scopes shallow (items)
            show: (body) (imports) (infer) (items) (lowered) (scopes) (shallow)
            ten: (items)
            total: (items)
        "#]],
    );
}

/// `show` gets a warning, and yet none of its queries runs.
#[test]
fn removing_the_last_write_analyses_no_reader_again() {
    check_work(
        "total := ten",
        "! ten",
        expect![[r#"
            -: findings (body) (entry_problem) (exports) (imports) (infer) (items) (lowered) (problems) (report) (scopes) (shallow)
            fill: body exports findings imports infer lowered problems report scopes shallow (items)
            show: lowered_again (body) (imports) (infer) (items) (lowered) (scopes) (shallow)
            ten: (items)
            total: lowered_again (body) (items) (lowered)
        "#]],
    );
}

#[test]
fn an_edit_in_the_main_statement_touches_no_procedure() {
    check_work(
        "call fill;",
        "call fill; call fill;",
        expect![[r#"
            -: body exports findings imports infer lowered problems report scopes shallow (entry_problem) (items)
            fill: (body) (imports) (infer) (items) (lowered) (problems) (scopes) (shallow)
            show: (body) (imports) (infer) (items) (lowered) (scopes) (shallow)
            ten: (items)
            total: (items)
        "#]],
    );
}

fn repeated((before, core, after): (&str, &str, &str), count: u32) -> String {
    format!("{}{core}{}", before.repeat(count as usize), after.repeat(count as usize))
}

fn deep_programs(levels: u32, links: u32, branches: u32) -> [String; 7] {
    [
        format!("! {}", repeated(("(", "1", ")"), levels)),
        repeated(("begin ", "! 1", " end"), levels),
        repeated(("procedure p; ", "! 1", "; call p"), levels),
        format!("! {}", repeated(("1 + ", "1", ""), links)),
        format!("! {}", repeated(("1 * ", "1", ""), links)),
        repeated(("if 1 = 2 then ! 1 else ", "! 1", ""), branches),
        repeated(("while 1 = 2 do ", "! 1", ""), branches),
    ]
    .map(|statement| statement + ".")
}

#[test]
fn deep_and_long_programs_are_accepted() {
    for text in deep_programs(1_000, 50_000, 5_000) {
        let (host, file) = open(&text, Settings::new(Language::Pl0));
        let analysis = host.analysis();
        assert_eq!(analysis.diagnostics(file).unwrap(), [], "{}", &text[..40]);
        assert!(analysis.print(file).unwrap().ends_with(".\n"));
        assert!(!analysis.tree(file, &TreeOptions::new(TreeView::Hir)).unwrap().is_empty());
    }
}

#[test]
fn past_a_limit_is_one_error() {
    for text in deep_programs(MAX_NESTING + 1, MAX_CHAIN + 2, MAX_CHAIN + 1) {
        assert_eq!(codes(&text, Language::Pl0), [Code::LimitExceeded], "{}", &text[..40]);
    }
}

#[test]
fn printing_lays_out_each_construct() {
    expect![[r#"
        program p;

        const a = 1, b = 2;
        var x, y;

        procedure q;
        var z;

            procedure r;
            ;

        begin
            if odd(x) then
                z := -1
            else if x # y then
            begin
                ? x;
                read(x, y)
            end
            else;
            while x < a do
            begin
                write(x, y);
                write (x) * 2;
                ! x mod 2
            end
        end;

        call q.
    "#]].assert_eq(&printed(
        "program p;const a=1,b=2;var x,y;procedure q;var z;procedure r;;begin if odd(x)then z:=-1 else if \
         x#y then begin ?x;read(x,y)end else;while x<a do begin write(x,y);write(x)*2;!x mod 2 end end;call q.",
    ));
}

#[test]
fn printing_keeps_every_token() {
    let tokens = |text: &str| {
        let (host, file) = open(text, Settings::new(Language::Pl0));
        let tokens = host.analysis().tokens(file, TokenStyle::Standard).unwrap().tokens;
        Vec::from_iter(tokens.into_iter().map(|it| (it.kind, text[it.range].to_owned())))
    };
    for_seeds(100, |random| {
        let text = (PL0.program)(random, 3);
        let _shown = ShowOnFailure(&text);
        assert_eq!(tokens(&printed(&text)), tokens(&text));
    });
}
