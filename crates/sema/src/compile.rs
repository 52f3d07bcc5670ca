//! From a path on the command line to p-code.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use clap::{Args, ValueEnum};
use sema_ide::{Error, Hindrance, Language, OprTable, Pcode, Severity};
use sema_project::Configs;

use crate::input::{Input, SourceOptions};
use crate::{report, terminal};

#[derive(Args)]
pub(crate) struct CompileOptions {
    /// How the operations of `opr` are numbered
    #[arg(long, value_name = "TABLE", default_value = "default")]
    opr: Table,
    #[command(flatten)]
    pub(crate) source: SourceOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// 11 is <= and 13 is >=
    Default,
    /// 11 is >= and 13 is <=
    Wirth,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Warnings {
    Show,
    Hide,
}

pub(crate) fn is_listing(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pcode"))
}

impl CompileOptions {
    /// The inner error is a fault of the program.
    pub(crate) fn compile(
        &self,
        path: &Path,
        configs: &Configs,
    ) -> Result<(Input, Result<Pcode, Hindrance>)> {
        let table = match self.opr {
            Table::Default => OprTable::Default,
            Table::Wirth => OprTable::Wirth,
        };
        // A listing takes only the conventions of a course from its language.
        let language =
            is_listing(path).then(|| self.source.language(path, configs).unwrap_or(Language::Pl0));
        let input = self.source.read_as(path, language, None, configs)?.open()?;
        let compiled = match is_listing(path) {
            true => input.analysis.listing(input.file, table),
            false => input.analysis.pcode(input.file, table),
        };
        match compiled {
            Ok(pcode) => Ok((input, Ok(pcode))),
            Err(Error::CannotCompile(why @ Hindrance::NotOffered)) => {
                bail!("{}: {why}", input.name(input.file)?)
            }
            Err(Error::CannotCompile(hindrance)) => Ok((input, Err(hindrance))),
            Err(error) => Err(error.into()),
        }
    }

    /// For the one file of a process. None if the program is at fault, which is then reported.
    pub(crate) fn compile_or_report(
        &self,
        path: &Path,
        configs: &Configs,
        warnings: Warnings,
    ) -> Result<Option<(&'static Input, Pcode)>> {
        let (input, compiled) = self.compile(path, configs)?;
        let input = input.keep_for_good();
        if warnings == Warnings::Show && !is_listing(path) {
            report::print_diagnostics(input, &input.analysis.diagnostics(input.file)?)?;
        }
        let hindrance = match compiled {
            Ok(pcode) => return Ok(Some((input, pcode))),
            Err(hindrance) => hindrance,
        };
        match hindrance {
            Hindrance::Errors if warnings == Warnings::Show => {}
            Hindrance::Errors => {
                report::print_errors(input, input.analysis.diagnostics(input.file)?)?;
            }
            Hindrance::UnknownBuiltin { location, .. } | Hindrance::Malformed { location, .. } => {
                report::print_at(input, Severity::Error, location, &hindrance.to_string())?;
            }
            _ => terminal::print_failure(&anyhow!("{}: {hindrance}", input.name(input.file)?)),
        }
        Ok(None)
    }
}
