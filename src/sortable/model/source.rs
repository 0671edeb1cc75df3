//! Read access to the app's data: a slice of items, or keys that closures give.

use std::{
    borrow::{Borrow, Cow},
    ops::Range,
};

use smallvec::SmallVec;

use super::{
    key::{Item, Key, RowId},
    outline::{Branch, Outline},
    row_state::{Row, RowState},
    tree_path::TreePath,
};

/// What decides which rows of a tree show, and in what order.
pub struct TreeShape<'a, K> {
    /// It is asked about each folder from first to last, and is given its depth.
    pub is_open: &'a mut dyn FnMut(&K, usize) -> bool,
    pub is_reversed: bool,
}

/// The rows that show. Rows that are read by key have their keys here too, if they form a tree.
pub struct Flattened<K> {
    pub outline: Outline,
    pub keys: Vec<K>,
    /// The way to the row whose item was last asked for.
    pub path: TreePath,
}

type FlattenItem<T, K> = fn(&mut T, u32, &mut TreeShape<'_, K>, &mut Vec<Branch>);

type FindItem<T> = for<'i> fn(&TreePath, &'i mut [T]) -> Option<&'i mut T>;

/// How the items of a slice are known.
pub enum Keys<'a, T, K> {
    Own {
        key: fn(&T) -> &K,
        children: fn(&mut T) -> Option<&mut Vec<T>>,
        flatten: FlattenItem<T, K>,
        find: FindItem<T>,
    },
    Closure(Box<dyn Fn(&T) -> K + 'a>),
    /// The items have no keys. The function makes a key of a row's id.
    None(fn(RowId) -> K),
}

/// Keys that are read through shared references.
pub trait SharedKeys<K> {
    /// How many keys the top level has.
    fn len(&self) -> usize;

    fn key(&self, index: usize) -> K;

    /// Whether the keys are the roots of a tree.
    fn is_tree(&self) -> bool;

    /// Adds the children of `folder` to `children`, if it is a folder for which `is_wanted` holds.
    /// Returns what that gave.
    fn children(
        &self,
        folder: &K,
        is_wanted: &mut dyn FnMut(&K) -> bool,
        children: &mut Vec<K>,
    ) -> Option<bool>;

    /// How many children `folder` has, and the last of them.
    fn last_child(&self, folder: &K) -> Option<(usize, Option<K>)>;
}

struct FlatKeys<F>(usize, F);

impl<K, F: Fn(usize) -> K> SharedKeys<K> for FlatKeys<F> {
    fn len(&self) -> usize {
        self.0
    }

    fn key(&self, index: usize) -> K {
        self.1(index)
    }

    fn is_tree(&self) -> bool {
        false
    }

    fn children(&self, _: &K, _: &mut dyn FnMut(&K) -> bool, _: &mut Vec<K>) -> Option<bool> {
        None
    }

    fn last_child(&self, _: &K) -> Option<(usize, Option<K>)> {
        None
    }
}

struct TreeKeys<'a, K, F>(&'a [K], F);

impl<K: Key, I: IntoIterator<Item: Borrow<K>>, F: Fn(&K) -> Option<I>> SharedKeys<K>
    for TreeKeys<'_, K, F>
{
    fn len(&self) -> usize {
        self.0.len()
    }

    fn key(&self, index: usize) -> K {
        self.0[index].clone()
    }

    fn is_tree(&self) -> bool {
        true
    }

    fn children(
        &self,
        folder: &K,
        is_wanted: &mut dyn FnMut(&K) -> bool,
        children: &mut Vec<K>,
    ) -> Option<bool> {
        let own = self.1(folder)?;
        let is_wanted = is_wanted(folder);
        if is_wanted {
            children.extend(own.into_iter().map(|child| child.borrow().clone()));
        }
        Some(is_wanted)
    }

    fn last_child(&self, folder: &K) -> Option<(usize, Option<K>)> {
        // For a slice, neither of these takes a walk.
        let count = self.1(folder)?.into_iter().count();
        Some((count, self.1(folder)?.into_iter().last().map(|child| child.borrow().clone())))
    }
}

/// The app's data, read by *position*: the index in a list, or the row in a tree.
pub enum Source<'a, T, K> {
    Slice {
        items: &'a mut [T],
        keys: Keys<'a, T, K>,
    },
    ByKey {
        keys: Box<dyn SharedKeys<K> + 'a>,
        /// `T` is [`Row`], which the type cannot say. This converts the one to the other.
        to_item: fn(Row<K>) -> T,
        lent: Option<T>,
    },
}

impl<'a, T: Item> Source<'a, T, T::Key> {
    pub fn of_items(items: &'a mut [T]) -> Self {
        Self::Slice {
            items,
            keys: Keys::Own {
                key: T::key,
                children: T::children,
                flatten: flatten_item,
                find: TreePath::item,
            },
        }
    }
}

impl<'a, T> Source<'a, T, RowId> {
    pub fn unkeyed(items: &'a mut [T]) -> Self {
        Self::Slice { items, keys: Keys::None(|id| id) }
    }
}

impl<'a, K: Key> Source<'a, Row<K>, K> {
    pub fn from_fn(len: usize, key: impl Fn(usize) -> K + 'a) -> Self {
        Self::ByKey { keys: Box::new(FlatKeys(len, key)), to_item: |row| row, lent: None }
    }

    pub fn tree<I: IntoIterator<Item: Borrow<K>>>(
        roots: &'a [K],
        children: impl Fn(&K) -> Option<I> + 'a,
    ) -> Self {
        Self::ByKey { keys: Box::new(TreeKeys(roots, children)), to_item: |row| row, lent: None }
    }
}

impl<'a, T, K: Key> Source<'a, T, K> {
    pub fn keyed(items: &'a mut [T], key: impl Fn(&T) -> K + 'a) -> Self {
        Self::Slice { items, keys: Keys::Closure(Box::new(key)) }
    }

    /// How many items the top level has.
    pub fn len(&self) -> usize {
        match self {
            Self::Slice { items, .. } => items.len(),
            Self::ByKey { keys, .. } => keys.len(),
        }
    }

    /// Whether the data is a tree, whichever way it is shown.
    pub fn is_tree(&self) -> bool {
        matches!(self, Self::ByKey { keys, .. } if keys.is_tree())
    }

    pub(super) fn is_slice(&self) -> bool {
        matches!(self, Self::Slice { .. })
    }

    /// For items without keys: the function that makes a key of a row's id.
    #[inline]
    pub(super) fn key_of_id(&self) -> Option<fn(RowId) -> K> {
        match self {
            Self::Slice { keys: Keys::None(key_of_id), .. } => Some(*key_of_id),
            _ => None,
        }
    }

    /// Lists the rows that show under the top-level items at `roots`, which are indices.
    pub(super) fn flatten(
        &mut self,
        roots: impl Iterator<Item = usize>,
        shape: &mut TreeShape<'_, K>,
        into: &mut Flattened<K>,
    ) {
        let mut branches = match std::mem::take(&mut into.outline) {
            Outline::Tree(branches) => branches,
            Outline::Flat(_) => Vec::new(),
        };
        branches.clear();
        into.keys.clear();
        into.path.clear();
        let leaf = |index: usize| Branch {
            parent: Branch::ROOT,
            index: index as u32,
            depth: 0,
            is_open: None,
        };
        match self {
            Self::Slice { items, keys: Keys::Own { flatten, .. } } => {
                roots.for_each(|index| {
                    flatten(&mut items[index], index as u32, shape, &mut branches);
                });
            }
            Self::Slice { .. } => branches.extend(roots.map(leaf)),
            Self::ByKey { keys, .. } => {
                let mut pending =
                    roots.map(|index| (leaf(index), keys.key(index))).collect::<Vec<_>>();
                pending.reverse();
                flatten_keys(&**keys, pending, shape, &mut branches, &mut into.keys);
            }
        }
        into.outline = Outline::Tree(branches);
    }

    /// The item at `position`. The app may change a folder while its row is shown, so it can be
    /// missing.
    #[inline(always)]
    pub(super) fn item(
        &mut self,
        rows: &mut Flattened<K>,
        position: usize,
        state: RowState,
    ) -> Option<&mut T> {
        match self {
            Self::Slice { items, keys } => slice_item(items, keys, rows, position),
            Self::ByKey { keys, to_item, lent } => {
                let key = shared_key(&**keys, rows, position)?.into_owned();
                Some(lent.insert(to_item(Row { key, state })))
            }
        }
    }

    /// Lends the item at `position` to `edit`. Also returns the hash that its key has afterwards,
    /// if it has a key of its own.
    #[inline(always)]
    pub(super) fn edit<R>(
        &mut self,
        rows: &mut Flattened<K>,
        position: usize,
        state: RowState,
        edit: impl FnOnce(&mut T) -> R,
    ) -> Option<(R, Option<RowId>)> {
        let (item, keys) = match self {
            Self::Slice { items, keys } => (slice_item(items, keys, rows, position)?, Some(&*keys)),
            Self::ByKey { .. } => (self.item(rows, position, state)?, None),
        };
        let inner = edit(item);
        Some((inner, keys.and_then(|keys| keys.of(item)).map(|key| RowId::of(&*key))))
    }

    /// The key at `position`, if there is an item and it has one.
    #[inline(always)]
    pub(super) fn key<'s>(
        &'s mut self,
        rows: &'s mut Flattened<K>,
        position: usize,
    ) -> Option<Cow<'s, K>> {
        match self {
            Self::Slice { items, keys } => {
                let item = slice_item(items, keys, rows, position)?;
                keys.of(item)
            }
            Self::ByKey { keys, .. } => shared_key(&**keys, rows, position),
        }
    }

    /// Whether the item at `position` holds children of its own, and so may show a nested list.
    #[inline(always)]
    pub(super) fn holds_children(&mut self, rows: &Flattened<K>, position: usize) -> bool {
        let Self::Slice { items, keys } = self else { return false };
        match rows.outline.branch(position) {
            Some(branch) => branch.is_open.is_some(),
            None => items.get_mut(position).is_some_and(|item| keys.children(item).is_some()),
        }
    }

    /// The hashes of the keys of the children that the item at `position` holds.
    pub(super) fn child_hashes(&mut self, rows: &mut Flattened<K>, position: usize) -> Vec<RowId> {
        let Self::Slice { items, keys } = self else { return Vec::new() };
        let children = slice_item(items, keys, rows, position).and_then(|item| keys.children(item));
        let own = children.into_iter().flatten().filter_map(|child| keys.of(child));
        own.map(|key| RowId::of(&*key)).collect()
    }

    /// How many children the item at `position` has, and the last one that does not `leave`.
    pub(super) fn last_child(
        &mut self,
        rows: &mut Flattened<K>,
        position: usize,
        leaves: &dyn Fn(&K) -> bool,
    ) -> Option<(usize, Option<K>)> {
        match self {
            Self::Slice { items, keys } => {
                let item = slice_item(items, keys, rows, position)?;
                let children = keys.children(item)?;
                let last = children
                    .iter()
                    .rev()
                    .filter_map(|child| keys.of(child))
                    .find(|key| !leaves(key));
                Some((children.len(), last.map(Cow::into_owned)))
            }
            Self::ByKey { keys, .. } => {
                let folder = shared_key(&**keys, rows, position)?;
                let (count, last) = keys.last_child(&folder)?;
                if !last.as_ref().is_some_and(leaves) {
                    return Some((count, last));
                }
                let mut children = Vec::new();
                keys.children(&folder, &mut |_| true, &mut children);
                Some((count, children.into_iter().rfind(|key| !leaves(key))))
            }
        }
    }
}

impl<T, K: Key> Keys<'_, T, K> {
    #[inline(always)]
    fn of<'i>(&self, item: &'i T) -> Option<Cow<'i, K>> {
        match self {
            Self::Own { key, .. } => Some(Cow::Borrowed(key(item))),
            Self::Closure(key) => Some(Cow::Owned(key(item))),
            Self::None(_) => None,
        }
    }

    #[inline(always)]
    fn children<'i>(&self, item: &'i mut T) -> Option<&'i mut Vec<T>> {
        match self {
            Self::Own { children, .. } => children(item),
            _ => None,
        }
    }
}

#[inline(always)]
fn slice_item<'i, T, K: Key>(
    items: &'i mut [T],
    keys: &Keys<'_, T, K>,
    Flattened { outline, path, .. }: &mut Flattened<K>,
    position: usize,
) -> Option<&'i mut T> {
    match (outline.branch(position), keys) {
        (Some(_), Keys::Own { find, .. }) => {
            path.go_to(outline, position);
            find(path, items)
        }
        (Some(root), _) => items.get_mut(root.index as usize),
        (None, _) => items.get_mut(position).filter(|_| !outline.is_tree()),
    }
}

#[inline]
fn shared_key<'k, K: Key>(
    keys: &dyn SharedKeys<K>,
    rows: &'k Flattened<K>,
    position: usize,
) -> Option<Cow<'k, K>> {
    if rows.outline.is_tree() {
        rows.keys.get(position).map(Cow::Borrowed)
    } else {
        (position < keys.len()).then(|| Cow::Owned(keys.key(position)))
    }
}

/// Adds the rows of the top-level item `root`, which has the index `index`.
fn flatten_item<T: Item>(
    root: &mut T,
    index: u32,
    shape: &mut TreeShape<'_, T::Key>,
    branches: &mut Vec<Branch>,
) {
    let mut outer = SmallVec::<[_; 16]>::new();
    let (mut parent, mut siblings) =
        (Branch::ROOT, Range { start: index, end: index + 1 }.zip(std::slice::from_mut(root)));
    loop {
        let (depth, is_reversed) = (outer.len() as u32, shape.is_reversed);
        let mut add = |index, item: &mut T| {
            let is_open =
                item.children().is_some().then(|| (shape.is_open)(item.key(), depth as usize));
            branches.push(Branch { parent, index, depth, is_open });
            is_open == Some(true)
        };
        let children_if_open = |(index, item)| {
            let item: &mut T = item;
            add(index, item).then(|| item.children()).flatten()
        };
        let opened = if is_reversed {
            siblings.by_ref().rev().find_map(children_if_open)
        } else {
            siblings.find_map(children_if_open)
        };
        if let Some(children) = opened {
            let inner = (0..children.len() as u32).zip(children.as_mut_slice());
            outer.push((parent, std::mem::replace(&mut siblings, inner)));
            parent = branches.len() as u32 - 1;
        } else if let Some(next) = outer.pop() {
            (parent, siblings) = next;
        } else {
            return;
        }
    }
}

/// Adds the rows in `pending`, from last to first, each followed by the rows inside it.
fn flatten_keys<K: Key>(
    source: &dyn SharedKeys<K>,
    mut pending: Vec<(Branch, K)>,
    shape: &mut TreeShape<'_, K>,
    branches: &mut Vec<Branch>,
    keys: &mut Vec<K>,
) {
    let mut children = Vec::new();
    // These are the open folders around the row, each with its hash.
    let (mut around, mut hashes_around) = (Vec::new(), ahash::HashSet::default());
    while let Some((branch, key)) = pending.pop() {
        let mut is_open = |folder: &K| {
            for hash in around.drain((branch.depth as usize).min(around.len())..) {
                hashes_around.remove(&hash);
            }
            // A folder that is inside itself stays closed, or the tree would have no end.
            let hash = RowId::of(folder);
            let is_open =
                (shape.is_open)(folder, branch.depth as usize) && hashes_around.insert(hash);
            around.extend(is_open.then_some(hash));
            is_open
        };
        let is_open = source.children(&key, &mut is_open, &mut children);
        if !children.is_empty() {
            let (parent, depth) = (branches.len() as u32, branch.depth + 1);
            let rows = (0..children.len() as u32).zip(children.drain(..));
            let rows =
                rows.map(|(index, key)| (Branch { parent, index, depth, is_open: None }, key));
            if shape.is_reversed { pending.extend(rows) } else { pending.extend(rows.rev()) }
        }
        branches.push(Branch { is_open, ..branch });
        keys.push(key);
    }
}
