//! The grammar of C, a function for each production. C-Minus is parsed by it too.
//!
//! Every function returns, whatever the input, and every loop takes a token or ends.

mod attributes;
mod declarations;
mod declarators;
mod expressions;
mod extensions;
mod recovery;
mod specifiers;
mod statements;

use crate::SyntaxKind::*;
use crate::c::Feature;
use crate::parser::Parser;
use crate::{Expected, SyntaxErrorKind};

/// C99 6.9
pub(crate) fn translation_unit(p: &mut Parser<'_>) {
    while !p.at(END_OF_TEXT) {
        p.synchronize();
        if attributes::stand_alone(p) {
            attributes::empty_statement(p);
        } else if declarations::at_external_declaration(p) {
            // The tokens of later declarations know the typedefs of this one.
            p.scoped(|p| declarations::declaration(p, declarations::DeclContext::File));
        } else if p.at(ASM_KW) {
            extensions::asm_statement(p);
        } else if p.at(SEMICOLON) {
            p.uses(Feature::ExtraSemicolon);
            p.leaf(EMPTY_STATEMENT);
        } else if p.at(EXTENSION_KW) && matches!(p.nth(1), SEMICOLON | ASM_KW | IDENT) {
            // Before these it has no specifier to belong to.
            p.leaf(EMPTY_STATEMENT);
        } else {
            stray_text(p);
        }
    }
}

/// However many statements stand outside a function, they are one mistake.
fn stray_text(p: &mut Parser<'_>) {
    if p.at(IDENT) || p.at(L_BRACE) || p.current().is_statement_keyword() {
        p.error(SyntaxErrorKind::StatementOutsideFunction);
    } else {
        p.unexpected(Expected::Declaration);
    }
    let mut open_brackets = 0;
    p.skip_until(|p| {
        open_brackets += p.current().bracket_balance();
        open_brackets <= 0
            && (p.current().is_specifier()
                || p.nth_starts_line(0) && declarations::at_external_declaration(p))
    });
}
