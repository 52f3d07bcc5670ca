//! How a test has ended.

use serde::Serialize;

use super::comparison::{Difference, Output};
use crate::input::TooLarge;

#[derive(Serialize)]
pub(super) struct Program {
    pub(super) file: String,
    pub(super) tests: Vec<Test>,
}

#[derive(Serialize)]
pub(super) struct Test {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) case: Option<String>,
    pub(super) verdict: Verdict,
    /// Why it has not passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) difference: Option<Difference>,
    /// The first use of an undefined value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) warning: Option<String>,
    /// The start of what the command wrote to standard error, if it has failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) stderr: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verdict {
    Passed,
    Failed,
    /// Nothing says what the right output is.
    Skipped,
    /// It could not be tried.
    Error,
}

impl Test {
    pub(super) const PASSED: Test = Test {
        case: None,
        verdict: Verdict::Passed,
        reason: None,
        difference: None,
        warning: None,
        stderr: None,
    };

    pub(super) fn new(verdict: Verdict, reason: impl Into<String>) -> Test {
        Test { verdict, reason: Some(reason.into()), ..Test::PASSED }
    }

    pub(super) fn comparing(output: &Output, expected: &str, has_result_line: bool) -> Test {
        let Some(difference) = output.difference_from(expected, has_result_line) else {
            return Test::PASSED;
        };
        let printed_lines = output.printed.split_inclusive(|&byte| byte == b'\n').count();
        let reason = match difference.line {
            line if has_result_line
                && line > printed_lines
                && line == expected.trim_end().lines().count() =>
            {
                "the result of `main` differs".into()
            }
            line => format!("line {line} of the output differs"),
        };
        Test { difference: Some(difference), ..Test::new(Verdict::Failed, reason) }
    }

    pub(super) fn of_trouble(error: &anyhow::Error) -> Test {
        Test::new(
            if error.is::<TooLarge>() { Verdict::Failed } else { Verdict::Error },
            format!("{error:#}"),
        )
    }
}
