//! Which declarations of a unit stay: its own, those that are not vetted, and all that these name.

use std::ffi::OsStr;
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::{FxHashMap, FxHashSet};
use sema_syntax::SyntaxKind;
use smallvec::SmallVec;

use super::description::TagRole;
use super::fingerprints::{Scope, Verdict};
use super::needs::keep_all_needed_by;
use super::{Item, Proof, WantsWhole, Wishes, hash_of, mix};
use crate::Inclusion;
use crate::run::{Output, Tables};
use crate::token::{BySymbol, Symbol, Symbols};

pub struct Plan {
    pub(crate) items: Vec<Item>,
    surroundings: Vec<u64>,
    /// Of the items that were vetted before.
    fingerprints: Vec<Option<u64>>,
    declarers: Declarers,
    /// For each piece, whether all in it is vetted and is only there for others. It needs no check.
    pub is_context: Vec<bool>,
}

/// The indexes of items.
#[derive(Default)]
pub(super) struct Declarers {
    /// The last of each name's links, counted from 1.
    names: BySymbol<u32>,
    pub(super) links: Vec<Link>,
    pub(super) tags: FxHashMap<Symbol, TagDeclarers>,
    /// By the hash of the spelling, which unlike a symbol is the same on every thread.
    pub(super) tag_names: FxHashMap<u64, Symbol>,
}

pub(super) struct TagDeclarers {
    pub(super) first: usize,
    /// As the first has it.
    pub(super) keyword: SyntaxKind,
    pub(super) definitions: SmallVec<[usize; 1]>,
}

pub(super) struct Link {
    item: usize,
    is_inside: bool,
    previous: u32,
}

impl Declarers {
    fn new(items: &[Item], symbols: &Symbols) -> Declarers {
        let mut declarers = Declarers { names: BySymbol::for_all(symbols), ..Declarers::default() };
        declarers.tags.reserve(items.len() / 4);
        declarers.links.reserve(2 * items.len());
        for (item, description) in items.iter().map(|it| &*it.description).enumerate() {
            for (names, is_inside) in
                [(&description.declared, false), (&description.declared_inside, true)]
            {
                for &name in names {
                    let previous = declarers.names.get(name);
                    declarers.links.push(Link { item, is_inside, previous });
                    declarers.names.set(name, declarers.links.len() as u32);
                }
            }
            for tag in description.head.tags.iter().filter(|tag| tag.role != TagRole::Refers) {
                let first = TagDeclarers {
                    first: item,
                    keyword: tag.keyword,
                    definitions: SmallVec::new(),
                };
                let known = declarers.tags.entry(tag.name).or_insert(first);
                known.definitions.extend((tag.role == TagRole::Defines).then_some(item));
            }
        }
        declarers.tag_names =
            declarers.tags.keys().map(|&it| (hash_of(symbols.text(it).as_str()), it)).collect();
        declarers
    }

    /// At most the count of links, and another for each name. It is 0 for all that nothing declares.
    pub(super) fn number_of(&self, name: Symbol) -> usize {
        self.names.get(name) as usize
    }

    /// Last first, each with whether it does so inside its body.
    pub(super) fn of(&self, name: Symbol) -> impl Iterator<Item = (usize, bool)> {
        let link = |number: u32| Some(&self.links[number.checked_sub(1)? as usize]);
        let all = std::iter::successors(link(self.names.get(name)), move |it| link(it.previous));
        all.map(|link| (link.item, link.is_inside))
    }

    pub(super) fn is_ever_defined(&self, tag: Symbol) -> bool {
        self.tags.get(&tag).is_some_and(|tag| !tag.definitions.is_empty())
    }
}

impl Plan {
    pub(crate) fn new(
        items: Vec<Item>,
        output: &Output,
        tables: &mut Tables,
        wishes: Wishes<'_>,
    ) -> Plan {
        let surroundings = surroundings(&items, output, tables, wishes.settings_hash);
        let (declarers, mut fingerprints) =
            (Declarers::new(&items, &tables.symbols), vec![None; items.len()]);
        let vetted = wishes.vetted.0.read().unwrap_or_else(PoisonError::into_inner);
        let shared = &surroundings[..shared_count(&items)];
        Scope::walk(&items, shared, &declarers, |index, context, scope| {
            let last_vetted = &items[index].description.last_vetted;
            if last_vetted.load(Relaxed) == context {
                fingerprints[index] = Some(context);
                return Some(context);
            }
            let holds = |it: &&Verdict| {
                scope.with_structures(context, &it.consulted) == Some(it.fingerprint)
            };
            fingerprints[index] = vetted.get(&context)?.iter().find(holds).map(|it| it.fingerprint);
            if fingerprints[index] == Some(context) {
                last_vetted.store(context, Relaxed);
            }
            fingerprints[index]
        });
        drop(vetted);

        let mut plan =
            Plan { items, surroundings, fingerprints, declarers, is_context: Vec::new() };
        let wanted = wishes.wants_whole.map(|wants| plan.in_wanted_headers(output, tables, wants));
        let mut roots = wanted.unwrap_or_default();
        let is_root = |(index, item): &(usize, &Item)| {
            item.is_own
                || item.description.may_define_external
                || plan.fingerprints[*index].is_none()
        };
        roots.extend(plan.items.iter().enumerate().filter(is_root).map(|(index, _)| index));
        keep_all_needed_by(roots, &mut plan.items, &plan.declarers);
        plan
    }

    fn in_wanted_headers(
        &self,
        output: &Output,
        tables: &mut Tables,
        wants_whole: WantsWhole<'_>,
    ) -> Vec<usize> {
        let (inclusions, mut numbers) =
            (&output.origins.inclusions, FxHashMap::<&OsStr, usize>::default());
        let (mut header_of, mut headers) = (vec![None], Vec::new());
        for header in inclusions.iter().map(|it| &it.header) {
            let number = || {
                *numbers.entry(header.real_path.as_os_str()).or_insert_with(|| {
                    headers.push(header);
                    headers.len() - 1
                })
            };
            header_of.push((!header.is_system && header.is_file()).then(number));
        }

        let mut readings = vec![(0, Vec::new()); headers.len()];
        let mut entered = 0;
        for (index, Item { tokens, offset, token_count, description, .. }) in
            self.items.iter().enumerate()
        {
            let first = entered
                + inclusions[entered..]
                    .iter()
                    .take_while(|it| it.first_token as usize <= tokens.start)
                    .count();
            entered = first
                + inclusions[first..]
                    .iter()
                    .take_while(|it| (it.first_token as usize) < tokens.end)
                    .count();
            let start = output.tokens[tokens.start].span;
            let touched = [start.inclusion as usize].into_iter().chain(first + 1..entered + 1);
            for number in touched.filter_map(|inclusion| header_of[inclusion]) {
                let (hash, items) = &mut readings[number];
                let place = u64::from(u32::from(*offset)) << 32 | u64::from(*token_count);
                *hash = mix(mix(*hash, place), description.outline_hash);
                items.push(index);
            }
        }
        let mut wanted = Vec::new();
        for (header, (hash, items)) in headers.into_iter().zip(readings) {
            let text = tables.shared.as_mut().map_or(0, |shared| shared.hash_of_text(&header.text));
            if wants_whole(header, mix(mix(hash, text), hash_of(header.real_path.as_os_str()))) {
                wanted.extend(items);
            }
        }
        wanted
    }

    /// Whether a proof would vet anything.
    pub fn has_unvetted(&self) -> bool {
        self.fingerprints[..shared_count(&self.items)].contains(&None)
    }
}

impl Proof<'_> {
    pub(super) fn confirm(self, symbols: &Symbols) {
        let Proof { plan, consulted, warned, linked, vetted } = self;
        let item_at = |token: usize| plan.items.partition_point(|it| it.tokens.end <= token);
        let mut unvetted: FxHashSet<usize> = warned.iter().copied().map(item_at).collect();
        // No later unit would know to keep a body for a declaration that its description lacks.
        for (token, name) in &linked {
            let listed = &plan.items[item_at(*token)].description.declared_inside;
            if !listed.iter().any(|&symbol| symbols.text(symbol) == name) {
                unvetted.insert(item_at(*token));
            }
        }
        let mut lists: FxHashMap<usize, Vec<u64>> = FxHashMap::default();
        for (token, tag) in consulted {
            lists.entry(item_at(token)).or_default().push(hash_of(tag.as_str()));
        }
        let mut new = Vec::new();
        let surroundings = &plan.surroundings[..shared_count(&plan.items)];
        Scope::walk(&plan.items, surroundings, &plan.declarers, |index, context, scope| {
            plan.fingerprints[index].or_else(|| {
                if unvetted.contains(&index) {
                    return None;
                }
                let consulted = lists.remove(&index).unwrap_or_default().into_boxed_slice();
                let fingerprint = scope.with_structures(context, &consulted)?;
                new.push((context, Verdict { consulted, fingerprint }));
                Some(fingerprint)
            })
        });
        vetted.extend(new);
    }
}

/// Nothing depends on the unit's own declarations after its last header.
fn shared_count(items: &[Item]) -> usize {
    items.iter().rposition(|item| !item.is_own).map_or(0, |last| last + 1)
}

/// For each item, a hash of the settings, of the pragmas that bear on it, and of its file: whether
/// that is a system header, and else its text, since layout and comments decide some warnings.
fn surroundings(
    items: &[Item],
    output: &Output,
    tables: &mut Tables,
    settings_hash: u64,
) -> Vec<u64> {
    let (symbols, mut shared) = (&tables.symbols, tables.shared.as_mut());
    let of_file = |inclusion: &Inclusion| match (&mut shared, inclusion.header.is_system) {
        (Some(shared), false) => shared.hash_of_text(&inclusion.header.text),
        (_, is_system) => is_system.into(),
    };
    let files =
        Vec::from_iter([0].into_iter().chain(output.origins.inclusions.iter().map(of_file)));
    const PACKING: usize = 0;
    const SILENCED: usize = 1;
    let packings = output.packings.iter().map(|&(token, bytes)| (token, PACKING, u64::from(bytes)));
    let silencings = output
        .silencings
        .iter()
        .map(|&(token, names)| (token, SILENCED, hash_of(&symbols.text_if_any(names))));
    let mut changes = Vec::from_iter(packings.chain(silencings));
    changes.sort_by_key(|&(token, ..)| token);
    let (mut changes, mut state) = (changes.into_iter().peekable(), [0; 2]);
    let hash = |item: &Item| {
        while let Some((_, kind, value)) = changes.next_if(|it| it.0 as usize <= item.tokens.start)
        {
            state[kind] = value;
        }
        let file = files[output.tokens[item.tokens.start].span.inclusion as usize];
        let mut hash = mix(mix(settings_hash ^ file, state[PACKING]), state[SILENCED]);
        while let Some((token, kind, value)) =
            changes.next_if(|it| (it.0 as usize) < item.tokens.end)
        {
            (state[kind], hash) =
                (value, mix(hash ^ value, (token as usize - item.tokens.start) as u64));
        }
        hash
    };
    items.iter().map(hash).collect()
}
