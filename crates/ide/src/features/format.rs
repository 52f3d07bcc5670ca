//! The text of a file in the standard layout.

use std::fmt;

use sema_syntax::first_line_end;
use sema_syntax::print::Printer;

use crate::{Analysis, Error, FileId, Result, diagnostics};

/// Why a file is left as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unformattable {
    /// The file is C.
    NotOffered,
    /// It has [syntax errors](Analysis::syntax_diagnostics), so its layout would be a guess.
    SyntaxErrors,
}

impl Analysis {
    /// A file of a teaching language with the layout of [`print`](Self::print), and with every token and
    /// comment. Lines end as its first does. Otherwise [`Error::CannotFormat`] says why not.
    pub fn formatted(&self, file: FileId) -> Result<String> {
        let formatted = self.ask(file, |source| {
            let (db, dialect) = (source.db, source.dialect());
            if dialect.has.preprocessor {
                return Err(Unformattable::NotOffered);
            }
            if diagnostics::has_syntax_errors(source) {
                return Err(Unformattable::SyntaxErrors);
            }
            let mut printer = Printer::formatter(dialect);
            source.for_each_tree(|_, tree| printer.root(tree.root()));
            Ok(saved_like(&source.file.whole_text(db), &printer.finish()))
        });
        formatted?.map_err(Error::CannotFormat)
    }
}

fn saved_like(original: &str, text: &str) -> String {
    let line_end = first_line_end(original).unwrap_or("\n");
    let mark = if original.starts_with('\u{FEFF}') { "\u{FEFF}" } else { "" };
    [mark, &text.replace('\n', line_end)].concat()
}

impl fmt::Display for Unformattable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Unformattable::NotOffered => {
                "only the teaching languages are formatted; for C, use clang-format"
            }
            Unformattable::SyntaxErrors => "it has syntax errors",
        })
    }
}
