//! What each variable and each piece of memory holds, and the faults that follow from it.
//!
//! A block is run on a few [`State`]s. Two are merged unless they differ in something that is worth a
//! warning, such as a variable that is unset or a block that is freed. So a flag that is set beside
//! such a thing stays correlated with it, and all other branches cost nothing after they meet.
//!
//! Whatever a state says holds on all its paths, and what it does not mention may be anything. A fault
//! is therefore certain for its state, and [`verdicts`] decides whether to believe in that state.

mod arithmetic;
mod bounds;
mod branches;
mod buffers;
mod calls;
mod checks;
mod comparisons;
mod copies;
mod counters;
mod evaluate;
mod history;
mod laps;
mod library;
mod lifetimes;
mod locations;
mod memory;
mod merge;
mod observe;
mod recorder;
mod scopes;
mod state;
mod summarized;
mod summing;
mod unrolling;
mod value;
mod verdicts;

use std::ops::Range;

use smallvec::SmallVec;

use self::history::{History, TrailId};
use self::laps::Laps;
use self::locations::Locations;
pub(crate) use self::observe::known_at_each_block;
use self::recorder::Recorder;
use self::state::State;
use self::value::{Symbol, Value};
use self::verdicts::Verdicts;
use crate::finding::{Event, Finding, Loss};
use crate::graph::{BlockId, Exit, Graph, NodeId, Role, Slots, Step};
use crate::liveness::live_variables;
use crate::solver::{Analysis, solve};
use crate::source::Source;

/// More states than these at one block are merged, whatever is lost.
const MOST_STATES: usize = 4;
/// How often each step and exit may be run, on average. After that the analysis hurries: nothing is kept
/// across a loop, or apart at a block. It then has as much again, before the function is given up.
const RUNS_PER_STEP: usize = 24;
/// A large function hurries sooner, after two runs of each step and so many more.
const SPARE_RUNS: usize = 4_000;

type States = SmallVec<[State; 1]>;

pub(crate) struct Checked {
    pub(crate) findings: Vec<Finding>,
    /// The last decisions that are known to be on every way to the closing brace. None if the tests on
    /// each way there contradict each other.
    pub(crate) path_to_end: Option<Box<[Event]>>,
}

pub(crate) struct Values<'g> {
    source: &'g Source<'g>,
    graph: &'g Graph<'g>,
    live: Vec<Slots>,
    waiting: Vec<States>,
    locations: Locations,
    history: History,
    laps: Laps,
    verdicts: Verdicts,
    /// Set while a summary is made.
    recorder: Option<Box<Recorder>>,
    /// Set if someone wants to see what is known at each block.
    observed: Option<Vec<Option<State>>>,
    /// The decisions that all states at the closing brace have made last.
    trail_to_end: Option<Range<TrailId>>,
    /// The block that is being run.
    block: BlockId,
    /// Rises with each lap, so that a node names a new value each time that a path passes it.
    epoch: u32,
    /// What [`Operation::Previous`](crate::graph::Operation::Previous) reads.
    previous: Value,
    /// Some object that is no variable has had a status, or a callee has set it. In most functions none has.
    has_objects: bool,
    /// There, even `a + b` gets a name, so that a second test of it is recognised.
    is_in_test: bool,
    /// The node whose value is at most followed or tested, and goes no further.
    borrowed: Option<NodeId>,
    work: usize,
    /// The work after which it hurries, and that after which it gives up.
    budget: usize,
    limit: usize,
}

impl<'g> Values<'g> {
    fn new(source: &'g Source<'g>, graph: &'g Graph<'g>) -> Self {
        let size = graph.nodes.len() + graph.steps.len() + graph.blocks.len();
        let budget = (RUNS_PER_STEP * size).min(2 * size + SPARE_RUNS);
        Values {
            source,
            graph,
            live: live_variables(graph),
            waiting: graph.blocks.iter().map(|_| States::new()).collect(),
            locations: Locations::new(graph),
            history: History::new(graph),
            laps: Laps::new(graph),
            verdicts: Verdicts::new(graph),
            recorder: None,
            observed: None,
            trail_to_end: None,
            block: 0,
            epoch: 1,
            previous: Value::Unknown,
            has_objects: false,
            is_in_test: false,
            borrowed: None,
            work: 0,
            budget,
            limit: budget + RUNS_PER_STEP * size,
        }
    }

    pub(crate) fn check(source: &'g Source<'g>, graph: &'g Graph<'g>) -> Checked {
        let mut values = Values::new(source, graph);
        if !values.solve() {
            return Checked { findings: Vec::new(), path_to_end: Some(Box::default()) };
        }
        let path_to_end = values.trail_to_end.take().map(|trail| values.history.path_along(trail));
        let has_short_loop = values.laps.has_short_loop;
        let mut findings = values.into_findings();
        if has_short_loop {
            unrolling::add_findings(source, graph, &mut findings);
        }
        Checked { findings, path_to_end }
    }

    /// Returns whether it got to the end.
    fn solve(&mut self) -> bool {
        // After a `longjmp`, control and values come from nowhere in the graph.
        if self.graph.calls.iter().any(calls::returns_twice) {
            return false;
        }
        let entry = self.entry_state();
        solve(self, self.graph.blocks.len(), vec![(0, entry)]);
        self.work <= self.limit
    }

    fn is_hurried(&self) -> bool {
        self.work > self.budget
    }

    /// The value that `node` gives on this lap.
    fn symbol(&self, node: NodeId) -> Symbol {
        Symbol::of(node.into_raw().into_u32(), self.epoch)
    }

    fn run(&mut self, mut state: State, outgoing: &mut Vec<(BlockId, State)>) {
        let (graph, id) = (self.graph, self.block);
        self.verdicts.runs += 1;
        self.work += 1 + graph.blocks[id].steps.len();
        for &step in &graph.steps[graph.blocks[id].steps.clone()] {
            match step {
                Step::Evaluate(node) => self.discard(node, &mut state),
                Step::Declare { variable, contents, size } => {
                    self.declare(variable, contents, size, &mut state)
                }
                Step::EndScope(variable) => self.end_scope(variable, &mut state),
                Step::EnterLoop(each) => self.enter_loop(each, &state),
            }
        }
        match graph.blocks[id].exit {
            Exit::Jump(to) | Exit::Skip { to: Some(to), .. } => outgoing.push((to, state)),
            Exit::Skip { to: None, .. } => {}
            Exit::Branch { test, then, otherwise } => {
                self.branch(test, [then, otherwise], state, outgoing)
            }
            Exit::Switch { value, ref cases, default, default_is } => self.switch(
                value,
                &graph.cases[cases.clone()],
                (default, default_is),
                state,
                outgoing,
            ),
            Exit::Scatter(ref cases) => {
                (state.weight, state.is_dubious) = (state.weight / cases.len() as f64, true);
                self.work += cases.len();
                outgoing.extend(graph.successors(id).map(|to| (to, state.clone())));
            }
            Exit::Return { value, stmt } => {
                if stmt.is_none() {
                    let start =
                        if self.trail_to_end.is_none() { state.joined_at } else { state.trail };
                    self.trail_to_end = Some(start..state.trail);
                }
                self.leave(value, stmt.map_or(Loss::End(graph.function), Loss::Return), state)
            }
        }
    }
}

impl Analysis for Values<'_> {
    type Fact = State;

    fn arrive(&mut self, block: BlockId, state: State) -> bool {
        self.waiting[block].push(state);
        if self.waiting[block].len() > 2 * MOST_STATES {
            let mut states = std::mem::take(&mut self.waiting[block]);
            self.merge_alike(block, &mut states);
            self.waiting[block] = states;
        }
        self.work <= self.limit
    }

    fn visit(&mut self, block: BlockId, outgoing: &mut Vec<(BlockId, State)>) {
        let mut states = std::mem::take(&mut self.waiting[block]);
        let role = self.graph.blocks[block].role;
        self.block = block;
        if let Role::FollowsLoop(each) = role {
            self.leave_loop(each, &mut states);
        }
        if states.len() > 1 {
            self.merge_alike(block, &mut states);
            self.contest(&mut states, role);
        }
        match role {
            Role::BeginsLap(each) => self.begin_lap(each, &mut states),
            Role::Revisited => self.revisit(&mut states),
            Role::Plain | Role::FollowsLoop(_) => {}
        }
        if self.observed.is_some() {
            self.observe(&states);
        }
        self.verdicts.begin_visit(block, states.len());
        states.into_iter().for_each(|state| self.run(state, outgoing));
    }
}
