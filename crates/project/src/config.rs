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
        if self.languages.is_empty() {
            return Language::from_path(file);
        }
        let located = locate(file);
        let relative = located.strip_prefix(&self.folder).unwrap_or(&located);
        let by_glob = self.languages.iter().rev().find(|(glob, _)| glob.is_match(relative));
        by_glob.map(|&(_, language)| language).or_else(|| Language::from_path(file))
    }

    fn load(path: &Path) -> Result<Config> {
        format::parse(&crate::settings_text::read_settings(path)?, path.parent().unwrap_or(path))
    }
}

/// Where settings come from. Only with `Nearest` do the files around a source have a say.
#[derive(Clone, Debug, Default)]
pub enum ConfigChoice {
    /// The `sema.toml` and the compile commands nearest above each file.
    #[default]
    Nearest,
    /// This file for all, and the compile commands of its folder.
    File(PathBuf),
    /// No settings and no compile commands.
    None,
}

/// Reads each `sema.toml` once, until it is told to [`forget`](Self::forget) them.
#[derive(Default)]
pub struct Configs {
    choice: ConfigChoice,
    configs: Mutex<HashMap<PathBuf, Result<Arc<Config>, String>>>,
    commands: CompileCommands,
}

impl Configs {
    /// Reads nothing yet.
    pub fn new(choice: ConfigChoice) -> Configs {
        Configs { choice, ..Configs::default() }
    }

    pub fn choice(&self) -> &ConfigChoice {
        &self.choice
    }

    pub fn forget(&mut self) {
        self.configs = Mutex::default();
    }

    /// What `file` is checked by. Its compile command stands in for the flags of `sema.toml`.
    pub fn settings(&self, file: &Path, language: Language) -> Result<Settings> {
        let config = self.nearest(file)?;
        let mut settings = config.rules.clone();
        settings.language = language;
        if language == Language::C99 && !self.apply_command(file, &mut settings)? {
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

    /// The settings that govern `file`, which need not exist.
    pub fn nearest(&self, file: &Path) -> Result<Arc<Config>> {
        // The absence of a chosen file is an error.
        let is_chosen = matches!(self.choice, ConfigChoice::File(_));
        let found = self.config_candidates(file).into_iter().find(|it| is_chosen || it.is_file());
        let Some(path) = found else { return Ok(Arc::default()) };
        let mut loaded = self.configs.lock().unwrap_or_else(PoisonError::into_inner);
        let config = loaded.entry(path).or_insert_with_key(|path| {
            let config = Config::load(path).with_context(|| path.display().to_string());
            config.map(Arc::new).map_err(|error| format!("{error:#}"))
        });
        config.clone().map_err(|message| anyhow!(message))
    }

    /// Every path at which a file of settings can bear on `file`, whether or not one is there.
    pub fn candidates(&self, file: &Path, language: Option<Language>) -> Vec<PathBuf> {
        let mut candidates = self.config_candidates(file);
        if language == Some(Language::C99) {
            candidates.extend(self.command_candidates(file));
        }
        candidates
    }

    /// Nearest first.
    fn config_candidates(&self, file: &Path) -> Vec<PathBuf> {
        match &self.choice {
            ConfigChoice::Nearest => {
                locate(file).ancestors().skip(1).map(|folder| folder.join(CONFIG_FILE)).collect()
            }
            ConfigChoice::File(chosen) => vec![locate(chosen)],
            ConfigChoice::None => Vec::new(),
        }
    }

    /// Compile commands count only in the folders where settings do.
    fn command_candidates(&self, file: &Path) -> Vec<PathBuf> {
        let configs = self.config_candidates(file);
        configs.iter().filter_map(|it| it.parent()).flat_map(CompileCommands::candidates).collect()
    }

    /// Returns whether `file` has a compile command.
    fn apply_command(&self, file: &Path, settings: &mut Settings) -> Result<bool> {
        let list = self.command_candidates(file).into_iter().find(|it| it.is_file());
        list.map_or(Ok(false), |list| self.commands.apply(&list, file, settings))
    }
}

/// `file` in its real folder, so that `../lab/a.cm` is not governed by the current one.
pub(crate) fn locate(file: &Path) -> PathBuf {
    let absolute = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let folder = absolute.parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(file.file_name()).map_or(absolute, |(folder, name)| folder.join(name))
}
