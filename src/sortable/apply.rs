//! Applies a move in time linear in the lists that it touches, however many items it has.

use ahash::{HashMap, HashSet};

use super::{Item, Key, MovedItem, Slot};

/// Visits `list`, and then the children of the items that `visit` leaves in it, and so on down.
fn walk<T: Item>(list: &mut Vec<T>, mut visit: impl FnMut(Option<&T::Key>, &mut Vec<T>) -> bool) {
    let mut pending = vec![(None, list)];
    while let Some((parent, siblings)) = pending.pop() {
        if !visit(parent.as_ref(), siblings) {
            return;
        }
        for item in siblings {
            if item.children().is_some() {
                let key = item.key().clone();
                pending.extend(item.children().map(|children| (Some(key), children)));
            }
        }
    }
}

/// Takes the `wanted` items out of `list`, each with the slot that puts it back.
pub(super) fn remove<T: Item, L: Clone>(
    list: &mut Vec<T>,
    name: &L,
    wanted: &mut HashSet<&T::Key>,
    taken: &mut Vec<(T, Slot<T::Key, L>)>,
) {
    walk(list, |parent, siblings| {
        let mut indices = Vec::new();
        let mut kept = 0;
        let is_wanted = |item: &mut T| {
            let is_wanted = !wanted.is_empty() && wanted.remove(item.key());
            if is_wanted {
                indices.push(kept);
            } else {
                kept += 1;
            }
            is_wanted
        };
        let items: Vec<T> = siblings.extract_if(.., is_wanted).collect();
        taken.extend(items.into_iter().zip(indices).map(|(item, index)| {
            let before = siblings.get(index).map(|next| next.key().clone());
            (item, Slot { list: name.clone(), parent: parent.cloned(), before, index })
        }));
        !wanted.is_empty()
    });
}

fn has_parents<T: Item>(list: &mut Vec<T>, mut parents: HashSet<&T::Key>) -> bool {
    walk(list, |parent, _| {
        parent.map(|parent| parents.remove(parent));
        !parents.is_empty()
    });
    parents.is_empty()
}

/// Puts each item at its slot in `list`. Items with one slot keep their order.
pub(super) fn insert<T: Item, L>(
    list: &mut Vec<T>,
    items: Vec<(T, &Slot<T::Key, L>)>,
) -> Result<(), Vec<T>> {
    let mut by_parent: HashMap<Option<T::Key>, Vec<_>> = HashMap::default();
    for (item, slot) in items {
        by_parent.entry(slot.parent.clone()).or_default().push((item, slot));
    }
    walk(list, |parent, siblings| {
        if let Some(items) = by_parent.remove(&parent.cloned()) {
            merge(siblings, items);
        }
        !by_parent.is_empty()
    });
    if by_parent.is_empty() {
        Ok(())
    } else {
        Err(by_parent.into_values().flatten().map(|(item, _)| item).collect())
    }
}

fn merge<T: Item, L>(siblings: &mut Vec<T>, items: Vec<(T, &Slot<T::Key, L>)>) {
    let mut anchors: HashMap<&T::Key, Option<usize>> =
        items.iter().filter_map(|(_, slot)| Some((slot.before.as_ref()?, None))).collect();
    let mut missing = anchors.len();
    for (index, sibling) in siblings.iter().enumerate() {
        if missing == 0 {
            break;
        }
        if let Some(found @ None) = anchors.get_mut(sibling.key()) {
            (*found, missing) = (Some(index), missing - 1);
        }
    }
    let index_of = |slot: &Slot<T::Key, L>| {
        slot.before
            .as_ref()
            .map_or(usize::MAX, |before| anchors[before].unwrap_or(slot.index))
            .min(siblings.len())
    };
    let mut placed: Vec<(usize, T)> =
        items.into_iter().map(|(item, slot)| (index_of(slot), item)).collect();
    placed.sort_by_key(|(index, _)| *index);

    let first = placed.first().map_or(siblings.len(), |(index, _)| *index);
    let mut rest = siblings.split_off(first).into_iter();
    let mut passed = first;
    for (index, item) in placed {
        siblings.extend(rest.by_ref().take(index - passed));
        siblings.push(item);
        passed = index;
    }
    siblings.extend(rest);
}

/// Groups `values` by name, in the order in which the names first appear.
fn by_name<'a, L: Key, V>(values: impl Iterator<Item = (&'a L, V)>) -> Vec<(&'a L, Vec<V>)> {
    let mut groups: Vec<(&L, Vec<V>)> = Vec::new();
    let mut indices = HashMap::default();
    for (name, value) in values {
        let index = *indices.entry(name).or_insert(groups.len());
        if index == groups.len() {
            groups.push((name, Vec::new()));
        }
        groups[index].1.push(value);
    }
    groups
}

/// Returns the inverse.
pub(super) fn apply<D: ?Sized, T: Item, L: Key>(
    moved: &[MovedItem<T::Key, L>],
    data: &mut D,
    mut list: impl for<'d> FnMut(&'d mut D, &L) -> Option<&'d mut Vec<T>>,
) -> Option<Vec<MovedItem<T::Key, L>>> {
    let mut taken = Vec::new();
    for (name, keys) in by_name(moved.iter().map(|item| (&item.from, &item.key))) {
        if let Some(list) = list(data, name) {
            remove(list, name, &mut keys.into_iter().collect(), &mut taken);
        }
    }
    let (items, origins): (Vec<T>, Vec<Slot<T::Key, L>>) = taken.into_iter().unzip();
    let order: HashMap<&T::Key, usize> =
        moved.iter().enumerate().map(|(index, item)| (&item.key, index)).collect();
    let places: Vec<usize> =
        items.iter().map(|item| order.get(item.key()).copied().unwrap_or(0)).collect();

    // Checked only now, since a destination inside a moved item has left with it.
    let destinations = by_name(
        places.iter().map(|place| (&moved[*place].to.list, moved[*place].to.parent.as_ref())),
    );
    let can_land = destinations.into_iter().all(|(name, parents)| {
        list(data, name)
            .is_some_and(|list| has_parents(list, parents.into_iter().flatten().collect()))
    });

    let mut landing: Vec<_> = items
        .into_iter()
        .enumerate()
        .map(|(index, item)| {
            (index, item, if can_land { &moved[places[index]].to } else { &origins[index] })
        })
        .collect();
    if can_land {
        landing.sort_by_key(|(index, ..)| places[*index]);
    }
    // Backward, so that a list inside a moved item is there again before its own items come home.
    for (name, items) in
        by_name(landing.into_iter().map(|(_, item, slot)| (&slot.list, (item, slot))))
            .into_iter()
            .rev()
    {
        if let Some(list) = list(data, name) {
            // Every parent was just seen to exist.
            insert(list, items).ok();
        }
    }
    let undo = origins.iter().zip(&places).map(|(origin, place)| MovedItem {
        key: moved[*place].key.clone(),
        from: moved[*place].to.list.clone(),
        to: origin.clone(),
    });
    (can_land && !places.is_empty()).then(|| undo.collect())
}
