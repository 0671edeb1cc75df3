//! The retained state: hover, presses, drags and the selection. Inputs and hits go in, events come
//! out.
//!
//! It implements the [event contract](crate::manual::events), and has no `Context` and no clock.
//!
//! A drag cannot find its drop target before its source has built the payload and the zones have
//! accepted or refused it, which takes two passes. Meanwhile inputs wait in their window's queue,
//! so that their events come out in the same order however the input was cut into frames.

mod drag;
mod hover;
mod keyboard;
mod output;
mod pinch;
mod press;
mod reason;
mod report;
mod run;
mod state;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use egui::{Id, InputOptions, Modifiers, Pos2, ViewportId, ViewportIdMap};

pub(crate) use output::{EventLog, EventLogs};
pub(crate) use reason::{Note, Reason};
pub(crate) use report::{PassReport, StateFlags};
pub(crate) use state::{LiveDrag, Owner, Pointer};

use crate::{
    egui_internals::WidgetRecord,
    event::{DragId, Input, Payload, PointerAction, PointerId},
    hit::{Node, PressShare, Probe},
};
use run::Run;
use state::LastClick;

/// What the machine may ask about the last pass.
pub(crate) trait Hits {
    type Record<'a>: WidgetRecord
    where
        Self: 'a;

    fn probe(&mut self, viewport: ViewportId) -> Option<Probe<'_, Self::Record<'_>>>;

    /// How much of `path` egui's own widgets leave to a press at `pos`.
    fn press_share(&mut self, viewport: ViewportId, pos: Pos2, path: &[Node]) -> PressShare;

    /// Whether `hit` is inside a scroll area that lets fingers scroll it.
    fn swipe_scrolls(&mut self, hit: &Node) -> bool;

    /// The layer of the `Scene` that shows at `pos`, if one does.
    fn scene_at(&mut self, viewport: ViewportId, pos: Pos2) -> Option<egui::LayerId>;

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
    /// How long a finger must rest in a scroll area before it may drag, in seconds.
    pub hold_time: f64,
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
    /// This pointer's payload has not been shown to the zones yet.
    Zones(PointerId),
    /// This pointer's payload is on offer to egui's drop zones.
    EguiZones(PointerId),
}

#[derive(Clone, Default)]
struct Queue {
    inputs: VecDeque<Queued>,
    /// These are handled first, even while the others wait.
    urgent: VecDeque<Queued>,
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
        let queue = self.queues.entry(viewport).or_default();
        let inputs = if input.is_urgent() { &mut queue.urgent } else { &mut queue.inputs };
        inputs.push_back(Queued { input, modifiers, time, age: 0 });
    }

    /// Handles the window's inputs until one must wait. Returns how many of its new Escapes end the
    /// drag of a target.
    pub fn run(
        &mut self,
        hits: &mut impl Hits,
        conditions: Conditions,
        out: &mut EventLogs,
    ) -> usize {
        let viewport = conditions.viewport;
        self.pointers
            .iter_mut()
            .flat_map(|pointer| &mut pointer.presses)
            .for_each(|press| press.became_long = false);
        let mut escapes = Run::new(self, hits, conditions, out, None).drain();
        if self.queues.get(&viewport).is_some_and(|queue| !queue.inputs.is_empty()) {
            // A new drag needs two passes to build its payload and ask the zones. To find later
            // drags in the queue and prepare them in the same passes, the queue is first run on a
            // clone.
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
        for pointer in self.pointers.iter_mut().filter(|pointer| pointer.viewport == viewport) {
            if let Some(drag) = &mut pointer.drag {
                drag.delta_in_run = drag.take_delta();
            }
            for press in &mut pointer.presses {
                press.deadline = press.next_deadline(pointer.id, &conditions);
            }
        }
        escapes
    }

    /// Cancels the pointers of a window that has closed, or is minimised.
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

    pub fn pointers_in(&self, viewport: ViewportId) -> impl Iterator<Item = &Pointer> {
        self.pointers().filter(move |pointer| pointer.viewport == viewport)
    }

    pub fn pointer(&self, viewport: ViewportId, id: PointerId) -> Option<&Pointer> {
        self.pointers_in(viewport).find(|pointer| pointer.id == id)
    }

    /// The finger that `finger` is pinching with.
    pub fn pinch_partner(&self, finger: &Pointer) -> Option<&Pointer> {
        let partner = self.pointer(finger.viewport, finger.pinch.as_ref()?.partner)?;
        partner.pinch.as_ref().is_some_and(|pair| pair.partner == finger.id).then_some(partner)
    }

    pub fn drag(&self, id: DragId) -> Option<(&Pointer, &LiveDrag)> {
        self.drags().find(|(_, drag)| drag.state.id == id)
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
