//! One bar for each recent frame.

use egui::{Align2, FontId, Mesh, Rect, Sense, Ui, vec2};

use super::{duration, frames::History};
use crate::inspect::Hue;

const STRIDE: f32 = 3.0;

/// Returns the index of the frame that was clicked.
pub(super) fn show(
    ui: &mut Ui,
    history: &History,
    median: f64,
    chosen: Option<usize>,
    height: f32,
) -> Option<usize> {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
    let (painter, visuals) = (ui.painter_at(rect), ui.visuals());
    painter.rect_filled(rect, 3.0, visuals.extreme_bg_color);

    let frames = &history.frames;
    let fitting = (rect.width() / STRIDE) as usize;
    let first = frames
        .len()
        .saturating_sub(fitting)
        .min(chosen.map_or(usize::MAX, |chosen| chosen.saturating_sub(fitting / 2)));
    let shown = first..frames.len().min(first + fitting);
    // One slow frame must not flatten all the others.
    let tallest = frames
        .range(shown.clone())
        .map(|frame| frame.cpu)
        .fold(1e-6, f64::max)
        .min(4.0 * median)
        .max(1e-6);
    let left = rect.right() - shown.len() as f32 * STRIDE;
    let index_at = |pos: egui::Pos2| {
        Some(first + ((pos.x - left) / STRIDE) as usize)
            .filter(|index| pos.x >= left && shown.contains(index))
    };
    let hovered = response.hover_pos().and_then(index_at);

    let mut mesh = Mesh::default();
    for (column, index) in shown.clone().enumerate() {
        let x = left + column as f32 * STRIDE;
        let bar = |time: f64| {
            Rect::from_x_y_ranges(
                x..=x + STRIDE - 1.0,
                rect.bottom() - ((time / tallest) as f32 * (height - 2.0)).clamp(1.0, height)
                    ..=rect.bottom(),
            )
        };
        let color = match &frames[index] {
            _ if [chosen, hovered].contains(&Some(index)) => visuals.strong_text_color(),
            frame if frame.cpu > tallest => Hue::Red.color(visuals),
            _ => Hue::Blue.color(visuals).gamma_multiply(0.6),
        };
        mesh.add_colored_rect(bar(frames[index].cpu), color);
        mesh.add_colored_rect(bar(frames[index].layer), Hue::Amber.color(visuals));
    }
    painter.add(mesh);
    if height > 40.0 {
        painter.text(
            rect.left_top() + vec2(3.0, 1.0),
            Align2::LEFT_TOP,
            duration(tallest),
            FontId::proportional(10.0),
            visuals.strong_text_color(),
        );
    }
    let clicked = response.interact_pointer_pos().filter(|_| response.clicked()).and_then(index_at);
    if let Some(frame) = hovered.map(|index| &frames[index]) {
        response.on_hover_text_at_pointer(format!(
            "Frame {}: {}, of which the layer {}",
            frame.number,
            duration(frame.cpu),
            duration(frame.layer)
        ));
    }
    clicked
}
