//! Tells equal keys among siblings apart.

use smallvec::SmallVec;

use crate::sortable::model::{RowId, RowIdMap};

/// Where an item stands among the siblings that have its key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rank {
    /// How many siblings have the key. Zero means that nothing is known.
    pub count: u64,
    /// How many of them come before the item.
    pub nth: u64,
    pub index: u64,
    /// The sum of the indices of them all, which shows whether any has moved.
    pub sum: u64,
    /// How many siblings there are, whatever their keys.
    pub len: u64,
}

impl Rank {
    pub const UNKNOWN: Self = Self { count: 0, nth: 0, index: 0, sum: 0, len: 0 };
    /// The rank of an item whose key no sibling has.
    pub const ONLY: Self = Self { count: 1, ..Self::UNKNOWN };
}

/// What has become of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    At(usize),
    Gone,
    /// Items with its key are there, and nothing tells which it is, if any.
    Unclear,
}

/// The indices at which some keys stand among siblings.
pub struct Twins {
    by_hash: RowIdMap<(SmallVec<[u32; 2]>, u64)>,
    len: u64,
}

impl Twins {
    pub fn of(hashes: &[RowId], is_wanted: impl Fn(&RowId) -> bool) -> Self {
        let mut by_hash = RowIdMap::<(SmallVec<_>, u64)>::default();
        for (index, hash) in hashes.iter().enumerate().filter(|(_, hash)| is_wanted(hash)) {
            let (indices, sum) = by_hash.entry(*hash).or_default();
            indices.push(index as u32);
            *sum += index as u64;
        }
        Self { by_hash, len: hashes.len() as u64 }
    }

    pub fn indices(&self, hash: RowId) -> &[u32] {
        self.by_hash.get(&hash).map_or(&[], |(indices, _)| indices)
    }

    /// Each wanted key that is there, with its indices, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (RowId, &[u32])> {
        self.by_hash.iter().map(|(hash, (indices, _))| (*hash, &indices[..]))
    }

    /// The rank of the item at `index`, whose key has this hash.
    pub fn rank(&self, hash: RowId, index: usize) -> Rank {
        match self.by_hash.get(&hash) {
            None => Rank::UNKNOWN,
            Some((indices, _)) if indices.len() == 1 => Rank::ONLY,
            Some((indices, sum)) => Rank {
                count: indices.len() as u64,
                nth: indices.partition_point(|other| (*other as usize) < index) as u64,
                index: index as u64,
                sum: *sum,
                len: self.len,
            },
        }
    }

    /// Finds the item that had `rank`, among siblings that may have changed since.
    pub fn find(&self, hash: RowId, rank: Rank) -> Found {
        let Some((indices, sum)) = self.by_hash.get(&hash) else { return Found::Gone };
        let is_as_many = indices.len() as u64 == rank.count.max(1);
        let Some(&index) = indices.get(rank.nth as usize).filter(|_| is_as_many) else {
            return Found::Unclear;
        };
        let change = |now: u64, then: u64| i128::from(now) - i128::from(then);
        let (shift, growth) = (change(index.into(), rank.index), change(self.len, rank.len));
        // Those that have kept their distance from the end have shifted by the growth, and they
        // come after those that have kept it from the start.
        let (total, later) = (change(*sum, rank.sum), change(rank.count, rank.nth));
        let is_undisturbed = if growth == 0 {
            shift == 0 && total == 0
        } else {
            let shifted = if shift == 0 { 0..=later - 1 } else { later..=rank.count.into() };
            (shift == 0 || shift == growth)
                && total % growth == 0
                && shifted.contains(&(total / growth))
        };
        if indices.len() == 1 || is_undisturbed {
            Found::At(index as usize)
        } else {
            Found::Unclear
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Found::*, *};

    #[test]
    fn equal_keys_are_told_apart_while_none_comes_goes_or_moves() {
        let twins = |keys: &str| {
            Twins::of(&keys.chars().map(|key| RowId::of(&key)).collect::<Vec<_>>(), |_| true)
        };
        let hash = RowId::of(&'a');
        for (before, index, after, expected) in [
            ("abc", 0, "cxba", At(3)),
            ("abc", 0, "bc", Gone),
            ("abc", 0, "abca", Unclear),
            ("abac", 2, "xabac", At(3)),
            ("abac", 2, "abxyac", At(4)),
            ("abac", 0, "aac", At(0)),
            ("abac", 2, "aba", At(2)),
            ("abac", 2, "abc", Unclear),
            ("abac", 2, "baca", Unclear),
            ("aab", 0, "aba", Unclear),
            ("abaaca", 2, "abacaa", Unclear),
        ] {
            let rank = twins(before).rank(hash, index);
            assert_eq!(twins(after).find(hash, rank), expected, "{before} to {after}");
        }
    }
}
