//! Keeps egui's own widgets from acting on a press that the layer owns, and the reverse.

use egui::{Context, Popup, Pos2, text_selection::LabelSelectionState};

use super::LastProbe;
use crate::{
    egui_internals::{ScrollAreas, drag_state, rivals},
    event::Input,
    hit::{Node, PressShare},
    machine::{Owner, Pointer, Reason},
};

/// The state of one window.
#[derive(Default)]
pub(crate) struct PressArbitration {
    had_popup: bool,
}

/// How much of `path` egui's own widgets leave to a press at `pos`.
pub(crate) fn share(probe: &mut LastProbe<'_>, pos: Pos2, path: &[Node]) -> PressShare {
    let rivals = rivals::at(probe.record, probe.layers, pos);
    PressShare::of(probe, path, rivals)
}

/// Tells egui, before the app's UI runs, who has the drag of the pointer that it follows.
pub(crate) fn begin(
    ctx: &Context,
    pointer: Option<&Pointer>,
    probe: &mut LastProbe<'_>,
    scroll_areas: &mut ScrollAreas,
) {
    let presses = || pointer.into_iter().flat_map(|pointer| &pointer.presses);
    if pointer.is_some_and(Pointer::drags_a_target) {
        drag_state::hold_drag(ctx);
    } else if presses().any(|press| press.will_drag().is_some()) {
        drag_state::take_drag(ctx);
    } else {
        drag_state::release_drag(ctx);
    }

    // egui learns of the touch screen from the first touch, which is too late for that touch to scroll.
    for press in presses().filter(|press| press.spent == Some(Reason::Scrolled)) {
        if let Owner::Is(source) = &press.drag_owner
            && let Some(place) = probe.find_node(source)
        {
            scroll_areas.give_drag_to_area_around(ctx, probe.list.anchor(place).widget);
        }
    }
}

impl PressArbitration {
    /// Follows the app's UI. Returns an input that must come before those of the next pass.
    pub fn end(&mut self, ctx: &Context, pointer: Option<&Pointer>) -> Option<Input> {
        if pointer.is_some_and(Pointer::belongs_to_a_source) {
            ctx.with_plugin(|labels: &mut LabelSelectionState| {
                if labels.has_selection() {
                    labels.clear_selection();
                }
            });
        }
        let has_popup = Popup::is_any_open(ctx);
        (!std::mem::replace(&mut self.had_popup, has_popup) && has_popup)
            .then_some(Input::MenuOpened)
    }
}
