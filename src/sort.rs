//! A stable sort that is compiled once. The standard library's takes 5 to 10 kB for each use.

use std::cmp::Ordering;

use smallvec::SmallVec;

/// For each place, the index of the item that belongs there. A usual frame's fits on the stack.
type Order = SmallVec<[usize; 256]>;

pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() > 1 {
        let order = &mut order(items.len(), &|a, b| compare(&items[a], &items[b]));
        arrange(order, &mut |a, b| items.swap(a, b));
    }
}

pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

fn order(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Order {
    let mut order: Order = (0..len).collect();
    order.sort_unstable_by(|a, b| compare(*a, *b).then(a.cmp(b)));
    order
}

/// Brings the items into `order`, one cycle after another.
fn arrange(order: &mut [usize], swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        while order[place] != start {
            let from = std::mem::replace(&mut order[place], place);
            if from == place {
                break;
            }
            swap(place, from);
            place = from;
        }
        order[place] = place;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_stable_sort_of_the_standard_library() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in (0..40).chain([1000]) {
            let mut items: Vec<_> = (0..len).map(|number| (rng.u8(..9), number)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
