//! C99 6.5.4: casts.

use super::folding::Value;
use super::operand::Operand;
use super::{Checker, Rule, Violation};
use crate::facts::Aspect;
use crate::{ExprId, IntKind, TagKeyword, Type, TypeRefId};

impl Checker<'_> {
    pub(super) fn cast(&mut self, expr: ExprId, ty: TypeRefId, inner: ExprId) -> Operand {
        let to = self.type_of(ty).unqualified();
        if to.is_void() {
            self.value_or_void(inner);
            return Operand::varying(to);
        }
        let operand = self.value(inner);
        let from = operand.ty;
        let is_union = to.tag().is_some_and(|tag| tag.keyword == TagKeyword::Union);
        let mismatch = |rule| Violation::new(rule, expr).with(from).with(to);
        match (from.pointee(), to.pointee()) {
            _ if to.is_unknown() => return Operand::UNKNOWN,
            _ if from.is_unknown() => return Operand::constant(to, Value::Opaque),
            // clang repeats a number in each element.
            _ if to.is_vector() && from.is_arithmetic() && self.mode.compiler.is_clang() => {}
            (Some(source), Some(target))
                if source.is_function() != target.is_function() && !operand.is_null() =>
            {
                self.report(mismatch(Rule::FunctionPointerCast));
            }
            _ if to.is_record()
                && (from.is_like(to)
                    || is_union
                        && self
                            .record(to, Aspect::Contents)
                            .is_some_and(|it| it.members.iter().any(|it| it.ty.is_like(from)))) =>
            {
                self.report(mismatch(Rule::CastToAggregate));
                return Operand::computed(to, operand.value.blend(Value::Opaque));
            }
            (Some(_), Some(_)) => {}
            (_, Some(_)) if from.is_null_pointer() => {}
            _ if from.is_null_pointer() && to.as_integer() == Some(IntKind::Bool) => {}
            _ if to.is_null_pointer() && operand.is_null() => {}
            _ if (from.is_vector() || to.is_vector()) && self.are_equally_large(from, to) => {}
            (Some(_), None) if to.is_integer() => {}
            (None, Some(_)) if from.is_integer() => {}
            _ if from.is_arithmetic() && to.is_arithmetic() => {}
            _ => {
                self.report(mismatch(Rule::BadCast));
                return Operand::UNKNOWN;
            }
        }
        let stays_null = to.canonical() == Type::VOID.pointer() && from.is_integer();
        let is_strict =
            operand.is_strict && (to.is_integer() && from.is_arithmetic() || stays_null);
        Operand { is_strict, ..Operand::computed(to, operand.value.converted(to, self.target)) }
    }
}
