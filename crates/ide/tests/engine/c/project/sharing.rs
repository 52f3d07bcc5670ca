//! Shared headers give what each unit gives alone, and an index that is kept equals a fresh one.

use std::path::Path;

use fastrand::Rng;
use sema_ide::{Depth, Diagnostic, Index, Project, Settings, Standard, TextSize};

use super::{Disk, index_of, line, settings, sources};
use crate::c::render;
use crate::support::{ShowOnFailure, assert_same, for_seeds};

/// Each place has alternatives. The first is right, and another changes what later ones mean.
const BEFORE: &[&[&str]] = &[
    &["", "#define SIZE 0", "#define SIZE 300", "#define SIZE -1"],
    &["", "#define WIDE", "#define value level", "#define inner_of(x) 0"],
    &[
        "typedef int count;",
        "typedef char *count;",
        "typedef void count;",
        "int count;",
        "typedef struct far count;",
    ],
    &["", "struct far { long a; };", "union far;", "struct inner;", "enum inner { I };"],
    &[
        "",
        "int twice;",
        "static int sum(void);",
        "enum { LAST };",
        "long shared;",
        "int __unique_0;",
    ],
    &[
        "",
        "#pragma pack(1)",
        "#pragma GCC diagnostic ignored \"-Wunused-variable\"",
        "enum { SKIP = __COUNTER__ };",
    ],
];
const TYPES: &[&[&str]] = &[
    &["#ifndef SIZE\n#define SIZE 4\n#endif"],
    &[
        "struct inner { count value; };",
        "struct inner { count other; };",
        "struct inner { const count value; };",
        "",
    ],
    &[
        "typedef struct inner inner_t;",
        "typedef struct inner *inner_t;",
        "typedef union { int value; } inner_t;",
    ],
    &[
        "struct middle { inner_t *to; struct far *far; int (*call)(struct inner *); };",
        "struct middle { inner_t to; int call; };",
    ],
    &[
        "#ifdef WIDE\nstruct outer { struct middle *next; long pad; char bytes[SIZE]; };\n#else\nstruct outer { struct middle *next; char bytes[SIZE]; };\n#endif",
    ],
    &["enum level { FIRST, LAST = SIZE };", "enum level { FIRST, LAST = sizeof (struct far) };"],
    &[
        "_Static_assert(sizeof (struct outer) % 8 == 0, \"\");",
        "_Static_assert(sizeof (struct outer) == 16, \"\");",
    ],
    &["typedef char probe[sizeof ((struct outer *)0)->next->to->value];", ""],
];
const FUNCTIONS: &[&[&str]] = &[
    &["#include \"types.h\"", ""],
    &[
        "#define PASTE(a, b) a##b\n#define UNIQUE(n) PASTE(__unique_, n)\nextern int UNIQUE(__COUNTER__);",
        "enum { NOW = __COUNTER__ };\n_Static_assert(NOW == 0, \"\");",
    ],
    &[
        "static inline count inner_of(struct outer *o) { return o->next->to->value; }",
        "static inline int inner_of(struct outer *o) { return o->bytes[3]; }",
    ],
    &[
        "static inline int twice(count n) { return 2 * n; }",
        "static inline int twice(count n) { int unused; return n; }",
        "int twice();",
    ],
    &[
        "int sum(struct outer *o, count n);",
        "static int sum(struct outer *o, count n);",
        "inline int sum(struct outer *o, count n) { return 0; }",
    ],
    &[
        "",
        "static inline int peek(void) { extern int shared; return shared; }",
        "int shared;",
        "#warning careful",
        "static inline void set(struct inner *i) { i->value = 1; }",
    ],
];
const AFTER: &[&[&str]] = &[
    &[
        "",
        "struct far { int a; };",
        "long shared;",
        "int sum(struct outer *o, count n) { return 1; }",
    ],
    &[
        "",
        "int NAME(struct outer *o) { return inner_of(o) + twice(LAST); }",
        "int NAME(struct outer *o) { return o->next->far->a + sum(o, 1); }",
        "int NAME(struct middle *m) { return m->call(m->to) + m->to->value; }",
        "int NAME(void) { struct middle m = { 0, 0, twice }; inner_t i; return sizeof m + sizeof (probe); }",
        "_Static_assert(__COUNTER__ == 1 && sizeof (probe) == 4, \"\");",
        "int NAME(void) { return sum(0) + twise(1); }",
    ],
];

fn text(random: &mut Rng, places: &[&[&str]], one_in: usize) -> String {
    let choose = |it: &&[&'_ str]| {
        format!("{}\n", it[if random.usize(..one_in) == 0 { random.usize(..it.len()) } else { 0 }])
    };
    places.iter().map(choose).collect()
}

/// Writes a header, or the source of this number.
fn write(random: &mut Rng, disk: &Disk, number: usize) {
    match number {
        0 => disk.write("include/types.h", &text(random, TYPES, 10)),
        1 => disk.write("include/functions.h", &text(random, FUNCTIONS, 4)),
        _ => {
            let after = text(random, AFTER, 1).replace("NAME", &format!("use{number}"));
            disk.write(
                &format!("u{number}.c"),
                &format!("{}#include \"functions.h\"\n{after}", text(random, BEFORE, 6)),
            );
        }
    }
}

fn random_disk(random: &mut Rng, files: usize) -> Disk {
    let disk = Disk::default();
    (0..files).for_each(|number| write(random, &disk, number));
    disk
}

fn assert_shared_equals_alone(disk: &Disk, settings: &Settings, depth: Depth) {
    let project = Project::new(disk.clone(), depth);
    for path in sources(disk) {
        let text = project.text(&path).unwrap();
        let _shown = ShowOnFailure(&text);
        let summary =
            project.summarize(&path, text.clone(), settings, &Default::default()).unwrap();
        let (mut host, shared) = (disk.host(), project.index(vec![summary.clone()]).analysis());
        let (file, alone) = (host.open(&path, &text, settings.clone()).unwrap(), host.analysis());
        let shown = |analysis, all: &[Diagnostic]| {
            Vec::from_iter(all.iter().map(|it| format!("{}{:?}", render(analysis, it), it.help)))
        };
        assert_same(
            &shown(&shared, summary.diagnostics()),
            &shown(&alone, &alone.diagnostics(file).unwrap()),
        );
    }
}

#[test]
fn shared_headers_give_what_each_unit_gives_alone() {
    for_seeds(60, |random| {
        let depth = if random.bool() { Depth::Links } else { Depth::Names };
        assert_shared_equals_alone(&random_disk(random, 18), &settings(), depth);
    });
}

#[test]
fn a_clash_with_a_vetted_declaration_is_found() {
    let inner = |declaration| {
        format!("typedef int call(int);\nstatic inline void f(void) {{ {declaration} }}\n")
    };
    let tags =
        ["struct zz;", "union zz;", "enum zz { Z };", "struct zz *first(void);"].map(String::from);
    let blocks = [
        "int zz(int);",
        "char const *zz(int);",
        "struct s *zz(int);",
        "int (zz)(int);",
        "extern int (*zz)(int);",
        "call zz;",
    ]
    .map(inner);
    for header in tags.iter().chain(&blocks) {
        for clash in ["double zz;", "struct zz *p;", "union zz *p;", "enum zz { Y };"] {
            let include = "#include \"a.h\"\n";
            let (after, before) = (format!("{include}{clash}\n"), format!("{clash}\n{include}"));
            let disk =
                Disk::new(&[("a.h", header), ("a.c", include), ("b.c", &after), ("c.c", &before)]);
            assert_shared_equals_alone(&disk, &settings(), Depth::Links);
        }
    }
}

/// After three units, a header's declarations are known and its `#include`s are remembered.
fn after_plain_units(headers: &[(&str, &str)], plain: &str, last: &str) -> Disk {
    let units = [("a.c", plain), ("b.c", plain), ("c.c", plain), ("d.c", last), ("e.c", plain)];
    Disk::new(&[headers, &units].concat())
}

#[test]
fn a_known_header_is_read_anew_where_it_means_something_else() {
    let header = "struct pair { int (count); } ;\nextern int shown, (size);\n";
    let include = "#include \"a.h\"\n";
    for last in [
        format!("typedef int size;\n{include}"),
        format!("typedef int shown;\n{include}"),
        format!("struct outer {{\nint first;\n{include}}};\n"),
        format!(
            "int f(void) {{\nint count = 0;\n{include}return shown + count; }}\nint *p = &shown;"
        ),
        format!("static\n{include}"),
        format!("#pragma pack(1)\n{include}_Static_assert(_Alignof(struct pair) == 4, \"\");"),
    ] {
        let disk = after_plain_units(&[("a.h", header)], include, &last);
        assert_shared_equals_alone(&disk, &settings(), Depth::Links);
    }
    // With the typedef, the parameter is a function.
    let last = format!("typedef int n;\n{include}int g(void) {{ return f(1); }}\n");
    let disk = after_plain_units(&[("a.h", "int f(int (n));\n")], include, &last);
    assert_shared_equals_alone(&disk, &settings(), Depth::Links);
}

#[test]
fn an_include_of_a_macro_is_not_remembered() {
    let headers =
        [("a.h", "#include CHOSEN\n"), ("one.h", "int x;\n"), ("two.h", "void x(int);\n")];
    let unit =
        |name| format!("#define CHOSEN \"{name}\"\n#include \"a.h\"\nvoid f(void) {{ x = 1; }}\n");
    let disk = after_plain_units(&headers, &unit("one.h"), &unit("two.h"));
    assert_shared_equals_alone(&disk, &settings(), Depth::Links);
}

/// Each line of the golden files in turn is the only marked one in a header that two units read.
#[test]
fn every_kind_of_diagnostic_shows_in_a_shared_header() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../test_data/c");
    for name in
        ["meaning/warnings.c", "meaning/names.c", "constraints/declarations.c", "standards/gnu17.c"]
    {
        let (text, mut settings) =
            (std::fs::read_to_string(folder.join(name)).unwrap(), settings());
        settings.standard = Standard::from_name("gnu17");
        let is_marked = |line: &str| line.ends_with("error */") || line.ends_with("warning */");
        for marked in text.lines().filter(|line| is_marked(line)).step_by(2) {
            let lines = text.lines().filter(|&line| line == marked || !is_marked(line));
            let unit = "#include \"case.h\"\n";
            let disk = Disk::new(&[
                ("case.h", &Vec::from_iter(lines).join("\n")),
                ("a.c", unit),
                ("b.c", unit),
            ]);
            assert_shared_equals_alone(&disk, &settings, Depth::Links);
        }
    }
}

/// The diagnostics, the symbols, and all about each word of one file.
fn answers(index: &Index, disk: &Disk) -> Vec<String> {
    let (mut host, path) = (disk.host(), &sources(disk)[0]);
    let text = disk.0.lock().unwrap()[path].clone();
    let (file, analysis) =
        (host.open(path, &text, settings()).unwrap(), host.analysis().with_index(index.clone()));
    let reports = index.reports().into_iter().flat_map(|it| it.diagnostics);
    let mut answers = Vec::from_iter(reports.map(|it| render(&analysis, it)));
    let symbols = analysis
        .search_project("", usize::MAX)
        .unwrap()
        .into_iter()
        .filter(|it| !it.name.starts_with("__"));
    let mut symbols =
        Vec::from_iter(symbols.map(|it| format!("{} {}", it.name, line(&analysis, it.location))));
    symbols.sort();
    answers.extend(symbols);
    for (offset, _) in text.match_indices([' ', '>', '(']) {
        let offset = TextSize::new(offset as u32 + 1);
        let references =
            analysis.references(file, offset).unwrap().into_iter().map(|it| it.location);
        let definitions =
            analysis.definitions(file, offset).unwrap().into_iter().map(|it| it.location);
        answers.push(format!(
            "{:?}",
            Vec::from_iter(references.chain(definitions).map(|it| (line(&analysis, it), it.range)))
        ));
    }
    answers
}

#[test]
fn after_edits_and_changes_on_disk_the_index_equals_a_fresh_one() {
    for_seeds(12, |random| {
        // The second has the unsaved texts too.
        let (disk, seen) = (random_disk(&mut random.clone(), 7), random_disk(random, 7));
        let mut project = Project::new(disk.clone(), Depth::Names);
        for _ in 0..8 {
            index_of(&project, &seen, &settings());
            let change = Disk::default();
            let number = random.usize(..9);
            write(random, &change, number);
            let (path, text) = change.0.lock().unwrap().pop_first().unwrap();
            let (name, kind) = (path.to_str().unwrap(), random.usize(..5));
            seen.write(name, &text);
            project.set_unsaved(&path, (kind < 2).then(|| text.as_str().into()));
            match kind {
                0 | 1 => {}
                2 if number != 2 => [&disk, &seen].iter().for_each(|it| it.remove(name)),
                _ => disk.write(name, &text),
            }
            match random.bool() {
                true => project.reload(),
                false => project.reload_files(&[path]),
            };
            let fresh = index_of(&Project::new(seen.clone(), Depth::Names), &seen, &settings());
            assert_same(
                &answers(&index_of(&project, &seen, &settings()), &seen),
                &answers(&fresh, &seen),
            );
        }
    });
}

#[test]
fn a_change_reaches_only_the_files_that_looked_for_it() {
    let disk = Disk::new(&[
        ("a.c", "#include \"a.h\"\n"),
        ("b.c", "#include \"b.h\"\n"),
        ("include/a.h", ""),
        ("b.h", ""),
    ]);
    let mut project = Project::new(disk.clone(), Depth::Names);
    let summaries = |project: &Project| {
        ["a.c", "b.c"].map(Path::new).map(|it| {
            project
                .summarize(it, project.text(it).unwrap(), &settings(), &Default::default())
                .unwrap()
        })
    };
    for (path, is_changed) in [
        ("other.h", [false, false]),
        ("b.h", [false, true]),
        ("a.h", [true, false]),
        ("include/a.h", [false, false]),
    ] {
        let before = summaries(&project);
        disk.write(path, "int added;\n");
        project.reload();
        let after = summaries(&project);
        assert_eq!([0, 1].map(|it| before[it] != after[it]), is_changed, "{path}");
    }
}
