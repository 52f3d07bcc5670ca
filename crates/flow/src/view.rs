//! The graph of a function as plain data that points at HIR, with what is known at each block.

use sema_db::{Chunk, Db};
use sema_hir::{DeclId, ExprId, StmtId};

use crate::graph::{Access, Exit, Graph, NodeId, Operation, Step, Storage};
use crate::source::Source;
use crate::summary::Callees;
use crate::{build, values};

pub struct Function {
    pub decl: DeclId,
    /// In source order. The first is the entry.
    pub blocks: Vec<Block>,
}

pub struct Block {
    pub steps: Vec<(Action, Vec<Effect>)>,
    pub edges: Vec<(Condition, usize)>,
    /// None if no path gets there.
    pub known: Option<Vec<Known>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Declare(DeclId),
    Evaluate(ExprId),
    EndScope(DeclId),
    /// These three end a block.
    Test(ExprId),
    Switch(ExprId),
    Return(Option<StmtId>),
}

/// Each with its place, or its call.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Read(ExprId),
    Write(ExprId),
    Initialize(DeclId),
    TakeAddress(ExprId),
    Call(ExprId),
}

#[derive(Clone, Copy)]
pub enum Condition {
    Always,
    Is(bool),
    Case(StmtId),
    Default,
}

#[derive(Clone)]
pub struct Known {
    /// Such as `pair.first`.
    pub place: String,
    pub knowledge: Knowledge,
}

/// What holds of a place on every path to a block.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Knowledge {
    /// It has no value.
    Unset,
    /// On some paths it has no value.
    MaybeUnset,
    /// It is a number.
    Range {
        /// None if there is no bound to speak of.
        least: Option<i128>,
        /// Likewise.
        greatest: Option<i128>,
    },
    /// It is a null pointer.
    Null,
    /// It points to something.
    NotNull,
    /// It points to this variable or member, or into it.
    PointsInto(String),
    /// It points to a block or a stream that only this function can release.
    Allocated {
        /// The size of the block.
        bytes: Option<u64>,
        /// The allocation may have failed.
        may_be_null: bool,
    },
    /// It points to what has been freed or closed.
    Freed,
}

impl std::fmt::Display for Knowledge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Knowledge::Unset => f.write_str("is unset"),
            Knowledge::MaybeUnset => f.write_str("may be unset"),
            Knowledge::Range { least: Some(least), greatest: Some(greatest) }
                if least == greatest =>
            {
                write!(f, "is {least}")
            }
            Knowledge::Range { least: Some(least), greatest: Some(greatest) } => {
                write!(f, "is {least} to {greatest}")
            }
            Knowledge::Range { least: Some(least), .. } => write!(f, "is at least {least}"),
            Knowledge::Range { greatest, .. } => {
                write!(f, "is at most {}", greatest.unwrap_or(i128::MAX))
            }
            Knowledge::Null => f.write_str("is null"),
            Knowledge::NotNull => f.write_str("is not null"),
            Knowledge::PointsInto(place) => write!(f, "points into {place}"),
            Knowledge::Allocated { bytes, may_be_null } => {
                bytes.map_or(Ok(()), |bytes| write!(f, "has {bytes} bytes, and "))?;
                f.write_str(if *may_be_null { "is allocated or null" } else { "is allocated" })
            }
            Knowledge::Freed => f.write_str("is released"),
        }
    }
}

/// Those of the chunk, without the functions of system headers.
pub fn functions(db: &dyn Db, chunk: Chunk) -> Vec<Function> {
    let source = Source::new(db, chunk, Callees::Deep);
    let describe = |graph: &Graph<'_>| {
        let known = values::known_at_each_block(&source, graph).into_iter().enumerate();
        let blocks = known.map(|(id, known)| Block {
            steps: steps(&source, graph, id),
            edges: edges(graph, id),
            known,
        });
        Function { decl: graph.function, blocks: without_empty(blocks.collect()) }
    };
    build::graphs(&source).iter().map(describe).collect()
}

fn steps(source: &Source<'_>, graph: &Graph<'_>, id: usize) -> Vec<(Action, Vec<Effect>)> {
    let with_effects = |action, node: Option<NodeId>| {
        let mut effects = Vec::new();
        node.into_iter().for_each(|node| collect_effects(source, graph, node, &mut effects));
        (action, effects)
    };
    let mut steps: Vec<(Action, Vec<Effect>)> = Vec::new();
    for &step in &graph.steps[graph.blocks[id].steps.clone()] {
        let decl = |variable: crate::graph::VariableId| graph.variables[variable].decl;
        let next = match step {
            Step::Declare { variable, size, .. } => {
                decl(variable).map(|it| with_effects(Action::Declare(it), size))
            }
            Step::Evaluate(node) => {
                Some(with_effects(Action::Evaluate(graph.nodes[node].expr), Some(node)))
            }
            Step::EndScope(variable) => decl(variable).map(|it| (Action::EndScope(it), Vec::new())),
            Step::EnterLoop(_) => None,
        };
        match (next, steps.last_mut()) {
            (Some((_, effects)), Some((Action::Declare(decl), earlier)))
                if effects.contains(&Effect::Initialize(*decl)) =>
            {
                earlier.extend(effects)
            }
            (next, _) => steps.extend(next),
        }
    }
    steps.extend(match graph.blocks[id].exit {
        Exit::Branch { test, .. } => Some(with_effects(Action::Test(test.expr), Some(test.node))),
        Exit::Switch { value, .. } => {
            Some(with_effects(Action::Switch(graph.nodes[value].expr), Some(value)))
        }
        Exit::Return { value, stmt } => Some(with_effects(Action::Return(stmt), value)),
        _ => None,
    });
    steps
}

/// In the order of evaluation.
fn collect_effects(source: &Source<'_>, graph: &Graph<'_>, id: NodeId, effects: &mut Vec<Effect>) {
    let node = graph.nodes[id];
    let is_named = |variable: crate::graph::VariableId| {
        graph.variables[variable].storage != Storage::Temporary
    };
    let target = source.body.changed_by(node.expr);
    let mut visit = |operand: NodeId| match graph.nodes[operand].operation {
        // An access names its own place.
        Operation::Address(_)
            if !matches!(
                node.operation,
                Operation::Call(_)
                    | Operation::Write { .. }
                    | Operation::Advance { .. }
                    | Operation::Escape(_)
                    | Operation::Convert { .. }
            ) => {}
        _ => collect_effects(source, graph, operand, effects),
    };
    match node.operation {
        Operation::Write { value: one, .. }
        | Operation::Member { record: one, .. }
        | Operation::Load { address: one, .. }
        | Operation::Dereference { pointer: one, index: None, .. }
        | Operation::Unary(_, one)
        | Operation::Subscript { index: one, .. }
        | Operation::Convert { operand: one, .. }
        | Operation::Escape(one) => visit(one),
        Operation::Dereference { pointer: first, index: Some(second), .. }
        | Operation::Store { address: first, value: second, .. }
        | Operation::Modify { address: first, value: second, .. }
        | Operation::Binary(_, first, second)
        | Operation::Advance { pointer: first, steps: second, .. } => {
            [first, second].into_iter().for_each(visit)
        }
        Operation::Call(call) => {
            graph.arguments[graph.calls[call].arguments.clone()].iter().copied().for_each(visit)
        }
        _ => {}
    }
    effects.extend(match node.operation {
        Operation::Read(variable) => is_named(variable).then_some(Effect::Read(node.expr)),
        Operation::Load { .. } | Operation::Previous => Some(Effect::Read(node.expr)),
        Operation::Write { variable, .. } if !is_named(variable) => None,
        Operation::Write { variable, .. } if is_initializer(source, graph, variable, node.expr) => {
            graph.variables[variable].decl.map(Effect::Initialize)
        }
        Operation::Store { address, .. } if target.is_none() => {
            initialized(graph, address).map(Effect::Initialize)
        }
        Operation::Write { .. } | Operation::Store { .. } | Operation::Modify { .. } => {
            Some(Effect::Write(target.unwrap_or(node.expr)))
        }
        Operation::Address(_) => Some(Effect::TakeAddress(match source.body.exprs[node.expr] {
            sema_hir::Expr::Unary { operand, .. } => operand,
            _ => node.expr,
        })),
        Operation::Call(_) => Some(Effect::Call(node.expr)),
        _ => None,
    });
}

fn is_initializer(
    source: &Source<'_>,
    graph: &Graph<'_>,
    variable: crate::graph::VariableId,
    expr: ExprId,
) -> bool {
    let kind = graph.variables[variable].decl.map(|decl| source.body.decls[decl].kind);
    kind == Some(sema_hir::DeclKind::Variable { initializer: Some(expr) })
}

/// The variable that has the part at `address`.
fn initialized(graph: &Graph<'_>, mut address: NodeId) -> Option<DeclId> {
    loop {
        address = match graph.nodes[address].operation {
            Operation::Member { record: inner, .. }
            | Operation::Dereference { pointer: inner, access: Access::None, .. } => inner,
            Operation::Address(variable) => return graph.variables[variable].decl,
            _ => return None,
        };
    }
}

fn edges(graph: &Graph<'_>, id: usize) -> Vec<(Condition, usize)> {
    match graph.blocks[id].exit {
        Exit::Branch { then, otherwise, .. } => {
            vec![(Condition::Is(true), then), (Condition::Is(false), otherwise)]
        }
        Exit::Switch { ref cases, default, .. } => {
            let cases = graph.cases[cases.clone()]
                .iter()
                .filter_map(|case| Some((Condition::Case(case.stmt?), case.to)));
            cases.chain([(Condition::Default, default)]).collect()
        }
        _ => graph.successors(id).map(|to| (Condition::Always, to)).collect(),
    }
}

/// Leaves out the blocks that do nothing and only lead on, and numbers the others anew.
fn without_empty(mut blocks: Vec<Block>) -> Vec<Block> {
    let mut targets = Vec::from_iter(0..blocks.len());
    for (id, block) in blocks.iter().enumerate().skip(1).rev() {
        match block.edges[..] {
            [(Condition::Always, to)] if block.steps.is_empty() && to > id => {
                targets[id] = targets[to]
            }
            [(Condition::Always, to)] if block.steps.is_empty() && !blocks[to].steps.is_empty() => {
                targets[id] = to
            }
            _ => {}
        }
    }
    let mut numbers = Vec::new();
    (0..blocks.len()).fold(0, |count, id| {
        numbers.push(count);
        count + usize::from(targets[id] == id)
    });
    blocks
        .iter_mut()
        .flat_map(|block| &mut block.edges)
        .for_each(|(_, to)| *to = numbers[targets[*to]]);
    blocks
        .into_iter()
        .enumerate()
        .filter(|&(id, _)| targets[id] == id)
        .map(|(_, block)| block)
        .collect()
}
