//! One run of the preprocessor: over a whole unit, or again over one piece of it.

mod condition;
mod directives;
mod expansion;
mod reader;
mod substitution;

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use sema_syntax::SyntaxKind::*;
use sema_syntax::TextSize;
use sema_syntax::lookalike::ascii_twin;

use self::directives::Conditional;
use self::reader::Frame;
use crate::headers::Request;
use crate::macros::{History, Macro};
use crate::token::{BySymbol, STARTS_LINE, Symbol, Symbols, Token};
use crate::{Call, Error, ErrorKind, FileSystem, Gravity, Header, Limit, Options, Origins};

/// Room for most lines and arguments, so that their lists seldom grow.
const FEW_TOKENS: usize = 24;

/// Any text after so many stays one piece.
const MOST_CHECKPOINTS: usize = 1 << 23;

/// What a unit keeps between runs.
#[derive(Debug)]
pub(crate) struct Tables {
    pub(crate) symbols: Symbols,
    pub(crate) history: History,
}

/// All that the text after a cut knows of the text before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    /// How many `#define`s and `#undef`s have run.
    pub(crate) time: u32,
    /// How many conditionals are open, and a bit for each that is past its `#else`.
    conditionals: (u32, u64),
    counter: u32,
    pub(crate) packing: u8,
    pub(crate) lacks_header: bool,
}

/// A place in the main file where nothing is half read, so that a piece could end there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Checkpoint {
    pub(crate) offset: TextSize,
    pub(crate) state: State,
    pub(crate) follows_directive: bool,
    /// How many of each there are so far.
    pub(crate) tokens: u32,
    pub(crate) expansions: u32,
    pub(crate) calls: u32,
    pub(crate) inclusions: u32,
    pub(crate) stretches: u32,
    pub(crate) pragmas: u32,
    pub(crate) line_reads: u32,
}

#[derive(Default)]
pub(crate) struct Output {
    pub(crate) tokens: Vec<Token>,
    /// Of the whole text, and without its `tokens`.
    pub(crate) origins: Origins,
    pub(crate) checkpoints: Vec<Checkpoint>,
    pub(crate) end: Checkpoint,
    /// Each change that `#pragma pack` makes, with the index of the token after it.
    pub(crate) packings: Vec<(u32, u8)>,
    /// The tokens before this one are sema's own declarations.
    pub(crate) first_own_token: usize,
    /// Something reaches across cuts in a way that `State` does not hold.
    pub(crate) is_entangled: bool,
    pub(crate) has_hit_limit: bool,
    /// The includer, and every header that was found, if only by `__has_include`.
    pub(crate) headers: Vec<Arc<Header>>,
    /// Of the main file.
    pub(crate) real_path: PathBuf,
}

pub(crate) struct Run<'a> {
    options: &'a Options,
    /// None when one piece is run again: that reads no header, and repeats history.
    files: Option<&'a mut dyn FileSystem>,
    tables: &'a mut Tables,
    /// glibc defines `__attribute__` away for compilers that it does not know.
    pub(crate) keeps_attributes: bool,
    state: State,
    /// The file being read, and those that include it.
    frame: Frame,
    outer_frames: Vec<Frame>,
    conditionals: Vec<Conditional>,

    /// Tokens to read before the file's, last first.
    pending: Vec<Token>,
    /// The macros that are being expanded.
    busy: BySymbol<bool>,
    call: Option<Call>,
    /// The name of a macro that gave no token, whose place in the line the next one takes.
    vanished: Option<Token>,
    nesting: usize,
    /// The tokens that those levels of nesting hold together.
    held: usize,
    work_left: usize,
    /// While the includer is read, the main file.
    awaited: Option<PathBuf>,
    line_reads: u32,
    follows_directive: bool,

    found_headers: FxHashMap<Request, Result<Arc<Header>, ErrorKind>>,
    guards: FxHashMap<PathBuf, Symbol>,
    read_once: FxHashSet<PathBuf>,
    pushed_macros: Vec<(Symbol, Option<Arc<Macro>>)>,
    pushed_packings: Vec<u8>,
    out: Output,
}

impl<'a> Run<'a> {
    pub(crate) fn of_unit(
        text: &str,
        options: &'a Options,
        tables: &'a mut Tables,
        files: &'a mut dyn FileSystem,
    ) -> Self {
        let includer = options
            .includer
            .as_ref()
            .and_then(|path| Some(Arc::new(Header::source(path, &files.read(path).ok()?, files))));
        Run::after(includer, text, options, tables, files)
    }

    /// Reads what comes before the main file.
    fn after(
        includer: Option<Arc<Header>>,
        text: &str,
        options: &'a Options,
        tables: &'a mut Tables,
        files: &'a mut dyn FileSystem,
    ) -> Self {
        let main = Header::source(&options.path, text, files);
        let real_path = main.real_path.clone();
        let mut run = Run {
            files: Some(files),
            ..Run::new(main, options, tables, State::default(), (0, true))
        };
        run.out.real_path.clone_from(&real_path);
        // Growing this by copies would touch twice the memory, and what stays empty costs nothing.
        run.out.tokens.reserve((text.len() / 4).clamp(1 << 16, 1 << 22));
        run.define_computed_macros();
        for prelude in Header::preludes(options) {
            run.enter(prelude, None);
            run.read_until_depth(1);
        }
        if let Some(includer) = includer {
            run.out.headers.push(Arc::clone(&includer));
            run.awaited = Some(real_path);
            run.enter(includer, None);
            run.read_until_depth(1);
            if let Run { awaited: Some(_), files: Some(files), tables, .. } = run {
                *tables = Tables {
                    symbols: Symbols::new(options.is_pedantic),
                    history: History::default(),
                };
                return Run::after(None, text, options, tables, files);
            }
        }
        run.out.first_own_token = run.out.tokens.len();
        run.follows_directive = true;
        run
    }

    /// `start` is the line on which the piece starts, from 0, and whether it starts that line.
    pub(crate) fn of_piece(
        text: &str,
        options: &'a Options,
        tables: &'a mut Tables,
        state: State,
        start: (u32, bool),
    ) -> Self {
        Run::new(Header::unsearched(&options.path, text, false), options, tables, state, start)
    }

    fn new(
        main: Header,
        options: &'a Options,
        tables: &'a mut Tables,
        state: State,
        start: (u32, bool),
    ) -> Self {
        let ((open, past_else), size) = (state.conditionals, main.text.len());
        Run {
            options,
            files: None,
            tables,
            keeps_attributes: true,
            state,
            frame: Frame::main(Arc::new(main), start),
            outer_frames: Vec::new(),
            conditionals: (0..open)
                .map(|depth| Conditional::inherited(past_else >> depth & 1 != 0))
                .collect(),
            pending: Vec::new(),
            busy: BySymbol::default(),
            call: None,
            vanished: None,
            nesting: 0,
            held: 0,
            work_left: Limit::TotalWork.value() + 4 * size,
            awaited: None,
            line_reads: 0,
            follows_directive: false,
            found_headers: FxHashMap::default(),
            guards: FxHashMap::default(),
            read_once: FxHashSet::default(),
            pushed_macros: Vec::new(),
            pushed_packings: Vec::new(),
            out: Output::default(),
        }
    }

    pub(crate) fn finish(mut self) -> Output {
        self.read_until_depth(0);
        self.out.end =
            Checkpoint { offset: TextSize::of(&*self.frame.header.text), ..self.checkpoint() };
        self.out.headers.extend(self.found_headers.into_values().flatten());
        self.out
    }

    /// Reads until the file that `depth` others include has ended.
    fn read_until_depth(&mut self, depth: usize) {
        while !self.out.has_hit_limit {
            if self.peek_pending().is_none() {
                self.end_call();
                let next = self.peek_source();
                self.offer_checkpoint(next);
                match next {
                    Some(hash) if is_directive(hash) => {
                        self.directive();
                        self.follows_directive = true;
                        continue;
                    }
                    Some(name) if self.lacks_hash(name) => {
                        self.directive_without_hash(name);
                        self.follows_directive = true;
                        continue;
                    }
                    Some(_) => self.follows_directive = false,
                    None if self.outer_frames.len() == depth => return self.leave(),
                    None => {
                        self.leave();
                        self.follows_directive = true;
                        continue;
                    }
                }
            }
            if let Some(token) = self.next_unexpanded()
                && !self.expand(token)
            {
                self.emit(token);
            }
        }
        while !self.outer_frames.is_empty() {
            self.leave();
        }
    }

    #[inline]
    fn emit(&mut self, mut token: Token) {
        if token.kind == IDENT {
            if self.is_operator(token) && self.text(token) == "_Pragma" {
                return self.pragma_operator(token);
            }
            token.kind = self.tables.symbols.keyword(token.symbol).unwrap_or(IDENT);
        }
        self.out.tokens.push(token);
        if self.out.tokens.len() > Limit::Tokens.value() {
            self.hit_limit(Limit::Tokens, token);
        }
        if let Some(call) = &self.call
            && self.out.tokens.len() - call.tokens.start as usize > Limit::ExpansionSize.value()
        {
            self.hit_limit(Limit::ExpansionSize, token);
        }
    }

    fn end_call(&mut self) {
        if let Some(mut call) = self.call.take() {
            call.span.range = call.span.range.cover_offset(self.frame.consumed);
            call.tokens.end = self.out.tokens.len() as u32;
            self.out.origins.calls.push(call);
        }
    }

    /// Where a declaration may have ended, or a function may start after one that is left open.
    #[inline]
    fn offer_checkpoint(&mut self, next: Option<Token>) {
        let may_end = self.follows_directive
            || self.out.tokens.last().is_some_and(|last| matches!(last.kind, SEMICOLON | R_BRACE))
            || next.is_some_and(|next| next.has(STARTS_LINE) && next.indent == 0);
        if !may_end
            || !self.outer_frames.is_empty()
            || self.conditionals.len() > u64::BITS as usize
            || self.out.checkpoints.len() == MOST_CHECKPOINTS
        {
            return;
        }
        // Directives in a row stay together, unless they bring tokens.
        let is_idle = self
            .out
            .checkpoints
            .last()
            .is_some_and(|last| last.tokens as usize == self.out.tokens.len());
        if !(is_idle && (!self.follows_directive || next.is_some_and(is_directive))) {
            self.out.checkpoints.push(self.checkpoint());
        }
    }

    fn checkpoint(&self) -> Checkpoint {
        let bits = self
            .conditionals
            .iter()
            .rev()
            .fold(0, |bits, it| bits << 1 | u64::from(it.is_past_else));
        let origins = &self.out.origins;
        Checkpoint {
            offset: self.frame.consumed,
            state: State { conditionals: (self.conditionals.len() as u32, bits), ..self.state },
            follows_directive: self.follows_directive,
            tokens: self.out.tokens.len() as u32,
            expansions: origins.expansions.len() as u32,
            calls: origins.calls.len() as u32,
            inclusions: origins.inclusions.len() as u32,
            stretches: origins.stretches.len() as u32,
            pragmas: origins.pragmas.len() as u32,
            line_reads: self.line_reads,
        }
    }

    #[inline]
    fn text(&self, token: Token) -> &smol_str::SmolStr {
        self.tables.symbols.text(token.symbol)
    }

    fn report(&mut self, mut kind: ErrorKind, at: Token) {
        use ErrorKind::{Expected, ExtraTokens, NoSpaceAfterName};
        if matches!(kind, Expected { found: Some(_), .. } | ExtraTokens { .. } | NoSpaceAfterName)
            && self.text(at).starts_with(|first| ascii_twin(first).is_some())
        {
            kind = ErrorKind::Lookalike(self.text(at).clone());
        }
        let is_forgiven = match kind.gravity() {
            Gravity::Error | Gravity::Warning => false,
            Gravity::Tolerated => self.frame.is_system,
            Gravity::Extension => self.frame.is_system || !self.options.is_pedantic,
        };
        if !is_forgiven && !self.out.has_hit_limit {
            self.out.origins.errors.push(Error { kind, span: at.span, expansion: at.expansion });
        }
    }

    #[cold]
    fn hit_limit(&mut self, limit: Limit, at: Token) {
        let span = self.call.as_ref().map_or(at.span, |call| call.span);
        self.report(ErrorKind::Limit(limit), Token { span, expansion: 0, ..at });
        self.out.has_hit_limit = true;
        self.pending = Vec::new();
    }

    /// Counts tokens that are copied and bytes that are read, so that no input runs for long.
    #[inline]
    fn spend(&mut self, work: usize, at: Token) {
        match self.work_left.checked_sub(work) {
            Some(left) => self.work_left = left,
            None => self.hit_limit(Limit::TotalWork, at),
        }
    }
}

fn is_directive(token: Token) -> bool {
    token.kind == HASH && token.has(STARTS_LINE)
}
