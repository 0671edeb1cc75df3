//! With `--report`, or `?report` on the web, the demo tells the end-to-end tests what it sees and
//! holds.

use std::{collections::BTreeMap, fmt::Display};

use egui::{Context, Id, Rect};
use egui_pointer::prelude::*;

pub struct Report {
    is_on: bool,
    facts: BTreeMap<String, String>,
    names: egui::IdMap<String>,
}

impl Report {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, facts: BTreeMap::new(), names: egui::IdMap::default() }
    }

    /// Prints `name = value` whenever the value changes.
    pub fn fact<V: Display>(&mut self, name: &str, value: impl FnOnce() -> V) {
        if self.is_on {
            let value = value().to_string();
            if self.facts.insert(name.to_owned(), value.clone()).as_ref() != Some(&value) {
                print_line(&format!("{name} = {value}"));
            }
        }
    }

    /// Tells the middle of `rect`, on the desktop if the window's position is known.
    pub fn place(&mut self, ctx: &Context, name: &str, rect: Rect) {
        if self.is_on {
            let pos = rect.center()
                + ctx
                    .input(|input| input.viewport().inner_rect)
                    .map_or(egui::Vec2::ZERO, |window| window.min.to_vec2());
            self.fact(&format!("at {name}"), || format!("{:.0} {:.0}", pos.x, pos.y));
        }
    }

    /// Tells where a target is, and has its events called by `name`.
    pub fn target(&mut self, ctx: &Context, name: &str, id: Id) {
        if let Some(rect) = self.is_on.then(|| ctx.target_rect(id)).flatten() {
            self.names.insert(id, name.to_owned());
            self.place(ctx, name, rect);
        }
    }

    /// Tells the texts that `show` paints.
    pub fn texts(&mut self, ui: &mut egui::Ui, name: &str, show: impl FnOnce(&mut egui::Ui)) {
        let layer = ui.layer_id();
        let before = ui.graphics_mut(|graphics| graphics.entry(layer).next_idx().0);
        show(ui);
        self.fact(name, || {
            ui.graphics_mut(|graphics| {
                let texts =
                    graphics.entry(layer).all_entries().skip(before).filter_map(|painted| {
                        match &painted.shape {
                            egui::Shape::Text(text) => Some(text.galley.text()),
                            _ => None,
                        }
                    });
                texts.collect::<Vec<_>>().join(" | ")
            })
        });
    }

    /// Prints the events of the current window.
    pub fn publish(&self, ctx: &Context) {
        for event in if self.is_on { ctx.pointer_events() } else { Vec::new() } {
            let outcome = event.outcome().map(|outcome| format!(" {outcome}")).unwrap_or_default();
            let name = self.names.get(&event.target).map_or("?", String::as_str);
            print_line(&format!("{}: {:?} {name}{outcome}", event.pointer, event.kind));
        }
    }
}

fn print_line(line: &str) {
    #[cfg(target_arch = "wasm32")]
    web_sys::console::log_1(&line.into());
    #[cfg(not(target_arch = "wasm32"))]
    println!("{line}");
}
