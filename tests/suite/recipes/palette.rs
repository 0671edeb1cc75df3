use egui_pointer::prelude::*;

/// This is a plain payload.
struct Suggestion(&'static str);

fn form(ui: &mut egui::Ui, fields: &mut Vec<&'static str>) {
    let mut palette = ["Text", "Date"];
    let group = Sortable::new(ui, "form");
    List::new("palette", &mut palette).horizontal().palette().show(&group, ui, |ui, kind| ui.button(*kind));
    let list = group.list(ui, "form", fields, |ui, kind| ui.label(*kind)).accept::<Suggestion>();

    for (suggestion, slot) in list.drops::<Suggestion>() {
        slot.insert(fields, [suggestion.0]).ok();
    }
    for copied in group.copies() {
        copied.to.insert(fields, copied.items.iter().map(|(kind, _)| *kind)).ok();
    }
    for moved in group.finish() {
        moved.apply_with(fields, |fields, _| Some(fields)).ok();
    }
}
