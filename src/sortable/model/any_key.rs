//! Keys of any type, so that the code which handles them is compiled only once.

use std::{
    any::Any,
    borrow::Borrow,
    fmt::Debug,
    hash::{Hash, Hasher},
    ops::Deref,
    sync::Arc,
};

use super::key::{Key, RowId};

/// A borrowed key of any type.
pub trait DynKey: Any + Debug + Send + Sync {
    fn key_hash(&self) -> RowId;
    fn feed(&self, hasher: &mut Fingerprinter);
    fn equals(&self, other: &dyn DynKey) -> bool;
    fn share(&self) -> Arc<dyn DynKey>;
    fn type_name(&self) -> &'static str;
}

impl<K: Key> DynKey for K {
    fn key_hash(&self) -> RowId {
        RowId::of(self)
    }

    fn feed(&self, hasher: &mut Fingerprinter) {
        self.hash(hasher);
    }

    fn equals(&self, other: &dyn DynKey) -> bool {
        other.get() == Some(self)
    }

    fn share(&self) -> Arc<dyn DynKey> {
        Arc::new(self.clone())
    }

    fn type_name(&self) -> &'static str {
        std::any::type_name::<K>()
    }
}

impl dyn DynKey {
    pub fn get<K: Any>(&self) -> Option<&K> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn has_type(&self, type_id: std::any::TypeId) -> bool {
        (self as &dyn Any).type_id() == type_id
    }

    /// The key, which has come from a handle or a list with this very type.
    pub fn typed<K: Any>(&self) -> &K {
        self.get().expect("a group is found by the type of its keys, and checks that of its names")
    }

    /// A hash that may be saved, since it is the same on every machine.
    pub fn fingerprint(&self) -> RowId {
        let mut hasher = Fingerprinter(0xcbf2_9ce4_8422_2325);
        self.feed(&mut hasher);
        RowId(hasher.0)
    }
}

impl PartialEq for dyn DynKey {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl Eq for dyn DynKey {}

impl Hash for dyn DynKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key_hash().hash(hasher);
    }
}

/// An owned key of any type. It is not `Debug`, so that it cannot be taken for a key itself.
#[derive(Clone)]
#[expect(missing_debug_implementations)]
pub struct AnyKey {
    pub hash: RowId,
    value: Arc<dyn DynKey>,
}

impl AnyKey {
    pub fn of(key: &dyn DynKey) -> Self {
        Self { hash: key.key_hash(), value: key.share() }
    }

    #[inline(never)]
    pub fn to_typed<K: Key>(&self) -> K {
        self.typed::<K>().clone()
    }
}

impl Deref for AnyKey {
    type Target = dyn DynKey;

    fn deref(&self) -> &Self::Target {
        &*self.value
    }
}

impl Borrow<dyn DynKey> for AnyKey {
    fn borrow(&self) -> &dyn DynKey {
        &**self
    }
}

impl PartialEq for AnyKey {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && **self == **other
    }
}

impl Eq for AnyKey {}

impl Hash for AnyKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

pub type KeyMap<V> =
    std::collections::HashMap<AnyKey, V, std::hash::BuildHasherDefault<super::key::Unhashed>>;

/// Something that is shown a key, which may exist only for that moment.
pub type Visit<'a> = &'a mut dyn FnMut(&dyn DynKey);

/// FNV-1a, with sizes as wide on every machine. Saved moves hold its results.
#[derive(Debug)]
pub struct Fingerprinter(u64);

impl Hasher for Fingerprinter {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        self.0 = bytes.iter().fold(self.0, mix);
    }

    fn write_usize(&mut self, size: usize) {
        self.write(&(size as u64).to_le_bytes());
    }
}
