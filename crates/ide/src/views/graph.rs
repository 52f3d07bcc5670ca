//! The control-flow graph of each function, with what is known at each block.

use sema_db::Chunk;
use sema_flow::view::{self, Action, Condition, Knowledge};
use sema_hir::{Body, DeclId, ExprId, SourceMap, Stmt};

use crate::source::Source;
use crate::{Analysis, FileId, FileRange, Result, TextRange, TextSize};

/// In characters. The text of a step is cut to this.
const LONGEST_TEXT: usize = 200;

/// The control flow of one function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Graph {
    /// Empty for the main statement of PL/0.
    pub function: String,
    /// The whole function.
    pub location: FileRange,
    /// In source order. The first is the entry.
    pub blocks: Vec<GraphBlock>,
}

/// Steps that are always taken together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphBlock {
    /// The last may be a test, a switch or a return.
    pub steps: Vec<GraphStep>,
    /// None after a return, or after a call that does not return.
    pub edges: Vec<GraphEdge>,
    /// Not so if no edge leads to it, or the values rule out those that do.
    pub is_reachable: bool,
    /// What holds at its start on every path, of what is still needed there.
    pub known: Vec<Known>,
}

/// A declaration or an expression, without any branch in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphStep {
    /// `declare`, `evaluate`, `end-scope`, `test`, `switch` or `return`.
    pub kind: &'static str,
    /// On one line, with macros expanded.
    pub text: String,
    /// Where it is written.
    pub location: FileRange,
    /// In an order in which they may happen.
    pub effects: Vec<Effect>,
}

/// Something that a step does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// `read`, `write`, `address` or `call`.
    pub kind: &'static str,
    /// The place, such as `a[i]`, or the call.
    pub text: String,
    /// Where that is written.
    pub location: FileRange,
    /// The name in the declaration, if the place is a variable or a function is called by its name.
    pub declaration: Option<FileRange>,
}

/// A way from one block to another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphEdge {
    /// An index into [`Graph::blocks`].
    pub to: usize,
    /// `true`, `false`, `default` or such as `case 1`. None if there is no choice to name.
    pub label: Option<String>,
}

/// A fact about a variable, a member or an element.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Known {
    /// Such as `pair.first`.
    pub place: String,
    /// What holds of it.
    pub knowledge: Knowledge,
}

impl Analysis {
    /// Those of the functions that are written in `file`, or of the ones named `function`, in source order.
    pub fn graphs(&self, file: FileId, function: Option<&str>) -> Result<Vec<Graph>> {
        self.ask(file, |source| {
            let chunks = source.in_parallel(source.file.chunks(source.db), |it, chunk| {
                of_chunk(it, chunk, function)
            });
            chunks.into_iter().flatten().collect()
        })
    }
}

fn of_chunk(source: Source<'_>, chunk: Chunk, wanted: Option<&str>) -> Vec<Graph> {
    let body = sema_hir::body(source.db, chunk);
    if wanted.is_some_and(|name| body.names.values().all(|it| it != name)) {
        return Vec::new();
    }
    let describer = Describer { source, chunk, body, map: sema_hir::source_map(source.db, chunk) };
    let functions = view::functions(source.db, chunk).into_iter();
    let graphs = functions
        .filter(|it| wanted.is_none_or(|name| body.name_of(it.decl) == name))
        .map(|function| Graph {
            function: body.name_of(function.decl).to_owned(),
            location: source.locate(chunk, describer.map.decls[function.decl].whole),
            blocks: function
                .blocks
                .into_iter()
                .map(|block| describer.block(function.decl, block))
                .collect(),
        });
    graphs.filter(|graph| graph.location.file == source.document.id).collect()
}

struct Describer<'a> {
    source: Source<'a>,
    chunk: Chunk,
    body: &'a Body,
    map: &'a SourceMap,
}

impl Describer<'_> {
    fn block(&self, function: DeclId, block: view::Block) -> GraphBlock {
        let known = |it: view::Known| Known { place: it.place, knowledge: it.knowledge };
        GraphBlock {
            steps: block
                .steps
                .into_iter()
                .map(|(action, effects)| self.step(function, action, &effects))
                .collect(),
            edges: block
                .edges
                .into_iter()
                .map(|(condition, to)| GraphEdge { to, label: self.label(condition) })
                .collect(),
            is_reachable: block.known.is_some(),
            known: block.known.into_iter().flatten().map(known).collect(),
        }
    }

    fn label(&self, condition: Condition) -> Option<String> {
        match condition {
            Condition::Always => None,
            Condition::Is(outcome) => Some(outcome.to_string()),
            Condition::Default => Some("default".to_owned()),
            Condition::Case(case) => {
                let Stmt::Case { values, .. } = self.body.stmts[case] else { return None };
                let range =
                    self.body.list(values).map(|it| self.map.exprs[it]).reduce(TextRange::cover)?;
                Some(format!("case {}", self.text(range)))
            }
        }
    }

    fn step(&self, function: DeclId, action: Action, effects: &[view::Effect]) -> GraphStep {
        let (kind, range) = match action {
            Action::Declare(decl) => match self.body.decls[decl].kind {
                sema_hir::DeclKind::Variable { initializer: Some(value) } => {
                    ("declare", self.map.decls[decl].name.cover(self.map.exprs[value]))
                }
                _ => ("declare", self.map.decls[decl].name),
            },
            Action::EndScope(decl) => ("end-scope", self.map.decls[decl].name),
            Action::Evaluate(expr) => ("evaluate", self.map.exprs[expr]),
            Action::Test(expr) => ("test", self.map.exprs[expr]),
            Action::Switch(expr) => ("switch", self.map.exprs[expr]),
            Action::Return(Some(stmt)) if let Stmt::Return(Some(value)) = self.body.stmts[stmt] => {
                ("return", self.map.exprs[value])
            }
            Action::Return(Some(stmt)) => {
                ("return", TextRange::empty(self.map.stmts[stmt].start() + TextSize::of("return")))
            }
            Action::Return(None) => {
                ("return", TextRange::empty(self.map.decls[function].whole.end()))
            }
        };
        let (text, location) = (self.text(range), self.source.locate(self.chunk, range));
        GraphStep {
            kind,
            text,
            location,
            effects: effects.iter().map(|&effect| self.effect(effect)).collect(),
        }
    }

    fn effect(&self, effect: view::Effect) -> Effect {
        let declaration_of = |expr: ExprId| {
            let named = if let sema_hir::Expr::Call { callee, .. } = self.body.exprs[expr] {
                callee
            } else {
                expr
            };
            super::meanings::declaration_of(self.source.semantics(self.chunk), named)
        };
        let of_expr = |kind, expr: ExprId| (kind, self.map.exprs[expr], declaration_of(expr));
        let (kind, range, declaration) = match effect {
            view::Effect::Read(place) => of_expr("read", place),
            view::Effect::Write(place) => of_expr("write", place),
            view::Effect::TakeAddress(place) => of_expr("address", place),
            view::Effect::Call(call) => of_expr("call", call),
            view::Effect::Initialize(decl) => {
                let name = self.map.decls[decl].name;
                ("write", name, Some(self.source.locate(self.chunk, name)))
            }
        };
        Effect {
            kind,
            text: self.text(range),
            location: self.source.locate(self.chunk, range),
            declaration,
        }
    }

    fn text(&self, range: TextRange) -> String {
        let words = self.chunk.code(self.source.db)[range].split_whitespace();
        let mut characters = words.flat_map(|word| " ".chars().chain(word.chars())).skip(1);
        let mut text: String = characters.by_ref().take(LONGEST_TEXT).collect();
        text.extend(characters.next().map(|_| '…'));
        text
    }
}
