egui_pointer_apps::labels!(egui, 1);
