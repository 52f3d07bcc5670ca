//! What a unit gives the linker, and what it asks of it.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use sema_db::{Chunk, Db};
use sema_hir::{
    DeclId, DeclKind, ItemKind, Linkage, Qualifiers, Resolution, Resolver, Space, Type,
};
use sema_syntax::SyntaxKind::{ASM_KW, L_BRACE, SEMICOLON};
use sema_target::AttributeKind::Weak;
use smol_str::SmolStr;

use super::Identity;
use super::shape::{Difference, Shape, Shapes};
use super::summary::Analysed;
use crate::{FileRange, Settings};

pub(super) struct External {
    pub(super) name: SmolStr,
    pub(super) strength: Strength,
    pub(super) shape: Arc<Shape>,
    is_const: bool,
    is_thread_local: bool,
    /// Without typedef names, which may mean something else in another unit.
    pub(super) declaration: String,
    /// Of the definition, or else of the last declaration.
    pub(super) location: FileRange,
    /// The file of that place.
    pub(super) written_in: Identity,
    /// The first header that declares it.
    pub(super) header: Option<Identity>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strength {
    Used,
    /// The linker takes another definition without a word.
    Weak,
    Strong,
}

impl External {
    /// Declaring a variable `const` only keeps its user from writing it.
    pub(super) fn difference<'a>(&'a self, definition: &'a External) -> Option<Difference<'a>> {
        let differs = self.is_thread_local != definition.is_thread_local
            || definition.is_const && !self.is_const;
        differs.then_some(Difference::Types).or_else(|| self.shape.difference(&definition.shape))
    }
}

type Site = (Chunk, DeclId);

/// The definitions, and then what the code of the main file uses besides.
pub(super) fn of(unit: &Analysed<'_>, settings: &Settings) -> Vec<External> {
    let (db, index) = (unit.db, sema_hir::index(unit.db, unit.file));
    let is_external =
        |name: &str| index.entity(name).is_none_or(|it| it.linkage == Linkage::External);
    let (mut found, mut seen) = (Vec::<(&str, Option<Site>)>::new(), FxHashSet::default());
    for &chunk in unit.checked {
        let body = sema_hir::body(db, chunk);
        let items = body.items.iter().zip(sema_hir::items(db, chunk).iter());
        for (&decl, item) in items.filter(|(_, it)| it.kind == ItemKind::Object && !it.is_prototype)
        {
            // An inline definition in a header gives the linker nothing.
            let is_own =
                || unit.locate(chunk, name_in_code(db, (chunk, decl))).file == unit.main.id;
            if is_external(&item.name)
                && (!body.decls[decl].specifiers.is_inline || is_own())
                && seen.insert(&*item.name)
            {
                found.push((&item.name, None));
            }
        }
    }
    for &chunk in unit.checked {
        let (body, linked) = (sema_hir::body(db, chunk), sema_hir::infer(db, chunk).linked());
        let (resolver, mut passed) = (Resolver::new(db, chunk), vec![false; body.names.len()]);
        let has_headers = chunk.origins(db).is_some_and(|it| !it.inclusions.is_empty());
        let map = LazyCell::new(|| sema_hir::source_map(db, chunk));
        for (id, reference) in body.references.iter() {
            let number = u32::from(reference.name.into_raw()) as usize;
            let inner = match resolver.resolve(id) {
                _ if passed[number] || body.spaces[reference.name] != Space::Ordinary => continue,
                Resolution::Global(_) => None,
                Resolution::Local(decl) if linked.contains(&decl) => Some((chunk, decl)),
                _ => continue,
            };
            if has_headers && chunk.is_in_header(db, map.exprs[reference.expr].start()) {
                continue;
            }
            passed[number] = true;
            let name = body.names[reference.name].as_str();
            found.extend((is_external(name) && seen.insert(name)).then_some((name, inner)));
        }
    }
    let (shapes, is_common) = (&mut Shapes::new(unit), settings.merges_tentative_definitions());
    let (described, weak) = (
        found
            .into_iter()
            .filter_map(|(name, inner)| describe(unit, name, inner, is_common, shapes)),
        weak_names(unit),
    );
    let weakened = |it: External| match it.strength == Strength::Strong && weak.contains(&*it.name)
    {
        true => External { strength: Strength::Weak, ..it },
        false => it,
    };
    described.map(weakened).collect()
}

/// `inner` is a declaration inside a block. None for a name that belongs to the system, or that the
/// linker knows by another.
fn describe(
    unit: &Analysed<'_>,
    name: &str,
    inner: Option<Site>,
    is_common: bool,
    shapes: &mut Shapes<'_>,
) -> Option<External> {
    let (db, index) = (unit.db, sema_hir::index(unit.db, unit.file));
    let outer =
        index.declarations(name, Space::Ordinary).filter_map(|it| Some((it.chunk, it.decl(db)?)));
    let sites = Vec::from_iter(outer.chain(inner));
    let header_of = |&(chunk, decl): &Site| {
        unit.header_at(chunk, chunk.span(db, name_in_code(db, (chunk, decl))))
    };
    let headers = Vec::from_iter(sites.iter().filter_map(header_of));
    if headers.iter().any(|it| it.is_system)
        || sites.iter().any(|&site| has_assembler_name(db, site))
    {
        return None;
    }
    let definition = index.definition(name).and_then(|it| Some((it.chunk, it.decl(db)?)));
    let (chunk, decl) = definition.or(sites.last().copied())?;
    let ty: Type =
        index.entity(name).map_or_else(|| sema_hir::infer(db, chunk).declared[decl], |it| it.ty);
    let is_weak = |&(chunk, decl): &Site| {
        let body = sema_hir::body(db, chunk);
        body.has_attribute(decl, Weak) || body.decls[decl].specifiers.is_inline
    };
    let is_tentative = |&(chunk, decl): &Site| {
        sema_hir::body(db, chunk).decls[decl].kind == DeclKind::Variable { initializer: None }
    };
    let strength = match definition {
        None => Strength::Used,
        _ if sites.iter().any(is_weak) || is_common && sites.iter().all(is_tentative) => {
            Strength::Weak
        }
        _ => Strength::Strong,
    };
    let is_thread_local = sema_hir::body(db, chunk).decls[decl].specifiers.is_thread_local;
    let storage = if is_thread_local { "_Thread_local " } else { "" };
    Some(External {
        is_const: ty.qualifiers().contains(Qualifiers::CONST),
        is_thread_local,
        name: name.into(),
        strength,
        shape: shapes.of(chunk, ty),
        declaration: format!("{storage}{}", ty.canonical().declaration(name, &[""; 0])),
        location: unit.locate(chunk, name_in_code(db, (chunk, decl))),
        written_in: header_of(&(chunk, decl))
            .map_or(unit.main, |it| unit.headers.file_of(it))
            .identity,
        header: headers.first().map(|it| unit.headers.file_of(it).identity),
    })
}

fn name_in_code(db: &dyn Db, (chunk, decl): Site) -> crate::TextRange {
    sema_hir::source_map(db, chunk).decls[decl].name
}

fn has_assembler_name(db: &dyn Db, site @ (chunk, _): Site) -> bool {
    chunk.tokens(db).is_some_and(|tokens| {
        let later = tokens.lexemes[tokens.index_at(name_in_code(db, site).start())..].iter();
        later
            .take_while(|it| !matches!(it.kind, SEMICOLON | L_BRACE))
            .take(256)
            .any(|it| it.kind == ASM_KW)
    })
}

/// Those of `#pragma weak`.
fn weak_names<'a>(unit: &Analysed<'a>) -> FxHashSet<&'a str> {
    let db = unit.db;
    let pragmas =
        unit.file.chunks(db).iter().filter_map(|it| it.origins(db)).flat_map(|it| &it.pragmas);
    pragmas.filter_map(|it| it.text.strip_prefix("weak ")?.split([' ', '=']).next()).collect()
}
