//! Finds items and slots in data that may have changed, or may have equal keys. It changes nothing.

use std::ops::Range;

use ahash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::{
    apply::Take,
    error::ApplyErrorKind::{self, Ambiguous, LengthChanged, PlaceGone, WrongFunction},
    slot::SlotView,
    writer::{Address, ItemList, Nesting, Store},
};
use crate::sortable::model::{
    AnyKey, DynKey, RowId, RowIdMap, RowIdSet,
    any_key::Visit,
    identity::{Found, Rank, Twins},
};

/// A search finds nothing if the thing has gone, and fails if it cannot tell.
pub type Search<T> = Result<Option<T>, ApplyErrorKind>;

/// The number of a list, and an index in it.
pub type Location = (usize, usize);

/// One `Vec` of siblings that has been looked at.
pub struct SeenList {
    pub name: AnyKey,
    pub parent: Option<AnyKey>,
    /// The item that holds the list.
    pub holder: Option<Location>,
    pub len: usize,
    pub hashes: Vec<RowId>,
    pub twins: Twins,
    fingerprints: Option<Twins>,
}

pub struct Finder<'f> {
    pub store: &'f mut dyn Store,
    /// The hashes of all the keys that will be asked for.
    pub wanted: RowIdSet,
    pub lists: Vec<SeenList>,
    by_identity: HashMap<usize, usize>,
    /// For each tree that has been searched: where the wanted keys are.
    searched: Vec<(AnyKey, RowIdMap<SmallVec<[Location; 1]>>)>,
}

impl<'f> Finder<'f> {
    pub fn new(store: &'f mut dyn Store, wanted: RowIdSet) -> Self {
        Self {
            store,
            wanted,
            lists: Vec::new(),
            by_identity: HashMap::default(),
            searched: Vec::new(),
        }
    }

    /// Yields the holder of a list, and then those around that.
    pub fn holders(&self, holder: Option<Location>) -> impl Iterator<Item = Location> {
        std::iter::successors(holder, |(list, _)| self.lists[*list].holder)
    }

    pub fn path(&self, holder: Option<Location>) -> Vec<usize> {
        let mut path: Vec<usize> = self.holders(holder).map(|(_, index)| index).collect();
        path.reverse();
        path
    }

    /// Calls `act` with a list that has been seen, if it is still there.
    pub fn with_list(&mut self, number: usize, act: &mut dyn FnMut(&mut dyn ItemList)) {
        let list = &self.lists[number];
        let path = &self.path(list.holder);
        self.store.open(Address { list: &*list.name, parent: list.parent.as_deref(), path }, act);
    }

    fn keys(&mut self, list: usize, indices: Range<usize>, visit: Visit<'_>) {
        self.with_list(list, &mut |items| items.keys(indices.clone(), visit));
    }

    pub fn key(&mut self, (list, index): Location) -> Option<AnyKey> {
        let mut found = None;
        self.keys(list, index..index.saturating_add(1), &mut |key| found = Some(AnyKey::of(key)));
        found
    }

    fn has_key(&mut self, (list, index): Location, key: &dyn DynKey) -> bool {
        let mut is_equal = false;
        self.keys(list, index..index.saturating_add(1), &mut |own| is_equal = own == key);
        is_equal
    }

    /// Looks at a list, and returns its number.
    fn open(
        &mut self,
        name: &dyn DynKey,
        parent: Option<&dyn DynKey>,
        holder: Option<Location>,
    ) -> Option<usize> {
        let (path, mut number) = (&self.path(holder), None);
        self.store.open(Address { list: name, parent, path }, &mut |items| {
            let found = *self.by_identity.entry(items.identity()).or_insert(self.lists.len());
            if *number.insert(found) == self.lists.len() {
                let (len, mut hashes) = (items.len(), Vec::new());
                items.keys(0..len, &mut |key| hashes.push(key.key_hash()));
                let twins = Twins::of(&hashes, |hash| self.wanted.contains(hash));
                let (name, parent) = (AnyKey::of(name), parent.map(AnyKey::of));
                self.lists.push(SeenList {
                    name,
                    parent,
                    holder,
                    len,
                    hashes,
                    twins,
                    fingerprints: None,
                });
            }
        });
        number
    }

    /// The children of a key in an arena. An app with one flat list may return that for any parent,
    /// but nothing is its own child.
    fn children_by_key(&mut self, name: &dyn DynKey, parent: &dyn DynKey) -> Option<usize> {
        let list = self.open(name, Some(parent), None)?;
        self.lists[list].twins.indices(parent.key_hash()).is_empty().then_some(list)
    }

    fn children(&mut self, item: Location) -> Option<usize> {
        let (name, key) = (self.lists[item.0].name.clone(), self.key(item)?);
        match self.store.nesting() {
            Nesting::None => None,
            Nesting::Inside => self.open(&*name, Some(&*key), Some(item)),
            Nesting::ByKey => self.children_by_key(&*name, &*key),
        }
    }

    /// The `lists` and all those inside them, each once.
    fn with_inner(&mut self, mut lists: Vec<usize>) -> Vec<usize> {
        let mut seen = HashSet::default();
        lists.retain(|list| seen.insert(*list));
        let (mut next, nesting) = (0, self.store.nesting());
        while let Some(&list) = lists.get(next).filter(|_| nesting != Nesting::None) {
            let mut folders = Vec::new();
            self.with_list(list, &mut |items| {
                let all = 0..items.len();
                folders.extend(
                    all.filter(|index| nesting == Nesting::ByKey || items.holds_children(*index)),
                );
            });
            let inner = folders.into_iter().filter_map(|index| self.children((list, index)));
            lists.extend(inner.filter(|inner| seen.insert(*inner)));
            next += 1;
        }
        lists
    }

    /// All the lists that lie inside these items.
    pub fn lists_inside(&mut self, items: impl Iterator<Item = Location>) -> HashSet<usize> {
        let children = items.filter_map(|item| self.children(item)).collect();
        self.with_inner(children).into_iter().collect()
    }

    /// Every place in the tree called `name` at which a key has this hash.
    pub fn everywhere(&mut self, name: &dyn DynKey, hash: RowId) -> SmallVec<[Location; 1]> {
        let known = self.searched.iter().position(|(own, _)| **own == *name);
        let number = known.unwrap_or_else(|| {
            let (roots, mut all) =
                (self.open(name, None, None), RowIdMap::<SmallVec<_>>::default());
            for list in self.with_inner(roots.into_iter().collect()) {
                for (hash, indices) in self.lists[list].twins.iter() {
                    all.entry(hash)
                        .or_default()
                        .extend(indices.iter().map(|at| (list, *at as usize)));
                }
            }
            self.searched.push((AnyKey::of(name), all));
            self.searched.len() - 1
        });
        self.searched[number].1.get(&hash).cloned().unwrap_or_default()
    }

    /// The one of `places` that has `key`.
    fn only(&mut self, mut places: SmallVec<[Location; 1]>, key: &dyn DynKey) -> Search<Location> {
        places.retain(|place| self.has_key(*place, key));
        if places.len() > 1 { Err(Ambiguous) } else { Ok(places.pop()) }
    }

    fn only_anywhere(&mut self, name: &dyn DynKey, key: &dyn DynKey) -> Search<Location> {
        let places = self.everywhere(name, key.key_hash());
        self.only(places, key)
    }

    /// Finds `key` among the siblings in `list`.
    fn among(&mut self, list: usize, key: &dyn DynKey, rank: Rank) -> Search<usize> {
        let (twins, hash) = (&self.lists[list].twins, key.key_hash());
        let places = match twins.find(hash, rank) {
            _ if rank == Rank::UNKNOWN => {
                twins.indices(hash).iter().map(|at| (list, *at as usize)).collect()
            }
            Found::At(index) => [(list, index)].into(),
            Found::Gone => SmallVec::new(),
            Found::Unclear => return Err(Ambiguous),
        };
        Ok(self.only(places, key)?.map(|(_, index)| index))
    }

    fn by_fingerprint(&mut self, list: usize, fingerprint: RowId, rank: Rank) -> Found {
        let twins = self.lists[list].fingerprints.take().unwrap_or_else(|| {
            let mut all = Vec::new();
            self.keys(list, 0..self.lists[list].len, &mut |key| all.push(key.fingerprint()));
            Twins::of(&all, |own| self.wanted.contains(own))
        });
        self.lists[list].fingerprints.insert(twins).find(fingerprint, rank)
    }

    /// Finds the list of a slot's siblings.
    pub fn siblings(&mut self, slot: &SlotView<'_>) -> Search<usize> {
        let Some(parent) = slot.parent else { return Ok(self.open(slot.list, None, None)) };
        match self.store.nesting() {
            Nesting::None => Err(WrongFunction),
            Nesting::ByKey => Ok(self.children_by_key(slot.list, parent)),
            Nesting::Inside => Ok(self.folder(slot, parent)?.and_then(|item| self.children(item))),
        }
    }

    /// Finds the parent of a slot among items that hold their children.
    fn folder(&mut self, slot: &SlotView<'_>, parent: &dyn DynKey) -> Search<Location> {
        let siblings = slot.facts.siblings.as_deref();
        let ancestors = siblings.map_or(&[][..], |siblings| &siblings.ancestors);
        let has_ancestors =
            ancestors.last().is_some_and(|last| last.fingerprint == parent.fingerprint());
        let (mut list, mut item) = (self.open(slot.list, None, None), None);
        for (depth, index) in slot.facts.path().iter().enumerate() {
            let found = match (list, ancestors.get(depth).filter(|_| has_ancestors)) {
                (None, _) => Found::Gone,
                (Some(list), Some(folder)) => {
                    self.by_fingerprint(list, folder.fingerprint, folder.rank)
                }
                (Some(_), None) => Found::At(*index),
            };
            item = match found {
                Found::At(index) => list.map(|list| (list, index)),
                Found::Gone => None,
                Found::Unclear => return Err(Ambiguous),
            };
            list = item.and_then(|item| self.children(item));
        }
        match item.filter(|item| self.has_key(*item, parent)) {
            None if !has_ancestors || siblings.is_some_and(|own| own.is_parent_unique) => {
                self.only_anywhere(slot.list, parent)
            }
            item => Ok(item),
        }
    }

    /// Finds an item, whose siblings are in `list` if they are still there.
    pub fn item(&mut self, take: &Take<'_>, list: Option<usize>) -> Search<Location> {
        let Take { key, origin, has_equal } = *take;
        let is_as_long =
            list.is_some_and(|list| origin.facts.count() == Some(self.lists[list].len));
        let in_place = list.filter(|list| is_as_long && origin.index < self.lists[*list].len);
        let in_place = in_place.map(|list| (list, origin.index));
        let Some(key) = key.filter(|_| self.store.has_keys()) else {
            let error = if origin.facts.count().is_some() { LengthChanged } else { WrongFunction };
            return list.map(|_| in_place.ok_or(error)).transpose();
        };
        let [rank, ..] = origin.facts.ranks();
        if rank == Rank::UNKNOWN && in_place.is_some_and(|place| self.has_key(place, key)) {
            return Ok(in_place);
        }
        // A change that code has made names only the list, in which the item may lie anywhere.
        let list = list.filter(|_| origin.facts.siblings.is_some());
        let index = list.map(|list| self.among(list, key, rank)).transpose()?.flatten();
        match list.zip(index) {
            Some(_) if rank == Rank::UNKNOWN && has_equal => Err(Ambiguous),
            None if !has_equal => self.only_anywhere(origin.list, key),
            found => Ok(found),
        }
    }

    /// Finds the index of a slot in `list`. Also returns whether the list runs against the order in
    /// which it was shown.
    pub fn gap(
        &mut self,
        slot: &SlotView<'_>,
        list: usize,
    ) -> Result<(usize, bool), ApplyErrorKind> {
        let (len, count) = (self.lists[list].len, slot.facts.count());
        let has_neighbour = slot.after.is_some() || slot.before.is_some();
        if !self.store.has_keys() {
            return match count {
                Some(count) if count != len => Err(LengthChanged),
                None if has_neighbour => Err(WrongFunction),
                _ => Ok((slot.index.min(len), false)),
            };
        }
        let [_, after_rank, before_rank] = slot.facts.ranks();
        let [after, before] = [(slot.after, after_rank), (slot.before, before_rank)]
            .map(|(key, rank)| key.map_or(Ok(None), |key| self.among(list, key, rank)));
        let is_unclear = after.is_err() || before.is_err();
        let [after, before] = [after, before].map(|found| found.ok().flatten());
        if self.is_descending(slot, list, [after, before])
            && let Some(gap) = after.or(before.map(|index| index + 1))
        {
            return Ok((gap, true));
        }
        let is_in_place = count == Some(len)
            && slot.index <= len
            && (slot.facts.siblings.as_ref().is_some_and(|siblings| siblings.is_index_exact)
                || is_unclear
                    && slot.before.is_none_or(|key| self.has_key((list, slot.index), key))
                    && (slot.before.is_some()
                        || slot.after.is_some_and(|key| {
                            self.has_key((list, slot.index.wrapping_sub(1)), key)
                        })));
        let gap = match before.or(after.map(|index| index + 1)) {
            _ if is_in_place => slot.index,
            Some(gap) => gap,
            None if is_unclear => return Err(Ambiguous),
            None if has_neighbour && slot.index == usize::MAX => return Err(PlaceGone),
            None => slot.index.min(len),
        };
        Ok((gap, false))
    }

    /// Whether the first sibling that was shown, the slot's `neighbours` and the last sibling all
    /// stand in the reverse order in the data.
    fn is_descending(
        &mut self,
        slot: &SlotView<'_>,
        list: usize,
        neighbours: [Option<usize>; 2],
    ) -> bool {
        let Some(ends) = slot.facts.siblings.as_ref().and_then(|siblings| siblings.ends) else {
            return false;
        };
        if matches!(neighbours, [Some(after), Some(before)] if after < before) {
            return false;
        }
        let [start_index, end_index] =
            ends.map(|end| match self.by_fingerprint(list, end, Rank::ONLY) {
                Found::At(index) => Some(index),
                Found::Gone | Found::Unclear => None,
            });
        let mut indices: Vec<usize> =
            [start_index, neighbours[0], neighbours[1], end_index].into_iter().flatten().collect();
        indices.dedup();
        indices.len() > 1 && indices.is_sorted_by(|a, b| a > b)
    }
}
