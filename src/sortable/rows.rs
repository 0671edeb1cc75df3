//! The app's items as a run of rows, whether they are a list or a tree.

use smallvec::SmallVec;

use super::Item;

/// Where one row of a tree hangs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    /// The row of its parent, or `u32::MAX`.
    parent: u32,
    /// Among its siblings.
    index: u32,
    depth: u32,
    /// `None` for a leaf.
    is_open: Option<bool>,
}

/// Lists the rows that show, given which folders are open.
pub(super) fn flatten<T: Item>(
    roots: &mut [T],
    is_open: impl Fn(&T::Key) -> bool,
    outline: &mut Vec<Branch>,
) {
    outline.clear();
    let mut above = SmallVec::<[_; 16]>::new();
    let (mut parent, mut siblings) = (u32::MAX, (0..).zip(roots));
    loop {
        let depth = above.len() as u32;
        let opened = siblings.find_map(|(index, item)| {
            let is_open = item.children().is_some().then(|| is_open(item.key()));
            outline.push(Branch { parent, index, depth, is_open });
            item.children().filter(|_| is_open == Some(true))
        });
        if let Some(children) = opened {
            above.push((
                parent,
                std::mem::replace(&mut siblings, (0..).zip(children.as_mut_slice())),
            ));
            parent = outline.len() as u32 - 1;
        } else if let Some(outer) = above.pop() {
            (parent, siblings) = outer;
        } else {
            return;
        }
    }
}

/// The app may change a folder while its row is shown, so a row's item can be missing.
pub(super) struct Rows<'a, T> {
    pub roots: &'a mut [T],
    /// `None` for a list.
    pub outline: Option<Vec<Branch>>,
}

impl<T: Item> Rows<'_, T> {
    pub fn len(&self) -> usize {
        self.outline.as_ref().map_or(self.roots.len(), Vec::len)
    }

    pub fn is_tree(&self) -> bool {
        self.outline.is_some()
    }

    fn branch(&self, row: usize) -> Option<&Branch> {
        self.outline.as_ref()?.get(row)
    }

    /// Zero in a list, and past the end.
    pub fn depth(&self, row: usize) -> usize {
        self.branch(row).map_or(0, |branch| branch.depth as usize)
    }

    /// `None` unless it is a folder.
    pub fn is_open(&self, row: usize) -> Option<bool> {
        self.branch(row)?.is_open
    }

    pub fn parent(&self, row: usize) -> Option<usize> {
        self.branch(row)
            .filter(|branch| branch.parent != u32::MAX)
            .map(|branch| branch.parent as usize)
    }

    /// The row, and then those of the folders around it.
    pub fn lineage(&self, row: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(row, |row| self.parent(*row))
    }

    pub fn index_in_parent(&self, row: usize) -> usize {
        self.branch(row).map_or(row, |branch| branch.index as usize)
    }

    #[inline(always)]
    pub fn item(&mut self, row: usize) -> Option<&mut T> {
        if self.is_tree() { self.node(row) } else { self.roots.get_mut(row) }
    }

    fn node(&mut self, row: usize) -> Option<&mut T> {
        let outline = self.outline.as_ref()?;
        outline.get(row)?;
        let mut path: SmallVec<[usize; 16]> =
            self.lineage(Some(row)).map(|row| outline[row].index as usize).collect();
        let root = self.roots.get_mut(path.pop()?)?;
        path.iter().rev().try_fold(root, |item, index| item.children()?.get_mut(*index))
    }

    #[inline(always)]
    pub fn key(&mut self, row: usize) -> Option<&T::Key> {
        self.item(row).map(|item| item.key())
    }

    /// The items in the folder at `parent`, or those at the top level.
    pub fn siblings(&mut self, parent: Option<usize>) -> &mut [T] {
        match parent {
            None => self.roots,
            Some(row) => self.item(row).and_then(T::children).map_or(&mut [], Vec::as_mut_slice),
        }
    }

    /// The row of `key`, which was last seen at `hint`.
    pub fn find(&mut self, key: &T::Key, hint: usize) -> Option<usize> {
        std::iter::once(hint).chain(0..self.len()).find(|row| self.key(*row) == Some(key))
    }
}
