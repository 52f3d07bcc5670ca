//! Keeping the author's folders off a page, which is made to be passed on.
//!
//! Paths come in by many ways: the names of headers, messages, `__FILE__` and the macros of the
//! settings. So they are replaced in finished text, whatever put them there.

use std::path::{Component, Path, PathBuf};

use serde_json::Value;

/// The absolute folders of a project, each with the relative path that stands in for it.
pub(crate) struct Relativizer {
    /// Longest first.
    replacements: Vec<(String, String)>,
}

impl Relativizer {
    /// Paths count from the current folder, or from that of `source` if it is given as absolute.
    /// A folder that `is_written` in the source stays, so that no string of the program changes.
    pub(crate) fn new(
        source: &Path,
        folders: impl Iterator<Item = PathBuf>,
        is_written: impl Fn(&str) -> bool,
    ) -> Relativizer {
        let current = std::env::current_dir().unwrap_or_default();
        let own = source.parent().filter(|it| it.is_absolute()).unwrap_or(&current);
        let base = real(own);
        let mut all = Vec::new();
        for folder in folders.chain([own.to_owned(), current.clone()]) {
            let real = real(&folder);
            let shared = real.ancestors().find(|it| base.starts_with(it)).map(Path::to_owned);
            all.extend(shared.into_iter().chain([real, folder]));
        }
        all.retain(|folder| folder.is_absolute() && folder.parent().is_some());
        all.sort();
        all.dedup();

        let mut replacements = Vec::new();
        for folder in all {
            let relative = relative(&real(&folder), &base).to_string_lossy().into_owned();
            let absolute =
                folder.to_string_lossy().trim_end_matches(std::path::is_separator).to_owned();
            if !is_written(&absolute) {
                replacements.push((as_in_a_literal(&absolute), as_in_a_literal(&relative)));
                replacements.push((absolute, relative));
            }
        }
        replacements.dedup();
        replacements.sort_by_key(|(absolute, _)| std::cmp::Reverse(absolute.len()));
        Relativizer { replacements }
    }

    pub(crate) fn apply_to_all(&self, value: &mut Value) {
        match value {
            Value::String(text) => self.apply(text),
            Value::Array(items) => items.iter_mut().for_each(|it| self.apply_to_all(it)),
            Value::Object(members) => members.values_mut().for_each(|it| self.apply_to_all(it)),
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    pub(crate) fn apply(&self, text: &mut String) {
        if !text.contains(std::path::is_separator) {
            return;
        }
        let (mut done, mut rest) = (String::new(), text.as_str());
        while let Some(next) = rest.chars().next() {
            let found = self.replacements.iter().find_map(|(absolute, relative)| {
                let after = rest.strip_prefix(absolute)?;
                let is_whole = !done.ends_with(is_in_name) && !after.starts_with(is_in_name);
                is_whole.then_some((relative.as_str(), after))
            });
            let (piece, after) = match found {
                Some(("", after)) => after
                    .strip_prefix(std::path::is_separator)
                    .map_or((".", after), |inside| ("", inside)),
                Some(found) => found,
                None => rest.split_at(next.len_utf8()),
            };
            done += piece;
            rest = after;
        }
        *text = done;
    }
}

fn real(folder: &Path) -> PathBuf {
    folder.canonicalize().unwrap_or_else(|_| folder.to_owned())
}

/// The way from a folder that shares only the root with `base` would spell its whole path.
fn relative(folder: &Path, base: &Path) -> PathBuf {
    let top = |path| Path::components(path).find(|it| matches!(it, Component::Normal(_)));
    let way = pathdiff::diff_paths(folder, base).filter(|_| top(folder) == top(base));
    let way = way.filter(|it| it.is_relative());
    way.unwrap_or_else(|| Path::new("...").join(folder.file_name().unwrap_or_default()))
}

/// As `__FILE__` spells it.
fn as_in_a_literal(path: &str) -> String {
    path.replace('\\', "\\\\").replace('"', "\\\"")
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-' | '.')
}
