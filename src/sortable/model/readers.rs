//! The typed ends of a [`Source`]. This code is compiled for each kind of list in an app, so it
//! decides nothing.

use std::{borrow::Borrow, ops::Range};

use smallvec::SmallVec;

use super::{
    any_key::Visit,
    key::{Item, Key, RowId, RowIdSet},
    outline::Branch,
    row_state::{Row, RowState},
    source::{Answer, Folder, KeptKeys, Question, Source, Spot, Surface, TreeBuilder},
};

/// One way to read items of type `T`. One that reads keys is given an empty slice.
pub trait Reader<T> {
    fn item<'s>(
        &'s mut self,
        items: &'s mut [T],
        spot: Spot<'_>,
        _: RowState,
    ) -> Option<&'s mut T> {
        items.get_mut(spot.index)
    }

    fn key(&mut self, items: &mut [T], spot: Spot<'_>, visit: Visit<'_>) {
        self.children(items, Folder::Top, spot.index..spot.index.saturating_add(1), visit);
    }

    /// This is asked of every row in sight. Here the compiler can see through the visit.
    fn hash(&mut self, items: &mut [T], spot: Spot<'_>) -> Option<RowId> {
        let mut hash = None;
        self.key(items, spot, &mut |key| hash = Some(key.key_hash()));
        hash
    }

    fn children(
        &mut self,
        items: &mut [T],
        folder: Folder<'_>,
        indices: Range<usize>,
        visit: Visit<'_>,
    ) -> Option<usize>;

    fn flatten(
        &mut self,
        _items: &mut [T],
        roots: &mut dyn Iterator<Item = usize>,
        tree: &mut TreeBuilder<'_>,
    ) {
        list_leaves(roots, tree);
    }

    fn swap_keys(&mut self, _: &mut KeptKeys) {}
}

fn list_leaves(roots: &mut dyn Iterator<Item = usize>, tree: &mut TreeBuilder<'_>) {
    tree.branches.extend(roots.map(|index| TreeBuilder::sibling(TreeBuilder::FIRST, index)));
}

pub type ItemRule<'a, T> = Box<dyn Fn(&T) -> Answer + 'a>;

/// The items of one list, and the app's closures that look at them.
pub struct ListData<'a, T> {
    pub items: &'a mut [T],
    pub reader: Box<dyn Reader<T> + 'a>,
    /// The rule for each [`Question`].
    pub rules: [Option<ItemRule<'a, T>>; 4],
}

impl<'a, T> ListData<'a, T> {
    pub fn new(items: &'a mut [T], reader: impl Reader<T> + 'a) -> Self {
        Self { items, reader: Box::new(reader), rules: [const { None }; 4] }
    }
}

/// A list's data with the closure that draws its rows.
pub struct Shown<'s, 'a, T> {
    pub data: &'s mut ListData<'a, T>,
    pub draw: &'s mut dyn FnMut(Surface<'_, '_, '_>, &mut T),
}

impl<T> Source for Shown<'_, '_, T> {
    fn key(&mut self, spot: Spot<'_>, visit: Visit<'_>) {
        self.data.reader.key(self.data.items, spot, visit);
    }

    fn hash(&mut self, spot: Spot<'_>) -> Option<RowId> {
        self.data.reader.hash(self.data.items, spot)
    }

    fn children(
        &mut self,
        folder: Folder<'_>,
        indices: Range<usize>,
        visit: Visit<'_>,
    ) -> Option<usize> {
        self.data.reader.children(self.data.items, folder, indices, visit)
    }

    fn flatten(&mut self, roots: &mut dyn Iterator<Item = usize>, tree: &mut TreeBuilder<'_>) {
        self.data.reader.flatten(self.data.items, roots, tree);
    }

    fn swap_keys(&mut self, keys: &mut KeptKeys) {
        self.data.reader.swap_keys(keys);
    }

    fn ask(&mut self, spot: Spot<'_>, state: RowState, question: Question) -> Option<Answer> {
        let ListData { items, reader, rules } = self.data;
        Some(rules[question as usize].as_ref()?(reader.item(items, spot, state)?))
    }

    fn draw(&mut self, spot: Spot<'_>, state: RowState, surface: Surface<'_, '_, '_>) {
        if let Some(item) = self.data.reader.item(self.data.items, spot, state) {
            (self.draw)(surface, item);
        }
    }
}

/// The part of `items` at `indices` that is there.
fn part<'i, T>(items: &'i [T], indices: &Range<usize>) -> &'i [T] {
    items.get(indices.start..indices.end.min(items.len())).unwrap_or_default()
}

/// Reads items that know their keys and their children.
pub struct OwnKeys;

fn nested<'i, T: Item>(mut items: &'i mut [T], spot: Spot<'_>) -> Option<&'i mut T> {
    for index in spot.folders {
        items = items.get_mut(*index)?.children()?;
    }
    items.get_mut(spot.index)
}

impl<T: Item> Reader<T> for OwnKeys {
    fn item<'s>(
        &'s mut self,
        items: &'s mut [T],
        spot: Spot<'_>,
        _: RowState,
    ) -> Option<&'s mut T> {
        nested(items, spot)
    }

    #[inline]
    fn key(&mut self, items: &mut [T], spot: Spot<'_>, visit: Visit<'_>) {
        if let Some(item) = nested(items, spot) {
            visit(item.key());
        }
    }

    fn children(
        &mut self,
        items: &mut [T],
        folder: Folder<'_>,
        indices: Range<usize>,
        visit: Visit<'_>,
    ) -> Option<usize> {
        let children = match folder {
            Folder::Top => items,
            Folder::At(spot) => nested(items, spot)?.children()?,
            Folder::Key(_) => return None,
        };
        for child in part(children, &indices) {
            visit(child.key());
        }
        Some(children.len())
    }

    fn flatten(
        &mut self,
        items: &mut [T],
        roots: &mut dyn Iterator<Item = usize>,
        tree: &mut TreeBuilder<'_>,
    ) {
        for index in roots {
            let Some(root) = items.get_mut(index) else { continue };
            if let Some(children) = add_item(root, TreeBuilder::FIRST, index, tree) {
                flatten_children(children, tree);
            }
        }
    }
}

/// Adds the row of an item. Returns its children if it is an open folder.
#[inline]
fn add_item<'i, T: Item>(
    item: &'i mut T,
    first: Branch,
    index: usize,
    tree: &mut TreeBuilder<'_>,
) -> Option<&'i mut Vec<T>> {
    let is_open =
        item.children().is_some().then(|| (tree.is_open)(item.key(), first.depth as usize));
    tree.branches.push(Branch { is_open, ..TreeBuilder::sibling(first, index) });
    item.children().filter(|_| is_open == Some(true))
}

/// Adds the rows inside the folder that has just been added.
fn flatten_children<T: Item>(children: &mut [T], tree: &mut TreeBuilder<'_>) {
    let mut open = SmallVec::<[_; 16]>::new();
    open.push((tree.open(children.len()), children.iter_mut().enumerate()));
    while let Some((first, siblings)) = open.last_mut() {
        let next = if tree.is_reversed { siblings.next_back() } else { siblings.next() };
        match next.map(|(index, item)| add_item(item, *first, index, tree)) {
            Some(Some(inner)) => open.push((tree.open(inner.len()), inner.iter_mut().enumerate())),
            Some(None) => {}
            None => _ = open.pop(),
        }
    }
}

/// Reads items whose keys a closure gives.
pub struct ClosureKeys<F>(pub F);

impl<T, K: Key, F: Fn(&T) -> K> Reader<T> for ClosureKeys<F> {
    fn children(
        &mut self,
        items: &mut [T],
        folder: Folder<'_>,
        indices: Range<usize>,
        visit: Visit<'_>,
    ) -> Option<usize> {
        matches!(folder, Folder::Top).then(|| {
            for item in part(items, &indices) {
                visit(&self.0(item));
            }
            items.len()
        })
    }
}

/// Reads items that have no keys.
pub struct NoKeys;

impl<T> Reader<T> for NoKeys {
    fn children(
        &mut self,
        items: &mut [T],
        folder: Folder<'_>,
        _: Range<usize>,
        _: Visit<'_>,
    ) -> Option<usize> {
        matches!(folder, Folder::Top).then_some(items.len())
    }
}

/// Reads the key at each index.
pub struct KeyList<K, F> {
    pub len: usize,
    pub key_at: F,
    pub lent: Option<Row<K>>,
}

impl<K: Key, F: Fn(usize) -> K> Reader<Row<K>> for KeyList<K, F> {
    fn item<'s>(
        &'s mut self,
        _: &'s mut [Row<K>],
        spot: Spot<'_>,
        state: RowState,
    ) -> Option<&'s mut Row<K>> {
        (spot.index < self.len)
            .then(|| self.lent.insert(Row { key: (self.key_at)(spot.index), state }))
    }

    fn children(
        &mut self,
        _: &mut [Row<K>],
        folder: Folder<'_>,
        indices: Range<usize>,
        visit: Visit<'_>,
    ) -> Option<usize> {
        matches!(folder, Folder::Top).then(|| {
            (indices.start..indices.end.min(self.len))
                .for_each(|index| visit(&(self.key_at)(index)));
            self.len
        })
    }
}

/// Reads the children of each key.
pub struct KeyTree<'a, K, F> {
    pub roots: &'a [K],
    pub children_of: F,
    /// The key of each row.
    pub keys: Vec<K>,
    pub lent: Option<Row<K>>,
}

impl<K: Key, I: IntoIterator<Item: Borrow<K>>, F: Fn(&K) -> Option<I>> Reader<Row<K>>
    for KeyTree<'_, K, F>
{
    fn item<'s>(
        &'s mut self,
        _: &'s mut [Row<K>],
        spot: Spot<'_>,
        state: RowState,
    ) -> Option<&'s mut Row<K>> {
        Some(self.lent.insert(Row { key: self.keys.get(spot.row)?.clone(), state }))
    }

    fn key(&mut self, _: &mut [Row<K>], spot: Spot<'_>, visit: Visit<'_>) {
        if let Some(key) = self.keys.get(spot.row) {
            visit(key);
        }
    }

    fn children(
        &mut self,
        _: &mut [Row<K>],
        folder: Folder<'_>,
        indices: Range<usize>,
        visit: Visit<'_>,
    ) -> Option<usize> {
        let folder = match folder {
            Folder::Top => {
                for root in part(self.roots, &indices) {
                    visit(root);
                }
                return Some(self.roots.len());
            }
            Folder::At(spot) => self.keys.get(spot.row)?,
            Folder::Key(key) => key.get()?,
        };
        // For a slice, neither skipping nor counting takes a walk.
        let mut children = (self.children_of)(folder)?.into_iter();
        let mut count = 0;
        if indices.start > 0 {
            count = (self.children_of)(folder)?.into_iter().count().min(indices.start);
            children.nth(indices.start - 1);
        }
        for child in children.by_ref().take(indices.len()) {
            visit(child.borrow() as &K);
            count += 1;
        }
        Some(count + children.count())
    }

    fn flatten(
        &mut self,
        _: &mut [Row<K>],
        roots: &mut dyn Iterator<Item = usize>,
        tree: &mut TreeBuilder<'_>,
    ) {
        let root = |index| {
            Some((TreeBuilder::sibling(TreeBuilder::FIRST, index), self.roots.get(index)?.clone()))
        };
        let mut pending: Vec<(Branch, K)> = roots.filter_map(root).collect();
        pending.reverse();
        self.keys.clear();
        let mut around = FoldersAround::default();
        while let Some((branch, key)) = pending.pop() {
            let (children, depth) = ((self.children_of)(&key), branch.depth as usize);
            let is_open = children
                .is_some()
                .then(|| (tree.is_open)(&key, depth) && around.enter(RowId::of(&key), depth));
            tree.branches.push(Branch { is_open, ..branch });
            self.keys.push(key);
            if let Some(children) = children.filter(|_| is_open == Some(true)) {
                let start = pending.len();
                pending.extend(children.into_iter().map(|child| (branch, child.borrow().clone())));
                let (first, new) = (tree.open(pending.len() - start), &mut pending[start..]);
                for (index, (branch, _)) in new.iter_mut().enumerate() {
                    *branch = TreeBuilder::sibling(first, index);
                }
                if !tree.is_reversed {
                    new.reverse();
                }
            }
        }
    }

    fn swap_keys(&mut self, keys: &mut KeptKeys) {
        if let Some(keys) = keys.get_or_insert_with(|| Box::new(Vec::<K>::new())).downcast_mut() {
            std::mem::swap(&mut self.keys, keys);
        }
    }
}

/// The hashes of the open folders around a row.
#[derive(Default)]
struct FoldersAround(Vec<RowId>, RowIdSet);

impl FoldersAround {
    /// Returns false for a folder that is inside itself. It stays closed, or the tree would have no
    /// end.
    fn enter(&mut self, hash: RowId, depth: usize) -> bool {
        for outer in self.0.drain(depth.min(self.0.len())..) {
            self.1.remove(&outer);
        }
        let is_new = self.1.insert(hash);
        self.0.extend(is_new.then_some(hash));
        is_new
    }
}
