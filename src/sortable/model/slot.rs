//! A place among items.

use std::{
    fmt,
    sync::{Arc, Weak},
};

use egui::Id;

use super::journal::{Journal, Spot};

/// A place between the items of a list, at which something can be inserted. `K` is the type of the
/// items' keys, and `L` that of the list's name.
///
/// A slot names both its neighbours. So it keeps its meaning if one of them is deleted, or if the
/// list showed only a part of your data. An item that is being moved is never named as a neighbour.
///
/// "Before" and "after" go by the order of the data, also in a [reversed](crate::List::reversed)
/// list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Slot<K, L = ()> {
    /// The name of the list, or of the tree.
    pub list: L,
    /// The folder or item that the place is in, or `None` at the top level.
    pub parent: Option<K>,
    /// The item just before the place, or `None` if no item was shown there.
    pub after: Option<K>,
    /// The item just after the place, or `None` if no item was shown there.
    pub before: Option<K>,
    /// The index of the place among its siblings, counted before anything is moved.
    ///
    /// It is `usize::MAX` at the end of a folder whose children the collection cannot read.
    pub index: usize,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) siblings: SiblingsRef,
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
            siblings: SiblingsRef::default(),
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
        Self { parent: Some(parent), siblings: SiblingsRef::default(), ..self }
    }

    /// The indices that lead from the top level to the parent, if they are known.
    pub(super) fn path(&self) -> &[usize] {
        self.siblings.0.as_ref().map_or(&[], |siblings| &siblings.path)
    }

    /// How many siblings there were when the slot was made, if that is known.
    pub(in crate::sortable) fn sibling_count(&self) -> Option<usize> {
        self.siblings.0.as_ref()?.count
    }

    /// The slot's index in the list whose items lie at `whole`, of which its collection may have
    /// shown only a page.
    pub(super) fn index_in(&self, whole: Extent) -> usize {
        let offset = || {
            let (page, count) = (self.siblings.0.as_ref()?.address?, self.sibling_count()?);
            let offset = page.checked_sub(whole.address)?.checked_div(whole.item_size)?;
            (offset + count <= whole.len).then_some(offset)
        };
        self.index.saturating_add(offset().unwrap_or(0))
    }

    /// The index `index` among the slot's siblings, of which there are `len`, for the journal.
    pub(super) fn spot(&self, index: usize, len: usize) -> Option<Spot> {
        Some(Spot { collection: self.siblings.0.as_ref()?.shown_by.as_ref()?.0, index, len })
    }

    /// What is the same for all slots among one `Vec` of siblings.
    pub(super) fn parent_address(&self) -> (&L, &Option<K>, Option<&[usize]>) {
        // Comparing two empty slices calls `memcmp` on dangling pointers, which is very slow on
        // some CPUs.
        (&self.list, &self.parent, Some(self.path()).filter(|path| !path.is_empty()))
    }

    /// Whether `other` is the same in all ways, also in what it knows about its siblings.
    pub(super) fn is_identical(&self, other: &Self) -> bool
    where
        K: PartialEq,
        L: PartialEq,
    {
        self == other
            && self.parent_address() == other.parent_address()
            && self.sibling_count() == other.sibling_count()
    }

    /// A copy of what is known about the slot's siblings.
    pub(super) fn known_siblings(&self) -> Siblings {
        self.siblings.0.as_deref().cloned().unwrap_or_default()
    }

    pub(super) fn journal(&self) -> Option<Arc<Journal>> {
        self.siblings.0.as_ref()?.shown_by.as_ref()?.1.upgrade()
    }
}

impl<K: PartialEq, L: PartialEq> Slot<K, L> {
    /// Whether `other` lies in the same list, and in the same folder of it.
    pub(crate) fn has_same_parent(&self, other: &Self) -> bool {
        let are_paths_known = !self.path().is_empty() && !other.path().is_empty();
        (&self.list, &self.parent) == (&other.list, &other.parent)
            && (!are_paths_known || self.path() == other.path())
    }
}

/// Where the items of a list lie in memory.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    address: usize,
    item_size: usize,
    pub len: usize,
}

impl Extent {
    pub fn of<T>(items: &[T]) -> Self {
        Self { address: items.as_ptr().addr(), item_size: size_of::<T>(), len: items.len() }
    }
}

/// What tells the siblings of a slot from those under an equal parent, or in changed data.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Siblings {
    /// The indices that lead from the top level to their parent.
    pub path: Vec<usize>,
    pub count: Option<usize>,
    /// Whether the slot's index stands while the count does, though items may be hidden between
    /// the slot and its neighbours.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_index_exact: bool,
    /// The address of the first of them, if they were shown as a slice. It is only ever compared.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub address: Option<usize>,
    /// The collection that shows them as a flat list, and its group's journal.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub shown_by: Option<(Id, Weak<Journal>)>,
    /// Whether the journal knows already of the move that ends among them.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub is_reported: bool,
}

/// Shares one [`Siblings`] among many slots. It is no part of a slot's meaning, so all are equal.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SiblingsRef(pub Option<Arc<Siblings>>);

impl From<Siblings> for SiblingsRef {
    fn from(siblings: Siblings) -> Self {
        Self(Some(Arc::new(siblings)))
    }
}

impl PartialEq for SiblingsRef {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for SiblingsRef {}

impl fmt::Debug for SiblingsRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
