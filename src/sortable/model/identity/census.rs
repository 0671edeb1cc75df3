//! The keys of a collection at one time, and how its rows are found again among later ones.

use smallvec::SmallVec;

use super::{
    prediction::{Origin, Prediction},
    rank::{Found, Twins},
};
use crate::sortable::model::{RowId, RowIdMap, RowIdSet, outline::Level};

/// The hash of each key, by position.
#[derive(Clone, Default)]
pub struct Census {
    pub hashes: Vec<RowId>,
    /// Those that are open, and then those that have been closed, as they were last seen.
    pub levels: Vec<Level>,
    pub open_count: usize,
}

impl Census {
    pub fn open_levels(&self) -> &[Level] {
        &self.levels[..self.open_count]
    }

    /// The hashes of the open levels.
    pub fn open_hashes(&self) -> &[RowId] {
        &self.hashes[..self.open_levels().last().map_or(0, |last| last.positions().end)]
    }

    /// The hashes of one level.
    pub fn siblings(&self, level: usize) -> &[RowId] {
        &self.hashes[self.levels[level].positions()]
    }

    /// The number of the level that has this position.
    pub fn level_of(&self, position: usize) -> usize {
        self.levels.partition_point(|level| level.positions().end <= position)
    }

    /// The number of the level inside the folder at this position, or of the top level.
    pub fn level_in(&self, folder: Option<usize>) -> Option<usize> {
        self.levels.iter().position(|level| level.folder == folder.map(|at| at as u32))
    }

    fn levels_by_folder(&self) -> ahash::HashMap<usize, usize> {
        let folders = self.levels.iter().enumerate();
        folders.filter_map(|(number, level)| Some((level.folder? as usize, number))).collect()
    }
}

/// What has become of the wanted rows of a census.
pub struct Changes {
    /// For each old position: the new one, or one of the marks below.
    fates: Vec<u32>,
    /// The new positions of wanted keys that have come from elsewhere.
    pub arrivals: Vec<usize>,
    /// The new positions at which a predicted move has put the rows with these ids.
    pub predicted: Vec<(usize, RowId)>,
}

const GONE: u32 = u32::MAX;
const UNCLEAR: u32 = u32::MAX - 1;

impl Changes {
    /// Compares two censuses, and adds the levels that have been closed to the `new` one. Only rows
    /// with `wanted` hashes are followed.
    pub fn between(
        old: &Census,
        new: &mut Census,
        mut wanted: RowIdSet,
        prediction: &Prediction,
    ) -> Self {
        for census in [old, &*new] {
            let folders = census.levels.iter().filter_map(|level| level.folder);
            wanted.extend(folders.map(|position| census.hashes[position as usize]));
        }
        let mut matcher = Matcher {
            inner_levels: [old.levels_by_folder(), new.levels_by_folder()],
            is_paired: [vec![false; old.levels.len()], vec![false; new.levels.len()]],
            folders: Vec::new(),
            reopened: Vec::new(),
            left: Vec::new(),
            changes: Self {
                fates: vec![GONE; old.hashes.len()],
                arrivals: Vec::new(),
                predicted: Vec::new(),
            },
            old,
            new,
            wanted,
            prediction,
        };
        matcher.pair_levels(0, 0);
        while !matcher.folders.is_empty() || matcher.pair_moved(true) {
            while let Some((level, folder)) = matcher.folders.pop() {
                matcher.enter(level, folder);
            }
        }
        matcher.list_unpaired();
        matcher.pair_moved(false);
        matcher.changes
    }

    /// The old positions of the rows that are in doubt.
    pub fn unclear(&self) -> impl Iterator<Item = usize> {
        (0..self.fates.len()).filter(|position| self.fates[*position] == UNCLEAR)
    }

    pub fn of(&self, position: usize) -> Found {
        match self.fates.get(position).copied().unwrap_or(GONE) {
            GONE => Found::Gone,
            UNCLEAR => Found::Unclear,
            position => Found::At(position as usize),
        }
    }
}

/// Its pairs hold the old, and then the new.
struct Matcher<'m> {
    old: &'m Census,
    new: &'m mut Census,
    wanted: RowIdSet,
    prediction: &'m Prediction,
    inner_levels: [ahash::HashMap<usize, usize>; 2],
    is_paired: [Vec<bool>; 2],
    /// Old levels that have yet to be followed, each with the new position of its folder.
    folders: Vec<(usize, usize)>,
    /// The new levels of folders that were closed. Their rows have been there all along.
    reopened: Vec<usize>,
    /// The old positions of rows that are no longer among their siblings.
    left: Vec<usize>,
    changes: Changes,
}

impl Matcher<'_> {
    fn pair(&mut self, old: usize, new: usize) {
        let fate = &mut self.changes.fates[old];
        // A row cannot both stay and arrive as predicted.
        *fate = if *fate == GONE { new as u32 } else { UNCLEAR };
        match self.inner_levels[0].get(&old) {
            Some(level) => self.folders.push((*level, new)),
            None if self.prediction.folder == Some(old) => {}
            None => self.reopened.extend(self.inner_levels[1].get(&new)),
        }
    }

    /// Follows an old level into the folder at a new position.
    fn enter(&mut self, level: usize, folder: usize) {
        let new_level = self.inner_levels[1].get(&folder).copied().unwrap_or_else(|| {
            let (start, len) = (self.new.hashes.len() as u32, self.old.levels[level].len);
            self.new.hashes.extend(self.old.siblings(level));
            self.new.levels.push(Level { folder: Some(folder as u32), start, len });
            self.is_paired[1].push(false);
            self.new.levels.len() - 1
        });
        if !self.is_paired[0][level] {
            self.pair_levels(level, new_level);
        }
    }

    fn pair_levels(&mut self, level: usize, new_level: usize) {
        (self.is_paired[0][level], self.is_paired[1][new_level]) = (true, true);
        let [old, new] = [self.old.levels[level], self.new.levels[new_level]].map(Level::positions);
        let hashes = self.new.siblings(new_level);
        if let Some(predicted) = self.prediction.level(level).filter(|own| own.hashes == hashes) {
            for ((position, hash), origin) in new.zip(&predicted.hashes).zip(&predicted.origins) {
                match *origin {
                    _ if self.prediction.unclear.contains(hash) || !self.wanted.contains(hash) => {}
                    Origin::Position(old) => self.pair(old, position),
                    Origin::Elsewhere(id) => self.changes.predicted.push((position, id)),
                }
            }
            for position in old {
                let hash = &self.old.hashes[position];
                if self.prediction.unclear.contains(hash) {
                    self.changes.fates[position] = UNCLEAR;
                } else if self.changes.fates[position] == GONE && self.wanted.contains(hash) {
                    self.left.push(position);
                }
            }
            return;
        }
        let [then, now] = [self.old.siblings(level), hashes]
            .map(|hashes| Twins::of(hashes, |hash| self.wanted.contains(hash)));
        for (hash, indices) in then.iter() {
            for index in indices.iter().map(|index| *index as usize) {
                match now.find(hash, then.rank(hash, index)) {
                    Found::At(found) => self.pair(old.start + index, new.start + found),
                    Found::Gone => self.left.push(old.start + index),
                    Found::Unclear => self.changes.fates[old.start + index] = UNCLEAR,
                }
            }
        }
        for (_, indices) in now.iter().filter(|(hash, _)| then.indices(*hash).is_empty()) {
            self.changes.arrivals.extend(indices.iter().map(|index| new.start + *index as usize));
        }
    }

    /// Counts the rows of folders that have gone as having left, and those of new folders as having
    /// arrived.
    fn list_unpaired(&mut self) {
        let mut is_known = self.is_paired[1].clone();
        self.reopened.iter().for_each(|level| is_known[*level] = true);
        for (number, level) in self.new.levels.iter().enumerate() {
            let outer = level.folder.map(|folder| self.new.level_of(folder as usize));
            is_known[number] |=
                outer.is_some_and(|outer| is_known[outer] && !self.is_paired[1][outer]);
        }
        let lists = [
            (self.old, &self.is_paired[0], &mut self.left),
            (&*self.new, &is_known, &mut self.changes.arrivals),
        ];
        for (census, is_known, list) in lists {
            let levels = census.levels.iter().zip(is_known).filter(|(_, is_known)| !**is_known);
            let positions = levels.flat_map(|(level, _)| level.positions());
            list.extend(
                positions.filter(|position| self.wanted.contains(&census.hashes[*position])),
            );
        }
    }

    /// Pairs each key that has left one place and arrived at one. Returns whether any has.
    fn pair_moved(&mut self, only_folders: bool) -> bool {
        self.left.retain(|position| self.changes.fates[*position] == GONE);
        let mut traffic = RowIdMap::<[SmallVec<[usize; 1]>; 2]>::default();
        for position in &self.left {
            traffic.entry(self.old.hashes[*position]).or_default()[0].push(*position);
        }
        for position in &self.changes.arrivals {
            traffic.entry(self.new.hashes[*position]).or_default()[1].push(*position);
        }
        let mut arrivals = std::mem::take(&mut self.changes.arrivals);
        let count = arrivals.len();
        arrivals.retain(|position| match &traffic[&self.new.hashes[*position]] {
            [left, arrived] if left.len() == 1 && arrived.len() == 1 => {
                let is_due = !only_folders || self.inner_levels[0].contains_key(&left[0]);
                if is_due {
                    self.pair(left[0], *position);
                }
                !is_due
            }
            _ => true,
        });
        self.changes.arrivals = arrivals;
        self.changes.arrivals.len() < count
    }
}
