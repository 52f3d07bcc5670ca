//! `sema.toml`: finding the one that governs a file, and the settings that follow from it.

mod format;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use globset::GlobMatcher;
use sema_ide::{Language, Settings};

use crate::compile_commands::CompileCommands;
use crate::flags::Flags;

pub const CONFIG_FILE: &str = "sema.toml";

/// One `sema.toml`, checked. The default stands for none.
#[derive(Debug)]
pub struct Config {
    folder: PathBuf,
    languages: Vec<(GlobMatcher, Language)>,
    /// Everything but the language and the flags.
    rules: Settings,
    /// For a C file that has no compile command.
    flags: Flags,
}

impl Default for Config {
    fn default() -> Config {
        let rules = Settings::new(Language::CMinus);
        Config { folder: PathBuf::new(), languages: Vec::new(), rules, flags: Flags::default() }
    }
}

impl Config {
    /// The last glob that matches wins, and after the globs the extension.
    pub fn language_of(&self, file: &Path) -> Option<Language> {
        let located = locate(file);
        let relative = located.strip_prefix(&self.folder).unwrap_or(&located);
        let by_glob = self.languages.iter().rev().find(|(glob, _)| glob.is_match(relative));
        by_glob.map(|&(_, language)| language).or_else(|| Language::from_path(file))
    }

    fn load(path: &Path) -> Result<Config> {
        format::parse(&crate::settings_text::read_settings(path)?, path.parent().unwrap_or(path))
    }
}

/// Reads each `sema.toml` once, until it is told to [`forget`](Self::forget) them.
#[derive(Default)]
pub struct Configs {
    configs: Mutex<HashMap<PathBuf, Result<Arc<Config>, String>>>,
    commands: CompileCommands,
}

impl Configs {
    pub fn forget(&mut self) {
        self.configs = Mutex::default();
    }

    /// What `file` is checked by. Its compile command stands in for the flags of `sema.toml`.
    pub fn settings(&self, file: &Path, language: Language) -> Result<Settings> {
        let config = self.nearest(file)?;
        let mut settings = config.rules.clone();
        settings.language = language;
        if language == Language::C99 && !self.commands.apply(file, &mut settings)? {
            config.flags.apply(&mut settings)?;
        }
        Ok(settings)
    }

    /// The same for a header that is read through `includer`, whose flags it then takes.
    pub fn settings_through(
        &self,
        file: &Path,
        language: Language,
        includer: Option<&Path>,
    ) -> Result<Settings> {
        let includer = includer.filter(|_| language == Language::C99);
        let mut settings = self.settings(includer.unwrap_or(file), language)?;
        settings.included_by = includer.map(Path::to_owned);
        Ok(settings)
    }

    /// The settings nearest above `file`, which need not exist.
    pub fn nearest(&self, file: &Path) -> Result<Arc<Config>> {
        let located = locate(file);
        let mut candidates = located.ancestors().skip(1).map(|folder| folder.join(CONFIG_FILE));
        let Some(path) = candidates.find(|path| path.is_file()) else { return Ok(Arc::default()) };
        let mut loaded = self.configs.lock().unwrap_or_else(PoisonError::into_inner);
        let config = loaded.entry(path).or_insert_with_key(|path| {
            let config = Config::load(path).with_context(|| path.display().to_string());
            config.map(Arc::new).map_err(|error| format!("{error:#}"))
        });
        config.clone().map_err(|message| anyhow!(message))
    }
}

/// `file` in its real folder, so that `../lab/a.cm` is not governed by the current one.
pub(crate) fn locate(file: &Path) -> PathBuf {
    let absolute = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let folder = absolute.parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(file.file_name()).map_or(absolute, |(folder, name)| folder.join(name))
}
