egui_pointer_apps::targets!(|row, n| {
    use egui_pointer::prelude::*;
    row.track(Target::new(n).drag(|| Key([n; N]))).take::<Key<N>>().is_some()
});
