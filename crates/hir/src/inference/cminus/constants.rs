//! Initialisers, and the expressions that must be constant.

use std::iter::Peekable;
use std::vec::IntoIter;

use sema_syntax::Feature;
use sema_syntax::limits::descend;

use super::Checker;
use super::expressions::Meaning;
use crate::cells::{self, CELL};
use crate::constant::{self, Constant, Values};
use crate::facts::Aspect;
use crate::{DeclId, DeclKind, Expr, ExprId, Problem, Qualifiers, Type, TypeKind, ValueUse};

/// The values of a list that have no place yet.
type Rest = Peekable<IntoIter<ExprId>>;

/// A value of an initialiser, with the type and the offset of what it is for.
type Placed = (ExprId, Type, u64);

impl Checker<'_> {
    pub(super) fn initialize(&mut self, variable: DeclId, ty: Type, initializer: Option<ExprId>) {
        let is_constant = ty.innermost_element().qualifiers().contains(Qualifiers::CONST);
        let Some(initializer) = initializer else {
            return self
                .result
                .problems
                .extend(is_constant.then_some(Problem::UninitializedConstant(variable)));
        };
        let (found, mut placed) = (self.expression(initializer), Vec::new());
        let is_allowed = if self.function.is_some() {
            Feature::LocalInitializers
        } else {
            Feature::Initializers
        };
        if !is_constant && !self.has(is_allowed) {
            return;
        }
        let errors = self.result.problems.len();
        match self.body.exprs[initializer] {
            Expr::InitializerList(_) => self.braced(initializer, ty, 0, &mut placed),
            _ if ty.is_array() && !(found.is_array() && self.has(Feature::ArrayAssignment)) => {
                self.report(Problem::NeedsBraces(initializer));
            }
            _ => {
                self.accept(initializer, found, ValueUse::Assigned, ty);
                placed.push((initializer, ty, 0));
            }
        }
        if is_constant || self.function.is_none() {
            let used_as = if is_constant { ValueUse::Constant } else { ValueUse::Global };
            let values = (self.result.problems.len() == errors)
                .then(|| self.values(&placed, used_as))
                .flatten();
            self.declared.values.extend(values.filter(|_| is_constant).map(|it| (variable, it)));
        }
    }

    /// None after an error.
    fn values(&mut self, placed: &[Placed], used_as: ValueUse) -> Option<Values> {
        let cell = |&(value, ty, offset): &Placed| {
            Some((offset, self.required(value, used_as)?.converted(ty).bits()))
        };
        Some(Values(placed.iter().map(cell).collect::<Option<_>>()?))
    }

    /// C99 6.7.8, without designators.
    fn braced(&mut self, list: ExprId, ty: Type, offset: u64, placed: &mut Vec<Placed>) {
        let Expr::InitializerList(elements) = self.body.exprs[list] else { return };
        let mut rest = Vec::from_iter(self.body.list(elements)).into_iter().peekable();
        self.result.types.set(list, ty);
        match ty.kind() {
            TypeKind::Unknown => return,
            TypeKind::Array { .. } | TypeKind::Record => {
                self.fill_parts(ty, offset, &mut rest, placed)
            }
            _ => self.fill(ty, offset, &mut rest, placed),
        }
        self.result
            .problems
            .extend(rest.next().map(|value| Problem::ExcessValue { value, filled: ty }));
    }

    /// Takes as many values as `ty` needs.
    fn fill(&mut self, ty: Type, offset: u64, rest: &mut Rest, placed: &mut Vec<Placed>) {
        let Some(&value) = rest.peek() else { return };
        let found = self.result.types[value];
        if let Expr::InitializerList(_) = self.body.exprs[value] {
            descend(|| self.braced(value, ty, offset, placed));
        } else if ty.is_array() || ty.is_record() && ty.bare() != found.bare() {
            return descend(|| self.fill_parts(ty, offset, rest, placed));
        } else {
            self.accept(value, found, ValueUse::Element, ty);
            self.declared.findings.offsets.push((value, offset));
            placed.push((value, ty, offset));
        }
        rest.next();
    }

    fn fill_parts(&mut self, ty: Type, offset: u64, rest: &mut Rest, placed: &mut Vec<Placed>) {
        // How many values a wrong type takes is not known.
        let Some(size) = self.cells(ty) else { return rest.for_each(drop) };
        if let TypeKind::Array { element, length: Some(length @ 1..), .. } = ty.kind() {
            let stride = size / length;
            for index in (0..length).take_while(|_| stride > 0) {
                if rest.peek().is_none() {
                    break;
                }
                self.fill(element, offset.saturating_add(index * stride), rest, placed);
            }
        } else if let Some(record) =
            ty.is_record().then(|| self.record(ty, Aspect::Contents)).flatten()
        {
            for member in record.members.iter().filter(|_| size > 0) {
                self.fill(member.ty, offset.saturating_add(cells::offset_of(member)), rest, placed);
            }
        }
    }

    fn cells(&mut self, ty: Type) -> Option<u64> {
        Some(self.layout(ty)?.size / CELL.size)
    }

    /// None after an error.
    pub(super) fn array_length(&mut self, size: ExprId) -> Option<u64> {
        let found = self.expression(size);
        if let Expr::Integer(length @ ..=0x7FFF_FFFF_FFFF_FFFF, _) = self.body.exprs[size] {
            return Some(length);
        }
        if !self.has(Feature::Const)
            || self.require_integer(size, found, ValueUse::Size).is_unknown()
        {
            return None;
        }
        let length = u64::try_from(self.required(size, ValueUse::Size)?.as_int());
        length.inspect_err(|_| _ = self.report(Problem::NegativeSize(size))).ok()
    }

    /// Reports `expr` if it has no constant value.
    fn required(&mut self, expr: ExprId, used_as: ValueUse) -> Option<Constant> {
        let value = self.evaluate(expr);
        if value.is_none()
            && let Some(expr) = self.varying_part(expr)
        {
            self.report(Problem::NotConstant { expr, used_as });
        }
        value
    }

    /// The smallest part of `expr` that has no value. None if that has had an error.
    fn varying_part(&mut self, mut expr: ExprId) -> Option<ExprId> {
        loop {
            let operands = match self.body.exprs[expr] {
                Expr::Unary { operand, .. } => [operand; 2],
                Expr::Binary { left, right, .. } => [right, left],
                _ => break,
            };
            // Evaluating a long chain for each of its links would be quadratic.
            let is_chain =
                |it| matches!(self.body.exprs[it], Expr::Unary { .. } | Expr::Binary { .. });
            expr = match operands {
                [only, same] if only == same => only,
                [right, _] if self.evaluate(right).is_none() => right,
                [right, _]
                    if self.evaluate(right).is_some_and(Constant::is_zero)
                        && self.divides(expr) =>
                {
                    break;
                }
                [_, left] if is_chain(left) || self.evaluate(left).is_none() => left,
                _ => break,
            };
        }
        let ty = self.result.types[expr];
        let mut whole = expr;
        while let Expr::Index { array, .. } = self.body.exprs[whole] {
            whole = array;
        }
        let lacks_values =
            ty.qualifiers().contains(Qualifiers::CONST) && self.is_faulty_constant(whole);
        (!ty.is_unknown() && !lacks_values).then_some(expr)
    }

    fn divides(&self, expr: ExprId) -> bool {
        use crate::BinaryOp::{Divide, Remainder};
        matches!(self.body.exprs[expr], Expr::Binary { op: Divide | Remainder, .. })
    }

    /// Whether `name` is a constant whose initialiser has had an error.
    fn is_faulty_constant(&self, name: ExprId) -> bool {
        match self.body.as_reference(name).map(|reference| self.meaning(reference)) {
            Some(Meaning::Own(decl)) => match self.body.decls[decl].kind {
                // Its own initialiser may be what names it.
                DeclKind::Variable { initializer } => {
                    initializer < Some(name) && !self.declared.values.contains_key(&decl)
                }
                _ => false,
            },
            Some(Meaning::Item(item, _)) => self.outside.values(item).is_none(),
            _ => false,
        }
    }

    fn evaluate(&self, expr: ExprId) -> Option<Constant> {
        constant::evaluate_with(
            self.body,
            &|named| self.declared.constants.get(&named).copied(),
            expr,
        )
    }

    /// For a name or an element whose type is a `const` number.
    pub(super) fn note_constant(&mut self, expr: ExprId, ty: Type) -> Option<()> {
        let (mut whole, mut offset, mut stride) = (expr, 0_u64, 1_u64);
        while let Expr::Index { array, index } = self.body.exprs[whole] {
            let TypeKind::Array { length: Some(length), .. } = self.result.types[array].kind()
            else {
                return None;
            };
            let position =
                u64::try_from(self.evaluate(index)?.as_int()).ok().filter(|&it| it < length)?;
            offset = offset.checked_add(position.checked_mul(stride)?)?;
            (whole, stride) = (array, stride.checked_mul(length)?);
        }
        let value = match self.meaning(self.body.as_reference(whole)?) {
            Meaning::Own(decl) => self.declared.values.get(&decl)?.at(offset, ty),
            Meaning::Item(item, _) => self.outside.values(item)?.at(offset, ty),
            Meaning::Other(_) => return None,
        };
        self.declared.constants.insert(expr, value);
        Some(())
    }
}
