//! Moves, insertions and removals as one type, for an undo stack.

use super::{
    apply::{Request, Take, apply},
    error::{ApplyError, ApplyErrorKind},
    lists::Lists,
    moves::Move,
    slot::{AnySlot, Slot, SlotView},
    writer::{Writer, with_closure_keys, with_indices, with_items, with_key_lists},
};
use crate::sortable::model::{AnyKey, DynKey, Item, Key};

/// A move, an insertion or a removal of items of type `T`. Applying one returns the edit that
/// undoes it.
///
/// | Edit | Comes from |
/// |---|---|
/// | Move | `Edit::from(moved)` |
/// | Insertion, as of copies | [`Slot::insertion`] |
/// | Removal, as by a trash can or a Delete key | [`DraggedItems::removal`](crate::DraggedItems::removal) |
///
/// The `apply` functions of an edit find items as those of a [`Move`] do. An edit
/// that cannot be made changes nothing. It comes back in the [`ApplyError`], so that the items which it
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
    /// Each item has its key, if that is known, its place, and whether it may have equals.
    Remove(Vec<(Option<K>, Slot<K, L>, bool)>),
}

impl<T, K, L> From<Move<K, L>> for Edit<T, L, K> {
    fn from(moved: Move<K, L>) -> Self {
        Self(EditKind::Move(moved))
    }
}

#[expect(clippy::missing_errors_doc, reason = "the type's documentation covers all four ways")]
impl<T, K: Key, L: Key> Edit<T, L, K> {
    /// Makes the edit that removes the items with these keys. Each key comes with the name of its
    /// list, and must be unique there.
    ///
    /// To delete what is selected, use [`Sortable::selected_items`](crate::Sortable::selected_items),
    /// which tells equal keys apart.
    pub fn removal(items: impl IntoIterator<Item = (K, L)>) -> Self {
        let item = |(key, list)| (Some(key), Slot::end_of(list), false);
        Self(EditKind::Remove(items.into_iter().map(item).collect()))
    }

    /// The removal of items, each with its key, its place, and whether it may have equals.
    pub(crate) fn removal_at<'a>(
        items: impl Iterator<Item = (Option<&'a AnyKey>, &'a AnySlot, bool)>,
    ) -> Self {
        let item = |(key, origin, has_equal): (Option<&AnyKey>, &AnySlot, bool)| {
            (key.map(AnyKey::to_typed), origin.to_typed(), has_equal)
        };
        Self(EditKind::Remove(items.map(item).collect()))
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
    pub fn apply<D: Lists<L, Item = T> + ?Sized>(
        self,
        data: &mut D,
    ) -> Result<Self, ApplyError<Self>>
    where
        T: Item<Key = K>,
    {
        with_items(data, D::list, |writer| self.apply_to(writer))
    }

    /// Applies the edit to items whose keys `key` returns, as [`Move::apply_by`] does, and returns
    /// the edit that undoes it.
    pub fn apply_by<D: Lists<L, Item = T> + ?Sized>(
        self,
        data: &mut D,
        key: impl Fn(&T) -> K,
    ) -> Result<Self, ApplyError<Self>> {
        with_closure_keys(data, key, |writer| self.apply_to(writer))
    }

    /// Applies the edit to items of any type, as [`Move::apply_by_index`] does, and returns the
    /// edit that undoes it.
    pub fn apply_by_index<D: Lists<L, Item = T> + ?Sized>(
        self,
        data: &mut D,
    ) -> Result<Self, ApplyError<Self>> {
        with_indices(data, |writer| self.apply_to(writer))
    }

    /// Edits `list`, whatever the slots call it.
    pub(crate) fn apply_to_list(self, list: &mut Vec<T>) -> Result<Self, ApplyError<Self>>
    where
        T: Item<Key = K>,
    {
        with_items(list, |list, _: &L| Some(list), |writer| self.apply_to(writer))
    }

    fn apply_to<D: ?Sized>(self, writer: &mut Writer<'_, D, T>) -> Result<Self, ApplyError<Self>> {
        let refused = |kind, edit| ApplyError { kind, edit: Self(edit) };
        match self.0 {
            EditKind::Move(moved) => match moved.apply_to(writer) {
                Ok(inverse) => Ok(inverse.into()),
                Err(error) => Err(refused(error.kind, EditKind::Move(moved))),
            },
            EditKind::Insert(items) => {
                let slots: Vec<Slot<K, L>>;
                (writer.hand, slots) = items.into_iter().unzip();
                let request = |slot| Request { take: None, put: Some(SlotView::of(slot)) };
                match apply(writer, &slots.iter().map(request).collect::<Vec<_>>()) {
                    Ok(done) => Ok(Self::removal_at(done.iter().filter_map(|done| {
                        Some((done.key.as_ref(), done.is.as_ref()?, done.has_equal))
                    }))),
                    Err(kind) => Err(refused(
                        kind,
                        EditKind::Insert(writer.hand.drain(..).zip(slots).collect()),
                    )),
                }
            }
            EditKind::Remove(items) => {
                let requests = items.iter().map(|(key, origin, has_equal)| {
                    let key = key.as_ref().map(|key| key as &dyn DynKey);
                    Request {
                        take: Some(Take {
                            key,
                            origin: SlotView::of(origin),
                            has_equal: *has_equal,
                        }),
                        put: None,
                    }
                });
                match apply(writer, &requests.collect::<Vec<_>>()) {
                    Ok(done) => {
                        let slots =
                            done.iter().filter_map(|done| Some(done.was.as_ref()?.0.to_typed()));
                        Ok(Self(EditKind::Insert(writer.hand.drain(..).zip(slots).collect())))
                    }
                    Err(kind) => Err(refused(kind, EditKind::Remove(items))),
                }
            }
        }
    }
}

impl<T, K: Key, L: Key> ApplyError<Edit<T, L, K>> {
    /// Returns the edit that could not be made.
    pub fn into_edit(self) -> Edit<T, L, K> {
        self.edit
    }

    /// Returns the items that could not be inserted.
    pub fn into_items(self) -> Vec<T> {
        self.edit.into_items()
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
        keys: impl for<'d> FnMut(&'d mut D, &L, Option<&K>) -> Option<&'d mut Vec<K>>,
    ) -> Result<Self, ApplyError<Self>> {
        with_key_lists(data, keys, |writer| self.apply_to(writer))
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
    /// The items come back if the slot cannot be found.
    pub fn insert<T: Item<Key = K>>(
        &self,
        list: &mut Vec<T>,
        items: impl IntoIterator<Item = T>,
    ) -> Result<(), ApplyError<Edit<T, L, K>>> {
        let error = self.insertion(items).apply_to_list(list).err();
        error.filter(|error| error.kind != ApplyErrorKind::NoItems).map_or(Ok(()), Err)
    }
}
