//! Large C-Minus programs from a seed.
//!
//! A program without mistakes is also valid C and calls no built-in, so C tools can be timed on the
//! same bytes. Every local is set and read, and no value or test is known beforehand, so sema has no
//! warning for it.

mod expressions;
mod statements;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use sema_ide::{Code, Language, Position};

const LOCALS: [&str; 12] = [
    "count", "total", "index", "limit", "value", "left", "right", "step", "sum", "temp", "low",
    "high",
];
const FUNCTIONS_PER_GLOBAL: usize = 10;
const INDENT: &str = "    ";

/// Each is one line that causes exactly one error, on that line.
const MISTAKES: [(&str, Code); 5] = [
    ("data[0] = missing;", Code::UndeclaredName),
    ("data[0] = 1", Code::MissingSemicolon),
    ("data[0] = data + 1;", Code::ArrayAsValue),
    ("data[0] = globa[1];", Code::NotAnArray),
    ("data[0] = globa(1);", Code::NotAFunction),
];

#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// The least number of lines
    #[arg(long, default_value_t = Options::default().lines)]
    pub lines: u32,
    /// Roughly how many lines a function has, on average
    #[arg(long, default_value_t = Options::default().function_lines)]
    pub function_lines: u32,
    /// How deep `if` and `while` statements nest, at most
    #[arg(long, default_value_t = Options::default().nesting)]
    pub nesting: u8,
    /// The share of functions that have one error, from 0 to 1
    #[arg(long, default_value_t = Options::default().error_rate, value_parser = share)]
    pub error_rate: f64,
    /// The same seed and options give the same program
    #[arg(long, default_value_t = Options::default().seed)]
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Options {
        Options { lines: 10_000, function_lines: 30, nesting: 3, error_rate: 0.0, seed: 1 }
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a number from 0 to 1")
}

/// ASCII text, and what is known about it. Lines count from 0.
#[derive(Debug, Default, PartialEq)]
pub struct Program {
    pub text: String,
    /// In source order, without `main`.
    pub functions: Vec<Function>,
    /// The line and code of each planted error, in source order.
    pub mistakes: Vec<(u32, Code)>,
    is_sysy: bool,
}

/// Where a function can be edited.
#[derive(Debug, PartialEq)]
pub struct Function {
    /// Just before the `)` of its head.
    pub parameters_end: Position,
    /// The start of its only `return` statement.
    pub return_statement: Position,
    /// The lines that call it, in order.
    pub calls: Vec<u32>,
    /// Its parameters after the first, which is always the array `data`.
    scalar_parameters: usize,
}

impl Program {
    /// A valid program of the default shape.
    pub fn of_size(lines: u32) -> Program {
        generate(&Options { lines, ..Options::default() })
    }

    /// The same in SysY, where a constant sizes every array. No function moves.
    pub fn in_sysy(self) -> Program {
        let text = self.text.replace("[64];", "[SIZE];").replace("main(void)", "main()");
        Program { text: format!("const int SIZE = 64; {text}"), is_sysy: true, ..self }
    }

    pub fn language(&self) -> Language {
        if self.is_sysy { Language::SysY } else { Language::CMinus }
    }
}

pub fn generate(options: &Options) -> Program {
    let mut generator = Generator {
        options,
        rng: Rng::with_seed(options.seed),
        program: Program::default(),
        line: 0,
        locals: Vec::new(),
    };
    while generator.line < options.lines {
        generator.function();
    }
    generator.program.text.push_str("int main(void) {\n    return 0;\n}\n");
    generator.program
}

struct Generator<'a> {
    options: &'a Options,
    rng: Rng,
    program: Program,
    /// The number of the line that is written next.
    line: u32,
    /// The scalar variables in scope, parameters included.
    locals: Vec<&'static str>,
}

impl Generator<'_> {
    fn function(&mut self) {
        let number = self.program.functions.len();
        if number.is_multiple_of(FUNCTIONS_PER_GLOBAL) {
            self.globals(number / FUNCTIONS_PER_GLOBAL);
        }
        let mean = self.options.function_lines;
        let end = self.line.saturating_add(mean / 2).saturating_add(self.rng.u32(..=mean));

        self.locals = LOCALS.to_vec();
        self.rng.shuffle(&mut self.locals);
        self.locals.truncate(self.rng.usize(3..=6));
        let scalar_parameters = self.rng.usize(1..=2);
        let parameters = self.locals[..scalar_parameters].join(", int ");
        let head = format!("int {}(int data[], int {parameters}", name("func", number));
        self.write(0, &format!("/* Routine {number}. */"));
        let parameters_end = Position { line: self.line, column: head.len() as u32 };
        self.write(0, &format!("{head}) {{"));

        let variables = self.locals[scalar_parameters..].to_vec();
        variables.iter().for_each(|variable| self.write(1, &format!("int {variable};")));
        let global = name("glob", number / FUNCTIONS_PER_GLOBAL);
        variables.iter().for_each(|variable| self.write(1, &format!("{variable} = {global};")));
        // The last statement overshoots, and four more lines close the function.
        while self.line + 8 < end {
            self.outer_statement();
        }
        if self.rng.f64() < self.options.error_rate {
            self.mistake();
        }
        self.write(1, &format!("data[0] = {};", self.locals.join(" + ")));

        let return_statement = Position { line: self.line, column: INDENT.len() as u32 };
        let value = self.expression(0);
        self.write(1, &format!("return {value};"));
        self.write(0, "}");
        self.write(0, "");
        let function =
            Function { parameters_end, return_statement, calls: Vec::new(), scalar_parameters };
        self.program.functions.push(function);
    }

    fn globals(&mut self, number: usize) {
        self.write(0, &format!("int {};", name("glob", number)));
        self.write(0, &format!("int {}[64];", name("table", number)));
        self.write(0, "");
    }

    fn mistake(&mut self) {
        let (text, code) = self.pick(&MISTAKES);
        self.program.mistakes.push((self.line, code));
        self.write(1, text);
    }

    fn write(&mut self, depth: usize, line: &str) {
        self.program.text.extend(std::iter::repeat_n(INDENT, depth).chain([line, "\n"]));
        self.line += 1;
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }
}

/// Letters only, since the textbook's names have no digits.
fn name(prefix: &str, mut number: usize) -> String {
    let mut name = prefix.to_owned();
    loop {
        name.push(char::from(b'a' + (number % 26) as u8));
        number /= 26;
        if number == 0 {
            return name;
        }
    }
}
