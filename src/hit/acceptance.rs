//! What the zones of one pass said about one payload.

use std::any::TypeId;

use egui::Rect;

use super::Place;
use crate::event::Payload;

/// What a target said about a payload. A later, better answer replaces a worse one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Acceptance {
    #[default]
    NotAZone,
    OtherType,
    Refused,
    Accepted,
}

/// What every target said about one payload.
pub(crate) struct AcceptTable {
    pub payload: Payload,
    /// `None` while egui's own payload has shown itself to nobody.
    pub type_id: Option<TypeId>,
    /// By sheet and index. Missing means [`Acceptance::NotAZone`].
    answers: Vec<Vec<Acceptance>>,
    /// The parts of zones, each in its zone's layer, that refuse a payload which the zone accepts.
    pub refused_parts: Vec<(Place, Rect)>,
}

impl AcceptTable {
    pub fn new(payload: &Payload) -> Self {
        Self {
            payload: payload.clone(),
            type_id: payload.type_id(),
            answers: Vec::new(),
            refused_parts: Vec::new(),
        }
    }

    /// Empties the table for `payload`, and keeps its buffers.
    pub fn reset(&mut self, payload: &Payload) {
        (self.payload, self.type_id) = (payload.clone(), payload.type_id());
        self.answers.iter_mut().for_each(Vec::clear);
        self.refused_parts.clear();
    }

    #[inline]
    pub fn answer(&mut self, place: Place, acceptance: Acceptance) {
        let (sheet, index) = (place.sheet as usize, place.index as usize);
        let cell = match self.answers.get_mut(sheet).and_then(|answers| answers.get_mut(index)) {
            Some(cell) => cell,
            None => self.make_room(sheet, index),
        };
        *cell = acceptance.max(*cell);
    }

    #[cold]
    fn make_room(&mut self, sheet: usize, index: usize) -> &mut Acceptance {
        self.answers.resize_with(self.answers.len().max(sheet + 1), Vec::new);
        // In strides, since the next target is likely to answer too.
        self.answers[sheet].resize(index + 256, Acceptance::NotAZone);
        &mut self.answers[sheet][index]
    }

    pub fn acceptance(&self, place: Place) -> Acceptance {
        let answers = self.answers.get(place.sheet as usize);
        answers.and_then(|sheet| sheet.get(place.index as usize)).copied().unwrap_or_default()
    }

    /// Whether the zone at `place` refuses the payload in all of `area`, which is in the zone's
    /// layer.
    pub fn refuses_in(&self, place: Place, area: Rect) -> bool {
        self.refused_parts.iter().any(|(zone, part)| *zone == place && part.contains_rect(area))
    }

    /// The zones that accept the payload in at least a part of their area.
    pub fn accepting(&self) -> impl Iterator<Item = Place> {
        let accepting = self.answers.iter().enumerate().flat_map(|(sheet, answers)| {
            let accepted = answers
                .iter()
                .enumerate()
                .filter(|(_, acceptance)| **acceptance == Acceptance::Accepted);
            accepted.map(move |(index, _)| Place::new(sheet, index))
        });
        accepting.filter(|place| !self.refuses_in(*place, Rect::EVERYTHING))
    }
}
