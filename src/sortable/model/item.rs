//! How items and rows are told apart.

use std::{any::Any, fmt::Debug, hash::Hash};

/// What items and lists are known by: an integer, a string, or an id type of the app's.
pub trait Key: Hash + Eq + Clone + Debug + Send + Sync + 'static {}

impl<T: Hash + Eq + Clone + Debug + Send + Sync + 'static> Key for T {}

/// An item that knows its own key, and perhaps its children.
///
/// Integers, strings and ids are their own keys, and a pair `(key, value)` has its first part.
/// Other data needs no trait: see [`List`](crate::List) for the other ways to show it.
///
/// ```
/// struct Task { id: u32, title: String }
///
/// impl egui_pointer::Item for Task {
///     type Key = u32;
///     fn key(&self) -> &u32 { &self.id }
/// }
/// ```
pub trait Item: Sized {
    /// The type of the key.
    type Key: Key;

    /// What the item is known by. Items may have equal keys, and an item's own row may edit its key.
    fn key(&self) -> &Self::Key;

    /// The items in this one, if it is a folder in a tree or has a list inside. It may be empty.
    fn children(&mut self) -> Option<&mut Vec<Self>> {
        None
    }
}

macro_rules! own_key {
    ($($item:ty),*) => {$(
        impl Item for $item {
            type Key = Self;

            fn key(&self) -> &Self {
                self
            }
        }
    )*};
}

own_key!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
own_key!(char, String, &'static str, std::path::PathBuf, egui::Id);

impl<K: Key, V> Item for (K, V) {
    type Key = K;

    fn key(&self) -> &K {
        &self.0
    }
}

/// The key that a group gives to each row of a list [without keys](crate::List::unkeyed).
///
/// It follows the row as that moves. [`RowState::row_id`](crate::RowState::row_id) tells it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RowId(pub(super) u64);

impl RowId {
    /// The hash of `key`, which is also the id of its row unless another row has that already.
    #[inline]
    pub(crate) fn of<K: Hash + 'static>(key: &K) -> Self {
        match (key as &dyn Any).downcast_ref() {
            Some(id) => *id,
            None => Self(ahash::RandomState::with_seeds(9, 10, 11, 12).hash_one(key)),
        }
    }

    /// The id of the row's target in the group `group`.
    #[inline]
    pub(crate) fn target(self, group: egui::Id) -> egui::Id {
        group.with(self.0)
    }
}
