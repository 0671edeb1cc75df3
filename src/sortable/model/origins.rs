//! The slots that items are taken from, and what all slots of a collection know of their siblings.

use std::sync::Arc;

use ahash::HashMap;

use super::{
    any_key::AnyKey,
    carried::PlacedItem,
    change::{Ancestor, AnySlot, Facts, Siblings, Slot},
    home::{Home, Reach},
    identity::{Census, Twins},
    key::{RowId, RowIdSet},
    rows::Rows,
    walk::unique_in_tree,
};

/// Describes the `Vec`s of siblings in one collection.
pub struct Describer {
    way: (Siblings, bool),
    census: Arc<Census>,
    /// The hashes of all the keys that are to be ranked.
    wanted: RowIdSet,
    by_level: HashMap<usize, Twins>,
    /// The wanted hashes that are known to be in no other folder.
    unique: RowIdSet,
}

impl Describer {
    /// Prepares to rank the `wanted` keys, and the `folders` at these rows with all around them.
    /// Only if it `is_final` is the whole tree searched for equal keys.
    pub fn new(
        rows: &mut Rows<'_>,
        home: &Home<'_>,
        mut wanted: RowIdSet,
        folders: impl Iterator<Item = usize>,
        is_final: bool,
    ) -> Self {
        let (census, mut seen) = (rows.census(), ahash::HashSet::default());
        for folder in folders {
            let around = rows.outline().lineage(Some(folder)).take_while(|row| seen.insert(*row));
            wanted.extend(around.filter_map(|row| census.hashes.get(rows.reader.position(row))));
        }
        let is_whole_tree = is_final && home.reach == Reach::Top && rows.outline().is_tree();
        let unique = if is_whole_tree {
            unique_in_tree(&mut rows.reader, &wanted)
        } else {
            RowIdSet::default()
        };
        Self { way: home.way(), census, wanted, by_level: HashMap::default(), unique }
    }

    pub fn twins_among(&self, hashes: &[RowId]) -> Twins {
        Twins::of(hashes, |hash| self.wanted.contains(hash))
    }

    fn twins(&mut self, level: usize) -> &Twins {
        let of = || Twins::of(self.census.siblings(level), |hash| self.wanted.contains(hash));
        self.by_level.entry(level).or_insert_with(of)
    }

    /// Describes the `count` children of the folder at a row, or those of the top level. `leaves`
    /// tells by an index whether that child is on its way out.
    pub fn siblings(
        &mut self,
        rows: &mut Rows<'_>,
        folder: Option<usize>,
        count: Option<usize>,
        leaves: impl Fn(&Rows<'_>, usize) -> bool,
    ) -> Siblings {
        let (mut siblings, mut is_whole) = self.way.clone();
        let around: Vec<usize> = rows.outline().lineage(folder).collect();
        for row in around.into_iter().rev() {
            let (index, level) =
                (rows.reader.index(row), self.census.level_of(rows.reader.position(row)));
            siblings.path.push(index);
            let Some(key) = rows.key(row).filter(|_| level < self.census.levels.len()) else {
                is_whole = false;
                continue;
            };
            let rank = self.twins(level).rank(key.hash, index);
            siblings.ancestors.push(Ancestor { fingerprint: key.fingerprint(), rank });
            siblings.is_parent_unique = self.unique.contains(&key.hash);
        }
        if !is_whole {
            siblings.ancestors.clear();
        }
        if let Some(count) = count.filter(|count| *count > 1 && rows.reader.kind.is_view()) {
            let mut staying = (0..count).filter(|index| !leaves(rows, *index));
            let ends = staying.next().zip(staying.next_back()).unwrap_or((0, count - 1));
            let [first, last] = [ends.0, ends.1].map(|index| rows.child_key(folder, index));
            siblings.ends =
                first.zip(last).map(|(first, last)| [first.fingerprint(), last.fingerprint()]);
        }
        Siblings { count, ..siblings }
    }
}

/// A slot with no neighbours yet, in the folder at a row or at the top level.
pub fn slot_in(rows: &mut Rows<'_>, home: &Home<'_>, folder: Option<usize>) -> AnySlot {
    let parent = folder.map_or_else(|| home.parent.clone(), |row| rows.key(row));
    Slot { parent, ..Slot::end_of(home.list.clone()) }
}

/// Describes the items at `positions`, which ascend and leave together. Those in closed folders are
/// left out.
pub fn place_items(
    rows: &mut Rows<'_>,
    home: &Home<'_>,
    positions: &[usize],
    is_final: bool,
) -> Vec<PlacedItem> {
    if positions.is_empty() {
        return Vec::new();
    }
    let census = rows.census();
    let positions = &positions[..positions.partition_point(|at| *at < census.open_hashes().len())];
    let by_level = || positions.chunk_by(|a, b| census.level_of(*a) == census.level_of(*b));
    let near = positions.iter().flat_map(|at| at.saturating_sub(1)..=at + 1);
    let wanted: RowIdSet = near.filter_map(|at| census.hashes.get(at)).copied().collect();
    let folders: Vec<usize> =
        by_level().filter_map(|own| rows.reader.folder_of(census.level_of(own[0]))).collect();
    let mut describer = Describer::new(rows, home, wanted, folders.into_iter(), is_final);
    let in_all = (census.levels.len() > 1).then(|| describer.twins_among(&census.hashes));

    let (mut items, mut shown_at) =
        (Vec::with_capacity(positions.len()), rows.reader.rows_at(positions).into_iter());
    for own in by_level() {
        let level = census.level_of(own[0]);
        let (start, hashes, folder) = (
            census.levels[level].start as usize,
            census.siblings(level),
            rows.reader.folder_of(level),
        );
        let leaves = |_: &Rows<'_>, index: usize| own.binary_search(&(start + index)).is_ok();
        let siblings = Arc::new(describer.siblings(rows, folder, Some(hashes.len()), leaves));
        let blank = slot_in(rows, home, folder);
        for run in own.chunk_by(|a, b| a + 1 == *b) {
            let (first, end) = (run[0] - start, run[0] - start + run.len());
            let neighbours = [first.checked_sub(1), Some(end).filter(|end| *end < hashes.len())];
            let [after, before]: [Option<AnyKey>; 2] =
                neighbours.map(|index| rows.child_key(folder, index?));
            for (index, row) in (first..end).zip(&mut shown_at) {
                let key = match row {
                    Some(row) => rows.key(row),
                    None => rows.child_key(folder, index),
                };
                let (Some(key), Some(pin)) = (key, rows.roster.pin(start + index)) else {
                    continue;
                };
                let twins = describer.twins(level);
                let facts = Facts::ranked(
                    &siblings,
                    hashes,
                    twins,
                    [Some(index), neighbours[0], neighbours[1]],
                );
                let is_only = in_all.as_ref().unwrap_or(twins).indices(key.hash).len() == 1;
                let outline = rows.outline();
                items.push(PlacedItem {
                    id: pin.id,
                    collection: home.collection,
                    rows: row.map(|row| row..outline.end_of(row)),
                    origin: Slot {
                        after: after.clone(),
                        before: before.clone(),
                        index,
                        facts,
                        ..blank.clone()
                    },
                    has_equal: !describer.unique.contains(&key.hash),
                    is_only,
                    is_view: is_only && rows.reader.kind.is_view(),
                    // A list does not tell which of its items are folders in a tree elsewhere.
                    is_folder: !outline.is_tree()
                        || row.is_none_or(|row| outline.is_open(row).is_some()),
                    is_locked: false,
                    is_away: false,
                    key,
                });
            }
        }
    }
    items
}
