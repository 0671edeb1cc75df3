use egui_pointer::{Move, prelude::*};

struct Task {
    id: u32,
    title: String,
}

impl Item for Task {
    type Key = u32;

    fn key(&self) -> &u32 {
        &self.id
    }
}

fn board(ui: &mut egui::Ui, columns: &mut [Vec<Task>; 3], undo: &mut Vec<Move<u32, usize>>) {
    let board = Sortable::new(ui, "board");
    ui.columns(3, |uis| {
        for (n, ui) in uis.iter_mut().enumerate() {
            board.list(ui, n, &mut columns[n], |ui, task| ui.label(&task.title));
        }
    });
    for moved in board.finish() {
        undo.extend(moved.apply(columns));
    }
}
