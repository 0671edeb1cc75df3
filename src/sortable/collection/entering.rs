//! Finds a collection's place in its group.

use super::row_loop::Surroundings;
use crate::sortable::{
    group::{CollectionMemory, GroupLink, Member},
    model::{AnyKey, DynKey, Home, Position, Reach, RunningRow, Source},
    options::Options,
};

/// All that the app has said about a collection that it is showing.
pub struct Showing<'a> {
    pub link: &'a GroupLink,
    pub source: &'a mut dyn Source,
    pub name: &'a dyn DynKey,
    /// The item whose children the collection shows, if the app has named it.
    pub parent: Option<&'a dyn DynKey>,
    pub options: Options<'a>,
}

/// Finds where a collection is in its group, and takes out its memory.
pub fn enter<'a>(
    showing: &Showing<'a>,
    layer: egui::LayerId,
) -> (Home<'a>, Surroundings, Box<CollectionMemory>) {
    let &Showing { link, name, parent, ref options, .. } = showing;
    let now = link.begin_collection();
    let mut state = link.state();
    let nest = link.group.outer_rows.lock().last().cloned();
    // A list inside an item, under the name of that item's list, shows the item's children.
    let holder = nest.as_ref().and_then(|nest| Some((nest.id, nest.holder.as_ref()?)));
    let holder = holder.filter(|(_, holder)| parent.is_none() && *holder.list == *name);
    let collection = match holder {
        // It stays the same collection when its item goes to a list with another name.
        Some((id, _)) => link.id.with(("egui_pointer::children", id)),
        None => link.id.with(("egui_pointer::list", name.key_hash(), parent.map(DynKey::key_hash))),
    };

    state.shown_count += 1;
    let mut position: Position =
        nest.as_ref().map(|nest| nest.position.clone()).unwrap_or_default();
    position.push(state.shown_count);
    let is_new = !state.members.contains_key(&collection);
    let member = state.members.entry(collection).or_insert_with(|| Member {
        memory: None,
        name: AnyKey::of(name),
        parent: parent.map(AnyKey::of),
        shown: now,
        is_dormant: false,
        position: Position::new(),
        holder: holder.map(|(id, _)| id),
        is_palette: false,
        is_view: false,
        selected: Vec::new(),
    });
    if *member.name != *name {
        member.name = AnyKey::of(name);
    }
    (member.shown, member.is_dormant, member.position) = (now, false, position.clone());
    (member.is_palette, member.is_view) = (options.lifting.is_palette, options.kind.is_view());
    let home = Home {
        collection,
        list: member.name.clone(),
        parent: holder.map(|(_, holder)| holder.key.clone()).or_else(|| member.parent.clone()),
        reach: match (holder, parent) {
            (Some(_), _) => Reach::OuterRow,
            (None, Some(_)) => Reach::Named,
            (None, None) => Reach::Top,
        },
        outer_rows: &link.group.outer_rows,
    };
    let surface = (now.0, layer);
    let surroundings = Surroundings {
        is_in_row: RunningRow::get().is_some_and(|row| row.surface == surface),
        way_version: holder.map_or(0, |(_, holder)| holder.version),
        nest,
        position,
        surface,
    };
    if member.memory.is_none() && !is_new {
        // A panic in a row has lost the memory, and with it the pins of these ids.
        link.group.ledger.lock().release_all(collection, true);
    }
    (home, surroundings, member.memory.take().unwrap_or_default())
}
