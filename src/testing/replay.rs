//! Plays a recording against an app, and compares the events.

use std::fmt;

use egui::{Id, IdMap, Pos2, Rect, ViewportId};

use super::Driver;
use crate::{
    ContextExt as _, PointerAction, PointerId, Recorder, Recording,
    record::{Action, LogEntry, Step, names::Name},
};

/// How many frames let the layout settle after the window's size or a pointer's place is set.
const SETTLE_FRAMES: u32 = 8;

/// Version 1 of the format has no idle frames. At most this many are spread over the wait between
/// two inputs.
const LONGEST_GAP: u64 = 240;

/// In the context's data during a replay, to keep floating tools from covering the app.
#[derive(Clone, Copy)]
pub(crate) struct Replaying;

/// The reason why a replay failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayError {
    /// The recording has lost its beginning or has a gap, so its events have no cause.
    Incomplete,
    /// The app's events are not the recorded ones.
    Differs {
        /// The number of events that were the same before this one.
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
    /// The error holds the first event that differs in its kind, pointer, target or outcome.
    pub fn replay(&mut self, recording: &Recording) -> Result<(), ReplayError> {
        let Some(first) = recording.steps.front().filter(|_| !recording.is_cut) else {
            return if recording.is_empty() && !recording.is_cut {
                Ok(())
            } else {
                Err(ReplayError::Incomplete)
            };
        };
        let is_setting = |step: &&Step| {
            step.frame == first.frame
                && matches!(step.action, Action::Screen(..) | Action::StartsAt(..))
        };
        let (predicted_dt, focused) = (self.input.predicted_dt, self.input.focused);
        self.ctx.data_mut(|data| data.insert_temp(Id::NULL, Replaying));
        // The recorded times are kept where they can be, since shifted ones round differently.
        let shift = (self.ctx.time() - first.time).max(0.0);
        for step in recording.steps.iter().take_while(is_setting) {
            let screen = self.input.screen_rect;
            self.queue(|driver| driver.play(step));
            if self.input.screen_rect != screen {
                // They were placed for another size of window.
                self.ctx.memory_mut(egui::Memory::reset_areas);
            }
            for _ in 0..SETTLE_FRAMES {
                self.time = f64::midpoint(self.ctx.time(), first.time + shift);
                self.frames(1);
            }
        }

        let recorder = Recorder::with_capacity(&self.ctx, usize::MAX);
        let mut now = (first.frame, first.time);
        let end = recording.entries.back().map(|entry| (entry.frame, entry.time));
        let mut steps = recording.steps.iter().skip_while(is_setting).peekable();
        loop {
            self.time = now.1 + shift;
            while let Some(step) = steps.next_if(|step| step.frame <= now.0) {
                self.queue(|driver| driver.play(step));
            }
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
        (self.input.predicted_dt, self.input.focused) = (predicted_dt, focused);
        compare(recording, &replayed)
    }

    fn play(&mut self, step: &Step) {
        self.hold(step.modifiers);
        match step.action {
            Action::Pointer(pointer, action) => self.act(pointer, action),
            Action::Wheel(delta, unit, phase, source) => {
                self.send(egui::Event::MouseWheel {
                    unit,
                    delta,
                    phase,
                    source,
                    modifiers: step.modifiers,
                });
            }
            Action::Key(key) => self.key(key),
            Action::KeyDown(key) => self.send(self.key_event(key, true)),
            Action::KeyUp(key) => self.send(self.key_event(key, false)),
            Action::Frame(pace) => {
                // What asked for the frame may be missing here. egui then takes the predicted
                // length for the true one.
                let output = self.output.viewport_output.get(&ViewportId::ROOT);
                let lacks_request = pace.was_requested
                    && !output.is_some_and(|output| output.repaint_delay.is_zero());
                self.input.predicted_dt = if lacks_request {
                    (self.time - self.ctx.time()) as f32
                } else {
                    pace.predicted_dt
                };
                self.input.focused = pace.is_focused;
            }
            Action::FocusLost => self.act(PointerId::Mouse, PointerAction::Cancel),
            Action::StartsAt(PointerId::Keyboard, pos) => {
                let distance = |hit: &crate::Hit| hit.rect.center().distance(pos);
                if let Some(hit) =
                    self.ctx.hits_at(pos).iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
                {
                    self.ctx.focus_target(hit.id);
                }
            }
            Action::StartsAt(pointer, pos) => self.act(pointer, PointerAction::Move(pos)),
            Action::Screen(size, pixels_per_point) => {
                self.input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
                self.input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
                    Some(pixels_per_point / self.ctx.zoom_factor());
            }
        }
    }
}

/// The events that a replay can give again, each with a number for its target and one for its zone.
///
/// Ids differ between builds, so targets are numbered in the order in which they first appear.
fn events(recording: &Recording) -> impl Iterator<Item = (&LogEntry, [Option<usize>; 2])> {
    let mut numbers: IdMap<usize> = IdMap::default();
    let is_event = |entry: &&LogEntry| {
        !entry.is_note && entry.viewport == ViewportId::ROOT && entry.pointer != PointerId::Files
    };
    recording.entries.iter().filter(is_event).map(move |entry| {
        let number = |name: Option<&Name>| {
            let next = numbers.len();
            Some(*numbers.entry(name?.id).or_insert(next))
        };
        (entry, [Some(&*entry.target), entry.other.as_deref()].map(number))
    })
}

/// Whether two targets agree in all that is known of both. Source lines move, and so do not count.
fn may_be_same(recorded: &Name, replayed: &Name) -> bool {
    let (Some(recorded), Some(replayed)) = (recorded.label(), replayed.label()) else {
        return true;
    };
    // Version 1 of the format has no types, and names a row without its list.
    let has_same_type = recorded.key_type.is_empty() || recorded.key_type == replayed.key_type;
    let rest = replayed.text.strip_prefix(&recorded.text);
    has_same_type
        && (!recorded.shows_key
            || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(" in ")))
}

fn compare(recorded: &Recording, replayed: &Recording) -> Result<(), ReplayError> {
    let (mut recorded, mut replayed) = (events(recorded), events(replayed));
    for index in 0.. {
        let (expected, actual) = (recorded.next(), replayed.next());
        let is_alike = expected.zip(actual).is_some_and(|((a, _), (b, _))| {
            a.is_like(b)
                && may_be_same(&a.target, &b.target)
                && a.other.iter().zip(&b.other).all(|(a, b)| may_be_same(a, b))
        });
        match (expected, actual) {
            (None, None) => break,
            (Some((_, a)), Some((_, b))) if is_alike && a == b => {}
            _ => {
                let words = |(entry, numbers): (&LogEntry, [Option<usize>; 2])| {
                    let numbers: Vec<_> = numbers.iter().flatten().collect();
                    if is_alike {
                        format!("{} (targets {numbers:?})", entry.summary())
                    } else {
                        entry.summary()
                    }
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
