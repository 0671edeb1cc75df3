//! Presses that last, are spent, or share a frame with another pointer's input.

use std::sync::Arc;

use egui::{CursorIcon, Sense, TouchPhase, pos2, vec2};
use egui_pointer::{PointerAction, PointerId, prelude::*, testing::Driver};

use crate::common::*;

const OTHER: PointerId = PointerId::Custom(1);

#[test]
fn a_cancelled_drag_s_rect_is_back_at_its_start() {
    let mut app = card_and_zone();
    app.lift(CARD, ZONE);
    app.key(egui::Key::Escape);
    let end = app.take_events().into_iter().find(|event| event.kind == EventKind::DragEnd).unwrap();
    assert_eq!(end.drag.unwrap().rect, rect(0.0, 0.0, 100.0, 100.0));
}

#[test]
fn a_press_that_tries_to_drag_a_locked_target_is_no_click_but_one_that_lacks_a_handle_is() {
    for is_locked in [true, false] {
        let mut app = Driver::new((), |ui, ()| {
            let target = Target::new("card").click().movable().locked(is_locked).by_handle(true);
            blank(ui, rect(0.0, 0.0, 100.0, 100.0)).track(target);
        });
        app.drag(CARD, CARD + vec2(30.0, 0.0));
        assert_eq!(targets(&app.take_events(), EventKind::Click).is_empty(), is_locked);
    }
}

#[test]
fn a_press_whose_drag_was_cancelled_no_longer_shows_its_source_s_cursor() {
    let mut app = Driver::new((), |ui, ()| {
        let target = Target::new("card").movable().cursor(CursorIcon::ResizeColumn);
        blank(ui, rect(0.0, 0.0, 100.0, 100.0)).track(target);
    });
    app.lift(CARD, ZONE);
    assert_eq!(app.output.platform_output.cursor_icon, CursorIcon::ResizeColumn);
    app.key(egui::Key::Escape);
    assert_eq!(app.output.platform_output.cursor_icon, CursorIcon::Default);
}

#[test]
fn a_finger_s_threshold_is_the_target_s_own() {
    let mut app = Driver::new((), |ui, ()| {
        _ = blank(ui, rect(0.0, 0.0, 100.0, 100.0))
            .track(Target::new("card").movable().threshold(1.0));
    });
    app.touch(1, TouchPhase::Start, CARD);
    app.touch(1, TouchPhase::Move, CARD + vec2(3.0, 0.0));
    assert_eq!(app.ctx.drags().len(), 1);
}

#[test]
fn a_finger_s_rest_ends_in_a_hold_while_another_pointer_moves_far_away() {
    let mut app = Driver::new((), |ui, ()| {
        egui::ScrollArea::vertical()
            .show(ui, |ui| (card(ui), ui.allocate_response(vec2(200.0, 3000.0), Sense::hover())));
    });
    app.touch(1, TouchPhase::Start, CARD);
    (0..12_u8).for_each(|step| {
        app.queue(|app| app.act(OTHER, PointerAction::Move(pos2(700.0 + f32::from(step), 700.0))));
        app.time += 0.02;
        app.frames(1);
    });
    app.touch(1, TouchPhase::Move, CARD + vec2(0.0, 30.0));
    assert_eq!(app.ctx.drags().len(), 1);
}

#[test]
fn a_cancelled_mouse_notices_the_layout_again_after_its_next_move() {
    let mut app = Driver::new(false, |ui, shows_zone| _ = (card(ui), shows_zone.then(|| zone(ui))));
    app.move_to(CARD);
    app.press(Primary);
    app.act(PointerId::Mouse, PointerAction::Cancel);
    app.move_to(ZONE);
    app.state = true;
    app.frames(3);
    assert!(app.ctx.target_response(id("zone")).hovered());
}

#[test]
fn a_payload_that_was_built_for_a_drag_that_never_began_is_dropped() {
    let token = Arc::new(());
    let mut app = Driver::new(true, |ui, shows_second| {
        _ = (card(ui), zone(ui));
        if *shows_second {
            blank(ui, rect(0.0, 200.0, 100.0, 300.0))
                .track(Target::new("second").drag(|| Arc::clone(&token)));
        }
    });
    app.queue(|app| {
        app.drag(CARD, ZONE);
        app.drag(pos2(50.0, 250.0), NOWHERE);
    });
    app.frames(1);
    assert_eq!(Arc::strong_count(&token), 2);
    app.state = false;
    app.wait(0.5);
    app.take_events();
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
fn a_loss_of_focus_releases_egui_s_button_for_a_press_on_a_source_that_has_not_moved() {
    for (pos, stays_down) in [(CARD, false), (NOWHERE, true)] {
        let mut app = card_and_zone();
        app.move_to(pos);
        app.press(Primary);
        app.send(egui::Event::WindowFocused(false));
        assert_eq!(app.ctx.input(|input| input.pointer.primary_down()), stays_down);
    }
}

#[test]
fn a_menu_that_opens_under_a_held_mouse_button_does_not_spend_its_press() {
    let mut app = Driver::new(false, |ui, opens| {
        let card = blank(ui, rect(0.0, 0.0, 100.0, 100.0));
        card.track(Target::new("card").click());
        let open = std::mem::take(opens).then_some(egui::SetOpenCommand::Bool(true));
        egui::Popup::menu(&card).open_memory(open).show(|ui| ui.label("Menu"));
    });
    app.move_to(CARD);
    app.press(Primary);
    app.touch(1, TouchPhase::Start, NOWHERE);
    app.state = true;
    app.frames(3);
    app.release(Primary);
    assert_eq!(targets(&app.take_events(), EventKind::Click), [id("card")]);
}
