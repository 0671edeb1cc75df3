//! Finds targets by id in a finished hit list.

use egui::{Id, IdMap};

use super::{HitList, Place};

/// An index costs about as much as this many scans.
const SCANS_BEFORE_INDEX: u32 = 16;

/// Most passes ask for few ids, so the list is scanned for those, and indexed only when more are
/// asked for.
#[derive(Default)]
pub(crate) struct IdIndex {
    places: IdMap<Place>,
    scans: u32,
}

impl IdIndex {
    pub fn clear(&mut self) {
        self.places.clear();
        self.scans = 0;
    }

    pub fn find(&mut self, list: &HitList, id: Id) -> Option<Place> {
        let known = self.places.get(&id).copied();
        if known.is_some() || self.scans == SCANS_BEFORE_INDEX {
            return known;
        }
        self.scans += 1;
        if self.scans == SCANS_BEFORE_INDEX {
            for place in list.places() {
                self.places.entry(list.entry(place).id).or_insert(place);
            }
        }
        list.position(id).inspect(|place| _ = self.places.insert(id, *place))
    }
}
