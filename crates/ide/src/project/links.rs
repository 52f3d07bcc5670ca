//! The checks across units: a use against its definition, and two definitions of one name.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use sema_diagnostics::wording::{self, LinkProblem};
use smol_str::SmolStr;

use super::externals::{External, Strength};
use super::programs::{Definer, Programs, UnitId};
use super::shape::{Difference, Shape};
use super::summary::Summary;
use crate::{Diagnostic, FileId, FileRange, Level, Related, Severity};

pub(super) struct Link {
    /// The main file of the unit that it is reported for.
    pub(super) unit: FileId,
    pub(super) name: SmolStr,
    pub(super) diagnostic: Diagnostic,
}

pub(super) fn check(summaries: &[Summary]) -> Vec<Link> {
    let mut checker = Checker {
        programs: &Programs::new(summaries),
        links: Vec::new(),
        duplicates: FxHashSet::default(),
    };
    checker.check_uses();
    checker.check_definitions();
    checker.links
}

struct Checker<'a> {
    programs: &'a Programs<'a>,
    links: Vec<Link>,
    /// The definitions that are reported.
    duplicates: FxHashSet<FileRange>,
}

impl<'a> Checker<'a> {
    fn check_uses(&mut self) {
        let programs = self.programs;
        for (unit, summary) in programs.units.iter().enumerate() {
            for used in summary.externals.iter().filter(|it| it.strength == Strength::Used) {
                let Some(provider) = programs.provider(unit, used) else { continue };
                let Some(difference) = used.difference(provider.external) else { continue };
                // The definition beside a test may be a mock for another test.
                let is_meant = |it: Definer<'_>| {
                    used.header.is_some()
                        && used.header == it.external.header
                        && used.difference(it.external).is_none()
                };
                if !programs.candidates(unit, (&used.name, None)).any(is_meant) {
                    self.report_difference(Definer { unit, external: used }, provider, difference);
                }
            }
        }
    }

    fn report_difference(
        &mut self,
        user: Definer<'_>,
        provider: Definer<'_>,
        difference: Difference<'_>,
    ) {
        match difference {
            Difference::Types => {
                let (declared, defined) =
                    (&*user.external.declaration, &*provider.external.declaration);
                self.report(user, provider, LinkProblem::Types { declared, defined }, &[]);
            }
            Difference::Layouts(layouts) => {
                let problem = LinkProblem::Layouts {
                    record: &layouts[0].name,
                    sizes: layouts.map(|it| it.size),
                };
                self.report(user, provider, problem, &layouts.map(|it| it.location));
            }
        }
    }

    fn check_definitions(&mut self) {
        let programs = self.programs;
        let contested = |unit: UnitId| {
            let strong =
                programs.units[unit].externals.iter().filter(|it| it.strength == Strength::Strong);
            let repeated = strong
                .filter(|it| it.name != "main" && programs.count_of_definers((&it.name, None)) > 1);
            Vec::from_iter(repeated.map(|external| Definer { unit, external }))
        };
        let contested = Vec::from_iter((0..programs.units.len()).map(contested));
        if contested.iter().all(Vec::is_empty) {
            return;
        }
        let (needs, mut is_reached) = (programs.needs(), vec![false; contested.len()]);
        let mut roots = Vec::from_iter(0..contested.len());
        roots.sort_by_key(|&unit| !programs.has_main[unit]);
        for root in roots {
            if is_reached[root] {
                continue;
            }
            let program = closure(root, &needs);
            program.iter().for_each(|&unit| is_reached[unit] = true);
            let mut first_of = FxHashMap::default();
            // A file that nothing needs may be the alternative for another platform.
            let certain = program.iter().filter(|&&unit| unit != root || programs.has_main[root]);
            for &definer in certain.flat_map(|&unit| &contested[unit]) {
                match first_of.entry(&definer.external.name) {
                    Entry::Vacant(first) => _ = first.insert(definer),
                    Entry::Occupied(first) => {
                        self.report_duplicate(*first.get(), definer, &contested)
                    }
                }
            }
            if programs.has_main[root]
                && programs.count_of_definers(("main", Some(programs.folders[root]))) == 1
            {
                self.check_folder(root, &program, &contested);
            }
        }
    }

    /// A folder with one `main` is most likely built whole, also with the files that it does not need.
    fn check_folder(&mut self, root: UnitId, program: &[UnitId], contested: &[Vec<Definer<'a>>]) {
        let programs = self.programs;
        let named: FxHashSet<&str> = program
            .iter()
            .flat_map(|&it| &programs.units[it].externals)
            .map(|it| &*it.name)
            .collect();
        for name in named {
            let others = programs.candidates(root, (name, Some(programs.folders[root])));
            let own = contested[root].iter().copied().filter(|it| it.external.name == name);
            let strong = Vec::from_iter(
                others.chain(own).filter(|it| it.external.strength == Strength::Strong).take(3),
            );
            // Two that implement one header are alternatives, unless one has `main`.
            if let [first, second] = strong[..]
                && (first.external.header.is_none()
                    || first.external.header != second.external.header
                    || second.unit == root
                    || is_same_place(first, second))
                && common_names(first, second, contested) <= 1
            {
                self.report_duplicate(first, second, contested);
            }
        }
    }

    fn report_duplicate(
        &mut self,
        one: Definer<'_>,
        other: Definer<'_>,
        contested: &[Vec<Definer<'_>>],
    ) {
        let programs = self.programs;
        let (first, second) = if one.unit < other.unit { (one, other) } else { (other, one) };
        let is_function = matches!(*second.external.shape, Shape::Function { .. });
        let may_be_apart = programs.folders[first.unit] != programs.folders[second.unit]
            && [first, second]
                .iter()
                .any(|it| programs.units[it.unit].settings.may_be_shared_library());
        let are_alternatives = first.external.header.is_some()
            && first.external.header == second.external.header
            && common_names(first, second, contested) > 1;
        let problem = match is_same_place(first, second) {
            _ if may_be_apart => return,
            true => LinkProblem::DefinitionInHeader { is_function },
            false if are_alternatives => return,
            false => LinkProblem::Duplicate { is_function },
        };
        if self.duplicates.insert(second.external.location) {
            self.report(second, first, problem, &[]);
        }
    }

    fn report(
        &mut self,
        own: Definer<'_>,
        other: Definer<'_>,
        problem: LinkProblem<'_>,
        records: &[FileRange],
    ) {
        let External { name, location, .. } = own.external;
        let [unit, other_unit] = [own, other].map(|it| self.programs.units[it.unit]);
        let paths = [unit, other_unit].map(|it| wording::path(&it.main.path));
        let words = problem.word(name, &paths[0], &paths[1]);
        let severity = match unit.settings.levels.get(&words.code) {
            Some(Level::Allow) => return,
            None if unit.settings.silences_all() => return,
            Some(Level::Deny) => Severity::Error,
            _ => Severity::Warning,
        };
        let there = Related { location: other.external.location, message: words.there.to_owned() };
        let records = match *records {
            [location, second] if location == second => {
                vec![Related {
                    location,
                    message: "the two files read this differently".to_owned(),
                }]
            }
            _ => Vec::from_iter(records.iter().zip(&paths).map(|(&location, path)| Related {
                location,
                message: format!("as {path} has it"),
            })),
        };
        let related =
            (!is_same_place(own, other)).then_some(there).into_iter().chain(records).collect();
        let diagnostic = Diagnostic {
            code: words.code,
            severity,
            message: words.message,
            location: *location,
            label: None,
            related,
            help: Some(words.help),
            unnecessary: false,
            course_number: None,
        };
        let mut files = unit.headers.iter().chain([&unit.main]);
        let rest = files
            .find(|it| it.id == location.file)
            .and_then(|it| it.text.get(location.range.start().into()..));
        if rest
            .and_then(|it| it.lines().next())
            .is_some_and(|line| crate::diagnostics::names_code(line, diagnostic.code))
        {
            return;
        }
        self.links.push(Link { unit: unit.main.id, name: name.clone(), diagnostic });
    }
}

/// `root` and all that it needs.
fn closure(root: UnitId, needs: &[Vec<UnitId>]) -> Vec<UnitId> {
    let (mut units, mut seen, mut next) = (vec![root], FxHashSet::from_iter([root]), 0);
    while let Some(&unit) = units.get(next) {
        units.extend(needs[unit].iter().filter(|&&it| seen.insert(it)));
        next += 1;
    }
    units
}

fn is_same_place(one: Definer<'_>, other: Definer<'_>) -> bool {
    one.external.written_in == other.external.written_in
        && one.external.location.range == other.external.location.range
}

/// How many names the two units both define, each in its own text. It counts no further than two.
fn common_names(one: Definer<'_>, other: Definer<'_>, contested: &[Vec<Definer<'_>>]) -> usize {
    let is_common = |own: &&Definer<'_>| {
        contested[other.unit]
            .iter()
            .any(|it| it.external.name == own.external.name && !is_same_place(**own, *it))
    };
    contested[one.unit].iter().filter(is_common).take(2).count()
}
