//! Messages about names that are unknown, early or repeated.

use sema_hir::{
    DeclId, DeclKind, ItemId, Lookup, ReferenceId, ScopeId, ScopeKind, Space, Stmt, Usage, spelling,
};
use sema_syntax::{Family, Feature};

use super::habits::foreign_name;
use super::{Context, Draft, Place, excerpt};
use crate::{Code, TextRange};

/// Each guess compares with every local, so a chunk of nothing but unknown names gets only a few.
pub(super) const GUESSES_PER_CHUNK: usize = 32;

impl Context<'_> {
    pub(super) fn undeclared(
        &mut self,
        id: ReferenceId,
        scope: Option<ScopeId>,
        elsewhere: Option<DeclId>,
    ) -> Draft {
        let reference = self.body.references[id];
        let (name, range) = (&self.body.names[reference.name], self.map.exprs[reference.expr]);
        let shown = excerpt(name);
        let new = |ending: &str| {
            Draft::new(Code::UndeclaredName, range, format!("`{shown}` is not declared{ending}"))
        };
        if self.body.spaces[reference.name] == Space::Tag && elsewhere.is_none() {
            return self.undefined_structure(name, range);
        }
        if let Some(decl) = elsewhere {
            let draft = new(" in this scope")
                .related(self.map.decls[decl].name, "this one exists only inside its own block");
            // To declare the name further out would hide the mistake.
            return match self.empty_body_of_loop(decl) {
                Some(semicolon) => {
                    draft.related(semicolon, "this `;` is the whole body of the loop").help(
                        "if the loop is meant to repeat what follows, remove the `;` after its `)`",
                    )
                }
                None => draft.help("declare it in a block that encloses both places"),
            };
        }
        let dialect = self.dialect();
        if dialect.family == Family::CMinus
            && let Some(draft) = foreign_name(name, reference.usage == Usage::Call, range, dialect)
        {
            return draft;
        }
        match self.guess(id, scope) {
            Some(meant) => {
                new(&format!("; did you mean `{}`?", excerpt(&meant))).replacement(meant)
            }
            None if let Some(keyword) = self.keyword_meant(range) => {
                let message = format!("`{shown}` is not a keyword; did you mean `{keyword}`?");
                Draft::new(Code::MisspelledKeyword, range, message).replacement(keyword)
            }
            None if reference.usage == Usage::Call => {
                new("").help("define the function above its first call")
            }
            None => {
                new("").help(format!("declare it at the top of the block, as in `int {shown};`"))
            }
        }
    }

    fn undefined_structure(&mut self, name: &str, range: TextRange) -> Draft {
        let message = format!("`struct {}` is not defined", excerpt(name));
        let tags = sema_hir::index(self.db, self.chunk.file(self.db)).tags();
        let may_guess =
            self.guesses_left.checked_sub(1).inspect(|&left| self.guesses_left = left).is_some();
        let mut tags = Vec::from_iter(tags.filter(|_| may_guess).map(|it| it.as_str()));
        tags.sort_unstable();
        match spelling::closest_of(name, tags.into_iter()) {
            Some(meant) => Draft::new(
                Code::UndeclaredName,
                range,
                format!("{message}; did you mean `{}`?", excerpt(meant)),
            )
            .replacement(meant),
            None => Draft::new(Code::UndeclaredName, range, message)
                .help(format!("define it above, as in `struct {} {{ int x; }};`", excerpt(name))),
        }
    }

    /// The last `;` of the `for (...);` that declares `decl`.
    fn empty_body_of_loop(&mut self, decl: DeclId) -> Option<TextRange> {
        self.guesses_left = self.guesses_left.checked_sub(1)?;
        let scope = self.resolver.scopes.scopes.values().find(|it| it.decls.contains(&decl))?;
        let ScopeKind::Block(owner) = scope.kind else { return None };
        let Stmt::For { body, .. } = self.body.stmts[owner] else { return None };
        let range = self.map.stmts[body];
        (&self.chunk.code(self.db)[range] == ";").then_some(range)
    }

    /// `retrun;` and `retrun (x);` would be valid if the name were declared, so they parse.
    fn keyword_meant(&self, name: TextRange) -> Option<&'static str> {
        let text =
            Some(self.chunk.code(self.db)).filter(|_| self.dialect().family != Family::Pl0)?;
        let before = text[..name.start().into()].trim_end();
        let starts_statement =
            [";", "{", "}", ")", "*/", "else"].iter().any(|it| before.ends_with(it));
        let keywords: &[&str] = match text[name.end().into()..].trim_start().chars().next()? {
            ';' | '-' => &["return"],
            '(' => &["return", "while"],
            _ => &[],
        };
        spelling::closest_of(&text[name], keywords.iter().copied()).filter(|_| starts_statement)
    }

    /// The visible name that `id` is closest to, among those that fit how it is used.
    fn guess(&mut self, id: ReferenceId, scope: Option<ScopeId>) -> Option<String> {
        self.guesses_left = self.guesses_left.checked_sub(1)?;
        let (reference, scopes) = (self.body.references[id], self.resolver.scopes);
        let fits = |ty: sema_hir::Type| ty.is_function() == (reference.usage == Usage::Call);
        let declared = &sema_hir::infer(self.db, self.chunk).declared;
        let used_at = self.map.exprs[reference.expr].start();
        let locals = scopes
            .outwards(scope)
            .flat_map(|scope| &scopes.scopes[scope].decls)
            .filter(|&&decl| {
                self.map.decls[decl].name.end() <= used_at
                    && fits(declared[decl])
                    && self.body.space_of(decl) == Space::Ordinary
            })
            .map(|&decl| self.body.name_of(decl));
        let file = self.chunk.file(self.db);
        let index = sema_hir::index(self.db, file);
        let own = self.body.items.partition_point(|&it| self.map.decls[it].name.end() <= used_at);
        let end = (index.order(self.chunk), own as u32);
        let is_visible = |name: &str| matches!(index.lookup_before(name, Space::Ordinary, end), Lookup::Found(it) if fits(it.ty));
        let globals = index.sorted_names();
        spelling::closest(&self.body.names[reference.name], locals, globals, is_visible)
            .map(str::to_owned)
    }

    pub(super) fn used_too_early(&self, id: ReferenceId, declaration: Place) -> Draft {
        let reference = self.body.references[id];
        let name = self.spelling(reference.expr);
        let help = match declaration {
            Place::Here(_) => "move the declaration to the top of its block".to_owned(),
            _ if self.dialect().has.feature(Feature::Prototypes)
                && reference.usage == Usage::Call =>
            {
                format!("move `{name}` above this function, or put its prototype there")
            }
            _ if self.body.decls.values().any(|it| it.ty.is_function()) => {
                format!("move `{name}` above this function")
            }
            _ => format!("move `{name}` above this declaration"),
        };
        let message = format!("`{name}` is used before its declaration");
        Draft::new(Code::UseBeforeDeclaration, self.map.exprs[reference.expr], message)
            .on_line_of(declaration, "declared here")
            .help(help)
    }

    pub(super) fn duplicate(
        &self,
        decl: DeclId,
        first: Place,
        first_local: Option<DeclId>,
    ) -> Draft {
        let is_parameter = |decl: DeclId| self.body.decls[decl].kind == DeclKind::Parameter;
        let is_function = self.body.decls[decl].ty.is_function();
        let first_space = match first {
            Place::Item(item) => Some(item.item(self.db).space()),
            _ => first_local.map(|it| self.body.space_of(it)),
        };
        let help = match first {
            _ if first_space != Some(self.body.space_of(decl)) => {
                "structures and variables share one set of names; rename one of the two"
            }
            Place::Item(item) if item.item(self.db).ty.is_function() != is_function => {
                "functions and variables share one set of names; rename one of the two"
            }
            _ if first_local.is_some_and(is_parameter) && !is_parameter(decl) => {
                "parameters and the function's outermost block share one scope; rename one of the two"
            }
            _ => "rename or remove one of the two",
        };
        let message = format!("`{}` is already declared", self.name(decl));
        Draft::new(Code::DuplicateName, self.map.decls[decl].name, message)
            .on_line_of(first, "first declared here")
            .help(help)
    }

    pub(super) fn conflicting(&self, decl: DeclId, first: ItemId) -> Draft {
        let declaration = excerpt(&first.item(self.db).declaration());
        let message = format!("`{}` has another type here than", self.name(decl));
        Draft::new(Code::ConflictingDeclaration, self.map.decls[decl].name, message)
            .on_line_of(Place::Item(first), format!("first declared as `{declaration}`"))
            .help("a prototype and its function must have the same result and parameters")
    }

    pub(super) fn never_defined(&self, prototype: DeclId) -> Draft {
        let message = format!("`{}` has a prototype, but no definition", self.name(prototype));
        Draft::new(Code::UndefinedFunction, self.map.decls[prototype].name, message)
            .help("define the function further down, with its body, or remove the prototype")
    }
}
