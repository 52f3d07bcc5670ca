//! Which faults to believe.
//!
//! A fault that every state at a place has is certain. One that only some have is believed if it is
//! met whenever their last common decision goes their way: if all the weight that had its hazard then
//! gets to it. Any test in between that the state cannot decide may be what keeps the program right.

use std::mem::{Discriminant, discriminant};

use rustc_hash::{FxHashMap, FxHashSet};
use sema_hir::{Expr, ExprId};

use super::Values;
use super::comparisons::Decision;
use super::history::CauseId;
use super::state::State;
use super::value::{Symbol, Value};
use crate::finding::{Certainty, Event, Fault, Finding, Inside, Reached};
use crate::graph::{BlockId, Exit, Graph, NodeId, Operation, Test};

/// Weights are compared with this tolerance.
pub(super) const NEARLY: f64 = 1.0 - 1e-9;

/// How a state has a fault.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strength {
    /// On all its paths.
    Certain,
    /// For the last value of a range, which is one too far.
    OffByOne,
    /// For another value that a loop counts through.
    Reached,
    Doubtful,
}

pub(super) struct Verdicts {
    blocks: Vec<Runs>,
    visit: u32,
    /// How many states have been run.
    pub(super) runs: u32,
    suspects: Vec<Suspect>,
    known: FxHashMap<(BlockId, ExprId, Discriminant<Fault>), usize>,
    /// While a test is evaluated only for what it tells.
    pub(super) is_muted: bool,
    /// What calls have given that follows from known values, in a way that the summary does not tell.
    pub(super) foregone: FxHashSet<Symbol>,
    /// While what a callee does with this place is checked.
    pub(super) place: Option<Reached>,
}

#[derive(Clone, Copy)]
struct Runs {
    /// How many states have been through the block.
    count: u32,
    /// What its test has always come to, and why.
    outcome: Outcome,
}

#[derive(Clone, Copy)]
enum Outcome {
    Untested,
    Always(Decision),
    Varies,
}

struct Suspect {
    block: BlockId,
    finding: Finding,
    /// How many states had it for certain.
    count: u32,
    /// The last visit that found it, and the weight that had it then.
    last: (u32, f64),
    /// A state counts once, even if it has lost three blocks from one `malloc`.
    last_run: u32,
}

impl Verdicts {
    pub(super) fn new(graph: &Graph<'_>) -> Verdicts {
        let blocks = vec![Runs { count: 0, outcome: Outcome::Untested }; graph.blocks.len()];
        Verdicts {
            blocks,
            visit: 0,
            runs: 0,
            suspects: Vec::new(),
            known: FxHashMap::default(),
            is_muted: false,
            foregone: FxHashSet::default(),
            place: None,
        }
    }

    pub(super) fn begin_visit(&mut self, block: BlockId, states: usize) {
        self.blocks[block].count += states as u32;
        self.visit += 1;
    }
}

impl Values<'_> {
    #[cold]
    pub(super) fn suspect(
        &mut self,
        at: NodeId,
        fault: Fault,
        cause: CauseId,
        strength: Strength,
        state: &State,
    ) {
        let node = &self.graph.nodes[at];
        let is_summarized = matches!(node.operation, Operation::Call(call) if self.graph.calls[call].summary.is_some());
        let is_of_argument = matches!(fault, Fault::UseAfterFree { .. } | Fault::Dangling { .. })
            && self.verdicts.place.is_none();
        let key = match fault {
            Fault::Null { pointer }
            | Fault::Unchecked { pointer }
            | Fault::UseAfterFree { pointer, .. }
            | Fault::Unset { read: pointer, .. } => pointer,
            _ => node.expr,
        };
        if !self.source.is_expanded(node.expr) {
            self.suspect_at(
                key,
                (is_summarized && !is_of_argument).then_some(node.expr),
                fault,
                cause,
                strength,
                state,
            );
        }
    }

    pub(super) fn suspect_at(
        &mut self,
        key: ExprId,
        inside: Option<ExprId>,
        fault: Fault,
        cause: CauseId,
        strength: Strength,
        state: &State,
    ) {
        if self.verdicts.is_muted || self.recorder.is_some() {
            return;
        }
        let is_blind = self.history.get(cause).is_some_and(|it| it.time < state.blind_since);
        let strength = if is_blind { Strength::Doubtful } else { strength };
        let (verdicts, block) = (&mut self.verdicts, self.block);
        let inside = inside.map(|call| Inside { call, place: verdicts.place.clone() });
        let finding = || Finding {
            fault,
            certainty: Certainty::Doubtful,
            path: self.history.path(cause, state.trail),
            inside: inside.clone(),
        };
        let index =
            *verdicts.known.entry((block, key, discriminant(&fault))).or_insert_with(|| {
                verdicts.suspects.push(Suspect {
                    block,
                    finding: finding(),
                    count: 0,
                    last: (0, 0.0),
                    last_run: 0,
                });
                verdicts.suspects.len() - 1
            });
        let suspect = &mut verdicts.suspects[index];
        if std::mem::replace(&mut suspect.last_run, verdicts.runs) == verdicts.runs {
            return;
        }
        let earlier = if suspect.last.0 == verdicts.visit { suspect.last.1 } else { 0.0 };
        suspect.last = (
            verdicts.visit,
            earlier + if strength == Strength::Doubtful { 0.0 } else { state.weight },
        );
        suspect.count += u32::from(strength == Strength::Certain);

        let (known, lap) = (
            self.history.get(cause),
            self.graph.blocks[block]
                .within
                .map(|it| self.laps.lap_weight(self.graph.loops[it].outermost)),
        );
        let needed = match strength {
            Strength::Certain => known.and_then(|it| it.share).or(lap),
            Strength::OffByOne if known.is_none_or(|it| matches!(it.event, Event::Counted(_))) => {
                Some(0.0)
            }
            Strength::OffByOne | Strength::Reached => known.map(|it| it.weight),
            Strength::Doubtful => None,
        };
        let is_believed =
            needed.is_some_and(|needed| suspect.last.1 >= needed * NEARLY && suspect.last.1 > 0.0);
        if is_believed && suspect.finding.certainty == Certainty::Doubtful {
            suspect.finding = Finding { certainty: Certainty::OnPath, ..finding() };
        }
    }

    /// For a value that is tested.
    #[inline]
    pub(super) fn note_test(&mut self, value: Value, state: &mut State) {
        let Some(symbol) = value.symbol() else { return };
        self.recorder.iter_mut().for_each(|recorder| recorder.note_tested(symbol));
        if !self.verdicts.foregone.is_empty() && self.verdicts.foregone.contains(&symbol) {
            state.blind_since = self.history.now();
        }
    }

    /// For the test that ends the current block.
    #[inline]
    pub(super) fn tally(&mut self, decision: Option<Decision>) {
        let outcome = &mut self.verdicts.blocks[self.block].outcome;
        *outcome = match (*outcome, decision) {
            (Outcome::Untested, Some(decision)) => Outcome::Always(decision),
            (Outcome::Always(known), Some(new)) if known.holds == new.holds => {
                let event = |it: Decision| self.history.get(it.cause).map(|it| it.event);
                let is_counted =
                    known.cause != CauseId::NONE && matches!(event(new), Some(Event::Counted(_)));
                Outcome::Always(if event(known) == event(new) || is_counted {
                    new
                } else {
                    Decision { cause: CauseId::NONE, ..new }
                })
            }
            _ => Outcome::Varies,
        };
    }

    pub(super) fn into_findings(mut self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for Suspect { block, mut finding, count, .. } in std::mem::take(&mut self.verdicts.suspects)
        {
            if count == self.verdicts.blocks[block].count {
                finding.certainty = Certainty::Always;
            }
            let is_optional =
                matches!(finding.fault, Fault::Unset { .. } | Fault::SignComparison { .. });
            findings.extend(
                (is_optional || finding.certainty > Certainty::Doubtful).then_some(finding),
            );
        }
        // The access tells more than the arithmetic before it.
        if findings.iter().any(|it| matches!(it.fault, Fault::OutOfBounds { .. })) {
            findings.retain(|it| !matches!(it.fault, Fault::PointerOutside { .. }));
        }
        for (block, runs) in self.graph.blocks.iter().zip(&self.verdicts.blocks) {
            if let (Exit::Branch { test, .. }, Outcome::Always(decision)) =
                (&block.exit, runs.outcome)
            {
                findings.extend(self.constant_condition(*test, block.within, decision));
            }
        }
        findings
    }

    fn constant_condition(
        &self,
        test: Test,
        within: Option<usize>,
        decision: Decision,
    ) -> Option<Finding> {
        let event = self.history.get(decision.cause).filter(|_| test.is_written)?.event;
        let of_loop =
            within.map(|it| &self.graph.loops[it]).filter(|it| it.condition == Some(test.expr));
        // A loop that has another way out may be meant to take only that.
        if of_loop.is_some_and(|it| decision.holds && it.has_other_exit()) {
            return None;
        }
        let subject = self.graph.comparison_of(test).map_or(test.node, |(_, [left, _])| left);
        let variable = self.graph.variable_in(subject).map(|it| &self.graph.variables[it]);
        let is_number = self.graph.nodes[subject].scalar.is_integer();
        // The others are mostly written for clarity, for safety, or for another build.
        let is_evident = match event {
            Event::Tested(earlier, _) | Event::Assigned(earlier)
                if self.has_setting(earlier, test.expr) =>
            {
                false
            }
            _ if matches!(self.graph.nodes[subject].operation, Operation::Call(_)) => false,
            Event::Tested(earlier, outcome) if self.is_in_same_condition(earlier, test) => {
                !decision.holds || outcome || test.is_alternative
            }
            Event::Tested(..) | Event::Counted(_) => {
                !decision.holds
                    && !test.is_alternative
                    && (is_number || matches!(event, Event::Tested(..)))
            }
            Event::Assigned(_) if of_loop.is_some() => is_number,
            // A flag is a switch for the programmer, and a first program has its input in `main`.
            Event::Assigned(_) => {
                is_number
                    && subject != test.node
                    && !self.source.is_entry_point(self.graph.function)
                    && variable.is_some_and(|it| it.writes == 1 && it.is_private())
            }
            Event::Dereferenced(pointer) => {
                variable.is_some_and(|it| it.name == self.source.body.as_name(pointer))
            }
            _ => false,
        };
        Some(Finding {
            fault: Fault::ConstantCondition {
                condition: test.expr,
                outcome: decision.holds,
                of_loop: of_loop.map(|it| it.stmt),
            },
            certainty: if is_evident { Certainty::Always } else { Certainty::Doubtful },
            path: Box::new([event]),
            inside: None,
        })
    }

    fn has_setting(&self, from: ExprId, to: ExprId) -> bool {
        let settings = &self.graph.settings;
        settings.get(settings.partition_point(|&it| it < from)).is_some_and(|&it| it < to)
    }

    /// The parts of a condition come just before it.
    fn is_in_same_condition(&self, earlier: ExprId, test: Test) -> bool {
        const LONGEST: usize = 64;
        let leftmost =
            std::iter::successors(Some(test.whole), |&it| match self.source.body.exprs[it] {
                Expr::Binary { left: inner, .. } | Expr::Unary { operand: inner, .. } => {
                    Some(inner)
                }
                _ => None,
            });
        leftmost.take(LONGEST).last().is_some_and(|first| (first..=test.whole).contains(&earlier))
    }
}
