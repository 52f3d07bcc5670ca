//! What holds for any one text.

use std::io;
use std::ops::Range;

use sema_ide::{
    Analysis, Error, FileId, Hindrance, Language, OprTable, RunOptions, Settings, Severity,
    TextSize, TokenStyle, TreeOptions, TreeView,
};

use crate::{answers, open, settings};

/// For the languages that are also formatted and run.
pub fn check_program(data: &[u8], languages: &[Language]) {
    let (settings, data) = settings(data, languages);
    let text = String::from_utf8_lossy(data);
    let (host, file) = open(&text, "", &settings);
    let analysis = host.analysis();
    check_text(&analysis, file, &text);
    check_layout(&analysis, file, &settings);
    check_run(&analysis, file);
}

/// The tree spells the text, and every place in an answer lies in it.
pub fn check_text(analysis: &Analysis, file: FileId, text: &str) {
    let nodes = analysis.tree(file, &TreeOptions::new(TreeView::Concrete)).unwrap();
    assert_eq!(nodes.into_iter().filter_map(|node| node.text).collect::<String>(), text);
    let mut offsets = Vec::from([2, 3, 4].map(|part| TextSize::new(text.len() as u32 * part / 4)));
    let mistakes = analysis.first_diagnostics(file, 2).unwrap().into_iter().map(|it| it.location);
    offsets.extend(mistakes.filter(|it| it.file == file).map(|it| it.range.start()));
    answers(analysis, file, &offsets);
}

/// Formatting keeps every token, and changes nothing a second time.
fn check_layout(analysis: &Analysis, file: FileId, settings: &Settings) {
    let Ok(formatted) = analysis.formatted(file) else { return };
    let (host, again) = open(&formatted, "", settings);
    assert_eq!(spellings(&host.analysis(), again), spellings(analysis, file));
    assert_eq!(host.analysis().formatted(again), Ok(formatted));
}

/// A program without errors compiles, and does the same whether it is run or traced.
fn check_run(analysis: &Analysis, file: FileId) {
    let pcode = match analysis.pcode(file, OprTable::default()) {
        Ok(pcode) => pcode,
        Err(Error::CannotCompile(Hindrance::Errors)) => {
            let diagnostics = analysis.diagnostics(file).unwrap();
            return assert!(diagnostics.iter().any(|it| it.severity == Severity::Error));
        }
        Err(error) => return assert_eq!(error, Error::CannotCompile(Hindrance::NoMain)),
    };
    assert!(pcode.instructions().all(|it| analysis.excerpt(it.location).is_ok()));
    let mut options = RunOptions::default();
    options.max_steps = Some(2_000);
    let (input, mut run, mut traced) = (&b"7 -3 0 2147483647 1.5 x"[..], Vec::new(), Vec::new());
    let run_error = pcode.run(input, &mut run, &options).unwrap();
    let traced_error = pcode.trace(input, &mut traced, &options, |_| io::Result::Ok(())).unwrap();
    assert_eq!((run, run_error), (traced, traced_error));
}

fn spellings(analysis: &Analysis, file: FileId) -> Vec<String> {
    let text = analysis.text(file).unwrap();
    let tokens = analysis.tokens(file, TokenStyle::Standard).unwrap().tokens;
    // A quote that is left open in the notes after a PL/0 program takes in the blanks at their end.
    let end = text.trim_end().len();
    let spelling = |token: Range<usize>| text[token.start.min(end)..token.end.min(end)].to_owned();
    tokens.iter().map(|token| spelling(token.range.into())).collect()
}
