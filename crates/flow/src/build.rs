//! From the HIR of a function to its [`Graph`].
//!
//! While it is built, an exit names labels. They become blocks at the end, when each has its place.

mod calls;
mod conditions;
mod declarations;
mod expressions;
mod globals;
mod loops;
mod places;
mod statements;

use la_arena::Arena;
use rustc_hash::{FxHashMap, FxHashSet};
use sema_hir::{
    Decl, DeclId, DeclKind, ExprId, FunctionForm, Name, NameId, Origin, Stmt, StmtId, Style, Table,
};

use self::loops::{OpenLoop, Written};
use self::statements::{NamedLabel, OpenSwitch};
use crate::graph::{
    Block, BlockId, Exit, Graph, Node, NodeId, Operation, Role, Slots, Step, Storage, VariableId,
};
use crate::scalar::Scalar;
use crate::source::Source;

type Label = usize;

/// With more expressions, a chunk would need gigabytes for its graphs. It is not analysed.
const MOST_EXPRESSIONS: usize = 2_000_000;

/// Of the functions that the chunk defines outside system headers, in source order.
pub(crate) fn graphs<'a>(source: &Source<'a>) -> Vec<Graph<'a>> {
    let body = source.body;
    let defined = body.decls.iter().filter_map(|(id, decl)| match decl.kind {
        DeclKind::Function { body: Some(block), form, .. } => Some((id, block, form)),
        _ => None,
    });
    let mut defined =
        defined.filter(|it| !body.stmt_styles[it.1].has(Style::FROM_SYSTEM)).peekable();
    if defined.peek().is_none() || body.exprs.len() > MOST_EXPRESSIONS {
        return Vec::new();
    }
    let mut known = Known {
        locals: Table::filled(&body.decls, None),
        globals: Table::filled(&body.names, None),
        spellings: FxHashMap::default(),
    };
    let mut graphs = Vec::from_iter(defined.map(|(function, block, form)| {
        Builder::new(source, &mut known, function).build(block, form)
    }));
    if graphs.len() > 1 {
        share_with_nested(source, &mut graphs);
    }
    graphs
}

/// A call of a nested procedure may change the variables around it, unless nothing ever does.
fn share_with_nested(source: &Source<'_>, graphs: &mut [Graph<'_>]) {
    let (mut captured, mut changed) = (FxHashSet::default(), FxHashSet::default());
    for variable in graphs.iter().flat_map(|graph| graph.variables.values()) {
        captured.extend(variable.decl.filter(|_| variable.storage == Storage::Lasting));
        changed.extend(variable.decl.filter(|_| variable.writes > 0 || variable.is_addressed));
    }
    for variable in graphs.iter_mut().flat_map(|graph| graph.variables.values_mut()) {
        let Some(decl) = variable.decl.filter(|it| captured.contains(it)) else { continue };
        let is_never_set =
            source.body.decls[decl].kind == DeclKind::Var && !changed.contains(&decl);
        variable.is_shared = !is_never_set;
        variable.starts_unset = is_never_set && variable.storage == Storage::Lasting;
        variable.writes = variable.writes.max((!is_never_set).into());
    }
}

/// The variable that each declaration and each free name is, in the function that is being built.
struct Known {
    locals: Table<Decl, Option<VariableId>>,
    globals: Table<Name, Option<VariableId>>,
    spellings: FxHashMap<Origin, NameId>,
}

struct Builder<'a, 'b> {
    source: &'b Source<'a>,
    known: &'b mut Known,
    graph: Graph<'a>,
    /// The block of each label.
    labels: Vec<BlockId>,
    named_labels: FxHashMap<DeclId, NamedLabel>,
    /// How many labels of the program, and cases, have been passed.
    entrances: usize,
    /// Whether the last block still lacks its exit.
    is_open: bool,
    /// Where `break` goes, and whether that ends a loop.
    breaks: Vec<(Label, bool)>,
    continues: Vec<(Label, bool)>,
    loops: Vec<OpenLoop>,
    switches: Vec<OpenSwitch>,
    /// The blocks that end in a computed `goto`.
    scatters: Vec<BlockId>,
    /// The locals that are in scope, innermost last.
    in_scope: Vec<VariableId>,
    next_slot: u32,
    /// What the current full expression has read so far. It may be evaluated in a later block.
    reads: Slots,
    /// Each write inside the outermost open loop.
    written: Vec<Written>,
    /// How many branches lead here.
    nesting: u32,
    /// The current statement, or `?:`, comes from a macro.
    is_in_macro: bool,
    /// How deep in expressions.
    depth: u32,
}

impl<'a, 'b> Builder<'a, 'b> {
    fn new(source: &'b Source<'a>, known: &'b mut Known, function: DeclId) -> Self {
        let room = source.body.exprs.len().min(4096) / source.body.roots.len().max(1);
        let graph = Graph {
            function,
            blocks: Vec::with_capacity(room / 6 + 1),
            steps: Vec::with_capacity(room / 4),
            nodes: Arena::with_capacity(room + room / 4),
            variables: Arena::with_capacity(16),
            calls: Vec::new(),
            arguments: Vec::new(),
            cases: Vec::new(),
            loops: Vec::new(),
            successions: Vec::new(),
            falls: Vec::new(),
            settings: Vec::new(),
            globals: Vec::new(),
        };
        Builder {
            source,
            known,
            graph,
            labels: Vec::with_capacity(room / 6),
            named_labels: FxHashMap::default(),
            entrances: 0,
            is_open: false,
            breaks: Vec::new(),
            continues: Vec::new(),
            loops: Vec::new(),
            switches: Vec::new(),
            scatters: Vec::new(),
            in_scope: Vec::new(),
            next_slot: 0,
            reads: 0,
            written: Vec::new(),
            nesting: 0,
            is_in_macro: false,
            depth: 0,
        }
    }

    fn build(mut self, block: StmtId, form: FunctionForm) -> Graph<'a> {
        self.current();
        for parameter in self.source.body.parameters(self.graph.function) {
            self.add_local(parameter, Storage::Parameter);
        }
        if let Stmt::Block(statements) = self.source.body.stmts[block] {
            self.statements(statements);
        }
        if self.is_open {
            self.end(Exit::Return { value: None, stmt: None });
        }
        self.connect_scatters();
        self.resolve_labels();
        self.list_globals();
        self.graph.settings.sort_unstable();
        for variable in self.graph.variables.values_mut() {
            variable.starts_unset &= form == FunctionForm::MainStatement;
            match (variable.decl, variable.name) {
                (Some(decl), _) => self.known.locals[decl] = None,
                (None, Some(name)) => self.known.globals[name] = None,
                (None, None) => {}
            }
        }
        self.graph
    }

    fn resolve_labels(&mut self) {
        let (labels, graph) = (&self.labels, &mut self.graph);
        graph.cases.iter_mut().for_each(|case| case.to = labels[case.to]);
        for block in &mut graph.blocks {
            let targets = match &mut block.exit {
                Exit::Jump(to) | Exit::Switch { default: to, .. } => [Some(to), None],
                Exit::Skip { to, skipped } => [to.as_mut(), Some(skipped)],
                Exit::Branch { then, otherwise, .. } => [Some(then), Some(otherwise)],
                Exit::Scatter(_) | Exit::Return { .. } => continue,
            };
            targets.into_iter().flatten().for_each(|to| *to = labels[*to]);
        }
    }

    /// One that is never placed, as in broken text, leads to the entry.
    fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() - 1
    }

    /// Goes on at `label`. An empty block serves for it.
    fn place(&mut self, label: Label) {
        let is_spare =
            |it: &Block| it.steps.start == self.graph.steps.len() && it.role == Role::Plain;
        match self.is_open
            && self.graph.blocks.len() > 1
            && self.graph.blocks.last().is_some_and(is_spare)
        {
            true => self.labels[label] = self.current(),
            false => self.place_apart(label, Role::Plain),
        }
    }

    fn place_apart(&mut self, label: Label, role: Role) {
        self.jump(label);
        let block = self.current();
        (self.labels[label], self.graph.blocks[block].role) = (block, role);
    }

    /// After an exit, this starts a block that nothing leads to.
    fn current(&mut self) -> BlockId {
        if !std::mem::replace(&mut self.is_open, true) {
            self.graph.blocks.push(Block {
                steps: self.graph.steps.len()..self.graph.steps.len(),
                exit: Exit::Scatter(0..0),
                within: self.loops.last().map(|open| open.id),
                role: Role::Plain,
                reads: 0,
                writes: 0,
            });
        }
        self.graph.blocks.len() - 1
    }

    /// The current block, once it knows of the reads so far.
    fn reading_block(&mut self) -> &mut Block {
        let current = self.current();
        let block = &mut self.graph.blocks[current];
        block.reads |= self.reads & !block.writes;
        block
    }

    fn step(&mut self, step: Step) {
        let written = match step {
            Step::Declare { variable, .. } => Some(variable),
            Step::Evaluate(node) => match self.graph.nodes[node].operation {
                Operation::Write { variable, .. } => Some(variable),
                _ => None,
            },
            _ => None,
        };
        let slot = written.map_or(0, |variable| self.graph.variables[variable].slot);
        self.reading_block().writes |= slot;
        self.graph.steps.push(step);
    }

    fn end(&mut self, exit: Exit) {
        let end = self.graph.steps.len();
        let block = self.reading_block();
        (block.exit, block.steps.end) = (exit, end);
        self.is_open = false;
    }

    fn jump(&mut self, to: Label) {
        if self.is_open {
            self.end(Exit::Jump(to));
        }
    }

    #[inline]
    fn node(&mut self, operation: Operation, scalar: Scalar, expr: ExprId) -> NodeId {
        self.graph.nodes.alloc(Node { operation, scalar, expr, is_in_macro: self.is_in_macro })
    }

    fn scalar(&self, node: NodeId) -> Scalar {
        self.graph.nodes[node].scalar
    }

    /// For what runs only on some paths.
    fn nested<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.nesting += 1;
        let result = build(self);
        self.nesting -= 1;
        result
    }
}
