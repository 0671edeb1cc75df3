//! Takes items out of a list and puts them in by swaps alone, in time linear in the list.

use std::{collections::VecDeque, ops::Range};

use super::writer::ItemList;

/// The runs of staying items that follow each of `indices`, which ascend, in a list of `len`.
fn runs(indices: &[usize], len: usize) -> impl DoubleEndedIterator<Item = (Range<usize>, usize)> {
    (0..indices.len()).map(move |count| {
        (indices[count] + 1..indices.get(count + 1).copied().unwrap_or(len), count + 1)
    })
}

/// The order that the items at `indices` have, once the swaps have brought them to the end.
pub fn order_at_end(indices: &[usize], len: usize) -> VecDeque<usize> {
    let mut order = VecDeque::with_capacity(indices.len());
    for (run, count) in runs(indices, len) {
        order.push_back(count - 1);
        order.rotate_left(run.len() % count);
    }
    order
}

/// Moves the items at `indices` to the hand, the last of [`order_at_end`] first.
pub fn take_out(list: &mut dyn ItemList, indices: &[usize]) {
    runs(indices, list.len()).for_each(|(run, distance)| list.swap_back(run, distance, false));
    for _ in indices {
        list.pop_to_hand();
    }
}

/// Does the reverse of [`take_out`].
pub fn put_in(list: &mut dyn ItemList, indices: &[usize]) {
    for _ in indices {
        list.push_from_hand();
    }
    runs(indices, list.len()).rev().for_each(|(run, distance)| list.swap_back(run, distance, true));
}

/// Brings the item at `order[place]` to each place.
pub fn permute(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    // Each cycle is walked once, and its places are marked as done on the way.
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let next = std::mem::replace(&mut order[place], place);
            if next == start || next == place {
                break;
            }
            swap(place, next);
            place = next;
        }
    }
}
