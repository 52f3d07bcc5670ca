//! Which tests a program has, and what the machine says of each.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use sema_ide::{FileRange, Hindrance, Pcode, RunOptions, Severity};
use sema_project::Configs;

use super::Options;
use super::cases::Case;
use super::compiler::Compiler;
use super::reference::{self, Bounds, Remark};
use super::verdict::{Program, Test, Verdict};
use crate::input::Input;

pub(super) struct Judge<'a> {
    pub(super) options: &'a Options,
    pub(super) configs: &'a Configs,
    /// The cases of `--cases`.
    pub(super) shared: Option<&'a [Case]>,
}

enum Compiled {
    Runnable(Pcode),
    /// With its first error.
    Invalid(String),
    /// It is valid, and the machine cannot run it.
    Unrunnable(String),
}

impl Judge<'_> {
    pub(super) fn program(&self, path: &Path) -> Program {
        let tests = self.tests(path).unwrap_or_else(|error| vec![Test::of_trouble(&error)]);
        Program { file: path.to_string_lossy().into_owned(), tests }
    }

    fn tests(&self, path: &Path) -> Result<Vec<Test>> {
        let (input, compiled) = self.options.program.compile(path, self.configs)?;
        let compiled = match compiled {
            Ok(pcode) => Compiled::Runnable(pcode),
            Err(hindrance @ Hindrance::Errors) => Compiled::Invalid(describe(&input, &hindrance)?),
            Err(hindrance) => Compiled::Unrunnable(describe(&input, &hindrance)?),
        };
        let own = self.shared.is_none().then(|| Case::beside(path, self.options)).transpose()?;
        let cases = Vec::from_iter(
            self.shared.unwrap_or(own.as_slice()).iter().map(|case| (case, input.clone())),
        );
        let each = cases.into_par_iter().map(|(case, input)| {
            let test = match self.options.against.as_deref() {
                Some(command) => {
                    let compiler = Compiler {
                        command,
                        runner: self.options.run.as_deref(),
                        program: path,
                        bounds: self.bounds(),
                    };
                    self.of_compiler(&compiler, &input, &compiled, case)
                }
                None => self.of_program(&input, &compiled, case),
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

    fn reference(&self, pcode: &Pcode, case: &Case, strict: bool) -> reference::Run {
        let mut options = RunOptions::default();
        (options.max_steps, options.strict) = (Some(self.options.max_steps), strict);
        reference::run(pcode, case.input.as_deref().unwrap_or_default(), &options, self.bounds())
    }

    fn of_program(&self, input: &Input, compiled: &Compiled, case: &Case) -> Result<Test> {
        let Some(expected) = &case.expected else {
            return Ok(Test::new(Verdict::Skipped, "there is no .out file"));
        };
        let pcode = match compiled {
            Compiled::Runnable(pcode) => pcode,
            Compiled::Invalid(why) | Compiled::Unrunnable(why) => {
                return Ok(Test::new(Verdict::Failed, format!("it does not compile: {why}")));
            }
        };
        let run = self.reference(pcode, case, self.options.strict);
        let test = match run.failure {
            Some(Remark { message, location }) => {
                Test::new(Verdict::Failed, placed(input, location, &message)?)
            }
            None => Test::comparing(&run.output, expected, pcode.has_result_line()),
        };
        Ok(Test {
            warning: run.undefined.map(|it| placed(input, it.location, &it.message)).transpose()?,
            ..test
        })
    }

    fn of_compiler(
        &self,
        compiler: &Compiler<'_>,
        input: &Input,
        compiled: &Compiled,
        case: &Case,
    ) -> Result<Test> {
        let pcode = match compiled {
            // Read in the wrong dialect, every valid program would test that the compiler rejects it.
            Compiled::Invalid(why)
                if case.name.is_none() && case.input.is_some() && case.expected.is_some() =>
            {
                return Ok(Test::new(
                    Verdict::Error,
                    format!(
                        "it has a .in and a .out file, but is not valid; is `--lang` right? {why}"
                    ),
                ));
            }
            Compiled::Invalid(why) => return compiler.rejects(why),
            _ if self.options.check_only => return compiler.accepts(),
            Compiled::Unrunnable(why) => return Ok(Test::new(Verdict::Skipped, why)),
            Compiled::Runnable(pcode) => pcode,
        };
        let run = self.reference(pcode, case, true);
        match run.failure {
            Some(Remark { message, location }) => Ok(Test::new(
                Verdict::Skipped,
                format!("its output is not known: {}", placed(input, location, &message)?),
            )),
            None => compiler.prints(
                &run.output,
                pcode.has_result_line(),
                case.input.as_deref().unwrap_or_default(),
            ),
        }
    }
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
