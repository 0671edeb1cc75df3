//! Write access to the app's data, whatever its shape.

use std::{borrow::Cow, collections::VecDeque};

use ahash::{HashMap, HashSet};

use super::{
    key::{Item, Key},
    locate::KeyOf,
    slot::{Extent, Slot},
};

/// One `Vec` of siblings in the data.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Address<K, L> {
    pub list: L,
    pub parent: Option<K>,
    /// The indices that lead to the parent, if items hold their children.
    pub path: Vec<usize>,
}

/// Finds a list by its name, or, in an arena, the children of a parent.
pub type ListOf<'a, D, T, K, L> =
    &'a mut dyn for<'d> FnMut(&'d mut D, &L, Option<&K>) -> Option<&'d mut Vec<T>>;

/// Where the data keeps the children of an item.
pub enum Nesting<T> {
    None,
    /// The item holds them.
    Inside(fn(&mut T) -> Option<&mut Vec<T>>),
    /// They are looked up by the item's key, as in an arena.
    ByKey,
}

/// Write access to the app's data.
pub struct Data<'a, D: ?Sized, T, K: Clone, L> {
    pub value: &'a mut D,
    pub list_of: ListOf<'a, D, T, K, L>,
    /// `None` if items are found by their indices alone.
    pub key_of: Option<KeyOf<'a, T, K>>,
    pub nesting: Nesting<T>,
}

impl<'a, D: ?Sized, T, K: Key, L> Data<'a, D, T, K, L> {
    pub fn flat(
        data: &'a mut D,
        list_of: ListOf<'a, D, T, K, L>,
        key_of: Option<KeyOf<'a, T, K>>,
    ) -> Self {
        Self { value: data, list_of, key_of, nesting: Nesting::None }
    }

    pub fn of_items(data: &'a mut D, list_of: ListOf<'a, D, T, K, L>) -> Self
    where
        T: Item<Key = K> + 'a,
    {
        Self {
            value: data,
            list_of,
            key_of: Some(&|item| Cow::Borrowed(item.key())),
            nesting: Nesting::Inside(T::children),
        }
    }
}

#[expect(clippy::mismatching_type_param_order, reason = "the items are keys")]
impl<'a, D: ?Sized, K: Key, L> Data<'a, D, K, K, L> {
    pub fn of_keys(data: &'a mut D, list_of: ListOf<'a, D, K, K, L>) -> Self {
        Self {
            value: data,
            list_of,
            key_of: Some(&|key| Cow::Borrowed(key)),
            nesting: Nesting::ByKey,
        }
    }
}

impl<D: ?Sized, T, K: Key, L: Key> Data<'_, D, T, K, L> {
    /// The siblings at `address`, if they are there.
    pub fn siblings(&mut self, address: &Address<K, L>) -> Option<&mut Vec<T>> {
        match self.nesting {
            Nesting::None if address.parent.is_some() => None,
            Nesting::None | Nesting::ByKey => {
                (self.list_of)(self.value, &address.list, address.parent.as_ref())
            }
            Nesting::Inside(children) => {
                let roots = (self.list_of)(self.value, &address.list, None)?;
                address
                    .path
                    .iter()
                    .try_fold(roots, |siblings, index| children(siblings.get_mut(*index)?))
            }
        }
    }

    /// Finds the siblings of a slot, and where they lie.
    pub fn address_of(&mut self, slot: &Slot<K, L>) -> Option<(Address<K, L>, Extent)> {
        let mut address =
            Address { list: slot.list.clone(), parent: slot.parent.clone(), path: Vec::new() };
        if let (Nesting::Inside(_), Some(parent), Some(key_of)) =
            (&self.nesting, &slot.parent, self.key_of)
        {
            let is_still_there = slot.path().split_last().is_some_and(|(index, outer)| {
                let outer = Address { path: outer.to_vec(), ..address.clone() };
                self.siblings(&outer)
                    .and_then(|items| items.get(*index))
                    .is_some_and(|item| *key_of(item) == *parent)
            });
            address.path = if is_still_there {
                slot.path().to_vec()
            } else {
                let (found, index) =
                    self.search(&slot.list, [parent].into_iter().collect()).remove(parent)?;
                found.path.into_iter().chain([index]).collect()
            };
        }
        let extent = Extent::of(self.siblings(&address)?);
        Some((address, extent))
    }

    /// Searches the whole tree called `list` for the `wanted` keys.
    pub fn search<'k>(
        &mut self,
        list: &L,
        mut wanted: HashSet<&'k K>,
    ) -> HashMap<&'k K, (Address<K, L>, usize)> {
        let mut found = HashMap::default();
        let Some(key_of) = self.key_of else { return found };
        let children = match self.nesting {
            Nesting::Inside(children) => children,
            Nesting::None => |_: &mut T| None,
            Nesting::ByKey => return self.search_arena(list, wanted, key_of),
        };
        let Some(roots) = (self.list_of)(self.value, list, None) else { return found };
        let (mut open, mut path) = (vec![(None, roots.iter_mut().enumerate())], Vec::new());
        while let Some((parent, siblings)) = open.last_mut().filter(|_| !wanted.is_empty()) {
            let Some((index, item)) = siblings.next() else {
                _ = (open.pop(), path.pop());
                continue;
            };
            if let Some(key) = wanted.take(&*key_of(item)) {
                found.insert(
                    key,
                    (
                        Address { list: list.clone(), parent: parent.clone(), path: path.clone() },
                        index,
                    ),
                );
            }
            if children(item).is_some() {
                let key = key_of(item).into_owned();
                open.extend(children(item).map(|inner| (Some(key), inner.iter_mut().enumerate())));
                path.push(index);
            }
        }
        found
    }

    fn search_arena<'k>(
        &mut self,
        list: &L,
        mut wanted: HashSet<&'k K>,
        key_of: KeyOf<'_, T, K>,
    ) -> HashMap<&'k K, (Address<K, L>, usize)> {
        let (mut found, mut visited, mut parents) =
            (HashMap::default(), HashSet::default(), VecDeque::from([None]));
        while let Some(parent) = parents.pop_front().filter(|_| !wanted.is_empty()) {
            let Some(children) = (self.list_of)(self.value, list, parent.as_ref()) else {
                continue;
            };
            // An app with one flat list may return it for any parent, so a list is entered only by
            // a new key.
            if children.first().is_some_and(|first| visited.contains(&*key_of(first))) {
                continue;
            }
            for (index, key) in children.iter().map(key_of).enumerate() {
                if let Some(key) = wanted.take(&*key) {
                    let address =
                        Address { list: list.clone(), parent: parent.clone(), path: Vec::new() };
                    found.insert(key, (address, index));
                }
                if visited.insert(key.clone().into_owned()) {
                    parents.push_back(Some(key.into_owned()));
                }
            }
        }
        found
    }

    /// In an arena: the keys of the taken items that are folders, and of all folders inside them.
    pub fn descendants<'t>(&mut self, taken: impl Iterator<Item = (&'t K, &'t L)>) -> HashSet<K> {
        let mut found = HashSet::default();
        let (Nesting::ByKey, Some(key_of)) = (&self.nesting, self.key_of) else { return found };
        let mut pending: Vec<(K, &L)> = taken.map(|(key, list)| (key.clone(), list)).collect();
        // An app with one flat list may return it for any parent, so each list is entered once.
        let mut entered = HashSet::default();
        while let Some((key, list)) = pending.pop() {
            let Some(children) = (self.list_of)(self.value, list, Some(&key)) else { continue };
            found.insert(key);
            if entered.insert(std::ptr::from_mut(children).addr()) {
                pending.extend(children.iter().map(|child| (key_of(child).into_owned(), list)));
            }
        }
        found
    }
}
