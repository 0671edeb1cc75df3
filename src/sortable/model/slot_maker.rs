//! Turns gaps among the rows into slots in the app's data.

use std::{ops::Range, sync::Arc};

use super::{
    carried::Carried,
    change::{AnySlot, Facts},
    home::Home,
    identity::Arrival,
    key::{RowId, RowIdSet},
    origins::{Describer, slot_in},
    outline::RowGap,
    rows::Rows,
};

/// The slot of a drop, with all that a move to it needs.
pub struct Destination {
    pub slot: AnySlot,
    /// Whether the data there runs against the order in which it shows.
    pub is_reversed: bool,
    /// The hashes of the slot's siblings, if they can be read.
    pub siblings: Option<Vec<RowId>>,
    pub arrival: Arrival,
}

/// Makes the slots of one drag in one collection.
pub struct SlotMaker<'s, 'a> {
    pub rows: &'s mut Rows<'a>,
    pub home: &'s Home<'a>,
    /// The items that leave their places, and so cannot be a slot's neighbours.
    pub leaving: Option<&'s Carried>,
}

/// A slot by the indices of its neighbours.
struct Between {
    folder: Option<usize>,
    after: Option<usize>,
    before: Option<usize>,
    index: usize,
    is_reversed: bool,
}

impl SlotMaker<'_, '_> {
    /// The slot at `gap`, good enough for the app's rules to look at.
    pub fn bare_slot(&mut self, gap: RowGap) -> AnySlot {
        let between = self.between(gap);
        self.name(&between)
    }

    /// The slot at `gap`, which can be found again unless its neighbours have equal keys.
    pub fn slot(&mut self, gap: RowGap) -> AnySlot {
        let between = self.between(gap);
        let mut describer = Describer::new(
            self.rows,
            self.home,
            RowIdSet::default(),
            between.folder.into_iter(),
            false,
        );
        let count = between
            .folder
            .map_or(Some(self.rows.reader.item_count), |row| self.rows.reader.child_count(row));
        let siblings = describer.siblings(self.rows, between.folder, count, |_, _| false);
        AnySlot { facts: Facts::unranked(siblings), ..self.name(&between) }
    }

    pub fn destination(&mut self, gap: RowGap) -> Destination {
        let mut between = self.between(gap);
        let (folder, leaving) = (between.folder, self.leaving);
        let mut hashes = Vec::new();
        let count = match self.rows.reader.level_in(folder) {
            Some(level) => {
                Some((hashes.extend(self.rows.census().siblings(level)), hashes.len()).1)
            }
            None => self
                .rows
                .reader
                .children(folder, 0..usize::MAX, &mut |key| hashes.push(key.key_hash())),
        };
        let leaves = |rows: &Rows<'_>, index: usize| {
            child_leaves(rows, leaving, folder, index, hashes[index])
        };
        if let (Some(after), None) = (between.after, between.before) {
            // The end of a page is not that of its list.
            between.before = (after + 1..hashes.len()).find(|index| !leaves(self.rows, *index));
            between.index = between.before.unwrap_or(between.index);
        }
        let [after, before] = [between.after, between.before]
            .map(|index| index.filter(|index| *index < hashes.len()));
        let wanted = [after, before].into_iter().flatten().map(|index| hashes[index]).collect();
        let mut describer = Describer::new(self.rows, self.home, wanted, folder.into_iter(), true);
        let siblings = Arc::new(describer.siblings(self.rows, folder, count, leaves));
        let facts = Facts::ranked(
            &siblings,
            &hashes,
            &describer.twins_among(&hashes),
            [None, after, before],
        );
        Destination {
            slot: AnySlot { facts, ..self.name(&between) },
            is_reversed: between.is_reversed,
            siblings: count.map(|_| hashes),
            arrival: Arrival {
                folder: folder.map(|row| self.rows.reader.position(row)),
                index: between.index,
            },
        }
    }

    /// The position, from 1, that an item would get at `gap`, and how many siblings there would be.
    /// `home` is the row that it leaves.
    pub fn position_at(&mut self, gap: RowGap, home: Option<usize>) -> (usize, usize) {
        let outline = self.rows.outline();
        let home = home.filter(|home| outline.parent(*home) == gap.parent(outline));
        let (above, below) = match gap.into {
            Some(folder) => (self.rows.reader.child_count(folder).unwrap_or(0), 0),
            None => outline.sibling_counts(gap),
        };
        let is_above = home.is_some_and(|home| home < gap.row || gap.into.is_some());
        (above + usize::from(!is_above), above + below + usize::from(home.is_none()))
    }

    fn name(&mut self, between: &Between) -> AnySlot {
        let [after, before] = [between.after, between.before]
            .map(|index| self.rows.child_key(between.folder, index?));
        AnySlot {
            after,
            before,
            index: between.index,
            ..slot_in(self.rows, self.home, between.folder)
        }
    }

    fn between(&mut self, gap: RowGap) -> Between {
        let folder = gap.parent(self.rows.outline());
        let mut is_reversed = self.rows.reader.shape.order.is_reversed;
        if let Some(row) = gap.into {
            let count = self.rows.reader.child_count(row);
            let after = (0..count.unwrap_or(0)).rfind(|index| {
                let hash =
                    self.rows.child_key(folder, *index).map(|key| key.hash).unwrap_or_default();
                !child_leaves(self.rows, self.leaving, folder, *index, hash)
            });
            return Between {
                folder,
                after,
                before: None,
                index: count.unwrap_or(usize::MAX),
                is_reversed,
            };
        }
        let [above, below] = self.neighbours(gap).map(|row| Some(self.rows.reader.index(row?)));
        let (reader, order) = (&self.rows.reader, &self.rows.reader.shape.order);
        if let Some(shown) =
            order.only.as_ref().map(Vec::len).filter(|shown| *shown > 1 && folder.is_none())
        {
            let (upper, lower) =
                above.zip(below).unwrap_or((order.index(0, shown), order.index(shown - 1, shown)));
            is_reversed = upper > lower;
        }
        let (after, before) = if is_reversed { (below, above) } else { (above, below) };
        let index = before.or(after.map(|index| index + 1)).unwrap_or_else(|| match folder {
            Some(_) => 0,
            // A filter may hide all items, and what is new then goes after them. If all that show
            // leave, the place is where they stand among the hidden ones.
            None => reader.index(0).min(reader.item_count),
        });
        Between { folder, after, before, index, is_reversed }
    }

    /// The nearest rows above and below `gap` that are its siblings and do not leave.
    pub fn neighbours(&mut self, gap: RowGap) -> [Option<usize>; 2] {
        let outline = self.rows.outline();
        let (mut above, mut below) = (outline.sibling_above(gap), outline.sibling_below(gap));
        while let Some(run) = above.and_then(|row| self.leaving_run(row)) {
            above = self.rows.outline().sibling_above(RowGap { row: run.start, ..gap });
        }
        while let Some(run) = below.and_then(|row| self.leaving_run(row)) {
            let outline = self.rows.outline();
            below = outline.sibling_below(RowGap { row: outline.end_of(run.end - 1), ..gap });
        }
        [above, below]
    }

    /// If `row` leaves: that row, with any siblings next to it that are known to leave too.
    fn leaving_run(&mut self, row: usize) -> Option<Range<usize>> {
        let carried = self.leaving.filter(|carried| carried.has_row(self.rows, row))?;
        // The next row of a tree need not be a sibling.
        Some(if self.rows.outline().is_tree() {
            row..row + 1
        } else {
            carried.run_around(self.home.collection, row)
        })
    }
}

/// Whether the child at `index` of the folder at a row, whose key has this hash, leaves.
fn child_leaves(
    rows: &Rows<'_>,
    leaving: Option<&Carried>,
    folder: Option<usize>,
    index: usize,
    hash: RowId,
) -> bool {
    let level = rows.reader.level_in(folder).map(|level| rows.reader.shape.levels[level]);
    let pin = level.and_then(|level| rows.roster.pin(level.start as usize + index));
    leaving.is_some_and(|carried| carried.has(hash, pin.map(|pin| pin.id), rows))
}
