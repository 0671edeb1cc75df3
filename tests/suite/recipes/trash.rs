use egui_pointer::{Edit, prelude::*};

fn tasks(ui: &mut egui::Ui, tasks: &mut Vec<String>, undo: &mut Vec<Edit<String>>) {
    let group = Sortable::new(ui, "tasks").selectable();
    group.list(ui, (), tasks, |ui, task| ui.label(task.as_str()));

    if let Some(items) = ui.button("Trash").track(Target::new("trash")).take_items(&group) {
        undo.extend(items.removal().apply(tasks));
    }
    if ui.input(|input| input.key_pressed(egui::Key::Delete)) && !ui.text_edit_focused() {
        undo.extend(group.selected_items().removal().apply(tasks));
    }
    for moved in group.finish() {
        undo.extend(Edit::from(moved).apply(tasks));
    }
    if ui.button("Undo").clicked() && let Some(edit) = undo.pop() {
        edit.apply(tasks).ok();
    }
}
