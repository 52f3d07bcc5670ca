//! C99 6.5.2.1 and 6.5.2.3: elements and members.

use super::folding::Value;
use super::operand::Operand;
use super::{Checker, Note, Rule};
use crate::ExprId;

impl Checker<'_> {
    pub(super) fn subscript(
        &mut self,
        expr: ExprId,
        mut array: ExprId,
        mut index: ExprId,
    ) -> Operand {
        let whole = self.expression(array);
        let (mut base, mut offset) = (self.load(array, whole), self.value(index));
        if whole.ty.is_vector() && (offset.ty.is_integer() || offset.ty.is_unknown()) {
            let element = whole.ty.base().qualified(whole.ty.qualifiers());
            return Operand { ty: element, value: Value::Varying, is_strict: false, ..whole };
        }
        if base.ty.is_void() {
            base = self.reject(Rule::VoidValue, array, base.ty);
        }
        if base.ty.is_integer() && offset.ty.pointee().is_some() {
            (array, index, base, offset) = (index, array, offset, base);
        }
        match base.ty.pointee() {
            None if base.ty.is_unknown() || offset.ty.is_unknown() => return Operand::UNKNOWN,
            None => return self.reject(Rule::NotSubscriptable, array, base.ty),
            Some(pointee) if pointee.is_function() => {
                return self.reject(Rule::NotSubscriptable, array, base.ty);
            }
            Some(_) if !offset.ty.is_integer() && !offset.ty.is_unknown() => {
                return self.reject(Rule::SubscriptNotInteger, index, offset.ty);
            }
            Some(_) => {}
        }
        let address = self.advance(expr, base, offset.value, 1);
        address
            .ty
            .pointee()
            .map_or(Operand::UNKNOWN, |element| Operand::place(element, address.value))
    }

    pub(super) fn member(
        &mut self,
        expr: ExprId,
        record: ExprId,
        name: ExprId,
        is_arrow: bool,
    ) -> Operand {
        let written = if is_arrow { self.value(record) } else { self.expression(record) };
        let whole = match (is_arrow, written.ty.pointee()) {
            _ if written.ty.is_unknown() => return Operand::UNKNOWN,
            (false, _) if written.ty.is_record() => written,
            (true, Some(pointee)) if pointee.is_record() => Operand::place(pointee, written.value),
            (false, _) if written.ty.is_vector() && self.mode.compiler.is_clang() => {
                return self.swizzle(written, name);
            }
            (true, None) if written.ty.is_record() => {
                return self.reject(Rule::ArrowOnRecord, record, written.ty);
            }
            (false, Some(pointee)) if pointee.is_record() => {
                return self.reject(Rule::DotOnPointer, record, written.ty);
            }
            _ => return self.reject(Rule::NotARecord, record, written.ty),
        };
        let path = self.member_path(whole.ty, name, whole.value != Value::Varying);
        let Some((_, member)) = path.last().filter(|(_, member)| !member.ty.is_unknown()) else {
            return Operand::UNKNOWN;
        };
        if path.iter().any(|(_, step)| step.is_in_union) {
            self.note(expr, Note::InUnion { is_bit_field: member.width.is_some() });
        } else if let Some(width) = member.width {
            self.note(expr, Note::BitField(width as u8));
        }
        let offset = path.iter().map(|(_, step)| i128::from(step.bit_offset / 8)).sum();
        let qualifiers =
            path.iter().fold(whole.ty.qualifiers(), |all, (_, step)| all | step.ty.qualifiers());
        let ty =
            if whole.is_lvalue { member.ty.qualified(qualifiers) } else { member.ty.unqualified() };
        let value = if whole.is_lvalue { whole.value.moved(Some(offset)) } else { Value::Varying };
        Operand { ty, value, width: member.width, is_strict: false, ..whole }
    }
}
