//! The HIR of a chunk as tree nodes, with what inference found.

use sema_hir::{
    Body, Child, DeclId, DeclKind, Expr, ExprId, FunctionForm, Inference, SourceMap, Space, Stmt,
    StmtId, TypeRef,
};
use sema_syntax::limits::descend;

use super::meanings::declaration_of;
use super::tree;
use crate::semantics::Semantics;
use crate::{TextRange, TreeNode};

pub(super) fn write(out: tree::Writer<'_, '_>) {
    let (db, chunk) = (out.source.db, out.chunk);
    let (body, map) = (sema_hir::body(db, chunk), sema_hir::source_map(db, chunk));
    let (semantics, inference) = (out.source.semantics(chunk), sema_hir::infer(db, chunk));
    let mut writer = Writer { out, body, map, semantics, inference };
    for &root in &body.roots {
        let function = match body.stmts[root] {
            Stmt::Declare { decls, .. } => body.list(decls).find(|&it| {
                matches!(body.decls[it].kind, DeclKind::Function { body: Some(_), .. })
            }),
            _ => None,
        };
        if writer.out.wants(map.stmts[root], function.map(|function| body.name_of(function))) {
            writer.statement(root, "item", 1);
        }
    }
}

struct Writer<'a, 'v> {
    out: tree::Writer<'a, 'v>,
    body: &'a Body,
    map: &'a SourceMap,
    semantics: Semantics<'a>,
    inference: &'a Inference,
}

impl Writer<'_, '_> {
    fn node(
        &self,
        kind: &'static str,
        role: &'static str,
        depth: usize,
        range: TextRange,
    ) -> TreeNode {
        TreeNode { role: Some(role), ..self.out.node(depth, kind, range) }
    }

    fn declaration(&mut self, id: DeclId, role: &'static str, depth: usize) {
        let (body, decl, inner) = (self.body, self.body.decls[id], depth + 1);
        let kind = match decl.kind {
            DeclKind::Variable { .. } | DeclKind::Var => "VARIABLE",
            DeclKind::Parameter => "PARAMETER",
            DeclKind::Constant { .. } => "CONSTANT",
            _ if self.semantics.is_main_statement(id) => "PROGRAM",
            DeclKind::Function { form: FunctionForm::Function, .. } => "FUNCTION",
            DeclKind::Function { .. } => "PROCEDURE",
            DeclKind::Typedef => "TYPEDEF",
            DeclKind::Member { .. } => "MEMBER_DECLARATION",
            DeclKind::Enumerator { .. } => "ENUMERATOR",
            DeclKind::Record { .. } => "RECORD",
            DeclKind::Enum { .. } => "ENUM",
            DeclKind::Label => "LABEL",
        };
        let text = Some(body.name_of(id).to_owned()).filter(|name| !name.is_empty());
        let ty = Some(self.inference.declared[id].to_string());
        self.out.nodes.push(TreeNode {
            text,
            ty,
            ..self.node(kind, role, depth, self.map.decls[id].whole)
        });
        for attribute in body.attributes_of(id) {
            let range = attribute.argument.map_or(self.map.decls[id].name, |it| self.map.exprs[it]);
            let text = Some(attribute.kind.name().to_owned());
            self.out
                .nodes
                .push(TreeNode { text, ..self.node("ATTRIBUTE", "attribute", inner, range) });
            attribute
                .argument
                .into_iter()
                .for_each(|it| self.expression(it, "argument", inner + 1));
        }
        let named_parameters = body.parameters(id).filter(|&it| body.decls[it].name.is_some());
        named_parameters.for_each(|parameter| self.declaration(parameter, "parameter", inner));
        match decl.kind {
            DeclKind::Variable { initializer: Some(value) } => {
                self.expression(value, "initializer", inner)
            }
            DeclKind::Member { width: Some(value) } => self.expression(value, "width", inner),
            DeclKind::Enumerator { value: Some(value) } | DeclKind::Constant { value } => {
                self.expression(value, "value", inner)
            }
            DeclKind::Function { body: Some(block), .. } => self.statement(block, "body", inner),
            DeclKind::Record { members: Some(members), .. } => {
                body.list(members).for_each(|it| self.statement(it, "member", inner))
            }
            DeclKind::Enum { enumerators, .. } => {
                body.list(enumerators).for_each(|it| self.declaration(it, "enumerator", inner))
            }
            _ => {}
        }
    }

    fn statement(&mut self, id: StmtId, role: &'static str, depth: usize) {
        let body = self.body;
        let all = |list, role| {
            body.list(list).map(move |expr| (role, Child::Expr(expr))).collect::<Vec<_>>()
        };
        let (condition, inner) =
            (|expr| ("condition", Child::Expr(expr)), |stmt| ("body", Child::Stmt(stmt)));
        let (kind, children) = match body.stmts[id] {
            Stmt::Declare { base, decls } => {
                let tag =
                    std::iter::successors(base.map(|it| body.type_refs[it]), |ty| match *ty {
                        TypeRef::Qualified { inner, .. } | TypeRef::Resized { inner, .. } => {
                            Some(body.type_refs[inner])
                        }
                        _ => None,
                    });
                let tag =
                    tag.filter_map(
                        |ty| if let TypeRef::Defined(decl) = ty { Some(decl) } else { None },
                    );
                let role = if role == "statement" { "local" } else { role };
                return tag
                    .chain(body.list(decls))
                    .for_each(|decl| descend(|| self.declaration(decl, role, depth)));
            }
            Stmt::Expr(expr) => return self.expression(expr, role, depth),
            Stmt::Empty => ("EMPTY", Vec::new()),
            Stmt::Block(stmts) => {
                ("BLOCK", body.list(stmts).map(|stmt| ("statement", Child::Stmt(stmt))).collect())
            }
            Stmt::If { condition: test, then, otherwise } => {
                let otherwise = otherwise.map(|stmt| ("else", Child::Stmt(stmt)));
                (
                    "IF",
                    [condition(test), ("then", Child::Stmt(then))]
                        .into_iter()
                        .chain(otherwise)
                        .collect(),
                )
            }
            Stmt::While { condition: test, body } => ("WHILE", vec![condition(test), inner(body)]),
            Stmt::Do { body, condition: test } => ("DO", vec![inner(body), condition(test)]),
            Stmt::For { start, condition: test, step, body } => {
                let written = |role, stmt| {
                    Some((role, Child::Stmt(stmt))).filter(|_| self.body.stmts[stmt] != Stmt::Empty)
                };
                (
                    "FOR",
                    [
                        written("start", start),
                        test.map(condition),
                        written("step", step),
                        Some(inner(body)),
                    ]
                    .into_iter()
                    .flatten()
                    .collect(),
                )
            }
            Stmt::Switch { value, body } => ("SWITCH", vec![condition(value), inner(body)]),
            Stmt::Case { values, body } => {
                ("CASE", [all(values, "value"), vec![inner(body)]].concat())
            }
            Stmt::Labeled { body, .. } => ("LABELED", vec![inner(body)]),
            Stmt::Goto(target) => ("GOTO", vec![("target", Child::Expr(target))]),
            Stmt::Break => ("BREAK", Vec::new()),
            Stmt::Continue => ("CONTINUE", Vec::new()),
            Stmt::Return(value) => {
                ("RETURN", value.map(|value| ("value", Child::Expr(value))).into_iter().collect())
            }
            Stmt::Read(targets) => ("READ", all(targets, "target")),
            Stmt::Write(values) => ("WRITE", all(values, "value")),
            Stmt::Asm(operands) => ("ASM", all(operands, "operand")),
            Stmt::LocalLabels(labels) => ("LOCAL_LABELS", all(labels, "label")),
            Stmt::Assertion { condition: test, .. } => ("ASSERTION", vec![condition(test)]),
        };
        let text = if let Stmt::Labeled { label, .. } = body.stmts[id] {
            Some(body.name_of(label).to_owned())
        } else {
            None
        };
        self.out.nodes.push(TreeNode { text, ..self.node(kind, role, depth, self.map.stmts[id]) });
        children.into_iter().for_each(|(role, child)| self.child(child, role, depth + 1));
    }

    fn child(&mut self, child: Child, role: &'static str, depth: usize) {
        descend(|| match child {
            _ if self.out.nodes.has_stopped => {}
            Child::Expr(expr) => self.expression(expr, role, depth),
            Child::Stmt(stmt) => self.statement(stmt, role, depth),
            Child::Type(_) => {}
        });
    }

    fn expression(&mut self, id: ExprId, mut role: &'static str, mut depth: usize) {
        let range = self.map.exprs[id];
        if let Some(target) = self.inference.conversion(id) {
            self.out.nodes.push(TreeNode {
                ty: Some(target.to_string()),
                ..self.node("CONVERSION", role, depth, range)
            });
            (role, depth) = ("operand", depth + 1);
        }
        let (kind, text, roles) = self.describe(id);
        let name = self.body.as_reference(id).map(|it| self.body.references[it].name);
        let is_label = name.is_some_and(|name| self.body.spaces[name] == Space::Label);
        let ty = (!is_label).then(|| self.inference.types[id].to_string());
        let declaration = declaration_of(self.semantics, id);
        self.out.nodes.push(TreeNode {
            text,
            ty,
            declaration,
            ..self.node(kind, role, depth, range)
        });
        let mut children = Vec::new();
        self.body.for_each_child(id, |child| {
            children.extend(Some(child).filter(|it| !matches!(it, Child::Type(_))))
        });
        for (position, &child) in children.iter().enumerate() {
            let is_last = position + 1 == children.len() && position > 0;
            let role = if is_last { roles.last() } else { roles.get(position).or(roles.last()) };
            self.child(child, role.unwrap_or(&"operand"), depth + 1);
        }
    }

    /// Its kind, its text, and the roles of its children, the last of which repeats.
    fn describe(&self, id: ExprId) -> (&'static str, Option<String>, &'static [&'static str]) {
        let written =
            || Some(self.out.chunk.code(self.out.source.db)[self.map.exprs[id]].to_owned());
        let symbol = |symbol: &str| Some(symbol.to_owned());
        match self.body.exprs[id] {
            Expr::Integer(value, _)
                if !self.out.chunk.dialect(self.out.source.db).has.full_grammar =>
            {
                ("INTEGER", Some(value.to_string()), &[])
            }
            Expr::Integer(..) | Expr::Line => ("INTEGER", written(), &[]),
            Expr::Float(value, _) => ("FLOAT", Some(format!("{value:?}")), &[]),
            Expr::Imaginary(_) => ("FLOAT", written(), &[]),
            Expr::String { .. } => ("STRING", written(), &[]),
            Expr::Name(it) => {
                ("NAME", symbol(&self.body.names[self.body.references[it].name]), &[])
            }
            Expr::Unary { op, .. } => ("UNARY", symbol(op.symbol()), &[]),
            Expr::Binary { op, .. } => ("BINARY", symbol(op.symbol()), &["left", "right"]),
            Expr::Assign { op, .. } => {
                ("ASSIGN", op.map(|op| format!("{}=", op.symbol())), &["target", "value"])
            }
            Expr::Conditional { .. } => ("CONDITIONAL", None, &["condition", "then", "else"]),
            Expr::Index { .. } => ("INDEX", None, &["array", "index"]),
            Expr::Call { .. } => ("CALL", None, &["callee", "argument"]),
            Expr::Member { is_arrow, .. } => {
                ("MEMBER", symbol(if is_arrow { "->" } else { "." }), &["record", "member"])
            }
            Expr::NullPointer => ("NULLPTR", None, &[]),
            Expr::Cast { .. } | Expr::BuiltinCast { .. } => ("CAST", None, &[]),
            Expr::CompoundLiteral { .. } => ("COMPOUND_LITERAL", None, &["initializer"]),
            Expr::SizeOfType(_)
            | Expr::AlignOfType { .. }
            | Expr::AreCompatible(..)
            | Expr::HasAttribute(_) => ("TYPE_QUERY", written(), &[]),
            Expr::InitializerList(_) => ("INITIALIZER_LIST", None, &["element"]),
            Expr::Designated { .. } => ("DESIGNATED", None, &["designator", "designator", "value"]),
            Expr::Subscript { .. } => ("SUBSCRIPT", None, &["index"]),
            Expr::Statements(_) => ("STATEMENTS", None, &["body"]),
            Expr::LabelAddress(_) => ("LABEL_ADDRESS", None, &[]),
            Expr::NextArgument { .. } => ("VA_ARG", None, &[]),
            Expr::OffsetOf { .. } => ("OFFSETOF", None, &["designator"]),
            Expr::Generic { .. } => ("GENERIC", None, &["control", "association"]),
            Expr::Association { .. } => ("ASSOCIATION", None, &["value"]),
            Expr::Invalid(_) => ("INVALID", None, &[]),
        }
    }
}
