//! The compile commands of a project, to run them with other flags.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub(crate) struct CompileCommand {
    pub(crate) file: PathBuf,
    pub(crate) directory: PathBuf,
    words: Vec<String>,
}

/// In the folder, and in its `build`.
pub(crate) fn databases_in(root: &Path) -> impl Iterator<Item = PathBuf> {
    let places = ["compile_commands.json", "build/compile_commands.json"].map(|it| root.join(it));
    places.into_iter().filter(|it| it.is_file())
}

pub(crate) fn database_in(root: &Path) -> Result<PathBuf> {
    databases_in(root).next().with_context(|| format!("{} has no compile commands", root.display()))
}

/// One for each file of C, in the order of their paths.
pub(crate) fn of_project(root: &Path) -> Result<Vec<CompileCommand>> {
    let entries: Vec<Value> = serde_json::from_str(&fs::read_to_string(database_in(root)?)?)?;
    let command = |entry: &Value| {
        let directory =
            PathBuf::from(entry["directory"].as_str().context("a command has no `directory`")?);
        let words = match entry["command"].as_str() {
            Some(line) => shell_words::split(line)?,
            None => serde_json::from_value(entry["arguments"].clone())?,
        };
        Ok(CompileCommand {
            file: directory.join(entry["file"].as_str().context("a command has no `file`")?),
            directory,
            words,
        })
    };
    let mut commands = entries.iter().map(command).collect::<Result<Vec<_>>>()?;
    commands.retain(|it| it.file.extension().is_some_and(|it| it == "c"));
    commands.sort_by(|one, other| one.file.cmp(&other.file));
    commands.dedup_by(|one, other| one.file == other.file);
    Ok(commands)
}

impl CompileCommand {
    /// It must succeed. Returns what it prints.
    pub(crate) fn run_with(&self, flags: &[&str]) -> Result<String> {
        let output = self.without_files()?.args(flags).arg(&self.file).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Whether the compiler accepts `text` in place of the file.
    pub(crate) fn accepts(&self, text: &str) -> Result<bool> {
        let scratch = tempfile::tempdir()?;
        let copy = scratch.path().join("planted.c");
        fs::write(&copy, text)?;
        let mut command = self.without_files()?;
        command.arg("-iquote").arg(self.file.parent().unwrap_or(&self.file));
        Ok(command.args(["-w", "-fsyntax-only"]).arg(copy).output()?.status.success())
    }

    /// Those that any compiler takes, each as one word.
    pub(crate) fn preprocessor_flags(&self) -> Vec<String> {
        let (mut words, mut flags) = (self.words.iter(), Vec::new());
        while let Some(word) = words.next() {
            if ["-I", "-D", "-U", "-include", "-isystem"].contains(&word.as_str()) {
                flags.extend(words.next().map(|operand| format!("{word}{operand}")));
            } else if ["-I", "-D", "-U", "-O", "-std=", "-nostdinc"]
                .iter()
                .any(|it| word.starts_with(it))
            {
                flags.push(word.clone());
            }
        }
        flags
    }

    /// It reads no source, and writes neither an object nor a list of dependencies.
    fn without_files(&self) -> Result<Command> {
        let (compiler, words) = self.words.split_first().context("a command is empty")?;
        let names_file = |at: usize| {
            words[at] == "-o"
                || at > 0 && words[at - 1] == "-o"
                || words[at].starts_with("-Wp,-M")
                || self.directory.join(&words[at]) == self.file
        };
        let mut command = Command::new(compiler);
        command
            .args((0..words.len()).filter(|&at| !names_file(at)).map(|at| &words[at]))
            .current_dir(&self.directory);
        Ok(command)
    }
}
