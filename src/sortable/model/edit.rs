//! Moves, insertions and removals as one type, for an undo stack.

use std::borrow::Cow;

use super::{
    apply::{EditStep, Take, apply},
    data::Data,
    item::{Item, Key},
    lists::Lists,
    moves::Move,
    slot::Slot,
};

/// A move, an insertion or a removal of items of type `T`. Applying one returns the edit that undoes it.
///
/// | Edit | Comes from |
/// |---|---|
/// | Move | `Edit::from(moved)` |
/// | Insertion, as of copies | [`Slot::insertion`] |
/// | Removal, as by a trash can | [`DraggedItems::removal`](crate::DraggedItems::removal) |
///
/// The ways to apply an edit find items as those of [`Move`] do. An edit that cannot be made changes
/// nothing, and comes back as the error, with the items that it holds.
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
    /// The removal of the items with these keys, each from the list named with it, as for a Delete key.
    ///
    /// Each key removes one item. Of several with an equal key, that is the last.
    pub fn removal(items: impl IntoIterator<Item = (K, L)>) -> Self {
        Self::removal_from(items.into_iter().map(|(key, list)| (key, Slot::end_of(list), false)))
    }

    pub(crate) fn removal_from(items: impl Iterator<Item = (K, Slot<K, L>, bool)>) -> Self {
        Self(EditKind::Remove(
            items.map(|(key, origin, has_equal)| (Some(key), origin, has_equal)).collect(),
        ))
    }

    /// The items that the edit would insert. After a removal, its inverse holds the removed items.
    pub fn into_items(self) -> Vec<T> {
        match self.0 {
            EditKind::Insert(items) => items.into_iter().map(|(item, _)| item).collect(),
            EditKind::Move(_) | EditKind::Remove(_) => Vec::new(),
        }
    }

    /// Edits [`Item`]s, as [`Move::apply`] moves them.
    pub fn apply<D: Lists<L, Item = T> + ?Sized>(self, data: &mut D) -> Result<Self, Self>
    where
        T: Item<Key = K>,
    {
        self.apply_to(&mut Data::of_items(data, &mut |data, name, _| data.list(name)))
    }

    /// Edits items whose keys `key` gives, as [`Move::apply_by`] moves them.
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

    /// Edits items of any type, as [`Move::apply_by_index`] moves them.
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
    /// Edits lists of keys, as [`Move::apply_to_keys`] moves them.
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
    /// The edit that puts new items here. Applying it returns the edit that takes them out again.
    pub fn insertion<T>(&self, items: impl IntoIterator<Item = T>) -> Edit<T, L, K> {
        Edit(EditKind::Insert(items.into_iter().map(|item| (item, self.clone())).collect()))
    }

    /// Puts new items here, in `list`. To be able to undo that, use [`Self::insertion`].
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
