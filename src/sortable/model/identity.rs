//! Gives each row an id that follows it, even if its key is shared, edited or missing.
//!
//! An ordinary row's id is the hash of its key, and takes no memory. A collection begins to *track*
//! its rows when that may not be enough. It then keeps the hash and the id of every row, and lines
//! them up with the app's data whenever a hash differs.

use ahash::{HashMap, HashSet};

use super::{
    key::RowId,
    matching::{match_rows, match_tree_rows},
};

/// What is kept for one row of a collection that tracks its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tracked {
    /// The hash of the row's key. It is the same for all rows that have none.
    pub hash: RowId,
    pub id: RowId,
    /// Whether another row of the collection has an equal key.
    pub has_equal: bool,
}

/// The ids of the rows of one collection, by position.
#[derive(Debug, Default)]
pub struct RowIds {
    /// `None` while every id is the hash of its key.
    tracked: Option<Vec<Tracked>>,
    /// In a tree: for each row, the hash of its key and of those of the folders around it.
    pub places: Vec<RowId>,
    /// The positions of rows that the app has inserted, and whose keys have not been read yet.
    unread: Vec<usize>,
    /// Whether the app has reported an edit since the rows were last lined up with its data.
    is_edited: bool,
    /// The rows that the app's last unreported change may have mixed up with equal ones.
    pub unsure: HashSet<RowId>,
    /// Whether the rows have been lined up with changed data since this was last cleared.
    pub has_changed: bool,
    /// How many ids have been made up.
    made_up: u64,
    /// Tells the ids made up here from those of other collections.
    seed: u64,
}

impl RowIds {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    #[inline]
    pub fn tracked(&self) -> Option<&[Tracked]> {
        self.tracked.as_deref()
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// Whether tracking tells no more than the keys do.
    pub fn is_plain(&self) -> bool {
        self.tracked.iter().flatten().all(|row| row.id == row.hash)
    }

    pub fn stop_tracking(&mut self) {
        *self = Self { made_up: self.made_up, ..Self::new(self.seed) };
    }

    fn make_up(&mut self) -> RowId {
        self.made_up += 1;
        RowId::of(&(self.seed, self.made_up))
    }

    /// Begins to track rows with these hashes. `shown` tells which of equal rows have had the plain
    /// id.
    pub fn track(&mut self, hashes: &[RowId], shown: impl Iterator<Item = (usize, RowId)>) {
        let mut ids = vec![None; hashes.len()];
        let mut given = HashSet::default();
        for (position, id) in shown {
            if hashes.get(position) == Some(&id) && given.insert(id) {
                ids[position] = Some(id);
            }
        }
        self.store(hashes, &ids);
    }

    /// Gives the row at `position` a new id, since a row of another collection has its own.
    pub fn replace_id(&mut self, position: usize) -> RowId {
        let id = self.make_up();
        if let Some(row) = self.tracked.as_mut().and_then(|rows| rows.get_mut(position)) {
            row.id = id;
        }
        id
    }

    /// Keeps every id in its place, though the keys now have these hashes.
    pub fn relabel(&mut self, hashes: &[RowId]) {
        let mut ids: Vec<_> = self.tracked.iter().flatten().map(|row| Some(row.id)).collect();
        ids.resize(hashes.len(), None);
        for position in &self.unread {
            ids.get_mut(*position).map(Option::take);
        }
        self.store(hashes, &ids);
    }

    /// Lines the rows up with data whose keys have these hashes. A list has no `places`.
    pub fn reconcile(&mut self, hashes: &[RowId], places: Vec<RowId>) {
        let mut old = self.tracked.take().unwrap_or_default();
        let mut is_unread = vec![false; old.len()];
        for position in self.unread.iter().copied().filter(|position| *position < hashes.len()) {
            (old[position].hash, is_unread[position]) = (hashes[position], true);
        }
        let old_hashes: Vec<RowId> = old.iter().map(|row| row.hash).collect();
        let (matches, unsure) = if !places.is_empty() && self.places.len() == old.len() {
            match_tree_rows([&self.places, &old_hashes], [&places, hashes])
        } else {
            match_rows(&old_hashes, hashes)
        };
        self.places = places;
        self.unsure.extend(unsure.into_iter().map(|position| old[position].id));
        let id_at = |position: usize| (!is_unread[position]).then_some(old[position].id);
        let ids: Vec<_> = matches.into_iter().map(|position| position.and_then(id_at)).collect();
        self.store(hashes, &ids);
    }

    /// Stores rows with these hashes and ids. A row without an id gets its hash, if that is free.
    fn store(&mut self, hashes: &[RowId], ids: &[Option<RowId>]) {
        let mut has_equal: HashMap<RowId, bool> = HashMap::default();
        for hash in hashes {
            has_equal.entry(*hash).and_modify(|has_equal| *has_equal = true).or_insert(false);
        }
        let mut used = HashSet::default();
        if ids.contains(&None) {
            // Rows without keys all have this hash, which must not be the id of one in each list.
            used.extend(ids.iter().flatten().copied().chain([RowId::default()]));
        }
        let rows = hashes.iter().zip(ids).map(|(&hash, id)| Tracked {
            hash,
            id: id.unwrap_or_else(|| if used.insert(hash) { hash } else { self.make_up() }),
            has_equal: has_equal[&hash],
        });
        self.tracked = Some(rows.collect());
        self.unread.clear();
        (self.is_edited, self.has_changed) = (false, true);
    }

    /// Takes out the rows at `positions`, which ascend, as the app has done.
    pub fn remove(&mut self, positions: &[usize]) -> Vec<Option<Tracked>> {
        let Some(rows) = &mut self.tracked else { return Vec::new() };
        let unread = std::mem::take(&mut self.unread);
        let (mut position, mut kept, mut removed) = (0, 0, Vec::new());
        rows.retain(|row| {
            let is_removed = positions.get(removed.len()) == Some(&position);
            let is_unread = unread.binary_search(&position).is_ok();
            if is_removed {
                removed.push((!is_unread).then_some(*row));
            } else {
                self.unread.extend(is_unread.then_some(kept));
                kept += 1;
            }
            position += 1;
            !is_removed
        });
        self.is_edited = true;
        removed
    }

    /// Puts in rows so that they get these positions, which ascend, as the app has done.
    /// `None` stands for a row that was not tracked before.
    pub fn insert(&mut self, new: &[(usize, Option<Tracked>)]) {
        let Some(old) = self.tracked.take() else { return };
        let unread = std::mem::take(&mut self.unread);
        let is_read = |(position, row)| unread.binary_search(&position).is_err().then_some(row);
        let mut all: Vec<Option<Tracked>> = old.into_iter().enumerate().map(is_read).collect();
        let gaps = new
            .iter()
            .enumerate()
            .map(|(count, (position, row))| (position.saturating_sub(count), *row));
        super::lists::insert_sorted(&mut all, gaps);
        self.unread.extend((0..all.len()).filter(|position| all[*position].is_none()));
        let blank = Tracked { hash: RowId::default(), id: RowId::default(), has_equal: false };
        self.tracked = Some(all.into_iter().map(|row| row.unwrap_or(blank)).collect());
        self.is_edited = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hashes(keys: &str) -> Vec<RowId> {
        keys.chars().map(|key| RowId::of(&key)).collect()
    }

    fn ids_of(ids: &RowIds) -> Vec<RowId> {
        ids.tracked().unwrap().iter().map(|row| row.id).collect()
    }

    /// For each row after a change: the position that it had, or `+`. Then the unsure old
    /// positions.
    fn follow(before: &str, after: &str) -> (String, Vec<usize>) {
        let mut ids = RowIds::new(1);
        ids.track(&hashes(before), std::iter::empty());
        let old = ids_of(&ids);
        ids.reconcile(&hashes(after), Vec::new());
        let came_from = |id| {
            old.iter().position(|old| *old == id).map_or("+".to_owned(), |old| old.to_string())
        };
        let unsure = &ids.unsure;
        (
            ids_of(&ids).into_iter().map(came_from).collect(),
            (0..old.len()).filter(|row| unsure.contains(&old[*row])).collect(),
        )
    }

    #[test]
    fn rows_are_followed_through_unreported_changes() {
        for (before, after, expected, unsure) in [
            ("mem", "xmem", "+012", &[][..]),
            ("mem", "em", "12", &[]),
            ("mem", "me", "01", &[]),
            ("abc", "cab", "201", &[]),
            ("emmt", "emt", "013", &[1, 2]),
            ("mm", "mmm", "01+", &[0, 1]),
            ("amem", "mema", "1230", &[1, 3]),
        ] {
            assert_eq!(
                follow(before, after),
                (expected.to_owned(), unsure.to_vec()),
                "{before} to {after}"
            );
        }
    }

    #[test]
    fn the_shown_one_of_equal_rows_keeps_the_plain_id() {
        let (mut ids, milk) = (RowIds::new(1), RowId::of(&'m'));
        ids.track(&hashes("mem"), [(2, milk)].into_iter());
        let [first, _, last] = ids_of(&ids)[..] else { panic!("three rows") };
        assert!(first != milk && last == milk);
    }

    #[test]
    fn a_reported_edit_tells_equal_rows_apart() {
        let mut ids = RowIds::new(1);
        ids.track(&hashes("mmm"), std::iter::empty());
        let old = ids_of(&ids);
        let removed = ids.remove(&[0]);
        ids.insert(&[(0, None), (3, removed[0])]);
        ids.reconcile(&hashes("mmmm"), Vec::new());
        let new = ids_of(&ids);
        assert_eq!(new[1..], [old[1], old[2], old[0]]);
        assert!(!old.contains(&new[0]) && ids.unsure.is_empty());
    }
}
