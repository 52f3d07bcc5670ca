//! Items that depend on each other are typed, moved and removed. After every key, the diagnostics
//! are those of a fresh host.

use fastrand::Rng;
use sema_ide::{AnalysisHost, FileId, Language, Settings};

use crate::support::{ShowOnFailure, assert_same, diagnostics, for_seeds, open, range};

/// Each `@` stands for one of a few digits, so that items use, repeat and contradict each other.
const CMINUS: &[&str] = &[
    "int g@;",
    "float g@[4];",
    "int f@(int n) { return g@ + n; }",
    "int f@(int n) {\n    int i;\n    i = f@(n);\n    return i + total@;\n}",
    "void f@(void) { f@(1, 2); }",
    "int total@;",
    "#define total@ 1",
    "void main(void) { output(f@(g@)); }",
];

const PL0: &[&str] = &[
    "var g@, H@;",
    "const k@ = @;",
    "procedure p@; call P@;",
    "procedure p@; var i@; g@ := i@ / k@;",
    "procedure q@; begin h@ := G@; ! i@ end;",
    "begin call q@; ! g@ end.",
];

const C: &[&str] = &[
    "struct s@ { int a@; char b@; };",
    "struct s@ { const long b@; struct s@ inner; int a@[]; };",
    "struct s@ { union { int a@; T@ b@; }; struct s@ *next; };",
    "union __attribute__((transparent_union)) s@ { int *a@; T@ b@; };",
    "struct s@;",
    "typedef struct s@ T@;",
    "typedef char T@[E@];",
    "enum { E@ = sizeof(struct s@) };",
    "struct s@ v@;",
    "struct s@ *p@, w@ = { .b@ = 1, 2 };",
    "_Static_assert(sizeof(T@) > 8, \"\");",
    "static int f@(T@ *);",
    "inline int f@(T@ *p) { static int n; return p->a@ + n; }",
    "int g@(void) { return f@(&v@) + p@->next->b@; }",
    "void h@(struct s@ *p, union s@ u) { *p = v@; p->a@ = 1; h@(p, 0); }",
    "void k@(int n) {\n    switch (n) { case (long)&((struct s@ *)0)->b@: case 4: case E@:; }\n}",
    "void m@(void) { extern long v@; }",
];

struct Session {
    host: AnalysisHost,
    file: FileId,
    text: String,
    settings: Settings,
}

impl Session {
    fn new(language: Language, text: String) -> Session {
        let settings = Settings::new(language);
        let (host, file) = open(&text, settings.clone());
        Session { host, file, text, settings }
    }

    fn edit(&mut self, start: usize, end: usize, new: &str) {
        self.host.edit(self.file, range(start, end), new).unwrap();
        self.text.replace_range(start..end, new);
    }

    fn assert_fresh(&self) {
        let (_shown, (fresh, file)) =
            (ShowOnFailure(&self.text), open(&self.text, self.settings.clone()));
        assert_same(
            &diagnostics(&self.host.analysis(), self.file),
            &diagnostics(&fresh.analysis(), file),
        );
    }
}

fn item(random: &mut Rng, patterns: &[&str]) -> String {
    let pattern = random.choice(patterns).unwrap().chars();
    pattern.map(|it| if it == '@' { random.char('0'..='2') } else { it }).chain(['\n']).collect()
}

fn check_typing(language: Language, patterns: &[&str], random: &mut Rng) {
    let mut session = Session::new(language, (0..16).map(|_| item(random, patterns)).collect());
    for _ in 0..12 {
        let lines = session.text.match_indices('\n').map(|(end, _)| end + 1);
        let starts = Vec::from_iter([0].into_iter().chain(lines));
        let line = random.usize(..starts.len());
        let (start, end) = (starts[line], *starts.get(line + 1).unwrap_or(&starts[line]));
        let new = item(random, patterns);
        match random.u32(..8) {
            0 => {
                for (at, key) in (start..).zip(new.chars()) {
                    session.edit(at, at, &key.to_string());
                    session.assert_fresh();
                }
            }
            1 => session.edit(start, end, ""),
            2 => session.edit(start, end, &new),
            3 => {
                let moved = [&session.text[start..], &session.text[..start]].concat();
                session.edit(0, session.text.len(), &moved);
            }
            4 | 5 if let Some(digit) = session.text[start..end].rfind(['0', '1', '2']) => {
                session.edit(start + digit, start + digit + 1, &random.char('0'..='2').to_string());
            }
            6 if let Some(brace) = session.text[start..end].find('{') => {
                session.edit(start + brace + 1, start + brace + 1, " long b1;");
            }
            _ => session.edit(start, start, &new),
        }
        // Some changes pile up before anything is asked.
        if random.u32(..4) > 0 {
            session.assert_fresh();
        }
    }
}

#[test]
fn in_cminus() {
    for_seeds(60, |random| check_typing(Language::CMinus, CMINUS, random));
}

#[test]
fn in_pl0() {
    for_seeds(60, |random| check_typing(Language::Pl0, PL0, random));
}

#[test]
fn in_c() {
    for_seeds(60, |random| check_typing(Language::C99, C, random));
}

/// Each new item halves the gap between two orders, until its neighbours must be spread.
#[test]
fn many_items_at_one_place() {
    for (language, patterns) in
        [(Language::CMinus, CMINUS), (Language::Pl0, PL0), (Language::C99, C)]
    {
        let random = &mut Rng::with_seed(0);
        let mut session = Session::new(language, (0..6).map(|_| item(random, patterns)).collect());
        let mut at = session.text.find('\n').unwrap() + 1;
        for count in 0..160 {
            let new = item(random, patterns);
            session.edit(at, at, &new);
            at += if count < 80 { 0 } else { new.len() };
            session.assert_fresh();
        }
    }
}
