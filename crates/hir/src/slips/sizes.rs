//! `sizeof` of a pointer, where the object was meant.

use sema_target::{Amount, Argument, Outcome};

use super::{Finder, Slip};
use crate::{
    BinaryOp, Callee, DeclId, DeclKind, Expr, ExprId, List, Resolution, Type, TypeRef, UnaryOp,
};

impl Finder<'_> {
    pub(super) fn size_of(&mut self, size: ExprId) {
        if let Some(parameter) = self.measured_parameter(size) {
            self.report(Slip::SizeOfArrayParameter { size, parameter });
        }
    }

    /// The parameter that is written as an array, and that `size` is the size of.
    fn measured_parameter(&self, size: ExprId) -> Option<DeclId> {
        let Expr::Unary { operand, .. } = self.body.exprs[size] else { return None };
        let Resolution::Local(id) = self.resolver.resolve(self.body.as_reference(operand)?) else {
            return None;
        };
        let decl = self.body.decls[id];
        let is_array = matches!(self.body.type_refs[decl.written?], TypeRef::Array { .. });
        (decl.kind == DeclKind::Parameter && is_array).then_some(id)
    }

    /// For `call`, whose result becomes a `pointer`.
    pub(super) fn size_of_allocation(&mut self, call: ExprId, pointer: Type) {
        if let Expr::Call { arguments, .. } = self.body.exprs[call]
            && let Some(function) = self.inference.callee(call).library
            && let Outcome::Allocates(amount) | Outcome::AllocatesZeros(amount) = function.outcome
        {
            self.check_amount(arguments, amount, pointer);
        }
    }

    /// As in `sizeof p / sizeof p[0]`.
    pub(super) fn element_count(&mut self, whole: ExprId, part: ExprId) {
        if let Some(pointer) = self.measured(whole)
            && let Some(element) = pointer.pointee().filter(|it| it.pointee().is_none())
            && matches!(self.body.exprs[whole], Expr::Unary { .. })
            && self.measured(part).is_some_and(|it| it.is_like(element))
        {
            self.pointer_measured(whole, pointer);
        }
    }

    pub(super) fn sizes_in_call(&mut self, call: ExprId, arguments: List<Expr>, callee: Callee) {
        let Some(function) = callee.library else { return };
        self.inference
            .conversion(call)
            .into_iter()
            .for_each(|it| self.size_of_allocation(call, it));
        // A source of the same type would only repeat it.
        let buffer = function.arguments.iter().enumerate().find_map(|(position, it)| match *it {
            Argument::Reads(amount) | Argument::Writes(amount) | Argument::MayWrite(amount) => {
                Some((self.body.nth(arguments, position), amount))
            }
            _ => None,
        });
        let Some((buffer, amount)) = buffer else { return };
        let is_address =
            matches!(self.body.exprs[buffer], Expr::Unary { op: UnaryOp::Address, .. });
        let holds_bytes = self
            .ty(buffer)
            .pointee()
            .is_some_and(|it| it.is_void() || it.as_integer().is_some_and(|kind| kind.size() == 1));
        // A pointer may well be copied into a buffer of bytes, though hardly into its own.
        let is_own_size = |size| matches!(self.body.exprs[size], Expr::Unary { operand, .. } if self.are_alike(operand, buffer));
        let copies_pointer = self
            .body
            .list(arguments)
            .any(|it| self.ty(it).pointee().is_some_and(|pointee| pointee.pointee().is_some()));
        if !is_address
            && !copies_pointer
            && (!holds_bytes || self.body.list(arguments).any(is_own_size))
        {
            self.check_amount(arguments, amount, self.ty(buffer));
        }
    }

    fn check_amount(&mut self, arguments: List<Expr>, amount: Amount, pointer: Type) {
        let positions = match amount {
            Amount::Given(position) => [Some(position), None],
            Amount::Product(first, second) => [Some(first), Some(second)],
            Amount::Unknown | Amount::WholeText(_) => return,
        };
        // An array of pointers takes as much either way.
        if pointer.pointee().is_none_or(|it| it.pointee().is_some()) {
            return;
        }
        for position in positions.into_iter().flatten() {
            let argument = self.body.nth(arguments, position.into());
            let factors = match self.body.exprs[argument] {
                Expr::Binary { op: BinaryOp::Multiply, left, right } => [Some(left), Some(right)],
                _ => [Some(argument), None],
            };
            for size in factors.into_iter().flatten() {
                if self.measured(size).is_some_and(|it| it.is_like(pointer)) {
                    self.pointer_measured(size, pointer);
                }
            }
        }
    }

    fn pointer_measured(&mut self, size: ExprId, pointer: Type) {
        if self.measured_parameter(size).is_none() && !self.is_expanded(size) {
            self.report(Slip::SizeOfPointer { size, pointer });
        }
    }

    fn measured(&self, size: ExprId) -> Option<Type> {
        match (self.body.exprs[size], self.inference.note(size)) {
            (Expr::Unary { op: UnaryOp::SizeOf, operand }, _) => Some(self.ty(operand)),
            (_, Some(crate::Note::Measures(ty))) => Some(ty),
            _ => None,
        }
    }
}
