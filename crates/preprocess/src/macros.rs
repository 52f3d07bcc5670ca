//! Macros, and the history of every name: what it meant at any point of the unit can be looked up.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::token::{AFTER_SPACE, BySymbol, Symbol, Symbols, Token};

/// The index of a `#define` or `#undef` among all that a unit runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MacroId(pub(crate) u32);

#[derive(Debug)]
pub(crate) struct Macro {
    pub(crate) name: Symbol,
    /// None for an object-like macro.
    pub(crate) parameters: Option<Box<[Symbol]>>,
    pub(crate) is_variadic: bool,
    pub(crate) body: Box<[Part]>,
    pub(crate) computed: Option<Computed>,
    pub(crate) is_system: bool,
}

/// A token of a replacement list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub(crate) token: Token,
    /// The parameter that it names.
    pub(crate) parameter: Option<u32>,
}

/// A macro whose replacement depends on where it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Computed {
    Line,
    File,
    BaseFile,
    Counter,
    IncludeLevel,
    /// An operator, which counts as defined.
    Operator,
}

impl Macro {
    /// C99 6.10.3p2
    pub(crate) fn is_same_as(&self, other: &Macro) -> bool {
        let spelling = |part: &Part| (part.token.symbol, part.token.has(AFTER_SPACE));
        (&self.parameters, self.is_variadic, self.computed)
            == (&other.parameters, other.is_variadic, other.computed)
            && self.body.iter().map(spelling).eq(other.body.iter().map(spelling))
    }

    /// As a `#define` line.
    pub(crate) fn directive(&self, symbols: &Symbols) -> String {
        let mut text = format!("#define {}", symbols.text(self.name));
        if let Some(parameters) = &self.parameters {
            let names: Vec<&str> = parameters.iter().map(|&it| symbols.text(it).as_str()).collect();
            let list = names.join(", ");
            let dots = if self.is_variadic { "..." } else { "" };
            text += &format!("({}{dots})", list.trim_end_matches("__VA_ARGS__"));
        }
        let body = symbols.spell(self.body.iter().map(|part| part.token));
        if body.is_empty() { text } else { format!("{text} {body}") }
    }
}

#[derive(Debug, Default)]
pub(crate) struct History {
    events: Vec<Event>,
    latest: BySymbol<Option<MacroId>>,
    /// The other events of each name, in order.
    earlier: FxHashMap<Symbol, Vec<MacroId>>,
}

#[derive(Debug)]
struct Event {
    name: Symbol,
    /// None for an `#undef`.
    definition: Option<Arc<Macro>>,
}

impl History {
    /// What `name` means after the first `time` events.
    #[inline]
    pub(crate) fn lookup(&self, name: Symbol, time: u32) -> Option<(MacroId, &Arc<Macro>)> {
        let id = self.last_event(name, |id| id.0 < time)?;
        Some((id, self.get(id)?))
    }

    /// The last `#define` or `#undef` of `name` that `has_run`, as then have all before it.
    #[inline]
    pub(crate) fn last_event(
        &self,
        name: Symbol,
        has_run: impl Fn(MacroId) -> bool,
    ) -> Option<MacroId> {
        Some(self.latest.get(name)?).filter(|&latest| has_run(latest)).or_else(|| {
            let earlier = self.earlier.get(&name)?;
            earlier[..earlier.partition_point(|&id| has_run(id))].last().copied()
        })
    }

    /// Every definition that `name` has had.
    pub(crate) fn all(&self, name: Symbol) -> impl Iterator<Item = &Arc<Macro>> {
        self.events_of(name).filter_map(|id| self.get(id))
    }

    /// Each `#define` and `#undef` of `name`, last first.
    pub(crate) fn events_of(&self, name: Symbol) -> impl Iterator<Item = MacroId> {
        let earlier = self.earlier.get(&name).into_iter().flatten().rev().copied();
        self.latest.get(name).into_iter().chain(earlier)
    }

    pub(crate) fn get(&self, id: MacroId) -> Option<&Arc<Macro>> {
        self.events.get(id.0 as usize)?.definition.as_ref()
    }

    pub(crate) fn push(&mut self, name: Symbol, definition: Option<Arc<Macro>>) {
        if let Some(previous) = self.latest.get(name) {
            self.earlier.entry(name).or_default().push(previous);
        }
        self.latest.set(name, Some(MacroId(self.events.len() as u32)));
        self.events.push(Event { name, definition });
    }

    /// Whether this is just what happened at `time`.
    pub(crate) fn repeats(&self, time: u32, name: Symbol, definition: Option<&Macro>) -> bool {
        self.events.get(time as usize).is_some_and(|event| {
            event.name == name
                && match (&event.definition, definition) {
                    (Some(old), Some(new)) => old.is_same_as(new),
                    (old, new) => old.is_none() && new.is_none(),
                }
        })
    }
}
