//! Programs of the C-Minus family. But for Guelph's `~`, each is also C.
//!
//! C leaves the order of operands open, so a call with effects is a statement, a whole right side, or
//! one operand of a logical operator.

mod expressions;
mod statements;
mod variables;

use sema_syntax::{Builtin, Dialect, Feature};

use self::variables::{RECORDS, Type, Variable};
use crate::writer::{STORED, Writer, name};
use crate::{Generated, Recipe};

const MISTAKES: &[&str] = &[
    "missing = 1;",
    "total = missing(1);",
    "total = 1 +;",
    "total = (1 + 2;",
    "total[0] = 1;",
    "total = table;",
    "total = wrap(1);",
    "total = wrap(table, 2);",
    "{ int twice; int twice; }",
];

const FEATURE_MISTAKES: &[(Feature, &str)] = &[
    (Feature::Const, "{ const int fixed = 1; fixed = 2; }"),
    (Feature::Initializers, "{ int pair[2] = {1, 2, 3}; }"),
    (Feature::NestedArrays, "total = grid[0][1][2];"),
    (Feature::NestedArrays, "grid[0] = 1;"),
    (Feature::Structs, "total = frame.missing;"),
    (Feature::Structs, "total.x = 1;"),
    (Feature::Structs, "{ struct Missing unknown; }"),
];

#[derive(Clone)]
struct Function {
    name: String,
    /// None is `void`.
    result: Option<Type>,
    /// Those after `fuel`.
    parameters: Vec<Variable>,
}

struct Generator {
    out: Writer,
    dialect: Dialect,
    /// Innermost last. A name can hide an earlier one.
    variables: Vec<Variable>,
    /// Those that can be called so far.
    functions: Vec<Function>,
    /// That of the function that is being written.
    result: Option<Type>,
    is_in_loop: bool,
}

pub(crate) fn program(dialect: Dialect, recipe: Recipe) -> Generated {
    let out = Writer::new(recipe);
    let mut generator = Generator {
        out,
        dialect,
        variables: Vec::new(),
        functions: Vec::new(),
        result: None,
        is_in_loop: false,
    };
    generator.globals();
    generator.helpers();
    let functions: Vec<_> =
        (0..recipe.functions).map(|number| generator.signature(name("work", number))).collect();
    if generator.has(Feature::Prototypes) {
        generator.out.line("");
        functions.iter().for_each(|function| generator.out.line(generator.head(function) + ";"));
        generator.functions = functions.clone();
    }
    functions.into_iter().for_each(|function| generator.function(function));
    generator.main(dialect.conventions.result_line && !recipe.is_invalid);
    let own = FEATURE_MISTAKES
        .iter()
        .filter(|(feature, _)| generator.has(*feature))
        .map(|&(_, mistake)| mistake);
    let mixes = (generator.has(Feature::Float) && !generator.has(Feature::Conversions))
        .then_some("total = ratio;");
    let mistakes = Vec::from_iter(MISTAKES.iter().copied().chain(own).chain(mixes));
    generator.out.finish(recipe, &mistakes)
}

impl Generator {
    fn has(&self, feature: Feature) -> bool {
        self.dialect.has.feature(feature)
    }

    fn has_builtin(&self, builtin: Builtin) -> bool {
        self.dialect.builtins.contains(&builtin)
    }

    /// One of each kind, under names that nothing hides.
    fn globals(&mut self) {
        let mut globals =
            vec![Variable::new("total", Type::Int, &[]), Variable::new("table", Type::Int, &[4])];
        if self.has(Feature::Float) {
            globals.extend([
                Variable::new("ratio", Type::Float, &[]),
                Variable::new("weights", Type::Float, &[3]),
            ]);
        }
        if self.has(Feature::NestedArrays) {
            globals.push(Variable::new("grid", Type::Int, &[2, 3]));
        }
        if self.has(Feature::Structs) {
            for (record, members) in RECORDS {
                let members =
                    members.iter().map(|&(name, ty, lengths)| Variable::new(name, ty, lengths));
                let members: String =
                    members.map(|member| format!("{}; ", member.declaration())).collect();
                self.out.line(format!("struct {record} {{ {members}}};"));
            }
            globals.push(Variable::new("frame", Type::Record(1), &[]));
        }
        globals.into_iter().for_each(|global| self.declare(global, true));
    }

    fn helpers(&mut self) {
        let (write, rest) = (
            self.dialect.writer(),
            if self.has(Feature::Remainder) { "x % n" } else { "x - x / n * n" },
        );
        let newline = if self.has_builtin(Builtin::PutChar) { " putch(10);" } else { "" };
        self.out.line("");
        self.out.line(format!("int show(int x) {{ {write}(x);{newline} return x; }}"));
        self.out.line(format!(
            "int wrap(int x, int n) {{ x = {rest}; if (x < 0) return x + n; return x; }}"
        ));
        if self.has(Feature::Float) {
            self.out.line(format!(
                "float tame(float x) {{ if (x * x < {:.1}) return x; return 0.75; }}",
                STORED * 10_000.0
            ));
        }
        if self.has(Feature::Structs) {
            self.out.line("int spread(struct Point point) { return point.x - point.y; }");
        }
    }

    fn signature(&mut self, name: String) -> Function {
        let result = if self.has(Feature::Void) && self.out.one_in(3) {
            None
        } else {
            Some(self.scalar_type())
        };
        let takes_arrays =
            self.has(Feature::UnsizedParameters) || self.has(Feature::SizedParameters);
        let mut arrays = self.variables.clone();
        arrays.retain(|global| takes_arrays && !global.lengths.is_empty());
        let parameter = |name| match !arrays.is_empty() && self.out.one_in(3) {
            // That global is an argument that every caller has.
            true => Variable { name, ..self.out.pick(&arrays) },
            false => Variable::new(name, self.scalar_type(), &[]),
        };
        let mut parameters = Vec::from(["p", "q", "r"].map(parameter));
        parameters.truncate(self.out.random.u32(..=3) as usize);
        Function { name, result, parameters }
    }

    fn head(&self, function: &Function) -> String {
        let parameter = |parameter: &Variable| match parameter.lengths.first() {
            Some(length) if self.has(Feature::UnsizedParameters) => {
                parameter.declaration().replacen(&format!("[{length}]"), "[]", 1)
            }
            _ => parameter.declaration(),
        };
        let parameters: String =
            function.parameters.iter().map(|it| format!(", {}", parameter(it))).collect();
        let result = function.result.map_or("void".into(), |ty| ty.to_string());
        format!("{result} {}(int fuel{parameters})", function.name)
    }

    fn function(&mut self, function: Function) {
        self.out.line("");
        self.out.open(self.head(&function) + " {");
        let globals = self.variables.len();
        self.variables.extend(function.parameters.iter().cloned());
        // `main` sets the globals before it calls anything.
        self.variables.iter_mut().for_each(|variable| variable.is_set = true);
        self.result = function.result;
        if !self.has(Feature::Prototypes) {
            self.functions.push(function);
        }
        self.block(2);
        if self.result.is_some() {
            self.return_statement();
        }
        self.variables.truncate(globals);
        self.out.close("}");
    }

    fn main(&mut self, has_result: bool) {
        let head = self.dialect.main_head();
        self.out.line("");
        self.out.open(format!("{head} {{"));
        self.out.line("int fuel;");
        self.out.line("fuel = 3;");
        for position in 0..self.variables.len() {
            if !self.has(Feature::Initializers)
                || matches!(self.variables[position].ty, Type::Record(_))
            {
                self.set(position);
            }
        }
        for position in 0..self.out.inputs() {
            self.out.line(format!("table[{position}] = {}();", self.dialect.reader()));
        }
        self.out.mark_gap();
        self.functions.clone().iter().for_each(|function| self.call_statement(function));
        self.print_variables(0);
        if !head.starts_with("void") {
            self.out.line(if has_result { "return wrap(total, 100);" } else { "return 0;" });
        }
        self.out.close("}");
    }
}
