//! Plays a recording against an app, and compares the events.

use std::fmt;

use egui::{Id, IdMap, Pos2, Rect, ViewportId};

use super::Driver;
use crate::{
    PointerAction, PointerId, Recorder, Recording,
    record::{Action, LogEntry, Step, names::Name, typed::TYPED},
};

/// The most idle frames that are run between two inputs. A longer wait is spread over them.
const LONGEST_GAP: u64 = 240;

/// In the context's data during a replay, to keep floating tools from covering the app.
#[derive(Clone, Copy)]
pub(crate) struct Replaying;

/// Why a replay failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayError {
    /// The recording has lost its beginning or has a gap, so its events have no cause.
    Incomplete,
    /// The app's events are not the recorded ones.
    Differs {
        /// How many events were the same before this one.
        index: usize,
        /// The recorded event, or `None` if the recording ends here.
        expected: Option<String>,
        /// The app's event, or `None` if it had no more.
        actual: Option<String>,
    },
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Incomplete => f.write_str(
                "the recording has lost its beginning or has a gap; clear it and record again",
            ),
            Self::Differs { index, expected, actual } => {
                let (expected, actual) = (
                    expected.as_deref().unwrap_or("nothing more"),
                    actual.as_deref().unwrap_or("nothing more"),
                );
                write!(f, "event {index} differs: recorded `{expected}`, but got `{actual}`")
            }
        }
    }
}

impl std::error::Error for ReplayError {}

impl<S> Driver<'_, S> {
    /// Plays the main window's recorded inputs, at their times and window size, and checks that
    /// they give the recorded events. Start with the app as it was when the recording began.
    ///
    /// # Errors
    /// With the first event that differs in kind, pointer, target or outcome.
    pub fn replay(&mut self, recording: &Recording) -> Result<(), ReplayError> {
        let Some(first) = recording.steps.front().filter(|_| !recording.is_cut) else {
            return if recording.is_empty() { Ok(()) } else { Err(ReplayError::Incomplete) };
        };
        let is_setting = |step: &&Step| {
            step.frame == first.frame
                && matches!(step.action, Action::Screen(..) | Action::MouseAt(_))
        };
        self.ctx.data_mut(|data| data.insert_temp(Id::NULL, Replaying));
        for step in recording.steps.iter().take_while(is_setting) {
            let screen = self.input.screen_rect;
            self.queue(|driver| driver.play(step));
            if self.input.screen_rect != screen {
                // They were placed for another size of window.
                self.ctx.memory_mut(egui::Memory::reset_areas);
            }
            self.frames(8);
        }

        let recorder = Recorder::with_capacity(&self.ctx, usize::MAX);
        let shift = self.time - first.time;
        let mut now = (first.frame, first.time);
        let end = recording.entries.back().map(|entry| (entry.frame, entry.time));
        let mut steps = recording.steps.iter().skip_while(is_setting).peekable();
        loop {
            while let Some(step) = steps.next_if(|step| step.frame <= now.0) {
                self.queue(|driver| driver.play(step));
            }
            self.time = now.1 + shift;
            self.frames(1);
            let Some(next) = steps
                .peek()
                .map(|step| (step.frame, step.time))
                .or(end.filter(|end| end.0 > now.0))
            else {
                break;
            };
            let gap = (next.0 - now.0).min(LONGEST_GAP);
            for idle in 1..gap {
                self.time = egui::lerp(now.1..=next.1.max(now.1), idle as f64 / gap as f64) + shift;
                self.frames(1);
            }
            now = (next.0, next.1.max(now.1));
        }
        // Names are filled in when targets are next drawn.
        let count = recorder.recording().len();
        self.frames(1);
        let mut replayed = recorder.recording();
        replayed.entries.truncate(count);
        self.ctx.data_mut(|data| data.remove::<Replaying>(Id::NULL));
        compare(recording, &replayed)
    }

    fn play(&mut self, step: &Step) {
        self.hold(step.modifiers);
        match step.action {
            Action::Pointer(pointer, action) => self.act(pointer, action),
            Action::Key(key) => self.key(key),
            Action::FocusLost => self.act(PointerId::Mouse, PointerAction::Cancel),
            Action::MouseAt(pos) => self.move_to(pos),
            Action::Screen(size, pixels_per_point) => {
                self.input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
                self.input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
                    Some(pixels_per_point / self.ctx.zoom_factor());
            }
        }
    }
}

/// Ids differ between builds, so targets are compared by name, and by the order in which they first appear.
fn events(recording: &Recording) -> impl Iterator<Item = (&LogEntry, usize)> {
    let mut ordinals: IdMap<usize> = IdMap::default();
    let is_event = |entry: &&LogEntry| {
        !entry.is_note && entry.viewport == ViewportId::ROOT && entry.pointer != PointerId::Files
    };
    recording.entries.iter().filter(is_event).map(move |entry| {
        let (id, next): (Id, _) = (entry.target.id, ordinals.len());
        (entry, *ordinals.entry(id).or_insert(next))
    })
}

/// Typing is not replayed, so a name that it touched matches any other.
fn read_alike(recorded: &LogEntry, replayed: &LogEntry) -> bool {
    let [a, b] = [recorded, replayed].map(|entry| entry.summary(Name::public_text));
    let nameless = |entry: &LogEntry| entry.summary(|_| String::new());
    a == b || (a.contains(TYPED) || b.contains(TYPED)) && nameless(recorded) == nameless(replayed)
}

fn compare(recorded: &Recording, replayed: &Recording) -> Result<(), ReplayError> {
    let (mut recorded, mut replayed) = (events(recorded), events(replayed));
    for index in 0.. {
        let (expected, actual) = (recorded.next(), replayed.next());
        let same_words = expected.zip(actual).is_some_and(|(a, b)| read_alike(a.0, b.0));
        match (expected, actual) {
            (None, None) => break,
            (Some((_, a)), Some((_, b))) if same_words && a == b => {}
            _ => {
                let words = |(entry, ordinal): (&LogEntry, usize)| {
                    let words = entry.summary(Name::public_text);
                    if same_words { format!("{words} (target {ordinal})") } else { words }
                };
                return Err(ReplayError::Differs {
                    index,
                    expected: expected.map(words),
                    actual: actual.map(words),
                });
            }
        }
    }
    Ok(())
}
