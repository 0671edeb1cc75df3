//! Drags, moves and undo steps that meet hidden items, or data that the app has changed meanwhile.

use std::collections::HashMap;

use egui::{Key, Modifiers, pos2, vec2};
use egui_pointer::{Edit, Move, Slot, prelude::*, testing::Driver};

use crate::common::*;

/// A key, and a number by which the tests know the item.
type Song = (char, u32);

#[derive(Default)]
struct Playlist {
    songs: Vec<Song>,
    only: Option<Vec<usize>>,
    undo: Vec<Edit<Song>>,
}

fn playlist(keys: &str, only: Option<Vec<usize>>) -> Driver<'static, Playlist> {
    let songs = keys.chars().zip(0..).collect();
    Driver::new(Playlist { songs, only, undo: Vec::new() }, |ui, app| {
        ui.set_max_width(200.0);
        let group = Sortable::new(ui, "songs").selectable().copy_with(Modifiers::ALT);
        let shown = app.only.clone().unwrap_or_else(|| (0..app.songs.len()).collect());
        List::new((), &mut app.songs)
            .only(shown)
            .show(&group, ui, |ui, song| ui.label(format!("#{}", song.1)));
        let trash = blank(ui, rect(300.0, 0.0, 400.0, 100.0)).track(Target::new("trash"));
        let mut edits: Vec<_> =
            trash.take_items(&group).iter().map(DraggedItems::removal).collect();
        for copied in group.copies() {
            edits.push(copied.to.insertion(copied.items.iter().map(|(key, ())| (*key, 100))));
        }
        edits.extend(group.finish().into_iter().map(Edit::from));
        app.undo.extend(edits.into_iter().filter_map(|edit| edit.apply(&mut app.songs).ok()));
    })
}

fn numbers(app: &Driver<'_, Playlist>) -> Vec<u32> {
    app.state.songs.iter().map(|song| song.1).collect()
}

#[test]
fn the_twin_of_a_row_that_was_deleted_in_the_air_is_left_alone() {
    for goal in [ZONE, pos2(20.0, 2.0)] {
        let mut app = playlist("bcbc", None);
        app.lift(app.find("#3").center(), goal);
        app.state.songs.pop();
        app.frames(3);
        app.release(Primary);
        app.frames(2);
        assert_eq!(numbers(&app), [0, 1, 2]);
    }
}

#[test]
fn an_undo_whose_item_has_gone_leaves_its_twin_alone() {
    for (keys, modifiers, left) in
        [("abc", Modifiers::ALT, [0, 1, 2]), ("abac", Modifiers::NONE, [1, 2, 3])]
    {
        let mut app = playlist(keys, None);
        app.hold(modifiers);
        app.drag(app.find("#0").center(), pos2(50.0, 200.0));
        app.state.songs.pop();
        assert!(app.state.undo.remove(0).apply(&mut app.state.songs).is_err());
        assert_eq!(numbers(&app), left);
    }
}

#[test]
fn putting_a_selection_back_down_moves_no_hidden_item() {
    for (only, last) in [(vec![2, 3], "#3"), (vec![0, 2, 4, 6], "#4")] {
        for by_keys in [false, true] {
            let mut app = playlist("abcdefg", Some(only.clone()));
            app.click(app.find("#2").center());
            app.hold(Modifiers::SHIFT);
            app.click(app.find(last).center());
            app.hold(Modifiers::NONE);
            app.frames(3);
            let pos = app.find("#2").center();
            if by_keys {
                keys(&mut app, &[Key::Space, Key::Space]);
            } else {
                app.drag(pos, pos + vec2(40.0, 0.0));
            }
            assert_eq!(outcomes(&app.take_events()).len(), 1);
            assert_eq!(numbers(&app), [0, 1, 2, 3, 4, 5, 6]);
        }
    }
}

#[test]
fn a_move_by_code_may_name_one_of_its_items_as_the_neighbour() {
    for (moved, slot, expected) in [
        (&[0][..], Slot::before((), 0), [0, 1, 2, 3]),
        (&[0, 2], Slot::before((), 0), [0, 2, 1, 3]),
        (&[0, 2], Slot::after((), 2), [1, 0, 2, 3]),
    ] {
        let mut items = vec![0_u32, 1, 2, 3];
        let moved = Move::new(moved.iter().map(|key| (*key, ())), &slot);
        moved.apply(&mut items).ok();
        assert_eq!((items, moved.inverse()), (expected.to_vec(), None));
    }
}

#[test]
fn a_node_is_found_anywhere_in_an_arena() {
    let mut children = HashMap::from([(0_u32, vec![1, 2]), (2, vec![3, 4])]);
    Move::new([(3, ())], &Slot::before((), 1))
        .apply_to_keys(&mut children, |children, (), parent| children.get_mut(parent.unwrap_or(&0)))
        .ok();
    Edit::removal([(4, ())])
        .apply_to_keys(&mut children, |children, (), parent| children.get_mut(parent.unwrap_or(&0)))
        .map(drop)
        .unwrap();
    assert_eq!((&children[&0][..], &children[&2][..]), (&[3, 1, 2][..], &[][..]));
}

#[test]
fn the_inverse_of_a_move_in_a_filtered_list_restores_the_order() {
    let mut app = Driver::new(Vec::new(), |ui, moves| {
        let group = Sortable::new(ui, "numbers");
        List::from_fn((), 5, |index| index)
            .only([0, 2, 4])
            .show(&group, ui, |ui, row| ui.label(format!("#{}", row.key)));
        moves.extend(group.finish());
    });
    app.drag(app.find("#0").center(), pos2(50.0, 200.0));
    let mut items = vec![0_usize, 1, 2, 3, 4];
    app.state[0].apply(&mut items).ok();
    assert_eq!(items, [1, 2, 3, 4, 0]);
    app.state[0].inverse().unwrap().apply(&mut items).ok();
    assert_eq!(items, [0, 1, 2, 3, 4]);
}

#[test]
fn a_drop_on_a_folder_that_has_just_gone_lands_in_no_other() {
    let mut app = Driver::new(nodes("A F[] G[]"), |ui, nodes| {
        let group = Sortable::new(ui, "tree");
        List::new((), nodes).show_tree(&group, ui, |ui, node| ui.label(&node.name));
        for moved in group.finish() {
            moved.apply(nodes).ok();
        }
    });
    app.lift(app.find("A").center(), app.find("F").center());
    app.state.remove(1);
    app.release(Primary);
    app.frames(3);
    assert_eq!(text(&app.state), "A G[]");
}

#[test]
fn a_row_that_slides_up_does_not_cut_off_the_free_room_of_its_list() {
    let mut app = playlist("abcdef", None);
    app.lift(app.find("#0").center(), pos2(50.0, 300.0));
    app.state.songs.drain(1..5);
    for _ in 0..20 {
        app.frames(1);
        assert!(app.ctx.drags()[0].over.is_some());
    }
}

#[test]
fn items_that_a_zone_deletes_are_selected_no_longer() {
    for (is_zone_first, deletes) in [(true, true), (false, true), (true, false), (false, false)] {
        let mut app = Driver::new(vec!["a", "b", "c"], move |ui, items| {
            let group = Sortable::new(ui, "letters").selectable();
            for is_zone in [is_zone_first, !is_zone_first] {
                if !is_zone {
                    group.list(ui, (), items, |ui, item| ui.label(*item));
                } else if let Some(taken) =
                    ui.label("Zone").track(Target::new("zone")).take_items(&group)
                {
                    _ = deletes.then(|| taken.remove_from(items));
                }
            }
        });
        let group = Sortable::<&str>::new(&app.ctx, "letters");
        group.select(["a", "c"]);
        app.drag(app.find("a").center(), app.find("Zone").center());
        let kept = if deletes { 0 } else { 2 };
        assert_eq!((app.state.len(), group.selection().keys().len()), (kept + 1, kept));
    }
}

#[test]
fn a_long_run_of_dragged_rows_is_never_the_neighbour_of_its_slot() {
    let mut app = Driver::new(((0..500).collect::<Vec<u32>>(), None), |ui, (rows, slot)| {
        let group = Sortable::new(ui, "rows").selectable();
        let list = List::new((), rows).row_height(15.0);
        egui::ScrollArea::vertical()
            .show(ui, |ui| list.show(&group, ui, |ui, row| ui.label(row.to_string())));
        for moved in group.finish() {
            *slot = Some((moved.items[0].to.after, moved.items[0].to.before));
            moved.apply(rows).ok();
        }
    });
    Sortable::<u32>::new(&app.ctx, "rows").select((5..200).chain(200..300).chain([1]));
    app.drag(app.find("1").center(), below(app.find("20")));
    assert_eq!(app.state.1, Some((Some(4), Some(300))));
    assert_eq!(app.state.0[..6], [0, 2, 3, 4, 1, 5]);
}

/// A selectable virtual list of the numbers below `len`, with the moves that it has not applied.
fn unapplied(len: u32, selected: &[u32]) -> Driver<'static, (Vec<u32>, Vec<Move<u32>>)> {
    let app = Driver::new(((0..len).collect::<Vec<u32>>(), Vec::new()), |ui, (rows, moves)| {
        let group = Sortable::new(ui, "rows").selectable();
        let list = List::new((), rows).row_height(15.0);
        egui::ScrollArea::vertical()
            .show(ui, |ui| list.show(&group, ui, |ui, row| ui.label(row.to_string())));
        moves.extend(group.finish());
    });
    Sortable::<u32>::new(&app.ctx, "rows").select(selected.iter().copied());
    app
}

#[test]
fn a_move_leaves_out_the_selected_item_that_was_deleted_during_the_drag() {
    for (selected, deleted) in [([0, 1, 2], 0), ([0, 2, 4], 2)] {
        let mut app = unapplied(7, &selected);
        app.lift(app.find("0").center(), pos2(20.0, 300.0));
        app.state.0.retain(|row| *row != deleted);
        app.frames(2);
        app.release(Primary);
        let (rows, moves) = &mut app.state;
        let before = rows.clone();
        moves[0].apply(rows).unwrap();
        assert_eq!(moves[0].items.len(), 2);
        assert!(moves[0].items.iter().all(|item| rows[item.new_index] == item.key));
        moves[0].inverse().unwrap().apply(rows).ok();
        assert_eq!(*rows, before);
    }
}

#[test]
fn a_drop_lands_where_it_was_seen_though_the_data_changes_in_the_frame_of_the_release() {
    let mut app = unapplied(10, &[]);
    app.lift(app.find("2").center(), below(app.find("5")));
    app.state.0.drain(..2);
    app.release(Primary);
    let to = &app.state.1[0].items[0].to;
    assert_eq!((to.after, to.before), (Some(5), Some(6)));
}

#[test]
fn an_origin_names_the_neighbours_at_the_drop_though_they_changed_out_of_sight() {
    let mut app = unapplied(9000, &[1, 5000]);
    app.lift(app.find("1").center(), below(app.find("5")));
    app.state.0.swap(4999, 8000);
    app.frames(2);
    app.release(Primary);
    let origin = &app.state.1[0].items[1].origin;
    assert_eq!((origin.after, origin.before), (Some(8000), Some(5001)));
}

#[test]
fn moving_many_keys_asks_for_their_one_flat_list_about_once_for_each() {
    let (mut keys, mut asked): (Vec<u32>, _) = ((0..3000).collect(), 0);
    Move::new((0..1000).map(|key| (key, ())), &Slot::end_of(()))
        .apply_to_keys(&mut keys, |keys, (), _| {
            asked += 1;
            Some(keys)
        })
        .ok();
    assert_eq!((keys[0], keys[2999]), (1000, 999));
    assert!(asked < 10_000, "{asked}");
}
