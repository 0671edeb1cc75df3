//! The marks that the layer adds at the end of a pass: cursors, rings, and id clashes.

use egui::{Context, CursorIcon, IdMap, Stroke, StrokeKind, ViewportId};

use super::top_painter;
use crate::{
    event::PointerId,
    hit::{Flags, Place, WindowHits},
    machine::{Machine, Pointer},
};

/// The state of one window.
#[derive(Default)]
pub(crate) struct Feedback {
    /// A buffer for finding id clashes.
    seen_ids: IdMap<Place>,
}

impl Feedback {
    pub fn show(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        machine: &Machine,
        hits: &WindowHits,
        is_on_control: bool,
    ) {
        for pointer in machine.pointers_in(viewport) {
            if pointer.id == PointerId::Mouse {
                set_cursor(ctx, pointer, is_on_control);
            }
            show_hold_rings(ctx, pointer);
        }
        if cfg!(debug_assertions) {
            self.show_id_clashes(ctx, hits);
        }
    }

    fn show_id_clashes(&mut self, ctx: &Context, WindowHits { list, layers, .. }: &WindowHits) {
        self.seen_ids.clear();
        for place in list.places() {
            let id = list.entry(place).id;
            let Some(first) = self.seen_ids.insert(id, place) else { continue };
            for rect in [first, place].map(|place| list.screen_rect(place, layers)) {
                if rect.is_finite() {
                    ctx.check_for_id_clash(id.with("clash"), rect, "pointer target");
                }
            }
        }
    }
}

/// Outlines the sources on which a finger has rested long enough to drag them.
fn show_hold_rings(ctx: &Context, pointer: &Pointer) {
    for source in
        pointer.presses.iter().filter(|press| press.is_held).filter_map(|press| press.will_drag())
    {
        let color = ctx.global_style().visuals.selection.stroke.color;
        top_painter(ctx).rect(
            source.screen_rect().expand(2.0),
            4.0,
            color.gamma_multiply(0.15),
            Stroke::new(2.0, color),
            StrokeKind::Outside,
        );
    }
}

fn set_cursor(ctx: &Context, mouse: &Pointer, is_on_control: bool) {
    let cursor = match &mouse.drag {
        Some(drag) if drag.is_refused => Some(CursorIcon::NotAllowed),
        Some(drag) => drag.source.first().map(|source| {
            source
                .details
                .cursor
                .filter(|cursor| *cursor != CursorIcon::Grab)
                .unwrap_or(CursorIcon::Grabbing)
        }),
        // A drag of egui's passes over targets as if they were not there.
        None if ctx.dragged_id().is_some() => None,
        None => mouse
            .presses
            .iter()
            .find_map(|press| press.will_drag()?.details.cursor)
            .or_else(|| hover_cursor(mouse, is_on_control)),
    };
    let Some(cursor) = cursor else { return };
    ctx.output_mut(|output| {
        if matches!(
            output.cursor_icon,
            CursorIcon::Default | CursorIcon::Text | CursorIcon::Grabbing
        ) {
            output.cursor_icon = cursor;
        }
    });
}

/// The cursor of the nearest target that has one, or else the one that shows what a press would
/// drag.
fn hover_cursor(mouse: &Pointer, is_on_control: bool) -> Option<CursorIcon> {
    let source = mouse
        .path
        .iter()
        .position(|node| node.senses(Flags::DRAG) || node.details.cursor.is_some())?;
    if let Some(cursor) = mouse.path[source].details.cursor {
        return (!is_on_control
            || mouse.path[0].place.is_shape()
            || source == 0 && mouse.path[0].flags.contains(Flags::TRACKED))
        .then_some(cursor);
    }
    let (inside, source) = (&mouse.path[..=source], &mouse.path[source]);
    let on_handle = inside.iter().any(|node| node.senses(Flags::HANDLE));
    if source.flags.contains(Flags::LOCKED)
        || !on_handle && (source.flags.contains(Flags::NEEDS_HANDLE) || is_on_control)
    {
        return None;
    }
    // A source that can be clicked shows the arrow, since its labels must not offer to select their
    // text.
    let only_drags = on_handle || !inside.iter().any(|node| node.senses(Flags::CLICK));
    Some(if only_drags { CursorIcon::Grab } else { CursorIcon::Default })
}
