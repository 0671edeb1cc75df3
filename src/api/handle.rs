//! A ready-made drag handle.

use egui::{Response, Sense, Ui, vec2};

use super::{ResponseExt as _, Target};

/// Adds a small widget of six dots, which is a [drag handle](Target::handle) of the source around
/// it.
///
/// ```
/// # use egui_pointer::prelude::*;
/// # egui::__run_test_ui(|ui| {
/// Target::new("track").drag(|| 1).by_handle(true).show(ui, |ui| {
///     ui.horizontal(|ui| {
///         drag_handle(ui);
///         ui.label("Only the grip drags this row");
///     });
/// });
/// # });
/// ```
#[track_caller]
pub fn drag_handle(ui: &mut Ui) -> Response {
    let height = ui.spacing().interact_size.y;
    let (rect, response) = ui.allocate_exact_size(vec2(0.8 * height, height), Sense::hover());
    let handle = response.track(Target::scoped(response.id, "handle").handle());
    if ui.is_rect_visible(rect) {
        let color = if handle.hovered() {
            ui.visuals().strong_text_color()
        } else {
            ui.visuals().weak_text_color()
        };
        for (column, row) in
            [-0.5, 0.5].into_iter().flat_map(|column| [-1.0, 0.0, 1.0].map(|row| (column, row)))
        {
            ui.painter().circle_filled(
                rect.center() + vec2(column, row) * height / 4.5,
                height / 15.0,
                color,
            );
        }
    }
    response
}
