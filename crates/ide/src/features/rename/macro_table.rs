//! What the macros of a project do with their arguments, by any of their definitions.
//!
//! Preprocessing shows what the active definitions do. This also knows the others, such as the
//! `CHECK` that quotes its argument only in a debug build.

use rustc_hash::{FxHashMap, FxHashSet};

use super::project::Position;
use super::spelling::{Arguments, Positions, Token};

#[derive(Default)]
pub(super) struct MacroTable<'t> {
    /// The words in the bodies of each macro.
    bodies: FxHashMap<&'t str, FxHashSet<&'t str>>,
    /// By callee: which of its arguments are whose parameter.
    passed: FxHashMap<&'t str, Vec<(Positions, Arguments<'t>)>>,
    quoted: Vec<(Arguments<'t>, Position)>,
    pasted: Vec<(Arguments<'t>, Position)>,
}

/// The arguments that reach a `#` or a `##`, each with the place of that operator.
pub(super) struct Operands<'t>(FxHashMap<&'t str, (Positions, Position)>);

impl<'t> MacroTable<'t> {
    pub(super) fn add(&mut self, token: Token<'t, '_>, position: Position) {
        let Some(owner) = token.owner else { return };
        let Some(positions) = token.parameter else {
            self.bodies.entry(owner).or_default().insert(token.text);
            return;
        };
        let parameter = Arguments { callee: owner, positions };
        self.quoted.extend(token.is_quoted().then_some((parameter, position)));
        self.pasted.extend(token.is_pasted.then_some((parameter, position)));
        for call in token.calls {
            let filled =
                if positions.is_several() { call.positions.and_later() } else { call.positions };
            self.passed.entry(call.callee).or_default().push((filled, parameter));
        }
    }

    /// The macros among `words`, and those that they call.
    pub(super) fn called_from(&self, mut words: Vec<&'t str>) -> FxHashSet<&'t str> {
        let mut called = FxHashSet::default();
        while let Some(word) = words.pop() {
            if let Some(body) = self.bodies.get(word).filter(|_| called.insert(word)) {
                words.extend(body);
            }
        }
        called
    }

    /// An argument that is a macro is expanded before it is passed on, so it `stays` only one step.
    pub(super) fn quoted(&self, stays: bool) -> Operands<'t> {
        self.operands(self.quoted.clone(), stays)
    }

    pub(super) fn pasted(&self, stays: bool) -> Operands<'t> {
        self.operands(self.pasted.clone(), stays)
    }

    fn operands(&self, mut work: Vec<(Arguments<'t>, Position)>, stays: bool) -> Operands<'t> {
        let mut found: FxHashMap<_, (Positions, _)> = FxHashMap::default();
        while let Some((Arguments { callee, positions }, operator)) = work.pop() {
            let (known, _) = found.entry(callee).or_insert((Positions::default(), operator));
            if known.add(positions) && stays {
                let passed = self.passed.get(callee).into_iter().flatten();
                let reaching = passed.filter(|(filled, _)| filled.overlap(positions));
                work.extend(reaching.map(|&(_, parameter)| (parameter, operator)));
            }
        }
        Operands(found)
    }
}

impl Operands<'_> {
    pub(super) fn operator_for(&self, argument: Arguments<'_>) -> Option<Position> {
        let &(positions, operator) = self.0.get(argument.callee)?;
        positions.overlap(argument.positions).then_some(operator)
    }
}
