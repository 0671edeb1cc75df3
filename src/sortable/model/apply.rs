//! Takes items out of the app's data and puts them in, in time linear in the lists that it touches.
//!
//! Moves, insertions and removals are all made of [`EditStep`]s. Everything is found first, in the
//! unchanged data, so that an edit which cannot be made changes nothing.

use std::borrow::Cow;

use ahash::HashMap;

use super::{
    journal::Change,
    key::Key,
    lists::{insert_sorted, remove_sorted},
    locate::Finder,
    plan::{Plan, Touched},
    slot::{Extent, Siblings, Slot},
    writer::Data,
};

/// An item to take out.
pub struct Take<'s, K, L> {
    pub key: Option<&'s K>,
    pub origin: &'s Slot<K, L>,
    pub has_equal: bool,
}

/// What to do with one item: move it, remove it, or insert it.
pub struct EditStep<'s, T, K, L> {
    pub take: Option<Take<'s, K, L>>,
    /// The item, if it is new.
    pub item: Option<T>,
    pub put: Option<&'s Slot<K, L>>,
}

/// What was done with one item. The slots are those of the changed data.
pub struct Done<T, K, L> {
    pub key: Option<K>,
    pub has_equal: bool,
    /// The slot that puts the item back, and the index that it had.
    pub was: Option<(Slot<K, L>, usize)>,
    /// The slot that the item is in now.
    pub is: Option<Slot<K, L>>,
    /// The item, if it was removed.
    pub item: Option<T>,
}

/// Makes the edit. If none of its items is there, or one cannot be put in, nothing changes and
/// the new items come back.
pub fn apply<D: ?Sized, T, K: Key, L: Key>(
    data: &mut Data<'_, D, T, K, L>,
    mut steps: Vec<EditStep<'_, T, K, L>>,
    is_reported: bool,
) -> Result<Vec<Done<T, K, L>>, Vec<T>> {
    let (mut plan, has_equal) = (Plan::new(), find_equals(data, &steps));
    find_items(data, &steps, &mut plan);
    let is_possible =
        find_destinations(data, &steps, &mut plan) && take_out(data, &mut steps, &mut plan);
    if !is_possible {
        return Err(steps.into_iter().filter_map(|step| step.item).collect());
    }
    put_in(data, &mut steps, &mut plan);
    if !is_reported {
        report(&steps, &plan);
    }
    Ok(describe(data, steps, &plan, &has_equal))
}

/// For each step: whether another item has the key of its item.
fn find_equals<D: ?Sized, T, K: Key, L: Key>(
    data: &mut Data<'_, D, T, K, L>,
    steps: &[EditStep<'_, T, K, L>],
) -> Vec<bool> {
    let key_of = data.key_of;
    let new_keys: Vec<_> = steps.iter().map(|step| Some(key_of?(step.item.as_ref()?))).collect();
    let list =
        steps.iter().find_map(|step| step.item.as_ref().and(step.put)).map(|slot| &slot.list);
    let wanted = new_keys.iter().flatten().map(|key| &**key).collect();
    let found = list.map(|list| data.search(list, wanted)).unwrap_or_default();
    let has_equal = |(step, new_key): (&EditStep<'_, T, K, L>, &Option<Cow<'_, K>>)| {
        step.take.as_ref().is_some_and(|take| take.has_equal)
            || new_key.as_deref().is_some_and(|key| found.contains_key(key))
    };
    steps.iter().zip(&new_keys).map(has_equal).collect()
}

/// Finds the items to take. Those that have gone are left out, and so are those inside another.
fn find_items<D: ?Sized, T, K: Key, L: Key>(
    data: &mut Data<'_, D, T, K, L>,
    steps: &[EditStep<'_, T, K, L>],
    plan: &mut Plan<K, L>,
) {
    let takes = || {
        steps.iter().enumerate().filter_map(|(number, step)| Some((number, step.take.as_ref()?)))
    };
    let mut missing: Vec<(usize, &Take<'_, K, L>)> = Vec::new();
    for group in by_siblings(takes(), |take| take.origin) {
        let Some((address, extent)) = data.address_of(group[0].1.origin) else {
            missing.extend(group);
            continue;
        };
        let (number, key_of) = (plan.number(address, extent), data.key_of);
        let touched = &mut plan.touched[number];
        let mut finder =
            Finder::new(data.siblings(&touched.address).map_or(&[], |items| items), key_of);
        let mut is_taken = vec![false; extent.len];
        touched.taken.iter().for_each(|(index, _)| is_taken[*index] = true);
        touched.taken.reserve(group.len());
        for (step, take) in group {
            match finder.item(take.key, take.origin, take.has_equal, |index| !is_taken[index]) {
                Some(index) => {
                    is_taken[index] = true;
                    touched.taken.push((index, step));
                }
                None => missing.push((step, take)),
            }
        }
    }
    // The app may have moved an item to another folder. One with equals could be mistaken there.
    missing.retain(|(_, take)| !take.has_equal);
    while let Some(list) = missing.first().map(|(_, take)| &take.origin.list) {
        let group: Vec<_> = missing.extract_if(.., |(_, take)| take.origin.list == *list).collect();
        let mut found = data.search(list, group.iter().filter_map(|(_, take)| take.key).collect());
        for (step, (address, index)) in
            group.iter().filter_map(|(step, take)| Some((*step, found.remove(take.key?)?)))
        {
            let extent = data.siblings(&address).map(|items| Extent::of(items)).unwrap_or_default();
            let number = plan.number(address, extent);
            plan.touched[number].taken.push((index, step));
        }
    }
    for touched in &mut plan.touched {
        touched.taken.sort_unstable();
        touched.taken.dedup_by_key(|(index, _)| *index);
    }
    let is_inside: Vec<bool> =
        plan.touched.iter().map(|touched| plan.is_inside_taken(&touched.address)).collect();
    for (touched, _) in plan.touched.iter_mut().zip(is_inside).filter(|(_, is_inside)| *is_inside) {
        touched.taken.clear();
    }
}

/// Finds the siblings that each item is put among. Returns whether all are there, outside the moved
/// items.
fn find_destinations<D: ?Sized, T, K: Key, L: Key>(
    data: &mut Data<'_, D, T, K, L>,
    steps: &[EditStep<'_, T, K, L>],
    plan: &mut Plan<K, L>,
) -> bool {
    let mut is_found: Vec<bool> = steps.iter().map(|step| step.item.is_some()).collect();
    plan.touched
        .iter()
        .flat_map(|touched| &touched.taken)
        .for_each(|(_, step)| is_found[*step] = true);
    let puts = steps
        .iter()
        .enumerate()
        .filter_map(|(number, step)| Some((number, step.put.filter(|_| is_found[number])?)));
    let inside_taken = data.descendants(
        steps
            .iter()
            .filter_map(|step| step.take.as_ref())
            .filter_map(|take| Some((take.key?, &take.origin.list))),
    );
    for group in by_siblings(puts, |slot| slot) {
        let slot = group[0].1;
        let Some((address, extent)) = data.address_of(slot) else { return false };
        let is_stale =
            data.key_of.is_none() && slot.sibling_count().is_some_and(|count| count != extent.len);
        if is_stale
            || plan.is_inside_taken(&address)
            || address.parent.as_ref().is_some_and(|parent| inside_taken.contains(parent))
        {
            return false;
        }
        let number = plan.number(address, extent);
        plan.touched[number].put.extend(group.into_iter().map(|(step, _)| (0, step)));
    }
    is_found.contains(&true)
}

/// Takes the items out. Returns false, with all put back, if a destination has left with them.
fn take_out<D: ?Sized, T, K: Key, L: Key>(
    data: &mut Data<'_, D, T, K, L>,
    steps: &mut [EditStep<'_, T, K, L>],
    plan: &mut Plan<K, L>,
) -> bool {
    let order = plan.inner_first();
    for number in &order {
        let touched = &mut plan.touched[*number];
        let indices: Vec<usize> = touched.taken.iter().map(|(index, _)| *index).collect();
        // A list that the app finds by name may lie inside an item that has been taken already.
        let items =
            data.siblings(&touched.address).filter(|items| items.len() == touched.before.len);
        let items = items.map(|items| remove_sorted(items, &indices)).unwrap_or_default();
        touched.taken.truncate(items.len());
        for ((_, step), item) in touched.taken.iter().zip(items) {
            steps[*step].item = Some(item);
        }
    }
    let mut destinations = plan.touched.iter().filter(|touched| !touched.put.is_empty());
    if destinations.all(|touched| data.siblings(&plan.shifted(&touched.address, false)).is_some()) {
        return true;
    }
    for touched in order.iter().rev().map(|number| &plan.touched[*number]) {
        let items = touched.taken.iter().filter_map(|(index, step)| {
            Some((touched.kept_before(*index), steps[*step].item.take()?))
        });
        if let Some(siblings) = data.siblings(&touched.address) {
            insert_sorted(siblings, items);
        }
    }
    false
}

fn put_in<D: ?Sized, T, K: Key, L: Key>(
    data: &mut Data<'_, D, T, K, L>,
    steps: &mut [EditStep<'_, T, K, L>],
    plan: &mut Plan<K, L>,
) {
    for number in plan.inner_first() {
        let (address, key_of) = (plan.shifted(&plan.touched[number].address, false), data.key_of);
        let touched = &mut plan.touched[number];
        let mut put = std::mem::take(&mut touched.put);
        put.retain(|(_, step)| steps[*step].item.is_some());
        let Some(siblings) = data.siblings(&address) else { continue };
        let mut finder = Finder::new(siblings, key_of);
        let mut last: Option<(&Slot<K, L>, usize)> = None;
        for (gap, step) in &mut put {
            let Some(slot) = steps[*step].put else { continue };
            last.take_if(|(known, _)| *known != slot);
            let find = || {
                // A move made by code may name one of its own items as the neighbour.
                let anchor = slot
                    .before
                    .as_ref()
                    .or(slot.after.as_ref())
                    .filter(|_| slot.index == usize::MAX);
                let own = anchor.and_then(|anchor| {
                    touched.taken.iter().find(|(_, step)| {
                        steps[*step].take.as_ref().and_then(|take| take.key) == Some(anchor)
                    })
                });
                let expected = touched
                    .kept_before(own.map_or(slot.index_in(touched.before), |(index, _)| *index));
                (slot, finder.gap(slot, expected, touched.taken.len()))
            };
            *gap = last.get_or_insert_with(find).1;
        }
        drop(finder);
        put.sort_unstable();
        insert_sorted(
            siblings,
            put.iter().filter_map(|(gap, step)| Some((*gap, steps[*step].item.take()?))),
        );
        touched.put = put;
    }
}

/// Tells what was done with each item, in the order in which they stood, or else stand.
fn describe<D: ?Sized, T, K: Key, L: Key>(
    data: &mut Data<'_, D, T, K, L>,
    mut steps: Vec<EditStep<'_, T, K, L>>,
    plan: &Plan<K, L>,
    has_equal: &[bool],
) -> Vec<Done<T, K, L>> {
    let mut done: Vec<Done<T, K, L>> = Vec::with_capacity(steps.len());
    let mut done_of_step = vec![None; steps.len()];
    let (taken, put) = (
        plan.touched.iter().flat_map(|touched| &touched.taken),
        plan.touched.iter().flat_map(|touched| &touched.put),
    );
    for &(_, step) in taken.chain(put) {
        done_of_step[step].get_or_insert_with(|| {
            let key = steps[step].take.as_ref().and_then(|take| take.key.cloned());
            done.push(Done {
                key,
                has_equal: has_equal[step],
                was: None,
                is: None,
                item: steps[step].item.take(),
            });
            done.len() - 1
        });
    }
    for touched in &plan.touched {
        let (address, key_of) = (plan.shifted(&touched.address, true), data.key_of);
        let items: &[T] = data.siblings(&address).map_or(&[], |items| items);
        let key_at = |index: usize| Some(key_of?(items.get(index)?).into_owned());
        let shown_by =
            slots_in(touched, &steps).find_map(|slot| slot.siblings.0.as_ref()?.shown_by.clone());
        let siblings = Siblings {
            path: address.path,
            count: Some(items.len()),
            shown_by,
            ..Siblings::default()
        }
        .into();
        let blank = Slot { parent: address.parent, siblings, ..Slot::end_of(address.list) };
        let slot = |(after, index): (Option<usize>, usize)| Slot {
            after: after.and_then(key_at),
            before: key_at(index),
            index,
            ..blank.clone()
        };
        let mut final_indices = touched.final_indices();
        for (count, (index, step)) in touched.taken.iter().enumerate() {
            let was = slot(final_indices(index - count));
            done[done_of_step[*step].unwrap_or_default()].was = Some((was, *index));
        }
        let mut final_indices = touched.final_indices();
        for (count, (kept, step)) in touched.put.iter().enumerate() {
            let done = &mut done[done_of_step[*step].unwrap_or_default()];
            done.is = Some(Slot { index: kept + count, ..slot(final_indices(*kept)) });
            done.key = done.key.take().or_else(|| key_at(kept + count));
        }
    }
    done
}

/// The slots by which the steps named the siblings `touched`.
fn slots_in<'s, T, K: Key, L: Key>(
    touched: &Touched<K, L>,
    steps: &[EditStep<'s, T, K, L>],
) -> impl Iterator<Item = &'s Slot<K, L>> {
    let origins =
        touched.taken.iter().filter_map(|(_, step)| Some(steps[*step].take.as_ref()?.origin));
    let slots = origins.chain(touched.put.iter().filter_map(|(_, step)| steps[*step].put));
    slots.filter(|slot| slot.parent == touched.address.parent)
}

/// Tells the group that the slots came from how its rows have moved.
fn report<T, K: Key, L: Key>(steps: &[EditStep<'_, T, K, L>], plan: &Plan<K, L>) {
    let Some(journal) =
        plan.touched.iter().find_map(|touched| slots_in(touched, steps).next()?.journal())
    else {
        return;
    };
    let mut change = Change(vec![(None, None); steps.len()]);
    for touched in &plan.touched {
        let Some(slot) = slots_in(touched, steps).next() else { continue };
        for (index, step) in &touched.taken {
            change.0[*step].0 = slot.spot(*index, touched.before.len);
        }
        for (count, (kept, step)) in touched.put.iter().enumerate() {
            change.0[*step].1 = slot.spot(kept + count, touched.before.len);
        }
    }
    journal.lock().push(change);
}

/// Groups numbered values by the siblings of their slots, in the order in which those first appear.
fn by_siblings<'s, V, K: Key, L: Key>(
    values: impl Iterator<Item = (usize, V)>,
    slot_of: impl Fn(&V) -> &'s Slot<K, L>,
) -> Vec<Vec<(usize, V)>> {
    let mut groups: Vec<Vec<(usize, V)>> = Vec::new();
    let mut numbers = HashMap::default();
    let (mut last, most) = (None, values.size_hint().1.unwrap_or(0));
    for value in values {
        let slot = slot_of(&value.1);
        let siblings = slot.parent_address();
        last.take_if(|(known, _)| *known != siblings);
        let (_, number) = *last
            .get_or_insert_with(|| (siblings, *numbers.entry(siblings).or_insert(groups.len())));
        if number == groups.len() {
            // Most edits have one group, which then need not grow.
            groups.push(Vec::with_capacity(if number == 0 { most } else { 1 }));
        }
        groups[number].push(value);
    }
    groups
}
