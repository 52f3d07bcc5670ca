//! Messages about values of the wrong type.

use sema_hir::{DeclId, DeclKind, ExprId, Global, Origin, Resolution, StmtId, Type, ValueUse};

use super::{Context, Draft, Place};
use crate::Code;

impl Context<'_> {
    pub(super) fn void_variable(&self, id: DeclId) -> Draft {
        let decl = self.body.decls[id];
        let what = match decl.kind {
            DeclKind::Parameter => "parameter",
            _ if decl.ty.is_array() => "array",
            _ => "variable",
        };
        let message = format!("the {what} `{}` cannot be `void`", self.name(id));
        Draft::new(Code::VoidVariable, self.map.decls[id].name, message)
            .help("`void` only says that a function has no result or no parameters; use `int`")
    }

    pub(super) fn not_a_value(&self, expr: ExprId, found: Type, used_as: ValueUse) -> Draft {
        let role = match used_as {
            ValueUse::Operand => "be an operand",
            ValueUse::Condition => "be a condition",
            ValueUse::Subscript => "be a subscript",
            ValueUse::Argument => "be an argument",
            ValueUse::Assigned => "be assigned to a variable",
            ValueUse::Returned => "be returned",
            ValueUse::Statement => "be a statement",
        };
        let text = self.spelling(expr);
        let (code, what, help) = if found.is_array() {
            (
                Code::ArrayAsValue,
                "is an array",
                format!("use one of its elements, as in `{text}[0]`"),
            )
        } else if found.is_function() {
            (Code::FunctionAsValue, "is a function", format!("to call it, write `{text}(...)`"))
        } else {
            (
                Code::VoidValue,
                "has no value",
                "call a `void` function in a statement of its own".to_owned(),
            )
        };
        let draft =
            Draft::new(code, self.map.exprs[expr], format!("`{text}` {what}, so it cannot {role}"));
        self.with_declaration(draft.help(help), expr)
    }

    pub(super) fn not_assignable(&self, target: ExprId, found: Type) -> Draft {
        let text = self.spelling(target);
        let help = match found.is_array() {
            true => format!("assign to its elements one at a time, as in `{text}[0] = ...`"),
            false => "a function gives its result with `return`".to_owned(),
        };
        let message = format!("cannot assign to `{text}`, which is {}", describe(found));
        self.with_declaration(
            Draft::new(Code::NotAssignable, self.map.exprs[target], message).help(help),
            target,
        )
    }

    pub(super) fn not_an_array(&self, array: ExprId, found: Type) -> Draft {
        let message = format!("`{}` is {}, not an array", self.spelling(array), describe(found));
        let help = if found.is_function() {
            "a call has round brackets"
        } else {
            "only an array takes a subscript"
        };
        self.with_declaration(
            Draft::new(Code::NotAnArray, self.map.exprs[array], message).help(help),
            array,
        )
    }

    pub(super) fn not_a_function(&self, callee: ExprId, found: Type) -> Draft {
        let message = format!("`{}` is {}, not a function", self.spelling(callee), describe(found));
        let help = match found.is_array() {
            true => "a subscript has square brackets",
            false => {
                "to multiply, write `*`; if a function has this name too, the variable hides it"
            }
        };
        self.with_declaration(
            Draft::new(Code::NotAFunction, self.map.exprs[callee], message).help(help),
            callee,
        )
    }

    pub(super) fn argument_count(
        &self,
        call: ExprId,
        callee: ExprId,
        expected: usize,
        found: usize,
    ) -> Draft {
        let takes = super::arguments(expected);
        let message =
            format!("`{}` takes {takes}, but this call has {found}", self.spelling(callee));
        self.with_declaration(
            Draft::new(Code::ArgumentCount, self.map.exprs[call], message),
            callee,
        )
    }

    pub(super) fn argument_type(
        &self,
        argument: ExprId,
        callee: ExprId,
        position: usize,
        expected: Type,
        found: Type,
    ) -> Draft {
        let text = self.spelling(argument);
        let message = format!(
            "argument {} of `{}` must be {}, but `{text}` is {}",
            position + 1,
            self.spelling(callee),
            describe(expected),
            describe(found),
        );
        let help = match (expected.is_array(), found.is_array()) {
            (true, true) => {
                "arrays are passed by reference, so their elements are not converted".to_owned()
            }
            (true, false) => "pass the name of an array, without a subscript".to_owned(),
            (false, _) => format!("pass one of its elements, as in `{text}[0]`"),
        };
        let draft = Draft::new(Code::ArgumentType, self.map.exprs[argument], message).help(help);
        match self.resolve(callee) {
            Some(Resolution::Global(Global { origin: Origin::Item(function), .. })) => draft
                .related(Place::Parameter(function, position), "the parameter is declared here"),
            _ => self.with_declaration(draft, callee),
        }
    }

    pub(super) fn missing_return_value(&self, stmt: StmtId, function: DeclId) -> Draft {
        let (name, result) = (self.name(function), self.body.decls[function].ty.base());
        Draft::new(
            Code::MissingReturnValue,
            self.map.stmts[stmt],
            format!("`{name}` must return {}", describe(result)),
        )
        .related(self.map.decls[function].name, format!("declared here to return `{result}`"))
        .help(format!("give the value, as in `return 0;`, or declare `{name}` as `void`"))
    }

    pub(super) fn unexpected_return_value(&self, value: ExprId, function: DeclId) -> Draft {
        let name = self.name(function);
        Draft::new(
            Code::UnexpectedReturnValue,
            self.map.exprs[value],
            format!("`{name}` is `void`, so its `return` takes no value"),
        )
        .related(self.map.decls[function].name, "declared `void` here")
        .help(format!("write `return;`, or give `{name}` a result type"))
    }
}

fn describe(ty: Type) -> String {
    match ty {
        _ if ty.is_function() => "a function".to_owned(),
        _ if ty.is_array() => format!("an array of `{}`", ty.base()),
        _ if ty == Type::INT => "an `int`".to_owned(),
        _ => format!("a `{ty}`"),
    }
}
