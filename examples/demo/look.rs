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

/// Shows `add_contents` in a frame whose colours follow the state of the target that `track` makes of it.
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

/// Shows the button that undoes the last change, and returns whether it or its shortcut was pressed.
pub fn undo_button(ui: &mut Ui, is_enabled: bool) -> bool {
    let is_typed = !ui.text_edit_focused()
        && ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::Z));
    ui.add_enabled(is_enabled, egui::Button::new("Undo")).clicked() || is_enabled && is_typed
}

/// Applies a group's moves, and shows a button that undoes them one by one.
pub struct Undo<K, L>(Vec<egui_pointer::Move<K, L>>);

impl<K, L> Default for Undo<K, L> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: egui_pointer::Key, L: egui_pointer::Key> Undo<K, L> {
    pub fn button(
        &mut self,
        ui: &mut Ui,
        data: &mut (impl egui_pointer::Lists<L, Item: Item<Key = K>> + ?Sized),
    ) {
        if let Some(undo) = undo_button(ui, !self.0.is_empty()).then(|| self.0.pop()).flatten() {
            undo.apply(data);
        }
    }

    pub fn apply(
        &mut self,
        group: Sortable<K, L>,
        data: &mut (impl egui_pointer::Lists<L, Item: Item<Key = K>> + ?Sized),
    ) {
        self.0.extend(group.finish().iter().filter_map(|moved| moved.apply(data)));
    }
}
