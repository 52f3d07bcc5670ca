//! The variables as a run sees them: its own writes, and else the history before its first piece.
//!
//! A run only logs what it reads and writes. The history is unchanged until the unit accepts the
//! run's pieces, so a run can be thrown away.

use std::path::Path;
use std::sync::Arc;

use sema_syntax::SyntaxKind::IDENT;

use super::{Run, Tables};
use crate::macros::Macro;
use crate::token::{BySymbol, Symbol, Token};
use crate::variable::{Audience, Mark, Stack, Value, Variable, Write};
use crate::{MacroId, Span};

/// What each name means in the current run. Nearly every token asks, so these are arrays, and they
/// outlive the run, so that a short run need not clear them.
#[derive(Debug, Default)]
pub(crate) struct Meanings {
    /// Apart, since replaying a header touches only the first.
    macros: BySymbol<Option<MacroId>>,
    typedefs: BySymbol<bool>,
    /// The two above are left from another run where this is before the start of the current one.
    last_reads: BySymbol<u64>,
    /// Ticks at each checkpoint.
    now: u64,
    run_start: u64,
}

impl Meanings {
    pub(super) fn begin_run(&mut self) {
        self.tick();
        self.run_start = self.now;
    }

    /// From now on, the next read of each name is logged again.
    pub(super) fn tick(&mut self) {
        self.now += 1;
    }

    /// For a run over another unit.
    pub(crate) fn clear(&mut self) {
        self.macros.clear();
        self.typedefs.clear();
    }

    /// Right only in a run that began with nothing known, as one that shares headers does.
    #[inline]
    pub(super) fn macro_of(&self, name: Symbol) -> Option<MacroId> {
        self.macros.get(name)
    }

    #[inline]
    pub(super) fn set_macro_of(&mut self, name: Symbol, macro_id: Option<MacroId>) {
        self.macros.set(name, macro_id);
    }

    /// For a name that the run has read, as it has all that it yields.
    #[inline]
    pub(crate) fn is_typedef(&self, name: Symbol) -> bool {
        self.typedefs.get(name)
    }

    pub(crate) fn declare_typedef(&mut self, name: Symbol) {
        self.typedefs.set(name, true);
    }

    /// The first of each. For use after the run.
    pub(crate) fn distinct(&mut self, reads: &[Symbol]) -> Box<[Symbol]> {
        self.tick();
        let is_first = |&name: &Symbol| {
            let last_read = self.last_reads.get(name);
            self.last_reads.set(name, self.now);
            last_read != self.now
        };
        reads.iter().copied().filter(is_first).collect()
    }
}

impl Run<'_> {
    #[inline]
    pub(super) fn lookup(&mut self, name: Token) -> Option<(MacroId, &Arc<Macro>)> {
        let id = if name.kind == IDENT { self.macro_named(name.symbol)? } else { return None };
        Some((id, self.tables.macros.get(id)?))
    }

    #[inline]
    pub(super) fn macro_named(&mut self, name: Symbol) -> Option<MacroId> {
        let Tables { meanings, history, shared, .. } = self.tables;
        let last_read = meanings.last_reads.get(name);
        if last_read != meanings.now {
            // A run that shares headers inherits nothing.
            if last_read < meanings.run_start && shared.is_none() {
                let inherited = |variable| history.value_before(variable, self.position);
                meanings.macros.set(name, inherited(Variable::Macro(name)).macro_id());
                meanings.typedefs.set(name, inherited(Variable::Typedef(name)) == Value::Set);
            }
            meanings.last_reads.set(name, meanings.now);
            match &mut self.recording {
                Some(recording) => recording.reads.push((name, meanings.macros.get(name))),
                None => self.out.reads.push(name),
            }
        }
        meanings.macros.get(name)
    }

    /// `span` is the name in the directive.
    pub(super) fn set_macro(&mut self, name: Symbol, definition: Option<Arc<Macro>>, span: Span) {
        self.macro_named(name);
        let Tables { macros, shared, .. } = self.tables;
        let macro_id = definition.map(|definition| match shared {
            Some(_) => macros.intern(definition),
            None => macros.add(definition),
        });
        self.tables.meanings.set_macro_of(name, macro_id);
        let value = macro_id.map_or(Value::Unset, Value::Macro);
        self.log(Write { variable: Variable::Macro(name), value }, span);
    }

    /// For any variable but a macro or a typedef.
    pub(super) fn read(&mut self, variable: Variable) -> Value {
        if let Audience::Readers(symbol) = variable.audience() {
            self.out.reads.push(symbol);
        }
        let own = self.written.get(&variable).copied();
        own.unwrap_or_else(|| self.tables.history.value_before(variable, self.position))
    }

    pub(super) fn write(&mut self, variable: Variable, value: Value) {
        self.written.insert(variable, value);
        self.log(Write { variable, value }, Span::default());
    }

    pub(super) fn mark(&mut self, mark: Mark) {
        self.log(Write::mark(mark), Span::default());
    }

    fn log(&mut self, write: Write, span: Span) {
        self.out.writes.push(write);
        self.out.origins.definitions.push(span);
    }

    pub(super) fn push(&mut self, stack: Stack, value: Value) {
        let height = self.read(Variable::Height(stack)).number();
        self.write(Variable::Pushed(stack, height), value);
        self.write(Variable::Height(stack), Value::Number(height + 1));
    }

    /// Writes all that it reads, even where nothing changes: see [`Audience::NextWriter`].
    pub(super) fn pop(&mut self, stack: Stack) -> Option<Value> {
        let top = self.read(Variable::Height(stack)).number().checked_sub(1);
        let height = top.filter(|&height| height > 0).map_or(Value::Unset, Value::Number);
        self.write(Variable::Height(stack), height);
        let pushed = Variable::Pushed(stack, top?);
        let value = self.read(pushed);
        self.write(pushed, Value::Unset);
        Some(value)
    }

    pub(super) fn current_path(&mut self) -> Symbol {
        let known = self.frame.path;
        known.unwrap_or_else(|| self.path_symbol(&Arc::clone(&self.frame.header).real_path))
    }

    /// What stands for a file in a variable.
    pub(super) fn path_symbol(&mut self, real_path: &Path) -> Symbol {
        match real_path.to_str() {
            Some(path) => self.tables.symbols.intern(path),
            None => self.tables.symbols.intern(&format!("\0{real_path:?}")),
        }
    }
}
