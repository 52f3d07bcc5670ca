//! The keys of `sema.toml`. Users have these files, so a key never changes its meaning.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use globset::{GlobBuilder, GlobMatcher};
use sema_ide::{Code, Feature, Language, Level, MainRule, NameRule, Platform, Settings, Standard};
use serde::Deserialize;

use super::Config;
use crate::flags::{Flags, Macro};
use crate::settings_text::pasted_note;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Keys {
    /// A table keeps its order, which decides between globs.
    languages: toml::Table,
    features: Vec<String>,
    builtins: Vec<String>,
    names: Option<String>,
    main: Option<String>,
    forward_calls: bool,
    warnings: BTreeMap<String, String>,
    include: Vec<PathBuf>,
    system_include: Option<Vec<PathBuf>>,
    define: Vec<String>,
    undefine: Vec<String>,
    pedantic: bool,
    std: Option<String>,
    target: Option<String>,
    query_compiler: Option<bool>,
}

const NAME_RULES: &[(&str, NameRule)] = &[
    ("letters", NameRule::Letters),
    ("letters-digits", NameRule::LettersAndDigits),
    ("letters-digits-underscores", NameRule::LettersDigitsAndUnderscores),
];
const MAIN_RULES: &[(&str, MainRule)] = &[
    ("last", MainRule::Last),
    ("required", MainRule::Required),
    ("expected", MainRule::Expected),
    ("optional", MainRule::Optional),
];
const LEVELS: &[(&str, Level)] =
    &[("allow", Level::Allow), ("warn", Level::Warn), ("deny", Level::Deny)];

pub(super) fn parse(text: &str, folder: &Path) -> Result<Config> {
    let keys: Keys = toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        anyhow!("line {line}: {}{}", error.message().trim_end(), pasted_note(text, line))
    })?;
    let mut rules = Settings::new(Language::CMinus);
    rules.names = keys.names.map(|word| choose("names", &word, NAME_RULES)).transpose()?;
    rules.main = keys.main.map(|word| choose("main", &word, MAIN_RULES)).transpose()?;
    rules.forward_calls = keys.forward_calls;
    let features = Vec::from_iter(Feature::ALL.iter().map(|&it| (it.name(), it)));
    rules.features = keys
        .features
        .iter()
        .map(|name| choose("features", name, &features))
        .collect::<Result<_>>()?;
    for declaration in &keys.builtins {
        rules.add_builtin(declaration).context("in `builtins`")?;
    }
    for (name, level) in &keys.warnings {
        rules.levels.insert(warning(name)?, choose(name, level, LEVELS)?);
    }
    let located = |paths: Vec<PathBuf>| paths.iter().map(|path| folder.join(path)).collect();
    rules.system_include_paths = keys.system_include.map(located);
    // A mistake is reported now, even if no C file comes to use these.
    let mut trial = Settings::new(Language::C);
    keys.define.iter().try_for_each(|it| trial.define(it)).context("in `define`")?;
    keys.undefine.iter().try_for_each(|it| trial.undefine(it)).context("in `undefine`")?;
    let defined = keys.define.into_iter().map(Macro::Define);
    let flags = Flags {
        include: located(keys.include),
        macros: defined.chain(keys.undefine.into_iter().map(Macro::Undefine)).collect(),
        pedantic: keys.pedantic,
        ..Flags::default()
    };
    rules.standard = keys.std.as_deref().map(standard).transpose()?;
    let platforms = Vec::from_iter(Platform::all().map(|it| (it.name(), it)));
    let platform = keys.target.map(|name| choose("target", &name, &platforms)).transpose()?;
    let languages = keys.languages.iter().map(language_glob).collect::<Result<_>>()?;
    let queries_compiler = keys.query_compiler.unwrap_or(true);
    Ok(Config { folder: folder.to_owned(), languages, rules, flags, platform, queries_compiler })
}

fn standard(name: &str) -> Result<Standard> {
    Standard::from_name(name)
        .with_context(|| format!("`std` cannot be {name:?}; it is one of {}", Standard::NAMES))
}

fn choose<T: Copy>(key: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    let chosen = choices.iter().find(|(name, _)| *name == word).map(|&(_, value)| value);
    chosen.ok_or_else(|| {
        let names: Vec<String> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
        anyhow!("`{key}` cannot be {word:?}; it is one of {}", names.join(", "))
    })
}

fn warning(name: &str) -> Result<Code> {
    match Code::from_name(name) {
        Some(code) if code.is_adjustable() => Ok(code),
        Some(_) => bail!("`{name}` in `[warnings]` is an error, and its level cannot be set"),
        None => bail!("unknown key `{name}` in `[warnings]`; `sema explain` lists the codes"),
    }
}

/// As in ignore files, a glob without `/` matches in every folder.
fn language_glob((glob, name): (&String, &toml::Value)) -> Result<(GlobMatcher, Language)> {
    let choices: Vec<_> = Language::ALL.iter().map(|&it| (it.name(), it)).collect();
    let name = name.as_str().with_context(|| {
        format!("`{glob}` in `[languages]` needs a language, as in `\"*.txt\" = \"cminus\"`")
    })?;
    let rooted = match glob.contains('/') {
        true => glob.trim_start_matches("./").trim_start_matches('/').to_owned(),
        false => format!("**/{glob}"),
    };
    let built = GlobBuilder::new(&rooted).literal_separator(true).case_insensitive(true).build();
    let built = built.map_err(|error| anyhow!("`{glob}` is not a glob: {}", error.kind()))?;
    Ok((built.compile_matcher(), choose(glob, name, &choices)?))
}
