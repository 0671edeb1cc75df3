egui_pointer_apps::peer!(1);
