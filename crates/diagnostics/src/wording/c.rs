//! Messages about the meaning of C.

mod constraints;
mod headers;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use sema_db::{Chunk, Db};
use sema_hir::{
    Conflict, Declaration, Detail, ExprId, Lookup, ReferenceId, Rule, Site, Type, Usage, Violation,
    spelling,
};
use sema_preprocess::BaseSeverity;
use sema_syntax::c::{Feature, Mode};
use sema_target::Builtin;

use self::constraints::constraint;
pub use self::headers::header_of;
use super::c_syntax::newer_keyword;
use super::{Context, Draft, Place, excerpt, excerpt_of};
use crate::{Code, TextRange};

impl Context<'_> {
    /// `None` if it is forgiven here.
    pub(super) fn violation(&mut self, violation: Violation) -> Option<Draft> {
        let (wording, range) = (constraint(violation.rule), self.range_of(violation.at)?);
        let mode = self.dialect().mode;
        let is_system = self
            .chunk
            .tokens(self.db)
            .is_some_and(|tokens| tokens.marks_at(range.start()).is_system());
        let is_forgiven = match wording.base_severity {
            BaseSeverity::Extension => {
                !mode.is_pedantic()
                    || is_system
                    || self.map.excused.iter().any(|it| it.contains_range(range))
            }
            BaseSeverity::Warning => is_system,
            BaseSeverity::Error | BaseSeverity::Tolerated => false,
        };
        if is_forgiven {
            return None;
        }
        let mut draft = word(violation, &self.text(range), range.into(), mode, |expr| {
            excerpt_of(&self.chunk.code(self.db)[self.map.exprs[expr]], 300)
        });
        if let Some(place) = violation.related.and_then(|site| self.place_of(site)) {
            draft = draft.related(place, wording.related);
        }
        if let (Rule::NoSuchMember, Some(Detail::Type(record))) =
            (violation.rule, violation.details[0])
            && let Some(meant) = self.nearest_member(record, &self.chunk.code(self.db)[range])
        {
            draft = Draft {
                message: format!("{}; did you mean `{}`?", draft.message, excerpt(&meant)),
                ..draft
            }
            .replacement(meant);
        }
        Some(match wording.base_severity {
            _ if draft.code == Code::PointerIntegerMix && mode.is_permissive => {
                draft.warning().error_if(mode.is_strict())
            }
            BaseSeverity::Error => draft.error_if(true),
            BaseSeverity::Extension if violation.rule == Rule::ArithmeticOnVoid => {
                draft.extension("pointer-arith", mode)
            }
            BaseSeverity::Extension => draft.extension("pedantic", mode),
            BaseSeverity::Tolerated => draft.warning().error_if(mode.is_strict()),
            BaseSeverity::Warning => draft.warning(),
        })
    }

    fn range_of(&self, site: Site) -> Option<TextRange> {
        Some(match site {
            Site::Expr(expr) => self.map.exprs[expr],
            Site::Decl(decl) => self.map.decls[decl].name,
            Site::Type(ty) => self.map.type_refs[ty],
            // The first line of a statement stands for it.
            Site::Stmt(stmt) => {
                let (whole, code) = (self.map.stmts[stmt], self.chunk.code(self.db));
                TextRange::at(
                    whole.start(),
                    (code[whole].find([';', ':', '\n']).unwrap_or(whole.len().into()) as u32)
                        .into(),
                )
            }
            Site::Earlier(_) | Site::DeclarationOf(_) => return None,
        })
    }

    fn place_of(&self, site: Site) -> Option<Place> {
        match site {
            Site::Earlier(name) => {
                let index = sema_hir::index(self.db, self.chunk.file(self.db));
                index
                    .declaration_before(&self.body.names[name], self.body.spaces[name], self.chunk)
                    .map(Place::Item)
            }
            Site::DeclarationOf(expr) => {
                self.declaration_place(self.resolver.resolve(self.body.as_reference(expr)?))
            }
            _ => self.range_of(site).map(Place::Here),
        }
    }

    fn declaration_place(&self, resolution: sema_hir::Resolution) -> Option<Place> {
        match resolution {
            sema_hir::Resolution::Local(decl) => Some(self.map.decls[decl].name.into()),
            sema_hir::Resolution::Global(sema_hir::Global {
                origin: sema_hir::Origin::Item(item),
                ..
            }) => Some(Place::Item(item)),
            _ => None,
        }
    }

    pub(super) fn nearest_member(&mut self, ty: Type, wrong: &str) -> Option<String> {
        self.guesses_left = self.guesses_left.checked_sub(1)?;
        let (_, record) = sema_hir::record(self.db, self.chunk, ty)?;
        let names = record.members.iter().map(|member| member.name.as_str());
        spelling::closest_of(wrong, names).map(str::to_owned)
    }

    /// What C adds to the message about a name that is not declared, or not yet.
    pub(super) fn undeclared_in_c(&self, id: ReferenceId, draft: Draft) -> Draft {
        let reference = self.body.references[id];
        let name = &self.body.names[reference.name];
        let (index, mode) =
            (sema_hir::index(self.db, self.chunk.file(self.db)), self.dialect().mode);
        let is_absent = index.lookup(name, sema_hir::Space::Ordinary, self.chunk) == Lookup::Absent;
        let draft = match header_of(name).filter(|_| is_absent && draft.related.is_empty()) {
            Some(header) => Draft::new(
                draft.code,
                draft.place,
                format!("`{name}` is not declared; include `<{header}>`"),
            ),
            None if draft.replacement.is_some() => draft,
            None if matches!(name.as_str(), "null" | "nullptr") => {
                draft.help("the null pointer is `NULL`; C23 also has `nullptr`")
            }
            None if let Some(help) = newer_keyword(name, mode) => draft.help(help),
            None if let Some(meant) = self.nearest_builtin(name) => {
                let message =
                    format!("`{}` is not a built-in; did you mean `{meant}`?", excerpt(name));
                Draft::new(draft.code, draft.place, message).replacement(meant)
            }
            None if reference.usage == Usage::Call => {
                draft.help("declare the function above its first call, or include its header")
            }
            None => draft,
        };
        if reference.usage != Usage::Call {
            return draft;
        }
        let is_error =
            mode.has(Feature::NoImplicitInt) && (!mode.is_permissive || mode.is_strict());
        Draft { code: Code::ImplicitFunction, ..draft }.warning().error_if(is_error)
    }

    fn nearest_builtin(&self, wrong: &str) -> Option<String> {
        static NAMES: LazyLock<BTreeSet<String>> = LazyLock::new(|| Builtin::names().collect());
        let (family, _) = wrong.strip_prefix("__")?.split_once('_')?;
        let names = NAMES.iter().filter(|name| name[2..].starts_with(family));
        spelling::closest_of(wrong, names.map(String::as_str)).map(str::to_owned)
    }
}

/// The draft, and the chunk that its place is in.
pub fn conflict(db: &dyn Db, conflict: Conflict) -> (Chunk, Draft) {
    let name = |chunk, decl| sema_hir::source_map(db, chunk).decls[decl].name;
    let (chunk, place) = match conflict.later {
        Declaration::InBlock(chunk, decl) => (chunk, Place::Here(name(chunk, decl))),
        Declaration::Item(item) => (item.chunk, Place::Item(item)),
    };
    let (home, first) = conflict.first;
    let draft = word(
        conflict.violation,
        sema_hir::body(db, home).name_of(first),
        place,
        chunk.dialect(db).mode,
        |_| String::new(),
    );
    (chunk, draft.related(Place::In(home, name(home, first)), "declared here before"))
}

/// `text` is what stands at the place, and `spell` gives the text of any other expression.
fn word(
    violation: Violation,
    text: &str,
    place: Place,
    mode: Mode,
    spell: impl Fn(ExprId) -> String,
) -> Draft {
    let describe = |detail| describe(detail, &spell);
    let wording = constraint(violation.rule);
    let fill = |template: &str| {
        let mut parts = template.split(['{', '}']);
        let mut filled = String::new();
        while let Some(plain) = parts.next() {
            filled += plain;
            match parts.next() {
                Some("it") => filled += text,
                Some("C") => filled += &mode.edition().to_string(),
                Some("0") => filled.extend(violation.details[0].map(describe)),
                Some("1") => filled.extend(violation.details[1].map(describe)),
                Some(other) => filled += &format!("{{{other}}}"),
                None => {}
            }
        }
        filled
    };
    Draft {
        help: Some(fill(wording.help)).filter(|help| !help.is_empty()).map(Into::into),
        ..Draft::new(wording.code, place, fill(wording.message))
    }
}

fn describe(detail: Detail, spell: impl Fn(ExprId) -> String) -> String {
    let quoted = |ty: Type| format!("`{}`", excerpt_of(&ty.to_string(), 120));
    match detail {
        Detail::Text(expr) => spell(expr),
        Detail::Number(number) => number.to_string(),
        // Only the outermost name is spelled out: all of them could be a very long story.
        Detail::Type(ty)
            if ty.bare() != ty
                && ty.bare().tag().is_none()
                && ty.qualifiers() == sema_hir::Qualifiers::NONE =>
        {
            format!("{} ({})", quoted(ty), quoted(ty.bare()))
        }
        Detail::Type(ty) => quoted(ty),
    }
}
