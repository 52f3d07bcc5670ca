//! Opening a text, and writing down every answer about it.

use std::fmt::Write;

use fastrand::Rng;
use sema_ide::{
    Analysis, AnalysisHost, Code, ColumnUnit, Diagnostic, FileId, FileRange, Language,
    SemanticToken, Settings, TextRange, TextSize, TokenStyle, TreeOptions, TreeView,
};

pub(crate) fn open(text: &str, settings: Settings) -> (AnalysisHost, FileId) {
    let mut host = AnalysisHost::new();
    let file = host.open("test.cm", text, settings).unwrap();
    (host, file)
}

pub(crate) fn codes(text: &str, language: Language) -> Vec<Code> {
    let (host, file) = open(text, Settings::new(language));
    host.analysis().diagnostics(file).unwrap().iter().map(|it| it.code).collect()
}

pub(crate) fn range(start: usize, end: usize) -> TextRange {
    TextRange::new(TextSize::new(start as u32), TextSize::new(end as u32))
}

/// Runs `case` with each of `count` seeds, and names the one that fails.
pub(crate) fn for_seeds(count: u64, case: impl Fn(&mut Rng)) {
    let factor = std::env::var("SEMA_SEEDS").map_or(1, |factor| factor.parse().unwrap());
    for seed in 0..count * factor {
        let run = std::panic::AssertUnwindSafe(|| case(&mut Rng::with_seed(seed)));
        assert!(std::panic::catch_unwind(run).is_ok(), "seed {seed} fails");
    }
}

/// Prints a text if the test fails while this is alive.
pub(crate) struct ShowOnFailure<'a>(pub(crate) &'a str);

impl Drop for ShowOnFailure<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the text was {:?}", self.0);
        }
    }
}

/// For any text: its safe fixes apply together, and none is left once the host has applied them.
pub(crate) fn check_safe_fixes(host: &mut AnalysisHost, file: FileId) {
    let (text, fixes) = (host.analysis().text(file), host.analysis().safe_fixes(file));
    host.apply(&Vec::from_iter(fixes.unwrap().into_iter().flat_map(|fix| fix.edits))).unwrap();
    host.set_text(file, &text.unwrap()).unwrap();
    host.apply_safe_fixes(file).unwrap();
    assert_eq!(host.apply_safe_fixes(file), Ok(0));
}

pub(crate) fn render(analysis: &Analysis, diagnostic: &Diagnostic) -> String {
    let span = |FileRange { file, range }| {
        let [start, end] = [range.start(), range.end()].map(|offset| {
            let position = analysis.position(file, offset, ColumnUnit::Character).unwrap();
            format!("{}:{}", position.line + 1, position.column + 1)
        });
        format!("{start}-{end}")
    };
    let Diagnostic { code, severity, message, location, .. } = diagnostic;
    let mut shown = format!("{} {}: {message} [{code}]\n", span(*location), severity.name());
    if let Some(label) = &diagnostic.label {
        writeln!(shown, "    label: {label}").unwrap();
    }
    for related in &diagnostic.related {
        writeln!(shown, "    related {}: {}", span(related.location), related.message).unwrap();
    }
    if let Some(help) = &diagnostic.help {
        writeln!(shown, "    help: {help}").unwrap();
    }
    shown
}

pub(crate) fn diagnostics(analysis: &Analysis, file: FileId) -> Vec<String> {
    analysis.diagnostics(file).unwrap().iter().map(|it| render(analysis, it)).collect()
}

/// Every answer about `file`, in a form that does not depend on its id.
pub(crate) fn answers(analysis: &Analysis, file: FileId) -> Vec<String> {
    let mut answers = diagnostics(analysis, file);
    let mut reported = analysis.first_diagnostics(file, 3).unwrap();
    reported.extend(analysis.syntax_diagnostics(file).unwrap());
    for style in [TokenStyle::Standard, TokenStyle::Course] {
        let lexed = analysis.tokens(file, style).unwrap();
        answers.push(format!("{:?}", lexed.tokens));
        reported.extend(lexed.diagnostics);
    }
    answers.extend(reported.iter().map(|it| render(analysis, it)));

    let id = format!("{file:?}");
    let tables = analysis.scope_tables(file).unwrap();
    answers.extend(tables.iter().map(|table| format!("{table:?}").replace(&id, "")));
    for view in [TreeView::Concrete, TreeView::Abstract, TreeView::Hir] {
        for node in analysis.tree(file, &TreeOptions::new(view)).unwrap() {
            let places = (node.location.range, node.declaration.map(|it| it.range));
            let node = (node.depth, node.kind, node.role, node.text, node.ty, places);
            answers.push(format!("{node:?}"));
        }
    }
    answers
}

/// The answers that are kept in sections, in a form that does not depend on the id of `file`.
pub(crate) fn sections(analysis: &Analysis, file: FileId) -> Vec<String> {
    let (id, unit) = (format!("{file:?}"), ColumnUnit::Utf16);
    let mut answers = Vec::new();
    for section in analysis.semantic_token_sections(file, unit).unwrap() {
        assert_eq!(section.start, analysis.position(file, section.range.start(), unit).unwrap());
        let placed = |it: &SemanticToken| (it.range + section.range.start(), it.kind);
        let tokens = section.items.iter().map(|it| (placed(it), it.access, it.is_global));
        answers.extend(tokens.map(|token| format!("{token:?}")));
    }
    let outline = analysis.outline(file).unwrap();
    answers.extend(outline.iter().map(|item| format!("{item:?}").replace(&id, "")));
    answers.extend(analysis.folds(file).unwrap().iter().map(|fold| format!("{fold:?}")));
    answers
}

/// Shows the first difference only, since the lists are long.
#[track_caller]
pub(crate) fn assert_same(actual: &[String], expected: &[String]) {
    for index in 0..actual.len().max(expected.len()) {
        assert_eq!(actual.get(index), expected.get(index), "answer {index}");
    }
}
