//! Rows whose cells another container lays out, such as an `egui::Grid`.

use egui::{Painter, Rect, Response, Sense, Shape, Ui, Vec2};

use super::free_room::{ContainerBounds, end_at_next_widgets};
use crate::{
    ResponseExt as _,
    sortable::{
        collection::{AnyResponse, Collection, Placement, RowPlan, Showing},
        geometry::{Direction, DrawnRow, Mirror},
        indicator::Indicator,
        model::Surface,
    },
};

/// Notes where a row has been drawn, and dims it if a drag carries it away.
pub fn note_row(
    collection: &mut Collection<'_>,
    plan: &RowPlan,
    rect: Rect,
    painter: &Painter,
    visuals: &egui::Visuals,
) {
    if plan.is_leaving {
        painter.rect_filled(rect, 0.0, visuals.panel_fill.gamma_multiply(0.6));
    }
    let takes_drops = collection.row_loop.takes_drops(plan, collection.dropping.has_folders);
    let geometry = &mut collection.memory.geometry;
    geometry.range =
        if geometry.rows.is_empty() { plan.row } else { geometry.range.start }..plan.row + 1;
    geometry.rows.push(DrawnRow { row: plan.row, rect, content: rect.size(), takes_drops });
}

/// The room that takes drops: `content`, and what is free below it within `room`.
pub fn area_below(
    collection: &mut Collection<'_>,
    scope: &Response,
    content: Rect,
    room: Rect,
) -> Rect {
    if !collection.needs_free_room() {
        return content;
    }
    let area = Rect::from_min_max(
        content.min,
        egui::pos2(content.right(), content.bottom().max(room.bottom())),
    );
    end_at_next_widgets(
        &scope.ctx,
        scope,
        &mut collection.memory.layout,
        Mirror::default(),
        content,
        area,
    )
}

/// Shows each row as a line of the `egui::Grid` that `ui` belongs to.
pub fn show_grid_rows(showing: Showing<'_>, ui: &mut Ui) -> AnyResponse {
    let mut collection = Collection::begin(showing, ui, Direction::Vertical, false);
    let (scope, len, start) = (ui.response(), collection.row_loop.rows.len(), ui.cursor().min);
    let room = ui
        .clip_rect()
        .intersect(ContainerBounds::of(ui, Mirror::default()).bounds.with_max_x(f32::INFINITY));
    // The grid is as wide as its widest line, which may come later.
    let right = if scope.rect.is_positive() { start.x + scope.rect.width() } else { start.x };
    collection.place_stop(&(0..len));
    for row in 0..len {
        let Some(plan) = collection.row_loop.plan(row) else { break };
        let (background, top, is_idle) = (
            ui.painter().add(Shape::Noop),
            ui.cursor().top(),
            collection.row_loop.effects.is_empty(),
        );
        // The row has no `Ui` of its own, so an empty widget marks where its cells begin.
        let first = ui.interact(
            Rect::from_min_size(ui.cursor().min, Vec2::ZERO),
            plan.id.with("cells"),
            Sense::hover(),
        );
        let ((), response) = collection.row_loop.show(&plan, |target, draw| {
            draw(Surface::Ui(ui));
            let end = ui.min_rect().right().max(right);
            ui.end_row();
            let rect = Rect::from_x_y_ranges(start.x..=end, top..=ui.cursor().top());
            ((), first.track(target.rect(rect).around_later_widgets()))
        });
        let is_selected = plan.state.is_selected;
        if is_selected
            || response.hovered()
                && is_idle
                && collection.selection_mode != crate::sortable::navigation::SelectionMode::None
        {
            ui.painter().set(
                background,
                collection.look.shape(
                    Indicator::RowBackground { rect: response.rect.shrink(1.0), is_selected },
                    ui.visuals(),
                ),
            );
        }
        note_row(&mut collection, &plan, response.rect, ui.painter(), ui.visuals());
    }
    let least =
        Rect::from_min_size(start, Vec2::new(right - start.x, 0.0).max(ui.spacing().interact_size));
    let content =
        collection.memory.geometry.rows.iter().fold(least, |all, drawn| all.union(drawn.rect));
    let area = area_below(&mut collection, &scope, content, room);
    collection.end(&Placement {
        scope: &scope,
        painter: ui.painter(),
        style: ui.style(),
        content,
        area,
    })
}
