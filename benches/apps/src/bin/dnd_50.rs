egui_pointer_apps::targets!(|row, n| {
    let row = row.interact(egui::Sense::drag());
    row.dnd_set_drag_payload(Key([n; N]));
    row.dnd_release_payload::<Key<N>>().is_some()
});
