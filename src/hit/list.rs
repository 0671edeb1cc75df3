//! The targets of one pass, stored so that adding one is a push.

use egui::{Id, LayerId, PointerButton, Pos2, Rect, Role, WidgetRects};

use super::{
    AcceptTable, Place,
    shape::{Form, Outline, ShapeTest},
};
use crate::{
    egui_internals::{Adoption, Layers, Span},
    event::{Constraint, DropLookup, Payload},
    options::AutoScroll,
};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u32 {
        const CLICK = 1;
        const DRAG = 1 << 1;
        const SELECT = 1 << 2;
        const SCROLL = 1 << 3;
        const LONG_PRESS = 1 << 4;
        const HANDLE = 1 << 5;
        const PINCH = 1 << 23;
        const SENSES = ((1 << 6) - 1) | (1 << 23);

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
        /// Space is text for it, and so neither lifts nor clicks it.
        const TYPING = 1 << 21;
        /// It drags under a condition, which may not hold now.
        const MAY_DRAG = 1 << 22;
        /// It is a grip that resizes its parent, and no shape of the app's.
        const GRIP = 1 << 24;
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
    /// The box around its shape, in its layer.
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

    pub fn adoption(&self) -> Adoption {
        match self.flags {
            flags if !flags.contains(Flags::TRACKED) => Adoption::None,
            flags if flags.contains(Flags::AROUND_LATER) => Adoption::Later,
            flags if flags.contains(Flags::OWN_RECT) => Adoption::Earlier,
            _ => Adoption::EarlierOrUnion,
        }
    }
}

/// The settings that most targets leave alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Details {
    pub form: Form,
    /// In window points.
    pub margin: f32,
    /// The margin for fingers, if that is wider.
    pub touch_margin: f32,
    pub cursor: Option<egui::CursorIcon>,
    pub parent: Option<Id>,
    /// Bits of event kinds.
    pub stops: u32,
    pub threshold: Option<f32>,
    /// Bits of the buttons that drag.
    pub buttons: u8,
    pub lookup: DropLookup,
    pub constraint: Constraint,
    pub auto_scroll: Option<AutoScroll>,
}

impl Details {
    pub const DEFAULT: Self = Self {
        form: Form::Rect,
        margin: 0.0,
        touch_margin: 0.0,
        cursor: None,
        parent: None,
        stops: 0,
        threshold: None,
        buttons: 1 << PointerButton::Primary as u8,
        lookup: DropLookup::Pointer,
        constraint: Constraint::FREE,
        auto_scroll: None,
    };
}

/// The egui widget that gives a target its layer, order and ancestors.
#[derive(Clone, Copy)]
pub(crate) struct Anchor {
    pub widget: Id,
    pub layer: LayerId,
    pub clip: Rect,
}

/// A target as the keyboard and screen readers know it.
pub(crate) struct TabStop {
    pub target: Id,
    /// The id under which egui knows its focus and its AccessKit node.
    pub node: Id,
    pub place: Place,
    pub flags: Flags,
    pub takes_focus: bool,
    /// Whether the node is a selectable label that was made focusable for the target.
    pub is_on_label: bool,
    /// Whether egui has no widget with the id `node`.
    pub is_detached: bool,
    pub role: Option<Role>,
    pub label: Option<String>,
    pub membership: Option<Box<Membership>>,
}

/// What a screen reader is told about a collection or one of its rows, besides its name and role.
#[derive(Clone, Copy, Default)]
pub(crate) struct Membership {
    pub is_selected: Option<bool>,
    pub is_multiselectable: bool,
    pub is_open: Option<bool>,
    /// The depth of a row in a tree.
    pub depth: Option<usize>,
    /// The place of a row in a list, and the length of the list. A virtual list has nodes for too
    /// few rows for a screen reader to count them.
    pub row: Option<usize>,
    pub row_count: Option<usize>,
}

/// The app's own constraint on a dragged rect.
pub(crate) type Limit = Box<dyn Fn(Rect) -> Rect + Send + Sync>;

pub(crate) type Picker = Box<dyn Fn(Pos2) -> Option<Id> + Send + Sync>;

/// Either all widget targets, each with an anchor, or one batch of shapes, with one for all.
#[derive(Default)]
pub(crate) struct Sheet {
    pub entries: Vec<Entry>,
    pub anchors: Vec<Anchor>,
    pub details: Vec<Details>,
    pub corners: Vec<Pos2>,
    pub tests: Vec<ShapeTest>,
    pub widest_margin: f32,
    /// For a batch: the last widget of the layer when it was opened.
    pub after: Option<Id>,
    pub picker: Option<Picker>,
}

impl Sheet {
    pub fn outline(&self, index: usize) -> Outline<'_> {
        let Entry { bounds: rect, flags, details, .. } = self.entries[index];
        match self.details.get(details as usize).map_or(Form::Rect, |details| details.form) {
            Form::Rect if flags.contains(Flags::CIRCLE) => Outline::Rounded(rect, f32::INFINITY),
            Form::Rect => Outline::Rect(rect),
            Form::Rounded(radius) => Outline::Rounded(rect, radius),
            Form::Line { ends, half_width } => Outline::Line(ends, half_width),
            Form::Polygon { start, end } => {
                Outline::Polygon(&self.corners[start as usize..end as usize])
            }
            Form::Custom(test) => Outline::Custom(rect, &self.tests[test as usize]),
        }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.anchors.clear();
        self.details.clear();
        self.corners.clear();
        self.tests.clear();
        (self.picker, self.widest_margin) = (None, 0.0);
    }
}

#[derive(Default)]
pub(crate) struct HitList {
    pub(super) id_index: egui::mutex::Mutex<super::id_index::IdIndex>,
    pub widgets: Sheet,
    /// Sheets 1 and up. Those past `batch_count` are spare buffers.
    batches: Vec<Sheet>,
    batch_count: usize,
    pub accept_tables: Vec<AcceptTable>,
    /// These are listed only while the keyboard or a screen reader needs them.
    pub tab_stops: Vec<TabStop>,
    /// The constraints of the sources that are dragged, or may be in the next pass.
    pub limits: Vec<(Id, Limit)>,
    /// The widgets that have asked for their edge pan.
    pub panned_canvases: Vec<Id>,
    /// The scroll areas and canvases that have a setting of their own.
    pub auto_scrolls: Vec<(Id, AutoScroll)>,
}

impl HitList {
    /// Like [`Self::position`] for a finished list, and quick however often it is asked.
    pub fn find(&self, id: Id) -> Option<Place> {
        self.id_index.lock().find(self, id)
    }

    /// Empties the list, and prepares to ask its targets about `payloads`.
    pub fn reset<'a>(&mut self, payloads: impl Iterator<Item = &'a Payload>) {
        self.id_index.lock().clear();
        self.widgets.clear();
        self.tab_stops.clear();
        self.panned_canvases.clear();
        self.limits.clear();
        self.auto_scrolls.clear();
        self.batches.truncate(self.batch_count);
        self.batches.iter_mut().for_each(Sheet::clear);
        self.batch_count = 0;

        let mut count = 0;
        for payload in payloads {
            match self.accept_tables.get_mut(count) {
                Some(old) => old.reset(payload),
                None => self.accept_tables.push(AcceptTable::new(payload)),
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

    /// The target's rect in its layer.
    pub fn rect(&self, place: Place) -> Rect {
        self.entry(place).bounds
    }

    /// The target's rect in the window.
    pub fn screen_rect(&self, place: Place, layers: &Layers) -> Rect {
        layers.to_screen(self.anchor(place).layer) * self.rect(place)
    }

    /// The widgets of egui's that make up the target.
    pub fn span(&self, widgets: &WidgetRects, place: Place) -> Span {
        let entry = self.entry(place);
        Span::of(widgets, self.anchor(place).widget, entry.bounds, entry.adoption())
    }

    /// Whether a batch of shapes lies on this widget.
    pub fn is_canvas(&self, widget: Id) -> bool {
        self.sheets().skip(1).flat_map(|batch| &batch.anchors).any(|anchor| anchor.widget == widget)
    }

    /// The tab stops whose targets are in the list. A batch that was never closed leaves others.
    pub fn tab_stops(&self) -> impl Iterator<Item = &TabStop> {
        self.tab_stops.iter().filter(|stop| self.has(stop.place))
    }

    pub fn limit_of(&self, source: Id) -> Option<&Limit> {
        self.limits.iter().find(|(id, _)| *id == source).map(|(_, limit)| limit)
    }

    pub fn auto_scroll_of(&self, area: Id) -> Option<AutoScroll> {
        self.auto_scrolls.iter().rfind(|(id, _)| *id == area).map(|(_, setting)| *setting)
    }

    pub fn accept_table(&self, payload: &Payload) -> Option<&AcceptTable> {
        self.accept_tables.iter().find(|accept_table| accept_table.payload == *payload)
    }

    pub fn outline(&self, place: Place) -> Outline<'_> {
        self.sheet(place).outline(place.index as usize)
    }
}
