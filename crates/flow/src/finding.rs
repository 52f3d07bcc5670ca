//! What the analyses find, as data that points at HIR.

use rustc_hash::FxHashSet;
use sema_hir::{DeclId, ExprId, Name, StmtId};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub fault: Fault,
    pub certainty: Certainty,
    /// What leads there, in order. The first is the cause.
    pub path: Box<[Event]>,
    pub inside: Option<Inside>,
}

/// Of a fault that happens in a function which is called.
#[derive(Clone, Debug, PartialEq)]
pub struct Inside {
    pub call: ExprId,
    /// What is at fault, unless it is the argument itself.
    pub place: Option<Reached>,
}

/// For a global, the fault has the call instead of an argument.
#[derive(Clone, Debug, PartialEq)]
pub enum Reached {
    Global(Name),
    /// What the argument or a `global` points to, or a `member` of that.
    Behind {
        global: Option<Name>,
        member: Option<Name>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// On a path that may well be impossible.
    Doubtful,
    /// Whenever the path is taken, and nothing on it seems to rule that out.
    OnPath,
    /// Whenever control gets there.
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The statements from `first` to `last` come `after` one that never completes.
    Unreachable {
        first: StmtId,
        last: StmtId,
        after: StmtId,
    },
    ReachesEnd(DeclId),
    FallThrough {
        last: StmtId,
        case: StmtId,
    },
    EndlessRecursion {
        function: DeclId,
        call: ExprId,
    },
    UnchangingLoop {
        stmt: StmtId,
        condition: ExprId,
    },
    /// Each lap takes `counter` farther from what would end the loop.
    WrongDirection {
        condition: ExprId,
        counter: ExprId,
        rises: bool,
    },
    /// The counter goes by `step`, and so never has the value that would end the loop.
    StepsOver {
        condition: ExprId,
        step: i128,
    },

    /// With `is_pointee`, what is unset is what `read` points to.
    Unset {
        read: ExprId,
        is_pointee: bool,
        is_never_set: bool,
    },
    DivisionByZero {
        divisor: ExprId,
    },
    ShiftCount {
        count: ExprId,
        value: i128,
        bits: u8,
    },
    Overflow {
        operation: ExprId,
        value: i128,
    },
    /// A conversion changes `value` to `stored`.
    LostValue {
        expr: ExprId,
        value: i128,
        stored: i128,
    },
    /// A `subscript` that is not known is one past the end.
    OutOfBounds {
        access: ExprId,
        subscript: Option<i128>,
        length: Option<u64>,
    },
    /// Arithmetic leaves an object, by more than the one place past its end.
    PointerOutside {
        operation: ExprId,
        offset: i128,
        room: u64,
    },
    /// A call reads or writes more bytes than `buffer` has.
    BufferOverflow {
        call: ExprId,
        buffer: ExprId,
        extent: Extent,
        is_write: bool,
    },
    /// A string fills its array, without the closing zero.
    Unterminated {
        text: ExprId,
    },
    /// A loop takes `pointer` through as many elements of `size` bytes as it has bytes.
    BytesForElements {
        pointer: ExprId,
        size: u64,
    },
    /// `pointer` points to `room` bytes, and its type needs more.
    TooSmall {
        pointer: ExprId,
        needed: u64,
        room: u64,
    },
    /// `of_loop` is set for the whole condition of a loop.
    ConstantCondition {
        condition: ExprId,
        outcome: bool,
        of_loop: Option<StmtId>,
    },
    SignComparison {
        comparison: ExprId,
        signed: ExprId,
    },

    Null {
        pointer: ExprId,
    },
    /// The allocation that gave `pointer` may have failed.
    Unchecked {
        pointer: ExprId,
    },
    UseAfterFree {
        pointer: ExprId,
        is_stream: bool,
    },
    DoubleFree {
        pointer: ExprId,
        is_stream: bool,
    },
    InvalidFree {
        pointer: ExprId,
        target: NotHeap,
    },
    /// `pointer` points to a variable whose block has ended.
    Dangling {
        pointer: ExprId,
    },
    /// The address of a local outlives its function.
    Escapes {
        value: ExprId,
        variable: Option<DeclId>,
        is_returned: bool,
    },
    WritesLiteral {
        pointer: ExprId,
    },
    Leak {
        allocation: ExprId,
        loss: Loss,
        is_stream: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Bytes {
        needed: i128,
        room: i128,
    },
    /// Neither size is known, but their difference is.
    Beyond(i128),
    BeforeStart,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NotHeap {
    Variable,
    Literal,
    Stack,
    /// It points into a block, and not to its start.
    Interior,
    Stream,
}

/// Where the last pointer to something goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    Return(StmtId),
    End(DeclId),
    Overwritten(ExprId),
    Discarded(ExprId),
    ScopeEnds(DeclId),
    /// This call frees the array or the structure that holds it.
    HolderFreed(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// Without a value. None for a global.
    Declared(Option<DeclId>),
    /// A jump passes over this declaration.
    Skipped(DeclId),
    Initialized(DeclId),
    Assigned(ExprId),
    /// By this call.
    Returned(ExprId),
    /// This condition has this outcome.
    Tested(ExprId, bool),
    /// A `switch` over this value goes to this case, or else to none.
    Switched(ExprId, Option<StmtId>),
    Dereferenced(ExprId),
    /// The loop with this condition takes a variable through a range.
    Counted(ExprId),
    Allocated(ExprId),
    /// This `realloc` fails.
    NotResized(ExprId),
    Freed(ExprId),
    ScopeEnded(DeclId),
}

impl Finding {
    pub(crate) fn certain(fault: Fault) -> Finding {
        Finding { fault, certainty: Certainty::Always, path: Box::default(), inside: None }
    }
}

/// One finding is enough for each unset variable, each block that leaks, each endless loop, and all
/// the conditions that one cause decides.
pub(crate) fn drop_repeats(findings: &mut Vec<Finding>) {
    if findings.len() < 2 {
        return;
    }
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.certainty.min(Certainty::OnPath)));
    let (mut variables, mut causes, mut others): (FxHashSet<_>, FxHashSet<_>, FxHashSet<_>) =
        Default::default();
    findings.retain(|finding| match (finding.fault, finding.path.first()) {
        (
            Fault::Unset { is_never_set, .. },
            Some(&(Event::Declared(Some(decl)) | Event::Skipped(decl))),
        ) => variables.insert(decl) || !is_never_set && finding.certainty == Certainty::Always,
        (Fault::ConstantCondition { .. }, Some(&cause)) if !causes.insert(cause) => false,
        (Fault::Leak { allocation: key, .. }, _)
        | (Fault::UnchangingLoop { condition: key, .. }, _)
        | (Fault::WrongDirection { condition: key, .. }, _)
        | (Fault::ConstantCondition { condition: key, .. }, _) => others.insert((key, false)),
        (Fault::BytesForElements { .. }, Some(&cause)) => causes.insert(cause),
        (Fault::Unchecked { .. }, Some(&Event::Allocated(call))) => others.insert((call, true)),
        _ => true,
    });
}
