//! From the paths on a command line to the source files that they stand for.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use sema_project::{Configs, IgnoreFiles, Search, real_path};
use serde::Serialize;

use crate::input::STANDARD_INPUT;

/// The options of every command that searches folders.
#[derive(Args)]
pub(crate) struct SearchOptions {
    /// Also take the files that .gitignore and .ignore name
    #[arg(long)]
    no_ignore: bool,
}

pub(crate) struct Selection {
    /// In the order given, and each once, however many paths lead to it.
    pub(crate) files: Vec<Result<Selected>>,
    /// One for each folder that was given.
    pub(crate) searches: Vec<Search>,
}

pub(crate) struct Selected {
    pub(crate) path: PathBuf,
    pub(crate) identity: PathBuf,
    /// It was given itself, and not only found in a folder.
    pub(crate) is_named: bool,
}

/// How many source files ignore rules kept from a check.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct IgnoredCount {
    pub(crate) files: usize,
    /// There may be more.
    pub(crate) is_partial: bool,
}

impl SearchOptions {
    pub(crate) fn select(&self, paths: &[PathBuf], configs: &Configs) -> Selection {
        let ignore_files = if self.no_ignore { IgnoreFiles::Disregard } else { IgnoreFiles::Obey };
        let (mut files, mut searches) = (Vec::new(), Vec::new());
        for path in paths {
            if path == STANDARD_INPUT || !path.is_dir() {
                files.push(Ok(Selected::new(path.clone(), true)));
                continue;
            }
            let mut search = Search::new(path, configs, ignore_files);
            if search.sources.is_empty() {
                files.push(Err(nothing_in(path, &search, configs)));
            }
            let found = |file: PathBuf| match file.strip_prefix(".") {
                Ok(inner) if path == "." => Selected::new(inner.to_owned(), false),
                _ => Selected::new(file, false),
            };
            files.extend(search.sources.drain(..).map(|file| file.map(found)));
            searches.push(search);
        }
        Selection { files: each_once(files), searches }
    }
}

fn nothing_in(folder: &Path, search: &Search, configs: &Configs) -> anyhow::Error {
    let advice = match search.ignored(configs).files.is_empty() {
        true => "; name them, or list them under `[languages]` in sema.toml",
        false => " but those that ignore rules hide; `--no-ignore` takes them",
    };
    anyhow!("no source files in {}{advice}", folder.display())
}

fn each_once(files: Vec<Result<Selected>>) -> Vec<Result<Selected>> {
    let (mut kept, mut positions) = (Vec::<Result<Selected>>::new(), HashMap::new());
    for file in files {
        let Ok(later) = file else {
            kept.push(file);
            continue;
        };
        match positions.entry(later.identity.clone()) {
            Entry::Vacant(position) => {
                position.insert(kept.len());
                kept.push(Ok(later));
            }
            Entry::Occupied(position) => {
                if let Ok(first) = &mut kept[*position.get()] {
                    first.merge(later);
                }
            }
        }
    }
    kept
}

impl Selected {
    fn new(path: PathBuf, is_named: bool) -> Selected {
        Selected { identity: identity(&path), path, is_named }
    }

    /// The path picks the settings and the headers, so one that was given wins over one that was
    /// found, and of those that were found the file's own wins over a link.
    fn merge(&mut self, later: Selected) {
        let is_better = later.is_named || self.path.is_symlink() && !later.path.is_symlink();
        if !self.is_named && is_better {
            *self = later;
        }
    }
}

impl IgnoredCount {
    /// `checked` has the identities of the files that were read in spite of the rules.
    pub(crate) fn of(searches: &[Search], checked: &HashSet<PathBuf>, configs: &Configs) -> Self {
        let ignored: Vec<_> = searches.iter().map(|search| search.ignored(configs)).collect();
        let files: HashSet<_> =
            ignored.iter().flat_map(|it| &it.files).map(|file| identity(file)).collect();
        let is_partial = ignored.iter().any(|it| it.is_partial);
        IgnoredCount { files: files.difference(checked).count(), is_partial }
    }
}

/// The same for every path that leads to `file`.
pub(crate) fn identity(file: &Path) -> PathBuf {
    if file == STANDARD_INPUT { file.to_owned() } else { real_path(file) }
}
