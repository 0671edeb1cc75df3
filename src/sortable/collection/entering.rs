//! Finds a collection's place in its group.

use super::row_loop::Surroundings;
use crate::sortable::{
    group::{CollectionMemory, Sortable},
    model::{Home, Key, RowId, RowIds},
};

pub struct Entered<K, L> {
    pub home: Home<K, L>,
    pub surroundings: Surroundings<K, L>,
    pub memory: Box<CollectionMemory<K>>,
}

/// Finds where a collection is in its group, and takes out its memory.
pub fn enter<K: Key, L: Key>(group: &Sortable<K, L>, list: L, parent: Option<K>) -> Entered<K, L> {
    let now = group.begin_collection();
    let mut state = group.state();
    let nest = state.nesting.last().cloned();
    // A list inside an item, under the name of that item's list, shows the item's children.
    let holder = nest.as_ref().filter(|nest| {
        parent.is_none() && nest.parent.as_ref().is_some_and(|(name, _)| *name == list)
    });
    let parent_id = holder.map(|nest| nest.id).or(parent.as_ref().map(RowId::of));
    let collection = group.id.with(("egui_pointer::list", &list, parent_id));
    let home = Home {
        parent: holder.and_then(|nest| nest.parent.clone()).map(|(_, key)| key).or(parent),
        path: holder.map(|nest| nest.path.clone()).unwrap_or_default(),
        journal: group.journal(),
        list,
        collection,
    };
    let kept = state.collections.entry(collection).or_default().take();
    let mut memory =
        kept.unwrap_or_else(|| Box::new(CollectionMemory::new(RowIds::new(collection.value()))));
    if std::mem::replace(&mut memory.shown, now) == now {
        // The app shows the collection twice in one pass, perhaps to measure it.
        memory.identified.iter().for_each(|row| state.claims.release(row.id));
    }
    memory.is_dormant = false;
    state.shown_count += 1;
    let mut position = nest.as_ref().map(|nest| nest.position.clone()).unwrap_or_default();
    position.push(state.shown_count);
    Entered { home, surroundings: Surroundings { nest, position }, memory }
}
