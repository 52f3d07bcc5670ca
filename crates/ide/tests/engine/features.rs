//! What editors ask. In a fixture, `$0` is the cursor; in an answer, `«»` marks a range.

mod assistance;
mod c;
mod dialects;
mod fixes;
mod navigation;
mod pl0;
mod properties;
mod rename;
mod structure;

use expect_test::Expect;
use sema_ide::{Analysis, AnalysisHost, FileId, Language, MainRule, Settings, TextRange, TextSize};

use crate::support::{ShowOnFailure, open, range};

struct Fixture {
    analysis: Analysis,
    file: FileId,
    text: String,
    /// The start of the file if the fixture has no `$0`.
    cursor: TextSize,
}

fn open_fragment(text: &str) -> (AnalysisHost, FileId) {
    let mut settings = Settings::new(Language::CMinus);
    settings.main = Some(MainRule::Optional);
    open(text, settings)
}

impl Fixture {
    fn new(marked: &str) -> Fixture {
        Fixture::opened_by(open_fragment, marked)
    }

    fn opened_by(open: fn(&str) -> (AnalysisHost, FileId), marked: &str) -> Fixture {
        let (text, cursor) = (marked.replace("$0", ""), marked.find("$0").unwrap_or(0));
        let (host, file) = open(&text);
        Fixture { analysis: host.analysis(), file, text, cursor: TextSize::new(cursor as u32) }
    }

    fn whole(&self) -> TextRange {
        range(0, self.text.len())
    }

    /// The text, with each range marked and tagged.
    fn mark(&self, ranges: impl IntoIterator<Item = (TextRange, String)>) -> String {
        let marks = ranges.into_iter().flat_map(|(range, tag)| {
            [(range.start(), "«".to_owned()), (range.end(), format!("{tag}»"))]
        });
        self.insert(marks.collect())
    }

    fn insert(&self, mut marks: Vec<(TextSize, String)>) -> String {
        marks.sort_by_key(|&(offset, _)| offset);
        let mut text = self.text.clone();
        marks.iter().rev().for_each(|(offset, mark)| text.insert_str((*offset).into(), mark));
        text
    }
}

/// Compares each fixture and its answer with the snapshot. CRLF must give the same answers.
#[track_caller]
fn check_each(fixtures: &[&str], expect: Expect, answer: impl Fn(&Fixture) -> String) {
    check_each_with(Fixture::new, fixtures, expect, answer);
}

#[track_caller]
fn check_each_with(
    open: fn(&str) -> Fixture,
    fixtures: &[&str],
    expect: Expect,
    answer: impl Fn(&Fixture) -> String,
) {
    let mut shown = String::new();
    for marked in fixtures {
        let _shown = ShowOnFailure(marked);
        let found = answer(&open(marked));
        let with_crlf = answer(&open(&marked.replace('\n', "\r\n")));
        assert_eq!(with_crlf.replace("\r\n", "\n"), found);
        let found = if found.is_empty() { "nothing" } else { &found };
        shown += &format!("{marked}\n  => {}\n", found.trim_end().replace('\n', "\n     "));
    }
    expect.assert_eq(&shown.lines().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>());
}
