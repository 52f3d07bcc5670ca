//! `sema explain`

use std::io::Write;

use anyhow::{Result, anyhow};
use clap::Args;
use sema_ide::{Code, Explanation, Language};

use crate::input::language_parser;
use crate::{Status, streams, terminal};

#[derive(Args)]
pub(crate) struct Options {
    /// What a diagnostic shows in brackets; without it, all codes are listed
    code: Option<String>,
    /// Only as this language has the rule
    #[arg(long, value_name = "LANGUAGE", value_parser = language_parser())]
    lang: Option<Language>,
}

pub(crate) fn run(options: &Options) -> Result<Status> {
    let mut out = streams::stdout();
    match &options.code {
        Some(name) => explain(&mut out, name, options.lang)?,
        None => {
            let row = |code: &Code| [code.name(), code.default_severity().name()];
            terminal::write_table(&mut out, "", Code::ALL.iter().map(row))?;
        }
    }
    out.flush()?;
    Ok(Status::Success)
}

fn explain(out: &mut impl Write, name: &str, language: Option<Language>) -> Result<()> {
    let code = Code::from_name(name.trim_matches(['[', ']']))
        .ok_or_else(|| anyhow!("`{name}` is not a code; `sema explain` lists them"))?;
    let explanation = language.map_or_else(|| code.explanation(), |it| code.explanation_in(it));
    writeln!(out, "{code} ({})\n", code.default_severity().name())?;
    write_rule(out, &explanation)?;
    let in_pl0 = code.explanation_in(Language::Pl0);
    if language.is_none() && in_pl0 != explanation {
        write!(out, "\nIn PL/0:\n\n")?;
        write_rule(out, &in_pl0)?;
    }
    Ok(())
}

fn write_rule(out: &mut impl Write, explanation: &Explanation) -> Result<()> {
    writeln!(out, "{}", explanation.rule)?;
    let dialect = match explanation.language {
        Language::CMinus => String::new(),
        language => format!(" (with --lang {})", language.name()),
    };
    for (heading, example) in [("Wrong", explanation.wrong), ("Right", explanation.right)] {
        writeln!(out, "\n{heading}{dialect}:\n")?;
        for line in example.lines() {
            writeln!(out, "{}", format!("    {line}").trim_end())?;
        }
    }
    Ok(())
}
