//! The machines that C is checked for, as data. Internal to sema: `sema-ide` is the stable library.
//!
//! All of them have a 64-bit `long` and pointers.

use std::fmt::Write;

#[derive(Debug, PartialEq, Eq)]
pub struct Target {
    pub name: &'static str,
    pub is_char_signed: bool,
    pub is_wchar_signed: bool,
    /// The size and alignment of a pointer.
    pub pointer: u64,
    /// The size and alignment of `long double`.
    pub long_double: u64,
    /// Searched in order, after the built-in headers.
    pub system_paths: &'static [&'static str],
    /// Groups of macros, written as `NAME value` on a line each.
    macros: &'static [&'static str],
}

impl Target {
    pub const ALL: &[Target] = &[
        Target {
            name: "x86_64-linux",
            is_char_signed: true,
            is_wchar_signed: true,
            pointer: 8,
            long_double: 16,
            system_paths: &["/usr/local/include", "/usr/include/x86_64-linux-gnu", "/usr/include"],
            macros: &[LINUX, X86_64, SIGNED_WCHAR, X87_LONG_DOUBLE],
        },
        Target {
            name: "aarch64-linux",
            is_char_signed: false,
            is_wchar_signed: false,
            pointer: 8,
            long_double: 16,
            system_paths: &[
                "/usr/local/include",
                "/usr/include/aarch64-linux-gnu",
                "/usr/aarch64-linux-gnu/include",
                "/usr/include",
            ],
            macros: &[LINUX, AARCH64, "__CHAR_UNSIGNED__ 1", UNSIGNED_WCHAR, QUAD_LONG_DOUBLE],
        },
        Target {
            name: "x86_64-macos",
            is_char_signed: true,
            is_wchar_signed: true,
            pointer: 8,
            long_double: 16,
            system_paths: MACOS_PATHS,
            macros: &[MACOS, X86_64, SIGNED_WCHAR, X87_LONG_DOUBLE],
        },
        Target {
            name: "aarch64-macos",
            is_char_signed: true,
            is_wchar_signed: true,
            pointer: 8,
            long_double: 8,
            system_paths: MACOS_PATHS,
            macros: &[MACOS, AARCH64, "__arm64__ 1", SIGNED_WCHAR, SHORT_LONG_DOUBLE],
        },
    ];

    /// The one that sema runs on, or else the first.
    pub fn host() -> &'static Target {
        use std::env::consts::{ARCH, OS};
        Target::named(&format!("{ARCH}-{OS}")).unwrap_or(&Target::ALL[0])
    }

    pub fn named(name: &str) -> Option<&'static Target> {
        Target::ALL.iter().find(|target| target.name == name)
    }

    /// As `#define` lines.
    pub fn predefined_macros(&self, is_pedantic: bool) -> String {
        let strict = is_pedantic.then_some("__STRICT_ANSI__ 1");
        let groups = [COMMON].iter().chain(self.macros).copied().chain(strict);
        let mut text = format!("#define __SIZEOF_LONG_DOUBLE__ {}\n", self.long_double);
        for line in groups.flat_map(str::lines) {
            _ = writeln!(text, "#define {line}");
        }
        text
    }
}

const MACOS_PATHS: &[&str] = &[
    "/usr/local/include",
    "/opt/homebrew/include",
    "/Library/Developer/CommandLineTools/SDKs/MacOSX.sdk/usr/include",
    "/Applications/Xcode.app/Contents/Developer/Platforms/MacOSX.platform/Developer/SDKs/MacOSX.sdk/usr/include",
];

// The date is fixed so that output is the same on every run, which C99 6.10.8 allows.
const COMMON: &str = r#"__STDC__ 1
__STDC_VERSION__ 199901L
__STDC_HOSTED__ 1
__DATE__ "Jan  1 1970"
__TIME__ "00:00:00"
__SEMA__ 1
__LP64__ 1
_LP64 1
__CHAR_BIT__ 8
__SCHAR_MAX__ 0x7f
__SHRT_MAX__ 0x7fff
__INT_MAX__ 0x7fffffff
__LONG_MAX__ 0x7fffffffffffffffL
__LONG_LONG_MAX__ 0x7fffffffffffffffLL
__SIZE_MAX__ 0xffffffffffffffffUL
__PTRDIFF_MAX__ 0x7fffffffffffffffL
__SIZE_TYPE__ long unsigned int
__PTRDIFF_TYPE__ long int
__INTPTR_TYPE__ long int
__UINTPTR_TYPE__ long unsigned int
__INTMAX_TYPE__ long int
__UINTMAX_TYPE__ long unsigned int
__SIZEOF_SHORT__ 2
__SIZEOF_INT__ 4
__SIZEOF_LONG__ 8
__SIZEOF_LONG_LONG__ 8
__SIZEOF_POINTER__ 8
__SIZEOF_SIZE_T__ 8
__SIZEOF_PTRDIFF_T__ 8
__SIZEOF_WCHAR_T__ 4
__SIZEOF_FLOAT__ 4
__SIZEOF_DOUBLE__ 8
__ORDER_LITTLE_ENDIAN__ 1234
__ORDER_BIG_ENDIAN__ 4321
__ORDER_PDP_ENDIAN__ 3412
__BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
__ATOMIC_RELAXED 0
__ATOMIC_CONSUME 1
__ATOMIC_ACQUIRE 2
__ATOMIC_RELEASE 3
__ATOMIC_ACQ_REL 4
__ATOMIC_SEQ_CST 5
__FLT_EVAL_METHOD__ 0
__FLT_MAX__ 0x1.fffffep127F
__FLT_MIN__ 0x1p-126F
__FLT_EPSILON__ 0x1p-23F
__DBL_MAX__ 0x1.fffffffffffffp1023
__DBL_MIN__ 0x1p-1022
__DBL_EPSILON__ 0x1p-52"#;

// Without `__GNUC__`, glibc's headers are nearly pure C99.
const LINUX: &str = "__linux__ 1
__linux 1
__gnu_linux__ 1
__unix__ 1
__unix 1
__ELF__ 1
__WINT_TYPE__ unsigned int";

// Apple's headers refuse a compiler that is not some gcc.
const MACOS: &str = "__APPLE__ 1
__MACH__ 1
__LITTLE_ENDIAN__ 1
__GNUC__ 4
__GNUC_MINOR__ 2
__GNUC_PATCHLEVEL__ 1
__GNUC_STDC_INLINE__ 1
__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__ 110000
__WINT_TYPE__ int";

const X86_64: &str = "__x86_64__ 1\n__x86_64 1\n__amd64__ 1\n__amd64 1";
const AARCH64: &str = "__aarch64__ 1\n__AARCH64EL__ 1";

const SIGNED_WCHAR: &str =
    "__WCHAR_TYPE__ int\n__WCHAR_MAX__ 0x7fffffff\n__WCHAR_MIN__ (-__WCHAR_MAX__ - 1)";
const UNSIGNED_WCHAR: &str =
    "__WCHAR_TYPE__ unsigned int\n__WCHAR_MAX__ 0xffffffffU\n__WCHAR_MIN__ 0U";

const X87_LONG_DOUBLE: &str = "__LDBL_MANT_DIG__ 64
__LDBL_MAX__ 0x1.fffffffffffffffep16383L
__LDBL_MIN__ 0x1p-16382L
__LDBL_EPSILON__ 0x1p-63L";

const QUAD_LONG_DOUBLE: &str = "__LDBL_MANT_DIG__ 113
__LDBL_MAX__ 0x1.ffffffffffffffffffffffffffffp16383L
__LDBL_MIN__ 0x1p-16382L
__LDBL_EPSILON__ 0x1p-112L";

const SHORT_LONG_DOUBLE: &str = "__LDBL_MANT_DIG__ 53
__LDBL_MAX__ 0x1.fffffffffffffp1023L
__LDBL_MIN__ 0x1p-1022L
__LDBL_EPSILON__ 0x1p-52L";
