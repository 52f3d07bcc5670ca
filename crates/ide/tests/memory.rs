//! Memory is flat over many edits and many files. A binary of its own, since it counts every
//! allocation.

use std::alloc::System;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use sema_ide::{AnalysisHost, ColumnUnit, FileId, Language, Settings, TextRange, TextSize};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// In each text, `@` stands for a number that makes it one that was never seen before.
struct Sample {
    language: Language,
    item: &'static str,
    ending: &'static str,
    /// Before what, and the text.
    insertions: &'static [(&'static str, &'static str)],
}

const SAMPLES: [Sample; 3] = [
    Sample {
        language: Language::CMinus,
        item: "int f@(int x) {\n    return f0(x) + @;\n}\n",
        ending: "int last[@];\n",
        insertions: &[
            ("return", "x = name@ + @;"),
            ("int x", "int p@, "),
            ("int f", "int new@(void) { return @; }\n"),
            ("int f", "int table@[@];\n"),
            ("return", "{"),
            ("return", "/*"),
        ],
    },
    Sample {
        language: Language::C99,
        item: "int f@(int x) {\n    return f0(x) + @;\n}\n",
        ending: "#include \"end@.h\"\ntypedef struct s@ { int m[@]; } T@;\nT@ *v(const T@ *);\n",
        insertions: &[
            ("return", "x = name@ + @;"),
            ("int x", "int p@, "),
            ("int f", "#define M@(a) a + @\n"),
            ("int f", "#include \"new@.h\"\n"),
            ("int f", "typedef struct tag { int m@; } *T;\n"),
            ("return", "enum e { E@ } v@;"),
            ("int f", "#if C@\n"),
            ("int f", "#line @ \"n@.c\"\n"),
            ("int f", "#pragma push_macro(\"P@\")\n#pragma pack(push, 1)\n"),
            ("int f", "#define x y@\n"),
            ("int f", "typedef struct tag@ { int m[@]; } *T@;\n"),
            ("int f", "union u@ { int m; } u; int g(void) { return u.m; }\n"),
            ("int x", "char (*rows)[@], "),
            ("return", "enum e@ { E@ } v@[@];"),
            ("return", "/*"),
        ],
    },
    Sample {
        language: Language::Pl0,
        item: "procedure f@;\nvar x;\nbegin x := @ end;\n",
        ending: "call f0.\n",
        insertions: &[
            ("x :=", "name@ := @;"),
            ("x;", "v@, "),
            ("procedure", "procedure new@; call f0;\n"),
            ("x :=", "begin "),
            ("x :=", "{"),
        ],
    },
];

fn numbered(pattern: &str, number: usize) -> String {
    pattern.replace('@', &number.to_string())
}

impl Sample {
    fn text(&self, first: usize) -> String {
        let items = (first..first + 12).map(|number| numbered(self.item, number));
        items.chain([numbered(self.ending, first)]).collect()
    }
}

fn host() -> AnalysisHost {
    AnalysisHost::new()
        .with_file_system(|path: &Path| Ok(format!("int {};", path.file_stem().unwrap().display())))
}

/// Caches and tables may fill during the first `warm` rounds. Peaks are compared, since unused
/// spellings are freed only now and then.
#[track_caller]
fn assert_flat(language: Language, [warm, measured]: [usize; 2], mut round: impl FnMut(usize)) {
    let mut most_bytes = |rounds: std::ops::Range<usize>| {
        let bytes_after = |number| {
            round(number);
            let stats = ALLOCATOR.stats();
            stats.bytes_allocated - stats.bytes_deallocated
        };
        rounds.map(bytes_after).max().unwrap()
    };
    let (before, after) = (most_bytes(0..warm), most_bytes(warm..warm + measured));
    assert!(after < before + 20_000, "{language:?}: {before} bytes grew to {after}");
}

fn ask_for_sections(host: &AnalysisHost, file: FileId) {
    let (analysis, unit) = (host.analysis(), ColumnUnit::Utf16);
    analysis.outline_sections(file, unit).unwrap();
    analysis.fold_sections(file, unit).unwrap();
    analysis.semantic_token_sections(file, unit).unwrap();
}

static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

#[test]
fn memory_is_flat_over_ten_thousand_edits() {
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    for sample in &SAMPLES {
        let (text, mut host, mut random) = (sample.text(0), host(), fastrand::Rng::with_seed(0));
        let file = host.open("test", &text, Settings::new(sample.language)).unwrap();
        assert_flat(sample.language, [3_000, 5_000], |round| {
            let (before, insert) = sample.insertions[round % sample.insertions.len()];
            let insert = numbered(insert, round);
            let (start, _) = text.match_indices(before).nth(random.usize(..12)).unwrap();
            let inserted = TextRange::at(TextSize::new(start as u32), TextSize::of(&insert));
            for (range, new) in [(TextRange::empty(inserted.start()), &*insert), (inserted, "")] {
                host.edit(file, range, new).unwrap();
                host.analysis().diagnostics(file).unwrap();
                // Asking now and then keeps the test short, and leaves outdated sections about.
                if round % 16 == 0 {
                    ask_for_sections(&host, file);
                }
            }
        });
    }
}

#[test]
fn memory_is_flat_over_a_thousand_files() {
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    for sample in &SAMPLES {
        let mut host = host();
        assert_flat(sample.language, [200, 1_000], |round| {
            let (text, settings) = (sample.text(12 * round), Settings::new(sample.language));
            let file = host.open(numbered("file@", round), &text, settings).unwrap();
            host.analysis().diagnostics(file).unwrap();
            host.analysis().semantic_tokens(file, TextRange::up_to(TextSize::of(&text))).unwrap();
            ask_for_sections(&host, file);
            host.close(file).unwrap();
        });
    }
}

#[test]
fn memory_is_flat_over_a_thousand_hosts() {
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    for sample in &SAMPLES {
        assert_flat(sample.language, [200, 1_000], |round| {
            let (mut host, text) = (host(), sample.text(12 * round));
            let file = host.open("test", &text, Settings::new(sample.language)).unwrap();
            host.analysis().diagnostics(file).unwrap();
        });
    }
}

#[test]
fn memory_is_flat_while_a_typedef_of_many_prototypes_is_retyped() {
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    // The name is too long for the tree builder's cache, which takes thousands of rounds to fill.
    let typedef = |round: usize| format!("typedef struct s{round:070} {{ int m; }} T;");
    let prototypes: String = (1..=200).map(|number| numbered("T f@(T (*)[@]);", number)).collect();
    let text = format!("{}\n{prototypes}\nint g(void) {{ return f1(0).m; }}\n", typedef(0));
    let mut host = host();
    let file = host.open("test", &text, Settings::new(Language::C99)).unwrap();
    assert_flat(Language::C99, [1_000, 10_000], |round| {
        host.edit(file, TextRange::up_to(TextSize::of(&typedef(0))), &typedef(round)).unwrap();
        assert_eq!(host.analysis().diagnostics(file).unwrap(), []);
    });
}
