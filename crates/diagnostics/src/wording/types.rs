//! Messages about values of the wrong type.

use sema_hir::{
    DeclId, DeclKind, Expr, ExprId, Global, Origin, Resolution, StmtId, Type, ValueUse, format,
};
use sema_syntax::Feature;
use sema_target::FormatStyle;

use super::{Context, Draft, Place, excerpt};
use crate::Code;

impl Context<'_> {
    pub(super) fn void_variable(&self, id: DeclId) -> Draft {
        let decl = self.body.decls[id];
        let what = match decl.kind {
            DeclKind::Parameter => "parameter",
            _ if self.declared(id).is_array() => "array",
            DeclKind::Member { .. } => "member",
            _ => "variable",
        };
        let message = format!("the {what} `{}` cannot be `void`", self.name(id));
        Draft::new(Code::VoidVariable, self.map.decls[id].name, message)
            .help("`void` is the type of no value; use `int`")
    }

    pub(super) fn not_a_value(&self, expr: ExprId, found: Type, used_as: ValueUse) -> Draft {
        let (text, role) = (self.spelling(expr), role(used_as));
        let (code, what, help) = if found.is_array() {
            (
                Code::ArrayAsValue,
                "is an array",
                format!("use one of its elements, as in `{text}[0]`"),
            )
        } else if found.is_record() {
            (
                Code::InvalidOperand,
                "is a structure",
                format!("use one of its members, as in `{text}.name`"),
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
        let is_constant = found.innermost_element() != found.innermost_element().unqualified();
        let (what, help) = match found.is_array() {
            _ if is_constant => (
                "a constant".to_owned(),
                "remove `const` from its declaration, if it is meant to change".to_owned(),
            ),
            true => (
                describe(found),
                format!("assign to its elements one at a time, as in `{text}[0] = ...`"),
            ),
            false => (describe(found), "a function gives its result with `return`".to_owned()),
        };
        let draft = Draft::new(
            Code::NotAssignable,
            self.map.exprs[target],
            format!("cannot assign to `{text}`, which is {what}"),
        );
        let feature = (found.is_array() && !is_constant).then_some(Feature::ArrayAssignment);
        self.with_declaration(draft.help(help).needing(feature, self.dialect()), target)
    }

    pub(super) fn type_mismatch(
        &self,
        expr: ExprId,
        expected: Type,
        found: Type,
        used_as: ValueUse,
    ) -> Draft {
        let (text, wanted) = (self.spelling(expr), describe(expected));
        let (code, ending) = match used_as {
            ValueUse::Assigned => {
                (Code::IncompatibleTypes, format!("so it cannot be assigned to {wanted}"))
            }
            ValueUse::Element => {
                (Code::IncompatibleTypes, format!("but this place in the list is for {wanted}"))
            }
            ValueUse::Returned => {
                (Code::IncompatibleTypes, format!("but the function returns {wanted}"))
            }
            _ => (Code::InvalidOperand, format!("and only an `int` can {}", role(used_as))),
        };
        let draft = Draft::new(
            code,
            self.map.exprs[expr],
            format!("`{text}` is {}, {ending}", describe(found)),
        );
        let draft = match used_as {
            ValueUse::Remainder | ValueUse::Size => {
                draft.help("an assignment to an `int` drops the fraction")
            }
            ValueUse::Element if expected.is_integer() && found.is_arithmetic() => {
                draft.help("a list drops no fraction; write a whole number")
            }
            ValueUse::Subscript if self.dialect().has.feature(Feature::Conversions) => draft
                .help("an assignment to an `int` drops the fraction")
                .needing(Feature::FloatSubscripts, self.dialect()),
            ValueUse::Condition | ValueUse::Operand => draft
                .help(format!("compare it, as in `{text} != 0.0`"))
                .needing(Feature::Conversions, self.dialect()),
            _ => self.with_type_help(draft, expected, found),
        };
        self.with_declaration(draft, expr)
    }

    /// For a value that is not of the `expected` type.
    fn with_type_help(&self, draft: Draft, expected: Type, found: Type) -> Draft {
        match () {
            _ if expected.is_arithmetic() && found.is_arithmetic() => draft
                .help(format!("{} never converts between `int` and `float`; `1` is an `int`, and `1.0` a `float`", self.dialect().title))
                .needing(Feature::Conversions, self.dialect()),
            _ if expected.is_record() && found.is_record() => draft.help("two structures are the same only if one `struct` declares both"),
            _ if expected.is_array() && found.is_array() => draft.help("two arrays must have the same elements, and take as many subscripts"),
            _ => draft,
        }
    }

    pub(super) fn mixed_operands(&self, expr: ExprId) -> Draft {
        let message = format!("`{}` mixes an `int` and a `float`", self.spelling(expr));
        let mut draft = Draft::new(Code::InvalidOperand, self.map.exprs[expr], message);
        if let Expr::Binary { left, right, .. } = self.body.exprs[expr] {
            for operand in [left, right] {
                draft = draft.related(self.map.exprs[operand], describe(self.ty(operand)));
            }
        }
        self.with_type_help(draft, Type::INT, Type::FLOAT)
    }

    pub(super) fn unknown_conversion(&self, format: ExprId, position: usize) -> Draft {
        let text = self.body.format_text(format).unwrap_or_default();
        let conversion = format::conversions(text, FormatStyle::Printf)
            .and_then(|all| all.into_iter().nth(position));
        let written =
            excerpt(&String::from_utf8_lossy(conversion.map_or(text, |it| &text[it.range])));
        Draft::new(Code::InvalidFormat, self.map.exprs[format], format!("this format cannot have `{written}`"))
            .help("`%d`, `%x` and `%c` print an `int`; `%f`, `%e`, `%g` and `%a` a `float`; `%%` prints `%`")
    }

    pub(super) fn stray_jump(&self, stmt: StmtId) -> Draft {
        let keyword =
            if self.body.stmts[stmt] == sema_hir::Stmt::Break { "break" } else { "continue" };
        Draft::new(
            Code::InvalidJump,
            self.map.stmts[stmt],
            format!("`{keyword}` is not inside a loop"),
        )
        .help("to leave the function, write `return`")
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
        let draft = Draft::new(Code::ArgumentCount, self.map.exprs[call], message);
        let is_built_in = matches!(
            self.resolve(callee),
            Some(Resolution::Global(Global { origin: Origin::Builtin(_), .. }))
        );
        let (name, dialect) = (self.spelling(callee), self.dialect());
        let (reader, writer) = (dialect.reader(), dialect.writer());
        let draft = match self.body.exprs[call] {
            Expr::Call { arguments, .. } if is_built_in && name == reader => {
                let target = self.body.nth(arguments, 0);
                let assignment =
                    format!("{} = {reader}()", &self.chunk.code(self.db)[self.map.exprs[target]]);
                let is_place = matches!(
                    self.body.exprs[target],
                    Expr::Name(_) | Expr::Index { .. } | Expr::Member { .. }
                );
                let help = format!(
                    "it returns the number that it reads; write `{};`",
                    if is_place { excerpt(&assignment) } else { format!("x = {reader}()") }
                );
                Draft {
                    replacement: (is_place && found == 1).then_some(assignment),
                    ..draft.help(help)
                }
            }
            _ if is_built_in && name == writer && found > 1 => {
                draft.help("call it once for each number")
            }
            _ if is_built_in
                && matches!(
                    self.ty(callee).kind(),
                    sema_hir::TypeKind::Function { prototype: sema_hir::Prototype::Variadic, .. }
                ) =>
            {
                draft.help("it takes its format, and one value for each conversion there")
            }
            _ => draft,
        };
        self.with_declaration(draft, callee)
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
        let draft = Draft::new(Code::ArgumentType, self.map.exprs[argument], message);
        let draft = match (expected.rank(), found.rank()) {
            (0, 0)
                if self.dialect().has.feature(Feature::Conversions)
                    && found.is_arithmetic()
                    && expected.is_arithmetic() =>
            {
                draft
                    .help("a format converts nothing: `%d` is for an `int`, and `%f` for a `float`")
            }
            (0, 0) => self.with_type_help(draft, expected, found),
            (_, 0) => draft.help("pass the name of an array, without a subscript"),
            (wanted, rank) if wanted < rank => {
                draft.help(format!("pass one of its elements, as in `{text}[0]`"))
            }
            _ if expected.innermost_element() != found.innermost_element() => {
                draft.help("arrays are passed by reference, so their elements are not converted")
            }
            _ => draft
                .help("only the first length of an array may differ from that of its parameter"),
        };
        match self.resolve(callee) {
            Some(Resolution::Global(Global { origin: Origin::Item(function), .. })) => draft
                .related(Place::Parameter(function, position), "the parameter is declared here"),
            _ => self.with_declaration(draft, callee),
        }
    }

    pub(super) fn missing_return_value(&self, stmt: StmtId, function: DeclId) -> Draft {
        let (name, result) = (self.name(function), self.declared(function).base());
        Draft::new(
            Code::MissingReturnValue,
            self.map.stmts[stmt],
            format!("`{name}` must return {}", describe(result)),
        )
        .related(self.map.decls[function].name, format!("declared here to return `{result}`"))
        .help(match self.dialect().has.feature(Feature::Void) && name != "main" {
            true => format!("give the value, as in `return 0;`, or declare `{name}` as `void`"),
            false => "give the value, as in `return 0;`".to_owned(),
        })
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

fn role(used_as: ValueUse) -> &'static str {
    match used_as {
        ValueUse::Operand => "be an operand",
        ValueUse::Remainder => "be an operand of `%`",
        ValueUse::Condition => "be a condition",
        ValueUse::Subscript => "be a subscript",
        ValueUse::Argument => "be an argument",
        ValueUse::Assigned | ValueUse::Constant | ValueUse::Global => "be assigned to a variable",
        ValueUse::Returned => "be returned",
        ValueUse::Statement => "be a statement",
        ValueUse::Element => "be an element",
        ValueUse::Size => "be the size of an array",
    }
}

pub(super) fn describe(ty: Type) -> String {
    let name = |ty: Type| excerpt(&ty.unqualified().to_string());
    match ty {
        _ if ty.is_function() => "a function".to_owned(),
        _ if ty.is_array() && ty.base().as_integer().is_some_and(|it| it.size() == 1) => {
            "a string".to_owned()
        }
        _ if ty.is_array() => format!("an array of `{}`", name(ty.base())),
        _ if ty.unqualified() == Type::INT => "an `int`".to_owned(),
        _ => format!("a `{}`", name(ty)),
    }
}
