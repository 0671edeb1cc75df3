//! Groups entries into what the user did: a click, a drag, a turn of the wheel.

use std::collections::VecDeque;

use ahash::HashMap;

use crate::{EventKind, PointerId, record::LogEntry};

/// Turns of the wheel on one target are one gesture until they pause for this many seconds.
const LONGEST_PAUSE: f64 = 0.5;

/// The entries of one pointer from `first` to `last`.
#[derive(Clone, Copy)]
pub(super) struct Gesture {
    pub pointer: PointerId,
    pub first: u64,
    pub last: u64,
    /// The entry that best tells what came of it.
    pub headline: u64,
    weight: u8,
}

/// A pointer's latest gesture, which may still grow.
struct Latest {
    first: u64,
    /// Its presses and drags that have not ended.
    open: u32,
    has_begun: bool,
    /// Whether it holds the primary button, and whether it drags.
    holds: [bool; 2],
    last: LogEntry,
}

#[derive(Default)]
pub(super) struct Gestures {
    /// In the order of their first entries.
    pub all: VecDeque<Gesture>,
    latest: HashMap<PointerId, Latest>,
}

/// How much an entry tells of its gesture. Hovering and moves tell nothing.
fn weight(entry: &LogEntry) -> Option<u8> {
    use EventKind as Kind;
    Some(match entry.kind {
        _ if entry.is_failure() => 7,
        _ if entry.is_note => 3,
        Some(Kind::DragEnd) => 6,
        Some(Kind::DragStart | Kind::DragDrop | Kind::Pinch | Kind::Scroll) => 5,
        Some(Kind::Click | Kind::LongPress) => 4,
        Some(Kind::Down | Kind::Cancel | Kind::DragEnter) => 2,
        Some(Kind::Up | Kind::Select | Kind::Deselect | Kind::DragLeave) => 1,
        _ => return None,
    })
}

/// Which of `Latest::holds` an entry sets, and to what.
fn hold_of(entry: &LogEntry) -> Option<(usize, bool)> {
    match entry.kind.filter(|_| !entry.is_note)? {
        kind @ (EventKind::Down | EventKind::Up) if !entry.detail.contains("button") => {
            Some((0, kind == EventKind::Down))
        }
        kind @ (EventKind::DragStart | EventKind::DragEnd) => {
            Some((1, kind == EventKind::DragStart))
        }
        _ => None,
    }
}

impl Latest {
    /// Whether the entry begins again what has not ended, since its end fell into a gap of the
    /// recording.
    fn is_stale_at(&self, entry: &LogEntry) -> bool {
        hold_of(entry).is_some_and(|(hold, begins)| begins && self.holds[hold])
    }

    fn goes_on_with(&self, entry: &LogEntry) -> bool {
        let is_same_turn = matches!(entry.kind, Some(EventKind::Scroll | EventKind::Pinch))
            && (entry.kind, entry.target.id) == (self.last.kind, self.last.target.id)
            && entry.time - self.last.time < LONGEST_PAUSE;
        let is_new_press = entry.kind == Some(EventKind::Down) && self.has_begun;
        self.open > 0 || is_same_turn || entry.frame == self.last.frame && !is_new_press
    }
}

impl Gestures {
    pub fn add(&mut self, entry: &LogEntry, number: u64) {
        let (pointer, weight) = (entry.pointer, weight(entry));
        let latest = self
            .latest
            .get(&pointer)
            .filter(|latest| latest.open > 0 || weight.is_some() && latest.goes_on_with(entry));
        let latest = latest.filter(|latest| !latest.is_stale_at(entry));
        let known = latest.and_then(|latest| {
            self.all.binary_search_by_key(&latest.first, |gesture| gesture.first).ok()
        });
        if let Some(gesture) = known.map(|index| &mut self.all[index]) {
            gesture.last = number;
            if let Some(weight) = weight.filter(|weight| *weight > gesture.weight) {
                (gesture.headline, gesture.weight) = (number, weight);
            }
        } else if let Some(weight) = weight {
            self.all.push_back(Gesture {
                pointer,
                first: number,
                last: number,
                headline: number,
                weight,
            });
            self.latest.insert(
                pointer,
                Latest {
                    first: number,
                    open: 0,
                    has_begun: false,
                    holds: [false; 2],
                    last: entry.clone(),
                },
            );
        }
        let Some(latest) = self.latest.get_mut(&pointer).filter(|_| weight.is_some()) else {
            return;
        };
        match entry.kind.filter(|_| !entry.is_note) {
            Some(EventKind::Down | EventKind::DragStart | EventKind::DragEnter) => {
                (latest.open, latest.has_begun) = (latest.open + 1, true);
            }
            Some(EventKind::Up | EventKind::Cancel | EventKind::DragEnd | EventKind::DragLeave) => {
                latest.open = latest.open.saturating_sub(1);
            }
            _ => {}
        }
        if let Some((hold, begins)) = hold_of(entry) {
            latest.holds[hold] = begins;
        }
        latest.last = entry.clone();
    }

    /// Lets go of the gestures that lie wholly before the entry `first`.
    pub fn forget_before(&mut self, first: u64) {
        while let Some(gone) = self.all.pop_front_if(|gesture| gesture.last < first) {
            if self.latest.get(&gone.pointer).is_some_and(|latest| latest.first == gone.first) {
                self.latest.remove(&gone.pointer);
            }
        }
    }

    /// The place in `all` of the gesture that the entry `number` belongs to.
    pub fn holding(&self, number: u64, pointer: PointerId) -> Option<usize> {
        let later = self.all.partition_point(|gesture| gesture.first <= number);
        self.all
            .range(..later)
            .rposition(|gesture| gesture.pointer == pointer)
            .filter(|index| self.all[*index].last >= number)
    }
}
