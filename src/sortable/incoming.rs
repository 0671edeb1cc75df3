//! What a drag would bring to a slot.

use std::{any::Any, fmt, marker::PhantomData, sync::Arc};

use super::model::{Carried, DynKey, Key, Slot};
use crate::Drag;

/// What one drag carries.
#[derive(Clone, Copy)]
pub struct Load<'d> {
    pub drag: &'d Drag,
    /// `None` for a plain payload.
    pub carried: Option<&'d Carried>,
    pub is_copy: bool,
}

impl<'d> Load<'d> {
    /// The items that leave their places. A copy takes none away.
    pub fn leaving(&self) -> Option<&'d Carried> {
        self.carried.filter(|_| !self.is_copy)
    }
}

/// The items or the payload that a drag would bring to a slot. The rule of
/// [`List::accept_at`](crate::List::accept_at) gets it.
pub struct Incoming<'a, K, L>(pub(super) Load<'a>, pub(super) PhantomData<fn() -> (K, L)>);

impl<K: Key, L: Key> Incoming<'_, K, L> {
    /// Returns the keys of the group's items that the drag carries. A plain payload has none.
    pub fn keys(&self) -> &[K] {
        self.0.carried.map_or(&[], Carried::keys)
    }

    /// Whether the drag carries an item with this key. It takes no longer for many items than for
    /// one.
    pub fn contains(&self, key: &K) -> bool {
        self.0.carried.is_some_and(|carried| carried.contains(key))
    }

    /// Returns the payload, if the drag comes from a plain source and carries a `T`.
    pub fn payload<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.0.drag.payload()
    }

    /// Whether the drop would make copies, and leave the items where they are.
    pub fn is_copy(&self) -> bool {
        self.0.is_copy
    }

    /// Returns how many items the list or folder of `slot` would gain. A plain payload counts as
    /// one.
    ///
    /// The result is zero if the drag only changes the order there.
    pub fn added_to(&self, slot: &Slot<K, L>) -> usize {
        let parent = slot.parent.as_ref().map(|key| key as &dyn DynKey);
        let there = self.0.leaving().map_or(0, |carried| carried.count_in(&slot.list, parent));
        self.0.carried.map_or(1, |carried| carried.len - there)
    }
}

impl<K: Key, L: Key> fmt::Debug for Incoming<'_, K, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Incoming")
            .field("keys", &self.keys())
            .field("is_copy", &self.0.is_copy)
            .finish_non_exhaustive()
    }
}
