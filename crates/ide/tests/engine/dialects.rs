//! Generated programs, in every dialect and with any features.

use fastrand::Rng;
use sema_ide::{Feature, Language, OprTable, Progress, Recipe, RunOptions, Settings, Severity};

use crate::support::{ShowOnFailure, for_seeds, open};

fn settings(random: &mut Rng) -> Settings {
    let teaching = Vec::from_iter(Language::ALL.iter().filter(|language| !language.is_c()));
    let mut settings = Settings::new(*random.choice(teaching).unwrap());
    let count = random.choice([0, 1, 5, 30]).unwrap();
    settings.features.extend(random.choose_multiple(Feature::ALL, count));
    settings
}

fn recipe(random: &mut Rng) -> Recipe {
    let mut recipe = Recipe::default();
    (recipe.seed, recipe.reads_input) = (random.u64(..), random.bool());
    recipe
}

#[test]
fn a_generated_program_is_valid_and_ends_with_nothing_undefined() {
    for_seeds(150, |random| {
        let settings = settings(random);
        let program = settings.generate(recipe(random)).unwrap();
        let _shown = ShowOnFailure(&program.text);
        let (host, file) = open(&program.text, settings.clone());
        let error = host
            .analysis()
            .diagnostics(file)
            .unwrap()
            .into_iter()
            .find(|it| it.severity == Severity::Error);
        assert_eq!(error, None, "{:?} with {:?}", settings.language, settings.features);

        let (mut options, mut output) = (RunOptions::default(), Vec::new());
        options.strict = true;
        let mut run = host.analysis().pcode(file, OprTable::Default).unwrap().start(&options);
        let end = run.resume(100_000_000, program.input.as_bytes(), &mut output).unwrap();
        assert!(matches!(end, Progress::Finished(_)) && !output.is_empty(), "{end:?}");
    });
}

#[test]
fn an_invalid_one_has_an_error() {
    for_seeds(150, |random| {
        let (settings, mut recipe) = (settings(random), recipe(random));
        recipe.is_invalid = true;
        let text = settings.generate(recipe).unwrap().text;
        let _shown = ShowOnFailure(&text);
        let (host, file) = open(&text, settings);
        assert!(
            host.analysis()
                .diagnostics(file)
                .unwrap()
                .iter()
                .any(|it| it.severity == Severity::Error)
        );
    });
}

#[test]
fn a_damaged_listing_is_refused_or_run_without_harm() {
    for_seeds(40, |random| {
        let settings = settings(random);
        let (mut host, file) = open(&settings.generate(recipe(random)).unwrap().text, settings);
        let pcode = host.analysis().pcode(file, OprTable::Default).unwrap();
        let lines = Vec::from_iter(pcode.instructions().map(|instruction| instruction.to_string()));
        for _ in 0..10 {
            let mut damaged = lines.clone();
            for _ in 0..lines.len() / 50 + 1 {
                let other = random.choice(&lines).unwrap();
                let number = random.choice([-1, 0, 1, 2, 3, 4, 9]).unwrap();
                let is_renumbered = ["lit", "lod", "sto", "lda", "int", "pop"]
                    .contains(&&other[..3])
                    && random.u8(..8) == 0;
                damaged[random.usize(..lines.len())] = if is_renumbered {
                    format!("{} 0 {number}", &other[..3])
                } else {
                    other.clone()
                };
            }
            host.set_text(file, &damaged.join("\n")).unwrap();
            let Ok(listing) = host.analysis().listing(file, OprTable::Default) else { continue };
            let mut run = listing.start(&RunOptions::default());
            run.resume(20_000, "1 2 3".as_bytes(), Vec::new()).unwrap();
            assert!(run.steps() <= 20_000 && run.frames(50).iter().all(|frame| frame.base > 0));
        }
    });
}
