//! Edits made straight through `sema-ide`, without a protocol in between.

use std::time::Instant;

use anyhow::{Result, ensure};
use sema_ide::{AnalysisHost, ColumnUnit, FileId, Settings, Severity, TextRange};

use crate::edits::{self, Document, Edit, Kind};
use crate::generator::Program;
use crate::process;
use crate::report::{self, Table};

/// Counts hardly vary between edits of one kind, and logging is slow.
const LOGGED_EDITS: usize = 10;

/// Prints a table for one size of program. Its memory is that of this whole process.
pub fn run(lines: u32, edits: usize, is_sysy: bool) -> Result<()> {
    let program = if is_sysy { Program::of_size(lines).in_sysy() } else { Program::of_size(lines) };
    let start = Instant::now();
    let mut timed = Session::open(AnalysisHost::new(), &program)?;
    let opening = start.elapsed();
    let mut rows = Vec::new();
    for kind in Kind::ALL {
        let samples = edits::play(&mut timed, &kind.script(&program, edits)?)?;
        rows.push((kind, samples, process::peak_memory(std::process::id())));
    }
    drop(timed);

    let table = Table::start(
        &format!("{} lines, opened in {}:", report::count(lines), report::time(opening)),
        ["Edit", "Median", "p99", "Queries run", "Queries revalidated", "Peak memory"],
    );
    let mut logged = Session::open(AnalysisHost::with_query_log(), &program)?;
    for (kind, samples, peak_memory) in rows {
        let [run, revalidated] = logged.queries_per_edit(&kind.script(&program, LOGGED_EDITS)?)?;
        table.row([
            kind.name(),
            &report::time(samples.median()),
            &report::time(samples.percentile(99)),
            &report::count(run),
            &report::count(revalidated),
            &report::memory(peak_memory),
        ]);
    }
    Ok(())
}

struct Session {
    host: AnalysisHost,
    file: FileId,
}

impl Session {
    fn open(mut host: AnalysisHost, program: &Program) -> Result<Session> {
        let file = host.open("program.cm", &program.text, Settings::new(program.language()))?;
        let diagnostics = host.analysis().diagnostics(file)?;
        ensure!(diagnostics.is_empty(), "a valid program got {:?}", diagnostics[0]);
        Ok(Session { host, file })
    }

    /// The mean numbers of queries executed and revalidated, rounded up.
    fn queries_per_edit(&mut self, script: &[Edit]) -> Result<[u64; 2]> {
        self.host.take_query_runs();
        let mut totals = [0_u64; 2];
        for edit in script.chunks(1) {
            edits::play(self, edit)?;
            for query in self.host.take_query_runs() {
                totals[usize::from(!query.executed)] += 1;
            }
        }
        Ok(totals.map(|total| total.div_ceil(script.len() as u64)))
    }
}

impl Document for Session {
    fn apply(&mut self, edit: &Edit) -> Result<Vec<u32>> {
        let file = self.file;
        let offset = |position| self.host.analysis().offset(file, position, ColumnUnit::Utf8);
        let range = TextRange::new(offset(edit.start)?, offset(edit.end)?);
        self.host.edit(file, range, edit.text)?;

        let analysis = self.host.analysis();
        (analysis.diagnostics(file)?.iter())
            .filter(|diagnostic| diagnostic.severity == Severity::Error)
            .map(|error| error.location.range.start())
            .map(|offset| Ok(analysis.position(file, offset, ColumnUnit::Utf8)?.line))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_script_causes_its_errors_and_restores_the_text() {
        let program = Program::of_size(1_000);
        let mut session = Session::open(AnalysisHost::new(), &program).unwrap();
        for kind in Kind::ALL {
            edits::play(&mut session, &kind.script(&program, 5).unwrap()).unwrap();
            assert_eq!(session.host.analysis().text(session.file).unwrap(), program.text);
        }
    }

    #[test]
    fn a_stale_answer_is_refused() {
        struct Stale;
        impl Document for Stale {
            fn apply(&mut self, _: &Edit) -> Result<Vec<u32>> {
                Ok(Vec::new())
            }
        }
        let program = Program::of_size(1_000);
        for kind in Kind::ALL {
            assert!(edits::play(&mut Stale, &kind.script(&program, 2).unwrap()).is_err());
        }
    }
}
