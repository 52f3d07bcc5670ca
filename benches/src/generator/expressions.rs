//! Expressions of type `int`. Each must go on the next line written, where its calls are recorded.

use super::{FUNCTIONS_PER_GLOBAL, Generator, name};

/// Of calls and parentheses.
const MAX_DEPTH: u8 = 2;

impl Generator<'_> {
    pub(super) fn expression(&mut self, depth: u8) -> String {
        let mut text = self.variable_operand(depth);
        for _ in 0..self.rng.u8(..=if depth == 0 { 2 } else { 1 }) {
            text += self.pick(&[" + ", " - ", " * "]);
            text += &self.operand(depth);
        }
        text
    }

    /// It reads an element, so no earlier test decides it.
    pub(super) fn condition(&mut self) -> String {
        let operator = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
        let rest = if self.rng.bool() { format!(" + {}", self.operand(1)) } else { String::new() };
        format!("{} {operator} {}{rest}", self.local(), self.element())
    }

    pub(super) fn local(&mut self) -> String {
        self.locals[self.rng.usize(..self.locals.len())].to_owned()
    }

    pub(super) fn element(&mut self) -> String {
        format!("data[{}]", self.local())
    }

    fn operand(&mut self, depth: u8) -> String {
        match self.rng.u8(..100) {
            0..50 => self.rng.u32(1..1000).to_string(),
            _ => self.variable_operand(depth),
        }
    }

    fn variable_operand(&mut self, depth: u8) -> String {
        match self.rng.u8(..75) {
            0..8 => self.global("glob"),
            8..18 => self.element(),
            18..26 if depth < MAX_DEPTH && !self.program.functions.is_empty() => self.call(depth),
            26..32 if depth < MAX_DEPTH => format!("({})", self.expression(depth + 1)),
            _ => self.local(),
        }
    }

    fn global(&mut self, prefix: &str) -> String {
        name(prefix, self.rng.usize(..=self.program.functions.len() / FUNCTIONS_PER_GLOBAL))
    }

    fn call(&mut self, depth: u8) -> String {
        let number = self.rng.usize(..self.program.functions.len());
        let callee = &mut self.program.functions[number];
        if callee.calls.last() != Some(&self.line) {
            callee.calls.push(self.line);
        }
        let scalars = callee.scalar_parameters;
        let mut arguments =
            vec![if self.rng.bool() { self.global("table") } else { "data".into() }];
        arguments.extend((0..scalars).map(|_| self.expression(depth + 1)));
        format!("{}({})", name("func", number), arguments.join(", "))
    }
}
