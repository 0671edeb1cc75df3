//! What a drag from a group carries.

use std::{any::TypeId, sync::Arc};

use egui::{Id, Modifiers, mutex::Mutex};

use crate::sortable::model::{Carried, PlacedItem, RowId, RowIdSet};

/// The payload of a drag from a group. It is private, so that a zone can take it only by naming the
/// group.
pub struct GroupItems(pub Arc<Cargo>);

pub struct Cargo {
    pub group: Id,
    /// The types of the group's keys, and of the names of its lists.
    pub types: [TypeId; 2],
    /// The row that the user took hold of, with its collection and its number there at that time.
    pub grabbed: (RowId, Id, usize),
    pub is_palette: bool,
    pub copy_key: Option<Modifiers>,
    /// It is replaced when the pass of the lift is over, and when the app changes its data.
    pub(in crate::sortable) carried: Mutex<Arc<Carried>>,
    /// The hashes of the carried folders and of those inside them, as far as the group's trees know.
    pub inside: Mutex<RowIdSet>,
}

impl Cargo {
    pub fn carried(&self) -> Arc<Carried> {
        Arc::clone(&self.carried.lock())
    }

    pub fn carry(&self, items: Vec<PlacedItem>) {
        let old = std::mem::replace(&mut *self.carried.lock(), Arc::new(Carried::new(items)));
        drop(old);
    }

    /// Whether a drop with these modifier keys makes copies.
    pub fn is_copy(&self, modifiers: Modifiers) -> bool {
        self.is_palette || self.copy_key.is_some_and(|key| modifiers.contains(key))
    }
}
