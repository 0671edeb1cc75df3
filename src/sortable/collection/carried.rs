//! Finds the rows of one collection that a drag takes along, and follows them as the data changes.

use std::sync::Arc;

use ahash::{HashMap, HashSet};

use super::row_loop::RowLoop;
use crate::{
    ContextExt as _,
    sortable::{
        group::{Candidate, Lifted, Position, SortDrag},
        model::{Contents, DraggedRow, Key, Origins, RowGap, RowId, Rows, Slot},
    },
};

/// Tells the group which rows were grabbed in this pass, and which selected ones could go along.
pub fn gather<T, K: Key, L: Key>(row_loop: &mut RowLoop<'_, T, K, L>) {
    for (row, dragged_keys) in std::mem::take(&mut row_loop.events.lifts) {
        let hash = row_loop.rows.hash_and_id(row).map(|(hash, _)| hash);
        row_loop.rows.tell_apart(&hash.into_iter().collect());
        if let Some(grabbed) = candidates(row_loop, &[row]).pop() {
            row_loop.group.state().lift(Lifted { dragged_keys, grabbed });
        }
    }
    if row_loop.selection.is_empty() || row_loop.group.state().lifting.is_none() {
        return;
    }
    let (mut selected, mut row) = (Vec::new(), 0);
    while row < row_loop.rows.len() {
        if selected_id(row_loop, row).is_some() && !row_loop.is_locked(row) {
            selected.push(row);
            // What lies inside a selected folder goes along inside it.
            row = row_loop.rows.outline().end_of(row);
        } else {
            row += 1;
        }
    }
    let mut selected = candidates(row_loop, &selected);
    if let Some(lifting) = &mut row_loop.group.state().lifting {
        lifting.selected.append(&mut selected);
    }
}

/// The id of `row`, if it is selected.
fn selected_id<T, K: Key, L: Key>(
    row_loop: &mut RowLoop<'_, T, K, L>,
    row: usize,
) -> Option<RowId> {
    let RowLoop { rows, selection, .. } = row_loop;
    rows.key(row).filter(|key| selection.contains(key))?;
    let id = rows.id(row)?;
    selection.contains_row(&*rows.key(row)?, id).then_some(id)
}

fn candidates<T, K: Key, L: Key>(
    row_loop: &mut RowLoop<'_, T, K, L>,
    rows: &[usize],
) -> Vec<Candidate<K, L>> {
    let (outer, is_in_palette) =
        (row_loop.surroundings.position.clone(), row_loop.options.is_palette);
    let mut candidates = Vec::with_capacity(rows.len());
    describe(row_loop, rows, |key, origin, row| {
        let mut position = Position::from_slice(&outer);
        position.push(row.row);
        candidates.push(Candidate {
            position,
            key,
            origin: origin.clone(),
            row,
            is_in_palette,
            inside: Vec::new(),
        });
    });
    if row_loop.rows.outline().is_tree() && !row_loop.selection.is_empty() {
        for Candidate { row: DraggedRow { row, .. }, inside, .. } in &mut candidates {
            inside.extend((*row + 1..row_loop.rows.outline().end_of(*row)).filter_map(|row| {
                let id = selected_id(row_loop, row)?;
                Some((row_loop.rows.owned_key(row)?, id))
            }));
        }
    }
    candidates
}

/// Gives `visit` the key, the origin and the identity of the item of each of `rows`, which ascend
/// and leave together.
fn describe<T, K: Key, L: Key>(
    row_loop: &mut RowLoop<'_, T, K, L>,
    rows: &[usize],
    mut visit: impl FnMut(K, &Slot<K, L>, DraggedRow),
) {
    let RowLoop { rows: all, home, group, .. } = row_loop;
    let ids: Vec<(RowId, RowId)> =
        rows.iter().map(|row| all.hash_and_id(*row).unwrap_or_default()).collect();
    let elsewhere: Vec<bool> = {
        let state = group.state();
        ids.iter().map(|(hash, id)| state.claims.has_equal(*hash, *id)).collect()
    };
    let mut origins = Origins::new(rows);
    for ((&row, (hash, id)), has_equal_elsewhere) in rows.iter().zip(ids).zip(elsewhere) {
        let carried = DraggedRow {
            id,
            shared_hash: (!all.needs_id(row) && !all.is_unkeyed()).then_some(hash),
            collection: home.collection,
            row,
            has_equal: all.has_equal(row) || has_equal_elsewhere && all.needs_id(row),
            // A list does not tell which of its items are folders in a tree elsewhere.
            is_folder: !all.outline().is_tree() || all.outline().is_open(row).is_some(),
            is_unkeyed: all.is_unkeyed(),
            is_missing: false,
        };
        if let Some(key) = all.owned_key(row) {
            visit(key, origins.of(row, all, home), carried);
        }
    }
}

/// Follows a drag's items and its slot to their rows. `has_changed` says that the data surely has.
///
/// A drag is cancelled if its items can no longer be told from equal ones.
pub fn follow<T, K: Key, L: Key>(
    row_loop: &mut RowLoop<'_, T, K, L>,
    drag: &mut SortDrag<K, L>,
    has_changed: bool,
) {
    let collection = row_loop.home.collection;
    follow_slot(&mut row_loop.rows, collection, drag);
    let Some(dragged_keys) = drag.dragged_keys.as_ref().map(Arc::clone) else { return };
    let hint = drag.home_in(collection);
    if let Some(hint) = hint {
        drag.home = row_loop.rows.find(dragged_keys.grabbed.0, hint).map(|row| (collection, row));
    }
    let has_changed =
        has_changed || row_loop.rows.has_changed() || drag.home_in(collection) != hint;
    if !has_changed && drag.is_live() || drag.has_landed {
        return;
    }
    let contents = dragged_keys.contents();
    if contents.rows.iter().any(|row| row_loop.rows.is_unsure(row.id)) {
        drag.is_lost = true;
        return row_loop.group.ctx.cancel_drag(drag.drag.id);
    }
    if let Some(contents) = refresh(row_loop, &contents) {
        if let Some(grabbed) =
            contents.rows.iter().find(|row| row.id == dragged_keys.grabbed.0 && !row.is_missing)
        {
            drag.home = Some((grabbed.collection, grabbed.row));
        }
        dragged_keys.set_contents(contents);
    }
}

/// The contents with the present places of the items that are, or have come to be, in this
/// collection. It is `None` if those places have not changed.
fn refresh<T, K: Key, L: Key>(
    row_loop: &mut RowLoop<'_, T, K, L>,
    contents: &Contents<K, L>,
) -> Option<Contents<K, L>> {
    let collection = row_loop.home.collection;
    // The app may have moved an item here. One with equals could be mistaken for another, though.
    let may_be_here =
        |row: &&DraggedRow| row.collection == collection || row.is_missing && !row.has_equal;
    let wanted = || contents.rows.iter().filter(may_be_here);
    wanted().next()?;
    let is_in_place = |row: &DraggedRow| {
        row.collection == collection && row_loop.rows.id(row.row) == Some(row.id)
    };
    let mut rows: Vec<usize> = wanted().map(|row| row.row).collect();
    let are_in_place = wanted().all(is_in_place);
    if !are_in_place {
        let ids: HashSet<RowId> = wanted().map(|row| row.id).collect();
        rows = (0..row_loop.rows.len())
            .filter(|row| row_loop.rows.id(*row).is_some_and(|id| ids.contains(&id)))
            .collect();
    }
    rows.sort_unstable();
    if are_in_place {
        let known = (0..contents.rows.len()).filter(|index| may_be_here(&&contents.rows[*index]));
        if is_unchanged(row_loop, &rows, contents, known) {
            return None;
        }
    }
    Some(rebuilt(row_loop, &rows, contents))
}

/// Whether the items of `rows` are just as `contents` has them at the indices `known`.
fn is_unchanged<T, K: Key, L: Key>(
    row_loop: &mut RowLoop<'_, T, K, L>,
    rows: &[usize],
    contents: &Contents<K, L>,
    mut known: impl Iterator<Item = usize>,
) -> bool {
    let mut same_count = 0;
    describe(row_loop, rows, |key, origin, now| {
        let is_same = known.next().is_some_and(|index| contents.has_at(index, &key, origin, now));
        same_count += usize::from(is_same);
    });
    same_count == rows.len()
}

/// The contents anew, given that `rows` are all of their items that this collection shows.
fn rebuilt<T, K: Key, L: Key>(
    row_loop: &mut RowLoop<'_, T, K, L>,
    rows: &[usize],
    contents: &Contents<K, L>,
) -> Contents<K, L> {
    let collection = row_loop.home.collection;
    let mut found: HashMap<RowId, _> = HashMap::default();
    describe(row_loop, rows, |key, origin, now| {
        _ = found.insert(now.id, (key, origin.clone(), now));
    });
    // A missing item may only be out of sight. It counts as deleted if it has fewer siblings now,
    // and other carried items are left.
    let has_others = !found.is_empty()
        || contents.rows.iter().any(|row| row.collection != collection && !row.is_missing);
    let mut counts: HashMap<Option<K>, _> = found
        .values()
        .map(|(_, origin, _)| (origin.parent.clone(), origin.sibling_count()))
        .collect();
    counts.insert(row_loop.home.parent.clone(), Some(row_loop.rows.roots().0));
    let is_deleted = |origin: &Slot<K, L>| {
        has_others
            && counts.get(&origin.parent).is_some_and(|now| {
                now.zip(origin.sibling_count()).is_some_and(|(now, then)| now < then)
            })
    };
    let (mut fresh, mut tracked) = (Contents::default(), None);
    fresh.reserve(contents.rows.len());
    fresh.inside.clone_from(&contents.inside);
    for ((key, origin), row) in contents.keys.iter().zip(&contents.origins).zip(&contents.rows) {
        match found.remove(&row.id) {
            Some((key, origin, now)) => fresh.push(
                key,
                origin,
                DraggedRow { has_equal: now.has_equal || row.has_equal, ..now },
            ),
            None if row.collection == collection && is_deleted(origin) => {}
            // An equal item would be taken for one that the app has deleted.
            None if row.has_equal
                && row.collection == collection
                && !tracked
                    .get_or_insert_with(|| row_loop.rows.tracked_ids())
                    .contains(&row.id) => {}
            None => fresh.push(
                key.clone(),
                origin.clone(),
                DraggedRow { is_missing: row.is_missing || row.collection == collection, ..*row },
            ),
        }
    }
    fresh
}

/// Deselects the items that a plain zone has just taken from this collection, if they have left it.
pub fn deselect_taken<T, K: Key, L: Key>(row_loop: &mut RowLoop<'_, T, K, L>) {
    let RowLoop { group, rows, home, selection, .. } = row_loop;
    let Some((_, taken)) = group.state().taken.clone().filter(|_| !selection.is_empty()) else {
        return;
    };
    let is_taken = |(hash, id): &(RowId, RowId)| taken.carries(*hash, *id);
    let stayed: HashSet<RowId> = (0..rows.len())
        .filter_map(|row| rows.hash_and_id(row).filter(is_taken))
        .map(|(_, id)| id)
        .collect();
    let is_gone =
        |row: &&DraggedRow| row.collection == home.collection && !stayed.contains(&row.id);
    let gone: HashSet<RowId> = taken.rows.iter().filter(is_gone).map(|row| row.id).collect();
    let own = taken.keys.iter().zip(&taken.rows).map(|(key, row)| (row.id, key, row.id));
    let all = own.chain(taken.inside.iter().map(|(outer, key, id)| (*outer, key, *id)));
    selection
        .remove_rows(all.filter(|(outer, ..)| gone.contains(outer)).map(|(_, key, id)| (key, id)));
    group.keyed().selection = selection.clone();
}

fn follow_slot<T, K: Key, L>(
    rows: &mut Rows<'_, T, K>,
    collection: egui::Id,
    drag: &mut SortDrag<K, L>,
) {
    let Some(resolved) =
        drag.resolved.as_mut().filter(|resolved| resolved.collection == collection)
    else {
        return;
    };
    let (gap, [above, below]) = (resolved.gap, resolved.neighbours);
    if [rows.id(gap.row.wrapping_sub(1)), rows.id(gap.row)] == [above, below]
        && rows.len() == resolved.row_count
    {
        return;
    }
    let [above, below] = [above, below].map(|id| id.and_then(|id| rows.find(id, gap.row)));
    // What was released on a folder must not land in the one that has taken its place.
    drag.is_lost |= gap.into.is_some() && above.is_none() && drag.drag.outcome.is_some();
    resolved.gap = match above {
        Some(folder) if gap.into.is_some_and(|into| into + 1 == gap.row) => {
            RowGap::inside(Some(folder), rows.outline())
        }
        _ => RowGap::before(
            below.or(above.map(|row| row + 1)).unwrap_or(gap.row.min(rows.len())),
            rows.outline(),
        ),
    };
    // A drop lands where the user saw it, though the rows have just moved under the pointer.
    (resolved.is_stale, drag.hold.is_free) =
        (true, drag.hold.is_free || drag.drag.outcome.is_none());
}
