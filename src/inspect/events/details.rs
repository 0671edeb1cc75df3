//! All that is known of the chosen entry.

use egui::{ModifierNames, RichText, Ui};

use super::index::Track;
use crate::record::LogEntry;

/// The most ancestors that are listed.
const LONGEST_PATH: usize = 12;

pub(super) fn show(ui: &mut Ui, entry: &LogEntry) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 15.0;
    ui.horizontal_wrapped(|ui| {
        ui.label(
            RichText::new(entry.title())
                .strong()
                .color(Track::of(entry).0.hue().color(ui.visuals())),
        );
        ui.strong(entry.target.text());
        ui.label(entry.phrase());
    });
    let held = ModifierNames::NAMES.format(&entry.modifiers, false);
    let held = if held.is_empty() { held } else { format!(" with {held}") };
    let LogEntry { pointer, pos, time, frame, .. } = entry;
    fact(ui, "When", &format!("{time:.3} s, frame {frame}"));
    fact(ui, "Pointer", &format!("{pointer} at {:.0}, {:.0}{held}", pos.x, pos.y));
    if !entry.is_note {
        let mut path: Vec<&str> = std::iter::once(&entry.target)
            .chain(&entry.bubbled)
            .map(|name| name.text())
            .take(LONGEST_PATH)
            .collect();
        path.extend((entry.bubbled.len() >= LONGEST_PATH).then_some("…"));
        fact(ui, "Seen by", &path.join(" › "));
    }
    fact(ui, "Made at", entry.target.label().map_or("", |label| &label.site));
}

pub(super) fn fact(ui: &mut Ui, name: &str, value: &str) {
    ui.horizontal_top(|ui| {
        let left = ui.cursor().left();
        ui.weak(name);
        ui.add_space((left + 64.0 - ui.cursor().left()).max(0.0));
        ui.add(egui::Label::new(value).wrap());
    });
}
