//! Gathers what a new drag carries, from all the collections that are shown in the pass of its
//! lift.

use std::sync::Arc;

use smallvec::SmallVec;

use super::payload::DraggedKeys;
use crate::sortable::model::{Contents, DraggedRow, Key, RowId, Selection, Slot};

/// A row's place in the order in which the group's rows are shown, through all nesting.
pub type Position = SmallVec<[usize; 4]>;

/// A row that a drag may take along.
pub struct Candidate<K, L> {
    pub position: Position,
    pub key: K,
    pub origin: Slot<K, L>,
    pub row: DraggedRow,
    pub is_in_palette: bool,
    /// The selected rows inside it, if it is a folder of a tree.
    pub inside: Vec<(K, RowId)>,
}

impl<K: Key, L: Key> Candidate<K, L> {
    pub fn add_to(&self, contents: &mut Contents<K, L>) {
        contents.push(self.key.clone(), self.origin.clone(), self.row);
        contents.inside.extend(self.inside.iter().map(|(key, id)| (self.row.id, key.clone(), *id)));
    }
}

/// A new drag, with the row that was grabbed.
pub struct Lifted<K, L> {
    pub dragged_keys: Arc<DraggedKeys<K, L>>,
    pub grabbed: Candidate<K, L>,
}

pub struct Lifting<K, L> {
    /// The selected rows that are free to move.
    pub selected: Vec<Candidate<K, L>>,
    pub lifted: Vec<Lifted<K, L>>,
}

impl<K, L> Default for Lifting<K, L> {
    fn default() -> Self {
        Self { selected: Vec::new(), lifted: Vec::new() }
    }
}

impl<K: Key, L: Key> Lifting<K, L> {
    /// Puts the selection in the payload of each new drag whose grabbed row is selected.
    pub fn finish(mut self, selection: &Selection<K>) {
        let is_selected =
            |candidate: &Candidate<K, L>| selection.contains_row(&candidate.key, candidate.row.id);
        self.selected.sort_by(|a, b| a.position.cmp(&b.position));
        for Lifted { dragged_keys, grabbed } in self.lifted {
            let mut contents = Contents::default();
            if is_selected(&grabbed) {
                contents.reserve(self.selected.len());
                // Two views may show one item. It is then taken from the view in which the user
                // grabbed.
                let here = self
                    .selected
                    .iter()
                    .filter(|other| other.row.collection == grabbed.row.collection);
                let has_others = here.clone().count() < self.selected.len();
                let shown_here: ahash::HashSet<_> =
                    here.filter_map(|other| other.row.shared_hash.filter(|_| has_others)).collect();
                let mut outer: Option<&Candidate<K, L>> = None;
                // A loop that only looks up keys lets the CPU wait for many at once.
                let chosen: Vec<_> = self
                    .selected
                    .iter()
                    .filter(|other| {
                        other.is_in_palette == grabbed.is_in_palette && is_selected(other)
                    })
                    .collect();
                for other in chosen {
                    let is_twice = other.row.collection != grabbed.row.collection
                        && other.row.shared_hash.is_some_and(|hash| shown_here.contains(&hash));
                    // What lies inside a carried item goes along inside it.
                    match outer.filter(|outer| other.position.starts_with(&outer.position)) {
                        Some(outer) => {
                            contents.inside.push((outer.row.id, other.key.clone(), other.row.id));
                        }
                        None if is_twice => {}
                        None => outer.insert(other).add_to(&mut contents),
                    }
                }
            }
            if !contents.keys.is_empty() {
                dragged_keys.set_contents(contents);
            }
        }
    }
}
