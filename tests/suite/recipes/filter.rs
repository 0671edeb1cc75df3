use egui_pointer::prelude::*;

fn matches(ui: &mut egui::Ui, names: &mut Vec<String>, filter: &str) {
    let shown: Vec<usize> = (0..names.len()).filter(|index| names[*index].contains(filter)).collect();
    let group = Sortable::new(ui, "names");
    List::new((), names).only(shown).show(&group, ui, |ui, name| ui.label(name.as_str()));
    for moved in group.finish() {
        moved.apply(names).ok();
    }
}
