//! Finds the items of a folder's rows again, after a row's closure has changed the folder.
//!
//! The rows of a tree are listed before any is drawn, each with its index. For the rest of the pass
//! they must stand for the same items, or a click or a drop would go to a sibling.

use ahash::HashMap;

use super::{
    key::RowId,
    outline::{Branch, Outline},
};

/// Gives each row in `folder` the index that its item has among children with these `hashes`.
///
/// `known` tells the hash that a row had, if the pass has relied on that. The other rows share out
/// the children that are left.
pub fn realign(
    outline: &mut Outline,
    folder: usize,
    hashes: &[RowId],
    known: impl Fn(usize) -> Option<RowId>,
) {
    let inside = folder + 1..outline.end_of(folder);
    let Outline::Tree(branches) = outline else { return };
    let mut rows: Vec<usize> =
        inside.filter(|row| branches[*row].parent == folder as u32).collect();
    // Rows with equal keys keep their order.
    rows.sort_by_key(|row| branches[*row].index);
    let mut by_hash: HashMap<RowId, Vec<u32>> = HashMap::default();
    for (index, hash) in hashes.iter().enumerate().rev() {
        by_hash.entry(*hash).or_default().push(index as u32);
    }
    rows.retain(|row| {
        let Some(hash) = known(*row) else { return true };
        branches[*row].index = by_hash.get_mut(&hash).and_then(Vec::pop).unwrap_or(Branch::GONE);
        false
    });
    let mut left: Vec<u32> = by_hash.into_values().flatten().collect();
    left.sort_unstable();
    for (count, row) in rows.into_iter().enumerate() {
        branches[row].index = left.get(count).copied().unwrap_or(Branch::GONE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_rows_follow_their_items_and_the_others_take_what_is_left() {
        const GONE: u32 = Branch::GONE;
        for (children, expected) in [
            ("zabb", [1, 2, 3, 0]),
            ("bdba", [3, 0, 2, 1]),
            ("bd", [GONE, 0, GONE, 1]),
            ("abb", [0, 1, 2, GONE]),
        ] {
            let mut outline = Outline::parse("- .a .- ..x .b .d");
            let hashes: Vec<_> = children.chars().map(|key| RowId::of(&key)).collect();
            let known = |row| [(1, 'a'), (2, 'b'), (4, 'b')].into_iter().find(|own| own.0 == row);
            realign(&mut outline, 0, &hashes, |row| known(row).map(|(_, key)| RowId::of(&key)));
            assert_eq!([1, 2, 4, 5].map(|row| outline.branch(row).unwrap().index), expected);
        }
    }
}
