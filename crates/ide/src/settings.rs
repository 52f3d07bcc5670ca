//! The rules that a file is checked by.

mod c;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sema_diagnostics::{OPTIONAL_CODES, codes_of_flag};
use sema_syntax::Dialect;
use sema_syntax::Family;
use sema_target::Target;

use crate::{Code, Error, Feature, Generated, Language, Level, Recipe, Result, Standard};

/// What a name may be made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NameRule {
    /// ASCII letters.
    Letters,
    /// A letter, then letters and digits.
    LettersAndDigits,
    /// As in C.
    LettersDigitsAndUnderscores,
}

/// What is asked of `main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MainRule {
    /// The last declaration is `void main(void)`.
    Last,
    /// Some function is named `main`.
    Required,
    /// A missing `main` is a warning.
    Expected,
    /// Nothing.
    Optional,
}

/// A machine that C is checked for: its sizes, predefined macros and system include paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform(Target);

impl Platform {
    /// The one that this program runs on, or else `x86_64-linux`.
    pub fn host() -> Platform {
        Platform(Target::host())
    }

    /// Every platform.
    pub fn all() -> impl Iterator<Item = Platform> {
        Target::ALL.iter().copied().map(Platform)
    }

    /// Such as `aarch64-linux`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Where its system headers usually are.
    pub fn system_include_paths(self) -> Vec<PathBuf> {
        self.0.system_paths.iter().map(PathBuf::from).collect()
    }
}

#[doc(hidden)]
impl From<Target> for Platform {
    fn from(target: Target) -> Platform {
        Platform(target)
    }
}

#[doc(hidden)]
impl From<Platform> for Target {
    fn from(platform: Platform) -> Target {
        platform.0
    }
}

/// A language, and how one course or project departs from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Supplies every rule that is not set here.
    pub language: Language,
    /// C-Minus: replaces the language's rule for names.
    pub names: Option<NameRule>,
    /// C-Minus: replaces the language's rule for `main`.
    pub main: Option<MainRule>,
    /// C-Minus: whether a call may precede the definition of its function.
    pub forward_calls: bool,
    /// What a teaching dialect has beyond its own. Those of another family of languages are ignored.
    pub features: BTreeSet<Feature>,
    /// Applies to the codes that are [adjustable](Code::is_adjustable).
    pub levels: BTreeMap<Code, Level>,
    /// C: the folders of `-iquote`, which only `#include "..."` searches.
    pub quote_include_paths: Vec<PathBuf>,
    /// C: the folders of `-I`.
    pub include_paths: Vec<PathBuf>,
    /// C: the folders of `-isystem`, which come before the built-in headers.
    pub early_system_include_paths: Vec<PathBuf>,
    /// C: replaces the platform's folders of system headers.
    pub system_include_paths: Option<Vec<PathBuf>>,
    /// C: the folders of `-idirafter`, which come last.
    pub late_system_include_paths: Vec<PathBuf>,
    /// C: the files of `-include`.
    pub forced_includes: Vec<PathBuf>,
    /// C: the files of `-imacros`.
    pub macro_includes: Vec<PathBuf>,
    /// C: by default ISO C99 if `pedantic`, and else that of the compiler or `gnu17`.
    pub standard: Option<Standard>,
    /// C: flags of gcc that name no file, standard or machine, such as `-funsigned-char`, `-O2`,
    /// `-Wpedantic` and `-Wno-pointer-sign`. Those that sema does not know have no effect.
    pub compiler_flags: Vec<String>,
    /// C: what `cc -dM -E` prints. It replaces the platform's macros and sizes, and beside
    /// `system_include_paths` also the built-in headers.
    pub compiler_macros: Option<Arc<str>>,
    /// C: makes an error of each violation of a constraint, and of each extension.
    pub pedantic: bool,
    /// C: for a header, a file that includes it. The header then knows all that comes before it
    /// there, and nothing is reported of that.
    pub included_by: Option<PathBuf>,
    /// C: the machine.
    pub platform: Platform,
    builtins: Vec<String>,
    directives: Vec<String>,
}

impl Settings {
    /// The rules of `language`, unchanged.
    pub fn new(language: Language) -> Settings {
        Settings {
            language,
            names: None,
            main: None,
            forward_calls: false,
            features: BTreeSet::new(),
            levels: BTreeMap::new(),
            quote_include_paths: Vec::new(),
            include_paths: Vec::new(),
            system_include_paths: None,
            early_system_include_paths: Vec::new(),
            late_system_include_paths: Vec::new(),
            forced_includes: Vec::new(),
            macro_includes: Vec::new(),
            standard: None,
            compiler_flags: Vec::new(),
            compiler_macros: None,
            pedantic: false,
            included_by: None,
            platform: Platform::host(),
            builtins: Vec::new(),
            directives: Vec::new(),
        }
    }

    /// C: defines a macro as `-D` does, from `NAME`, `NAME=VALUE` or `NAME(x)=VALUE`.
    /// It replaces an earlier definition.
    pub fn define(&mut self, definition: &str) -> Result<()> {
        let (head, value) = definition.split_once('=').unwrap_or((definition, "1"));
        let name = head.split(['(', ' ']).next().unwrap_or(head);
        // Settings come in layers, so a second definition is no mistake.
        self.add_directive(definition, format!("#undef {name}\n#define {head} {value}"))
    }

    /// C: undefines a macro as `-U` does.
    pub fn undefine(&mut self, name: &str) -> Result<()> {
        self.add_directive(name, format!("#undef {name}"))
    }

    fn add_directive(&mut self, given: &str, line: String) -> Result<()> {
        if !given.starts_with(|it: char| it.is_alphabetic() || it == '_')
            || given.contains(['\n', '\r'])
        {
            return Err(Error::InvalidMacro(given.into()));
        }
        self.directives.push(line);
        Ok(())
    }

    /// C-Minus: predeclares a function, given as a head such as `void println(int x)`.
    pub fn add_builtin(&mut self, declaration: &str) -> Result<()> {
        if !sema_hir::is_valid_builtin(declaration) {
            return Err(Error::InvalidBuiltin(declaration.into()));
        }
        self.builtins.push(declaration.to_owned());
        Ok(())
    }

    /// A random test program that these settings accept. None for C.
    pub fn generate(&self, recipe: Recipe) -> Option<Generated> {
        sema_generate::generate(self.dialect(), recipe)
    }

    fn dialect(&self) -> Dialect {
        Dialect::from(self.language).extended(self.features.iter().copied())
    }

    pub(crate) fn to_db(&self, path: &Path) -> sema_db::Language {
        let is_flagged = |code| {
            let mut names = self.compiler_flags.iter().filter_map(|flag| flag.strip_prefix("-W"));
            names.any(|name| codes_of_flag(name.trim_start_matches("error=")).any(|it| it == code))
        };
        let is_asked = |&code: &Code| {
            self.levels.get(&code).map_or_else(|| is_flagged(code), |&it| it != Level::Allow)
        };
        let optional_warnings =
            OPTIONAL_CODES.into_iter().filter(is_asked).map(Code::name).collect();
        sema_db::Language { optional_warnings, ..self.rules(path) }
    }

    fn rules(&self, path: &Path) -> sema_db::Language {
        use sema_syntax::{MainRule as Main, NameRule as Names};
        let base = self.dialect();
        if base.has.preprocessor {
            let options = self.preprocessing(path);
            let dialect = Dialect { mode: options.mode, ..base };
            return sema_db::Language { preprocessing: Some(Arc::new(options)), ..dialect.into() };
        }
        if base.family == Family::Pl0 {
            return base.into();
        }
        let names = self.names.map_or(base.names, |rule| match rule {
            NameRule::Letters => Names::Letters,
            NameRule::LettersAndDigits => Names::LettersAndDigits,
            NameRule::LettersDigitsAndUnderscores => Names::LettersDigitsAndUnderscores,
        });
        let main = self.main.map_or(base.main, |rule| match rule {
            MainRule::Last => Main::Last,
            MainRule::Required => Main::Required,
            MainRule::Expected => Main::Expected,
            MainRule::Optional => Main::Optional,
        });
        let dialect = Dialect { names, main, forward_calls: self.forward_calls, ..base };
        sema_db::Language { extra_builtins: self.builtins.clone(), ..dialect.into() }
    }
}
