//! Preprocessing tokens, with their spellings interned.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use sema_syntax::{SyntaxKind, TextRange, c};
use smol_str::SmolStr;

use crate::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: SyntaxKind,
    pub(crate) flags: u8,
    /// Of its line, if it starts one.
    pub(crate) indent: u8,
    pub(crate) symbol: Symbol,
    /// Where it is written. For a token of a macro's body, where the macro's name is.
    pub(crate) span: Span,
    /// One more than the index of the expansion whose body it comes from, or else 0.
    pub(crate) expansion: u32,
}

pub(crate) const AFTER_SPACE: u8 = 1;
pub(crate) const STARTS_LINE: u8 = 1 << 1;
/// C99 6.10.3.4p2: it was met inside its own expansion, and is never expanded.
pub(crate) const PAINTED: u8 = 1 << 2;
pub(crate) const FROM_SYSTEM: u8 = 1 << 3;
/// It is what `__LINE__` gave in the main file.
pub(crate) const LINE_NUMBER: u8 = 1 << 4;
pub(crate) const NAMES_TYPE: u8 = 1 << 5;
/// It is what `__COUNTER__` gave while a segment was recorded.
pub(crate) const COUNT: u8 = 1 << 6;

impl Token {
    #[inline]
    pub(crate) fn has(self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub(crate) fn range(self) -> TextRange {
        self.span.range
    }

    /// All that a later phase can see of it, beside its spelling and its place. It has 24 bits.
    #[inline]
    pub(crate) fn look(self) -> u64 {
        u64::from(self.flags) | u64::from(self.indent) << 8 | u64::from(self.expansion != 0) << 16
    }

    /// Without a branch, since names come at random among the tokens.
    #[inline(always)]
    pub(crate) fn mark_if_type(&mut self, names_type: impl Fn(Token) -> bool) {
        self.flags |= NAMES_TYPE * u8::from((self.kind == SyntaxKind::IDENT) & names_type(*self));
    }

    /// Makes it stand in the line where `other` stands.
    #[inline]
    pub(crate) fn take_spacing(&mut self, other: Token) {
        const SPACING: u8 = AFTER_SPACE | STARTS_LINE;
        (self.flags, self.indent) = (self.flags & !SPACING | other.flags & SPACING, other.indent);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(u32);

impl Symbol {
    /// The usual spelling of a punctuator.
    #[inline]
    pub(crate) fn of(kind: SyntaxKind) -> Symbol {
        Symbol(kind as u32)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub(crate) struct Symbols {
    /// Hashed by their spellings.
    ids: HashTable<Symbol>,
    entries: Vec<Entry>,
    free: Vec<Symbol>,
    /// The first so many are the punctuators, which are never freed.
    fixed: usize,
    /// How many may be in use before the next sweep.
    allowance: usize,
    pub(crate) mode: c::Mode,
}

#[derive(Debug)]
struct Entry {
    spelling: SmolStr,
    keyword: Option<SyntaxKind>,
    /// It can hold no splice, trigraph or universal name.
    is_plain: bool,
}

impl Symbols {
    pub(crate) fn new(mode: c::Mode) -> Symbols {
        // The standard headers alone have about this many.
        const USUAL: usize = 3_500;
        let ids = HashTable::with_capacity(USUAL);
        let (entries, free) = (Vec::with_capacity(USUAL), Vec::new());
        let mut symbols = Symbols { ids, entries, free, fixed: 0, allowance: 0, mode };
        let punctuators = SyntaxKind::ALL.iter().take_while(|kind| kind.is_punctuator());
        punctuators.filter_map(|kind| kind.spelling()).for_each(|text| _ = symbols.intern(text));
        symbols.fixed = symbols.entries.len();
        symbols
    }

    pub(crate) fn is_due_for_sweep(&self) -> bool {
        self.ids.len() > self.allowance
    }

    /// Waits for enough new symbols to pay for a sweep.
    pub(crate) fn postpone_sweep(&mut self) {
        self.allowance = self.ids.len() + self.ids.len() / 2 + 256;
    }

    /// Frees the other symbols, which may then come to mean any spelling.
    pub(crate) fn sweep(&mut self, is_live: &BySymbol<bool>) {
        for dead in self.ids.extract_if(|it| it.index() >= self.fixed && !is_live.get(*it)) {
            self.entries[dead.index()].spelling = SmolStr::default();
            self.free.push(dead);
        }
        self.postpone_sweep();
    }

    #[inline]
    pub(crate) fn intern(&mut self, text: &str) -> Symbol {
        self.find(text).unwrap_or_else(|| {
            let symbol = self.free.pop().unwrap_or(Symbol(self.entries.len() as u32));
            let is_plain = !text.bytes().any(|byte| matches!(byte, b'\\' | b'?'));
            let keyword = c::keyword(text, self.mode);
            let entry = Entry { spelling: SmolStr::new(text), keyword, is_plain };
            match self.entries.get_mut(symbol.index()) {
                Some(freed) => *freed = entry,
                None => self.entries.push(entry),
            }
            let hash = |it: &Symbol| FxBuildHasher.hash_one(&self.entries[it.index()].spelling);
            self.ids.insert_unique(hash(&symbol), symbol, hash);
            symbol
        })
    }

    #[inline]
    pub(crate) fn find(&self, text: &str) -> Option<Symbol> {
        self.ids.find(FxBuildHasher.hash_one(text), |&it| self.text(it) == text).copied()
    }

    /// The symbol of source text that is known, and means what it spells.
    #[inline]
    pub(crate) fn find_plain(&self, written: &str) -> Option<Symbol> {
        self.find(written).filter(|symbol| self.entries[symbol.index()].is_plain)
    }

    #[inline]
    pub(crate) fn text(&self, symbol: Symbol) -> &SmolStr {
        &self.entries[symbol.index()].spelling
    }

    pub(crate) fn text_if_any(&self, symbol: Option<Symbol>) -> SmolStr {
        symbol.map(|symbol| self.text(symbol).clone()).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn keyword(&self, symbol: Symbol) -> Option<SyntaxKind> {
        self.entries[symbol.index()].keyword
    }

    /// `tokens` on one line, with a blank wherever they have any.
    pub(crate) fn spell(&self, tokens: impl IntoIterator<Item = Token>) -> String {
        let mut text = String::new();
        for token in tokens {
            if token.has(AFTER_SPACE) && !text.is_empty() {
                text.push(' ');
            }
            text += self.text(token.symbol);
        }
        text
    }
}

/// A value for each symbol, which is the default until it is set.
#[derive(Debug, Default)]
pub(crate) struct BySymbol<T>(Vec<T>);

impl<T: Copy + Default> BySymbol<T> {
    pub(crate) fn for_all(symbols: &Symbols) -> Self {
        BySymbol(vec![T::default(); symbols.entries.len()])
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill(T::default());
    }

    #[inline]
    pub(crate) fn get(&self, symbol: Symbol) -> T {
        self.0.get(symbol.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn set(&mut self, symbol: Symbol, value: T) {
        if self.0.len() <= symbol.index() {
            self.grow(symbol);
        }
        self.0[symbol.index()] = value;
    }

    #[cold]
    fn grow(&mut self, symbol: Symbol) {
        self.0.resize(symbol.index() + symbol.index() / 8 + 1, T::default());
    }
}
