//! Rows of an `egui_extras` table.

use egui::Ui;
use egui_extras::{Column, TableBuilder};
use egui_pointer::prelude::*;

use crate::{Page, look, report::Report};

#[derive(Clone, PartialEq)]
struct Track {
    title: String,
    seconds: u32,
    is_pinned: bool,
}

pub struct Playlist {
    tracks: Vec<(u32, Track)>,
    history: look::History<Vec<(u32, Track)>>,
}

impl Default for Playlist {
    fn default() -> Self {
        let forms = ["Prelude", "Nocturne", "Fugue", "Waltz", "Study", "Ballad", "Rondo"];
        let keys = ["C major", "A minor", "G major", "E minor", "D major"];
        let track = |n: usize| Track {
            title: format!("{} in {}", forms[n % 7], keys[n % 5]),
            seconds: 95 + (n as u32 * 137) % 300,
            is_pinned: n == 0,
        };
        Self {
            tracks: (0..200).map(|n| (n as u32 + 1, track(n))).collect(),
            history: look::History::default(),
        }
    }
}

impl Page for Playlist {
    fn title(&self) -> &'static str {
        "Table"
    }

    fn hint(&self) -> &'static str {
        "Drag a row by any cell. Shift-click selects a range. A pinned row does not lift."
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Report) {
        self.history.button(ui, &mut self.tracks);
        ui.add_space(4.0);
        let playlist = Sortable::new(ui, "playlist").selectable();
        let table = TableBuilder::new(ui)
            .striped(true)
            .cell_layout(egui::Layout::left_to_right(egui::Align::Center));
        let table = table
            .column(Column::exact(36.0))
            .column(Column::remainder().clip(true))
            .columns(Column::exact(48.0), 2);
        let table = table.header(20.0, |mut row| {
            for title in ["No.", "Title", "Length", "Pinned"] {
                _ = row.col(|ui| _ = ui.strong(title));
            }
        });
        let pinned = self.tracks.iter().take_while(|(_, track)| track.is_pinned).count();
        table.body(|body| {
            let list = List::new((), &mut self.tracks)
                .row_height(20.0)
                .locked(|(_, track)| track.is_pinned)
                .accept_at(|_, slot| slot.index >= pinned)
                .label("Playlist");
            list.show_table(&playlist, body, |row, (number, track)| {
                row.col(|ui| _ = ui.weak(number.to_string()));
                row.col(|ui| _ = ui.label(&track.title));
                row.col(|ui| {
                    _ = ui.label(format!("{}:{:02}", track.seconds / 60, track.seconds % 60));
                });
                row.col(|ui| _ = ui.checkbox(&mut track.is_pinned, ""));
            });
        });
        for moved in playlist.finish() {
            moved.apply(&mut self.tracks).ok();
        }
        self.history.follow(ui, &self.tracks);
    }
}
