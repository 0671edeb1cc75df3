//! A place among items.

use std::fmt;

use super::facts::Facts;
use crate::sortable::model::{AnyKey, DynKey, Key};

/// A place between the items of a list, at which something can be inserted. `K` is the type of the
/// items' keys, and `L` that of the list's name.
///
/// A slot names both its neighbours. So it keeps its meaning if one of them is deleted, or if the
/// list showed only a part of your data. If both have gone, its index counts. An item that is being moved is never named as a neighbour.
///
/// "Before" and "after" go by the order of the data, also in a [reversed](crate::List::reversed)
/// list.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Slot<K, L = ()> {
    /// The name of the list, or of the tree.
    pub list: L,
    /// The folder or item that the place is in, or `None` at the top level.
    pub parent: Option<K>,
    /// The item just before the place, or `None` if the collection knows of none.
    pub after: Option<K>,
    /// The item just after the place, or `None` if the collection knows of none.
    pub before: Option<K>,
    /// The index of the place among its siblings, counted before anything is moved.
    ///
    /// It is `usize::MAX` at the end of a folder whose children the collection cannot read.
    pub index: usize,
    #[cfg_attr(feature = "serde", serde(default, rename = "siblings"))]
    pub(crate) facts: Facts,
}

impl<K, L> Slot<K, L> {
    /// Makes the slot at the end of the list called `list`.
    pub fn end_of(list: L) -> Self {
        Self {
            list,
            parent: None,
            after: None,
            before: None,
            index: usize::MAX,
            facts: Facts::default(),
        }
    }

    /// Makes the slot just before the item `next`, in the list called `list`.
    pub fn before(list: L, next: K) -> Self {
        Self { before: Some(next), ..Self::end_of(list) }
    }

    /// Makes the slot just after the item `previous`, in the list called `list`.
    pub fn after(list: L, previous: K) -> Self {
        Self { after: Some(previous), ..Self::end_of(list) }
    }

    /// Returns the same slot, but among the children of `parent`.
    #[must_use]
    pub fn inside(self, parent: K) -> Self {
        Self { parent: Some(parent), facts: Facts::default(), ..self }
    }
}

impl<K: PartialEq, L: PartialEq> Slot<K, L> {
    /// Whether `other` lies in the same list, and in the same folder of it.
    pub(crate) fn has_same_parent(&self, other: &Self) -> bool {
        let (path, others) = (self.facts.path(), other.facts.path());
        (&self.list, &self.parent) == (&other.list, &other.parent)
            && (path.is_empty() || others.is_empty() || path == others)
    }
}

impl<K: fmt::Debug, L: fmt::Debug> fmt::Debug for Slot<K, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slot")
            .field("list", &self.list)
            .field("parent", &self.parent)
            .field("after", &self.after)
            .field("before", &self.before)
            .field("index", &self.index)
            .finish_non_exhaustive()
    }
}

/// A slot with keys and a name of any type.
pub type AnySlot = Slot<AnyKey, AnyKey>;

impl AnySlot {
    #[inline(never)]
    pub(crate) fn to_typed<K: Key, L: Key>(&self) -> Slot<K, L> {
        #[inline(never)]
        fn typed<K: Key>(key: Option<&AnyKey>) -> Option<K> {
            key.map(AnyKey::to_typed)
        }
        Slot {
            list: self.list.to_typed(),
            parent: typed(self.parent.as_ref()),
            after: typed(self.after.as_ref()),
            before: typed(self.before.as_ref()),
            index: self.index,
            facts: self.facts.clone(),
        }
    }

    pub(super) fn view(&self) -> SlotView<'_> {
        let Self { list, parent, after, before, index, facts } = self;
        let [parent, after, before] = [parent, after, before].map(Option::as_deref);
        SlotView { list: &**list, parent, after, before, index: *index, facts }
    }
}

/// A borrowed slot of any type.
#[derive(Clone, Copy)]
pub(super) struct SlotView<'a> {
    pub list: &'a dyn DynKey,
    pub parent: Option<&'a dyn DynKey>,
    pub after: Option<&'a dyn DynKey>,
    pub before: Option<&'a dyn DynKey>,
    pub index: usize,
    pub facts: &'a Facts,
}

impl<'a> SlotView<'a> {
    pub fn of<K: Key, L: Key>(slot: &'a Slot<K, L>) -> Self {
        let erased = |key: &'a Option<K>| key.as_ref().map(|key| key as &dyn DynKey);
        Self {
            list: &slot.list,
            parent: erased(&slot.parent),
            after: erased(&slot.after),
            before: erased(&slot.before),
            index: slot.index,
            facts: &slot.facts,
        }
    }

    /// Whether both name their siblings in the very same way.
    pub fn has_siblings_of(&self, other: &Self) -> bool {
        (self.list, self.parent) == (other.list, other.parent)
            && self.facts.siblings == other.facts.siblings
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.has_siblings_of(other)
            && (self.index, self.after, self.before) == (other.index, other.after, other.before)
            && self.facts.ranks()[1..] == other.facts.ranks()[1..]
    }
}
