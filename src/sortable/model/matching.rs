//! Works out which rows are which, after a change that the app has not reported.

use std::ops::Range;

use ahash::HashMap;
use smallvec::SmallVec;

use super::key::RowId;

/// For each new row, finds the position of the old row that it is. Also returns the old rows for
/// which an equal one would have fitted as well.
pub fn match_rows(old: &[RowId], new: &[RowId]) -> (Vec<Option<usize>>, Vec<usize>) {
    let shorter = old.len().min(new.len());
    let is_same = |(old, new): &(&RowId, &RowId)| old == new;
    let head = old.iter().zip(new).take_while(is_same).count();
    let longest_tail = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
    let tail = longest_tail.min(shorter - head);
    let (old_middle, new_middle) = (head..old.len() - tail, head..new.len() - tail);

    let mut matches: Vec<_> = (0..head).map(Some).collect();
    let (middle, mut unsure) = match_by_hash(old, old_middle.clone(), &new[new_middle]);
    matches.extend(middle);
    matches.extend((old_middle.end..old.len()).map(Some));
    if old.len() != new.len() && longest_tail > tail {
        // Rows came or went within a run that repeats, and nothing tells where in it.
        unsure.extend(shorter - longest_tail..old_middle.end);
    }
    (matches, unsure)
}

/// Pairs the `new` rows with the old ones in `range`. Equal rows keep their order.
fn match_by_hash(
    old: &[RowId],
    range: Range<usize>,
    new: &[RowId],
) -> (Vec<Option<usize>>, Vec<usize>) {
    let mut by_hash: HashMap<RowId, (SmallVec<[usize; 1]>, usize)> = HashMap::default();
    for position in range.clone() {
        by_hash.entry(old[position]).or_default().0.push(position);
    }
    let mut next = |hash| {
        let (positions, asked) = by_hash.get_mut(hash)?;
        *asked += 1;
        positions.get(*asked - 1).copied()
    };
    let matches = new.iter().map(&mut next).collect();
    let is_unsure = |position: &usize| {
        let (positions, asked) = &by_hash[&old[*position]];
        *asked > 1 || *asked == 1 && positions.len() > 1
    };
    (matches, range.filter(is_unsure).collect())
}

/// Does what [`match_rows`] does for a tree, of which it is given the places and the hashes.
///
/// Rows that are in the same folders as before are paired first, so that a row is not taken for an
/// equal one in another folder.
pub fn match_tree_rows(
    [old_places, old]: [&[RowId]; 2],
    [new_places, new]: [&[RowId]; 2],
) -> (Vec<Option<usize>>, Vec<usize>) {
    let (mut matches, mut unsure) = match_rows(old_places, new_places);
    let mut is_paired = vec![false; old.len()];
    matches.iter().flatten().for_each(|position| is_paired[*position] = true);
    let old_left: Vec<usize> = (0..old.len()).filter(|position| !is_paired[*position]).collect();
    let new_left: Vec<usize> =
        (0..new.len()).filter(|position| matches[*position].is_none()).collect();
    let [old, new]: [Vec<RowId>; 2] = [(&old_left, old), (&new_left, new)]
        .map(|(left, hashes)| left.iter().map(|position| hashes[*position]).collect());
    let (moved, moved_unsure) = match_rows(&old, &new);
    for (position, found) in new_left.into_iter().zip(moved) {
        matches[position] = found.map(|index| old_left[index]);
    }
    unsure.extend(moved_unsure.into_iter().map(|index| old_left[index]));
    (matches, unsure)
}
