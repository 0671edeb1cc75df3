//! A file manager: a tree and a grid of icons over one arena.

use egui::{Align, Key, Layout, Panel, ScrollArea, Ui, vec2};
use egui_pointer::{Incoming, ListResponse, Move, Row, Slot, prelude::*};

use crate::{Page, look, report::Report};

/// An index into the arena.
type Id = usize;

const HOME: Id = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum View {
    Tree,
    Icons,
}

#[derive(Default)]
struct Entry {
    name: String,
    parent: Option<Id>,
    /// `None` for a file.
    children: Option<Vec<Id>>,
    is_read_only: bool,
}

enum Change {
    Move(Move<Id, View>),
    Rename(Id, String),
}

#[derive(Default)]
struct Disk {
    entries: Vec<Entry>,
    revision: u64,
}

impl Disk {
    fn add(&mut self, parent: Id, name: impl Into<String>) -> Id {
        let (id, name) = (self.entries.len(), name.into());
        let children = (!name.contains('.')).then(Vec::new);
        self.entries.push(Entry { name, children, parent: Some(parent), is_read_only: false });
        self.entries[parent].children.get_or_insert_default().push(id);
        id
    }

    /// An entry, and then the folders around it.
    fn path(&self, id: Option<Id>) -> impl Iterator<Item = Id> {
        std::iter::successors(id, |id| self.entries[*id].parent)
    }

    fn is_fixed(&self, id: Id) -> bool {
        id == HOME || self.path(Some(id)).any(|id| self.entries[id].is_read_only)
    }

    fn allows(&self, drag: &Incoming<'_, Id, View>, slot: &Slot<Id, View>) -> bool {
        let is_writable = |id: Id| !self.entries[id].is_read_only && !drag.contains(&id);
        slot.parent.is_some() && self.path(slot.parent).all(is_writable)
    }

    /// Makes a change, and returns the change that undoes it.
    fn apply(&mut self, change: Change) -> Option<Change> {
        self.revision += 1;
        Some(match change {
            Change::Rename(id, name) => {
                Change::Rename(id, std::mem::replace(&mut self.entries[id].name, name))
            }
            Change::Move(moved) => {
                let undo = moved.apply_to_keys(&mut self.entries, |all, _, parent| {
                    all[*parent?].children.as_mut()
                });
                let undo = undo.ok()?;
                undo.items
                    .iter()
                    .for_each(|item| self.entries[item.key].parent = item.origin.parent);
                Change::Move(undo)
            }
        })
    }
}

#[derive(Default)]
pub struct Files {
    disk: Disk,
    /// The folder whose icons show.
    folder: Id,
    /// The entry that is being renamed, the view in which, and the text so far.
    renaming: Option<(Id, View, String)>,
    undos: Vec<Change>,
}

impl Files {
    pub fn new() -> Self {
        let mut disk = Disk::default();
        disk.entries.push(Entry { name: "Home".to_owned(), ..Entry::default() });
        let [documents, photos, system] =
            ["Documents", "Photos", "System"].map(|name| disk.add(HOME, name));
        _ = ["Letters", "Budget.ods", "Notes.txt", "Recipes.txt"]
            .map(|name| disk.add(documents, name));
        _ = ["boot.cfg", "drivers.dat"].map(|name| disk.add(system, name));
        _ = ["Holidays", "To print"].map(|name| disk.add(photos, name));
        (1..=50_000).for_each(|number| _ = disk.add(photos, format!("{number:05}.jpg")));
        disk.entries[system].is_read_only = true;
        Self { disk, folder: photos, ..Self::default() }
    }

    /// Shows one view. Returns what happened in it, and the renaming that has just been finished.
    fn show(
        &mut self,
        ui: &mut Ui,
        group: &Sortable<Id, View>,
        view: View,
    ) -> (ListResponse<Id, View>, Option<Change>) {
        let (disk, mut renamed) = (&self.disk, None);
        let icons = disk.entries[self.folder].children.as_deref().unwrap_or_default();
        let list = match view {
            View::Tree => List::tree(view, &[HOME], |id| disk.entries[*id].children.as_ref())
                .revision(disk.revision)
                .open_by_default(|id| *id <= 1)
                .row_height(22.0),
            View::Icons => List::from_fn(view, icons.len(), |index| icons[index])
                .children_of(self.folder)
                .drop_into(|row| disk.entries[row.key].children.is_some())
                .wrapping()
                .item_width(76.0)
                .row_height(70.0),
        };
        let list = list
            .rubber_band()
            .locked(|row| disk.is_fixed(row.key))
            .accept_at(|drag, slot| disk.allows(drag, slot))
            .type_ahead(|row| &disk.entries[row.key].name);
        let mut cell = |ui: &mut Ui, row: &Row<Id>| {
            let entry = &disk.entries[row.key];
            let size = if view == View::Tree { 15.0 } else { 46.0 };
            look::file_icon(
                ui,
                size,
                row.key,
                entry.children.is_some(),
                disk.is_fixed(row.key) && row.key != HOME,
            );
            let Some((_, _, text)) =
                self.renaming.as_mut().filter(|own| (own.0, own.1) == (row.key, view))
            else {
                return drop(ui.add(egui::Label::new(&entry.name).truncate()));
            };
            let field = ui.text_edit_singleline(text);
            if field.lost_focus() {
                let is_kept = !text.trim().is_empty()
                    && *text != entry.name
                    && !ui.input(|input| input.key_pressed(Key::Escape));
                renamed = self
                    .renaming
                    .take()
                    .filter(|_| is_kept)
                    .map(|(id, _, name)| Change::Rename(id, name));
            } else if !field.has_focus() {
                field.request_focus();
            }
        };
        let area = ScrollArea::vertical()
            .id_salt((view, (view == View::Icons).then_some(self.folder)))
            .auto_shrink(false);
        let shown = area.show(ui, |ui| {
            list.show(group, ui, |ui, row| match view {
                View::Tree => cell(ui, row),
                View::Icons => {
                    drop(ui.with_layout(Layout::top_down(Align::Center), |ui| cell(ui, row)));
                }
            })
        });
        (shown.inner, renamed)
    }

    fn toolbar(&mut self, ui: &mut Ui, group: &Sortable<Id, View>) {
        if look::undo_button(ui, !self.undos.is_empty()) {
            self.undos.pop().and_then(|undo| self.disk.apply(undo));
        }
        let selection = group.selection();
        let chosen = selection
            .keys()
            .next()
            .copied()
            .filter(|id| selection.keys().len() == 1 && !self.disk.is_fixed(*id));
        let renames = ui.add_enabled(chosen.is_some(), egui::Button::new("Rename")).clicked()
            || ui.input(|input| input.key_pressed(Key::F2));
        if let Some((id, entry)) = chosen.filter(|_| renames).map(|id| (id, &self.disk.entries[id]))
        {
            let view = if entry.parent == Some(self.folder) { View::Icons } else { View::Tree };
            self.renaming = Some((id, view, entry.name.clone()));
        }
        ui.separator();
        for id in self.disk.path(Some(self.folder)).collect::<Vec<_>>().into_iter().rev() {
            ui.selectable_value(&mut self.folder, id, &self.disk.entries[id].name);
        }
    }
}

impl Page for Files {
    fn title(&self) -> &'static str {
        "Files"
    }

    fn hint(&self) -> &'static str {
        "Drag files into folders on either side. System is read-only. F2 renames, and typing finds a name."
    }

    fn ui(&mut self, ui: &mut Ui, report: &mut Report) {
        let group = Sortable::new(ui, "files");
        ui.horizontal_wrapped(|ui| self.toolbar(ui, &group));
        ui.add_space(4.0);
        let side = Panel::left("tree")
            .frame(look::well(ui).outer_margin(egui::Margin { right: 8, ..Default::default() }));
        let width = (ui.available_width() * 0.45).min(220.0);
        ui.spacing_mut().indent = if width < 180.0 { 11.0 } else { 18.0 };
        let (tree, in_tree) = side
            .exact_size(width)
            .show_separator_line(false)
            .show(ui, |ui| self.show(ui, &group, View::Tree))
            .inner;
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let (icons, in_icons) =
            look::well(ui).show(ui, |ui| self.show(ui, &group, View::Icons)).inner;

        report.target(ui, "first file", group.target_id(&5));
        let opened = tree.clicked.or(icons.activated);
        self.folder =
            opened.filter(|id| self.disk.entries[*id].children.is_some()).unwrap_or(self.folder);
        let changes = group.finish().into_iter().map(Change::Move).chain(in_tree).chain(in_icons);
        self.undos.extend(changes.filter_map(|change| self.disk.apply(change)));
    }
}
