//! The gestures or the entries as a virtual table.

use egui::{Align, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use super::{
    Tab, View, details,
    gestures::Gesture,
    index::{self, Track},
    rows::{Row, Rows},
};
use crate::{EventKind, Recording, record::LogEntry};

const ROW_HEIGHT: f32 = 15.0;
const DETAILS_HEIGHT: f32 = 100.0;

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Time,
    Pointer,
    Event,
    Target,
    Detail,
    /// The target and the detail, where there is no room for two columns.
    Both,
}

/// The columns with their titles and widths. The last takes the room that is left.
fn columns(width: f32) -> &'static [(Field, &'static str, f32)] {
    match width {
        ..420.0 => &[(Field::Event, "Event", 92.0), (Field::Both, "Target", 0.0)],
        420.0..560.0 => &[
            (Field::Time, "Time", 44.0),
            (Field::Event, "Event", 98.0),
            (Field::Both, "Target", 0.0),
        ],
        _ => &[
            (Field::Time, "Time", 48.0),
            (Field::Pointer, "Pointer", 56.0),
            (Field::Event, "Event", 98.0),
            (Field::Target, "Target", 130.0),
            (Field::Detail, "Detail", 0.0),
        ],
    }
}

#[derive(Clone, Copy)]
enum Line {
    Gesture(Gesture),
    Entries(Row),
}

/// The lines of the table: `before` gestures, then some rows, then the other gestures.
struct Lines<'a> {
    gestures: &'a std::collections::VecDeque<Gesture>,
    before: usize,
    rows: &'a Rows,
}

impl Lines<'_> {
    fn len(&self) -> usize {
        self.gestures.len() + self.rows.all.len()
    }

    fn get(&self, line: usize) -> Line {
        match line.checked_sub(self.before).map(|row| self.rows.all.get(row)) {
            None => Line::Gesture(self.gestures[line]),
            Some(Some(row)) => Line::Entries(*row),
            Some(None) => Line::Gesture(self.gestures[line - self.rows.all.len()]),
        }
    }
}

impl View {
    pub(super) fn table_and_details(&mut self, ui: &mut Ui, recording: &Recording) {
        let chosen = self.chosen.and_then(|number| index::entry(recording, number));
        let room = ui.available_rect_before_wrap();
        let split =
            room.bottom() - chosen.map_or(0.0, |_| DETAILS_HEIGHT.min(0.45 * room.height()));
        let part = |rect| egui::UiBuilder::new().max_rect(rect);
        ui.scope_builder(part(room.with_max_y(split)), |ui| self.table(ui, recording, chosen));
        if let Some(entry) = chosen {
            ui.scope_builder(part(room.with_min_y(split)), |ui| {
                ui.separator();
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .min_scrolled_height(0.0)
                    .show(ui, |ui| details::show(ui, entry));
            });
        }
    }

    fn table(&mut self, ui: &mut Ui, recording: &Recording, chosen: Option<&LogEntry>) {
        let (gestures, no_gestures) = (&self.index.gestures, std::collections::VecDeque::new());
        let open = self
            .chosen
            .zip(chosen)
            .and_then(|(number, entry)| gestures.holding(number, entry.pointer));
        let lines = if self.tab == Tab::Gestures {
            self.open_gesture.follow(open.map(|index| gestures.all[index]), recording);
            Lines {
                gestures: &gestures.all,
                before: open.map_or(0, |index| index + 1),
                rows: &self.open_gesture.rows,
            }
        } else {
            Lines { gestures: &no_gestures, before: 0, rows: &self.index.rows }
        };

        let (fields, height) =
            (columns(ui.available_width()), ui.available_height() - 2.0 * ROW_HEIGHT);
        let mut table = TableBuilder::new(ui)
            .id_salt(fields.len())
            .striped(true)
            .sense(Sense::CLICK)
            .auto_shrink(false)
            .animate_scrolling(false)
            .cell_layout(Layout::left_to_right(Align::Center))
            .cell_margin(egui::Margin::symmetric(4, 1))
            .min_scrolled_height(0.0)
            .max_scroll_height(height.max(ROW_HEIGHT));
        for (.., width) in fields {
            table = table.column(
                if *width > 0.0 { Column::exact(*width) } else { Column::remainder() }.clip(true),
            );
        }
        let newest = lines.len().checked_sub(1).map(|line| match lines.get(line) {
            Line::Gesture(Gesture { first, .. }) | Line::Entries(Row { first, .. }) => first,
        });
        let has_grown = std::mem::replace(&mut self.newest_row, newest) != newest;
        let is_new_choice = std::mem::take(&mut self.is_new_choice);
        table = match self.chosen {
            _ if newest.is_none() => table,
            Some(chosen) if is_new_choice => {
                let line = lines.before + lines.rows.all.partition_point(|row| row.first <= chosen);
                table.scroll_to_row(line.saturating_sub(1), None)
            }
            _ if self.follows && has_grown => {
                table.scroll_to_row(lines.len() - 1, Some(Align::BOTTOM))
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
            body.rows(ROW_HEIGHT, lines.len(), |mut cells| {
                let line = lines.get(cells.index());
                let is_open = matches!(line, Line::Gesture(_)) && open == Some(cells.index());
                let (wanted, last) = match line {
                    Line::Gesture(gesture) => (gesture.headline, gesture.last),
                    Line::Entries(row) => (row.first, row.last),
                };
                let number = if wanted < recording.forgotten { last } else { wanted };
                let Some(entry) = index::entry(recording, number) else { return };
                let is_selected = matches!(line, Line::Entries(_))
                    && self.chosen.is_some_and(|number| (wanted..=last).contains(&number))
                    && chosen.is_some_and(|chosen| chosen.kind == entry.kind);
                cells.set_selected(is_selected);
                for (field, ..) in fields {
                    cells.col(|ui| {
                        if *field == Field::Event && self.tab == Tab::Gestures {
                            arrow(ui, matches!(line, Line::Gesture(_)).then_some(is_open));
                        }
                        let text = cell(ui, *field, entry, line, recording).size(11.5);
                        let color = ui.visuals().selection.stroke.color;
                        ui.label(if is_selected { text.color(color) } else { text });
                    });
                }
                if cells.response().clicked() {
                    clicked = Some((!is_open).then_some(number));
                }
            });
        });
        match clicked {
            Some(Some(number)) => {
                self.choose(number);
                // The row must not move away from under the pointer.
                self.is_new_choice = false;
            }
            Some(None) => self.chosen = None,
            None => {}
        }
    }
}

/// The rows of the gesture that is open.
#[derive(Default)]
pub(super) struct OpenGesture {
    numbers: std::ops::Range<u64>,
    rows: Rows,
}

impl OpenGesture {
    fn follow(&mut self, gesture: Option<Gesture>, recording: &Recording) {
        let Some(gesture) = gesture else { return *self = Self::default() };
        if gesture.first != self.numbers.start {
            *self = Self { numbers: gesture.first..gesture.first, rows: Rows::default() };
        }
        for number in self.numbers.end.max(recording.forgotten)..=gesture.last {
            if let Some(entry) =
                index::entry(recording, number).filter(|entry| entry.pointer == gesture.pointer)
            {
                self.rows.add(recording, entry, number, true);
            }
        }
        self.numbers.end = gesture.last + 1;
    }
}

/// Shows whether a gesture is open, or indents an entry beneath its gesture.
fn arrow(ui: &mut Ui, is_open: Option<bool>) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let (_, response) = ui.allocate_exact_size(
        egui::vec2(if is_open.is_some() { 8.0 } else { 14.0 }, 8.0),
        Sense::hover(),
    );
    if let Some(is_open) = is_open {
        egui::collapsing_header::paint_default_icon(ui, f32::from(is_open), &response);
    }
}

fn title(entry: &LogEntry, line: Line) -> String {
    match (line, entry.kind.filter(|_| !entry.is_note)) {
        (Line::Entries(row), _) if row.count > 1 => format!("{} ×{}", entry.title(), row.count),
        (
            Line::Gesture(_),
            Some(EventKind::DragStart | EventKind::DragEnter | EventKind::DragEnd),
        ) => "Drag".to_owned(),
        (Line::Gesture(_), Some(EventKind::DragDrop)) => "Drop".to_owned(),
        (Line::Gesture(_), Some(EventKind::Down)) => "Press".to_owned(),
        _ => entry.title().into_owned(),
    }
}

fn cell(ui: &Ui, field: Field, entry: &LogEntry, line: Line, recording: &Recording) -> RichText {
    let detail = || match line {
        Line::Entries(Row { last, count: 2.., .. }) => index::entry(recording, last)
            .map(|last| {
                format!(
                    "for {:.2} s, to {:.0}, {:.0}",
                    last.time - entry.time,
                    last.pos.x,
                    last.pos.y
                )
            })
            .unwrap_or_default(),
        _ => entry.phrase(),
    };
    match field {
        Field::Time => RichText::new(format!("{:.2}", entry.time)).weak(),
        Field::Pointer => entry.pointer.to_string().into(),
        Field::Event => {
            RichText::new(title(entry, line)).color(Track::of(entry).0.hue().color(ui.visuals()))
        }
        Field::Target => entry.target.text().into(),
        Field::Detail => detail().into(),
        Field::Both => match detail() {
            detail if detail.is_empty() => entry.target.text().into(),
            detail => format!("{}: {detail}", entry.target.text()).into(),
        },
    }
}
