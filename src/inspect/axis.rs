//! A time axis that zooms and pans.

use egui::{Align2, FontId, Painter, Rangef, Rect, Response, Ui, Visuals, pos2};

pub(super) const RULER_HEIGHT: f32 = 16.0;

/// The stretch of time that shows, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axis {
    pub start: f64,
    pub span: f64,
}

impl Axis {
    /// From `start` to `end`, with a little room on each side.
    pub fn around(start: f64, end: f64, least_span: f64) -> Self {
        let span = ((end - start) * 1.04).max(least_span);
        Self { start: f64::midpoint(start, end) - span / 2.0, span }
    }

    pub fn end(self) -> f64 {
        self.start + self.span
    }

    pub fn x(self, time: f64, width: Rangef) -> f32 {
        // Far outside is as good as any further, and stays finite.
        width.min + ((time - self.start) / self.span).clamp(-1.0, 2.0) as f32 * width.span()
    }

    pub fn time(self, x: f32, width: Rangef) -> f64 {
        self.start + f64::from((x - width.min) / width.span().max(1.0)) * self.span
    }

    /// Dragging pans, and the wheel or a pinch zooms. Returns whether it panned, and whether it
    /// zoomed.
    pub fn interact(&mut self, ui: &Ui, response: &Response, width: Rangef) -> (bool, bool) {
        let (mut pan, mut zoom) = (response.drag_delta().x, 1.0);
        if let Some(pos) = response.hover_pos() {
            let (wheel, pinch) = ui.input_mut(|input| {
                (std::mem::take(&mut input.smooth_scroll_delta), input.zoom_delta())
            });
            pan += wheel.x;
            zoom = f64::from(pinch * (wheel.y / 150.0).exp());
            let pivot = self.time(pos.x, width);
            let span = (self.span / zoom).clamp(1e-7, 1e6);
            *self = Self { start: pivot - (pivot - self.start) * span / self.span, span };
        }
        self.start = self.time(width.min - pan, width);
        (pan != 0.0, zoom != 1.0)
    }

    /// Paints times along the top of `rect`, and lines down from them.
    pub fn paint_ruler(self, painter: &Painter, rect: Rect, visuals: &Visuals) {
        let least = self.span * f64::from(70.0 / rect.width().max(70.0));
        let magnitude = 10_f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|factor| factor * magnitude)
            .find(|step| *step >= least)
            .unwrap_or(10.0 * magnitude);
        let (scale, unit) = if self.end().abs() < 0.1 { (1e3, "ms") } else { (1.0, "s") };
        let decimals = (-(step * scale).log10().floor()).clamp(0.0, 9.0) as usize;
        for tick in 0..=(rect.width() / 70.0) as u16 {
            let time = ((self.start / step).ceil() + f64::from(tick)) * step + 0.0;
            let x = self.x(time, rect.x_range());
            if x <= rect.right() {
                painter.vline(
                    x,
                    rect.y_range(),
                    (1.0, visuals.weak_text_color().gamma_multiply(0.25)),
                );
                let text = format!("{:.decimals$} {unit}", time * scale);
                painter.text(
                    pos2(x + 3.0, rect.top() + 2.0),
                    Align2::LEFT_TOP,
                    text,
                    FontId::proportional(10.0),
                    visuals.weak_text_color(),
                );
            }
        }
    }
}
