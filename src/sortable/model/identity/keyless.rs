//! Makes up keys for a list that has none. A key is replaced whenever it may stand for another
//! item.

use crate::sortable::model::RowId;

#[derive(Default)]
pub struct Keyless {
    len: usize,
    /// Tells the keys from those of other lists, and from those that this list has given up.
    salt: RowId,
    /// All the keys, once the user has moved rows.
    moved: Vec<RowId>,
}

impl Keyless {
    /// Replaces all keys if the length has changed, since nothing tells where.
    pub fn set_len(&mut self, collection: egui::Id, len: usize) {
        if self.len != len {
            *self = Self { len, salt: RowId::of(&(collection, self.salt, len)), moved: Vec::new() };
        }
    }

    #[inline]
    pub fn key(&self, index: usize) -> Option<RowId> {
        let made_up = || (index < self.len).then(|| RowId::of(&(self.salt, index)));
        self.moved.get(index).copied().or_else(made_up)
    }

    /// Takes the order that a move has given the keys, if that `is_applied`. If it may or may not
    /// be, the rows that it would shift get new keys.
    pub fn follow_move(&mut self, order: &[RowId], is_applied: bool) {
        if order.len() == self.len {
            let is_known = |index, key| is_applied || self.key(index) == Some(key);
            let key = |(index, &key)| {
                if is_known(index, key) { key } else { RowId::of(&(key, index, self.salt)) }
            };
            self.moved = order.iter().enumerate().map(key).collect();
        }
    }
}
