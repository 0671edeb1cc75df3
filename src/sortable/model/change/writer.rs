//! Write access to the app's data, whatever its shape. This code is compiled for each type of item,
//! so it decides nothing.

use std::ops::Range;

use super::lists::Lists;
use crate::sortable::model::{DynKey, Item, Key, any_key::Visit};

/// Where the data keeps the children of an item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nesting {
    None,
    /// The item holds them.
    Inside,
    /// They are looked up by the item's key, as in an arena.
    ByKey,
}

/// The way to one `Vec` of siblings.
#[derive(Clone, Copy)]
pub struct Address<'a> {
    pub list: &'a dyn DynKey,
    pub parent: Option<&'a dyn DynKey>,
    /// The indices that lead to the parent, if items hold their children.
    pub path: &'a [usize],
}

/// The app's data, with a *hand* for the items that are on their way in or out.
pub trait Store {
    fn nesting(&self) -> Nesting;

    /// Whether items are found by their keys, and not by their indices.
    fn has_keys(&self) -> bool;

    /// Calls `act` with the siblings at `address`, if they are there.
    fn open(&mut self, address: Address<'_>, act: &mut dyn FnMut(&mut dyn ItemList));

    fn swap_in_hand(&mut self, a: usize, b: usize);
}

/// One `Vec` of siblings.
pub trait ItemList {
    fn len(&self) -> usize;

    /// A number that is the same for two lists exactly if they are one `Vec`, until the data
    /// changes. Two names can lead to one list.
    fn identity(&self) -> usize;

    fn keys(&self, indices: Range<usize>, visit: Visit<'_>);

    fn holds_children(&mut self, index: usize) -> bool;

    /// Swaps each item at `indices` with the one that lies `distance` before it, in this order or
    /// in the reverse.
    fn swap_back(&mut self, indices: Range<usize>, distance: usize, is_reversed: bool);

    /// Moves the last item to the end of the hand.
    fn pop_to_hand(&mut self);

    fn push_from_hand(&mut self);
}

type ListOf<'a, D, T> = &'a mut dyn for<'d> FnMut(&'d mut D, Address<'_>) -> Option<&'d mut Vec<T>>;
type KeyOf<'a, T> = Option<&'a dyn Fn(&T, Visit<'_>)>;
type ChildrenOf<T> = Option<fn(&mut T) -> Option<&mut Vec<T>>>;

pub struct Writer<'a, D: ?Sized, T> {
    data: &'a mut D,
    list_of: ListOf<'a, D, T>,
    key_of: KeyOf<'a, T>,
    children_of: ChildrenOf<T>,
    nesting: Nesting,
    pub hand: Vec<T>,
}

impl<'a, D: ?Sized, T> Writer<'a, D, T> {
    fn new(
        data: &'a mut D,
        list_of: ListOf<'a, D, T>,
        key_of: KeyOf<'a, T>,
        nesting: Nesting,
    ) -> Self {
        Self { data, list_of, key_of, children_of: None, nesting, hand: Vec::new() }
    }
}

/// Runs `act` on lists of [`Item`]s.
pub fn with_items<D: ?Sized, T: Item, L: Key, R>(
    data: &mut D,
    mut list: impl for<'d> FnMut(&'d mut D, &L) -> Option<&'d mut Vec<T>>,
    act: impl FnOnce(&mut Writer<'_, D, T>) -> R,
) -> R {
    let list_of: ListOf<'_, D, T> = &mut |data, address| {
        let roots = list(data, address.list.get()?)?;
        address.path.iter().try_fold(roots, |siblings, index| siblings.get_mut(*index)?.children())
    };
    let writer =
        Writer::new(data, list_of, Some(&|item, visit| visit(item.key())), Nesting::Inside);
    act(&mut Writer { children_of: Some(T::children), ..writer })
}

/// Runs `act` on lists whose keys `key` returns.
pub fn with_closure_keys<D: Lists<L> + ?Sized, K: Key, L: Key, R>(
    data: &mut D,
    key: impl Fn(&D::Item) -> K,
    act: impl FnOnce(&mut Writer<'_, D, D::Item>) -> R,
) -> R {
    let list_of: ListOf<'_, D, D::Item> = &mut |data, address| data.list(address.list.get()?);
    act(&mut Writer::new(data, list_of, Some(&|item, visit| visit(&key(item))), Nesting::None))
}

/// Runs `act` on lists whose items are found by their indices.
pub fn with_indices<D: Lists<L> + ?Sized, L: Key, R>(
    data: &mut D,
    act: impl FnOnce(&mut Writer<'_, D, D::Item>) -> R,
) -> R {
    let list_of: ListOf<'_, D, D::Item> = &mut |data, address| data.list(address.list.get()?);
    act(&mut Writer::new(data, list_of, None, Nesting::None))
}

/// Runs `act` on lists of keys.
pub fn with_key_lists<D: ?Sized, K: Key, L: Key, R>(
    data: &mut D,
    mut keys: impl for<'d> FnMut(&'d mut D, &L, Option<&K>) -> Option<&'d mut Vec<K>>,
    act: impl FnOnce(&mut Writer<'_, D, K>) -> R,
) -> R {
    let list_of: ListOf<'_, D, K> = &mut |data, address| {
        keys(data, address.list.get()?, address.parent.and_then(<dyn DynKey>::get))
    };
    act(&mut Writer::new(data, list_of, Some(&|key, visit| visit(key)), Nesting::ByKey))
}

/// Runs `act` on one list of indices, whatever the slots call it and its parent.
pub fn with_order<R>(order: &mut Vec<usize>, act: impl FnOnce(&mut dyn Store) -> R) -> R {
    act(&mut Writer::new(order, &mut |order, _| Some(order), None, Nesting::ByKey))
}

impl<D: ?Sized, T> Store for Writer<'_, D, T> {
    fn nesting(&self) -> Nesting {
        self.nesting
    }

    fn has_keys(&self) -> bool {
        self.key_of.is_some()
    }

    fn open(&mut self, address: Address<'_>, act: &mut dyn FnMut(&mut dyn ItemList)) {
        if let Some(items) = (self.list_of)(self.data, address) {
            let Self { key_of, children_of, .. } = *self;
            act(&mut OpenList { items, hand: &mut self.hand, key_of, children_of });
        }
    }

    fn swap_in_hand(&mut self, a: usize, b: usize) {
        self.hand.swap(a, b);
    }
}

struct OpenList<'a, T> {
    items: &'a mut Vec<T>,
    hand: &'a mut Vec<T>,
    key_of: KeyOf<'a, T>,
    children_of: ChildrenOf<T>,
}

impl<T> ItemList for OpenList<'_, T> {
    fn len(&self) -> usize {
        self.items.len()
    }

    fn identity(&self) -> usize {
        std::ptr::from_ref::<Vec<T>>(self.items).addr()
    }

    fn keys(&self, indices: Range<usize>, visit: Visit<'_>) {
        if let (Some(key_of), Some(items)) = (self.key_of, self.items.get(indices)) {
            for item in items {
                key_of(item, visit);
            }
        }
    }

    fn holds_children(&mut self, index: usize) -> bool {
        self.children_of.zip(self.items.get_mut(index)).is_some_and(|(of, item)| of(item).is_some())
    }

    fn swap_back(&mut self, indices: Range<usize>, distance: usize, is_reversed: bool) {
        for count in 0..indices.len() {
            let index = if is_reversed { indices.end - 1 - count } else { indices.start + count };
            self.items.swap(index - distance, index);
        }
    }

    fn pop_to_hand(&mut self) {
        pass_last(self.items, self.hand);
    }

    fn push_from_hand(&mut self) {
        pass_last(self.hand, self.items);
    }
}

#[inline(never)]
fn pass_last<T>(from: &mut Vec<T>, to: &mut Vec<T>) {
    if let Some(item) = from.pop() {
        to.push(item);
    }
}
