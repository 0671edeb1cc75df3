//! Takes items out of the app's data and puts them in, in time linear in the lists that it touches.
//!
//! Moves, insertions and removals are all made of [`Request`]s. Everything is found first, in the
//! unchanged data, so that an edit which cannot be made changes nothing.

use std::collections::BTreeMap;

use super::{
    error::ApplyErrorKind,
    finder::{Finder, Location, Search},
    report::{Done, report},
    shuffle::{order_at_end, put_in, take_out},
    slot::SlotView,
    writer::{Nesting, Store},
};
use crate::{
    sort::sort_by_key,
    sortable::model::{DynKey, RowIdSet},
};

/// An item to take out.
#[derive(Clone, Copy)]
pub struct Take<'s> {
    pub key: Option<&'s dyn DynKey>,
    pub origin: SlotView<'s>,
    pub has_equal: bool,
}

/// What to do with one item: move it, remove it, or insert it from the store's hand.
pub struct Request<'s> {
    pub take: Option<Take<'s>>,
    pub put: Option<SlotView<'s>>,
}

/// What an edit does to one list. Each item is known by the number of its request.
#[derive(Default)]
pub struct ListChange {
    /// The items that are taken out, each with its index, by index.
    pub taken: Vec<(usize, usize)>,
    /// The items that are put in, in order, each with the number of staying items before it.
    pub put: Vec<(usize, usize)>,
}

impl ListChange {
    /// How many of the items before `index` stay.
    pub fn kept_before(&self, index: usize) -> usize {
        index - self.taken.partition_point(|(taken, _)| *taken < index)
    }

    /// The final index of the item that is number `kept` among those that stay.
    pub fn final_index(&self, kept: usize) -> usize {
        kept + self.put.partition_point(|(gap, _)| *gap <= kept)
    }

    fn takes(&self, index: usize) -> bool {
        self.taken.binary_search_by_key(&index, |(taken, _)| *taken).is_ok()
    }
}

/// The changes by the numbers of their lists.
pub type Plan = BTreeMap<usize, ListChange>;

/// Makes the edit, and tells what was done with each item. Removed items are left in the store's
/// hand, in the same order.
pub fn apply(store: &mut dyn Store, requests: &[Request<'_>]) -> Result<Vec<Done>, ApplyErrorKind> {
    let mut finder = Finder::new(store, wanted_hashes(requests));
    let mut plan = find_items(&mut finder, requests)?;
    find_destinations(&mut finder, requests, &mut plan)?;

    let is_new = |number: &usize| requests[*number].take.is_none();
    let mut editor = Editor { finder, hand: Vec::new(), places: vec![0; requests.len()] };
    (0..requests.len()).filter(is_new).for_each(|number| editor.hold(number));
    editor.make(&plan)?;
    let taken = plan.values().flat_map(|change| &change.taken).map(|(_, number)| *number);
    editor.order_hand(taken.rev().filter(|number| requests[*number].put.is_none()));
    Ok(report(editor.finder, requests, &plan))
}

fn wanted_hashes(requests: &[Request<'_>]) -> RowIdSet {
    let (mut wanted, mut last) = (RowIdSet::default(), [None; 2]);
    for Request { take, put } in requests {
        wanted.extend(take.and_then(|take| take.key).map(DynKey::key_hash));
        wanted.extend(
            put.iter().flat_map(|slot| [slot.after, slot.before]).flatten().map(DynKey::key_hash),
        );
        for (slot, last) in [take.map(|take| take.origin), *put].into_iter().zip(&mut last) {
            let Some(slot) =
                slot.filter(|slot| !last.is_some_and(|last| slot.has_siblings_of(&last)))
            else {
                continue;
            };
            wanted.extend(last.insert(slot).parent.map(DynKey::key_hash));
            if let Some(siblings) = &slot.facts.siblings {
                wanted.extend(siblings.ancestors.iter().map(|folder| folder.fingerprint));
                wanted.extend(siblings.ends.into_iter().flatten());
            }
        }
    }
    wanted
}

/// Finds the list of a slot, which is mostly that of the one that is `known`.
fn list_of<'s>(
    finder: &mut Finder<'_>,
    slot: SlotView<'s>,
    known: &mut Option<(SlotView<'s>, Option<usize>)>,
) -> Search<usize> {
    match known.filter(|(own, _)| own.has_siblings_of(&slot)) {
        Some((_, list)) => Ok(list),
        None => Ok(known.insert((slot, finder.siblings(&slot)?)).1),
    }
}

/// Finds the items to take. Those that have gone are left out.
fn find_items(finder: &mut Finder<'_>, requests: &[Request<'_>]) -> Result<Plan, ApplyErrorKind> {
    let (mut plan, mut known) = (Plan::new(), None);
    for (number, request) in requests.iter().enumerate() {
        let Some(take) = &request.take else { continue };
        let list = list_of(finder, take.origin, &mut known)?;
        if let Some((list, index)) = finder.item(take, list)? {
            plan.entry(list).or_default().taken.push((index, number));
        }
    }
    for change in plan.values_mut() {
        sort_by_key(&mut change.taken, |(index, _)| *index);
        change.taken.dedup_by_key(|(index, _)| *index);
    }
    Ok(plan)
}

/// Finds where each item goes. Items that lie inside another taken one stay in it.
fn find_destinations(
    finder: &mut Finder<'_>,
    requests: &[Request<'_>],
    plan: &mut Plan,
) -> Result<(), ApplyErrorKind> {
    let mut is_found: Vec<bool> = requests.iter().map(|request| request.take.is_none()).collect();
    let taken =
        || plan.iter().flat_map(|(list, own)| own.taken.iter().map(move |item| (*list, *item)));
    taken().for_each(|(_, (_, number))| is_found[number] = true);
    let (mut known, mut puts) = (None, Vec::new());
    for (number, request) in requests.iter().enumerate().filter(|(number, _)| is_found[*number]) {
        let Some(slot) = request.put else { continue };
        puts.push((
            number,
            slot,
            list_of(finder, slot, &mut known)?.ok_or(ApplyErrorKind::PlaceGone)?,
        ));
    }

    let mut lists = plan.keys().chain(puts.iter().map(|(.., list)| list));
    let has_one_list = lists.next().is_none_or(|first| lists.all(|other| other == first));
    let in_arena = (!has_one_list && finder.store.nesting() == Nesting::ByKey)
        .then(|| finder.lists_inside(taken().map(|(list, (index, _))| (list, index))));
    let is_taken =
        |(list, index): Location| plan.get(&list).is_some_and(|change| change.takes(index));
    let is_inside = |list: usize| match &in_arena {
        Some(inside) => inside.contains(&list),
        None => finder.holders(finder.lists[list].holder).any(is_taken),
    };
    if puts.chunk_by(|a, b| a.2 == b.2).any(|same| is_inside(same[0].2)) {
        return Err(ApplyErrorKind::InsideItself);
    }
    let carried: Vec<usize> =
        plan.keys().copied().filter(|list| plan.len() > 1 && is_inside(*list)).collect();
    for change in carried.iter().filter_map(|list| plan.remove(list)) {
        change.taken.iter().for_each(|(_, number)| is_found[*number] = false);
    }

    puts.retain(|(number, ..)| is_found[*number]);
    for same in puts.chunk_by(|a, b| a.1.is_same(&b.1)) {
        let (_, slot, list) = same[0];
        let ((gap, is_descending), change) =
            (finder.gap(&slot, list)?, plan.entry(list).or_default());
        let (start, kept) = (change.put.len(), change.kept_before(gap));
        change.put.extend(same.iter().map(|(number, ..)| (kept, *number)));
        if is_descending {
            change.put[start..].reverse();
        }
    }
    for change in plan.values_mut() {
        sort_by_key(&mut change.put, |(kept, _)| *kept);
    }
    if plan.is_empty() { Err(ApplyErrorKind::NoItems) } else { Ok(()) }
}

struct Editor<'f> {
    finder: Finder<'f>,
    /// The request of each item in the store's hand.
    hand: Vec<usize>,
    /// For each request: the place of its item in the hand.
    places: Vec<usize>,
}

impl Editor<'_> {
    fn make(&mut self, plan: &Plan) -> Result<(), ApplyErrorKind> {
        // Changing a list leaves the paths of those before it in this order valid.
        let depth = |list: usize| self.finder.holders(self.finder.lists[list].holder).count();
        let mut by_depth: Vec<_> = plan.keys().map(|list| (depth(*list), *list)).collect();
        sort_by_key(&mut by_depth, |list| std::cmp::Reverse(*list));
        let inner_first: Vec<usize> = by_depth.iter().map(|(_, list)| *list).collect();

        // A list that the app finds by name may lie inside an item that has been taken.
        let done =
            inner_first.iter().take_while(|list| self.take(**list, &plan[list].taken)).count();
        let holders: Vec<_> = self.finder.lists.iter().map(|list| list.holder).collect();
        self.shift_holders(plan, ListChange::kept_before);
        let mut destinations = plan.iter().filter(|(_, change)| !change.put.is_empty());
        let kept = |list: usize, change: &ListChange, this: &Self| {
            this.finder.lists[list].len - change.taken.len()
        };
        let is_possible = done == inner_first.len()
            && destinations
                .all(|(list, change)| self.len(*list) == Some(kept(*list, change, self)));
        if !is_possible {
            self.finder
                .lists
                .iter_mut()
                .zip(holders)
                .for_each(|(list, holder)| list.holder = holder);
            inner_first[..done].iter().rev().for_each(|list| self.put(*list, &plan[list].taken));
            return Err(ApplyErrorKind::InsideItself);
        }
        for list in inner_first {
            let put = plan[&list].put.iter().enumerate();
            self.put(
                list,
                &put.map(|(count, (kept, number))| (kept + count, *number)).collect::<Vec<_>>(),
            );
        }
        self.shift_holders(plan, ListChange::final_index);
        Ok(())
    }

    fn shift_holders(&mut self, plan: &Plan, shift: fn(&ListChange, usize) -> usize) {
        for (list, index) in self.finder.lists.iter_mut().filter_map(|list| list.holder.as_mut()) {
            *index = plan.get(list).map_or(*index, |change| shift(change, *index));
        }
    }

    fn len(&mut self, list: usize) -> Option<usize> {
        let mut len = None;
        self.finder.with_list(list, &mut |items| len = Some(items.len()));
        len
    }

    /// Takes out `items`, each an index and a request. Returns false if the list has gone.
    fn take(&mut self, list: usize, items: &[(usize, usize)]) -> bool {
        let (indices, len): (Vec<usize>, _) =
            (items.iter().map(|item| item.0).collect(), self.finder.lists[list].len);
        let is_there = self.len(list) == Some(len);
        if is_there {
            self.finder.with_list(list, &mut |list| take_out(list, &indices));
            order_at_end(&indices, len)
                .into_iter()
                .rev()
                .for_each(|count| self.hold(items[count].1));
        }
        is_there
    }

    /// Puts in `items` from the hand, each the index that it is to have and a request.
    fn put(&mut self, list: usize, items: &[(usize, usize)]) {
        let indices: Vec<usize> = items.iter().map(|item| item.0).collect();
        let Some(len) = self
            .len(list)
            .filter(|len| indices.last().is_some_and(|last| *last < len + items.len()))
        else {
            return;
        };
        let order = order_at_end(&indices, len + items.len());
        self.order_hand(order.into_iter().map(|count| items[count].1));
        self.finder.with_list(list, &mut |list| put_in(list, &indices));
        self.hand.truncate(self.hand.len() - items.len());
    }

    /// Notes that the item of a request has come to the end of the hand.
    fn hold(&mut self, number: usize) {
        self.places[number] = self.hand.len();
        self.hand.push(number);
    }

    /// Brings the items of these requests to the end of the hand, with the first one last.
    fn order_hand(&mut self, numbers: impl Iterator<Item = usize>) {
        for (goal, number) in (0..self.hand.len()).rev().zip(numbers) {
            let place = std::mem::replace(&mut self.places[number], goal);
            self.places[self.hand[goal]] = place;
            self.hand.swap(place, goal);
            self.finder.store.swap_in_hand(place, goal);
        }
    }
}
