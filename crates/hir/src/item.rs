//! What a chunk declares for the rest of the file, read from its interface alone.

use std::ops::Deref;
use std::sync::Arc;

use sema_db::{Chunk, Db, File};
use sema_syntax::{Builtin, Dialect, Feature};
use sema_target::AttributeKind;

use crate::constant::Values;
use crate::ty::{Held, holding};
use crate::{
    Body, DeclId, DeclKind, FunctionForm, IntKind, Name, Prototype, Space, Storage, TagKeyword,
    Type, constant, index, lower,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// Empty if it was left out.
    pub name: Name,
    pub ty: Type,
    pub parameter_names: Box<[Name]>,
    pub kind: ItemKind,
    /// It tells of something that is defined elsewhere.
    pub is_prototype: bool,
    /// Of a `const` at the file scope of a teaching dialect.
    pub(crate) values: Option<Values>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    /// A variable or a function, as its type tells.
    Object,
    /// These three are of PL/0.
    Variable,
    Constant(Option<i32>),
    Procedure,
    Parameter,
    Typedef,
    Enumerator,
    Tag(TagKeyword),
    Member,
    Label,
}

/// Stays the same however text moves and bodies change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ItemId {
    pub chunk: Chunk,
    /// Among the [`items`] of the chunk.
    pub index: u32,
}

impl Item {
    /// Describes any declaration, also one inside a function.
    pub fn new(body: &Body, id: DeclId, ty: Type) -> Item {
        let decl = body.decls[id];
        let (kind, is_prototype) = match decl.kind {
            DeclKind::Var => (ItemKind::Variable, false),
            DeclKind::Function {
                form: FunctionForm::Procedure | FunctionForm::MainStatement,
                ..
            } => (ItemKind::Procedure, false),
            DeclKind::Constant { value } => {
                (ItemKind::Constant(constant::literal(body, value)), false)
            }
            DeclKind::Function { body, .. } => (ItemKind::Object, body.is_none()),
            DeclKind::Variable { initializer } => (
                ItemKind::Object,
                initializer.is_none()
                    && (decl.specifiers.storage == Storage::Extern || ty.is_function()),
            ),
            DeclKind::Parameter => (ItemKind::Parameter, false),
            DeclKind::Typedef => (ItemKind::Typedef, false),
            DeclKind::Enumerator { .. } => (ItemKind::Enumerator, false),
            DeclKind::Record { keyword, members } => (ItemKind::Tag(keyword), members.is_none()),
            DeclKind::Enum { .. } => (ItemKind::Tag(TagKeyword::Enum), false),
            DeclKind::Member { .. } => (ItemKind::Member, false),
            DeclKind::Label => (ItemKind::Label, false),
        };
        let is_prototype = is_prototype && !body.has_attribute(id, AttributeKind::Alias);
        let mut parameter_names = body.parameter_names(id);
        // The `void` of `f(void)` is no parameter.
        if let Some(types) = ty.parameters() {
            parameter_names.truncate(types.len());
        }
        Item {
            name: Name::new(body.name_of(id)),
            ty,
            parameter_names: parameter_names.into(),
            kind,
            is_prototype,
            values: None,
        }
    }

    /// Whether no part of its type is wrong.
    pub(crate) fn is_typed(&self) -> bool {
        let is_known = |ty: Type| !ty.innermost_element().is_unknown();
        let has_parameters =
            || self.ty.parameters().is_some_and(|all| all.iter().copied().all(is_known));
        is_known(self.ty.base()) && (!self.ty.is_function() || has_parameters())
    }

    pub fn space(&self) -> Space {
        match self.kind {
            ItemKind::Tag(_) => Space::Tag,
            ItemKind::Member => Space::Member,
            ItemKind::Label => Space::Label,
            _ => Space::Ordinary,
        }
    }

    /// The item as its language declares it, such as `int gcd(int u, int v)`.
    pub fn declaration(&self) -> String {
        let declared = || self.ty.declaration(&self.name, &self.parameter_names);
        match self.kind {
            ItemKind::Variable => format!("var {}", self.name),
            ItemKind::Constant(Some(value)) => format!("const {} = {value}", self.name),
            ItemKind::Constant(None) => format!("const {}", self.name),
            ItemKind::Procedure if self.name.is_empty() => "program".to_owned(),
            ItemKind::Procedure => format!("procedure {}", self.name),
            ItemKind::Tag(_) => self.ty.to_string(),
            ItemKind::Label => format!("{}:", self.name),
            ItemKind::Typedef => format!("typedef {}", declared()),
            _ => declared(),
        }
    }
}

impl ItemId {
    pub fn item(self, db: &dyn Db) -> &Item {
        &items(db, self.chunk)[self.index as usize]
    }

    /// The item in the body of its chunk. Badly broken text can read differently there.
    pub fn decl(self, db: &dyn Db) -> Option<DeclId> {
        crate::body(db, self.chunk).items.get(self.index as usize).copied()
    }
}

/// Items that keep their types alive.
#[derive(Debug, Default, PartialEq)]
pub struct Items {
    pub(crate) items: Box<[Item]>,
    pub(crate) held: Held,
}

impl Items {
    fn new(make: impl FnOnce() -> Box<[Item]>) -> Items {
        let (items, held) = holding(make);
        Items { items, held }
    }
}

impl Deref for Items {
    type Target = [Item];

    fn deref(&self) -> &[Item] {
        &self.items
    }
}

#[salsa::tracked]
pub fn items(db: &dyn Db, chunk: Chunk) -> Arc<Items> {
    match chunk.dialect(db).has.declared_types {
        true => index(db, chunk.file(db)).items_of(chunk),
        false => Arc::new(Items::new(|| items_in(&lower::interface(db, chunk)).into())),
    }
}

/// The dialect's built-ins, then the user's.
#[salsa::tracked(returns(deref))]
pub fn builtins(db: &dyn Db, file: File) -> Items {
    let language = file.language(db);
    let own = language.dialect.builtins.iter().filter_map(|&builtin| item_of(builtin));
    Items::new(|| {
        own.chain(language.extra_builtins.iter().filter_map(|it| parse_builtin(it))).collect()
    })
}

/// What the machine does for each of [`builtins`]. One of the user's must have the name and the type of a known one.
#[salsa::tracked(returns(deref))]
pub fn builtin_meanings(db: &dyn Db, file: File) -> Box<[Option<Builtin>]> {
    let meaning = |item: &Item| {
        let same_named = Builtin::ALL.iter().copied().find(|it| it.name() == item.name)?;
        holding(|| item_of(same_named).is_some_and(|known| known.ty == item.ty))
            .0
            .then_some(same_named)
    };
    builtins(db, file).iter().map(meaning).collect()
}

/// Whether `declaration` is one function head such as `void println(int x)`.
pub fn is_valid_builtin(declaration: &str) -> bool {
    holding(|| parse_builtin(declaration).is_some()).0
}

fn item_of(builtin: Builtin) -> Option<Item> {
    let item = parse_builtin(builtin.declaration())?;
    if !builtin.takes_format() {
        return Some(item);
    }
    let format = Type::array(Type::integer(IntKind::Char), None);
    let ty = Type::any_function(item.ty.base(), Some([format].into()), Prototype::Variadic);
    Some(Item { ty, parameter_names: ["format".into()].into(), ..item })
}

fn parse_builtin(declaration: &str) -> Option<Item> {
    let features = [Feature::Prototypes, Feature::EmptyParameters, Feature::NestedArrays];
    let dialect = Dialect::CMINUS.extended(features);
    let parse =
        sema_syntax::parse(&format!("{};", declaration.trim_end().trim_end_matches(';')), dialect);
    let [item] =
        <[Item; 1]>::try_from(items_in(&lower::declarations(&parse.tree, dialect))).ok()?;
    let takes_void = item.ty.parameters()?.iter().any(|parameter| parameter.is_void_storage());
    (parse.errors.is_empty() && item.is_prototype && item.is_typed() && !takes_void).then_some(item)
}

fn items_in(body: &Body) -> Vec<Item> {
    body.items.iter().map(|&decl| Item::new(body, decl, body.decls[decl].ty)).collect()
}
