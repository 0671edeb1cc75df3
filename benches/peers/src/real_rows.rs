//! The cases with rows as apps have them: cards of unknown height, tiles, and a tree over an arena.

use egui::ScrollArea;
use egui_pointer::prelude::*;
use egui_virtual_list::VirtualList;

use crate::{
    cases::{Case, NODE_DRAG, Options, PER_FRAME, over, scaling, whole},
    rig::{Gesture, Variant, on_egui, on_old_egui},
};

const CARDS: u32 = 3000;
const CARD_DRAG: Gesture = Gesture { from: [20.0, 7.0], to: [20.0, 481.0] };
const TILE: f32 = 60.0;
const TILE_DRAG: Gesture = Gesture { from: [10.0, 7.0], to: [500.0, 481.0] };

/// A card has one, two or three lines.
fn text(card: u32) -> &'static str {
    ["A card", "A card\nof two lines", "A card\nof three\nlines"][card as usize % 3]
}

/// The numbers below `count` as a collection in a scroll area.
fn ours(count: u32, options: Options<u32>, item_ui: fn(&mut egui::Ui, u32)) -> Box<dyn Variant> {
    let mut items: Vec<u32> = (0..count).collect();
    on_egui(move |ui| {
        let group = Sortable::new(ui, "items");
        ScrollArea::vertical().show(ui, |ui| {
            options(List::new((), &mut items)).show(&group, ui, |ui, item| item_ui(ui, *item))
        });
        group.finish().iter().any(|moved| moved.apply(&mut items).is_ok())
    })
}

fn card(ui: &mut egui::Ui, card: u32) {
    _ = (ui.label(text(card)), ui.button("Open"));
}

fn our_cards(count: u32) -> Box<dyn Variant> {
    ours(count, |list| list.virtualize(), card)
}

fn peer_card(ui: &mut old_egui::Ui, handle: egui_dnd::Handle<'_>, card: u32) {
    handle.ui(ui, |ui| _ = ui.label(text(card)));
    _ = ui.button("Open");
}

pub fn cards() -> Case {
    let mut items: Vec<u32> = (0..CARDS).collect();
    let peer = on_old_egui(move |ui| {
        old_egui::ScrollArea::vertical().show(ui, |ui| {
            egui_dnd::dnd(ui, old_egui::Id::unique("cards"))
                .show_vec(&mut items, |ui, card, handle, _| peer_card(ui, handle, *card));
        });
        items[0] != 0
    });
    Case {
        peer_name: "egui_dnd show_vec",
        unit: PER_FRAME,
        gesture: CARD_DRAG,
        ours: whole(our_cards(CARDS)),
        peer: whole(peer),
    }
}

pub fn cards_virtual() -> Case {
    let (mut items, mut list): (Vec<u32>, _) = ((0..CARDS).collect(), VirtualList::new());
    // Both sides then draw just the cards in sight.
    list.over_scan(0.0);
    let peer = on_old_egui(move |ui| {
        let shown = old_egui::ScrollArea::vertical().show(ui, |ui| {
            egui_dnd::dnd(ui, old_egui::Id::unique("cards")).show_custom(|ui, iter| {
                list.ui_custom_layout(ui, items.len(), |ui, row| {
                    iter.next(ui, old_egui::Id::unique(items[row]), row, true, |ui, item| {
                        item.ui(ui, |ui, handle, _| peer_card(ui, handle, items[row]))
                    });
                    1
                });
            })
        });
        if shown.inner.is_drag_finished() {
            shown.inner.update_vec(&mut items);
        }
        items[0] != 0
    });
    let baseline = on_egui(|ui| {
        ScrollArea::vertical().show(ui, |ui| {
            for number in 0..CARDS {
                if ui.cursor().top() > ui.clip_rect().bottom() {
                    break;
                }
                card(ui, number);
            }
        });
        false
    });
    let old_baseline = on_old_egui(|ui| {
        old_egui::ScrollArea::vertical().show(ui, |ui| {
            for number in 0..CARDS {
                if ui.cursor().top() > ui.clip_rect().bottom() {
                    break;
                }
                _ = (ui.label(text(number)), ui.button("Open"));
            }
        });
        false
    });
    Case {
        peer_name: "egui_dnd in egui_virtual_list",
        unit: PER_FRAME,
        gesture: CARD_DRAG,
        ours: over(our_cards(CARDS), baseline),
        peer: over(peer, old_baseline),
    }
}

fn our_tiles(count: u32) -> Box<dyn Variant> {
    ours(
        count,
        |list| list.wrapping().item_width(TILE).row_height(TILE),
        |ui, _| _ = ui.label("A tile"),
    )
}

pub fn grid() -> Case {
    const TILES: u32 = 20_000;
    let mut items: Vec<u32> = (0..TILES).collect();
    let peer = on_old_egui(move |ui| {
        old_egui::ScrollArea::vertical().show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                egui_dnd::dnd(ui, old_egui::Id::unique("tiles")).show_vec_sized(
                    &mut items,
                    old_egui::Vec2::splat(TILE),
                    |ui, _, handle, _| {
                        handle
                            .ui_sized(ui, old_egui::Vec2::splat(TILE), |ui| _ = ui.label("A tile"));
                    },
                )
            })
        });
        items[0] != 0
    });
    Case {
        peer_name: "egui_dnd show_vec_sized",
        unit: PER_FRAME,
        gesture: TILE_DRAG,
        ours: whole(our_tiles(TILES)),
        peer: whole(peer),
    }
}

/// An open tree whose nodes are places in `children`. The first holds the roots.
fn arena_tree(mut children: Vec<Option<Vec<usize>>>, has_revision: bool) -> Box<dyn Variant> {
    let mut revision = 0_u64;
    on_egui(move |ui| {
        let group = Sortable::new(ui, "tree").selectable().default_open();
        let roots = children[0].as_deref().unwrap_or_default();
        let tree = List::tree((), roots, |node| children[*node].as_ref()).row_height(15.0);
        let tree = if has_revision { tree.revision(revision) } else { tree };
        ScrollArea::vertical()
            .show(ui, |ui| tree.show(&group, ui, |ui, _| ui.label("A row of text")));
        for moved in group.finish() {
            moved
                .apply_to_keys(&mut children, |children, (), parent| {
                    children[*parent.unwrap_or(&0)].as_mut()
                })
                .ok();
            revision += 1;
        }
        revision > 0
    })
}

/// Folders of 99 leaves each.
pub fn wide_tree(nodes: u32, has_revision: bool) -> Box<dyn Variant> {
    let nodes = nodes as usize;
    let folders =
        (1..=nodes).map(|node| (node % 100 == 1).then(|| (node + 1..node + 100).collect()));
    arena_tree(
        std::iter::once(Some((1..=nodes).step_by(100).collect())).chain(folders).collect(),
        has_revision,
    )
}

/// Each folder holds a leaf and the next folder.
pub fn deep_tree(depth: usize) -> Box<dyn Variant> {
    let nodes = (1..=2 * depth + 1)
        .map(|node| (node % 2 == 1 && node < 2 * depth).then(|| vec![node + 1, node + 2]));
    arena_tree(std::iter::once(Some(vec![1])).chain(nodes).collect(), true)
}

pub fn million_cards() -> Case {
    scaling(our_cards, CARD_DRAG)
}

pub fn million_grid() -> Case {
    scaling(our_tiles, TILE_DRAG)
}

pub fn million_tree() -> Case {
    scaling(|nodes| wide_tree(nodes, true), NODE_DRAG)
}
