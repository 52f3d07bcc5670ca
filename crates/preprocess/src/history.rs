//! The pieces of a unit in order, with what each has read and written.
//!
//! Two indexes agree exactly with the records: from a variable to its writes, which gives its value
//! at any cut, and from a symbol to its readers, which gives the pieces that a change concerns.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::record::Record;
use crate::token::Symbol;
use crate::variable::{Audience, Mark, Value, Variable};

/// Stays with a piece while others come and go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PieceId(u32);

/// One of the writes of a piece.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Site {
    pub(crate) piece: PieceId,
    pub(crate) index: u32,
}

#[derive(Debug, Default)]
pub(crate) struct History {
    order: Vec<PieceId>,
    /// These two are indexed by id.
    positions: Vec<u32>,
    records: Vec<Record>,
    free_ids: Vec<PieceId>,
    /// In the order of the text.
    writes: FxHashMap<Variable, Vec<Site>>,
    /// Made when it is first needed, since a batch check never needs it.
    readers: Option<BTreeSet<(Symbol, PieceId)>>,
}

impl History {
    pub(crate) fn len(&self) -> usize {
        self.order.len()
    }

    pub(crate) fn id_at(&self, position: usize) -> PieceId {
        self.order[position]
    }

    pub(crate) fn position_of(&self, piece: PieceId) -> usize {
        self.positions[piece.0 as usize] as usize
    }

    pub(crate) fn at(&self, position: usize) -> &Record {
        self.record(self.order[position])
    }

    pub(crate) fn record(&self, piece: PieceId) -> &Record {
        &self.records[piece.0 as usize]
    }

    /// For what no index holds. The record of a piece that is gone is empty.
    pub(crate) fn record_mut(&mut self, piece: PieceId) -> &mut Record {
        &mut self.records[piece.0 as usize]
    }

    pub(crate) fn records(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = &Record> {
        self.order[range].iter().map(|&piece| self.record(piece))
    }

    pub(crate) fn writes(&self, variable: Variable) -> &[Site] {
        self.writes.get(&variable).map_or(&[], Vec::as_slice)
    }

    /// The writes of the pieces before `position`, and the others.
    pub(crate) fn writes_around(&self, variable: Variable, position: usize) -> (&[Site], &[Site]) {
        let all = self.writes(variable);
        all.split_at(all.partition_point(|site| self.position_of(site.piece) < position))
    }

    pub(crate) fn value_at(&self, site: Site) -> Value {
        self.record(site.piece).writes[site.index as usize].value
    }

    /// The value that the piece at `position` starts with.
    pub(crate) fn value_before(&self, variable: Variable, position: usize) -> Value {
        let (earlier, _) = self.writes_around(variable, position);
        earlier.last().map_or(Value::Unset, |&site| self.value_at(site))
    }

    /// The positions of the pieces that have `mark`, from `first` on.
    pub(crate) fn marked(
        &self,
        mark: Mark,
        first: usize,
    ) -> impl DoubleEndedIterator<Item = usize> {
        let (_, later) = self.writes_around(Variable::Mark(mark), first);
        later.iter().map(|site| self.position_of(site.piece))
    }

    /// The position of the first piece from `first` on that writes `variable`.
    pub(crate) fn next_writer(&self, variable: Variable, first: usize) -> Option<usize> {
        self.writes_around(variable, first).1.first().map(|site| self.position_of(site.piece))
    }

    /// The positions of the pieces that have read the value which `variable` has before `first`.
    pub(crate) fn readers(&mut self, variable: Variable, first: usize) -> Vec<usize> {
        let next_writer = self.next_writer(variable, first);
        let symbol = match variable.audience() {
            Audience::Readers(symbol) if first < self.len() => symbol,
            Audience::NextWriter => return Vec::from_iter(next_writer),
            _ => return Vec::new(),
        };
        let readers = self.readers.get_or_insert_with(|| {
            let reads = self.order.iter().flat_map(|&piece| {
                self.records[piece.0 as usize].reads.iter().map(move |&symbol| (symbol, piece))
            });
            reads.collect()
        });
        let reach = first..=next_writer.unwrap_or(usize::MAX);
        let all = readers.range((symbol, PieceId(0))..=(symbol, PieceId(u32::MAX)));
        let positions = all.map(|&(_, piece)| self.positions[piece.0 as usize] as usize);
        positions.filter(|position| reach.contains(position)).collect()
    }

    /// Returns the variables that now have another value after the new pieces.
    pub(crate) fn replace(&mut self, range: Range<usize>, records: Vec<Record>) -> Vec<Variable> {
        let old_ids = self.order[range.clone()].to_vec();
        self.records.reserve(records.len().saturating_sub(old_ids.len() + self.free_ids.len()));
        let ids: Vec<PieceId> = (0..records.len())
            .map(|index| old_ids.get(index).copied().unwrap_or_else(|| self.new_id()))
            .collect();
        let changed = self.replace_writes(range.clone(), &ids, &records);

        for &piece in old_ids.iter().skip(ids.len()) {
            self.set_record(piece, Record::default());
            self.free_ids.push(piece);
        }
        ids.iter().zip(records).for_each(|(&piece, record)| self.set_record(piece, record));
        if ids.len() != old_ids.len() {
            self.order.splice(range.clone(), ids);
            for (piece, position) in self.order[range.start..].iter().zip(range.start as u32..) {
                self.positions[piece.0 as usize] = position;
            }
        }
        changed
    }

    fn new_id(&mut self) -> PieceId {
        self.free_ids.pop().unwrap_or_else(|| {
            self.positions.push(0);
            self.records.push(Record::default());
            PieceId(self.records.len() as u32 - 1)
        })
    }

    /// Runs while the old records and positions are still in place.
    fn replace_writes(
        &mut self,
        range: Range<usize>,
        ids: &[PieceId],
        records: &[Record],
    ) -> Vec<Variable> {
        let mut touched: FxHashMap<Variable, Vec<Site>> = FxHashMap::default();
        for write in self.records(range.clone()).flat_map(|record| &record.writes) {
            touched.entry(write.variable).or_default();
        }
        for (&piece, record) in ids.iter().zip(records) {
            for (write, index) in record.writes.iter().zip(0..) {
                touched.entry(write.variable).or_default().push(Site { piece, index });
            }
        }
        if self.order.is_empty() {
            self.writes = touched;
            return Vec::new();
        }
        let new_writes = records.iter().flat_map(|record| &record.writes);
        let last_values: FxHashMap<_, _> = new_writes.map(|it| (it.variable, it.value)).collect();
        let mut changed = Vec::new();
        for (variable, sites) in touched {
            let last = last_values.get(&variable).copied();
            let value = last.unwrap_or_else(|| self.value_before(variable, range.start));
            changed.extend((value != self.value_before(variable, range.end)).then_some(variable));
            let [from, to] =
                [range.start, range.end].map(|at| self.writes_around(variable, at).0.len());
            let all = self.writes.entry(variable).or_default();
            all.splice(from..to, sites);
            if all.is_empty() {
                self.writes.remove(&variable);
            }
        }
        changed
    }

    fn set_record(&mut self, piece: PieceId, record: Record) {
        let slot = &mut self.records[piece.0 as usize];
        if let Some(readers) = &mut self.readers {
            // Reads are in the order of the text, so an edit leaves both ends of the list alone.
            let (mut old, mut new) = (&slot.reads[..], &record.reads[..]);
            while !old.is_empty() && old.first() == new.first() {
                (old, new) = (&old[1..], &new[1..]);
            }
            while !old.is_empty() && old.last() == new.last() {
                (old, new) = (&old[..old.len() - 1], &new[..new.len() - 1]);
            }
            old.iter().for_each(|&symbol| _ = readers.remove(&(symbol, piece)));
            readers.extend(new.iter().map(|&symbol| (symbol, piece)));
        }
        *slot = record;
    }
}
