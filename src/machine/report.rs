//! What the machine has to say in one pass, indexed by target.

use std::{mem::ManuallyDrop, sync::Arc};

use egui::{Id, IdMap, Pos2, ViewportId};

use crate::{
    event::{Drag, Event, Payload, PointerId},
    hit::{Flags, IdFilter},
    machine::{EventLog, Machine},
};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct StateFlags: u32 {
        const HOVERED = 1;
        const HOVERED_WITHIN = 1 << 1;
        const PRESSED = 1 << 2;
        const DRAGGED = 1 << 3;
        const SELECTED = 1 << 4;
        const DROP_TARGET = 1 << 5;
        /// A drag is over it, and has looked further out for its drop target.
        const PASSED_OVER = 1 << 6;
        const LIFTED = 1 << 7;
        const FOCUSED = 1 << 8;
        /// A finger on it has just rested long enough to open a menu.
        const LONG_TOUCHED = 1 << 9;

        // Work to be done when it is registered.
        const BUILD_PAYLOAD = 1 << 10;
        const CAPTURE_PREVIEW = 1 << 11;
        const TAKE_FOCUS = 1 << 12;

        // Set in a response alone.
        const DISABLED = 1 << 13;
    }
}

#[derive(Clone, Copy, Default)]
struct Status {
    state: StateFlags,
    /// The head of its list in `Frame::seen`.
    first_seen: Option<u32>,
}

/// One pointer, for the inspector.
#[cfg_attr(not(feature = "inspector"), expect(dead_code))]
pub(crate) struct PointerState {
    pub id: PointerId,
    pub pos: Option<Pos2>,
    pub path: Vec<Id>,
    /// Each with its owner, and whether it is spent.
    pub presses: Vec<(egui::PointerButton, Option<Id>, bool)>,
}

#[derive(Default)]
pub(crate) struct PassReport {
    pub(super) log: EventLog,
    pub(crate) drags: Vec<Drag>,
    pub(crate) selection: Option<Id>,
    pub(super) focus_request: Option<Id>,
    /// Filled only while something records.
    pub(crate) pointers: Vec<PointerState>,
    /// The payloads that sources are to build in this pass.
    pub(super) orders: Vec<(Id, Payload)>,
    status: IdMap<Status>,
    /// Linked lists of the events that each target saw: an event's index, and the next link.
    seen: Vec<(u32, Option<u32>)>,
    filter: IdFilter,
}

impl PassReport {
    pub(super) fn clear(&mut self) {
        self.log.clear();
        self.drags.clear();
        self.pointers.clear();
        self.orders.clear();
        self.status.clear();
        self.seen.clear();
        self.filter = IdFilter::default();
    }

    fn status_mut(&mut self, id: Id) -> &mut Status {
        self.filter.insert(id);
        self.status.entry(id).or_default()
    }

    pub(super) fn mark(&mut self, id: Id, state: StateFlags) {
        self.status_mut(id).state |= state;
    }

    /// Indexes `mail`, and notes what the machine holds.
    pub(super) fn fill(
        &mut self,
        machine: &mut Machine,
        viewport: ViewportId,
        long_touch: impl Fn(&crate::machine::Pointer) -> bool,
    ) {
        let log = std::mem::take(&mut self.log);
        for index in (0..log.events.len()).rev() {
            for id in log.seen_by(index) {
                let link = self.seen.len() as u32;
                let next = self.status_mut(*id).first_seen.replace(link);
                self.seen.push((index as u32, next));
            }
        }
        self.log = log;

        self.selection = machine.selection();
        if let Some(id) = self.selection {
            self.mark(id, StateFlags::SELECTED);
        }
        for (_, source, payload) in machine
            .payloads()
            .filter(|(home, _, payload)| *home == viewport && payload.awaits_source())
        {
            if let Some(source) = source {
                self.mark(source, StateFlags::BUILD_PAYLOAD);
                self.orders.push((source, payload.clone()));
            }
        }
        for pointer in machine.pointers_mut() {
            if let Some(drag) = &mut pointer.drag {
                // Only the source's window uses up the distance moved.
                self.drags.push(if pointer.viewport == viewport {
                    drag.report()
                } else {
                    drag.state.clone()
                });
                if let Some(source) = drag.state.source {
                    self.mark(source, StateFlags::DRAGGED);
                }
                for (index, node) in drag
                    .zone_path
                    .iter()
                    .enumerate()
                    .take(drag.zone.map_or(usize::MAX, |zone| zone + 1))
                {
                    self.mark(
                        node.id,
                        if drag.zone == Some(index) {
                            StateFlags::DROP_TARGET
                        } else {
                            StateFlags::PASSED_OVER
                        },
                    );
                }
            }
            if pointer.viewport != viewport {
                continue;
            }
            let within = if long_touch(pointer) {
                StateFlags::HOVERED_WITHIN | StateFlags::LONG_TOUCHED
            } else {
                StateFlags::HOVERED_WITHIN
            };
            for (index, node) in pointer.path.iter().enumerate() {
                self.mark(node.id, if index == 0 { within | StateFlags::HOVERED } else { within });
            }
            for owner in pointer.presses.iter().filter_map(|press| press.owner.first()) {
                self.mark(owner.id, StateFlags::PRESSED);
            }
        }
    }

    pub(super) fn describe_pointers(&mut self, machine: &Machine) {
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

    fn state(&self, id: Id) -> Option<StateFlags> {
        self.status.get(&id).map(|status| status.state)
    }

    pub(super) fn events_seen_by(&self, id: Id) -> impl Iterator<Item = &Event> {
        let link = |index: Option<u32>| Some(self.seen[index? as usize]);
        let first = link(self.status.get(&id).and_then(|status| status.first_seen));
        std::iter::successors(first, move |(_, next)| link(*next))
            .map(|(index, _)| &self.log.events[index as usize])
    }
}

/// What is going on with one target. It fits in two registers.
#[derive(Clone, Default)]
pub(super) struct TargetState {
    pub flags: StateFlags,
    /// Absent if nothing is. `Arc`'s own destructor takes its address, which would force every
    /// response out of registers, so it is dropped by hand.
    frame: ManuallyDrop<Option<Arc<PassReport>>>,
}

impl TargetState {
    pub fn of(frame: &Arc<PassReport>, id: Id) -> Self {
        let state = frame.state(id);
        Self {
            flags: state.unwrap_or_default(),
            frame: ManuallyDrop::new(state.map(|_| Arc::clone(frame))),
        }
    }

    #[inline(always)]
    pub fn frame(&self) -> Option<&PassReport> {
        self.frame.as_deref()
    }
}

impl Drop for TargetState {
    #[inline(always)]
    fn drop(&mut self) {
        #[cold]
        #[inline(never)]
        fn release(_: Arc<PassReport>) {}

        if let Some(frame) = self.frame.take() {
            release(frame);
        }
    }
}

/// What it takes to answer a target, wherever it is registered.
#[derive(Clone, Default)]
pub(super) struct PassInfo {
    pub frame: Arc<PassReport>,
    /// Tells this pass from all others, in any context.
    pub pass: u64,
    /// Whether there are payloads to judge.
    pub has_payloads: bool,
    /// Whether the keyboard or a screen reader is in use, so that every target must tell egui about itself.
    pub needs_focus_info: bool,
}

impl PassInfo {
    #[inline]
    pub fn state(&self, id: Id) -> Option<StateFlags> {
        if self.frame.filter.may_contain(id) { self.frame.state(id) } else { None }
    }

    /// Whether registering this target surely takes no more than a push.
    #[inline]
    pub fn is_plain(&self, id: Id, flags: Flags, is_shape: bool) -> bool {
        !(self.frame.filter.may_contain(id)
            || self.needs_focus_info && (!is_shape || flags.contains(Flags::FOCUSABLE)))
    }

    /// The pass, if it has payloads to judge, or zero.
    #[inline]
    pub fn asked_in(&self) -> u64 {
        if self.has_payloads { self.pass } else { 0 }
    }
}
