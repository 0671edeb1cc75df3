//! What the pages have in common.

use egui::{Color32, Frame, Ui, ecolor::Hsva};
use egui_pointer::{TargetResponse, prelude::*};

/// A colour that reads in both themes.
pub fn tint(hue: f32) -> Color32 {
    Hsva::new(hue, 0.8, 0.6, 1.0).into()
}

pub fn card(ui: &Ui) -> Frame {
    let fill = if ui.visuals().dark_mode { Color32::from_gray(42) } else { Color32::WHITE };
    Frame::NONE.fill(fill).stroke(ui.visuals().window_stroke).corner_radius(5).inner_margin(8)
}

pub fn well(ui: &Ui) -> Frame {
    let fill =
        if ui.visuals().dark_mode { Color32::from_gray(19) } else { Color32::from_gray(236) };
    Frame::NONE.fill(fill).corner_radius(6).inner_margin(8)
}

/// Shows `add_contents` in a frame whose colours follow the state of the target that `track` makes
/// of it.
pub fn lively(
    ui: &mut Ui,
    frame: Frame,
    add_contents: impl FnOnce(&mut Ui),
    track: impl FnOnce(&egui::Response) -> TargetResponse,
) -> TargetResponse {
    let response = track(&frame.show(ui, add_contents).response);
    let (look, idle) = (response.visuals(ui), ui.visuals().widgets.inactive);
    // Only the change from the idle look is laid over the frame.
    let strength = (f32::from(
        look.bg_fill
            .r()
            .abs_diff(idle.bg_fill.r())
            .max(look.bg_fill.b().abs_diff(idle.bg_fill.b())),
    ) / 150.0)
        .min(0.3);
    ui.painter().rect(
        response.rect,
        frame.corner_radius,
        look.bg_fill.gamma_multiply(strength),
        look.bg_stroke,
        egui::StrokeKind::Inside,
    );
    if response.lifted() {
        ui.painter().rect_filled(
            response.rect,
            frame.corner_radius,
            ui.visuals().panel_fill.gamma_multiply(0.65),
        );
    }
    response
}

/// Paints a folder, or a sheet whose colour follows from `number`. One that is read-only is grey.
pub fn file_icon(ui: &mut Ui, size: f32, number: usize, is_folder: bool, is_read_only: bool) {
    let (room, _) = ui.allocate_exact_size(egui::Vec2::splat(size), egui::Sense::hover());
    let part = |left, top, right, bottom| {
        egui::Rect::from_min_max(room.lerp_inside([left, top]), room.lerp_inside([right, bottom]))
    };
    let hue = if is_folder { 0.08 } else { 0.45 + 0.3 * (number as f32 * 0.382).fract() };
    let color = if is_read_only { Color32::from_gray(140) } else { tint(hue) };
    let painter = ui.painter();
    if is_folder {
        painter.rect_filled(
            part(0.04, 0.16, 0.48, 0.5),
            size / 14.0,
            color.lerp_to_gamma(Color32::BLACK, 0.2),
        );
        painter.rect_filled(part(0.04, 0.28, 0.96, 0.92), size / 14.0, color);
    } else {
        painter.rect_filled(part(0.18, 0.1, 0.82, 0.94), size / 14.0, color);
        for top in [0.3, 0.48, 0.66] {
            painter.rect_filled(part(0.3, top, 0.7, top + 0.06), 0, Color32::from_white_alpha(150));
        }
    }
}

/// Shows the button that undoes the last change, and returns whether it or its shortcut was
/// pressed.
pub fn undo_button(ui: &mut Ui, is_enabled: bool) -> bool {
    let is_typed = !ui.text_edit_focused()
        && ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::Z));
    let button = ui.add_enabled(is_enabled, egui::Button::new("Undo"));
    // The end-to-end tests find the button as a target.
    button.track(Target::new("undo"));
    button.clicked() || is_enabled && is_typed
}

/// The earlier states of a page, for its undo button. All that one drag does is one step.
pub struct History<S>(Vec<S>);

impl<S> Default for History<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Clone + PartialEq> History<S> {
    /// Notes the state if it has changed. Call it after the page has been shown.
    pub fn follow(&mut self, ui: &Ui, state: &S) {
        if self.0.last() != Some(state) && ui.drags().is_empty() {
            self.0.push(state.clone());
            ui.request_repaint();
        }
    }

    pub fn button(&mut self, ui: &mut Ui, state: &mut S) {
        if undo_button(ui, self.0.len() > 1 && ui.drags().is_empty()) {
            self.0.pop();
            state.clone_from(&self.0[self.0.len() - 1]);
        }
    }
}

/// Paints the seconds along `rect`, with second zero at `origin`.
pub fn ruler(ui: &Ui, rect: egui::Rect, origin: f32, points_per_second: f32) {
    let step = if points_per_second < 20.0 { 5.0 } else { 1.0 };
    let first = ((rect.left() - origin) / points_per_second / step).floor().max(0.0);
    let seconds = (0..).map(|count| (first + count as f32) * step);
    for (second, x) in seconds
        .map(|second| (second, origin + second * points_per_second))
        .take_while(|(_, x)| *x < rect.right())
    {
        let (color, font) = (ui.visuals().weak_text_color(), egui::FontId::proportional(10.0));
        ui.painter().vline(x, rect.bottom() - 5.0..=rect.bottom(), (1.0, color));
        ui.painter().text(
            egui::pos2(x, rect.bottom() - 6.0),
            egui::Align2::CENTER_BOTTOM,
            second,
            font,
            color,
        );
    }
}
