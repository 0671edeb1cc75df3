//! Keeps the layer's drags and egui's one payload in step.
//!
//! egui's drop zones take its payload at any release. So ours is lent to egui pass by pass, and not
//! in a pass with a release that is not meant for those zones.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use egui::{Context, DragAndDrop, Event, Modifiers, RawInput, ViewportId};

use super::window::WindowState;
use crate::{
    drag::bridge,
    event::{EventKind, Input, Payload, PointerAction},
    machine::Machine,
};

#[derive(Default)]
pub(super) struct EguiPayloads {
    /// The window whose pass has lent egui a payload.
    lender: Option<ViewportId>,
    /// egui's own payload, which a drag of ours follows, and the window that it came from.
    borrowed: Option<(ViewportId, Payload)>,
    /// Whether egui still had a payload when the app's UI was done, before egui cleared it.
    was_left: Option<Arc<AtomicBool>>,
    was_taken: bool,
    /// A release was made up to unstick egui, and must drop nothing.
    is_cancelling: bool,
}

impl EguiPayloads {
    pub fn egui_took_payload(&self) -> bool {
        self.was_taken
    }

    pub fn amend_input(
        &mut self,
        ctx: &Context,
        input: &mut RawInput,
        machine: &Machine,
        window: &WindowState,
    ) {
        self.was_left.get_or_insert_with(|| {
            let was_left = Arc::new(AtomicBool::new(false));
            let witness = Arc::clone(&was_left);
            ctx.on_end_pass(
                "egui_pointer",
                Arc::new(move |ui| {
                    witness.store(DragAndDrop::has_any_payload(ui), Ordering::Relaxed);
                }),
            );
            was_left
        });
        let (viewport, pointer) = (input.viewport_id, window.translator.egui_pointer());
        self.is_cancelling = bridge::release_stuck_buttons(ctx, input, pointer);

        // egui saw the release of a quick drag before there was a payload to offer. Now that the
        // machine comes to that release, egui is shown it again.
        let resumes = lendable(machine, viewport, window)
            .is_some_and(|payload| window.list.accept_table(payload).is_some());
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
                input.events.splice(
                    0..0,
                    [
                        bridge::release_event(pos, button),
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
        machine: &Machine,
        window: &WindowState,
    ) {
        let we_took_it =
            window.frame.log.events.iter().filter(|event| event.kind == EventKind::DragDrop).any(
                |event| {
                    event
                        .drag
                        .as_ref()
                        .and_then(|drag| drag.payload.as_ref())
                        .is_some_and(Payload::is_from_egui)
                },
            );
        if we_took_it || self.is_cancelling {
            bridge::swap(ctx, DragAndDrop::default());
        }
        let is_safe = || {
            machine.offering(viewport).is_some() || !ctx.input(|input| input.pointer.any_released())
        };
        if let Some(state) =
            lendable(machine, viewport, window).and_then(Payload::for_egui).filter(|_| is_safe())
        {
            bridge::swap(ctx, state.clone());
            self.lender = Some(viewport);
        }
    }

    pub fn end(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        machine: &mut Machine,
        window: &WindowState,
    ) {
        let was_left =
            self.was_left.as_ref().is_none_or(|was_left| was_left.load(Ordering::Relaxed));
        if let Some(lender) = self.lender {
            if lender == viewport {
                (self.lender, self.was_taken) = (None, !was_left);
                bridge::swap(ctx, DragAndDrop::default());
            }
            return;
        }
        let is_there = DragAndDrop::has_any_payload(ctx);
        match self.borrowed.take() {
            None if is_there => {
                let payload = Payload::from_egui();
                machine.push(
                    viewport,
                    Input::Adopt(window.translator.egui_pointer(), payload.clone()),
                    Modifiers::NONE,
                    ctx.time(),
                );
                self.borrowed = Some((viewport, payload));
                ctx.request_repaint();
            }
            // While the machine waits, it has yet to come to the release at which egui cleared it.
            Some((home, payload)) if home == viewport && !is_there => {
                if (!was_left || !machine.is_waiting(viewport))
                    && machine.revoke(&payload, ctx.time())
                {
                    ctx.request_repaint();
                }
            }
            borrowed => self.borrowed = borrowed.filter(|_| is_there),
        }
    }
}

/// The payload of the pointer that egui follows.
fn lendable<'a>(
    machine: &'a Machine,
    viewport: ViewportId,
    window: &WindowState,
) -> Option<&'a Payload> {
    let (_, drag) = machine.drags().find(|(pointer, _)| {
        (pointer.viewport, pointer.id) == (viewport, window.translator.egui_pointer())
    })?;
    drag.state.payload.as_ref().filter(|payload| payload.for_egui().is_some())
}
