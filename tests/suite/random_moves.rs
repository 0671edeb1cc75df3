//! A seeded property test that drags at random in random collections while their data changes.

use egui::{Align, Layout, Modifiers, Rect, Ui, vec2};
use egui_pointer::{Move, Slot, prelude::*, testing::Driver};
use fastrand::Rng;

use crate::common::*;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Nested,
    Virtual,
    Horizontal,
    Grid,
    Tree,
    Measured,
    VirtualGrid,
    VirtualRow,
    Reversed,
    RightToLeft,
    BottomUp,
    Folders,
    GridRows,
}

const FORMS: [Form; 13] = {
    use Form::{
        BottomUp, Folders, Grid, GridRows, Horizontal, Measured, Nested, Reversed, RightToLeft,
        Tree, Virtual, VirtualGrid, VirtualRow,
    };
    [
        Nested,
        Virtual,
        Horizontal,
        Grid,
        Tree,
        Measured,
        VirtualGrid,
        VirtualRow,
        Reversed,
        RightToLeft,
        BottomUp,
        Folders,
        GridRows,
    ]
};

#[derive(Default)]
struct App {
    lists: Vec<Vec<Node>>,
    forms: Vec<Form>,
    names: usize,
    slots: Vec<Slot<String, usize>>,
    moves: Vec<Move<String, usize>>,
}

impl App {
    fn nodes(&mut self, rng: &mut Rng, depth: u8) -> Vec<Node> {
        let count = rng.usize(..5);
        let node = |_| {
            self.names += 1;
            Node {
                name: format!("n{}", self.names),
                children: (depth > 0 && rng.u8(..3) == 0).then(|| self.nodes(rng, depth - 1)),
            }
        };
        (0..count).map(node).collect()
    }

    fn ui(&mut self, ui: &mut Ui, shows_line: bool) {
        let group = Sortable::new(ui, "group").selectable().default_open();
        let group = if shows_line { group.insertion_line() } else { group };
        ui.columns(self.lists.len(), |uis| {
            for (n, ui) in uis.iter_mut().enumerate() {
                ui.shrink_clip_rect(ui.max_rect());
                show(&group, ui, n, self.forms[n], &mut self.lists[n]);
            }
        });
        self.slots = group.slots();
        self.moves.extend(group.finish());
    }

    fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self
            .lists
            .iter()
            .flat_map(|list| {
                text(list).split(['[', ']', ' ']).map(str::to_owned).collect::<Vec<_>>()
            })
            .collect();
        names.retain(|name| !name.is_empty());
        names.sort();
        names
    }
}

fn show(group: &Sortable<String, usize>, ui: &mut Ui, n: usize, form: Form, items: &mut [Node]) {
    let item = |ui: &mut Ui, node: &mut Node| {
        ui.set_min_size(vec2(
            30.0,
            16.0 + 9.0
                * f32::from(node.name.as_bytes()[1] % 3)
                * f32::from(![Form::Virtual, Form::VirtualGrid].contains(&form)),
        ));
        ui.label(&node.name);
        if let Some(children) = node.children.as_mut().filter(|_| form == Form::Nested) {
            ui.indent("children", |ui| show(group, ui, n, form, children));
        }
    };
    match form {
        Form::Nested => List::new(n, items).show(group, ui, item),
        Form::Virtual => List::new(n, items).row_height(20.0).show(group, ui, item),
        Form::Horizontal => List::new(n, items).horizontal().show(group, ui, item),
        Form::Grid => List::new(n, items).wrapping().show(group, ui, item),
        Form::Tree => List::new(n, items).show_tree(group, ui, item),
        Form::Measured => List::new(n, items).virtualize().show(group, ui, item),
        Form::VirtualGrid => {
            List::new(n, items).wrapping().item_width(40.0).row_height(20.0).show(group, ui, item)
        }
        Form::VirtualRow => List::new(n, items).horizontal().item_width(40.0).show(group, ui, item),
        Form::Reversed => List::new(n, items).reversed().show(group, ui, item),
        Form::RightToLeft => {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                List::new(n, items).horizontal().show(group, ui, item)
            })
            .inner
        }
        Form::BottomUp => {
            ui.with_layout(Layout::bottom_up(Align::Center), |ui| {
                List::new(n, items).show(group, ui, item)
            })
            .inner
        }
        Form::Folders => List::new(n, items)
            .wrapping()
            .drop_into(|node| node.children.is_some())
            .show(group, ui, item),
        Form::GridRows => {
            egui::Grid::new(n)
                .show(ui, |ui| {
                    List::new(n, items).show_grid_rows(group, ui, |ui, node| ui.label(&node.name))
                })
                .inner
        }
    };
}

fn siblings<'a>(list: &'a [Node], parent: Option<&String>) -> Option<&'a [Node]> {
    let Some(parent) = parent else { return Some(list) };
    list.iter().find_map(|node| {
        siblings(node.children.as_ref()?, Some(parent).filter(|parent| **parent != node.name))
    })
}

#[test]
fn random_drags_lose_nothing_land_where_shown_and_undo() {
    let landed = std::sync::atomic::AtomicUsize::new(0);
    for_each_seed(100, |rng| {
        let mut state = App::default();
        for _ in 0..rng.usize(1..4) {
            let list = state.nodes(rng, 2);
            state.lists.push(list);
            state.forms.push(rng.choice(FORMS).unwrap());
        }
        let shows_line = rng.u8(..4) == 0;
        let mut app = Driver::new(state, move |ui, app| app.ui(ui, shows_line));
        for _ in 0..3 {
            let rows: Vec<Rect> = app
                .state
                .names()
                .iter()
                .filter(|name| app.shows(name))
                .map(|name| app.find(name))
                .collect();
            let Some(from) = rng.choice(&rows) else { return };
            let mut near_a_row = || {
                rng.choice(&rows).unwrap().center()
                    + vec2(rng.f32() * 60.0 - 20.0, rng.f32() * 30.0 - 15.0)
            };
            let (other, first, second) = (near_a_row(), near_a_row(), near_a_row());
            if rng.u8(..3) == 0 {
                app.hold(Modifiers::COMMAND);
                for pos in [other, from.center()] {
                    app.click(pos);
                }
                app.hold(Modifiers::NONE);
            }
            app.lift(from.center(), first);
            let n = rng.usize(..app.state.lists.len());
            let new = app.state.nodes(rng, 0);
            let list = &mut app.state.lists[n];
            match rng.u8(..6) {
                0 if !list.is_empty() => _ = list.remove(rng.usize(..list.len())),
                1 => _ = list.splice(0..0, new),
                2 => rng.shuffle(list),
                _ => {}
            }
            app.frames(3);
            if rng.bool() {
                app.move_to(second);
            }

            let (shown, before, names) =
                (app.state.slots.pop(), app.state.lists.clone(), app.state.names());
            app.release(Primary);
            assert!(app.state.moves.len() <= 1);
            if let Some(moved) = app.state.moves.pop() {
                let shown = shown.expect("a move comes only from a slot that was shown");
                let found =
                    moved.items.iter().map(|item| &item.key).filter(|key| names.contains(key));
                let found: Vec<&String> = found.collect();
                let Ok(undo) = moved.apply(&mut app.state.lists) else {
                    assert!(found.is_empty(), "a move of items that are there can be applied");
                    continue;
                };
                assert_eq!(app.state.names(), names);

                let there: Vec<&String> =
                    siblings(&app.state.lists[shown.list], shown.parent.as_ref())
                        .unwrap()
                        .iter()
                        .map(|node| &node.name)
                        .collect();
                let end = shown.before.as_ref().map_or(there.len(), |next| {
                    there.iter().position(|name| *name == next).unwrap()
                });
                assert_eq!(there[end - found.len()..end], found);

                let after = app.state.lists.clone();
                let redo = undo.apply(&mut app.state.lists).unwrap();
                assert_eq!(app.state.lists, before);
                redo.apply(&mut app.state.lists).ok();
                assert_eq!(app.state.lists, after);
                landed.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            }
            app.wait(0.25);
        }
    });
    assert!(
        landed.into_inner() > 40 || std::env::var("SEEDS").is_ok(),
        "too few drags did anything"
    );
}
