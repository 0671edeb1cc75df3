//! The ring of entries, and the inputs that caused them.

use std::{collections::VecDeque, fmt};

use egui::{Key, Modifiers, Pos2, Vec2};

use super::LogEntry;
use crate::event::{PointerAction, PointerId};

/// A history of inputs, events, and reasons for events that did not happen.
///
/// Get one from a [`Recorder`](crate::Recorder) or a file. Its `Display` lists it, one line each.
#[derive(Clone, Debug)]
pub struct Recording {
    pub(crate) entries: VecDeque<LogEntry>,
    /// The main window's inputs.
    pub(crate) steps: VecDeque<Step>,
    /// How many entries came before the first that is still here.
    pub(crate) forgotten: u64,
    /// Whether it has lost its beginning, without which it cannot be replayed.
    pub(crate) is_cut: bool,
    capacity: usize,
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
    Key(Key),
    FocusLost,
    /// The window's size in points, and the pixels in a point.
    Screen(Vec2, f32),
    /// Where the mouse already was when the recording began.
    MouseAt(Pos2),
}

impl Recording {
    /// How many events a history keeps unless told otherwise.
    pub const DEFAULT_CAPACITY: usize = 100_000;

    pub(crate) fn new(capacity: usize) -> Self {
        Self {
            entries: VecDeque::new(),
            steps: VecDeque::new(),
            forgotten: 0,
            is_cut: false,
            capacity: capacity.max(1),
        }
    }

    /// The number of events and explanations.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn push_entry(&mut self, entry: LogEntry) {
        if self.entries.len() == self.capacity {
            self.entries.pop_front();
            self.forgotten += 1;
            self.is_cut = true;
        }
        self.entries.push_back(entry);
    }

    pub(crate) fn push_step(&mut self, step: Step) {
        // A fast mouse gives several inputs for each event.
        if self.steps.len() >= self.capacity.saturating_mul(4) {
            self.steps.pop_front();
            self.is_cut = true;
        }
        self.steps.push_back(step);
    }

    /// Starts afresh. Entries keep counting, so that a viewer can tell the new from the old.
    pub(crate) fn clear(&mut self) {
        *self = Self {
            forgotten: self.forgotten + self.entries.len() as u64,
            ..Self::new(self.capacity)
        };
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries.iter().try_for_each(|entry| writeln!(f, "{entry}"))
    }
}
