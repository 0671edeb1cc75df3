//! The items that one drag carries.

use std::ops::Range;

use ahash::{HashMap, HashSet};
use egui::Id;

use super::{
    key::{Key, RowId},
    slot::Slot,
};

/// A search for the end of a run of carried rows leaps over runs of at least this many.
const LONG_RUN: usize = 64;

/// Which row one carried item is.
#[derive(Clone, Copy, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub struct DraggedRow {
    pub id: RowId,
    /// The hash of its key, if every row with that key shows the same item.
    pub shared_hash: Option<RowId>,
    /// The collection and the row at which it was last seen.
    pub collection: Id,
    pub row: usize,
    pub has_equal: bool,
    pub is_folder: bool,
    pub is_unkeyed: bool,
    /// Whether its collection has been shown without it.
    pub is_missing: bool,
}

/// The carried items, in the order in which they were shown. The three lists run side by side.
#[derive(Clone)]
pub struct Contents<K, L> {
    pub keys: Vec<K>,
    pub origins: Vec<Slot<K, L>>,
    pub rows: Vec<DraggedRow>,
    /// The selected rows that go along inside a carried one: the id of that, and their own key
    /// and id.
    pub inside: Vec<(RowId, K, RowId)>,
    ids: HashSet<RowId>,
    shared_hashes: HashSet<RowId>,
    /// The hashes of the keys that differ from their rows' ids.
    other_hashes: HashSet<RowId>,
    /// How many of the items come from each list and parent.
    counts: HashMap<(L, Option<K>), usize>,
    /// The long runs of neighbouring rows, each with its collection. The last may still be short.
    runs: Vec<(Id, Range<usize>)>,
    pub has_folder: bool,
}

impl<K, L> Default for Contents<K, L> {
    fn default() -> Self {
        let (ids, shared_hashes, other_hashes, counts) = Default::default();
        Self {
            keys: Vec::new(),
            origins: Vec::new(),
            rows: Vec::new(),
            inside: Vec::new(),
            ids,
            shared_hashes,
            other_hashes,
            counts,
            runs: Vec::new(),
            has_folder: false,
        }
    }
}

impl<K: Key, L: Key> Contents<K, L> {
    pub fn reserve(&mut self, count: usize) {
        self.keys.reserve(count);
        self.origins.reserve(count);
        self.rows.reserve(count);
        self.ids.reserve(count);
    }

    /// Adds an item, unless another row has brought it already.
    pub fn push(&mut self, key: K, origin: Slot<K, L>, row: DraggedRow) {
        if row.shared_hash.is_none_or(|hash| self.shared_hashes.insert(hash))
            && self.ids.insert(row.id)
        {
            self.has_folder |= row.is_folder;
            self.other_hashes.extend(Some(RowId::of(&key)).filter(|hash| *hash != row.id));
            *self.counts.entry((origin.list.clone(), origin.parent.clone())).or_default() += 1;
            self.extend_runs(row);
            self.keys.push(key);
            self.origins.push(origin);
            self.rows.push(row);
        }
    }

    fn extend_runs(&mut self, DraggedRow { collection, row, is_missing, .. }: DraggedRow) {
        match self.runs.last_mut() {
            _ if is_missing => {}
            Some((own, run)) if (*own, run.end) == (collection, row) => run.end += 1,
            Some(last) if last.1.len() < LONG_RUN => *last = (collection, row..row + 1),
            _ => self.runs.push((collection, row..row + 1)),
        }
    }

    /// Carried rows around the carried `row` of a collection, as they lay when they were last seen.
    pub fn run_around(&self, collection: Id, row: usize) -> Range<usize> {
        let is_around = |(own, run): &&(Id, Range<usize>)| *own == collection && run.contains(&row);
        self.runs.iter().find(is_around).map_or(row..row + 1, |(_, run)| run.clone())
    }

    /// Whether the drag carries the item of the row that has this hash and id.
    #[inline]
    pub fn carries(&self, hash: RowId, id: RowId) -> bool {
        match &self.rows[..] {
            [only] => only.id == id || only.shared_hash == Some(hash),
            _ => self.ids.contains(&id) || self.shared_hashes.contains(&hash),
        }
    }

    pub fn contains(&self, key: &K) -> bool {
        let hash = RowId::of(key);
        // A row whose key has been edited keeps the hash of the old key as its id.
        self.other_hashes.contains(&hash)
            || self.ids.contains(&hash) && (self.other_hashes.is_empty() || self.keys.contains(key))
    }

    /// How many of the items are siblings of `slot` already.
    pub fn count_among(&self, slot: &Slot<K, L>) -> usize {
        self.counts.get(&(slot.list.clone(), slot.parent.clone())).copied().unwrap_or(0)
    }

    /// Whether item number `index` is known to have this key, origin and row already.
    pub fn has_at(&self, index: usize, key: &K, origin: &Slot<K, L>, row: DraggedRow) -> bool {
        let known = self.rows[index];
        known == DraggedRow { has_equal: row.has_equal || known.has_equal, ..row }
            && self.keys[index] == *key
            && self.origins[index].is_identical(origin)
    }

    /// The key and the origin of one item, and whether it has equals.
    pub fn item(&self, index: usize) -> (K, Slot<K, L>, bool) {
        (self.keys[index].clone(), self.origins[index].clone(), self.rows[index].has_equal)
    }

    pub fn items(&self) -> impl Iterator<Item = (K, Slot<K, L>, bool)> {
        (0..self.keys.len()).map(|index| self.item(index))
    }
}
