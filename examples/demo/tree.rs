//! A file tree, with a folder that loads when it is opened.

use egui::{ScrollArea, Ui, vec2};
use egui_pointer::prelude::*;

use crate::{Page, look, report::Report};

struct Entry {
    name: &'static str,
    children: Option<Vec<Entry>>,
}

impl Item for Entry {
    type Key = &'static str;

    fn key(&self) -> &&'static str {
        &self.name
    }

    fn children(&mut self) -> Option<&mut Vec<Self>> {
        self.children.as_mut()
    }
}

fn file(name: &'static str) -> Entry {
    Entry { name, children: None }
}

fn folder(name: &'static str, children: impl Into<Vec<Entry>>) -> Entry {
    Entry { name, children: Some(children.into()) }
}

fn sort(entries: &mut [Entry]) {
    entries.sort_by_key(|entry| (entry.children.is_none(), entry.name));
    entries.iter_mut().filter_map(Item::children).for_each(|children| sort(children));
}

pub struct Tree {
    roots: Vec<Entry>,
    is_sorted: bool,
    /// The contents of the folder "archive", until it is first opened.
    unloaded: Vec<Entry>,
    is_new: bool,
    undo: look::Undo<&'static str, ()>,
}

impl Default for Tree {
    fn default() -> Self {
        let roots = vec![
            folder(
                "src",
                [
                    folder("widgets", ["button.rs", "slider.rs"].map(file)),
                    file("app.rs"),
                    file("main.rs"),
                ],
            ),
            folder(
                "assets",
                [folder("icons", ["close.svg", "open.svg"].map(file)), file("logo.png")],
            ),
            folder("archive", []),
            file("Cargo.toml"),
            file("README.md"),
        ];
        Self {
            roots,
            is_sorted: false,
            unloaded: ["2025.zip", "2026.zip"].map(file).into(),
            is_new: true,
            undo: look::Undo::default(),
        }
    }
}

impl Page for Tree {
    fn title(&self) -> &'static str {
        "Tree"
    }

    fn hint(&self) -> &'static str {
        "Drop before, after or into. Go left at the end of a branch to outdent, and rest on a folder to open it."
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Report) {
        ui.horizontal(|ui| {
            (
                self.undo.button(ui, &mut self.roots),
                ui.checkbox(&mut self.is_sorted, "Keep sorted: drop into folders only"),
            )
        });
        ui.add_space(4.0);
        let tree = Sortable::new(ui, "files").selectable();
        if std::mem::take(&mut self.is_new) {
            for name in ["src", "widgets", "assets"] {
                tree.set_open(name, true);
            }
        }
        if self.is_sorted {
            sort(&mut self.roots);
        }
        let list = List::new((), &mut self.roots).row_height(22.0).rubber_band().label("Files");
        let list = if self.is_sorted { list.into_only() } else { list };
        let row = |ui: &mut Ui, entry: &mut Entry| {
            if entry.name == "archive" && tree.is_open(&entry.name) {
                entry.children.get_or_insert_default().append(&mut self.unloaded);
            }
            let (icon, _) = ui.allocate_exact_size(
                if entry.children.is_some() { vec2(14.0, 11.0) } else { vec2(10.0, 13.0) },
                egui::Sense::hover(),
            );
            ui.painter().rect_filled(
                icon,
                2,
                if entry.children.is_some() {
                    look::tint(0.08)
                } else {
                    ui.visuals().weak_text_color().gamma_multiply(0.5)
                },
            );
            ui.label(entry.name);
        };
        look::well(ui).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| list.show_tree(&tree, ui, row))
        });
        self.undo.apply(tree, &mut self.roots);
    }
}
