//! From the settings to how C is read: the standard, the target, the macros and the order of search.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use sema_diagnostics::codes_of_flag;
use sema_preprocess::{BUILT_IN, FREESTANDING, LIBRARY, Options};
use sema_syntax::c::{Mode, Pedantry};
use sema_target::{Compiler, System, Target, defined_value, macros_for_flag};

use crate::headers::without_dots;
use crate::{Language, Settings, Standard};

impl Settings {
    pub(super) fn preprocessing(&self, path: &Path) -> Options {
        let machine = self.compiler_macros.as_deref().map_or(self.platform.0, Target::of_macros);
        let target = self.flags().fold(machine, Target::adjusted_by);
        let described = || {
            let added = self.flags().map(|flag| macros_for_flag(flag, &target));
            String::from_iter([target.predefined_macros()].into_iter().chain(added)).into()
        };
        // As for gcc, a folder counts where it first stands, and `-I` cannot move a system folder.
        let mut seen = HashSet::new();
        let mut distinct = |mut folders: Vec<PathBuf>| {
            folders.retain(|folder| seen.insert(without_dots(folder)));
            folders
        };
        let system_paths = distinct(self.system_paths(&target));
        Options {
            path: path.to_owned(),
            includer: self.included_by.clone(),
            target,
            mode: self.mode(&target),
            predefined: self.compiler_macros.clone().unwrap_or_else(described),
            quote_paths: self.quote_include_paths.clone(),
            include_paths: distinct(self.include_paths.clone()),
            system_paths,
            directives: self.directives.clone(),
            silenced: self.silenced(),
            macro_includes: self.macro_includes.clone(),
            forced_includes: self.forced_includes.clone(),
        }
    }

    fn flags(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.compiler_flags.iter().map(String::as_str)
    }

    /// What the last of the flags that turn something `on` or `off` says.
    fn switch(&self, on: &[&str], off: &str) -> Option<bool> {
        self.flags().rfind(|flag| on.contains(flag) || *flag == off).map(|flag| flag != off)
    }

    /// Whether `int count;` in several files is one variable, as it was before gcc 10 and clang 11.
    pub(crate) fn merges_tentative_definitions(&self) -> bool {
        let asked = || self.compiler_macros.as_deref().and_then(Compiler::of_macros);
        self.switch(&["-fcommon"], "-fno-common")
            .unwrap_or_else(|| asked().is_some_and(|it| !it.is_at_least(10, 11)))
    }

    /// Whether the flags suggest a shared library, whose names a program may define again.
    pub(crate) fn may_be_shared_library(&self) -> bool {
        self.flags()
            .any(|flag| matches!(flag, "-fPIC" | "-fpic" | "-shared" | "-fvisibility=hidden"))
    }

    pub(crate) fn silences_all(&self) -> bool {
        self.flags().any(|flag| flag == "-w")
    }

    fn standard_in_force(&self) -> Standard {
        let of_compiler = self.compiler_macros.as_deref().map(|macros| {
            let version = defined_value(macros, "__STDC_VERSION__").unwrap_or_default();
            let is_gnu = defined_value(macros, "__STRICT_ANSI__").is_none();
            Standard::of_version(version.trim_end_matches('L').parse().unwrap_or(0), is_gnu)
        });
        let implied = if self.pedantic { Some(Standard::C99) } else { of_compiler };
        let standard = self.standard.or(implied).unwrap_or(Standard::GNU17);
        match self.language {
            Language::C99 => Standard::of_version(199_901, standard.is_gnu()),
            _ => standard,
        }
    }

    fn mode(&self, target: &Target) -> Mode {
        let usual = Mode::new(self.standard_in_force());
        let asked = self.compiler_macros.as_deref().and_then(Compiler::of_macros);
        let warns = self.switch(&["-pedantic", "--pedantic", "-Wpedantic"], "-Wno-pedantic");
        let compiler = asked.unwrap_or(Compiler::usual_for(target));
        Mode {
            pedantry: match (self.pedantic, warns) {
                (true, _) => Pedantry::Error,
                (false, Some(true)) => Pedantry::Warn,
                (false, _) => Pedantry::Off,
            },
            compiler,
            has_lax_vectors: self
                .switch(&["-flax-vector-conversions"], "-fno-lax-vector-conversions")
                .unwrap_or(compiler.is_clang()),
            has_trigraphs: self
                .switch(&["-trigraphs", "-ftrigraphs"], "-fno-trigraphs")
                .unwrap_or(usual.has_trigraphs),
            has_ms_extensions: self
                .switch(&["-fms-extensions", "-fplan9-extensions"], "-fno-ms-extensions")
                .unwrap_or(target.system == System::Windows),
            has_gnu_inline: self
                .switch(&["-fgnu89-inline"], "-fno-gnu89-inline")
                .unwrap_or(usual.has_gnu_inline),
            is_optimizing: self
                .flags()
                .rfind(|flag| flag.starts_with("-O"))
                .is_some_and(|flag| flag != "-O0"),
            is_permissive: asked.is_some_and(|compiler| !compiler.is_at_least(14, 16))
                || self.switch(&["-fpermissive"], "-fno-permissive") == Some(true),
            ..usual
        }
    }

    fn system_paths(&self, target: &Target) -> Vec<PathBuf> {
        let mut paths = self.early_system_include_paths.clone();
        if !self.flags().any(|flag| flag == "-nostdinc") {
            let has_own = self.compiler_macros.is_some() && self.system_include_paths.is_some();
            let is_bare =
                target.system == System::None || self.flags().any(|flag| flag == "-ffreestanding");
            paths.extend((!has_own).then(|| BUILT_IN.into()));
            paths.extend(
                self.system_include_paths
                    .clone()
                    .unwrap_or_else(|| self.platform.system_include_paths()),
            );
            // Whoever names the folders of a library wants to hear that a header is not there.
            let may_lack_library = self.system_include_paths.is_none() && !is_bare;
            paths.extend(may_lack_library.then(|| LIBRARY.into()));
            paths.extend((may_lack_library || !has_own && is_bare).then(|| FREESTANDING.into()));
        }
        paths.extend(self.late_system_include_paths.iter().cloned());
        paths
    }

    /// A level in the settings wins over the flags.
    fn silenced(&self) -> String {
        let mut names = BTreeSet::new();
        for flag in self.flags() {
            match (flag.strip_prefix("-Wno-"), flag.strip_prefix("-W")) {
                _ if flag == "-w" && self.levels.is_empty() => names.extend(["everything"]),
                (Some(name), _) => names.extend([name]),
                (None, Some(name)) => match name.split_once('=') {
                    Some((name, "0")) => names.extend([name]),
                    Some((name, _)) => _ = names.remove(name),
                    None => _ = names.remove(name),
                },
                (None, None) => {}
            }
        }
        names.retain(|name| !codes_of_flag(name).any(|code| self.levels.contains_key(&code)));
        Vec::from_iter(names).join(" ")
    }
}
