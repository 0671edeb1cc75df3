use egui_pointer::{Move, Step};

fn translate(moved: &Move<u32>, commands: &mut Vec<Step<u32>>) {
    commands.extend(moved.steps());
}

/// The store may run a command later, when its data has changed.
fn run(step: &Step<u32>, order: &mut Vec<u32>) {
    if let Some(index) = order.iter().position(|key| *key == step.key) {
        order.remove(index);
        order.insert(step.index_in(&*order), step.key);
    }
}
