//! How the rows of a collection nest, and the gaps between them.

use std::ops::Range;

use super::key::RowId;

/// Tells a row from those with an equal key in other folders. `outer` is the place of its parent,
/// and `hash` is that of its key.
pub fn place(outer: Option<RowId>, hash: RowId) -> RowId {
    RowId::of(&(outer, hash))
}

/// Where one row of a tree hangs.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    /// The row of its parent, or [`Branch::ROOT`].
    pub parent: u32,
    /// Its index among its siblings in the app's data.
    pub index: u32,
    /// Its position: its index, counted on from the start of its [`Level`].
    pub position: u32,
    pub depth: u32,
    /// `None` for a leaf.
    pub is_open: Option<bool>,
}

impl Branch {
    pub const ROOT: u32 = u32::MAX;
}

/// The top level, or the children of one folder. Their *positions* follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// The position of the folder, or `None` for the top level.
    pub folder: Option<u32>,
    pub start: u32,
    pub len: u32,
}

impl Level {
    pub fn top(len: usize) -> Self {
        Self { folder: None, start: 0, len: len as u32 }
    }

    pub fn positions(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// The rows that show, from first to last, without their items.
#[derive(Debug)]
pub enum Outline {
    /// A list of this many rows.
    Flat(usize),
    Tree(Vec<Branch>),
}

impl Default for Outline {
    fn default() -> Self {
        Self::Flat(0)
    }
}

impl Outline {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Flat(len) => *len,
            Self::Tree(branches) => branches.len(),
        }
    }

    #[inline]
    pub fn is_tree(&self) -> bool {
        matches!(self, Self::Tree(_))
    }

    #[inline]
    pub fn branch(&self, row: usize) -> Option<&Branch> {
        match self {
            Self::Flat(_) => None,
            Self::Tree(branches) => branches.get(row),
        }
    }

    /// The depth is zero in a list, and past the last row.
    #[inline]
    pub fn depth(&self, row: usize) -> usize {
        self.branch(row).map_or(0, |branch| branch.depth as usize)
    }

    /// Whether the folder at `row` is open, or `None` if the row is no folder of a tree.
    #[inline]
    pub fn is_open(&self, row: usize) -> Option<bool> {
        self.branch(row)?.is_open
    }

    #[inline]
    pub fn parent(&self, row: usize) -> Option<usize> {
        let parent = self.branch(row)?.parent;
        (parent != Branch::ROOT).then_some(parent as usize)
    }

    /// Yields `row`, and then the rows of the folders around it.
    pub fn lineage(&self, row: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(row, |row| self.parent(*row))
    }

    /// The first row after `row` and all that is inside it.
    pub fn end_of(&self, row: usize) -> usize {
        (row + 1..self.len())
            .find(|next| self.depth(*next) <= self.depth(row))
            .unwrap_or(self.len())
    }

    /// The nearest row before `gap` that is in the same folder.
    pub fn sibling_above(&self, gap: RowGap) -> Option<usize> {
        let above =
            self.lineage(gap.row.checked_sub(1)).find(|row| self.depth(*row) <= gap.depth)?;
        (self.depth(above) == gap.depth).then_some(above)
    }

    /// The nearest row after `gap` that is in the same folder.
    pub fn sibling_below(&self, gap: RowGap) -> Option<usize> {
        (gap.row < self.len() && self.depth(gap.row) == gap.depth).then_some(gap.row)
    }

    /// How many rows of the folder that `gap` is in come before it, and how many after.
    pub fn sibling_counts(&self, gap: RowGap) -> (usize, usize) {
        if let Self::Flat(len) = self {
            return (gap.row, len.saturating_sub(gap.row));
        }
        let above = std::iter::successors(self.sibling_above(gap), |row| {
            self.sibling_above(RowGap { row: *row, ..gap })
        });
        let below = std::iter::successors(self.sibling_below(gap), |row| {
            self.sibling_below(RowGap { row: self.end_of(*row), ..gap })
        });
        (above.count(), below.count())
    }
}

/// A place among the rows of a collection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowGap {
    /// The row that follows the place.
    pub row: usize,
    /// In a tree, several branches can end above one row. The depth chooses among them.
    pub depth: usize,
    /// The row of the folder at whose end the place is, if it means "into" and not "between".
    pub into: Option<usize>,
}

impl RowGap {
    pub fn before(row: usize, outline: &Outline) -> Self {
        Self { row, depth: outline.depth(row), into: None }
    }

    pub fn end(outline: &Outline) -> Self {
        Self::before(outline.len(), outline)
    }

    /// The end of the folder at the row `folder`, or of the top level.
    pub fn inside(folder: Option<usize>, outline: &Outline) -> Self {
        folder.map_or(Self::end(outline), |row| Self {
            row: row + 1,
            depth: outline.depth(row) + 1,
            into: folder,
        })
    }

    /// The row of the folder that the place is in.
    pub fn parent(self, outline: &Outline) -> Option<usize> {
        let above = || {
            outline.lineage(self.row.checked_sub(1)).find(|row| outline.depth(*row) < self.depth)
        };
        self.into.or_else(above)
    }
}

#[cfg(test)]
impl Outline {
    /// Makes a tree from one word for each row: a dot for each level, and then `+` for a closed
    /// folder, `-` for an open one, or any letter for a leaf.
    pub fn parse(rows: &str) -> Self {
        let mut branches: Vec<Branch> = Vec::new();
        for word in rows.split(' ') {
            let depth = word.matches('.').count() as u32;
            let parent = branches.iter().rposition(|branch| branch.depth < depth);
            let parent = parent.map_or(Branch::ROOT, |row| row as u32);
            let index = branches.iter().filter(|branch| branch.parent == parent).count() as u32;
            let is_open = word.ends_with(['+', '-']).then(|| word.ends_with('-'));
            branches.push(Branch { parent, index, position: index, depth, is_open });
        }
        Self::Tree(branches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_knows_its_folder_and_its_siblings() {
        let outline = Outline::parse("a - .b .- ..c .d e");
        let around = |row, depth| {
            let gap = RowGap { row, depth, into: None };
            (
                gap.parent(&outline),
                [outline.sibling_above(gap), outline.sibling_below(gap)],
                outline.sibling_counts(gap),
            )
        };
        assert_eq!(around(0, 0), (None, [None, Some(0)], (0, 3)));
        assert_eq!(around(2, 1), (Some(1), [None, Some(2)], (0, 3)));
        assert_eq!(around(5, 2), (Some(3), [Some(4), None], (1, 0)));
        assert_eq!(around(5, 1), (Some(1), [Some(3), Some(5)], (2, 1)));
        assert_eq!(around(7, 0), (None, [Some(6), None], (3, 0)));
    }
}
