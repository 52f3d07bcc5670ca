//! Applies safe fixes in rounds, and takes back those that fail.
//!
//! All the fixes of a round are tried at once, so a file with thousands is analysed only a few times.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use sema_preprocess::Header;

use super::verify::{self, Baseline};
use super::{Candidate, Fix, Wanted, candidates, unknowns};
use crate::source::Source;
use crate::{Analysis, AnalysisHost, FileId, FileSystem, Result};

/// One fix can uncover the next, and one that fails costs another trial of the rest.
const MOST_TRIALS: usize = 400;
/// Of nested rewrites each round applies one, and works out all the others in vain.
const MOST_BYTES_OFFERED: usize = 20_000_000;

impl AnalysisHost {
    /// Applies the [safe](Fix::is_safe) fixes of `file` and those that they uncover, and returns
    /// how many that were. This is `sema check --fix`.
    ///
    /// Each must remove its diagnostic and add none. C is left as it was unless, in the end, it has
    /// no syntax error and no unknown header, type or macro.
    pub fn apply_safe_fixes(&mut self, file: FileId) -> Result<usize> {
        let original = self.analysis().text(file)?;
        let (mut trials, mut applied) = (Trials::new(self, file), 0);
        while let count @ 1.. = trials.round()?.len() {
            applied += count;
        }
        if applied > 0 && !trials.leave_no_unknowns()? {
            self.set_text(file, &original)?;
            return Ok(0);
        }
        Ok(applied)
    }
}

impl Analysis {
    /// The fixes that [`AnalysisHost::apply_safe_fixes`] would apply first, found by trying them on
    /// a copy of the file. They can be applied together.
    ///
    /// A snapshot cannot read new headers, so this leaves out an `#include` that needs one.
    pub fn safe_fixes(&self, file: FileId) -> Result<Vec<Fix>> {
        let offered = self.ask(file, safe_candidates)?;
        if offered.is_empty() {
            return Ok(Vec::new());
        }
        let (headers, settings) =
            self.ask(file, |source| (ReadHeaders::of(source), source.document.settings.clone()))?;
        let mut host = AnalysisHost::new().with_file_system(headers);
        let copy = host.open(self.path(file)?, &self.text(file)?, settings)?;
        let mut trials = Trials::new(&mut host, copy);
        let passed = trials.round()?;
        while !trials.leave_no_unknowns()? {
            self.check_cancelled()?;
            if trials.round()?.is_empty() {
                return Ok(Vec::new());
            }
        }
        let passed: FxHashSet<_> = passed.iter().map(Fix::replacements).collect();
        let fixes = offered.into_iter().map(|candidate| candidate.fix);
        Ok(fixes.filter(|fix| passed.contains(&fix.replacements())).collect())
    }
}

fn safe_candidates(source: Source<'_>) -> Vec<Candidate> {
    candidates(source, source.file.whole(source.db), Wanted::Safe)
}

/// The headers as a unit has read them.
struct ReadHeaders {
    by_path: FxHashMap<PathBuf, Arc<Header>>,
    main: (PathBuf, PathBuf),
}

impl ReadHeaders {
    fn of(source: Source<'_>) -> ReadHeaders {
        let headers = source.unit().into_iter().flat_map(|unit| unit.headers());
        let by_path = headers.map(|header| (header.path.clone(), Arc::clone(header))).collect();
        ReadHeaders {
            by_path,
            main: (source.document.path.clone(), source.document.real_path.clone()),
        }
    }
}

impl FileSystem for ReadHeaders {
    fn read(&self, path: &Path) -> io::Result<String> {
        Ok(self.by_path.get(path).ok_or(io::ErrorKind::NotFound)?.text.to_string())
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        let (main, real_main) = &self.main;
        let other = if path == main { real_main } else { path };
        self.by_path.get(path).map_or(other, |header| &header.real_path).to_owned()
    }
}

struct Trials<'a> {
    host: &'a mut AnalysisHost,
    file: FileId,
    made: usize,
    bytes_offered: usize,
}

impl<'a> Trials<'a> {
    fn new(host: &'a mut AnalysisHost, file: FileId) -> Self {
        Trials { host, file, made: 0, bytes_offered: 0 }
    }

    /// Applies fixes that pass and keep out of each other's text, and returns them.
    fn round(&mut self) -> Result<Vec<Fix>> {
        let file = self.file;
        let mut offered = self.host.analysis().ask(file, safe_candidates)?;
        if offered.is_empty() || self.bytes_offered > MOST_BYTES_OFFERED {
            return Ok(Vec::new());
        }
        let edits = offered.iter().flat_map(|candidate| &candidate.fix.edits);
        self.bytes_offered += edits.map(|edit| edit.text.len()).sum::<usize>();
        offered.sort_by_key(|candidate| (candidate.is_global, candidate.reach.end()));
        let mut offered: Vec<&Candidate> = offered.iter().collect();
        let text = self.host.analysis().text(file)?;
        let before = Baseline { file, text, diagnostics: self.host.analysis().diagnostics(file)? };

        while !offered.is_empty() && self.made < MOST_TRIALS {
            self.made += 1;
            let chosen = independent(&offered);
            let batch: Vec<&Candidate> = chosen.iter().map(|&index| offered[index]).collect();
            self.host.apply(&Vec::from_iter(batch.iter().flat_map(|it| it.fix.edits.clone())))?;
            let failures =
                verify::failures(&before, &batch, &self.host.analysis().diagnostics(file)?);
            if failures.is_empty() {
                return Ok(batch.into_iter().map(|candidate| candidate.fix.clone()).collect());
            }
            self.host.set_text(file, &before.text)?;
            let failed: FxHashSet<usize> =
                failures.into_iter().map(|index| chosen[index]).collect();
            let rest = offered.into_iter().enumerate().filter(|(index, _)| !failed.contains(index));
            offered = rest.map(|(_, candidate)| candidate).collect();
        }
        Ok(Vec::new())
    }

    fn leave_no_unknowns(&self) -> Result<bool> {
        self.host.analysis().ask(self.file, |source| unknowns::are_excused(source, |_, _| false))
    }
}

/// The indexes of fixes that keep out of each other's text. A global one is tried alone.
fn independent(sorted: &[&Candidate]) -> Vec<usize> {
    let mut chosen = Vec::from_iter(0..sorted.len());
    chosen.dedup_by(|&mut later, &mut kept| {
        sorted[later].is_global || sorted[later].reach.start() <= sorted[kept].reach.end()
    });
    chosen
}
