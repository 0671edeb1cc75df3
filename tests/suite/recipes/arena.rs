use egui_pointer::prelude::*;

struct Node {
    name: String,
    /// This is `None` for a leaf.
    children: Option<Vec<usize>>,
}

/// Node 0 holds the top level.
fn outline(ui: &mut egui::Ui, nodes: &mut Vec<Node>) {
    let group = Sortable::new(ui, "outline").selectable();
    let roots = nodes[0].children.as_deref().unwrap_or_default();
    let tree = List::tree((), roots, |id| nodes[*id].children.as_ref()).row_height(20.0);
    egui::ScrollArea::vertical().show(ui, |ui| {
        tree.show(&group, ui, |ui, row| ui.label(&nodes[row.key].name))
    });
    for moved in group.finish() {
        moved.apply_to_keys(nodes, |nodes, (), parent| nodes[*parent.unwrap_or(&0)].children.as_mut()).ok();
    }
}
