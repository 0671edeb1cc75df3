//! The smallest useful program: drag a fruit into the basket.

use egui_pointer::prelude::*;

fn main() -> eframe::Result {
    let mut basket = Vec::new();
    eframe::run_ui_native("Hello", eframe::NativeOptions::default(), move |ui, _| {
        egui::CentralPanel::default().show(ui, |ui| {
            for fruit in ["Apple", "Fig", "Plum"] {
                ui.button(fruit).track(Target::new(fruit).drag(|| fruit));
            }
            let zone = ui.group(|ui| ui.label(format!("Basket: {basket:?}"))).response;
            let zone = zone.track(Target::new("basket"));
            if let Some(drop) = zone.take::<&str>() {
                basket.push(*drop.payload);
            }
        });
    })
}
