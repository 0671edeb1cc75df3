//! What a move does depends on it and the data alone, and a copy is no move.

use std::collections::HashMap;

use egui::Modifiers;
use egui_pointer::{ApplyErrorKind, DropGrid, Edit, Move, Slot, prelude::*, testing::Driver};

use crate::common::*;

type Arena = HashMap<u32, Vec<u32>>;

fn children<'a, L>(arena: &'a mut Arena, _: &L, parent: Option<&u32>) -> Option<&'a mut Vec<u32>> {
    arena.get_mut(parent.unwrap_or(&0))
}

#[test]
fn a_move_in_a_page_does_the_same_to_a_clone_and_leaves_the_other_pages_alone() {
    for (keys, by_only, expected) in [
        ("abcabc", true, Ok([0, 1, 2, 4, 3, 5])),
        ("abcabc", false, Err(ApplyErrorKind::Ambiguous)),
        ("axyabz", false, Err(ApplyErrorKind::Ambiguous)),
        ("uvwabc", false, Ok([0, 1, 2, 4, 3, 5])),
    ] {
        let start: Vec<(char, u32)> = keys.chars().zip(0..).collect();
        let mut app = Driver::new((start.clone(), Vec::new()), move |ui, (items, moves)| {
            let group = Sortable::new(ui, "page");
            let list = if by_only {
                List::new((), items).only(3..6)
            } else {
                List::new((), &mut items[3..6])
            };
            list.show(&group, ui, |ui, item| ui.label(item.1.to_string()));
            moves.extend(group.finish());
        });
        app.drag(app.find("4").center(), above(app.find("3")));
        let (items, moves) = &mut app.state;
        for items in [&mut items.clone(), items] {
            let result = moves[0].apply(items).map_err(|error| error.kind());
            let numbers: Vec<u32> = items.iter().map(|item| item.1).collect();
            assert_eq!(
                (result.map(drop), numbers),
                (expected.map(drop), expected.unwrap_or([0, 1, 2, 3, 4, 5]).to_vec())
            );
        }
    }
}

#[test]
fn a_key_alone_does_not_choose_among_equal_items() {
    let mut roots = nodes("F[a] a b b");
    for key in ["a", "b"] {
        let error = Edit::removal([(key.to_owned(), ())]).apply(&mut roots).unwrap_err();
        assert_eq!(
            (error.kind(), text(&roots).as_str()),
            (ApplyErrorKind::Ambiguous, "F[a] a b b")
        );
    }
}

#[test]
fn a_function_that_does_not_fit_the_move_fails() {
    let mut app = Driver::new((nodes("G[x y] z"), Vec::new()), |ui, (roots, moves)| {
        let group = Sortable::new(ui, "tree").default_open();
        group.tree(ui, (), roots, |ui, node| ui.label(&node.name));
        moves.extend(group.finish());
    });
    app.drag(app.find("y").center(), above(app.find("x")));
    let (roots, moves) = &mut app.state;
    let by_code = Move::new([("z".to_owned(), ())], &Slot::before((), "G".to_owned()));
    for result in [
        moves[0].apply_to_slice(roots),
        moves[0].apply_by_index(roots),
        moves[0].apply_by(roots, |node| node.name.clone()),
        by_code.apply_to_slice(roots),
        by_code.apply_by_index(roots),
    ] {
        assert_eq!(result, Err(ApplyErrorKind::WrongFunction.into()));
    }
    assert_eq!(text(roots), "G[x y] z");
}

#[test]
fn a_late_move_finds_its_item_and_its_folder_only_where_no_namesake_could_be() {
    for (start, changed, expected) in [
        ("C[y] x F[]", "C[y x] G[F[]]", Ok("C[y] G[F[x]]")),
        ("C[x] x F[]", "C[x] F[]", Err(ApplyErrorKind::NoItems)),
        ("C[F[]] x F[]", "C[F[]] x", Err(ApplyErrorKind::PlaceGone)),
    ] {
        let mut app = Driver::new((nodes(start), Vec::new()), |ui, (roots, moves)| {
            let group = Sortable::new(ui, "tree");
            group.tree(ui, (), roots, |ui, node| ui.label(&node.name));
            moves.extend(group.finish());
        });
        app.drag(app.find("x").center(), app.find("F").center());
        let mut data = nodes(changed);
        let result = app.state.1[0].apply(&mut data).map(drop).map_err(|error| error.kind());
        assert_eq!(
            (result, text(&data).as_str()),
            (expected.map(drop), expected.unwrap_or(changed))
        );
    }
}

/// A tree beside the icons of `folder`. It keeps the inverse of each move.
fn file_manager(
    arena: Arena,
    folder: u32,
    is_open: bool,
) -> Driver<'static, (Arena, Vec<Move<u32, &'static str>>)> {
    Driver::new((arena, Vec::new()), move |ui, (arena, undos)| {
        let group = Sortable::new(ui, "files").selectable();
        ui.columns(2, |uis| {
            let icons = List::from_fn("icons", arena[&folder].len(), |index| arena[&folder][index]);
            icons
                .children_of(folder)
                .show(&group, &mut uis[1], |ui, row| ui.label(format!("icon {}", row.key)));
            let tree =
                List::tree("tree", &arena[&0], |key| arena.get(key)).open_by_default(|_| is_open);
            tree.show(&group, &mut uis[0], |ui, row| ui.label(row.key.to_string()));
        });
        for moved in group.finish() {
            assert_eq!(moved.steps().len(), 1);
            undos.push(moved.apply_to_keys(arena, children).unwrap());
        }
    })
}

#[test]
fn a_folder_in_an_arena_takes_its_children_along_and_undoes_exactly() {
    let start = Arena::from([(0, vec![1, 3]), (1, vec![2]), (3, vec![])]);
    let moved = Arena::from([(0, vec![3]), (1, vec![2]), (3, vec![1])]);
    for keys in [[1, 2], [2, 1]] {
        let mut arena = start.clone();
        let by_code = Move::new(keys.map(|key| (key, ())), &Slot::end_of(()).inside(3));
        let undo = by_code.apply_to_keys(&mut arena, children).unwrap();
        assert_eq!(arena, moved);
        undo.apply_to_keys(&mut arena, children).unwrap();
        assert_eq!(arena, start);
    }
    for is_open in [false, true] {
        let mut app = file_manager(start.clone(), 1, is_open);
        toggle(&mut app, &["1", "icon 2"]);
        app.drag(app.find("1").center(), app.find("3").center());
        let (arena, undos) = &mut app.state;
        assert_eq!(*arena, moved);
        undos[0].apply_to_keys(arena, children).unwrap();
        assert_eq!(*arena, start);
    }
}

#[test]
fn the_icons_of_a_folder_refuse_the_folders_around_it() {
    let start = Arena::from([(0, vec![1, 5]), (1, vec![2]), (2, vec![3]), (3, vec![4])]);
    for (is_open, dragged, is_moved) in
        [(true, "1", false), (false, "1", false), (false, "5", true)]
    {
        let mut app = file_manager(start.clone(), 3, is_open);
        app.drag(app.find(dragged).center(), below(app.find("icon 4")));
        assert_eq!(app.state.0 != start, is_moved);
        assert_eq!(outcomes(&app.take_events()) != [Outcome::Missed], is_moved);
    }
}

#[test]
fn items_land_between_the_neighbours_that_the_user_saw_in_a_descending_view() {
    type Place = fn(egui::Rect) -> egui::Pos2;
    let cases: [(&[u32], &str, Place, [u32; 5]); 4] = [
        (&[5], "3", below, [4, 3, 5, 2, 1]),
        (&[5, 4], "2", below, [3, 2, 5, 4, 1]),
        (&[5, 3], "1", below, [4, 2, 1, 5, 3]),
        (&[2, 1], "5", above, [2, 1, 5, 4, 3]),
    ];
    for ((dragged, row, place, expected), by_only) in
        cases.into_iter().flat_map(|case| [(case, false), (case, true)])
    {
        let mut app = Driver::new(vec![1_u32, 2, 3, 4, 5], move |ui, keys| {
            let group = Sortable::new(ui, "keys");
            let list = List::from_fn((), 5, |index| keys[if by_only { index } else { 4 - index }]);
            let list = if by_only { list.only((0..5).rev()) } else { list };
            list.show(&group, ui, |ui, row| ui.label(row.key.to_string()));
            group
                .finish()
                .iter()
                .for_each(|moved| _ = moved.apply_to_keys(keys, |keys, (), _| Some(keys)));
        });
        Sortable::<u32>::new(&app.ctx, "keys").select(dragged.iter().copied());
        app.drag(app.find(&dragged[0].to_string()).center(), place(app.find(row)));
        assert!(app.state.iter().rev().eq(&expected), "{:?}", app.state);
    }
}

#[test]
fn the_step_for_the_end_of_a_page_names_the_first_item_of_the_next() {
    let mut app = Driver::new(Vec::new(), |ui, steps| {
        let group = Sortable::new(ui, "page");
        List::from_fn((), 9, |index| index)
            .only(0..3)
            .show(&group, ui, |ui, row| ui.label(row.key.to_string()));
        steps.extend(group.finish().iter().flat_map(Move::steps));
    });
    app.drag(app.find("0").center(), below(app.find("2")));
    assert!(app.state.iter().map(|step| (step.key, step.before)).eq([(0, Some(3))]));
}

#[test]
fn the_steps_of_a_move_by_code_do_what_applying_it_does() {
    for slot in (0..4)
        .flat_map(|key| [Slot::before((), key), Slot::after((), key)])
        .chain([Slot::end_of(())])
    {
        for keys in [&[0_u32][..], &[0, 2], &[3, 1, 2]] {
            let moved = Move::new(keys.iter().map(|key| (*key, ())), &slot);
            let (mut applied, mut stepped) = (vec![0, 1, 2, 3], vec![0, 1, 2, 3]);
            moved.apply(&mut applied).unwrap();
            for step in moved.steps() {
                stepped.retain(|key| *key != step.key);
                stepped.insert(step.index_in(&stepped), step.key);
            }
            assert_eq!(stepped, applied, "{keys:?} to {slot:?}");
        }
    }
}

#[test]
fn nothing_is_removed_because_a_copy_was_dropped() {
    for (row, modifiers) in [("palette Date", Modifiers::NONE), ("Date", Modifiers::ALT)] {
        let mut app = Driver::new(
            ([vec!["Date"], vec!["Text", "Date"]], false, 0),
            |ui, (lists, invites, copies)| {
                let group = Sortable::new(ui, "form").copy_with(Modifiers::ALT);
                ui.set_max_width(200.0);
                List::new(0, &mut lists[0])
                    .palette()
                    .show(&group, ui, |ui, kind| ui.label(format!("palette {kind}")));
                group.list(ui, 1, &mut lists[1], |ui, kind| ui.label(*kind));
                let [trash, canvas, cells] = [0.0, 200.0, 400.0].map(|top| {
                    blank(ui, rect(300.0, top, 400.0, top + 100.0)).track(Target::new(top as u32))
                });
                let places =
                    DropGrid::new(ui, &cells, [1, 1]).take_items(&group, |_| [1, 1], |_, _| true);
                let dropped =
                    places.into_iter().filter(|place| place.is_dropped).map(|place| place.payload);
                for items in
                    dropped.chain(trash.take_items(&group)).chain(canvas.take_copies(&group))
                {
                    *copies += usize::from(items.is_copy());
                    items.removal().apply(lists).ok();
                    items.remove_from(&mut lists[1]);
                }
                *invites = trash.would_accept();
            },
        );
        app.hold(modifiers);
        for top in [0.0, 200.0, 400.0] {
            app.lift(app.find(row).center(), ZONE + egui::vec2(0.0, top));
            assert!(!app.state.1);
            app.release(Primary);
            app.wait(0.5);
        }
        assert_eq!(app.state, ([vec!["Date"], vec!["Text", "Date"]], false, 2));
    }
}

#[test]
fn remove_from_takes_no_namesake_from_a_list_that_it_was_given_by_mistake() {
    let mut app = Driver::new([vec!["milk"], vec!["milk", "tea"]], |ui, lists| {
        let group = Sortable::new(ui, "lists");
        ui.set_max_width(200.0);
        (0..2).for_each(|n| {
            _ = group.list(ui, n, &mut lists[n], |ui, item| ui.label(format!("{item} {n}")));
        });
        if let Some(items) = zone(ui).take_items(&group) {
            for list in lists.iter_mut() {
                _ = items.remove_from(list);
            }
        }
    });
    for row in ["tea 1", "milk 1"] {
        app.drag(app.find(row).center(), ZONE);
    }
    assert_eq!(app.state, [["milk"], ["milk"]]);
}
