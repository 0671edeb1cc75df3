//! Reaches the item of a row in a tree of nested items.

use super::{key::Item, outline::Outline};

/// The way from the top level to one row, as a row and an index among siblings for each depth.
///
/// No reference to an item can be kept while the app edits another, so each is reached from the
/// top. Rows are mostly asked for in order, and so share most of their way with the last one.
#[derive(Default)]
pub struct TreePath(Vec<(u32, u32)>);

impl TreePath {
    /// Forgets the way, which belongs to one outline.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn go_to(&mut self, outline: &Outline, mut row: usize) {
        self.0.resize(outline.depth(row) + 1, (u32::MAX, 0));
        for step in self.0.iter_mut().rev() {
            let Some(branch) = outline.branch(row).filter(|_| step.0 != row as u32) else { break };
            *step = (row as u32, branch.index);
            row = branch.parent as usize;
        }
    }

    /// The item at the end of the way, unless the app has taken it out meanwhile.
    pub fn item<'i, T: Item>(&self, roots: &'i mut [T]) -> Option<&'i mut T> {
        let ((_, root), inner) = self.0.split_first()?;
        inner.iter().try_fold(roots.get_mut(*root as usize)?, |item, (_, index)| {
            item.children()?.get_mut(*index as usize)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_way_to_a_row_is_the_same_from_every_other() {
        let outline = Outline::parse("a - .b .- ..c ..- ...d .e - .- ..f");
        for (from, to) in (0..11).flat_map(|from| (0..11).map(move |to| (from, to))) {
            let mut path = TreePath::default();
            path.go_to(&outline, from);
            path.go_to(&outline, to);
            let steps = outline
                .lineage(Some(to))
                .map(|row| (row as u32, outline.branch(row).unwrap().index));
            assert!(path.0.iter().rev().copied().eq(steps), "from {from} to {to}");
        }
    }
}
