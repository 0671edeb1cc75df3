//! The slots that dragged items are taken from.

use ahash::HashMap;

use super::{
    key::Key,
    outline::RowGap,
    rows::Rows,
    slot::{SiblingsRef, Slot},
    slot_maker::{Home, put_between, siblings, slot_in, staying_neighbours},
};

/// Makes the origins of some rows that leave together.
pub struct Origins<K, L> {
    first: usize,
    /// For each row from `first` on: whether it leaves.
    leaves: Vec<bool>,
    siblings: HashMap<Option<usize>, SiblingsRef>,
    last: Option<Slot<K, L>>,
    /// The row of the last slot's parent, and the first row after its run of leaving rows.
    /// The rows of a run have the same neighbours, and finding those takes a walk along it.
    run: (Option<usize>, usize),
}

impl<K: Key, L: Key> Origins<K, L> {
    /// The `rows` must ascend.
    pub fn new(rows: &[usize]) -> Self {
        let first = rows.first().copied().unwrap_or(0);
        let mut leaves = vec![false; rows.last().map_or(0, |last| last + 1 - first)];
        for row in rows {
            leaves[row - first] = true;
        }
        Self { first, leaves, siblings: HashMap::default(), last: None, run: (None, 0) }
    }

    /// The origin of `row`, which must come after the last one that was asked for.
    pub fn of<T>(
        &mut self,
        row: usize,
        rows: &mut Rows<'_, T, K>,
        home: &Home<K, L>,
    ) -> &Slot<K, L> {
        let parent = rows.outline().parent(row);
        if self.run.0 != parent {
            (self.last, self.run) = (None, (parent, 0));
        }
        let slot = self.last.get_or_insert_with(|| {
            let siblings =
                self.siblings.entry(parent).or_insert_with(|| siblings(rows, home, parent));
            Slot { siblings: siblings.clone(), ..slot_in(rows, home, parent) }
        });
        if row >= self.run.1 {
            let gap = RowGap::before(row, rows.outline());
            let neighbours = staying_neighbours(rows, gap, |_, row| {
                self.leaves.get(row.wrapping_sub(self.first))?.then_some(row..row + 1)
            });
            self.run.1 = neighbours[1].unwrap_or(usize::MAX);
            put_between(slot, rows, neighbours);
        }
        slot.index = rows.index(row);
        slot
    }
}
