//! The attributes that compilers know.

use crate::Compiler;

macro_rules! kinds {
    ($($kind:ident $($name:literal)|+,)*) => {
        /// An attribute that tells something about what it is on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum AttributeKind {
            $($kind,)*
            /// The specifier `_Alignas`, which unlike `aligned` can lower nothing.
            Alignas,
            /// The `asm("name")` after a declarator.
            AsmLabel,
            /// `format(scanf, ...)`. `Format` is that of `printf`.
            ScanFormat,
        }

        impl AttributeKind {
            /// `name` may have `__` around it.
            pub fn named(name: &str) -> Option<AttributeKind> {
                match plain(name) {
                    $($($name)|+ => Some(AttributeKind::$kind),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(AttributeKind::$kind => [$($name),+][0],)*
                    AttributeKind::Alignas => "_Alignas",
                    AttributeKind::AsmLabel => "asm",
                    AttributeKind::ScanFormat => "format",
                }
            }
        }
    };
}

kinds! {
    Alias "alias" | "weakref" | "ifunc" | "__clang_arm_builtin_alias",
    Aligned "aligned" | "__declspec_align",
    AllocSize "alloc_size",
    Cleanup "cleanup",
    Const "const",
    Constructor "constructor",
    Copy "copy",
    Deprecated "deprecated",
    Destructor "destructor",
    Format "format",
    GccStruct "gcc_struct",
    GnuInline "gnu_inline",
    Malloc "malloc",
    Mode "mode",
    MsStruct "ms_struct",
    NonNull "nonnull",
    NoReturn "noreturn" | "_Noreturn" | "__declspec_noreturn",
    Overloadable "overloadable",
    Packed "packed",
    Pure "pure",
    ReturnsTwice "returns_twice",
    Section "section",
    TransparentUnion "transparent_union",
    Unused "unused" | "maybe_unused",
    Used "used",
    VectorLength "ext_vector_type" | "neon_vector_type" | "neon_polyvector_type",
    VectorSize "vector_size",
    Weak "weak" | "common" | "selectany",
}

/// Who knows them, and their names.
const KNOWN: &[(&str, &str)] = &[
    (
        "all",
        "alias aligned alloc_align alloc_size always_inline artificial assume_aligned cdecl cleanup
        cold common const constructor deprecated destructor error fallthrough fastcall flatten format
        format_arg gnu_inline hot ifunc interrupt leaf malloc may_alias mode ms_abi ms_struct naked
        no_instrument_function no_profile_instrument_function no_sanitize no_sanitize_address
        no_sanitize_thread no_split_stack no_stack_protector nocf_check nocommon noinline nonnull
        nonstring noreturn nothrow packed patchable_function_entry pure regparm retain
        returns_nonnull returns_twice section sentinel stdcall sysv_abi target target_clones
        tls_model transparent_union unavailable uninitialized unused used vector_size visibility
        warn_unused warn_unused_result warning weak weakref zero_call_used_regs",
    ),
    (
        "gcc",
        "access copy designated_init externally_visible gcc_struct no_address_safety_analysis no_icf
        no_reorder no_sanitize_coverage no_sanitize_undefined no_stack_limit noclone noinit noipa
        noplt optimize persistent scalar_storage_order simd stack_protect symver tainted_args
        warn_if_not_aligned",
    ),
    ("gcc 13", "assume fd_arg fd_arg_read fd_arg_write strict_flex_array"),
    ("gcc 14", "expected_throw hardbool null_terminated_string_arg strub"),
    ("gcc 15, clang 18", "counted_by musttail"),
    (
        "clang",
        "analyzer_noreturn availability btf_decl_tag btf_type_tag diagnose_if
        disable_sanitizer_instrumentation enable_if enum_extensibility ext_vector_type flag_enum
        internal_linkage min_vector_width no_builtin no_sanitize_memory nodebug noescape optnone
        overloadable pass_object_size preserve_most",
    ),
];

/// C23 6.7.13.2
const STANDARD: &[&str] = &[
    "deprecated",
    "fallthrough",
    "maybe_unused",
    "nodiscard",
    "noreturn",
    "_Noreturn",
    "reproducible",
    "unsequenced",
];

impl AttributeKind {
    /// The arguments of most others are not, as in `format(printf, 1, 2)`.
    pub fn takes_expressions(self) -> bool {
        use AttributeKind::*;
        matches!(self, Aligned | Cleanup | Copy | VectorLength | VectorSize)
    }

    /// Whether C23 has `[[name]]`.
    pub fn is_standard(name: &str) -> bool {
        STANDARD.contains(&plain(name))
    }
}

impl Compiler {
    /// Whether it knows `__attribute__((name))`.
    pub fn has_attribute(self, name: &str) -> bool {
        let mut lists = KNOWN.iter().filter(|(audience, _)| self.is_among(audience));
        lists.any(|(_, names)| names.split_ascii_whitespace().any(|known| known == plain(name)))
    }
}

fn plain(name: &str) -> &str {
    name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).unwrap_or(name)
}
