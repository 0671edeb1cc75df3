//! Keeps the group's selection and a collection's rows in step.

use super::row_loop::RowLoop;
use crate::sortable::{
    group::CollectionMemory,
    model::{Pick, Question, bind, place_items},
};

/// Begins a pass, in which the keys that have waited for the group are bound.
pub fn begin(row_loop: &mut RowLoop<'_>, memory: &mut CollectionMemory, is_lifting: bool) {
    let waiting = &mut memory.last_binding.waiting;
    let has_waited = !waiting.is_empty() && !row_loop.rows.ledger.lock().is_unsettled();
    if has_waited {
        waiting.clear();
    }
    sync(row_loop, memory, is_lifting || has_waited);
}

/// Binds the selection to the rows if either has changed, and tells the group where the selected
/// items are. With `is_forced`, it does so anyway.
pub fn sync(row_loop: &mut RowLoop<'_>, memory: &mut CollectionMemory, is_forced: bool) {
    let (link, version) = (row_loop.link, row_loop.version());
    let selection = link.state().selection.clone();
    let is_bound = memory
        .bound
        .as_ref()
        .is_some_and(|(own, bound)| *own == version && bound.is_copy_of(&selection));
    row_loop.has_selection = !selection.is_empty();
    if is_bound && !(is_forced && row_loop.has_selection) {
        return;
    }
    if row_loop.has_selection {
        row_loop.verify();
    }
    let (RowLoop { rows, home, options, .. }, before) =
        (&mut *row_loop, link.state().selection.clone());
    let mut selection = before.clone();
    let mut positions = bind(rows, &mut selection, &mut memory.last_binding);
    if !selection.is_copy_of(&before) || !memory.last_binding.waiting.is_empty() {
        link.ctx.request_repaint();
    }
    if rows.outline().is_tree() && !options.has_locks {
        // What lies inside a selected folder goes along inside it.
        let census = rows.census();
        let is_selected =
            |folder: u32| rows.roster.pin(folder as usize).is_some_and(|pin| pin.is_selected);
        positions.retain(|at| !census.levels[census.level_of(*at)].folder.is_some_and(is_selected));
    }
    let mut items = place_items(rows, home, &positions, false);
    for item in items.iter_mut().filter(|_| options.has_locks) {
        item.is_locked =
            item.rows.as_ref().is_some_and(|own| rows.reader.holds(own.start, Question::IsLocked));
    }

    let mut state = link.state();
    if state.drags.is_empty() {
        let row_of = |pick: Option<&Pick>| pick.and_then(|pick| pick.row);
        let others = [
            row_of(selection.anchor()),
            row_of(selection.lead()),
            memory.cursor.at.map(|(_, id)| id),
        ];
        let is_needed =
            |id, is_view| is_view || selection.contains_row(id) || others.contains(&Some(id));
        rows.roster.unmark(|pin| is_needed(pin.id, pin.is_view), &mut rows.ledger.lock());
    }
    if let Some(member) = state.members.get_mut(&home.collection) {
        member.selected = items;
    }
    state.selection = selection.clone();
    memory.bound = Some((row_loop.version(), selection));
}

/// Keeps rows selected and open whose keys have changed.
pub fn follow_renames(row_loop: &mut RowLoop<'_>) {
    for row in std::mem::take(&mut row_loop.rows.renamed) {
        let mut state = row_loop.link.state();
        state.selection.rename(row.id, &row.key);
        if row_loop.rows.outline().is_tree() {
            state.open.rename(row.old_hash, &*row.key);
        }
    }
}
