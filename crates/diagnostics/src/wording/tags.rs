//! A tag that is used as a type, without its keyword.

use sema_db::{Chunk, Db};
use sema_hir::{ItemKind, Lookup, Space};

use crate::{Code, Draft, Place};

/// Rewords the `unknown-type` errors whose name is a tag. The parser cannot know that.
pub(crate) fn recognise_tags(db: &dyn Db, chunk: Chunk, drafts: &mut [Draft]) {
    for draft in drafts.iter_mut().filter(|draft| draft.code == Code::UnknownType) {
        let Place::Here(range) = draft.place else { continue };
        let (name, file) = (&chunk.code(db)[range], chunk.file(db));
        let Lookup::Found(tag) = sema_hir::index(db, file).lookup(name, Space::Tag, chunk) else {
            continue;
        };
        let ItemKind::Tag(keyword) = tag.origin.item(db, file).kind else { continue };
        let written = format!("{} {name}", keyword.word());
        let help = match chunk.dialect(db).has.full_grammar {
            true => format!(
                "a tag is a type only with its keyword; `typedef {written} {name};` makes the name one too"
            ),
            false => "the name of a structure is a type only after `struct`".to_owned(),
        };
        *draft = Draft::new(
            Code::UnknownType,
            range,
            format!("`{name}` is not a type; write `{written}`"),
        )
        .help(help)
        .replacement(&written);
    }
}
