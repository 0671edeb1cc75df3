//! The rows of one collection in one pass: the app's data, the order in which it shows, and the
//! ids.

use std::{any::Any, borrow::Cow};

use super::{
    identity::RowIds,
    key::{Key, RowId},
    outline::{Branch, Outline, RowGap},
    realign::realign,
    row_state::RowState,
    source::{Flattened, Source, TreeShape},
    tree_path::TreePath,
};

/// Up to this many rows, tracking their ids costs less than a frame does anyway.
const SMALL: usize = 4096;

/// Which of the top-level items show, and in what order.
#[derive(Default)]
pub struct Order {
    /// The indices of those that show, or `None` for all.
    pub only: Option<Vec<usize>>,
    pub is_reversed: bool,
}

impl Order {
    fn len(&self, items: usize) -> usize {
        self.only.as_ref().map_or(items, Vec::len)
    }

    /// The index of the item that shows as number `row`. It is past the end if there is none.
    #[inline(always)]
    fn index(&self, row: usize, shown: usize) -> usize {
        if row >= shown {
            return usize::MAX;
        }
        let row = if self.is_reversed { shown - 1 - row } else { row };
        self.only.as_ref().map_or(row, |only| only[row])
    }
}

/// What the rows keep from one pass to the next.
pub struct RowBuffers<K> {
    flattened: Flattened<K>,
    pub ids: RowIds,
    /// The position and id of each row that was drawn.
    drawn: Vec<(usize, RowId)>,
}

impl<K> RowBuffers<K> {
    pub fn new(ids: RowIds) -> Self {
        Self {
            flattened: Flattened {
                outline: Outline::default(),
                keys: Vec::new(),
                path: TreePath::default(),
            },
            ids,
            drawn: Vec::new(),
        }
    }
}

/// A row that has kept its id while its key changed.
pub struct Renamed<K> {
    pub old_hash: RowId,
    pub id: RowId,
    pub key: K,
}

/// The rows of a collection, numbered from 0 in the order in which they show.
pub struct Rows<'a, T, K> {
    source: Source<'a, T, K>,
    order: Order,
    buffers: RowBuffers<K>,
    /// The rows that were renamed in this pass.
    pub renamed: Vec<Renamed<K>>,
}

impl<'a, T, K: Key> Rows<'a, T, K> {
    pub fn new(source: Source<'a, T, K>, order: Order, buffers: RowBuffers<K>) -> Self {
        Self { source, order, buffers, renamed: Vec::new() }
    }

    pub fn into_buffers(self) -> RowBuffers<K> {
        self.buffers
    }

    /// Reads the data as a list.
    pub fn read_list(&mut self) {
        self.buffers.flattened.outline = Outline::Flat(self.order.len(self.source.len()));
    }

    /// Reads the data as a tree. Without this, the rows are those of the last pass.
    pub fn read_tree(&mut self, is_open: &mut dyn FnMut(&K, usize) -> bool) {
        let shown = self.order.len(self.source.len());
        let roots = (0..shown).map(|row| self.order.index(row, shown));
        let shape = &mut TreeShape { is_open, is_reversed: self.order.is_reversed };
        self.source.flatten(roots, shape, &mut self.buffers.flattened);
    }

    /// The keys of the folders around `key`, open or not. It leaves the rows to be read again.
    pub fn folders_around(&mut self, key: &K) -> Option<Vec<K>> {
        self.read_tree(&mut |_, _| true);
        let row = (0..self.len()).find(|row| self.own_key(*row).as_deref() == Some(key))?;
        let folders: Vec<usize> = self.outline().lineage(Some(row)).skip(1).collect();
        folders.into_iter().map(|row| self.own_key(row).map(Cow::into_owned)).collect()
    }

    /// Brings the ids up to date with what the app has done to its data. Call it after reading.
    pub fn follow_data(&mut self) {
        let count = self.position_count();
        match self.buffers.ids.tracked().map(<[_]>::len) {
            None if self.is_unkeyed() => self.track(),
            // The app has moved an item, and yet the keys count up as before. So they are
            // positions.
            Some(len) if len == count && self.buffers.ids.is_edited() && self.keys_count_up() => {
                let hashes = self.hashes();
                self.relabel(&hashes);
            }
            Some(len) if len != count || self.buffers.ids.is_edited() => self.reconcile(),
            _ => {}
        }
    }

    #[inline]
    pub fn outline(&self) -> &Outline {
        &self.buffers.flattened.outline
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.outline().len()
    }

    /// How many items the top level has, shown or not.
    pub(super) fn item_count(&self) -> usize {
        self.source.len()
    }

    /// The address of the first top-level item, if the items are a slice.
    pub(super) fn address(&self) -> Option<usize> {
        match &self.source {
            Source::Slice { items, .. } => Some(items.as_ptr().addr()),
            Source::ByKey { .. } => None,
        }
    }

    pub fn is_reversed(&self) -> bool {
        self.order.is_reversed
    }

    pub fn is_unkeyed(&self) -> bool {
        self.source.key_of_id().is_some()
    }

    /// The place by which the source and the ids know the row.
    #[inline(always)]
    fn position(&self, row: usize) -> usize {
        match self.outline() {
            Outline::Flat(shown) => self.order.index(row, *shown),
            Outline::Tree(_) => row,
        }
    }

    fn position_count(&self) -> usize {
        if self.outline().is_tree() { self.len() } else { self.source.len() }
    }

    /// The index of the row's item among its siblings in the app's data.
    #[inline(always)]
    pub fn index(&self, row: usize) -> usize {
        self.outline()
            .branch(row)
            .map_or_else(|| self.position(row), |branch| branch.index as usize)
    }

    /// The part of the row's state that follows from the data alone.
    #[inline(always)]
    pub fn state(&self, row: usize) -> RowState {
        let is_open = self.outline().is_open(row);
        RowState {
            index: self.index(row),
            depth: self.outline().depth(row),
            is_folder: is_open.is_some(),
            is_open: is_open == Some(true),
            ..RowState::default()
        }
    }

    /// Lends the row's item to the app's closure. An item that is read by key carries `state`.
    ///
    /// The row keeps its id if the closure edits its key.
    #[inline(always)]
    pub fn edit<R>(
        &mut self,
        row: usize,
        state: RowState,
        edit: impl FnOnce(&mut T) -> R,
    ) -> Option<R> {
        let position = self.position(row);
        let (inner, hash) = self.source.edit(&mut self.buffers.flattened, position, state, edit)?;
        if hash.is_some_and(|hash| hash != state.key_hash) {
            self.keep_id(position, state.key_hash);
        }
        Some(inner)
    }

    /// Whether the closure of a folder around `row` has moved its item, whose key has this `hash`.
    #[inline(always)]
    pub fn has_shifted(&mut self, row: usize, hash: RowId) -> bool {
        let is_nested = |branch: &Branch| branch.depth > 0 && branch.index != Branch::GONE;
        self.outline().branch(row).is_some_and(is_nested)
            && self.source.is_slice()
            && self.hash_at(row) != hash
    }

    /// Finds the items of `row` and its siblings again. `known` tells the hashes that they had.
    pub fn realign(&mut self, row: usize, known: impl Fn(usize) -> Option<RowId>) {
        if let Some(folder) = self.outline().parent(row) {
            let hashes = self.source.child_hashes(&mut self.buffers.flattened, folder);
            realign(&mut self.buffers.flattened.outline, folder, &hashes, known);
            self.buffers.flattened.path.clear();
            self.buffers.ids.has_changed = true;
        }
    }

    /// Asks one of the app's options about a row.
    #[inline(always)]
    pub fn ask<R>(&mut self, row: usize, option: impl FnOnce(&T) -> R) -> Option<R> {
        let (position, state) = (self.position(row), self.state(row));
        self.source.item(&mut self.buffers.flattened, position, state).map(|item| option(item))
    }

    #[inline(always)]
    fn own_key(&mut self, row: usize) -> Option<Cow<'_, K>> {
        let position = self.position(row);
        self.source.key(&mut self.buffers.flattened, position)
    }

    #[inline(always)]
    pub fn key(&mut self, row: usize) -> Option<Cow<'_, K>> {
        match self.source.key_of_id() {
            Some(key_of_id) => self.id(row).map(|id| Cow::Owned(key_of_id(id))),
            None => self.own_key(row),
        }
    }

    pub fn owned_key(&mut self, row: usize) -> Option<K> {
        self.key(row).map(Cow::into_owned)
    }

    #[inline(always)]
    pub fn holds_children(&mut self, row: usize) -> bool {
        let position = self.position(row);
        self.source.holds_children(&self.buffers.flattened, position)
    }

    /// How many children the row's item has, and the last one that does not `leave`.
    pub(super) fn last_child(
        &mut self,
        row: usize,
        leaves: &dyn Fn(&K) -> bool,
    ) -> Option<(usize, Option<K>)> {
        let position = self.position(row);
        self.source.last_child(&mut self.buffers.flattened, position, leaves)
    }

    #[inline(always)]
    fn hash_at(&mut self, position: usize) -> RowId {
        self.source
            .key(&mut self.buffers.flattened, position)
            .map_or(RowId::default(), |key| RowId::of(&*key))
    }

    fn hashes(&mut self) -> Vec<RowId> {
        (0..self.position_count()).map(|position| self.hash_at(position)).collect()
    }

    /// The hash of the row's key, and the row's id.
    #[inline(always)]
    pub fn hash_and_id(&mut self, row: usize) -> Option<(RowId, RowId)> {
        let position = (row < self.len()).then(|| self.position(row))?;
        let hash = self.hash_at(position);
        let Some(tracked) = self.buffers.ids.tracked() else { return Some((hash, hash)) };
        if tracked.get(position).is_none_or(|row| row.hash != hash) {
            self.reconcile();
        }
        Some((hash, self.buffers.ids.tracked()?.get(position)?.id))
    }

    #[inline(always)]
    pub fn id(&mut self, row: usize) -> Option<RowId> {
        self.hash_and_id(row).map(|(_, id)| id)
    }

    /// The row with this id, which was last seen at `hint`.
    pub fn find(&mut self, id: RowId, hint: usize) -> Option<usize> {
        // An equal row may have taken that place, which only the folders around it would show.
        let mut folder = self.outline().parent(hint).filter(|_| self.has_equal(hint));
        while let Some(row) = folder {
            self.id(row);
            folder = self.outline().parent(row);
        }
        std::iter::once(hint).chain(0..self.len()).find(|row| self.id(*row) == Some(id))
    }

    /// Whether another row of this collection is known to have a key equal to this row's.
    pub fn has_equal(&self, row: usize) -> bool {
        let tracked = self.buffers.ids.tracked().and_then(|rows| rows.get(self.position(row)));
        tracked.is_some_and(|row| row.has_equal)
    }

    /// Whether a row with an equal key may be another item. Two collections that are read by key
    /// may show one and the same item, but two slices hold different ones.
    pub fn needs_id(&self, row: usize) -> bool {
        !self.is_unkeyed() && (self.source.is_slice() || self.has_equal(row))
    }

    /// Whether a change of the app's has made the row with this id hard to tell from an equal one.
    pub fn is_unsure(&self, id: RowId) -> bool {
        self.buffers.ids.unsure.contains(&id)
    }

    /// Notes that the drags have followed all changes so far.
    pub fn forget_changes(&mut self) {
        self.buffers.ids.has_changed = false;
        self.buffers.ids.unsure = ahash::HashSet::default();
    }

    /// Whether the app's data has been found to have changed since the drags last followed it.
    pub fn has_changed(&self) -> bool {
        self.buffers.ids.has_changed
    }

    /// The ids of all tracked rows, shown or not.
    pub fn tracked_ids(&self) -> ahash::HashSet<RowId> {
        self.buffers.ids.tracked().into_iter().flatten().map(|row| row.id).collect()
    }

    pub fn is_tracked(&self) -> bool {
        self.buffers.ids.tracked().is_some()
    }

    /// How many items the top level has, and the indices of those that show, if not all do.
    pub fn roots(&self) -> (usize, Option<&[usize]>) {
        (self.source.len(), self.order.only.as_deref())
    }

    /// The position, from 1, that an item would get at `gap`, and how many siblings there would be.
    /// `home` is the row that it leaves.
    pub fn position_at(&mut self, gap: RowGap, home: Option<usize>) -> (usize, usize) {
        let outline = self.outline();
        let home = home.filter(|home| outline.parent(*home) == gap.parent(outline));
        let (above, below) = match gap.into {
            Some(folder) => (self.last_child(folder, &|_| false).map_or(0, |(count, _)| count), 0),
            None => outline.sibling_counts(gap),
        };
        let is_above = home.is_some_and(|home| home < gap.row || gap.into.is_some());
        (above + usize::from(!is_above), above + below + usize::from(home.is_none()))
    }

    /// Makes sure that rows whose keys have one of the `chosen` hashes have ids of their own.
    ///
    /// Equal keys are otherwise noticed only when both rows are drawn.
    pub fn tell_apart(&mut self, chosen: &ahash::HashSet<RowId>) {
        if self.buffers.ids.tracked().is_some() {
            return;
        }
        let count = self.position_count();
        // Numbers that are paired with items may be their positions, which only tracking can find
        // out.
        let is_needed = count <= SMALL
            || size_of::<T>() > size_of::<K>() && self.source.is_slice() && self.keys_count_up()
            || match (chosen.len(), chosen.iter().next()) {
                (1, Some(only)) => {
                    (0..count).filter(|position| self.hash_at(*position) == *only).count() > 1
                }
                (0, _) => false,
                _ => {
                    (0..count).filter(|position| chosen.contains(&self.hash_at(*position))).count()
                        > chosen.len()
                }
            };
        if is_needed {
            self.track();
        }
    }

    /// Begins to track the rows, unless that is done already.
    #[cold]
    pub fn track(&mut self) {
        if self.buffers.ids.tracked().is_none() {
            let hashes = self.hashes();
            self.buffers.ids.track(&hashes, self.buffers.drawn.iter().copied());
            self.buffers.ids.places = self.outline().places(&hashes);
        }
    }

    #[cold]
    fn reconcile(&mut self) {
        let hashes = self.hashes();
        let places = self.outline().places(&hashes);
        self.buffers.ids.reconcile(&hashes, places);
    }

    /// Keeps each id at its position though the keys now have these hashes, and notes the renamed
    /// rows.
    #[cold]
    fn relabel(&mut self, hashes: &[RowId]) {
        let tracked = self.buffers.ids.tracked().into_iter().flatten();
        for (position, (old, _)) in
            tracked.zip(hashes).enumerate().filter(|(_, (old, hash))| old.hash != **hash)
        {
            let key = self.source.key(&mut self.buffers.flattened, position).map(Cow::into_owned);
            self.renamed.extend(key.map(|key| Renamed { old_hash: old.hash, id: old.id, key }));
        }
        self.buffers.ids.relabel(hashes);
        self.buffers.ids.places = self.outline().places(hashes);
    }

    /// Whether the keys are integers of which each is one more than the last.
    fn keys_count_up(&mut self) -> bool {
        let count = self.position_count();
        let mut number = |position| {
            let key = self.source.key(&mut self.buffers.flattened, position)?;
            let key: &dyn Any = &*key;
            (key.downcast_ref::<usize>().map(|key| *key as u64))
                .or_else(|| key.downcast_ref::<u64>().copied())
                .or_else(|| key.downcast_ref::<u32>().map(|key| u64::from(*key)))
                .or_else(|| key.downcast_ref::<i32>().map(|key| *key as u64))
        };
        number(0).is_some_and(|first| {
            (1..count).all(|position| number(position) == Some(first.wrapping_add(position as u64)))
        })
    }

    /// Notes which rows are drawn in this pass, and with what ids.
    pub fn set_drawn(&mut self, rows: impl Iterator<Item = (usize, RowId)>) {
        let mut drawn = std::mem::take(&mut self.buffers.drawn);
        drawn.clear();
        drawn.extend(rows.map(|(row, id)| (self.position(row), id)));
        self.buffers.drawn = drawn;
    }

    /// Gives a row a new id, since a row of another collection has its own.
    pub fn replace_id(&mut self, row: usize) -> RowId {
        self.track();
        self.buffers.ids.replace_id(self.position(row))
    }

    /// Lets a row keep its id, though its key no longer has the hash `old_hash`.
    #[cold]
    fn keep_id(&mut self, position: usize, old_hash: RowId) {
        if self.buffers.ids.tracked().is_none() {
            let mut hashes = self.hashes();
            hashes[position] = old_hash;
            let shown =
                [(position, old_hash)].into_iter().chain(self.buffers.drawn.iter().copied());
            self.buffers.ids.track(&hashes, shown);
        }
        let mut hashes: Vec<_> =
            self.buffers.ids.tracked().into_iter().flatten().map(|row| row.hash).collect();
        hashes[position] = self.hash_at(position);
        self.relabel(&hashes);
    }
}
