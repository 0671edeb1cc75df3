//! Two fingers, a trackpad, and the wheel with Ctrl.

use egui::{
    Modifiers, Pos2, Rect, Scene,
    TouchPhase::{End, Move, Start},
    Vec2, pos2, vec2,
};
use egui_pointer::{PointerAction, PointerId, prelude::*, testing::Driver};

use crate::common::*;

/// Lands two fingers, rests, takes them to `to` in steps, and lifts them.
pub fn pinch<S>(app: &mut Driver<'_, S>, from: [Pos2; 2], to: [Pos2; 2], rest: f64) {
    (0..2).for_each(|finger| app.touch(finger as u64, Start, from[finger]));
    app.wait(rest);
    for step in 1..=5 {
        app.queue(|app| {
            (0..2).for_each(|finger| {
                app.touch(finger as u64, Move, from[finger].lerp(to[finger], step as f32 / 5.0));
            });
        });
        app.frames(2);
    }
    (0..2).for_each(|finger| app.touch(finger as u64, End, to[finger]));
}

fn acts(app: &mut Driver<'_, impl Sized>) -> Vec<EventKind> {
    let kinds = app.take_events().into_iter().map(|event| event.kind);
    kinds
        .filter(|kind| {
            matches!(kind, EventKind::Click | EventKind::DragStart | EventKind::LongPress)
        })
        .collect()
}

#[test]
fn a_pinch_in_a_scene_zooms_it_and_does_nothing_else() {
    for (from, rest) in [
        ([CARD, ZONE], 0.0),
        ([CARD, pos2(350.0, 200.0)], 0.0),
        ([pos2(50.0, 200.0), ZONE], 0.0),
        ([CARD, ZONE], 1.0),
    ] {
        let mut app = Driver::new(rect(0.0, 0.0, 1000.0, 1000.0), |ui, view| {
            Scene::new().zoom_range(0.1..=9.0).show(ui, view, |ui| {
                let mut shapes = blank(ui, ui.clip_rect()).track_shapes();
                for pos in [CARD, ZONE] {
                    let shape = shapes.add(
                        Target::new(pos.to_string())
                            .circle(pos, 40.0)
                            .click()
                            .long_press()
                            .movable(),
                    );
                    shape.context_menu(ui, |ui| ui.label("Menu"));
                }
            });
        });
        pinch(&mut app, from, [from[0], from[1] + (from[1] - from[0]) / 2.0], rest);
        assert_near([app.state.width(), 0.0], [1000.0 / 1.5, 0.0], 5.0);
        assert_eq!((acts(&mut app), app.shows("Menu")), (vec![], false), "{from:?}");
    }
}

#[test]
fn a_second_finger_leaves_a_drag_that_has_begun_alone() {
    let mut app = Driver::new(rect(0.0, 0.0, 1000.0, 1000.0), |ui, view| {
        _ = Scene::new().show(ui, view, |ui| (card(ui), zone(ui)));
    });
    app.touch(0, Start, CARD);
    app.touch(0, Move, pos2(200.0, 50.0));
    app.touch(1, Start, ZONE);
    app.touch(1, End, ZONE);
    assert_eq!(acts(&mut app), [EventKind::DragStart, EventKind::Click]);
}

/// A photo that senses pinches, with a card on it, in a scene at half size. The state has two of
/// its points and the view.
fn photo() -> Driver<'static, ([Pos2; 2], Rect)> {
    Driver::new(
        ([pos2(100.0, 100.0), pos2(500.0, 100.0)], rect(0.0, 0.0, 2000.0, 2000.0)),
        |ui, (points, view)| {
            Scene::new().zoom_range(0.1..=9.0).show(ui, view, |ui| {
                let photo = Target::new("photo")
                    .rect(rect(0.0, 0.0, 1500.0, 1500.0))
                    .pinch()
                    .movable()
                    .show(ui, |ui| card(ui));
                if let Some(pinch) = photo.pinch() {
                    *points = points.map(|point| pinch.apply(point));
                }
            });
        },
    )
}

#[test]
fn what_is_pinched_stays_under_both_fingers() {
    let mut app = photo();
    let to = [pos2(120.0, 300.0), pos2(420.0, 500.0)];
    pinch(&mut app, [CARD, pos2(250.0, 50.0)], to, 0.0);
    (0..2).for_each(|finger| assert_near(app.state.0[finger], to[finger] * 2.0, 0.05));
    assert_eq!(
        (acts(&mut app), app.state.1),
        (vec![], rect(0.0, 0.0, 2000.0, 2000.0)),
        "the scene stays"
    );
}

#[test]
fn a_trackpad_and_the_wheel_with_ctrl_zoom_about_the_mouse() {
    let mut app = photo();
    app.move_to(CARD);
    app.act(PointerId::Mouse, PointerAction::Zoom(2.0));
    app.act(PointerId::Mouse, PointerAction::Rotate(std::f32::consts::FRAC_PI_2));
    assert_near(app.state.0[1], [100.0, 900.0], 0.01);
    app.hold(Modifiers::COMMAND);
    app.act(PointerId::Mouse, PointerAction::Scroll(vec2(0.0, -200.0)));
    app.wait(0.5);
    assert_near(app.state.0[1], [100.0, 100.0 + 800.0 / std::f32::consts::E], 0.01);
    assert_eq!((app.state.0[0], app.state.1.size()), (pos2(100.0, 100.0), Vec2::splat(2000.0)));

    app.move_to(pos2(900.0, 900.0));
    app.act(PointerId::Mouse, PointerAction::Zoom(2.0));
    assert_near(app.state.1.size(), Vec2::splat(1000.0), 0.1);
}

#[test]
fn fingers_that_land_on_one_spot_give_a_finite_pinch() {
    let mut app = Driver::new(ZONE, |ui, point| {
        let pinch = blank(ui, ui.max_rect()).track(Target::new("photo").pinch()).pinch();
        *point = pinch.map_or(*point, |pinch| pinch.apply(*point));
    });
    pinch(&mut app, [ZONE; 2], [ZONE, NOWHERE], 0.0);
    assert!(app.state.is_finite() && app.state != ZONE);
}

fn zoomable() -> Driver<'static, Vec<f32>> {
    Driver::new(Vec::new(), |ui, zooms| {
        let canvas = blank(ui, ui.max_rect()).track(Target::new("canvas").pinch().click());
        zooms.extend(canvas.pinch().map(|pinch| pinch.zoom));
    })
}

#[test]
fn a_zoom_or_a_turn_that_is_no_number_is_dropped() {
    let mut app = zoomable();
    app.move_to(CARD);
    for factor in [0.0, -2.0, f32::NAN, f32::INFINITY, 2.0] {
        app.act(PointerId::Custom(0), PointerAction::Move(CARD));
        app.act(PointerId::Custom(0), PointerAction::Zoom(factor));
    }
    app.act(PointerId::Custom(0), PointerAction::Rotate(f32::NAN));
    assert_eq!(app.state, [2.0]);
}

#[test]
fn neither_a_third_finger_nor_a_held_button_takes_part_in_a_pinch() {
    let mut app = zoomable();
    app.act(PointerId::Custom(0), PointerAction::Press(NOWHERE, Primary));
    app.touch(1, Start, pos2(100.0, 100.0));
    app.touch(1, Move, pos2(101.0, 100.0));
    app.touch(1, Move, pos2(100.0, 100.0));
    app.touch(2, Start, pos2(200.0, 100.0));
    app.touch(3, Start, pos2(100.0, 400.0));
    app.touch(3, Move, pos2(100.0, 600.0));
    app.touch(2, Move, pos2(300.0, 100.0));
    assert_eq!(app.state, [2.0]);
}
