//! The marks that the layer adds at the end of a pass: cursors, rings, and id clashes.

use egui::{Context, CursorIcon, Painter, Sense, Stroke, StrokeKind, ViewportId};

use super::window::WindowState;
use crate::{
    drag::preview::top_painter,
    event::PointerId,
    hit::Flags,
    machine::{Machine, Pointer},
};

pub(super) fn show(
    ctx: &Context,
    viewport: ViewportId,
    window: &mut WindowState,
    machine: &Machine,
) {
    for pointer in machine.pointers().filter(|pointer| pointer.viewport == viewport) {
        if pointer.id == PointerId::Mouse {
            set_cursor(ctx, pointer);
        }
        for source in pointer
            .presses
            .iter()
            .filter(|press| press.is_held)
            .filter_map(|press| press.will_drag())
        {
            let (painter, color) =
                (top_painter(ctx), ctx.global_style().visuals.selection.stroke.color);
            painter.rect(
                source.screen_rect().expand(2.0),
                4.0,
                color.gamma_multiply(0.15),
                Stroke::new(2.0, color),
                StrokeKind::Outside,
            );
        }
    }
    show_focus_ring(ctx, window, machine);
    if cfg!(debug_assertions) {
        show_id_clashes(ctx, window);
    }
}

fn set_cursor(ctx: &Context, mouse: &Pointer) {
    let cursor = if let Some(drag) = &mouse.drag {
        if drag.is_refused { CursorIcon::NotAllowed } else { CursorIcon::Grabbing }
    } else {
        let Some(source) = mouse.path.iter().position(|node| node.senses(Flags::DRAG)) else {
            return;
        };
        let (inside, source) = (&mouse.path[..=source], &mouse.path[source]);
        if source.flags.contains(Flags::LOCKED) {
            return;
        }
        let on_handle = inside.iter().any(|node| node.senses(Flags::HANDLE));
        let on_control = ctx.viewport(|state| {
            state.hits.click.is_some_and(|widget| {
                widget.sense.contains(Sense::FOCUSABLE) && state.input.pointer.hover_pos().is_some()
            })
        });
        let is_bare_handle = on_handle || !inside.iter().any(|node| node.senses(Flags::CLICK));
        if !on_handle
            && (source.flags.contains(Flags::NEEDS_HANDLE) || on_control && !is_background(ctx))
        {
            return;
        }
        // Even then its labels must not offer to select their text.
        if is_bare_handle { CursorIcon::Grab } else { CursorIcon::Default }
    };
    ctx.output_mut(|output| {
        if matches!(
            output.cursor_icon,
            CursorIcon::Default | CursorIcon::Text | CursorIcon::Grabbing
        ) {
            output.cursor_icon = cursor;
        }
    });
}

/// Whether the widget under the mouse is the first of its layer, as the background of a `Scene` is.
fn is_background(ctx: &Context) -> bool {
    ctx.viewport(|state| {
        state
            .hits
            .click
            .and_then(|widget| state.prev_pass.widgets.order(widget.id))
            .is_some_and(|(_, order)| order == 0)
    })
}

fn show_focus_ring(ctx: &Context, window: &WindowState, machine: &Machine) {
    let Some(work) = window.work.as_ref().filter(|_| window.focus.is_in_use()) else { return };
    let focused = ctx.memory(egui::Memory::focused);
    // While it is in the air, its preview shows where the keyboard is.
    let is_lifted = |target| {
        machine
            .drags()
            .any(|(_, drag)| drag.state.source == Some(target) && drag.state.payload.is_some())
    };
    if let Some(stop) = work.stops.iter().find(|stop| {
        Some(stop.node) == focused && window.list.has(stop.place) && !is_lifted(stop.target)
    }) {
        let (anchor, rect) = (window.list.anchor(stop.place), window.list.rect(stop.place));
        let stroke = Stroke::new(1.5, ctx.global_style().visuals.selection.stroke.color);
        let radius = if stop.flags.contains(Flags::CIRCLE) { rect.width() / 2.0 } else { 3.0 };
        Painter::new(ctx.clone(), anchor.layer, anchor.clip.expand(2.0)).rect_stroke(
            rect,
            radius,
            stroke,
            StrokeKind::Middle,
        );
    }
}

fn show_id_clashes(ctx: &Context, window: &mut WindowState) {
    let list = &window.list;
    window.seen_ids.clear();
    for place in list.places() {
        let id = list.entry(place).id;
        if let Some(first) = window.seen_ids.insert(id, place) {
            for place in [first, place] {
                let rect = window.layers.to_screen(list.anchor(place).layer) * list.rect(place);
                if rect.is_finite() {
                    ctx.check_for_id_clash(id.with("clash"), rect, "pointer target");
                }
            }
        }
    }
}
