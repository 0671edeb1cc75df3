//! What a drop yields: moves and copies.

use super::{
    apply::{Request, Take, apply},
    error::{ApplyError, ApplyErrorKind},
    facts::{Facts, Siblings},
    lists::Lists,
    shuffle::permute,
    slot::{Slot, SlotView},
    writer::{Store, with_closure_keys, with_indices, with_items, with_key_lists, with_order},
};
use crate::{
    sort::sort_by_key,
    sortable::model::{AnyKey, Item, Key, identity::Rank},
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
    /// The index that the item has among its new siblings once the whole move is made, in the data
    /// as it was at the drop. To make a move with your own code, use [`Move::steps`].
    pub new_index: usize,
    /// Whether another folder may have held an equal key, so that the item must not be sought there.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) has_equal: bool,
}

/// A change of order that the user has asked for by a drop. Your data does not change until you
/// apply the move. To veto the move, do not apply it.
///
/// Each way to apply a move returns its *inverse*, which is the move that undoes it. Items that are
/// no longer in the data are skipped. Apart from that, a move is made whole or not at all, and the
/// [`ApplyError`] says why not. The ways differ in how they find the items.
///
/// | The list was made by | Apply with |
/// |---|---|
/// | [`List::new`](crate::List::new) | [`apply`](Self::apply), or [`apply_with`](Self::apply_with) for data of another shape |
/// | [`List::keyed`](crate::List::keyed) | [`apply_by`](Self::apply_by) |
/// | [`List::unkeyed`](crate::List::unkeyed) | [`apply_by_index`](Self::apply_by_index) |
/// | any of these, on a slice | [`apply_to_slice`](Self::apply_to_slice) |
/// | [`List::from_fn`](crate::List::from_fn), [`List::tree`](crate::List::tree) | [`apply_to_keys`](Self::apply_to_keys), or [`steps`](Self::steps) and [`inverse`](Self::inverse) |
///
/// ```
/// # use egui_pointer::{Move, Slot};
/// let mut lists = [vec!['a', 'b'], vec!['x', 'y']];
/// let moved = Move::new([('a', 0)], &Slot::before(1, 'y'));
///
/// let undo = moved.apply(&mut lists).unwrap();
/// assert_eq!(lists, [vec!['b'], vec!['x', 'a', 'y']]);
/// undo.apply(&mut lists).unwrap();
/// assert_eq!(lists, [vec!['a', 'b'], vec!['x', 'y']]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move<K, L = ()> {
    /// The items, in the order that they will have.
    pub items: Vec<MovedItem<K, L>>,
}

#[expect(clippy::missing_errors_doc, reason = "the type's documentation covers all the ways")]
impl<K: Key, L: Key> Move<K, L> {
    /// Makes a move from code, as for a "Move to top" button. Each key comes with the name of the
    /// list that it is in.
    ///
    /// Such a move knows no indices, so [`Self::apply_by_index`] and [`Self::apply_to_slice`]
    /// cannot apply it, and its keys must be unique in their lists.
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

    /// Returns the move that undoes this one. You need it only if you apply moves with your own
    /// code, since the `apply` functions return it too.
    ///
    /// A move from [`Self::new`] does not know where its items were, and gives `None`.
    #[must_use]
    pub fn inverse(&self) -> Option<Self> {
        if self.items.iter().any(|item| item.origin.index == usize::MAX) {
            return None;
        }
        let mut items: Vec<_> = self.items.iter().collect();
        sort_by_key(&mut items, |item| item.origin.index);
        let mut same_parent: ahash::HashMap<_, [Vec<usize>; 2]> = ahash::HashMap::default();
        for item in &items {
            same_parent.entry(siblings_of(&item.origin)).or_default()[0].push(item.origin.index);
            same_parent.entry(siblings_of(&item.to)).or_default()[1].push(item.new_index);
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
            let [left, arrived] = &same_parent[&siblings_of(slot)];
            let known = slot.facts.siblings.as_deref().cloned().unwrap_or_default();
            let count = known.count.map(|count| (count + arrived.len()).saturating_sub(left.len()));
            // The move may have changed the ranks of the neighbours.
            let ranks = [slot.facts.ranks()[0], Rank::UNKNOWN, Rank::UNKNOWN].into();
            let facts = Facts { ranks, ..Facts::unranked(Siblings { count, ..known }) };
            Slot { index, facts, ..slot.clone() }
        };
        let undo = |item: &MovedItem<K, L>| {
            let [left, arrived] = &same_parent[&siblings_of(&item.origin)];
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
    pub fn apply<D>(&self, data: &mut D) -> Result<Self, ApplyError>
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
    /// # use egui_pointer::{Move, Slot};
    /// struct Column { tasks: Vec<u32> }
    /// let mut columns = vec![Column { tasks: vec![1, 2] }, Column { tasks: vec![3] }];
    /// let moved = Move::new([(1, 0_usize), (2, 0), (9, 0)], &Slot::before(1, 3));
    /// moved.apply_with(&mut columns, |columns, &n| Some(&mut columns.get_mut(n)?.tasks)).ok();
    /// assert_eq!(columns[1].tasks, [1, 2, 3]);
    /// ```
    pub fn apply_with<D: ?Sized, T: Item<Key = K>>(
        &self,
        data: &mut D,
        list: impl for<'d> FnMut(&'d mut D, &L) -> Option<&'d mut Vec<T>>,
    ) -> Result<Self, ApplyError> {
        with_items(data, list, |writer| self.apply_to(writer))
    }

    /// Applies the move as [`Self::apply`] does, to items whose keys the closure `key` returns.
    pub fn apply_by<D: Lists<L> + ?Sized>(
        &self,
        data: &mut D,
        key: impl Fn(&D::Item) -> K,
    ) -> Result<Self, ApplyError> {
        with_closure_keys(data, key, |writer| self.apply_to(writer))
    }

    /// Applies the move to items of any type, which it finds by their indices, and returns the
    /// inverse.
    ///
    /// Indices mean nothing once the data has changed. So this fails if a list has another length
    /// than when the move was made.
    pub fn apply_by_index<D: Lists<L> + ?Sized>(&self, data: &mut D) -> Result<Self, ApplyError> {
        with_indices(data, |writer| self.apply_to(writer))
    }

    /// Applies the move as [`Self::apply_by_index`] does, to the one slice or array that the list
    /// was given. It fails for a move between two lists, or inside an item.
    pub fn apply_to_slice<T>(&self, items: &mut [T]) -> Result<Self, ApplyError> {
        let inverse = apply_to_order(self.requests(), items.len(), &mut |a, b| items.swap(a, b))?;
        Ok(inverse.to_typed())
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
    /// moved.apply_to_keys(&mut children, |children, (), parent| children.get_mut(&parent.copied())).ok();
    /// assert_eq!(children[&Some(2)], [3, 1]);
    /// ```
    pub fn apply_to_keys<D: ?Sized>(
        &self,
        data: &mut D,
        keys: impl for<'d> FnMut(&'d mut D, &L, Option<&K>) -> Option<&'d mut Vec<K>>,
    ) -> Result<Self, ApplyError> {
        with_key_lists(data, keys, |writer| self.apply_to(writer))
    }

    fn requests(&self) -> Vec<Request<'_>> {
        let mut requests = Vec::new();
        for MovedItem { key, origin, to, has_equal, .. } in &self.items {
            let take = Take { key: Some(key), origin: SlotView::of(origin), has_equal: *has_equal };
            requests.push(Request { take: Some(take), put: Some(SlotView::of(to)) });
        }
        requests
    }

    pub(super) fn apply_to(&self, store: &mut dyn Store) -> Result<Self, ApplyError> {
        Ok(apply_move(store, &self.requests())?.to_typed())
    }
}

/// What is the same for all slots among one `Vec` of siblings.
pub(super) fn siblings_of<K, L>(slot: &Slot<K, L>) -> (&L, &Option<K>, Option<&[usize]>) {
    // Comparing two empty slices calls `memcmp` on dangling pointers, which is very slow on some
    // CPUs.
    (&slot.list, &slot.parent, Some(slot.facts.path()).filter(|path| !path.is_empty()))
}

/// A move with keys and names of any type.
pub type AnyMove = Move<AnyKey, AnyKey>;

impl AnyMove {
    pub(crate) fn to_typed<K: Key, L: Key>(&self) -> Move<K, L> {
        let mut items = Vec::with_capacity(self.items.len());
        for item in &self.items {
            items.push(MovedItem {
                key: item.key.to_typed(),
                from: item.from.to_typed(),
                origin: item.origin.to_typed(),
                to: item.to.to_typed(),
                new_index: item.new_index,
                has_equal: item.has_equal,
            });
        }
        Move { items }
    }

    fn any_requests(&self) -> Vec<Request<'_>> {
        fn request(
            MovedItem { key, origin, to, has_equal, .. }: &MovedItem<AnyKey, AnyKey>,
        ) -> Request<'_> {
            let take = Take { key: Some(&**key), origin: origin.view(), has_equal: *has_equal };
            Request { take: Some(take), put: Some(to.view()) }
        }
        self.items.iter().map(request).collect()
    }

    pub(crate) fn apply_any(&self, store: &mut dyn Store) -> Result<Self, ApplyError> {
        apply_move(store, &self.any_requests())
    }

    /// Applies the move to a slice of `len` items, which `swap` reorders.
    pub(crate) fn apply_by_swaps(
        &self,
        len: usize,
        swap: &mut dyn FnMut(usize, usize),
    ) -> Result<Self, ApplyError> {
        apply_to_order(self.any_requests(), len, swap)
    }
}

fn apply_move(store: &mut dyn Store, requests: &[Request<'_>]) -> Result<AnyMove, ApplyError> {
    let undo = |done: super::report::Done| {
        let (key, (to, new_index), origin) = (done.key?, done.was?, done.is?);
        Some(MovedItem {
            key,
            from: origin.list.clone(),
            origin,
            to,
            new_index,
            has_equal: done.has_equal,
        })
    };
    Ok(Move { items: apply(store, requests)?.into_iter().filter_map(undo).collect() })
}

#[expect(clippy::needless_pass_by_value, reason = "its generic callers then need not drop them")]
fn apply_to_order(
    requests: Vec<Request<'_>>,
    len: usize,
    swap: &mut dyn FnMut(usize, usize),
) -> Result<AnyMove, ApplyError> {
    let mut slots = requests
        .iter()
        .flat_map(|request| [request.take.map(|take| take.origin), request.put])
        .flatten();
    let first = slots.clone().next().ok_or(ApplyErrorKind::NoItems)?;
    let is_in_slice = |slot: SlotView<'_>| {
        (slot.list, slot.parent) == (first.list, first.parent) && slot.facts.path().is_empty()
    };
    if !slots.all(is_in_slice) {
        return Err(ApplyErrorKind::WrongFunction.into());
    }
    let mut order: Vec<usize> = (0..len).collect();
    let inverse = with_order(&mut order, |writer| apply_move(writer, &requests))?;
    permute(order, swap);
    Ok(inverse)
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
