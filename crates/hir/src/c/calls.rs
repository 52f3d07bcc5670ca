//! C99 6.5.2.2: calls, and the built-ins that look like them.

use super::assignment::objection;
use super::folding::Value;
use super::operand::Operand;
use super::{Checker, Rule, Site, Violation};
use crate::facts::Aspect;
use crate::{Expr, ExprId, FloatKind, IntKind, List, Prototype, Type, TypeKind, TypeRefId};

/// Compilers have hundreds. Those that are not known here have the unknown type.
pub(super) fn is_builtin(name: &str) -> bool {
    ["__builtin_", "__sync_", "__atomic_"].iter().any(|prefix| name.starts_with(prefix))
}

impl Checker<'_> {
    pub(super) fn call(&mut self, call: ExprId, callee: ExprId, arguments: List<Expr>) -> Operand {
        let name = self.body.as_name(callee).map_or("", |name| &self.body.names[name]);
        if let Some(builtin) =
            name.strip_prefix("__builtin_").filter(|_| self.entity(callee).is_none())
        {
            return self.builtin(builtin, arguments);
        }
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
        if let Some(count) = expected.map(<[Type]>::len)
            && (arguments.len() < count || arguments.len() > count && prototype == Prototype::Fixed)
        {
            let rule = if prototype == Prototype::Fixed {
                Rule::ArgumentCount
            } else {
                Rule::TooFewForVariadic
            };
            self.report(
                Violation::new(rule, call)
                    .with(count as i64)
                    .with(arguments.len() as i64)
                    .after(Site::DeclarationOf(callee)),
            );
            expected = None;
        }
        for (position, argument) in self.body.list(arguments).enumerate() {
            self.argument(
                callee,
                argument,
                expected.and_then(|types| types.get(position).copied()),
            );
        }
        if result.is_record() && self.is_incomplete(result) {
            return self.reject(Rule::IncompleteResult, call, result);
        }
        Operand { never_returns: function.never_returns, ..Operand::varying(result) }
    }

    fn argument(&mut self, callee: ExprId, expr: ExprId, parameter: Option<Type>) {
        let operand = self.value(expr);
        let Some(parameter) = parameter else {
            self.convert(expr, operand, operand.promoted_type().promoted_as_argument());
            return;
        };
        let is_transparent =
            self.record(parameter, Aspect::Shape).is_some_and(|it| it.is_transparent);
        let union = is_transparent.then(|| self.record(parameter, Aspect::Contents)).flatten();
        if !union.is_some_and(|union| {
            union.members.iter().any(|member| objection(operand, member.ty).is_none())
        }) {
            self.assign(expr, operand, parameter, Some(Site::DeclarationOf(callee)));
        }
    }

    fn builtin(&mut self, name: &str, arguments: List<Expr>) -> Operand {
        let operands: Vec<Operand> =
            self.body.list(arguments).map(|argument| self.expression(argument)).collect();
        let floating = |kind| Operand::computed(Type::floating(kind, false), Value::Opaque);
        match (name, &operands[..]) {
            ("va_start" | "va_end" | "va_copy", _) => Operand::varying(Type::VOID),
            ("unreachable" | "trap" | "abort", _) => {
                Operand { never_returns: true, ..Operand::varying(Type::VOID) }
            }
            ("expect", [value, _]) => Operand::computed(
                Type::integer(IntKind::Long),
                if value.is_lvalue { Value::Varying } else { value.value },
            ),
            ("constant_p", _) => Operand::constant(Type::INT, Value::Opaque),
            ("choose_expr", &[test, then, otherwise]) => {
                test.value.truth().map_or(Operand::UNKNOWN, |it| if it { then } else { otherwise })
            }
            ("inff" | "huge_valf" | "nanf", _) => floating(FloatKind::Float),
            ("inf" | "huge_val" | "nan", _) => floating(FloatKind::Double),
            ("infl" | "huge_vall" | "nanl", _) => floating(FloatKind::LongDouble),
            ("tgmath", _) => {
                Operand::varying(generic_math_result(&operands).unwrap_or(Type::UNKNOWN))
            }
            _ => Operand::UNKNOWN,
        }
    }

    pub(super) fn offset_of(&mut self, ty: TypeRefId, path: List<Expr>) -> Operand {
        let (mut ty, mut offset) = (self.type_of(ty), Value::Address(Some(0)));
        for step in self.body.list(path) {
            if let Expr::Subscript { first, .. } = self.body.exprs[step] {
                let index = self.value(first).value;
                if !ty.is_array() && !ty.is_unknown() {
                    ty = self.reject(Rule::NotSubscriptable, step, ty).ty;
                }
                ty = ty.base();
                offset =
                    self.advance(step, Operand::computed(ty.pointer(), offset), index, 1).value;
            } else if ty.is_record() {
                let members = self.member_path(ty, step, true);
                offset = offset
                    .moved(Some(members.iter().map(|(_, it)| i128::from(it.bit_offset / 8)).sum()));
                ty = members.last().map_or(Type::UNKNOWN, |(_, member)| member.ty);
                if members.last().is_some_and(|(_, member)| member.width.is_some()) {
                    self.forbid_type(Rule::AddressOfBitField, step, ty);
                }
            } else if !ty.is_unknown() {
                ty = self.reject(Rule::NotARecord, step, ty).ty;
            }
        }
        let size_type = Type::integer(IntKind::UnsignedLong);
        Operand::constant(
            size_type,
            if ty.is_unknown() { Value::Opaque } else { offset.converted(size_type) },
        )
    }

    /// C11 6.5.1.1
    pub(super) fn generic_selection(
        &mut self,
        control: ExprId,
        associations: List<Expr>,
    ) -> Operand {
        let controlling = self.without_evaluating(|this| this.value_or_void(control)).ty;
        let (mut chosen, mut default) = (None, None);
        for association in self.body.list(associations) {
            let Expr::Association { ty, value } = self.body.exprs[association] else { continue };
            let matches = ty.map(|ty| self.type_of(ty).is_compatible_with(controlling));
            let operand = self.unless_dead(matches != Some(true), |this| this.expression(value));
            match matches {
                Some(true) => _ = chosen.get_or_insert(operand),
                Some(false) => {}
                None => default = Some(operand),
            }
        }
        match chosen.or(default) {
            _ if controlling.is_unknown() => Operand::UNKNOWN,
            Some(operand) => operand,
            None => self.reject(Rule::NoAssociation, control, controlling),
        }
    }
}

/// C99 7.22. The operands are the functions to choose from, and then the arguments.
fn generic_math_result(operands: &[Operand]) -> Option<Type> {
    let (functions, arguments) =
        operands.split_at(operands.iter().position(|it| !it.ty.is_function())?);
    let parameter = |function: &Operand, position: usize| {
        function.ty.parameters()?.get(position).map(|ty| ty.bare())
    };
    let is_generic = |&position: &usize| {
        functions.iter().any(|it| parameter(it, position) != parameter(&functions[0], position))
    };
    let double = Type::floating(FloatKind::Double, false);
    let types =
        (0..arguments.len()).filter(is_generic).map(|position| arguments[position].ty.bare());
    let wanted = types.map(|ty| if ty.is_integer() { double } else { ty }).reduce(Type::common)?;
    let fits = |function: &&Operand| {
        parameter(function, 0).is_some_and(|ty| {
            ty.as_floating() == wanted.as_floating() && ty.is_complex() >= wanted.is_complex()
        })
    };
    functions.iter().find(fits).map(|function| function.ty.base())
}
