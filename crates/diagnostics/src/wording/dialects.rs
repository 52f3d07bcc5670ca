//! What messages say of one teaching dialect, and of those that have what it lacks.

use sema_syntax::{Dialect, Feature, Language};

use super::Draft;

impl Draft {
    /// Adds to the help where `feature` is to be had.
    pub(super) fn needing(self, feature: impl Into<Option<Feature>>, dialect: Dialect) -> Draft {
        let Some(feature) = feature.into() else { return self };
        let setting = format!("put `features = [\"{}\"]` into `sema.toml`", feature.name());
        let is_kin = |language: Language| Dialect::from(language).family == dialect.family;
        let has_use = |language: Language| {
            !matches!(feature, Feature::Conversions | Feature::FloatSubscripts)
                || language.has(Feature::Float)
        };
        let offer = match flags(|language| {
            is_kin(language) && language.has(feature) && has_use(language)
        }) {
            Some(flags) => format!("use {flags}, or {setting}"),
            None => setting,
        };
        self.more_help(format!("if your course has this, {offer}"))
    }

    /// The same for a built-in of this `name`.
    pub(super) fn needing_builtin(self, name: &str) -> Draft {
        match flags(|language| Dialect::from(language).builtins.iter().any(|it| it.name() == name))
        {
            Some(flags) => self.more_help(format!("`{name}` is built in with {flags}")),
            None => self,
        }
    }

    fn more_help(self, more: String) -> Draft {
        let help =
            self.help.as_ref().map_or_else(|| more.clone(), |help| format!("{help}\n{more}"));
        self.help(help)
    }
}

/// Such as "`--lang sysy` or `cmm`". None if no language is `wanted`.
fn flags(wanted: impl Fn(Language) -> bool) -> Option<String> {
    let mut names = Language::ALL.iter().filter(|&&it| wanted(it)).map(|it| it.name());
    let first = format!("`--lang {}`", names.next()?);
    Some(listed([first].into_iter().chain(names.map(|name| format!("`{name}`")))))
}

fn listed(choices: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(choices)[..] {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        only => only.concat(),
    }
}

pub(super) fn types_of(dialect: Dialect) -> String {
    let others = [
        (Feature::Float, "`float`"),
        (Feature::Bool, "`bool`"),
        (Feature::Void, "`void`"),
        (Feature::Structs, "`struct` and a name"),
    ];
    let others = others.into_iter().filter(|it| dialect.has.feature(it.0)).map(|it| it.1);
    listed(["`int`"].into_iter().chain(others).map(str::to_owned))
}

pub(super) fn input_and_output(dialect: Dialect) -> String {
    let (reader, writer) = (dialect.reader(), dialect.writer());
    format!("`{writer}(x)` prints a number, and `x = {reader}()` reads one")
}
