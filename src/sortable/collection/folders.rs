//! Reads which rows of a tree show, and opens and closes its folders.

use crate::sortable::{
    group::{GroupLink, TreeRevision},
    model::{AnyKey, DynKey, OpenRule, RowReader, Rows, folders_around, place},
    options::TreeOptions,
};

/// Reads the rows of a tree, unless the app's revision says that those of the `last` pass still
/// hold.
///
/// The folders around `reveal` are opened first. Returns those of them that were closed.
pub fn read_tree<'a>(
    link: &GroupLink,
    reader: &mut RowReader<'a>,
    options: TreeOptions<'a>,
    last: &mut Option<TreeRevision>,
    reveal: Option<&dyn DynKey>,
) -> Vec<AnyKey> {
    link.state().default_open = link.default_open;
    let mut opened = reveal.map(|key| folders_around(reader, key)).unwrap_or_default();
    opened.retain(|folder| {
        let was_open = link.is_open(&**folder);
        link.set_open(&**folder, true);
        !was_open
    });
    let (states, are_all_open) = (link.state().open.clone(), link.default_open);
    let is_current = |last: &TreeRevision| {
        Some(last.revision) == options.revision
            && last.open.is_copy_of(&states)
            && last.are_all_open == are_all_open
    };
    let is_current = last.take().as_ref().is_some_and(is_current) && reader.outline().is_tree();
    reader.open_rule = Some(OpenRule {
        states,
        are_all_open,
        opens_by_default: options.opens_by_default,
        opened: Vec::new(),
    });
    if !is_current {
        reader.read();
        opened.append(&mut keep_defaults(link, reader));
    }
    *last = options.revision.map(|revision| TreeRevision {
        revision,
        open: link.state().open.clone(),
        are_all_open,
    });
    opened
}

/// Has the group remember the folders that have just opened by default, and returns them.
pub fn keep_defaults(link: &GroupLink, reader: &mut RowReader<'_>) -> Vec<AnyKey> {
    let Some(rule) = reader.open_rule.as_mut().filter(|rule| !rule.opened.is_empty()) else {
        return Vec::new();
    };
    let opened = std::mem::take(&mut rule.opened);
    for folder in &opened {
        link.set_open(&**folder, true);
    }
    rule.states = link.state().open.clone();
    opened
}

/// Opens or closes the folder at `row`, and no other that shows with an equal key. Returns its key.
pub fn toggle(link: &GroupLink, rows: &mut Rows<'_>, row: usize, is_open: bool) -> Option<AnyKey> {
    let key = rows.key(row)?;
    let (mut places, mut own, mut others) = (Vec::new(), None, Vec::new());
    for other in 0..rows.len() {
        let Some(was_open) = rows.outline().is_open(other) else { continue };
        places.truncate(rows.outline().depth(other));
        let Some(hash) = rows.hash(other) else { continue };
        let other_place = place(places.last().copied(), hash);
        places.push(other_place);
        if other == row {
            own = Some(other_place);
        } else if hash == key.hash {
            others.push((other_place, was_open));
        }
    }
    link.state().open.set_one(&key, is_open, own?, &others);
    link.ctx.request_repaint();
    Some(key)
}
