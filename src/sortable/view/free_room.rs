//! How far a collection reaches beyond its rows.

use egui::{Context, Rect, Response, Ui};

use crate::{
    egui_internals,
    sortable::{geometry::Mirror, group::LayoutMemory},
};

/// What the containers around a `Ui` say about its room. egui offers a `Ui` more than shows of it:
/// a window and a frame wrap their content, and a column in a row leaves the rest to the next.
pub struct ContainerBounds {
    /// The visible containers as of the last pass, in flow space.
    pub bounds: Rect,
    /// Whether taking the whole width would push a neighbour aside, or widen a floating area.
    pub is_shared: bool,
}

impl ContainerBounds {
    pub fn of(ui: &Ui, mirror: Mirror) -> Self {
        let mut this = Self { bounds: Rect::EVERYTHING, is_shared: ui.layout().is_horizontal() };
        egui_internals::for_each_container(ui, |container, last_rect| {
            let is_column = container
                .parent
                .as_ref()
                .is_some_and(|parent| parent.layout_direction.is_horizontal());
            this.is_shared |= is_column || container.is_area_ui();
            let Some(rect) = last_rect.map(|rect| mirror.rect(rect)) else { return };
            if container.has_visible_frame() || container.is_area_ui() {
                this.bounds = this.bounds.intersect(rect);
            }
            if is_column {
                this.bounds.max.x = this.bounds.max.x.min(rect.right());
            }
        });
        this
    }
}

/// Cuts `area`, which is `content` with the room after it, off at the next widget along each axis.
///
/// `scope` is the `Ui` around the rows. The widgets are those of the last pass.
pub fn end_at_next_widgets(
    ctx: &Context,
    scope: &Response,
    memory: &mut LayoutMemory,
    mirror: Mirror,
    content: Rect,
    mut area: Rect,
) -> Rect {
    let Some((own, widget_count)) = egui_internals::last_rect_and_layer_size(ctx, scope.id) else {
        return area;
    };
    let own = mirror.rect(own);
    let is_stale = memory.searched_with.replace((widget_count, own.size()))
        != Some((widget_count, own.size()));
    for axis in 0..2 {
        // Below the rows, a widget counts anywhere across the free room. Beside them, only at their
        // height.
        let across = if axis == 1 { area.width().max(own.width()) } else { own.height() };
        let distance = |rect: Rect| {
            let rect = mirror.rect(rect);
            let is_in_line = rect.min[1 - axis] < own.min[1 - axis] + across
                && rect.max[1 - axis] > own.min[1 - axis];
            Some(rect.min[axis] - own.max[axis])
                .filter(|distance| *distance > -1.0 && is_in_line && rect.is_positive())
        };
        if is_stale {
            memory.next_widgets[axis] =
                egui_internals::first_widget_after(ctx, scope.id, |rect| distance(rect).is_some());
        }
        let next = memory.next_widgets[axis]
            .and_then(|widget| egui_internals::last_rect_and_layer_size(ctx, widget));
        if let Some(distance) = next.and_then(|(rect, _)| distance(rect)) {
            area.max[axis] = area.max[axis].min(content.max[axis] + (distance - 0.5).max(0.0));
        }
    }
    area
}
