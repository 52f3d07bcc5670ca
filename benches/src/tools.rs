//! Finding the programs to compare, and how each is called.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::process::{self, Run};

pub(crate) struct Tool {
    pub(crate) name: &'static str,
    pub(crate) program: PathBuf,
    pub(crate) version: String,
    /// They come before the file. A server has none.
    check_arguments: &'static [&'static str],
}

impl Tool {
    pub(crate) fn sema(path: Option<PathBuf>) -> Result<Tool> {
        // Absolute, since the checks run in another directory.
        let path = std::path::absolute(path.map_or_else(build_sema, Ok)?)?;
        Tool::find("sema", &[&path], &["check", "--format", "short"])
            .with_context(|| format!("cannot run {}", path.display()))
    }

    /// `-w` spares them the time of warnings about C that C-Minus does not share.
    pub(crate) fn compilers() -> Vec<Tool> {
        let found = [
            Tool::find("gcc", &["gcc"], &["-w", "-fsyntax-only"]),
            Tool::find("clang", &["clang-22", "clang"], &["-w", "-fsyntax-only"]),
            // tcc cannot only check. It leaves an object for each file in the working directory.
            Tool::find("tcc", &["tcc"], &["-w", "-c"]),
        ];
        found.into_iter().flatten().collect()
    }

    pub(crate) fn clangd() -> Option<Tool> {
        Tool::find("clangd", &["clangd-22", "clangd"], &[])
    }

    /// The interpreter itself, since what is on the path may be a slow wrapper such as pyenv's.
    pub(crate) fn python() -> Option<Tool> {
        let mut ask = Command::new("python3");
        let path = ask.args(["-c", "import sys; print(sys.executable)"]).output().ok()?.stdout;
        Tool::find("CPython", &[String::from_utf8(path).ok()?.trim_end()], &[])
    }

    pub(crate) fn is_sema(&self) -> bool {
        self.name == "sema"
    }

    /// Every tool takes the language from the extension.
    pub(crate) fn source_path(&self, directory: &Path) -> PathBuf {
        directory.join(if self.is_sema() { "program.cm" } else { "program.c" })
    }

    /// Checks the file at [`Tool::source_path`].
    pub(crate) fn check(&self, directory: &Path) -> Result<Run> {
        self.check_files(&[], &[self.source_path(directory)], directory)
    }

    /// For a file that may have errors.
    pub(crate) fn check_any(&self, file: &Path, directory: &Path) -> Result<Run> {
        let arguments: Vec<_> =
            self.check_arguments.iter().map(OsStr::new).chain([file.as_os_str()]).collect();
        process::measure_any(self.program.as_os_str(), &arguments, directory)
    }

    /// All in one command, which runs in `directory`.
    pub(crate) fn check_files(
        &self,
        flags: &[&str],
        files: &[PathBuf],
        directory: &Path,
    ) -> Result<Run> {
        self.measure(&[self.check_arguments, flags].concat(), files, directory)
    }

    pub(crate) fn preprocess(&self, flags: &[&str], file: &Path, directory: &Path) -> Result<Run> {
        let mode = if self.is_sema() { "preprocess" } else { "-E" };
        self.measure(&[&[mode], flags].concat(), &[file.to_owned()], directory)
    }

    /// Runs the program in `file`.
    pub(crate) fn execute(&self, file: &Path, directory: &Path) -> Result<Run> {
        self.measure(if self.is_sema() { &["run"] } else { &[] }, &[file.to_owned()], directory)
    }

    fn measure(&self, flags: &[&str], files: &[PathBuf], directory: &Path) -> Result<Run> {
        let files = files.iter().map(|file| file.as_os_str());
        let arguments: Vec<_> = flags.iter().map(OsStr::new).chain(files).collect();
        process::measure(self.program.as_os_str(), &arguments, directory)
    }

    /// The command that starts its language server, and the protocol's name for its language.
    pub(crate) fn server(&self) -> (Command, &'static str) {
        let (arguments, language): (&[_], _) = match self.is_sema() {
            true => (&["lsp"], "cminus"),
            false => (&["--background-index=false", "--clang-tidy=false", "--log=error"], "c"),
        };
        let mut command = Command::new(&self.program);
        command.args(arguments);
        (command, language)
    }

    fn find(
        name: &'static str,
        candidates: &[impl AsRef<Path>],
        check_arguments: &'static [&'static str],
    ) -> Option<Tool> {
        candidates.iter().find_map(|candidate| {
            let program = candidate.as_ref().to_owned();
            let output = Command::new(&program).arg("--version").output().ok()?;
            let version = String::from_utf8_lossy(&output.stdout).lines().next()?.to_owned();
            Some(Tool { name, program, version, check_arguments })
        })
    }
}

/// Asks cargo where the binary went, since the target directory can be set in many ways.
fn build_sema() -> Result<PathBuf> {
    let built = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--release", "-p", "sema", "--message-format=json-render-diagnostics"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(built.status.success(), "cannot build sema");
    (serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>())
        .map_while(Result::ok)
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo built no executable")
}
