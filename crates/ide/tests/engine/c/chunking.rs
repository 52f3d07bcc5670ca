//! The chunks of a valid file hold the tokens and trees that it has as a whole.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sema_db::{ColumnUnit, Database, Db, File, Headers, Language, QueryLog};
use sema_preprocess::Options;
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
}

#[derive(Default)]
struct Reader {
    has_read_unit: bool,
}

impl Headers for Reader {
    fn read(&mut self, _: &dyn Db, path: &Path) -> io::Result<Arc<str>> {
        let found = HEADERS.iter().find(|(name, _)| path == Path::new(name));
        found.map(|&(_, text)| text.into()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn real_path(&mut self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn begin_unit(&mut self) {
        self.has_read_unit = true;
    }
}

impl Unit {
    pub(super) fn new(text: &str) -> Unit {
        let options = Options {
            includer: None,
            path: "main.c".into(),
            target: Target::host(),
            quote_paths: Vec::new(),
            include_paths: Vec::new(),
            system_paths: Vec::new(),
            directives: Vec::new(),
            is_pedantic: false,
        };
        let language = Language {
            dialect: Dialect::C99,
            extra_builtins: Vec::new(),
            preprocessing: Some(options),
        };
        let log = QueryLog::default();
        let mut db = Database::with_log(log.clone());
        let file = db.open_file(language, text, &mut Reader::default());
        Unit { db, file, log }
    }

    /// Returns whether the whole unit was expanded again.
    pub(super) fn edit(&mut self, replaced: Range<usize>, text: &str) -> bool {
        let mut reader = Reader::default();
        self.db.edit(self.file, range(replaced.start, replaced.end), text, &mut reader);
        reader.has_read_unit
    }

    #[track_caller]
    pub(super) fn assert_fresh(&self) {
        let fresh = Unit::new(&self.file.text(&self.db, self.file.whole(&self.db)));
        let [ours, theirs] = [self, &fresh].map(|Unit { db, file, .. }| {
            let inputs = |it: &sema_db::Chunk| {
                (it.text(db), it.tokens(db), it.interface(db), it.origins(db))
            };
            file.chunks(db).iter().map(inputs).collect::<Vec<_>>()
        });
        for index in 0..ours.len().max(theirs.len()) {
            assert_eq!(ours.get(index), theirs.get(index), "chunk {index}");
        }
    }
}

/// The spellings of the expanded tokens, without those that are predefined.
fn tokens_in_chunks(db: &Database, file: File) -> Vec<String> {
    let mut all = Vec::new();
    for &chunk in &file.chunks(db)[1..] {
        let (tokens, first) = (chunk.tokens(db).unwrap(), all.len());
        all.extend(tokens.lexemes.iter().map(|it| tokens.text[it.range].to_owned()));
        let first_line = file.line_column(db, chunk.start(db), ColumnUnit::Byte).line + 1;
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
        let tokens = CLexer::new(line, 0.into(), false).filter(|(kind, _)| !kind.is_trivia());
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
    let tree = whole.parse(Dialect::C99).tree;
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
