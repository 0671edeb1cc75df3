//! Rows with equal keys, edited keys, and no keys.

use egui::{
    Event,
    Key::{ArrowDown, ArrowUp, Space, Tab},
    Modifiers, ScrollArea, Ui, pos2, vec2,
};
use egui_pointer::{CancelReason, Edit, Move, RowId, RowState, prelude::*, testing::Driver};

use crate::common::*;

type Grocery = (&'static str, u32);

/// Each item is its key and a number, which the row shows, and by which the tests know it.
fn groceries(keys: &'static str) -> Vec<Grocery> {
    keys.split(' ').zip(1..).collect()
}

fn numbers(items: &[Grocery]) -> Vec<u32> {
    items.iter().map(|item| item.1).collect()
}

fn number(ui: &mut Ui, item: &mut Grocery) -> egui::Response {
    ui.label(format!("#{}", item.1))
}

/// The one-call lists, with keys and without.
const ONE_CALL: [fn(&mut Ui, &mut Vec<Grocery>); 2] = [
    |ui, items| _ = sortable(ui, "list", items, number),
    |ui, items| _ = reorder(ui, "list", items, number),
];

#[test]
fn the_grabbed_one_of_equal_items_moves() {
    for list in ONE_CALL {
        let mut app = Driver::new(groceries("milk eggs milk tea jam"), list);
        app.drag(app.find("#3").center(), below(app.find("#5")));
        assert_eq!(numbers(&app.state), [1, 2, 4, 5, 3]);
        app.wait(0.3);
        app.drag(app.find("#3").center(), above(app.find("#1")));
        assert_eq!(numbers(&app.state), [3, 1, 2, 4, 5]);
        app.wait(0.3);
        app.drag(app.find("#4").center(), above(app.find("#1")));
        assert_eq!(numbers(&app.state), [3, 4, 1, 2, 5]);
    }
}

#[test]
fn equal_items_come_to_rest_each_in_its_place() {
    for list in ONE_CALL {
        let mut app = Driver::new(groceries("milk eggs milk tea jam"), list);
        let places = ["#1", "#2", "#3", "#4", "#5"].map(|row| app.find(row));
        app.drag(places[3].center(), above(places[1]));
        app.wait(1.0);
        assert_eq!(["#1", "#4", "#2", "#3", "#5"].map(|row| app.find(row)), places);
        assert!(is_idle(&app));
    }
}

/// Two lists of one group, and a trash can at [`ZONE`].
fn two_lists(
    keys: [&'static str; 2],
) -> Driver<'static, ([Vec<Grocery>; 2], Vec<Edit<Grocery, usize>>)> {
    let mut lists = keys.map(groceries);
    lists[1].iter_mut().for_each(|item| item.1 += 10);
    Driver::new((lists, Vec::new()), |ui, (lists, undos)| {
        let group = Sortable::new(ui, "lists").selectable();
        ui.set_max_width(200.0);
        ui.columns(2, |uis| {
            (0..2).for_each(|n| _ = group.list(&mut uis[n], n, &mut lists[n], number));
        });
        let removal = zone(ui).take_items(&group).map(|items| items.removal());
        let edits = removal.into_iter().chain(group.finish().into_iter().map(Edit::from));
        undos.extend(edits.filter_map(|edit| edit.apply(lists).ok()));
    })
}

#[test]
fn a_trash_can_takes_the_grabbed_one_of_equal_items_and_gives_it_back() {
    for (row, expected) in [
        ("#3", [vec![1, 2], vec![11]]),
        ("#1", [vec![2, 3], vec![11]]),
        ("#11", [vec![1, 2, 3], vec![]]),
    ] {
        let mut app = two_lists(["milk eggs milk", "milk"]);
        let before = app.state.0.clone();
        app.drag(app.find(row).center(), ZONE);
        assert_eq!(app.state.0.each_ref().map(|list| numbers(list)), expected);
        _ = app.state.1.pop().unwrap().apply(&mut app.state.0).unwrap();
        assert_eq!(app.state.0, before);
    }
}

#[test]
fn equal_items_are_selected_one_by_one_in_any_list() {
    let mut app = two_lists(["milk eggs milk", "milk tea"]);
    app.click(app.find("#3").center());
    app.hold(Modifiers::COMMAND);
    app.click(app.find("#2").center());
    app.hold(Modifiers::NONE);
    app.drag(app.find("#3").center(), below(app.find("#12")));
    assert_eq!(app.state.0.each_ref().map(|list| numbers(list)), [vec![1], vec![11, 12, 2, 3]]);
    app.wait(0.3);
    app.drag(app.find("#3").center(), ZONE);
    assert_eq!(app.state.0.each_ref().map(|list| numbers(list)), [vec![1], vec![11, 12]]);
}

#[test]
fn an_equal_item_out_of_sight_is_not_taken_for_the_grabbed_one() {
    let items: Vec<(u32, u32)> = (0..10_000).map(|n| (n % 5000, n)).collect();
    let mut app = Driver::new((items, Some(5000.0 * 20.0)), |ui, (items, jump)| {
        let group = Sortable::new(ui, "list");
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = jump
            .take()
            .into_iter()
            .fold(ScrollArea::vertical(), ScrollArea::vertical_scroll_offset);
        area.show(ui, |ui| {
            List::new((), items)
                .row_height(20.0)
                .show(&group, ui, |ui, item| ui.label(format!("#{}", item.1)))
        });
        group.finish().iter().for_each(|moved| _ = moved.apply(items));
    });
    app.lift(app.find("#5020").center(), pos2(30.0, 500.0));
    app.state.1 = Some(0.0);
    app.frames(5);
    app.move_to(above(app.find("#22")));
    app.release(Primary);
    assert_eq!(
        app.state.0[20..24].iter().map(|item| item.1).collect::<Vec<_>>(),
        [20, 21, 5020, 22]
    );
}

#[test]
fn a_drag_never_moves_another_item_when_the_data_changes_under_it() {
    let cases: [(usize, fn(&mut Vec<Grocery>), &[u32]); 7] = [
        (0, |items| items.insert(0, ("salt", 9)), &[9, 1, 2, 4, 5, 3]),
        (0, |items| _ = items.remove(1), &[1, 4, 5, 3]),
        (0, |items| items.insert(0, ("milk", 9)), &[9, 1, 2, 3, 4, 5]),
        (0, |items| _ = items.remove(0), &[2, 3, 4, 5]),
        (0, |items| _ = items.remove(2), &[1, 2, 4, 5]),
        (0, |items| items.insert(2, ("milk", 9)), &[1, 2, 9, 3, 4, 5]),
        (1, |items| _ = items.remove(0), &[2, 3, 4, 5]),
    ];
    for (list, change, expected) in cases {
        let mut app = Driver::new(groceries("milk eggs milk tea jam"), ONE_CALL[list]);
        app.lift(app.find("#3").center(), pos2(50.0, 200.0));
        change(&mut app.state);
        app.frames(3);
        app.release(Primary);
        assert_eq!(numbers(&app.state), expected);
        if list == 1 {
            assert_eq!(outcomes(&app.take_events()), [Outcome::Cancelled(CancelReason::App)]);
        }
    }
}

#[test]
fn a_row_may_edit_its_own_key() {
    let lists: [fn(&mut Ui, &mut Vec<String>); 3] = [
        |ui, items| _ = sortable(ui, "list", items, |ui, text| ui.text_edit_singleline(text)),
        |ui, items| _ = reorder(ui, "list", items, |ui, text| ui.text_edit_singleline(text)),
        |ui, items| {
            let group = Sortable::new(ui, "list");
            List::keyed((), items, String::clone)
                .show(&group, ui, |ui, text| ui.text_edit_singleline(text));
        },
    ];
    for list in lists {
        // On the way, the second row's key is equal to the first's, and then to the third's.
        let mut app = Driver::new(["a1", "a", "a12"].map(String::from).to_vec(), list);
        app.click(app.find("a").right_center() + vec2(20.0, 0.0));
        for letter in ["1", "2", "3"] {
            app.send(Event::Text(letter.to_owned()));
        }
        assert_eq!(app.state, ["a1", "a123", "a12"]);
    }
}

#[test]
fn a_renamed_folder_stays_selected_and_open_and_keeps_its_target() {
    let mut app = Driver::new((nodes("G[B] H[]"), false), |ui, (roots, renames)| {
        Sortable::new(ui, "tree").selectable().tree(ui, (), roots, |ui, node| {
            if node.name == "G" && *renames {
                node.name = "Renamed".to_owned();
            }
            ui.label(&node.name)
        });
    });
    (0..2).for_each(|_| app.click(app.find("G").center()));
    let group = Sortable::<String>::new(&app.ctx, "tree");
    let target = group.target_id(&"G".to_owned());
    app.state.1 = true;
    app.frames(5);
    assert!(app.shows("B"));
    assert_eq!(group.selection().keys().collect::<Vec<_>>(), ["Renamed"]);
    assert_eq!(group.target_id(&"Renamed".to_owned()), target);
}

/// Ways to show letters that have nothing but their positions to be known by.
const BY_POSITION: [fn(&mut Ui, &mut Vec<&'static str>); 2] = [
    |ui, items| _ = reorder(ui, "list", items, |ui, item| ui.label(*item)),
    |ui, items| {
        let group = Sortable::new(ui, "list");
        List::unkeyed((), items).show(&group, ui, |ui, item| ui.label(*item));
        for item in group.finish().iter().flat_map(|moved| &moved.items) {
            let letter = items.remove(item.origin.index);
            items.insert(item.new_index, letter);
        }
    },
];

#[test]
fn the_focus_follows_a_row_that_is_known_by_its_position() {
    for list in BY_POSITION {
        let mut app = Driver::new(vec!["A", "B", "C", "D"], list);
        keys(&mut app, &[Tab, Space, ArrowDown, Space, Space, ArrowDown, Space]);
        assert_eq!(app.state, ["B", "C", "A", "D"]);
    }
}

#[test]
fn the_preview_of_a_dropped_row_glides_to_its_new_place() {
    let by_key = |ui: &mut Ui, items: &mut Vec<_>| {
        _ = sortable(ui, "list", items, |ui, item| ui.label(*item));
    };
    for list in [BY_POSITION[0], by_key] {
        let mut app = Driver::new(vec!["A", "B", "C", "D"], list);
        let goal = app.find("C");
        app.lift(app.find("A").center(), below(goal) + vec2(60.0, 0.0));
        app.wait(0.3);
        app.queue(|app| app.release(Primary));
        let mut distance = f32::INFINITY;
        for _ in 0..30 {
            app.frames(1);
            assert_eq!(["A", "B", "C", "D"].map(|letter| times_painted(&app, letter)), [1; 4]);
            assert!(
                std::mem::replace(&mut distance, app.find("A").min.distance(goal.min)) >= distance
            );
        }
        assert_eq!(distance, 0.0);
    }
}

#[test]
fn widget_state_follows_a_row_without_a_key_through_a_move() {
    struct Step(&'static str);
    let mut app = Driver::new(
        ([Step("A"), Step("B"), Step("C")], Vec::<Move<RowId>>::new()),
        |ui, (steps, undos)| {
            undos.extend(reorder(ui, "steps", steps, |ui, Step(name)| {
                ui.label(*name);
                egui::CollapsingHeader::new(format!("more {name}"))
                    .id_salt("more")
                    .show(ui, |ui| ui.label(format!("open {name}")))
            }));
        },
    );
    app.click(app.find("more A").center());
    app.wait(0.3);
    app.drag(app.find("A").center(), pos2(30.0, 400.0));
    app.wait(0.5);
    assert_eq!(app.state.0.each_ref().map(|step| step.0), ["B", "C", "A"]);
    assert_eq!(["open A", "open B", "open C"].map(|text| app.shows(text)), [true, false, false]);
    app.state.1[0].apply_to_slice(&mut app.state.0).unwrap();
    assert_eq!(app.state.0.each_ref().map(|step| step.0), ["A", "B", "C"]);
}

#[test]
fn rows_without_keys_move_between_lists_with_the_focus_and_are_deselected() {
    let mut app =
        Driver::new(([vec!["A", "B", "C"], vec!["X"]], Vec::new()), |ui, (lists, selected)| {
            let group = Sortable::new(ui, "board").selectable();
            selected.clear();
            ui.columns(2, |uis| {
                for (n, ui) in uis.iter_mut().enumerate() {
                    List::unkeyed(n, &mut lists[n]).show(&group, ui, |ui, item| {
                        selected.extend(RowState::current().unwrap().is_selected.then_some(*item));
                        ui.label(*item)
                    });
                }
            });
            group.finish().iter().for_each(|moved| _ = moved.apply_by_index(lists));
        });
    app.click(app.find("B").center());
    app.hold(Modifiers::SHIFT);
    app.click(app.find("C").center());
    app.hold(Modifiers::NONE);
    app.drag(app.find("C").center(), below(app.find("X")));
    app.wait(0.3);
    assert_eq!(app.state, ([vec!["A"], vec!["X", "B", "C"]], vec![]));
    app.click(app.find("C").center());
    keys(&mut app, &[Space, ArrowUp, Space, Space, ArrowUp, Space]);
    assert_eq!(app.state, ([vec!["A"], vec!["C", "X", "B"]], vec![]));
}

#[test]
fn two_fingers_that_drop_at_once_each_move_their_own_row() {
    use egui::TouchPhase::{End, Move, Start};
    for list in ONE_CALL {
        let mut app = Driver::new(groceries("a a a a a a"), list);
        let paths = [
            (app.find("#1").center(), above(app.find("#4"))),
            (app.find("#2").center(), below(app.find("#6"))),
        ];
        for (finger, (from, to)) in (0..).zip(paths) {
            app.touch(finger, Start, from);
            app.touch(finger, Move, to);
        }
        app.queue(|app| (0..).zip(paths).for_each(|(finger, (_, to))| app.touch(finger, End, to)));
        app.frames(6);
        assert_eq!(numbers(&app.state), [3, 1, 4, 5, 6, 2]);
    }
}

#[test]
fn equal_names_in_a_tree_move_and_take_drops_by_their_places() {
    let mut app = Driver::new(nodes("a[src[x]] b[src[x]]"), |ui, roots| {
        let group = Sortable::new(ui, "tree").default_open();
        let mut row = 0;
        group.tree(ui, (), roots, |ui, _| ui.label(format!("row {}", (row += 1, row).1)));
        group.finish().iter().for_each(|moved| _ = moved.apply(roots));
    });
    app.drag(app.find("row 3").center(), app.find("row 5").center());
    assert_eq!(text(&app.state), "a[src[]] b[src[x x]]");
}
