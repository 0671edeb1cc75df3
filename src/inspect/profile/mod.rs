//! The profiler: puffin's frames as figures, bars, a flame graph and a table.

mod bars;
mod feed;
mod flame;
mod frames;
mod scopes;

use egui::{Align2, Context, RichText, Ui};

use super::{FrameLink, axis::Axis, fill_silently, kept, silence};
use frames::{Frame, History};
use scopes::SortOrder;

/// With less height than this, the expanded profiler scrolls.
const LEAST_HEIGHT: f32 = 290.0;

/// Shows where a frame's time goes, from [puffin](https://docs.rs/puffin)'s scopes.
///
/// It turns puffin on while it is shown, and ends puffin's frames itself unless the app does. The
/// app's own scopes show beside the layer's, and egui's too with the `egui-scopes` feature.
///
/// ```
/// # egui::__run_test_ui(|ui| {
/// egui_pointer::Profiler::overlay(ui);
/// # });
/// ```
#[derive(Default)]
pub struct Profiler {
    history: History,
    is_paused: bool,
    is_expanded: bool,
    /// The chosen frame, as an index into the history, which stands still meanwhile.
    chosen: Option<usize>,
    /// A frame that was chosen in the inspector, and is not in the history.
    missing: Option<u64>,
    /// `None` shows the whole frame.
    zoom: Option<Axis>,
    order: SortOrder,
    link: FrameLink,
}

impl Profiler {
    /// Shows the headline figures in the bottom right corner, with a button that expands them.
    pub fn overlay(ctx: &Context) {
        if super::is_replaying(ctx) {
            return;
        }
        let area = egui::Area::new(egui::Id::unique("egui_pointer::profiler"))
            .anchor(Align2::RIGHT_BOTTOM, [-8.0, -8.0])
            .order(egui::Order::Foreground);
        let shown = area.show(ctx, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                let profiler = kept(ui, Self::default);
                let mut profiler = profiler.lock();
                let size = if profiler.is_expanded {
                    egui::vec2(560.0, 480.0)
                } else {
                    egui::vec2(270.0, 0.0)
                };
                let size = size
                    .min(ui.content_rect().size() - egui::Vec2::splat(32.0))
                    .max(egui::Vec2::ZERO);
                ui.set_width(size.x);
                ui.set_max_height(size.y);
                profiler.ui(ui);
            });
        });
        silence(&shown.response, 0.0);
    }

    /// Shows the headline figures at the top of `ui`. When the user expands them, the profiler
    /// fills the rest of `ui`.
    pub fn panel(ui: &mut Ui) {
        kept(ui, Self::default).lock().ui(ui);
    }

    fn ui(&mut self, ui: &mut Ui) {
        self.history.update(ui, self.is_paused);
        if let Some(number) = self.link.take_choice(ui) {
            self.chosen = self.history.frames.iter().position(|frame| frame.number == number);
            self.missing = self.chosen.is_none().then_some(number);
            (self.is_paused, self.zoom) = (self.chosen.is_some(), None);
        }
        fill_silently(ui, "profiler", if self.is_expanded { LEAST_HEIGHT } else { 0.0 }, |ui| {
            let (median, worst) = self.history.percentiles();
            self.headline(ui, median, worst);
            if let Some(number) = self.missing {
                ui.weak(format!("Frame {number} is not kept. This is the latest."));
            }
            let height = if self.is_expanded { 56.0 } else { 26.0 };
            if let Some(index) = bars::show(ui, &self.history, median, self.chosen, height) {
                self.choose(ui, index);
            }
            if self.is_expanded {
                self.details(ui);
            }
        });
    }

    fn shown(&self) -> Option<&Frame> {
        self.chosen.and_then(|index| self.history.frames.get(index)).or(self.history.frames.back())
    }

    fn choose(&mut self, ctx: &Context, index: usize) {
        (self.is_paused, self.is_expanded, self.chosen, self.zoom) =
            (true, true, Some(index), None);
        self.missing = None;
        self.link.choose(ctx, self.history.frames[index].number);
    }

    fn headline(&mut self, ui: &mut Ui, median: f64, worst: f64) {
        let frame = self.shown().cloned();
        ui.spacing_mut().item_spacing.y = 2.0;
        let figures =
            |ui: &mut Ui| {
                ui.label(
                    RichText::new(frame.as_ref().map_or_else(
                        || "Waiting for frames".to_owned(),
                        |frame| duration(frame.cpu),
                    ))
                    .strong(),
                );
                ui.weak(format!("median {}, p99 {}", duration(median), duration(worst)));
            };
        egui::Sides::new().shrink_left().truncate().show(ui, figures, |ui| {
            self.is_expanded ^=
                ui.small_button(if self.is_expanded { "Less" } else { "More" }).clicked();
            if (self.is_paused || self.is_expanded)
                && ui.small_button(if self.is_paused { "Resume" } else { "Pause" }).clicked()
            {
                (self.is_paused, self.chosen, self.zoom) = (!self.is_paused, None, None);
                self.missing = None;
            }
        });
        if let Some(Frame { cpu, layer, targets, hit_tests, events, .. }) = frame {
            let share = 100.0 * layer / cpu.max(1e-9);
            let counts = format!(
                "layer {share:.1}% · targets {targets} · hit tests {hit_tests} · events {events}"
            );
            ui.add(egui::Label::new(RichText::new(counts).size(11.0)).truncate());
        }
    }

    fn details(&mut self, ui: &mut Ui) {
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            let slowest = || {
                self.history
                    .frames
                    .iter()
                    .enumerate()
                    .max_by(|a, b| a.1.cpu.total_cmp(&b.1.cpu))
                    .map(|(index, _)| index)
            };
            if let Some(index) = ui.button("Slowest frame").clicked().then(slowest).flatten() {
                self.choose(ui, index);
            }
            ui.weak(
                self.shown().map(|frame| format!("frame {}", frame.number)).unwrap_or_default(),
            );
        });
        ui.add_space(2.0);
        let Some(frame) = self.shown() else { return };
        let scopes = self.history.scopes(frame);
        // A frame that is zoomed into must stay.
        self.is_paused |= flame::show(ui, &scopes, &mut self.zoom);
        ui.add_space(4.0);
        scopes::table(ui, &scopes, &mut self.order);
    }
}

fn duration(seconds: f64) -> String {
    if seconds < 1e-3 {
        format!("{:.0} µs", seconds * 1e6)
    } else {
        format!("{:.1} ms", seconds * 1e3)
    }
}

impl std::fmt::Debug for Profiler {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Profiler").finish_non_exhaustive()
    }
}
