//! egui's record of the widgets of this pass and of the last.

use egui::{Context, Id, LayerId, Order, Rect, Ui, UiStack};

use super::ancestors;

/// Calls `visit` with `ui` and each `Ui` around it in its layer, and the rect that it had in the
/// last pass.
pub(crate) fn for_each_container(ui: &Ui, mut visit: impl FnMut(&UiStack, Option<Rect>)) {
    let layer = ui.layer_id();
    ui.viewport(|viewport| {
        for container in ui.stack().iter() {
            let last = viewport.prev_pass.widgets.get(container.unique_id);
            if last.is_some_and(|last| last.layer_id != layer) {
                break;
            }
            visit(container, last.map(|last| last.rect));
        }
    });
}

/// The rect that a widget had in the last pass, and how many widgets its layer had.
pub(crate) fn last_rect_and_layer_size(ctx: &Context, widget: Id) -> Option<(Rect, usize)> {
    ctx.viewport(|viewport| {
        let widgets = &viewport.prev_pass.widgets;
        let widget = widgets.get(widget)?;
        Some((widget.rect, widgets.get_layer(widget.layer_id).size_hint().0))
    })
}

/// The first widget after `widget`, and outside it, in the last pass for whose rect `matches`
/// holds.
pub(crate) fn first_widget_after(
    ctx: &Context,
    widget: Id,
    matches: impl Fn(Rect) -> bool,
) -> Option<Id> {
    ctx.viewport(|viewport| {
        let widgets = &viewport.prev_pass.widgets;
        let (layer, order) = widgets.order(widget)?;
        Some(
            widgets
                .get_layer(layer)
                .skip(order + 1)
                .find(|later| {
                    later.visible
                        && matches(later.rect)
                        && ancestors(widgets, later).all(|ui| ui.id != widget)
                })?
                .id,
        )
    })
}

/// The rect of a widget of this pass, if it lies inside the `Ui` with the id `outer`.
pub(crate) fn rect_inside(ctx: &Context, widget: Id, outer: Id) -> Option<Rect> {
    ctx.viewport(|viewport| {
        let widgets = &viewport.this_pass.widgets;
        let widget = widgets.get(widget)?;
        ancestors(widgets, widget).any(|ui| ui.id == outer).then_some(widget.rect)
    })
}

/// The rect that a widget has in this pass. The response of a table's cell tells only that of the
/// last.
#[cfg(feature = "table")]
pub(crate) fn rect_in_this_pass(ctx: &Context, widget: Id) -> Option<Rect> {
    ctx.viewport(|viewport| Some(viewport.this_pass.widgets.get(widget)?.rect))
}

/// The response of the `Ui` around the table cell that `ui` is in.
#[cfg(feature = "table")]
pub(crate) fn outer_response(ui: &Ui) -> egui::Response {
    let cell =
        ui.stack().iter().find(|container| container.kind() == Some(egui::UiKind::TableCell));
    let outer = cell
        .and_then(|cell| cell.parent.as_ref())
        .and_then(|outer| ui.read_response(outer.unique_id));
    outer.unwrap_or_else(|| ui.response())
}

/// The clip rect of the `Ui` around the table cell that `ui` is in, as far as the last pass tells
/// it.
#[cfg(feature = "table")]
pub(crate) fn outer_clip(ui: &Ui) -> Rect {
    let outer = outer_response(ui).id;
    ui.viewport(|viewport| super::infer_clip(&viewport.prev_pass.widgets, outer))
}

/// The widget that was last added to `layer` in this pass.
pub(crate) fn latest_widget(ctx: &Context, layer: LayerId) -> Option<Id> {
    ctx.viewport(|viewport| {
        Some(viewport.this_pass.widgets.layers().find(|(id, _)| **id == layer)?.1.last()?.id)
    })
}

/// Returns `id`, or in a debug build another if a widget of this pass has it. There, egui panics at
/// one id in two layers.
#[inline(always)]
pub(crate) fn unused_id(ctx: &Context, mut id: Id) -> Id {
    while cfg!(debug_assertions) && ctx.viewport(|viewport| viewport.this_pass.widgets.contains(id))
    {
        id = id.with(ctx.viewport(|viewport| {
            viewport.this_pass.widgets.layers().map(|(_, widgets)| widgets.len()).sum::<usize>()
        }));
    }
    id
}

/// The background of the `Scene` that has this layer: its first `Ui`, which can be panned and hangs
/// in another layer.
pub(crate) fn scene_of(ctx: &Context, layer: LayerId) -> Option<Id> {
    ctx.viewport(|viewport| {
        let widgets = &viewport.prev_pass.widgets;
        let root = widgets.get_layer(layer).next()?;
        let is_scene = layer.order != Order::Tooltip
            && root.sense.senses_drag()
            && widgets.get(root.parent_id)?.layer_id != layer;
        is_scene.then_some(root.id)
    })
}

/// A widget of the last pass whose view the app can pan.
pub(crate) struct Canvas {
    pub layer: LayerId,
    /// The part of the widget that shows, in its layer.
    pub rect: Rect,
    /// Whether the widget is a whole layer with a transform, so that a pan moves the layer and not
    /// the shapes in it.
    pub is_scene: bool,
}

pub(crate) fn canvas(ctx: &Context, widget: Id) -> Option<Canvas> {
    let (widget, order) = ctx.viewport(|viewport| {
        let widgets = &viewport.prev_pass.widgets;
        Some((*widgets.get(widget)?, widgets.order(widget)?.1))
    })?;
    // A scene that is neither moved nor zoomed has no transform to be known by.
    let is_scene = scene_of(ctx, widget.layer_id) == Some(widget.id)
        || order == 0 && ctx.layer_transform_to_global(widget.layer_id).is_some();
    Some(Canvas { layer: widget.layer_id, rect: widget.interact_rect, is_scene })
}

/// The layer of the top-most `Scene` that shows at the window position `pos`.
pub(crate) fn scene_at(ctx: &Context, layers: &super::Layers, pos: egui::Pos2) -> Option<LayerId> {
    let mut showing = layers.0.iter().skip(layers.floor(pos, None)).rev();
    let is_scene_at_pos = |layer: LayerId| {
        scene_of(ctx, layer)
            .and_then(|scene| canvas(ctx, scene))
            .is_some_and(|scene| (layers.to_screen(layer) * scene.rect).contains(pos))
    };
    showing.find(|layer| is_scene_at_pos(layer.id)).map(|layer| layer.id)
}
