//! In a very large file short items share chunks, and that changes no finding.

use fastrand::Rng;
use sema_db::{Database, Language};
use sema_ide::Settings;
use sema_syntax::Dialect;

use crate::generate::{CMINUS, Generator, PL0};
use crate::support::{ShowOnFailure, assert_same, diagnostics, for_seeds, open, range};

/// From this size on, an item of 255 bytes is short.
const LARGE: usize = 1 << 24;

/// A comment at the end brings `text` to `size`.
fn padded(text: &str, size: usize) -> String {
    format!("{text}\n/*{}*/", "x".repeat(size - text.len() - 5))
}

fn fresh(text: &str, generator: &Generator) -> Vec<String> {
    let (host, file) = open(text, Settings::new(generator.language));
    diagnostics(&host.analysis(), file)
}

/// A chunk gets only so many guesses at what an unknown name was meant to be.
fn without_guesses(diagnostics: Vec<String>) -> Vec<String> {
    let cut = |it: String| it.split(" is not declared").next().unwrap_or_default().to_owned();
    diagnostics.into_iter().map(cut).collect()
}

fn chunks(text: &str, dialect: Dialect) -> usize {
    let mut db = Database::default();
    let language = Language { dialect, extra_builtins: Vec::new(), preprocessing: None };
    db.open_file(language, text, &mut ()).chunks(&db).len()
}

/// Short items that use, declare and repeat the same few names in any order.
fn tangle(random: &mut Rng, items: &[&str], end: &str) -> String {
    let item = |_| {
        let item = items[random.usize(..items.len())];
        ["@", "^"]
            .iter()
            .fold(item.to_owned(), |it, mark| it.replace(mark, &random.u32(..40).to_string()))
    };
    (0..150).map(item).collect::<String>() + end
}

fn cminus(random: &mut Rng) -> String {
    let items = [
        "int g@;\n",
        "int f@(int n) { return g^ + n; }\n",
        "int f@(int n) { int i; i = f^(n); return i + j; }\n",
        "void f@(void) { int j; int g^; f^(1, 2); }\n",
    ];
    tangle(random, &items, "void main(void) { }")
}

fn pl0(random: &mut Rng) -> String {
    let items = [
        "procedure p@; call p^;\n",
        "procedure p@; var i; call P^;\n",
        "procedure q@; g := i + h^;\n",
    ];
    format!("var g;\n{}", tangle(random, &items, "call p1."))
}

type Family = (&'static Generator, Dialect, fn(&mut Rng) -> String);
const FAMILIES: [Family; 2] = [(&CMINUS, Dialect::CMINUS, cminus), (&PL0, Dialect::PL0, pl0)];

#[test]
fn grouping_changes_no_diagnostic() {
    for (generator, dialect, program) in FAMILIES {
        for_seeds(4, |random| {
            let text = program(random);
            let (_shown, large) = (ShowOnFailure(&text), padded(&text, LARGE));
            assert!(chunks(&large, dialect) * 5 < chunks(&text, dialect));
            let [grouped, apart] = [&large, &text].map(|it| without_guesses(fresh(it, generator)));
            assert_same(&grouped, &apart);
        });
    }
}

/// The size stays near [`LARGE`], so some edits change what is short.
#[test]
fn edits_to_groups() {
    for (generator, _, program) in FAMILIES {
        for_seeds(2, |random| {
            let mut text = program(random);
            let mut large = padded(&text, LARGE + 40);
            let (mut host, file) = open(&large, Settings::new(generator.language));
            for _ in 0..8 {
                diagnostics(&host.analysis(), file);
                let (replaced, insert) = generator.edit(random, &text);
                host.edit(file, range(replaced.start, replaced.end), &insert).unwrap();
                text.replace_range(replaced.clone(), &insert);
                large.replace_range(replaced, &insert);
                let _shown = ShowOnFailure(&text);
                assert_same(&diagnostics(&host.analysis(), file), &fresh(&large, generator));
            }
        });
    }
}

#[test]
fn no_guess_is_a_name_from_further_down_in_the_group() {
    let text = "int f(void) { return totl; }\nint total;\nint main(void) { return totl; }";
    let large = padded(text, LARGE);
    assert!(chunks(&large, Dialect::CMINUS) < 3);
    assert_same(&fresh(&large, &CMINUS), &fresh(text, &CMINUS));
}

#[test]
fn unpaired_procedures_are_blamed_apart() {
    let text = "var x;\nprocedure a;\nbegin\n  if x = 1 then begin\n    x := 2\nend;\n\
                procedure b;\nbegin\n  x := 1\n  end\nend;\nbegin call a; call b end.";
    assert_eq!(fresh(text, &PL0).len(), 2);
    assert_same(&fresh(&padded(text, LARGE), &PL0), &fresh(text, &PL0));
}
