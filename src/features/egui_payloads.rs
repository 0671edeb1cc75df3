//! Keeps the layer's drags and egui's one payload in step.
//!
//! egui's drop zones take its payload at any release. So ours is lent to egui pass by pass, and not
//! in a pass with a release that is not meant for those zones.

use std::{any::Any, sync::Arc};

use egui::{Context, DragAndDrop, Event, Modifiers, RawInput, ViewportId, mutex::Mutex};

use crate::{
    egui_internals::drag_state,
    event::{EventKind, Input, Payload, PointerAction, PointerId},
    hit::HitList,
    input::{Amendments, ModifiedInput, release_event},
    machine::{Machine, PassReport},
};

#[derive(Default)]
pub(crate) struct EguiPayloads {
    /// The window whose pass has lent egui a payload.
    lender: Option<ViewportId>,
    /// egui's own payload, which a drag of ours follows, and the window that it came from.
    borrowed: Option<(ViewportId, Payload)>,
    /// Whether egui still had a payload when the app's UI was done, before egui cleared it.
    was_left: Option<Arc<Mutex<Option<bool>>>>,
    was_taken: bool,
    /// A release was made up to unstick egui, and must drop nothing.
    is_cancelling: bool,
}

impl EguiPayloads {
    pub fn egui_took_payload(&self) -> bool {
        self.was_taken
    }

    /// Notes whether a release is made up in this pass, which must drop nothing.
    pub fn set_cancelling(&mut self, is_cancelling: bool) {
        self.is_cancelling = is_cancelling;
    }

    pub fn amend_input(
        &mut self,
        ctx: &Context,
        input: &mut RawInput,
        amendments: &mut Amendments,
        pointer: PointerId,
        machine: &Machine,
        list: &HitList,
    ) {
        self.was_left.get_or_insert_with(|| {
            let was_left = Arc::<Mutex<Option<bool>>>::default();
            let witness = Arc::clone(&was_left);
            ctx.on_end_pass(
                "egui_pointer",
                Arc::new(move |ui| *witness.lock() = Some(DragAndDrop::has_any_payload(ui))),
            );
            was_left
        });
        let viewport = input.viewport_id;

        // egui saw the release of a quick drag before there was a payload to offer. Now that the
        // machine comes to that release, egui is shown it again.
        let resumes = lendable(machine, viewport, pointer)
            .is_some_and(|payload| list.accept_table(payload).is_some());
        let last_button = machine
            .held_actions(viewport, pointer)
            .filter(|action| {
                matches!(action, PointerAction::Press(..) | PointerAction::Release(..))
            })
            .last();
        if let Some(PointerAction::Release(pos, button)) =
            last_button.filter(|_| resumes && machine.offering(viewport).is_none())
        {
            let (is_down, now_at) = ctx.input_for(viewport, |state| {
                (state.pointer.any_down(), state.pointer.latest_pos())
            });
            if !is_down {
                amendments.insert(
                    &mut input.events,
                    0,
                    [
                        release_event(pos, button),
                        now_at.map_or(Event::PointerGone, Event::PointerMoved),
                    ],
                );
            }
        }
    }

    pub fn begin(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        pointer: PointerId,
        machine: &Machine,
        report: &PassReport,
    ) {
        let we_took_it =
            report.events().iter().filter(|event| event.kind == EventKind::DragDrop).any(|event| {
                event
                    .drag
                    .as_ref()
                    .and_then(|drag| drag.payload.as_ref())
                    .is_some_and(Payload::is_from_egui)
            });
        if we_took_it || self.is_cancelling {
            drag_state::swap_payload(ctx, DragAndDrop::default());
        }
        let is_safe = || {
            machine.offering(viewport).is_some() || !ctx.input(|input| input.pointer.any_released())
        };
        if let Some(state) =
            lendable(machine, viewport, pointer).and_then(Payload::for_egui).filter(|_| is_safe())
        {
            drag_state::swap_payload(ctx, state.clone());
            self.lender = Some(viewport);
        }
    }

    pub fn end(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        pointer: PointerId,
        machine: &Machine,
        inputs: &mut Vec<ModifiedInput>,
    ) {
        let was_left = self.was_left.as_ref().and_then(|was_left| was_left.lock().take());
        // A host that calls no hooks has not had egui clear the payload.
        let was_left = was_left.unwrap_or_else(|| DragAndDrop::has_any_payload(ctx));
        if let Some(lender) = self.lender {
            if lender == viewport {
                (self.lender, self.was_taken) = (None, !was_left);
                drag_state::swap_payload(ctx, DragAndDrop::default());
            }
            return;
        }
        let is_there = DragAndDrop::has_any_payload(ctx);
        match self.borrowed.take() {
            None if is_there => {
                let payload = Payload::from_egui();
                inputs.push((Input::Adopt(pointer, payload.clone()), Modifiers::NONE));
                self.borrowed = Some((viewport, payload));
                ctx.request_repaint();
            }
            // While the machine waits, it has yet to come to the release at which egui cleared it.
            Some((home, payload)) if home == viewport && !is_there => {
                let is_followed =
                    machine.drags().any(|(_, drag)| drag.state.payload.as_ref() == Some(&payload));
                if is_followed && (!was_left || !machine.is_waiting(viewport)) {
                    inputs.push((Input::Revoke(payload), Modifiers::NONE));
                    ctx.request_repaint();
                }
            }
            borrowed => self.borrowed = borrowed.filter(|_| is_there),
        }
    }
}

/// The payload of the pointer that egui follows.
fn lendable(machine: &Machine, viewport: ViewportId, pointer: PointerId) -> Option<&Payload> {
    machine
        .pointer(viewport, pointer)?
        .drag
        .as_ref()?
        .state
        .payload
        .as_ref()
        .filter(|payload| payload.for_egui().is_some())
}

/// Fills `payloads` with `value`, such that egui can be shown the very same value.
///
/// There are several only if one source was dragged more than once within a frame.
#[inline(never)]
pub(crate) fn fill<T: Any + Send + Sync>(ctx: &Context, payloads: &[&Payload], value: T) {
    let Some((value, for_egui)) = drag_state::share_payload(ctx, value) else { return };
    for payload in payloads {
        payload.fill(Arc::clone(&value));
        payload.keep_for_egui(for_egui.clone());
    }
}
