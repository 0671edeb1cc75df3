//! The shapes of data that a move can be applied to.

use std::{
    collections::{BTreeMap, HashMap},
    hash::{BuildHasher, Hash},
};

/// Data in which [`Move::apply`](crate::Move::apply) can find a list by its name `L`.
///
/// For data of another shape, implement it, or use [`Move::apply_with`](crate::Move::apply_with).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot find a list by a name of type `{L}`",
    note = "name a lone list `()`; for a slice use `Move::apply_to_slice`, and for other data `Move::apply_with`"
)]
pub trait Lists<L> {
    /// The type of the items in the lists.
    type Item;

    /// Returns the list called `name`, if there is one.
    fn list(&mut self, name: &L) -> Option<&mut Vec<Self::Item>>;
}

impl<T> Lists<()> for Vec<T> {
    type Item = T;

    fn list(&mut self, (): &()) -> Option<&mut Vec<T>> {
        Some(self)
    }
}

impl<T> Lists<usize> for Vec<Vec<T>> {
    type Item = T;

    fn list(&mut self, index: &usize) -> Option<&mut Vec<T>> {
        self.get_mut(*index)
    }
}

impl<T, const N: usize> Lists<usize> for [Vec<T>; N] {
    type Item = T;

    fn list(&mut self, index: &usize) -> Option<&mut Vec<T>> {
        self.get_mut(*index)
    }
}

/// Named lists in an order of their own, such as the columns of a board that are sortable too.
impl<L: PartialEq, T> Lists<L> for [(L, Vec<T>)] {
    type Item = T;

    fn list(&mut self, name: &L) -> Option<&mut Vec<T>> {
        self.iter_mut().find(|(own, _)| own == name).map(|(_, list)| list)
    }
}

impl<L: Hash + Eq, T, S: BuildHasher> Lists<L> for HashMap<L, Vec<T>, S> {
    type Item = T;

    fn list(&mut self, name: &L) -> Option<&mut Vec<T>> {
        self.get_mut(name)
    }
}

impl<L: Ord, T> Lists<L> for BTreeMap<L, Vec<T>> {
    type Item = T;

    fn list(&mut self, name: &L) -> Option<&mut Vec<T>> {
        self.get_mut(name)
    }
}
