//! The input and the expected output of a test.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail};
use sema_project::read_text;

use super::Options;

#[derive(Clone)]
pub(super) struct Case {
    /// Of one that all programs share.
    pub(super) name: Option<String>,
    pub(super) input: Option<String>,
    pub(super) expected: Option<String>,
}

impl Case {
    /// From the `.in` and `.out` files that have the stem of `path`.
    pub(super) fn beside(path: &Path, options: &Options) -> Result<Case> {
        let [input, expected] =
            ["in", "out"].map(|extension| read(&path.with_extension(extension), options));
        Ok(Case { name: None, input: input?, expected: expected? })
    }

    pub(super) fn all_in(folder: &Path, options: &Options) -> Result<Vec<Case>> {
        let mut paths = BTreeSet::new();
        for entry in
            fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
        {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "in" || extension == "out") {
                paths.insert(path.with_extension("in"));
            }
        }
        if paths.is_empty() {
            bail!("no .in or .out files in {}", folder.display());
        }
        let lacking =
            paths.iter().map(|path| path.with_extension("out")).find(|path| !path.exists());
        if let Some(path) = lacking.filter(|_| options.against.is_none()) {
            bail!("the case has no expected output: {} is missing", path.display());
        }
        let name = |path: &Path| path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
        paths
            .iter()
            .map(|path| Ok(Case { name: name(path), ..Case::beside(path, options)? }))
            .collect()
    }
}

/// None if there is no such file. Lines end in `\n`, however they were saved.
fn read(path: &Path, options: &Options) -> Result<Option<String>> {
    match File::open(path).and_then(|file| read_text(file, options.program.source.encoding)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        text => Ok(Some(
            text.with_context(|| format!("cannot read {}", path.display()))?
                .replace("\r\n", "\n")
                .replace('\r', "\n"),
        )),
    }
}
