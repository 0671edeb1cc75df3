//! Reads which rows of a tree show, and opens and closes its folders.

use smallvec::SmallVec;

use crate::sortable::{
    group::{Sortable, TreeRevision},
    model::{Key, RowId, Rows, place},
    options::TreeOptions,
};

/// Reads the rows of a tree, unless the app's revision says that those of the last pass still hold.
///
/// The folders around `reveal` are opened first. Returns the folders that have just been opened.
pub fn read_tree<T, K: Key, L: Key>(
    group: &Sortable<K, L>,
    rows: &mut Rows<'_, T, K>,
    options: &TreeOptions<'_, K>,
    last: &mut Option<TreeRevision<K>>,
    reveal: Option<&K>,
) -> Vec<K> {
    group.keyed().default_open = group.default_open;
    let mut opened = Vec::new();
    if let Some(key) = reveal {
        *last = None;
        for folder in rows.folders_around(key).into_iter().flatten() {
            opened.extend((!group.is_open(&folder)).then(|| folder.clone()));
            group.set_open(folder, true);
        }
    }
    let (open, settings) = (group.open_folders(), [group.default_open, rows.is_reversed()]);
    let is_current = |last: &TreeRevision<K>| {
        Some(last.revision) == options.revision
            && last.open.is_copy_of(&open)
            && last.settings == settings
            && (last.roots.0, last.roots.1.as_deref()) == rows.roots()
    };
    if last.as_ref().is_some_and(is_current) && rows.outline().is_tree() {
        return opened;
    }
    let (mut by_default, mut places) = (Vec::new(), SmallVec::<[RowId; 16]>::new());
    rows.read_tree(&mut |folder, depth| {
        let own = open.has_places().then(|| {
            places.truncate(depth);
            let own = place(places.last().copied(), RowId::of(folder));
            places.push(own);
            open.get_at(own)
        });
        own.flatten().or_else(|| open.get(folder)).unwrap_or_else(|| {
            let opens = !group.default_open
                && options.opens_by_default.as_ref().is_some_and(|opens| opens(folder));
            by_default.extend(opens.then(|| folder.clone()));
            opens || group.default_open
        })
    });
    // Without this copy, the folders below can be set in place.
    drop(open);
    for folder in &by_default {
        group.set_open(folder.clone(), true);
    }
    opened.append(&mut by_default);
    let (count, only) = rows.roots();
    *last = options.revision.map(|revision| TreeRevision {
        revision,
        open: group.open_folders(),
        settings,
        roots: (count, only.map(<[_]>::to_vec)),
    });
    opened
}

/// Opens or closes the folder at `row`, and no other that shows with an equal key. Returns its key.
pub fn toggle<T, K: Key, L: Key>(
    group: &Sortable<K, L>,
    rows: &mut Rows<'_, T, K>,
    row: usize,
    is_open: bool,
) -> Option<K> {
    let key = rows.owned_key(row)?;
    let (mut places, mut own, mut others) = (Vec::new(), None, Vec::new());
    for other in 0..rows.len() {
        let Some(was_open) = rows.outline().is_open(other) else { continue };
        places.truncate(rows.outline().depth(other));
        let Some(other_key) = rows.key(other) else { continue };
        let other_place = place(places.last().copied(), RowId::of(&*other_key));
        places.push(other_place);
        if other == row {
            own = Some(other_place);
        } else if *other_key == key {
            others.push((other_place, was_open));
        }
    }
    group.keyed().open.set_one(key.clone(), is_open, own?, &others);
    group.ctx.request_repaint();
    Some(key)
}
