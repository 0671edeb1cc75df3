//! The cases in which egui_pointer and a peer do the same job.

use egui::{Color32, Id, Label, Pos2, Rect, ScrollArea, Sense, Ui, Vec2, pos2};
use egui_pointer::prelude::*;

use crate::real_rows;
use crate::rig::{Gesture, Input, Variant, on_egui, on_old_egui};

pub const ROW: f32 = 18.0;
/// From the first row to one in the middle of the window, where nothing scrolls.
pub const ROW_DRAG: Gesture = Gesture { from: [20.0, 7.0], to: [20.0, 481.0] };

/// A variant, and the same UI with no drag and drop. Without that, the whole frame counts.
pub struct Side {
    pub variant: Box<dyn Variant>,
    pub baseline: Option<Box<dyn Variant>>,
}

pub struct Case {
    pub peer_name: &'static str,
    /// What a cost is divided by, and the unit that gives.
    pub unit: (f64, &'static str),
    pub gesture: Gesture,
    pub ours: Side,
    pub peer: Side,
}

type ShowRow = fn(&mut Ui, usize) -> bool;
type Build = fn() -> Case;

pub const ALL: [(&str, Build); 16] = [
    ("track", track),
    ("track_lean", track_lean),
    ("container", container),
    ("shapes", shapes),
    ("list", list),
    ("virtual", virtual_list),
    ("tree", tree),
    ("million", million),
    ("track_accesskit", track_accesskit),
    ("track_after_tab", track_after_tab),
    ("cards", real_rows::cards),
    ("cards_virtual", real_rows::cards_virtual),
    ("grid", real_rows::grid),
    ("million_cards", real_rows::million_cards),
    ("million_grid", real_rows::million_grid),
    ("million_tree", real_rows::million_tree),
];

const PER_THOUSAND_ROWS: (f64, &str) = (1e-6, "ns/row");
pub const PER_FRAME: (f64, &str) = (1e-6, "µs/frame");

pub fn whole(variant: Box<dyn Variant>) -> Side {
    Side { variant, baseline: None }
}

pub fn over(variant: Box<dyn Variant>, baseline: Box<dyn Variant>) -> Side {
    Side { variant, baseline: Some(baseline) }
}

/// `count` rows in a scroll area. `row` returns whether the first row was dropped on it.
pub fn rows(count: usize, row: impl Fn(&mut Ui, usize) -> bool + 'static) -> Box<dyn Variant> {
    on_egui(move |ui| {
        ScrollArea::vertical()
            .show(ui, |ui| (0..count).fold(false, |dropped, n| dropped | row(ui, n)))
            .inner
    })
}

/// Every side shows its label by this one function, or inlining could favour one of them by a few
/// nanoseconds.
#[inline(never)]
fn label(ui: &mut Ui, sense: Option<Sense>) -> egui::Response {
    let label = Label::new("A row of text");
    ui.add(match sense {
        Some(sense) => label.sense(sense),
        None => label,
    })
}

pub fn plain_row(ui: &mut Ui, _: usize) -> bool {
    label(ui, None);
    false
}

pub fn tracked_row(ui: &mut Ui, n: usize) -> bool {
    let row = label(ui, None).track(Target::new(n).drag(|| n)).accept::<usize>();
    row.dropped::<usize>().is_some_and(|drop| *drop.payload == 0)
}

fn source_and_zone(row: &egui::Response, n: usize) -> bool {
    row.dnd_set_drag_payload(n);
    row.dnd_release_payload::<usize>().is_some_and(|payload| *payload == 0)
}

fn tracked(peer_name: &'static str, peer: Box<dyn Variant>) -> Case {
    let (ours, peer) =
        (over(rows(1000, tracked_row), rows(1000, plain_row)), over(peer, rows(1000, plain_row)));
    Case { peer_name, unit: PER_THOUSAND_ROWS, gesture: ROW_DRAG, ours, peer }
}

fn track() -> Case {
    let peer = |ui: &mut Ui, n| {
        let rect = label(ui, None).rect;
        source_and_zone(&ui.interact(rect, Id::unique(("row", n)), Sense::drag()), n)
    };
    tracked("ui.interact + dnd_*", rows(1000, peer))
}

fn track_lean() -> Case {
    tracked("Label::sense + dnd_*", rows(1000, lean_row))
}

fn lean_row(ui: &mut Ui, n: usize) -> bool {
    source_and_zone(&label(ui, Some(Sense::drag())), n)
}

/// The case `track_lean`, with each of its variants made by `prepare` from the function that shows
/// a row.
fn lean_with(prepare: fn(ShowRow) -> Box<dyn Variant>) -> Case {
    let [ours, peer] = [tracked_row, lean_row].map(|row| over(prepare(row), prepare(plain_row)));
    Case {
        peer_name: "Label::sense + dnd_*",
        unit: PER_THOUSAND_ROWS,
        gesture: ROW_DRAG,
        ours,
        peer,
    }
}

fn track_accesskit() -> Case {
    lean_with(|row| {
        rows(1000, move |ui, n| {
            if n == 0 {
                ui.enable_accesskit();
            }
            row(ui, n)
        })
    })
}

fn track_after_tab() -> Case {
    lean_with(|row| {
        let mut variant = rows(1000, row);
        for inputs in [&[][..], &[Input::Tab]] {
            variant.frame(inputs);
        }
        variant
    })
}

fn container() -> Case {
    let baseline = || rows(1000, |ui, n| ui.scope(|ui| plain_row(ui, n)).inner);
    let ours = rows(1000, |ui, n| {
        let row = Target::new(n).drag(|| n).show(ui, |ui| plain_row(ui, n)).accept::<usize>();
        row.dropped::<usize>().is_some_and(|drop| *drop.payload == 0)
    });
    let peer = rows(1000, |ui, n| {
        let row = ui.dnd_drag_source(Id::unique(("row", n)), n, |ui| plain_row(ui, n)).response;
        row.dnd_release_payload::<usize>().is_some_and(|payload| *payload == 0)
    });
    Case {
        peer_name: "dnd_drag_source",
        unit: PER_THOUSAND_ROWS,
        gesture: ROW_DRAG,
        ours: over(ours, baseline()),
        peer: over(peer, baseline()),
    }
}

pub const DOT_DRAG: Gesture = Gesture { from: [10.0, 10.0], to: [500.0, 500.0] };

/// `count` dots all over the window. `show` paints them and moves the one that is dragged.
fn dots(count: usize, show: fn(&mut Ui, &mut [Pos2])) -> Box<dyn Variant> {
    let side = (count as f32).sqrt().ceil() as usize;
    let step = 950.0 / side as f32;
    // The first stands apart, so that every variant grabs the same one.
    let mut dots: Vec<Pos2> = (0..count)
        .map(|n| pos2(30.0 + (n % side) as f32 * step, 30.0 + (n / side) as f32 * step))
        .collect();
    dots[0] = DOT_DRAG.from.into();
    on_egui(move |ui| {
        show(ui, &mut dots);
        dots[0].distance(DOT_DRAG.to.into()) < 40.0
    })
}

pub fn plain_dots(count: usize) -> Box<dyn Variant> {
    dots(count, |ui, dots| {
        let (_, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        for dot in dots {
            painter.circle_filled(*dot, 1.5, Color32::GRAY);
        }
    })
}

pub fn tracked_dots(count: usize) -> Box<dyn Variant> {
    dots(count, |ui, dots| {
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let mut shapes = canvas.track_shapes();
        for (n, dot) in dots.iter_mut().enumerate() {
            *dot += shapes.add(Target::new(n).circle(*dot, 1.5).movable()).drag_delta();
            painter.circle_filled(*dot, 1.5, Color32::GRAY);
        }
    })
}

fn shapes() -> Case {
    const COUNT: usize = 100_000;
    let peer = dots(COUNT, |ui, dots| {
        let (_, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        for (n, dot) in dots.iter_mut().enumerate() {
            *dot += ui
                .interact(
                    Rect::from_center_size(*dot, Vec2::splat(3.0)),
                    Id::unique(("dot", n)),
                    Sense::drag(),
                )
                .drag_delta();
            painter.circle_filled(*dot, 1.5, Color32::GRAY);
        }
    });
    let (ours, peer) =
        (over(tracked_dots(COUNT), plain_dots(COUNT)), over(peer, plain_dots(COUNT)));
    Case { peer_name: "ui.interact", unit: (1e-4, "ns/shape"), gesture: DOT_DRAG, ours, peer }
}

/// Sets a list's options.
pub type Options<T> = for<'a> fn(List<'a, T, ()>) -> List<'a, T, ()>;

/// A sortable list of the numbers below `count` in a scroll area.
pub fn sortable_list(count: u32, list: Options<u32>) -> Box<dyn Variant> {
    let mut items: Vec<u32> = (0..count).collect();
    on_egui(move |ui| {
        let group = Sortable::new(ui, "list");
        ScrollArea::vertical().show(ui, |ui| {
            list(List::new((), &mut items)).show(&group, ui, |ui, _| label(ui, None))
        });
        for moved in group.finish() {
            moved.apply(&mut items).ok();
        }
        items[0] != 0
    })
}

fn list() -> Case {
    let mut items: Vec<u32> = (0..1000).collect();
    let peer = on_old_egui(move |ui| {
        old_egui::ScrollArea::vertical().show(ui, |ui| {
            egui_dnd::dnd(ui, old_egui::Id::unique("list")).show_vec_sized(
                &mut items,
                old_egui::vec2(100.0, 15.0),
                |ui, _, handle, _| {
                    handle.ui(ui, |ui| _ = ui.label("A row of text"));
                },
            );
        });
        items[0] != 0
    });
    let old_baseline = on_old_egui(|ui| {
        old_egui::ScrollArea::vertical()
            .show(ui, |ui| (0..1000).for_each(|_| _ = ui.label("A row of text")));
        false
    });
    let ours = over(sortable_list(1000, |list| list), rows(1000, plain_row));
    Case {
        peer_name: "egui_dnd show_vec_sized",
        unit: PER_THOUSAND_ROWS,
        gesture: ROW_DRAG,
        ours,
        peer: over(peer, old_baseline),
    }
}

fn virtual_rows(count: u32) -> Box<dyn Variant> {
    sortable_list(count, |list| list.row_height(15.0))
}

/// The labels in sight of a long list, with no drag and drop.
fn bare_rows() -> Box<dyn Variant> {
    on_egui(|ui| {
        ScrollArea::vertical()
            .show_rows(ui, 15.0, 10_000, |ui, rows| rows.fold(false, |_, n| plain_row(ui, n)))
            .inner
    })
}

fn old_bare_rows() -> Box<dyn Variant> {
    on_old_egui(|ui| {
        old_egui::ScrollArea::vertical().show_rows(ui, 15.0, 10_000, |ui, rows| {
            rows.for_each(|_| _ = ui.label("A row of text"))
        });
        false
    })
}

fn virtual_list() -> Case {
    const COUNT: usize = 10_000;
    let mut items: Vec<u32> = (0..COUNT as u32).collect();
    let peer = on_old_egui(move |ui| {
        let shown = old_egui::ScrollArea::vertical().show_rows(ui, 15.0, COUNT, |ui, rows| {
            egui_dnd::dnd(ui, old_egui::Id::unique("list")).show_custom(|ui, iter| {
                for row in rows {
                    iter.next(ui, old_egui::Id::unique(items[row]), row, true, |ui, item| {
                        item.ui_sized(ui, old_egui::vec2(100.0, 15.0), |ui, handle, _| {
                            _ = handle.ui(ui, |ui| _ = ui.label("A row of text"))
                        })
                    });
                }
            })
        });
        if shown.inner.is_drag_finished() {
            shown.inner.update_vec(&mut items);
        }
        items[0] != 0
    });
    let (ours, peer) = (over(virtual_rows(COUNT as u32), bare_rows()), over(peer, old_bare_rows()));
    Case { peer_name: "egui_dnd show_custom", unit: PER_FRAME, gesture: ROW_DRAG, ours, peer }
}

pub struct Node {
    pub id: u32,
    pub children: Option<Vec<Node>>,
}

impl Item for Node {
    type Key = u32;

    fn key(&self) -> &u32 {
        &self.id
    }

    fn children(&mut self) -> Option<&mut Vec<Self>> {
        self.children.as_mut()
    }
}

/// Folders of 99 leaves each.
fn forest(nodes: u32) -> Vec<Node> {
    let folder = |id| Node {
        id,
        children: Some((id + 1..id + 100).map(|id| Node { id, children: None }).collect()),
    };
    (0..nodes).step_by(100).map(folder).collect()
}

/// From the first leaf.
pub const NODE_DRAG: Gesture = Gesture { from: [70.0, 30.0], to: [70.0, 481.0] };

pub fn our_tree(nodes: u32) -> Box<dyn Variant> {
    let mut roots = forest(nodes);
    on_egui(move |ui| {
        let group = Sortable::new(ui, "tree").selectable().default_open();
        ScrollArea::vertical()
            .show(ui, |ui| group.tree(ui, (), &mut roots, |ui, _| label(ui, None)));
        group.finish().iter().any(|moved| moved.apply(&mut roots).is_ok())
    })
}

fn tree() -> Case {
    let roots = forest(10_000);
    let peer = on_old_egui(move |ui| {
        let shown = old_egui::ScrollArea::vertical().show(ui, |ui| {
            egui_ltreeview::TreeView::new(old_egui::Id::unique("tree")).show(ui, |builder| {
                for folder in &roots {
                    builder.dir(folder.id, "A row of text");
                    folder
                        .children
                        .iter()
                        .flatten()
                        .for_each(|leaf| builder.leaf(leaf.id, "A row of text"));
                    builder.close_dir();
                }
            })
        });
        shown.inner.1.iter().any(|action| matches!(action, egui_ltreeview::Action::Move(_)))
    });
    let (ours, peer) = (over(our_tree(10_000), bare_rows()), over(peer, old_bare_rows()));
    Case { peer_name: "egui_ltreeview", unit: PER_FRAME, gesture: NODE_DRAG, ours, peer }
}

/// A million items beside a thousand.
pub fn scaling(variant: fn(u32) -> Box<dyn Variant>, gesture: Gesture) -> Case {
    let [ours, peer] = [1_000_000, 1000].map(variant).map(whole);
    Case { peer_name: "ourselves, with 1,000", unit: PER_FRAME, gesture, ours, peer }
}

fn million() -> Case {
    scaling(virtual_rows, ROW_DRAG)
}
