//! What the generators of both families need: lines, choices and bounded numbers.

use fastrand::Rng;

use crate::{Generated, Recipe};

/// No variable holds a larger number. It is a prime, so that remainders stay varied.
pub(crate) const STORED: f64 = 10_007.0;
/// No expression has a larger value.
pub(crate) const COMPUTED: f64 = 2e9;
const INPUTS: usize = 3;

pub(crate) struct Writer {
    pub(crate) random: Rng,
    depth: usize,
    lines: Vec<String>,
    input: String,
    /// The positions of the lines before which a statement may stand.
    gaps: Vec<usize>,
}

impl Writer {
    pub(crate) fn new(recipe: Recipe) -> Writer {
        let mut random = Rng::with_seed(recipe.seed);
        let numbers: String =
            (0..INPUTS).map(|_| format!("{}\n", random.i32(-999..1000))).collect();
        let input = if recipe.reads_input && !recipe.is_invalid { numbers } else { String::new() };
        Writer { random, depth: 0, lines: Vec::new(), input, gaps: Vec::new() }
    }

    pub(crate) fn inputs(&self) -> usize {
        self.input.lines().count()
    }

    pub(crate) fn line(&mut self, line: impl AsRef<str>) {
        let indent = if line.as_ref().is_empty() { 0 } else { self.depth };
        self.lines.push("    ".repeat(indent) + line.as_ref());
    }

    pub(crate) fn open(&mut self, line: impl AsRef<str>) {
        self.line(line);
        self.depth += 1;
    }

    pub(crate) fn close(&mut self, line: &str) {
        self.depth -= 1;
        self.line(line);
    }

    /// Ends one block and starts the next, as `} else {` does.
    pub(crate) fn reopen(&mut self, line: &str) {
        self.close(line);
        self.depth += 1;
    }

    /// The next line starts a statement that stands in a list.
    pub(crate) fn mark_gap(&mut self) {
        self.gaps.push(self.lines.len());
    }

    /// Takes `suffix` off the last line.
    pub(crate) fn trim(&mut self, suffix: char) {
        if let Some(last) = self.lines.last_mut() {
            last.truncate(last.trim_end_matches(suffix).len());
        }
    }

    /// Draws 32 bits, so that a seed gives the same program on every machine.
    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.u32(..choices.len() as u32) as usize].clone()
    }

    pub(crate) fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    /// If the recipe asks for an error, one of `mistakes` goes between two statements.
    pub(crate) fn finish(mut self, recipe: Recipe, mistakes: &[&str]) -> Generated {
        if recipe.is_invalid {
            let (gap, mistake) = (self.pick(&self.gaps.clone()), self.pick(mistakes));
            let indent = self.lines[gap].len() - self.lines[gap].trim_start().len();
            self.lines.insert(gap, " ".repeat(indent) + mistake);
        }
        Generated { text: self.lines.join("\n") + "\n", input: self.input }
    }
}

/// `stem` and then `A`, `B`, ..., `BA`. Some dialects allow only letters in names.
pub(crate) fn name(stem: &str, number: usize) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    match number / 26 {
        0 => format!("{stem}{letter}"),
        rest => format!("{}{letter}", name(stem, rest)),
    }
}
