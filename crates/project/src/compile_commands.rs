//! `compile_commands.json`, in which a build system says how it compiles each file.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail};
use sema_ide::Settings;
use serde::Deserialize;

use crate::config::locate;
use crate::flags::Flags;
use crate::settings_text::{pasted_note, read_settings};

const NAME: &str = "compile_commands.json";

#[derive(Deserialize)]
#[serde(expecting = "an object with `directory`, `file`, and `arguments` or `command`")]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

/// By file name, so that a look-up asks the disk about few of many thousand entries.
type Entries = HashMap<OsString, Vec<Entry>>;

struct Loaded {
    stamp: Option<(SystemTime, u64)>,
    entries: Result<Arc<Entries>, String>,
}

/// Reads each file again only when it has changed: it can be large, and the server asks often.
#[derive(Default)]
pub(crate) struct CompileCommands(Mutex<HashMap<PathBuf, Loaded>>);

impl CompileCommands {
    /// Where the list for the sources below `folder` may be.
    pub(crate) fn candidates(folder: &Path) -> [PathBuf; 2] {
        [folder.join(NAME), folder.join("build").join(NAME)]
    }

    /// Applies the first command for `file` in the list at `path`. Returns whether there is one.
    pub(crate) fn apply(&self, path: &Path, file: &Path, settings: &mut Settings) -> Result<bool> {
        let file = locate(file);
        let entries = self.entries(path).with_context(|| path.display().to_string())?;
        let mut same_named = file.file_name().and_then(|it| entries.get(it)).into_iter().flatten();
        let Some(entry) = same_named.find(|it| locate(&it.directory.join(&it.file)) == file) else {
            return Ok(false);
        };
        entry.apply(settings).with_context(|| {
            format!("{}: in the entry for {}", path.display(), entry.file.display())
        })?;
        Ok(true)
    }

    fn entries(&self, path: &Path) -> Result<Arc<Entries>> {
        let stamp = fs::metadata(path).and_then(|it| Ok((it.modified()?, it.len()))).ok();
        let mut loaded = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if loaded.get(path).is_none_or(|known| known.stamp != stamp) {
            let entries = load(path).map(Arc::new).map_err(|error| format!("{error:#}"));
            loaded.insert(path.to_owned(), Loaded { stamp, entries });
        }
        loaded[path].entries.clone().map_err(|message| anyhow!(message))
    }
}

fn load(path: &Path) -> Result<Entries> {
    let text = read_settings(path)?;
    let listed: Vec<Entry> = serde_json::from_str(&text)
        .map_err(|error| anyhow!("{error}{}", pasted_note(&text, error.line())))?;
    // A link to it often stands at the root of a project.
    let real = path.canonicalize()?;
    let mut entries = Entries::new();
    for mut entry in listed {
        entry.directory = real.parent().unwrap_or(&real).join(&entry.directory);
        let name = entry.file.file_name().unwrap_or_default().to_owned();
        entries.entry(name).or_default().push(entry);
    }
    Ok(entries)
}

impl Entry {
    fn apply(&self, settings: &mut Settings) -> Result<()> {
        let words = match (&self.arguments, &self.command) {
            (Some(arguments), _) => arguments.clone(),
            (None, Some(command)) => split(command).context("`command` has an unclosed quote")?,
            (None, None) => bail!("there is neither `arguments` nor `command`"),
        };
        let directory = self.directory.canonicalize().unwrap_or_else(|_| self.directory.clone());
        Ok(Flags::parse(&words, &directory)?.apply(settings)?)
    }
}

/// Into words as a POSIX shell would, without expanding anything.
fn split(command: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut characters = command.chars().peekable();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (None, ' ' | '\t' | '\n') => words.extend(word.take()),
            (None, '"' | '\'') => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (Some(open), _) if open == character => quote = None,
            (None | Some('"'), '\\') => {
                let escaped = characters.next_if(|&it| quote.is_none() || "\"\\$`".contains(it));
                word.get_or_insert_default().push(escaped.unwrap_or('\\'));
            }
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_command_is_split_as_by_a_shell() {
        let words = split(r#" cc  -DA=\"a\ b\" "-DB=\"\n\"" '-DC=\'x "" $HOME"#).unwrap();
        assert_eq!(words, ["cc", r#"-DA="a b""#, r#"-DB="\n""#, r"-DC=\x", "", "$HOME"]);
        assert_eq!(split("cc 'a"), None);
    }
}
