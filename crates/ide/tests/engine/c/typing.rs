//! After every key, the chunks of a file are those of a fresh unit, however broken the text is.

use fastrand::Rng;

use super::chunking::Unit;
use super::generate::{self, HEADERS};
use crate::support::{ShowOnFailure, for_seeds};

fn press(unit: &mut Unit, replaced: std::ops::Range<usize>, text: &str) {
    let before = unit.text();
    let shown = format!("{replaced:?} to {text:?}");
    let _shown = [ShowOnFailure(&before), ShowOnFailure(&shown)];
    unit.edit(replaced, text);
    unit.assert_fresh();
}

/// Mostly the start of a line.
fn place(random: &mut Rng, text: &str) -> usize {
    let anywhere = text.floor_char_boundary(random.usize(..=text.len()));
    let line_start = text[..anywhere].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    if random.u32(..4) == 0 { anywhere } else { line_start }
}

/// Types a phrase, and may then take some of it back.
fn type_phrase(random: &mut Rng, unit: &mut Unit) {
    let (start, phrase) = (place(random, &unit.text()), generate::phrase(random));
    let keys: Vec<_> = phrase.char_indices().map(|(at, key)| (start + at, key)).take(40).collect();
    keys.iter().for_each(|&(at, key)| press(unit, at..at, &key.to_string()));
    for &(at, key) in keys.iter().rev().take(random.usize(..12)) {
        press(unit, at..at + key.len_utf8(), "");
    }
}

fn change_header(random: &mut Rng, unit: &mut Unit) {
    let (path, usual) = HEADERS[random.usize(..2)];
    let text = generate::header(random, usual);
    let _shown = ShowOnFailure(&text);
    unit.set_header(path, (random.u32(..5) > 0).then_some(&text));
    unit.assert_fresh();
}

fn damage(random: &mut Rng, unit: &mut Unit) {
    let (replaced, insert) = generate::edit(random, &unit.text());
    press(unit, replaced, &insert);
}

#[test]
fn phrases_are_typed_into_programs() {
    for_seeds(15, |random| {
        let mut unit = Unit::new(&generate::program(random));
        for _ in 0..3 {
            type_phrase(random, &mut unit);
            change_header(random, &mut unit);
        }
    });
}

#[test]
fn damage_piles_up() {
    for_seeds(30, |random| {
        let text = match random.u32(..3) {
            0 => generate::program(random),
            1 => generate::macro_soup(random),
            _ => generate::soup(random, 40),
        };
        let mut unit = Unit::new(&text);
        for _ in 0..30 {
            if random.u32(..12) == 0 {
                change_header(random, &mut unit)
            } else {
                damage(random, &mut unit)
            }
        }
    });
}

#[test]
fn long_inactive_branches_are_edited() {
    for_seeds(15, |random| {
        let mut text = generate::program(random);
        for closer in ["#endif\n", "#else\n", ""].into_iter().skip(random.usize(..3)) {
            let branch = format!("\n#if 0\n{}{closer}", generate::filler(random));
            text.insert_str(place(random, &text), &branch);
        }
        let mut unit = Unit::new(&text);
        for _ in 0..20 {
            match unit.text().match_indices(['#', '{', '}']).nth(random.usize(..100)) {
                Some((at, _)) => {
                    press(&mut unit, at..at + random.usize(..2), &generate::soup(random, 1))
                }
                None => damage(random, &mut unit),
            }
        }
    });
}

/// Each line is an item, a directive or a comment mark, so that most edits change what pairs up.
#[test]
fn lines_come_and_go() {
    #[rustfmt::skip]
    const LINES: &[&str] = &[
        "int a;", "int a;", "T b;", "int f(void) {", "    a = M(1;", "    a = __LINE__;", "}", "}", ")", "struct s {", "typedef int T;",
        "#if 1", "#if 1", "#ifdef M", "#else", "#elif 1", "#endif", "#endif", "#define M(x) x", "#undef M", "#line 9",
        "/* open", "int *", "/ 2;", "*/", "int c = __COUNTER__;", "#pragma pack(push, 1)", "#pragma pack(pop)",
    ];
    let line = |random: &mut Rng| format!("{}\n", LINES[random.usize(..LINES.len())]);
    for_seeds(30, |random| {
        // Near the depth beyond which there is no cut.
        let mut text = "#if 1\n".repeat(if random.u32(..4) == 0 { 62 } else { 0 });
        text.extend((0..25).map(|_| line(random)));
        let mut unit = Unit::new(&text);
        for _ in 0..30 {
            let text = unit.text();
            let start = place(random, &text);
            match text[start..].find('\n').filter(|_| random.bool()) {
                Some(len) => press(&mut unit, start..start + len + 1, ""),
                None => press(&mut unit, start..start, &line(random)),
            }
        }
    });
}

#[test]
fn a_spelling_that_was_freed_is_not_mistaken_for_another() {
    let text = "#include \"a.h\"\n#line 7 \"n.c\"\n#define F(p) p + 12\n#pragma push_macro(\"G\")\n\
                int x;\n#pragma pop_macro(\"G\")\nT y = F(3);\nchar *z = __FILE__;\n#include \"a.h\"\n";
    let (mut unit, at) = (Unit::new(text), text.find("x;").unwrap());
    let mut name = "x".to_owned();
    for round in 0..3_000 {
        let old = std::mem::replace(&mut name, format!("x{round}"));
        unit.edit(at..at + old.len(), &name);
    }
    press(&mut unit, at..at + name.len(), "x");
    for landmark in ["a.h\"\n", "#pragma pop", "F(3)", "__FILE__", "#define"] {
        let at = unit.text().rfind(landmark).unwrap();
        press(&mut unit, at..at + 1, &landmark[..1]);
    }
}
