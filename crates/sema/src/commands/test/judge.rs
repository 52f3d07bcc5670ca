//! Whether a program, or a compiler on that program, passes a test.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use sema_ide::{FileRange, Hindrance, Pcode, RunOptions, Severity};
use sema_project::Configs;
use serde::Serialize;

use super::Options;
use super::against::{self, Attempt};
use super::cases::Case;
use super::comparison::{Difference, Output};
use super::reference::{self, Bounds, Remark};
use crate::input::{Input, TooLarge};

/// From this status on, a shell says that it could not run a program, or that a signal ended it.
const SHELL_FAILURE: u8 = 126;
const LAST_SIGNAL: u8 = 128 + 64;

pub(super) struct Judge<'a> {
    pub(super) options: &'a Options,
    pub(super) configs: &'a Configs,
    /// The cases of `--cases`.
    pub(super) shared: Option<&'a [Case]>,
}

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
    const PASSED: Test = Test {
        case: None,
        verdict: Verdict::Passed,
        reason: None,
        difference: None,
        warning: None,
        stderr: None,
    };

    fn new(verdict: Verdict, reason: impl Into<String>) -> Test {
        Test { verdict, reason: Some(reason.into()), ..Test::PASSED }
    }

    fn comparing(output: &Output, expected: &str, has_result_line: bool) -> Test {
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

    fn of_trouble(error: &anyhow::Error) -> Test {
        Test::new(
            if error.is::<TooLarge>() { Verdict::Failed } else { Verdict::Error },
            format!("{error:#}"),
        )
    }
}

impl Judge<'_> {
    pub(super) fn program(&self, path: &Path) -> Program {
        let tests = self.tests(path).unwrap_or_else(|error| vec![Test::of_trouble(&error)]);
        Program { file: path.to_string_lossy().into_owned(), tests }
    }

    fn tests(&self, path: &Path) -> Result<Vec<Test>> {
        let (input, compiled) = self.options.program.compile(path, self.configs)?;
        let compiled = match compiled {
            Ok(pcode) => Ok(pcode),
            Err(hindrance) => Err((hindrance == Hindrance::Errors, describe(&input, &hindrance)?)),
        };
        let own = self.shared.is_none().then(|| Case::beside(path, self.options)).transpose()?;
        let cases = Vec::from_iter(
            self.shared.unwrap_or(own.as_slice()).iter().map(|case| (case, input.clone())),
        );
        let each = cases.into_par_iter().map(|(case, input)| {
            let test = match (&self.options.against, &compiled) {
                (None, _) if case.expected.is_none() => {
                    Ok(Test::new(Verdict::Skipped, "there is no .out file"))
                }
                (None, Ok(pcode)) => self.on_machine(&input, pcode, case),
                (None, Err((_, why))) => {
                    Ok(Test::new(Verdict::Failed, format!("it does not compile: {why}")))
                }
                (Some(command), Err((true, why))) => self.rejected_by(command, path, why),
                (Some(command), _) if self.options.check_only => self.accepted_by(command, path),
                (Some(_), Err((false, why))) => Ok(Test::new(Verdict::Skipped, why)),
                (Some(command), Ok(pcode)) => self.run_by(command, path, &input, pcode, case),
            };
            Test {
                case: case.name.clone(),
                ..test.unwrap_or_else(|error| Test::of_trouble(&error))
            }
        });
        Ok(each.collect())
    }

    fn bounds(&self) -> Bounds {
        Bounds { output: self.options.max_output, time: self.options.timeout }
    }

    fn reference(&self, pcode: &Pcode, case: &Case) -> reference::Run {
        let mut options = RunOptions::default();
        (options.max_steps, options.strict) = (Some(self.options.max_steps), self.options.strict);
        reference::run(pcode, &case.input, &options, self.bounds())
    }

    fn on_machine(&self, input: &Input, pcode: &Pcode, case: &Case) -> Result<Test> {
        let run = self.reference(pcode, case);
        let test = match run.failure {
            Some(Remark { message, location }) => {
                Test::new(Verdict::Failed, placed(input, location, &message)?)
            }
            None => Test::comparing(
                &run.output,
                case.expected.as_deref().unwrap_or_default(),
                pcode.has_result_line(),
            ),
        };
        Ok(Test {
            warning: run.undefined.map(|it| placed(input, it.location, &it.message)).transpose()?,
            ..test
        })
    }

    fn rejected_by(&self, command: &str, path: &Path, why: &str) -> Result<Test> {
        let attempt = against::run(command, path, "", self.bounds())?;
        let test = match &attempt.status {
            Ok(0) => {
                Test::new(Verdict::Failed, format!("the command accepts an invalid program: {why}"))
            }
            Ok(status @ SHELL_FAILURE..=LAST_SIGNAL) => {
                Test::new(Verdict::Failed, crashed(*status))
            }
            Ok(_) => Test::PASSED,
            Err(why) => Test::new(Verdict::Failed, why),
        };
        Ok(with_errors(test, attempt.errors))
    }

    fn accepted_by(&self, command: &str, path: &Path) -> Result<Test> {
        let attempt = against::run(command, path, "", self.bounds())?;
        let test = match attempt.status {
            Ok(0) => Test::PASSED,
            Ok(status) => Test::new(Verdict::Failed, refused(status)),
            Err(why) => Test::new(Verdict::Failed, why),
        };
        Ok(with_errors(test, attempt.errors))
    }

    fn run_by(
        &self,
        command: &str,
        path: &Path,
        input: &Input,
        pcode: &Pcode,
        case: &Case,
    ) -> Result<Test> {
        let run = self.reference(pcode, case);
        if let Some(Remark { message, location }) = run.undefined.or(run.failure) {
            return Ok(Test::new(
                Verdict::Skipped,
                format!("its output is not defined: {}", placed(input, location, &message)?),
            ));
        }
        let Attempt { printed, errors, status } =
            against::run(command, path, &case.input, self.bounds())?;
        let has_result_line = pcode.has_result_line();
        let test = match status {
            Err(why) => Test::new(Verdict::Failed, why),
            // With a result line any status can be a result, so only an error message tells of a refusal.
            Ok(status)
                if status != 0
                    && status != run.output.result
                    && !(has_result_line && errors.is_empty()) =>
            {
                Test::new(Verdict::Failed, refused(status))
            }
            Ok(result) => {
                let expected = run.output.transcript(has_result_line);
                Test::comparing(
                    &Output { printed, result },
                    &String::from_utf8_lossy(&expected),
                    has_result_line,
                )
            }
        };
        Ok(with_errors(test, errors))
    }
}

fn with_errors(test: Test, errors: String) -> Test {
    Test {
        stderr: Some(errors).filter(|errors| test.verdict == Verdict::Failed && !errors.is_empty()),
        ..test
    }
}

fn refused(status: u8) -> String {
    match status {
        SHELL_FAILURE..=LAST_SIGNAL => crashed(status),
        _ => format!("the command exits with status {status} on a valid program"),
    }
}

fn crashed(status: u8) -> String {
    let what = if status < 128 { "cannot be run" } else { "has crashed" };
    format!("the command {what} (status {status})")
}

/// The first error.
fn describe(input: &Input, hindrance: &Hindrance) -> Result<String> {
    match hindrance {
        Hindrance::UnknownBuiltin { location, .. } | Hindrance::Malformed { location, .. } => {
            placed(input, *location, &hindrance.to_string())
        }
        Hindrance::Errors
            if let Some(error) = input
                .analysis
                .diagnostics(input.file)?
                .iter()
                .find(|it| it.severity == Severity::Error) =>
        {
            placed(input, error.location, &error.message)
        }
        _ => Ok(hindrance.to_string()),
    }
}

fn placed(input: &Input, location: FileRange, message: &str) -> Result<String> {
    Ok(format!("line {}: {message}", input.span(location)?.line))
}
