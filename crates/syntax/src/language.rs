//! The languages as users name them.

use std::path::Path;

use crate::{Dialect, Feature};

/// A language or dialect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// What `Louden` or `CMinusF` accepts, and digits and `_` in names.
    CMinus,
    /// C-Minus strictly as Louden's textbook has it.
    Louden,
    /// C-Minus with `float`, from the USTC course.
    CMinusF,
    /// [`C`](Language::C), with the standard fixed at C99.
    C99,
    /// Wirth's PL/0, with the spellings that courses use.
    Pl0,
    /// C as gcc reads it: `gnu17`, unless the settings name another standard.
    C,
    /// The language of China's national compiler contest, as defined in 2022.
    SysY,
    /// The C-- of the courses at Nanjing and Harbin.
    CMinusMinus,
    /// C-Minus with `bool`, prototypes and logical operators, from the Guelph course.
    Guelph,
}

impl Language {
    /// Every language.
    pub const ALL: &[Language] = &[
        Language::CMinus,
        Language::Louden,
        Language::CMinusF,
        Language::Guelph,
        Language::SysY,
        Language::CMinusMinus,
        Language::C,
        Language::C99,
        Language::Pl0,
    ];

    /// The name that `--lang` takes.
    pub fn name(self) -> &'static str {
        match self {
            Language::CMinus => "cminus",
            Language::Louden => "louden",
            Language::CMinusF => "cminus-f",
            Language::Guelph => "guelph",
            Language::SysY => "sysy",
            Language::CMinusMinus => "cmm",
            Language::C => "c",
            Language::C99 => "c99",
            Language::Pl0 => "pl0",
        }
    }

    /// The usual one of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Language::CMinus | Language::Louden | Language::Guelph => "cm",
            Language::CMinusF => "cminus",
            Language::SysY => "sy",
            Language::CMinusMinus => "cmm",
            Language::C | Language::C99 => "c",
            Language::Pl0 => "pl0",
        }
    }

    /// Whether it is C, of any standard.
    pub fn is_c(self) -> bool {
        matches!(self, Language::C | Language::C99)
    }

    /// Whether it has `feature` without any setting.
    pub fn has(self, feature: Feature) -> bool {
        Dialect::from(self).has.feature(feature)
    }

    /// Whether the setting `features` can give it `feature`.
    pub fn can_have(self, feature: Feature) -> bool {
        feature.applies_to(Dialect::from(self).family)
    }

    /// The language with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Language> {
        Language::ALL.iter().copied().find(|language| language.name() == name)
    }

    /// The language that the extension of `path` stands for, in any case.
    pub fn from_path(path: &Path) -> Option<Language> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "cm" | "c-" | "cminus" => Some(Language::CMinus),
            "sy" => Some(Language::SysY),
            "cmm" => Some(Language::CMinusMinus),
            "c" | "h" => Some(Language::C),
            "pl0" | "p0" => Some(Language::Pl0),
            _ => None,
        }
    }
}

impl From<Language> for Dialect {
    fn from(language: Language) -> Dialect {
        match language {
            Language::CMinus => Dialect::CMINUS,
            Language::Louden => Dialect::LOUDEN,
            Language::CMinusF => Dialect::CMINUS_F,
            Language::Guelph => Dialect::GUELPH,
            Language::SysY => Dialect::SYSY,
            Language::CMinusMinus => Dialect::CMM,
            Language::C | Language::C99 => Dialect::C,
            Language::Pl0 => Dialect::PL0,
        }
    }
}
