//! How far a collection reaches beyond its rows.

use egui::{Rect, Ui};

/// What the containers around a `Ui` say about its room. egui offers a `Ui` more than shows of it:
/// a window and a frame wrap their content, and a column in a row leaves the rest to the next.
pub(super) struct Room {
    /// The visible containers, as of the last pass.
    pub bounds: Rect,
    /// Whether taking the whole width would push a neighbour aside, or widen a floating area.
    pub is_shared: bool,
}

impl Room {
    pub fn of(ui: &Ui) -> Self {
        let mut room = Self { bounds: Rect::EVERYTHING, is_shared: ui.layout().is_horizontal() };
        let layer = ui.layer_id();
        ui.viewport(|viewport| {
            for node in ui.stack().iter() {
                let is_column = node
                    .parent
                    .as_ref()
                    .is_some_and(|parent| parent.layout_direction.is_horizontal());
                room.is_shared |= is_column || node.is_area_ui();
                let Some(last) = viewport.prev_pass.widgets.get(node.unique_id) else { continue };
                if last.layer_id != layer {
                    break;
                }
                if node.has_visible_frame() || node.is_area_ui() {
                    room.bounds = room.bounds.intersect(last.rect);
                }
                if is_column {
                    room.bounds.max.x = room.bounds.max.x.min(last.rect.right());
                }
            }
        });
        room
    }
}
