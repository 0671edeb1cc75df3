//! A wrapping grid, filled from a palette and emptied into a plain zone.

use egui::{Align2, Color32, FontId, Ui, Vec2, vec2};
use egui_pointer::prelude::*;

use crate::{Page, look, report::Report};

/// A swatch's number and hue.
type Swatch = (u32, f32);

const PALETTE: usize = 0;

pub struct Swatches {
    lists: [Vec<Swatch>; 2],
    next_number: u32,
    history: look::History<[Vec<Swatch>; 2]>,
}

impl Default for Swatches {
    fn default() -> Self {
        let palette = (0..8).map(|n| (u32::MAX - n, n as f32 / 8.0)).collect();
        Self {
            lists: [palette, (1..=24).map(|n| (n, n as f32 / 24.0)).collect()],
            next_number: 25,
            history: look::History::default(),
        }
    }
}

fn swatch(ui: &mut Ui, size: Vec2, hue: f32, text: &str) {
    let (rect, _) = ui.allocate_exact_size(size, egui::Sense::hover());
    ui.painter().rect_filled(rect.shrink(2.0), 5, look::tint(hue));
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        FontId::proportional(16.0),
        Color32::from_gray(20),
    );
}

impl Page for Swatches {
    fn title(&self) -> &'static str {
        "Grid"
    }

    fn hint(&self) -> &'static str {
        "Copy from the palette, reorder the grid, draw a rubber band from its free space, and throw away."
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Report) {
        let group = Sortable::new(ui, "swatches").selectable();
        self.history.button(ui, &mut self.lists);
        let [palette, grid] = &mut self.lists;
        List::new(PALETTE, palette).wrapping().palette().label("Palette").show(
            &group,
            ui,
            |ui, (_, hue)| swatch(ui, Vec2::splat(32.0), *hue, ""),
        );
        let track = |frame: &egui::Response| {
            let trash = frame.track(Target::new("trash"));
            if let Some(items) = trash.take_items(&group) {
                items.remove_from(grid);
            }
            trash
        };
        // The trash is wider than any tile, so that its highlight shows beside one.
        look::lively(
            ui,
            look::well(ui),
            |ui| _ = ui.vertical_centered(|ui| ui.label("Drop here to throw away")),
            track,
        );
        ui.add_space(2.0);
        look::well(ui).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(4.0);
                List::new(1, grid).wrapping().rubber_band().label("Grid").show(
                    &group,
                    ui,
                    |ui, (number, hue)| {
                        swatch(
                            ui,
                            vec2(if *number % 5 == 0 { 164.0 } else { 80.0 }, 80.0),
                            *hue,
                            &number.to_string(),
                        );
                    },
                );
            });
        });

        for copied in group.copies() {
            let hues = palette
                .iter()
                .filter(|(number, _)| copied.items.contains(&(*number, PALETTE)))
                .map(|(_, hue)| *hue);
            copied.to.insert(grid, (self.next_number..).zip(hues)).ok();
            self.next_number += copied.items.len() as u32;
        }
        for moved in group.finish() {
            moved.apply(&mut self.lists).ok();
        }
        self.history.follow(ui, &self.lists);
    }
}
