//! The compilers that are installed, and what they say of their macros and headers.
//!
//! Checking a stranger's project must run none of its programs. So a compiler is run only if it is
//! in a folder of the `PATH` that lies outside the workspace. It runs in that folder, on no input, and
//! with only those flags that choose a target or a standard.

mod allowlist;

use std::collections::{BTreeSet, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, mpsc};
use std::time::Duration;
use std::{env, thread};

use sema_target::{Architecture, Compiler, Target};

use crate::flags::Flags;

/// What a compiler has told.
pub(crate) struct Answer {
    pub(crate) macros: Arc<str>,
    /// In the order of search.
    pub(crate) folders: Vec<PathBuf>,
}

/// Why a compiler has told nothing.
#[derive(Clone, Copy)]
pub(crate) enum Silence {
    Absent,
    Refused,
}

/// The folders of the `PATH` whose programs may be run.
pub(crate) struct Toolchain {
    folders: Vec<PathBuf>,
    /// Those that the user has named, and those that the file at hand seems to belong to.
    workspace: Arc<Folders>,
    likely: Arc<Folders>,
    /// What [`find_like`](Self::find_like) has found for each word.
    found: Mutex<HashMap<String, PathBuf>>,
}

pub(crate) type Folders = BTreeSet<PathBuf>;

type Question = (PathBuf, Vec<String>);
type Answers = HashMap<Question, Arc<OnceLock<Option<Arc<Answer>>>>>;

const PATIENCE: Duration = Duration::from_secs(5);

static ANSWERS: LazyLock<Mutex<Answers>> = LazyLock::new(Mutex::default);

/// Without its relative folders, each of which would lead into whatever folder sema runs in.
static PATH: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).filter(|folder| folder.is_absolute()).collect()
});

/// Such as `cc`, `/usr/bin/clang-18` or `x86_64-w64-mingw32-gcc-win32`, but not `gcc-ar`.
pub(crate) fn is_compiler_name(word: &str) -> bool {
    let name = Path::new(word).file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let is_variant = |part: &&str| {
        matches!(*part, "win32" | "posix" | "mp")
            || part.chars().all(|it| it.is_ascii_digit() || it == '.')
    };
    let mut parts = name.trim_end_matches(".exe").rsplit('-').skip_while(is_variant);
    !word.contains('=') && matches!(parts.next(), Some("gcc" | "clang" | "cc"))
}

impl Toolchain {
    /// The two have the real paths of all folders that a stranger may have filled.
    pub(crate) fn outside(workspace: Arc<Folders>, likely: Arc<Folders>) -> Toolchain {
        let mut toolchain =
            Toolchain { folders: Vec::new(), workspace, likely, found: Mutex::default() };
        toolchain.folders =
            PATH.iter().filter(|folder| toolchain.is_outside(folder)).cloned().collect();
        toolchain
    }

    /// A link in the workspace counts as inside, wherever it leads, and so does one that leads in.
    fn is_outside(&self, path: &Path) -> bool {
        let is_root =
            |folder: &Path| self.workspace.contains(folder) || self.likely.contains(folder);
        let is_inside = |real: PathBuf| real.ancestors().any(is_root);
        path.exists() && !path.ancestors().filter_map(|it| it.canonicalize().ok()).any(is_inside)
    }

    /// A name such as `arm-none-eabi-gcc` or `clang` tells enough for another copy to stand in.
    fn find_like(&self, word: &str) -> Option<PathBuf> {
        let name = Path::new(word).file_name()?.to_str()?;
        let is_telling = !name.starts_with("gcc") && !name.starts_with("cc");
        self.find(word).or_else(|| self.find(name).filter(|_| is_telling))
    }

    /// A word with a folder in it counts only if that folder is on the `PATH`.
    fn find(&self, word: &str) -> Option<PathBuf> {
        let (name, folder) = (Path::new(word).file_name()?, Path::new(word).parent()?);
        let named = match folder.as_os_str().is_empty() {
            true => None,
            false => Some(folder.canonicalize().ok().filter(|_| folder.is_absolute())?),
        };
        let folders =
            self.folders.iter().filter(|it| named.is_none() || it.canonicalize().ok() == named);
        let programs = folders.map(|folder| folder.join(name));
        let mut programs =
            programs.flat_map(|it| [it.with_added_extension(env::consts::EXE_EXTENSION), it]);
        programs.find(|program| program.is_file() && self.is_outside(program))
    }

    fn program_for(&self, compiler: &str) -> Option<PathBuf> {
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        if !found.contains_key(compiler) {
            found.insert(compiler.to_owned(), self.find_like(compiler)?);
        }
        found.get(compiler).cloned()
    }

    /// Each compiler is asked once about each set of flags.
    pub(crate) fn ask(&self, compiler: &str, flags: &Flags) -> Result<Arc<Answer>, Silence> {
        let program = self.program_for(compiler).ok_or(Silence::Absent)?;
        let passed = flags.switches.iter().filter(|flag| allowlist::allows(flag)).cloned();
        let question = (program, Vec::from_iter(passed));
        let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
        let answer = Arc::clone(answers.entry(question.clone()).or_default());
        drop(answers);
        answer.get_or_init(|| self.run(&question).map(Arc::new)).clone().ok_or(Silence::Refused)
    }

    fn run(&self, (program, flags): &Question) -> Option<Answer> {
        // It may have been found long ago.
        let mut child = Command::new(Some(program).filter(|it| self.is_outside(it))?)
            .args(["-E", "-dM", "-v", "-x", "c", "-"])
            .args(flags)
            .current_dir(program.parent()?)
            .env("PATH", env::join_paths(&self.folders).ok()?)
            .env("LC_ALL", "C")
            .env_remove("COMPILER_PATH")
            .env_remove("GCC_EXEC_PREFIX")
            .env_remove("DEPENDENCIES_OUTPUT")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .ok()?;
        let [macros, log] = [read_aside(child.stdout.take()?), read_aside(child.stderr.take()?)]
            .map(|text| text.recv_timeout(PATIENCE).inspect_err(|_| _ = child.kill()).ok());
        child.wait().ok().filter(|status| status.success())?;
        let (macros, log) = macros.zip(log)?;
        Compiler::of_macros(&macros)?;
        let listed = log.lines().skip_while(|line| !line.starts_with("#include <...>")).skip(1);
        let listed = listed.map_while(|line| line.strip_prefix(' ')).map(Path::new);
        let folders = listed.filter(|it| it.is_absolute()).filter_map(|it| it.canonicalize().ok());
        Some(Answer { macros: macros.into(), folders: folders.collect() })
    }

    /// Where a compiler for `target` keeps the headers that only it has. None is run to find out.
    pub(crate) fn own_headers(&self, target: &Target) -> Option<PathBuf> {
        let serves = |triple: &PathBuf| {
            let own = triple.file_name().and_then(|name| Target::of_triple(name.to_str()?));
            own.is_some_and(|own| own.system == target.system && family(&own) == family(target))
        };
        self.folders.iter().filter_map(|bin| bin.parent()).find_map(|prefix| {
            let triples =
                ["lib/gcc", "lib64/gcc", "lib/gcc-cross"].map(|it| children(&prefix.join(it)));
            let mut versions = Vec::from_iter(
                triples.concat().iter().filter(|it| serves(it)).flat_map(|it| children(it)),
            );
            if Compiler::usual_for(target).is_clang() {
                versions = children(&prefix.join("lib/clang"));
            }
            let folders =
                versions.into_iter().filter(|version| version.join("include/stddef.h").is_file());
            folders
                .max_by_key(|version| major_version(version))
                .map(|version| version.join("include"))
        })
    }
}

fn read_aside(mut stream: impl Read + Send + 'static) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        _ = stream.read_to_end(&mut bytes);
        sender.send(String::from_utf8_lossy(&bytes).into_owned())
    });
    receiver
}

/// Whether it is a compiler's own folder of headers, and not one of the C library.
pub(crate) fn is_own_folder(folder: &Path) -> bool {
    let names = Vec::from_iter(folder.iter().filter_map(|name| name.to_str()));
    names
        .windows(2)
        .any(|pair| pair[0].starts_with("lib") && matches!(pair[1], "gcc" | "gcc-cross" | "clang"))
}

/// One compiler serves both widths.
fn family(target: &Target) -> Architecture {
    match target.architecture {
        Architecture::X86 => Architecture::X86_64,
        Architecture::Riscv32 => Architecture::Riscv64,
        other => other,
    }
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut children =
        Vec::from_iter(folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()));
    children.sort();
    children
}

fn major_version(folder: &Path) -> Option<u32> {
    folder.file_name()?.to_str()?.split(['.', '-']).next()?.parse().ok()
}
