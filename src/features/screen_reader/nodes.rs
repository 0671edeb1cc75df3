//! Targets in the AccessKit tree.

use egui::{
    Context, Id, Role,
    accesskit::{self, Action},
};

use crate::{
    egui_internals,
    hit::{Flags, HitList, TabStop, WindowHits},
};

/// Whether a screen reader is listening.
pub(crate) fn is_on(ctx: &Context) -> bool {
    let is_on = egui_internals::accesskit::is_on(ctx);
    // The web's screen reader needs no tree, but the names of targets are read from it.
    if !is_on && ctx.options(|options| options.screen_reader) {
        ctx.enable_accesskit();
    }
    is_on
}

/// Gives each target of the finished pass its role, name and actions.
pub(crate) fn describe(ctx: &Context, WindowHits { list, layers, .. }: &WindowHits) {
    if list.tab_stops.is_empty() || !is_on(ctx) {
        return;
    }
    let mut detached = Vec::new();
    for stop in list
        .tab_stops()
        .filter(|stop| stop.takes_focus || stop.role.is_some() || stop.label.is_some())
    {
        let name = name_of(ctx, list, stop);
        // A button with no name is of no use to a listener, and `egui_kittest` fails on one.
        let role = stop.role.unwrap_or(if stop.takes_focus && name.is_some() {
            Role::Button
        } else {
            Role::Group
        });
        let rect = list.screen_rect(stop.place, layers);
        let described = ctx.accesskit_node_builder(stop.node, |node| {
            // A label that can be clicked or dragged is a label no more.
            let is_bare = matches!(node.role(), Role::GenericContainer | Role::Unknown)
                || node.role() == Role::Label && stop.takes_focus;
            if is_bare || stop.role.is_some() {
                if node.role() == Role::Label {
                    node.clear_value();
                }
                node.set_role(role);
            }
            match name.filter(|_| is_bare || stop.label.is_some() || stop.role.is_some()) {
                Some(name) if node.role() == Role::Label => node.set_value(name),
                Some(name) => node.set_label(name),
                None => {}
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
        detached.extend(
            (stop.is_detached && described.is_some())
                .then(|| (stop.node, list.anchor(stop.place).widget)),
        );
    }
    attach(ctx, &detached);
}

/// Moves nodes that egui has hung off the root, since it has no widgets for them, each under the node of a widget.
fn attach(ctx: &Context, nodes: &[(Id, Id)]) {
    let adopt = |(node, widget): &(Id, Id)| {
        ctx.accesskit_node_builder(*widget, |parent| {
            if parent.role() == Role::Unknown {
                parent.set_role(Role::GenericContainer);
            }
            parent.push_child(node.accesskit_id());
            node.accesskit_id()
        })
    };
    let moved: ahash::HashSet<_> = nodes.iter().filter_map(adopt).collect();
    if !moved.is_empty() {
        ctx.accesskit_node_builder(egui::accesskit_root_id(), |root| {
            root.set_children(
                root.children()
                    .iter()
                    .copied()
                    .filter(|child| !moved.contains(child))
                    .collect::<Vec<_>>(),
            );
        });
    }
}

/// What a screen reader calls a target of the finished pass. It is empty if the target has no name.
pub(super) fn name(ctx: &Context, list: &HitList, target: Id) -> String {
    list.tab_stops()
        .find(|stop| stop.target == target)
        .and_then(|stop| name_of(ctx, list, stop))
        .unwrap_or_default()
}

fn name_of(ctx: &Context, list: &HitList, stop: &TabStop) -> Option<String> {
    if stop.label.is_some() || stop.place.is_shape() {
        return stop.label.clone();
    }
    let (entry, anchor) = (list.entry(stop.place), list.anchor(stop.place));
    egui_internals::accesskit::first_text(
        ctx,
        anchor.widget,
        anchor.layer,
        entry.bounds,
        entry.adoption(),
    )
}
