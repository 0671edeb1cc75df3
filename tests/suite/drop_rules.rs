//! Rules that refuse single slots.

use egui::{
    Key::{ArrowDown, ArrowRight, ArrowUp, End, Space, Tab},
    Panel, pos2, vec2,
};
use egui_pointer::{Incoming, Slot, prelude::*, testing::Driver};

use crate::common::*;

type Name = &'static str;
type Rule = fn(&Incoming<'_, Name, usize>, &Slot<Name, usize>, &[Name]) -> bool;

#[derive(Default)]
struct Board {
    lists: Vec<Vec<Name>>,
    is_refused: bool,
    slots: Vec<Slot<Name, usize>>,
    is_closed: bool,
}

/// Lists in panels of 200 points, with a plain source of `"P"` beside them.
fn board(lists: &[&[Name]], rule: Rule) -> Driver<'static, Board> {
    Driver::new(
        Board { lists: lists.iter().map(|list| list.to_vec()).collect(), ..Board::default() },
        move |ui, board| {
            let group = Sortable::new(ui, "board");
            board.is_refused = false;
            for (n, items) in board.lists.iter_mut().enumerate() {
                let shown = items.clone();
                let list = List::new(n, items)
                    .accept_if(|_| !board.is_closed)
                    .accept_at(|drag, slot| rule(drag, slot, &shown));
                let list = Panel::left(n)
                    .exact_size(200.0)
                    .show(ui, |ui| list.show(&group, ui, |ui, name| ui.label(*name)))
                    .inner
                    .accept::<Name>();
                list.drops::<Name>().for_each(|(name, slot)| slot.insert(items, [*name]).unwrap());
                board.is_refused |= list.refused;
            }
            ui.label("Source").track(Target::new("source").drag(|| "P"));
            board.slots = group.slots();
            group.finish().iter().for_each(|moved| _ = moved.apply(&mut board.lists));
        },
    )
}

const PINNED: Rule = |_, slot, _| slot.index > 0;

#[test]
fn a_refused_slot_shows_before_the_release_and_takes_nothing() {
    for source in ["C", "Source"] {
        let mut app = board(&[&["A", "B", "C"]], PINNED);
        let (first, second) = (app.find("A"), app.find("B"));
        app.lift(app.find(source).center(), above(first));
        assert!(app.state.is_refused && app.state.slots.is_empty());
        app.release(Primary);
        assert_eq!(
            (outcomes(&app.take_events()), &app.state.lists[0][..]),
            (vec![Outcome::Missed], &["A", "B", "C"][..])
        );
        app.wait(0.3);
        app.lift(app.find(source).center(), above(first));
        app.move_to(above(second));
        assert!(!app.state.is_refused);
        app.release(Primary);
        assert_eq!(app.state.lists[0][..2], ["A", if source == "C" { "C" } else { "P" }]);
    }
}

#[test]
fn a_release_in_the_frame_of_the_last_move_is_a_drop_just_if_its_slot_is_allowed() {
    for (source, from, to, is_dropped) in [
        ("C", "B", "A", false),
        ("C", "A", "B", true),
        ("Source", "Source", "A", false),
        ("Source", "Source", "B", true),
    ] {
        let mut app = board(&[&["A", "B", "C"]], PINNED);
        let (rest, end) = (above(app.find(from)) + vec2(20.0, 0.0), above(app.find(to)));
        app.lift(app.find(source).center(), rest);
        app.queue(|app| _ = (app.move_to(end), app.release(Primary)));
        app.frames(5);
        assert_eq!(matches!(outcomes(&app.take_events())[..], [Outcome::Dropped(_)]), is_dropped);
        assert_eq!(app.state.lists[0] != ["A", "B", "C"], is_dropped);
    }
}

#[test]
fn a_refusal_does_not_flicker_at_its_border() {
    let mut app = board(&[&["A", "B", "C", "D"]], PINNED);
    let border = app.find("A").center();
    app.lift(app.find("D").center(), border + vec2(30.0, 10.0));
    for y in (-6..6).rev().chain(-6..6) {
        let mut seen = Vec::new();
        for tremble in [0.0, 1.0, -1.0, 1.0, -1.0, 0.0] {
            app.queue(|app| app.move_to(border + vec2(30.0, y as f32 + tremble)));
            for _ in 0..3 {
                app.frames(1);
                assert_eq!(app.state.is_refused, app.state.slots.is_empty());
                assert_eq!(app.state.is_refused, app.ctx.drags()[0].over.is_none());
                seen.push(app.state.is_refused);
            }
        }
        seen.dedup();
        assert!(seen.len() <= 2, "{seen:?} at {y}");
    }
}

#[test]
fn a_full_list_still_reorders_and_a_sorted_one_only_takes() {
    let at_most_two: Rule = |drag, slot, items| items.len() + drag.added_to(slot) <= 2;
    let keeps_order: Rule = |drag, slot, _| drag.added_to(slot) > 0;
    for (rule, expected) in
        [(at_most_two, [vec!["A"], vec!["Y", "X"]]), (keeps_order, [vec![], vec!["A", "X", "Y"]])]
    {
        let mut app = board(&[&["A"], &["X", "Y"]], rule);
        app.drag(app.find("X").center(), below(app.find("Y")));
        app.wait(0.3);
        app.drag(app.find("A").center(), pos2(300.0, 4.0));
        assert_eq!(app.state.lists, expected);
    }
}

#[test]
fn a_rule_may_look_at_a_plain_payload() {
    let mut app = board(&[&["A"], &["X"]], |drag, slot, _| {
        drag.payload::<Name>().is_none_or(|name| *name == "P" && slot.list == 1)
    });
    for row in ["A", "X"] {
        app.drag(app.find("Source").center(), above(app.find(row)));
        app.wait(0.3);
    }
    assert_eq!(app.state.lists, [vec!["A"], vec!["P", "X"]]);
}

#[test]
fn a_rule_that_changes_under_a_still_pointer_is_followed() {
    for frames in [1, 2, 10] {
        let mut app = board(&[&["A"], &["X", "Y"]], |_, _, _| true);
        app.lift(app.find("A").center(), above(app.find("Y")));
        app.state.is_closed = true;
        app.frames(frames);
        assert!(app.state.is_refused && app.state.slots.is_empty());
        app.state.is_closed = false;
        app.frames(frames);
        app.release(Primary);
        assert_eq!(app.state.lists[1], ["X", "A", "Y"]);
    }
}

#[test]
fn the_keyboard_passes_over_refused_slots_and_lists() {
    let rule: Rule = |_, slot, _| slot.list != 1 && ![0, 2].contains(&slot.index);
    let cases: [(&[egui::Key], [&[Name]; 3]); 3] = [
        (&[End, Space, ArrowUp, Space], [&["A", "C", "B"], &["M"], &["X", "Y"]]),
        (&[Space, ArrowDown, Space], [&["B", "C", "A"], &["M"], &["X", "Y"]]),
        (&[Space, ArrowRight, ArrowUp, Space], [&["B", "C"], &["M"], &["X", "A", "Y"]]),
    ];
    for (pressed, expected) in cases {
        let mut app = board(&[&["A", "B", "C"], &["M"], &["X", "Y"]], rule);
        app.key(Tab);
        keys(&mut app, pressed);
        assert_eq!(app.state.lists, expected, "{pressed:?}");
    }
}

#[test]
fn a_read_only_folder_takes_nothing_open_or_closed() {
    for is_open in [false, true] {
        let mut app =
            Driver::new((nodes("A Fixed[B] G[]"), false), move |ui, (roots, is_refused)| {
                let group = Sortable::new(ui, "tree");
                let list = List::new((), roots)
                    .open_by_default(|_| is_open)
                    .accept_at(|_, slot| slot.parent.as_deref() != Some("Fixed"));
                *is_refused = list.show_tree(&group, ui, |ui, node| ui.label(&node.name)).refused;
                group.finish().iter().for_each(|moved| _ = moved.apply(roots));
            });
        app.lift(
            app.find("A").center(),
            if is_open { above(app.find("B")) } else { app.find("Fixed").center() },
        );
        assert!(app.state.1);
        app.move_to(app.find("G").center());
        assert!(!app.state.1);
        app.release(Primary);
        assert_eq!(text(&app.state.0), "Fixed[B] G[A]");
    }
}

#[test]
fn a_folder_that_is_released_inside_itself_has_missed() {
    let mut app = Driver::new(nodes("G[B H[C]] D"), |ui, roots| {
        Sortable::new(ui, "tree")
            .default_open()
            .tree(ui, (), roots, |ui, node| ui.label(&node.name));
    });
    app.drag(app.find("G").center(), app.find("H").center());
    assert_eq!(outcomes(&app.take_events()), [Outcome::Missed]);
}

#[test]
#[cfg(debug_assertions)]
fn an_option_that_can_do_nothing_is_pointed_out() {
    let options: [(Options<u32>, &str); 2] = [
        (|list| list.palette().into_only(), "takes no drops"),
        (|list| list.revision(1), "for trees"),
    ];
    for (option, words) in options {
        let app = Driver::new(vec![1], move |ui, items| {
            _ = option(List::new((), items)).show(&Sortable::new(ui, "g"), ui, |_, _| ());
        });
        assert!(texts(&app).any(|text| text.contains(words) && text.contains("drop_rules.rs:")));
    }
}

#[test]
fn of_two_fingers_that_drop_at_once_only_one_gets_the_last_room() {
    let mut app = Driver::new([vec!["a", "b"], vec![]], |ui, lists| {
        let group = Sortable::new(ui, "board");
        ui.columns(2, |uis| {
            for (name, most) in [9, 1].into_iter().enumerate() {
                let room = most - lists[name].len();
                List::new(name, &mut lists[name])
                    .accept_at(|drag, slot| drag.added_to(slot) <= room)
                    .show(&group, &mut uis[name], |ui, row| ui.label(*row));
            }
        });
        group.finish().iter().for_each(|moved| _ = moved.apply(lists));
    });
    for (finger, row) in [(1, app.find("a")), (2, app.find("b"))] {
        app.touch(finger, egui::TouchPhase::Start, row.center());
    }
    (1..=2).for_each(|finger| app.touch(finger, egui::TouchPhase::Move, NOWHERE));
    app.queue(|app| (1..=2).for_each(|finger| app.touch(finger, egui::TouchPhase::End, NOWHERE)));
    app.wait(0.5);
    assert_eq!(app.state, [["b"], ["a"]]);
}
