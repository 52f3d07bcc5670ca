//! Functions of real C files, deleted and typed again key by key, beside clangd.

use std::fs;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use sema_ide::Position;
use serde_json::json;

use crate::lsp::{self, Client};
use crate::report::{self, Table};
use crate::samples::Samples;
use crate::tools::Tool;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// C files without errors. Each is opened where it lies, and is never written
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The binary to time [default: build the release binary]
    #[arg(long, value_name = "PATH")]
    sema: Option<PathBuf>,
    /// Functions to retype in each file
    #[arg(long, default_value = "12")]
    functions: NonZeroUsize,
    /// Keys of each function that clangd is timed on
    #[arg(long, default_value = "1", value_name = "KEYS")]
    clangd_keys: NonZeroUsize,
}

const FUNCTION: u8 = 12;
const PAIRS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

struct Function {
    line: u32,
    /// Whole lines.
    text: String,
}

/// What one key inserts, and where.
#[derive(Debug, PartialEq)]
struct Key {
    at: Position,
    text: String,
}

pub fn run(options: &Options) -> Result<()> {
    let (sema, clangd) = (Tool::sema(options.sema.clone())?, Tool::clangd());
    let table = Table::start(
        "Key to diagnostics:",
        [
            "File",
            "Brackets",
            "Keys",
            "Median",
            "p95",
            "p99",
            "Slowest",
            "clangd median",
            "clangd / median",
            "clangd / p95",
        ],
    );
    for file in &options.files {
        // Servers name the document by its real path.
        let path =
            file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
        let text = fs::read_to_string(&path)?;
        let mut client = open(&sema, &path, &text)?;
        let functions = choose(&mut client, &text, options.functions.get())?;
        for is_paired in [false, true] {
            let own = session(&mut client, &functions, is_paired, None)?;
            let sampled = Some(options.clangd_keys.get());
            let peer =
                |tool| session(&mut open(tool, &path, &text)?, &functions, is_paired, sampled);
            let peer = clangd.as_ref().map(peer).transpose()?.map(|it| it.median());
            let lead = |own: Duration| {
                peer.map(|peer| report::ratio(peer.div_duration_f64(own))).unwrap_or_default()
            };
            table.row([
                &path.file_name().unwrap_or_default().to_string_lossy(),
                if is_paired { "paired" } else { "left open" },
                &report::count(own.count() as u64),
                &report::time(own.median()),
                &report::time(own.percentile(95)),
                &report::time(own.percentile(99)),
                &report::time(own.slowest()),
                &peer.map(report::time).unwrap_or_default(),
                &lead(own.median()),
                &lead(own.percentile(95)),
            ]);
        }
    }
    Ok(())
}

fn open(tool: &Tool, path: &Path, text: &str) -> Result<Client> {
    let symbols = json!({ "hierarchicalDocumentSymbolSupport": true });
    let features =
        json!({ "publishDiagnostics": { "versionSupport": true }, "documentSymbol": symbols });
    let mut client =
        Client::with_capabilities(tool.server().0, path, json!({ "textDocument": features }))?;
    let errors = client.open("c", text)?;
    ensure!(errors.is_empty(), "{} finds errors on lines {errors:?}", tool.name);
    Ok(client)
}

/// So many definitions, at even steps through the outline.
fn choose(client: &mut Client, text: &str, count: usize) -> Result<Vec<Function>> {
    let document = json!({ "textDocument": { "uri": client.uri() } });
    let outline = client.request("textDocument/documentSymbol", document)?;
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let symbols = outline.as_array().context("there is no outline")?.iter();
    let spans = symbols.filter(|it| it["kind"] == FUNCTION).filter_map(|symbol| {
        let [first, last] = ["start", "end"].map(|end| symbol["range"][end]["line"].as_u64());
        Some(first? as usize..last? as usize + 1)
    });
    let all: Vec<Range<usize>> = spans.filter(|it| lines[it.end - 1] == "}\n").collect();
    let count = count.min(all.len());
    ensure!(count > 0, "the file defines no function");
    let chosen = (0..count).map(|index| all[(2 * index + 1) * all.len() / (2 * count)].clone());
    Ok(chosen
        .map(|span| Function { line: span.start as u32, text: lines[span].concat() })
        .collect())
}

/// With `sampled`, only so many keys of each function are timed, and the others are not awaited.
fn session(
    client: &mut Client,
    functions: &[Function],
    is_paired: bool,
    sampled: Option<usize>,
) -> Result<Samples> {
    let (mut times, mut has_seen_errors) = (Vec::new(), false);
    for (number, function) in functions.iter().enumerate() {
        let (keys, surplus) = keys(function, is_paired);
        let start = Position { line: function.line, column: 0 };
        let end = Position { line: start.line + function.text.lines().count() as u32, column: 0 };
        let step = sampled.map_or(1, |count| (keys.len() / count).max(1));
        // Each function is sampled at another place.
        let phase = (2 * number + 1) * step / (2 * functions.len());
        let mut unsent = vec![lsp::change(start, end, "")];
        for (index, Key { at, text }) in keys.iter().enumerate() {
            if index % step != phase {
                unsent.push(lsp::change(*at, *at, text));
                continue;
            }
            if !unsent.is_empty() {
                client.send_changes(std::mem::take(&mut unsent))?;
                client.error_lines()?;
            }
            let clock = Instant::now();
            client.send_change(lsp::range(*at, *at), text)?;
            has_seen_errors |= !client.error_lines()?.is_empty();
            times.push(clock.elapsed());
        }
        // clangd is silent about a text that it has just seen.
        if !unsent.is_empty() || surplus > 0 || sampled.is_none() {
            unsent.push(lsp::change(end, Position { column: surplus, ..end }, ""));
            client.send_changes(unsent)?;
            let errors = client.error_lines()?;
            ensure!(errors.is_empty(), "errors on lines {errors:?} after line {}", start.line);
        }
    }
    ensure!(has_seen_errors || sampled.is_some(), "no half-typed function drew an error");
    Ok(Samples::new(times))
}

/// Also returns how many closing brackets the editor has added that no key typed over.
fn keys(function: &Function, is_paired: bool) -> (Vec<Key>, u32) {
    let (mut keys, mut closers) = (Vec::new(), Vec::new());
    let mut at = Position { line: function.line, column: 0 };
    for key in function.text.chars() {
        if closers.pop_if(|closer| *closer == key).is_none() {
            let closer = PAIRS.iter().find(|pair| is_paired && pair.0 == key).map(|pair| pair.1);
            closers.extend(closer);
            keys.push(Key { at, text: [key].into_iter().chain(closer).collect() });
        }
        at = match key {
            '\n' => Position { line: at.line + 1, column: 0 },
            _ => Position { column: at.column + key.len_utf16() as u32, ..at },
        };
    }
    (keys, closers.len() as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paired_bracket_is_typed_over() {
        let function = Function { line: 3, text: "f(){\n'['".into() };
        let (keys, surplus) = keys(&function, true);
        let typed = Vec::from_iter(keys.iter().map(|it| (it.at.line, it.at.column, &*it.text)));
        let first_line = [(3, 0, "f"), (3, 1, "()"), (3, 3, "{}"), (3, 4, "\n")];
        assert_eq!(typed, [&first_line[..], &[(4, 0, "'"), (4, 1, "[]"), (4, 2, "'")]].concat());
        assert_eq!(surplus, 2);
    }
}
