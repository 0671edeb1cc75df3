//! The entries as a virtual table.

use egui::{Align, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use super::{
    View, details,
    index::{self, TableLine, Track},
};
use crate::{Recording, record::LogEntry};

const ROW_HEIGHT: f32 = 15.0;
const DETAILS_HEIGHT: f32 = 100.0;

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Time,
    Pointer,
    Event,
    Target,
    Detail,
}

impl View {
    pub(super) fn table_and_details(&mut self, ui: &mut Ui, recording: &Recording) {
        if let Some(entry) = self.chosen.and_then(|number| index::entry(recording, number)) {
            let frame =
                egui::Frame::NONE.inner_margin(egui::Margin { top: 6, ..Default::default() });
            egui::Panel::bottom(ui.unique_id().with("details"))
                .frame(frame)
                .exact_size(DETAILS_HEIGHT)
                .resizable(false)
                .show(ui, |ui| {
                    egui::ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| details::show(ui, entry));
                });
        }
        // A narrow panel has room for what matters most.
        let fields: &[(Field, &str, f32)] = match ui.available_width() {
            ..340.0 => &[
                (Field::Time, "Time", 44.0),
                (Field::Event, "Event", 70.0),
                (Field::Target, "Target", 0.0),
            ],
            340.0..520.0 => &[
                (Field::Time, "Time", 44.0),
                (Field::Event, "Event", 74.0),
                (Field::Target, "Target", 100.0),
                (Field::Detail, "Detail", 0.0),
            ],
            _ => &[
                (Field::Time, "Time", 48.0),
                (Field::Pointer, "Pointer", 56.0),
                (Field::Event, "Event", 78.0),
                (Field::Target, "Target", 130.0),
                (Field::Detail, "Detail", 0.0),
            ],
        };
        let height = ui.available_height() - 2.0 * ROW_HEIGHT;
        let mut table = TableBuilder::new(ui)
            .striped(true)
            .sense(Sense::CLICK)
            .auto_shrink(false)
            .animate_scrolling(false);
        table = table
            .cell_layout(Layout::left_to_right(Align::Center))
            .cell_margin(egui::Margin::symmetric(4, 1))
            .min_scrolled_height(0.0)
            .max_scroll_height(height.max(40.0));
        for (.., width) in fields {
            table = table.column(
                if *width > 0.0 { Column::exact(*width) } else { Column::remainder() }.clip(true),
            );
        }
        let rows = &self.index.rows;
        let newest = rows.back().map(|row| row.first);
        let has_grown = std::mem::replace(&mut self.newest_row, newest) != newest;
        let is_new_choice = std::mem::take(&mut self.is_new_choice);
        table = match self.chosen {
            _ if rows.is_empty() => table,
            Some(chosen) if is_new_choice => table
                .scroll_to_row(rows.partition_point(|row| row.last < chosen), Some(Align::Center)),
            _ if self.follows && has_grown => {
                table.scroll_to_row(rows.len() - 1, Some(Align::BOTTOM))
            }
            _ => table,
        };

        let mut clicked = None;
        let header = |mut header: egui_extras::TableRow<'_, '_>| {
            for (_, title, _) in fields {
                _ = header.col(|ui| _ = ui.strong(*title));
            }
        };
        table.header(ROW_HEIGHT, header).body(|body| {
            body.rows(ROW_HEIGHT, rows.len(), |mut cells| {
                let row = rows[cells.index()];
                let first = row.first.max(recording.forgotten);
                let Some(entry) = index::entry(recording, first) else { return };
                cells.set_selected(
                    self.chosen.is_some_and(|chosen| (row.first..=row.last).contains(&chosen)),
                );
                for (field, ..) in fields {
                    cells
                        .col(|ui| _ = ui.label(cell(ui, *field, entry, row, recording).size(11.5)));
                }
                clicked = clicked.or(cells.response().clicked().then_some(first));
            });
        });
        if let Some(number) = clicked {
            self.choose(number);
        }
    }
}

fn cell(
    ui: &Ui,
    field: Field,
    entry: &LogEntry,
    row: TableLine,
    recording: &Recording,
) -> RichText {
    match field {
        Field::Time => RichText::new(format!("{:.2}", entry.time)).weak(),
        Field::Pointer => entry.pointer.to_string().into(),
        Field::Event => {
            let title = if row.count > 1 {
                format!("{} ×{}", entry.title(), row.count)
            } else {
                entry.title().into_owned()
            };
            RichText::new(title).color(Track::of(entry).0.hue().color(ui.visuals()))
        }
        Field::Target => entry.target.text().into(),
        Field::Detail => match index::entry(recording, row.last).filter(|_| row.count > 1) {
            Some(last) => RichText::new(format!(
                "moves for {:.2} s, to {:.0}, {:.0}",
                last.time - entry.time,
                last.pos.x,
                last.pos.y
            ))
            .weak(),
            None => entry.phrase(|name| name.text().to_owned()).into(),
        },
    }
}
