//! Messages about the file as a whole.

use sema_db::{Chunk, Db, File};
use sema_hir::{EntryProblem, spelling};
use sema_syntax::pl0::{Mistake, Part};
use sema_syntax::{Family, Feature, MainRule};

use super::pl0_syntax::mistake;
use super::{Draft, Place, excerpt};
use crate::MOST_DIAGNOSTICS;
use crate::{Code, TextRange, TextSize};

/// The draft, and the chunk that its place is in.
pub fn entry(db: &dyn Db, file: File, problem: EntryProblem) -> (Chunk, Draft) {
    let dialect = file.dialect(db);
    let (is_required, head) = (dialect.main != MainRule::Expected, dialect.main_head());
    let missing = |item, message| {
        Draft::new(Code::MissingMain, Place::Item(item), message)
            .help(format!("a program starts in `{head} {{ ... }}`"))
            .error_if(is_required)
    };
    let draft = match problem {
        EntryProblem::EmptyProgram => Draft::new(
            Code::EmptyProgram,
            Place::Written { span: Default::default(), expansion: 0 },
            "the file is empty: it declares nothing",
        )
        .help(match dialect.family {
            Family::C => "ISO C wants at least one declaration".to_owned(),
            Family::CMinus if head.starts_with("void") => {
                format!("the smallest program is `{head} {{ }}`")
            }
            Family::CMinus => format!("the smallest program is `{head} {{ return 0; }}`"),
            Family::Pl0 => "a small program is `begin ! 42 end.`".to_owned(),
        }),
        EntryProblem::Misplaced { chunk, after } => {
            let (part, first) =
                Part::of_chunk(chunk.text(db)).unwrap_or((after, TextRange::default()));
            return (chunk, mistake(Mistake::Misplaced { part, after }, first, "", dialect));
        }
        EntryProblem::MissingStatement(last) => {
            let end = TextRange::empty(TextSize::of(last.text(db)));
            let draft = Draft::new(Code::MissingDot, end, "the program has no main statement")
                .help("after the declarations, write `begin ... end.`");
            return (last, draft);
        }
        EntryProblem::MissingMain { last } => {
            let index = sema_hir::index(db, file);
            let function =
                |name: &str| index.definition(name).filter(|id| id.item(db).ty.is_function());
            let names = index.sorted_names();
            match spelling::closest("main", std::iter::empty(), names, |name| {
                function(name).is_some()
            }) {
                Some(near) => missing(
                    function(near).unwrap_or(last),
                    format!("the program has no `main`; is `{near}` meant to be it?"),
                ),
                None => missing(last, "the program has no `main` function".to_owned())
                    .label("this is its last declaration"),
            }
        }
        EntryProblem::NotAFunction(item) => missing(item, "`main` must be a function".to_owned()),
        EntryProblem::WrongSignature(main) => {
            let may_be_int = dialect.has.feature(Feature::IntMain) && head.starts_with("void");
            let other = if may_be_int {
                format!(" or `{}`", head.replacen("void", "int", 1))
            } else {
                String::new()
            };
            Draft::new(
                Code::InvalidMain,
                Place::Item(main),
                format!("`main` must be declared as `{head}`{other}"),
            )
            .help("if your course allows other forms, set `main = \"required\"` in `sema.toml`")
        }
        EntryProblem::NotLast { main, last } => {
            Draft::new(Code::MainNotLast, Place::Item(main), "`main` must be the last declaration")
                .related(
                    Place::Item(last),
                    format!("`{}` comes after it", excerpt(&last.item(db).name)),
                )
                .help("move `main` to the end of the file")
        }
    };
    (file.layout(db).chunk(0), draft)
}

/// Takes the place of `first`, the gravest of the diagnostics that are left out.
pub fn too_many(first: &Draft) -> Draft {
    let message = format!("only {MOST_DIAGNOSTICS} diagnostics are listed; the next would be here");
    Draft { severity: first.severity, ..Draft::new(Code::LimitExceeded, first.place, message) }
}
