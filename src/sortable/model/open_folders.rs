//! Which folders are open.

use std::sync::Arc;

use ahash::HashMap;

use super::key::{Key, RowId};

/// The record of which folders of a group have been opened or closed, by the user or by the app.
///
/// [`Sortable::open_folders`](crate::Sortable::open_folders) gives a copy to save. Copies are
/// cheap. Of folders with equal keys, a saved copy has the state of the one that changed last.
#[derive(Clone, Debug)]
pub struct OpenFolders<K> {
    by_key: Arc<HashMap<K, bool>>,
    /// The folders that have kept their state while the user opened or closed one with an equal
    /// key. Each is known by its [`place`](super::place).
    by_place: Arc<HashMap<RowId, (K, bool)>>,
}

impl<K> Default for OpenFolders<K> {
    fn default() -> Self {
        Self { by_key: Arc::default(), by_place: Arc::default() }
    }
}

impl<K: Key> OpenFolders<K> {
    /// Returns whether `folder` is open, or `None` if nobody has opened or closed it yet.
    #[inline]
    pub fn get(&self, folder: &K) -> Option<bool> {
        self.by_key.get(folder).copied()
    }

    /// Returns each folder together with whether it is open, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&K, bool)> {
        self.by_key.iter().map(|(folder, is_open)| (folder, *is_open))
    }

    /// Whether any folder has a state apart from that of its key.
    pub(crate) fn has_places(&self) -> bool {
        !self.by_place.is_empty()
    }

    pub(crate) fn get_at(&self, place: RowId) -> Option<bool> {
        self.by_place.get(&place).map(|(_, is_open)| *is_open)
    }

    /// Opens or closes all folders with this key.
    pub(crate) fn set(&mut self, folder: K, is_open: bool) {
        if self.by_place.values().any(|(key, _)| *key == folder) {
            Arc::make_mut(&mut self.by_place).retain(|_, (key, _)| *key != folder);
        }
        self.set_key(folder, is_open);
    }

    /// Opens or closes the folder at `own`. Those at the `others` places keep the states given.
    pub(crate) fn set_one(
        &mut self,
        folder: K,
        is_open: bool,
        own: RowId,
        others: &[(RowId, bool)],
    ) {
        let by_place = Arc::make_mut(&mut self.by_place);
        by_place.extend(others.iter().map(|(place, is_open)| (*place, (folder.clone(), *is_open))));
        by_place.remove(&own);
        self.set_key(folder, is_open);
    }

    pub(crate) fn set_key(&mut self, folder: K, is_open: bool) {
        if self.get(&folder) != Some(is_open) {
            Arc::make_mut(&mut self.by_key).insert(folder, is_open);
        }
    }

    /// Gives `key` the state of the folder whose key had the hash `old`.
    pub(crate) fn rename(&mut self, old: RowId, key: &K) {
        let is_open =
            self.iter().find(|(folder, _)| RowId::of(*folder) == old).map(|(_, is_open)| is_open);
        if let Some(is_open) = is_open {
            self.set_key(key.clone(), is_open);
        }
    }

    /// Whether `other` is a copy of this, and neither has changed since.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.by_key, &other.by_key) && Arc::ptr_eq(&self.by_place, &other.by_place)
    }
}

impl<K: Key> PartialEq for OpenFolders<K> {
    fn eq(&self, other: &Self) -> bool {
        self.by_key == other.by_key
    }
}

impl<K: Key> FromIterator<(K, bool)> for OpenFolders<K> {
    fn from_iter<I: IntoIterator<Item = (K, bool)>>(folders: I) -> Self {
        Self { by_key: Arc::new(folders.into_iter().collect()), by_place: Arc::default() }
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
