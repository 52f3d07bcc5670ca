//! Which compiler the program is meant for. gcc and clang read nearly the same language.

use crate::{System, Target};

/// With its major version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compiler {
    Gcc(u8),
    Clang(u8),
}

impl Compiler {
    /// What sema is when it has asked no compiler.
    pub const USUAL: Compiler = Compiler::Gcc(12);

    /// The one that has these `#define` lines.
    pub fn of_macros(macros: &str) -> Option<Compiler> {
        let version = |name| defined_value(macros, name)?.parse().ok();
        version("__clang_major__").map(Compiler::Clang).or(version("__GNUC__").map(Compiler::Gcc))
    }

    /// Apple's headers are written for clang, which claims to be gcc 4.
    pub fn usual_for(target: &Target) -> Compiler {
        if target.system == System::Macos { Compiler::Clang(15) } else { Compiler::USUAL }
    }

    pub fn is_clang(self) -> bool {
        matches!(self, Compiler::Clang(_))
    }

    /// Whether it is at least that version of gcc, or that of clang.
    pub fn is_at_least(self, gcc: u8, clang: u8) -> bool {
        match self {
            Compiler::Gcc(version) => version >= gcc,
            Compiler::Clang(version) => version >= clang,
        }
    }

    /// Whether it is among those that a table names: `all`, `gcc`, `clang`, or `gcc 14`.
    pub(crate) fn is_among(self, audience: &str) -> bool {
        audience.split(", ").any(|member| {
            let (name, version) = member.split_once(' ').unwrap_or((member, "0"));
            let version = version.parse().unwrap_or(0);
            (name == "all" || (name == "clang") == self.is_clang())
                && self.is_at_least(version, version)
        })
    }
}

/// What `name` stands for among `#define` lines.
pub fn defined_value<'m>(macros: &'m str, name: &str) -> Option<&'m str> {
    memchr::memmem::find_iter(macros.as_bytes(), name).find_map(|start| {
        let before = macros[..start].strip_suffix("#define ")?;
        let is_first = before.is_empty() || before.ends_with('\n');
        let rest = macros[start + name.len()..].lines().next().or(Some("")).filter(|_| is_first)?;
        rest.strip_prefix(' ').or(rest.is_empty().then_some(""))
    })
}
