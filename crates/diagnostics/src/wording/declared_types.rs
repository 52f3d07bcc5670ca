//! Messages about the constants, initialisers and structures of a teaching dialect.

use sema_hir::{BinaryOp, DeclId, Expr, ExprId, Type, ValueUse};

use super::types::describe;
use super::{Context, Draft, excerpt};
use crate::Code;

impl Context<'_> {
    pub(super) fn not_a_structure(&self, expr: ExprId, found: Type) -> Draft {
        let text = self.spelling(expr);
        let help = match found.innermost_element().is_record() {
            true => format!("choose an element first, as in `{text}[0].name`"),
            false => "only a structure can stand before `.`".to_owned(),
        };
        let message = format!("`{text}` is {}, not a structure", describe(found));
        self.with_declaration(
            Draft::new(Code::NotAStruct, self.map.exprs[expr], message).help(help),
            expr,
        )
    }

    pub(super) fn no_such_member(&mut self, name: ExprId, structure: Type) -> Draft {
        const MOST_LISTED: usize = 8;
        let (text, range) = (self.spelling(name), self.map.exprs[name]);
        let message = format!("`{}` has no member `{text}`", excerpt(&structure.to_string()));
        if let Some(meant) = self.nearest_member(structure, &text) {
            let message = format!("{message}; did you mean `{}`?", excerpt(&meant));
            return Draft::new(Code::NoSuchMember, range, message).replacement(meant);
        }
        let members =
            sema_hir::record(self.db, self.chunk, structure).map_or(&[][..], |it| &it.1.members);
        let names = Vec::from_iter(
            members.iter().take(MOST_LISTED).map(|it| format!("`{}`", excerpt(&it.name))),
        );
        let rest = if members.len() > MOST_LISTED { " and more" } else { "" };
        let help = (!names.is_empty()).then(|| format!("it has {}{rest}", names.join(", ")).into());
        Draft { help, ..Draft::new(Code::NoSuchMember, range, message) }
    }

    pub(super) fn contains_itself(&self, member: DeclId) -> Draft {
        let message =
            format!("`{}` has the type of a structure that it is part of", self.name(member));
        Draft::new(Code::InvalidMember, self.map.decls[member].name, message)
            .help("that structure would have no end; keep the structures in an array, and let the member hold a subscript")
    }

    pub(super) fn not_constant(&self, expr: ExprId, used_as: ValueUse) -> Draft {
        let (role, help) = match used_as {
            ValueUse::Size => (
                "be the size of an array",
                "a size is made of numbers and `const` names, as in `const int N = 10;`",
            ),
            ValueUse::Constant => (
                "initialise a `const`",
                "a `const` gets its value before the program runs; remove `const` to compute it later",
            ),
            _ => (
                "initialise a global",
                "a global gets its value before the program runs; assign to it at the start of `main`",
            ),
        };
        let (text, range) = (self.spelling(expr), self.map.exprs[expr]);
        if let Expr::Binary { op: BinaryOp::Divide | BinaryOp::Remainder, .. } =
            self.body.exprs[expr]
        {
            return Draft::new(
                Code::NotConstant,
                range,
                format!("`{text}` divides by zero, so it cannot {role}"),
            );
        }
        let draft = Draft::new(
            Code::NotConstant,
            range,
            format!("`{text}` is not a constant, so it cannot {role}"),
        );
        self.with_declaration(draft.help(help), expr)
    }

    pub(super) fn negative_size(&self, size: ExprId) -> Draft {
        let message =
            format!("`{}` is negative, so it cannot be the size of an array", self.spelling(size));
        Draft::new(Code::InvalidArraySize, self.map.exprs[size], message)
    }

    pub(super) fn uninitialized_constant(&self, decl: DeclId) -> Draft {
        let (name, value) =
            (self.name(decl), if self.declared(decl).is_arithmetic() { "1" } else { "{1, 2}" });
        Draft::new(
            Code::InvalidInitializer,
            self.map.decls[decl].name,
            format!("the constant `{name}` has no value"),
        )
        .help(format!("nothing can assign to it later, so add one, as in `= {value}`"))
    }

    pub(super) fn needs_braces(&self, value: ExprId) -> Draft {
        let draft = Draft::new(
            Code::InvalidInitializer,
            self.map.exprs[value],
            format!("`{}` cannot initialise a whole array", self.spelling(value)),
        );
        draft.help(match self.dialect().has.feature(sema_syntax::Feature::Initializers) {
            true => "list the elements in braces, as in `{1, 2}`; those that are left out are zero",
            false => "assign to its elements one at a time",
        })
    }

    pub(super) fn excess_value(&self, value: ExprId, filled: Type) -> Draft {
        let message =
            format!("too many values: `{}` has no room for this one", excerpt(&filled.to_string()));
        Draft::new(Code::InvalidInitializer, self.map.exprs[value], message)
            .help("each pair of braces fills one array or structure, or else one number")
    }
}
