//! The features on PL/0.

use expect_test::{Expect, expect};
use fastrand::Rng;
use sema_ide::{AnalysisHost, Error, FileId, Language, Settings, TextRange};

use super::properties::{meanings, ranges_at, words};
use super::{Fixture, check_each_with};
use crate::generate::PL0;
use crate::support::{ShowOnFailure, check_safe_fixes, for_seeds, open, range};

fn open_pl0(text: &str) -> (AnalysisHost, FileId) {
    open(text, Settings::new(Language::Pl0))
}

#[track_caller]
fn check(fixtures: &[&str], expect: Expect, answer: impl Fn(&Fixture) -> String) {
    check_each_with(|marked| Fixture::opened_by(open_pl0, marked), fixtures, expect, answer);
}

#[test]
fn references_follow_scopes_and_cases() {
    let fixtures = [
        "var $0n; procedure p; var n; n := 1; begin ? N; ! n end.",
        "var x; procedure p; var X; begin x := 1; $0X := 2 end; .",
        "var ab; procedure p; var AB; $0Ab := 1; aB := 2.",
        "procedure p; procedure q; call $0p; call q; call P.",
    ];
    check(
        &fixtures,
        expect![[r#"
        var $0n; procedure p; var n; n := 1; begin ? N; ! n end.
          => var «n:Declare»; procedure p; var n; n := 1; begin ? «N:Write»; ! «n:Read» end.
        var x; procedure p; var X; begin x := 1; $0X := 2 end; .
          => var x; procedure p; var «X:Declare»; begin x := 1; «X:Write» := 2 end; .
        var ab; procedure p; var AB; $0Ab := 1; aB := 2.
          => var ab; procedure p; var «AB:Declare»; «Ab:Write» := 1; aB := 2.
        procedure p; procedure q; call $0p; call q; call P.
          => procedure «p:Declare»; procedure q; call «p:Read»; call q; call «P:Read».
    "#]],
        |it| {
            let found = it.analysis.references(it.file, it.cursor).unwrap();
            it.mark(found.iter().map(|it| (it.location.range, format!(":{:?}", it.access))))
        },
    );
}

#[test]
fn hover() {
    let fixtures = [
        "{ The limit. }\nconst most = 10; ! $0most.",
        "const most = 10; ! most $0* 2.",
        "(* Does nothing. *)\nprocedure p; ; call $0p.",
        "var a; if a $0< 1 then.",
    ];
    check(
        &fixtures,
        expect![[r#"
        { The limit. }
        const most = 10; ! $0most.
          => const most = 10 ["global constant"] Some("The limit.")
        const most = 10; ! most $0* 2.
          => integer ["value: 20"] None
        (* Does nothing. *)
        procedure p; ; call $0p.
          => procedure p ["global procedure"] Some("Does nothing.")
        var a; if a $0< 1 then.
          => condition [] None
    "#]],
        |it| {
            let hover = it.analysis.hover(it.file, it.cursor).unwrap().unwrap();
            format!("{} {:?} {:?}", hover.code, hover.notes, hover.documentation)
        },
    );
}

#[test]
fn completion_offers_what_fits() {
    let fixtures = [
        "$0",
        "const c = 1; var v;\n$0",
        "const c = 1; var v; procedure p; ; begin call $0 end.",
        "const c = 1; var v; procedure p; ; begin read(v, $0) end.",
        "const c = 1; var v; procedure p; ; begin v := $0 end.",
        "const c = 1; var v; begin if $0 end.",
        "var v; begin while v > 0 $0 end.",
        "var v; begin if v > 0 then v := 1 e$0 end.",
        "VAR v; BEGIN v := 1; w$0 END.",
        "procedure p; var outer; procedure q; var own; ; o$0",
        "var v, $0",
        "var v; { $0 } .",
    ];
    check(
        &fixtures,
        expect![[r#"
        $0
          => const var procedure begin if while call read write
        const c = 1; var v;
        $0
          => procedure begin if while call read write v
        const c = 1; var v; procedure p; ; begin call $0 end.
          => p
        const c = 1; var v; procedure p; ; begin read(v, $0) end.
          => v
        const c = 1; var v; procedure p; ; begin v := $0 end.
          => v c
        const c = 1; var v; begin if $0 end.
          => odd v c
        var v; begin while v > 0 $0 end.
          => do
        var v; begin if v > 0 then v := 1 e$0 end.
          => else end
        VAR v; BEGIN v := 1; w$0 END.
          => WHILE WRITE
        procedure p; var outer; procedure q; var own; ; o$0
          => outer
        var v, $0
          => nothing
        var v; { $0 } .
          => nothing
    "#]],
        |it| {
            let items = it.analysis.completions(it.file, it.cursor).unwrap().items;
            Vec::from_iter(items.into_iter().map(|item| item.label)).join(" ")
        },
    );
}

#[test]
fn rename() {
    let fixtures = [
        "var $0old; begin ? OLD; ! old end.",
        "var $0old, new; .",
        "var $0old, New; ! NEW.",
        "var NEW; procedure p; var $0old; ! New; .",
        "program old; var $0old; ! old.",
    ];
    check(
        &fixtures,
        expect![[r#"
        var $0old; begin ? OLD; ! old end.
          => var «old»; begin ? «OLD»; ! «old» end.
        var $0old, new; .
          => cannot rename: `new` is already declared in that scope, on line 1
        var $0old, New; ! NEW.
          => cannot rename: the `NEW` on line 1 would change its meaning
        var NEW; procedure p; var $0old; ! New; .
          => cannot rename: the `New` on line 1 would change its meaning
        program old; var $0old; ! old.
          => program old; var «old»; ! «old».
    "#]],
        |it| match it.analysis.rename(it.file, it.cursor, "new") {
            Ok(edits) => it.mark(edits.iter().map(|it| (it.location.range, String::new()))),
            Err(error) => error.to_string(),
        },
    );
}

#[test]
fn fixes() {
    let fixtures = [
        "var x; x $0= 1.",
        "const a $0:= 1; .",
        "procedure p; ; $0p.",
        "if 1 < 2$0\n    ! 1.",
        "if 1 < 2 then ! 1$0; else ! 2.",
        "! 1$0",
        "var a;\n$0b := 1.",
        "begin\n    $0b := 1\nend.",
        "const c = 1;\nprocedure p;\nbegin\n    $0b := c\nend;\n.",
    ];
    check(
        &fixtures,
        expect![[r#"
        var x; x $0= 1.
          => Write `:=`
             var x; x := 1.
        const a $0:= 1; .
          => Write `=`
             const a = 1; .
        procedure p; ; $0p.
          => Write `call p`
             procedure p; ; call p.
        if 1 < 2$0
            ! 1.
          => Insert `then`
             if 1 < 2 then
                 ! 1.
        if 1 < 2 then ! 1$0; else ! 2.
          => Remove it
             if 1 < 2 then ! 1 else ! 2.
        ! 1$0
          => Insert `.`
             ! 1.
        var a;
        $0b := 1.
          => Declare `var b`
             var a, b;
             b := 1.
        begin
            $0b := 1
        end.
          => Declare `var b`
             var b;
             begin
                 b := 1
             end.
        const c = 1;
        procedure p;
        begin
            $0b := c
        end;
        .
          => Declare `var b`
             const c = 1;
             procedure p;
             var b;
             begin
                 b := c
             end;
             .
    "#]],
        |it| {
            let fixes = it.analysis.fixes(it.file, TextRange::empty(it.cursor)).unwrap();
            let applied = fixes.iter().map(|fix| {
                let (mut host, file) = open_pl0(&it.text);
                host.apply(&fix.edits).unwrap();
                assert_eq!(
                    host.analysis().diagnostics(file).unwrap().iter().find(|it| !it.unnecessary),
                    None
                );
                format!("{}\n{}\n", fix.title, host.analysis().text(file).unwrap())
            });
            applied.collect()
        },
    );
}

#[test]
fn outline_folds_and_calls() {
    let text = "const c = 1;\nprocedure $0p;\nvar v;\n  procedure q;\n  call p;\nbegin\n  call q\nend;\ncall p.";
    check(
        &[text],
        expect![[r#"
        const c = 1;
        procedure $0p;
        var v;
          procedure q;
          call p;
        begin
          call q
        end;
        call p.
          => const c = 1 in None
             procedure p in None
             var v in Some(1)
             procedure q in Some(1)
             [["q", "(main)"], ["p"]]
             const c = 1;
             «procedure p;
             var v;
               «procedure q;
               call p;»
             «begin
               call q
             end»;»
             call p.
    "#]],
        |it| {
            let outline = it.analysis.outline(it.file).unwrap();
            let outline =
                outline.iter().map(|it| format!("{} in {:?}", it.target.declaration, it.parent));
            let callers = it.analysis.incoming_calls(it.file, it.cursor).unwrap();
            let main = callers[1].function.location.range.start();
            let called = it.analysis.outgoing_calls(it.file, main).unwrap();
            let names = [callers, called]
                .map(|calls| Vec::from_iter(calls.into_iter().map(|it| it.function.name)));
            let folds = it.analysis.folds(it.file).unwrap();
            let folded = it.mark(folds.iter().map(|it| (it.range, String::new())));
            format!("{}\n{names:?}\n{folded}", Vec::from_iter(outline).join("\n"))
        },
    );
}

fn damaged_program(random: &mut Rng, edits: usize) -> String {
    let mut text = (PL0.program)(random, 2);
    for _ in 0..edits {
        let (range, insert) = PL0.edit(random, &text);
        text.replace_range(range, &insert);
    }
    text
}

#[test]
fn every_range_at_every_offset_is_in_the_text() {
    for_seeds(12, |random| {
        let text = if random.bool() { damaged_program(random, 4) } else { PL0.soup(random, 40) };
        let _shown = ShowOnFailure(&text);
        let (mut host, file) = open_pl0(&text);
        for offset in 0..text.len() as u32 + 2 {
            let ranges = ranges_at(&host.analysis(), file, offset.into()).unwrap();
            assert!(ranges.iter().all(|&it| text.get(std::ops::Range::from(it)).is_some()));
        }
        let fixes = host.analysis().fixes(file, range(0, text.len())).unwrap();
        for fix in fixes {
            assert_eq!(host.apply(&fix.edits), Ok(()), "{fix:?}");
            host.set_text(file, &text).unwrap();
        }
        check_safe_fixes(&mut host, file);
    });
}

#[test]
fn a_rename_is_refused_or_changes_no_meaning() {
    let accepted = std::cell::Cell::new(0);
    for_seeds(40, |random| {
        let text = damaged_program(random, 0);
        let _shown = ShowOnFailure(&text);
        let (mut host, file) = open_pl0(&text);
        let (words, before) = (words(&host.analysis(), file), meanings(&host.analysis(), file));
        for word in random.choose_multiple(words, 16) {
            let new = random
                .choice(["fresh", "x", "X", "G0", "G1", "g1", "Ten", "TEN", "Inner", "write"])
                .unwrap();
            let renamed = host.analysis().rename(file, word.start(), new);
            if let Err(Error::CannotRename(_)) = renamed {
                continue;
            }
            host.apply(&renamed.unwrap()).unwrap();
            assert!(
                meanings(&host.analysis(), file) == before,
                "{} at {word:?} to {new}",
                &text[word]
            );
            host.set_text(file, &text).unwrap();
            accepted.set(accepted.get() + 1);
        }
    });
    assert!(accepted.get() >= 50, "nearly every rename is refused");
}
