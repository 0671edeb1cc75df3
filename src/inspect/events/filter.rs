//! Which entries the table lists.

use std::sync::Arc;

use egui::{
    PopupCloseBehavior, ScrollArea, TextEdit, Ui,
    containers::menu::{MenuButton, MenuConfig},
};

use super::{Tab, View, index::LaneKey, search::Search};
use crate::{
    EventKind, PointerId, Recording,
    inspect::silence,
    record::{LogEntry, names::Name},
};

/// The most pointers or targets that a menu offers: the latest to appear.
const MENU_LENGTH: usize = 60;

#[derive(Clone, Default)]
pub(super) struct Filter {
    /// Bits of event kinds.
    hidden_kinds: u32,
    hides_notes: bool,
    pointer: Option<PointerId>,
    pub target: Option<Arc<Name>>,
    text: String,
}

impl Filter {
    /// Returns the test of whether an entry is listed. It is quickest when it is kept for many
    /// entries.
    pub fn test(&self) -> impl FnMut(&LogEntry) -> bool {
        let mut search = Search::new(&self.text);
        move |entry| {
            let is_hidden = if entry.is_note {
                self.hides_notes
            } else {
                entry.kind.is_some_and(|kind| self.hidden_kinds & kind.bit() != 0)
            };
            !is_hidden
                && self.pointer.is_none_or(|pointer| pointer == entry.pointer)
                && self.target.as_ref().is_none_or(|target| target.id == entry.target.id)
                && search.finds(entry)
        }
    }
}

pub(super) fn menu<R>(
    ui: &mut Ui,
    title: &str,
    add_contents: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = MenuButton::new(title)
        .config(config)
        .ui(ui, |ui| ScrollArea::vertical().max_height(420.0).show(ui, add_contents).inner)
        .1?;
    silence(&shown.response, 0.0);
    Some(shown.inner)
}

impl View {
    pub(super) fn filter_bar(&mut self, ui: &mut Ui, recording: &Recording) {
        let (filter, lanes) = (&mut self.filter, &self.index.lanes);
        let latest = |of_targets: bool| {
            let mut lanes: Vec<_> =
                lanes.iter().filter(|(_, lane)| lane.target.is_some() == of_targets).collect();
            lanes.sort_by_key(|(_, lane)| std::cmp::Reverse(lane.since));
            lanes.truncate(MENU_LENGTH);
            lanes
        };
        let mut changed = false;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let title = if filter.hidden_kinds == 0 && !filter.hides_notes {
                "All kinds"
            } else {
                "Some kinds"
            };
            changed |= menu(ui, title, |ui| kinds_menu(ui, filter)).unwrap_or(false);

            menu(
                ui,
                &filter
                    .pointer
                    .map_or_else(|| "All pointers".to_owned(), |pointer| pointer.to_string()),
                |ui| {
                    changed |= ui.radio_value(&mut filter.pointer, None, "All pointers").changed();
                    for (key, _) in latest(false) {
                        if let LaneKey::Pointer(pointer) = key {
                            changed |= ui
                                .radio_value(
                                    &mut filter.pointer,
                                    Some(*pointer),
                                    pointer.to_string(),
                                )
                                .changed();
                        }
                    }
                },
            );
            let chosen = filter.target.clone();
            menu(ui, chosen.as_deref().map_or("All targets", Name::text), |ui| {
                for target in std::iter::once(None)
                    .chain(latest(true).into_iter().map(|(_, lane)| lane.target.as_ref()))
                {
                    let is_chosen =
                        target.map(|name| name.id) == chosen.as_ref().map(|name| name.id);
                    if ui
                        .radio(is_chosen, target.map_or("All targets", |name| name.text()))
                        .clicked()
                    {
                        (filter.target, changed) = (target.cloned(), true);
                    }
                }
            });
            let width = (ui.available_size_before_wrap().x - 12.0).max(60.0);
            changed |= ui
                .add(
                    TextEdit::singleline(&mut filter.text).hint_text("Search").desired_width(width),
                )
                .changed();
        });
        if changed {
            self.index.refilter(recording, &self.filter);
            (self.tab, self.is_new_choice) = (Tab::Events, true);
        }
    }
}

fn kinds_menu(ui: &mut Ui, filter: &mut Filter) -> bool {
    let before = (filter.hidden_kinds, filter.hides_notes);
    ui.horizontal(|ui| {
        for (text, hides) in [("All", false), ("None", true)] {
            if ui.button(text).clicked() {
                (filter.hidden_kinds, filter.hides_notes) =
                    (if hides { u32::MAX } else { 0 }, hides);
            }
        }
    });
    filter.hides_notes ^= ui.checkbox(&mut !filter.hides_notes, "Explanations").changed();
    for kind in EventKind::ALL {
        if ui.checkbox(&mut (filter.hidden_kinds & kind.bit() == 0), format!("{kind:?}")).changed()
        {
            filter.hidden_kinds ^= kind.bit();
        }
    }
    before != (filter.hidden_kinds, filter.hides_notes)
}
