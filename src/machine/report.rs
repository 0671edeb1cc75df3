//! What the machine has to say in one pass, indexed by target.

use egui::{Id, IdMap, Pos2, ViewportId, mutex::Mutex};

use super::{EventLog, LiveDrag, Machine, Pointer};
use crate::{
    event::{Drag, DragId, Event, Outcome, Payload, PointerId},
    hit::IdFilter,
};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct StateFlags: u32 {
        const HOVERED = 1;
        const HOVERED_WITHIN = 1 << 1;
        const PRESSED = 1 << 2;
        const DRAGGED = 1 << 3;
        const SELECTED = 1 << 4;
        const DROP_TARGET = 1 << 5;
        /// A drag is over the target, and has looked further out for its drop target.
        const PASSED_OVER = 1 << 6;
        const LIFTED = 1 << 7;
        const FOCUSED = 1 << 8;
        /// A finger on the target has just rested long enough to open a menu.
        const LONG_TOUCHED = 1 << 9;

        // These ask for work to be done when the target is registered.
        const CAPTURE_PREVIEW = 1 << 11;
        const TAKE_FOCUS = 1 << 12;

        // This is set in a response alone.
        const DISABLED = 1 << 13;
        const LOCKED = 1 << 14;
    }
}

#[derive(Clone, Copy, Default)]
struct Status {
    flags: StateFlags,
    /// The head of the target's list in `PassReport::seen`.
    first_seen: Option<u32>,
}

/// One pointer, for the inspector.
#[cfg_attr(not(feature = "inspector"), expect(dead_code))]
pub(crate) struct PointerState {
    pub id: PointerId,
    pub pos: Option<Pos2>,
    pub path: Vec<Id>,
    /// Each press has its button, its owner, and whether it is spent.
    pub presses: Vec<(egui::PointerButton, Option<Id>, bool)>,
}

#[derive(Default)]
pub(crate) struct PassReport {
    pub log: EventLog,
    pub drags: Vec<Drag>,
    pub selection: Option<Id>,
    pub focus_request: Option<Id>,
    /// The id under which egui knew the focused target's focus as the pass began.
    pub focused_node: Option<Id>,
    /// The pointers are described only while something records.
    pub pointers: Vec<PointerState>,
    /// The payloads that sources are to build in this pass.
    pub payloads_to_build: Vec<(Id, Payload)>,
    /// The targets that a payload is over, each with the time since which it has been.
    pub entered_at: Vec<(Id, f64)>,
    /// How far canvases are to move their views in this pass.
    pub edge_pans: Vec<(Id, egui::Vec2)>,
    /// The drops that a zone gets now, since it took another in their own pass.
    pub late_drops: Vec<Event>,
    /// The drops that are to be late ones in the next pass.
    pub put_off_drops: Mutex<Vec<Event>>,
    status: IdMap<Status>,
    /// Linked lists of the events that each target saw: an event's index, and the next link.
    seen: Vec<(u32, Option<u32>)>,
    filter: IdFilter,
}

impl PassReport {
    /// Forgets the last pass, but for the drops that were put off in it.
    pub fn clear(&mut self, late_drops: Vec<Event>) {
        self.log.clear();
        self.drags.clear();
        self.pointers.clear();
        self.payloads_to_build.clear();
        self.edge_pans.clear();
        self.entered_at.clear();
        self.status.clear();
        self.seen.clear();
        self.filter = IdFilter::default();
        for drop in &late_drops {
            self.mark(drop.target, StateFlags::empty());
        }
        self.late_drops = late_drops;
    }

    fn status_mut(&mut self, id: Id) -> &mut Status {
        self.filter.insert(id);
        self.status.entry(id).or_default()
    }

    pub fn mark(&mut self, id: Id, flags: StateFlags) {
        self.status_mut(id).flags |= flags;
    }

    /// Takes the window's events out of `log`, and notes what the machine holds.
    pub fn fill(&mut self, machine: &Machine, viewport: ViewportId, log: &mut EventLog) {
        for index in (0..log.events.len()).rev() {
            for id in log.seen_by(index) {
                let link = self.seen.len() as u32;
                let next = self.status_mut(*id).first_seen.replace(link);
                self.seen.push((index as u32, next));
            }
        }
        std::mem::swap(&mut self.log, log);

        self.selection = machine.selection();
        if let Some(id) = self.selection {
            self.mark(id, StateFlags::SELECTED);
        }
        for (home, source, payload) in machine.payloads() {
            if let Some(source) = source.filter(|_| home == viewport && payload.awaits_source()) {
                self.mark(source, StateFlags::empty());
                self.payloads_to_build.push((source, payload.clone()));
            }
        }
        for (pointer, drag) in machine.drags() {
            self.add_drag(drag, pointer.viewport == viewport);
        }
        for pointer in machine.pointers_in(viewport) {
            self.add_pointer(pointer);
        }
    }

    fn add_drag(&mut self, drag: &LiveDrag, is_home: bool) {
        // Only the source's window uses up the distance moved.
        let delta = if is_home { drag.delta_in_run } else { drag.state.delta };
        self.drags.push(Drag { delta, ..drag.state.clone() });
        if let Some(source) = drag.state.source {
            self.mark(source, StateFlags::DRAGGED);
        }
        for (id, time) in &drag.entered_at {
            self.mark(*id, StateFlags::empty());
            self.entered_at.push((*id, *time));
        }
        for node in drag.zone_path.iter().take(drag.zone.unwrap_or(usize::MAX)) {
            self.mark(node.id, StateFlags::PASSED_OVER);
        }
        if let Some(zone) = drag.drop_target() {
            self.mark(zone.id, StateFlags::DROP_TARGET);
        }
    }

    fn add_pointer(&mut self, pointer: &Pointer) {
        let mut within = StateFlags::HOVERED_WITHIN;
        within.set(
            StateFlags::LONG_TOUCHED,
            pointer.id.is_touch() && pointer.presses.iter().any(|press| press.became_long),
        );
        for (index, node) in pointer.path.iter().enumerate() {
            self.mark(node.id, if index == 0 { within | StateFlags::HOVERED } else { within });
        }
        for owner in pointer.presses.iter().filter_map(|press| press.owner.first()) {
            self.mark(owner.id, StateFlags::PRESSED);
        }
    }

    /// A copy that tells the same state, and that nothing has happened.
    pub fn without_events(&self) -> Self {
        let still = |drag: &Drag| Drag { delta: egui::Vec2::ZERO, ..drag.clone() };
        let status = self
            .status
            .iter()
            .map(|(id, status)| (*id, Status { first_seen: None, ..*status }))
            .collect();
        Self {
            drags: self.drags.iter().map(still).collect(),
            selection: self.selection,
            status,
            filter: self.filter,
            ..Self::default()
        }
    }

    pub fn describe_pointers(&mut self, machine: &Machine) {
        self.pointers.extend(machine.pointers().map(|pointer| {
            PointerState {
                id: pointer.id,
                pos: pointer.in_window.then_some(pointer.pos),
                path: pointer.path.iter().map(|node| node.id).collect(),
                presses: pointer
                    .presses
                    .iter()
                    .map(|press| {
                        (
                            press.button,
                            press.owner.first().map(|node| node.id),
                            press.spent.is_some(),
                        )
                    })
                    .collect(),
            }
        }));
    }

    /// Returns false for nearly all targets that the report says nothing about, and for no others.
    #[inline(always)]
    pub fn may_mention(&self, id: Id) -> bool {
        self.filter.may_contain(id)
    }

    pub fn flags(&self, id: Id) -> Option<StateFlags> {
        self.status.get(&id).map(|status| status.flags)
    }

    pub fn events(&self) -> &[Event] {
        &self.log.events
    }

    pub fn events_seen_by(&self, id: Id) -> impl Iterator<Item = &Event> {
        let link = |index: Option<u32>| Some(self.seen[index? as usize]);
        let first = link(self.status.get(&id).and_then(|status| status.first_seen));
        std::iter::successors(first, move |(_, next)| link(*next))
            .map(|(index, _)| &self.log.events[index as usize])
    }

    /// How a drag that is over has ended. One that left no event in this window counts as missed.
    pub fn outcome_of(&self, drag: DragId) -> Outcome {
        let mut states = self.events().iter().filter_map(|event| event.drag.as_ref());
        states
            .find_map(|state| state.outcome.filter(|_| state.id == drag))
            .unwrap_or(Outcome::Missed)
    }
}
