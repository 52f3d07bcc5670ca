//! The words that are particular to a language.

use sema_syntax::Family;

use crate::source::Source;

pub(super) struct Vocabulary {
    /// What starts an item of the file.
    pub(super) items: &'static [Word],
    pub(super) parameters: &'static [Word],
    /// What starts a declaration in a block.
    pub(super) declarations: &'static [Word],
    /// What continues a conditional after its first branch.
    pub(super) after_branch: &'static [Word],
    pub(super) statements: &'static [Word],
    pub(super) operators: &'static [Word],
    pub(super) directives: &'static [&'static str],
    /// The function in which a program starts.
    pub(super) entry_point: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub(super) enum Word {
    /// Offered only in the dialects that reserve it, perhaps with a snippet.
    Keyword(&'static str, Option<&'static str>),
    /// A keyword only in its place, such as the name of a directive.
    Unreserved(&'static str),
    /// A definition of any function.
    Function,
    /// A definition of the entry point.
    Main,
}

const CMINUS: Vocabulary = Vocabulary {
    items: &[
        keyword("int"),
        keyword("float"),
        keyword("bool"),
        keyword("void"),
        keyword("struct"),
        keyword("const"),
        Word::Function,
    ],
    parameters: &[
        keyword("int"),
        keyword("float"),
        keyword("bool"),
        keyword("void"),
        keyword("struct"),
    ],
    declarations: &[
        keyword("int"),
        keyword("float"),
        keyword("bool"),
        keyword("struct"),
        keyword("const"),
    ],
    after_branch: &[Word::Keyword("else", Some("else {\n\t$0\n}"))],
    statements: &[
        Word::Keyword("if", Some("if (${1:condition}) {\n\t$0\n}")),
        Word::Keyword("while", Some("while (${1:condition}) {\n\t$0\n}")),
        Word::Keyword("for", Some("for (${1:i = 0}; ${2:i < n}; ${3:i = i + 1}) {\n\t$0\n}")),
        keyword("return"),
        keyword("break"),
        keyword("continue"),
    ],
    operators: &[keyword("true"), keyword("false")],
    directives: &[],
    entry_point: Some("main"),
};

const fn keyword(word: &'static str) -> Word {
    Word::Keyword(word, None)
}

/// C's type specifiers and qualifiers, and then these words.
macro_rules! c_types_and {
    ($($more:literal)*) => {
        c_types_and!(@ "int" "char" "void" "long" "short" "unsigned" "signed" "float" "double" "_Bool"
            "bool" "struct" "union" "enum" "typeof" "_BitInt" "const" "volatile" "_Atomic" $($more)*)
    };
    (@ $($word:literal)*) => { &[$(keyword($word)),*] };
}

const C: Vocabulary = Vocabulary {
    items: c_types_and!("static" "extern" "typedef" "inline" "constexpr" "thread_local" "alignas" "static_assert"),
    parameters: c_types_and!(),
    declarations: c_types_and!("static" "extern" "typedef" "register" "constexpr" "alignas" "static_assert"),
    after_branch: CMINUS.after_branch,
    statements: &[
        Word::Keyword("if", Some("if (${1:condition}) {\n\t$0\n}")),
        Word::Keyword("for", Some("for (${1:int i = 0}; ${2:i < n}; ${3:i++}) {\n\t$0\n}")),
        Word::Keyword("while", Some("while (${1:condition}) {\n\t$0\n}")),
        Word::Keyword("do", Some("do {\n\t$0\n} while (${1:condition});")),
        Word::Keyword("switch", Some("switch (${1:value}) {\n$0\n}")),
        keyword("return"),
        keyword("break"),
        keyword("continue"),
        keyword("case"),
        keyword("default"),
        keyword("goto"),
    ],
    operators: &[
        keyword("sizeof"),
        keyword("alignof"),
        keyword("true"),
        keyword("false"),
        keyword("nullptr"),
    ],
    directives: &[
        "include", "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "error",
        "warning", "pragma",
    ],
    entry_point: Some("main"),
};

const PL0: Vocabulary = Vocabulary {
    items: &[],
    parameters: &[],
    declarations: &[
        keyword("const"),
        keyword("var"),
        Word::Keyword("procedure", Some("procedure ${1:name};\nbegin\n\t$0\nend;")),
    ],
    after_branch: &[keyword("else")],
    statements: &[
        Word::Keyword("begin", Some("begin\n\t$0\nend")),
        Word::Keyword("if", Some("if ${1:condition} then\n\t$0")),
        Word::Keyword("while", Some("while ${1:condition} do\nbegin\n\t$0\nend")),
        Word::Keyword("for", Some("for ${1:i} := ${2:1} to ${3:n} do\nbegin\n\t$0\nend")),
        Word::Keyword("repeat", Some("repeat\n\t$0\nuntil ${1:condition}")),
        keyword("call"),
        keyword("skip"),
        Word::Unreserved("read"),
        Word::Unreserved("write"),
    ],
    operators: &[keyword("odd")],
    directives: &[],
    entry_point: None,
};

impl Vocabulary {
    pub(super) fn of(source: Source<'_>) -> &'static Vocabulary {
        match source.dialect().family {
            Family::CMinus => &CMINUS,
            Family::C => &C,
            Family::Pl0 => &PL0,
        }
    }

    pub(super) fn is_entry_point(&self, name: &str) -> bool {
        self.entry_point == Some(name)
    }
}
