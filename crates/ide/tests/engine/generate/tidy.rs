//! Valid programs, laid out as people write them, for tests in which the layout is evidence.

use fastrand::Rng;
use sema_ide::Language;

use super::pick;

/// `$X` stands for any alternative of the rule `X`. The first of each leads to no recursion.
type Rules = &'static [(char, &'static [&'static str])];

#[rustfmt::skip]
const CMINUS: Rules = &[
    ('P', &["int g;\nint t[9];\n\nint f(int x, int a[])\n{\n    int y;\n    int g;\n    int b[4];\n    $L\n    return $E;\n}\n\n\
             void main(void) {\n    int x; int y;\n    int a[4];\n    $L\n}\n"]),
    ('L', &["$S", "$S\n$L", "$S\n$L", "$A $A", "$A /* why */\n$L"]),
    ('S', &["$A", "$A", "$V = $E\n    $O $E;", "$V = $E $O\n    $E;", "output($E\n       $O $E);", "f($E,\n  a);",
            "if ($C) $A", "if ($C)\n    $A", "if ($C) $A\nelse $A", "if ($C)\n    $A\nelse\n    $A",
            "if ($C) {\n    $L\n} else {\n    $L\n}", "while ($C)\n    $A", "while ($C)\n{\n    $L\n}",
            "while ($C)\n{ $A\n  $A\n}"]),
    ('A', &["x = 1;", "$V = $E;", "$V = $E;", "output($E);", "$V = $V = $E;", "$V = input();"]),
    ('C', &["x", "$E < $E", "$E == $E", "f($E, t)"]),
    ('E', &["7", "$V", "$V", "$E $O $E", "($E $O $E)", "f($E, t)"]),
    ('V', &["x", "y", "g", "a[$E]"]),
    ('O', &["+", "-", "*", "/"]),
];

#[rustfmt::skip]
const C: Rules = &[
    ('P', &["#include <stddef.h>\n#define TWICE(n) ((n) * 2)\n\ntypedef struct node {\n    int value;\n    struct node *next;\n} Node;\n\n\
             enum color { RED, GREEN };\nstatic int g = 1,\n           t[3] = { 1, 2, 3 };\nint put(const char *format, ...);\n\n\
             int f(int x, Node *p)\n{\n    Node n = { 0, NULL };\n    size_t y = 0;\n    $L\n    return $E;\n}\n\n\
             void h(Node *p, int x) {\n    Node n;\n    int y = x\n        $O g;\n    $L\n}\n"]),
    ('L', &["$S", "$S\n$L", "$S\n$L", "$A $A", "$A // say why\n$L"]),
    ('S', &["$A", "$A", "$V = $E\n    $O $E;", "$V = $E $O\n    $E;", "put(\"%d\",\n    $E);", "$V = $C\n    ? $E\n    : $E;",
            "if ($C) $A", "if ($C)\n    $A\nelse\n    $A", "if ($C) {\n    $L\n} else if ($C) {\n    $L\n}",
            "while ($C)\n    $A", "do {\n    $L\n} while ($C);", "for (int i = 0; i < $E; i++)\n    $A",
            "switch (x) {\ncase RED:\n    $A\n    break;\ndefault: $A\n}", "{\n    int k = $E,\n        m = $E;\n    x = k + m;\n}"]),
    ('A', &["x = 1;", "$V = $E;", "$V += $E;", "$V++;", "--$V;", "put(\"x\");", "$V = $V = $E;", "p = p->next;", "(void)f($E, &n);"]),
    ('C', &["x", "$E < $E", "$C && $C", "!p", "f($E, p)"]),
    ('E', &["7", "$V", "$V", "$E $O $E", "($E $O $E)", "f($E, p)", "TWICE($E)", "-$V", "(int)sizeof n"]),
    ('V', &["x", "y", "g", "t[$E]", "n.value", "p->value"]),
    ('O', &["+", "-", "*", "|"]),
];

#[rustfmt::skip]
const PL0: Rules = &[
    ('P', &["const ten = 10,\n      one = 1;\nvar x, y;\n\nprocedure p;\nvar y;\nbegin\n    $L\nend;\n\n\
             procedure q;\n    procedure r;\n        $A;\nbegin\n    call r;\n    $L\nend;\n\nbegin\n    call q;\n    $L\nend.\n"]),
    ('L', &["$S", "$S;\n$L", "$S;\n$L", "$A; $A", "$A; { why }\n$L"]),
    ('S', &["$A", "$A", "$V := $E\n    $O $E", "$V := $E $O\n    $E", "if $C then $A", "if $C then\n    $A",
            "if $C then $A else $A", "if $C then $A\nelse $A", "if $C then\n    $A\nelse\n    $A",
            "if $C then\nbegin\n    $L\nend\nelse\nbegin\n    $L\nend", "while $C do\n    $A", "while $C do begin\n    $L\nend"]),
    ('A', &["x := 1", "$V := $E", "$V := $E", "! $E", "? $V", "write($E, $E)", "read($V)", "call p"]),
    ('C', &["odd x", "$E < $E", "$E = $E", "$E # $E"]),
    ('E', &["7", "ten", "$V", "$V", "$E $O $E", "($E $O $E)"]),
    ('V', &["x", "y"]),
    ('O', &["+", "-", "*", "/"]),
];

pub(crate) fn program(random: &mut Rng, language: Language) -> String {
    let rules = match language {
        Language::C99 => C,
        Language::Pl0 => PL0,
        _ => CMINUS,
    };
    let mut text = String::new();
    expand(random, rules, 'P', 7, &mut text);
    text
}

fn expand(random: &mut Rng, rules: Rules, name: char, depth: u32, text: &mut String) {
    let (_, alternatives) = rules.iter().find(|(known, _)| *known == name).unwrap();
    let chosen = if depth == 0 { alternatives[0] } else { pick(random, alternatives) };
    let line = text.rsplit('\n').next().unwrap();
    let new_line = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
    let mut characters = chosen.chars();
    while let Some(character) = characters.next() {
        match character {
            '$' => expand(random, rules, characters.next().unwrap(), depth.saturating_sub(1), text),
            '\n' => text.push_str(&new_line),
            _ => text.push(character),
        }
    }
}
