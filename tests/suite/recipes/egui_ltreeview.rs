use std::collections::HashMap;

use egui_pointer::{OpenFolders, prelude::*};

struct Files {
    /// The roots are under `None`.
    children: HashMap<Option<u32>, Vec<u32>>,
    revision: u64,
    saved: Option<OpenFolders<u32>>,
}

fn playground(ui: &mut egui::Ui, files: &mut Files) {
    let group = Sortable::new(ui, "files").selectable();
    // persistence_with_tree, persistence_without_tree: the `serde` feature saves this.
    if let Some(folders) = files.saved.take() {
        group.set_open_folders(folders);
    }
    if ui.button("Show node 7").clicked() {
        // select_node
        group.select([7]);
        group.reveal(7);
    }
    let tree = List::tree((), &files.children[&None], |id| files.children.get(&Some(*id))) // simple
        .open_by_default(|id| *id < 3) // default_open
        .locked(|row| row.key == 1) // disallow_drag_and_drop
        .accept_at(|_, slot| slot.parent != Some(2))
        .row_height(20.0) // large_tree, cull_nodes, tall_tree_varying_widths
        .revision(files.revision);
    let row_ui = |ui: &mut egui::Ui, row: &mut egui_pointer::Row<u32>| {
        ui.label(format!("Node {}", row.key));
        _ = ui.small_button("More"); // accessories
        ui.target_response(group.target_id(&row.key)).context_menu(ui, |ui| ui.button("Delete"));
    };
    let shown = egui::ScrollArea::both().show(ui, |ui| tree.show(&group, ui, row_ui)).inner;
    // activatable, opened
    println!("activated {:?}, opened {:?}", shown.activated, shown.opened);
    for moved in group.finish() {
        moved.apply_to_keys(&mut files.children, |all, (), parent| all.get_mut(&parent.copied())).ok();
        files.revision += 1;
    }
}
