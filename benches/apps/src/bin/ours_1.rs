egui_pointer_apps::ours!(1);
