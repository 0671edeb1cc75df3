//! Finds the widgets of egui's that want a press.

use egui::{Pos2, Sense, WidgetRect};

use super::{LastPass, Layers, scroll_areas::is_scroll_bar};

/// One of egui's widgets, and its place in the paint order.
#[derive(Clone, Copy)]
pub(crate) struct Rival {
    pub widget: WidgetRect,
    pub layer: usize,
    pub order: usize,
    pub is_scroll_bar: bool,
}

/// The top-most widgets that want a press, apart from selectable labels.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rivals {
    pub click: Option<Rival>,
    pub drag: Option<Rival>,
}

pub(crate) fn at(LastPass { ctx, viewport }: LastPass<'_>, layers: &Layers, pos: Pos2) -> Rivals {
    let mut rivals = Rivals::default();
    ctx.viewport_for(viewport, |state| {
        let (pass, has_touch_screen) = (&state.prev_pass, state.input.has_touch_screen());
        // egui finds the widget to click from a few points away too.
        let near_click = state
            .hits
            .click
            .filter(|_| state.input.pointer.interact_pos() == Some(pos))
            .map(|widget| widget.id);
        for (layer, info) in layers.0.iter().enumerate().skip(layers.floor(pos, None)) {
            let local = info.to_screen.inverse() * pos;
            for (order, widget) in pass.widgets.get_layer(info.id).enumerate() {
                let is_under = widget.interact_rect.contains(local);
                if !(is_under || near_click == Some(widget.id))
                    || !widget.sense.interactive()
                    || !widget.visible
                {
                    continue;
                }
                let is_scroll_bar = !widget.sense.is_focusable() && is_scroll_bar(pass, widget.id);
                let is_label = widget.sense == Sense::CLICK | Sense::DRAG
                    || has_touch_screen && widget.sense == Sense::CLICK;
                if is_label && !is_scroll_bar {
                    continue;
                }
                rivals.click = Some(Rival { widget: *widget, layer, order, is_scroll_bar });
                if is_under && widget.enabled && widget.sense.senses_drag() {
                    rivals.drag = rivals.click;
                }
            }
        }
    });
    rivals
}

/// Whether the mouse is over one of egui's controls. The first widget of a layer is none: it is the
/// background, as in a `Scene`.
pub(crate) fn is_mouse_on_control(ctx: &egui::Context) -> bool {
    ctx.viewport(|state| {
        let widget = state.hits.click.filter(|widget| {
            widget.sense.is_focusable() && state.input.pointer.hover_pos().is_some()
        });
        widget.is_some_and(|widget| {
            state.prev_pass.widgets.order(widget.id).is_none_or(|(_, order)| order > 0)
        })
    })
}
