//! Each feature through a whole gesture, at two sizes. The slowest frames are those that users
//! feel.

use egui::{Pos2, Rect, ScrollArea, Sense, Ui, Vec2, pos2};
use egui_pointer::{DropGrid, Resize, RubberBand, Selection, Snap, prelude::*};

use crate::{
    cases::{DOT_DRAG, NODE_DRAG, Node, ROW_DRAG},
    real_rows,
    rig::{Gesture, Variant, on_egui},
};

type Build = fn(u32) -> Box<dyn Variant>;

/// Each feature has a name, the smaller of its two sizes, a gesture, and a UI of a given size.
const ALL: &[(&str, u32, Gesture, Build)] = &[
    ("`reorder`", 130, ROW_DRAG, one_call),
    ("`List::unkeyed`", 37_000, ROW_DRAG, unkeyed),
    ("`List::keyed`, with `String`s", 37_000, ROW_DRAG, keyed),
    ("`List::from_fn`", 37_000, ROW_DRAG, from_fn),
    ("Equal keys", 37_000, ROW_DRAG, |len| list(len, |n| n % 7, 0..0, |list| list)),
    ("`only` every other row", 37_000, ROW_DRAG, |len| {
        list(len, |n| n, 0..0, move |list| list.only((0..len as usize).step_by(2)))
    }),
    ("`row_heights`", 37_000, ROW_DRAG, |len| {
        list(len, |n| n, 0..0, |list| list.row_heights(|n| 15.0 + (n % 3) as f32))
    }),
    ("Selected rows, every other one", 10_000, ROW_DRAG, |len| {
        list(2 * len, |n| n, (0..2 * len).step_by(2), |list| list)
    }),
    ("Selected rows in one run, with `accept_at`", 10_000, ROW_DRAG, |len| {
        let selected = std::iter::once(0).chain(20..len + 19);
        list(2 * len, |n| n, selected, |list| list.accept_at(|_, slot| slot.index > 0))
    }),
    (
        "Selected rows to a trash can",
        10_000,
        Gesture { from: [20.0, 27.0], to: [20.0, 5.0] },
        trash,
    ),
    ("A virtual tree of `Item`s, this deep", 30, NODE_DRAG, |depth| deep_items(depth, true)),
    ("A tree of `Item`s that draws all rows, this deep", 30, NODE_DRAG, |depth| {
        deep_items(depth, false)
    }),
    ("An arena without a `revision`", 13_000, NODE_DRAG, |len| real_rows::wide_tree(len, false)),
    (
        "Lists in lists, this deep",
        13,
        Gesture { from: [20.0, 7.0], to: [20.0, 100.0] },
        nested_lists,
    ),
    ("Lines of an `egui::Grid`", 130, ROW_DRAG, grid_rows),
    ("A list with AccessKit on", 130, ROW_DRAG, |len| {
        let mut items: Vec<u32> = (0..len).collect();
        on_egui(move |ui| {
            ui.enable_accesskit();
            !in_area(ui, |ui| sortable(ui, "rows", &mut items, row)).is_empty()
        })
    }),
    ("`edit` and `Snap` among shapes", 3700, DOT_DRAG, snapping),
    (
        "Shapes that all have grips",
        370,
        Gesture { from: [20.0, 20.0], to: [500.0, 500.0] },
        resizing,
    ),
    ("A lasso over shapes", 3700, Gesture { from: [25.0, 25.0], to: [500.0, 500.0] }, lasso),
    ("Lines with a margin, a cursor and a tooltip", 3700, DOT_DRAG, hairlines),
    ("Zones that ask `drag_over`", 3700, Gesture { from: [10.0, 10.0], to: [45.0, 50.0] }, zones),
    ("Cells of a `DropGrid`, half of them refused", 1300, DOT_DRAG, drop_grid),
];

pub fn measure() {
    println!("\n| Feature, µs | Size | Idle | Lift | Mid-drag | Drop |\n|---|---|---|---|---|---|");
    let only = std::env::var("FEATURE").unwrap_or_default();
    for (name, size, gesture, build) in ALL.iter().filter(|(name, ..)| name.contains(&only)) {
        let [small, large] = [*size, 10 * size].map(|size| gesture.phases(name, || build(size)));
        let phases = small
            .iter()
            .zip(large)
            .map(|(small, large)| format!("{:.0} / {:.0}", small * 1e6, large * 1e6));
        println!(
            "| {name} | {size} / {} | {} |",
            10 * size,
            phases.collect::<Vec<_>>().join(" | ")
        );
    }
}

fn in_area<R>(ui: &mut Ui, show: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical().show(ui, show).inner
}

fn row<T>(ui: &mut Ui, _: &mut T) {
    ui.label("A row of text");
}

fn one_call(len: u32) -> Box<dyn Variant> {
    let mut items = vec![0.0; len as usize];
    on_egui(move |ui| !in_area(ui, |ui| reorder(ui, "rows", &mut items, row)).is_empty())
}

fn unkeyed(len: u32) -> Box<dyn Variant> {
    let mut items = vec![0.0; len as usize];
    on_egui(move |ui| {
        let group = Sortable::new(ui, "rows");
        in_area(ui, |ui| List::unkeyed((), &mut items).row_height(15.0).show(&group, ui, row));
        group.finish().iter().any(|moved| moved.apply_by_index(&mut items).is_ok())
    })
}

fn keyed(len: u32) -> Box<dyn Variant> {
    let mut items: Vec<String> = (0..len).map(|n| format!("Item {n}")).collect();
    on_egui(move |ui| {
        let group = Sortable::new(ui, "rows");
        in_area(ui, |ui| {
            List::keyed((), &mut items, String::clone).row_height(15.0).show(&group, ui, row)
        });
        group.finish().iter().any(|moved| moved.apply_by(&mut items, String::clone).is_ok())
    })
}

fn from_fn(len: u32) -> Box<dyn Variant> {
    let mut keys: Vec<u32> = (0..len).collect();
    on_egui(move |ui| {
        let group = Sortable::new(ui, "rows");
        in_area(ui, |ui| {
            List::from_fn((), keys.len(), |index| keys[index])
                .row_height(15.0)
                .show(&group, ui, row)
        });
        let mut apply = |moved: &egui_pointer::Move<u32>| {
            moved.apply_to_keys(&mut keys, |keys, (), parent| parent.is_none().then_some(keys))
        };
        group.finish().iter().any(|moved| apply(moved).is_ok())
    })
}

/// A virtual list whose item `n` is `key(n)`.
fn list(
    len: u32,
    key: fn(u32) -> u32,
    selected: impl Iterator<Item = u32> + 'static,
    options: impl for<'a> Fn(List<'a, u32, ()>) -> List<'a, u32, ()> + 'static,
) -> Box<dyn Variant> {
    let (mut items, mut selected): (Vec<u32>, _) = ((0..len).map(key).collect(), Some(selected));
    on_egui(move |ui| {
        let group = Sortable::new(ui, "rows").selectable();
        selected.take().into_iter().for_each(|keys| group.select(keys));
        in_area(ui, |ui| options(List::new((), &mut items).row_height(15.0)).show(&group, ui, row));
        group.finish().iter().any(|moved| moved.apply(&mut items).is_ok())
    })
}

fn trash(len: u32) -> Box<dyn Variant> {
    let (mut items, mut selected): (Vec<u32>, _) = ((0..2 * len).collect(), Some(0..len));
    on_egui(move |ui| {
        let group = Sortable::new(ui, "rows").selectable();
        selected.take().into_iter().for_each(|keys| group.select(keys));
        let dropped = ui.label("The trash can").track(Target::new("trash")).take_items(&group);
        in_area(ui, |ui| List::new((), &mut items).row_height(15.0).show(&group, ui, row));
        dropped.is_some_and(|dropped| dropped.removal().apply(&mut items).is_ok())
    })
}

/// Each folder holds a leaf and the next folder.
fn chain(depth: u32) -> Vec<Node> {
    let leaf = |id| Node { id, children: None };
    (0..depth).rev().fold(Vec::new(), |inner, level| {
        vec![leaf(2 * level), Node { id: 2 * level + 1, children: Some(inner) }]
    })
}

fn deep_items(depth: u32, is_virtual: bool) -> Box<dyn Variant> {
    let mut roots = vec![Node { id: u32::MAX, children: Some(chain(depth)) }];
    on_egui(move |ui| {
        let group = Sortable::new(ui, "tree").default_open();
        let tree = List::new((), &mut roots);
        let tree = if is_virtual { tree.row_height(18.0) } else { tree };
        in_area(ui, |ui| tree.show_tree(&group, ui, row));
        group.finish().iter().any(|moved| moved.apply(&mut roots).is_ok())
    })
}

fn nested_lists(depth: u32) -> Box<dyn Variant> {
    fn show(ui: &mut Ui, group: &Sortable<u32>, nodes: &mut [Node]) {
        group.list(ui, (), nodes, |ui, node| {
            ui.label("A row of text");
            node.children.iter_mut().for_each(|inner| show(ui, group, inner));
        });
    }
    let mut roots = chain(depth);
    on_egui(move |ui| {
        let group = Sortable::new(ui, "lists");
        in_area(ui, |ui| show(ui, &group, &mut roots));
        group.finish().iter().any(|moved| moved.apply(&mut roots).is_ok())
    })
}

fn grid_rows(len: u32) -> Box<dyn Variant> {
    let mut items: Vec<u32> = (0..len).collect();
    on_egui(move |ui| {
        let group = Sortable::new(ui, "rows");
        let lines = |ui: &mut Ui| List::new((), &mut items).show_grid_rows(&group, ui, row);
        in_area(ui, |ui| egui::Grid::new("grid").show(ui, lines));
        group.finish().iter().any(|moved| moved.apply(&mut items).is_ok())
    })
}

/// Squares all over the window, of which the first stands apart in its corner.
fn squares(count: u32) -> Vec<Rect> {
    let corner = |n| pos2(30.0 + (n * 7 % 950) as f32, 30.0 + (n * 13 % 941) as f32);
    let corners = std::iter::once(Pos2::ZERO).chain((1..count).map(corner));
    corners.map(|corner| Rect::from_min_size(corner, Vec2::splat(20.0))).collect()
}

fn canvas(ui: &mut Ui) -> egui::Response {
    ui.allocate_response(ui.available_size(), Sense::hover())
}

fn snapping(count: u32) -> Box<dyn Variant> {
    let (others, mut rects) = (squares(count), squares(count));
    on_egui(move |ui| {
        let (mut shapes, mut has_moved) = (canvas(ui).track_shapes(), false);
        for (n, rect) in rects.iter_mut().enumerate() {
            let old =
                shapes.add(Target::new(n).rect(*rect).movable()).edit(ui, rect, |rect, gesture| {
                    *rect = Snap::new(ui)
                        .to_rects(others[1..].iter().copied())
                        .moved(*rect, gesture)
                        .rect;
                });
            has_moved |= old.is_some();
        }
        has_moved
    })
}

fn resizing(count: u32) -> Box<dyn Variant> {
    let mut rects = squares(count);
    on_egui(move |ui| {
        let (mut shapes, mut has_resized) = (canvas(ui).track_shapes(), false);
        for (n, rect) in rects.iter_mut().enumerate() {
            let body = shapes.add(Target::new(n).rect(*rect));
            let grips = shapes.add_grips(Resize::new(&body));
            has_resized |= grips.edit(ui, rect, |rect, resized| *rect = resized).is_some();
        }
        has_resized
    })
}

fn lasso(count: u32) -> Box<dyn Variant> {
    let (rects, mut selection) = (squares(count), Selection::default());
    on_egui(move |ui| {
        let canvas = canvas(ui);
        let background = canvas.track(Target::new("canvas").movable());
        let mut shapes = canvas.track_shapes();
        rects.iter().enumerate().for_each(|(n, rect)| _ = shapes.add(Target::new(n).rect(*rect)));
        if let Some(band) = RubberBand::show_lasso(ui.painter(), &background) {
            selection.sweep(&band, band.touched(&shapes));
        }
        !selection.is_empty()
    })
}

fn hairlines(count: u32) -> Box<dyn Variant> {
    let rects = squares(count);
    on_egui(move |ui| {
        let (mut shapes, mut has_ended) = (canvas(ui).track_shapes(), false);
        for (n, rect) in rects.iter().enumerate() {
            let line = Target::new(n).line([rect.min, rect.max], 1.0).margin(6.0);
            let line = shapes.add(line.movable().cursor(egui::CursorIcon::Grab));
            line.on_hover_text(ui, "A line");
            has_ended |= line.drag_ended().is_some();
        }
        has_ended
    })
}

fn zones(count: u32) -> Box<dyn Variant> {
    let rects = squares(count);
    on_egui(move |ui| {
        let (mut shapes, mut is_over) = (canvas(ui).track_shapes(), false);
        for (n, rect) in rects.iter().enumerate() {
            let zone = shapes
                .add(Target::new(n).rect(*rect).drag(|| n))
                .accept_if(|other: &usize| *other != n);
            is_over |= zone.drag_over().is_some() | zone.drag_rested(ui);
        }
        is_over
    })
}

fn drop_grid(cells: u32) -> Box<dyn Variant> {
    on_egui(move |ui| {
        let canvas = canvas(ui);
        let grid = DropGrid::new(ui, &canvas.track(Target::new("grid")), [26, cells as usize / 26]);
        canvas.track_shapes().add(Target::new("item").rect(squares(1)[0]).drag(|| ()));
        let places = grid.take(|()| [1, 1], |(), [column, _]| column % 4 < 2);
        places.iter().any(|place| place.is_dropped)
    })
}
