use egui_pointer::prelude::*;

fn layers(ui: &mut egui::Ui, layers: &mut Vec<(u32, String)>, renaming: &mut Option<u32>) {
    let group = Sortable::new(ui, "layers").selectable();
    let list = group.list(ui, (), layers, |ui, (id, name)| {
        if *renaming == Some(*id) {
            let field = ui.text_edit_singleline(name);
            if field.lost_focus() { *renaming = None } else { field.request_focus() }
        } else {
            ui.label(name.as_str());
        }
    });
    *renaming = list.activated.or(*renaming);
    for moved in group.finish() {
        moved.apply(layers).ok();
    }
}
