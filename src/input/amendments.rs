//! The few events that the layer adds to egui's input, and must not take for the user's.

use std::borrow::Cow;

use egui::{Event, Modifiers, PointerButton, Pos2};

/// The runs of events that were added to the input of one pass.
#[derive(Default)]
pub(crate) struct Amendments(Vec<Vec<Event>>);

impl Amendments {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn insert(
        &mut self,
        events: &mut Vec<Event>,
        index: usize,
        run: impl IntoIterator<Item = Event>,
    ) {
        let run: Vec<Event> = run.into_iter().collect();
        events.splice(index..index, run.iter().cloned());
        self.0.push(run);
    }

    /// The events without the added ones. These are searched for, since a later plugin may have moved them.
    pub fn remove_from<'a>(&self, events: &'a [Event]) -> Cow<'a, [Event]> {
        let mut events = Cow::Borrowed(events);
        for run in self.0.iter().rev() {
            if let Some(start) = events.windows(run.len()).position(|window| window == run) {
                events.to_mut().drain(start..start + run.len());
            }
        }
        events
    }
}

pub(crate) fn release_event(pos: Pos2, button: PointerButton) -> Event {
    Event::PointerButton { pos, button, pressed: false, modifiers: Modifiers::NONE }
}
