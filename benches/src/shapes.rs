//! Programs that are large in one way each.

/// Each time that this stands in a program, it is one error.
pub(crate) const MISTAKE: &str = "wrong";

/// A program is its `parts` in order. In a part with `@`, that stands for each number from 1 on, and
/// `^` for the one before it.
pub(crate) struct Shape {
    pub(crate) name: &'static str,
    pub(crate) extension: &'static str,
    parts: &'static [&'static str],
}

const fn shape(
    name: &'static str,
    extension: &'static str,
    parts: &'static [&'static str],
) -> Shape {
    Shape { name, extension, parts }
}

const MAIN: &str = "int main(void) { return 0; }\n";
const FUNCTIONS: &[&str] = &[
    "int f0(int n) { return n; }\n",
    "int f@(int n) {\n    int i;\n    i = 0;\n    while (i < n) {\n        if (i > @)\n            n = n - f^(i);\n        i = i + 1;\n    }\n    return n;\n}\n",
    MAIN,
];
const ONE_FUNCTION: &[&str] = &[
    "int start;\nint main(void) {\n    int x;\n    x = start;\n",
    "    if (x < @) x = x + ^;\n",
    "    return x;\n}\n",
];
const GLOBALS: &[&str] = &["int g@;\n", MAIN];
const LOCALS: &[&str] =
    &["int main(void) {\n", "    int v@;\n", "    v@ = 1;\n", "    return 0;\n}\n"];
const ONE_LINE: &[&str] = &["int f@(int n) { return n + @; } ", MAIN];
const ERRORS: &[&str] = &["int f@(int n) {\n    n = n + wrong;\n    return n;\n}\n", MAIN];
const UNDECLARED: &[&str] = &["int main(void) {\n", "    wrong@ = 1;\n", "    return 0;\n}\n"];

#[rustfmt::skip]
const SHAPES: &[Shape] = &[
    shape("Many procedures", "pl0", &[
        "const ten = 10;\nvar n;\nprocedure p0; n := 0;\n",
        "procedure p@;\nvar i;\n    procedure step;\n        i := i + 1;\nbegin\n    i := 0;\n    while i < n do\n    begin\n        if i mod ten = 0 then\n            n := n - @\n        else\n            call p^;\n        call step\n    end\nend;\n",
        "call p1.\n",
    ]),
    shape("One huge statement", "pl0", &["var x;\nbegin\n    read x;\n", "    if x < @ then x := x + ^;\n", "end.\n"]),
    shape("Many globals", "pl0", &["var g0", ",\n    g@", ";\nbegin\n    g0 := 0", ";\n    g@ := g^", "\nend.\n"]),
    shape("Many functions", "cm", FUNCTIONS),
    shape("Many functions", "c", FUNCTIONS),
    shape("One huge function", "cm", ONE_FUNCTION),
    shape("One huge function", "c", ONE_FUNCTION),
    shape("Many globals", "cm", GLOBALS),
    shape("Many globals", "c", GLOBALS),
    shape("Many locals in a scope", "cm", LOCALS),
    shape("Many locals in a scope", "c", LOCALS),
    shape("A huge initialiser", "c", &["struct p { int x, y; } table[] = {\n", "    { @, .y = ^ },\n", "};\n"]),
    shape("A table of bytes", "c", &["int table[] = {\n", "  0x1f, 0x8b, 0x08, 0x00, 0xd2, 0x4e, 0x07, 0x61, 0x02, 0x03, 0xec, @,\n", "};\n"]),
    shape("One very long line", "cm", ONE_LINE),
    shape("One very long line", "c", ONE_LINE),
    shape("An error in each function", "cm", ERRORS),
    shape("An error in each function", "c", ERRORS),
    shape("Different undeclared names", "cm", UNDECLARED),
    shape("Different undeclared names", "c", UNDECLARED),
];

/// Those whose name and extension contain `filter`.
pub(crate) fn matching(filter: &str) -> impl Iterator<Item = &'static Shape> {
    SHAPES.iter().filter(move |it| format!("{}.{}", it.name, it.extension).contains(filter))
}

impl Shape {
    /// What has no line ends counts each repetition as a line.
    pub(crate) fn with_lines(&self, lines: usize) -> String {
        let height: usize = self.repeated_parts().map(|it| it.matches('\n').count()).sum();
        self.text(lines / height.max(1))
    }

    /// The shortest that has at least so many.
    pub(crate) fn with_bytes(&self, bytes: usize) -> String {
        let (mut size, mut repetitions) = (self.text(0).len(), 0);
        while size < bytes {
            repetitions += 1;
            size += self.repeated_parts().map(|it| numbered(it, repetitions).len()).sum::<usize>();
        }
        self.text(repetitions)
    }

    fn repeated_parts(&self) -> impl Iterator<Item = &&str> {
        self.parts.iter().filter(|part| part.contains('@'))
    }

    fn text(&self, repetitions: usize) -> String {
        let count = |part: &str| if part.contains('@') { repetitions } else { 1 };
        self.parts.iter().flat_map(|it| (1..=count(it)).map(|n| numbered(it, n))).collect()
    }
}

fn numbered(part: &str, number: usize) -> String {
    part.replace('@', &number.to_string()).replace('^', &(number - 1).to_string())
}
