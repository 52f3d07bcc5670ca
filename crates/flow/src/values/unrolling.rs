//! A second look at a function with a short loop, which runs that lap by lap.
//!
//! A range cannot tell which elements a loop fills, or where `while (1)` stops. But it shows a fault on
//! any lap of a long loop, and behind any test, so the first look is kept.

use std::mem::discriminant;

use super::bounds::Bounds;
use super::locations::Location;
use super::state::Aspect;
use super::value::Value;
use super::verdicts::NEARLY;
use super::{States, Values};
use crate::finding::{Certainty, Event, Fault, Finding};
use crate::graph::{Change, Graph, Loop, NodeId, Operation, VariableId};
use crate::selector::tested;
use crate::source::Source;

pub(super) const MOST_LAPS: i128 = 16;
/// In nodes.
const LARGEST_FUNCTION: usize = 1_000;
/// In blocks.
const LARGEST_LOOP: usize = 32;
/// The budget is so many times that of the first look, and half of it is for unrolling.
const BUDGET_FACTOR: usize = 4;

pub(super) fn add_findings<'g>(
    source: &'g Source<'g>,
    graph: &'g Graph<'g>,
    findings: &mut Vec<Finding>,
) {
    if graph.nodes.len() > LARGEST_FUNCTION {
        return;
    }
    let mut values = Values::new(source, graph);
    values.laps.unrolls = true;
    (values.budget, values.limit) = (values.budget * BUDGET_FACTOR, values.limit * BUDGET_FACTOR);
    if !values.solve() {
        return;
    }
    let is_believed = |it: &Finding| it.certainty > Certainty::Doubtful;
    let known =
        Vec::from_iter(findings.iter().filter(|it| is_believed(it)).map(|it| kind(it.fault)));
    // One fault may show at several places, so a kind that the first look has found is enough.
    findings.extend(values.into_findings().into_iter().filter(|it| {
        is_believed(it)
            && !matches!(it.fault, Fault::ConstantCondition { .. })
            && !known.contains(&kind(it.fault))
    }));
}

fn kind(fault: Fault) -> Option<std::mem::Discriminant<Fault>> {
    let is_outside = matches!(fault, Fault::OutOfBounds { .. } | Fault::PointerOutside { .. });
    (!is_outside).then(|| discriminant(&fault))
}

impl Values<'_> {
    /// For a loop without a plain test: whether it compares `counter` with a constant near its `start`.
    pub(super) fn ends_soon(&self, each: &Loop, counter: VariableId, start: Value) -> bool {
        let (graph, Some(start)) = (self.graph, start.bounds().and_then(Bounds::constant)) else {
            return false;
        };
        let is_counter = |node: NodeId| match graph.nodes[node].operation {
            Operation::Write { variable, .. } => variable == counter,
            _ => graph.variable_in(node) == Some(counter),
        };
        let exits = graph.blocks[each.blocks.clone()].iter().take(LARGEST_LOOP).map(|it| &it.exit);
        exits
            .flat_map(|exit| tested(graph, exit))
            .any(|(node, end)| is_counter(node) && (1..=MOST_LAPS).contains(&(end - start).abs()))
    }

    /// Whether the next lap is run by itself: it has a counter that is known, and all paths take it.
    pub(super) fn unroll(
        &mut self,
        each: &Loop,
        laps: i128,
        entered: f64,
        states: &mut States,
    ) -> bool {
        if !self.laps.unrolls
            || laps > MOST_LAPS
            || self.work > self.budget / 2
            || states.iter().map(|state| state.weight).sum::<f64>() < entered * NEARLY
        {
            return false;
        }
        let counters = each.changes.iter().flatten().filter(|it| it.1 != Change::Any);
        let mut is_counted = false;
        for location in counters.map(|it| Location::of(it.0)) {
            for state in states.iter_mut() {
                let Some(&value) = state.get(location, Aspect::Contents) else { continue };
                let is_known = value.bounds().is_some_and(|it| it.constant().is_some());
                if let (true, Value::Number(_), Some(condition)) = (is_known, value, each.condition)
                {
                    let cause = self.history.cause(Event::Counted(condition), state);
                    state.set(location, Aspect::Contents, value.caused_by(cause));
                }
                is_counted |= is_known;
            }
        }
        is_counted
    }
}
