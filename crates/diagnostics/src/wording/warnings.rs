//! Messages about code that is legal and suspect.

use sema_hir::{DeclId, ExprId, Stmt, StmtId};
use sema_syntax::Dialect;
use sema_syntax::Family;

use super::{Context, Draft, Place, excerpt};
use crate::{Code, TextRange, TextSize};

pub fn unused(name: &str, declaration: Place) -> Draft {
    Draft::new(Code::UnusedVariable, declaration, format!("`{}` is never used", excerpt(name)))
        .help("remove the declaration")
}

pub fn never_set(name: &str, declaration: Place, read: TextRange, dialect: Dialect) -> Draft {
    let message = format!("`{}` is read, but never given a value", excerpt(name));
    Draft::new(Code::UnsetVariable, read, message).related(declaration, "declared here").help(
        match dialect.family == Family::Pl0 {
            true => {
                "not every compiler starts a variable at 0; give it a value with `:=` or `read`"
            }
            false => "a local starts with no particular value; assign to it first",
        },
    )
}

impl Context<'_> {
    pub(super) fn literal_too_large(&self, range: TextRange) -> Draft {
        Draft::new(
            Code::LiteralTooLarge,
            range,
            format!("{} does not fit in an `int`", self.text(range)),
        )
        .help(format!("the largest `int` is {}", i32::MAX))
        .error_if(self.chunk.dialect(self.db).strict)
    }

    pub(super) fn array_too_large(&self, decl: DeclId) -> Draft {
        let message = format!("the size of `{}` does not fit in an `int`", self.name(decl));
        Draft { message, ..self.literal_too_large(self.map.decls[decl].name) }
    }

    pub(super) fn empty_array(&self, decl: DeclId) -> Draft {
        Draft::new(
            Code::EmptyArray,
            self.map.decls[decl].name,
            format!("`{}` has no elements", self.name(decl)),
        )
        .help("the number in brackets is how many elements there are, not the last subscript")
    }

    pub(super) fn reaches_end(&self, function: DeclId) -> Draft {
        let source = self.map.decls[function];
        let closing_brace =
            TextRange::new(source.whole.end() - TextSize::of('}'), source.whole.end());
        let message =
            format!("`{}` can reach its end without returning a value", self.name(function));
        Draft::new(Code::MissingReturn, closing_brace, message)
            .related(
                source.name,
                format!(
                    "declared here to return `{}`",
                    sema_hir::infer(self.db, self.chunk).declared[function].base()
                ),
            )
            .help("end every path with `return`, or declare the function `void`")
    }

    pub(super) fn unreachable(&self, first: StmtId, last: StmtId, after: StmtId) -> Draft {
        let cause = match self.body.stmts[after] {
            Stmt::Return(_) => "the function returns here",
            Stmt::Goto(_) | Stmt::Break | Stmt::Continue => "control jumps away here",
            Stmt::While { .. } => "this loop never ends",
            _ => "no path leads out of this statement",
        };
        Draft::new(
            Code::UnreachableCode,
            self.map.stmts[first].cover(self.map.stmts[last]),
            "this code never runs",
        )
        .related(self.map.stmts[after], cause)
    }

    pub(super) fn index_out_of_range(
        &self,
        array: ExprId,
        index: ExprId,
        value: i32,
        length: Option<u64>,
    ) -> Draft {
        let name = self.spelling(array);
        let help = match length.and_then(|length| length.checked_sub(1)) {
            Some(last) => format!("the subscripts of `{name}` run from 0 to {last}"),
            None => "subscripts start at 0".to_owned(),
        };
        let message = format!("subscript {value} is outside the array `{name}`");
        self.with_declaration(
            Draft::new(Code::IndexOutOfRange, self.map.exprs[index], message).help(help),
            array,
        )
    }

    pub(super) fn division_by_zero(&self, divisor: ExprId) -> Draft {
        Draft::new(Code::DivisionByZero, self.map.exprs[divisor], "division by zero")
            .label("this is always zero")
    }
}
