//! Expressions as values.

use sema_hir::{BinaryOp, Child, Expr, ExprId, Note, Stmt, StmtId, Type, UnaryOp, Usage};
use sema_syntax::limits::descend;

use super::Builder;
use crate::graph::{Access, NodeId, Operation, Step};
use crate::scalar::Scalar;

/// At each multiple of this depth a value goes through a temporary, so that no tree of nodes is deep.
const DEEPEST_TREE: u32 = 24;

impl Builder<'_, '_> {
    /// For an expression whose value is not used.
    pub(super) fn effect(&mut self, expr: ExprId) {
        let body = self.source.body;
        match body.exprs[expr] {
            Expr::Binary { op: BinaryOp::Comma, left, right } => descend(|| {
                self.effect(left);
                self.effect(right);
            }),
            Expr::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), left, right } => {
                descend(|| self.logical_effect(expr, op, left, right))
            }
            // `(void)name` only marks a name as used.
            Expr::Cast { operand, .. } if self.source.ty(expr).is_void() => {
                if body.as_name(operand).is_none() {
                    descend(|| self.effect(operand));
                }
            }
            _ => {
                let node = self.value(expr);
                if !matches!(self.graph.nodes[node].operation, Operation::Unknown) {
                    self.step(Step::Evaluate(node));
                }
            }
        }
    }

    /// After its implicit conversion.
    #[inline]
    pub(super) fn value(&mut self, expr: ExprId) -> NodeId {
        self.value_for(expr, false)
    }

    /// `is_stored` if it is converted as by an assignment.
    pub(super) fn value_for(&mut self, expr: ExprId, is_stored: bool) -> NodeId {
        let node = match (self.source.folded(expr), self.source.body.exprs[expr]) {
            (Some(value), _) => self.constant(value, expr),
            (None, Expr::Name(_)) => self.name(expr),
            _ => self.deeper(|this| this.compound(expr)),
        };
        match self.source.conversion(expr) {
            Some(ty) => self.converted(node, Scalar::of(ty), is_stored),
            None => node,
        }
    }

    #[inline]
    pub(super) fn deeper(&mut self, build: impl FnOnce(&mut Self) -> NodeId) -> NodeId {
        self.depth += 1;
        let node = match self.depth % DEEPEST_TREE {
            0 => descend(|| {
                let node = build(self);
                self.through_temporary(node)
            }),
            depth if depth % 4 == 0 => descend(|| build(self)),
            _ => build(self),
        };
        self.depth -= 1;
        node
    }

    /// Evaluates `node` now.
    pub(super) fn through_temporary(&mut self, node: NodeId) -> NodeId {
        let temporary = self.temporary(self.scalar(node));
        self.set_temporary(temporary, node);
        self.read(temporary, self.graph.nodes[node].expr)
    }

    pub(super) fn constant(&mut self, value: i128, expr: ExprId) -> NodeId {
        let body = self.source.body;
        let literal = match body.exprs[expr] {
            Expr::Unary { op: UnaryOp::Negate, operand } => operand,
            _ => expr,
        };
        let is_named =
            self.source.is_expanded(expr) || !matches!(body.exprs[literal], Expr::Integer(..));
        match Scalar::of(self.source.ty(expr)) {
            Scalar::Other => self.node(Operation::Unknown, Scalar::Other, expr),
            scalar => self.node(Operation::Constant { bits: value as u64, is_named }, scalar, expr),
        }
    }

    pub(super) fn converted(&mut self, operand: NodeId, to: Scalar, is_stored: bool) -> NodeId {
        let node = self.graph.nodes[operand];
        match node.operation {
            _ if node.scalar == to => operand,
            Operation::Constant { bits, .. }
                if to.is_integer() && node.scalar.is_integer() && bits < 2 && to.bits() > 1 =>
            {
                self.graph.nodes[operand].scalar = to;
                operand
            }
            _ => self.node(Operation::Convert { operand, is_stored }, to, node.expr),
        }
    }

    fn compound(&mut self, expr: ExprId) -> NodeId {
        let (ty, body) = (self.source.ty(expr), self.source.body);
        let scalar = Scalar::of(ty);
        let operation = match body.exprs[expr] {
            _ if ty.is_unknown()
                && !matches!(
                    body.exprs[expr],
                    Expr::Call { .. } | Expr::Assign { op: None, .. }
                ) =>
            {
                return self.unfollowed(expr, scalar);
            }
            Expr::Binary { op, left, right } => return self.binary(expr, op, left, right),
            // How much of the array it sets depends on both lengths.
            Expr::Assign { target, value, .. } if ty.is_array() => {
                return self.opaque(expr, &[target, value], scalar);
            }
            Expr::Assign { op: None, target, value } => {
                let value = self.value_for(value, true);
                return self.store(expr, target, value);
            }
            Expr::Assign { op: Some(op), target, value } => {
                let operand = self.value(value);
                return self.update(expr, target, op, operand, false);
            }
            Expr::Call { .. } | Expr::Generic { .. }
                if let Some(Note::Chooses(chosen)) = self.source.note(expr) =>
            {
                return self.value(chosen);
            }
            Expr::Call { callee, arguments } => return self.call(expr, callee, arguments),
            Expr::Index { .. }
            | Expr::Member { .. }
            | Expr::Unary { op: UnaryOp::Dereference, .. } => {
                return self.load(expr);
            }
            Expr::Unary { op, operand } => return self.unary(expr, op, operand),
            Expr::Conditional { condition, then, otherwise } => {
                return self.conditional(expr, condition, [then, otherwise]);
            }
            Expr::Cast { .. } if ty.is_void() => {
                self.effect(expr);
                Operation::Unknown
            }
            Expr::Cast { operand, .. } => {
                let operand = self.value(operand);
                return self.converted(operand, scalar, false);
            }
            Expr::Statements(block) => return self.statement_expression(expr, block),
            Expr::String { length, before_zero, element } => Operation::Text {
                size: length.saturating_mul(element.size() as u32),
                length: if element.size() == 1 { before_zero } else { u32::MAX },
            },
            Expr::NullPointer => Operation::Constant { bits: 0, is_named: false },
            Expr::Float(value, _) if value.fract() == 0.0 && value < 1e6 => {
                Operation::Constant { bits: value as u64, is_named: false }
            }
            Expr::CompoundLiteral { initializer, .. } => {
                self.scatter_initializer(initializer);
                Operation::Unknown
            }
            Expr::NextArgument { list: operand, .. } | Expr::BuiltinCast { operand, .. } => {
                return self.opaque(expr, &[operand], scalar);
            }
            _ => Operation::Unknown,
        };
        self.node(operation, scalar, expr)
    }

    /// For what has no known type, as in text that is being typed.
    fn unfollowed(&mut self, expr: ExprId, scalar: Scalar) -> NodeId {
        let Some(names) = self.names_if_only_read(expr) else {
            return self.opaque(expr, &self.operands(expr), scalar);
        };
        for name in names {
            let value = self.value(name);
            let escape = self.node(Operation::Escape(value), Scalar::Other, name);
            self.step(Step::Evaluate(escape));
        }
        self.node(Operation::Unknown, scalar, expr)
    }

    fn operands(&self, expr: ExprId) -> Vec<ExprId> {
        let mut operands = Vec::new();
        self.source.body.for_each_child(expr, |child| {
            if let Child::Expr(operand) = child {
                operands.push(operand);
            }
        });
        operands
    }

    /// The names in a short expression that changes nothing.
    fn names_if_only_read(&self, expr: ExprId) -> Option<Vec<ExprId>> {
        const LONGEST: usize = 32;
        let (body, mut all, mut next) = (self.source.body, self.operands(expr), 0);
        let changes = |it| body.changed_by(it).is_some();
        while let Some(&operand) = all.get(next) {
            match body.exprs[operand] {
                _ if changes(expr) || changes(operand) => return None,
                Expr::Name(it) if body.references[it].usage == Usage::Read => {}
                Expr::Integer(..) | Expr::Invalid(_) => {}
                Expr::Binary { op: BinaryOp::And | BinaryOp::Or, .. } => return None,
                Expr::Unary { .. }
                | Expr::Binary { .. }
                | Expr::Member { .. }
                | Expr::Index { .. }
                    if all.len() < LONGEST =>
                {
                    all.extend(self.operands(operand))
                }
                _ => return None,
            }
            next += 1;
        }
        all.retain(|&it| body.as_name(it).is_some());
        Some(all)
    }

    fn unary(&mut self, expr: ExprId, op: UnaryOp, operand: ExprId) -> NodeId {
        use UnaryOp::*;
        let scalar = Scalar::of(self.source.ty(expr));
        match op {
            Address => self.address(operand, Access::None),
            PreIncrement | PostIncrement | PreDecrement | PostDecrement => {
                let one = Operation::Constant { bits: 1, is_named: false };
                let promoted = if scalar.bits() < 32 || scalar == Scalar::Pointer {
                    Scalar::INT
                } else {
                    scalar
                };
                let one = self.node(one, promoted, expr);
                let rises = matches!(op, PreIncrement | PostIncrement);
                let change = if rises { BinaryOp::Add } else { BinaryOp::Subtract };
                self.update(expr, operand, change, one, matches!(op, PostIncrement | PostDecrement))
            }
            SizeOf | AlignOf => self.node(Operation::Unknown, scalar, expr),
            Real | Imaginary | Dereference => self.opaque(expr, &[operand], scalar),
            Plus => self.value(operand),
            Negate | Complement | Not | Odd => {
                let operand = self.value(operand);
                self.node(Operation::Unary(op, operand), scalar, expr)
            }
        }
    }

    fn binary(&mut self, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> NodeId {
        match op {
            BinaryOp::And | BinaryOp::Or => return self.logical_value(expr),
            BinaryOp::Comma => {
                self.effect(left);
                return self.value(right);
            }
            _ => {}
        }
        let (ty, left, right) = (self.source.ty(expr), self.value(left), self.value(right));
        match self.scalar(right) == Scalar::Pointer && op == BinaryOp::Add {
            true => self.operation(expr, op, ty, [right, left]),
            false => self.operation(expr, op, ty, [left, right]),
        }
    }

    /// A pointer is the left operand.
    pub(super) fn operation(
        &mut self,
        expr: ExprId,
        op: BinaryOp,
        ty: Type,
        operands: [NodeId; 2],
    ) -> NodeId {
        let [left, right] = operands;
        if let Some(pointee) = ty.pointee() {
            let stride =
                if op == BinaryOp::Add { self.stride(pointee) } else { -self.stride(pointee) };
            return self.node(
                Operation::Advance { pointer: left, steps: right, stride },
                Scalar::Pointer,
                expr,
            );
        }
        if matches!(op, BinaryOp::Divide | BinaryOp::Remainder) {
            self.mind_zero(right);
        }
        let scalar = if op.is_comparison() || self.scalar(left) == Scalar::Pointer {
            Scalar::of(ty)
        } else {
            self.scalar(left)
        };
        self.node(Operation::Binary(op, left, right), scalar, expr)
    }

    pub(super) fn stride(&self, element: Type) -> i64 {
        let size =
            if element.is_void() { Some(1) } else { self.source.surroundings.size_of(element) };
        size.and_then(|size| i32::try_from(size).ok()).map_or(0, i64::from)
    }

    /// For a node whose being zero or null would be a fault.
    pub(super) fn mind_zero(&mut self, node: NodeId) {
        self.graph
            .variable_in(node)
            .into_iter()
            .for_each(|it| self.graph.variables[it].minds_zero = true);
    }

    fn statement_expression(&mut self, expr: ExprId, block: StmtId) -> NodeId {
        let body = self.source.body;
        let (result, scalar) = (body.result_of(block), Scalar::of(self.source.ty(expr)));
        let (temporary, was_in_macro) = (self.temporary(scalar), self.is_in_macro);
        let Stmt::Block(statements) = body.stmts[block] else { return self.read(temporary, expr) };
        self.in_block(|this| {
            for stmt in body.list(statements) {
                let stmt = this.labels_of(stmt);
                match result.filter(|&it| body.stmts[stmt] == Stmt::Expr(it)) {
                    Some(result) => {
                        let value = this.value(result);
                        this.set_temporary(temporary, value);
                    }
                    None => this.statement(stmt),
                }
            }
        });
        self.is_in_macro = was_in_macro;
        self.read(temporary, expr)
    }
}
