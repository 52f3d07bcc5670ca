//! Formatting keeps every token and comment, and a second time changes nothing.

use std::fs;
use std::path::PathBuf;

use expect_test::expect;
use fastrand::Rng;
use sema_ide::{Error, Language, Settings, TreeOptions, TreeView, Unformattable};

use crate::generate::{CMINUS, CMM, PL0, SYSY};
use crate::support::{ShowOnFailure, for_seeds, open};

fn formatted(text: &str, language: Language) -> sema_ide::Result<String> {
    let (host, file) = open(text, Settings::new(language));
    host.analysis().formatted(file)
}

/// The tree with its comments, and without blanks.
fn substance(text: &str, language: Language) -> Vec<(&'static str, Option<Vec<String>>)> {
    let (host, file) = open(text, Settings::new(language));
    let nodes = host.analysis().tree(file, &TreeOptions::new(TreeView::Concrete)).unwrap();
    let lines = |text: String| {
        text.trim_end().replace("\r\n", "\n").split(['\r', '\n']).map(str::to_owned).collect()
    };
    let kept = nodes.into_iter().filter(|node| !matches!(node.kind, "WHITESPACE" | "NEWLINE"));
    kept.map(|node| (node.kind, node.text.map(lines))).collect()
}

#[track_caller]
fn check(text: &str, language: Language) -> String {
    let _shown = ShowOnFailure(text);
    let once = formatted(text, language).unwrap();
    assert_eq!(substance(&once, language), substance(text, language));
    assert_eq!(formatted(&once, language).unwrap(), once);
    once
}

/// Puts comments and line ends between any tokens.
fn commented(random: &mut Rng, text: &str, comments: &[&str]) -> String {
    let long = format!("/* {} */", "long ".repeat(25));
    let blanks = [" ", " ", "\n", "\n\n\n", "\n      "];
    let mut gap = || {
        let mut gap = random.choice(blanks).unwrap().to_owned();
        while random.u32(..6) == 0 {
            gap += random
                .choice([&long, "/* a\n b */", random.clone().choice(comments).unwrap()])
                .unwrap();
            gap += random.choice(blanks).unwrap();
        }
        gap
    };
    // Some programs have comments already, with blanks in them.
    if text.contains('é') {
        text.to_owned()
    } else {
        text.split_whitespace().flat_map(|token| [gap(), token.to_owned()]).collect::<String>()
            + &gap()
    }
}

#[test]
fn generated_programs() {
    for (generator, comments) in [
        (CMINUS, &["/**/"][..]),
        (SYSY, &["// c\n"]),
        (CMM, &["/**/"]),
        (PL0, &["{ c }", "(* c *)", "// c\n"]),
    ] {
        for_seeds(150, |random| {
            let text = (generator.program)(random, 3);
            check(&text, generator.language);
            check(&commented(random, &text, comments), generator.language);
        });
    }
}

#[test]
#[ignore = "needs a folder of real programs, named by SEMA_CORPUS"]
fn real_programs() {
    let (mut paths, mut checked) =
        (vec![PathBuf::from(std::env::var_os("SEMA_CORPUS").unwrap())], 0);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        for language in [Language::CMinus, Language::Louden, Language::Pl0] {
            if formatted(&text, language).is_ok() {
                check(&text, language);
                checked += 1;
            }
        }
    }
    println!("{checked} readings of a file");
    assert!(checked > 0);
}

#[test]
fn cminus_layout() {
    let text = "/* Header. */\n\n\nint a[10];int n; /* count */\n/* Adds. */\nint add(int x,/* first */int y){\n\n\
        int s;\n\n\n  /* Sum. */\ns=x+ /* mid */\ny;if(s<0){return 0;}else if(s>9)return 9;else{\n/* nothing */\n}\n\
        while(s)/* spin */\n{s=s-1; /* down */\n\n}return s;} /* add */\nvoid main(void){}\n/* End. */";
    expect![[r#"
        /* Header. */

        int a[10];
        int n; /* count */

        /* Adds. */
        int add(int x, /* first */ int y) {
            int s;

            /* Sum. */
            s = x + /* mid */
                y;
            if (s < 0) {
                return 0;
            } else if (s > 9)
                return 9;
            else {
                /* nothing */
            }
            while (s) /* spin */
            {
                s = s - 1; /* down */
            }
            return s;
        } /* add */

        void main(void) {}

        /* End. */
    "#]]
    .assert_eq(&check(text, Language::CMinus));
}

#[test]
fn pl0_layout() {
    let text = "{ Header. }\nVAR a, // first\nb;\n(* Swaps. *)\nPROCEDURE p;BEGIN a:=b; { copy }\n\nb:=1\n{ last }\nEND;\n\
        BEGIN IF a#b THEN // differ\nCALL p END.\nNotes   after the\n  end.\n";
    expect![[r#"
        { Header. }
        VAR a, // first
            b;

        (* Swaps. *)
        PROCEDURE p;
        BEGIN
            a := b; { copy }

            b := 1
            { last }
        END;

        BEGIN
            IF a # b THEN // differ
                CALL p
        END.

        Notes   after the
          end.
    "#]]
    .assert_eq(&check(text, Language::Pl0));
}

#[test]
fn line_ends_and_the_byte_order_mark_stay() {
    assert_eq!(
        check("\u{FEFF}/* a\r\nb */int x;\r\n", Language::CMinus),
        "\u{FEFF}/* a\r\nb */ int x;\r\n"
    );
    assert_eq!(check("int x;int y;\r", Language::CMinus), "int x;\rint y;\r");
}

#[test]
fn only_syntax_errors_and_c_are_refused() {
    assert_eq!(
        formatted("int x", Language::CMinus),
        Err(Error::CannotFormat(Unformattable::SyntaxErrors))
    );
    assert_eq!(
        formatted("var x;", Language::Pl0),
        Err(Error::CannotFormat(Unformattable::SyntaxErrors))
    );
    assert_eq!(
        formatted("int x;", Language::C99),
        Err(Error::CannotFormat(Unformattable::NotOffered))
    );
    assert_eq!(check("x:=y.", Language::Pl0), "x := y.\n");
}
