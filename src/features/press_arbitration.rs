//! Keeps egui's own widgets from acting on a press that the layer owns, and the reverse.

use egui::{Context, Id, Popup, ViewportId, text_selection::LabelSelectionState};

use super::window::WindowState;
use crate::machine::{Machine, Owner, Pointer, Reason};

/// What egui is told is being dragged, so that it hovers and drags nothing else.
fn stand_in() -> Id {
    Id::unique("egui_pointer::drag")
}

fn egui_pointer<'a>(
    machine: &'a Machine,
    viewport: ViewportId,
    window: &WindowState,
) -> Option<&'a Pointer> {
    machine.pointers().find(|pointer| {
        (pointer.viewport, pointer.id) == (viewport, window.translator.egui_pointer())
    })
}

fn is_dragging(pointer: &Pointer) -> bool {
    pointer.drag.as_ref().is_some_and(|drag| drag.state.source.is_some())
}

fn owns_press(pointer: &Pointer) -> bool {
    pointer.presses.iter().any(|press| matches!(press.drag_owner, Owner::Is(_)))
}

pub(super) fn begin(
    ctx: &Context,
    viewport: ViewportId,
    machine: &Machine,
    window: &mut WindowState,
) {
    let pointer = egui_pointer(machine, viewport, window);
    if pointer.is_some_and(is_dragging) {
        take_drag(ctx);
        ctx.set_dragged_id(stand_in());
    } else if pointer
        .is_some_and(|pointer| pointer.presses.iter().any(|press| press.will_drag().is_some()))
    {
        take_drag(ctx);
    } else if ctx.dragged_id() == Some(stand_in()) {
        ctx.stop_dragging();
    }

    // egui learns of the touch screen from the first touch, which is too late for that touch to scroll.
    let presses = pointer.into_iter().flat_map(|pointer| &pointer.presses);
    for press in presses.filter(|press| press.spent == Some(Reason::Scrolled)) {
        let Owner::Is(source) = &press.drag_owner else { continue };
        let Some(place) = window.probe(ctx, viewport).find_node(source) else { continue };
        let around = window.scroll_areas.around(ctx, window.list.anchor(place).widget);
        let (scroll_areas, dragged) = (window.scroll_areas.all(ctx), ctx.dragged_id());
        if let Some(inner) =
            around.first().filter(|_| !scroll_areas.iter().any(|area| Some(area.grip()) == dragged))
        {
            ctx.set_dragged_id(scroll_areas[*inner].grip());
        }
    }
}

/// Takes the drag from whatever egui gave it to, without that widget seeing a drag stop: a slider
/// would jump to the pointer, and a scroll area would coast.
fn take_drag(ctx: &Context) {
    ctx.set_dragged_id(stand_in());
    ctx.stop_dragging();
}

pub(super) fn end(
    ctx: &Context,
    viewport: ViewportId,
    machine: &mut Machine,
    window: &mut WindowState,
) {
    if egui_pointer(machine, viewport, window)
        .is_some_and(|pointer| is_dragging(pointer) || owns_press(pointer))
    {
        ctx.with_plugin(|labels: &mut LabelSelectionState| {
            if labels.has_selection() {
                labels.clear_selection();
            }
        });
    }

    let has_popup = Popup::is_any_open(ctx);
    if has_popup && !window.had_popup {
        for finger in machine
            .pointers_mut()
            .filter(|pointer| pointer.viewport == viewport && pointer.id.is_touch())
        {
            finger.spend_still_presses(Reason::MenuOpened);
        }
    }
    window.had_popup = has_popup;
}
