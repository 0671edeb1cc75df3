//! Finds an item or a slot among siblings that may have changed, or may have equal keys.

use std::borrow::Cow;

use ahash::HashMap;
use smallvec::SmallVec;

use super::{
    key::Key,
    slot::{Extent, Slot},
};

/// Of many items with one key, only this many on each side of the expected index are compared.
const NEAREST: usize = 32;

/// Reads an item's key.
pub type KeyOf<'a, T, K> = &'a dyn for<'i> Fn(&'i T) -> Cow<'i, K>;

/// Searches one list of siblings.
pub struct Finder<'a, T, K: Clone> {
    items: &'a [T],
    /// `None` if items are found by their indices alone.
    key_of: Option<KeyOf<'a, T, K>>,
    /// The indices of each key. It is built once a second item is not where it was expected.
    by_key: Option<HashMap<Cow<'a, K>, SmallVec<[usize; 1]>>>,
    searches: u32,
}

impl<'a, T, K: Key> Finder<'a, T, K> {
    pub fn new(items: &'a [T], key_of: Option<KeyOf<'a, T, K>>) -> Self {
        Self { items, key_of, by_key: None, searches: 0 }
    }

    fn has(&self, index: Option<usize>, key: Option<&K>) -> bool {
        let own = index.and_then(|index| Some(self.key_of?(self.items.get(index)?)));
        key.is_some() && own.as_deref() == key
    }

    /// The indices of the items with this key that are nearest to `expected`.
    fn indices_of(&mut self, key: &K, expected: usize) -> SmallVec<[usize; 1]> {
        let Some(key_of) = self.key_of else { return SmallVec::new() };
        let nearest = |all: &[usize]| {
            let middle = all.partition_point(|index| *index < expected);
            all[middle.saturating_sub(NEAREST)..all.len().min(middle + NEAREST)].into()
        };
        self.searches += 1;
        if self.searches <= 4 {
            let all: Vec<_> =
                (0..self.items.len()).filter(|index| self.has(Some(*index), Some(key))).collect();
            return nearest(&all);
        }
        let by_key = self.by_key.get_or_insert_with(|| {
            let mut by_key: HashMap<_, SmallVec<_>> = HashMap::default();
            self.items
                .iter()
                .enumerate()
                .for_each(|(index, item)| by_key.entry(key_of(item)).or_default().push(index));
            by_key
        });
        by_key.get(key).map(|all| nearest(all)).unwrap_or_default()
    }

    /// The index of the item `key`, which was taken from `origin`. `is_free` rules out those
    /// already found.
    ///
    /// If the item `has_equal` ones, it may have gone while they have not. So one of them is taken
    /// for it only if its place or a neighbour bears that out.
    pub fn item<L>(
        &mut self,
        key: Option<&K>,
        origin: &Slot<K, L>,
        has_equal: bool,
        is_free: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let expected = origin.index_in(Extent::of(self.items));
        let is_same_length = origin.sibling_count() == Some(self.items.len());
        let (Some(key), Some(_)) = (key, self.key_of) else {
            return Some(expected)
                .filter(|index| is_same_length && *index < self.items.len() && is_free(*index));
        };
        let is_in_place = self.has(Some(expected), Some(key)) && is_free(expected);
        if is_in_place && is_same_length {
            return Some(expected);
        }
        let evidence = |finder: &Self, index: usize| {
            usize::from(finder.has(index.checked_sub(1), origin.after.as_ref()))
                + usize::from(finder.has(Some(index + 1), origin.before.as_ref()))
        };
        if is_in_place && evidence(self, expected) >= 2 {
            return Some(expected);
        }
        let candidates = self.indices_of(key, expected).into_iter().filter(|index| is_free(*index));
        candidates.filter(|index| !has_equal || evidence(self, *index) > 0).max_by_key(|index| {
            (evidence(self, *index), std::cmp::Reverse(index.abs_diff(expected)))
        })
    }

    /// The index at which to insert at `slot`. `expected` is its index now that `removed` items
    /// have left.
    pub fn gap<L>(&mut self, slot: &Slot<K, L>, expected: usize, removed: usize) -> usize {
        let expected = expected.min(self.items.len());
        let (after, before) = (slot.after.as_ref(), slot.before.as_ref());
        // Where both neighbours stand but apart, the one that follows the slot counts for more.
        let evidence = |finder: &Self, gap: usize| {
            3 * usize::from(finder.has(Some(gap), before))
                + 2 * usize::from(finder.has(gap.checked_sub(1), after))
        };
        let is_same_length = slot.sibling_count() == Some(self.items.len() + removed);
        let is_borne_out = if before.is_some() {
            self.has(Some(expected), before)
        } else {
            self.has(expected.checked_sub(1), after)
        };
        let is_exact = slot.siblings.0.as_ref().is_some_and(|siblings| siblings.is_index_exact);
        if self.key_of.is_none()
            || is_same_length && (is_borne_out || is_exact)
            || evidence(self, expected) == 5
        {
            return expected;
        }
        let mut gaps = before.map(|key| self.indices_of(key, expected)).unwrap_or_default();
        gaps.extend(
            after
                .map(|key| self.indices_of(key, expected))
                .into_iter()
                .flatten()
                .map(|index| index + 1),
        );
        let best = gaps
            .into_iter()
            .max_by_key(|gap| (evidence(self, *gap), std::cmp::Reverse(gap.abs_diff(expected))));
        best.unwrap_or(expected)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slot(after: Option<char>, before: Option<char>, index: usize) -> Slot<char> {
        Slot { after, before, index, ..Slot::end_of(()) }
    }

    fn search<R>(items: &str, find: impl FnOnce(&mut Finder<'_, char, char>) -> R) -> R {
        find(&mut Finder::new(
            &items.chars().collect::<Vec<_>>(),
            Some(&|item| Cow::Borrowed(item)),
        ))
    }

    #[test]
    fn an_item_among_equal_ones_is_found_by_its_neighbours_or_not_at_all() {
        let origin = slot(Some('e'), Some('t'), 2);
        for (items, expected) in
            [("memt", Some(2)), ("xxmemt", Some(4)), ("mmt", Some(1)), ("met", None)]
        {
            assert_eq!(
                search(items, |finder| finder.item(Some(&'m'), &origin, true, |_| true)),
                expected,
                "{items}"
            );
        }
    }

    #[test]
    fn a_slot_outlives_either_neighbour_and_then_goes_by_its_index() {
        let between = slot(Some('c'), Some('d'), 1);
        for (items, expected) in
            [("bcde", 2), ("bce", 2), ("xxde", 2), ("cxd", 2), ("xyz", 1), ("dxcd", 3)]
        {
            assert_eq!(search(items, |finder| finder.gap(&between, 1, 0)), expected, "{items}");
        }
    }

    #[test]
    fn among_very_many_equal_items_the_search_is_near_the_expected_place() {
        let items = format!("{}xay{}", "a".repeat(200), "a".repeat(200));
        let origin = slot(Some('x'), Some('y'), 190);
        assert_eq!(
            search(&items, |finder| finder.item(Some(&'a'), &origin, true, |_| true)),
            Some(201)
        );
    }
}
