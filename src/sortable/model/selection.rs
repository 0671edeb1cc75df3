//! Several selected items.

use std::{fmt, marker::PhantomData, sync::Arc};

use egui::Modifiers;

use super::{
    any_key::AnyKey,
    key::Key,
    selected::{Pick, Selected},
};

/// What a selection gets from the group that has shown it. It is dropped when the app changes or
/// replaces the selection, so the group knows that its own copy is out of date.
pub type Receipt = Option<Arc<()>>;

/// A set of selected keys. It responds to clicks and rubber bands as the selection of a file
/// manager does.
///
/// A [`Sortable`](crate::Sortable) keeps one. To share one between a canvas and a collection, keep
/// your own and give it to [`List::selection`](crate::List::selection). Copies are cheap.
pub struct Selection<K>(
    pub(in crate::sortable) Selected,
    pub(in crate::sortable) Receipt,
    pub(in crate::sortable) PhantomData<fn() -> K>,
);

impl<K> Default for Selection<K> {
    fn default() -> Self {
        Self(Selected::default(), None, PhantomData)
    }
}

impl<K> Clone for Selection<K> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), None, PhantomData)
    }
}

impl<K> fmt::Debug for Selection<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys().map(|key| &**key)).finish()
    }
}

impl<K: Key> Selection<K> {
    /// Whether this key is selected.
    #[inline]
    pub fn contains(&self, key: &K) -> bool {
        self.0.contains(key)
    }

    /// Whether nothing is selected.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the selected keys, in no particular order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &K> {
        self.0.keys().map(|key| key.typed())
    }

    /// Selects the items with these keys and no others. A Shift-click then extends from the first
    /// of them, and the arrow keys go on from the last.
    pub fn set(&mut self, keys: impl IntoIterator<Item = K>) {
        let before = self.0.clone();
        self.0.set(keys.into_iter().map(|key| AnyKey::of(&key)).collect());
        self.1.take_if(|_| !self.0.is_copy_of(&before));
    }

    /// Responds to a click on `key`. A plain click selects it alone, and one with Ctrl, Cmd or
    /// Shift toggles it.
    #[expect(clippy::needless_pass_by_value, reason = "the selection keeps the key")]
    pub fn click(&mut self, key: K, modifiers: Modifiers) {
        self.0.pick(Pick::by_key(AnyKey::of(&key)), adds(modifiers));
        self.1 = None;
    }
}

/// Two selections are equal if the same rows are selected, in whatever way they came to be.
impl<K: Key> PartialEq for Selection<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same(&other.0)
    }
}

impl<K: Key> FromIterator<K> for Selection<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut selection = Self::default();
        selection.set(keys);
        selection
    }
}

/// It is saved as a list of its keys.
#[cfg(feature = "serde")]
impl<K: Key + serde::Serialize> serde::Serialize for Selection<K> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.keys())
    }
}

#[cfg(feature = "serde")]
impl<'de, K: Key + serde::Deserialize<'de>> serde::Deserialize<'de> for Selection<K> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}

/// Whether these keys make a click toggle one item.
pub fn toggles(modifiers: Modifiers) -> bool {
    modifiers.command || modifiers.ctrl || modifiers.mac_cmd
}

/// Whether these keys make a click or a band keep what is selected.
pub fn adds(modifiers: Modifiers) -> bool {
    toggles(modifiers) || modifiers.shift
}
