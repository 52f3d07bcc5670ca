//! Blocks and statements.

use sema_syntax::{Builtin, Feature};

use super::variables::{Type, Variable};
use super::{Function, Generator};

impl Generator {
    /// Without its braces.
    pub(super) fn block(&mut self, depth: u32) {
        let (outer, names) = (
            self.variables.len(),
            self.out.pick(&[["a", "b", "c"], ["c", "d", "a"], ["e", "b", "d"]]),
        );
        let count = self.out.random.u32(..=depth.min(1) + 1) as usize;
        self.locals(&names[..count]);
        (0..self.out.random.u32(2..5)).for_each(|_| self.statement(depth));
        if self.has(Feature::LateDeclarations) && self.out.one_in(3) {
            self.locals(&names[2..]);
            self.statement(0);
        }
        self.print_variables(outer);
        self.variables.truncate(outer);
    }

    fn locals(&mut self, names: &[&'static str]) {
        let first = self.variables.len();
        for name in names {
            let local = self.fresh_variable(name);
            self.declare(local, false);
        }
        for position in first..self.variables.len() {
            if !self.variables[position].is_set {
                self.set(position);
            }
        }
    }

    fn statement(&mut self, depth: u32) {
        self.out.mark_gap();
        match self.out.random.u32(..if depth == 0 { 9 } else { 14 }) {
            0..=3 => self.assignment(),
            4 | 5 => {
                let ty = self.scalar_type();
                let value = self.stored(ty, 3);
                self.out.line(self.print(&value, ty));
            }
            6 | 7 => {
                let function = self.out.pick(&self.functions);
                self.out.open("if (fuel > 0) {");
                self.call_statement(&function);
                self.out.close("}");
            }
            8 => self.jump(),
            9..=11 => {
                let condition = self.condition(true);
                self.out.open(format!("if ({condition}) {{"));
                self.block(depth - 1);
                if self.out.random.bool() {
                    self.out.reopen("} else {");
                    self.block(depth - 1);
                }
                self.out.close("}");
            }
            _ => self.counted_loop(depth - 1),
        }
    }

    fn assignment(&mut self) {
        let ty = self.scalar_type();
        let Some(target) = self.lvalue(ty, 1, true) else { return self.assignment() };
        let value = self.stored(ty, 3);
        let is_nested =
            ty == Type::Int && self.has(Feature::AssignmentValues) && self.out.one_in(4);
        self.out.line(if is_nested {
            format!("show({target} = {value});")
        } else {
            format!("{target} = {value};")
        });
    }

    fn jump(&mut self) {
        let condition = self.condition(false);
        self.out.open(format!("if ({condition}) {{"));
        match self.out.pick(&[Feature::Break, Feature::Continue]) {
            jump if self.is_in_loop && self.has(jump) => self.out.line(format!("{};", jump.name())),
            _ => self.return_statement(),
        }
        self.out.close("}");
    }

    fn counted_loop(&mut self, depth: u32) {
        let turns = self.out.random.u32(1..4);
        self.out.open("{");
        self.out.line("int turn;");
        if self.has(Feature::For) && self.out.random.bool() {
            self.out.open(format!("for (turn = 0; turn < {turns}; turn = turn + 1) {{"));
        } else {
            self.out.line("turn = 0;");
            self.out.open(format!("while (turn < {turns}) {{"));
            self.out.line("turn = turn + 1;");
        }
        self.variables.push(Variable {
            is_set: true,
            is_fixed: true,
            ..Variable::new("turn", Type::Int, &[])
        });
        let was_in_loop = std::mem::replace(&mut self.is_in_loop, true);
        self.out.open("{");
        self.block(depth);
        self.is_in_loop = was_in_loop;
        self.variables.pop();
        (0..3).for_each(|_| self.out.close("}"));
    }

    pub(super) fn return_statement(&mut self) {
        let value = self.result.map(|ty| format!(" {}", self.stored(ty, 2)));
        self.out.line(format!("return{};", value.unwrap_or_default()));
    }

    pub(super) fn call_statement(&mut self, function: &Function) {
        let mut arguments = vec!["fuel - 1".to_owned()];
        for parameter in &function.parameters {
            let mut arrays = self.visible();
            arrays.retain(|array| (array.ty, array.lengths) == (parameter.ty, parameter.lengths));
            arguments.push(match parameter.lengths {
                [] => self.stored(parameter.ty, 1),
                _ => self.out.pick(&arrays).name.to_owned(),
            });
        }
        let call = format!("{}({})", function.name, arguments.join(", "));
        self.out.line(function.result.map_or(format!("{call};"), |ty| self.print(&call, ty)));
    }

    /// Statements that evaluate `value` once, and write as much of it as the dialect can.
    pub(super) fn print(&self, value: &str, ty: Type) -> String {
        match ty {
            Type::Float if self.has_builtin(Builtin::OutputFloat) => {
                format!("outputFloat({value});")
            }
            Type::Float if self.has_builtin(Builtin::PutFloat) => {
                format!("putfloat({value}); putch(10);")
            }
            Type::Float => format!("if ({value} < 10.5) show(1); else show(0);"),
            Type::Bool => format!("if ({value}) show(1); else show(0);"),
            Type::Int | Type::Record(_) => format!("show({value});"),
        }
    }
}
