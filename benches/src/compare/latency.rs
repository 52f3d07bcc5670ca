//! From a keystroke to its diagnostics, over LSP.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::{Options, Tool};
use crate::edits::{self, Kind};
use crate::generator::Program;
use crate::lsp::Client;
use crate::report::{self, Table};
use crate::samples::Samples;

/// One server's work on one program.
struct Session {
    opening: Duration,
    /// In the order of [`Kind::ALL`].
    edits: Vec<Samples>,
    peak_memory: Option<u64>,
}

pub(super) fn run(
    options: &Options,
    sema: &Tool,
    clangd: Option<&Tool>,
    directory: &Path,
) -> Result<()> {
    let table = Table::start(
        "Opening a file, and the server's peak memory after all edits:",
        ["Lines", "Server", "Open", "Peak memory"],
    );
    let mut sizes = Vec::new();
    for &lines in &options.lines {
        let program = Program::of_size(lines);
        let time = |tool: &Tool, edits| -> Result<Session> {
            let session = Session::run(tool, &program, edits, directory)
                .with_context(|| format!("{} at {lines} lines", tool.name))?;
            let (open, memory) =
                (report::time(session.opening), report::memory(session.peak_memory));
            table.row([&report::count(lines), tool.name, &open, &memory]);
            Ok(session)
        };
        let ours = time(sema, options.edits)?;
        let peer = clangd.filter(|_| options.clangd_lines.contains(&lines));
        sizes.push((lines, ours, peer.map(|tool| time(tool, options.clangd_edits)).transpose()?));
    }
    print_edits(&sizes);
    Ok(())
}

fn print_edits(sizes: &[(u32, Session, Option<Session>)]) {
    let Some((first_lines, first, _)) = sizes.first() else { return };
    let growth = format!("Median / that at {} lines", report::count(*first_lines));
    let table = Table::start(
        "Keystroke to diagnostics:",
        ["Edit", "Lines", "sema median", "sema p99", &growth, "clangd median", "clangd / sema"],
    );
    for (index, kind) in Kind::ALL.into_iter().enumerate() {
        for (lines, ours, peer) in sizes {
            let median = ours.edits[index].median();
            let peer = peer.as_ref().map(|peer| peer.edits[index].median());
            table.row([
                kind.name(),
                &report::count(*lines),
                &report::time(median),
                &report::time(ours.edits[index].percentile(99)),
                &report::ratio(median.div_duration_f64(first.edits[index].median())),
                &peer.map(report::time).unwrap_or_default(),
                &peer.map(|peer| report::ratio(peer.div_duration_f64(median))).unwrap_or_default(),
            ]);
        }
    }
}

impl Session {
    fn run(tool: &Tool, program: &Program, edits: usize, directory: &Path) -> Result<Session> {
        let path = tool.source_path(directory);
        fs::write(&path, &program.text)?;
        let (command, language) = tool.server();
        let mut client = Client::start(command, &path)?;

        let start = Instant::now();
        let errors = client.open(language, &program.text)?;
        let opening = start.elapsed();
        ensure!(errors.is_empty(), "errors in a valid program, on lines {errors:?}");

        let play = |kind: Kind| edits::play(&mut client, &kind.script(program, edits)?);
        let edits = Kind::ALL.into_iter().map(play).collect::<Result<_>>()?;
        Ok(Session { opening, edits, peak_memory: client.peak_memory() })
    }
}
