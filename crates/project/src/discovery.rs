//! The source files in a folder, and those that ignore files hide.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::Result;
use ignore::WalkBuilder;
use sema_ide::Language;

use crate::{CONFIG_FILE, Configs};

/// An ignored folder can be a build tree with millions of entries.
const MOST_ENTRIES_COUNTED: usize = 10_000;

/// Whether `.gitignore`, `.ignore` and git's excludes count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IgnoreFiles {
    Obey,
    Disregard,
}

/// What lies below a folder, apart from what is hidden or ignored.
#[derive(Default)]
pub struct Search {
    /// The files that have a language, sorted by name, and an error for each part that cannot be
    /// listed.
    pub sources: Vec<Result<PathBuf>>,
    /// The folder itself, and each that was entered.
    pub folders: Vec<PathBuf>,
    /// The links to folders, which are not followed.
    links: Vec<PathBuf>,
    /// Every file and folder that no rule hid.
    entries: HashSet<PathBuf>,
}

/// Source files that a [`Search`] passed over.
#[derive(Default)]
pub struct Ignored {
    pub files: Vec<PathBuf>,
    /// An ignored folder was too large to go through, so there may be more.
    pub is_partial: bool,
}

/// The [`Search::sources`] of `folder`, with ignore files obeyed.
pub fn sources_in(folder: &Path, configs: &Configs) -> Vec<Result<PathBuf>> {
    Search::new(folder, configs, IgnoreFiles::Obey).sources
}

impl Search {
    pub fn new(folder: &Path, configs: &Configs, ignore_files: IgnoreFiles) -> Search {
        let mut search = Search::default();
        search.walk(folder, configs, ignore_files);
        // Broken settings may be the very reason that nothing is found.
        if search.sources.is_empty() {
            search.sources.extend(configs.nearest(&folder.join(CONFIG_FILE)).err().map(Err));
        }
        search
    }

    /// A `.gitignore` counts outside a repository too, but does not reach into one. The walker
    /// offers only one of the two at a time, so each outermost repository gets a walk of its own.
    fn walk(&mut self, root: &Path, configs: &Configs, ignore_files: IgnoreFiles) {
        let is_in_repository =
            root.canonicalize().is_ok_and(|it| it.ancestors().any(is_repository));
        let mut builder = WalkBuilder::new(root);
        builder.standard_filters(ignore_files == IgnoreFiles::Obey).hidden(true);
        builder.require_git(is_in_repository).sort_by_file_name(Ord::cmp);
        let (put_off, repositories) = mpsc::channel();
        if !is_in_repository {
            builder.filter_entry(move |entry| {
                !(is_folder(entry.file_type()) && is_repository(entry.path()))
                    || put_off.send(entry.path().to_owned()).is_err()
            });
        }
        let mut walk = builder.build();
        loop {
            let next = walk.next();
            // These come before `next` in name order.
            repositories.try_iter().for_each(|it| self.walk(&it, configs, ignore_files));
            match next {
                Some(Ok(entry)) => self.add(entry, configs),
                Some(Err(error)) => self.sources.push(Err(error.into())),
                None => return,
            }
        }
    }

    fn add(&mut self, entry: ignore::DirEntry, configs: &Configs) {
        let path = entry.path().to_owned();
        if entry.depth() == 0 || is_folder(entry.file_type()) {
            self.folders.push(path);
        } else if entry.path_is_symlink() && path.is_dir() {
            self.links.push(path);
        } else {
            let source = is_source(&path, configs).map(|is_source| is_source.then_some(path));
            self.sources.extend(source.transpose());
        }
        self.entries.insert(entry.into_path());
    }

    /// Lists the folders again, for what the search passed over. What is hidden does not count.
    pub fn ignored(&self, configs: &Configs) -> Ignored {
        let mut ignored = Ignored::default();
        for folder in &self.folders {
            let passed_over = visible_in(folder).filter(|it| !self.entries.contains(&it.path()));
            for subfolder in ignored.add_files(passed_over, configs) {
                ignored.add_folder(subfolder, configs);
            }
        }
        ignored
    }

    /// Each link to a folder, with the source files that following it would have found.
    pub fn behind_links(&self, configs: &Configs) -> impl Iterator<Item = (&Path, Ignored)> {
        self.links.iter().map(|link| {
            let mut behind = Ignored::default();
            behind.add_folder(link.clone(), configs);
            (link.as_path(), behind)
        })
    }
}

impl Ignored {
    /// Level by level and in name order, so that where it gives up is the same on every machine.
    fn add_folder(&mut self, root: PathBuf, configs: &Configs) {
        let (mut pending, mut budget) = (VecDeque::from([root]), MOST_ENTRIES_COUNTED);
        while let Some(folder) = pending.pop_front() {
            let entries: Vec<_> = visible_in(&folder).take(budget + 1).collect();
            let Some(rest) = budget.checked_sub(entries.len()) else {
                self.is_partial = true;
                return;
            };
            budget = rest;
            pending.extend(self.add_files(entries.into_iter(), configs));
        }
    }

    /// `entries` are of one folder. Returns the folders among them, sorted.
    fn add_files(
        &mut self,
        entries: impl Iterator<Item = fs::DirEntry>,
        configs: &Configs,
    ) -> Vec<PathBuf> {
        let (mut config, mut folders) = (None, Vec::new());
        for entry in entries {
            let path = entry.path();
            if is_folder(entry.file_type().ok()) {
                folders.push(path);
                continue;
            }
            // Broken settings in an ignored folder are no fault of the check.
            let config = config.get_or_insert_with(|| configs.nearest(&path).unwrap_or_default());
            if config.language_of(&path).is_some() && path.is_file() {
                self.files.push(path);
            }
        }
        folders.sort();
        folders
    }
}

fn visible_in(folder: &Path) -> impl Iterator<Item = fs::DirEntry> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
}

/// A link to one is not.
fn is_folder(file_type: Option<fs::FileType>) -> bool {
    file_type.is_some_and(|it| it.is_dir())
}

fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// Fails if only the globs of a broken `sema.toml` could tell.
fn is_source(path: &Path, configs: &Configs) -> Result<bool> {
    // A link that leads nowhere is kept, so that reading it says what is wrong.
    if path.exists() && !path.is_file() {
        return Ok(false);
    }
    Ok(Language::from_path(path).is_some()
        || configs.nearest(path)?.language_of(path).is_some() && !path.ends_with(CONFIG_FILE))
}
