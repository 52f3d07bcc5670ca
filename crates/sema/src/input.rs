//! From a path on the command line to a file that is open for analysis.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use sema_explorer::COMMAND_LINE;
use sema_ide::{
    Analysis, AnalysisHost, ColumnUnit, FileId, FileRange, FileSystem, Language, Platform,
    Position, Settings, Standard,
};
use sema_project::{CONFIG_FILE, Configs, disk, read_file, read_text, rewrite};
use serde::Serialize;

use crate::macro_flags::MacroFlags;
use crate::terminal::printable;

pub(crate) const STANDARD_INPUT: &str = "-";

/// The options of every command that reads source.
#[derive(Args)]
pub(crate) struct SourceOptions {
    /// The language, if the extension and sema.toml do not tell it rightly
    #[arg(long, value_name = "LANGUAGE", value_parser = language_parser())]
    lang: Option<Language>,
    /// The encoding of files without a byte order mark, such as latin1 or gbk
    #[arg(long, value_name = "LABEL", default_value = "utf-8", value_parser = parse_encoding)]
    pub(crate) encoding: &'static Encoding,
    /// C: look for headers in this folder
    #[arg(short = 'I', value_name = "FOLDER")]
    include: Vec<PathBuf>,
    #[command(flatten)]
    macros: MacroFlags,
    /// C: the standard, from c89 to c23 or from gnu89 to gnu23 [default: gnu17]
    #[arg(long = "std", value_name = "NAME", value_parser = parse_standard)]
    standard: Option<Standard>,
    /// C: the machine [default: this one]
    #[arg(long, value_name = "NAME", value_parser = platform_parser())]
    target: Option<Platform>,
    /// C: accept only what the standard allows, which without --std is ISO C99
    #[arg(long)]
    pedantic: bool,
}

/// The options of the commands that show trees.
#[derive(Args)]
pub(crate) struct PartOptions {
    /// Only this function
    #[arg(long, value_name = "NAME")]
    pub(crate) function: Option<String>,
    /// C: the trees also have what headers declare
    #[arg(long)]
    pub(crate) headers: bool,
}

pub(crate) fn language_parser() -> impl TypedValueParser<Value = Language> {
    let names = PossibleValuesParser::new(Language::ALL.iter().map(|language| language.name()));
    names.try_map(|name| Language::from_name(&name).ok_or("unknown language"))
}

fn platform_parser() -> impl TypedValueParser<Value = Platform> {
    let names = PossibleValuesParser::new(Platform::all().map(Platform::name));
    names.try_map(|name| Platform::all().find(|it| it.name() == name).ok_or("unknown target"))
}

fn parse_standard(name: &str) -> Result<Standard, String> {
    Standard::from_name(name)
        .ok_or_else(|| format!("no such standard; there are {}", Standard::NAMES))
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("no such encoding; usual ones are utf-8, utf-16le, latin1, gbk and shift_jis")
}

/// A file that is read, and not yet analysed.
pub(crate) struct SourceFile {
    pub(crate) name: PathBuf,
    pub(crate) text: Arc<str>,
    pub(crate) settings: Settings,
    pub(crate) host: AnalysisHost,
}

/// A limit of the source, and so reported as a diagnostic is, though there is no text to point at.
#[derive(Debug)]
pub(crate) struct TooLarge {
    pub(crate) name: PathBuf,
    why: String,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.why.fmt(f)
    }
}

#[derive(Clone)]
pub(crate) struct Input {
    pub(crate) analysis: Analysis,
    pub(crate) file: FileId,
}

/// A range as users count it: from 1, in characters, and with the end just after it.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Span {
    pub(crate) line: u32,
    pub(crate) column: u32,
    pub(crate) end_line: u32,
    pub(crate) end_column: u32,
}

impl Span {
    pub(crate) fn new(start: Position, end: Position) -> Span {
        Span {
            line: start.line + 1,
            column: start.column + 1,
            end_line: end.line + 1,
            end_column: end.column + 1,
        }
    }
}

impl SourceOptions {
    pub(crate) fn open(&self, path: &Path, configs: &Configs) -> Result<Input> {
        self.read(path, None, configs)?.open()
    }

    /// A header is read as `includer` sees it.
    pub(crate) fn read(
        &self,
        path: &Path,
        includer: Option<&Path>,
        configs: &Configs,
    ) -> Result<SourceFile> {
        self.read_as(path, None, includer, configs)
    }

    /// Without a `language`, the options or the path tell it.
    pub(crate) fn read_as(
        &self,
        path: &Path,
        language: Option<Language>,
        includer: Option<&Path>,
        configs: &Configs,
    ) -> Result<SourceFile> {
        let is_stdin = path == STANDARD_INPUT;
        let name = name_of(path);
        let unreadable = || format!("cannot read {}", name.display());
        if path.is_dir() {
            bail!("{} is a folder, and this command takes a file", name.display());
        }
        let file = (!is_stdin).then(|| File::open(path)).transpose().with_context(unreadable)?;
        let language = language.map_or_else(|| self.language(path, configs), Ok)?;
        let text = match file {
            Some(file) => read_file(file, self.encoding),
            None => read_text(io::stdin(), self.encoding).map(Arc::from),
        };
        let text = text.map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => {
                anyhow!(TooLarge { name: name.to_owned(), why: error.to_string() })
            }
            _ => anyhow!(error).context(unreadable()),
        });
        let mut settings = configs.settings_through(path, language, includer, self.target)?;
        if language == Language::C99
            && self.standard.is_some_and(|it| it.edition() != Standard::C99.edition())
        {
            bail!("the language `c99` has its standard fixed; for another, pass `--lang c`");
        }
        settings.standard = self.standard.or(settings.standard);
        settings.include_paths.splice(0..0, self.include.iter().cloned());
        settings.pedantic |= self.pedantic;
        self.macros.apply(&mut settings)?;
        Ok(SourceFile {
            name: name.to_owned(),
            text: text?,
            settings,
            host: AnalysisHost::new().with_file_system(self.disk()),
        })
    }

    pub(crate) fn language(&self, path: &Path, configs: &Configs) -> Result<Language> {
        let config = configs.nearest(path)?;
        self.lang.or_else(|| config.language_of(path)).ok_or_else(|| {
            anyhow!(
                "cannot tell the language of {}; pass `--lang`, as in `--lang cminus`, \
                 or list it under `[languages]` in {CONFIG_FILE}",
                name_of(path).display()
            )
        })
    }

    pub(crate) fn disk(&self) -> impl FileSystem + use<> {
        disk(self.encoding)
    }

    /// `old` is the text that was read.
    pub(crate) fn rewrite(&self, path: &Path, old: &str, new: &str) -> Result<()> {
        if path == name_of(STANDARD_INPUT.as_ref()) {
            bail!("standard input cannot be changed; name a file");
        }
        rewrite(path, old, new, self.encoding)
            .with_context(|| format!("left {} as it is", path.display()))
    }
}

/// Not so for a header that is built in, or for the macros of the settings.
pub(crate) fn is_on_disk(path: &Path) -> bool {
    !path.starts_with("<sema>") && path != COMMAND_LINE
}

fn name_of(path: &Path) -> &Path {
    if path == STANDARD_INPUT { Path::new("<stdin>") } else { path }
}

impl SourceFile {
    pub(crate) fn open(mut self) -> Result<Input> {
        let file = self.host.open(&self.name, &self.text, self.settings);
        let file =
            file.map_err(|error| anyhow!(TooLarge { name: self.name, why: error.to_string() }))?;
        Ok(Input { file, analysis: self.host.analysis() })
    }
}

impl Input {
    /// For the one file of a process. Freeing a large database takes a while, and its exit does not.
    pub(crate) fn keep_for_good(self) -> &'static Input {
        Box::leak(Box::new(self))
    }

    pub(crate) fn span(&self, location: FileRange) -> Result<Span> {
        self.span_in(location, ColumnUnit::Character)
    }

    pub(crate) fn span_in(&self, location: FileRange, unit: ColumnUnit) -> Result<Span> {
        let start = self.analysis.position(location.file, location.range.start(), unit)?;
        let end = self.analysis.position(location.file, location.range.end(), unit)?;
        Ok(Span::new(start, end))
    }

    /// The files that its `#include`s have read, each once.
    pub(crate) fn headers(&self) -> Result<Vec<PathBuf>> {
        let includes = self.analysis.includes(self.file)?;
        let headers: BTreeSet<_> = includes.iter().map(|include| include.header).collect();
        let paths = headers.into_iter().map(|header| Ok(self.analysis.path(header)?.to_owned()));
        let mut paths = paths.collect::<Result<Vec<_>>>()?;
        paths.retain(|path| is_on_disk(path));
        Ok(paths)
    }

    /// For a `--function` that chooses nothing.
    pub(crate) fn lacks_function<T>(&self, name: &str) -> Result<T> {
        bail!("{} defines no function `{name}` at its top level", self.name(self.file)?)
    }

    /// The path of `file`, fit for a terminal.
    pub(crate) fn name(&self, file: FileId) -> Result<String> {
        Ok(printable(&self.analysis.path(file)?.to_string_lossy()).into_owned())
    }
}
