//! The control-flow graph of one function.
//!
//! A block has steps and one exit. A step evaluates a tree of nodes that has no branch in it, since
//! `&&`, `||` and `?:` are edges. Blocks are in source order, and the first is the entry.

use std::ops::Range;

use la_arena::{Arena, Idx};
use sema_hir::{BinaryOp, Callee, DeclId, ExprId, Name, NameId, StmtId, Type, UnaryOp};

use crate::scalar::Scalar;
use crate::summary::Summary;

pub(crate) type BlockId = usize;
pub(crate) type NodeId = Idx<Node>;
pub(crate) type VariableId = Idx<Variable>;
pub(crate) type LoopId = usize;
/// A set of variables, by their `slot`.
pub(crate) type Slots = u128;

pub(crate) struct Graph<'a> {
    pub(crate) function: DeclId,
    pub(crate) blocks: Vec<Block>,
    pub(crate) steps: Vec<Step>,
    pub(crate) nodes: Arena<Node>,
    pub(crate) variables: Arena<Variable>,
    pub(crate) calls: Vec<Call<'a>>,
    pub(crate) arguments: Vec<NodeId>,
    pub(crate) cases: Vec<Case>,
    pub(crate) loops: Vec<Loop>,
    /// The places where a statement of a list starts in another block than the one before it.
    pub(crate) successions: Vec<Succession>,
    /// Each block that runs into a `case`, its last statement, and the `case`.
    pub(crate) falls: Vec<(BlockId, StmtId, StmtId)>,
    /// The conditions that are constant, and may be another constant in another build. Sorted.
    pub(crate) settings: Vec<ExprId>,
    /// The globals that hold one number or pointer, also those that only a callee names.
    pub(crate) globals: Vec<(Name, VariableId)>,
}

pub(crate) struct Block {
    pub(crate) steps: Range<usize>,
    pub(crate) exit: Exit,
    /// The innermost loop that has it.
    pub(crate) within: Option<LoopId>,
    pub(crate) role: Role,
    /// What it may read before it writes that, and what it surely writes.
    pub(crate) reads: Slots,
    pub(crate) writes: Slots,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Plain,
    /// Every lap of the loop passes it, after the test.
    BeginsLap(LoopId),
    FollowsLoop(LoopId),
    /// A `goto` leads back to it.
    Revisited,
}

#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// `size` is that of an array of variable length.
    Declare {
        variable: VariableId,
        contents: Contents,
        size: Option<NodeId>,
    },
    Evaluate(NodeId),
    EndScope(VariableId),
    EnterLoop(LoopId),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Contents {
    Unset,
    Zeros,
    Unknown,
}

#[derive(Clone)]
pub(crate) enum Exit {
    Jump(BlockId),
    /// A constant, or a call that does not return, keeps control from `skipped`. People write that on
    /// purpose, so it does not count as unreachable.
    Skip {
        to: Option<BlockId>,
        skipped: BlockId,
    },
    Branch {
        test: Test,
        then: BlockId,
        otherwise: BlockId,
    },
    Switch {
        value: NodeId,
        cases: Range<usize>,
        default: BlockId,
        default_is: Default,
    },
    /// To any of the cases: a computed `goto`, or an `asm goto`.
    Scatter(Range<usize>),
    /// Without `stmt`, it is the end of the function.
    Return {
        value: Option<NodeId>,
        stmt: Option<StmtId>,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub(crate) node: NodeId,
    /// It may have a `!` that `node` lacks.
    pub(crate) expr: ExprId,
    pub(crate) is_negated: bool,
    /// The whole condition that it is a part of.
    pub(crate) whole: ExprId,
    /// No macro has a hand in it.
    pub(crate) is_written: bool,
    /// It is an operand of `||`.
    pub(crate) is_alternative: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Default {
    Written,
    Implied,
    /// The switch is over an enumeration, and is probably meant to cover it.
    Unexpected,
}

#[derive(Clone, Copy)]
pub(crate) struct Case {
    /// The first and the last value, if they are known.
    pub(crate) values: Option<(i128, i128)>,
    pub(crate) stmt: Option<StmtId>,
    pub(crate) to: BlockId,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) operation: Operation,
    pub(crate) scalar: Scalar,
    pub(crate) expr: ExprId,
    /// Its statement comes from a macro, though it may be an argument of that.
    pub(crate) is_in_macro: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Operation {
    /// Its bits. One that has a name may be different in another build.
    Constant {
        bits: u64,
        is_named: bool,
    },
    Unknown,
    Text {
        size: u32,
        length: u32,
    },
    Read(VariableId),
    Write {
        variable: VariableId,
        value: NodeId,
        yields_old: bool,
    },
    Address(VariableId),
    /// Checks that `pointer[index]` may be accessed, and gives its address.
    Dereference {
        pointer: NodeId,
        index: Option<NodeId>,
        ty: Type,
        access: Access,
    },
    /// Without a `name`, it is somewhere in the record.
    Member {
        record: NodeId,
        name: Option<NameId>,
        is_in_union: bool,
        types: [Type; 2],
        /// Nothing else names the member, so its value is not worth remembering.
        is_read_once: bool,
    },
    Load {
        address: NodeId,
        ty: Type,
    },
    Store {
        address: NodeId,
        value: NodeId,
        ty: Type,
    },
    /// As in `*p += 1`, where `value` reads `Previous`.
    Modify {
        address: NodeId,
        value: NodeId,
        ty: Type,
        yields_old: bool,
    },
    Previous,
    Unary(UnaryOp, NodeId),
    Binary(BinaryOp, NodeId, NodeId),
    /// A `stride` of 0 is not known.
    Advance {
        pointer: NodeId,
        steps: NodeId,
        stride: i64,
    },
    /// Checks `index` against the length of an array, and gives it. One past the end has an address.
    Subscript {
        index: NodeId,
        length: u64,
        is_accessed: bool,
    },
    Convert {
        operand: NodeId,
        is_stored: bool,
    },
    /// The value goes where it cannot be followed.
    Escape(NodeId),
    Call(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    /// Only its address is taken.
    None,
    Read,
    Write,
}

pub(crate) struct Call<'a> {
    pub(crate) arguments: Range<usize>,
    /// How many of them have a parameter.
    pub(crate) declared: usize,
    pub(crate) callee: Callee,
    pub(crate) summary: Option<&'a Summary>,
    /// The name of the function, if that is known.
    pub(crate) function: Option<ExprId>,
    /// The block that makes the call, if the function calls itself.
    pub(crate) recurs_in: Option<BlockId>,
}

pub(crate) struct Variable {
    /// None for a temporary.
    pub(crate) name: Option<NameId>,
    pub(crate) decl: Option<DeclId>,
    pub(crate) ty: Type,
    /// `Other` for an array.
    pub(crate) scalar: Scalar,
    pub(crate) storage: Storage,
    /// Its bit in a set of [`Slots`], or 0. Variables that are never in scope together share one.
    pub(crate) slot: Slots,
    pub(crate) is_addressed: bool,
    /// Any call may change it.
    pub(crate) is_shared: bool,
    pub(crate) is_volatile: bool,
    pub(crate) writes: u32,
    /// It is dereferenced, or is a divisor.
    pub(crate) minds_zero: bool,
    pub(crate) is_subscript: bool,
    /// It has no value where the function starts, although it is not the function's own.
    pub(crate) starts_unset: bool,
    /// A jump leads into its scope, past its declaration.
    pub(crate) may_be_skipped: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Storage {
    Automatic,
    Parameter,
    Temporary,
    /// Global, `static`, or of an enclosing procedure.
    Lasting,
}

pub(crate) struct Loop {
    pub(crate) stmt: StmtId,
    pub(crate) condition: Option<ExprId>,
    /// Its blocks, with those of its condition.
    pub(crate) blocks: Range<BlockId>,
    /// How many loops are around it.
    pub(crate) depth: usize,
    pub(crate) outermost: LoopId,
    /// A test without an effect that each lap has passed. It is the condition, or its first part.
    pub(crate) test: Option<Test>,
    pub(crate) has_second_test: bool,
    /// As in `do ... while`, the first lap has passed no test.
    pub(crate) tests_last: bool,
    /// The variables that the condition reads, if it has no effect.
    pub(crate) watched: Option<Vec<VariableId>>,
    /// The condition also reads an element, a member, or what a pointer points to.
    pub(crate) watches_memory: bool,
    /// None if it is entered sideways, or too deeply nested to be summed up.
    pub(crate) changes: Option<Vec<(VariableId, Change)>>,
    pub(crate) has_break: bool,
    /// A `return`, a `goto`, or a call that does not return.
    pub(crate) can_abandon: bool,
    /// It calls a function or writes through a pointer.
    pub(crate) touches_memory: bool,
    /// It writes anything but a variable of one value, or calls a function that may.
    pub(crate) may_store: bool,
}

/// What one lap does to a variable.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    /// It adds just this.
    Step(i64),
    Rises,
    Falls,
    Any,
}

pub(crate) struct Succession {
    pub(crate) after: (StmtId, BlockId),
    pub(crate) first: (StmtId, BlockId),
    /// The last of the list before any label.
    pub(crate) last: StmtId,
}

impl Variable {
    /// Only its own name can read or change it.
    pub(crate) fn is_private(&self) -> bool {
        !self.is_addressed && !self.is_shared
    }
}

impl Change {
    pub(crate) fn direction(self) -> Change {
        match self {
            Change::Step(1..) => Change::Rises,
            Change::Step(_) => Change::Falls,
            other => other,
        }
    }
}

impl Loop {
    pub(crate) fn has_other_exit(&self) -> bool {
        self.has_break || self.can_abandon
    }
}

impl Graph<'_> {
    pub(crate) fn global(&self, name: &Name) -> Option<VariableId> {
        self.globals.iter().find(|it| it.0 == *name).map(|it| it.1)
    }

    /// The variable that `node` reads, and at most converts.
    pub(crate) fn variable_in(&self, mut node: NodeId) -> Option<VariableId> {
        loop {
            match self.nodes[node].operation {
                Operation::Read(variable) => return Some(variable),
                Operation::Convert { operand, .. } => node = operand,
                _ => return None,
            }
        }
    }

    /// The constant that `node` is, before any conversion.
    pub(crate) fn constant_in(&self, node: NodeId) -> Option<i128> {
        match self.nodes[node].operation {
            Operation::Constant { bits, .. } => Some(self.nodes[node].scalar.wrap(bits.into())),
            Operation::Convert { operand, .. } => self.constant_in(operand),
            _ => None,
        }
    }

    /// The comparison that `test` makes where it holds, and its operands.
    pub(crate) fn comparison_of(&self, test: Test) -> Option<(BinaryOp, [NodeId; 2])> {
        let Operation::Binary(op, left, right) = self.nodes[test.node].operation else {
            return None;
        };
        let op = if test.is_negated { op.negated()? } else { op };
        op.is_comparison().then_some((op, [left, right]))
    }

    /// The blocks that run into the function's closing brace.
    pub(crate) fn ends(&self) -> impl Iterator<Item = BlockId> {
        (0..self.blocks.len())
            .filter(|&id| matches!(self.blocks[id].exit, Exit::Return { stmt: None, .. }))
    }

    pub(crate) fn successors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let (cases, others) = match self.blocks[block].exit {
            Exit::Jump(to) => (0..0, [Some(to), None]),
            Exit::Skip { to, .. } => (0..0, [to, None]),
            Exit::Branch { then, otherwise, .. } => (0..0, [Some(then), Some(otherwise)]),
            Exit::Switch { ref cases, default, .. } => (cases.clone(), [Some(default), None]),
            Exit::Scatter(ref cases) => (cases.clone(), [None; 2]),
            Exit::Return { .. } => (0..0, [None; 2]),
        };
        self.cases[cases].iter().map(|case| case.to).chain(others.into_iter().flatten())
    }
}
