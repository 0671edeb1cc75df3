//! Payloads, previews, cursors and the other parts of a plain drag.

use std::cell::Cell;

use egui::{CursorIcon, Key, Modifiers, PointerButton, Vec2, pos2, vec2};
use egui_pointer::{CancelReason, prelude::*, testing::Driver};

use crate::common::*;

#[test]
fn a_payload_is_built_once_and_only_for_a_drag() {
    let builds = Cell::new(0);
    let mut app = Driver::new((), |ui, ()| {
        _ = blank(ui, rect(0.0, 0.0, 100.0, 100.0))
            .track(Target::new("card").click().drag(|| builds.set(builds.get() + 1)));
    });
    app.click(CARD);
    assert_eq!(builds.get(), 0);
    app.drag(CARD, NOWHERE);
    app.queue(|app| (0..2).for_each(|_| app.drag(CARD, NOWHERE)));
    app.frames(4);
    assert_eq!(
        (builds.get(), outcomes(&app.take_events())),
        (2, vec![Outcome::Missed; 3]),
        "the two drags of one frame share theirs"
    );
    assert!(app.ctx.drags().is_empty());
}

#[test]
fn a_source_that_goes_before_it_builds_its_payload_cancels() {
    let mut app = Driver::new(true, |ui, is_shown| _ = (is_shown.then(|| card(ui)), zone(ui)));
    app.move_to(CARD);
    app.press(Primary);
    app.state = false;
    app.move_to(ZONE);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Cancelled(CancelReason::SourceGone)]);
}

#[test]
fn zones_show_whether_they_would_accept() {
    let mut app = Driver::new((10, [false; 3]), |ui, (least, looks)| {
        card(ui);
        let zone = blank(ui, rect(300.0, 0.0, 400.0, 100.0))
            .track(Target::new("zone"))
            .accept::<String>()
            .accept_if(|number: &u32| number >= least);
        *looks = [zone.would_accept(), zone.is_drop_target(), zone.refused()];
    });
    let look =
        |app: &Driver<'_, (u32, [bool; 3])>| (app.state.1, app.output.platform_output.cursor_icon);
    app.lift(CARD, ZONE);
    assert_eq!(look(&app), ([false, false, true], CursorIcon::NotAllowed));
    app.state.0 = 5;
    app.frames(2);
    assert_eq!(look(&app), ([true, true, false], CursorIcon::Grabbing));
    app.move_to(NOWHERE);
    assert_eq!(look(&app), ([true, false, false], CursorIcon::Grabbing));
    app.release(Primary);
    assert_eq!(look(&app), ([false; 3], CursorIcon::Default));
}

#[test]
fn events_carry_their_circumstances() {
    let mut app = card_and_zone();
    app.hold(Modifiers::SHIFT);
    app.move_to(CARD);
    app.press(Primary);
    let time = app.time;
    app.queue(|app| {
        for pos in [pos2(70.0, 50.0), pos2(70.0, 50.0), pos2(90.0, 60.0)] {
            app.move_to(pos);
        }
    });
    app.frames(4);
    app.move_to(ZONE);
    app.release(Primary);

    let events = app.take_events();
    let moves: Vec<_> = events.iter().filter(|event| event.kind == EventKind::Drag).collect();
    assert_eq!(
        (moves[0].time, moves[0].modifiers, moves[0].button),
        (time, Modifiers::SHIFT, Some(Primary))
    );
    assert_eq!(moves[0].trail(), [pos2(70.0, 50.0), pos2(90.0, 60.0)]);
    let drag = moves[1].drag.as_ref().unwrap();
    assert_eq!(
        (drag.origin, drag.grab_offset, drag.delta, drag.total),
        (CARD, CARD.to_vec2(), vec2(260.0, -10.0), vec2(300.0, 0.0))
    );
    assert_eq!((drag.source, drag.payload::<u32>().as_deref()), (Some(id("card")), Some(&7)));
    let up = events.iter().find(|event| event.kind == EventKind::Up).unwrap();
    assert_eq!((up.target, up.under, up.pos), (id("card"), Some(id("zone")), ZONE));
}

#[test]
fn the_preview_outlives_its_source_and_glides_home_on_a_cancel() {
    let mut app = Driver::new(true, |ui, is_shown| _ = is_shown.then(|| card(ui)));
    let home = app.find("Card").min;
    app.lift(CARD, ZONE);
    app.state = false;
    app.move_to(NOWHERE);
    assert_near(app.find("Card").min, home + (NOWHERE - CARD), 0.5);
    assert!(app.output.shapes.last().unwrap().clip_rect.contains_rect(app.find("Card")));
    app.state = true;
    app.key(Key::Escape);
    let on_the_way = app.find("Card").min.distance(home);
    assert!(on_the_way > 50.0 && on_the_way < NOWHERE.distance(CARD) - 50.0);
    app.wait(0.3);
    assert_eq!(app.find("Card").min, home);
    assert!(is_idle(&app));
}

#[test]
fn a_preview_can_be_custom_or_absent() {
    let mut app = Driver::new((), |ui, ()| {
        ui.label("Bare").track(Target::new("bare").drag(|| 1).no_preview());
        ui.label("Fancy")
            .track(Target::new("fancy").drag(|| 1))
            .preview(ui, |ui| _ = ui.label("Three files"));
    });
    let (bare, fancy) = (app.find("Bare"), app.find("Fancy"));
    app.lift(bare.center(), NOWHERE);
    assert_eq!(app.find("Bare"), bare);
    app.release(Primary);
    app.lift(fancy.center(), NOWHERE);
    assert_eq!(app.find("Fancy"), fancy);
    assert!(app.find("Three files").contains(NOWHERE));
}

#[test]
fn handles_thresholds_and_buttons_decide_what_drags() {
    let mut app = Driver::new(egui::Rect::NOTHING, |ui, handle| {
        Target::new("row")
            .movable()
            .by_handle(true)
            .show(ui, |ui| ui.horizontal(|ui| (*handle = drag_handle(ui).rect, ui.label("Body"))));
        blank(ui, rect(300.0, 0.0, 400.0, 100.0)).track(
            Target::new("stiff").movable().threshold(30.0).drag_buttons(&[PointerButton::Middle]),
        );
    });
    let started = |app: &mut Driver<'_, _>| targets(&app.take_events(), EventKind::DragStart);
    app.drag(app.find("Body").center(), NOWHERE);
    app.drag(ZONE, NOWHERE);
    assert_eq!(started(&mut app), []);
    app.move_to(app.state.center());
    assert_eq!(app.output.platform_output.cursor_icon, CursorIcon::Grab);
    app.drag(app.state.center(), NOWHERE);
    assert_eq!(started(&mut app), [id("row")]);

    app.move_to(ZONE);
    app.press(PointerButton::Middle);
    app.move_to(ZONE + vec2(30.0, 0.0));
    assert_eq!(started(&mut app), []);
    app.move_to(ZONE + vec2(31.0, 0.0));
    assert_eq!(started(&mut app), [id("stiff")]);
}

#[test]
fn the_app_can_start_and_cancel_a_drag() {
    let mut app = card_and_zone();
    app.move_to(CARD);
    app.ctx.start_drag(id("card"));
    app.frames(4);
    app.click(ZONE);
    let events = app.take_events();
    assert_eq!(
        (outcomes(&events), targets(&events, EventKind::Click)),
        (vec![Outcome::Dropped(Some(id("zone")))], vec![])
    );

    app.lift(CARD, ZONE);
    app.ctx.cancel_drag(app.ctx.drags()[0].id);
    app.frames(1);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Cancelled(CancelReason::App)]);
    assert_eq!(app.ctx.dragged_id(), None);
}

#[test]
fn responses_answer_for_their_own_target() {
    let mut app = Driver::new(Vec::new(), |ui, answers| {
        let outer = Target::new("outer")
            .click()
            .scroll()
            .show(ui, |ui| ui.label("Inner").track(Target::new("inner").click().select()));
        let inner = &outer.inner;
        let questions = [
            ("outer hovered", outer.hovered()),
            ("within", outer.hovered_within()),
            ("hovered", inner.hovered()),
            ("pressed", inner.pressed()),
            ("selected", inner.selected()),
            ("outer clicked", outer.clicked()),
            ("clicked", inner.clicked()),
            ("double", inner.double_clicked()),
            ("scrolled", outer.scroll_delta() == vec2(0.0, -7.0)),
        ];
        *answers =
            questions.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect();
    });
    let mut after = |gesture: &dyn Fn(&mut Driver<'_, Vec<&str>>)| {
        app.queue(gesture);
        app.frames(1);
        app.state.join(" ")
    };
    assert_eq!(after(&|app| app.move_to(pos2(5.0, 5.0))), "within hovered");
    assert_eq!(after(&|app| app.press(Primary)), "within hovered pressed selected");
    assert_eq!(after(&|app| app.release(Primary)), "within hovered selected clicked");
    assert_eq!(after(&|app| app.click(pos2(5.0, 5.0))), "within hovered selected clicked double");
    assert_eq!(
        after(&|app| app.act(
            egui_pointer::PointerId::Mouse,
            egui_pointer::PointerAction::Scroll(Vec2::Y * -7.0)
        )),
        "within hovered selected scrolled"
    );
}

#[test]
fn visuals_fade_and_then_rest() {
    let mut app = Driver::new(egui::Color32::RED, |ui, fill| *fill = card(ui).visuals(ui).bg_fill);
    let widgets = app.ctx.global_style().visuals.widgets.clone();
    assert_eq!(app.state, widgets.inactive.bg_fill);
    app.move_to(CARD);
    assert!(![widgets.inactive.bg_fill, widgets.hovered.bg_fill].contains(&app.state));
    app.wait(0.3);
    assert_eq!(app.state, widgets.hovered.bg_fill);
    assert!(is_idle(&app));
    app.lift(CARD, NOWHERE);
    app.wait(0.5);
    assert_eq!(app.state, widgets.active.bg_fill);
    assert!(is_idle(&app), "a drag that is held still asks for no frames");
}

#[test]
fn the_driver_works_with_kittest() {
    let harness = egui_kittest::Harness::new_ui_state(
        |ui, drops: &mut usize| {
            card(ui);
            *drops += zone(ui).drops::<u32>().count();
        },
        0,
    );
    let mut app = Driver::hosted(harness.ctx.clone(), harness, |harness, input| {
        (harness.input_mut().events, harness.input_mut().time) = (input.events, input.time);
        harness.step();
    });
    app.drag(CARD, ZONE);
    assert_eq!(*app.state.state(), 1);
}

#[test]
fn no_input_waits_over_three_passes_when_a_late_source_starts_a_second_drag() {
    let mut app = Driver::new(false, |ui, is_shown| {
        _ = (card(ui), zone(ui));
        if *is_shown {
            blank(ui, rect(600.0, 600.0, 800.0, 800.0)).track(Target::new("late").drag(|| 8_u32));
        }
    });
    app.queue(|app| {
        app.drag(CARD, ZONE);
        app.lift(NOWHERE, ZONE);
        app.press(Secondary);
    });
    app.frames(1);
    app.state = true;
    app.frames(3);
    let events = app.take_events();
    assert_eq!(targets(&events, EventKind::DragStart), [id("card"), id("late")]);
    assert!(events.iter().any(|event| event.button == Some(Secondary)));
    app.frames(2);
    app.release(Primary);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Dropped(Some(id("zone")))]);
}

#[test]
fn drags_in_one_frame_keep_their_own_payloads_when_one_source_goes() {
    let spot = |n: u32| pos2(50.0, 50.0 + 200.0 * n as f32);
    let mut app = Driver::new((vec![0, 1, 2], Vec::new()), move |ui, (sources, drops)| {
        for &n in &*sources {
            let place = egui::Rect::from_center_size(spot(n), Vec2::splat(50.0));
            blank(ui, place).track(Target::new(n).drag(|| n));
        }
        drops.extend(zone(ui).drops::<u32>().map(|drop| *drop.payload));
    });
    app.queue(|app| (0..3).for_each(|n| app.drag(spot(n), ZONE)));
    app.frames(1);
    app.state.0.remove(1);
    app.frames(5);
    assert_eq!(app.state.1, [0, 2]);
}
