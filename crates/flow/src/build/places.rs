//! Expressions as places: reading them, writing them, and taking their address.

use sema_hir::{BinaryOp, Expr, ExprId, Note, Qualifiers, Type, TypeKind, UnaryOp};

use super::Builder;
use crate::graph::{Access, NodeId, Operation, VariableId};
use crate::scalar::Scalar;

impl Builder<'_, '_> {
    pub(super) fn name(&mut self, expr: ExprId) -> NodeId {
        if let Some(Note::Constant(bits)) = self.source.note(expr) {
            return self.constant(bits.into(), expr);
        }
        match self.variable(expr) {
            Some(variable) if self.graph.variables[variable].scalar != Scalar::Other => {
                self.read(variable, expr)
            }
            Some(_) => self.load(expr),
            None => self.node(Operation::Unknown, Scalar::of(self.source.ty(expr)), expr),
        }
    }

    pub(super) fn read(&mut self, variable: VariableId, expr: ExprId) -> NodeId {
        let known = &self.graph.variables[variable];
        self.reads |= known.slot;
        self.node(Operation::Read(variable), known.scalar, expr)
    }

    /// The variable that `expr` names, if that holds one number or pointer.
    fn scalar_variable(&mut self, expr: ExprId) -> Option<VariableId> {
        self.variable(expr).filter(|&it| self.graph.variables[it].scalar != Scalar::Other)
    }

    /// An array gives its address.
    pub(super) fn load(&mut self, place: ExprId) -> NodeId {
        let ty = self.source.ty(place);
        if ty.is_array() {
            return self.address(place, Access::None);
        }
        let address = self.address(place, Access::Read);
        if ty.is_function() {
            return address;
        }
        let (stored, ty) = self.stored_as(place);
        let load = self.node(Operation::Load { address, ty }, stored, place);
        self.converted(load, Scalar::of(self.source.ty(place)), false)
    }

    /// What a place can hold, and its type. That is unknown if it may change by itself.
    fn stored_as(&self, place: ExprId) -> (Scalar, Type) {
        let ty = self.source.ty(place);
        let scalar = match (Scalar::of(ty), self.source.note(place)) {
            (Scalar::Integer { is_signed, .. }, Some(Note::BitField(bits))) => {
                Scalar::Integer { bits, is_signed }
            }
            (scalar, _) => scalar,
        };
        (scalar, if is_volatile(ty) { Type::UNKNOWN } else { plain(ty) })
    }

    pub(super) fn store(&mut self, expr: ExprId, target: ExprId, value: NodeId) -> NodeId {
        if let Some(variable) = self.scalar_variable(target) {
            return self.write(expr, variable, value, false);
        }
        let (address, (stored, ty)) = (self.written_address(target), self.stored_as(target));
        let value = self.converted(value, stored, true);
        let store = self.node(Operation::Store { address, value, ty }, stored, expr);
        self.converted(store, Scalar::of(self.source.ty(target)), false)
    }

    pub(super) fn write(
        &mut self,
        expr: ExprId,
        variable: VariableId,
        value: NodeId,
        yields_old: bool,
    ) -> NodeId {
        let scalar = self.graph.variables[variable].scalar;
        let value = self.converted(value, scalar, true);
        self.note_write(variable, value);
        self.node(Operation::Write { variable, value, yields_old }, scalar, expr)
    }

    /// `target op= operand`
    pub(super) fn update(
        &mut self,
        expr: ExprId,
        target: ExprId,
        op: BinaryOp,
        operand: NodeId,
        yields_old: bool,
    ) -> NodeId {
        let (variable, (stored, ty)) = (self.scalar_variable(target), self.stored_as(target));
        let old = match variable {
            Some(variable) => self.read(variable, target),
            None => self.node(Operation::Previous, stored, target),
        };
        let common = match self.source.conversion(target).map(Scalar::of) {
            Some(common) => common,
            None if stored.is_integer() && stored.bits() < 32 => Scalar::INT,
            None => Scalar::of(self.source.ty(target)),
        };
        let old = self.converted(old, common, false);
        let new = self.operation(expr, op, self.source.ty(target), [old, operand]);
        let value = self.converted(new, stored, op == BinaryOp::Add || op == BinaryOp::Subtract);
        if let Some(variable) = variable {
            return self.write(expr, variable, value, yields_old);
        }
        let address = self.written_address(target);
        let modify = self.node(Operation::Modify { address, value, ty, yields_old }, stored, expr);
        self.converted(modify, Scalar::of(self.source.ty(target)), false)
    }

    fn written_address(&mut self, target: ExprId) -> NodeId {
        let mut whole = target;
        while let Expr::Index { array: inner, .. }
        | Expr::Member { record: inner, is_arrow: false, .. } = self.source.body.exprs[whole]
            && self.source.ty(inner).pointee().is_none()
        {
            whole = inner;
        }
        let is_named = self.source.body.as_name(whole).is_some();
        if let Some(each) = self.innermost_loop() {
            each.touches_memory |= !is_named;
            each.may_store = true;
        }
        self.address(target, Access::Write)
    }

    pub(super) fn is_place(&mut self, expr: ExprId) -> bool {
        match self.source.body.exprs[expr] {
            Expr::Name(_) => self.variable(expr).is_some(),
            Expr::Index { .. } | Expr::Member { .. } => true,
            other => matches!(other, Expr::Unary { op: UnaryOp::Dereference, .. }),
        }
    }

    pub(super) fn address(&mut self, place: ExprId, access: Access) -> NodeId {
        match self.variable(place) {
            Some(variable) => self.address_of(variable, place),
            None => self.deeper(|this| this.compound_address(place, access)),
        }
    }

    pub(super) fn address_of(&mut self, variable: VariableId, expr: ExprId) -> NodeId {
        self.graph.variables[variable].is_addressed = true;
        self.node(Operation::Address(variable), Scalar::Pointer, expr)
    }

    fn compound_address(&mut self, place: ExprId, access: Access) -> NodeId {
        let (source, ty) = (self.source, self.source.ty(place));
        let operation = match source.body.exprs[place] {
            Expr::Index { array, index } if source.ty(array).is_vector() => {
                self.effect(index);
                Operation::Member {
                    record: self.address(array, access),
                    name: None,
                    is_in_union: false,
                    types: [ty; 2],
                    is_read_once: false,
                }
            }
            Expr::Index { array, index } if source.ty(array).is_integer() => {
                self.element(place, index, array, access)
            }
            Expr::Index { array, index } => self.element(place, array, index, access),
            Expr::Member { record, member, is_arrow } => {
                let whole = source.ty(record);
                let whole = if is_arrow { whole.pointee().unwrap_or(whole.base()) } else { whole };
                let record = match is_arrow {
                    true => {
                        let pointer = self.pointer(record, access);
                        let operation =
                            Operation::Dereference { pointer, index: None, ty: whole, access };
                        self.node(operation, Scalar::Pointer, place)
                    }
                    false => self.address(record, access),
                };
                let (is_in_union, is_followed) = match source.note(place) {
                    Some(Note::InUnion { is_bit_field }) => (true, !is_bit_field),
                    _ => (false, true),
                };
                let name = source.body.as_name(member).filter(|_| is_followed);
                let is_read_once = access == Access::Read
                    && ty.is_scalar()
                    && name.is_some_and(|it| source.is_named_once(it));
                let types = [plain(whole), plain(ty)];
                Operation::Member { record, name, is_in_union, types, is_read_once }
            }
            Expr::Unary { op: UnaryOp::Dereference, operand } => Operation::Dereference {
                pointer: self.pointer(operand, access),
                index: None,
                ty,
                access,
            },
            Expr::Call { .. } | Expr::Generic { .. }
                if let Some(Note::Chooses(chosen)) = source.note(place) =>
            {
                return self.address(chosen, access);
            }
            Expr::Unary { op: UnaryOp::Real | UnaryOp::Imaginary, operand } => Operation::Member {
                record: self.address(operand, access),
                name: None,
                is_in_union: false,
                types: [ty; 2],
                is_read_once: false,
            },
            Expr::String { .. } => return self.value(place),
            Expr::Name(_) => Operation::Unknown,
            _ => Operation::Escape(self.value(place)),
        };
        self.node(operation, Scalar::Pointer, place)
    }

    /// The value of `expr`, which is about to be followed.
    fn pointer(&mut self, expr: ExprId, access: Access) -> NodeId {
        let is_array = self.source.ty(expr).is_array() && self.scalar_variable(expr).is_none();
        let pointer = if is_array { self.address(expr, access) } else { self.value(expr) };
        self.mind_zero(pointer);
        pointer
    }

    fn element(
        &mut self,
        place: ExprId,
        array: ExprId,
        index: ExprId,
        access: Access,
    ) -> Operation {
        let (pointer, mut steps) = (self.pointer(array, access), self.value(index));
        self.graph
            .variable_in(steps)
            .into_iter()
            .for_each(|it| self.graph.variables[it].is_subscript = true);
        let length = match self.source.ty(array).kind() {
            // An array at the end of a structure is often longer than it says.
            TypeKind::Array { length: Some(0 | 1), .. }
                if self.source.body.as_name(array).is_none() =>
            {
                None
            }
            TypeKind::Array { length: Some(length @ 1..), .. } => Some(length),
            // Without pointers, nothing can point into the middle of an array.
            TypeKind::Array { length: None, .. } if !self.source.has.full_grammar => Some(u64::MAX),
            _ => None,
        };
        if let Some(length) = length {
            let subscript =
                Operation::Subscript { index: steps, length, is_accessed: access != Access::None };
            steps = self.node(subscript, self.scalar(steps), place);
        }
        Operation::Dereference { pointer, index: Some(steps), ty: self.source.ty(place), access }
    }
}

/// The same for all types that are laid out alike and may stand for each other.
pub(super) fn plain(ty: Type) -> Type {
    ty.canonical().bare()
}

pub(super) fn is_volatile(ty: Type) -> bool {
    let qualifiers = ty.qualifiers();
    qualifiers.contains(Qualifiers::VOLATILE) || qualifiers.contains(Qualifiers::ATOMIC)
}
