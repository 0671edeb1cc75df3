//! Moves, insertions and removals as one type, for an undo stack.

use std::borrow::Cow;

use super::{
    apply::{EditStep, Take, apply},
    key::{Item, Key},
    lists::Lists,
    moves::Move,
    slot::Slot,
    writer::Data,
};

/// A move, an insertion or a removal of items of type `T`. Applying one returns the edit that
/// undoes it.
///
/// | Edit | Comes from |
/// |---|---|
/// | Move | `Edit::from(moved)` |
/// | Insertion, as of copies | [`Slot::insertion`] |
/// | Removal, as by a trash can | [`DraggedItems::removal`](crate::DraggedItems::removal) |
///
/// The `apply` functions of an edit find items as those of a [`Move`] do. An edit
/// that cannot be made changes nothing. It comes back as the error, so that the items which it
/// holds are not lost.
///
/// ```
/// # use egui_pointer::Slot;
/// let mut letters = vec!['a', 'c'];
/// let undo = Slot::before((), 'c').insertion(['b']).apply(&mut letters).unwrap();
/// assert_eq!(letters, ['a', 'b', 'c']);
///
/// let redo = undo.apply(&mut letters).unwrap();
/// assert_eq!((letters, redo.into_items()), (vec!['a', 'c'], vec!['b']));
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use = "an edit changes nothing until it is applied"]
pub struct Edit<T, L = (), K = <T as Item>::Key>(EditKind<T, K, L>);

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum EditKind<T, K, L> {
    Move(Move<K, L>),
    Insert(Vec<(T, Slot<K, L>)>),
    /// Each item has its key, if that is known, its place, and whether it has equals.
    Remove(Vec<(Option<K>, Slot<K, L>, bool)>),
}

impl<T, K, L> From<Move<K, L>> for Edit<T, L, K> {
    fn from(moved: Move<K, L>) -> Self {
        Self(EditKind::Move(moved))
    }
}

#[expect(clippy::missing_errors_doc, reason = "the type's documentation covers all four ways")]
impl<T, K: Key, L: Key> Edit<T, L, K> {
    /// Makes the edit that removes the items with these keys, as a Delete key does. Each key comes
    /// with the name of its list.
    ///
    /// Each key removes one item. If several items have that key, the last of them is removed.
    pub fn removal(items: impl IntoIterator<Item = (K, L)>) -> Self {
        Self::removal_from(items.into_iter().map(|(key, list)| (key, Slot::end_of(list), false)))
    }

    pub(crate) fn removal_from(items: impl Iterator<Item = (K, Slot<K, L>, bool)>) -> Self {
        Self(EditKind::Remove(
            items.map(|(key, origin, has_equal)| (Some(key), origin, has_equal)).collect(),
        ))
    }

    /// Returns the items that the edit would insert. Call it on the result of applying a removal to
    /// get the removed items.
    pub fn into_items(self) -> Vec<T> {
        match self.0 {
            EditKind::Insert(items) => items.into_iter().map(|(item, _)| item).collect(),
            EditKind::Move(_) | EditKind::Remove(_) => Vec::new(),
        }
    }

    /// Applies the edit to lists of [`Item`]s, as [`Move::apply`] does, and returns the edit that
    /// undoes it.
    pub fn apply<D: Lists<L, Item = T> + ?Sized>(self, data: &mut D) -> Result<Self, Self>
    where
        T: Item<Key = K>,
    {
        self.apply_to(&mut Data::of_items(data, &mut |data, name, _| data.list(name)))
    }

    /// Applies the edit to items whose keys `key` returns, as [`Move::apply_by`] does, and returns
    /// the edit that undoes it.
    pub fn apply_by<D: Lists<L, Item = T> + ?Sized>(
        self,
        data: &mut D,
        key: impl Fn(&T) -> K,
    ) -> Result<Self, Self> {
        self.apply_to(&mut Data::flat(
            data,
            &mut |data, name, _| data.list(name),
            Some(&|item| Cow::Owned(key(item))),
        ))
    }

    /// Applies the edit to items of any type, as [`Move::apply_by_index`] does, and returns the
    /// edit that undoes it.
    pub fn apply_by_index<D: Lists<L, Item = T> + ?Sized>(
        self,
        data: &mut D,
    ) -> Result<Self, Self> {
        self.apply_to(&mut Data::flat(data, &mut |data, name, _| data.list(name), None))
    }

    /// Edits `list`, whatever the slots call it.
    pub(crate) fn apply_to_list(self, list: &mut Vec<T>) -> Result<Self, Self>
    where
        T: Item<Key = K>,
    {
        self.apply_to(&mut Data::of_items(list, &mut |list, _, _| Some(list)))
    }

    fn apply_to<D: ?Sized>(self, data: &mut Data<'_, D, T, K, L>) -> Result<Self, Self> {
        match self.0 {
            EditKind::Move(moved) => moved.apply_to(data).map(Self::from).ok_or(Self::from(moved)),
            EditKind::Insert(items) => {
                let (items, slots): (Vec<T>, Vec<Slot<K, L>>) = items.into_iter().unzip();
                let steps = items.into_iter().zip(&slots).map(|(item, slot)| EditStep {
                    take: None,
                    item: Some(item),
                    put: Some(slot),
                });
                match apply(data, steps.collect(), false) {
                    Ok(done) => Ok(Self(EditKind::Remove(
                        done.into_iter()
                            .filter_map(|done| Some((done.key, done.is?, done.has_equal)))
                            .collect(),
                    ))),
                    Err(items) => {
                        Err(Self(EditKind::Insert(items.into_iter().zip(slots).collect())))
                    }
                }
            }
            EditKind::Remove(items) => {
                let takes = items.iter().map(|(key, origin, has_equal)| Take {
                    key: key.as_ref(),
                    origin,
                    has_equal: *has_equal,
                });
                match apply(
                    data,
                    takes
                        .map(|take| EditStep { take: Some(take), item: None, put: None })
                        .collect(),
                    false,
                ) {
                    Ok(done) => Ok(Self(EditKind::Insert(
                        done.into_iter()
                            .filter_map(|done| Some((done.item?, done.was?.0)))
                            .collect(),
                    ))),
                    Err(_) => Err(Self(EditKind::Remove(items))),
                }
            }
        }
    }
}

#[expect(clippy::mismatching_type_param_order, reason = "the items are keys")]
impl<K: Key, L: Key> Edit<K, L, K> {
    /// Applies the edit to lists of keys, as [`Move::apply_to_keys`] does, and returns the edit
    /// that undoes it.
    ///
    /// # Errors
    /// The edit comes back if it cannot be made.
    pub fn apply_to_keys<D: ?Sized>(
        self,
        data: &mut D,
        mut keys: impl for<'d> FnMut(&'d mut D, &L, Option<&K>) -> Option<&'d mut Vec<K>>,
    ) -> Result<Self, Self> {
        self.apply_to(&mut Data::of_keys(data, &mut keys))
    }
}

impl<K: Key, L: Key> Slot<K, L> {
    /// Returns the edit that inserts new items at this slot. Applying that returns the edit that
    /// takes them out again.
    pub fn insertion<T>(&self, items: impl IntoIterator<Item = T>) -> Edit<T, L, K> {
        Edit(EditKind::Insert(items.into_iter().map(|item| (item, self.clone())).collect()))
    }

    /// Inserts new items at this slot in `list`. If you want to undo that later, use
    /// [`Self::insertion`] instead.
    ///
    /// # Errors
    /// The items come back if the slot's parent has gone.
    pub fn insert<T: Item<Key = K>>(
        &self,
        list: &mut Vec<T>,
        items: impl IntoIterator<Item = T>,
    ) -> Result<(), Vec<T>> {
        let refused = self.insertion(items).apply_to_list(list).err().map(Edit::into_items);
        refused.filter(|items| !items.is_empty()).map_or(Ok(()), Err)
    }
}
