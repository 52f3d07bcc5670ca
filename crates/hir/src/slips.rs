//! Code that is legal, but whose syntax, layout or types show that something else was meant.

mod conditions;
mod formats;
mod operators;
mod sequence;
mod sizes;
mod statements;

use sema_syntax::Capabilities;
use sema_target::Target;

pub use self::formats::{Expected, FormatSlip};
use crate::{
    BinaryOp, Body, DeclId, Expr, ExprId, Inference, Number, Problem, Resolver, StmtId, Style,
    Type, UnaryOp, constant,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    Format {
        call: ExprId,
        format: ExprId,
        slip: FormatSlip,
    },
    AssignmentAsCondition(ExprId),
    NoEffect(ExprId),
    /// A `;` is the whole `body` of `guard`.
    EmptyBody {
        guard: StmtId,
        body: StmtId,
    },
    MisleadingIndentation {
        guard: StmtId,
        next: StmtId,
    },
    /// The `else` of this `if` lines up with another.
    DanglingElse(StmtId),
    /// `inner` is an operand of `outer`, and seems meant to contain it.
    Precedence {
        outer: ExprId,
        inner: ExprId,
    },
    StringComparison(ExprId),
    SizeOfArrayParameter {
        size: ExprId,
        parameter: DeclId,
    },
    /// `size` measures a pointer, where what that points to was meant.
    SizeOfPointer {
        size: ExprId,
        pointer: Type,
    },
    /// A function or an array is tested, and its address is never null.
    AddressAsCondition(ExprId),
    /// As in `c == 'y' || 'Y'`, where `constant` is tested by itself.
    BareAlternative {
        comparison: ExprId,
        constant: ExprId,
    },
    Unsequenced {
        change: ExprId,
        other: ExprId,
    },
    /// No value that `operand` can have changes the outcome.
    TypeDecides {
        comparison: ExprId,
        operand: ExprId,
        outcome: bool,
    },
    /// See [`Inference::missing_enumerators`].
    MissingEnumerators(ExprId),
    IntegerDivision {
        division: ExprId,
        to: Type,
    },
}

pub(crate) struct Finder<'a> {
    pub(crate) body: &'a Body,
    pub(crate) inference: &'a Inference,
    pub(crate) resolver: Resolver<'a>,
    pub(crate) target: &'a Target,
    pub(crate) has: Capabilities,
    pub(crate) problems: &'a mut Vec<Problem>,
}

impl Finder<'_> {
    pub(crate) fn run(&mut self) {
        let (mut changes, mut results) = (Vec::new(), Vec::new());
        for (id, &expr) in self.body.exprs.iter() {
            match expr {
                Expr::Name(_) | Expr::Integer(..) => {}
                Expr::Statements(block) => results.extend(self.body.result_of(block)),
                Expr::Call { .. } if self.has.full_grammar => self.call(id),
                Expr::Cast { operand, .. } => {
                    self.size_of_allocation(operand, self.ty(id));
                    self.division(operand, self.ty(id));
                }
                _ if self.body.changed_by(id).is_some() => changes.push(id),
                _ if self.is_expanded(id) => {}
                Expr::Binary { op, left, right } => self.binary(id, op, left, right),
                Expr::Conditional { condition, .. } => self.conditional(id, condition),
                Expr::Unary { op: UnaryOp::Not, operand } => self.truth_value(operand),
                Expr::Unary { op: UnaryOp::SizeOf, .. } => self.size_of(id),
                _ => {}
            }
        }
        results.sort();
        self.statements(&results);
        self.sequence(changes);
    }

    fn call(&mut self, call: ExprId) {
        let (Expr::Call { arguments, .. }, callee) =
            (self.body.exprs[call], self.inference.callee(call))
        else {
            return;
        };
        if let Some(format) = callee.format() {
            self.format(call, arguments, format);
        }
        self.sizes_in_call(call, arguments, callee);
    }

    fn report(&mut self, slip: Slip) {
        self.problems.push(Problem::Slip(slip));
    }

    fn ty(&self, expr: ExprId) -> Type {
        self.inference.types[expr]
    }

    fn is_expanded(&self, expr: ExprId) -> bool {
        self.body.expr_styles[expr].is_expanded()
    }

    /// The operator of `expr`, unless parentheses or a macro set it apart from its neighbours.
    fn exposed_operator(&self, expr: ExprId) -> Option<BinaryOp> {
        match self.body.exprs[expr] {
            Expr::Binary { op, .. } if self.body.expr_styles[expr] == Style::PLAIN => Some(op),
            _ => None,
        }
    }

    fn integer(&self, expr: ExprId) -> Option<i128> {
        match (self.body.exprs[expr], self.inference.value_of(expr)) {
            (Expr::Integer(bits, kind), _) => Some(kind.wrap(bits.into())),
            (_, Some(number)) => Number::as_integer(number),
            _ if self.has.full_grammar => None,
            _ => constant::evaluate(self.body, self.inference, expr).map(|it| it.as_int().into()),
        }
    }

    /// Whether two short expressions are written alike.
    fn are_alike(&self, first: ExprId, second: ExprId) -> bool {
        const DEEPEST: usize = 8;
        let mut pair = (first, second);
        for _ in 0..DEEPEST {
            pair = match (self.body.exprs[pair.0], self.body.exprs[pair.1]) {
                (Expr::Name(_), _) => {
                    return self.body.as_name(pair.0) == self.body.as_name(pair.1);
                }
                (
                    Expr::Member { record, member, .. },
                    Expr::Member { record: other, member: its_member, .. },
                ) if self.body.as_name(member) == self.body.as_name(its_member) => (record, other),
                _ => return false,
            };
        }
        false
    }
}
