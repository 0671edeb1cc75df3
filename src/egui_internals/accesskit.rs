//! Reads the AccessKit tree while egui is building it.

use egui::{Context, Id, IdMap, LayerId, Rect, ViewportState, WidgetRects, accesskit::Node};

use super::{Adoption, Span};

/// How many of a target's widgets are searched for a name.
const SEARCH_LIMIT: usize = 32;

/// Whether the running pass builds a tree.
pub(crate) fn is_on(ctx: &Context) -> bool {
    ctx.viewport(|state| state.this_pass.accesskit_state.is_some())
}

/// The nodes and the widgets that the running pass has made so far.
#[derive(Clone, Copy)]
pub(crate) struct Tree<'a> {
    nodes: &'a IdMap<Node>,
    widgets: &'a WidgetRects,
}

/// Runs `read` under egui's lock, if the pass builds a tree.
pub(crate) fn read<R>(ctx: &Context, read: impl FnOnce(Tree<'_>) -> R) -> Option<R> {
    ctx.viewport(|ViewportState { this_pass, .. }| {
        let nodes = &this_pass.accesskit_state.as_ref()?.nodes;
        Some(read(Tree { nodes, widgets: &this_pass.widgets }))
    })
}

impl<'a> Tree<'a> {
    pub fn node(self, id: Id) -> Option<&'a Node> {
        self.nodes.get(&id)
    }

    /// The first text among the widgets that make up a target at `rect`.
    pub fn first_text(
        self,
        widget: Id,
        layer: LayerId,
        rect: Rect,
        adoption: Adoption,
    ) -> Option<&'a str> {
        let first = Span::of(self.widgets, widget, rect, adoption).first;
        let own = self.widgets.get_layer(layer).skip(first).take(SEARCH_LIMIT);
        own.filter(|widget| rect.contains(widget.rect.center()))
            .find_map(|widget| text_of(self.node(widget.id)?))
    }
}

/// The text of a widget's node. egui keeps that of a label as its value.
pub(crate) fn text_of(node: &Node) -> Option<&str> {
    node.label().or_else(|| node.value()).filter(|text| !text.chars().all(char::is_whitespace))
}
