//! The ids of one collection's rows.
//!
//! A row's id is the hash of its key, unless another row has that. Only the rows that matter are
//! *pinned* to their ids: those in sight, and those that a selection, a cursor or a drag has marked.

use std::sync::Arc;

use egui::Id;

use super::{
    census::{Census, Changes},
    keyless::Keyless,
    ledger::Ledger,
    prediction::{Arrival, Origin, Prediction},
    rank::Found,
};
use crate::sortable::model::{RowId, RowIdMap, RowIdSet, key::PositionMap};

#[derive(Clone, Copy)]
pub struct Pin {
    pub id: RowId,
    pub hash: RowId,
    pub is_selected: bool,
    /// Whether the row is selected as one more view of an item, and not by its own id.
    pub is_view: bool,
    is_marked: bool,
    /// The showing of the collection in which the row was last drawn.
    drawn_in: u32,
}

impl Pin {
    fn new(id: RowId, hash: RowId, is_marked: bool) -> Self {
        Self { id, hash, is_selected: false, is_view: false, is_marked, drawn_in: 0 }
    }
}

pub struct Roster {
    pub collection: Id,
    /// A long virtual list has none until something hangs on the group's ids.
    pub census: Option<Arc<Census>>,
    pub keyless: Option<Keyless>,
    /// The pins by position.
    pins: PositionMap<Pin>,
    /// The marked rows of pages that have been turned.
    hidden: Vec<Pin>,
    prediction: Prediction,
    /// The positions of the rows that were drawn in the last showing, and in this one.
    drawn: [Vec<usize>; 2],
    showing: u32,
    /// It grows with each change of the pins' positions or ids.
    pub version: u64,
    ledger_revision: u64,
    /// Whether the data has changed in this showing, with no census to follow it by.
    has_changed_unseen: bool,
    /// Whether any row has ever been marked.
    pub is_touched: bool,
}

impl Roster {
    pub fn new(collection: Id) -> Self {
        Self {
            collection,
            census: None,
            keyless: None,
            pins: PositionMap::default(),
            hidden: Vec::new(),
            prediction: Prediction::default(),
            drawn: Default::default(),
            showing: 1,
            version: 0,
            ledger_revision: 0,
            has_changed_unseen: false,
            is_touched: false,
        }
    }

    #[inline]
    pub fn pin(&self, position: usize) -> Option<&Pin> {
        self.pins.get(&position)
    }

    /// Every pin with its position, in no particular order.
    pub fn pins(&self) -> impl Iterator<Item = (usize, &Pin)> {
        self.pins.iter().map(|(position, pin)| (*position, pin))
    }

    pub fn pins_mut(&mut self) -> impl Iterator<Item = (usize, &mut Pin)> {
        self.pins.iter_mut().map(|(position, pin)| (*position, pin))
    }

    pub fn hidden_ids(&self) -> RowIdSet {
        self.hidden.iter().map(|pin| pin.id).collect()
    }

    /// How many rows were drawn in the last showing.
    pub fn drawn_count(&self) -> usize {
        self.drawn[0].len()
    }

    /// Notes that the row at `position` is drawn, and returns its pin, if it has one.
    #[inline]
    pub fn draw(&mut self, position: usize) -> Option<Pin> {
        let pin = self.pins.get_mut(&position)?;
        if std::mem::replace(&mut pin.drawn_in, self.showing) != self.showing {
            self.drawn[1].push(position);
        }
        Some(*pin)
    }

    /// Pins the row at `position` to the hash of its key. Returns false if another row has that.
    pub fn claim(&mut self, position: usize, hash: RowId, ledger: &mut Ledger) -> bool {
        match ledger.claim(hash, hash, self.collection) {
            Ok(()) => return self.pins.insert(position, Pin::new(hash, hash, false)).is_none(),
            Err(owner) if owner == self.collection && self.has_changed_unseen => {
                ledger.lose(hash, true);
            }
            Err(_) => {}
        }
        false
    }

    /// Pins the row at `position` to an id that no row has had.
    pub fn make_up(&mut self, position: usize, hash: RowId, ledger: &mut Ledger) {
        let id = RowId::of(&(self.collection, self.version, position, hash));
        ledger.assign(id, hash, self.collection);
        ledger.is_in_use = true;
        self.pins.insert(position, Pin::new(id, hash, false));
    }

    /// Keeps the row at `position` pinned when it is out of sight.
    pub fn mark(&mut self, position: usize) -> Option<&mut Pin> {
        let pin = self.pins.get_mut(&position)?;
        (pin.is_marked, self.is_touched) = (true, true);
        Some(pin)
    }

    /// Takes the marks off the rows whose ids are no longer `needed`.
    pub fn unmark(&mut self, is_needed: impl Fn(&Pin) -> bool, ledger: &mut Ledger) {
        let last_showing = self.showing - 1;
        self.pins.retain(|_, pin| {
            pin.is_marked &= is_needed(pin);
            pin.drawn_in >= last_showing || !release(pin, ledger)
        });
        self.hidden.retain(|pin| is_needed(pin) || (ledger.release(pin.id), false).1);
    }

    /// Gives up what a collection that is no longer shown does not need.
    pub fn rest(&mut self, is_needed: impl Fn(RowId) -> bool, ledger: &mut Ledger) {
        self.showing += 1;
        self.unmark(|pin| is_needed(pin.id), ledger);
        self.pins.shrink_to_fit();
        (self.drawn, self.prediction) = Default::default();
        self.census.take_if(|_| self.pins.is_empty() && self.hidden.is_empty());
    }

    /// Lets the row at `position` keep its id, though its closure has edited its key.
    pub fn rename(&mut self, position: usize, hash: RowId, ledger: &mut Ledger) {
        let Some(pin) = self.pins.get_mut(&position) else { return };
        pin.hash = hash;
        ledger.assign(pin.id, hash, self.collection);
        if let Some(census) = &mut self.census {
            Arc::make_mut(census).hashes[position] = hash;
        }
        (self.prediction, self.version) = (Prediction::default(), self.version + 1);
    }

    /// Ends a showing. Returns whether rows have gone out of sight, for [`Self::release_undrawn`].
    pub fn end_showing(&mut self) -> bool {
        self.drawn.swap(0, 1);
        (self.showing, self.has_changed_unseen) = (self.showing.wrapping_add(1).max(1), false);
        if self.drawn[0] == self.drawn[1] {
            self.drawn[1].clear();
        }
        !self.drawn[1].is_empty()
    }

    pub fn release_undrawn(&mut self, ledger: &mut Ledger) {
        for position in self.drawn[1].drain(..) {
            let is_undrawn = |pin: &Pin| pin.drawn_in != self.showing - 1;
            if self.pins.get(&position).is_some_and(|pin| is_undrawn(pin) && release(pin, ledger)) {
                self.pins.remove(&position);
            }
        }
    }

    /// Gives up all ids, after a change that no census can follow. Nothing hangs on them, and each
    /// row will claim the hash of its key again.
    pub fn forget(&mut self, ledger: &mut Ledger) {
        self.pins.drain().for_each(|(_, pin)| ledger.release(pin.id));
        self.drawn.iter_mut().for_each(Vec::clear);
        (self.has_changed_unseen, self.version) = (true, self.version + 1);
    }

    /// Takes the ids that other collections have passed on to this one.
    pub fn take_handovers(&mut self, ledger: &mut Ledger) {
        for (position, id) in ledger.take_handovers(self.collection) {
            let hash = self.census.as_ref().and_then(|census| census.hashes.get(position));
            if let Some(&hash) = hash.filter(|_| ledger.collection_of(id) == Some(self.collection))
            {
                if let Some(provisional) = self.pins.insert(position, Pin::new(id, hash, true)) {
                    ledger.release(provisional.id);
                }
                self.version += 1;
            }
        }
    }

    /// Unpins the rows whose ids the group has taken away. Call it once the data has been followed.
    pub fn drop_revoked(&mut self, ledger: &mut Ledger) {
        if self.ledger_revision == ledger.revision {
            return;
        }
        let count = self.pins.len();
        self.pins.retain(|_, pin| {
            let is_own = ledger.collection_of(pin.id) == Some(self.collection);
            if !is_own {
                // Another collection may have taken the row for moved, though it is still here.
                ledger.lose(pin.id, true);
            }
            is_own
        });
        self.hidden.retain(|pin| ledger.collection_of(pin.id) == Some(self.collection));
        self.version += u64::from(self.pins.len() < count);
        self.ledger_revision = ledger.revision;
    }

    /// Moves the pins to where their items are in the `new` census.
    pub fn follow(&mut self, mut new: Census, ledger: &mut Ledger) {
        let old = self.census.take().unwrap_or_default();
        let prediction = std::mem::take(&mut self.prediction);
        let changes = Changes::between(&old, &mut new, ledger.hashes(), &prediction);
        let (mut is_page_turned, turned_before) = (None, self.hidden.len());
        self.drawn.iter_mut().for_each(Vec::clear);
        #[expect(clippy::iter_over_hash_type, reason = "each pin is followed by itself")]
        for (position, pin) in std::mem::take(&mut self.pins) {
            match changes.of(position) {
                Found::At(position) => {
                    self.pins.insert(position, pin);
                    self.drawn[usize::from(pin.drawn_in == self.showing)].push(position);
                }
                _ if ledger.collection_of(pin.id) != Some(self.collection) => {}
                Found::Gone if self.keyless.is_none() => {
                    let hides = pin.is_marked
                        && *is_page_turned.get_or_insert_with(|| is_another_page(&old, &new));
                    self.hidden.extend(hides.then_some(pin));
                    ledger.depart(pin.id, pin.hash, hides);
                }
                Found::Gone | Found::Unclear => ledger.lose(pin.id, true),
            }
        }
        changes.unclear().for_each(|position| ledger.blur(old.hashes[position]));
        for &(position, id) in &changes.predicted {
            if ledger.take_over(id, new.hashes[position], self.collection) {
                self.pins.insert(position, Pin::new(id, new.hashes[position], true));
            }
        }
        self.welcome(&changes.arrivals, &new, turned_before, ledger);
        ledger.free_retired(self.collection, &new.hashes);
        ledger.pair_traffic();
        (self.census, self.version) = (Some(Arc::new(new)), self.version + 1);
        self.take_handovers(ledger);
    }

    /// Gives the rows that have arrived their ids back, if they are among the first `count` hidden
    /// ones. The others may come from another collection.
    fn welcome(&mut self, arrivals: &[usize], census: &Census, count: usize, ledger: &mut Ledger) {
        let mut returning = RowIdMap::<(Pin, usize, usize)>::default();
        for pin in self.hidden.drain(..count) {
            if let Some((twin, ..)) = returning.insert(pin.hash, (pin, 0, 0)) {
                for id in [twin.id, pin.id] {
                    ledger.lose(id, true);
                }
            }
        }
        for &position in arrivals {
            match returning.get_mut(&census.hashes[position]) {
                Some((_, count, at)) => (*count, *at) = (*count + 1, position),
                None => ledger.arrive(self.collection, position, census.hashes[position]),
            }
        }
        for (pin, count, position) in returning.into_values() {
            match count {
                0 => self.hidden.push(pin),
                1 => _ = self.pins.insert(position, pin),
                _ => ledger.lose(pin.id, true),
            }
        }
    }

    /// Prepares for a move of `items`, each a hash and an id, which the app has been handed. `to`
    /// is where they arrive in this collection. `is_applied` says that the data surely has changed.
    pub fn predict(
        &mut self,
        items: &[(RowId, RowId)],
        to: Option<Arrival>,
        is_applied: bool,
        ledger: &mut Ledger,
    ) {
        let Some(census) = self.census.clone() else { return };
        let positions: RowIdMap<usize> = self.pins().map(|(at, pin)| (pin.id, at)).collect();
        let origin =
            |id| positions.get(&id).map_or(Origin::Elsewhere(id), |at| Origin::Position(*at));
        let mut items: Vec<_> = items.iter().map(|(hash, id)| (*hash, origin(*id))).collect();
        for (_, origin) in items.iter().filter(|_| to.is_some()) {
            if let Origin::Elsewhere(id) = origin {
                ledger.await_move(*id, self.collection);
            }
        }
        if is_applied {
            items.retain(|(_, origin)| matches!(origin, Origin::Position(_)));
        }
        self.prediction = Prediction::of(&census, &items, to);
        let Some(top) = self.prediction.levels.first() else { return };
        if let Some(keyless) = &mut self.keyless {
            keyless.follow_move(&top.hashes, is_applied);
        }
        if is_applied {
            return self
                .follow(Census { hashes: top.hashes.clone(), ..Census::clone(&census) }, ledger);
        }
        // Where the keys would be just as they are, nothing will ever show whether the move is made.
        for level in
            self.prediction.levels.extract_if(.., |own| own.hashes == census.siblings(own.level))
        {
            for (position, origin) in census.levels[level.level].positions().zip(level.origins) {
                if let Some(pin) =
                    self.pins.get(&position).filter(|_| origin != Origin::Position(position))
                {
                    ledger.lose(pin.id, true);
                }
            }
        }
    }
}

/// Gives up the id of a row that is out of sight, if nothing needs it. Returns whether it did.
fn release(pin: &Pin, ledger: &mut Ledger) -> bool {
    let is_free = !pin.is_marked && pin.id == pin.hash && !ledger.is_contested(pin.id);
    if is_free {
        ledger.release(pin.id);
    }
    is_free
}

/// Whether the top level has keys, and none that it had.
fn is_another_page(old: &Census, new: &Census) -> bool {
    let (old, new) = (old.siblings(0), new.siblings(0));
    // One look is enough for a list that has only lost some rows.
    if new.first().is_none_or(|first| old.contains(first)) {
        return false;
    }
    let old: RowIdSet = old.iter().copied().collect();
    !new.iter().any(|hash| old.contains(hash))
}
