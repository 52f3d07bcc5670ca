//! The command line. Each command keeps its own options beside its code.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Parser, Subcommand};
use sema_project::ConfigChoice;

use crate::commands::{
    check, completions, explain, explore, fmt, generate, graph, lsp, pcode, preprocess, print, run,
    symbols, test, tokens, tree,
};
use crate::terminal::Color;

/// Checks C, C-Minus, SysY, C-- and PL/0 programs, shows how they are analysed, and serves editors.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// When to colour messages
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: Color,
    /// Use these settings for all files, and no sema.toml or compile commands near them
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Read no sema.toml and no compile commands
    #[arg(long, global = true)]
    no_config: bool,
}

impl Arguments {
    pub(crate) fn config_choice(&self) -> Result<ConfigChoice> {
        Ok(match (&self.config, self.no_config) {
            // clap misses a conflict between a flag before the command and one after it.
            (Some(_), true) => bail!("`--config` cannot be used with `--no-config`"),
            (Some(file), false) => ConfigChoice::File(file.clone()),
            (None, true) => ConfigChoice::None,
            (None, false) => ConfigChoice::Nearest,
        })
    }
}

const AFTER_HELP: &str = "Exit status: 0 no error, 1 the source has errors or a test fails, \
                          2 wrong usage, bad settings, an unreadable file or unwritable output, \
                          3 a run-time error.";

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Check files and folders
    #[command(after_help = "Example: sema check --lang louden lab2/")]
    Check(check::Options),
    /// List the tokens of a file
    #[command(after_help = "Example: sema tokens --format course gcd.cminus")]
    Tokens(tokens::Options),
    /// Show the symbol table of every scope
    #[command(after_help = "Example: sema symbols sort.cm")]
    Symbols(symbols::Options),
    /// Show the syntax tree, or the tree with types
    #[command(after_help = "Example: sema tree --view hir --function main sort.cm")]
    Tree(tree::Options),
    /// Show the control-flow graph of each function, with what is known at each block
    #[command(after_help = "Example: sema graph --function sort --format svg sort.cm > sort.svg")]
    Graph(graph::Options),
    /// Expand the macros and includes of a C file
    #[command(after_help = "Example: sema preprocess -I include -DNDEBUG main.c")]
    Preprocess(preprocess::Options),
    /// Write a program afresh from its tree
    #[command(after_help = "Example: sema print main.c")]
    Print(print::Options),
    /// List the stack-machine code of a program in a teaching language
    #[command(after_help = "Example: sema pcode --source-lines primes.pl0")]
    Pcode(pcode::Options),
    /// Run a program in a teaching language, or a p-code listing, on standard input and output
    #[command(after_help = "Example: echo 12 18 | sema run gcd.cm")]
    Run(run::Options),
    /// Run programs on their .in files and compare with their .out files, or test a compiler
    #[command(
        after_help = "Examples: sema test tests/\n          sema test --against './mycc {} -o {out}' --run {out} tests/"
    )]
    Test(test::Options),
    /// Make random test programs in a teaching language
    #[command(after_help = "Example: sema generate --lang sysy --count 50 --out tests/")]
    Generate(generate::Options),
    /// Format files of the teaching languages in place
    #[command(after_help = "Example: sema fmt --check lab2/")]
    Fmt(fmt::Options),
    /// Open a page that links the source to its trees, tokens, scopes and code
    #[command(after_help = "Example: sema explore --out sort.html sort.cm")]
    Explore(explore::Options),
    /// Explain the rule behind a diagnostic
    #[command(after_help = "Example: sema explain undeclared-name")]
    Explain(explain::Options),
    /// Run the language server on standard input and output
    #[command(after_help = "Example: sema lsp")]
    Lsp(lsp::Options),
    /// Print a script with which a shell completes sema's commands
    #[command(after_help = "Example: source <(sema completions bash)")]
    Completions(completions::Options),
}
