//! The retained state: hover, presses, drags and the selection. Inputs and hits go in, events come out.
//!
//! It implements the [event contract](crate::manual::events), and has no `Context` and no clock.
//!
//! A drag cannot find its drop target before its source has built the payload and the targets have
//! judged it, which takes two passes. Meanwhile inputs wait in their window's queue, so that their
//! events come out in the same order however the input was cut into frames.

mod drag;
mod hover;
mod keyboard;
mod output;
mod press;
mod reason;
mod run;
mod state;

use std::collections::VecDeque;

use egui::{Id, InputOptions, Modifiers, Pos2, ViewportId, ViewportIdMap};

pub(crate) use output::{EventLog, EventLogs};
pub(crate) use reason::{Note, Reason};
pub(crate) use state::{LiveDrag, Owner, Pointer};

use crate::{
    event::{Input, Payload, PointerAction, PointerId},
    hit::{Node, PassRecord, PressShare, Probe},
};
use run::Run;
use state::LastClick;

/// What the machine may ask about the last pass.
pub(crate) trait Hits {
    type Record<'a>: PassRecord
    where
        Self: 'a;

    fn probe(&mut self, viewport: ViewportId) -> Option<Probe<'_, Self::Record<'_>>>;

    /// How much of `path` egui's own widgets leave to a press at `pos`.
    fn claim(&mut self, viewport: ViewportId, pos: Pos2, path: &[Node]) -> PressShare;

    /// Whether `hit` is inside a scroll area that can scroll.
    fn scrolls(&mut self, hit: &Node) -> bool;

    /// The window under a position given in `viewport`, and the position there. `exit` is where
    /// the pointer was just after `viewport` said that it had left.
    fn window_at(
        &mut self,
        viewport: ViewportId,
        pos: Pos2,
        exit: Option<Pos2>,
    ) -> (ViewportId, Pos2);
}

/// What holds for one run of the machine.
#[derive(Clone, Copy)]
pub(crate) struct Conditions {
    pub viewport: ViewportId,
    pub options: InputOptions,
    /// Whether to give reasons for events that did not happen.
    pub explain: bool,
    /// The pointer whose release egui sees in this pass, so that its drop zones may take a payload.
    pub egui_release: Option<PointerId>,
    /// Whether one of egui's drop zones took the payload in the last pass.
    pub egui_took_payload: bool,
}

#[derive(Clone, Debug)]
struct Queued {
    input: Input,
    modifiers: Modifiers,
    time: f64,
    /// How many passes it has waited.
    age: u8,
}

/// Why a queue is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wait {
    /// This pointer's payload is not judged yet.
    Zones(PointerId),
    /// This pointer's payload is on offer to egui's drop zones.
    EguiZones(PointerId),
}

#[derive(Clone, Default)]
struct Queue {
    inputs: VecDeque<Queued>,
    wait: Option<Wait>,
    /// The time and modifiers of the input that had to wait.
    resume_at: (f64, Modifiers),
}

/// A payload for a drag that the held inputs are going to start.
#[derive(Clone)]
struct PendingDrag {
    viewport: ViewportId,
    source: Option<Id>,
    payload: Payload,
}

#[derive(Clone, Default)]
pub(crate) struct Machine {
    /// Oldest first.
    #[expect(clippy::vec_box, reason = "each is taken out and put back for every input")]
    pointers: Vec<Box<Pointer>>,
    queues: ViewportIdMap<Queue>,
    selection: Option<Node>,
    /// One for each kind of pointer.
    last_clicks: Vec<LastClick>,
    click_total: u64,
    drag_total: u64,
    pending: Vec<PendingDrag>,
    /// Buffers for paths.
    spare: [Vec<Node>; 2],
}

impl Machine {
    pub fn push(&mut self, viewport: ViewportId, input: Input, modifiers: Modifiers, time: f64) {
        self.queues.entry(viewport).or_default().inputs.push_back(Queued {
            input,
            modifiers,
            time,
            age: 0,
        });
    }

    pub fn push_first(&mut self, viewport: ViewportId, input: Input, time: f64) {
        self.queues.entry(viewport).or_default().inputs.push_front(Queued {
            input,
            modifiers: Modifiers::NONE,
            time,
            age: 0,
        });
    }

    /// Handles the window's inputs until one must wait. Returns how many of its new Escapes end a drag.
    pub fn run(
        &mut self,
        hits: &mut impl Hits,
        conditions: Conditions,
        out: &mut EventLogs,
    ) -> usize {
        let viewport = conditions.viewport;
        let mut escapes = Run::new(self, hits, conditions, out, None).drain();
        if self.queues.get(&viewport).is_some_and(|queue| !queue.inputs.is_empty()) {
            // Play the held inputs on a copy, so that all drags among them can wait side by side.
            let mut starts = Vec::new();
            let conditions = Conditions { explain: false, egui_release: None, ..conditions };
            escapes += Run::new(
                &mut self.clone(),
                hits,
                conditions,
                &mut EventLogs::default(),
                Some(&mut starts),
            )
            .drain();
            self.pending.extend(starts);
        } else {
            self.pending.retain(|pending| pending.viewport != viewport);
        }
        for queued in self.queues.get_mut(&viewport).into_iter().flat_map(|queue| &mut queue.inputs)
        {
            queued.age = queued.age.saturating_add(1);
        }
        escapes
    }

    /// Cancels the pointers of a window that has closed.
    pub fn close(
        &mut self,
        hits: &mut impl Hits,
        conditions: Conditions,
        time: f64,
        out: &mut EventLogs,
    ) {
        let viewport = conditions.viewport;
        self.queues.remove(&viewport);
        self.push(viewport, Input::FocusLost, Modifiers::NONE, time);
        self.run(hits, conditions, out);
        self.queues.remove(&viewport);
        self.pointers.retain(|pointer| pointer.viewport != viewport);
    }

    /// Ends the drag that follows a payload which egui no longer has. Returns whether there was one.
    pub fn revoke(&mut self, payload: &Payload, time: f64) -> bool {
        let found = self.pointers.iter_mut().find_map(|pointer| {
            let state = &mut pointer.drag.as_mut()?.state;
            // At once, so that a release which is still waiting drops nothing.
            state.payload.take_if(|own| own == payload).map(|_| (pointer.viewport, state.id))
        });
        found
            .map(|(viewport, drag)| {
                self.push(viewport, Input::CancelDrag(drag), Modifiers::NONE, time);
            })
            .is_some()
    }

    pub fn is_waiting(&self, viewport: ViewportId) -> bool {
        self.queues.get(&viewport).is_some_and(|queue| queue.wait.is_some())
    }

    /// The pointer whose payload is on offer to egui's drop zones.
    pub fn offering(&self, viewport: ViewportId) -> Option<PointerId> {
        match self.queues.get(&viewport)?.wait? {
            Wait::EguiZones(pointer) => Some(pointer),
            Wait::Zones(_) => None,
        }
    }

    /// The actions of `pointer` that are waiting, oldest first.
    pub fn held_actions(
        &self,
        viewport: ViewportId,
        pointer: PointerId,
    ) -> impl Iterator<Item = PointerAction> {
        let inputs = self.queues.get(&viewport).into_iter().flat_map(|queue| &queue.inputs);
        inputs.filter_map(move |queued| match queued.input {
            Input::Pointer(id, action) if id == pointer => Some(action),
            _ => None,
        })
    }

    pub fn pointers(&self) -> impl Iterator<Item = &Pointer> {
        self.pointers.iter().map(|pointer| &**pointer)
    }

    pub fn pointers_mut(&mut self) -> impl Iterator<Item = &mut Pointer> {
        self.pointers.iter_mut().map(|pointer| &mut **pointer)
    }

    pub fn drags(&self) -> impl Iterator<Item = (&Pointer, &LiveDrag)> {
        self.pointers().filter_map(|pointer| Some((pointer, pointer.drag.as_ref()?)))
    }

    pub fn selection(&self) -> Option<Id> {
        self.selection.map(|node| node.id)
    }

    /// The payloads of live drags and of those about to start, each with its source.
    pub fn payloads(&self) -> impl Iterator<Item = (ViewportId, Option<Id>, &Payload)> {
        let live = self.drags().filter_map(|(pointer, drag)| {
            Some((pointer.viewport, drag.state.source, drag.state.payload.as_ref()?))
        });
        live.chain(
            self.pending.iter().map(|pending| (pending.viewport, pending.source, &pending.payload)),
        )
    }
}
