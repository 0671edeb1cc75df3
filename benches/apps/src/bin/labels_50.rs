egui_pointer_apps::targets!(|row, n| row.rect.top() > (n as f32) * size_of::<Key<N>>() as f32);
