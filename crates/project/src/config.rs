//! `sema.toml`: finding the one that governs a file, and the settings that follow from it.

mod format;
mod machine;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use globset::GlobMatcher;
use sema_ide::{Language, Platform, Settings, Standard};

use crate::compile_commands::{Command, CompileCommands, is_project, is_shared};
use crate::flags::Flags;
use crate::real_path;
use crate::toolchain::{Folders, Toolchain};

pub const CONFIG_FILE: &str = "sema.toml";

/// One `sema.toml`, checked. The default stands for none.
#[derive(Debug)]
pub struct Config {
    folder: PathBuf,
    languages: Vec<(GlobMatcher, Language)>,
    /// Everything but the language and the flags.
    rules: Settings,
    /// For a C file that has no compile command of its own.
    flags: Flags,
    platform: Option<Platform>,
    queries_compiler: bool,
}

impl Default for Config {
    fn default() -> Config {
        let rules = Settings::new(Language::CMinus);
        Config {
            folder: PathBuf::new(),
            languages: Vec::new(),
            rules,
            flags: Flags::default(),
            platform: None,
            queries_compiler: true,
        }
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
    /// The real paths of the folders that the user has named or opened.
    workspace: Arc<Folders>,
    /// By the other folders that each stays out of.
    toolchains: Mutex<HashMap<Arc<Folders>, Arc<Toolchain>>>,
    notes: Mutex<BTreeSet<String>>,
}

impl Configs {
    /// Reads nothing yet.
    pub fn new(choice: ConfigChoice) -> Configs {
        Configs { choice, ..Configs::default() }
    }

    /// No program in these folders is ever run.
    pub fn set_workspace<'p>(&mut self, folders: impl IntoIterator<Item = &'p Path>) {
        let folders = folders.into_iter().map(real_path).filter(|it| !is_shared(it));
        (self.workspace, self.toolchains) = (Arc::new(folders.collect()), Mutex::default());
    }

    pub fn choice(&self) -> &ConfigChoice {
        &self.choice
    }

    pub fn forget(&mut self) {
        (self.configs, self.toolchains) = Default::default();
        self.commands.forget_folders();
    }

    /// What the user should know of the compilers that could not be asked so far.
    pub fn notes(&self) -> BTreeSet<String> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// What `file` is checked by.
    pub fn settings(&self, file: &Path, language: Language) -> Result<Settings> {
        self.settings_through(file, language, None, None)
    }

    /// The same for a header that is read through `includer`, whose flags it then takes. A `platform`
    /// wins over the one of the settings.
    pub fn settings_through(
        &self,
        file: &Path,
        language: Language,
        includer: Option<&Path>,
        platform: Option<Platform>,
    ) -> Result<Settings> {
        let includer = includer.filter(|_| language.is_c());
        let file = includer.unwrap_or(file);
        let config = self.nearest(file)?;
        let mut settings = config.rules.clone();
        (settings.language, settings.included_by) = (language, includer.map(Path::to_owned));
        if language.is_c() {
            self.apply_flags(&locate(file), &config, platform.or(config.platform), &mut settings)?;
        }
        Ok(settings)
    }

    /// The file's own command stands in for the flags of `sema.toml`, and a borrowed one comes before them.
    fn apply_flags(
        &self,
        file: &Path,
        config: &Config,
        platform: Option<Platform>,
        settings: &mut Settings,
    ) -> Result<()> {
        let command = self.commands.find(file, &self.command_folders(file))?;
        if let Some(Command { flags, .. }) = &command {
            // Only sema's own `pedantic` implies C99.
            settings.standard = settings.standard.or(flags.pedantic.then_some(Standard::GNU17));
            flags.apply(settings)?;
        }
        if command.as_ref().is_none_or(|command| command.is_borrowed) {
            config.flags.apply(settings)?;
        }
        let toolchain =
            config.queries_compiler.then(|| self.toolchain(file, config, command.as_ref()));
        let flags = command.as_ref().map_or(&config.flags, |command| &command.flags);
        let note = machine::apply(flags, platform, toolchain.as_deref(), settings);
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).extend(note);
        Ok(())
    }

    /// Whatever may be the project of `file` counts as its workspace.
    fn toolchain(&self, file: &Path, config: &Config, command: Option<&Command>) -> Arc<Toolchain> {
        let repository =
            file.ancestors().skip(1).filter(|it| !is_shared(it) && is_project(it)).last();
        let current = std::env::current_dir().map(|it| real_path(&it)).ok();
        let likely = [repository, current.as_deref(), Some(&config.folder)].into_iter().flatten();
        let likely = likely.filter(|it| !is_shared(it)).chain(command.map(|it| it.root.as_path()));
        let mut toolchains = self.toolchains.lock().unwrap_or_else(PoisonError::into_inner);
        let known = toolchains.entry(Arc::new(likely.map(Path::to_owned).collect()));
        Arc::clone(known.or_insert_with_key(|likely| {
            Arc::new(Toolchain::outside(Arc::clone(&self.workspace), Arc::clone(likely)))
        }))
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

    /// Whether `file` has an entry of its own in a `compile_commands.json`.
    pub fn is_listed(&self, file: &Path) -> bool {
        self.commands.lists(&locate(file), &self.command_folders(file))
    }

    /// The C files below `folder` that have one.
    pub fn listed_in(&self, folder: &Path) -> BTreeSet<PathBuf> {
        let (listed, folder) = (
            self.commands.listed(&self.command_folders(&folder.join(CONFIG_FILE))),
            real_path(folder),
        );
        listed.into_iter().filter(|file| file.starts_with(&folder)).collect()
    }

    /// Every path at which a file of settings can bear on `file`, whether or not one is there.
    pub fn candidates(&self, file: &Path, language: Option<Language>) -> Vec<PathBuf> {
        let mut candidates = self.config_candidates(file);
        if language.is_some_and(Language::is_c) {
            candidates.extend(self.commands.candidates(&self.command_folders(file)));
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
    fn command_folders(&self, file: &Path) -> Vec<PathBuf> {
        self.config_candidates(file)
            .iter()
            .filter_map(|it| it.parent())
            .map(Path::to_owned)
            .collect()
    }
}

/// `file` in its real folder, so that `../lab/a.cm` is not governed by the current one.
pub(crate) fn locate(file: &Path) -> PathBuf {
    let absolute = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let folder = absolute.parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(file.file_name()).map_or(absolute, |(folder, name)| folder.join(name))
}
