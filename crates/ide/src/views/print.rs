//! Source written afresh from the tree.

use rustc_hash::FxHashSet;
use sema_db::Chunk;
use sema_preprocess::Origins;
use sema_syntax::c::Tokens;
use sema_syntax::print::{Notes, Printer};
use sema_syntax::{SyntaxKind, TextRange, TextSize, Token};

use crate::source::Source;

/// gcc predefines these unless it is told to follow the standard.
const GNU_MACROS: [&str; 2] = ["linux", "unix"];

pub(crate) fn print(source: Source<'_>) -> String {
    let (mut printer, mut undefined) = (Printer::new(source.dialect()), FxHashSet::default());
    source.for_each_tree(|chunk, tree| {
        let Some((tokens, origins)) = chunk.tokens(source.db).zip(chunk.origins(source.db)) else {
            return printer.root(tree.root());
        };
        let mut directives = Directives::new(source, chunk, tokens, origins);
        for item in tree.root().children() {
            if directives.is_replaced(item.range()) {
                continue;
            }
            directives
                .lines_before(item.range().start())
                .iter()
                .for_each(|line| printer.line(line));
            // The compiler that reads this must not expand again what is left of a system macro.
            for name in names_in(tokens, item.range()) {
                let is_macro = GNU_MACROS.contains(&name)
                    || source.file.unit(source.db).is_some_and(|unit| unit.was_system_macro(name));
                if is_macro && undefined.insert(name) {
                    printer.line(&format!("#undef {name}"));
                }
            }
            printer.item(item, &mut directives);
        }
        directives.lines_until(u32::MAX).iter().for_each(|line| printer.line(line));
    });
    printer.finish()
}

fn names_in(tokens: &Tokens, range: TextRange) -> impl Iterator<Item = &str> {
    let inside = tokens.lexemes[tokens.index_at(range.start())..]
        .iter()
        .take_while(move |it| it.range.end() <= range.end());
    inside.filter(|token| token.kind == SyntaxKind::IDENT).map(|token| &tokens.text[token.range])
}

/// The directives of one chunk that outlive preprocessing.
struct Directives<'a> {
    tokens: &'a Tokens,
    origins: &'a Origins,
    first_line: u32,
    /// Each with the index of the token after it, last first.
    lines: Vec<(u32, String)>,
}

impl<'a> Directives<'a> {
    fn new(source: Source<'_>, chunk: Chunk, tokens: &'a Tokens, origins: &'a Origins) -> Self {
        let includes = origins
            .inclusions
            .iter()
            .flat_map(|it| it.replica.iter().map(|line| (it.first_token, line.clone())));
        let pragmas = origins
            .pragmas
            .iter()
            .filter(|it| !it.is_system)
            .map(|it| (it.next_token, format!("#pragma {}", it.text)));
        let mut lines: Vec<_> = includes.chain(pragmas).collect();
        lines.sort_by_key(|&(next_token, _)| next_token);
        lines.reverse();
        let first_line = chunk.presumed_line(source.db).unwrap_or(1);
        Directives { tokens, origins, first_line, lines }
    }

    /// Whether an `#include` stands for this item.
    fn is_replaced(&self, item: TextRange) -> bool {
        let start = self.tokens.index_at(item.start());
        self.origins
            .span(start, start)
            .and_then(|it| self.origins.inclusion(it))
            .is_some_and(|it| it.header.is_system)
    }

    fn lines_until(&mut self, token: u32) -> Vec<String> {
        std::iter::from_fn(|| self.lines.pop_if(|(next_token, _)| *next_token <= token))
            .map(|(_, line)| line)
            .collect()
    }
}

impl Notes for Directives<'_> {
    fn lines_before(&mut self, offset: TextSize) -> Vec<String> {
        if self.lines.is_empty() {
            Vec::new()
        } else {
            self.lines_until(self.tokens.index_at(offset) as u32)
        }
    }

    fn respell(&mut self, token: Token<'_>) -> Option<String> {
        let index = (token.kind() == SyntaxKind::NUMBER)
            .then(|| self.tokens.index_at(token.range().start()))?;
        let position =
            self.origins.lines.binary_search_by_key(&(index as u32), |&(index, _)| index).ok()?;
        Some(self.first_line.wrapping_add(self.origins.lines[position].1).to_string())
    }
}
