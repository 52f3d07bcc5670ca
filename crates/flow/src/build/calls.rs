//! Calls.

use sema_hir::{Callee, Expr, ExprId, List, Note, Type, UnaryOp};
use sema_target::{Argument, LibraryFunction};
use smallvec::SmallVec;

use super::Builder;
use crate::graph::{Access, Call, Exit, NodeId, Operation, Step};
use crate::scalar::Scalar;
use crate::source::never_returns;
use crate::summary::Summary;

impl<'a> Builder<'a, '_> {
    /// What follows `__builtin_` in the name that `callee` is.
    fn builtin_name(&self, callee: ExprId) -> Option<&'a str> {
        let body = self.source.body;
        body.names[body.as_name(callee)?].strip_prefix("__builtin_")
    }

    /// The `x` of `__builtin_expect(x, 1)`.
    pub(super) fn expected_value(&self, call: ExprId) -> Option<ExprId> {
        let Expr::Call { callee, arguments } = self.source.body.exprs[call] else { return None };
        self.builtin_name(callee).filter(|name| name.starts_with("expect"))?;
        self.source.body.list(arguments).next()
    }

    pub(super) fn call(&mut self, expr: ExprId, function: ExprId, arguments: List<Expr>) -> NodeId {
        let (source, scalar) = (self.source, Scalar::of(self.source.ty(expr)));
        match self.builtin_name(function) {
            Some(_) if let Some(value) = self.expected_value(expr) => {
                let value = self.value(value);
                return self.converted(value, scalar, false);
            }
            Some("constant_p" | "classify_type" | "object_size" | "dynamic_object_size") => {
                return self.node(Operation::Unknown, scalar, expr);
            }
            Some(name) if name.contains("va_") || source.ty(expr).is_unknown() => {
                return self.opaque(expr, &Vec::from_iter(source.body.list(arguments)), scalar);
            }
            _ => {}
        }
        let ty = source.ty(function);
        let is_direct =
            source.body.as_name(function).is_some() && (ty.is_function() || ty.is_unknown());
        if !is_direct {
            let pointer = self.value(function);
            self.mind_zero(pointer);
            let check = Operation::Dereference {
                pointer,
                index: None,
                ty: Type::VOID,
                access: Access::Read,
            };
            let check = self.node(check, Scalar::Pointer, expr);
            self.step(Step::Evaluate(check));
        }
        let callee =
            if let Some(Note::Call(known)) = source.note(expr) { known } else { Callee::default() };
        let recurs = is_direct && source.names(function, self.graph.function);
        let name = if is_direct { Some(function) } else { source.sole_target(function) };
        let may_be_own = !recurs && callee.library.is_none() && !callee.contract.is_weak;
        let summary = name.filter(|_| may_be_own).and_then(|name| source.summary_of(name));
        let values =
            SmallVec::<[_; 8]>::from_iter(source.body.list(arguments).map(|it| self.argument(it)));
        for (position, &value) in values.iter().enumerate() {
            if is_demanding(callee, summary, position) {
                self.mind_zero(value);
            }
        }
        let declared = match self.source.has.full_grammar {
            true => ty.pointee().unwrap_or(ty).parameters().map_or(0, |it| it.len()),
            false => values.len(),
        };
        let recurs_in = recurs.then(|| self.current());
        let call = self.add_call(expr, scalar, &values, |arguments| Call {
            arguments,
            declared,
            callee,
            summary,
            function: name,
            recurs_in,
        });
        if !never_returns(callee) && !summary.is_some_and(|it| it.never_returns) {
            return call;
        }
        let skipped = self.label();
        self.step(Step::Evaluate(call));
        self.end(Exit::Skip { to: None, skipped });
        self.abandon_loops();
        self.place(skipped);
        self.node(Operation::Unknown, scalar, expr)
    }

    fn argument(&mut self, expr: ExprId) -> NodeId {
        let node = self.value_for(expr, true);
        // A message about `&x` must not speak of `x`.
        if let Expr::Unary { op: UnaryOp::Address, .. } = self.source.body.exprs[expr]
            && let Operation::Address(_) | Operation::Member { .. } | Operation::Dereference { .. } =
                self.graph.nodes[node].operation
        {
            self.graph.nodes[node].expr = expr;
        }
        node
    }

    /// An unknown call that is given the address of each operand that has one.
    pub(super) fn opaque(&mut self, expr: ExprId, operands: &[ExprId], scalar: Scalar) -> NodeId {
        let values = Vec::from_iter(operands.iter().map(|&operand| match self.is_place(operand) {
            true => self.address(operand, Access::None),
            false => self.value(operand),
        }));
        let callee = Callee::default();
        self.add_call(expr, scalar, &values, |arguments| Call {
            arguments,
            declared: 0,
            callee,
            summary: None,
            function: None,
            recurs_in: None,
        })
    }

    fn add_call(
        &mut self,
        expr: ExprId,
        scalar: Scalar,
        values: &[NodeId],
        with_arguments: impl FnOnce(std::ops::Range<usize>) -> Call<'a>,
    ) -> NodeId {
        let first = self.graph.arguments.len();
        self.graph.arguments.extend(values);
        let call = with_arguments(first..self.graph.arguments.len());
        if call.summary.is_none_or(|summary| summary.touches_memory)
            && let Some(each) = self.innermost_loop()
        {
            each.touches_memory = true;
            each.may_store |= call.callee.library.is_none_or(LibraryFunction::may_store);
        }
        self.graph.calls.push(call);
        self.node(Operation::Call(self.graph.calls.len() - 1), scalar, expr)
    }
}

/// Whether some value of the argument at `position` would be a fault.
fn is_demanding(callee: Callee, summary: Option<&Summary>, position: usize) -> bool {
    let of_library = callee.library.and_then(|function| function.arguments.get(position));
    let of_summary = summary.and_then(|summary| summary.parameters.get(position));
    callee.contract.forbids_null(position)
        || of_library
            .is_some_and(|it| !matches!(it, Argument::Plain | Argument::Frees | Argument::Resizes))
        || of_summary.is_some_and(|it| it.is_dereferenced || it.demand.is_some())
}
