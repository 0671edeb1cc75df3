//! The few changes that the layer makes to egui's input, and must not take for the user's.

use std::borrow::Cow;

use egui::{Event, Modifiers, PointerButton, Pos2};

/// The changes to the input of one pass.
#[derive(Default)]
pub(crate) struct Amendments {
    added: Vec<Vec<Event>>,
    /// Each event that egui sees, with the true one that it stands for.
    replaced: Vec<[Event; 2]>,
}

impl Amendments {
    pub fn clear(&mut self) {
        self.added.clear();
        self.replaced.clear();
    }

    pub fn insert(
        &mut self,
        events: &mut Vec<Event>,
        index: usize,
        run: impl IntoIterator<Item = Event>,
    ) {
        let run: Vec<Event> = run.into_iter().collect();
        events.splice(index..index, run.iter().cloned());
        self.added.push(run);
    }

    pub fn replace(&mut self, event: &mut Event, stand_in: Event) {
        self.replaced.push([stand_in.clone(), std::mem::replace(event, stand_in)]);
    }

    /// The events as they came from the user.
    pub fn undo<'a>(&self, events: &'a [Event]) -> Cow<'a, [Event]> {
        let (mut events, mut start) = (self.remove_from(events), 0);
        for [stand_in, true_event] in &self.replaced {
            if let Some(offset) = events[start..].iter().position(|event| event == stand_in) {
                events.to_mut()[start + offset] = true_event.clone();
                start += offset + 1;
            }
        }
        events
    }

    /// The events without the added ones. These are searched for, since a later plugin may have
    /// moved them.
    pub fn remove_from<'a>(&self, events: &'a [Event]) -> Cow<'a, [Event]> {
        let mut events = Cow::Borrowed(events);
        for run in self.added.iter().rev() {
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
