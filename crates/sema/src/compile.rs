//! From a path on the command line to p-code, for `sema pcode` and `sema run`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::{Args, ValueEnum};
use sema_ide::{Error, Hindrance, OprTable, Pcode};
use sema_project::Configs;

use crate::input::{Input, SourceOptions};
use crate::{report, terminal};

#[derive(Args)]
pub(crate) struct CompileOptions {
    /// `-` is standard input
    file: PathBuf,
    /// How the operations of `opr` are numbered
    #[arg(long, value_name = "TABLE", default_value = "default")]
    opr: Table,
    #[command(flatten)]
    source: SourceOptions,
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

impl CompileOptions {
    /// None if the program is at fault, which is then reported.
    pub(crate) fn compile(
        &self,
        configs: &Configs,
        warnings: Warnings,
    ) -> Result<Option<(&'static Input, Pcode)>> {
        let input = self.source.read(&self.file, None, configs)?.open_for_good()?;
        let table = match self.opr {
            Table::Default => OprTable::Default,
            Table::Wirth => OprTable::Wirth,
        };
        let name = input.name(input.file)?;
        let compiled = match input.analysis.pcode(input.file, table) {
            Ok(pcode) => Ok(pcode),
            Err(Error::CannotCompile(why @ Hindrance::NotOffered)) => bail!("{name}: {why}"),
            Err(Error::CannotCompile(hindrance)) => Err(hindrance),
            Err(error) => return Err(error.into()),
        };
        if warnings == Warnings::Show {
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
            Hindrance::UnknownBuiltin { location, .. } => {
                report::print_error_at(input, location, &hindrance.to_string())?;
            }
            _ => terminal::print_failure(&anyhow!("{name}: {hindrance}")),
        }
        Ok(None)
    }
}
