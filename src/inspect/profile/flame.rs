//! One frame's scopes as a flame graph.

use egui::{Align2, FontId, Rect, Sense, Ui, vec2};

use super::{
    duration,
    frames::{Scope, TimeOwner},
};
use crate::inspect::{
    Hue,
    axis::{Axis, RULER_HEIGHT},
};

/// A click zooms to a scope, and a double click out again. Returns whether the view is zoomed.
pub(super) fn show(ui: &mut Ui, scopes: &[Scope], zoom: &mut Option<Axis>) -> bool {
    let height = (ui.available_height() * 0.55).clamp(70.0, 200.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
    let end = scopes.iter().map(|scope| scope.start + scope.duration).fold(0.0, f64::max);
    let mut axis = zoom.unwrap_or(Axis { start: 0.0, span: end.max(1e-6) * 1.01 });
    if axis.interact(ui, &response, rect.x_range()) != (false, false) {
        *zoom = Some(axis);
    }
    let (painter, visuals) = (ui.painter_at(rect), ui.visuals());
    painter.rect_filled(rect, 3.0, visuals.extreme_bg_color);
    axis.paint_ruler(&painter, rect, visuals);

    let levels = scopes.iter().map(|scope| scope.depth + 1).max().unwrap_or(1);
    let row_height = ((height - RULER_HEIGHT) / levels as f32).min(17.0);
    let mut hovered = None;
    for scope in scopes {
        let top = rect.top() + RULER_HEIGHT + scope.depth as f32 * row_height;
        let [left, right] =
            [scope.start, scope.start + scope.duration].map(|time| axis.x(time, rect.x_range()));
        // The layer's scopes are the point of it, so they show however thin.
        let least = if scope.name.owner == TimeOwner::Layer { 1.5 } else { 0.0 };
        let bar = Rect::from_x_y_ranges(
            left..=(right - 0.5).max(left + least),
            top..=top + row_height - 1.0,
        )
        .intersect(rect);
        if bar.width() < 0.3 {
            continue;
        }
        let is_hovered =
            response.hover_pos().is_some_and(|pos| bar.expand2(vec2(1.0, 0.0)).contains(pos));
        hovered = if is_hovered { Some(scope) } else { hovered };
        let opacity = if is_hovered {
            0.7
        } else if scope.name.owner == TimeOwner::Layer {
            0.6
        } else {
            0.28 + 0.1 * (scope.depth % 2) as f32
        };
        painter.rect_filled(bar, 1.5, hue(scope.name.owner).color(visuals).gamma_multiply(opacity));
        if bar.width() > 28.0 && row_height >= 10.0 {
            let text = format!("{} {}", scope.name.text, duration(scope.duration));
            let font = FontId::proportional((row_height - 3.0).min(11.0).round());
            painter.with_clip_rect(bar.shrink2(vec2(2.0, 0.0))).text(
                bar.left_center() + vec2(3.0, 0.0),
                Align2::LEFT_CENTER,
                text,
                font,
                visuals.strong_text_color(),
            );
        }
    }

    if response.double_clicked() {
        *zoom = None;
    } else if let Some(scope) = hovered {
        if response.clicked() {
            *zoom = Some(Axis::around(scope.start, scope.start + scope.duration, 1e-6));
        }
        response.on_hover_text_at_pointer(format!(
            "{}\n{}, of which its own {}",
            scope.name.text,
            duration(scope.duration),
            duration(scope.own)
        ));
    }
    zoom.is_some()
}

pub(super) fn hue(owner: TimeOwner) -> Hue {
    match owner {
        TimeOwner::Layer => Hue::Amber,
        TimeOwner::Wait => Hue::Slate,
        TimeOwner::Other => Hue::Blue,
    }
}
