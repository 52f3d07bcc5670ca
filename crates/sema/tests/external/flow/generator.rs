//! Random functions with small numbers, so that many of their tests are decided and many have faults.
//! Each is written twice, line by line: plain for sema, and with probes for gcc.

use fastrand::Rng;

/// The first six are in both languages.
pub(super) const PROBED: [&str; 9] = ["m", "n", "a", "b", "i", "g", "u", "s.x", "s.y"];

/// Small enough to have summaries.
const HELPERS: &str = "int three(void) { return 3; }
int same(int k) { return k; }
int sign(int k) { if (k > 0) return 1; return 0; }
void reset(void) { g = 0; }
void bump(int k) { if (k > 1) g = k; }
void clear(int w[]) { w[1] = 0; }
int next(int k) { return k + 1; }
int global(void) { return g; }
void count(void) { g = g + 1; }
void relay(int k) { bump(k); if (k == 0) reset(); }
";
const HELPERS_OF_C: &str = "struct pair { int x, y; };
void put(int *to, int k) { *to = k; }
void put_if(int *to, int k) { if (k == 1) *to = 0; }
void both(int *one, int *other) { *one = 1; *other = 2; }
void turn(struct pair *it) { int x = it->x; it->x = it->y; it->y = x; }
void set_x(struct pair *it, int *other) { it->x = 3; *other = 4; g = it->y; }
int y_of(struct pair *it) { return it->y; }
";
const EFFECTS: &[&str] =
    &["reset()", "bump(m)", "bump(2)", "clear(v)", "output(m)", "count()", "relay(0)", "relay(n)"];
const EFFECTS_OF_C: &[&str] = &[
    "touch(&a)",
    "touch(p)",
    "poke()",
    "p = &a",
    "p = &v[1]",
    "p = &g",
    "p = &i",
    "p = &s.x",
    "p = &w.whole",
    "put(p, 2)",
    "put(&b, n)",
    "put_if(p, 1)",
    "put_if(&a, 0)",
    "both(p, &a)",
    "both(&s.y, p)",
    "turn(&s)",
    "set_x(&s, p)",
    "s = t",
    "t = s",
    "w.low = 1",
    "w.whole = m",
    "w.pair = s",
    "b = w.whole",
    "b = w.low",
    "b = y_of(&s)",
];
const FOR_C: &str = "int input(void); void output(int), touch(int *), poke(void);\n";

#[derive(Default)]
pub(super) struct Program {
    pub(super) text: String,
    pub(super) twin: String,
}

/// The plain text, and that of the twin.
type Both = [String; 2];

fn join(parts: &[&Both], form: impl Fn(&[&str]) -> String) -> Both {
    [0, 1].map(|version| form(&Vec::from_iter(parts.iter().map(|part| part[version].as_str()))))
}

fn alike(text: impl ToString) -> Both {
    [text.to_string(), text.to_string()]
}

pub(super) fn program(rng: Rng, functions: usize, is_c: bool) -> Program {
    let mut generator =
        Generator { rng, is_c, program: Program::default(), line: 0, loops: 0, can_fault: true };
    let helpers = [HELPERS, if is_c { HELPERS_OF_C } else { "" }].concat();
    generator.program.text = ["int g;\n", if is_c { FOR_C } else { "" }, &helpers].concat();
    (generator.program.twin, generator.line) = (helpers, generator.program.text.lines().count());
    (0..functions).for_each(|number| generator.function(number));
    let names = String::from_iter((0..functions).map(|number| format!("f{number}, ")));
    generator.program.text += if is_c { "" } else { "void main(void) { }\n" };
    generator.program.twin += &format!("int (*const functions[])(int, int) = {{ {names}0 }};\n");
    generator.program
}

struct Generator {
    rng: Rng,
    is_c: bool,
    program: Program,
    line: usize,
    /// How many are open.
    loops: usize,
    /// A line has at most one divisor or subscript.
    can_fault: bool,
}

impl Generator {
    fn write(&mut self, [plain, twin]: Both) {
        self.program.text += &(plain + "\n");
        self.program.twin += &(twin + "\n");
        (self.line, self.can_fault) = (self.line + 1, true);
    }

    /// `expression` with its line's probe before it.
    fn probed(&self, [plain, twin]: Both) -> Both {
        let names = &PROBED[..if self.is_c { 9 } else { 6 }];
        [
            plain,
            format!(
                "(probe({}, {}, (long[]){{{}}}), {twin})",
                self.line,
                names.len(),
                names.join(", ")
            ),
        ]
    }

    fn write_around(&mut self, before: &str, expression: Both, after: &str) {
        self.write(join(&[&self.probed(expression)], |it| format!("{before}{}{after}", it[0])));
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn function(&mut self, number: usize) {
        self.write(alike(format!("int f{number}(int m, int n) {{")));
        self.write([
            " int a; int b; int i; int v[4];".into(),
            "int a = UNSET, b = UNSET, i = UNSET, v[4] = {UNSET, UNSET, UNSET, UNSET};".into(),
        ]);
        if self.is_c {
            self.write(alike(
                " unsigned char u = 2; struct pair s = {1}, t = {2, m}; int *p = &s.y;",
            ));
            self.write(alike(
                " union { int whole; char low; struct pair pair; } w; w.whole = 256;",
            ));
        }
        for name in ["a", "b", "i", "v[0]", "v[1]", "v[2]", "v[3]"] {
            if self.rng.u8(..10) < 8 {
                let value = self.pick(&["0", "1", "3", "m", "input()"]);
                self.write_around(" ", alike(format!("{name} = {value}")), ";");
            }
        }
        for position in 0..self.rng.usize(3..6) {
            if self.is_c && position == 2 {
                self.write(alike(" again: ;"));
            }
            let depth = self.rng.u8(1..=3);
            self.statement(depth);
        }
        let result = self.expression(1);
        self.write_around(" return ", result, ";");
        self.write(alike("}"));
    }

    fn block(&mut self, depth: u8) {
        (0..self.rng.u8(1..=2)).for_each(|_| self.statement(depth));
    }

    fn statement(&mut self, depth: u8) {
        match self.rng.u8(..if depth == 0 { 12 } else { 22 }) {
            0..7 => {
                let (place, value) = (self.place(), self.expression(2));
                // The place is worked out after the value, as the twin's calls may be.
                self.write_around(
                    " ",
                    [
                        format!("{} = {}", place[0], value[0]),
                        format!("({{ int value = {}; {} = value; }})", value[1], place[1]),
                    ],
                    ";",
                );
            }
            7..9 => self.step(),
            9 | 10 => {
                let call = if self.is_c && self.rng.bool() {
                    self.pick(EFFECTS_OF_C)
                } else {
                    self.pick(EFFECTS)
                };
                self.write_around(" ", alike(call), ";");
            }
            11 => self.jump(),
            12..17 => {
                let condition = self.condition();
                self.write_around(" if (", condition, ") {");
                self.block(depth - 1);
                if self.rng.bool() {
                    self.write(alike(" } else {"));
                    self.block(depth - 1);
                }
                self.write(alike(" }"));
            }
            17 if self.is_c => self.switch(depth - 1),
            _ => self.repetition(depth - 1),
        }
    }

    fn step(&mut self) {
        let (name, change) = (self.variable(), self.pick(&["+ 1", "+ 1", "- 1", "+ 2"]));
        self.write_step(name, change);
    }

    fn write_step(&mut self, name: &str, change: &str) {
        let old = self.read(alike(name));
        self.write_around(" ", join(&[&old], |it| format!("{name} = {} {change}", it[0])), ";");
    }

    fn jump(&mut self) {
        let jumps = ["return 0;", "goto again;", "break;", "continue;"];
        let jump = self.pick(
            &jumps[..if !self.is_c {
                1
            } else if self.loops == 0 {
                2
            } else {
                4
            }],
        );
        let condition = self.condition();
        self.write_around(" if (", condition, ")");
        self.write(alike(format!(" {jump}")));
    }

    fn switch(&mut self, depth: u8) {
        let value = self.expression(0);
        self.write_around(" switch (", value, ") {");
        for label in
            &[" case 0:", " case 1:", " case 2 ... 3:", " default:"][..self.rng.usize(2..=4)]
        {
            self.write(alike(label));
            self.block(depth);
            let ending = self.pick(&[" break;", " break;", " ;"]);
            self.write(alike(ending));
        }
        self.write(alike(" }"));
    }

    /// Most count, and any may have its counter changed inside.
    fn repetition(&mut self, depth: u8) {
        let (counter, rises) = (self.variable(), self.rng.u8(..4) > 0);
        let start = self.pick(if rises { &["0", "0", "1", "m"] } else { &["3", "4", "n", "5"] });
        self.write_around(" ", alike(format!("{counter} = {start}")), ";");
        let test = self.pick(if rises {
            &["< 4", "<= 4", "< n", "!= 4", "< 3"]
        } else {
            &["> 0", ">= 0", "> m", "!= 0", "> 1"]
        });
        let condition = |this: &mut Self| match this.rng.u8(..6) {
            0 => this.condition(),
            _ => this.tested(join(&[&this.read(alike(counter))], |it| format!("{} {test}", it[0]))),
        };
        let tests_last = self.is_c && self.rng.u8(..4) == 0;
        if tests_last {
            self.write(alike(" do {"));
        } else {
            let condition = condition(self);
            self.write_around(" while (", condition, ") {");
        }
        self.loops += 1;
        self.block(depth);
        self.loops -= 1;
        let change = if rises { self.pick(&["+ 1", "+ 1", "+ 2"]) } else { "- 1" };
        self.write_step(counter, change);
        if tests_last {
            let condition = condition(self);
            self.write_around(" } while (", condition, ");");
        } else {
            self.write(alike(" }"));
        }
    }

    fn condition(&mut self) -> Both {
        let first = self.comparison();
        match self.pick(&["", "", "&&", "||"]) {
            operator if self.is_c && !operator.is_empty() => {
                join(&[&first, &self.comparison()], |it| format!("{} {operator} {}", it[0], it[1]))
            }
            _ => first,
        }
    }

    fn comparison(&mut self) -> Both {
        let (name, operator) = (self.variable(), self.pick(&["<", "<=", ">", ">=", "==", "!="]));
        let left = if self.rng.u8(..4) == 0 { self.expression(1) } else { self.read(alike(name)) };
        let right =
            if self.rng.u8(..3) == 0 { self.expression(0) } else { alike(self.rng.u8(..5)) };
        self.tested(join(&[&left, &right], |it| format!("{} {operator} {}", it[0], it[1])))
    }

    fn tested(&self, [plain, twin]: Both) -> Both {
        let twin = format!("tested({}, {twin}, \"{plain}\")", self.line);
        [plain, twin]
    }

    fn read(&self, [plain, twin]: Both) -> Both {
        let twin = format!("reading({}, {twin}, \"{plain}\")", self.line);
        [plain, twin]
    }

    fn variable(&mut self) -> &'static str {
        let count = if self.is_c && self.rng.bool() { 9 } else { 6 };
        self.pick(&PROBED[..count])
    }

    fn place(&mut self) -> Both {
        match self.rng.u8(..10) {
            0..2 if std::mem::take(&mut self.can_fault) => {
                let [plain, twin] = self.expression(1);
                [format!("v[{plain}]"), format!("v[subscript({}, {twin})]", self.line)]
            }
            2 if self.is_c => alike("*p"),
            _ => alike(self.variable()),
        }
    }

    fn expression(&mut self, depth: u8) -> Both {
        match self.rng.u8(..if depth == 0 { 8 } else { 14 }) {
            0..2 => alike(self.rng.u8(..5)),
            2..7 => {
                let place = self.place();
                self.read(place)
            }
            7 => alike(self.pick(&[
                "input()", "three()", "same(m)", "sign(n)", "same(2)", "sign(0)", "next(1)",
                "global()",
            ])),
            8 if std::mem::take(&mut self.can_fault) => {
                let ([a, b], [plain, twin]) = (self.expression(depth - 1), self.expression(0));
                let operator = self.pick(&["/", "%"][..if self.is_c { 2 } else { 1 }]);
                [
                    format!("({a} {operator} {plain})"),
                    format!("({b} {operator} divisor({}, {twin}))", self.line),
                ]
            }
            _ => {
                let operator = self
                    .pick(&["+", "-", "+", "*", "<", "&", "|"][..if self.is_c { 7 } else { 5 }]);
                join(&[&self.expression(depth - 1), &self.expression(0)], |it| {
                    format!("({} {operator} {})", it[0], it[1])
                })
            }
        }
    }
}
