//! The examples that `sema explain` prints do what they claim.

use std::path::Path;

use sema_ide::{AnalysisHost, Code, Depth, Language, Level, Project, Settings};
use sema_syntax::limits::MAX_NESTING;

use crate::support::codes;

const LIBRARY: &str = include_str!("../../../../test_data/flow/library.h");

/// Puts the real thing in place of what an example can only hint at.
fn spelled_out(example: &str) -> String {
    let [open, close] = ["(", ")"].map(|bracket| bracket.repeat(MAX_NESTING as usize));
    example.replace('␀', "\0").replacen('…', &open, 1).replacen('…', &close, 1)
}

/// An example of C may start with `/* --pedantic */`, and has a `list.h` and a small C library.
fn codes_of_example(example: &str, language: Language) -> Vec<Code> {
    let mut settings = Settings::new(language);
    settings.pedantic = example.starts_with("/* --pedantic */");
    if example.contains("/* main.c */") {
        return codes_of_files(example, &settings);
    }
    settings.levels.insert(Code::RedundantCondition, Level::Warn);
    settings.system_include_paths = Some(vec!["/library".into()]);
    let mut host = AnalysisHost::new().with_file_system(|path: &Path| match path.to_str() {
        Some("/library/stdio.h" | "/library/stdlib.h" | "/library/string.h") => {
            Ok(LIBRARY.to_owned())
        }
        _ => Err(std::io::ErrorKind::NotFound.into()),
    });
    host.open("list.h", "int length(void);\n", Settings::new(Language::C99)).unwrap();
    let file = host.open("example", example, settings).unwrap();
    host.analysis().diagnostics(file).unwrap().iter().map(|it| it.code).collect()
}

/// Each file starts with a comment that has its name.
fn codes_of_files(example: &str, settings: &Settings) -> Vec<Code> {
    let project = Project::new(|_: &Path| Err(std::io::ErrorKind::NotFound.into()), Depth::Links);
    let files = example.split("/* ").filter_map(|file| file.split_once(" */"));
    let summaries = files.map(|(name, text)| {
        project.summarize(name.as_ref(), text, settings, &Default::default()).unwrap()
    });
    let index = project.index(summaries.collect());
    index.reports().iter().flat_map(|it| &it.diagnostics).map(|it| it.code).collect()
}

#[test]
fn each_wrong_example_breaks_its_rule_alone_and_each_right_one_none() {
    let mut faults = Vec::new();
    let both =
        |&code: &Code| [(code, code.explanation()), (code, code.explanation_in(Language::Pl0))];
    for (code, explanation) in Code::ALL.iter().flat_map(both) {
        assert!(explanation.rule.ends_with('.'), "{code} has no rule");
        let [wrong, right] = [&spelled_out(explanation.wrong), explanation.right]
            .map(|example| codes_of_example(example, explanation.language));
        if wrong != [code] || !right.is_empty() {
            faults.push(format!("{code}: {wrong:?}, then {right:?}"));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_program_file_is_one_error() {
    let bytes = b"\x7FELF\x02\x01\x01\0\0\0;\xFF\xFE}{\0\x03>\0@\x10;";
    assert_eq!(codes(&String::from_utf8_lossy(bytes), Language::CMinus), [Code::BinaryFile]);
}

#[test]
fn undecodable_bytes_matter_only_outside_comments() {
    let check = |bytes: &[u8]| codes(&String::from_utf8_lossy(bytes), Language::CMinus);
    assert_eq!(check(b"/* fun\xE7\xE3o */ void main(void) { }"), []);
    assert_eq!(check(b"int pre\xE7o; void main(void) { }"), [Code::InvalidEncoding]);
}
