//! What the machine holds in this pass.

use egui::{Id, ScrollArea, Ui};

use super::details::fact;
use crate::api::inspection;

pub(super) fn show(ui: &mut Ui) {
    let Some(report) = inspection::report(ui) else { return };
    let ctx = ui.ctx().clone();
    let name = |target: Option<Id>| {
        target
            .map_or_else(|| "nothing".to_owned(), |id| inspection::name(&ctx, id).text().to_owned())
    };
    let or_nothing = |parts: Vec<String>, separator| {
        if parts.is_empty() { name(None) } else { parts.join(separator) }
    };

    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        fact(ui, "Selected", &name(report.selection));
        for pointer in &report.pointers {
            ui.separator();
            ui.strong(pointer.id.to_string());
            fact(
                ui,
                "At",
                &pointer.pos.map_or_else(
                    || "outside the window".to_owned(),
                    |pos| format!("{:.0}, {:.0}", pos.x, pos.y),
                ),
            );
            fact(
                ui,
                "Over",
                &or_nothing(
                    pointer.path.iter().take(12).map(|id| name(Some(*id))).collect(),
                    " › ",
                ),
            );
            let presses = pointer.presses.iter().map(|(button, owner, is_spent)| {
                format!("{button:?} on {}{}", name(*owner), if *is_spent { ", spent" } else { "" })
            });
            fact(ui, "Presses", &or_nothing(presses.collect(), "; "));
            for drag in report.drags.iter().filter(|drag| drag.pointer == pointer.id) {
                fact(
                    ui,
                    "Drags",
                    &format!("{}, by {:.0}, {:.0}", name(drag.source), drag.total.x, drag.total.y),
                );
                fact(
                    ui,
                    "Payload",
                    &drag
                        .payload
                        .as_ref()
                        .map_or_else(|| "none".to_owned(), |payload| format!("{payload:?}")),
                );
                fact(ui, "Drops on", &name(drag.over));
            }
        }
    });
}
