//! Judges fixes that were applied together, by the diagnostics before and after.
//!
//! A fix fails if its own diagnostic stays, or if one appears within its reach that was not merely
//! held back by a syntax error.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Candidate;
use crate::{Code, Diagnostic, FileId, Severity, TextRange, TextSize};

/// A file before the fixes.
pub(super) struct Baseline {
    pub(super) file: FileId,
    pub(super) text: String,
    pub(super) diagnostics: Vec<Diagnostic>,
}

/// An edit of the fix with this index.
struct Change {
    fix: usize,
    old: TextRange,
    new: TextRange,
}

/// The indexes of those that fail. `fixes` are sorted, and their reaches do not overlap.
pub(super) fn failures(
    before: &Baseline,
    fixes: &[&Candidate],
    after: &[Diagnostic],
) -> BTreeSet<usize> {
    let (changes, lines) = (changes(fixes), Lines::new(&before.text));
    let key = |it: &Diagnostic| (it.code, it.location.file, it.location.range.start());
    let owners: FxHashMap<_, usize> =
        fixes.iter().enumerate().map(|(index, it)| (key(&it.fix.diagnostic), index)).collect();
    let known: FxHashSet<_> = before.diagnostics.iter().map(key).collect();

    let (mut carried, mut damaged_lines) = (FxHashMap::<_, usize>::default(), FxHashSet::default());
    for diagnostic in before.diagnostics.iter().filter(|it| it.location.file == before.file) {
        let start = diagnostic.location.range.start();
        damaged_lines.extend(diagnostic.code.is_syntactic().then(|| lines.at(start)));
        // A rewrite takes the mistakes in its text along to some new place.
        let change = changes.get(changes.partition_point(|it| it.old.end() < start));
        if let Some(change) = change.filter(|it| it.old.start() <= start)
            && !owners.contains_key(&key(diagnostic))
        {
            *carried.entry((change.fix, diagnostic.code)).or_default() += 1;
        }
    }

    let global = fixes.iter().position(|it| it.is_global);
    let mut failures = BTreeSet::new();
    for diagnostic in after {
        let (code, file, start) = key(diagnostic);
        if file != before.file {
            failures.extend(global.filter(|_| !known.contains(&key(diagnostic))));
            continue;
        }
        let (old_start, written) = origin(&changes, start);
        let repeats = |owner: &usize| {
            written.is_none_or(|it| {
                it.new.start() == start
                    && fixes[*owner].fix.diagnostic.message == diagnostic.message
            })
        };
        if let Some(owner) = owners.get(&(code, file, old_start)).copied().filter(repeats) {
            failures.insert(owner);
            continue;
        }
        let line = lines.at(old_start);
        let was_there = written.is_none() && known.contains(&(code, file, old_start));
        let is_rewrite =
            |change: &Change| is_reported_once_a_statement(fixes[change.fix].fix.diagnostic.code);
        let was_held_back = is_reported_once_a_statement(code) && written.is_none_or(is_rewrite)
            || written.is_none() && damaged_lines.contains(&line)
            || waits_for_syntax(code) && !damaged_lines.is_empty();
        if was_there || was_held_back {
            continue;
        }
        // A fix reaches its own lines, and the next, which it may join or part from them.
        let reaches = |index: &usize| {
            let reach = fixes.get(*index).map(|it| it.reach);
            reach.is_some_and(|it| (lines.at(it.start())..=lines.at(it.end()) + 1).contains(&line))
        };
        let next = fixes.partition_point(|it| it.reach.end() < old_start);
        let Some(cause) = global.or_else(|| [next, next.wrapping_sub(1)].into_iter().find(reaches))
        else {
            continue;
        };
        match carried.get_mut(&(cause, code)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => _ = failures.insert(cause),
        }
    }
    failures
}

fn changes(fixes: &[&Candidate]) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    for (fix, candidate) in fixes.iter().enumerate() {
        for edit in &candidate.fix.edits {
            let old = edit.location.range;
            let start = changes
                .last()
                .map_or(old.start(), |it| it.new.end() + (old.start() - it.old.end()));
            changes.push(Change { fix, old, new: TextRange::at(start, TextSize::of(&edit.text)) });
        }
    }
    changes
}

/// Where `offset` of the new text was in the old, and the change that wrote it, if one did.
fn origin(changes: &[Change], offset: TextSize) -> (TextSize, Option<&Change>) {
    match changes[..changes.partition_point(|it| it.new.start() <= offset)].last() {
        Some(change) if offset < change.new.end() => (change.old.start(), Some(change)),
        Some(change) => (change.old.end() + (offset - change.new.end()), None),
        None => (offset, None),
    }
}

/// C that C-Minus lacks. No rewrite adds any, but one can bare the second `++` of a statement, or
/// the `&&` in the head of a `for`.
fn is_reported_once_a_statement(code: Code) -> bool {
    matches!(
        code,
        Code::UnsupportedOperator
            | Code::UnsupportedStatement
            | Code::UnsupportedType
            | Code::UnsupportedLiteral
            | Code::ChainedComparison
            | Code::Initializer
            | Code::DeclarationList
            | Code::LateDeclaration
    )
}

/// Warnings do, but for the preprocessor's. So does a second missing `;` in one statement.
fn waits_for_syntax(code: Code) -> bool {
    code.default_severity() == Severity::Warning && code != Code::MacroRedefinition
        || code == Code::MissingSemicolon
}

/// Where each line starts that is not blank.
struct Lines(Vec<TextSize>);

impl Lines {
    fn new(text: &str) -> Lines {
        let mut end = TextSize::new(0);
        let starts = text.split_inclusive(['\n', '\r']).filter_map(|line| {
            end += TextSize::of(line);
            (!line.trim().is_empty()).then(|| end - TextSize::of(line))
        });
        Lines(starts.collect())
    }

    fn at(&self, offset: TextSize) -> usize {
        self.0.partition_point(|&start| start <= offset)
    }
}
