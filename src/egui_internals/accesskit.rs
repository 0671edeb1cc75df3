//! Reads the AccessKit tree while egui is building it.

use egui::{Context, Id, LayerId, Rect};

use super::{Adoption, Span};

/// How many of a target's widgets are searched for a name.
const SEARCH_LIMIT: usize = 32;

/// Whether the running pass builds a tree.
pub(crate) fn is_on(ctx: &Context) -> bool {
    ctx.viewport(|state| state.this_pass.accesskit_state.is_some())
}

/// The first text among the widgets that make up a target at `rect`.
pub(crate) fn first_text(
    ctx: &Context,
    widget: Id,
    layer: LayerId,
    rect: Rect,
    adoption: Adoption,
) -> Option<String> {
    ctx.viewport(|state| {
        let (widgets, nodes) =
            (&state.this_pass.widgets, &state.this_pass.accesskit_state.as_ref()?.nodes);
        let own = widgets
            .get_layer(layer)
            .skip(Span::of(widgets, widget, rect, adoption).first)
            .take(SEARCH_LIMIT);
        own.filter(|widget| rect.contains(widget.rect.center())).find_map(|widget| {
            let node = nodes.get(&widget.id)?;
            node.label().or(node.value()).filter(|text| !text.trim().is_empty()).map(str::to_owned)
        })
    })
}
