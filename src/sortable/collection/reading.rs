//! Reads which rows of a tree show.

use crate::sortable::{
    group::{Sortable, TreeRevision},
    model::{Key, Rows},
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
        opened.extend(
            rows.folders_around(key).into_iter().flatten().filter(|folder| !group.is_open(folder)),
        );
        for folder in &opened {
            group.set_open(folder.clone(), true);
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
    let mut by_default = Vec::new();
    rows.read_tree(&mut |folder| {
        open.get(folder).unwrap_or_else(|| {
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
