//! Any text is spelled by its trees, and after any edits every answer is that of a fresh host.

use std::cell::RefCell;
use std::collections::BTreeMap;

use fastrand::Rng;
use sema_ide::{Analysis, FileId, TextRange, TextSize, TokenStyle, TreeOptions, TreeView};

use super::generate::{self, HEADERS};
use super::postponing::run_backlog;
use super::{Disk, render, settings, spelled};
use crate::support::{ShowOnFailure, assert_same, check_safe_fixes, for_seeds, range};

/// In a form that does not depend on the ids of files. Every place must be inside its file.
fn answers(analysis: &Analysis, file: FileId) -> Vec<String> {
    let place = |it: sema_ide::FileRange| {
        assert!(analysis.excerpt(it).is_ok(), "{it:?}");
        format!("{:?} {:?}", analysis.path(it.file).unwrap(), it.range)
    };
    let mut answers = Vec::new();
    let reported = [
        analysis.diagnostics(file),
        analysis.syntax_diagnostics(file),
        analysis.preprocessor_diagnostics(file),
        analysis.tokens(file, TokenStyle::Standard).map(|it| it.diagnostics),
    ];
    for diagnostic in reported.into_iter().flat_map(Result::unwrap) {
        answers.push(render(analysis, &diagnostic));
        answers.extend(diagnostic.related.iter().map(|it| place(it.location)));
        answers.push(place(diagnostic.location));
    }
    answers.extend(analysis.preprocessed(file, true).unwrap());
    answers.push(analysis.print(file).unwrap());
    for table in analysis.scope_tables(file).unwrap() {
        answers.push(without_file_ids(&format!("{table:?}")));
    }
    for view in [TreeView::Concrete, TreeView::Abstract, TreeView::Hir] {
        let mut options = TreeOptions::new(view);
        options.headers = true;
        for node in analysis.tree(file, &options).unwrap() {
            let places = (place(node.location), node.declaration.map(place));
            let node = (node.depth, node.kind, node.role, node.text, node.ty, places);
            answers.push(format!("{node:?}"));
        }
    }
    answers
}

fn without_file_ids(text: &str) -> String {
    let parts = text.split("FileId(");
    parts.map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit())).collect()
}

fn check_text(random: &mut Rng, text: &str) {
    let _shown = ShowOnFailure(text);
    let disk = Disk::new(&HEADERS);
    if random.bool() {
        disk.write("b.h", &generate::soup(random, 6));
    }
    let (mut host, file) = disk.open(text, settings(random.bool()));
    let analysis = host.analysis();
    assert_eq!(spelled(&analysis, file), text);
    answers(&analysis, file);

    analysis.folds(file).unwrap();
    analysis.outline(file).unwrap();
    analysis.search_symbols(file, "", 9).unwrap();
    let whole = TextRange::up_to(TextSize::of(text));
    analysis.semantic_tokens(file, whole).unwrap();
    analysis.hints(file, whole).unwrap();
    analysis.fixes(file, whole).unwrap();
    for _ in 0..4 {
        let offset = TextSize::new(random.u32(..=text.len() as u32));
        analysis.selection_ranges(file, offset).unwrap();
        analysis.completions(file, offset).unwrap();
        analysis.definition(file, offset).unwrap();
        analysis.references(file, offset).unwrap();
        analysis.incoming_calls(file, offset).unwrap();
        analysis.outgoing_calls(file, offset).unwrap();
        analysis.hover(file, offset).unwrap();
        analysis.signature(file, offset).unwrap();
        _ = analysis.rename(file, offset, "fresh");
    }
    drop(analysis);
    check_safe_fixes(&mut host, file);
}

#[test]
fn fragments_in_any_order() {
    for_seeds(400, |random| {
        let text =
            if random.bool() { generate::soup(random, 20) } else { generate::macro_soup(random) };
        check_text(random, &text);
    });
}

#[test]
fn damaged_programs() {
    for_seeds(100, |random| {
        let mut text = generate::program(random);
        for _ in 0..random.usize(1..6) {
            let (range, insert) = generate::edit(random, &text);
            text.replace_range(range, &insert);
        }
        check_text(random, &text);
    });
}

fn check_session(random: &mut Rng, new_text: fn(&mut Rng) -> String, is_postponing: bool) {
    let (disk, mut rules) = (Disk::new(&HEADERS), settings(false));
    let original = new_text(random);
    let mut text = original.clone();
    let (mut host, mut undelivered) = (disk.host(), Vec::new());
    if is_postponing {
        let coin = RefCell::new(random.fork());
        host = host.postponing(move |_| coin.borrow_mut().u32(..4) == 0);
    }
    let file = host.open("main.c", &text, rules.clone()).unwrap();
    let mut open_headers: BTreeMap<&str, (FileId, String)> = BTreeMap::new();
    for _ in 0..20 {
        let before = text.clone();
        let _before = ShowOnFailure(&before);
        let (path, usual) = HEADERS[random.usize(..2)];
        let header = generate::header(random, usual);
        match random.u32(..24) {
            0 => {
                rules.pedantic = !rules.pedantic;
                host.set_settings(file, rules.clone()).unwrap();
            }
            1 => {
                if random.u32(..3) == 0 {
                    disk.remove(path)
                } else {
                    disk.write(path, &header)
                }
                host.reload_headers();
            }
            2 | 3 => match open_headers.remove(path) {
                Some((id, saved)) if random.bool() => {
                    disk.write(path, &saved);
                    host.close(id).unwrap();
                }
                Some((id, _)) => {
                    host.set_text(id, &header).unwrap();
                    open_headers.insert(path, (id, header));
                }
                None => {
                    let id = host.open(path, &header, settings(false)).unwrap();
                    open_headers.insert(path, (id, header));
                }
            },
            // Damage that piles up leaves little that has a meaning.
            4..=6 => {
                text.clone_from(&original);
                host.set_text(file, &text).unwrap();
            }
            _ => {
                let (replaced, insert) = generate::edit(random, &text);
                host.edit(file, range(replaced.start, replaced.end), &insert).unwrap();
                text.replace_range(replaced, &insert);
            }
        }
        assert_eq!(host.analysis().text(file).unwrap(), text);
        if is_postponing && random.bool() {
            // These arrive after the next changes.
            undelivered.extend(run_backlog(&mut host));
            continue;
        }
        if random.u32(..4) == 0 {
            continue;
        }
        undelivered.extend(run_backlog(&mut host));
        while let Some(expanded) = undelivered.pop() {
            host.catch_up(expanded);
            undelivered.extend(run_backlog(&mut host));
        }
        let _after = ShowOnFailure(&text);
        let mut fresh = disk.host();
        for (path, (_, header)) in &open_headers {
            fresh.open(path, header, settings(false)).unwrap();
        }
        let fresh_file = fresh.open("main.c", &text, rules.clone()).unwrap();
        assert_same(&answers(&host.analysis(), file), &answers(&fresh.analysis(), fresh_file));
    }
}

#[test]
fn edits_to_programs() {
    for_seeds(20, |random| check_session(random, generate::program, false));
}

#[test]
fn edits_to_fragments() {
    for_seeds(20, |random| check_session(random, generate::macro_soup, false));
}

#[test]
fn edits_whose_expansion_is_postponed() {
    for_seeds(30, |random| check_session(random, generate::program, true));
}

#[test]
fn every_key_of_a_phrase() {
    for_seeds(6, |random| {
        let (disk, mut text) = (Disk::new(&HEADERS), generate::program(random));
        let (mut host, file) = disk.open(&text, settings(false));
        let line_starts = Vec::from_iter(text.match_indices(['\n', '\r']).map(|(at, _)| at + 1));
        let start = line_starts[random.usize(..line_starts.len())];
        for (offset, key) in generate::phrase(random).char_indices().take(30) {
            host.edit(file, range(start + offset, start + offset), &key.to_string()).unwrap();
            text.insert(start + offset, key);
            let _shown = ShowOnFailure(&text);
            let (fresh, fresh_file) = disk.open(&text, settings(false));
            assert_same(&answers(&host.analysis(), file), &answers(&fresh.analysis(), fresh_file));
        }
    });
}

/// The pieces are all that queries read, so this covers answers that no test asks for, and is
/// cheap enough for many more edits.
#[test]
fn an_edit_leaves_the_chunks_of_a_fresh_unit() {
    use super::chunking::Unit;
    for_seeds(60, |random| {
        let text = generate::program(random);
        let mut unit = Unit::new(&text);
        for _ in 0..20 {
            let (replaced, insert) = generate::edit(random, &text);
            let mut edited = text.clone();
            edited.replace_range(replaced.clone(), &insert);
            let _shown = [ShowOnFailure(&text), ShowOnFailure(&edited)];
            unit.edit(replaced.clone(), &insert);
            unit.assert_fresh();
            unit.edit(replaced.start..replaced.start + insert.len(), &text[replaced]);
            unit.assert_fresh();
        }
    });
}
