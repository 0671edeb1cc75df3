//! The way to a row in a tree of nested items.

use super::outline::Outline;

/// The rows from the top level down to one row, and the index of each among its siblings.
///
/// No reference to an item can be kept while the app edits another, so each is reached from the
/// top. Rows are mostly asked for in order, and so share most of their way with the last one.
#[derive(Default)]
pub struct TreePath {
    rows: Vec<usize>,
    indices: Vec<usize>,
}

impl TreePath {
    /// Forgets the way, which belongs to one outline.
    pub fn clear(&mut self) {
        self.rows.clear();
    }

    /// The indices that lead to the folder of `row`.
    pub fn folders_of(&mut self, outline: &Outline, row: usize) -> &[usize] {
        let depth = outline.depth(row);
        self.rows.resize(depth, usize::MAX);
        self.indices.resize(depth, 0);
        let steps = self.rows.iter_mut().zip(&mut self.indices).rev();
        for ((known, index), row) in steps.zip(outline.lineage(outline.parent(row))) {
            let Some(branch) = outline.branch(row).filter(|_| *known != row) else { break };
            (*known, *index) = (row, branch.index as usize);
        }
        &self.indices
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
            path.folders_of(&outline, from);
            let folders = outline.lineage(outline.parent(to));
            let indices = folders.map(|row| outline.branch(row).unwrap().index as usize);
            assert!(
                path.folders_of(&outline, to).iter().rev().copied().eq(indices),
                "{from} to {to}"
            );
        }
    }
}
