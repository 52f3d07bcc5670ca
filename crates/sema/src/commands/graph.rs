//! `sema graph`

mod json;
mod picture;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use sema_explorer::chart::{remarks, step_text, title};
use sema_ide::Graph;
use sema_project::Configs;

use crate::input::{Input, SourceOptions};
use crate::terminal::printable;
use crate::{Status, report, streams};

#[derive(Args)]
pub(crate) struct Options {
    /// `-` is standard input
    file: PathBuf,
    /// Only this function
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// How to write it
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    source: SourceOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Each block with its steps and edges
    Text,
    /// One object, with what each step reads, writes and calls
    Json,
    /// A graph for Graphviz
    Dot,
    /// A picture
    Svg,
}

pub(crate) fn run(options: &Options, configs: &Configs) -> Result<Status> {
    let input = options.source.read(&options.file, None, configs)?.open()?.keep_for_good();
    let graphs = input.analysis.graphs(input.file, options.function.as_deref())?;
    if let Some(name) = options.function.as_ref().filter(|_| graphs.is_empty()) {
        bail!("{} defines no function `{}`", input.name(input.file)?, printable(name));
    }
    match options.format {
        Format::Text => print_text(input, &graphs)?,
        Format::Json => json::print(input, &graphs)?,
        Format::Dot => picture::print_dot(&graphs)?,
        Format::Svg => picture::print_svg(&graphs)?,
    }
    report::print_errors(input, input.analysis.diagnostics(input.file)?)
}

fn print_text(input: &Input, graphs: &[Graph]) -> Result<()> {
    let mut out = streams::stdout();
    for (position, graph) in graphs.iter().enumerate() {
        let gap = if position == 0 { "" } else { "\n" };
        writeln!(
            out,
            "{gap}{}, line {}",
            printable(title(graph)),
            input.span(graph.location)?.line
        )?;
        for (number, block) in graph.blocks.iter().enumerate() {
            let remarks = Vec::from_iter(remarks(block)).join("; ");
            writeln!(
                out,
                "  block {number}{}{}",
                if remarks.is_empty() { "" } else { ": " },
                printable(&remarks)
            )?;
            for step in &block.steps {
                writeln!(
                    out,
                    "  {:>6}  {}",
                    input.span(step.location)?.line,
                    printable(&step_text(step))
                )?;
            }
            for edge in &block.edges {
                let label = edge
                    .label
                    .as_deref()
                    .map(|it| format!("{} ", printable(it)))
                    .unwrap_or_default();
                writeln!(out, "          {label}-> block {}", edge.to)?;
            }
        }
    }
    Ok(out.flush()?)
}
