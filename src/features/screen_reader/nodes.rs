//! Targets in the AccessKit tree.

use std::collections::hash_map::Entry;

use egui::{
    Context, FullOutput, Id, Role,
    accesskit::{self, Action, Node, NodeId},
};

use crate::{
    egui_internals::{
        self,
        accesskit::{Tree, text_of},
    },
    hit::{Flags, HitList, Membership, Place, TabStop, WindowHits},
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

/// Gives the targets of one window their roles, names and actions.
///
/// Changing a node while the pass runs takes egui's lock and three lookups. So most nodes are
/// changed afterwards, in one walk over the finished tree.
#[derive(Default)]
pub(crate) struct Nodes {
    /// For each node that is left to that walk: the index of its stop, and the text that was found
    /// for it in another widget.
    pending: ahash::HashMap<NodeId, (usize, Option<String>)>,
}

impl Nodes {
    /// Describes the targets of the pass that is ending, or leaves them to [`Self::amend_tree`].
    pub fn describe(&mut self, ctx: &Context, hits: &WindowHits) {
        self.pending.clear();
        let list = &*hits.list;
        if list.tab_stops.is_empty() || !is_on(ctx) {
            return;
        }
        let mut detached = Vec::new();
        let mut describe_now = |stop: &TabStop, name: Option<String>| {
            let described =
                ctx.accesskit_node_builder(stop.node, |node| fill(node, stop, name, hits));
            if stop.is_detached && described.is_some() {
                detached.push((stop.node, list.anchor(stop.place).widget));
            }
        };
        // The app's labels go first, since each may also name a target around its own.
        for stop in list.tab_stops().filter(|stop| stop.label.is_some()) {
            describe_now(stop, stop.label.clone());
        }
        let urgent = egui_internals::accesskit::read(ctx, |tree| self.note_pending(tree, list));
        for (index, name) in urgent.into_iter().flatten() {
            describe_now(&list.tab_stops[index], name);
        }
        attach(ctx, &detached);
    }

    /// Notes the stops without labels. Returns those that have no node yet, or share one.
    fn note_pending(&mut self, tree: Tree<'_>, list: &HitList) -> Vec<(usize, Option<String>)> {
        let mut urgent = Vec::new();
        for (index, stop) in list.tab_stops.iter().enumerate() {
            let is_described = stop.takes_focus || stop.role.is_some();
            if !is_described || stop.label.is_some() || !list.has(stop.place) {
                continue;
            }
            let node = tree.node(stop.node);
            let name = match node.and_then(text_of) {
                Some(_) => None,
                None => first_text(tree, list, stop.place),
            };
            match self.pending.entry(stop.node.accesskit_id()) {
                Entry::Vacant(free) if node.is_some() => _ = free.insert((index, name)),
                _ => urgent.push((index, name)),
            }
        }
        urgent
    }

    /// Describes the targets that [`Self::describe`] has left, in the output of their pass.
    pub fn amend_tree(&mut self, hits: &WindowHits, output: &mut FullOutput) {
        let tree = output.platform_output.accesskit_update.as_mut();
        for (id, node) in
            tree.filter(|_| !self.pending.is_empty()).into_iter().flat_map(|tree| &mut tree.nodes)
        {
            if let Some((index, name)) = self.pending.get_mut(id) {
                fill(node, &hits.list.tab_stops[*index], name.take(), hits);
            }
        }
        self.pending.clear();
    }
}

/// Makes `node` that of a target. Without a `name`, it keeps its own text.
fn fill(node: &mut Node, stop: &TabStop, name: Option<String>, hits: &WindowHits) {
    let is_label = node.role() == Role::Label;
    // A label that can be clicked or dragged is a label no more.
    let is_bare = matches!(node.role(), Role::GenericContainer | Role::Unknown)
        || is_label && stop.takes_focus;
    let takes_role = is_bare || stop.role.is_some();
    let name = name.filter(|_| takes_role || stop.label.is_some());
    let name = name.or_else(|| text_of(node).filter(|_| takes_role).map(str::to_owned));
    if takes_role {
        if is_label {
            node.clear_value();
        }
        // A button with no name is of no use to a listener, and `egui_kittest` fails on one.
        let default = if stop.takes_focus && name.is_some() { Role::Button } else { Role::Group };
        node.set_role(stop.role.unwrap_or(default));
    }
    match name {
        Some(name) if node.role() == Role::Label => node.set_value(name),
        Some(name) => node.set_label(name),
        None => {}
    }
    let egui::Rect { min, max } = hits.list.screen_rect(stop.place, &hits.layers);
    node.set_bounds(accesskit::Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into()));
    if let Some(membership) = &stop.membership {
        fill_membership(node, membership);
        // A row for which the app draws nothing is none to a listener either.
        if (membership.row.is_some() || membership.depth.is_some())
            && (min.x >= max.x || min.y >= max.y)
        {
            node.set_hidden();
        }
    }
    if stop.flags.contains(Flags::DISABLED) {
        node.set_disabled();
    } else if stop.flags.intersects(Flags::CLICK | Flags::DRAG) {
        node.add_action(Action::Click);
        node.add_action(Action::Focus);
    }
}

fn fill_membership(node: &mut Node, membership: &Membership) {
    let Membership { is_selected, is_multiselectable, is_open, depth, row, row_count } =
        *membership;
    if is_multiselectable {
        node.set_multiselectable();
    }
    is_selected.inspect(|is_selected| node.set_selected(*is_selected));
    is_open.inspect(|is_open| node.set_expanded(*is_open));
    depth.inspect(|depth| node.set_level(*depth));
    row.inspect(|row| node.set_position_in_set(*row));
    row_count.inspect(|count| node.set_size_of_set(*count));
}

/// Moves nodes that egui has hung off the root, since it has no widgets for them, each under the
/// node of a widget.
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
    let label =
        list.tab_stops().find(|stop| stop.target == target).and_then(|stop| stop.label.clone());
    let text =
        || egui_internals::accesskit::read(ctx, |tree| first_text(tree, list, list.find(target)?))?;
    label.or_else(text).unwrap_or_default()
}

/// The first text in a widget's target. A shape has none.
fn first_text(tree: Tree<'_>, list: &HitList, place: Place) -> Option<String> {
    let (entry, anchor) = (list.entry(place), list.anchor(place));
    let text = || tree.first_text(anchor.widget, anchor.layer, entry.bounds, entry.adoption());
    (!place.is_shape()).then(text)?.map(str::to_owned)
}
