//! After any sequence of edits, every answer equals that of a fresh host.

use fastrand::Rng;
use sema_ide::{Error, Language, Settings};

use crate::generate::{self, CMINUS, CMM, Generator, PL0, SYSY};
use crate::support::{
    ShowOnFailure, answers, assert_same, diagnostics, for_seeds, open, range, sections,
};

fn check_session(random: &mut Rng, generator: &Generator, new_text: impl Fn(&mut Rng) -> String) {
    let (mut text, mut settings) = (new_text(random), Settings::new(generator.language));
    let (mut host, mut file) = open(&text, settings.clone());
    // A second file takes over the inputs that the first gives up, and the other way round.
    let other = host.open("other.cm", "", settings.clone()).unwrap();
    let mut undo = Vec::new();
    for _ in 0..30 {
        let before = text.clone();
        let _before = ShowOnFailure(&before);
        match random.u32(..30) {
            0 => {
                settings = generate::settings(random);
                host.set_settings(file, settings.clone()).unwrap();
            }
            1 => {
                host.close(file).unwrap();
                file = host.open("test.cm", &text, settings.clone()).unwrap();
            }
            2 => {
                host.set_text(other, &new_text(random)).unwrap();
                host.analysis().diagnostics(other).unwrap();
            }
            3 => {
                host.edit(file, range(0, text.len()), "").unwrap();
                text.clear();
            }
            4 => {
                text = new_text(random);
                host.set_text(file, &text).unwrap();
            }
            5..=10 if let Some(earlier) = undo.pop() => {
                text = earlier;
                host.set_text(file, &text).unwrap();
            }
            _ => {
                let (replaced, insert) = generator.edit(random, &text);
                host.edit(file, range(replaced.start, replaced.end), &insert).unwrap();
                text.replace_range(replaced, &insert);
                undo.push(before.clone());
            }
        }
        // Asking for little or nothing leaves stale results for later edits to trip over.
        let ask = match random.u32(..8) {
            0 | 1 => continue,
            2 => answers,
            3 | 4 => sections,
            _ => diagnostics,
        };
        let _after = ShowOnFailure(&text);
        let (fresh, fresh_file) = open(&text, settings.clone());
        assert_eq!(host.analysis().text(file).unwrap(), text);
        assert_same(&ask(&host.analysis(), file), &ask(&fresh.analysis(), fresh_file));
    }
}

#[test]
fn edits_to_programs() {
    for generator in [&CMINUS, &PL0, &SYSY, &CMM] {
        for_seeds(60, |random| {
            check_session(random, generator, |random| (generator.program)(random, 3))
        });
    }
}

#[test]
fn edits_to_fragments() {
    for generator in [&CMINUS, &PL0, &SYSY, &CMM] {
        for_seeds(150, |random| {
            check_session(random, generator, |random| generator.soup(random, 40))
        });
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let text = "int x; /* é */";
    let (mut host, file) = open(text, Settings::new(Language::CMinus));
    assert_eq!(host.edit(file, range(11, 11), "x"), Err(Error::InvalidRange));
    assert_eq!(host.edit(file, range(0, text.len() + 1), ""), Err(Error::InvalidRange));
    assert_eq!(host.analysis().text(file).unwrap(), text);
    host.close(file).unwrap();
    assert_eq!(host.edit(file, range(0, 0), "x"), Err(Error::UnknownFile));
}

#[test]
fn a_curly_quote_is_closed_from_a_later_item() {
    let (mut host, file) = open("int “a; int b;", Settings::new(Language::C99));
    host.edit(file, range(15, 15), "”").unwrap();
    let (fresh, fresh_file) = open("int “a; int b”;", Settings::new(Language::C99));
    assert_same(&diagnostics(&host.analysis(), file), &diagnostics(&fresh.analysis(), fresh_file));
}
