//! Expressions without effects, and conditions.

use sema_syntax::Feature;

use super::Generator;
use super::variables::{Type, Variable};
use crate::writer::{COMPUTED, STORED};

pub(super) struct Value {
    /// It can be an operand of any operator.
    pub(super) text: String,
    ty: Type,
    /// On its magnitude.
    bound: f64,
}

impl Value {
    fn within(self, most: f64) -> Value {
        let text = match self.ty {
            _ if self.bound <= most => return self,
            Type::Float => format!("tame({})", self.text),
            _ => format!("wrap({}, {STORED})", self.text),
        };
        Value { text, bound: STORED, ..self }
    }
}

impl Generator {
    /// A value that a variable of `ty` may hold.
    pub(super) fn stored(&mut self, ty: Type, depth: u32) -> String {
        match ty {
            Type::Bool => self.condition(false),
            _ => {
                let ty = self.convertible_to(ty);
                self.number(ty, depth).within(STORED).text
            }
        }
    }

    fn convertible_to(&mut self, ty: Type) -> Type {
        match self.has(Feature::Float) && self.has(Feature::Conversions) && self.out.one_in(6) {
            true if ty == Type::Int => Type::Float,
            true => Type::Int,
            false => ty,
        }
    }

    /// Never a zero, which gcc folds away without always keeping the sign of a float.
    pub(super) fn literal(&mut self, ty: Type) -> Value {
        let (number, eighths) = (self.out.random.u32(1..100), self.out.random.u32(..8));
        let text = match ty {
            Type::Bool => (eighths < 4).to_string(),
            Type::Float => format!("{:?}", f64::from(number / 4 + 1) + f64::from(eighths) / 8.0),
            _ if eighths == 0 && self.has(Feature::CNumbers) => format!("{number:#x}"),
            _ if eighths == 1 && self.has(Feature::CNumbers) => format!("0{number:o}"),
            _ => number.to_string(),
        };
        Value { text, ty, bound: 100.0 }
    }

    fn number(&mut self, ty: Type, depth: u32) -> Value {
        let is_int = ty == Type::Int;
        let (text, bound) = match self.out.random.u32(..if depth == 0 { 4 } else { 14 }) {
            1..=3 if let Some(lvalue) = self.lvalue(ty, depth, false) => (lvalue, STORED),
            0..=3 => return self.literal(ty),
            4 if self.has(Feature::UnaryMinus) => {
                let operand = self.number(ty, depth - 1);
                (format!("(-{})", operand.text), operand.bound)
            }
            5 if is_int && self.has(Feature::ConditionValues) && !self.has(Feature::Bool) => {
                (format!("({})", self.comparison()), 1.0)
            }
            6 if is_int && self.has(Feature::Structs) => {
                ("spread(frame.corner)".into(), 2.0 * STORED)
            }
            7 | 8 => {
                let operator = if is_int && self.has(Feature::Remainder) && self.out.random.bool() {
                    "%"
                } else {
                    "/"
                };
                let (dividend, root) = (self.number(ty, depth - 1), self.number(ty, 0).text);
                let one = if is_int { "1" } else { "1.0" };
                let divisor = if self.out.one_in(4) {
                    format!("({root} * {root} + {one})")
                } else {
                    self.literal(ty).text
                };
                (format!("({} {operator} {divisor})", dividend.text), dividend.bound)
            }
            _ => {
                let operator = self.out.pick(&["+", "-", "*"]);
                let most = if operator == "*" { COMPUTED.sqrt() } else { COMPUTED / 2.0 };
                let other = if is_int { ty } else { self.convertible_to(ty) };
                let [left, right] = [ty, other].map(|ty| self.number(ty, depth - 1).within(most));
                let bound = if operator == "*" {
                    left.bound * right.bound
                } else {
                    left.bound + right.bound
                };
                (format!("({} {operator} {})", left.text, right.text), bound)
            }
        };
        Value { text, ty, bound }
    }

    /// None if no variable in scope has a scalar of `ty`.
    pub(super) fn lvalue(&mut self, ty: Type, depth: u32, is_target: bool) -> Option<String> {
        let mut candidates = self.visible();
        candidates.retain(|variable| !(is_target && variable.is_fixed));
        self.part_of(candidates, ty, depth)
    }

    fn part_of(&mut self, mut candidates: Vec<Variable>, ty: Type, depth: u32) -> Option<String> {
        candidates
            .retain(|variable| variable.cells().iter().any(|&(_, cell_type)| cell_type == ty));
        let variable = (!candidates.is_empty()).then(|| self.out.pick(&candidates))?;
        let mut text = variable.name.to_owned();
        for &length in variable.lengths {
            text += &match depth > 0 && self.out.random.bool() {
                true => format!("[wrap({}, {length})]", self.number(Type::Int, depth - 1).text),
                false => format!("[{}]", self.out.random.u32(..length)),
            };
        }
        let member = self.part_of(variable.members(), ty, depth).map(|member| format!(".{member}"));
        Some(text + &member.unwrap_or_default())
    }

    /// It has no parentheses around its logic, which SysY's grammar lacks.
    pub(super) fn condition(&mut self, may_print: bool) -> String {
        let mut text = self.comparison();
        while self.has(Feature::AndOr) && self.out.one_in(3) {
            let operand = match self.out.random.u32(..6) {
                // The output shows whether the operator has stopped early.
                0 | 1 if may_print => format!("show({}) > 20", self.number(Type::Int, 0).text),
                2 if self.has(Feature::LogicalOperators) => {
                    format!("!{}", self.number(Type::Int, 1).text)
                }
                3 if self.has(Feature::TildeNot) => format!("~({})", self.comparison()),
                4 if let Some(flag) = self.lvalue(Type::Bool, 0, false) => flag,
                _ => self.comparison(),
            };
            text += &format!(" {} {operand}", self.out.pick(&["&&", "||"]));
        }
        text
    }

    fn comparison(&mut self) -> String {
        let ty =
            if self.has(Feature::Float) && self.out.one_in(4) { Type::Float } else { Type::Int };
        let (left, right) = (self.number(ty, 1).text, self.number(ty, 0).text);
        format!("{left} {} {right}", self.out.pick(&["<", "<=", ">", ">=", "==", "!="]))
    }
}
