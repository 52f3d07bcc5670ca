//! Every kind of token and node. The logos rules stand beside the tokens they produce.

use logos::Logos;

use crate::lexer::{block_comment, quoted};

macro_rules! kinds {
    (
        punctuators { $($punctuator:ident $spelling:tt)* }
        keywords { $($keyword:ident $word:tt $(= $newer:ident)?)* }
        pl0_punctuators { $($pl0_punctuator:ident $pl0_spelling:tt)* }
        pl0_keywords { $($pl0_keyword:ident $pl0_word:tt)* }
        others { $($(#[$rule:meta])* $other:ident)* }
    ) => {
        #[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[expect(non_camel_case_types)]
        #[repr(u16)]
        pub enum SyntaxKind {
            $(#[token($spelling)] $punctuator,)*
            $($keyword,)*
            $($pl0_punctuator,)*
            $($pl0_keyword,)*
            $($(#[$rule])* $other,)*
        }

        impl SyntaxKind {
            pub const ALL: &[Self] = &[
                $(Self::$punctuator,)* $(Self::$keyword,)*
                $(Self::$pl0_punctuator,)* $(Self::$pl0_keyword,)* $(Self::$other,)*
            ];

            /// Shown to users in dumps, so a kind keeps its name.
            pub fn name(self) -> &'static str {
                const NAMES: &[&str] = &[
                    $(stringify!($punctuator),)* $(stringify!($keyword),)*
                    $(stringify!($pl0_punctuator),)* $(stringify!($pl0_keyword),)*
                    $(stringify!($other),)*
                ];
                NAMES[self as usize]
            }

            /// The usual text of a punctuator or keyword.
            pub fn spelling(self) -> Option<&'static str> {
                match self {
                    $(Self::$punctuator => Some($spelling),)*
                    $(Self::$keyword => Some($word),)*
                    $(Self::$pl0_punctuator => Some($pl0_spelling),)*
                    $(Self::$pl0_keyword => Some($pl0_word),)*
                    _ => None,
                }
            }

            /// The keyword that `word` is in C99, whatever the dialect reserves. Only
            /// [`c::keyword`](crate::c::keyword) gives those that are marked as `newer`.
            pub fn c_keyword(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$keyword).filter(|_| stringify!($($newer)?).is_empty()),)*
                    _ => None,
                }
            }

            pub fn is_keyword(self) -> bool {
                matches!(self, $(Self::$keyword)|* | $(Self::$pl0_keyword)|*)
            }

            pub fn is_punctuator(self) -> bool {
                matches!(self, $(Self::$punctuator)|* | $(Self::$pl0_punctuator)|*)
            }
        }
    };
}

kinds! {
    punctuators {
        SEMICOLON ";" COMMA "," COLON ":" QUESTION "?" DOT "." ARROW "->" ELLIPSIS "..."
        L_PAREN "(" R_PAREN ")" L_BRACKET "[" R_BRACKET "]" L_BRACE "{" R_BRACE "}"
        PLUS "+" MINUS "-" STAR "*" SLASH "/" PERCENT "%" PLUS_PLUS "++" MINUS_MINUS "--"
        LT "<" LT_EQ "<=" GT ">" GT_EQ ">=" EQ_EQ "==" BANG_EQ "!="
        BANG "!" AMP_AMP "&&" PIPE_PIPE "||"
        TILDE "~" AMP "&" PIPE "|" CARET "^" SHL "<<" SHR ">>"
        EQ "=" PLUS_EQ "+=" MINUS_EQ "-=" STAR_EQ "*=" SLASH_EQ "/=" PERCENT_EQ "%="
        AMP_EQ "&=" PIPE_EQ "|=" CARET_EQ "^=" SHL_EQ "<<=" SHR_EQ ">>="
        HASH "#" HASH_HASH "##"
    }
    keywords {
        VOID_KW "void" CHAR_KW "char" SHORT_KW "short" INT_KW "int" LONG_KW "long"
        FLOAT_KW "float" DOUBLE_KW "double" SIGNED_KW "signed" UNSIGNED_KW "unsigned"
        BOOL_KW "_Bool" COMPLEX_KW "_Complex" INT128_KW "__int128" TYPEOF_KW "__typeof__"
        TYPEOF_UNQUAL_KW "typeof_unqual" = newer BIT_INT_KW "_BitInt" = newer
        FLOAT_N_KW "_Float32" = newer AUTO_TYPE_KW "__auto_type" = newer
        STRUCT_KW "struct" UNION_KW "union" ENUM_KW "enum"
        CONST_KW "const" VOLATILE_KW "volatile" ATOMIC_KW "_Atomic"
        ANNOTATION_KW "_Nullable" = newer RESTRICT_KW "restrict"
        INLINE_KW "inline" NORETURN_KW "_Noreturn" ALIGNAS_KW "_Alignas"
        ATTRIBUTE_KW "__attribute__" THREAD_LOCAL_KW "_Thread_local"
        CONSTEXPR_KW "constexpr" = newer
        TYPEDEF_KW "typedef" EXTERN_KW "extern" STATIC_KW "static" AUTO_KW "auto"
        REGISTER_KW "register"
        IF_KW "if" ELSE_KW "else" WHILE_KW "while" DO_KW "do" FOR_KW "for" SWITCH_KW "switch"
        CASE_KW "case" DEFAULT_KW "default" GOTO_KW "goto" CONTINUE_KW "continue" BREAK_KW "break"
        RETURN_KW "return" SIZEOF_KW "sizeof" ALIGNOF_KW "_Alignof" GENERIC_KW "_Generic"
        STATIC_ASSERT_KW "_Static_assert" ASM_KW "__asm__" EXTENSION_KW "__extension__"
        LABEL_KW "__label__" REAL_KW "__real__" IMAG_KW "__imag__" VA_ARG_KW "__builtin_va_arg"
        OFFSETOF_KW "__builtin_offsetof" TYPES_COMPATIBLE_KW "__builtin_types_compatible_p"
        CONVERT_VECTOR_KW "__builtin_convertvector" = newer BIT_CAST_KW "__builtin_bit_cast" = newer
        HAS_ATTRIBUTE_KW "__builtin_has_attribute" = newer
        TRUE_KW "true" = newer FALSE_KW "false" = newer NULLPTR_KW "nullptr" = newer
    }
    pl0_punctuators { COLON_EQ ":=" NOT_EQ "#" }
    pl0_keywords {
        PROGRAM_KW "program" VAR_KW "var" PROCEDURE_KW "procedure" BEGIN_KW "begin" END_KW "end"
        THEN_KW "then" CALL_KW "call" READ_KW "read" WRITE_KW "write" ODD_KW "odd" MOD_KW "mod"
        TO_KW "to" DOWNTO_KW "downto" REPEAT_KW "repeat" UNTIL_KW "until" SKIP_KW "skip"
    }
    others {
        #[regex("[A-Za-z_][A-Za-z0-9_]*")]
        IDENT
        // C99 6.4.8: `12ab` is one bad number, not a number and a name.
        #[regex(r"\.?[0-9]([0-9A-Za-z_.]|[eEpP][+-])*")]
        NUMBER
        #[token("\"", |lexer| quoted(lexer, '"'))]
        STRING
        #[token("'", |lexer| quoted(lexer, '\''))]
        CHARACTER
        // A run of characters that start no token.
        BAD_CHARACTERS

        // Ctrl-Z ends files from DOS editors.
        #[regex(r"[ \t\x0B\x0C\x1A]+")]
        WHITESPACE
        // Line breaks, and the indentation after the last of them.
        #[regex(r"[\r\n][ \t\r\n]*")]
        NEWLINE
        #[token("/*", block_comment)]
        BLOCK_COMMENT
        // The lexer takes the rest of the line once it knows that this is no division.
        #[token("//")]
        LINE_COMMENT
        DIRECTIVE
        // What an `#if` leaves out, or what follows the last `.` of PL/0.
        INACTIVE_TEXT
        // A backslash and a line break, between two tokens.
        LINE_SPLICE
        // A `}` that closes nothing, hidden from the parser.
        STRAY_BRACE
        // The `then` of `if (x) then`, and the like, hidden from the parser.
        STRAY_TOKEN
        END_OF_TEXT

        ROOT ERROR
        FUNCTION_DEFINITION DECLARATION INIT_DECLARATOR
        SPECIFIERS TYPEDEF_NAME RECORD_SPECIFIER ENUM_SPECIFIER ENUMERATOR TYPE_NAME
        NAME POINTER_DECLARATOR ARRAY_DECLARATOR FUNCTION_DECLARATOR PAREN_DECLARATOR
        PARAMETER_LIST PARAMETER BIT_WIDTH
        BLOCK EXPRESSION_STATEMENT EMPTY_STATEMENT IF_STATEMENT WHILE_STATEMENT DO_STATEMENT
        FOR_STATEMENT FOR_STEP SWITCH_STATEMENT CASE_STATEMENT LABELED_STATEMENT JUMP_STATEMENT
        RETURN_STATEMENT MISSING_STATEMENT
        NAME_REFERENCE LITERAL PAREN_EXPRESSION CALL_EXPRESSION ARGUMENT_LIST INDEX_EXPRESSION
        MEMBER_EXPRESSION POSTFIX_EXPRESSION PREFIX_EXPRESSION SIZEOF_EXPRESSION CAST_EXPRESSION
        COMPOUND_LITERAL BINARY_EXPRESSION CONDITIONAL_EXPRESSION ASSIGN_EXPRESSION
        INITIALIZER_LIST DESIGNATED_INITIALIZER DESIGNATOR MISSING_EXPRESSION
        MACRO_CALL ATTRIBUTE_LIST ATTRIBUTE ASM_LABEL ASM_STATEMENT LABEL_DECLARATION
        STATIC_ASSERTION TYPEOF_SPECIFIER ALIGNMENT_SPECIFIER BIT_INT_SPECIFIER STATEMENT_EXPRESSION
        BUILTIN_EXPRESSION GENERIC_SELECTION GENERIC_ASSOCIATION LABEL_ADDRESS
        PROGRAM_HEADING CONST_SECTION CONSTANT VAR_SECTION PROCEDURE MAIN_STATEMENT
        COMPOUND_STATEMENT ASSIGN_STATEMENT CALL_STATEMENT READ_STATEMENT WRITE_STATEMENT
        COUNTED_LOOP REPEAT_STATEMENT
    }
}

use SyntaxKind::*;

impl SyntaxKind {
    /// Tokens that the tree keeps and the parser never sees.
    pub fn is_trivia(self) -> bool {
        matches!(
            self,
            WHITESPACE
                | NEWLINE
                | LINE_SPLICE
                | DIRECTIVE
                | INACTIVE_TEXT
                | STRAY_BRACE
                | STRAY_TOKEN
        ) || self.is_comment()
    }

    pub fn is_comment(self) -> bool {
        matches!(self, BLOCK_COMMENT | LINE_COMMENT)
    }

    pub fn is_word(self) -> bool {
        matches!(self, IDENT | NUMBER) || self.is_keyword()
    }

    /// 1 for a bracket that opens, and -1 for one that closes.
    pub fn bracket_balance(self) -> i32 {
        match self {
            L_PAREN | L_BRACKET | L_BRACE => 1,
            R_PAREN | R_BRACKET | R_BRACE => -1,
            _ => 0,
        }
    }

    /// 1 for `begin`, and -1 for `end`.
    pub(crate) fn block_balance(self) -> i32 {
        i32::from(self == BEGIN_KW) - i32::from(self == END_KW)
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, LT | LT_EQ | GT | GT_EQ | EQ_EQ | BANG_EQ)
    }

    pub fn is_assignment(self) -> bool {
        self.is_between(EQ, SHR_EQ)
    }

    /// C99 6.7.2, apart from typedef names.
    pub fn is_type_keyword(self) -> bool {
        self.is_between(VOID_KW, ENUM_KW)
    }

    /// C99 6.7.3
    pub fn is_qualifier(self) -> bool {
        self.is_between(CONST_KW, RESTRICT_KW)
    }

    /// A keyword that can begin a declaration.
    pub fn is_specifier(self) -> bool {
        self.is_between(VOID_KW, REGISTER_KW)
    }

    /// A built-in that takes a type, and so cannot be a function.
    pub fn is_builtin_keyword(self) -> bool {
        self.is_between(VA_ARG_KW, HAS_ATTRIBUTE_KW)
    }

    pub fn is_statement_keyword(self) -> bool {
        self.is_between(IF_KW, RETURN_KW)
    }

    /// A token after which a statement or declaration can begin.
    pub fn is_boundary(self) -> bool {
        matches!(self, SEMICOLON | L_BRACE | R_BRACE | BEGIN_KW | REPEAT_KW)
    }

    fn is_between(self, first: Self, last: Self) -> bool {
        (first as u16..=last as u16).contains(&(self as u16))
    }
}
