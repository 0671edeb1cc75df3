use egui::{ScrollArea, Ui};
use egui_pointer::{Indicator, RowState, prelude::*};

/// This is `index_as_id` too, since the items may be equal.
fn simple(ui: &mut Ui, items: &mut [String]) {
    reorder(ui, "list", items, |ui, item| {
        let is_dragged = RowState::current().is_some_and(|row| row.is_dragged);
        ui.horizontal(|ui| (ui.label(if is_dragged { "dragging" } else { "drag" }), ui.label(item.as_str())))
    });
}

/// Nothing moves before the drop, and the app may do so in its own way.
fn update_on_drop(ui: &mut Ui, items: &mut Vec<String>) {
    let group = Sortable::new(ui, "list");
    group.list(ui, (), items, |ui, item| ui.label(item.as_str()));
    for step in group.finish().iter().flat_map(|moved| moved.steps()) {
        if let Some(index) = items.iter().position(|item| *item == step.key) {
            let item = items.remove(index);
            items.insert(step.index_in(&*items), item);
        }
    }
}

fn scroll(ui: &mut Ui, items: &mut [String]) {
    ScrollArea::vertical().show(ui, |ui| simple(ui, items));
}

fn scene(ui: &mut Ui, view: &mut egui::Rect, items: &mut [String]) {
    egui::Scene::new().show(ui, view, |ui| simple(ui, items));
}

fn vertical_centered_justified(ui: &mut Ui, items: &mut [String]) {
    ui.vertical_centered_justified(|ui| reorder(ui, "list", items, |ui, item| ui.button(item.as_str())));
}

fn dnd_collapsing_header(ui: &mut Ui, items: &mut [String]) {
    reorder(ui, "list", items, |ui, item| ui.collapsing(item.as_str(), |ui| ui.label("More")));
}

fn nested(ui: &mut Ui, items: &mut [(String, Vec<String>)]) {
    reorder(ui, "outer", items, |ui, (title, inner)| (ui.label(title.as_str()), ui.indent("inner", |ui| simple(ui, inner))));
}

/// The other examples differ only in the options of their lists.
fn with_options(ui: &mut Ui, items: &mut Vec<String>, example: &str) {
    let matching: Vec<usize> = (0..items.len()).filter(|index| items[*index].contains('a')).collect();
    let (group, list) = (Sortable::new(ui, "list"), List::new((), items));
    let list = match example {
        "horizontal" => list.horizontal(),
        "sort_words" => list.wrapping(),
        "constrain_axis" => list.lock_axis(),
        "dnd_filter_items" => list.only(matching),
        "dnd_virtual_list" => list.virtualize(),
        "custom_ui" => list.gap_size(egui::vec2(0.0, 40.0)).indicator(|mark, visuals| match mark {
            Indicator::Gap(rect) => Some(egui::Shape::rect_filled(rect, 4, visuals.faint_bg_color)),
            _ => None,
        }),
        _ => list,
    };
    ScrollArea::both().show(ui, |ui| list.show(&group, ui, |ui, item| ui.label(item.as_str())));
    for moved in group.finish() {
        moved.apply(items).ok();
    }
}

/// The crate has no loader. The app adds items when the last row is drawn.
fn dnd_infinite_scroll(ui: &mut Ui, items: &mut Vec<u32>) {
    let (group, len, mut wants_more) = (Sortable::new(ui, "list"), items.len(), items.is_empty());
    ScrollArea::vertical().show(ui, |ui| {
        List::new((), items).virtualize().show(&group, ui, |ui, item| {
            wants_more |= RowState::current().is_some_and(|row| row.index + 1 == len);
            ui.label(format!("Item {item}"))
        })
    });
    items.extend((len as u32..).take(if wants_more { 100 } else { 0 }));
    group.finish().iter().for_each(|moved| _ = moved.apply(items));
}
