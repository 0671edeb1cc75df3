egui_pointer_apps::labels!(old_egui, 1);
