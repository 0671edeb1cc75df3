//! Follows a drag's items and its slot through the changes of a collection's data.

use std::sync::Arc;

use super::row_loop::RowLoop;
use crate::{
    EventKind,
    api::{Reason, explain},
    sortable::{
        group::{Cargo, FollowedDrag, Phase},
        model::{PlacedItem, RowGap, RowId, RowIdMap, Rows, folders_inside, place_items},
    },
};

/// Tells the group which rows were grabbed in this pass.
pub fn lift(row_loop: &mut RowLoop<'_>) {
    for cargo in std::mem::take(&mut row_loop.events.lifts) {
        let (id, _, hint) = cargo.grabbed;
        let position = row_loop.rows.find(id, hint).map(|row| row_loop.rows.reader.position(row));
        let grabbed = place_items(&mut row_loop.rows, &row_loop.home, position.as_slice(), false);
        row_loop.link.state().lift(cargo, grabbed);
    }
}

/// Brings a drag up to date with the rows. `has_changed` says that those have changed since.
pub fn follow(row_loop: &mut RowLoop<'_>, drag: &mut FollowedDrag, has_changed: bool) {
    let collection = row_loop.home.collection;
    if let Some(cargo) = drag.cargo.as_ref().map(Arc::clone).filter(|_| drag.phase != Phase::Done) {
        if has_changed || !drag.is_live() {
            let hint = drag.home_in(collection);
            let row = row_loop.rows.find(cargo.grabbed.0, hint.unwrap_or(0));
            drag.home = row.map(|row| (collection, row)).or(drag.home.filter(|_| hint.is_none()));
            find_items(row_loop, &cargo, !drag.is_live());
        }
        find_folders(row_loop, drag, &cargo, has_changed);
    }
    if has_changed {
        follow_slot(row_loop, drag);
    }
}

/// Gives the items that are, or have come to be, in this collection their present places.
fn find_items(row_loop: &mut RowLoop<'_>, cargo: &Cargo, is_final: bool) {
    let (RowLoop { rows, home, .. }, carried) = (row_loop, cargo.carried());
    let pinned: RowIdMap<usize> = rows
        .roster
        .pins()
        .filter(|(_, pin)| carried.has_id(pin.id))
        .map(|(at, pin)| (pin.id, at))
        .collect();
    if pinned.is_empty() && carried.all.iter().all(|item| item.collection != home.collection) {
        return;
    }
    let mut positions: Vec<usize> = pinned.values().copied().collect();
    positions.sort_unstable();
    let mut found: RowIdMap<PlacedItem> = place_items(rows, home, &positions, is_final)
        .into_iter()
        .map(|item| (item.id, item))
        .collect();
    let hidden = rows.roster.hidden_ids();
    let place = |item: &PlacedItem| match found.remove(&item.id) {
        Some(found) => found,
        None if item.collection == home.collection => {
            let is_away = !pinned.contains_key(&item.id) && !hidden.contains(&item.id);
            PlacedItem { rows: None, is_away, ..item.clone() }
        }
        None => item.clone(),
    };
    cargo.carry(carried.all.iter().map(place).collect());
}

/// Has a tree tell the other collections which folders lie inside the items.
fn find_folders(
    row_loop: &mut RowLoop<'_>,
    drag: &mut FollowedDrag,
    cargo: &Cargo,
    has_changed: bool,
) {
    let (collection, carried) = (row_loop.home.collection, cargo.carried());
    let is_due = has_changed || !drag.searched.contains(&(collection, carried.len));
    if is_due
        && carried.has_folder
        && row_loop.rows.outline().is_tree()
        && row_loop.link.state().members.len() > 1
    {
        drag.searched.retain(|(own, _)| *own != collection);
        drag.searched.push((collection, carried.len));
        let folders = folders_inside(&mut row_loop.rows.reader, &carried, collection);
        cargo.inside.lock().extend(folders);
    }
}

/// Keeps the drag's slot beside the rows that the user saw it at.
fn follow_slot(row_loop: &RowLoop<'_>, drag: &mut FollowedDrag) {
    let (rows, collection) = (&row_loop.rows, row_loop.home.collection);
    let home = drag.vacates(collection);
    let Some(resolved) = drag.resolved.as_mut().filter(|own| own.collection == collection) else {
        return;
    };
    let gap = match resolved.anchors {
        Some(anchors) => gap_between(rows, anchors, resolved.gap),
        None => home.map(|home| match resolved.gap.into {
            Some(_) => RowGap::inside(rows.outline().parent(home), rows.outline()),
            None => RowGap::before(home, rows.outline()),
        }),
    };
    match gap {
        Some(gap) => (resolved.gap, resolved.is_stale) = (gap, true),
        None => drag.resolved = None,
    }
    if gap.is_none() && !drag.is_live() && !drag.hold.is_free && drag.phase != Phase::Done {
        drag.phase = Phase::Done;
        explain(
            &row_loop.link.ctx,
            collection,
            Some(&drag.drag),
            EventKind::DragDrop,
            Reason::SlotGone,
        );
    }
    drag.hold.is_free |= drag.is_live();
}

/// The gap in a folder between two siblings, each given by its id. `old` is where that was.
fn gap_between(
    rows: &Rows<'_>,
    [folder, above, below]: [Option<RowId>; 3],
    old: RowGap,
) -> Option<RowGap> {
    let outline = rows.outline();
    let folder = match folder {
        Some(id) => Some(rows.find(id, old.row.wrapping_sub(1))?),
        None => None,
    };
    if above.is_none() && below.is_none() {
        return Some(RowGap::inside(folder, outline));
    }
    let sibling =
        |id: Option<RowId>| rows.find(id?, old.row).filter(|row| outline.parent(*row) == folder);
    let after = |row| RowGap { row: outline.end_of(row), depth: outline.depth(row), into: None };
    sibling(below).map(|row| RowGap::before(row, outline)).or_else(|| sibling(above).map(after))
}
