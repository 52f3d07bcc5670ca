//! Expressions, and the parts of initialisers.

use super::{Body, ExprId, List, ReferenceId, Stmt, StmtId, TypeRefId};
use crate::{FloatKind, IntKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expr {
    /// The bits of a value that is converted to its type.
    Integer(u64, IntKind),
    Float(f64, FloatKind),
    Imaginary(FloatKind),
    /// `length` counts the closing zero.
    String {
        length: u32,
        /// What `strlen` gives.
        before_zero: u32,
        element: IntKind,
    },
    NullPointer,
    /// A `__LINE__` whose value is left open.
    Line,
    Name(ReferenceId),
    Unary {
        op: UnaryOp,
        operand: ExprId,
    },
    Binary {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    },
    /// `op` is the `+` of `+=`.
    Assign {
        op: Option<BinaryOp>,
        target: ExprId,
        value: ExprId,
    },
    /// In GNU's `a ?: b`, `then` is `condition`.
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    Index {
        array: ExprId,
        index: ExprId,
    },
    Call {
        callee: ExprId,
        arguments: List<Expr>,
    },
    Member {
        record: ExprId,
        member: ExprId,
        is_arrow: bool,
    },
    Cast {
        ty: TypeRefId,
        operand: ExprId,
    },
    CompoundLiteral {
        ty: TypeRefId,
        initializer: ExprId,
        /// C23 lets it say so, or say `constexpr`.
        is_static: bool,
    },
    SizeOfType(TypeRefId),
    AlignOfType {
        ty: TypeRefId,
        /// `__alignof__` gives that of a variable, which may be more than a member gets.
        is_preferred: bool,
    },

    InitializerList(List<Expr>),
    /// Each step of `path` is the name of a member, or a `Subscript`.
    Designated {
        path: List<Expr>,
        value: ExprId,
    },
    /// `last` is `first` unless it is a range.
    Subscript {
        first: ExprId,
        last: ExprId,
    },

    Statements(StmtId),
    /// `&&label`
    LabelAddress(ExprId),
    NextArgument {
        list: ExprId,
        ty: TypeRefId,
    },
    OffsetOf {
        ty: TypeRefId,
        path: List<Expr>,
    },
    AreCompatible(TypeRefId, TypeRefId),
    /// `__builtin_convertvector` and `__builtin_bit_cast`.
    BuiltinCast {
        ty: TypeRefId,
        operand: ExprId,
    },
    /// `__builtin_has_attribute`, of a type or an expression.
    HasAttribute(Option<Child>),
    Generic {
        control: ExprId,
        associations: List<Expr>,
    },
    /// `default` has no type.
    Association {
        ty: Option<TypeRefId>,
        value: ExprId,
    },

    /// Missing, or not of the language. Its operands are kept so that their names are checked.
    Invalid(List<Expr>),
}

// These are a fifth of all that is kept of a file.
const _: () = assert!(size_of::<Expr>() == 16);

macro_rules! operators {
    ($name:ident { $($variant:ident $symbol:literal)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            pub fn symbol(self) -> &'static str {
                match self {
                    $(Self::$variant => $symbol,)*
                }
            }
        }
    };
}

operators!(UnaryOp {
    Plus "+" Negate "-" Complement "~" Not "!" Address "&" Dereference "*"
    PreIncrement "++" PreDecrement "--" PostIncrement "++" PostDecrement "--"
    SizeOf "sizeof" AlignOf "_Alignof" Real "__real__" Imaginary "__imag__" Odd "odd"
});

operators!(BinaryOp {
    Add "+" Subtract "-" Multiply "*" Divide "/" Remainder "%"
    ShiftLeft "<<" ShiftRight ">>" BitAnd "&" BitXor "^" BitOr "|" And "&&" Or "||" Comma ","
    Less "<" LessOrEqual "<=" Greater ">" GreaterOrEqual ">=" Equal "==" NotEqual "!="
});

impl BinaryOp {
    pub fn is_comparison(self) -> bool {
        self as u8 >= Self::Less as u8
    }

    /// The comparison that says the opposite.
    pub fn negated(self) -> Option<BinaryOp> {
        use BinaryOp::*;
        let pairs = [[Less, GreaterOrEqual], [Greater, LessOrEqual], [Equal, NotEqual]];
        pairs.into_iter().find_map(|pair| Some(pair[1 - pair.iter().position(|&it| it == self)?]))
    }

    /// The comparison that says the same of swapped operands.
    pub fn mirrored(self) -> BinaryOp {
        match self {
            BinaryOp::Less => BinaryOp::Greater,
            BinaryOp::LessOrEqual => BinaryOp::GreaterOrEqual,
            BinaryOp::Greater => BinaryOp::Less,
            BinaryOp::GreaterOrEqual => BinaryOp::LessOrEqual,
            _ => self,
        }
    }
}

impl UnaryOp {
    pub fn is_change(self) -> bool {
        use UnaryOp::*;
        matches!(self, PreIncrement | PreDecrement | PostIncrement | PostDecrement)
    }
}

/// A part of an expression.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Child {
    Expr(ExprId),
    Type(TypeRefId),
    Stmt(StmtId),
}

impl Body {
    /// The target of an assignment, a `++` or a `--`.
    #[inline]
    pub fn changed_by(&self, expr: ExprId) -> Option<ExprId> {
        match self.exprs[expr] {
            Expr::Assign { target, .. } => Some(target),
            Expr::Unary { op, operand } if op.is_change() => Some(operand),
            _ => None,
        }
    }

    /// The expression whose value `({ ... })` has.
    pub fn result_of(&self, block: StmtId) -> Option<ExprId> {
        let Stmt::Block(statements) = self.stmts[block] else { return None };
        let last = self.list(statements).filter(|&it| self.stmts[it] != Stmt::Empty).last()?;
        if let Stmt::Expr(expr) = self.stmts[self.without_labels(last)] { Some(expr) } else { None }
    }

    /// Calls `visit` with each part of `expr`, from left to right.
    #[inline]
    pub fn for_each_child(&self, expr: ExprId, mut visit: impl FnMut(Child)) {
        let (none, empty) = (None, List::EMPTY);
        let (ty, first, middle, last) = match self.exprs[expr] {
            Expr::Integer(..)
            | Expr::Float(..)
            | Expr::Imaginary(_)
            | Expr::String { .. }
            | Expr::NullPointer
            | Expr::Line
            | Expr::Name(_) => return,
            Expr::Binary { left, right, .. }
            | Expr::Assign { target: left, value: right, .. }
            | Expr::Index { array: left, index: right }
            | Expr::Member { record: left, member: right, .. } => {
                visit(Child::Expr(left));
                return visit(Child::Expr(right));
            }
            Expr::Subscript { first, last } => {
                (None, Some(first), empty, Some(last).filter(|&it| it != first))
            }
            Expr::Conditional { condition, then, otherwise } => {
                visit(Child::Expr(condition));
                (None, Some(then).filter(|&it| it != condition), empty, Some(otherwise))
            }
            Expr::Unary { operand, .. } | Expr::LabelAddress(operand) => {
                (None, Some(operand), empty, none)
            }
            Expr::Call { callee: first, arguments: rest }
            | Expr::Generic { control: first, associations: rest } => {
                (None, Some(first), rest, none)
            }
            Expr::Cast { ty, operand }
            | Expr::CompoundLiteral { ty, initializer: operand, .. }
            | Expr::BuiltinCast { ty, operand }
            | Expr::NextArgument { list: operand, ty } => (Some(ty), Some(operand), empty, none),
            Expr::Association { ty, value } => (ty, Some(value), empty, none),
            Expr::HasAttribute(subject) => return subject.into_iter().for_each(visit),
            Expr::SizeOfType(ty) | Expr::AlignOfType { ty, .. } => (Some(ty), none, empty, none),
            Expr::InitializerList(all) | Expr::Invalid(all) => (None, none, all, none),
            Expr::Designated { path, value } => (None, none, path, Some(value)),
            Expr::OffsetOf { ty, path } => (Some(ty), none, path, none),
            Expr::Statements(block) => return visit(Child::Stmt(block)),
            Expr::AreCompatible(left, right) => {
                return [left, right].into_iter().for_each(|ty| visit(Child::Type(ty)));
            }
        };
        ty.into_iter().for_each(|ty| visit(Child::Type(ty)));
        first
            .into_iter()
            .chain(self.list(middle))
            .chain(last)
            .for_each(|expr| visit(Child::Expr(expr)));
    }
}
