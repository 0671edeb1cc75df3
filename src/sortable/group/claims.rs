//! Makes sure that no two rows of a group are drawn under one id.

use std::hash::{BuildHasherDefault, Hasher};

use crate::sortable::model::RowId;

/// A [`RowId`] is a hash already.
#[derive(Default)]
pub struct Unhashed(u64);

impl Hasher for Unhashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, byte| hash.rotate_left(8) ^ u64::from(*byte));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

type RowIdSet = std::collections::HashSet<RowId, BuildHasherDefault<Unhashed>>;

/// The ids of the rows that have been drawn in this pass.
#[derive(Default)]
pub struct Claims {
    ids: RowIdSet,
    /// The hashes of keys whose rows have ids of another kind, in this pass and in the last.
    aliased: [RowIdSet; 2],
}

impl Claims {
    pub fn begin_pass(&mut self) {
        self.ids.clear();
        self.aliased.swap(0, 1);
        self.aliased[0].clear();
    }

    /// Claims `id` for a row whose key has this hash. Returns false if another row has it.
    #[inline]
    pub fn claim(&mut self, hash: RowId, id: RowId) -> bool {
        if hash != id && hash != RowId::default() {
            self.aliased[0].insert(hash);
        }
        self.ids.insert(id)
    }

    pub fn release(&mut self, id: RowId) {
        self.ids.remove(&id);
    }

    pub fn is_claimed(&self, id: RowId) -> bool {
        self.ids.contains(&id)
    }

    /// Whether some row of the group, other than the one with the id `id`, may have a key with this
    /// hash.
    pub fn has_equal(&self, hash: RowId, id: RowId) -> bool {
        if hash == id {
            self.aliased.iter().any(|hashes| hashes.contains(&hash))
        } else {
            hash != RowId::default()
        }
    }
}
