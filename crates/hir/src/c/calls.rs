//! C99 6.5.2.2 and C11 6.5.1.1: calls, and generic selections.

use rustc_hash::FxHashSet;

use super::assignment::objection;
use super::folding::Value;
use super::operand::Operand;
use super::{Checker, Contract, Note, Rule, Site, Violation};
use crate::facts::Aspect;
use crate::{Expr, ExprId, List, Prototype, Type, TypeKind};

impl Checker<'_> {
    pub(super) fn call(&mut self, call: ExprId, callee: ExprId, arguments: List<Expr>) -> Operand {
        if let Some(name) = self.builtin_called(call) {
            return self.builtin_call(call, callee, name, arguments);
        }
        self.note_callee(call, callee, arguments.len(), Contract::default());
        // A function's own decay to a pointer is not worth showing.
        let mut function = self.expression(callee);
        if !function.ty.is_function() {
            function = self.load(callee, function);
        }
        let ty = function.ty.pointee().unwrap_or(function.ty);
        let TypeKind::Function { result, prototype } = ty.kind() else {
            if !ty.is_unknown() {
                self.report(
                    Violation::new(Rule::NotCallable, callee)
                        .with(function.ty)
                        .after(Site::DeclarationOf(callee)),
                );
            }
            self.body.list(arguments).for_each(|argument| _ = self.expression(argument));
            return Operand::UNKNOWN;
        };

        let parameters = ty.parameters();
        let mut expected = parameters
            .as_deref()
            .filter(|_| matches!(prototype, Prototype::Fixed | Prototype::Variadic));
        expected.take_if(|types| {
            !self.has_enough(call, callee, arguments.len(), types.len(), prototype)
        });
        let mut is_constant = true;
        for (position, argument) in self.body.list(arguments).enumerate() {
            let operand = self.value(argument);
            is_constant &= operand.value != Value::Varying;
            self.pass(
                callee,
                argument,
                operand,
                expected.and_then(|types| types.get(position).copied()),
            );
        }
        if result.is_record() && self.is_incomplete(result) {
            return self.reject(Rule::IncompleteResult, call, result);
        }
        let value = if is_constant && self.is_folded_library_function(callee) {
            Value::Opaque
        } else {
            Value::Varying
        };
        Operand::computed(result, value)
    }

    /// Whether a call has the `count` of arguments that a prototype wants.
    pub(super) fn has_enough(
        &mut self,
        call: ExprId,
        callee: ExprId,
        given: usize,
        count: usize,
        prototype: Prototype,
    ) -> bool {
        let is_fixed = prototype == Prototype::Fixed;
        let fits = given == count || given > count && !is_fixed;
        if !fits {
            let rule = if is_fixed { Rule::ArgumentCount } else { Rule::TooFewForVariadic };
            let violation = Violation::new(rule, call).with(count as i64).with(given as i64);
            self.report(violation.after(Site::DeclarationOf(callee)));
        }
        fits
    }

    /// Without a `parameter`, the argument is promoted.
    pub(super) fn pass(
        &mut self,
        callee: ExprId,
        expr: ExprId,
        operand: Operand,
        parameter: Option<Type>,
    ) {
        let Some(parameter) = parameter else {
            self.convert(expr, operand, operand.promoted_type().promoted_as_argument());
            return;
        };
        let is_transparent = parameter.is_record() && self.is_transparent(parameter);
        let union = is_transparent.then(|| self.record(parameter, Aspect::Contents)).flatten();
        if !union.is_some_and(|union| {
            let is_near = |rule| rule == Rule::DiscardsQualifier;
            union.members.iter().any(|member| objection(operand, member.ty).is_none_or(is_near))
        }) {
            self.assign(expr, operand, parameter, Some(Site::DeclarationOf(callee)));
        }
    }

    /// C11 6.5.1.1
    pub(super) fn generic_selection(
        &mut self,
        expr: ExprId,
        control: ExprId,
        associations: List<Expr>,
    ) -> Operand {
        let controlling = self.without_evaluating(|this| this.value_or_void(control)).ty;
        let (mut chosen, mut default, mut seen) = (None, None, FxHashSet::default());
        for association in self.body.list(associations) {
            let Expr::Association { ty, value } = self.body.exprs[association] else { continue };
            let ty = ty.map(|ty| self.type_of(ty));
            let matches = ty.map(|ty| ty.is_compatible_with(controlling));
            let is_certain = ty != Some(Type::UNKNOWN) && !controlling.is_unknown();
            if let Some(ty) = ty.filter(|&ty| {
                ty.is_function() || ty.is_variably_modified() || self.is_incomplete(ty)
            }) {
                self.forbid_type(Rule::BadAssociation, association, ty);
            } else if is_certain
                && (!seen.insert(ty.map(Type::canonical))
                    || matches == Some(true) && chosen.is_some())
            {
                self.forbid(Rule::DuplicateAssociation, association);
            }
            let operand = self.unless_dead(matches != Some(true), |this| this.expression(value));
            match matches {
                Some(true) => _ = chosen.get_or_insert((value, operand)),
                Some(false) => {}
                None => default = Some((value, operand)),
            }
        }
        match chosen.or(default) {
            _ if controlling.is_unknown() => Operand::UNKNOWN,
            Some((value, operand)) => {
                self.note(expr, Note::Chooses(value));
                operand
            }
            None => self.reject(Rule::NoAssociation, control, controlling),
        }
    }
}
