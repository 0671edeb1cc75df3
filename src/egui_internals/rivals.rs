//! Finds the widgets of egui's that want a press.

use egui::{Context, Pos2, WidgetRect};

use super::{
    LastPass, Layers,
    labels::Labels,
    scroll_areas::{AreaPart, part_of_area},
};

/// One of egui's widgets, and its place in the paint order.
#[derive(Clone, Copy)]
pub(crate) struct Rival {
    pub widget: WidgetRect,
    pub layer: usize,
    pub order: usize,
    pub is_scroll_bar: bool,
    /// Whether the widget holds the position. egui also picks widgets from a few points away.
    pub is_under: bool,
}

/// The widgets that want a press. Selectable labels are none of them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rivals {
    /// The top-most widget that senses anything.
    pub click: Option<Rival>,
    /// The top-most widget that senses drags, and holds the position.
    pub drag: Option<Rival>,
    /// The widget that egui would drag, unless that is the background of a layer or of a scroll
    /// area.
    pub picked: Option<Rival>,
    /// Whether a label lies on top of `click`, so that egui clicks the label.
    pub label_takes_click: bool,
    /// Whether a label lies on top of `drag`, so that egui selects text.
    pub label_takes_drag: bool,
}

pub(crate) fn at(
    LastPass { ctx, viewport }: LastPass<'_>,
    layers: &Layers,
    labels: &Labels,
    pos: Pos2,
) -> Rivals {
    let mut rivals = Rivals::default();
    ctx.viewport_for(viewport, |state| {
        let (pass, has_touch_screen) = (&state.prev_pass, state.input.has_touch_screen());
        // egui's own hit test is for the last position of the frame alone.
        let is_current = state.input.pointer.interact_pos() == Some(pos);
        let [picked_click, picked_drag] = [state.hits.click, state.hits.drag]
            .map(|hit| hit.filter(|_| is_current).map(|widget| widget.id));
        for (layer, info) in layers.0.iter().enumerate().skip(layers.floor(pos, None)) {
            let local = info.to_screen.inverse() * pos;
            for (order, widget) in pass.widgets.get_layer(info.id).enumerate() {
                let (is_under, id) = (widget.interact_rect.contains(local), Some(widget.id));
                if !(is_under || picked_click == id || picked_drag == id)
                    || !widget.sense.interactive()
                    || !widget.visible
                {
                    continue;
                }
                let part =
                    (!widget.sense.is_focusable()).then(|| part_of_area(pass, widget.id)).flatten();
                let drags = widget.enabled && widget.sense.senses_drag();
                if part.is_none() && labels.contains(widget, has_touch_screen) {
                    rivals.label_takes_click = true;
                    rivals.label_takes_drag |= drags;
                    continue;
                }
                let rival = Some(Rival {
                    widget: *widget,
                    layer,
                    order,
                    is_scroll_bar: part == Some(AreaPart::Bar),
                    is_under,
                });
                if is_under || picked_click == id {
                    (rivals.click, rivals.label_takes_click) = (rival, false);
                }
                if is_under && drags {
                    (rivals.drag, rivals.label_takes_drag) = (rival, false);
                }
                if picked_drag == id && order > 0 && part != Some(AreaPart::Background) {
                    rivals.picked = rival;
                }
            }
        }
    });
    rivals
}

/// Whether the mouse is over one of egui's controls. The first widget of a layer is none: it is the
/// background, as in a `Scene`.
pub(crate) fn is_mouse_on_control(ctx: &Context, labels: &Labels) -> bool {
    ctx.viewport(|state| {
        let is_control = |widget: &WidgetRect| {
            widget.sense.is_focusable()
                && !labels.contains(widget, state.input.has_touch_screen())
                && state.prev_pass.widgets.order(widget.id).is_none_or(|(_, order)| order > 0)
        };
        state.input.pointer.hover_pos().is_some()
            && state.hits.click.as_ref().is_some_and(is_control)
    })
}
