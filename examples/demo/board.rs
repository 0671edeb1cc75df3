//! Cards that move between columns, which are sortable themselves.

use egui::{Modifiers, ScrollArea, Ui, vec2};
use egui_pointer::prelude::*;

use crate::{Page, look, report::Report};

/// A card's number and title.
type Card = (u32, &'static str);

pub struct Board {
    columns: Vec<(&'static str, Vec<Card>)>,
    next_number: u32,
    history: look::History<Vec<(&'static str, Vec<Card>)>>,
}

impl Default for Board {
    fn default() -> Self {
        let titles: [(_, &[_]); 3] = [
            (
                "To do",
                &[
                    "Write the guide",
                    "Draw an icon",
                    "Ask three users what they expected the export button to do",
                    "Translate the menus",
                    "Answer the mail",
                ],
            ),
            ("Doing", &["Fix the login", "Make the search forgive small typing errors"]),
            ("Done", &["Set up the build"]),
        ];
        let mut numbers = 1..;
        let columns = titles.map(|(name, titles)| {
            (
                name,
                titles
                    .iter()
                    .zip(numbers.by_ref())
                    .map(|(title, number)| (number, *title))
                    .collect(),
            )
        });
        Self {
            columns: columns.into(),
            next_number: numbers.start,
            history: look::History::default(),
        }
    }
}

fn card(ui: &mut Ui, (number, title): &mut Card) {
    look::card(ui).show(ui, |ui| {
        ui.take_available_width();
        ui.label(*title);
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(26.0, 5.0), egui::Sense::hover());
            ui.painter().rect_filled(rect, 3, look::tint((*number as f32 * 0.382).fract()));
            ui.label(egui::RichText::new(format!("#{number}")).small().weak());
        });
    });
}

impl Page for Board {
    fn title(&self) -> &'static str {
        "Board"
    }

    fn hint(&self) -> &'static str {
        "Drag cards, or columns by their handles. Ctrl-click selects several, and Alt copies."
    }

    fn ui(&mut self, ui: &mut Ui, report: &mut Report) {
        self.history.button(ui, &mut self.columns);
        ui.add_space(4.0);
        let columns = Sortable::new(ui, "columns");
        let cards = Sortable::new(ui, "cards").selectable().copy_with(Modifiers::ALT);
        let size =
            vec2((ui.available_width() / 3.0 - 22.0).max(170.0), ui.available_height() - 30.0);
        let board = ScrollArea::horizontal().show(ui, |ui| {
            List::new((), &mut self.columns).horizontal().by_handle().label("Columns").show(
                &columns,
                ui,
                |ui, (name, items)| {
                    look::well(ui).show(ui, |ui| {
                        ui.set_width(size.x);
                        ui.set_height(size.y);
                        ui.spacing_mut().item_spacing.y = 6.0;
                        ui.horizontal(|ui| {
                            (drag_handle(ui), ui.strong(*name), ui.weak(items.len().to_string()))
                        });
                        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                            List::new(*name, items).label(name).show(&cards, ui, card)
                        });
                    });
                },
            );
        });

        report.fact("board scrolled", || board.state.clamped_offset().x.round());
        report.target(ui, "first card", cards.target_id(&1));
        report.fact("focus", || {
            if ui.target_response(cards.target_id(&1)).has_focus() {
                "first card"
            } else {
                "elsewhere"
            }
        });
        for copied in cards.copies() {
            let originals = self
                .columns
                .iter()
                .flat_map(|(_, items)| items)
                .filter(|card| copied.items.iter().any(|(number, _)| *number == card.0));
            let copies: Vec<Card> = originals
                .zip(self.next_number..)
                .map(|((_, title), number)| (number, *title))
                .collect();
            self.next_number += copies.len() as u32;
            if let Some((_, items)) =
                self.columns.iter_mut().find(|(name, _)| *name == copied.to.list)
            {
                copied.to.insert(items, copies).ok();
            }
        }
        for moved in cards.finish() {
            moved.apply(self.columns.as_mut_slice()).ok();
        }
        for moved in columns.finish() {
            moved.apply(&mut self.columns).ok();
        }
        self.history.follow(ui, &self.columns);
        report.fact("board", || {
            format!(
                "{:?}",
                self.columns
                    .iter()
                    .map(|(_, items)| items.iter().map(|card| card.0).collect())
                    .collect::<Vec<Vec<_>>>()
            )
        });
    }
}
