//! What a sortable needs to know about the app's data.

use std::{
    collections::{BTreeMap, HashMap},
    fmt::Debug,
    hash::{BuildHasher, Hash},
};

/// What items and lists are known by: an integer, a string, or an id type of the app's.
pub trait Key: Hash + Eq + Clone + Debug + Send + Sync + 'static {}

impl<T: Hash + Eq + Clone + Debug + Send + Sync + 'static> Key for T {}

/// Something in a sortable collection.
///
/// Integers, strings and ids are their own keys, and a pair `(key, value)` has its first part.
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

    /// Unique among all items of a [`Sortable`](super::Sortable), and the same in every frame.
    fn key(&self) -> &Self::Key;

    /// For a folder in a tree, or an item with a list inside: the items in it, even if there are none.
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

own_key!(
    u8,
    u16,
    u32,
    u64,
    u128,
    usize,
    i8,
    i16,
    i32,
    i64,
    i128,
    isize,
    char,
    String,
    &'static str,
    std::path::PathBuf,
    egui::Id
);

impl<K: Key, V> Item for (K, V) {
    type Key = K;

    fn key(&self) -> &K {
        &self.0
    }
}

/// Data in which [`Move::apply`](super::Move::apply) can find a list by its name `L`.
///
/// For data of another shape, there is [`Move::apply_with`](super::Move::apply_with).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot find a list by a name of type `{L}`",
    note = "name a lone list `()`, or use `Move::apply_with`"
)]
pub trait Lists<L> {
    /// What the lists hold.
    type Item: Item;

    /// The list called `name`, if there is one.
    fn list(&mut self, name: &L) -> Option<&mut Vec<Self::Item>>;
}

impl<T: Item> Lists<()> for Vec<T> {
    type Item = T;

    fn list(&mut self, (): &()) -> Option<&mut Vec<T>> {
        Some(self)
    }
}

impl<T: Item> Lists<usize> for Vec<Vec<T>> {
    type Item = T;

    fn list(&mut self, index: &usize) -> Option<&mut Vec<T>> {
        self.get_mut(*index)
    }
}

impl<T: Item, const N: usize> Lists<usize> for [Vec<T>; N] {
    type Item = T;

    fn list(&mut self, index: &usize) -> Option<&mut Vec<T>> {
        self.get_mut(*index)
    }
}

/// Named lists in an order of their own, such as the columns of a board that are sortable too.
impl<L: Key, T: Item> Lists<L> for [(L, Vec<T>)] {
    type Item = T;

    fn list(&mut self, name: &L) -> Option<&mut Vec<T>> {
        self.iter_mut().find(|(own, _)| own == name).map(|(_, list)| list)
    }
}

impl<L: Key, T: Item, S: BuildHasher> Lists<L> for HashMap<L, Vec<T>, S> {
    type Item = T;

    fn list(&mut self, name: &L) -> Option<&mut Vec<T>> {
        self.get_mut(name)
    }
}

impl<L: Key + Ord, T: Item> Lists<L> for BTreeMap<L, Vec<T>> {
    type Item = T;

    fn list(&mut self, name: &L) -> Option<&mut Vec<T>> {
        self.get_mut(name)
    }
}
