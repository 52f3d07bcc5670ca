//! Finding the command by which a build system compiles a file.

mod database;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};

use self::database::Database;
use crate::flags::Flags;
use crate::settings_text::read_settings;

const DATABASE: &str = "compile_commands.json";
const FLAGS: &str = "compile_flags.txt";
/// Above so many folders, only one with such a file is searched for build folders.
const NEAR: usize = 3;
const PROJECT_FILES: &[&str] = &[".git", "CMakeLists.txt", "meson.build", "Makefile", "configure"];

pub(crate) struct Command {
    pub(crate) flags: Flags,
    /// It is that of another file.
    pub(crate) is_borrowed: bool,
    /// The folder of the sources that it was found beside.
    pub(crate) root: PathBuf,
}

struct Loaded {
    stamp: Option<(SystemTime, u64)>,
    database: Result<Arc<Database>, String>,
}

/// Reads each database again only when it has changed: it can be large, and the server asks often.
#[derive(Default)]
pub(crate) struct CompileCommands {
    loaded: Mutex<HashMap<PathBuf, Loaded>>,
    /// The databases in the folders below each folder.
    discovered: Mutex<HashMap<PathBuf, Arc<[PathBuf]>>>,
}

impl CompileCommands {
    pub(crate) fn forget_folders(&mut self) {
        self.discovered = Mutex::default();
    }

    /// Where the commands for a file may be. `folders` are those that count for it, nearest first.
    pub(crate) fn candidates(&self, folders: &[PathBuf]) -> Vec<PathBuf> {
        let usual = folders.iter().flat_map(|folder| usual_places(folder));
        usual.chain(self.in_build_folders(folders).map(|(_, path)| path)).collect()
    }

    /// The C files of all databases that count there, each in its real folder.
    pub(crate) fn listed(&self, folders: &[PathBuf]) -> Vec<PathBuf> {
        let databases = self.databases(folders);
        databases
            .flat_map(|it| Vec::from_iter(it.sources().iter().map(|(path, _)| path.clone())))
            .collect()
    }

    pub(crate) fn lists(&self, file: &Path, folders: &[PathBuf]) -> bool {
        self.databases(folders).any(|database| database.flags_of(file).is_ok_and(|it| it.is_some()))
    }

    fn databases(&self, folders: &[PathBuf]) -> impl Iterator<Item = Arc<Database>> {
        let paths = self
            .candidates(folders)
            .into_iter()
            .filter(|it| it.ends_with(DATABASE) && it.is_file());
        paths.filter_map(|path| self.database(&path).ok())
    }

    /// `file` is in its real folder.
    pub(crate) fn find(&self, file: &Path, folders: &[PathBuf]) -> Result<Option<Command>> {
        let command =
            |flags, is_borrowed, root: &Path| Command { flags, is_borrowed, root: root.to_owned() };
        let mut lenders = Vec::new();
        let mut usual = folders.iter().flat_map(|root| usual_places(root).map(|path| (root, path)));
        if let Some((root, path)) = usual.find(|(_, path)| path.is_file()) {
            let named = || path.display().to_string();
            if path.ends_with(FLAGS) {
                return Ok(Some(command(
                    flags_file(&path, root).with_context(named)?,
                    false,
                    root,
                )));
            }
            let database = self.database(&path).with_context(named)?;
            if let Some(flags) = database.flags_of(file).with_context(named)? {
                return Ok(Some(command(flags, false, root)));
            }
            lenders.push((root, database, true));
        }
        // Such a folder may as well be another project, so one that is broken is passed over.
        for (root, path) in self.in_build_folders(folders) {
            let Ok(database) = self.database(&path) else { continue };
            if let Some(flags) =
                database.flags_of(file).with_context(|| path.display().to_string())?
            {
                return Ok(Some(command(flags, false, root)));
            }
            lenders.push((root, database, false));
        }
        Ok(lenders.into_iter().find_map(|(root, database, is_usual)| {
            let (neighbour, flags) = database.nearest_to(file, root)?;
            let shares_folder = neighbour.parent() == Some(root)
                || neighbour
                    .ancestors()
                    .any(|it| it.parent() == Some(root) && file.starts_with(it));
            (is_usual || shares_folder).then(|| command(flags, true, root))
        }))
    }

    /// Each with the folder that its build folder is in.
    fn in_build_folders<'a>(
        &self,
        folders: &'a [PathBuf],
    ) -> impl Iterator<Item = (&'a PathBuf, PathBuf)> {
        let is_searched = |&(depth, folder): &(usize, &PathBuf)| {
            !is_shared(folder) && (depth < NEAR || is_project(folder))
        };
        folders.iter().enumerate().filter(is_searched).flat_map(|(_, root)| {
            let mut discovered = self.discovered.lock().unwrap_or_else(PoisonError::into_inner);
            let paths =
                discovered.entry(root.clone()).or_insert_with(|| databases_below(root).into());
            Vec::from_iter(paths.iter().map(|path| (root, path.clone())))
        })
    }

    fn database(&self, path: &Path) -> Result<Arc<Database>> {
        let stamp = fs::metadata(path).and_then(|it| Ok((it.modified()?, it.len()))).ok();
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if loaded.get(path).is_none_or(|known| known.stamp != stamp) {
            let database = Database::load(path).map(Arc::new).map_err(|error| format!("{error:#}"));
            loaded.insert(path.to_owned(), Loaded { stamp, database });
        }
        loaded[path].database.clone().map_err(|message| anyhow!(message))
    }
}

/// Whether it holds the files of many projects, as the home folder and those above it do.
pub(crate) fn is_shared(folder: &Path) -> bool {
    static TEMPORARY: LazyLock<PathBuf> = LazyLock::new(std::env::temp_dir);
    static HOME: LazyLock<Option<PathBuf>> = LazyLock::new(std::env::home_dir);
    folder.parent().is_none()
        || folder == *TEMPORARY
        || HOME.as_ref().is_some_and(|home| home.starts_with(folder))
}

pub(crate) fn is_project(folder: &Path) -> bool {
    PROJECT_FILES.iter().any(|name| folder.join(name).exists())
}

fn usual_places(folder: &Path) -> [PathBuf; 3] {
    [folder.join(DATABASE), folder.join("build").join(DATABASE), folder.join(FLAGS)]
}

/// In any folder of `root`, and one level further in such as `build/debug`.
fn databases_below(root: &Path) -> Vec<PathBuf> {
    let folders = |parent: &Path| {
        let entries = parent.read_dir().into_iter().flatten().flatten();
        Vec::from_iter(
            entries.filter(|it| it.file_type().is_ok_and(|it| !it.is_file())).map(|it| it.path()),
        )
    };
    let holds_builds = |folder: &&PathBuf| {
        folder
            .file_name()
            .and_then(|it| it.to_str())
            .is_some_and(|it| it.to_lowercase().contains("build") || it == "out")
    };
    let mut all = folders(root);
    all.extend(Vec::from_iter(all.iter().filter(holds_builds).flat_map(|it| folders(it))));
    all.sort();
    all.into_iter().map(|folder| folder.join(DATABASE)).filter(|path| path.is_file()).collect()
}

/// One word on each line, for all files.
fn flags_file(path: &Path, folder: &Path) -> Result<Flags> {
    let text = read_settings(path)?;
    let words = text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned);
    Ok(Flags { compiler: None, ..Flags::parse(&Vec::from_iter(words), folder)? })
}
