//! Calls, and their arguments.

use sema_syntax::Feature;
use sema_target::FormatStyle;

use super::Checker;
use super::expressions::{Meaning, is_alike};
use crate::{Expr, ExprId, List, Problem, Prototype, Type, TypeKind, ValueUse, format};

impl Checker<'_> {
    pub(super) fn call(&mut self, call: ExprId, callee: ExprId, arguments: List<Expr>) -> Type {
        let found = self.expression(callee);
        let TypeKind::Function { result, prototype } = found.kind() else {
            if found != Type::UNKNOWN {
                self.report(Problem::NotAFunction { callee, found });
            }
            self.unchecked(arguments);
            return Type::UNKNOWN;
        };
        match found.parameters() {
            Some(parameters) if prototype == Prototype::Variadic && !arguments.is_empty() => {
                self.formatted(call, callee, arguments, parameters[0])
            }
            Some(parameters) => self.arguments(call, callee, arguments, &parameters),
            None => self.unchecked(arguments),
        }
        result
    }

    fn unchecked(&mut self, exprs: List<Expr>) {
        self.body.list(exprs).for_each(|expr| _ = self.expression(expr));
    }

    fn arguments(
        &mut self,
        call: ExprId,
        callee: ExprId,
        arguments: List<Expr>,
        parameters: &[Type],
    ) {
        let (expected, found) = (parameters.len(), arguments.len());
        if expected != found {
            self.report(Problem::ArgumentCount { call, callee, expected, found });
            return self.unchecked(arguments);
        }
        for (position, argument) in self.body.list(arguments).enumerate() {
            self.argument(callee, position, argument, parameters[position].or_unknown_if_void());
        }
    }

    /// The conversions of the first argument are the other parameters.
    fn formatted(&mut self, call: ExprId, callee: ExprId, arguments: List<Expr>, string: Type) {
        let format = self.body.nth(arguments, 0);
        let Some(text) = self.body.format_text(format) else {
            self.argument(callee, 0, format, string);
            return self.body.list(arguments).skip(1).for_each(|expr| _ = self.expression(expr));
        };
        let conversions = format::conversions(text, FormatStyle::Printf);
        let types =
            conversions.map_or(vec![None], |all| all.iter().map(|it| it.machine_type()).collect());
        if let Some(position) = types.iter().position(Option::is_none) {
            self.report(Problem::UnknownConversion { format, position });
            return self.unchecked(arguments);
        }
        let parameters = Vec::from_iter([string].into_iter().chain(types.into_iter().flatten()));
        self.arguments(call, callee, arguments, &parameters);
        // `printf` converts nothing.
        for (position, argument) in
            self.body.list(arguments).enumerate().take(parameters.len()).skip(1)
        {
            let (expected, found) = (parameters[position], self.result.types[argument]);
            if parameters.len() == arguments.len()
                && found.is_arithmetic()
                && found.is_integer() != expected.is_integer()
            {
                self.report(Problem::ArgumentType { argument, callee, position, expected, found });
            }
        }
    }

    fn argument(&mut self, callee: ExprId, position: usize, argument: ExprId, expected: Type) {
        let found = self.expression(argument);
        if [found, expected].iter().any(|ty| ty.innermost_element().base().is_unknown()) {
            return;
        }
        let is_compound = |ty: Type| ty.is_array() || ty.is_record();
        let fits = match found.is_void() || !is_compound(found) && !is_compound(expected) {
            true if !found.is_arithmetic() => {
                self.require_number(argument, found, ValueUse::Argument).is_unknown()
            }
            true if found.is_integer() != expected.is_integer()
                && !self.has(Feature::Conversions) =>
            {
                false
            }
            true => return self.accept(argument, found, ValueUse::Argument, expected),
            false => self.can_pass(callee, found, expected),
        };
        if !fits {
            self.report(Problem::ArgumentType { argument, callee, position, expected, found });
        }
    }

    /// For an array or a structure.
    fn can_pass(&self, callee: ExprId, found: Type, expected: Type) -> bool {
        let is_built_in = self
            .body
            .as_reference(callee)
            .is_some_and(|it| matches!(self.meaning(it), Meaning::Other(_)));
        if is_built_in && found.is_array() && expected.rank() == 1 {
            // It takes all the elements in a row.
            return is_alike(found.innermost_element(), expected.base());
        }
        is_alike(found, expected)
            && (self.has(Feature::SizedParameters)
                || found.base().lengths().eq(expected.base().lengths()))
    }
}
