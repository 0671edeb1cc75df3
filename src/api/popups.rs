//! What a target can show beside itself: a tooltip, a menu, and a preview.

use egui::{
    InnerResponse, Layout, PointerButton, Popup, PopupAnchor, PopupKind, Sense, SetOpenCommand, Ui,
    WidgetText,
};

use super::TargetResponse;
use crate::{features::previews::Picture, machine::StateFlags, runtime::plugin};

/// # Tooltips, menus and previews
impl TargetResponse {
    /// Shows a tooltip while the mouse rests on the target, after egui's usual delay. `ui` must be
    /// in the target's layer.
    pub fn on_hover_text(&self, ui: &Ui, text: impl Into<WidgetText>) {
        self.on_hover_ui(ui, |ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            ui.label(text);
        });
    }

    /// Shows a tooltip with any content, as [`Self::on_hover_text`] does with text. `add_contents`
    /// runs only while the tooltip shows.
    #[inline]
    pub fn on_hover_ui(&self, ui: &Ui, add_contents: impl FnOnce(&mut Ui)) {
        if self.hovered()
            && !self.pressed()
            && self.state.report().is_some_and(|report| report.drags.is_empty())
        {
            // egui gives tooltips to widgets, so the hovered shape is lent one. It covers the
            // shape's margin too.
            let area = ui.clip_rect().intersect(
                ui.layer_transform_from_global(ui.layer_id()).unwrap_or_default()
                    * ui.content_rect(),
            );
            ui.interact(area, self.id.with("tooltip"), Sense::hover())
                .on_hover_ui_at_pointer(add_contents);
        }
    }

    /// Shows `add_contents` under the pointer while the target is dragged, in place of the usual
    /// copy of the target's look.
    pub fn preview(&self, ui: &Ui, add_contents: impl FnOnce(&mut Ui)) {
        if self.dragged() && !ui.will_discard() {
            let picture = Picture::build(ui, self.id, add_contents);
            plugin::with_pass(ui, |pass| pass.pictures.push((self.id, picture)));
        }
    }

    /// Shows a menu after a secondary click or a long touch on the target. The target needs
    /// [`Target::click`](crate::Target::click).
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn context_menu<R>(
        &self,
        ui: &Ui,
        add_contents: impl FnOnce(&mut Ui) -> R,
    ) -> Option<InnerResponse<R>> {
        let id = self.id.with("menu");
        // A descendant with a menu of its own has had the long touch first.
        let opens = self.clicked_by(PointerButton::Secondary)
            || self.state.flags.contains(StateFlags::LONG_TOUCHED)
                && !self.is_disabled()
                && !Popup::is_any_open(ui);
        if !opens && !Popup::is_id_open(ui, id) {
            return None;
        }
        Popup::new(id, ui.ctx().clone(), PopupAnchor::PointerFixed, ui.layer_id())
            .kind(PopupKind::Menu)
            .layout(Layout::top_down_justified(egui::Align::Min))
            .style(egui::menu::menu_style)
            .open_memory(opens.then_some(SetOpenCommand::Bool(true)))
            .show(add_contents)
    }
}
