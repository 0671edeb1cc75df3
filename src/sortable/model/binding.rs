//! Joins a selection of keys to the rows of one collection.

use std::sync::Arc;

use super::{
    identity::{Census, Twins},
    key::RowIdSet,
    rows::Rows,
    selected::{Pick, Seeks, Selected},
};

/// What a collection that reads keys remembers of its last binding.
///
/// When equal keys there become one, that row may be the namesake of a selected item which has just
/// been deleted. The group knows that in a later pass, so the row waits until then.
#[derive(Default)]
pub struct LastBinding {
    census: Option<Arc<Census>>,
    /// The hashes of the keys that wait.
    pub waiting: RowIdSet,
}

/// Flags the pins of the selected rows, and binds the keys that seek rows. Returns the positions of
/// those rows, in ascending order.
pub fn bind(rows: &mut Rows<'_>, selection: &mut Selected, last: &mut LastBinding) -> Vec<usize> {
    if !selection.is_empty() {
        rows.verify();
        rows.ledger.lock().is_in_use = true;
    }
    let mut were_views = RowIdSet::default();
    for (_, pin) in rows.roster.pins_mut() {
        were_views.extend(std::mem::take(&mut pin.is_view).then_some(pin.id));
        pin.is_selected = selection.contains_row(pin.id);
    }
    let new = rows.roster.census.clone().filter(|_| rows.reader.kind.is_view());
    let old = std::mem::replace(&mut last.census, new);
    if selection.is_empty() {
        return Vec::new();
    }
    let (census, wanted): (_, RowIdSet) =
        (rows.census(), selection.keys().map(|key| key.hash).collect());
    let twins = Twins::of(&census.hashes, |hash| wanted.contains(hash));
    if let Some(old) = old.filter(|old| !Arc::ptr_eq(old, &census)) {
        let old = Twins::of(&old.hashes, |hash| twins.indices(*hash).len() == 1);
        last.waiting.extend(old.iter().filter(|(_, all)| all.len() > 1).map(|(hash, _)| hash));
    }
    let mut positions: Vec<usize> =
        twins.iter().flat_map(|(_, all)| all).map(|at| *at as usize).collect();
    positions.retain(|position| *position < census.open_hashes().len());
    positions.sort_unstable();
    positions.retain(|&position| {
        let (hash, level) = (census.hashes[position], census.level_of(position));
        let pin = rows.roster.pin(position).copied();
        if pin.is_some_and(|pin| pin.is_selected) {
            return true;
        }
        if last.waiting.contains(&hash) {
            return false;
        }
        let index = position - census.levels[level].start as usize;
        let key = rows.child_key(rows.reader.folder_of(level), index);
        let Some((key, seeks)) = key.and_then(|key| selection.entry(&*key)) else { return false };
        let (key, is_only) = (key.clone(), twins.indices(hash).len() == 1);
        let is_view = is_only && rows.reader.kind.is_view();
        let is_meant = is_view
            || seeks == Seeks::All
            || seeks == Seeks::Holder && is_only
            || pin.is_some_and(|pin| were_views.contains(&pin.id));
        let Some(pin) = is_meant.then(|| rows.mark_at(position, hash)).flatten() else {
            return false;
        };
        (pin.is_selected, pin.is_view) = (true, is_view);
        if is_view {
            selection.note_view(&key);
        } else {
            selection.bind(&key, pin.id);
        }
        true
    });
    positions
}

/// What it takes to select these rows.
pub fn picks(rows: &mut Rows<'_>, chosen: impl Iterator<Item = usize>) -> Vec<Pick> {
    let pick = |row| Some(Pick { row: Some(rows.mark(row)?), key: rows.key(row)?, is_view: false });
    let mut picks: Vec<Pick> = chosen.filter_map(pick).collect();
    if rows.reader.kind.is_view() && !picks.is_empty() {
        let wanted: RowIdSet = picks.iter().map(|pick| pick.key.hash).collect();
        let twins = Twins::of(&rows.census().hashes, |hash| wanted.contains(hash));
        for pick in &mut picks {
            pick.is_view = twins.indices(pick.key.hash).len() == 1;
        }
    }
    picks
}
