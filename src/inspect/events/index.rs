//! Rows and lanes, kept up entry by entry, so that drawing costs the same however many there are.

use std::{collections::VecDeque, sync::Arc};

use ahash::HashMap;
use egui::Id;

use super::{Filter, gestures::Gestures, rows::Rows};
use crate::{
    EventKind, PointerId, Recording,
    inspect::Hue,
    record::{LogEntry, names::Name},
};

/// Lanes let go of forgotten entries only once there are this many.
const PRUNE_EVERY: u64 = 8192;

/// Entries are known by their number since the recording began.
pub(super) fn entry(recording: &Recording, number: u64) -> Option<&LogEntry> {
    recording.entries.get(usize::try_from(number.checked_sub(recording.forgotten)?).ok()?)
}

/// The kinds of things that a lane shows, from the back to the front.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Track {
    Hover,
    Press,
    Drag,
    Move,
    Event,
    Note,
}

impl Track {
    pub const ALL: [Self; 6] =
        [Self::Hover, Self::Press, Self::Drag, Self::Move, Self::Event, Self::Note];

    /// With whether the entry opens a span, or closes one.
    pub fn of(entry: &LogEntry) -> (Self, Option<bool>) {
        use EventKind as Kind;
        match entry.kind.filter(|_| !entry.is_note) {
            None if entry.is_failure() => (Self::Note, None),
            Some(kind @ (Kind::Over | Kind::Out | Kind::Enter | Kind::Leave)) => {
                (Self::Hover, Some(matches!(kind, Kind::Over | Kind::Enter)))
            }
            Some(kind @ (Kind::Down | Kind::Up | Kind::Cancel)) => {
                (Self::Press, Some(kind == Kind::Down))
            }
            Some(kind @ (Kind::DragStart | Kind::DragEnd | Kind::DragEnter | Kind::DragLeave)) => {
                (Self::Drag, Some(matches!(kind, Kind::DragStart | Kind::DragEnter)))
            }
            None | Some(Kind::Move | Kind::Drag | Kind::DragOver) => (Self::Move, None),
            Some(_) => (Self::Event, None),
        }
    }

    pub fn hue(self) -> Hue {
        match self {
            Self::Hover | Self::Move => Hue::Slate,
            Self::Press => Hue::Amber,
            Self::Drag => Hue::Blue,
            Self::Event => Hue::Green,
            Self::Note => Hue::Red,
        }
    }
}

/// A stretch of time, or, for a mark, a moment. An open one ends at infinity.
#[derive(Clone, Copy)]
pub(super) struct TimeSpan {
    pub start: f64,
    pub end: f64,
    /// The entries that began and ended it.
    pub numbers: [u64; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum LaneKey {
    Pointer(PointerId),
    Target(Id),
}

pub(super) struct Lane {
    /// The number of its first entry, which orders the lanes.
    pub since: u64,
    pub target: Option<Arc<Name>>,
    /// By track. Each is in order and has no overlaps.
    pub spans: [Vec<TimeSpan>; 6],
    open: [u32; 6],
}

impl Lane {
    fn add(&mut self, entry: &LogEntry, number: u64, time: f64) {
        let (track, opens) = Track::of(entry);
        let (spans, open) = (&mut self.spans[track as usize], &mut self.open[track as usize]);
        let mark = TimeSpan { start: time, end: time, numbers: [number; 2] };
        match (opens, *open) {
            (None, _) | (Some(false), 0) => spans.push(mark),
            (Some(true), 0) => spans.push(TimeSpan { end: f64::INFINITY, ..mark }),
            (Some(false), 1) => spans
                .last_mut()
                .into_iter()
                .for_each(|span| (span.end, span.numbers[1]) = (time, number)),
            (Some(_), _) => {}
        }
        *open = opens.map_or(0, |opens| if opens { *open + 1 } else { open.saturating_sub(1) });
    }
}

#[derive(Default)]
pub(super) struct Index {
    /// The number of the first of `times`.
    first: u64,
    /// Those of the entries, raised where needed so that they never run backward.
    times: VecDeque<f64>,
    pub rows: Rows,
    pub gestures: Gestures,
    pub lanes: HashMap<LaneKey, Lane>,
    pruned_at: u64,
}

impl Index {
    pub fn update(&mut self, recording: &Recording, filter: &Filter) {
        if recording.forgotten >= self.first + self.times.len() as u64 {
            *self = Self {
                first: recording.forgotten,
                pruned_at: recording.forgotten,
                ..Self::default()
            };
        }
        self.times.drain(..(recording.forgotten - self.first) as usize);
        self.first = recording.forgotten;
        self.rows.forget_before(self.first);
        self.gestures.forget_before(self.first);
        if self.first - self.pruned_at >= PRUNE_EVERY {
            self.pruned_at = self.first;
            self.lanes.retain(|_, lane| {
                lane.spans.iter_mut().for_each(|spans| {
                    spans.retain(|span| span.numbers[1] >= self.first || span.end.is_infinite());
                });
                lane.spans.iter().any(|spans| !spans.is_empty())
            });
        }

        let mut is_listed = filter.test();
        for (number, entry) in (self.first + self.times.len() as u64..)
            .zip(recording.entries.range(self.times.len()..))
        {
            let before = self.times.back().copied();
            let time = Some(entry.time)
                .filter(|time| time.abs() < 1e12)
                .or(before)
                .unwrap_or(0.0)
                .max(before.unwrap_or(f64::MIN));
            self.times.push_back(time);
            for (key, target) in [
                (LaneKey::Pointer(entry.pointer), None),
                (LaneKey::Target(entry.target.id), Some(&entry.target)),
            ] {
                let new = || Lane {
                    since: number,
                    target: target.cloned(),
                    spans: Default::default(),
                    open: [0; 6],
                };
                self.lanes.entry(key).or_insert_with(new).add(entry, number, time);
            }
            self.rows.add(recording, entry, number, is_listed(entry));
            self.gestures.add(entry, number);
        }
    }

    pub fn refilter(&mut self, recording: &Recording, filter: &Filter) {
        let mut is_listed = filter.test();
        self.rows = Rows::default();
        for (number, entry) in (self.first..).zip(&recording.entries).take(self.times.len()) {
            self.rows.add(recording, entry, number, is_listed(entry));
        }
    }

    pub fn time(&self, number: u64) -> Option<f64> {
        self.times.get(number.checked_sub(self.first)? as usize).copied()
    }

    pub fn time_range(&self) -> Option<(f64, f64)> {
        Some((*self.times.front()?, *self.times.back()?))
    }

    /// The numbers of the entries from `start` to `end`.
    pub fn between(&self, start: f64, end: f64) -> std::ops::Range<u64> {
        let number = |index: usize| self.first + index as u64;
        number(self.times.partition_point(|time| *time < start))
            ..number(self.times.partition_point(|time| *time <= end))
    }
}
