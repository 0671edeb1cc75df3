//! What a slot knows beside its keys, by which it is found among equal keys or in changed data.

use std::sync::Arc;

use crate::sortable::model::{
    RowId,
    identity::{Rank, Twins},
};

/// One of the folders around a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ancestor {
    pub fingerprint: RowId,
    pub rank: Rank,
}

/// What is the same for all slots among one `Vec` of siblings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Siblings {
    /// The indices that lead from the top level to their parent.
    pub path: Vec<usize>,
    /// The folders along that path. There are none if the whole way is not known.
    pub ancestors: Vec<Ancestor>,
    pub count: Option<usize>,
    /// Whether a slot's index stands while the count does, whatever its neighbours are.
    pub is_index_exact: bool,
    /// Whether no other item of the whole tree had the parent's key, so that it may be sought
    /// anywhere.
    pub is_parent_unique: bool,
    /// For siblings that were read by key: the fingerprints of the first and the last, which show
    /// whether the data runs the other way.
    pub ends: Option<[RowId; 2]>,
}

/// The ranks of the item at a slot, of the one that the slot comes after, and of the one that it
/// comes before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ranks {
    #[default]
    Unknown,
    AllUnique,
    Of(Arc<[Rank; 3]>),
}

impl From<[Rank; 3]> for Ranks {
    fn from(ranks: [Rank; 3]) -> Self {
        match ranks {
            [Rank::UNKNOWN, Rank::UNKNOWN, Rank::UNKNOWN] => Self::Unknown,
            [Rank::ONLY, Rank::ONLY, Rank::ONLY] => Self::AllUnique,
            _ => Self::Of(Arc::new(ranks)),
        }
    }
}

/// A slot that code has made has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    pub siblings: Option<Arc<Siblings>>,
    pub(super) ranks: Ranks,
}

impl Facts {
    /// The facts of a slot among siblings with these `hashes`. `indices` are those of its item and
    /// its two neighbours.
    pub fn ranked(
        siblings: &Arc<Siblings>,
        hashes: &[RowId],
        twins: &Twins,
        indices: [Option<usize>; 3],
    ) -> Self {
        let rank = |index: Option<usize>| index.map_or(Rank::ONLY, |at| twins.rank(hashes[at], at));
        Self { siblings: Some(Arc::clone(siblings)), ranks: indices.map(rank).into() }
    }

    pub fn unranked(siblings: Siblings) -> Self {
        Self { siblings: Some(Arc::new(siblings)), ranks: Ranks::Unknown }
    }

    pub(super) fn ranks(&self) -> [Rank; 3] {
        match &self.ranks {
            Ranks::Unknown => [Rank::UNKNOWN; 3],
            Ranks::AllUnique => [Rank::ONLY; 3],
            Ranks::Of(ranks) => **ranks,
        }
    }

    /// Sets the rank that an item has once it is at the slot.
    pub fn set_own_rank(&mut self, own: Rank) {
        let [_, after, before] = self.ranks();
        self.ranks = [own, after, before].into();
    }

    pub fn path(&self) -> &[usize] {
        self.siblings.as_ref().map_or(&[], |siblings| &siblings.path)
    }

    /// How many siblings there were, if that is known.
    pub fn count(&self) -> Option<usize> {
        self.siblings.as_ref()?.count
    }
}
