//! What holds for every feature, in any damaged program.

use fastrand::Rng;
use sema_ide::{Analysis, Error, FileId, TextRange, TextSize, TokenStyle};

use crate::generate;
use crate::support::{ShowOnFailure, check_safe_fixes, for_seeds, open, range};

/// Statements that have fixes, or that give one name several meanings.
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "for (x = 0; x < 3; x++) { a[x] += -x; }", "for (int y = 0; ; --y) x--;", "int y = x, z[] = {1};",
    "int x;", "int g0;", "z = 1;", "int z;", "f1(z, a);", "{ int y; y = x++; }", "// é\n", "int h(int y, int z);",
];

fn damaged_program(random: &mut Rng) -> String {
    let functions = random.usize(1..3);
    let mut text = generate::program(random, functions);
    if random.bool() {
        text.insert_str(0, "const int n = 2;\nstruct p { int x, n[n]; } q;\nint k(struct p r) { int k = k(q); return r.x + q.n[n - 1] + k; }\n");
    }
    for _ in 0..random.usize(..5) {
        let (place, _) = random.choice(Vec::from_iter(text.match_indices([';', '{']))).unwrap();
        text.insert_str(place + 1, random.choice(STATEMENTS).unwrap());
    }
    for _ in 0..random.usize(..4) {
        let (range, insert) = generate::edit(random, &text);
        text.replace_range(range, &insert);
    }
    text
}

pub(super) fn ranges_at(
    analysis: &Analysis,
    file: FileId,
    offset: TextSize,
) -> sema_ide::Result<Vec<TextRange>> {
    let mut ranges = analysis.selection_ranges(file, offset)?;
    assert!(ranges.is_sorted_by(|inner, outer| outer.contains_range(*inner)));
    let mut places = vec![analysis.completions(file, offset)?.replace];
    let mut targets = Vec::from_iter(analysis.definition(file, offset)?);
    targets.extend(analysis.declaration(file, offset)?);
    for call in
        [analysis.incoming_calls(file, offset)?, analysis.outgoing_calls(file, offset)?].concat()
    {
        places.extend(call.sites);
        targets.push(call.function);
    }
    places.extend(targets.iter().flat_map(|it| [it.location, it.extent]));
    places.extend(analysis.references(file, offset)?.iter().map(|it| it.location));
    places.extend(analysis.hover(file, offset)?.map(|it| it.location));
    places.extend(analysis.prepare_rename(file, offset));
    places.extend(analysis.rename(file, offset, "fresh").iter().flatten().map(|it| it.location));
    if let Some(signature) = analysis.signature(file, offset)? {
        assert!(signature.parameters.iter().all(|&it| !signature.label[it].is_empty()));
    }
    let near = TextRange::at(offset, 3.into());
    places
        .extend(analysis.fixes(file, near)?.iter().flat_map(|it| &it.edits).map(|it| it.location));
    ranges.extend(analysis.semantic_tokens(file, near)?.iter().map(|it| it.range));
    ranges.extend(analysis.hints(file, near)?.iter().map(|it| TextRange::empty(it.offset)));
    assert!(places.iter().all(|&it| analysis.excerpt(it).is_ok()), "{places:?}");
    Ok(ranges)
}

#[test]
fn every_range_at_every_offset_is_in_the_text() {
    for_seeds(12, |random| {
        let text = if random.bool() { damaged_program(random) } else { generate::soup(random, 40) };
        let _shown = ShowOnFailure(&text);
        let (host, file) = open(&text, generate::settings(random));
        let analysis = host.analysis();
        let mut ranges: Vec<_> = analysis.folds(file).unwrap().iter().map(|it| it.range).collect();
        let outline = analysis.outline(file).unwrap().into_iter().map(|it| it.target);
        for target in outline.chain(analysis.search_symbols(file, "", 9).unwrap()) {
            assert!(target.extent.range.contains_range(target.location.range));
            assert!(analysis.excerpt(target.extent).is_ok(), "{target:?}");
        }
        for offset in (0..text.len() as u32 + 3).chain([u32::MAX - 3]) {
            ranges.extend(ranges_at(&analysis, file, offset.into()).unwrap());
        }
        for range in ranges {
            assert!(text.get(std::ops::Range::from(range)).is_some(), "{range:?}");
        }
    });
}

#[test]
fn every_fix_applies() {
    for_seeds(150, |random| {
        let text = damaged_program(random);
        let _shown = ShowOnFailure(&text);
        let (mut host, file) = open(&text, generate::settings(random));
        let fixes = host.analysis().fixes(file, range(0, text.len())).unwrap();
        for fix in fixes {
            assert_eq!(host.apply(&fix.edits), Ok(()), "{fix:?}");
            assert_ne!(host.analysis().text(file).unwrap(), text, "{fix:?}");
            host.set_text(file, &text).unwrap();
        }
        check_safe_fixes(&mut host, file);
    });
}

pub(super) fn words(analysis: &Analysis, file: FileId) -> Vec<TextRange> {
    let text = analysis.text(file).unwrap();
    let tokens = analysis.tokens(file, TokenStyle::Standard).unwrap().tokens;
    let ranges = tokens.into_iter().map(|token| token.range);
    ranges.filter(|&range| text[range].starts_with(char::is_alphabetic)).collect()
}

/// For each word, the words that mean the same. Counting in words makes it outlast a rename.
pub(super) fn meanings(analysis: &Analysis, file: FileId) -> Vec<Vec<usize>> {
    let words = words(analysis, file);
    let index = |range: TextRange| words.partition_point(|word| word.start() < range.start());
    let references = |word: &TextRange| analysis.references(file, word.start()).unwrap();
    words
        .iter()
        .map(|word| references(word).iter().map(|it| index(it.location.range)).collect())
        .collect()
}

/// Returns how many renames were accepted.
fn check_renames(random: &mut Rng, new_name: impl Fn(&mut Rng, &[&str]) -> String) -> usize {
    let text = damaged_program(random);
    let _shown = ShowOnFailure(&text);
    let (mut host, file) = open(&text, generate::settings(random));
    let (words, before) = (words(&host.analysis(), file), meanings(&host.analysis(), file));
    let spellings: Vec<&str> = words.iter().map(|&word| &text[word]).collect();
    let mut accepted = 0;
    for word in random.choose_multiple(words, 12) {
        let new = new_name(random, &spellings);
        let renamed = host.analysis().rename(file, word.start(), &new);
        if let Err(Error::CannotRename(_)) = renamed {
            continue;
        }
        host.apply(&renamed.unwrap()).unwrap();
        assert!(meanings(&host.analysis(), file) == before, "{} at {word:?} to {new}", &text[word]);
        host.set_text(file, &text).unwrap();
        accepted += 1;
    }
    accepted
}

#[track_caller]
fn check_many_renames(new_name: impl Fn(&mut Rng, &[&str]) -> String) {
    let accepted = std::cell::Cell::new(0);
    for_seeds(40, |random| accepted.set(accepted.get() + check_renames(random, &new_name)));
    assert!(accepted.get() >= 10, "nearly every rename is refused");
}

#[test]
fn a_fresh_name_changes_no_meaning() {
    check_many_renames(|_, _| "fresh".to_owned());
}

#[test]
fn a_name_in_use_is_refused_or_changes_no_meaning() {
    check_many_renames(|random, words| (*random.choice(words).unwrap()).to_owned());
}

#[test]
fn references_after_edits_are_those_of_a_fresh_host() {
    for_seeds(20, |random| {
        let (mut text, settings) = (damaged_program(random), generate::settings(random));
        let (mut host, file) = open(&text, settings.clone());
        for _ in 0..6 {
            let (old, insert) = generate::edit(random, &text);
            host.edit(file, range(old.start, old.end), &insert).unwrap();
            text.replace_range(old, &insert);
            let _shown = ShowOnFailure(&text);
            let (fresh, fresh_file) = open(&text, settings.clone());
            assert_eq!(meanings(&host.analysis(), file), meanings(&fresh.analysis(), fresh_file));
        }
    });
}
