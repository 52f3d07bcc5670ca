//! The name that a misspelled one was meant to be.
//!
//! The search of the file scope walks the sorted names as a trie and leaves a branch as soon as its
//! prefix is too far off, so its cost follows the length of the name and not the size of the file.

use std::collections::BTreeSet;

use crate::Name;

/// Sorted without regard to case.
#[derive(Default)]
pub struct SortedNames(BTreeSet<SortedName>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortedName {
    pub folded: Name,
    pub name: Name,
}

impl SortedName {
    fn new(name: &Name) -> SortedName {
        SortedName { folded: fold(name), name: name.clone() }
    }
}

pub fn fold(name: &str) -> Name {
    smol_str::StrExt::to_ascii_lowercase_smolstr(name)
}

impl SortedNames {
    pub(crate) fn insert(&mut self, name: &Name) {
        self.0.insert(SortedName::new(name));
    }

    pub(crate) fn remove(&mut self, name: &Name) {
        self.0.remove(&SortedName::new(name));
    }

    /// `prefix` is folded.
    pub fn starting_with<'a>(&'a self, prefix: &str) -> impl Iterator<Item = &'a SortedName> {
        self.from(prefix).take_while(move |it| it.folded.starts_with(prefix))
    }

    fn from<'a>(&'a self, folded: &str) -> impl Iterator<Item = &'a SortedName> + use<'a> {
        self.0.range(SortedName { folded: folded.into(), name: Name::default() }..)
    }

    fn spelled<'a>(&'a self, folded: &str) -> impl Iterator<Item = &'a str> {
        self.from(folded).take_while(move |it| it.folded == folded).map(|it| it.name.as_str())
    }
}

impl<'a> FromIterator<&'a Name> for SortedNames {
    fn from_iter<I: IntoIterator<Item = &'a Name>>(names: I) -> Self {
        SortedNames(names.into_iter().map(SortedName::new).collect())
    }
}

/// A table of edit distances grows with the square of the length, so a longer name gets none.
const LONGEST_COMPARED: usize = 64;

/// How many slips a name this long may have and still be recognised.
fn tolerance(name: &str) -> usize {
    match name.len() {
        0..=2 => 0,
        3..=5 => 1,
        _ => 2,
    }
}

/// The closest of a few `names`.
pub fn closest_of<'a>(wrong: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    static NONE: SortedNames = SortedNames(BTreeSet::new());
    closest(wrong, names, &NONE, |_| false)
}

/// The closest of `locals` and the `globals` that `is_visible`. A local wins a tie.
pub fn closest<'a>(
    wrong: &str,
    mut locals: impl Iterator<Item = &'a str>,
    globals: &'a SortedNames,
    is_visible: impl Fn(&str) -> bool,
) -> Option<&'a str> {
    let (folded, tolerance) = (fold(wrong), tolerance(wrong));
    if wrong.len() > LONGEST_COMPARED {
        let local = locals.find(|name| *name != wrong && name.eq_ignore_ascii_case(wrong));
        return local.or_else(|| globals.spelled(&folded).find(|name| is_visible(name)));
    }
    let local = locals
        .filter(|name| name.len().abs_diff(wrong.len()) <= tolerance && *name != wrong)
        .map(|name| (strsim::osa_distance(&folded, &fold(name)), name))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance);
    let budgets = 0..local.map_or(tolerance + 1, |(distance, _)| distance);
    let global = budgets.into_iter().find_map(|budget| {
        let mut search =
            Search { wrong: folded.as_bytes(), budget, is_visible: &is_visible, rows: Vec::new() };
        search.rows.extend(0..=wrong.len());
        search.below(globals, &mut String::new())
    });
    global.or(local.map(|(_, name)| name))
}

struct Search<'a> {
    wrong: &'a [u8],
    budget: usize,
    is_visible: &'a dyn Fn(&str) -> bool,
    /// The edit-distance table of `wrong` and the current prefix: a row for each of its lengths.
    rows: Vec<usize>,
}

impl Search<'_> {
    /// The first match among the `names` that start with `prefix`.
    fn below<'n>(&mut self, names: &'n SortedNames, prefix: &mut String) -> Option<&'n str> {
        let depth = prefix.len();
        if self.rows[self.rows.len() - 1] <= self.budget
            && let Some(found) = names.spelled(prefix).find(|name| (self.is_visible)(name))
        {
            return Some(found);
        }
        if depth >= self.wrong.len() + self.budget {
            return None;
        }
        let mut least = '\0';
        loop {
            prefix.push(least);
            let first = names.from(prefix).next();
            prefix.truncate(depth);
            let next = first?.folded.strip_prefix(prefix.as_str())?.chars().next()?;
            prefix.push(next);
            let is_near =
                (depth + 1..=prefix.len()).all(|end| self.push_row(&prefix.as_bytes()[..end]));
            let found = if is_near { self.below(names, prefix) } else { None };
            self.rows.truncate((depth + 1) * (self.wrong.len() + 1));
            prefix.truncate(depth);
            if found.is_some() {
                return found;
            }
            least = (next..=char::MAX).nth(1)?;
        }
    }

    /// Returns whether a name with this `prefix` can still be within the budget.
    fn push_row(&mut self, prefix: &[u8]) -> bool {
        let width = self.wrong.len() + 1;
        let row = self.rows.len();
        self.rows.push(prefix.len());
        for column in 1..width {
            let cell = row + column;
            let differs = prefix.last() != Some(&self.wrong[column - 1]);
            let mut distance = (self.rows[cell - width - 1] + usize::from(differs))
                .min(self.rows[cell - width] + 1)
                .min(self.rows[cell - 1] + 1);
            if column > 1 && prefix.ends_with(&[self.wrong[column - 1], self.wrong[column - 2]]) {
                distance = distance.min(self.rows[cell - 2 * width - 2] + 1);
            }
            self.rows.push(distance);
        }
        self.rows[row..].iter().any(|&distance| distance <= self.budget)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A table for these names would take terabytes.
    #[test]
    fn a_very_long_name_is_matched_only_by_case() {
        let stem = "a".repeat(1_000_000);
        let [wrong, near, capital] = ["a", "b", "A"].map(|last| format!("{stem}{last}"));
        for (name, matches) in [(near.as_str(), false), (capital.as_str(), true)] {
            let globals = SortedNames::from_iter([&name.into()]);
            assert_eq!(closest(&wrong, [].into_iter(), &globals, |_| true).is_some(), matches);
            assert_eq!(closest_of(&wrong, [name].into_iter()).is_some(), matches);
        }
    }

    #[test]
    fn finds_what_comparing_with_every_name_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut word =
            || -> Name { (0..random.usize(1..9)).map(|_| random.char('a'..='d')).collect() };
        let globals = SortedNames::from_iter(&Vec::from_iter((0..150).map(|_| word())));
        let mut found = 0;
        for wrong in (0..2_000).map(|_| word()) {
            let expected = globals
                .starting_with("")
                .map(|it| (strsim::osa_distance(&wrong, &it.name), it.name.as_str()))
                .filter(|&(distance, _)| distance <= tolerance(&wrong))
                .min()
                .map(|(_, name)| name);
            assert_eq!(
                closest(&wrong, std::iter::empty(), &globals, |_| true),
                expected,
                "{wrong}"
            );
            found += usize::from(expected.is_some());
        }
        assert!((200..1_900).contains(&found), "the sample is one-sided: {found}");
    }
}
