//! Which folders are open.

use std::sync::Arc;

use ahash::HashMap;

use super::item::{Key, RowId};

/// The record of which folders of a group have been opened or closed, by the user or by the app.
///
/// [`Sortable::open_folders`](crate::Sortable::open_folders) gives a copy to save. Copies are
/// cheap.
#[derive(Clone, Debug)]
pub struct OpenFolders<K>(Arc<HashMap<K, bool>>);

impl<K> Default for OpenFolders<K> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K: Key> OpenFolders<K> {
    /// Returns whether `folder` is open, or `None` if nobody has opened or closed it yet.
    #[inline]
    pub fn get(&self, folder: &K) -> Option<bool> {
        self.0.get(folder).copied()
    }

    /// Returns each folder together with whether it is open, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&K, bool)> {
        self.0.iter().map(|(folder, is_open)| (folder, *is_open))
    }

    pub(crate) fn set(&mut self, folder: K, is_open: bool) {
        if self.get(&folder) != Some(is_open) {
            Arc::make_mut(&mut self.0).insert(folder, is_open);
        }
    }

    /// Gives `key` the state of the folder whose key had the hash `old`.
    pub(crate) fn rename(&mut self, old: RowId, key: &K) {
        let is_open =
            self.iter().find(|(folder, _)| RowId::of(*folder) == old).map(|(_, is_open)| is_open);
        if let Some(is_open) = is_open {
            self.set(key.clone(), is_open);
        }
    }

    /// Whether `other` is a copy of this, and neither has changed since.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<K: Key> PartialEq for OpenFolders<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K: Key> FromIterator<(K, bool)> for OpenFolders<K> {
    fn from_iter<I: IntoIterator<Item = (K, bool)>>(folders: I) -> Self {
        Self(Arc::new(folders.into_iter().collect()))
    }
}

/// It is saved as a list of pairs, since many formats allow only strings as the keys of a map.
#[cfg(feature = "serde")]
impl<K: Key + serde::Serialize> serde::Serialize for OpenFolders<K> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(feature = "serde")]
impl<'de, K: Key + serde::Deserialize<'de>> serde::Deserialize<'de> for OpenFolders<K> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}
