//! Which folders are open.

use std::{fmt, marker::PhantomData, sync::Arc};

use super::{
    any_key::{AnyKey, DynKey, KeyMap},
    key::{Key, RowId, RowIdMap},
};

/// The record of which folders of a group have been opened or closed, by the user or by the app.
///
/// [`Sortable::open_folders`](crate::Sortable::open_folders) gives a copy to save. Copies are
/// cheap. Of folders with equal keys, a saved copy has the state of the one that changed last.
pub struct OpenFolders<K>(
    pub(in crate::sortable) FolderStates,
    pub(in crate::sortable) PhantomData<fn() -> K>,
);

impl<K> Default for OpenFolders<K> {
    fn default() -> Self {
        Self(FolderStates::default(), PhantomData)
    }
}

impl<K> Clone for OpenFolders<K> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<K> fmt::Debug for OpenFolders<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.0.by_key.iter().map(|(key, is_open)| (&**key, is_open))).finish()
    }
}

impl<K: Key> OpenFolders<K> {
    /// Returns whether `folder` is open, or `None` if nobody has opened or closed it yet.
    pub fn get(&self, folder: &K) -> Option<bool> {
        self.0.get(folder)
    }

    /// Returns each folder together with whether it is open, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&K, bool)> {
        self.0.by_key.iter().map(|(folder, is_open)| (folder.typed(), *is_open))
    }
}

impl<K: Key> PartialEq for OpenFolders<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0.by_key == other.0.by_key
    }
}

impl<K: Key> FromIterator<(K, bool)> for OpenFolders<K> {
    fn from_iter<I: IntoIterator<Item = (K, bool)>>(folders: I) -> Self {
        let mut all = Self::default();
        folders.into_iter().for_each(|(folder, is_open)| all.0.set_key(&folder, is_open));
        all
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

/// [`OpenFolders`] for keys of any type.
#[derive(Clone, Default)]
pub struct FolderStates {
    by_key: Arc<KeyMap<bool>>,
    /// The folders that have kept their state while the user opened or closed one with an equal
    /// key. Each is known by its [`place`](super::place), and has the hash of its key.
    by_place: Arc<RowIdMap<(RowId, bool)>>,
}

impl FolderStates {
    #[inline]
    pub fn get(&self, folder: &dyn DynKey) -> Option<bool> {
        self.by_key.get(folder).copied()
    }

    /// Whether any folder has a state apart from that of its key.
    pub fn has_places(&self) -> bool {
        !self.by_place.is_empty()
    }

    pub fn get_at(&self, place: RowId) -> Option<bool> {
        self.by_place.get(&place).map(|(_, is_open)| *is_open)
    }

    /// Opens or closes all folders with this key.
    pub fn set(&mut self, folder: &dyn DynKey, is_open: bool) {
        let hash = folder.key_hash();
        if self.by_place.values().any(|(own, _)| *own == hash) {
            Arc::make_mut(&mut self.by_place).retain(|_, (own, _)| *own != hash);
        }
        self.set_key(folder, is_open);
    }

    /// Opens or closes the folder at `own`. Those at the `others` places keep the states given.
    pub fn set_one(
        &mut self,
        folder: &AnyKey,
        is_open: bool,
        own: RowId,
        others: &[(RowId, bool)],
    ) {
        let by_place = Arc::make_mut(&mut self.by_place);
        by_place.extend(others.iter().map(|(place, is_open)| (*place, (folder.hash, *is_open))));
        by_place.remove(&own);
        self.set_key(&**folder, is_open);
    }

    fn set_key(&mut self, folder: &dyn DynKey, is_open: bool) {
        if self.get(folder) != Some(is_open) {
            Arc::make_mut(&mut self.by_key).insert(AnyKey::of(folder), is_open);
        }
    }

    /// Gives `key` the state of the folder whose key had the hash `old`.
    pub fn rename(&mut self, old: RowId, key: &dyn DynKey) {
        if let Some((_, &is_open)) = self.by_key.iter().find(|(folder, _)| folder.hash == old) {
            self.set_key(key, is_open);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    /// Whether `other` is a copy of this, and neither has changed since.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.by_key, &other.by_key) && Arc::ptr_eq(&self.by_place, &other.by_place)
    }
}
