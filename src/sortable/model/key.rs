//! Keys, items and the ids of rows.

use std::{
    any::Any,
    collections::{HashMap, HashSet},
    fmt::Debug,
    hash::{BuildHasherDefault, Hash, Hasher},
};

/// A value by which an item or a list is known: an integer, a string, or an id type of your own.
/// Every type with these traits is a `Key`.
pub trait Key: Hash + Eq + Clone + Debug + Send + Sync + 'static {}

impl<T: Hash + Eq + Clone + Debug + Send + Sync + 'static> Key for T {}

/// An item that knows its own key, and perhaps its children.
///
/// Integers, strings and egui ids are their own keys, and the key of a pair `(key, value)` is its
/// first part. You need not implement this trait: [`List`](crate::List) has other ways to show your
/// data.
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

    /// Returns the key that the item is known by. Several items may have equal keys, and an item's
    /// own row may edit its key.
    fn key(&self) -> &Self::Key;

    /// Returns the items inside this one, if it is a folder in a tree or holds a nested list. An
    /// empty folder returns an empty `Vec`, and a leaf returns `None`.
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
/// A row keeps its id for as long as the group knows which item it shows. A row's closure finds it in
/// [`RowState::row_id`](crate::RowState::row_id).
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

pub type RowIdMap<V> = HashMap<RowId, V, BuildHasherDefault<Unhashed>>;
pub type RowIdSet = HashSet<RowId, BuildHasherDefault<Unhashed>>;
pub type PositionMap<V> = HashMap<usize, V, BuildHasherDefault<Unhashed>>;

/// The hasher of positions, and of values that are hashes already.
#[derive(Default)]
pub struct Unhashed(u64);

impl Hasher for Unhashed {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, byte| hash.rotate_left(8) ^ u64::from(*byte));
    }

    #[inline]
    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    /// Positions count up, so one multiplication spreads them.
    #[inline]
    fn write_usize(&mut self, position: usize) {
        self.0 = (position as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26);
    }
}
