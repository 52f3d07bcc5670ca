//! What is read before the main file: the compiler's macros and types, and the command line.

use std::fmt::Write;
use std::sync::Arc;

use sema_syntax::c::{Edition, Feature};
use sema_target::{Architecture, System};

use crate::headers::COMMAND_LINE;
use crate::{Header, Options};

/// As `#include`, but the tokens are dropped.
pub(crate) const INCLUDE_MACROS: &str = "__include_macros";

/// These follow the standard in force, which need not be the one that the compiler was asked about.
/// `__BLOCKS__` would bring syntax that only Apple has.
const REPLACED: &[&str] = &[
    "__STDC_VERSION__",
    "__STRICT_ANSI__",
    "__STDC_UTF_16__",
    "__STDC_UTF_32__",
    "__GNUC_STDC_INLINE__",
    "__GNUC_GNU_INLINE__",
    "__BLOCKS__",
];

/// What clang's `-fms-extensions` brings. For Windows, the headers of MinGW define them.
const MICROSOFT_KEYWORDS: &[&str] = &[
    "__declspec(x) __attribute__((__declspec_##x))",
    "__forceinline __inline__",
    "__int8 char",
    "__int16 short",
    "__int32 int",
    "__int64 long long",
    "__cdecl",
    "__stdcall",
    "__fastcall",
];

pub(crate) fn of_compiler(options: &Options) -> [Arc<Header>; 2] {
    [
        Header::unsearched("<sema>/predefined.h", predefined(options), true),
        Header::unsearched("<sema>/builtins.h", include_str!("../include/builtins.h"), true),
    ]
    .map(Arc::new)
}

pub(crate) fn command_line(options: &Options) -> Arc<Header> {
    let macro_includes = options.macro_includes.iter().map(|path| (INCLUDE_MACROS, path));
    let includes = macro_includes
        .chain(options.forced_includes.iter().map(|path| ("include", path)))
        .map(|(directive, path)| format!("#{directive} \"{}\"", path.display()));
    let lines: Vec<String> = options.directives.iter().cloned().chain(includes).collect();
    Arc::new(Header::unsearched(COMMAND_LINE, lines.join("\n"), false))
}

fn predefined(Options { mode, target, predefined, .. }: &Options) -> String {
    let is_gnu = mode.standard.is_gnu();
    let mut text = String::with_capacity(predefined.len() + 512);
    for line in predefined.lines() {
        let name = line.split(' ').nth(1).unwrap_or_default();
        if !REPLACED.contains(&name) && (is_gnu || name.starts_with('_')) {
            text.extend([line, "\n"]);
        }
    }
    let mut define = |holds: bool, definition: &str| {
        if holds {
            _ = writeln!(text, "#define {definition}");
        }
    };
    // The date is fixed so that output is the same on every run, which C99 6.10.8 allows.
    define(true, r#"__DATE__ "Jan  1 1970""#);
    define(true, r#"__TIME__ "00:00:00""#);
    define(true, r#"__TIMESTAMP__ "Thu Jan  1 00:00:00 1970""#);
    define(true, "__SEMA__ 1");
    if let Some(version) = mode.edition().version() {
        define(true, &format!("__STDC_VERSION__ {version}L"));
    }
    define(!is_gnu, "__STRICT_ANSI__ 1");
    define(mode.has_gnu_inline, "__GNUC_GNU_INLINE__ 1");
    define(!mode.has_gnu_inline, "__GNUC_STDC_INLINE__ 1");
    let has_unicode = mode.reads(Feature::UnicodeLiteral) && mode.edition() >= Edition::C99;
    define(has_unicode, "__STDC_UTF_16__ 1\n#define __STDC_UTF_32__ 1");
    define(mode.has(Feature::Embed), "__STDC_EMBED_NOT_FOUND__ 0");
    define(mode.has(Feature::Embed), "__STDC_EMBED_FOUND__ 1\n#define __STDC_EMBED_EMPTY__ 2");
    define(mode.has(Feature::BitInt), "__BITINT_MAXWIDTH__ 65535");
    if mode.has_ms_extensions && mode.compiler.is_clang() && target.system != System::Windows {
        MICROSOFT_KEYWORDS.iter().for_each(|definition| define(true, definition));
    }
    // ISO C leaves these names to the program.
    let is_windows = is_gnu && target.system == System::Windows;
    define(is_gnu && target.system == System::Linux, "linux 1\n#define unix 1");
    define(is_gnu && target.architecture == Architecture::X86, "i386 1");
    define(is_windows, "WIN32 1\n#define WINNT 1");
    define(is_windows && target.pointer_size == 8, "WIN64 1");
    text
}
