//! Calls of the compiler's built-in functions: their types, and the values of those that fold.

use sema_target::{Builtin, Rank};

use super::folding::Value;
use super::operand::Operand;
use super::{Checker, Contract, Note, Rule};
use crate::{Expr, ExprId, FloatKind, IntKind, List, Prototype, Qualifiers, Type, TypeKind};

/// These give a constant for constants, as all do that have a form for each floating type.
const PURE: &str = "abs labs llabs strlen strcmp strncmp strchr memcmp isnan isinf isinf_sign isfinite
    isnormal signbit fpclassify isgreater isgreaterequal isless islessequal islessgreater isunordered
    add_overflow_p sub_overflow_p mul_overflow_p object_size LINE FILE FUNCTION shuffle";

impl<'a> Checker<'a> {
    pub(super) fn is_builtin(&self, name: &str) -> bool {
        name.starts_with("__")
            && (Builtin::named(name).is_some()
                || self.target.builtin_families().iter().any(|family| name.starts_with(family)))
    }

    /// The built-in that `expr` is a call of, unless the program declares that name.
    pub(super) fn builtin_called(&self, expr: ExprId) -> Option<&'a str> {
        let body = self.body;
        let Expr::Call { callee, .. } = body.exprs[expr] else { return None };
        let name = body.names[body.as_name(callee)?].as_str();
        (self.is_builtin(name) && self.entity(callee).is_none()).then_some(name)
    }

    /// gcc takes `sqrt(2.0)` for a constant, unless it is asked to be pedantic.
    pub(super) fn is_folded_library_function(&self, callee: ExprId) -> bool {
        let Some(name) = self.body.as_name(callee).map(|name| &self.body.names[name]) else {
            return false;
        };
        !self.mode.is_strict()
            && (!self.mode.compiler.is_clang() || name == "strlen")
            && self.entity(callee).is_some_and(|entity| !entity.is_defined)
            && Builtin::named(&format!("__builtin_{name}"))
                .is_some_and(|builtin| is_pure(name, builtin))
    }

    pub(super) fn builtin_call(
        &mut self,
        call: ExprId,
        callee: ExprId,
        name: &str,
        arguments: List<Expr>,
    ) -> Operand {
        let arguments: Vec<ExprId> = self.body.list(arguments).collect();
        let checked = Builtin::named(name).filter(|builtin| {
            let prototype =
                if builtin.is_variadic() { Prototype::Variadic } else { Prototype::Fixed };
            self.has_enough(call, callee, arguments.len(), builtin.parameters().count(), prototype)
        });
        let mut contract = Contract::default();
        if let Some(builtin) = checked {
            contract.never_returns = builtin.result == "never";
            contract.is_pure = is_pure(name.trim_start_matches("__builtin_"), builtin);
        }
        if name != "__builtin_choose_expr" {
            self.note_callee(call, callee, arguments.len(), contract);
        }
        let Some(builtin) = checked else {
            arguments.into_iter().for_each(|argument| _ = self.expression(argument));
            return Operand::UNKNOWN;
        };
        let short = name.strip_prefix("__builtin_").unwrap_or(name);
        let (result, parameters) = match builtin.result {
            "special" => {
                let result = self.special_builtin(call, short, &arguments);
                (result, arguments.iter().map(|&argument| self.result.types[argument]).collect())
            }
            _ => self.plain_builtin(callee, short, builtin, &arguments),
        };
        self.result.types.set(callee, Type::function(result.ty.unqualified(), Some(parameters)));
        result
    }

    /// Also returns the types of its parameters, as this call has them.
    fn plain_builtin(
        &mut self,
        callee: ExprId,
        name: &str,
        builtin: Builtin,
        arguments: &[ExprId],
    ) -> (Operand, Box<[Type]>) {
        let mut words = builtin.parameters();
        let (mut operands, mut parameters) = (Vec::new(), Vec::new());
        for &argument in arguments {
            let (operand, word) = (self.value(argument), words.next());
            let parameter =
                word.filter(|&word| word != "any").map(|word| self.type_named(word, builtin));
            if parameter.is_some() {
                self.pass(callee, argument, operand, parameter);
            }
            let value =
                parameter.map_or(operand.value, |ty| operand.value.converted(ty, self.target));
            operands.push(Operand { value, ..operand });
            parameters.push(parameter.unwrap_or(operand.ty));
        }
        let first = parameters.first().copied().unwrap_or(Type::UNKNOWN);
        let ty = match builtin.result {
            "first" => first,
            "element" => first.base(),
            "pointee" => match first.pointee() {
                Some(pointee) if pointee.is_void() => Type::UNKNOWN,
                Some(pointee) => pointee.unqualified(),
                None if first.is_unknown() => first,
                None => self.reject(Rule::NotAPointerArgument, arguments[0], first).ty,
            },
            word => self.type_named(word, builtin),
        };
        let is_constant = operands.iter().all(|operand| operand.value != Value::Varying);
        let result = match self.folded(name, &operands, arguments, first) {
            Some(value) => Operand {
                is_strict: is_constant,
                ..Operand::computed(ty, value.converted(ty, self.target))
            },
            None if is_constant && is_pure(name, builtin) => Operand::constant(ty, Value::Opaque),
            None => Operand::varying(ty),
        };
        (result, parameters.into())
    }

    /// `first` is the type of the first parameter.
    fn folded(
        &self,
        name: &str,
        operands: &[Operand],
        arguments: &[ExprId],
        first: Type,
    ) -> Option<Value> {
        let value = operands.first().map(|operand| operand.value);
        if name.starts_with("expect") {
            return value;
        }
        if let ("strlen", Expr::String { before_zero, .. }) =
            (name, self.body.exprs[*arguments.first()?])
        {
            return Some(Value::Integer(before_zero.into()));
        }
        let (Some(Value::Integer(signed)), Some(kind)) = (value, first.as_integer()) else {
            return None;
        };
        let (bits, unused) =
            (kind.unsigned().wrap(signed) as u128, u128::BITS.checked_sub(kind.bits())?);
        let is = |stem: &str| name.starts_with(stem);
        Some(Value::Integer(match () {
            _ if is("bswap") => (bits.swap_bytes() >> unused) as i128,
            _ if is("clz") => (bits.leading_zeros() - unused).into(),
            _ if is("ctz") => bits.trailing_zeros().min(kind.bits()).into(),
            _ if is("clrsb") => ((signed ^ signed >> 127).leading_zeros() - unused - 1).into(),
            _ if is("ffs") => {
                if bits == 0 {
                    0
                } else {
                    (bits.trailing_zeros() + 1).into()
                }
            }
            _ if is("popcount") => bits.count_ones().into(),
            _ if is("parity") => (bits.count_ones() % 2).into(),
            _ if name.ends_with("abs") => signed.wrapping_abs(),
            _ if name.ends_with("_lock_free") => {
                (bits.is_power_of_two() && bits <= self.target.pointer_size.into()).into()
            }
            _ => return None,
        }))
    }

    fn special_builtin(&mut self, call: ExprId, name: &str, arguments: &[ExprId]) -> Operand {
        let integer = |value: i128| Operand::constant(Type::INT, Value::Integer(value));
        match (name, arguments) {
            ("constant_p", &[operand]) => {
                let value = self.without_evaluating(|this| this.value_or_void(operand)).value;
                let is_string = matches!(self.body.exprs[operand], Expr::String { .. });
                integer(
                    (is_string || !matches!(value, Value::Varying | Value::Address(None))).into(),
                )
            }
            ("classify_type", &[operand]) => {
                let ty = self.without_evaluating(|this| this.value_or_void(operand)).ty;
                type_class(ty).map_or(Operand::constant(Type::INT, Value::Opaque), integer)
            }
            ("choose_expr", &[test, then, otherwise]) => {
                let holds = self.integer_constant(test).map(|value| value != 0);
                if let Some(holds) = holds {
                    self.note(call, Note::Chooses(if holds { then } else { otherwise }));
                }
                let then = self.unless_dead(holds != Some(true), |this| this.expression(then));
                let otherwise =
                    self.unless_dead(holds != Some(false), |this| this.expression(otherwise));
                let chosen = holds.map(|holds| if holds { then } else { otherwise });
                chosen.unwrap_or(Operand::UNKNOWN)
            }
            ("tgmath", _) => {
                let operands: Vec<_> =
                    arguments.iter().map(|&argument| self.expression(argument)).collect();
                let is_constant = operands.iter().all(|it| it.value != Value::Varying);
                let value = if is_constant { Value::Opaque } else { Value::Varying };
                Operand::computed(generic_math_result(&operands).unwrap_or(Type::UNKNOWN), value)
            }
            _ => {
                let operands: Vec<_> =
                    arguments.iter().map(|&argument| self.value(argument)).collect();
                let value =
                    operands.iter().fold(Value::Opaque, |all, operand| all.blend(operand.value));
                let ty = match (name, operands.first().map(|first| first.ty.kind())) {
                    ("complex", Some(TypeKind::Floating(kind))) => Type::floating(kind, true),
                    ("shufflevector", Some(TypeKind::Vector { element, length })) => Type::vector(
                        element,
                        Some(operands.len() as u64 - 2).filter(|&it| it > 0).unwrap_or(length),
                    ),
                    _ => Type::UNKNOWN,
                };
                Operand::computed(ty, value)
            }
        }
    }

    /// For the words of a signature.
    fn type_named(&self, words: &str, builtin: Builtin) -> Type {
        if let Some(pointee) = words.strip_suffix('*') {
            return self.type_named(pointee.trim_end(), builtin).pointer();
        }
        for (prefix, qualifier) in
            [("const ", Qualifiers::CONST), ("volatile ", Qualifiers::VOLATILE)]
        {
            if let Some(rest) = words.strip_prefix(prefix) {
                return self.type_named(rest, builtin).qualified(qualifier);
            }
        }
        let real = FloatKind::of_suffix(builtin.suffix).unwrap_or(FloatKind::Double);
        let target = self.target;
        self.integer_type(match words {
            "void" | "never" => return Type::VOID,
            "real" | "complex" => return Type::floating(real, words == "complex"),
            _ if let Some(kind) = FloatKind::named(words) => return Type::floating(kind, false),
            "bool" => return Type::integer(IntKind::Bool),
            "char" => return Type::integer(IntKind::plain_char(target)),
            "unsigned __int128" => return Type::integer(IntKind::UnsignedInt128),
            "uint8_t" => Rank::Char.unsigned(),
            "uint16_t" | "unsigned short" => Rank::Short.unsigned(),
            "int" => Rank::Int.signed(),
            "unsigned" => Rank::Int.unsigned(),
            "long" => Rank::Long.signed(),
            "unsigned long" => Rank::Long.unsigned(),
            "long long" => Rank::LongLong.signed(),
            "unsigned long long" => Rank::LongLong.unsigned(),
            "uint32_t" => target.int32_rank.unsigned(),
            "uint64_t" => target.int64_rank.unsigned(),
            "size_t" => target.size_rank.unsigned(),
            "ptrdiff_t" => target.size_rank.signed(),
            "intmax_t" => target.widest_rank().signed(),
            "uintmax_t" => target.widest_rank().unsigned(),
            "wint_t" => target.wint,
            _ => return Type::UNKNOWN,
        })
    }
}

fn is_pure(name: &str, builtin: Builtin) -> bool {
    let counts_bits =
        ["bswap", "clz", "ctz", "ffs", "popcount", "parity"].iter().any(|it| name.starts_with(it));
    builtin.is_floating() || counts_bits || PURE.split_ascii_whitespace().any(|pure| pure == name)
}

/// What `__builtin_classify_type` gives.
fn type_class(ty: Type) -> Option<i128> {
    Some(match ty.kind() {
        TypeKind::Void => 0,
        TypeKind::Integer(kind) if kind.is_bit_precise() => 18,
        TypeKind::Integer(_) | TypeKind::Enum(_) => 1,
        TypeKind::Pointer(_)
        | TypeKind::NullPointer
        | TypeKind::Array { .. }
        | TypeKind::Function { .. } => 5,
        TypeKind::Floating(_) => 8,
        TypeKind::Complex(_) => 9,
        TypeKind::Record if ty.tag()?.keyword == crate::TagKeyword::Union => 13,
        TypeKind::Record => 12,
        TypeKind::Vector { .. } | TypeKind::Unknown => return None,
    })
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
