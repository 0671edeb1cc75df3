//! The rule of identity: the selection, a drag and a row's state stay with their item, or let go.

use std::collections::HashMap;

use egui::{Key, Ui, pos2};
use egui_pointer::{Edit, Recorder, prelude::*, testing::Driver};

use crate::common::*;

/// A key, and a name that only this item has.
type Named = (&'static str, &'static str);

/// `milk=old` has the key `milk` and the name `old`.
fn named(items: &'static str) -> Vec<Named> {
    items.split_whitespace().map(|item| item.split_once('=').unwrap_or((item, item))).collect()
}

fn names(lists: &[Vec<Named>]) -> String {
    let names = |list: &Vec<Named>| list.iter().map(|item| item.1).collect::<Vec<_>>().join(" ");
    lists.iter().map(names).collect::<Vec<_>>().join(" | ")
}

/// Selectable lists side by side, a trash can at [`NOWHERE`], and a Delete key.
fn board(lists: &[&'static str]) -> Driver<'static, Vec<Vec<Named>>> {
    Driver::new(lists.iter().map(|list| named(list)).collect(), |ui, lists: &mut Vec<_>| {
        let group = Sortable::new(ui, "board").selectable();
        ui.set_max_width(600.0);
        ui.columns(lists.len(), |uis| {
            for (n, ui) in uis.iter_mut().enumerate() {
                group.list(ui, n, &mut lists[n], |ui, item| starred(ui, item.1));
            }
        });
        let trashed = blank(ui, rect(650.0, 650.0, 750.0, 750.0))
            .track(Target::new("trash"))
            .take_items(&group);
        let deleted =
            ui.input(|input| input.key_pressed(Key::Delete)).then(|| group.selected_items());
        let removals = trashed.into_iter().chain(deleted).map(|items| items.removal());
        for edit in removals.chain(group.finish().into_iter().map(Edit::from)) {
            edit.apply(lists).ok();
        }
    })
}

#[test]
fn ids_that_count_up_are_keys_like_any_other() {
    for is_vetoed in [true, false] {
        let people = vec![(1_u32, "Ann"), (2, "Bob"), (3, "Cy")];
        let mut app = Driver::new(people, move |ui, people| {
            let group = Sortable::new(ui, "people").selectable();
            group.list(ui, (), people, |ui, person| starred(ui, person.1));
            for moved in group.finish() {
                let mut trial = people.clone();
                moved.apply(if is_vetoed { &mut trial } else { &mut *people }).unwrap();
            }
        });
        app.click(app.find("Ann").center());
        app.drag(app.find("Ann").center(), below(app.find("Cy")));
        app.wait(0.5);
        assert_eq!(
            (stars(&app), app.state[0].1),
            (vec!["Ann"], if is_vetoed { "Ann" } else { "Bob" })
        );
    }
}

#[test]
fn a_namesake_that_arrives_in_another_list_takes_over_nothing() {
    for (frames, list) in [(0, 0), (3, 0), (0, 2), (3, 2)] {
        let mut app = board(&["tea", "milk=old eggs", "jam"]);
        app.click(app.find("old").center());
        app.lift(app.find("old").center(), NOWHERE);
        app.state[list].push(("milk", "new"));
        app.frames(frames);
        assert!(!stars(&app).contains(&"new"));
        app.release(Primary);
        app.wait(0.5);
        let expected = if list == 0 { "tea new | eggs | jam" } else { "tea | eggs | jam new" };
        assert_eq!((names(&app.state).as_str(), stars(&app)), (expected, vec![]));
    }
}

#[test]
fn a_namesake_among_the_siblings_cancels_the_drag_and_the_recording_says_why() {
    let mut app = board(&["milk=old eggs"]);
    let recorder = Recorder::start(&app.ctx);
    app.click(app.find("old").center());
    app.lift(app.find("old").center(), NOWHERE);
    app.state[0].insert(0, ("milk", "new"));
    app.wait(0.5);
    assert!(app.ctx.drags().is_empty() && stars(&app).is_empty());
    let story = recorder.recording().to_string();
    for title in ["No drop", "No selection"] {
        assert!(
            story.lines().any(|line| line.contains(title) && line.contains("told from others")),
            "{story}"
        );
    }
}

#[test]
fn a_key_that_comes_after_its_item_has_gone_is_a_new_item() {
    for list in 0..2 {
        let mut app = board(&["tea", "milk=old eggs"]);
        app.click(app.find("old").center());
        app.lift(app.find("old").center(), NOWHERE);
        app.state[1].remove(0);
        app.frames(1);
        app.state[list].insert(0, ("milk", "new"));
        app.frames(3);
        app.release(Primary);
        app.wait(0.5);
        assert!(app.shows("new") && stars(&app).is_empty());
    }
}

#[test]
fn the_selection_and_the_focus_follow_an_item_that_the_app_moves_to_any_list() {
    for to in [0, 2] {
        let mut app = board(&["a b", "c d", "e f"]);
        app.click(app.find("c").center());
        let item = app.state[1].remove(0);
        app.state[to].insert(0, item);
        app.frames(5);
        assert_eq!(stars(&app), ["c"]);
        app.key(Key::ArrowDown);
        assert_eq!(stars(&app), [app.state[to][1].1]);
    }
}

#[test]
fn a_key_that_appears_in_two_new_places_has_moved_to_neither() {
    for from in 0..3 {
        let mut app = board(&["a", "b", "c"]);
        app.state[from].push(("milk", "old"));
        app.frames(2);
        app.click(app.find("old").center());
        app.state[from].pop();
        (0..3).filter(|list| *list != from).for_each(|list| app.state[list].push(("milk", "new")));
        app.frames(3);
        assert!(stars(&app).is_empty());
    }
}

#[test]
fn a_selected_twin_stays_selected_through_its_move_and_through_changes_around_it() {
    let mut app = board(&["m=1 x m=2 y"]);
    app.click(app.find("1").center());
    app.drag(app.find("1").center(), below(app.find("y")));
    app.wait(0.5);
    for index in [0, 3] {
        app.state[0].insert(index, ("z", "z"));
        app.frames(2);
    }
    assert_eq!((names(&app.state).as_str(), stars(&app)), ("z x 2 z y 1", vec!["1"]));
}

#[test]
fn a_namesake_in_a_closed_folder_does_not_stand_in_for_a_deleted_item() {
    let mut app = Driver::new(nodes("src[mod.rs] mod.rs a"), |ui, roots| {
        let group = Sortable::new(ui, "tree");
        group.tree(ui, (), roots, |ui, node| ui.label(&node.name));
        group.finish().iter().for_each(|moved| _ = moved.apply(roots));
    });
    app.lift(app.find("mod.rs").center(), below(app.find("a")));
    app.state.remove(1);
    Sortable::<String>::new(&app.ctx, "tree").set_open("src".to_owned(), true);
    app.release(Primary);
    assert_eq!(text(&app.state), "src[mod.rs] a");
}

#[test]
fn an_item_stays_selected_while_it_is_hidden() {
    type Show = fn(&mut Ui, &Sortable<String>, &mut [Node], bool);
    let ways: [(&str, Show); 4] = [
        ("a b c", |ui, group, all, hides| {
            _ = List::new((), all)
                .only(usize::from(hides)..3)
                .show(group, ui, |ui, node| starred(ui, &node.name));
        }),
        ("a b c d", |ui, group, all, hides| {
            _ = group.list(ui, (), &mut all[2 * usize::from(hides)..][..2], |ui, node| {
                starred(ui, &node.name)
            });
        }),
        ("a b c", |ui, group, all, hides| {
            let shown = &all[usize::from(hides)..];
            List::from_fn((), shown.len(), |at| shown[at].name.clone()).show(
                group,
                ui,
                |ui, row| starred(ui, &row.key),
            );
        }),
        ("F[G[a b]]", |ui, group, all, hides| {
            group.set_open("F".to_owned(), !hides);
            group.tree(ui, (), all, |ui, node| starred(ui, &node.name));
        }),
    ];
    for (items, show) in ways {
        let mut app = Driver::new((nodes(items), false), move |ui, (all, hides)| {
            show(ui, &Sortable::new(ui, "all").selectable().default_open(), all, *hides);
        });
        app.click(app.find("a").center());
        for (hides, expected) in [(true, vec![]), (false, vec!["a"])] {
            app.state.1 = hides;
            app.frames(10);
            assert_eq!(stars(&app), expected, "{items}");
        }
    }
}

#[test]
fn the_delete_key_takes_the_selected_one_of_equal_items() {
    for (rows, expected) in [
        (&["Name"][..], "Born City | Note"),
        (&["City", "Note"], "Name Born | "),
        (&[], "Name Born City | Note"),
    ] {
        let mut app = board(&["Text=Name Date=Born Text=City", "Text=Note"]);
        toggle(&mut app, rows);
        app.key(Key::Delete);
        assert_eq!((names(&app.state).as_str(), stars(&app)), (expected, vec![]));
    }
}

#[test]
fn a_deleted_selection_is_deselected_in_a_tree_of_keys_too() {
    let arena = HashMap::from([(0_u32, vec![1, 3]), (1, vec![2])]);
    let mut app = Driver::new(arena, |ui, arena| {
        let group = Sortable::new(ui, "tree").selectable().default_open();
        List::tree((), &arena[&0], |key| arena.get(key))
            .show(&group, ui, |ui, row| starred(ui, row.key));
        if ui.input(|input| input.key_pressed(Key::Delete)) {
            let removal = group.selected_items().removal();
            removal
                .apply_to_keys(arena, |arena, (), parent| arena.get_mut(parent.unwrap_or(&0)))
                .ok();
        }
    });
    toggle(&mut app, &["1", "2"]);
    app.key(Key::Delete);
    assert_eq!(app.state, HashMap::from([(0, vec![3]), (1, vec![2])]));
    assert!(Sortable::<u32>::new(&app.ctx, "tree").selection().is_empty());
}

#[test]
fn a_drop_lands_where_its_line_was_whatever_the_frame_of_the_release_brings() {
    let changes: [(fn(&mut Vec<Node>), &str); 3] = [
        (|roots| roots.extend(nodes("new")), "G[x a] z new"),
        (|roots| drop(roots.splice(..0, nodes("p q"))), "p q G[x a] z"),
        (|roots| roots.swap(1, 2), "z G[x a]"),
    ];
    for (change, expected) in changes {
        let mut app = Driver::new(nodes("a G[x] z"), |ui, roots| {
            let group = Sortable::new(ui, "tree").default_open();
            group.tree(ui, (), roots, |ui, node| ui.label(&node.name));
            group.finish().iter().for_each(|moved| _ = moved.apply(roots));
        });
        app.lift(app.find("a").center(), below(app.find("x")));
        change(&mut app.state);
        app.release(Primary);
        assert_eq!(text(&app.state), expected);
    }
}

#[test]
fn without_keys_the_selection_passes_to_no_other_item() {
    let unkeyed = || {
        Driver::new(vec!["a", "b", "c", "d"], |ui, items| {
            let group = Sortable::new(ui, "list").selectable();
            List::unkeyed((), items).show(&group, ui, |ui, item| starred(ui, item));
            drop(group.finish());
        })
    };
    let mut app = unkeyed();
    app.click(app.find("b").center());
    app.state.remove(0);
    app.frames(1);
    assert!(stars(&app).is_empty());

    // The move is not applied. It would shift `a`, and leave `d` where it is.
    for (selected, dragged, expected) in
        [("a", "a", vec![]), ("a", "b", vec![]), ("d", "a", vec!["d"])]
    {
        let mut app = unkeyed();
        app.click(app.find(selected).center());
        let goal = if dragged == "a" { below(app.find("c")) } else { above(app.find("a")) };
        app.drag(app.find(dragged).center(), goal);
        app.wait(0.5);
        assert_eq!(stars(&app), expected);
    }
}

#[test]
fn a_second_view_shares_the_selection_and_moves_come_from_where_the_user_acted() {
    for are_columns_views in [false, true] {
        let mut app =
            Driver::new(vec![vec![1_u32, 2, 3], vec![4, 5], vec![6]], move |ui, lists| {
                let (group, all) = (Sortable::new(ui, "board").selectable(), lists.concat());
                ui.columns(4, |uis| {
                    List::from_fn(3, all.len(), |at| all[at]).show(
                        &group,
                        &mut uis[3],
                        |ui, row| starred(ui, row.key * 10),
                    );
                    for (n, list) in lists.iter_mut().enumerate() {
                        if are_columns_views {
                            List::from_fn(n, list.len(), |at| list[at]).show(
                                &group,
                                &mut uis[n],
                                |ui, row| starred(ui, row.key),
                            );
                        } else {
                            group.list(&mut uis[n], n, list, |ui, key| starred(ui, key));
                        }
                    }
                });
                group.finish().iter().for_each(|moved| _ = moved.apply(lists));
            });
        toggle(&mut app, &["1", "40"]);
        assert_eq!(stars(&app), ["10", "40", "1", "4"]);
        app.lift(app.find("1").center(), below(app.find("6")));
        let card = app.state[0].remove(0);
        app.state[1].push(card);
        app.frames(3);
        app.release(Primary);
        app.wait(0.5);
        assert_eq!(app.state, [vec![2, 3], vec![5], vec![6, 1, 4]]);
        assert_eq!(stars(&app), ["10", "40", "1", "4"]);
    }
}

#[test]
fn a_drag_does_not_pass_to_the_next_one_call_list_when_its_own_goes() {
    for frames in 0..3 {
        let mut app = Driver::new(vec![named("a=1 b=2"), named("a=3 b=4")], |ui, lists| {
            for list in lists {
                sortable(ui, "list", list, |ui, item| ui.label(item.1));
            }
        });
        app.lift(app.find("1").center(), below(app.find("2")));
        app.state.remove(0);
        app.frames(frames);
        app.release(Primary);
        assert_eq!(names(&app.state), "3 4");
    }
}

#[test]
fn a_list_in_a_window_that_a_row_has_opened_is_not_nested() {
    let mut app = Driver::new(vec!["a", "b"], |ui, inner| {
        sortable(ui, "outer", &mut vec!["Row"], |ui, _| {
            egui::Window::new("Window").fixed_rect(rect(300.0, 300.0, 600.0, 600.0)).show(
                ui,
                |ui| {
                    Sortable::new(ui, "inner")
                        .selectable()
                        .list(ui, (), inner, |ui, item| starred(ui, item));
                    ui.take_available_space();
                },
            );
        });
    });
    app.wait(0.5);
    app.click(app.find("a").center());
    assert_eq!(stars(&app), ["a"]);
    app.click(pos2(400.0, 500.0));
    assert!(stars(&app).is_empty());
}

#[test]
fn revealing_a_page_among_pages_that_all_link_to_each_other_takes_few_calls() {
    let calls = std::cell::Cell::new(0);
    let mut app = Driver::new((), |ui, ()| {
        let links = |page: &u32| {
            (
                calls.update(|count| count + 1),
                Some((0..10).filter({
                    let page = *page;
                    move |other| *other != page
                })),
            )
                .1
        };
        List::tree((), &[0], links)
            .show(&Sortable::new(ui, "pages"), ui, |ui, row| ui.label(row.key.to_string()));
    });
    for (page, most) in [(7, 30), (99, 40)] {
        calls.set(0);
        Sortable::<u32>::new(&app.ctx, "pages").reveal(page);
        app.frames(1);
        assert!(calls.get() < most && texts(&app).count() == 10, "{} calls", calls.get());
    }
}

#[test]
fn a_text_field_keeps_the_focus_when_the_app_moves_its_item_to_an_earlier_list() {
    let lists = [vec![(1, String::from("one"))], vec![(2, String::from("two"))]];
    let mut app = Driver::new(lists, |ui, lists| {
        let group = Sortable::new(ui, "board");
        for (n, list) in lists.iter_mut().enumerate() {
            group.list(ui, n, list, |ui, item| ui.text_edit_singleline(&mut item.1));
        }
    });
    app.click(app.find("two").center());
    let focused = app.ctx.memory(egui::Memory::focused).unwrap();
    let item = app.state[1].remove(0);
    app.state[0].push(item);
    app.frames(4);
    assert_eq!(app.ctx.memory(egui::Memory::focused), Some(focused));
}

#[test]
fn a_selection_that_has_not_been_shown_deletes_nothing_and_says_so() {
    for is_own in [true, false] {
        let state = (vec![1, 2, 3], egui_pointer::Selection::from_iter([1]), false);
        let mut app = Driver::new(state, move |ui, (items, selection, deletes)| {
            let group = Sortable::new(ui, "list").selectable();
            if *deletes {
                if is_own {
                    selection.set([3]);
                } else {
                    group.select([3]);
                }
                group.selected_items().removal().apply(items).ok();
            }
            List::new((), items)
                .selection(selection)
                .show(&group, ui, |ui, item| starred(ui, *item));
        });
        app.state.2 = true;
        app.frames(1);
        assert_eq!(app.state.0, [1, 2, 3]);
        assert!(texts(&app).any(|text| text.contains("the selection has changed")));
    }
}

#[test]
fn the_steps_of_an_inverse_put_items_back_in_order_in_several_lists() {
    let mut app =
        Driver::new((vec![vec![50, 1, 2], vec![7, 10, 11]], Vec::new()), |ui, (lists, moves)| {
            let group = Sortable::new(ui, "board").selectable();
            for n in [1_usize, 0] {
                group.list(ui, n, &mut lists[n], |ui, item| starred(ui, *item));
            }
            moves.extend(group.finish());
        });
    Sortable::<i32, usize>::new(&app.ctx, "board").select([1, 10, 11]);
    app.drag(app.find("10").center(), below(app.find("2")));
    let (moved, mut lists) = (app.state.1.remove(0), app.state.0.clone());
    for step in moved.steps().into_iter().chain(moved.inverse().unwrap().steps()) {
        lists[step.from].retain(|key| *key != step.key);
        let index = step.index_in(&lists[step.list]);
        lists[step.list].insert(index, step.key);
    }
    assert_eq!(lists, app.state.0);
}

#[test]
fn the_rows_in_a_nested_list_stay_selected_when_their_item_changes_lists() {
    fn show(ui: &mut Ui, group: &Sortable<String, usize>, name: usize, items: &mut [Node]) {
        group.list(ui, name, items, |ui, node| {
            starred(ui, &node.name);
            if let Some(children) = &mut node.children {
                ui.indent("children", |ui| show(ui, group, name, children));
            }
        });
    }
    let mut app = Driver::new([nodes("a b"), nodes("G[x y] c")], |ui, lists| {
        let group = Sortable::new(ui, "board").selectable();
        lists.iter_mut().enumerate().for_each(|(n, list)| show(ui, &group, n, list));
        group.finish().iter().for_each(|moved| _ = moved.apply(lists));
    });
    toggle(&mut app, &["y"]);
    app.drag(app.find("G").center(), above(app.find("b")));
    app.wait(0.5);
    assert_eq!((text(&app.state[0]).as_str(), stars(&app)), ("a G[x y] b", vec!["y"]));
}
