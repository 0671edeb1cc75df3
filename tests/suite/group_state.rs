//! Which handles share a group, and what becomes of a drag or a drop as the app goes on.

use egui::{
    Key::{ArrowDown, Space, Tab},
    Modifiers, pos2,
};
use egui_pointer::{prelude::*, testing::Driver};

use crate::common::*;

#[test]
fn a_trash_can_takes_the_items_of_its_own_group_alone() {
    let mut app =
        Driver::new(([vec![1_u32, 2], vec![1, 2]], false), |ui, ([tasks, tags], is_refused)| {
            ui.set_max_width(200.0);
            let [task_group, tag_group] = ["tasks", "tags"].map(|name| Sortable::new(ui, name));
            task_group.list(ui, (), tasks, |ui, task| ui.label(format!("task {task}")));
            tag_group.list(ui, (), tags, |ui, tag| ui.label(format!("tag {tag}")));
            let trash = zone(ui);
            trash.take_items(&task_group).map(|items| items.remove_from(tasks));
            *is_refused = trash.refused() && !trash.would_accept();
        });
    app.lift(app.find("tag 2").center(), ZONE);
    assert!(app.state.1);
    app.release(Primary);
    app.wait(0.3);
    app.drag(app.find("task 1").center(), ZONE);
    assert_eq!(app.state.0, [vec![2], vec![1, 2]]);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Missed, Outcome::Dropped(Some(id("zone")))]);
}

#[test]
fn one_call_lists_with_one_name_share_nothing() {
    type Wrap = fn(&mut egui::Ui, &mut dyn FnMut(&mut egui::Ui, usize));
    let wraps: [Wrap; 3] = [
        |ui, list| (0..2).for_each(|n| _ = ui.push_id(n, |ui| list(ui, n))),
        |ui, list| ui.columns(2, |uis| (0..2).for_each(|n| list(&mut uis[n], n))),
        |ui, list| (0..2).for_each(|n| list(ui, n)),
    ];
    for wrap in wraps {
        let mut app = Driver::new([vec![0_u32, 1, 2], vec![0, 1, 2]], move |ui, lists| {
            // What appears during the drag changes the automatic ids of all that follows.
            if !ui.drags().is_empty() {
                ui.skip_ahead_auto_ids(1);
            }
            wrap(ui, &mut |ui, n| {
                _ = sortable(ui, "steps", &mut lists[n], |ui, step| {
                    ui.label(format!("{n}.{step}"))
                });
            });
        });
        app.drag(app.find("1.0").center(), below(app.find("1.2")));
        assert_eq!(app.state, [[0, 1, 2], [1, 2, 0]]);
    }
}

#[test]
fn other_handles_read_the_group_and_disturb_nothing() {
    let mut app = Driver::new(([vec!["A", "B"], vec!["X"]], 0), |ui, (lists, selected)| {
        let group = Sortable::new(ui, "g").selectable();
        for (n, items) in lists.iter_mut().enumerate() {
            group.list(ui, n, items, |ui, item| ui.label(*item));
            _ = Sortable::<&str, usize>::new(ui, "g").slots();
            // This handle does not know the type of the lists' names.
            *selected = Sortable::<&str>::new(ui, "g").selection().keys().len();
        }
        group.finish().iter().for_each(|moved| _ = moved.apply(lists));
    });
    app.hold(Modifiers::COMMAND);
    for row in ["B", "X"] {
        app.click(app.find(row).center());
    }
    app.hold(Modifiers::NONE);
    app.drag(app.find("B").center(), above(app.find("A")));
    assert_eq!(app.state, ([vec!["B", "X", "A"], vec![]], 2));
}

#[test]
fn a_row_moves_though_its_page_has_been_turned() {
    let pages: [fn(&mut egui::Ui, &Sortable<u32>, &mut [u32], usize); 2] = [
        |ui, group, items, page| {
            _ = group.list(ui, (), &mut items[4 * page..][..4], |ui, n| ui.label(n.to_string()));
        },
        |ui, group, items, page| {
            _ = List::new((), items)
                .only(4 * page..4 * page + 4)
                .show(group, ui, |ui, n| ui.label(n.to_string()));
        },
    ];
    for show in pages {
        let mut app = Driver::new(((0..12).collect::<Vec<u32>>(), 0), move |ui, (items, page)| {
            let group = Sortable::new(ui, "pages");
            show(ui, &group, items, *page);
            group.finish().iter().for_each(|moved| _ = moved.apply(items));
        });
        app.drag(app.find("0").center(), below(app.find("3")));
        assert_eq!(app.state.0[..6], [1, 2, 3, 0, 4, 5]);
        app.wait(0.3);
        app.lift(app.find("2").center(), pos2(50.0, 200.0));
        app.state.1 = 1;
        app.frames(5);
        app.release(Primary);
        assert_eq!(app.state.0[..9], [1, 3, 0, 4, 5, 6, 7, 2, 8]);
    }
}

/// Two lists, of which the app may hide the first.
fn sections() -> Driver<'static, ([Vec<&'static str>; 2], bool)> {
    Driver::new(([vec!["A", "B"], vec!["X", "Y"]], true), |ui, (lists, shows_first)| {
        let group = Sortable::new(ui, "sections");
        ui.columns(2, |uis| {
            for n in usize::from(!*shows_first)..2 {
                group.list(&mut uis[n], n, &mut lists[n], |ui, item| ui.label(*item));
            }
        });
        group.finish().iter().for_each(|moved| _ = moved.apply(lists));
    })
}

#[test]
fn a_row_moves_though_its_list_is_no_longer_shown() {
    let mut app = sections();
    app.lift(app.find("A").center(), above(app.find("Y")));
    app.state.1 = false;
    app.wait(0.5);
    app.release(Primary);
    assert_eq!(app.state.0, [vec!["B"], vec!["X", "A", "Y"]]);
}

#[test]
fn a_keyboard_drag_ends_though_its_source_has_gone() {
    let changes: [fn(&mut ([Vec<&str>; 2], bool)); 2] =
        [|state| state.1 = false, |state| _ = state.0[0].remove(0)];
    for change in changes {
        let mut app = sections();
        keys(&mut app, &[Tab, Space, ArrowDown]);
        change(&mut app.state);
        app.frames(5);
        app.key(Space);
        assert!(app.ctx.drags().is_empty());
        assert_eq!(app.state.0[1], ["X", "Y"]);
    }
}

#[test]
fn a_row_that_the_app_moves_to_another_list_is_taken_from_there() {
    let mut app = sections();
    app.lift(app.find("A").center(), pos2(100.0, 200.0));
    app.state.0 = [vec!["B"], vec!["X", "A", "Y"]];
    app.frames(3);
    app.release(Primary);
    assert_eq!(app.state.0, [vec!["B", "A"], vec!["X", "Y"]]);
}

#[test]
fn a_move_that_is_applied_late_goes_by_the_neighbour_that_is_left() {
    for (deleted, expected) in [("d", ["b", "c", "a", "e"]), ("c", ["b", "a", "d", "e"])] {
        let mut app =
            Driver::new((vec!["a", "b", "c", "d", "e"], Vec::new()), |ui, (items, moves)| {
                let group = Sortable::new(ui, "list");
                group.list(ui, (), items, |ui, item| ui.label(*item));
                moves.extend(group.finish());
            });
        app.drag(app.find("a").center(), above(app.find("d")));
        let (items, moves) = &mut app.state;
        items.retain(|item| *item != deleted);
        moves[0].apply(items).ok();
        assert_eq!(*items, expected);
    }
}

#[test]
fn a_click_and_a_drag_in_one_frame_count_in_their_order() {
    for (clicked, dragged) in [("b", "b"), ("x", "a"), ("x", "x")] {
        let mut app = Driver::new([vec!["a", "b", "c"], vec!["x", "y"]], |ui, lists| {
            let group = Sortable::new(ui, "lists").selectable();
            (0..2).for_each(|n| _ = group.list(ui, n, &mut lists[n], |ui, item| ui.label(*item)));
            group.finish().iter().for_each(|moved| _ = moved.apply(lists));
        });
        app.click(app.find("a").center());
        app.queue(|app| {
            app.hold(Modifiers::COMMAND);
            app.click(app.find(clicked).center());
            app.hold(Modifiers::NONE);
            app.drag(app.find(dragged).center(), below(app.find("y")));
        });
        app.frames(6);
        assert_eq!(app.state[1].last_chunk(), Some(&["a", clicked]));
    }
}

fn nested(group: &Sortable<String>, ui: &mut egui::Ui, items: &mut [Node], panics: &mut bool) {
    List::new((), items).locked(|node| node.name == "Locked").show(group, ui, |ui, node| {
        ui.label(&node.name);
        if let Some(children) = &mut node.children {
            assert!(!std::mem::take(panics), "the app's own fault");
            ui.indent("children", |ui| nested(group, ui, children, panics));
        }
    });
}

#[test]
fn the_selected_child_of_a_locked_parent_moves() {
    for is_tree in [false, true] {
        let mut app = Driver::new(nodes("Locked[a b] x y"), move |ui, roots| {
            let group = Sortable::new(ui, "g").selectable().default_open();
            if is_tree {
                List::new((), roots).locked(|node| node.name == "Locked").show_tree(
                    &group,
                    ui,
                    |ui, node| ui.label(&node.name),
                );
            } else {
                nested(&group, ui, roots, &mut false);
            }
            group.finish().iter().for_each(|moved| _ = moved.apply(roots));
        });
        Sortable::<String>::new(&app.ctx, "g").select(["Locked", "a", "x"].map(String::from));
        app.drag(app.find("a").center(), below(app.find("y")));
        assert_eq!(text(&app.state), "Locked[b] y a x");
    }
}

#[test]
fn a_caught_panic_in_a_row_leaves_the_group_in_order() {
    let mut app = Driver::new((nodes("A G[B] C"), false), |ui, (roots, panics)| {
        let group = Sortable::new(ui, "g");
        _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            nested(&group, ui, roots, panics);
        }));
        group.finish().iter().for_each(|moved| _ = moved.apply(roots));
    });
    app.state.1 = true;
    app.frames(3);
    assert_eq!(egui_pointer::RowState::current(), None);
    app.drag(app.find("A").center(), below(app.find("C")));
    assert_eq!(text(&app.state.0), "G[B] C A");
}

#[test]
fn the_closures_of_a_collection_may_use_its_group() {
    let mut app = Driver::new(vec![1_u32, 2, 3], |ui, items| {
        let group = Sortable::new(ui, "g").selectable();
        let use_group = || {
            (
                group.slots().len() + group.selection().keys().len(),
                group.target_id(&1),
                group.is_open(&1),
            )
        };
        let list = List::keyed((), items, |item| (use_group(), *item).1)
            .locked(|_| (use_group(), false).1);
        list.accept_at(|_, _| (use_group(), true).1)
            .show(&group, ui, |ui, item| (use_group(), ui.label(item.to_string())));
        group.finish().iter().for_each(|moved| _ = moved.apply_by(items, |item| *item));
    });
    app.drag(app.find("1").center(), below(app.find("3")));
    assert_eq!(app.state, [2, 3, 1]);
}
