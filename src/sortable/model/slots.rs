//! Turns places among the rows into slots in the app's data.

use std::sync::Weak;

use ahash::HashMap;
use egui::Id;

use super::{
    item::{Key, RowId},
    journal::Journal,
    outline::RowGap,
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
    /// Whether the row with a hash and an id leaves its place, and so cannot be a slot's neighbour.
    pub leaves: &'s dyn Fn(RowId, RowId) -> bool,
}

impl<T, K: Key, L: Key> SlotMaker<'_, '_, T, K, L> {
    /// The slot at `gap`, with all that applying a move to it needs.
    pub fn slot(&mut self, gap: RowGap) -> Slot<K, L> {
        let slot = self.bare_slot(gap);
        Slot { siblings: self.siblings(gap.parent(self.rows.outline())), ..slot }
    }

    /// The slot at `gap`, good enough for the app's rules to look at. It allocates nothing.
    pub fn bare_slot(&mut self, gap: RowGap) -> Slot<K, L> {
        let parent = gap.parent(self.rows.outline());
        let neighbours = if gap.into.is_some() { [None; 2] } else { self.neighbours(gap) };
        let mut slot = self.between(parent, neighbours);
        let leaves = |key: &K| (self.leaves)(RowId::of(key), RowId::of(key));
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
        let mut neighbours = [None; 2];
        let (mut above, mut below) = (gap, gap);
        while let Some(row) = self.rows.outline().sibling_above(above) {
            if !self.is_leaving(row) {
                neighbours[0] = Some(row);
                break;
            }
            above.row = row;
        }
        while let Some(row) = self.rows.outline().sibling_below(below) {
            if !self.is_leaving(row) {
                neighbours[1] = Some(row);
                break;
            }
            below.row = self.rows.outline().end_of(row);
        }
        neighbours
    }

    fn is_leaving(&mut self, row: usize) -> bool {
        self.rows.hash_and_id(row).is_some_and(|(hash, id)| (self.leaves)(hash, id))
    }

    /// The slot between two rows, which are given from top to bottom.
    fn between(&mut self, parent: Option<usize>, mut neighbours: [Option<usize>; 2]) -> Slot<K, L> {
        if self.rows.is_reversed() {
            neighbours.reverse();
        }
        let [after, before] = neighbours;
        let index =
            before.map(|row| self.rows.index(row)).or(after.map(|row| self.rows.index(row) + 1));
        Slot {
            list: self.home.list.clone(),
            parent: parent.map_or_else(|| self.home.parent.clone(), |row| self.rows.owned_key(row)),
            after: after.and_then(|row| self.rows.owned_key(row)),
            before: before.and_then(|row| self.rows.owned_key(row)),
            index: index.unwrap_or(0),
            siblings: SiblingsRef::default(),
        }
    }

    fn siblings(&mut self, parent: Option<usize>) -> SiblingsRef {
        let count = parent.map_or(Some(self.rows.item_count()), |row| {
            self.rows.last_child(row, &|_| false).map(|(count, _)| count)
        });
        let outline = self.rows.outline();
        let mut path: Vec<usize> =
            outline.lineage(parent).map(|row| self.rows.index(row)).collect();
        path.extend(self.home.path.iter().rev());
        path.reverse();
        let shown_by = (parent.is_none() && !outline.is_tree())
            .then(|| (self.home.collection, self.home.journal.clone()));
        Siblings { path, count, shown_by, ..Siblings::default() }.into()
    }

    /// The slots that the items of `rows`, which ascend and all leave, are taken from.
    pub fn origins(&mut self, rows: &[usize]) -> Vec<Slot<K, L>> {
        let mut siblings: HashMap<Option<usize>, SiblingsRef> = HashMap::default();
        // The rows of a run have the same neighbours, and finding those takes a walk along it.
        let mut run: Option<(usize, Option<usize>, Slot<K, L>)> = None;
        let origin = |&row: &usize| {
            let parent = self.rows.outline().parent(row);
            run.take_if(|(end, run_parent, _)| row >= *end || *run_parent != parent);
            let (_, _, slot) = run.get_or_insert_with(|| {
                let neighbours = self.neighbours(RowGap::before(row, self.rows.outline()));
                let siblings =
                    siblings.entry(parent).or_insert_with(|| self.siblings(parent)).clone();
                (
                    neighbours[1].unwrap_or(usize::MAX),
                    parent,
                    Slot { siblings, ..self.between(parent, neighbours) },
                )
            });
            Slot { index: self.rows.index(row), ..slot.clone() }
        };
        rows.iter().map(origin).collect()
    }
}
