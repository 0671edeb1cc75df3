//! The ring of entries, and the inputs that caused them.

use std::{collections::VecDeque, fmt};

use egui::{Key, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, TouchPhase, Vec2};

use super::LogEntry;
use crate::event::{PointerAction, PointerId};

/// A history of inputs, events, and reasons for events that did not happen.
///
/// You get one from a [`Recorder`](crate::Recorder) or from a file. Its `Display` lists the events,
/// one to a line.
#[derive(Clone, Debug)]
pub struct Recording {
    pub(crate) entries: VecDeque<LogEntry>,
    /// The main window's inputs.
    pub(crate) steps: VecDeque<Step>,
    /// How many entries came before the first that is still here.
    pub(crate) forgotten: u64,
    /// Whether it has lost its beginning, without which it cannot be replayed.
    pub(crate) is_cut: bool,
    /// Whether its file is to hold the names of targets.
    #[cfg_attr(not(feature = "recording"), expect(dead_code))]
    pub(crate) writes_names: bool,
    pub(crate) capacity: usize,
}

/// One input, as it can be replayed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub frame: u64,
    pub time: f64,
    pub action: Action,
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Pointer(PointerId, PointerAction),
    /// A turn of the wheel, as the back end told it.
    Wheel(Vec2, MouseWheelUnit, TouchPhase, MouseWheelSource),
    /// A key that is pressed and let go at once. Only files of version 1 have it.
    #[cfg_attr(not(feature = "recording"), expect(dead_code))]
    Key(Key),
    KeyDown(Key),
    KeyUp(Key),
    FocusLost,
    /// A frame ran. It follows the frame's other steps.
    Frame(Pace),
    /// The window's size in points, and the pixels in a point.
    Screen(Vec2, f32),
    /// Where a pointer already was when the recording began. The keyboard is at the centre of the
    /// focused target.
    StartsAt(PointerId, Pos2),
}

/// What decides how far egui's animations and smooth scrolling go in a frame, beside its time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    pub predicted_dt: f32,
    /// Whether the frame before asked for this one at once. egui then trusts the time between them.
    pub was_requested: bool,
    pub is_focused: bool,
}

impl Recording {
    /// The number of events that a [`Recorder`](crate::Recorder) keeps by default.
    pub const DEFAULT_CAPACITY: usize = 100_000;

    pub(crate) fn new(capacity: usize) -> Self {
        Self {
            entries: VecDeque::new(),
            steps: VecDeque::new(),
            forgotten: 0,
            is_cut: false,
            writes_names: false,
            capacity: capacity.max(1),
        }
    }

    /// Returns the number of events and explanations.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether the recording has no events and no explanations.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Returns the recording, set to write the names of its targets to a file. A name shows the
    /// target's key, which may be the user's text.
    #[must_use]
    pub fn with_names(self) -> Self {
        Self { writes_names: true, ..self }
    }

    pub(crate) fn push_entry(&mut self, entry: LogEntry) {
        if self.entries.len() == self.capacity {
            self.entries.pop_front();
            self.forgotten += 1;
            self.is_cut = true;
        }
        push(&mut self.entries, entry);
    }

    pub(crate) fn push_step(&mut self, step: Step) {
        // A fast mouse gives several inputs for each event.
        if self.steps.len() >= self.capacity.saturating_mul(4) {
            self.steps.pop_front();
            self.is_cut = true;
        }
        push(&mut self.steps, step);
    }

    /// Starts afresh. Entries keep counting, so that a viewer can tell the new from the old.
    pub(crate) fn clear(&mut self) {
        *self = Self {
            forgotten: self.forgotten + self.entries.len() as u64,
            ..Self::new(self.capacity)
        };
    }
}

/// Grows by an eighth, since doubling would take hundreds of megabytes more for the largest file.
fn push<T>(ring: &mut VecDeque<T>, item: T) {
    if ring.len() == ring.capacity() {
        ring.reserve_exact(ring.len() / 8 + 256);
    }
    ring.push_back(item);
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries.iter().try_for_each(|entry| writeln!(f, "{entry}"))
    }
}
