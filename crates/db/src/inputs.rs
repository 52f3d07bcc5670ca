//! Files and chunks, and the durability of each field.
//!
//! Salsa skips revalidating a query whose inputs are all more durable than what changed. Typing in
//! a body changes only a `text`, which is LOW, so everything about the file as a whole must read
//! only `interface`s and the `scope`, which are MEDIUM. In a *final* file, which is
//! never edited, they are NEVER_CHANGE.

use std::sync::Arc;

use salsa::Durability;
use salsa::plumbing::{AsId, FromId};
use sema_preprocess::{Options, Origins, Unit};
use sema_syntax::c::{self, Stretch, Tokens};
use sema_syntax::{Dialect, Parse, SyntaxKind, TextSize, Tree};

use crate::resplit::Piece;
use crate::{Db, Derived, Excerpt, Layout};

/// The rules that a file is read by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Language {
    pub dialect: Dialect,
    /// Declarations such as `void println(int x)`, beside the dialect's own.
    pub extra_builtins: Vec<String>,
    /// C without this is only text: a header whose meaning belongs to those that include it.
    pub preprocessing: Option<Arc<Options>>,
    /// The codes that are reported only on request, and are requested.
    pub optional_warnings: Vec<&'static str>,
    /// The file is never edited, and all that a summary of it needs is kept from the start.
    pub is_read_once: bool,
}

impl From<Dialect> for Language {
    fn from(dialect: Dialect) -> Language {
        Language {
            dialect,
            extra_builtins: Vec::new(),
            preprocessing: None,
            optional_warnings: Vec::new(),
            is_read_once: false,
        }
    }
}

#[salsa::input(debug)]
pub struct File {
    pub language: Language,
    /// The index of the file's names. It changes with any interface, and as chunks come and go.
    pub scope: Derived,
    /// Changes with every edit, so no query may read it.
    pub layout: Layout,
    /// No query may read this either.
    #[returns(as_ref)]
    pub unit: Option<Unit>,
}

/// One top-level item with the trivia before it.
#[salsa::input(debug)]
pub struct Chunk {
    #[returns(copy)]
    pub file: File,
    #[returns(deref)]
    pub text: Excerpt,
    pub interface: Interface,
    /// In C, what the text expands to.
    #[returns(as_deref)]
    pub tokens: Option<Arc<Tokens>>,
    #[returns(as_deref)]
    pub origins: Option<Arc<Origins>>,
    /// Someone has typed in it, and so will soon ask about it.
    #[returns(copy)]
    pub is_edited: bool,
}

/// The tokens of a chunk outside function bodies.
#[derive(Debug, PartialEq, Eq)]
pub enum Interface {
    Text(Box<str>),
    Tokens(Arc<Tokens>),
    /// The chunk is a whole file with too many items, and is not read.
    Refused,
}

impl Interface {
    pub fn parse(&self, dialect: Dialect) -> Parse {
        match self {
            Interface::Text(text) => sema_syntax::parse(text, dialect),
            Interface::Tokens(tokens) => tokens.parse(dialect),
            Interface::Refused => sema_syntax::parse("", dialect),
        }
    }
}

impl File {
    /// `durability` is that of the `language`.
    pub(crate) fn create(db: &dyn Db, language: Language, durability: Durability) -> File {
        File::builder(language, Derived::default(), Layout::default(), None)
            .language_durability(durability)
            .scope_durability(Durability::MEDIUM)
            .new(db)
    }

    pub fn dialect(self, db: &dyn Db) -> Dialect {
        self.language(db).dialect
    }
}

impl Chunk {
    pub(crate) fn create(db: &dyn Db, file: File, piece: Piece) -> Chunk {
        let (tokens, origins) = piece.expansion.unzip();
        Chunk::builder(file, piece.text, piece.interface, tokens, origins, false)
            .file_durability(Durability::MEDIUM)
            .interface_durability(Durability::MEDIUM)
            .new(db)
    }

    pub(crate) fn create_final(db: &dyn Db, file: File, piece: Piece) -> Chunk {
        let (tokens, origins) = piece.expansion.unzip();
        Chunk::builder(file, piece.text, piece.interface, tokens, origins, false)
            .durability(Durability::NEVER_CHANGE)
            .new(db)
    }

    pub fn dialect(self, db: &dyn Db) -> Dialect {
        self.file(db).dialect(db)
    }

    /// Its own among those of the database, for sorted tables.
    pub fn number(self) -> u64 {
        self.as_id().as_bits()
    }

    pub fn numbered(number: u64) -> Chunk {
        Chunk::from_id(salsa::Id::from_bits(number))
    }

    /// The text that is parsed, and that the ranges of HIR count in: in C, the expanded text.
    pub fn code(self, db: &dyn Db) -> &str {
        self.tokens(db).map_or_else(|| self.text(db), |tokens| &tokens.text)
    }

    /// Parses the [`code`](Self::code) without memoizing. Salsa evicts only between revisions, so a
    /// cold run that kept its trees would hold those of the whole file at once.
    pub fn parse_once(self, db: &dyn Db) -> Parse {
        match self.tokens(db) {
            Some(tokens) => tokens.parse(self.dialect(db)),
            None if *self.interface(db) == Interface::Refused => {
                Parse::too_many_items(self.text(db))
            }
            None => sema_syntax::parse(self.text(db), self.dialect(db)),
        }
    }

    /// The tree that spells the text.
    pub fn source_tree_once(self, db: &dyn Db) -> Tree {
        let tree = self.parse_once(db).tree;
        let Some((tokens, origins)) = self.tokens(db).zip(self.origins(db)) else { return tree };
        let calls = origins.calls.iter().filter(|call| call.span.inclusion == 0);
        let mut stretches: Vec<_> = calls
            .map(|it| Stretch { kind: SyntaxKind::MACRO_CALL, range: it.span.range })
            .collect();
        stretches.extend(&origins.stretches);
        stretches.sort_by_key(|stretch| stretch.range.start());
        // A directive among the arguments of a macro is part of the call.
        stretches.dedup_by(|later, kept| later.range.start() < kept.range.end());
        let place = |offset: TextSize| {
            let index = tokens.index_at(offset);
            let span =
                origins.call_of(index).map(|call| call.span).or_else(|| origins.spelling(index));
            span.filter(|span| span.inclusion == 0).map(|span| span.range)
        };
        c::source_tree(&tree, self.text(db), &stretches, self.dialect(db), place)
    }
}

/// For IDE requests. Never compared, since comparing trees recurses.
#[salsa::tracked(lru = 128, no_eq)]
pub fn source_tree(db: &dyn Db, chunk: Chunk) -> Tree {
    chunk.source_tree_once(db)
}
