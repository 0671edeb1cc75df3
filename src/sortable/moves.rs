//! What a drop yields.

use std::{
    any::Any,
    fmt,
    sync::{Arc, OnceLock},
};

use ahash::HashSet;
use egui::Id;

use super::{Item, Key, Lists, apply};

/// A place among items with keys `K`, in a list with a name `L`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot<K, L> {
    /// The list, or the tree.
    pub list: L,
    /// The folder or item that the place is in. `None` at the top level.
    pub parent: Option<K>,
    /// The item that follows the place. `None` at the end.
    pub before: Option<K>,
    /// Where `before` was among its siblings when the slot was made. Used if it has gone since.
    pub index: usize,
}

impl<K: Key, L> Slot<K, L> {
    /// Puts new items here, in `list`. Gives them back if the parent has gone.
    ///
    /// # Errors
    /// If there is no such parent.
    pub fn insert<T: Item<Key = K>>(
        &self,
        list: &mut Vec<T>,
        items: impl IntoIterator<Item = T>,
    ) -> Result<(), Vec<T>> {
        apply::insert(list, items.into_iter().map(|item| (item, self)).collect())
    }
}

/// One item's part in a [`Move`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MovedItem<K, L> {
    /// The item.
    pub key: K,
    /// The list or tree that it is in.
    pub from: L,
    /// Where it goes. After a drop this is the same for all items.
    pub to: Slot<K, L>,
}

/// What the user asked for by a drop. Nothing has changed until it is applied, so to veto it, do not.
///
/// ```
/// # use egui_pointer::{Move, MovedItem, Slot};
/// let mut lists = [vec!['a', 'b'], vec!['x', 'y']];
/// let to = Slot { list: 1, parent: None, before: Some('y'), index: 1 };
/// let moved = Move { items: vec![MovedItem { key: 'a', from: 0, to }] };
///
/// let undo = moved.apply(&mut lists).unwrap();
/// assert_eq!(lists, [vec!['b'], vec!['x', 'a', 'y']]);
/// undo.apply(&mut lists);
/// assert_eq!(lists, [vec!['a', 'b'], vec!['x', 'y']]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move<K, L = ()> {
    /// The items, in the order that they will have.
    pub items: Vec<MovedItem<K, L>>,
}

impl<K: Key, L: Key> Move<K, L> {
    /// Moves the items, and returns the inverse: the move that undoes this one.
    ///
    /// Items are found by key, and those that have gone are skipped. If all have, or the destination
    /// has gone or lies inside a moved item, nothing changes and `None` is returned.
    pub fn apply<D>(&self, data: &mut D) -> Option<Self>
    where
        D: Lists<L> + ?Sized,
        D::Item: Item<Key = K>,
    {
        self.apply_with(data, D::list)
    }

    /// Like [`Self::apply`], for data of any shape: `list` finds a list in it by name.
    ///
    /// ```
    /// # struct Column { tasks: Vec<u32> }
    /// # let mut columns = vec![Column { tasks: vec![] }];
    /// # let moved = egui_pointer::Move::<u32, usize> { items: vec![] };
    /// moved.apply_with(&mut columns, |columns, &n| Some(&mut columns.get_mut(n)?.tasks));
    /// ```
    pub fn apply_with<D: ?Sized, T: Item<Key = K>>(
        &self,
        data: &mut D,
        list: impl for<'d> FnMut(&'d mut D, &L) -> Option<&'d mut Vec<T>>,
    ) -> Option<Self> {
        apply::apply(&self.items, data, list).map(|items| Self { items })
    }
}

/// Items that were dropped as copies: from a palette, or with the copy key held.
///
/// The app makes the copies, since each needs a key of its own, and [inserts](Slot::insert) them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Copied<K, L = ()> {
    /// The originals, each with the list that it is in.
    pub items: Vec<(K, L)>,
    /// Where the copies go.
    pub to: Slot<K, L>,
}

/// The payload of a drag from a sortable, for plain drop zones such as a trash can.
///
/// ```
/// # use egui_pointer::prelude::*;
/// # let mut tasks = vec![1_u32, 2];
/// # egui::__run_test_ui(|ui| {
/// let trash = ui.label("Trash").track(Target::new("trash")).accept::<DraggedItems<u32>>();
/// if let Some(drop) = trash.dropped::<DraggedItems<u32>>() {
///     drop.payload.remove_from(&mut tasks);
/// }
/// # });
/// ```
pub struct DraggedItems<K>(pub(super) Arc<Cargo<K>>);

pub(super) struct Cargo<K> {
    pub group: Id,
    /// The collection and the row that were grabbed.
    pub home: (Id, usize),
    pub is_palette: bool,
    /// Filled at the end of the pass that lifts, when all the group's lists have been seen.
    pub contents: OnceLock<Contents<K>>,
}

pub(super) struct Contents<K> {
    pub grabbed: K,
    pub keys: Vec<K>,
    pub set: HashSet<K>,
    /// A `Vec<L>` with each item's list, so that plain zones need not name `L`.
    pub lists: Box<dyn Any + Send + Sync>,
}

impl<K: Key> DraggedItems<K> {
    /// The items' keys, in the order in which they were shown.
    pub fn keys(&self) -> &[K] {
        self.0.contents.get().map_or(&[], |contents| &contents.keys)
    }

    /// Takes the items out of a list or a tree, and returns them.
    pub fn remove_from<T: Item<Key = K>>(&self, list: &mut Vec<T>) -> Vec<T> {
        let mut taken = Vec::new();
        apply::remove(list, &(), &mut self.keys().iter().collect(), &mut taken);
        taken.into_iter().map(|(item, _)| item).collect()
    }

    /// Whether this item is among them.
    pub fn contains(&self, key: &K) -> bool {
        self.0.carries(key)
    }
}

impl<K: Key> Cargo<K> {
    pub fn carries(&self, key: &K) -> bool {
        self.contents.get().is_some_and(|contents| contents.set.contains(key))
    }
}

impl<K: Key> fmt::Debug for DraggedItems<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DraggedItems").field(&self.keys()).finish()
    }
}
