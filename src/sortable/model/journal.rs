//! How an applied edit reaches the group that it came from, so that rows with equal keys, or with
//! none, keep their ids as they move.

use ahash::HashMap;
use egui::{Id, mutex::Mutex};

use super::identity::{RowIds, Tracked};

/// The edits that have been applied since a group last looked.
pub type Journal = Mutex<Vec<Change>>;

/// An index in the list that a collection shows.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub collection: Id,
    pub index: usize,
    /// How long the list was before the edit. If the collection knows another length, it shows
    /// other data, such as a part of the list.
    pub len: usize,
}

/// One edit: for each item, where it was taken from and where it is now.
#[derive(Debug, Default)]
pub struct Change(pub Vec<(Option<Spot>, Option<Spot>)>);

impl Change {
    /// Moves the ids of the rows as the edit has moved the items.
    pub fn replay<C>(
        &self,
        collections: &mut egui::IdMap<C>,
        ids_of: impl Fn(&mut C) -> Option<&mut RowIds>,
    ) {
        let mut steps: HashMap<Id, [Vec<(usize, usize)>; 2]> = HashMap::default();
        for (item, (from, to)) in self.0.iter().enumerate() {
            for (side, spot) in [from, to].into_iter().enumerate() {
                let Some(spot) = spot else { continue };
                let rows = collections
                    .get_mut(&spot.collection)
                    .and_then(|state| ids_of(state)?.tracked());
                if rows.is_some_and(|rows| rows.len() == spot.len) {
                    steps.entry(spot.collection).or_default()[side].push((spot.index, item));
                }
            }
        }
        let mut steps: Vec<_> = steps.into_iter().collect();
        let mut moved: Vec<Option<Tracked>> = vec![None; self.0.len()];
        for (collection, [taken, _]) in &mut steps {
            let Some(ids) = collections.get_mut(collection).and_then(&ids_of) else { continue };
            taken.sort_unstable();
            let rows = ids.remove(&taken.iter().map(|(index, _)| *index).collect::<Vec<_>>());
            for ((_, item), row) in taken.iter().zip(rows) {
                moved[*item] = row;
            }
        }
        for (collection, [_, put]) in &mut steps {
            let Some(ids) = collections.get_mut(collection).and_then(&ids_of) else { continue };
            put.sort_unstable();
            ids.insert(&put.iter().map(|(index, item)| (*index, moved[*item])).collect::<Vec<_>>());
        }
    }
}
