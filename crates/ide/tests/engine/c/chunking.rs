//! The chunks of a valid file hold the tokens and trees that it has as a whole.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use sema_db::{
    Canceller, Chunk, Database, Db, DetachedFile, File, Headers, Language, QueryLog, Worker,
};
use sema_preprocess::{Options, Origins};
use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::c::{CLexer, Tokens};
use sema_syntax::{Dialect, Element, Lexeme, Node, TextRange, TextSize};
use sema_target::Target;

use super::generate::{self, HEADERS};
use crate::support::{ShowOnFailure, assert_same, for_seeds, range};

/// A file of C in a bare database.
pub(super) struct Unit {
    pub(super) db: Database,
    pub(super) file: File,
    pub(super) log: QueryLog,
    headers: Reader,
}

#[derive(Clone)]
struct Reader(BTreeMap<PathBuf, Arc<str>>);

impl Headers for Reader {
    fn read(&mut self, _: &dyn Db, path: &Path) -> io::Result<Arc<str>> {
        self.0.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn read_bytes(&mut self, path: &Path) -> io::Result<Arc<[u8]>> {
        sema_preprocess::FileSystem::read(self, path).map(Arc::from)
    }

    fn real_path(&mut self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

impl sema_preprocess::FileSystem for Reader {
    fn read(&mut self, path: &Path) -> io::Result<Arc<str>> {
        self.0.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn read_bytes(&mut self, path: &Path) -> io::Result<Arc<[u8]>> {
        sema_preprocess::FileSystem::read(self, path).map(Arc::from)
    }

    fn real_path(&mut self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

impl Unit {
    pub(super) fn new(text: &str) -> Unit {
        let headers = HEADERS.iter().map(|&(path, text)| (path.into(), text.into()));
        Unit::with_headers(text, Reader(headers.collect()))
    }

    fn with_headers(text: &str, mut headers: Reader) -> Unit {
        let log = QueryLog::default();
        let mut db = Database::with_log(log.clone());
        let file = db.open_file(Unit::language(), text, &mut headers);
        Unit { db, file, log, headers }
    }

    fn in_parts(text: &str, size: usize) -> Option<Unit> {
        let (mut unit, canceller) = (Unit::new(""), &Canceller::default());
        let lower = |worker: Worker<'_>, chunk| _ = sema_hir::scopes(worker.db, chunk);
        let (db, file) = Database::open_in_parts(
            Unit::language(),
            &text.into(),
            size,
            &mut unit.headers,
            canceller,
            lower,
        )?;
        Some(Unit { db, file, ..unit })
    }

    fn language() -> Language {
        let options = Options {
            includer: None,
            path: "main.c".into(),
            target: Target::host(),
            mode: Dialect::C.mode,
            predefined: Target::host().predefined_macros().into(),
            quote_paths: Vec::new(),
            include_paths: Vec::new(),
            system_paths: vec![sema_preprocess::BUILT_IN.into()],
            directives: Vec::new(),
            silenced: String::new(),
            macro_includes: Vec::new(),
            forced_includes: Vec::new(),
        };
        Language { preprocessing: Some(options.into()), ..Dialect::C.into() }
    }

    /// Returns how many pieces were expanded.
    pub(super) fn edit(&mut self, replaced: Range<usize>, text: &str) -> usize {
        let before = self.unit().pieces_expanded();
        self.db.edit(self.file, range(replaced.start, replaced.end), text, &mut self.headers);
        self.unit().pieces_expanded() - before
    }

    /// Writes or removes a header, and returns how many pieces were expanded.
    pub(super) fn set_header(&mut self, path: &str, text: Option<&str>) -> usize {
        let before = self.unit().pieces_expanded();
        self.headers.0.remove(Path::new(path));
        self.headers.0.extend(text.map(|text| (path.into(), text.into())));
        let unit = self.db.take_unit(self.file);
        let expansion =
            DetachedFile::of(&self.db, self.file).unwrap().expand(unit, &mut self.headers);
        self.db.install_expansion(self.file, expansion);
        self.unit().pieces_expanded() - before
    }

    fn unit(&self) -> &sema_preprocess::Unit {
        self.file.unit(&self.db).unwrap()
    }

    pub(super) fn text(&self) -> String {
        self.file.text(&self.db, self.file.whole(&self.db))
    }

    /// The name, definition and place of each macro, in order.
    fn macros(&self) -> Vec<impl PartialEq + std::fmt::Debug> {
        let (unit, chunks) = (self.unit(), self.file.chunks(&self.db));
        let site = |id| unit.macro_site(id, |position| chunks[position].origins(&self.db));
        unit.macros().map(|id| (unit.macro_name(id), unit.macro_definition(id), site(id))).collect()
    }

    /// All that a chunk holds, and that its unit tells of it.
    fn contents(&self, chunk: Chunk, origins: Origins) -> impl PartialEq + std::fmt::Debug {
        let db = &self.db;
        let place = (chunk.presumed_line(db), chunk.lacks_header(db));
        (chunk.text(db), chunk.tokens(db), chunk.interface(db), origins, place)
    }

    #[track_caller]
    pub(super) fn assert_fresh(&self) {
        let text = self.text();
        let _shown = ShowOnFailure(&text);
        let fresh = Unit::with_headers(&text, self.headers.clone());
        let [ours, theirs] = [self, &fresh].map(|it| it.file.chunks(&it.db));
        let texts = |unit: &Unit, chunks: &[Chunk]| {
            Vec::from_iter(chunks.iter().map(|it| it.text(&unit.db).to_owned()))
        };
        assert_same(&texts(self, ours), &texts(&fresh, theirs));
        assert_eq!(self.macros(), fresh.macros());
        assert_eq!(self.unit().included(), fresh.unit().included());

        // Two units number the same macros differently.
        let fresh_ids: HashMap<_, _> = self.unit().macros().zip(fresh.unit().macros()).collect();
        for (&our, &their) in ours.iter().zip(theirs) {
            let mut origins = our.origins(&self.db).unwrap().clone();
            origins.macro_ids_mut().for_each(|id| *id = fresh_ids[id]);
            let expected = fresh.contents(their, their.origins(&fresh.db).unwrap().clone());
            assert_eq!(self.contents(our, origins), expected);
        }
    }
}

/// The spellings of the expanded tokens, without those that are predefined.
fn tokens_in_chunks(db: &Database, file: File) -> Vec<String> {
    let mut all = Vec::new();
    for &chunk in &file.chunks(db)[1..] {
        let (tokens, first) = (chunk.tokens(db).unwrap(), all.len());
        all.extend(tokens.lexemes.iter().map(|it| tokens.text[it.range].to_owned()));
        let first_line = chunk.presumed_line(db).unwrap();
        for &(index, line) in &chunk.origins(db).unwrap().lines {
            all[first + index as usize] = (first_line + line).to_string();
        }
    }
    all
}

fn tokens_as_whole(db: &Database, file: File) -> Vec<String> {
    let listing = file.listing(db, false).unwrap();
    let lines = listing.lines().filter(|line| !line.starts_with("#pragma"));
    let tokens = lines.flat_map(|line| {
        let tokens =
            CLexer::new(line, 0.into(), Dialect::C.mode).filter(|(kind, _)| !kind.is_trivia());
        tokens.map(|(_, range)| line[range].to_owned())
    });
    tokens.collect()
}

fn shape(item: Node<'_>) -> String {
    let parts = item.walk().filter_map(|(depth, element)| match element {
        Element::Node(node) => Some(format!("{depth}:{:?} ", node.kind())),
        Element::Token(token) if token.kind().is_trivia() => None,
        Element::Token(token) => Some(format!("{depth}:{} ", token.text())),
    });
    format!("{:?} {}", item.kind(), parts.collect::<String>())
}

fn items_in_chunks(db: &Database, file: File) -> Vec<String> {
    let mut items = Vec::new();
    for chunk in file.chunks(db) {
        let parse = chunk.parse_once(db);
        assert_eq!(parse.errors, []);
        items.extend(parse.tree.root().children().map(shape));
    }
    items
}

/// Inside a block the parser follows the typedefs itself, so this owes nothing to the cutter.
fn items_as_whole(db: &Database, file: File) -> Vec<String> {
    let mut whole = Tokens::default();
    let mut push = |(kind, text): (SyntaxKind, &str)| {
        let range = TextRange::at(TextSize::of(&whole.text), TextSize::of(text));
        whole.lexemes.push(Lexeme::new(kind, range));
        whole.text += text;
    };
    [(IDENT, "unit"), (L_PAREN, "("), (R_PAREN, ")"), (L_BRACE, "{")]
        .into_iter()
        .for_each(&mut push);
    for tokens in file.chunks(db).iter().filter_map(|chunk| chunk.tokens(db)) {
        tokens.lexemes.iter().for_each(|it| push((it.kind, &tokens.text[it.range])));
    }
    push((R_BRACE, "}"));
    let tree = whole.parse(Dialect::C).tree;
    let block = tree.root().children().next().unwrap().children().last().unwrap();
    block.children().map(shape).collect()
}

#[test]
fn cutting_changes_no_token_and_no_tree() {
    for_seeds(150, |random| {
        let text = generate::program(random);
        let _shown = ShowOnFailure(&text);
        let Unit { db, file, .. } = &Unit::new(&text);
        assert!(file.chunks(db).len() > 4);
        assert_same(&tokens_in_chunks(db, *file), &tokens_as_whole(db, *file));
        assert_same(&items_in_chunks(db, *file), &items_as_whole(db, *file));
    });
}

#[test]
fn a_file_that_is_opened_in_parts_equals_one_that_is_opened_at_once() {
    let opened = AtomicUsize::new(0);
    for_seeds(300, |random| {
        let mut text = generate::program(random);
        for _ in 0..random.usize(0..12) {
            let (replaced, typed) = generate::edit(random, &text);
            // A part can end at such a brace, wherever that is.
            text.replace_range(replaced, if random.bool() { &typed } else { "\n}" });
        }
        let Some(unit) = Unit::in_parts(&text, text.len() / random.usize(3..8)) else { return };
        assert_eq!(unit.text(), text);
        unit.assert_fresh();
        opened.fetch_add(1, Relaxed);
    });
    assert!(opened.load(Relaxed) > 150, "{opened:?}");
}

const FUNCTION: &str = "void f(void) {\n}\n";

#[test]
fn no_part_ends_inside_a_comment() {
    let text = ["int a;\n/*", &FUNCTION.repeat(100), "*/\n", FUNCTION, "int b;"].concat();
    let [in_parts, at_once] = [Unit::in_parts(&text, 1_000).unwrap(), Unit::new(&text)];
    // The last piece of the first part is expanded twice.
    assert_eq!(in_parts.unit().pieces_expanded(), at_once.unit().pieces_expanded() + 1);
}

#[test]
fn a_file_that_parts_would_not_help_is_left_to_be_opened_at_once() {
    let is_opened =
        |start: &str| Unit::in_parts(&[start, &FUNCTION.repeat(2_000)].concat(), 500).is_some();
    assert!(is_opened(""));
    // A call that seems left open is closed after all, so each edit expands the whole file.
    assert!(!is_opened("#define F(x)\nF(\n})\nint a );\n"));
    let tenfold = "#define T(x) x x x x x x x x x x\n";
    assert!(!is_opened(&[tenfold, "int a = T(T(T(T(T(+1)))));\n"].concat()));
    assert!(!is_opened(&["/**/", &";".repeat(400), FUNCTION].concat().repeat(400)));
}

#[test]
fn a_node_does_not_start_with_the_stray_characters_before_it() {
    let Unit { db, file, .. } = &Unit::new("void f(int x) {\n  x = 1; @\n  x = @ 2;\n}");
    let chunk = file.layout(db).last();
    let tree = chunk.parse_once(db).tree;
    let nodes = tree.root().walk().filter_map(|(_, element)| element.into_node());
    let wanted = nodes.filter(|it| matches!(it.kind(), EXPRESSION_STATEMENT | LITERAL));
    let texts = Vec::from_iter(wanted.map(|it| &chunk.code(db)[it.range()]));
    assert_eq!(texts, ["x = 1;", "1", "x = @ 2;", "2"]);
}

#[test]
fn a_comment_that_is_open_at_the_end_stays_apart_from_an_open_function() {
    let Unit { db, file, .. } = &Unit::new("void f(int x) {\n  x = 1; /* here\n");
    assert_eq!(file.layout(db).last().text(db), " /* here\n");
}
