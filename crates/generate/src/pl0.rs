//! Programs of PL/0. Without features they keep to Wirth's grammar, with `?` and `!`.

use sema_syntax::{Dialect, Feature};

use crate::writer::{COMPUTED, STORED, Writer, name};
use crate::{Generated, Recipe};

const MISTAKES: &[&str] = &[
    "missing := 1;",
    "limit := 1;",
    "call total;",
    "call missing;",
    "total := (1 + 2;",
    "total = 1;",
    "total := 1 +;",
    "if total > 1 total := 0;",
];
const GLOBALS: [&str; 3] = ["total", "left", "right"];
/// One for each depth of loops. Every block has its own, so no call changes them.
const COUNTERS: [&str; 2] = ["inner", "outer"];

struct Generator {
    out: Writer,
    dialect: Dialect,
    /// Those in scope. A name can hide an earlier one.
    variables: Vec<&'static str>,
    procedures: Vec<String>,
}

struct Value {
    text: String,
    bound: f64,
}

pub(crate) fn program(dialect: Dialect, recipe: Recipe) -> Generated {
    let mut generator = Generator {
        out: Writer::new(recipe),
        dialect,
        variables: GLOBALS.to_vec(),
        procedures: Vec::new(),
    };
    generator.program(recipe.functions);
    generator.out.finish(recipe, MISTAKES)
}

impl Generator {
    fn program(&mut self, procedures: usize) {
        let limit = self.out.random.u32(2..100);
        self.out.line(format!("const limit = {limit}, modulus = {STORED};"));
        self.out.line(format!("var {}, fuel, {};", GLOBALS.join(", "), COUNTERS.join(", ")));
        (0..procedures).for_each(|number| self.procedure(name("work", number), 2));
        self.out.line("");
        self.out.open("begin");
        self.out.line("fuel := 2;");
        self.set(&GLOBALS);
        for global in &GLOBALS[..self.out.inputs()] {
            self.out.line(format!("? {global};"));
        }
        for procedure in self.procedures.clone() {
            self.out.line(format!("call {procedure};"));
        }
        self.finish_block(&GLOBALS, "end.");
    }

    fn procedure(&mut self, name: String, nesting: u32) {
        let locals = self.out.pick(&[["a", "b"], ["b", "c"], ["c", "left"], ["d", "a"]]);
        self.out.line("");
        self.out.open(format!("procedure {name};"));
        self.out.line(format!("var {}, {};", locals.join(", "), COUNTERS.join(", ")));
        self.procedures.push(name.clone());
        let (variables, procedures) = (self.variables.len(), self.procedures.len());
        self.variables.extend(locals);
        if nesting > 0 && self.out.random.bool() {
            self.procedure(name + "Part", nesting - 1);
        }
        self.out.reopen("begin");
        self.set(&locals);
        if let Some(part) = self.procedures.get(procedures) {
            self.out.line(format!("call {part};"));
        }
        self.finish_block(&locals, "end;");
        self.variables.truncate(variables);
        self.procedures.truncate(procedures);
    }

    fn set(&mut self, variables: &[&str]) {
        for variable in variables {
            let value = self.out.random.u32(1..1000);
            self.out.line(format!("{variable} := {value};"));
        }
    }

    fn finish_block(&mut self, variables: &[&str], end: &str) {
        self.statements(COUNTERS.len());
        variables.iter().for_each(|variable| self.out.line(format!("! {variable};")));
        self.end(end);
    }

    fn end(&mut self, line: &str) {
        self.out.trim(';');
        self.out.close(line);
    }

    fn statements(&mut self, depth: usize) {
        (0..self.out.random.u32(2..5)).for_each(|_| self.statement(depth));
    }

    fn statement(&mut self, depth: usize) {
        self.out.mark_gap();
        match self.out.random.u32(..if depth == 0 { 5 } else { 8 }) {
            0..=2 => {
                let (target, value) = (self.out.pick(&self.variables), self.expression(3));
                self.out.line(format!("{target} := {};", value.text));
                if value.bound > STORED {
                    self.out.line(format!("{target} := {target} - {target} / modulus * modulus;"));
                }
            }
            3 if !self.procedures.is_empty() => {
                let procedure = self.out.pick(&self.procedures);
                self.out.line(format!("if fuel > 0 then begin fuel := fuel - 1; call {procedure}; fuel := fuel + 1 end;"));
            }
            3 | 4 => {
                let value = self.expression(2);
                self.out.line(format!("! {};", value.text));
            }
            5 | 6 => {
                let condition = self.condition();
                self.out.open(format!("if {condition} then begin"));
                self.statements(depth - 1);
                self.end("end;");
            }
            _ => self.counted_loop(depth - 1),
        }
    }

    fn counted_loop(&mut self, depth: usize) {
        let (counter, turns) = (COUNTERS[depth], self.out.random.u32(1..4));
        if self.dialect.has.feature(Feature::For) && self.out.random.bool() {
            self.out.open(format!("for {counter} := 1 to {turns} do begin"));
            self.statements(depth);
            return self.end("end;");
        }
        let is_repeat = self.dialect.has.feature(Feature::Repeat) && self.out.random.bool();
        self.out.line(format!("{counter} := 0;"));
        self.out.open(if is_repeat {
            "repeat".into()
        } else {
            format!("while {counter} < {turns} do begin")
        });
        self.statements(depth);
        self.out.line(format!("{counter} := {counter} + 1;"));
        self.end(&if is_repeat { format!("until {counter} = {turns};") } else { "end;".into() });
    }

    fn condition(&mut self) -> String {
        let unequal = if self.dialect.has.feature(Feature::HashComments) { "<>" } else { "#" };
        let (left, right) = (self.expression(2).text, self.expression(1).text);
        match self.out.pick(&["odd", "=", unequal, "<", "<=", ">", ">="]) {
            "odd" => format!("odd {left}"),
            relation => format!("{left} {relation} {right}"),
        }
    }

    fn expression(&mut self, depth: u32) -> Value {
        match self.out.random.u32(..if depth == 0 { 5 } else { 14 }) {
            0 => Value { text: self.out.random.u32(1..100).to_string(), bound: 100.0 },
            1 => Value { text: "limit".into(), bound: 100.0 },
            2..=4 => Value { text: self.out.pick(&self.variables).into(), bound: STORED },
            5 => {
                let Value { text, bound } = self.expression(depth - 1);
                Value { text: format!("(-{text})"), bound }
            }
            6 | 7 => {
                let (Value { text, bound }, root) =
                    (self.expression(depth - 1), self.expression(0).text);
                let divisor = if self.out.one_in(4) {
                    format!("({root} * {root} + 1)")
                } else {
                    "limit".into()
                };
                Value { text: format!("({text} / {divisor})"), bound }
            }
            _ => {
                let operator = self.out.pick(&["+", "-", "*"]);
                let most = if operator == "*" { COMPUTED.sqrt() } else { COMPUTED / 2.0 };
                let [left, right] = [(); 2].map(|()| self.expression(depth - 1).within(most));
                let bound = if operator == "*" {
                    left.bound * right.bound
                } else {
                    left.bound + right.bound
                };
                Value { text: format!("({} {operator} {})", left.text, right.text), bound }
            }
        }
    }
}

impl Value {
    fn within(self, most: f64) -> Value {
        match (self.bound / most).ceil() {
            ..=1.0 => self,
            divisor => Value { text: format!("({} / {divisor})", self.text), bound: most },
        }
    }
}
