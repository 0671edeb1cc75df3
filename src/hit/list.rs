//! The targets of one pass, stored so that adding one is a push.

use std::any::TypeId;

use egui::{Id, LayerId, PointerButton, Pos2, Rect};

use super::shape::{self, Form, ShapeTest};
use crate::event::{Constraint, DropLookup, Payload};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u32 {
        const CLICK = 1;
        const DRAG = 1 << 1;
        const SELECT = 1 << 2;
        const SCROLL = 1 << 3;
        const LONG_PRESS = 1 << 4;
        const HANDLE = 1 << 5;
        const SENSES = (1 << 6) - 1;

        const PAYLOAD = 1 << 6;
        const NEEDS_HANDLE = 1 << 7;
        const DISABLED = 1 << 8;
        const PASS_THROUGH = 1 << 9;
        const FILE_FALLBACK = 1 << 10;
        const NO_PREVIEW = 1 << 11;
        const FOCUSABLE = 1 << 12;
        const NOT_FOCUSABLE = 1 << 13;
        /// Pointers over it are over nothing, and leave the selection alone.
        const SILENT = 1 << 14;

        const CIRCLE = 1 << 15;
        const PREVIEW_BELOW = 1 << 18;
        const LOCKED = 1 << 19;
        /// The widgets that follow its own, and lie within its rect, count as inside it.
        const AROUND_LATER = 1 << 20;
        /// The app gave the rect.
        const OWN_RECT = 1 << 16;
        /// Made from a finished `Response`, which tells neither its children nor its clip rect.
        const TRACKED = 1 << 17;
    }
}

/// One target. Small, since every frame writes and scans them all.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub id: Id,
    /// In its layer, margin included.
    pub bounds: Rect,
    pub flags: Flags,
    /// An index into the sheet's details, or past their end.
    pub details: u32,
}

impl Entry {
    #[inline]
    pub fn new(id: Id, bounds: Rect, flags: Flags) -> Self {
        Self { id, bounds, flags, details: u32::MAX }
    }
}

/// The settings that most targets leave alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Details {
    pub form: Form,
    pub margin: f32,
    pub parent: Option<Id>,
    /// Bits of event kinds.
    pub stops: u32,
    pub threshold: Option<f32>,
    /// Bits of the buttons that drag.
    pub buttons: u8,
    pub lookup: DropLookup,
    pub constraint: Constraint,
}

impl Details {
    pub const DEFAULT: Self = Self {
        form: Form::Rect,
        margin: 0.0,
        parent: None,
        stops: 0,
        threshold: None,
        buttons: 1 << PointerButton::Primary as u8,
        lookup: DropLookup::Pointer,
        constraint: Constraint::FREE,
    };
}

/// The egui widget that gives a target its layer, order and ancestors.
#[derive(Clone, Copy)]
pub(crate) struct Anchor {
    pub widget: Id,
    pub layer: LayerId,
    pub clip: Rect,
}

/// What a target said about a payload. A later, better answer replaces a worse one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Acceptance {
    #[default]
    NotAZone,
    OtherType,
    Refused,
    Accepted,
}

pub(crate) type Picker = Box<dyn Fn(Pos2) -> Option<Id> + Send + Sync>;

/// Either all widget targets, each with an anchor, or one batch of shapes, with one for all.
#[derive(Default)]
pub(crate) struct Sheet {
    pub entries: Vec<Entry>,
    pub anchors: Vec<Anchor>,
    pub details: Vec<Details>,
    pub corners: Vec<Pos2>,
    pub tests: Vec<ShapeTest>,
    /// For a batch: the last widget of the layer when it was opened.
    pub after: Option<Id>,
    pub picker: Option<Picker>,
}

impl Sheet {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.anchors.clear();
        self.details.clear();
        self.corners.clear();
        self.tests.clear();
        self.picker = None;
    }
}

/// Where an entry is in its list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Place {
    pub sheet: u32,
    pub index: u32,
}

impl Place {
    pub fn new(sheet: usize, index: usize) -> Self {
        Self { sheet: sheet as u32, index: index as u32 }
    }

    pub fn is_shape(self) -> bool {
        self.sheet > 0
    }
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
    #[inline]
    pub fn cast(&mut self, place: Place, acceptance: Acceptance) {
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
        // In strides, since the next target is likely to vote too.
        self.answers[sheet].resize(index + 256, Acceptance::NotAZone);
        &mut self.answers[sheet][index]
    }

    pub fn acceptance(&self, place: Place) -> Acceptance {
        let answers = self.answers.get(place.sheet as usize);
        answers.and_then(|sheet| sheet.get(place.index as usize)).copied().unwrap_or_default()
    }

    /// Whether the zone at `place` refuses the payload in all of `area`, which is in the zone's layer.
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

#[derive(Default)]
pub(crate) struct HitList {
    pub widgets: Sheet,
    /// Sheets 1 and up. Those past `batch_count` are spare buffers.
    batches: Vec<Sheet>,
    batch_count: usize,
    pub accept_tables: Vec<AcceptTable>,
}

impl HitList {
    /// Empties the list, and has its targets judge `payloads`.
    pub fn reset<'a>(&mut self, payloads: impl Iterator<Item = &'a Payload>) {
        self.widgets.clear();
        self.batches.truncate(self.batch_count);
        self.batches.iter_mut().for_each(Sheet::clear);
        self.batch_count = 0;

        let mut count = 0;
        for payload in payloads {
            let type_id = payload.value().map(|value| (**value).type_id());
            let (mut answers, mut refused_parts) = self
                .accept_tables
                .get_mut(count)
                .map(|old| {
                    (std::mem::take(&mut old.answers), std::mem::take(&mut old.refused_parts))
                })
                .unwrap_or_default();
            answers.iter_mut().for_each(Vec::clear);
            refused_parts.clear();
            let accept_table =
                AcceptTable { payload: payload.clone(), type_id, answers, refused_parts };
            match self.accept_tables.get_mut(count) {
                Some(old) => *old = accept_table,
                None => self.accept_tables.push(accept_table),
            }
            count += 1;
        }
        self.accept_tables.truncate(count);
    }

    /// Reserves the next sheet, and lends its buffers until [`Self::close_batch`].
    pub fn open_batch(&mut self) -> (u32, Sheet) {
        if self.batches.len() == self.batch_count {
            self.batches.push(Sheet::default());
        }
        self.batch_count += 1;
        (self.batch_count as u32, std::mem::take(&mut self.batches[self.batch_count - 1]))
    }

    pub fn close_batch(&mut self, number: u32, sheet: &mut Sheet) {
        if let Some(place) = self.batches.get_mut(number as usize - 1) {
            std::mem::swap(place, sheet);
        }
    }

    pub fn sheets(&self) -> impl Iterator<Item = &Sheet> {
        std::iter::once(&self.widgets).chain(&self.batches[..self.batch_count])
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.sheets().enumerate().flat_map(|(number, sheet)| {
            (0..sheet.entries.len()).map(move |index| Place::new(number, index))
        })
    }

    #[cfg(feature = "profiler")]
    pub fn len(&self) -> usize {
        self.sheets().map(|sheet| sheet.entries.len()).sum()
    }

    pub fn sheet(&self, place: Place) -> &Sheet {
        if place.is_shape() { &self.batches[place.sheet as usize - 1] } else { &self.widgets }
    }

    pub fn entry(&self, place: Place) -> &Entry {
        &self.sheet(place).entries[place.index as usize]
    }

    /// A place may come from an older list, or from a batch that was never closed.
    pub fn has(&self, place: Place) -> bool {
        place.sheet as usize <= self.batch_count
            && (place.index as usize) < self.sheet(place).entries.len()
    }

    pub fn position(&self, id: Id) -> Option<Place> {
        self.sheets().enumerate().find_map(|(number, sheet)| {
            Some(Place::new(number, sheet.entries.iter().position(|entry| entry.id == id)?))
        })
    }

    pub fn anchor(&self, place: Place) -> &Anchor {
        &self.sheet(place).anchors[if place.is_shape() { 0 } else { place.index as usize }]
    }

    pub fn details(&self, place: Place) -> &Details {
        self.sheet(place)
            .details
            .get(self.entry(place).details as usize)
            .unwrap_or(&Details::DEFAULT)
    }

    /// The target's rect in its layer, without its margin.
    pub fn rect(&self, place: Place) -> Rect {
        self.entry(place).bounds.shrink(self.details(place).margin)
    }

    pub fn accept_table(&self, payload: &Payload) -> Option<&AcceptTable> {
        self.accept_tables.iter().find(|accept_table| accept_table.payload == *payload)
    }

    /// Whether the target's shape touches `area`, which lies within its bounds. May run the app's test.
    pub fn touches(&self, place: Place, area: Rect) -> bool {
        let (sheet, rect) = (self.sheet(place), self.rect(place));
        let Details { form, margin, .. } = *self.details(place);
        match form {
            Form::Rect if self.entry(place).flags.contains(Flags::CIRCLE) => {
                shape::rounded_rect_touches(rect, f32::INFINITY, margin, area)
            }
            Form::Rect => true,
            Form::Rounded(radius) => shape::rounded_rect_touches(rect, radius, margin, area),
            Form::Line { ends, half_width } => {
                shape::segment_touches(ends, half_width + margin, area)
            }
            Form::Polygon { start, end } => {
                shape::polygon_touches(&sheet.corners[start as usize..end as usize], margin, area)
            }
            Form::Custom(test) => sheet.tests[test as usize](area.center()),
        }
    }
}
