//! Turns places among the rows into slots in the app's data.

use std::{ops::Range, sync::Weak};

use egui::Id;

use super::{
    contents::Contents,
    journal::Journal,
    key::{Key, RowId},
    outline::{Branch, RowGap},
    rows::Rows,
    slot::{Siblings, SiblingsRef, Slot},
};

/// Where in the app's data the items of a collection are.
pub struct Home<K, L> {
    pub list: L,
    /// The item whose children they are.
    pub parent: Option<K>,
    /// The indices that lead to that item, if they are known.
    pub path: smallvec::SmallVec<[usize; 4]>,
    pub collection: Id,
    pub journal: Weak<Journal>,
}

/// Makes the slots of one drag in one collection.
pub struct SlotMaker<'s, 'a, T, K, L> {
    pub rows: &'s mut Rows<'a, T, K>,
    pub home: &'s Home<K, L>,
    /// The items that leave their places, and so cannot be a slot's neighbours.
    pub leaving: Option<&'s Contents<K, L>>,
}

impl<T, K: Key, L: Key> SlotMaker<'_, '_, T, K, L> {
    /// The slot at `gap`, with all that applying a move to it needs.
    pub fn slot(&mut self, gap: RowGap) -> Slot<K, L> {
        let slot = self.bare_slot(gap);
        let parent = gap.parent(self.rows.outline());
        Slot { siblings: siblings(self.rows, self.home, parent), ..slot }
    }

    /// The slot at `gap`, good enough for the app's rules to look at. It allocates nothing.
    pub fn bare_slot(&mut self, gap: RowGap) -> Slot<K, L> {
        let parent = gap.parent(self.rows.outline());
        let neighbours = if gap.into.is_some() { [None; 2] } else { self.neighbours(gap) };
        let mut slot = slot_in(self.rows, self.home, parent);
        put_between(&mut slot, self.rows, neighbours);
        let leaves = |key: &K| {
            self.leaving.is_some_and(|items| items.carries(RowId::of(key), RowId::of(key)))
        };
        match parent {
            Some(folder) if gap.into.is_some() => {
                (slot.index, slot.after) =
                    self.rows.last_child(folder, &leaves).unwrap_or((usize::MAX, None));
            }
            // A filter may hide all items, and what is new then goes after them.
            None if self.rows.len() == 0 => slot.index = self.rows.item_count(),
            // All the rows that show leave, so the place is where they stand among the hidden ones.
            None if neighbours == [None; 2] => slot.index = self.rows.index(0),
            _ => {}
        }
        slot
    }

    /// The nearest rows above and below `gap` that are its siblings and do not leave.
    pub fn neighbours(&mut self, gap: RowGap) -> [Option<usize>; 2] {
        let (leaving, collection) = (self.leaving, self.home.collection);
        staying_neighbours(self.rows, gap, |rows, row| {
            let (hash, id) = rows.hash_and_id(row)?;
            if rows.index(row) == Branch::GONE as usize {
                return Some(row..row + 1);
            }
            let items = leaving.filter(|items| items.carries(hash, id))?;
            // The next row of a tree need not be a sibling.
            Some(if rows.outline().is_tree() {
                row..row + 1
            } else {
                items.run_around(collection, row)
            })
        })
    }
}

/// The nearest siblings above and below `gap` that stay. For a row that leaves, `leaving_run` gives
/// it with any siblings next to it that are known to leave too.
pub(super) fn staying_neighbours<'a, T, K: Key>(
    rows: &mut Rows<'a, T, K>,
    gap: RowGap,
    leaving_run: impl Fn(&mut Rows<'a, T, K>, usize) -> Option<Range<usize>>,
) -> [Option<usize>; 2] {
    let (mut above, mut below) =
        (rows.outline().sibling_above(gap), rows.outline().sibling_below(gap));
    while let Some(run) = above.and_then(|row| leaving_run(rows, row)) {
        above = rows.outline().sibling_above(RowGap { row: run.start, ..gap });
    }
    while let Some(run) = below.and_then(|row| leaving_run(rows, row)) {
        below =
            rows.outline().sibling_below(RowGap { row: rows.outline().end_of(run.end - 1), ..gap });
    }
    [above, below]
}

/// A slot with no neighbours yet, in the folder at the row `parent` or at the top level.
pub(super) fn slot_in<T, K: Key, L: Key>(
    rows: &mut Rows<'_, T, K>,
    home: &Home<K, L>,
    parent: Option<usize>,
) -> Slot<K, L> {
    let parent = parent.map_or_else(|| home.parent.clone(), |row| rows.owned_key(row));
    Slot { parent, ..Slot::end_of(home.list.clone()) }
}

/// Puts `slot` between two rows, which are given from top to bottom.
#[inline]
pub(super) fn put_between<T, K: Key, L>(
    slot: &mut Slot<K, L>,
    rows: &mut Rows<'_, T, K>,
    [above, below]: [Option<usize>; 2],
) {
    let (after, before) = if rows.is_reversed() { (below, above) } else { (above, below) };
    let index = before.map(|row| rows.index(row)).or(after.map(|row| rows.index(row) + 1));
    slot.index = index.unwrap_or(0);
    slot.after = after.and_then(|row| rows.owned_key(row));
    slot.before = before.and_then(|row| rows.owned_key(row));
}

pub(super) fn siblings<T, K: Key, L>(
    rows: &mut Rows<'_, T, K>,
    home: &Home<K, L>,
    parent: Option<usize>,
) -> SiblingsRef {
    let count = parent.map_or(Some(rows.item_count()), |row| {
        rows.last_child(row, &|_| false).map(|(count, _)| count)
    });
    let outline = rows.outline();
    let mut path: Vec<usize> = outline.lineage(parent).map(|row| rows.index(row)).collect();
    path.extend(home.path.iter().rev());
    path.reverse();
    let shown_by =
        (parent.is_none() && !outline.is_tree()).then(|| (home.collection, home.journal.clone()));
    let address = rows.address().filter(|_| parent.is_none());
    Siblings { path, count, address, shown_by, ..Siblings::default() }.into()
}
