//! What a drop yields: moves and copies.

use std::borrow::Cow;

use super::{
    apply::{Done, EditStep, Take, apply},
    journal::Change,
    key::{Item, Key},
    lists::Lists,
    slot::{Siblings, SiblingsRef, Slot},
    writer::{Data, Nesting},
};

/// One item's part in a [`Move`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MovedItem<K, L = ()> {
    /// The item's key.
    pub key: K,
    /// The name of the list or tree that the item is in.
    pub from: L,
    /// The place that the item comes from. The `index` of this slot is that of the item itself.
    pub origin: Slot<K, L>,
    /// The place that the item goes to. After a drop, this is the same for all items.
    pub to: Slot<K, L>,
    /// The index that the item has among its new siblings once the whole move is made.
    ///
    /// For one item, `list.remove(origin.index)` and then `list.insert(new_index, ..)` make the
    /// move.
    pub new_index: usize,
    /// Whether another item of the group had an equal key.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) has_equal: bool,
}

/// A change of order that the user has asked for by a drop. Your data does not change until you
/// apply the move. To veto the move, do not apply it.
///
/// Each way to apply a move returns its *inverse*, which is the move that undoes it. The ways
/// differ in how they find the items.
///
/// | The list was made by | Apply with |
/// |---|---|
/// | [`List::new`](crate::List::new) | [`apply`](Self::apply), or [`apply_with`](Self::apply_with) for data of another shape |
/// | [`List::keyed`](crate::List::keyed) | [`apply_by`](Self::apply_by) |
/// | [`List::unkeyed`](crate::List::unkeyed) | [`apply_by_index`](Self::apply_by_index) |
/// | any of these, on a slice | [`apply_to_slice`](Self::apply_to_slice) |
/// | [`List::from_fn`](crate::List::from_fn), [`List::tree`](crate::List::tree) | [`apply_to_keys`](Self::apply_to_keys), or your own code and [`inverse`](Self::inverse) |
///
/// ```
/// # use egui_pointer::{Move, Slot};
/// let mut lists = [vec!['a', 'b'], vec!['x', 'y']];
/// let moved = Move::new([('a', 0)], &Slot::before(1, 'y'));
///
/// let undo = moved.apply(&mut lists).unwrap();
/// assert_eq!(lists, [vec!['b'], vec!['x', 'a', 'y']]);
/// undo.apply(&mut lists);
/// assert_eq!(lists, [vec!['a', 'b'], vec!['x', 'y']]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move<K, L = ()> {
    /// The items, in the order that they will have.
    pub items: Vec<MovedItem<K, L>>,
}

impl<K: Key, L: Key> Move<K, L> {
    /// Makes a move from code, as for a "Move to top" button. Each key comes with the name of the
    /// list that it is in.
    ///
    /// Such a move knows no indices, so [`Self::apply_by_index`] and [`Self::apply_to_slice`]
    /// cannot apply it.
    pub fn new(items: impl IntoIterator<Item = (K, L)>, to: &Slot<K, L>) -> Self {
        let item = |(key, from): (K, L)| MovedItem {
            key,
            origin: Slot::end_of(from.clone()),
            from,
            to: to.clone(),
            new_index: usize::MAX,
            has_equal: false,
        };
        Self { items: items.into_iter().map(item).collect() }
    }

    /// The move of `items`, each a key, an origin and whether it has equals, to one slot.
    pub(crate) fn dropped(
        items: impl Iterator<Item = (K, Slot<K, L>, bool)>,
        to: &Slot<K, L>,
    ) -> Self {
        let item = |(key, origin, has_equal): (K, Slot<K, L>, bool)| MovedItem {
            key,
            from: origin.list.clone(),
            origin,
            to: to.clone(),
            new_index: 0,
            has_equal,
        };
        let mut items: Vec<_> = items.map(item).collect();
        let is_ahead = |item: &&MovedItem<K, L>| {
            item.origin.index < to.index && item.origin.has_same_parent(to)
        };
        let first = if to.index == usize::MAX {
            to.index
        } else {
            to.index.saturating_sub(items.iter().filter(is_ahead).count())
        };
        for (count, item) in items.iter_mut().enumerate() {
            item.new_index = first.saturating_add(count);
        }
        Self { items }
    }

    /// Whether every item would stay where it is.
    pub(crate) fn changes_nothing(&self) -> bool {
        self.items.iter().all(|item| {
            item.origin.has_same_parent(&item.to) && item.origin.index == item.new_index
        })
    }

    /// Tells the group that the move will be made, for rows that have no keys to show it by.
    /// Applying the move then tells it nothing more.
    pub(crate) fn report(&mut self) {
        let spot = |slot: &Slot<K, L>, index| slot.spot(index, slot.sibling_count()?);
        let spots = self
            .items
            .iter()
            .map(|item| (spot(&item.origin, item.origin.index), spot(&item.to, item.new_index)));
        if let Some(journal) = self.items.first().and_then(|item| item.to.journal()) {
            journal.lock().push(Change(spots.collect()));
        }
        let known = self.items.first().map(|item| item.to.known_siblings()).unwrap_or_default();
        let siblings = SiblingsRef::from(Siblings { is_reported: true, ..known });
        self.items.iter_mut().for_each(|item| item.to.siblings = siblings.clone());
    }

    /// Returns the move that undoes this one. You need it only if you apply moves with your own
    /// code, since the `apply` functions return it too.
    ///
    /// To apply the result, take its items in their order, and put each just before its
    /// `to.before`. A move from [`Self::new`] does not know where its items were, and gives `None`.
    #[must_use]
    pub fn inverse(&self) -> Option<Self> {
        if self.items.iter().any(|item| item.origin.index == usize::MAX) {
            return None;
        }
        let mut items: Vec<_> = self.items.iter().collect();
        items.sort_by_key(|item| item.origin.index);
        let mut same_parent: ahash::HashMap<_, [Vec<usize>; 2]> = ahash::HashMap::default();
        for item in &items {
            same_parent.entry(item.origin.parent_address()).or_default()[0].push(item.origin.index);
            same_parent.entry(item.to.parent_address()).or_default()[1].push(item.new_index);
        }
        // For each item that arrives: how many of the siblings that stay come before it.
        #[expect(clippy::iter_over_hash_type, reason = "each list is changed by itself")]
        for [_, arrived] in same_parent.values_mut() {
            arrived.sort_unstable();
            for (count, index) in arrived.iter_mut().enumerate() {
                *index = index.saturating_sub(count);
            }
        }
        let after_move = |slot: &Slot<K, L>, index| {
            let [left, arrived] = &same_parent[&slot.parent_address()];
            let known = slot.known_siblings();
            let count = known.count.map(|count| (count + arrived.len()).saturating_sub(left.len()));
            Slot {
                index,
                siblings: Siblings { count, is_reported: false, is_index_exact: true, ..known }
                    .into(),
                ..slot.clone()
            }
        };
        let undo = |item: &MovedItem<K, L>| {
            let [left, arrived] = &same_parent[&item.origin.parent_address()];
            let left_before = left.partition_point(|index| *index < item.origin.index);
            let kept = item.origin.index.saturating_sub(left_before);
            MovedItem {
                key: item.key.clone(),
                from: item.to.list.clone(),
                origin: after_move(&item.to, item.new_index),
                to: after_move(
                    &item.origin,
                    kept.saturating_add(arrived.partition_point(|gap| *gap <= kept)),
                ),
                new_index: item.origin.index,
                has_equal: item.has_equal,
            }
        };
        Some(Self { items: items.into_iter().map(undo).collect() })
    }

    /// Applies the move to lists of [`Item`]s, which it finds by their keys, and returns the
    /// inverse.
    ///
    /// Items that are no longer in the data are skipped. Nothing changes, and the result is `None`,
    /// if all of them have gone, or if the destination has gone or lies inside a moved item.
    pub fn apply<D>(&self, data: &mut D) -> Option<Self>
    where
        D: Lists<L> + ?Sized,
        D::Item: Item<Key = K>,
    {
        self.apply_with(data, D::list)
    }

    /// Applies the move as [`Self::apply`] does, to data of any shape. The closure `list` finds a
    /// list in `data` by its name.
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
        mut list: impl for<'d> FnMut(&'d mut D, &L) -> Option<&'d mut Vec<T>>,
    ) -> Option<Self> {
        self.apply_to(&mut Data::of_items(data, &mut |data, name, _| list(data, name)))
    }

    /// Applies the move as [`Self::apply`] does, to items whose keys the closure `key` returns.
    pub fn apply_by<D: Lists<L> + ?Sized>(
        &self,
        data: &mut D,
        key: impl Fn(&D::Item) -> K,
    ) -> Option<Self> {
        self.apply_to(&mut Data::flat(
            data,
            &mut |data, name, _| data.list(name),
            Some(&|item| Cow::Owned(key(item))),
        ))
    }

    /// Applies the move to items of any type, which it finds by their indices, and returns the
    /// inverse.
    ///
    /// Indices mean nothing once the data has changed. So if a list has another length than when
    /// the move was made, nothing changes and the result is `None`.
    pub fn apply_by_index<D: Lists<L> + ?Sized>(&self, data: &mut D) -> Option<Self> {
        self.apply_to(&mut Data::flat(data, &mut |data, name, _| data.list(name), None))
    }

    /// Applies the move as [`Self::apply_by_index`] does, to the one slice or array that the list
    /// was given. A move between two lists gives `None`.
    pub fn apply_to_slice<T>(&self, items: &mut [T]) -> Option<Self> {
        let first = self.items.first()?;
        if !self.items.iter().all(|item| {
            item.origin.has_same_parent(&first.to) && item.to.has_same_parent(&first.to)
        }) {
            return None;
        }
        let mut order: Vec<usize> = (0..items.len()).collect();
        // All the slots have one parent, so whichever it is, it stands for the slice.
        let inverse = self.apply_to(&mut Data {
            value: &mut order,
            list_of: &mut |order, _, _| Some(order),
            key_of: None,
            nesting: Nesting::ByKey,
        })?;
        // Each cycle of the new order is walked once, and its places are marked as done on the way.
        for start in 0..order.len() {
            let mut place = start;
            loop {
                let next = std::mem::replace(&mut order[place], place);
                if next == start || next == place {
                    break;
                }
                items.swap(place, next);
                place = next;
            }
        }
        Some(inverse)
    }

    /// Applies the move as [`Self::apply`] does, to data that keeps its order in lists of keys, as
    /// an arena does.
    ///
    /// The closure `keys` gets the name of a list and a parent. It returns the keys of that
    /// parent's children, or those of the top level if the parent is `None`.
    ///
    /// ```
    /// # use std::collections::HashMap;
    /// # use egui_pointer::{Move, Slot};
    /// let mut children = HashMap::from([(None, vec![1, 2]), (Some(2), vec![3])]);
    /// let moved = Move::new([(1, ())], &Slot::end_of(()).inside(2));
    /// moved.apply_to_keys(&mut children, |children, (), parent| children.get_mut(&parent.copied()));
    /// assert_eq!(children[&Some(2)], [3, 1]);
    /// ```
    pub fn apply_to_keys<D: ?Sized>(
        &self,
        data: &mut D,
        mut keys: impl for<'d> FnMut(&'d mut D, &L, Option<&K>) -> Option<&'d mut Vec<K>>,
    ) -> Option<Self> {
        self.apply_to(&mut Data::of_keys(data, &mut keys))
    }

    pub(super) fn apply_to<D: ?Sized, T>(&self, data: &mut Data<'_, D, T, K, L>) -> Option<Self> {
        let steps =
            self.items.iter().map(|MovedItem { key, origin, to, has_equal, .. }| EditStep {
                take: Some(Take { key: Some(key), origin, has_equal: *has_equal }),
                item: None,
                put: Some(to),
            });
        let is_reported =
            self.items.first().is_some_and(|item| item.to.known_siblings().is_reported);
        let done = apply(data, steps.collect(), is_reported).ok()?;
        let undo = |Done { key, has_equal, was, is, .. }: Done<T, K, L>| {
            let (key, (to, new_index), origin) = (key?, was?, is?);
            Some(MovedItem { key, from: origin.list.clone(), origin, to, new_index, has_equal })
        };
        Some(Self { items: done.into_iter().filter_map(undo).collect() })
    }
}

/// The items that the user has dropped as copies, either from a [palette](crate::List::palette) or
/// with the [copy key](crate::Sortable::copy_with) held.
///
/// You make the copies yourself, and put them in with [`Slot::insert`] or [`Slot::insertion`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Copied<K, L = ()> {
    /// The keys of the originals, each with the name of the list that it is in.
    pub items: Vec<(K, L)>,
    /// The place of each original, in the same order. The `index` of each slot is that of the
    /// original itself.
    pub origins: Vec<Slot<K, L>>,
    /// The place that the copies go to.
    pub to: Slot<K, L>,
}
