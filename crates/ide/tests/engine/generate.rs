//! Random programs, and random damage to them.

mod pl0;
pub(crate) mod tidy;

use std::ops::Range;

use fastrand::Rng;
use sema_ide::{Code, Feature, Language, Level, MainRule, Recipe, Settings};

pub(crate) use self::pl0::PL0;

/// What a property test needs to know of a language.
pub(crate) struct Generator {
    pub(crate) language: Language,
    /// Valid, with this many functions.
    pub(crate) program: fn(&mut Rng, usize) -> String,
    fragments: &'static [&'static str],
    /// Where chunks meet, and where a change reaches other chunks.
    landmarks: &'static [&'static str],
}

pub(crate) const CMINUS: Generator = Generator {
    language: Language::CMinus,
    program,
    fragments: FRAGMENTS,
    landmarks: &["{", "}", "\n}", ";", "/*", "*/", "\n", "int", "(", ")"],
};

pub(crate) const SYSY: Generator = Generator {
    language: Language::SysY,
    program: |random, size| of_course(Language::SysY, random, size),
    ..CMINUS
};

pub(crate) const CMM: Generator = Generator {
    language: Language::CMinusMinus,
    program: |random, size| of_course(Language::CMinusMinus, random, size),
    ..CMINUS
};

/// Its first declarations depend on one another.
fn of_course(language: Language, random: &mut Rng, functions: usize) -> String {
    let mut recipe = Recipe::default();
    (recipe.seed, recipe.functions) = (random.u64(..), functions.min(1));
    let start = match language {
        Language::SysY => {
            "const int x = 2, a[x] = {3, x};\nconst int g0 = a[0] * x;\nint g1[g0][x];\nint f0(int b[][2]) { return f0(g1) + b[0][x - 1]; }\n"
        }
        _ => {
            "struct x { int a[2]; };\nstruct g0 { struct x a; float f1; } g1;\nint f0(struct x b) { return f0(g1.a) + b.a[1]; }\n"
        }
    };
    start.to_owned() + &Settings::new(language).generate(recipe).unwrap().text
}

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "{", "}", "{", "}", "\n}", "\n    }", "(", ")", "[", "]", ";", ";", ",", "=", "*", "/", "-",
    "/*", "*/", "/* note */", "//", "//*", "#", "\"", "'", "\\", ".", "..", "...", ":", "?", "<",
    "\n", "\r", "\r\n", "\n    ", " ", "\t", "\u{FEFF}", "\u{A0}", "\u{FFFD}",
    "é", "变", "😀", "；", "｛", "｝", "（", "）", "“", "”", "１", "≤", "@", "!", "&&", "++", "+=",
    "int ", "void ", "float ", "if ", "else ", "while ", "return ", "retrun ", "for ", "do ",
    "struct ", "enum ", "char ", "const ", "switch ", "case ", "goto ", "break;", "sizeof",
    "x", "a", "f0", "f1", "f2", "g0", "main", "output", "0", "1.5", "1e+", "99999999999",
    "int x;", "int g0;", "\nfloat g1[2];", "int y, ", "(void)", "[]", "f0(x, a)", "missing(1);",
    "\nint f1(int x) {", "\nvoid f0(void) { }\n", "int f2(int x, int a[]);", "void main(void)",
];

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

pub(crate) fn soup(random: &mut Rng, longest: usize) -> String {
    CMINUS.soup(random, longest)
}

pub(crate) fn edit(random: &mut Rng, text: &str) -> (Range<usize>, String) {
    CMINUS.edit(random, text)
}

pub(crate) fn settings(random: &mut Rng) -> Settings {
    let mut settings = Settings::new(pick(random, Language::ALL));
    settings.forward_calls = random.bool();
    let features = pick(random, &[0, 0, 3, 20]);
    settings.features.extend(random.choose_multiple(Feature::ALL, features));
    settings.main = pick(random, &[None, None, Some(MainRule::Optional), Some(MainRule::Last)]);
    let level = pick(random, &[Level::Allow, Level::Warn, Level::Deny]);
    settings.levels.insert(Code::UnusedVariable, level);
    if random.bool() {
        settings.add_builtin("void missing(int x)").unwrap();
    }
    settings
}

impl Generator {
    /// Fragments in any order.
    pub(crate) fn soup(&self, random: &mut Rng, longest: usize) -> String {
        (0..random.usize(..=longest)).map(|_| pick(random, self.fragments)).collect()
    }

    /// A range of `text`, and what to put there.
    pub(crate) fn edit(&self, random: &mut Rng, text: &str) -> (Range<usize>, String) {
        let place = |random: &mut Rng| text.floor_char_boundary(random.usize(..=text.len()));
        let span = |start: usize, len: usize| start..text.floor_char_boundary(start + len);
        let start = place(random);
        match random.u32(..20) {
            0..=6 => (span(start, 0), self.soup(random, 2)),
            7..=9 => (span(start, random.usize(..6)), self.soup(random, 1)),
            10 => (span(start, random.usize(..200)), String::new()),
            11 => (span(start, 0), text[span(place(random), random.usize(..200))].to_owned()),
            12 => (span(pick(random, &[0, text.len()]), 0), self.soup(random, 3)),
            _ => {
                let target = pick(random, self.landmarks);
                let found = text[start..].find(target).map_or(start, |distance| start + distance);
                let range = span(found, target.len());
                let range =
                    pick(random, &[[0, 0], [0, 1], [1, 1]]).map(|at| [range.start, range.end][at]);
                (range[0]..range[1], self.soup(random, 1))
            }
        }
    }
}

/// A valid `cminus` program, laid out neatly or at random. It may draw warnings.
pub(crate) fn program(random: &mut Rng, functions: usize) -> String {
    let mut writer = Writer { random, text: String::new(), defined: 0 };
    for index in 0..functions {
        let ty = pick(writer.random, &["int", "float"]);
        writer.line(0, &format!("{ty} g{index} ;"));
        writer.line(0, &format!("{ty} f{index} ( int x , int a [ ] )"));
        writer.defined += 1;
        writer.block(0);
    }
    writer.line(0, "void main ( void ) { int a [ 4 ] ; output ( f0 ( 1 , a ) ) ; }");
    let text = writer.text;
    match random.u32(..4) {
        0 => text.replace('\n', "\r\n"),
        1 => {
            let gaps = [" ", " ", "\n", "\n  ", "\r", "\n\t\t", "/* } é😀 */", "\n/* int f() { */"];
            text.split_whitespace().flat_map(|token| [token, pick(random, &gaps)]).collect()
        }
        _ => text,
    }
}

struct Writer<'a> {
    random: &'a mut Rng,
    text: String,
    /// How many functions and globals are in scope.
    defined: usize,
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, line: &str) {
        self.text += &format!("{}{line}\n", "    ".repeat(depth));
    }

    fn block(&mut self, depth: usize) {
        self.line(depth, "{");
        // C's keywords and near misses of our own are legal names.
        let local = pick(self.random, &["y", "for", "char", "do", "struct", "case", "retrun"]);
        self.line(depth + 1, &format!("int {local} ;"));
        for _ in 0..self.random.usize(..4) {
            self.statement(depth + 1, local);
        }
        self.line(depth, "}");
    }

    fn statement(&mut self, depth: usize, local: &str) {
        let value = self.expression(2, local);
        match self.random.u32(..if depth < 3 { 7 } else { 4 }) {
            0 => self.line(depth, &format!("{local} = {value} ;")),
            1 => self.line(depth, &format!("output ( {value} ) ;")),
            2 => self.line(depth, &format!("return {value} ;")),
            3 => self.line(depth, &format!("{value} ;")),
            4 => self.block(depth),
            5 => {
                self.line(depth, &format!("while ( {value} )"));
                self.block(depth);
            }
            _ => {
                self.line(depth, &format!("if ( {value} )"));
                self.statement(depth + 1, local);
                self.line(depth, "else");
                self.statement(depth + 1, local);
            }
        }
    }

    fn expression(&mut self, depth: usize, local: &str) -> String {
        let global = self.random.usize(..self.defined);
        let choice = self.random.u32(..if depth > 0 { 8 } else { 3 });
        let operator = pick(self.random, &["+", "-", "*", "/"]);
        let mut operand = || self.expression(depth - 1, local);
        match choice {
            0 => local.to_owned(),
            1 => format!("g{global}"),
            2 => pick(self.random, &["x", "0", "7", "1.5"]).to_owned(),
            3 => format!("a [ {} ]", operand()),
            4 => format!("f{global} ( {} , a )", operand()),
            5 => format!("( {} < {} )", operand(), operand()),
            _ => format!("{} {operator} {}", operand(), operand()),
        }
    }
}
