//! With one token deleted from a valid program, the safe fixes restore it or leave an error.
//!
//! `--nocapture` shows how often each happens.

use std::cell::RefCell;
use std::collections::BTreeMap;

use fastrand::Rng;
use sema_ide::{AnalysisHost, FileId, Language, Severity, TokenStyle};

use super::open_in;
use crate::generate::tidy;
use crate::support::{ShowOnFailure, for_seeds};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    StillValid,
    Restored,
    ErrorLeft,
    /// The same text, blank for blank, is another tidy program without one `;`.
    Ambiguous,
}

fn is_valid(host: &AnalysisHost, file: FileId) -> bool {
    host.analysis().diagnostics(file).unwrap().iter().all(|it| it.severity != Severity::Error)
}

fn delete_and_fix(random: &mut Rng, language: Language) -> Vec<Outcome> {
    let program = tidy::program(random, language);
    let _shown = ShowOnFailure(&program);
    let (mut host, file) = open_in(language, &program);
    assert!(is_valid(&host, file));
    let meant = host.analysis().print(file).unwrap();
    let tokens = host.analysis().tokens(file, TokenStyle::Standard).unwrap().tokens;
    let outcomes = random.choose_multiple(tokens, 40).into_iter().map(|token| {
        let (before, deleted) = (&program[..token.range.start().into()], &program[token.range]);
        let after = &program[token.range.end().into()..];
        // People delete a word with its blank, or without.
        let takes_blank = before.ends_with(' ') && random.bool();
        let after = after.strip_prefix(' ').filter(|_| takes_blank).unwrap_or(after);
        let damaged = [before, after].concat();
        host.set_text(file, &damaged).unwrap();
        let was_valid = is_valid(&host, file);
        host.apply_safe_fixes(file).unwrap();
        let fixed = host.analysis().text(file).unwrap();
        if was_valid {
            assert_eq!(fixed, damaged);
            Outcome::StillValid
        } else if !is_valid(&host, file) {
            Outcome::ErrorLeft
        } else if host.analysis().print(file).unwrap() == meant {
            Outcome::Restored
        } else {
            let starts_line = before.trim_end_matches(' ').ends_with('\n');
            let is_ambiguous = match (language, deleted) {
                // `if c then a` above `else b`, whose `b` now stands right below the `if`.
                (Language::Pl0, "else") => starts_line && takes_blank && !after.starts_with('\n'),
                _ => false,
            };
            assert!(
                is_ambiguous,
                "without the `{deleted}` at {:?} it became\n{fixed}",
                token.range
            );
            Outcome::Ambiguous
        }
    });
    outcomes.collect()
}

fn check(language: Language) {
    let counts = RefCell::new(BTreeMap::new());
    for_seeds(25, |random| {
        for outcome in delete_and_fix(random, language) {
            *counts.borrow_mut().entry(outcome).or_insert(0) += 1;
        }
    });
    let counts = counts.into_inner();
    println!("{language:?}: {counts:?}");
    assert!(counts[&Outcome::Restored] * 25 > counts.values().sum(), "hardly any is restored");
}

#[test]
fn in_cminus() {
    check(Language::CMinus);
}

#[test]
fn in_c() {
    check(Language::C99);
}

#[test]
fn in_pl0() {
    check(Language::Pl0);
}
