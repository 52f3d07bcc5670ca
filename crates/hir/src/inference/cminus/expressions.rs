//! Expressions, and what a value may be used as.

use sema_syntax::Feature;
use sema_syntax::limits::descend;

use super::Checker;
use crate::facts::Aspect;
use crate::{
    BinaryOp, Child, DeclId, Expr, ExprId, Global, IntKind, ItemId, Origin, Problem, Qualifiers,
    ReferenceId, Resolution, Type, TypeKind, UnaryOp, ValueUse,
};

/// What a name stands for.
pub(super) enum Meaning {
    /// A local, or an item of this chunk.
    Own(DeclId),
    Item(ItemId, Type),
    Other(Type),
}

impl Checker<'_> {
    pub(super) fn expression(&mut self, expr: ExprId) -> Type {
        let ty = match self.body.exprs[expr] {
            Expr::Integer(_, IntKind::Bool) => Type::boolean(),
            Expr::Integer(..) => Type::INT,
            Expr::Float(..) => Type::FLOAT,
            Expr::Name(reference) => self.name(reference),
            _ => descend(|| self.compound(expr)),
        };
        self.result.types.set(expr, ty);
        if ty.qualifiers() == Qualifiers::CONST && ty.is_arithmetic() {
            self.note_constant(expr, ty);
        }
        ty
    }

    fn compound(&mut self, expr: ExprId) -> Type {
        match self.body.exprs[expr] {
            Expr::Binary { op, left, right } => self.binary(expr, op, left, right),
            Expr::Assign { target, value, .. } => self.assignment(target, value),
            Expr::Index { array, index } => self.subscript(array, index),
            Expr::Call { callee, arguments } => self.call(expr, callee, arguments),
            Expr::Member { record, member, .. } => self.member(record, member),
            Expr::Unary { op: UnaryOp::Not, operand } => {
                self.condition(operand, ValueUse::Operand);
                self.truth()
            }
            Expr::Unary { operand, .. } => {
                let found = self.value(operand, ValueUse::Operand);
                let result = if found.is_integer() { Type::INT } else { found };
                self.convert(operand, found, result);
                result
            }
            Expr::String { .. } => Type::array(Type::integer(IntKind::Char), None),
            _ => {
                self.body.for_each_child(expr, |child| {
                    if let Child::Expr(operand) = child {
                        self.expression(operand);
                    }
                });
                Type::UNKNOWN
            }
        }
    }

    #[inline]
    pub(super) fn meaning(&self, reference: ReferenceId) -> Meaning {
        let own_item = || self.declared.own_items.get(&self.body.references[reference].name);
        match self.resolver.resolve(reference) {
            Resolution::Local(decl) => Meaning::Own(decl),
            // The index has none of the items of the chunk that it is reading.
            _ if self.dialect.has.declared_types
                && let Some(&decl) = own_item() =>
            {
                Meaning::Own(decl)
            }
            Resolution::Global(Global { origin: Origin::Item(item), ty }) => {
                Meaning::Item(item, ty)
            }
            Resolution::Global(builtin) => Meaning::Other(builtin.ty),
            Resolution::Later(_) | Resolution::Unresolved => Meaning::Other(Type::UNKNOWN),
        }
    }

    #[inline]
    fn name(&mut self, reference: ReferenceId) -> Type {
        match self.meaning(reference) {
            Meaning::Own(decl) => self.local_types[decl],
            // As in `const int a = b, b = 1;`
            Meaning::Item(item, ty)
                if item.chunk == self.chunk
                    && self.dialect.has.declared_types
                    && !ty.is_function() =>
            {
                self.report(Problem::UsedBeforeItem { reference, item })
            }
            Meaning::Item(_, ty) | Meaning::Other(ty) => ty,
        }
    }

    /// The type of a comparison.
    #[inline]
    fn truth(&self) -> Type {
        if self.has(Feature::Bool) { Type::boolean() } else { Type::INT }
    }

    /// Infers an expression that must be a number.
    #[inline]
    fn value(&mut self, expr: ExprId, used_as: ValueUse) -> Type {
        let found = self.expression(expr);
        self.require_number(expr, found, used_as)
    }

    /// Returns the type without its `const`.
    #[inline]
    pub(super) fn require_number(&mut self, expr: ExprId, found: Type, used_as: ValueUse) -> Type {
        match found.kind() {
            TypeKind::Integer(_) | TypeKind::Floating(_) | TypeKind::Unknown => found.unqualified(),
            _ => self.report(Problem::NotAValue { expr, found, used_as }),
        }
    }

    pub(super) fn require_integer(&mut self, expr: ExprId, found: Type, used_as: ValueUse) -> Type {
        match self.require_number(expr, found, used_as) {
            Type::FLOAT => {
                self.report(Problem::Mismatch { expr, expected: Type::INT, found, used_as })
            }
            integer => integer,
        }
    }

    /// Infers an expression that is compared with zero.
    #[inline]
    pub(super) fn condition(&mut self, expr: ExprId, used_as: ValueUse) {
        let found = self.expression(expr);
        match self.has(Feature::Conversions) {
            true => self.require_number(expr, found, used_as),
            false => self.require_integer(expr, found, used_as),
        };
    }

    #[inline]
    pub(super) fn value_as(&mut self, expr: ExprId, used_as: ValueUse, expected: Type) {
        let found = self.expression(expr);
        self.accept(expr, found, used_as, expected);
    }

    /// Converts `expr` as an assignment does.
    #[inline]
    pub(super) fn accept(&mut self, expr: ExprId, found: Type, used_as: ValueUse, expected: Type) {
        if found == expected {
            return;
        }
        let expected = expected.unqualified();
        let mismatch = Problem::Mismatch { expr, expected, found, used_as };
        if expected.is_array() || expected.is_record() || found.is_record() {
            return self.result.problems.extend((!is_alike(found, expected)).then_some(mismatch));
        }
        let found = self.require_number(expr, found, used_as);
        let keeps_fraction = used_as == ValueUse::Element
            || used_as == ValueUse::Subscript && !self.has(Feature::FloatSubscripts);
        if mixes(found, expected)
            && (keeps_fraction && found == Type::FLOAT || !self.has(Feature::Conversions))
        {
            self.report(mismatch);
        } else {
            self.convert(expr, found, expected);
        }
    }

    #[inline]
    fn convert(&mut self, expr: ExprId, from: Type, to: Type) {
        if from != to && from != Type::UNKNOWN && to != Type::UNKNOWN {
            self.result.conversions.push((expr, to));
        }
    }

    fn binary(&mut self, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> Type {
        if matches!(op, BinaryOp::And | BinaryOp::Or) {
            [left, right]
                .into_iter()
                .for_each(|operand| self.condition(operand, ValueUse::Operand));
            return self.truth();
        }
        let types = [left, right].map(|operand| {
            let found = self.expression(operand);
            match op {
                BinaryOp::Remainder => self.require_integer(operand, found, ValueUse::Remainder),
                _ => self.require_number(operand, found, ValueUse::Operand),
            }
        });
        let common = match [Type::UNKNOWN, Type::FLOAT].into_iter().find(|ty| types.contains(ty)) {
            Some(_) if mixes(types[0], types[1]) && !self.has(Feature::Conversions) => {
                self.report(Problem::MixedOperands(expr))
            }
            common => common.unwrap_or(Type::INT),
        };
        self.convert(left, types[0], common);
        self.convert(right, types[1], common);
        if op.is_comparison() { self.truth() } else { common }
    }

    fn assignment(&mut self, target: ExprId, value: ExprId) -> Type {
        let found = self.expression(target);
        let is_assignable = match found.kind() {
            _ if found.innermost_element().qualifiers().contains(Qualifiers::CONST) => false,
            TypeKind::Integer(_) | TypeKind::Floating(_) | TypeKind::Record | TypeKind::Unknown => {
                true
            }
            TypeKind::Array { .. } => self.has(Feature::ArrayAssignment),
            _ => false,
        };
        if is_assignable {
            self.value_as(value, ValueUse::Assigned, found);
            return found;
        }
        self.expression(value);
        self.report(Problem::NotAssignable { target, found })
    }

    fn subscript(&mut self, array: ExprId, index: ExprId) -> Type {
        let found = self.expression(array);
        self.value_as(index, ValueUse::Subscript, Type::INT);
        match found.kind() {
            TypeKind::Array { element, .. } => element,
            TypeKind::Unknown => found,
            _ => self.report(Problem::NotAnArray { array, found }),
        }
    }

    fn member(&mut self, record: ExprId, name: ExprId) -> Type {
        let structure = self.expression(record);
        if structure.is_unknown() {
            return structure;
        }
        if !structure.is_record() {
            return self.report(Problem::NotAStructure { expr: record, found: structure });
        }
        let text = self.body.as_name(name).map_or("", |name| &self.body.names[name]);
        let Some(members) = self.record(structure, Aspect::Member(text)) else {
            return Type::UNKNOWN;
        };
        let Some(member) = members.member(text) else {
            // The message guesses among all the members.
            self.record(structure, Aspect::Contents);
            return self.report(Problem::NoSuchMember { name, structure });
        };
        self.declared.findings.owners.push((name, structure.bare()));
        self.result.types.set(name, member.ty);
        member.ty.or_unknown_if_void().qualified(structure.qualifiers())
    }
}

/// Whether one is a `float` and the other an integer.
#[inline]
fn mixes(first: Type, second: Type) -> bool {
    first == Type::FLOAT && second.is_integer() || second == Type::FLOAT && first.is_integer()
}

/// Whether they have the same elements and rank, whatever their lengths. A wrong type is like any.
pub(super) fn is_alike(first: Type, second: Type) -> bool {
    let elements = [first, second].map(|ty| ty.innermost_element().unqualified());
    elements.contains(&Type::UNKNOWN) || elements[0] == elements[1] && first.rank() == second.rank()
}
