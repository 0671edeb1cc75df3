//! Tells what an edit has done, in slots of the changed data, from which its inverse is made.

use std::sync::Arc;

use super::{
    apply::{ListChange, Plan, Request},
    facts::{Ancestor, Facts, Siblings},
    finder::{Finder, Location},
    slot::{AnySlot, Slot},
};
use crate::sortable::model::{AnyKey, RowIdSet, identity::Twins};

/// What was done with one item.
#[derive(Default)]
pub struct Done {
    pub key: Option<AnyKey>,
    pub has_equal: bool,
    /// The slot that puts the item back, and the index that it had.
    pub was: Option<(AnySlot, usize)>,
    /// The slot that the item is in now.
    pub is: Option<AnySlot>,
}

/// Describes each item, in the order in which they stood, or else stand.
pub fn report(mut finder: Finder<'_>, requests: &[Request<'_>], plan: &Plan) -> Vec<Done> {
    reread(&mut finder, plan);
    let (mut done, mut place_of) = (Vec::new(), vec![None; requests.len()]);
    let taken = plan.values().flat_map(|change| &change.taken);
    for &(_, number) in taken.chain(plan.values().flat_map(|change| &change.put)) {
        place_of[number].get_or_insert_with(|| {
            let take = requests[number].take;
            let key = take.and_then(|take| take.key).map(AnyKey::of);
            done.push(Done {
                key,
                has_equal: take.is_none_or(|take| take.has_equal),
                ..Done::default()
            });
            done.len() - 1
        });
    }
    for (&list, change) in plan {
        let mut slots = SlotMaker::new(&mut finder, list, change);
        for (count, (index, number)) in change.taken.iter().enumerate() {
            done[place_of[*number].unwrap_or_default()].was =
                Some((slots.at(index - count, None), *index));
        }
        for (count, (kept, number)) in change.put.iter().enumerate() {
            let done = &mut done[place_of[*number].unwrap_or_default()];
            done.is = Some(slots.at(*kept, Some(kept + count)));
            done.key = done.key.take().or_else(|| slots.finder.key((list, kept + count)));
            // Nothing is known about the keys in the folders of another tree.
            let origin = requests[*number].take.map(|take| take.origin.list);
            done.has_equal |= origin != requests[*number].put.map(|slot| slot.list);
        }
    }
    done
}

/// The final indices of the staying items around the place that `kept` of them come before.
fn neighbours(change: &ListChange, kept: usize, len: usize) -> [Option<usize>; 2] {
    [kept.checked_sub(1), Some(kept)]
        .map(|kept| Some(change.final_index(kept?)).filter(|index| *index < len))
}

/// Brings the finder's lists up to date, so that they rank every item that a slot will name.
fn reread(finder: &mut Finder<'_>, plan: &Plan) {
    let mut named: Vec<Location> = Vec::new();
    for (&list, change) in plan {
        let (len, mut hashes) =
            (finder.lists[list].len + change.put.len() - change.taken.len(), Vec::new());
        finder.with_list(list, &mut |items| {
            items.keys(0..len, &mut |key| hashes.push(key.key_hash()));
        });
        (finder.lists[list].len, finder.lists[list].hashes) = (len, hashes);
        let taken = change.taken.iter().enumerate().map(|(count, (index, _))| index - count);
        let gaps = taken.chain(change.put.iter().map(|(kept, _)| *kept));
        let own = change.put.iter().enumerate().map(|(count, (kept, _))| kept + count);
        named.extend(
            gaps.flat_map(|kept| neighbours(change, kept, len))
                .flatten()
                .chain(own)
                .map(|index| (list, index)),
        );
        named.extend(finder.holders(finder.lists[list].holder));
    }
    let wanted: RowIdSet = named
        .iter()
        .filter_map(|(list, index)| finder.lists[*list].hashes.get(*index))
        .copied()
        .collect();
    let mut is_named = vec![false; finder.lists.len()];
    for (list, _) in &named {
        is_named[*list] = true;
    }
    for (list, _) in finder.lists.iter_mut().zip(is_named).filter(|(_, is_named)| *is_named) {
        list.twins = Twins::of(&list.hashes, |hash| wanted.contains(hash));
    }
}

/// Makes the slots of one changed list.
struct SlotMaker<'m, 'f> {
    finder: &'m mut Finder<'f>,
    list: usize,
    change: &'m ListChange,
    siblings: Arc<Siblings>,
    /// The last place that was asked for, with the keys around it.
    last: Option<(usize, [Option<AnyKey>; 2])>,
}

impl<'m, 'f> SlotMaker<'m, 'f> {
    fn new(finder: &'m mut Finder<'f>, list: usize, change: &'m ListChange) -> Self {
        let (holder, mut inner) = (finder.lists[list].holder, list);
        let mut ancestors = Vec::new();
        for (outer, index) in finder.holders(holder) {
            let (own, key) = (&finder.lists[outer], finder.lists[inner].parent.as_ref());
            let ancestor = |key: &AnyKey| Ancestor {
                fingerprint: key.fingerprint(),
                rank: own.twins.rank(key.hash, index),
            };
            ancestors.extend(key.map(ancestor));
            inner = outer;
        }
        ancestors.reverse();
        let count = Some(finder.lists[list].len);
        let siblings = Arc::new(Siblings {
            path: finder.path(holder),
            ancestors,
            count,
            ..Siblings::default()
        });
        Self { finder, list, change, siblings, last: None }
    }

    /// The slot that `kept` staying items come before. `own` is the index of an item that is in it.
    fn at(&mut self, kept: usize, own: Option<usize>) -> AnySlot {
        let [after, before] = neighbours(self.change, kept, self.finder.lists[self.list].len);
        self.last.take_if(|(known, _)| *known != kept);
        let keys = || (kept, [after, before].map(|index| self.finder.key((self.list, index?))));
        let [after_key, before_key] = self.last.get_or_insert_with(keys).1.clone();
        let list = &self.finder.lists[self.list];
        let facts = if list.hashes.len() == list.len {
            Facts::ranked(&self.siblings, &list.hashes, &list.twins, [own, after, before])
        } else {
            Facts { siblings: Some(Arc::clone(&self.siblings)), ..Facts::default() }
        };
        Slot {
            list: list.name.clone(),
            parent: list.parent.clone(),
            after: after_key,
            before: before_key,
            index: own.unwrap_or_else(|| self.change.final_index(kept)),
            facts,
        }
    }
}
