//! What the slots of a drop say, and what a rule is told about the drag.

use std::{cell::RefCell, collections::HashMap};

use egui::{Key, Modifiers, pos2};
use egui_pointer::{Move, Slot, prelude::*, testing::Driver};

use crate::common::*;

type Moves<K> = Vec<Move<K>>;

fn parts(slot: &Slot<String>) -> String {
    let [parent, after, before] =
        [&slot.parent, &slot.after, &slot.before].map(|key| key.as_deref().unwrap_or("-"));
    format!("{parent}: {after} {} {before}", slot.index)
}

/// An open tree that applies no moves. It is read from its items, or else by key.
fn tree(rows: &str, is_by_key: bool) -> Driver<'static, Moves<String>> {
    fn index(nodes: &[Node], children: &mut HashMap<String, Vec<String>>) -> Vec<String> {
        for (node, inner) in nodes.iter().filter_map(|node| Some((node, node.children.as_ref()?))) {
            let keys = index(inner, children);
            children.insert(node.name.clone(), keys);
        }
        nodes.iter().map(|node| node.name.clone()).collect()
    }
    let (mut items, mut children) = (nodes(rows), HashMap::new());
    let roots = index(&items, &mut children);
    Driver::new(Vec::new(), move |ui, moves| {
        let group = Sortable::new(ui, "tree").default_open().selectable();
        if is_by_key {
            List::tree((), &roots, |key| children.get(key))
                .show(&group, ui, |ui, row| ui.label(&row.key));
        } else {
            group.tree(ui, (), &mut items, |ui, node| ui.label(&node.name));
        }
        moves.extend(group.finish());
    })
}

#[test]
fn a_slot_in_a_tree_names_its_parent_its_index_and_the_neighbours_that_stay() {
    for is_by_key in [false, true] {
        for (source, is_into, expected) in
            [("x", true, "F: c 3 -"), ("a", true, "F: c 3 -"), ("x", false, "F: a 1 b")]
        {
            let mut app = tree("x F[a b c]", is_by_key);
            let goal = if is_into { app.find("F").center() } else { below(app.find("a")) };
            app.drag(app.find(source).center(), goal);
            assert_eq!(parts(&app.state[0].items[0].to), expected);
        }
        let mut app = tree("x F[a b c] y", is_by_key);
        Sortable::<String>::new(&app.ctx, "tree").select(["x", "c", "y"].map(String::from));
        app.drag(app.find("x").center(), app.find("F").center());
        let items = &app.state[0].items;
        assert_eq!(parts(&items[0].to), "F: b 3 -");
        let origins: Vec<String> = items.iter().map(|item| parts(&item.origin)).collect();
        assert_eq!(origins, ["-: - 0 F", "F: b 2 -", "-: F 2 -"]);
    }
}

#[test]
fn a_drop_into_the_folder_at_whose_end_the_item_is_gives_no_move() {
    let mut app = tree("F[a b]", false);
    app.drag(app.find("b").center(), app.find("F").center());
    assert_eq!(app.state, []);
}

#[test]
fn a_move_between_two_folders_with_one_name_is_a_move() {
    let mut app = Driver::new(nodes("F[a] F[b]"), |ui, roots| {
        let group = Sortable::new(ui, "tree").default_open();
        group.tree(ui, (), roots, |ui, node| ui.label(&node.name));
        for moved in group.finish() {
            assert!(moved.apply_to_slice(&mut [0]).is_err());
            moved.apply(roots).ok();
        }
    });
    app.drag(app.find("a").center(), above(app.find("b")));
    assert_eq!(text(&app.state), "F[] F[a b]");
}

#[test]
fn a_drop_into_a_list_whose_filter_hides_everything_goes_to_its_end() {
    let mut app = Driver::new([vec!["a"], vec!["x", "y"]], |ui, lists| {
        let group = Sortable::new(ui, "lists");
        ui.columns(2, |uis| {
            group.list(&mut uis[0], 0, &mut lists[0], |ui, item| ui.label(*item));
            List::new(1, &mut lists[1])
                .only([])
                .show(&group, &mut uis[1], |ui, item| ui.label(*item));
        });
        group.finish().iter().for_each(|moved| _ = moved.apply(lists));
    });
    app.drag(app.find("a").center(), pos2(550.0, 9.0));
    assert_eq!(app.state[1], ["x", "y", "a"]);
}

#[test]
fn a_rule_learns_which_keys_are_dragged_also_after_one_was_edited() {
    let told = RefCell::new(Vec::new());
    let mut app = Driver::new((vec!['a', 'b', 'c'], 'a'), |ui, (items, first)| {
        let group = Sortable::new(ui, "letters");
        let list = List::new((), items).accept_at(|drag, _| {
            *told.borrow_mut() =
                ['a', 'b', 'z'].into_iter().filter(|key| drag.contains(key)).collect();
            true
        });
        list.show(&group, ui, |ui, item| {
            *item = if *item == 'a' { *first } else { *item };
            ui.label(item.to_string())
        });
    });
    for first in ['a', 'z'] {
        app.state.1 = first;
        app.frames(2);
        app.lift(app.find(&first.to_string()).center(), below(app.find("c")));
        assert_eq!(*told.borrow(), [first]);
        app.key(Key::Escape);
        app.release(Primary);
        app.wait(0.3);
    }
}

#[test]
fn a_tree_with_a_revision_follows_its_filter_its_roots_and_its_open_folders() {
    let mut app = Driver::new((vec![1, 2], vec![0, 1, 2]), |ui, (roots, shown)| {
        let tree = List::tree((), roots, |key| (*key == 1).then_some([10]))
            .only(shown.clone())
            .revision(0);
        tree.show(&Sortable::new(ui, "tree"), ui, |ui, row| ui.label(row.key.to_string()));
    });
    let shown = |app: &mut Driver<'_, _>| {
        app.frames(2);
        texts(app).collect::<Vec<_>>().join(" ")
    };
    Sortable::<i32>::new(&app.ctx, "tree").set_open(1, true);
    assert_eq!(shown(&mut app), "1 10 2");
    app.state.1 = vec![1, 2];
    assert_eq!(shown(&mut app), "2");
    app.state.0.push(3);
    assert_eq!(shown(&mut app), "2 3");
}

#[test]
fn in_a_long_list_a_selection_takes_no_equal_items_that_are_out_of_sight() {
    for clicked in [&["1"][..], &["1", "2", "3"]] {
        let start: Vec<(u32, u32)> =
            (0..5000).map(|n| (if n == 4000 { 1 } else { 2 * n - n % 2 }, n)).collect();
        let mut app = Driver::new((start, 0), |ui, (rows, count)| {
            let group = Sortable::new(ui, "rows").selectable();
            let list = List::new((), rows).row_height(15.0);
            egui::ScrollArea::vertical()
                .show(ui, |ui| list.show(&group, ui, |ui, row| ui.label(row.1.to_string())));
            *count += group.finish().iter().map(|moved| moved.items.len()).sum::<usize>();
        });
        app.click(app.find("1").center());
        app.hold(Modifiers::SHIFT);
        app.click(app.find(clicked[clicked.len() - 1]).center());
        app.hold(Modifiers::NONE);
        app.wait(0.5);
        app.drag(app.find("1").center(), below(app.find("9")));
        assert_eq!(app.state.1, clicked.len());
    }
}

#[test]
fn a_row_with_an_equal_key_keeps_its_state_while_its_list_is_not_shown() {
    let mut app =
        Driver::new((vec![("twin", "first"), ("twin", "second")], true), |ui, (rows, is_shown)| {
            if *is_shown {
                sortable(ui, "rows", rows, |ui, (_, name)| {
                    egui::CollapsingHeader::new(*name)
                        .id_salt("section")
                        .show(ui, |ui| ui.label(format!("in {name}")));
                });
            }
        });
    app.click(app.find("second").center());
    app.wait(0.5);
    app.drag(app.find("second").center(), above(app.find("first")));
    for is_shown in [false, true] {
        app.state.1 = is_shown;
        app.wait(0.5);
    }
    assert_eq!(texts(&app).collect::<Vec<_>>(), ["second", "in second", "first"]);
}

#[test]
fn a_range_in_a_long_list_takes_no_equal_item_that_is_out_of_sight() {
    let start: Vec<u32> = (0..5000).map(|n| if n == 4000 { 2 } else { n }).collect();
    let mut app = Driver::new((start, 0), |ui, (rows, count)| {
        let group = Sortable::new(ui, "rows").selectable();
        let list = List::new((), rows).row_height(15.0);
        egui::ScrollArea::vertical()
            .show(ui, |ui| list.show(&group, ui, |ui, row| ui.label(row.to_string())));
        *count += group.finish().iter().map(|moved| moved.items.len()).sum::<usize>();
    });
    app.click(app.find("1").center());
    app.hold(Modifiers::SHIFT);
    app.click(app.find("3").center());
    app.hold(Modifiers::NONE);
    app.drag(app.find("1").center(), below(app.find("9")));
    assert_eq!(app.state.1, 3);
}

#[test]
fn items_from_two_folders_with_one_name_each_leave_their_own() {
    let mut app = Driver::new(nodes("F[a x] F[a y] z"), |ui, roots| {
        let group = Sortable::new(ui, "tree").default_open().selectable();
        group.tree(ui, (), roots, |ui, node| ui.label(&node.name));
        group.finish().iter().for_each(|moved| _ = moved.apply(roots));
    });
    Sortable::<String>::new(&app.ctx, "tree").select(["a".to_owned()]);
    app.drag(app.find("a").center(), below(app.find("z")));
    assert_eq!(text(&app.state), "F[x] F[y] z a a");
}

#[test]
fn a_list_that_is_read_by_index_can_be_horizontal_and_counts_slots_past_hidden_items() {
    let mut app = Driver::new(Vec::new(), |ui, indices| {
        let group = Sortable::new(ui, "lists");
        List::from_fn("full", 2, |index| index)
            .horizontal()
            .show(&group, ui, |ui, row| ui.label(row.key.to_string()));
        List::from_fn("filtered", 3, |index| 10 + index)
            .only([])
            .show(&group, ui, |ui, _| ui.label(""));
        indices.extend(group.finish().iter().map(|moved| moved.items[0].new_index));
    });
    assert_eq!(app.find("0").top(), app.find("1").top());
    app.drag(app.find("0").center(), pos2(20.0, 200.0));
    assert_eq!(app.state, [3]);
}

#[test]
fn a_shift_click_extends_from_where_a_band_began_and_a_ctrl_click_deselects_a_row_that_the_app_selected()
 {
    let mut app = Driver::new(vec!["a", "b", "c", "d"], |ui, rows| {
        List::new((), rows)
            .rubber_band()
            .show(&Sortable::new(ui, "rows"), ui, |ui, row| ui.label(*row));
    });
    let group = Sortable::<&str>::new(&app.ctx, "rows");
    let click = |app: &mut Driver<'_, _>, row, modifiers| {
        app.hold(modifiers);
        app.click(app.find(row).center());
        app.hold(Modifiers::NONE);
    };
    click(&mut app, "a", Modifiers::NONE);
    app.drag(pos2(200.0, 300.0), app.find("c").center());
    click(&mut app, "b", Modifiers::SHIFT);
    assert_eq!(*group.selection(), ["b", "c"].into_iter().collect());
    group.select(["a", "d"]);
    click(&mut app, "d", Modifiers::COMMAND);
    assert_eq!(*group.selection(), ["a"].into_iter().collect());
}

#[test]
fn the_inverse_for_own_code_applies_by_index_after_a_move_between_lists() {
    let mut app = Driver::new(([vec![1.0, 2.0], vec![3.0]], None), |ui, (lists, undo)| {
        let group = Sortable::new(ui, "lists");
        for (name, list) in lists.iter_mut().enumerate() {
            List::unkeyed(name, list).show(&group, ui, |ui, number| ui.label(number.to_string()));
        }
        for moved in group.finish() {
            *undo = moved.apply_by_index(lists).ok().and(moved.inverse());
        }
    });
    app.drag(app.find("1").center(), below(app.find("3")));
    let (lists, undo) = &mut app.state;
    assert_eq!(*lists, [vec![2.0], vec![3.0, 1.0]]);
    undo.take().unwrap().apply_by_index(lists).ok();
    assert_eq!(*lists, [vec![1.0, 2.0], vec![3.0]]);
}

#[test]
fn the_origin_of_a_dragged_item_follows_its_neighbours_during_the_drag() {
    let origin = RefCell::new(None);
    let mut app = Driver::new(vec!["a", "b", "c", "d"], |ui, rows| {
        let group = Sortable::new(ui, "rows");
        group.list(ui, (), rows, |ui, row| ui.label(*row));
        let items = ui.drags().first().and_then(|drag| group.dragged_items(drag));
        *origin.borrow_mut() = items.map(|items| items.origins()[0].before);
    });
    app.lift(app.find("a").center(), NOWHERE);
    app.state.swap(1, 2);
    app.frames(3);
    assert_eq!(*origin.borrow(), Some(Some("c")));
}
