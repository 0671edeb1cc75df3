//! A virtual list.

use egui::{ScrollArea, Ui};
use egui_pointer::prelude::*;

use crate::{Page, look, report::Report};

pub struct Million {
    rows: Vec<u32>,
    /// A copy of the rows for each step would be too large, so these are the moves that undo the
    /// steps.
    undo: Vec<egui_pointer::Move<u32>>,
}

impl Default for Million {
    fn default() -> Self {
        Self { rows: (1..=1_000_000).collect(), undo: Vec::new() }
    }
}

impl Page for Million {
    fn title(&self) -> &'static str {
        "Million"
    }

    fn hint(&self) -> &'static str {
        "Hold a row at the edge: the list scrolls faster and faster. With a finger, swipe to scroll and hold to drag."
    }

    fn ui(&mut self, ui: &mut Ui, report: &mut Report) {
        if look::undo_button(ui, !self.undo.is_empty()) {
            self.undo.pop().and_then(|undo| undo.apply(&mut self.rows).ok());
        }
        ui.add_space(4.0);
        let group = Sortable::new(ui, "million").selectable();
        let row = |ui: &mut Ui, number: &mut u32| {
            ui.horizontal_centered(|ui| {
                drag_handle(ui);
                let (dot, _) =
                    ui.allocate_exact_size(egui::Vec2::splat(10.0), egui::Sense::hover());
                ui.painter().circle_filled(
                    dot.center(),
                    5.0,
                    look::tint((*number % 24) as f32 / 24.0),
                );
                ui.label(format!("Row {number}"));
            });
        };
        let list = List::new((), &mut self.rows).row_height(27.0).label("Rows");
        let area = look::well(ui)
            .show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| list.show(&group, ui, row))
            })
            .inner;

        report.target(ui, "row 1", group.target_id(&1));
        report.fact("scrolled", || area.state.clamped_offset().y.round());
        report.fact("selected", || {
            format!("{:?}", group.selection().keys().take(4).collect::<Vec<_>>())
        });
        self.undo.extend(group.finish().iter().flat_map(|moved| moved.apply(&mut self.rows)));
        report.fact("rows", || format!("{:?}", &self.rows[..12]));
    }
}
