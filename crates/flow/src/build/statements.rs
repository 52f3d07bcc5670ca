//! Statements, and the jumps among them.

use sema_hir::{DeclId, Expr, ExprId, List, Resolution, Stmt, StmtId, Style, TypeKind};
use sema_syntax::limits::descend;

use super::{Builder, Label};
use crate::graph::{BlockId, Case, Default, Exit, Operation, Role, Step, Succession};
use crate::scalar::Scalar;

pub(super) struct OpenSwitch {
    scalar: Scalar,
    cases: Vec<Case>,
    default: Option<Label>,
    /// How many loops are around it.
    loop_depth: usize,
    earlier_variables: usize,
}

/// A label of the program.
#[derive(Clone, Copy)]
pub(super) struct NamedLabel {
    label: Label,
    /// How many there were where it was first named.
    earlier_variables: usize,
}

impl Builder<'_, '_> {
    pub(super) fn statements(&mut self, statements: List<Stmt>) {
        let body = self.source.body;
        let (mut previous, mut unlabeled): (Option<(StmtId, BlockId)>, _) = (None, Vec::new());
        for stmt in body.list(statements) {
            let (kind, entrances) = (body.stmts[stmt], self.entrances);
            if let (Stmt::Case { .. }, Some((last, _))) = (kind, previous) {
                self.note_fall(last, stmt);
            }
            if kind == Stmt::Empty && !body.stmt_styles[stmt].has(Style::ATTRIBUTED) {
                continue;
            }
            let is_labeled = matches!(kind, Stmt::Case { .. } | Stmt::Labeled { .. });
            let inner = self.labels_of(stmt);
            let start = (inner, self.current());
            self.statement(inner);
            if is_labeled || self.entrances != entrances {
                self.close_successions(&mut unlabeled, previous);
            } else if let Some(after) =
                previous.filter(|after| after.1 != start.1 && kind != Stmt::Empty)
            {
                unlabeled.push(self.graph.successions.len());
                self.graph.successions.push(Succession { after, first: start, last: stmt });
            }
            previous = Some(start);
        }
        self.close_successions(&mut unlabeled, previous);
    }

    fn close_successions(&mut self, open: &mut Vec<usize>, last: Option<(StmtId, BlockId)>) {
        let Some((last, _)) = last else { return };
        open.drain(..).for_each(|it| self.graph.successions[it].last = last);
    }

    /// An empty statement or a macro at the end says that it is meant.
    fn note_fall(&mut self, mut last: StmtId, case: StmtId) {
        let body = self.source.body;
        while let Stmt::Block(inner) = body.stmts[last] {
            let Some(inner) = body.list(inner).last() else { return };
            last = body.without_labels(inner);
        }
        let is_expanded = [last, case].iter().any(|&it| body.stmt_styles[it].is_expanded());
        let leads_to_end = |stmt| matches!(body.stmts[body.without_labels(stmt)], Stmt::Break);
        if self.is_open && body.stmts[last] != Stmt::Empty && !is_expanded && !leads_to_end(case) {
            let block = self.current();
            self.graph.falls.push((block, last, case));
        }
    }

    /// Places the labels of `stmt`, and returns what is behind them.
    pub(super) fn labels_of(&mut self, mut stmt: StmtId) -> StmtId {
        let mut of_cases = None;
        loop {
            stmt = match self.source.body.stmts[stmt] {
                Stmt::Case { values, body } => {
                    let label = of_cases.unwrap_or_else(|| {
                        let label = self.label();
                        self.place_apart(label, Role::Plain);
                        label
                    });
                    of_cases = Some(label);
                    self.case(stmt, values, label);
                    body
                }
                Stmt::Labeled { label, body } => {
                    let NamedLabel { label, earlier_variables } = self.named_label(label);
                    self.skip_declarations(earlier_variables);
                    self.place_apart(label, Role::Plain);
                    self.enter_sideways(0);
                    body
                }
                _ => return stmt,
            };
        }
    }

    pub(super) fn statement(&mut self, stmt: StmtId) {
        let slots = self.next_slot;
        if self.depth == 0 {
            self.reads = 0;
        }
        self.is_in_macro = self.source.body.stmt_styles[stmt].is_expanded();
        match self.source.body.stmts[stmt] {
            Stmt::Empty | Stmt::LocalLabels(_) | Stmt::Assertion { .. } => {}
            Stmt::Declare { decls, .. } => {
                return self.source.body.list(decls).for_each(|decl| self.declaration(decl));
            }
            Stmt::Expr(expr) => self.effect(expr),
            Stmt::Return(value) => {
                let value = value.map(|value| self.value(value));
                self.end(Exit::Return { value, stmt: Some(stmt) });
                self.abandon_loops();
            }
            Stmt::Break | Stmt::Continue => self.leave_lap(stmt),
            Stmt::Goto(target) => self.goto(target),
            Stmt::Asm(operands) => self.assembly(operands),
            Stmt::Read(targets) => {
                for target in self.source.body.list(targets) {
                    let input = self.node(Operation::Unknown, Scalar::INT, target);
                    let write = self.store(target, target, input);
                    self.step(Step::Evaluate(write));
                }
            }
            Stmt::Write(values) => self.source.body.list(values).for_each(|it| self.effect(it)),
            _ => descend(|| self.compound_statement(stmt)),
        }
        self.next_slot = slots;
    }

    fn compound_statement(&mut self, stmt: StmtId) {
        match self.source.body.stmts[stmt] {
            Stmt::Block(statements) => self.in_block(|this| this.statements(statements)),
            Stmt::If { condition, then, otherwise } => {
                let (on_true, end) = (self.label(), self.label());
                let on_false = if otherwise.is_some() { self.label() } else { end };
                self.condition_of(stmt, condition, [on_true, on_false]);
                self.place(on_true);
                self.nested(|this| {
                    this.statement(then);
                    if let Some(otherwise) = otherwise {
                        this.jump(end);
                        this.place(on_false);
                        this.statement(otherwise);
                    }
                });
                self.place(end);
            }
            Stmt::While { condition, body } => self.test_first(stmt, Some(condition), body, None),
            Stmt::For { start, condition, step, body } => self.in_block(|this| {
                this.statement(start);
                this.test_first(stmt, condition, body, Some(step));
            }),
            Stmt::Do { body, condition } => self.test_last(stmt, body, condition),
            Stmt::Switch { value, body } => self.switch(value, body),
            _ => {
                let inner = self.labels_of(stmt);
                self.statement(inner);
            }
        }
    }

    fn switch(&mut self, expr: ExprId, body: StmtId) {
        let (value, end) = (self.value(expr), self.label());
        let head = self.current();
        self.end(Exit::Jump(end));
        self.switches.push(OpenSwitch {
            scalar: self.scalar(value),
            cases: Vec::new(),
            default: None,
            loop_depth: self.loops.len(),
            earlier_variables: self.graph.variables.len(),
        });
        self.breaks.push((end, false));
        self.nested(|this| this.statement(body));
        self.breaks.pop();
        self.place(end);
        let Some(OpenSwitch { cases, default, .. }) = self.switches.pop() else { return };
        let default_is = match (default, self.source.ty(expr).kind()) {
            (Some(_), _) => Default::Written,
            (None, TypeKind::Enum(_)) => Default::Unexpected,
            (None, _) => Default::Implied,
        };
        let (cases, default) = (self.add_cases(cases), default.unwrap_or(end));
        self.graph.blocks[head].exit = Exit::Switch { value, cases, default, default_is };
    }

    fn add_cases(&mut self, cases: impl IntoIterator<Item = Case>) -> std::ops::Range<usize> {
        let first = self.graph.cases.len();
        self.graph.cases.extend(cases);
        first..self.graph.cases.len()
    }

    fn case(&mut self, stmt: StmtId, values: List<Expr>, to: Label) {
        let Some(switch) = self.switches.last_mut() else { return };
        let bounds = self.source.body.list(values);
        let bound = |expr: Option<ExprId>| Some(switch.scalar.wrap(self.source.folded(expr?)?));
        if values.is_empty() {
            switch.default = Some(to);
        } else {
            let values = bound(bounds.clone().next()).zip(bound(bounds.last()));
            switch.cases.push(Case { values, stmt: Some(stmt), to });
        }
        let OpenSwitch { loop_depth, earlier_variables, .. } = *switch;
        self.skip_declarations(earlier_variables);
        self.enter_sideways(loop_depth);
    }

    fn named_label(&mut self, decl: DeclId) -> NamedLabel {
        if let Some(&known) = self.named_labels.get(&decl) {
            return known;
        }
        let new = NamedLabel { label: self.label(), earlier_variables: self.graph.variables.len() };
        self.named_labels.insert(decl, new);
        new
    }

    /// The label that `name` names. A jump to one that is already placed makes a loop.
    fn jump_target(&mut self, name: ExprId) -> Option<Label> {
        let Resolution::Local(decl) = self.source.resolve(name)? else { return None };
        let is_label = self.source.body.decls[decl].kind == sema_hir::DeclKind::Label;
        let label = is_label.then(|| self.named_label(decl).label)?;
        self.mark_revisited(label);
        Some(label)
    }

    fn mark_revisited(&mut self, label: Label) {
        if self.labels[label] != 0 {
            self.graph.blocks[self.labels[label]].role = Role::Revisited;
        }
    }

    fn goto(&mut self, target: ExprId) {
        match self.jump_target(target) {
            Some(label) => self.end(Exit::Jump(label)),
            None => {
                self.effect(target);
                let block = self.current();
                self.scatters.push(block);
                self.end(Exit::Scatter(0..0));
            }
        }
        self.abandon_loops();
    }

    /// All computed jumps go through one block, so that their edges are not quadratic.
    pub(super) fn connect_scatters(&mut self) {
        if self.scatters.is_empty() {
            return;
        }
        let mut labels = Vec::from_iter(self.named_labels.values().map(|it| it.label));
        labels.sort_unstable();
        labels.iter().for_each(|&label| self.mark_revisited(label));
        let to_hub = self.label();
        let cases =
            self.add_cases(labels.into_iter().map(|to| Case { values: None, stmt: None, to }));
        self.labels[to_hub] = self.current();
        self.end(Exit::Scatter(cases));
        for &block in &self.scatters {
            self.graph.blocks[block].exit = Exit::Jump(to_hub);
        }
    }

    /// Any operand may be an output.
    fn assembly(&mut self, operands: List<Expr>) {
        let (mut targets, mut values) = (Vec::new(), Vec::new());
        for operand in self.source.body.list(operands) {
            match self.jump_target(operand) {
                Some(label) => targets.push(label),
                None => values.push(operand),
            }
        }
        let anchor =
            values.first().copied().or(self.source.body.exprs.iter().next().map(|it| it.0));
        if let Some(anchor) = anchor {
            let call = self.opaque(anchor, &values, Scalar::Other);
            self.step(Step::Evaluate(call));
        }
        if !targets.is_empty() {
            let next = self.label();
            let cases =
                targets.into_iter().chain([next]).map(|to| Case { values: None, stmt: None, to });
            let cases = self.add_cases(cases);
            self.end(Exit::Scatter(cases));
            self.abandon_loops();
            self.place(next);
        }
    }
}
