//! Events on their way to the window of their target.

use std::ops::Range;

use egui::{Id, Rect, ViewportIdMap};

use super::Note;
use crate::{event::Event, hit::Node};

pub(crate) type EventLogs = ViewportIdMap<EventLog>;

#[derive(Default)]
pub(crate) struct EventLog {
    pub events: Vec<Event>,
    pub notes: Vec<Note>,
    /// For each event: its target's rect on screen, and who saw it, as a range of `seen_by`.
    routes: Vec<(Rect, Range<usize>)>,
    seen_by: Vec<Id>,
}

impl EventLog {
    pub fn clear(&mut self) {
        self.events.clear();
        self.notes.clear();
        self.routes.clear();
        self.seen_by.clear();
    }

    /// Sends `event` to the first target of `path`, and bubbles it along the rest.
    pub(super) fn post(&mut self, event: Event, path: &[Node]) {
        let start = self.seen_by.len();
        for node in path {
            self.seen_by.push(node.id);
            if !event.kind.bubbles() || node.details.stops & event.kind.bit() != 0 {
                break;
            }
        }
        let rect = path.first().map_or(Rect::NOTHING, Node::screen_rect);
        self.routes.push((rect, start..self.seen_by.len()));
        self.events.push(event);
    }

    /// The target of the event at `index`, and the ancestors that it bubbled to.
    pub fn seen_by(&self, index: usize) -> &[Id] {
        &self.seen_by[self.routes[index].1.clone()]
    }

    pub fn target_rect(&self, index: usize) -> Rect {
        self.routes[index].0
    }
}
