//! Whether a mistake has only one plausible reading. A kind that is not listed here has several.

use sema_hir::{Lookup, Space};
use sema_syntax::Family;
use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::ast::{self, AstNode, Statement};

use super::semicolon;
use super::surroundings::Surroundings;
use crate::{Code, TextRange};
use sema_diagnostics::{Draft, Place};

/// `at` is the place of `draft` in the text of the chunk.
pub(super) fn has_one_reading(around: &Surroundings<'_>, draft: &Draft, at: TextRange) -> bool {
    let semantics = around.semantics;
    let (text, dialect) = (&semantics.text()[at], semantics.source.dialect());
    // A rewrite moves text by the tree, which is a guess unless the braces pair up.
    let is_misread = around.is_on_unparsed_line(at.start())
        || around.has_unpaired_brace && draft.replacement.is_none();
    match draft.code {
        Code::LookalikeCharacter => !text.starts_with(['–', '—', '―']) || is_minus(around, at),
        Code::LineComment => {
            !(around.follows_operand(at.start()) && semicolon::may_be_division(text))
        }
        // Only the mention of a standard header. A guess at a name comes as a replacement.
        Code::UndeclaredName | Code::ImplicitFunction | Code::UnknownType => {
            dialect.has.preprocessor && draft.replacement.is_none()
        }
        _ if is_misread => false,
        Code::MissingSemicolon => semicolon::is_evident(around, at.start()),
        // In PL/0 any word can begin a statement: `real x` is no `read x`.
        Code::MisspelledKeyword => {
            let keyword = draft.replacement.as_deref().filter(|_| dialect.family != Family::Pl0);
            keyword.is_some_and(|keyword| is_slip_for(around, text, keyword))
        }
        Code::WrongOperator => {
            draft.replacement.as_deref() == Some("=") || is_assignment(around, at, text)
        }
        // The program may need what a file of its own declares.
        Code::PreprocessorDirective => text.trim_end().ends_with('>'),
        Code::NotAStruct => is_wrong_access(around, at),
        Code::UnsupportedStatement => repeats_what_it_seems_to(around, at),
        // `x = - y` may have lost its left operand, and `x =- y` may be meant as `-=`.
        Code::UnsupportedOperator if text == "-" => {
            around.after(at.end()).first().is_some_and(|it| it.token.range().start() == at.end())
        }
        // A variable that is used too early may as well be a local whose declaration is missing.
        Code::UseBeforeDeclaration => match draft.related.first() {
            Some(&(Place::Item(item), _)) => item.item(semantics.source.db).ty.is_function(),
            _ => true,
        },
        Code::UnsupportedOperator
        | Code::InvalidDirective
        | Code::InvalidParameterList
        | Code::InvalidArraySize
        | Code::Initializer
        | Code::DeclarationList
        | Code::LateDeclaration => true,
        _ => false,
    }
}

/// Word processors also make a long dash of `--`.
fn is_minus(around: &Surroundings<'_>, dash: TextRange) -> bool {
    match around.next(dash.end()).map(|next| next.token.kind()) {
        Some(NUMBER) => true,
        Some(IDENT | L_PAREN) => {
            around.follows_operand(dash.start())
                || around.previous(dash.start()).is_some_and(|it| it.token.kind() == IDENT)
        }
        _ => false,
    }
}

/// Whether `word` is `keyword` with letters swapped, dropped or doubled, and is no name.
fn is_slip_for(around: &Surroundings<'_>, word: &str, keyword: &str) -> bool {
    let (db, chunk) = (around.semantics.source.db, around.semantics.chunk);
    let has_macros = chunk.dialect(db).has.preprocessor;
    // In C, `STATIC`, `Long` and `gdouble` are usual names of macros and types.
    let may_be_macro = !word.contains(char::is_lowercase)
        || word.contains(char::is_uppercase)
            && SyntaxKind::c_keyword(keyword).is_some_and(SyntaxKind::is_specifier);
    let is_global =
        sema_hir::index(db, chunk.file(db)).lookup(word, Space::Ordinary, chunk) != Lookup::Absent;
    // `rerun(x);` parses as the call that it may well be.
    let is_used_as_name =
        !has_macros && around.is_name(word) && (keyword != "return" || word.len() != keyword.len());
    let may_be_name = has_macros && may_be_macro || is_global || is_used_as_name;
    !may_be_name && word.chars().all(|letter| keyword.contains(letter.to_ascii_lowercase()))
}

/// In PL/0, `x == 1` may have lost its `if`, and `x = 1` outside any statement its `const`.
fn is_assignment(around: &Surroundings<'_>, operator: TextRange, text: &str) -> bool {
    let target = around.previous(operator.start()).map(|it| it.token.range());
    let before = target.and_then(|it| around.previous(it.start()));
    let statement = target.and_then(|it| around.statement_from(it.start()));
    // A block or the main statement would start at the same place, and be found first.
    text == "=" && before.is_some() && statement.is_some_and(|it| it.kind() == ASSIGN_STATEMENT)
}

/// Whether the `.` or `->` after `operand` is what is wrong, and not the operand.
fn is_wrong_access(around: &Surroundings<'_>, operand: TextRange) -> bool {
    let (Some(last), Some(operator)) = (around.previous(operand.end()), around.next(operand.end()))
    else {
        return false;
    };
    match operator.token.kind() {
        // `list.x` may be meant as `list[i].x`, and `*p.x` as `(*p).x`.
        DOT => {
            let star = around.previous(operand.start()).filter(|it| it.token.kind() == STAR);
            !around.is_subscripted(last.token.text())
                && star.is_none_or(|it| around.follows_operand(it.token.range().start()))
        }
        // Unless `s.x` stands elsewhere, the declaration of `s` may have lost its `*`.
        ARROW => around.is_dotted(last.token.text()),
        _ => false,
    }
}

/// As a `while` with braces, `for (...);` would hide its stray `;`, and a body of several
/// statements its missing braces.
fn repeats_what_it_seems_to(around: &Surroundings<'_>, keyword: TextRange) -> bool {
    let for_loop = around.statement_from(keyword.start()).and_then(ast::ForStatement::cast);
    let (Some(for_loop), Some(first)) = (for_loop, around.next(keyword.start())) else {
        return false;
    };
    match for_loop.body() {
        Some(Statement::Block(_)) => true,
        Some(Statement::Empty(_)) | None => false,
        Some(_) => around
            .next(for_loop.syntax().range().end())
            .is_none_or(|next| next.margin <= first.margin),
    }
}
