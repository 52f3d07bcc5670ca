//! One run of the preprocessor: over a whole unit, or over a window that starts at a cut.
//!
//! What a run yields depends only on its text, the [`State`] that it starts in, and the variables
//! and header searches that it logs.

mod checkpoints;
mod condition;
mod directives;
mod expansion;
mod feature_tests;
mod reader;
mod segments;
mod substitution;
mod variables;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use sema_syntax::SyntaxKind::*;
use sema_syntax::c::Feature;
use sema_syntax::lookalike::ascii_twin;
use sema_syntax::{TextRange, TextSize};

pub(crate) use self::checkpoints::{
    Checkpoint, Conditionals, END_OF_FILE, MOST_CHECKPOINTS, State,
};
use self::directives::Conditional;
pub(crate) use self::directives::KnownIncludes;
use self::reader::Frame;
use self::segments::Recording;
pub(crate) use self::segments::Segments;
use self::variables::Meanings;
use crate::headers::{Request, Search};
use crate::history::History;
use crate::macros::Macros;
use crate::sharing::{Passage, Shared};
use crate::token::{BySymbol, STARTS_LINE, Symbol, Symbols, Token};
use crate::variable::{Value, Variable, Write};
use crate::{
    BaseSeverity, Call, Error, ErrorKind, FileSystem, Header, Limit, MacroId, Options, Origins,
    preludes,
};

/// Room for most lines and arguments, so that their lists seldom grow.
const FEW_TOKENS: usize = 24;
/// After so many, a run asks its [`FileSystem`] whether to stop.
pub const TOKENS_BETWEEN_STOPS: usize = 1024;

/// What a unit keeps between runs.
#[derive(Debug)]
pub(crate) struct Tables {
    pub(crate) symbols: Symbols,
    pub(crate) macros: Macros,
    pub(crate) history: History,
    pub(crate) meanings: Meanings,
    pub(crate) searches: FxHashMap<Request, Arc<Search>>,
    /// Set if the tables serve one unit after another.
    pub(crate) shared: Option<Box<Shared>>,
}

impl Tables {
    pub(crate) fn new(options: &Options) -> Tables {
        Tables {
            symbols: Symbols::new(options.mode),
            macros: Macros::default(),
            history: History::default(),
            meanings: Meanings::default(),
            searches: FxHashMap::default(),
            shared: None,
        }
    }
}

/// The cut at which a window starts.
pub(crate) struct Start<'a> {
    /// Of the piece after it.
    pub(crate) position: usize,
    pub(crate) state: State,
    /// What `__LINE__` gives there.
    pub(crate) line: u32,
    pub(crate) starts_line: bool,
    /// As in a [`Run`].
    pub(crate) may_end_comments: bool,
    /// Of the main file.
    pub(crate) real_path: &'a Path,
}

/// In the active text of the main file, outside directives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parenthesis {
    Left,
    Right,
    /// The run gave up waiting for the `)` of a macro call.
    Abandoned,
}

/// A macro that a `#define` in the main file has not replaced, since that looked half typed.
pub(crate) struct KeptDefinition {
    pub(crate) offset: TextSize,
    /// How many came before it.
    pub(crate) expansions: usize,
    pub(crate) id: MacroId,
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
    /// The same for `#pragma GCC diagnostic`.
    pub(crate) silencings: Vec<(u32, Option<Symbol>)>,
    /// The tokens before this one come from no text of the main file.
    pub(crate) first_own_token: usize,
    /// Those from here up to that one come from `-include`.
    pub(crate) first_listed_token: usize,
    /// The names that were looked up, each at least once between two checkpoints.
    pub(crate) reads: Vec<Symbol>,
    pub(crate) writes: Vec<Write>,
    pub(crate) searches: Vec<Arc<Search>>,
    pub(crate) parentheses: Vec<Parenthesis>,
    pub(crate) kept_definitions: Vec<KeptDefinition>,
    /// The depth of each conditional that the main file opens, and the name of its directive.
    pub(crate) openers: Vec<(u32, TextRange)>,
    /// Where each `#elif`, `#else` and `#endif` of the main file is, and the depth before it.
    pub(crate) branches: Vec<(TextSize, u32)>,
    /// The end of each `#line` of the main file, and the number that its own line then has.
    pub(crate) lines: Vec<(TextSize, u32)>,
    /// Where headers are shared: the passages that one token stands in for, and those that a later
    /// unit could defer if their items were known.
    pub(crate) deferred: Vec<Passage>,
    pub(crate) unoutlined: Vec<Passage>,
    pub(crate) has_hit_limit: bool,
    pub(crate) includer: Option<Arc<Header>>,
    /// Of the main file.
    pub(crate) real_path: PathBuf,
}

pub(crate) struct Run<'a> {
    options: &'a Options,
    files: &'a mut dyn FileSystem,
    tables: &'a mut Tables,
    /// It may take a call for unclosed without reading to the end of the file, and a `#define` for
    /// half typed.
    pub(crate) may_guess: bool,
    /// No `*/` follows its text, so a comment that this leaves open is never closed.
    pub(crate) may_end_comments: bool,
    /// Of its first piece.
    position: usize,
    /// Its own writes, but for macros.
    written: FxHashMap<Variable, Value>,
    packing: u8,
    silenced: Option<Symbol>,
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
    work: usize,
    work_limit: usize,
    /// While the includer or a header of `-include` is read, the main file.
    awaited: Option<PathBuf>,
    line_reads: u32,
    follows_directive: bool,
    /// Those that the main file has opened since the last checkpoint.
    open_braces: u32,
    recording: Option<Recording>,
    out: Output,
}

impl<'a> Run<'a> {
    pub(crate) fn of_unit(
        text: &Arc<str>,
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
        text: &Arc<str>,
        options: &'a Options,
        tables: &'a mut Tables,
        files: &'a mut dyn FileSystem,
    ) -> Self {
        let main = Header::source(&options.path, text, files);
        let real_path = main.real_path.clone();
        let mut run = Run::new(Frame::new(Arc::new(main)), options, tables, files);
        run.out.real_path.clone_from(&real_path);
        if let Some(shared) = &mut run.tables.shared {
            run.out.tokens = std::mem::take(&mut shared.spare_tokens);
            let Origins { expansions, inclusions, .. } = &mut run.out.origins;
            expansions.reserve(shared.last_end.expansions as usize * 5 / 4);
            inclusions.reserve(shared.last_end.inclusions as usize * 5 / 4);
        }
        // Growing this by copies would touch twice the memory, and what stays empty costs nothing.
        run.out.tokens.reserve_exact(match text.len() {
            small @ ..0x100_0000 => (small / 4).max(1 << 16),
            // Doubling it would exhaust 4 GiB of address space before a limit refuses the file.
            huge => (huge / 2).min(Limit::Tokens.value() + 2),
        });
        run.out.reads.reserve((text.len() / 8).clamp(1 << 14, 1 << 21));
        run.out.checkpoints.reserve((text.len() / 32).min(1 << 19));
        run.silenced = run.silenced_by_flags();
        run.out.silencings.push((0, run.silenced));
        run.define_computed_macros();
        preludes::of_compiler(options).into_iter().for_each(|prelude| run.read_prelude(prelude));
        run.out.first_listed_token = run.out.tokens.len();
        run.awaited = Some(real_path);
        run.read_prelude(preludes::command_line(options));
        let includer = includer.filter(|_| run.awaited.is_some());
        if let Some(includer) = includer {
            run.out.includer = Some(Arc::clone(&includer));
            run.read_prelude(includer);
            run.out.first_listed_token = run.out.tokens.len();
            if let Run { awaited: Some(_), files, tables, out, .. } = run {
                let searches = std::mem::take(&mut tables.searches);
                *tables = Tables { searches, ..Tables::new(options) };
                let mut alone = Run::after(None, text, options, tables, files);
                // A change to one of those headers could make the includer reach the main file.
                alone.out.searches.extend(out.searches);
                return alone;
            }
        }
        run.out.first_own_token = run.out.tokens.len();
        (run.awaited, run.follows_directive) = (None, true);
        run
    }

    fn read_prelude(&mut self, header: Arc<Header>) {
        self.enter(header, None);
        self.read_until_depth(1);
    }

    pub(crate) fn of_window(
        text: &str,
        options: &'a Options,
        tables: &'a mut Tables,
        files: &'a mut dyn FileSystem,
        start: Start<'_>,
    ) -> Self {
        let real_path = start.real_path.to_owned();
        let main = Header { real_path, ..Header::unsearched(&options.path, text, false) };
        let mut run = Run {
            may_guess: true,
            may_end_comments: start.may_end_comments,
            position: start.position,
            packing: start.state.packing,
            silenced: start.state.silenced,
            ..Run::new(Frame::resumed(Arc::new(main), &start), options, tables, files)
        };
        run.resume_conditionals(start.state);
        run
    }

    fn new(
        frame: Frame,
        options: &'a Options,
        tables: &'a mut Tables,
        files: &'a mut dyn FileSystem,
    ) -> Self {
        tables.meanings.begin_run();
        Run {
            options,
            files,
            tables,
            may_guess: false,
            may_end_comments: false,
            position: 0,
            written: FxHashMap::default(),
            packing: 0,
            silenced: None,
            work_limit: work_limit(frame.header.text.len()),
            frame,
            outer_frames: Vec::new(),
            conditionals: Vec::new(),
            pending: Vec::new(),
            busy: BySymbol::default(),
            call: None,
            vanished: None,
            nesting: 0,
            held: 0,
            work: 0,
            awaited: None,
            line_reads: 0,
            follows_directive: false,
            open_braces: 0,
            recording: None,
            out: Output::default(),
        }
    }

    pub(crate) fn finish(mut self) -> Output {
        self.read_until_depth(0);
        let offset = TextSize::of(&*self.frame.header.text);
        self.out.end = Checkpoint { offset, ..self.checkpoint(END_OF_FILE) };
        self.out
    }

    /// Reads until the file that `depth` others include has ended.
    fn read_until_depth(&mut self, depth: usize) {
        while !self.out.has_hit_limit {
            if self.peek_pending().is_none() {
                self.end_call();
                let next = self.peek_source();
                if self.frame.inclusion == 0 {
                    self.offer_checkpoint(next);
                } else if self.tables.shared.is_some() && self.replay_or_record(next) {
                    continue;
                }
                match next {
                    Some(hash) if is_directive(hash) => {
                        if !self.repeat_include(hash) {
                            self.directive();
                        }
                        self.follows_directive = true;
                        continue;
                    }
                    Some(name) if self.lacks_hash(name) => {
                        self.directive_without_hash(name);
                        self.follows_directive = true;
                        continue;
                    }
                    Some(token) => {
                        self.follows_directive = false;
                        if self.vanished.is_none() && self.stands_for_itself(token) {
                            self.copy_text(token);
                            continue;
                        }
                    }
                    None if self.outer_frames.is_empty() => return,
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
                match token.kind == IDENT
                    && self.text(token) == "_Pragma"
                    && self.is_operator(token)
                {
                    true => self.pragma_operator(token),
                    false => self.emit(token),
                }
            }
        }
        while !self.outer_frames.is_empty() {
            self.leave();
        }
    }

    #[inline(always)]
    fn stands_for_itself(&mut self, token: Token) -> bool {
        token.kind != IDENT || self.macro_named(token.symbol).is_none()
    }

    /// Emits `token`, which was peeked at, and all after it up to a macro or a place where a piece or
    /// a segment could end. Most text goes this short way.
    fn copy_text(&mut self, mut token: Token) {
        self.frame.peeked = None;
        self.frame.end_guard();
        loop {
            self.consume(token);
            self.emit(token);
            if matches!(token.kind, SEMICOLON | R_BRACE) || self.out.has_hit_limit {
                return;
            }
            let Some(next) = self.next_in_source() else { return };
            if next.has(STARTS_LINE) || !self.stands_for_itself(next) {
                self.frame.peeked = Some(next);
                return;
            }
            token = next;
        }
    }

    #[inline(always)]
    fn emit(&mut self, mut token: Token) {
        if self.out.tokens.len().is_multiple_of(TOKENS_BETWEEN_STOPS) {
            self.files.stop_if_cancelled();
        }
        if token.kind == IDENT {
            token.kind = self.tables.symbols.keyword(token.symbol).unwrap_or(IDENT);
        }
        if self.frame.drops_tokens {
            return;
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
        // The message may quote it.
        self.note_read(at);
        let is_forgiven = match kind.base_severity() {
            BaseSeverity::Error | BaseSeverity::Warning => false,
            BaseSeverity::Tolerated => self.frame.is_system,
            BaseSeverity::Extension => self.frame.is_system || !self.options.mode.is_pedantic(),
        };
        if !is_forgiven && !self.out.has_hit_limit {
            let silenced = self.tables.symbols.text_if_any(self.silenced);
            let error = Error { expansion: at.expansion, silenced, ..Error::new(kind, at.span) };
            self.out.origins.errors.push(error);
        }
    }

    /// Notes that `at` starts a use of `feature`.
    fn uses(&mut self, feature: Feature, at: Token) {
        if self.options.mode.objects_to(feature) {
            self.report(ErrorKind::Extension(feature), at);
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
        self.work += work;
        if self.work > self.work_limit {
            self.hit_limit(Limit::TotalWork, at);
        }
    }
}

/// For a main file of `size` bytes.
pub(crate) fn work_limit(size: usize) -> usize {
    Limit::TotalWork.value() + 4 * size
}

fn is_directive(token: Token) -> bool {
    token.kind == HASH && token.has(STARTS_LINE)
}
