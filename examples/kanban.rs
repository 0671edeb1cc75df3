//! A whole board: animation, auto-scroll, touch and keyboard come with it.

use egui::{CentralPanel, Frame, ScrollArea};
use egui_pointer::prelude::*;

fn main() -> eframe::Result {
    let mut columns = [
        vec!["Write the guide", "Draw an icon", "Answer the mail"],
        vec!["Fix the login", "Tune the search"],
        vec!["Set up the build"],
    ];
    eframe::run_ui_native("Kanban", eframe::NativeOptions::default(), move |ui, _| {
        CentralPanel::default().show(ui, |ui| board(ui, &mut columns));
    })
}

fn board(ui: &mut egui::Ui, columns: &mut [Vec<&'static str>; 3]) {
    let board = Sortable::new(ui, "board");
    ui.columns(3, |uis| {
        for (n, ui) in uis.iter_mut().enumerate() {
            ui.heading(["To do", "Doing", "Done"][n]);
            ScrollArea::vertical().id_salt(n).auto_shrink(false).show(ui, |ui| {
                board.list(ui, n, &mut columns[n], card);
            });
        }
    });
    for moved in board.finish() {
        moved.apply(columns).ok();
    }
}

fn card(ui: &mut egui::Ui, title: &mut &'static str) {
    Frame::group(ui.style()).fill(ui.visuals().faint_bg_color).show(ui, |ui| {
        ui.take_available_width();
        ui.label(*title);
    });
}
