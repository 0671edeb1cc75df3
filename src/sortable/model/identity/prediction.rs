//! What a collection's data will be if the app applies a move.
//!
//! A move passes equal keys by each other, which the rule alone could not follow. If the keys then
//! are exactly as predicted, and were not so before, the move has been applied.

use ahash::HashSet;

use super::census::Census;
use crate::sortable::model::{RowId, RowIdSet};

/// Where a predicted row comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Position(usize),
    /// It is the row with this id in another collection.
    Elsewhere(RowId),
}

/// Where a move puts its items in one collection.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// The position of the folder, or `None` for the top level.
    pub folder: Option<usize>,
    pub index: usize,
}

pub struct PredictedLevel {
    /// The number of the level in the census before the move.
    pub level: usize,
    pub hashes: Vec<RowId>,
    pub origins: Vec<Origin>,
}

#[derive(Default)]
pub struct Prediction {
    pub(super) levels: Vec<PredictedLevel>,
    /// The position of the folder that the items go into, which may be closed.
    pub(super) folder: Option<usize>,
    /// The keys that come or go right beside an equal one. The app's own insertion or removal
    /// there would look just like the move.
    pub(super) unclear: RowIdSet,
}

impl Prediction {
    /// `items` are the hash and the origin of each moved item, in their new order.
    pub(super) fn of(census: &Census, items: &[(RowId, Origin)], to: Option<Arrival>) -> Self {
        let position_of = |(_, origin): &(RowId, Origin)| match origin {
            Origin::Position(position) => Some(*position),
            Origin::Elsewhere(_) => None,
        };
        let leaving: HashSet<usize> = items.iter().filter_map(position_of).collect();
        let destination = to.and_then(|to| Some((census.level_in(to.folder)?, to.index)));
        let mut numbers: Vec<usize> = leaving.iter().map(|at| census.level_of(*at)).collect();
        numbers.extend(destination.map(|(level, _)| level));
        numbers.sort_unstable();
        numbers.dedup();

        let mut unclear = RowIdSet::default();
        let mut predict = |level: usize| {
            let positions = census.levels[level].positions();
            let staying = positions.clone().filter(|position| !leaving.contains(position));
            let mut rows: Vec<_> =
                staying.map(|at| (census.hashes[at], Origin::Position(at))).collect();
            if let Some((_, index)) = destination.filter(|(own, _)| *own == level) {
                let gap = positions.clone().take(index).filter(|at| !leaving.contains(at)).count();
                rows.splice(gap..gap, items.iter().copied());
            }
            let is_new = |row: &(RowId, Origin)| position_of(row).is_none();
            let pairs = rows.windows(2).filter(|pair| is_new(&pair[0]) != is_new(&pair[1]));
            unclear.extend(pairs.filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[0].0));
            let pairs = positions.skip(1).filter(|at| census.hashes[at - 1] == census.hashes[*at]);
            let is_split = |at: &usize| leaving.contains(&(at - 1)) != leaving.contains(at);
            unclear.extend(
                pairs.filter(|at| to.is_none() && is_split(at)).map(|at| census.hashes[at]),
            );
            let (hashes, origins) = rows.into_iter().unzip();
            PredictedLevel { level, hashes, origins }
        };
        let levels = numbers.into_iter().map(&mut predict).collect();
        Self { levels, folder: to.and_then(|to| to.folder), unclear }
    }

    pub(super) fn level(&self, number: usize) -> Option<&PredictedLevel> {
        self.levels.get(self.levels.binary_search_by_key(&number, |own| own.level).ok()?)
    }
}
