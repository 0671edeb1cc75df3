//! Sortable lists, grids and tables.

use egui::{Key, Modifiers, Panel, Rect, ScrollArea, Ui, pos2, vec2};
use egui_pointer::{Move, PointerAction, PointerId, Slot, prelude::*, testing::Driver};

use crate::common::*;

type Name = &'static str;

#[derive(Default)]
struct Board {
    lists: Vec<Vec<Name>>,
    undos: Vec<Move<Name, usize>>,
    slots: Vec<Slot<Name, usize>>,
    refused: bool,
}

/// Shows each list in a panel of 200 points.
fn board(
    lists: &[&[Name]],
    group: fn(Sortable<Name, usize>) -> Sortable<Name, usize>,
    list: fn(usize, &mut [Name]) -> List<'_, Name, usize>,
) -> Driver<'static, Board> {
    Driver::new(
        Board { lists: lists.iter().map(|list| list.to_vec()).collect(), ..Board::default() },
        move |ui, board| {
            let group = group(Sortable::new(ui, "board"));
            board.refused = false;
            for (n, items) in board.lists.iter_mut().enumerate() {
                board.refused |= Panel::left(n)
                    .exact_size(200.0)
                    .show(ui, |ui| list(n, items).show(&group, ui, |ui, name| ui.label(*name)))
                    .inner
                    .refused;
            }
            board.slots = group.slots();
            for copied in group.copies() {
                copied
                    .to
                    .insert(&mut board.lists[copied.to.list], copied.items.iter().map(|_| "copy"))
                    .unwrap();
            }
            for moved in group.finish() {
                board.undos.extend(moved.apply(&mut board.lists));
            }
        },
    )
}

fn plain_board(lists: &[&[Name]]) -> Driver<'static, Board> {
    board(lists, |group| group, |n, items| List::new(n, items))
}

#[test]
fn items_move_between_panels_and_into_an_empty_list() {
    for group in [|group| group, Sortable::insertion_line] {
        let mut app =
            board(&[&["A", "B"], &["X", "Y"], &[]], group, |n, items| List::new(n, items));
        app.drag(app.find("A").center(), above(app.find("Y")));
        assert_eq!(app.state.lists, [vec!["B"], vec!["X", "A", "Y"], vec![]]);
        assert_eq!(app.state.undos.len(), 1);
        app.wait(0.3);
        app.drag(app.find("B").center(), pos2(550.0, 800.0));
        assert_eq!(app.state.lists, [vec![], vec!["X", "A", "Y"], vec!["B"]]);
        app.wait(0.3);
        assert!(is_idle(&app));
    }
}

#[test]
fn a_drag_within_one_frame_reorders() {
    let mut app = plain_board(&[&["A", "B", "C"]]);
    app.queue(|app| app.drag(app.find("A").center(), below(app.find("B"))));
    app.frames(4);
    assert_eq!(app.state.lists, [["B", "A", "C"]]);
}

#[test]
fn a_drop_at_home_a_miss_and_a_cancel_give_no_move() {
    let mut app = plain_board(&[&["A", "B", "C"]]);
    let (b, c) = (app.find("B"), app.find("C"));
    app.drag(b.center(), b.center() + vec2(30.0, 0.0));
    app.drag(b.center(), above(c));
    app.drag(b.center(), NOWHERE);
    app.lift(b.center(), below(c));
    app.key(Key::Escape);
    app.wait(0.3);
    assert_eq!((app.state.undos.len(), app.find("B"), app.find("C")), (0, b, c));
}

#[test]
fn neighbours_slide_aside_and_the_item_glides_in() {
    let mut app = plain_board(&[&["A", "B", "C"]]);
    let (a, b, c) = (app.find("A"), app.find("B"), app.find("C"));
    app.lift(a.center(), a.center() + vec2(20.0, 0.0));
    app.move_to(below(b) + vec2(100.0, 0.0));
    let top = app.find("B").top();
    assert!(a.top() < top && top < b.top(), "B is on its way");
    app.wait(0.3);
    assert_eq!((app.find("B").top(), app.find("C").top()), (a.top(), c.top()));
    assert!(is_idle(&app));

    app.queue(|app| app.release(Primary));
    let mut distance = app.find("A").min.distance(b.min);
    for _ in 0..30 {
        app.frames(1);
        let now = app.find("A").min.distance(b.min);
        assert!(now <= distance && now >= distance - 25.0, "it glides");
        assert_eq!(app.find("B").top(), a.top(), "B is where it belongs already");
        distance = now;
    }
    assert_eq!(distance, 0.0);
}

fn nested_lists(group: &Sortable<String>, ui: &mut Ui, items: &mut [Node]) -> bool {
    let mut refused = false;
    let list = group.list(ui, (), items, |ui, node| {
        ui.label(&node.name);
        if let Some(children) = &mut node.children {
            refused |= ui.indent("children", |ui| nested_lists(group, ui, children)).inner;
        }
    });
    refused || list.refused
}

#[test]
fn items_move_between_nesting_levels_but_not_into_themselves() {
    let mut app = Driver::new((nodes("A G[B C] D"), false), |ui, (items, refused)| {
        let group = Sortable::new(ui, "nested");
        *refused = nested_lists(&group, ui, items);
        group.finish().iter().for_each(|moved| _ = moved.apply(items));
    });
    app.drag(app.find("A").center(), above(app.find("C")));
    app.wait(0.3);
    assert_eq!(text(&app.state.0), "G[B A C] D");
    app.drag(app.find("C").center(), below(app.find("D")));
    app.wait(0.3);
    assert_eq!(text(&app.state.0), "G[B A] D C");
    app.lift(app.find("G").center(), app.find("B").center());
    assert!(app.state.1);
    app.release(Primary);
    assert_eq!(text(&app.state.0), "G[B A] D C");
}

#[test]
fn columns_are_sortable_themselves() {
    let mut app = Driver::new(vec![("One", vec!["A", "B"]), ("Two", vec!["X"])], |ui, columns| {
        let (board, cards) = (Sortable::new(ui, "columns"), Sortable::new(ui, "cards"));
        List::new((), columns).horizontal().show(&board, ui, |ui, (name, items)| {
            ui.set_width(150.0);
            ui.label(*name);
            cards.list(ui, *name, items, |ui, card| ui.label(*card));
        });
        cards.finish().iter().for_each(|moved| _ = moved.apply(columns.as_mut_slice()));
        board.finish().iter().for_each(|moved| _ = moved.apply(columns));
    });
    app.drag(app.find("B").center(), above(app.find("X")));
    app.wait(0.3);
    app.drag(app.find("One").center(), app.find("X").center() + vec2(120.0, 0.0));
    assert_eq!(app.state, [("Two", vec!["B", "X"]), ("One", vec!["A"])]);
}

pub type Rows = (Vec<u32>, Option<f32>);

/// Rows of 20 points in a scroll area. The second part of the state makes it jump.
pub fn long_list(count: u32, list: Options<u32>) -> Driver<'static, Rows> {
    Driver::new(((0..count).collect(), None), move |ui, (rows, jump): &mut Rows| {
        ui.spacing_mut().item_spacing.y = 5.0;
        let group = Sortable::new(ui, "rows").selectable();
        let area = jump
            .take()
            .into_iter()
            .fold(ScrollArea::vertical().max_height(400.0), ScrollArea::vertical_scroll_offset);
        area.show(ui, |ui| {
            list(List::new((), rows)).show(&group, ui, |ui, row| ui.label(format!("Row {row}")))
        });
        group.finish().iter().for_each(|moved| _ = moved.apply(rows));
    })
}

pub fn virtual_rows(list: List<'_, u32, ()>) -> List<'_, u32, ()> {
    list.row_height(15.0)
}

#[test]
fn a_row_of_a_virtual_list_survives_being_scrolled_away() {
    let lists: [(u32, u32, Options<u32>); 3] = [
        (10_000, 500, virtual_rows),
        (1_000_000, 999_000, virtual_rows),
        (1000, 500, |list| list.row_heights(|_| 15.0)),
    ];
    for (count, goal, list) in lists {
        let mut app = long_list(count, list);
        app.lift(app.find("Row 3").center(), pos2(30.0, 200.0));
        app.state.1 = Some((goal - 10) as f32 * 20.0);
        for _ in 0..30 {
            app.frames(1);
            assert!(
                app.find("Row 3").expand(10.0).contains(pos2(30.0, 200.0)),
                "the preview stays"
            );
        }
        app.move_to(pos2(30.0, 204.0));
        app.release(Primary);
        assert_eq!(app.state.0[goal as usize - 2..=goal as usize], [goal - 1, 3, goal]);
    }
}

#[test]
fn the_lifted_item_is_followed_when_the_data_changes() {
    let changes: [(fn(&mut Vec<Name>), &[Name]); 2] = [
        (|list| _ = list.remove(1), &["A", "C"]),
        (|list| _ = list.splice(0..0, ["X", "Y"]), &["X", "Y", "A", "C", "B"]),
    ];
    for (change, expected) in changes {
        let mut app = plain_board(&[&["A", "B", "C"]]);
        app.lift(app.find("B").center(), pos2(100.0, 30.0));
        change(&mut app.state.lists[0]);
        app.move_to(pos2(100.0, 300.0));
        app.release(Primary);
        assert_eq!(app.state.lists[0], expected);
        assert_eq!(app.state.undos.len(), usize::from(expected.contains(&"B")));
    }
}

#[test]
fn a_row_lands_under_a_still_pointer_after_the_wheel() {
    let mut app = long_list(100, |list| list);
    app.lift(app.find("Row 8").center(), above(app.find("Row 10")));
    app.act(PointerId::Mouse, PointerAction::Scroll(vec2(0.0, -400.0)));
    app.wait(1.0);
    app.release(Primary);
    assert_eq!(app.state.0[28..=30], [29, 8, 30]);
}

fn count_slot_changes<S>(
    app: &mut Driver<'_, S>,
    at: egui::Pos2,
    slots: impl Fn(&S) -> String,
) -> usize {
    app.move_to(at);
    let mut seen = vec![slots(&app.state)];
    app.wait(0.4);
    assert_eq!(slots(&app.state), seen[0], "the slot changed under a still pointer at {at:?}");
    for jitter in [vec2(1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0)].repeat(2) {
        app.move_to(at + jitter);
        seen.push(slots(&app.state));
    }
    seen.dedup();
    seen.len() - 1
}

#[test]
fn the_slot_is_steady_between_columns_that_resize() {
    let mut app = Driver::new(
        ([vec!["A very wide card", "B"], vec!["X", "Y"]], String::new()),
        |ui, (lists, slots)| {
            let group = Sortable::new(ui, "board");
            ui.horizontal_top(|ui| {
                (0..2).for_each(|n| {
                    _ = ui.vertical(|ui| {
                        group.list(ui, n, &mut lists[n], |ui, name| ui.label(*name))
                    });
                });
            });
            *slots = format!("{:?}", group.slots());
        },
    );
    let border = app.find("X").left_bottom();
    app.lift(app.find("A very wide card").center(), border - vec2(30.0, 0.0));
    for x in -12..6 {
        assert!(
            count_slot_changes(&mut app, border + vec2(x as f32, 0.0), |state| state.1.clone())
                <= 1
        );
    }
}

#[test]
fn the_slot_is_steady_among_very_different_sizes() {
    for lifted in ["0", "1"] {
        let mut app = Driver::new(
            (vec![("0", 20.0), ("1", 300.0), ("2", 20.0), ("3", 200.0)], String::new()),
            |ui, (items, slots)| {
                let group = Sortable::new(ui, "list");
                group.list(ui, (), items, |ui, (name, height)| {
                    (ui.set_min_size(vec2(100.0, *height)), ui.label(*name))
                });
                *slots = format!("{:?}", group.slots());
            },
        );
        app.lift(app.find(lifted).center(), pos2(50.0, 10.0));
        for y in [10.0, 172.0, 173.0, 174.0, 325.0, 336.0, 337.0, 448.0, 449.0, 450.0] {
            assert!(count_slot_changes(&mut app, pos2(50.0, y), |state| state.1.clone()) <= 1);
        }
    }
}

#[test]
fn locks_and_refusals_show_before_the_release() {
    let mut app = board(
        &[&["A", "B", "C"], &["X"]],
        |group| group,
        |n, items| {
            List::new(n, items)
                .locked(|name| *name == "A")
                .accept_if(move |name| n == 0 || *name != "B")
        },
    );
    let before = app.state.lists.clone();
    app.lift(app.find("A").center(), app.find("X").center());
    assert!(app.ctx.drags().is_empty());
    app.release(Primary);
    app.lift(app.find("B").center(), app.find("X").center());
    assert!(app.state.refused && app.state.slots.is_empty());
    app.release(Primary);
    assert_eq!(app.state.lists, before);

    app.drag(app.find("C").center(), above(app.find("X")));
    assert_eq!(app.state.lists, [["A", "B"], ["C", "X"]]);
    let [undo] = &app.state.undos[..] else { panic!("one move") };
    undo.apply(&mut app.state.lists).ok();
    assert_eq!(app.state.lists, before);
}

#[test]
fn a_palette_and_the_copy_key_copy() {
    let mut app = board(
        &[&["P"], &["A", "B"]],
        |group| group.copy_with(Modifiers::ALT),
        |n, items| if n == 0 { List::new(n, items).palette() } else { List::new(n, items) },
    );
    app.drag(app.find("A").center(), app.find("P").center());
    app.wait(0.3);
    app.drag(app.find("P").center(), above(app.find("B")));
    assert_eq!(app.state.lists, [vec!["P"], vec!["A", "copy", "B"]]);
    app.state.lists[1].remove(1);
    app.wait(0.3);
    app.hold(Modifiers::ALT);
    app.drag(app.find("A").center(), below(app.find("B")));
    assert_eq!(app.state.lists, [vec!["P"], vec!["A", "B", "copy"]]);
    assert!(app.state.undos.is_empty());
}

#[test]
fn drops_pass_between_lists_and_plain_targets() {
    let mut app = Driver::new(vec![1_u32, 2], |ui, items| {
        card(ui);
        ui.add_space(200.0);
        let group = Sortable::new(ui, "list");
        let list = group.list(ui, (), items, |ui, item| ui.label(item.to_string())).accept::<u32>();
        list.drops::<u32>().for_each(|(item, slot)| slot.insert(items, [*item]).unwrap());
        if let Some(dropped) = zone(ui).take_items(&group) {
            assert!(dropped.contains(&1));
            assert_eq!(dropped.remove_from(items), dropped.keys());
        }
        assert_eq!(group.finish(), []);
    });
    app.drag(CARD, above(app.find("2")));
    assert_eq!(app.state, [1, 7, 2]);
    app.wait(0.3);
    app.drag(app.find("1").center(), ZONE);
    assert_eq!(app.state, [7, 2]);
}

pub fn grid() -> Driver<'static, Vec<u32>> {
    Driver::new((0..8).collect(), |ui, items: &mut Vec<u32>| {
        ui.set_max_width(330.0);
        let group = Sortable::new(ui, "grid");
        List::new((), items).wrapping().show(&group, ui, |ui, n| {
            (ui.set_min_size(vec2(100.0 - *n as f32, 50.0)), ui.label(n.to_string()))
        });
        group.finish().iter().for_each(|moved| _ = moved.apply(items));
    })
}

#[test]
fn a_grid_wraps_and_reorders() {
    let mut app = grid();
    let (first, fourth) = (app.find("0"), app.find("3"));
    assert_eq!((fourth.left(), app.find("2").top()), (first.left(), first.top()));
    app.lift(first.center(), app.find("4").center() + vec2(70.0, 0.0));
    app.wait(0.3);
    assert_eq!(app.find("3").top(), first.top(), "it has moved up a line");
    app.release(Primary);
    assert_eq!(app.state, [1, 2, 3, 4, 0, 5, 6, 7]);
}

#[cfg(feature = "table")]
pub fn table(count: u32, list: Options<u32>) -> Driver<'static, Vec<u32>> {
    Driver::new((0..count).collect(), move |ui, rows: &mut Vec<u32>| {
        let group = Sortable::new(ui, "table").selectable();
        let table = egui_extras::TableBuilder::new(ui)
            .max_scroll_height(400.0)
            .columns(egui_extras::Column::exact(100.0), 2);
        table.body(|body| {
            list(List::new((), rows)).show_table(&group, body, |row, n| {
                for word in ["Row", "Cell"] {
                    _ = row.col(|ui| _ = ui.label(format!("{word} {n}")));
                }
            });
        });
        group.finish().iter().for_each(|moved| _ = moved.apply(rows));
    })
}

#[test]
#[cfg(feature = "table")]
fn table_rows_drag_by_any_cell() {
    for (count, list) in [
        (1_000_000, virtual_rows as Options<_>),
        (50, |list| list.row_heights(|n| 15.0 + (n % 3) as f32 * 10.0)),
    ] {
        let mut app = table(count, list);
        app.lift(app.find("Cell 4").center(), above(app.find("Cell 7")));
        assert!(app.find("Row 4").top() > app.find("Row 6").top(), "the whole row is the preview");
        app.release(Primary);
        assert_eq!(app.state[3..9], [3, 5, 6, 4, 7, 8]);
    }
}

#[test]
fn a_move_that_cannot_be_made_changes_nothing() {
    for (keys, parent) in
        [(&["A", "G"][..], "H"), (&["A"], "gone"), (&["A"], "D"), (&["gone"], "G")]
    {
        let mut items = nodes("A G[B H[C]] D");
        let to = Slot::end_of(()).inside(parent.to_owned());
        let moved = Move::new(keys.iter().map(|key| ((*key).to_owned(), ())), &to);
        assert_eq!(moved.apply(&mut items).ok(), None);
        assert_eq!(text(&items), "A G[B H[C]] D");
    }
}

#[test]
fn a_row_keeps_its_widgets_and_a_handle_is_all_that_drags() {
    let mut app =
        Driver::new((vec![(1, false), (2, false)], [Rect::NOTHING; 3]), |ui, (items, handles)| {
            let group = Sortable::new(ui, "list");
            List::new((), items).by_handle().show(
                &group,
                ui,
                |ui, (n, is_done): &mut (usize, bool)| {
                    ui.horizontal(|ui| {
                        (
                            handles[*n] = drag_handle(ui).rect,
                            ui.checkbox(is_done, format!("Task {n}")),
                        )
                    })
                },
            );
            group.finish().iter().for_each(|moved| _ = moved.apply(items));
        });
    app.click(app.find("Task 1").center());
    app.drag(app.find("Task 1").center(), pos2(30.0, 200.0));
    assert_eq!(app.state.0, [(1, true), (2, false)]);
    app.drag(app.state.1[1].center(), pos2(30.0, 200.0));
    assert_eq!(app.state.0, [(2, false), (1, true)]);
}

#[test]
fn a_list_reaches_as_far_as_its_container_shows() {
    type Wrap = fn(&mut Ui, &mut dyn FnMut(&mut Ui));
    let wraps: [Wrap; 3] = [
        |ui, body| {
            _ = egui::Window::new("A window with a title").default_pos([250.0, 0.0]).show(ui, body);
        },
        |ui, body| _ = ui.group(body),
        |ui, body| {
            _ = ui.group(|ui| ScrollArea::vertical().show(ui, |ui| ui.collapsing("Section", body)));
        },
    ];
    for wrap in wraps {
        let mut app = Driver::new((vec!["A", "B", "C"], 0), move |ui, (items, drops)| {
            let below = blank(ui, rect(0.0, 200.0, 1000.0, 300.0)).track(Target::new("below"));
            let group = Sortable::new(ui, "list");
            *drops += usize::from(below.take_items(&group).is_some());
            wrap(ui, &mut |ui| _ = group.list(ui, (), items, |ui, name| ui.label(*name)));
            group.finish().iter().for_each(|moved| _ = moved.apply(items));
        });
        if app.shows("Section") {
            app.click(app.find("Section").center());
        }
        app.wait(0.5);
        let beside = app.find("A").center() + vec2(80.0, 0.0);
        app.drag(beside, pos2(beside.x, 250.0));
        assert_eq!(app.state, (vec!["A", "B", "C"], 1));
        app.wait(0.3);
        app.drag(beside, below(app.find("B")));
        assert_eq!(app.state.0, ["B", "A", "C"]);
    }
}
