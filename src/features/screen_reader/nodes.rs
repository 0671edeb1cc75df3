//! Targets in the AccessKit tree.

use egui::{
    Context, Id, Role,
    accesskit::{self, Action},
};

use super::window::WindowState;
use crate::hit::{Flags, Place, span};

/// How many of a target's widgets are searched for a name.
const SEARCH_LIMIT: usize = 32;

pub(super) fn is_on(ctx: &Context) -> bool {
    let is_on = ctx.viewport(|viewport| viewport.this_pass.accesskit_state.is_some());
    // The web's screen reader needs no tree, but the names of targets are read from it.
    if !is_on && ctx.options(|options| options.screen_reader) {
        ctx.enable_accesskit();
    }
    is_on
}

/// Gives each target of the finished pass its role, name and actions.
pub(super) fn describe(ctx: &Context, window: &WindowState) {
    let Some(work) = window.work.as_ref().filter(|work| !work.stops.is_empty() && is_on(ctx))
    else {
        return;
    };
    for stop in work.stops.iter().filter(|stop| window.list.has(stop.place)) {
        if !stop.takes_focus && stop.role.is_none() && stop.label.is_none() {
            continue;
        }
        let name = stop.label.clone().or_else(|| first_text(ctx, window, stop.place));
        // A button with no name is of no use to a listener, and `egui_kittest` fails on one.
        let role = stop.role.unwrap_or(if stop.takes_focus && name.is_some() {
            Role::Button
        } else {
            Role::Group
        });
        let rect = window.layers.to_screen(window.list.anchor(stop.place).layer)
            * window.list.rect(stop.place);
        ctx.accesskit_node_builder(stop.node, |node| {
            let is_bare = matches!(node.role(), Role::GenericContainer | Role::Unknown);
            if is_bare || stop.role.is_some() {
                node.set_role(role);
            }
            if let Some(name) = name.filter(|_| is_bare || stop.label.is_some()) {
                node.set_label(name);
            }
            node.set_bounds(accesskit::Rect::new(
                rect.min.x.into(),
                rect.min.y.into(),
                rect.max.x.into(),
                rect.max.y.into(),
            ));
            if stop.flags.contains(Flags::DISABLED) {
                node.set_disabled();
            } else if stop.flags.intersects(Flags::CLICK | Flags::DRAG) {
                node.add_action(Action::Click);
                node.add_action(Action::Focus);
            }
        });
    }
}

/// What a screen reader calls a target of the finished pass. Empty if it has no name.
pub(super) fn name(ctx: &Context, window: &WindowState, target: Id) -> String {
    let stop = window
        .work
        .iter()
        .flat_map(|work| &work.stops)
        .find(|stop| stop.target == target && window.list.has(stop.place));
    stop.and_then(|stop| stop.label.clone().or_else(|| first_text(ctx, window, stop.place)))
        .unwrap_or_default()
}

fn first_text(ctx: &Context, window: &WindowState, place: Place) -> Option<String> {
    let (entry, anchor) = (window.list.entry(place), window.list.anchor(place));
    ctx.viewport(|viewport| {
        let pass = &viewport.this_pass;
        let nodes = &pass.accesskit_state.as_ref().filter(|_| !place.is_shape())?.nodes;
        let own = pass
            .widgets
            .get_layer(anchor.layer)
            .skip(span(&pass.widgets, entry, anchor).first)
            .take(SEARCH_LIMIT);
        own.filter(|widget| entry.bounds.contains(widget.rect.center())).find_map(|widget| {
            let node = nodes.get(&widget.id)?;
            node.label().or(node.value()).filter(|text| !text.trim().is_empty()).map(str::to_owned)
        })
    })
}
