//! What a run has printed, and where that departs from what was expected.
//!
//! Blanks at the end of a line, and empty lines at the end, do not count.

use serde::Serialize;

/// In characters, on either side of the first that differs.
const CONTEXT: usize = 40;

#[derive(Default)]
pub(crate) struct Output {
    pub(super) printed: Vec<u8>,
    /// Of `main`, modulo 256.
    pub(super) result: u8,
}

#[derive(Serialize)]
pub(super) struct Difference {
    /// Counts from 1.
    pub(super) line: usize,
    /// None is the end of the output.
    pub(super) expected: Option<String>,
    pub(super) found: Option<String>,
}

impl Output {
    /// As a `.out` file has it.
    pub(crate) fn transcript(&self, has_result_line: bool) -> Vec<u8> {
        if !has_result_line {
            return self.printed.clone();
        }
        let newline =
            if self.printed.last().is_some_and(|&last| last != b'\n') { "\n" } else { "" };
        [&self.printed, format!("{newline}{}\n", self.result).as_bytes()].concat()
    }

    pub(super) fn difference_from(
        &self,
        expected: &str,
        has_result_line: bool,
    ) -> Option<Difference> {
        let transcript = self.transcript(has_result_line);
        let found = String::from_utf8_lossy(&transcript);
        let [mut expected, found] = [expected, &found]
            .map(|text| Vec::from_iter(text.trim_end().lines().map(str::trim_end)));
        // Some contests write the result in full.
        let result = expected
            .last()
            .and_then(|line| line.parse::<i32>().ok())
            .map(|result| (result as u8).to_string());
        if let (true, Some(last), Some(result)) = (has_result_line, expected.last_mut(), &result) {
            *last = result;
        }
        let position = (0..expected.len().max(found.len()))
            .find(|&line| expected.get(line) != found.get(line))?;
        let (expected, found) = (expected.get(position).copied(), found.get(position).copied());
        let same = expected
            .unwrap_or_default()
            .chars()
            .zip(found.unwrap_or_default().chars())
            .take_while(|(a, b)| a == b)
            .count();
        let excerpt = |line| around(line, same);
        Some(Difference {
            line: position + 1,
            expected: expected.map(excerpt),
            found: found.map(excerpt),
        })
    }
}

fn around(line: &str, column: usize) -> String {
    let mut rest = line.chars().skip(column.saturating_sub(CONTEXT));
    let shown: String = rest.by_ref().take(2 * CONTEXT).collect();
    let [before, after] =
        [column > CONTEXT, rest.next().is_some()].map(|is_cut| if is_cut { "..." } else { "" });
    format!("{before}{shown}{after}")
}
