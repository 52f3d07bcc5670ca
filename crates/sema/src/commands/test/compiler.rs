//! Whether the compiler of `--against` treats one program as it should.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;
use tempfile::tempdir;

use super::comparison::Output;
use super::reference::Bounds;
use super::shell::{self, Attempt};
use super::verdict::{Test, Verdict};

/// With these, a shell says that it could not run a program, or that a signal has ended it.
const SHELL_FAILURES: RangeInclusive<u8> = 126..=192;

pub(super) struct Compiler<'a> {
    pub(super) command: &'a str,
    /// Runs what `command` has made. Without it, `command` also runs the program.
    pub(super) runner: Option<&'a str>,
    pub(super) program: &'a Path,
    pub(super) bounds: Bounds,
}

impl Compiler<'_> {
    /// `why` is the program's first error.
    pub(super) fn rejects(&self, why: &str) -> Result<Test> {
        let attempt = self.execute(self.command, tempdir()?.path(), "")?;
        Ok(match attempt.status {
            Ok(0) => {
                failed(format!("the compiler accepts an invalid program: {why}"), attempt.errors)
            }
            Ok(status) if !SHELL_FAILURES.contains(&status) => Test::PASSED,
            _ => broken("the compiler", attempt),
        })
    }

    pub(super) fn accepts(&self) -> Result<Test> {
        let attempt = self.execute(self.command, tempdir()?.path(), "")?;
        Ok(if attempt.status == Ok(0) { Test::PASSED } else { broken("the compiler", attempt) })
    }

    pub(super) fn prints(
        &self,
        expected: &Output,
        has_result_line: bool,
        input: &str,
    ) -> Result<Test> {
        let scratch = tempdir()?;
        if self.runner.is_some() {
            let compiled = self.execute(self.command, scratch.path(), "")?;
            if compiled.status != Ok(0) {
                return Ok(broken("the compiler", compiled));
            }
        }
        let attempt = self.execute(self.runner.unwrap_or(self.command), scratch.path(), input)?;
        let has_printed_all = attempt.printed.trim_ascii_end() == expected.printed.trim_ascii_end();
        let is_result = |status: u8| {
            let is_wrong_result = has_result_line
                && !SHELL_FAILURES.contains(&status)
                && (has_printed_all || self.runner.is_some());
            status == 0 || status == expected.result || is_wrong_result
        };
        let Some(result) = attempt.status.clone().ok().filter(|&status| is_result(status)) else {
            return Ok(broken(
                if self.runner.is_some() { "the compiled program" } else { "the command" },
                attempt,
            ));
        };
        let transcript = expected.transcript(has_result_line);
        let test = Test::comparing(
            &Output { printed: attempt.printed, result },
            &String::from_utf8_lossy(&transcript),
            has_result_line,
        );
        Ok(if test.verdict == Verdict::Passed { test } else { with_errors(test, attempt.errors) })
    }

    fn execute(&self, command: &str, scratch: &Path, input: &str) -> Result<Attempt> {
        shell::run(command, self.program, &scratch.join("out"), input, self.bounds)
    }
}

fn broken(subject: &str, attempt: Attempt) -> Test {
    let reason = match attempt.status {
        Err(why) => why,
        Ok(status @ (126 | 127)) => format!("{subject} cannot be run (status {status})"),
        Ok(status) if SHELL_FAILURES.contains(&status) => {
            format!("{subject} has crashed (status {status})")
        }
        Ok(status) => format!("{subject} exits with status {status}, though the program is valid"),
    };
    failed(reason, attempt.errors)
}

fn failed(reason: String, errors: String) -> Test {
    with_errors(Test::new(Verdict::Failed, reason), errors)
}

fn with_errors(test: Test, errors: String) -> Test {
    Test { stderr: Some(errors).filter(|errors| !errors.is_empty()), ..test }
}
