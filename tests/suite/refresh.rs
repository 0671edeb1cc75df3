//! What a pointer hears when it moves, or the layout does.

use egui::Pos2;
use egui_pointer::{PointerAction, PointerId, prelude::*, testing::Driver};

use crate::common::*;

/// Whether a target that appears at the resting pointer 0 is entered in the frame in which
/// `actions` come.
fn enters_with(actions: &[(u32, PointerAction)]) -> bool {
    let mut app = Driver::new(false, |ui, is_shown| _ = is_shown.then(|| card(ui)));
    app.act(PointerId::Custom(0), PointerAction::Move(CARD));
    app.state = true;
    app.frames(1);
    app.queue(|app| actions.iter().for_each(|(n, action)| app.act(PointerId::Custom(*n), *action)));
    app.frames(1);
    targets(&app.take_events(), EventKind::Enter) == [id("card")]
}

#[test]
fn a_new_target_is_entered_by_a_pointer_at_rest_but_not_by_one_that_leaves() {
    use PointerAction::{Move, Press};
    assert!(enters_with(&[]));
    assert!(enters_with(&[(0, Move(CARD))]));
    assert!(enters_with(&[(1, Move(ZONE)), (1, Press(ZONE, Primary))]));
    assert!(!enters_with(&[(0, Move(ZONE))]));
    assert!(!enters_with(&[(0, Press(ZONE, Primary))]));
}

#[test]
fn a_cancelled_mouse_follows_the_layout_again_after_its_next_input() {
    let mut app = Driver::new(false, |ui, is_shown| _ = is_shown.then(|| card(ui)));
    app.move_to(ZONE);
    app.press(Primary);
    app.act(PointerId::Mouse, PointerAction::Cancel);
    app.move_to(CARD);
    app.state = true;
    app.frames(2);
    assert_eq!(targets(&app.take_events(), EventKind::Enter), [id("card")]);
}

#[test]
fn merged_moves_carry_the_modifiers_of_the_last() {
    let mut app = card_and_zone();
    app.queue(|app| {
        app.move_to(NOWHERE);
        app.move_to(ZONE);
        app.hold(egui::Modifiers::SHIFT);
        app.move_to(CARD);
    });
    app.frames(1);
    let events = app.take_events();
    assert!(!events.is_empty() && events.iter().all(|event| event.modifiers.shift));
    for event in events {
        let trail: &[Pos2] =
            if event.kind == EventKind::Move { &[NOWHERE, ZONE, CARD] } else { &[] };
        assert_eq!(event.trail(), trail);
    }
}
