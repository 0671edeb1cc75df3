//! The rows of an `egui_extras` table, and the cells of its header, as collections.

use std::sync::Arc;

use egui::{Rect, Response, vec2};
use egui_extras::{TableBody, TableRow};

use super::{
    cells::{area_below, note_row},
    free_room::ContainerBounds,
};
use crate::{
    ResponseExt as _, egui_internals,
    sortable::{
        collection::{AnyResponse, Collection, Placement, Showing},
        geometry::{Direction, Mirror},
        model::Surface,
        options::Heights,
    },
};

pub fn show_table(showing: Showing<'_>, mut body: TableBody<'_>) -> AnyResponse {
    let ui = body.ui_mut();
    let mut collection = Collection::begin(showing, ui, Direction::Vertical, false);
    let (scope, painter, style, room) = (
        ui.response(),
        ui.painter().clone(),
        Arc::clone(ui.style()),
        ui.available_rect_before_wrap(),
    );
    let bounds = ContainerBounds::of(ui, Mirror::default()).bounds;
    let (heights, len, default_height) = (
        collection.layout.heights.take(),
        collection.row_loop.rows.len(),
        style.spacing.interact_size.y,
    );
    let each: Vec<f32> = match &heights {
        Some(Heights::Each) => {
            (0..len).map(|row| collection.row_loop.rows.reader.height(row)).collect()
        }
        _ => Vec::new(),
    };
    // The table tells which rows are in sight only by asking for them.
    let shown_before = std::mem::take(&mut collection.memory.geometry.range);
    let far_stop = collection.place_stop(&shown_before);

    let show_row = |mut row: TableRow<'_, '_>| {
        let Some(plan) = collection.row_loop.plan(row.index()) else { return };
        row.set_selected(plan.state.is_selected);
        let ((), response) = collection.row_loop.show(&plan, |target, draw| {
            draw(Surface::TableRow(&mut row));
            if row.col_index() == 0 {
                row.col(|_| {});
            }
            ((), as_of_this_pass(row.response(), room.width(), painter.clip_rect()).track(target))
        });
        note_row(&mut collection, &plan, response.rect, &painter, &style.visuals);
    };
    match heights {
        Some(Heights::Each) => body.heterogeneous_rows(each.iter().copied(), show_row),
        Some(Heights::Same(height)) => body.rows(height, len, show_row),
        None => body.rows(default_height, len, show_row),
    }

    let stop =
        far_stop.or(collection.memory.cursor.has_focus.then_some(collection.row_loop.style.stop));
    if let Some(row) = stop.filter(|row| !collection.memory.geometry.range.contains(row)) {
        stand_in(&mut collection, &scope, row, &each);
    }
    let least = Rect::from_min_size(
        room.min,
        vec2(if len == 0 { room.width() } else { 0.0 }, default_height),
    );
    let geometry = &collection.memory.geometry;
    let mut content = geometry.rows.iter().fold(least, |all, drawn| all.union(drawn.rect));
    if geometry.range.end < len {
        content.max.y = content.max.y.max(painter.clip_rect().bottom()) + default_height;
    }
    let area = area_below(
        &mut collection,
        &scope,
        content,
        room.intersect(painter.clip_rect()).intersect(bounds),
    );
    collection.end(&Placement { scope: &scope, painter: &painter, style: &style, content, area })
}

/// A table draws no row that is out of sight, so an empty target keeps that row's focus, and is
/// scrolled to.
fn stand_in(collection: &mut Collection<'_>, scope: &Response, row: usize, heights: &[f32]) {
    let (Some(&first), Some(&last)) =
        (collection.memory.geometry.rows.first(), collection.memory.geometry.rows.last())
    else {
        return;
    };
    let told = |rows: std::ops::Range<usize>| {
        heights.get(rows).map_or(0.0, |heights| heights.iter().sum::<f32>())
    };
    // This is all of a row's stride that the app has not told.
    let untold = (last.rect.bottom() - first.rect.top() - told(first.row..last.row + 1))
        / (last.row + 1 - first.row) as f32;
    let top = first.rect.top() + (row as f32 - first.row as f32) * untold + told(first.row..row)
        - told(row..first.row);
    let rect = Rect::from_x_y_ranges(first.rect.x_range(), top..=top + untold + told(row..row + 1));
    if let Some(plan) = collection.row_loop.plan(row) {
        collection
            .row_loop
            .show(&plan, |target, _| ((), scope.track(target.rect(rect).pass_through(true))));
    }
}

/// Shows each row as one cell of a table's header.
///
/// The header gives access to a `Ui` only inside a cell, so the collection begins in the first.
pub fn show_header<'a>(
    mut showing: Showing<'a>,
    header: &mut TableRow<'_, '_>,
) -> Option<AnyResponse> {
    showing.options.layout.direction = Direction::Horizontal;
    let (mut showing, mut shown, mut row) =
        (Some((showing.options.len > 0).then_some(showing)?), None, 0);
    while shown.as_ref().is_none_or(|(collection, ..): &(Collection<'a>, _, _, _)| {
        row < collection.row_loop.rows.len()
    }) {
        header.col(|ui| {
            if let Some(mut collection) =
                showing.take().map(|own| Collection::begin(own, ui, Direction::Horizontal, false))
            {
                collection.place_stop(&(0..collection.row_loop.rows.len()));
                let outer = egui_internals::outer_response(ui);
                let painter = egui::Painter::new(
                    ui.ctx().clone(),
                    ui.layer_id(),
                    egui_internals::outer_clip(ui),
                );
                shown = Some((collection, outer, painter, Arc::clone(ui.style())));
            }
            let Some((collection, ..)) = &mut shown else { return };
            let Some(plan) = collection.row_loop.plan(row) else { return };
            let cell = ui.max_rect();
            collection.row_loop.show(&plan, |target, draw| {
                let shown = target.rect(cell).show(ui, |ui| draw(Surface::Ui(ui)));
                ((), shown.target)
            });
            note_row(collection, &plan, cell, ui.painter(), ui.visuals());
        });
        row += 1;
        shown.as_ref()?;
    }
    let (collection, scope, painter, style) = shown?;
    let content = collection
        .memory
        .geometry
        .rows
        .iter()
        .fold(Rect::NOTHING, |all, drawn| all.union(drawn.rect));
    Some(collection.end(&Placement {
        scope: &scope,
        painter: &painter,
        style: &style,
        content,
        area: content,
    }))
}

/// A row's response has the rect of the last pass, and none when the row is new.
fn as_of_this_pass(mut row: Response, width: f32, clip: Rect) -> Response {
    if let Some(cell) = egui_internals::rect_in_this_pass(&row.ctx, row.id) {
        let width = if row.rect.is_positive() { row.rect.width() } else { width };
        row.rect = Rect::from_min_size(cell.min, vec2(width, cell.height()));
        row.interact_rect = row.rect.intersect(clip);
    }
    row
}
