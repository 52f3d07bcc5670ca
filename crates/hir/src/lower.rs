//! From a syntax tree to a [`Body`] and its [`SourceMap`].

mod c;
mod declarations;
mod expressions;
mod pl0;
mod recent;
mod records;
mod sizes;
mod statements;
mod style;

use std::marker::PhantomData;
use std::sync::Arc;

use la_arena::{Arena, Idx, RawIdx};
use rustc_hash::FxHashMap;
use sema_db::{Chunk, Db, Interface};
use sema_syntax::Family;
use sema_syntax::ast::{self, AstNode};
use sema_syntax::c::Tokens;
use sema_syntax::{Dialect, Features, Muted, Parse, SyntaxError, Tree};

use self::c::C;
use self::sizes::Sizes;
use crate::ty::{Held, holding};
use crate::{Body, List, Name, NameId, SourceMap, Space, Stmt, Style, Table};

/// All that is kept of a chunk's tree.
#[derive(Debug, PartialEq)]
pub struct Lowered {
    pub body: Arc<Body>,
    /// Only if a range is likely to be needed, or would be slow to make again.
    source_map: Option<Arc<SourceMap>>,
    pub syntax_errors: Vec<SyntaxError>,
    pub muted: Muted,
    held: Held,
}

#[salsa::tracked(returns(deref))]
pub fn lowered(db: &dyn Db, chunk: Chunk) -> Arc<Lowered> {
    match (chunk.tokens(db), chunk.interface(db)) {
        // A chunk without function bodies, as most headers are, is its own interface.
        (Some(tokens), Interface::Tokens(head))
            if std::ptr::eq(tokens, &**head) && !chunk.is_edited(db) =>
        {
            Arc::clone(&crate::file_scope::head(db, chunk).0)
        }
        (tokens, _) => {
            to_keep(db, chunk, chunk.parse_once(db), (chunk.code(db), tokens), chunk.is_edited(db))
        }
    }
}

pub(crate) fn to_keep(
    db: &dyn Db,
    chunk: Chunk,
    parse: Parse,
    (code, tokens): (&str, Option<&Tokens>),
    keeps_ranges: bool,
) -> Arc<Lowered> {
    let Parse { tree, errors: syntax_errors, muted } = parse;
    let is_large = sizes::is_large(&tree);
    let is_read_once = chunk.file(db).language(db).is_read_once;
    let keeps_ranges = keeps_ranges || is_read_once || !syntax_errors.is_empty();
    let c = tokens.map(|tokens| c_context(db, chunk, tokens));
    let ((body, source_map), held) = holding(|| lower(&tree, code, chunk.dialect(db), c));
    drop(tree);
    // A copy has no room to spare, and an allocator may keep all of a block that is only shrunk.
    let (body, source_map) = match is_large || is_read_once {
        true => (Arc::new(body), Some(Arc::new(source_map))),
        false if keeps_ranges => (Arc::new(body.clone()), Some(Arc::new(source_map.clone()))),
        false => {
            let body = Arc::new(body.clone());
            recent::remember(&body, source_map);
            (body, None)
        }
    };
    Arc::new(Lowered { body, source_map, syntax_errors, muted, held })
}

/// Where each node of the body is. The maps of a whole file would take a sixth of its memory.
pub fn source_map(db: &dyn Db, chunk: Chunk) -> &SourceMap {
    lowered(db, chunk).source_map.as_ref().unwrap_or_else(|| lowered_again(db, chunk))
}

/// The same, for a query that needs it only while it runs: one that the thread has just made is not
/// memoized.
pub fn transient_source_map(db: &dyn Db, chunk: Chunk) -> Arc<SourceMap> {
    let kept = lowered(db, chunk).source_map.clone();
    kept.or_else(|| recent_map(db, chunk)).unwrap_or_else(|| Arc::clone(lowered_again(db, chunk)))
}

fn recent_map(db: &dyn Db, chunk: Chunk) -> Option<Arc<SourceMap>> {
    // Only read, so that an edit also outdates a map that was remembered.
    chunk.code(db);
    recent::map_of(&lowered(db, chunk).body)
}

#[salsa::tracked]
fn lowered_again(db: &dyn Db, chunk: Chunk) -> Arc<SourceMap> {
    let source_map = recent_map(db, chunk).unwrap_or_else(|| {
        let c = chunk.tokens(db).map(|tokens| c_context(db, chunk, tokens));
        let tree = chunk.parse_once(db).tree;
        let ((_, source_map), _) = holding(|| lower(&tree, chunk.code(db), chunk.dialect(db), c));
        Arc::new(source_map)
    });
    // A copy has no room to spare.
    Arc::new(SourceMap::clone(&source_map))
}

/// Shields later queries from edits that only move text, such as a new comment.
#[salsa::tracked(returns(deref))]
pub fn body(db: &dyn Db, chunk: Chunk) -> Arc<Body> {
    Arc::clone(&lowered(db, chunk).body)
}

/// Not where there are declared types, since those interfaces are kept.
pub(crate) fn interface(db: &dyn Db, chunk: Chunk) -> Body {
    let dialect = chunk.dialect(db);
    lower(&chunk.interface(db).parse(dialect).tree, "", dialect, None).0
}

pub(crate) fn declarations(tree: &Tree, dialect: Dialect) -> Body {
    lower(tree, "", dialect, None).0
}

fn c_context<'t>(db: &'t dyn Db, chunk: Chunk, tokens: &'t Tokens) -> C<'t> {
    C {
        target: crate::c::target_of(db, chunk),
        mode: chunk.dialect(db).mode,
        tokens,
        local_labels: Vec::new(),
    }
}

/// `code` is the text of the tree. Only the layout of statements is read from it.
fn lower<'t>(
    tree: &'t Tree,
    code: &'t str,
    dialect: Dialect,
    c: Option<C<'t>>,
) -> (Body, SourceMap) {
    let mut lowering = Lowering::new(Sizes::of(tree), code, dialect, c);
    for item in ast::Root::cast(tree.root()).into_iter().flat_map(ast::Root::items) {
        let root = lowering.optional_statement(Some(item));
        lowering.body.roots.push(root);
        if let Stmt::Declare { decls, .. } = lowering.body.stmts[root]
            && lowering.c.is_none()
            && !matches!(item, ast::Statement::Main(_))
        {
            let items: Vec<_> = lowering.body.list(decls).collect();
            lowering.body.items.extend(items);
        }
    }
    (lowering.body, lowering.source_map)
}

struct Lowering<'t> {
    body: Body,
    source_map: SourceMap,
    code: &'t str,
    /// By offset.
    token_styles: Vec<Style>,
    is_pl0: bool,
    features: Features,
    /// Some built-in takes a string.
    has_strings: bool,
    /// Not in a function or a list of parameters.
    is_at_file_scope: bool,
    /// Only for C.
    c: Option<C<'t>>,
    name_ids: FxHashMap<(&'t str, Space), NameId>,
    /// The elements of the lists that are being lowered, innermost last.
    pending: Vec<RawIdx>,
}

impl<'t> Lowering<'t> {
    fn new(sizes: Sizes, code: &'t str, dialect: Dialect, c: Option<C<'t>>) -> Self {
        let Sizes { exprs, references, stmts, decls } = sizes;
        let type_refs = if c.is_some() { 2 * decls } else { 0 };
        Lowering {
            body: Body {
                names: Arena::with_capacity(decls),
                decls: Arena::with_capacity(decls),
                stmts: Arena::with_capacity(stmts),
                exprs: Arena::with_capacity(exprs),
                references: Arena::with_capacity(references),
                type_refs: Arena::with_capacity(type_refs),
                expr_styles: Table::with_capacity(exprs),
                stmt_styles: Table::with_capacity(stmts),
                spaces: Table::with_capacity(decls),
                lists: Vec::with_capacity(2 * stmts),
                ..Body::default()
            },
            source_map: SourceMap {
                decls: Table::with_capacity(decls),
                stmts: Table::with_capacity(stmts),
                exprs: Table::with_capacity(exprs),
                type_refs: Table::with_capacity(type_refs),
                excused: Vec::new(),
            },
            code,
            token_styles: c.as_ref().map_or_else(Vec::new, |c| style::of_bytes(c.tokens)),
            is_pl0: dialect.family == Family::Pl0,
            features: dialect.has.features,
            has_strings: dialect.builtins.iter().any(|builtin| builtin.takes_format()),
            is_at_file_scope: true,
            c,
            name_ids: FxHashMap::with_capacity_and_hasher(decls.max(32), Default::default()),
            pending: Vec::with_capacity(16),
        }
    }

    fn name(&mut self, text: &'t str, space: Space) -> NameId {
        let local_labels =
            self.c.iter().filter(|_| space == Space::Label).flat_map(|c| &c.local_labels);
        if let Some(&(_, label)) = local_labels.rev().find(|&&(label, _)| label == text) {
            return label;
        }
        *self.name_ids.entry((text, space)).or_insert_with(|| {
            self.body.spaces.push(space);
            self.body.names.alloc(Name::new(text))
        })
    }

    fn list<S, T>(
        &mut self,
        sources: impl IntoIterator<Item = S>,
        mut lower: impl FnMut(&mut Self, S) -> Idx<T>,
    ) -> List<T> {
        let first = self.pending.len();
        for source in sources {
            let id = lower(self, source);
            self.pending.push(id.into_raw());
        }
        let (start, len) = (self.body.lists.len() as u32, (self.pending.len() - first) as u32);
        self.body.lists.extend(self.pending.drain(first..));
        List { start, len, element: PhantomData }
    }
}
