//! The items that one drag carries, or that are selected.

use std::{any::Any, ops::Range, sync::OnceLock};

use ahash::HashMap;
use egui::Id;

use super::{
    any_key::{AnyKey, DynKey},
    change::{AnySlot, Slot},
    key::{Key, RowId, RowIdMap, RowIdSet},
    rows::Rows,
};

/// A search for the end of a run of carried rows leaps over runs of at least this many.
const LONG_RUN: usize = 64;

/// An item, with the place at which its collection last saw it.
#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub struct PlacedItem {
    pub key: AnyKey,
    pub id: RowId,
    pub collection: Id,
    /// Its row and those inside it, if it shows.
    pub rows: Option<Range<usize>>,
    pub origin: AnySlot,
    /// Whether another folder may hold an equal key.
    pub has_equal: bool,
    /// Whether no other row of its collection has an equal key.
    pub is_only: bool,
    /// Whether its row is one view of it, of which other collections may have more.
    pub is_view: bool,
    pub is_folder: bool,
    pub is_locked: bool,
    /// Whether it has left its collection, and has yet to turn up in another.
    pub is_away: bool,
}

#[derive(Default)]
pub struct Carried {
    /// The items, in the order in which they were shown.
    pub all: Vec<PlacedItem>,
    /// How many of them are not away.
    pub len: usize,
    pub has_folder: bool,
    ids: RowIdSet,
    /// The index of an item with each hash.
    by_hash: RowIdMap<usize>,
    /// How many of the items come from each list and parent.
    counts: HashMap<(RowId, Option<RowId>), usize>,
    /// The long runs of neighbouring rows, each with its collection. The last may still be short.
    runs: Vec<(Id, Range<usize>)>,
    /// The keys and the origins in the app's own types, once it has asked for them.
    typed: [OnceLock<Box<dyn Any + Send + Sync>>; 2],
}

impl Carried {
    pub fn new(all: Vec<PlacedItem>) -> Self {
        let mut this = Self::default();
        this.ids.reserve(all.len());
        this.by_hash.reserve(all.len());
        for (index, item) in all.iter().enumerate() {
            this.ids.insert(item.id);
            if !item.is_away {
                this.len += 1;
                this.has_folder |= item.is_folder;
                this.by_hash.insert(item.key.hash, index);
                let siblings =
                    (item.origin.list.hash, item.origin.parent.as_ref().map(|key| key.hash));
                *this.counts.entry(siblings).or_default() += 1;
                item.rows.iter().for_each(|rows| this.extend_runs(item.collection, rows.start));
            }
        }
        Self { all, ..this }
    }

    fn extend_runs(&mut self, collection: Id, row: usize) {
        match self.runs.last_mut() {
            Some((own, run)) if (*own, run.end) == (collection, row) => run.end += 1,
            Some(last) if last.1.len() < LONG_RUN => *last = (collection, row..row + 1),
            _ => self.runs.push((collection, row..row + 1)),
        }
    }

    /// The items that are not away.
    pub fn items(&self) -> impl DoubleEndedIterator<Item = &PlacedItem> {
        self.all.iter().filter(|item| !item.is_away)
    }

    /// Carried rows around the carried `row` of a collection, as they lay when they were last seen.
    pub fn run_around(&self, collection: Id, row: usize) -> Range<usize> {
        let is_around = |(own, run): &&(Id, Range<usize>)| *own == collection && run.contains(&row);
        self.runs.iter().find(is_around).map_or(row..row + 1, |(_, run)| run.clone())
    }

    pub fn has_id(&self, id: RowId) -> bool {
        self.ids.contains(&id)
    }

    /// Whether one of `rows` that has this hash and id shows a carried item.
    #[inline]
    pub fn has(&self, hash: RowId, id: Option<RowId>, rows: &Rows<'_>) -> bool {
        let is_other_view = |item: &PlacedItem| {
            let is_elsewhere = item.collection != rows.roster.collection || id.is_none();
            item.is_only && is_elsewhere && (item.is_view || rows.reader.kind.is_view())
        };
        id.is_some_and(|id| self.has_id(id))
            || self.by_hash.get(&hash).is_some_and(|index| is_other_view(&self.all[*index]))
    }

    pub fn has_row(&self, rows: &mut Rows<'_>, row: usize) -> bool {
        rows.hash(row).is_some_and(|hash| self.has(hash, rows.pin(row).map(|pin| pin.id), rows))
    }

    pub fn contains(&self, key: &dyn DynKey) -> bool {
        let first = self.by_hash.get(&key.key_hash());
        first.is_some_and(|index| {
            *self.all[*index].key == *key || self.items().any(|item| *item.key == *key)
        })
    }

    /// How many of the items are in this list and folder already.
    pub fn count_in(&self, list: &dyn DynKey, parent: Option<&dyn DynKey>) -> usize {
        self.counts.get(&(list.key_hash(), parent.map(DynKey::key_hash))).copied().unwrap_or(0)
    }

    pub fn keys<K: Key>(&self) -> &[K] {
        self.typed(0, |item| item.key.to_typed())
    }

    pub fn origins<K: Key, L: Key>(&self) -> &[Slot<K, L>] {
        self.typed(1, |item| item.origin.to_typed())
    }

    fn typed<V: Any + Send + Sync>(&self, part: usize, convert: fn(&PlacedItem) -> V) -> &[V] {
        let all = self.typed[part]
            .get_or_init(|| Box::new(self.items().map(convert).collect::<Vec<V>>()));
        all.downcast_ref::<Vec<V>>().map_or(&[], Vec::as_slice)
    }
}
