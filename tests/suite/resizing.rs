//! Edits and grips where an app differs from the plain case.

use egui::{Rect, Sense, TouchPhase, Ui, Vec2, pos2, vec2};
use egui_pointer::{Resize, RubberBand, Shapes, Snap, prelude::*, testing::Driver};

use crate::common::*;

const BOX: Rect = Rect { min: pos2(100.0, 100.0), max: pos2(300.0, 200.0) };

/// An app with a canvas and some rects.
fn canvas(
    rects: &[Rect],
    show: impl Fn(&Ui, &mut Shapes, &mut Vec<Rect>) + 'static,
) -> Driver<'static, Vec<Rect>> {
    Driver::new(rects.to_vec(), move |ui, rects| {
        show(ui, &mut blank(ui, ui.max_rect()).track_shapes(), rects);
    })
}

fn movable_and_resizable(rects: &[Rect]) -> Driver<'static, Vec<Rect>> {
    canvas(rects, |ui, shapes, rects| {
        for index in 0..rects.len() {
            let body = shapes.add(Target::new(index).rect(rects[index]).movable());
            body.edit(ui, rects, |rects, gesture| {
                rects[index] = rects[index].translate(gesture.offset());
            });
            shapes.add_grips(Resize::new(&body)).edit(ui, rects, |rects, new| rects[index] = new);
        }
    })
}

#[test]
fn edits_in_a_loop_each_keep_their_own_start() {
    let start = [BOX, rect(400.0, 400.0, 450.0, 450.0)];
    let mut app = canvas(&start, |ui, shapes, rects| {
        let body = shapes.add(Target::new("first").rect(rects[0]).movable());
        for rect in rects {
            body.edit(ui, rect, |rect, gesture| *rect = rect.translate(gesture.offset()));
        }
    });
    app.lift(BOX.center(), BOX.center() + vec2(50.0, 0.0));
    assert_eq!(app.state, start.map(|rect| rect.translate(vec2(50.0, 0.0))));
    app.key(egui::Key::Escape);
    assert_eq!(app.state, start);
}

#[test]
fn two_fingers_that_edit_one_state_keep_both_changes() {
    let start = [BOX, BOX.translate(vec2(0.0, 300.0))];
    for order in [[0, 1], [1, 0]] {
        let mut app = movable_and_resizable(&start);
        for (phase, way) in
            [(TouchPhase::Start, 0.0), (TouchPhase::Move, 20.0), (TouchPhase::End, 40.0)]
        {
            for finger in order {
                app.touch(finger as u64, phase, start[finger].center() + vec2(way, 0.0));
            }
        }
        assert_eq!(app.state, start.map(|rect| rect.translate(vec2(40.0, 0.0))));
    }
}

#[test]
fn a_resize_does_not_build_on_its_own_result() {
    let mut app = Driver::new(BOX.size(), |ui, size| {
        ui.add_space(100.0);
        let note = ui.allocate_response(*size, Sense::hover()).track(Target::new("note"));
        Resize::new(&note).show(ui).edit(ui, size, |size, new| *size = new.size());
    });
    app.lift(pos2(100.0, 100.0), pos2(100.0, 80.0));
    app.wait(0.6);
    assert_eq!(app.state, vec2(200.0, 120.0));

    let mut app = canvas(&[BOX], |ui, shapes, rects| {
        let body = shapes.add(Target::new("box").rect(rects[0]));
        let resize =
            Resize::new(&body).ratio(ui.input(|input| input.modifiers.shift).then_some(2.0));
        shapes.add_grips(resize).edit(ui, &mut rects[0], |rect, new| *rect = new);
    });
    app.hold(egui::Modifiers::SHIFT);
    app.lift(BOX.right_center(), pos2(400.0, 150.0));
    app.hold(egui::Modifiers::NONE);
    app.move_to(BOX.right_center());
    assert_eq!(app.state, [BOX]);
}

#[test]
fn grips_come_with_a_condition_and_never_on_a_disabled_target() {
    for (is_disabled, right) in [(false, 500.0), (true, 300.0)] {
        let mut app = canvas(&[BOX], move |ui, shapes, rects| {
            let body = shapes.add(Target::new("box").rect(rects[0]).disabled(is_disabled));
            let resize = Resize::new(&body).when(body.hovered_within());
            shapes.add_grips(resize).edit(ui, &mut rects[0], |rect, new| *rect = new);
        });
        app.drag(BOX.right_center(), pos2(500.0, 150.0));
        assert_eq!(app.state[0].right(), right);
    }
}

#[test]
fn the_shape_under_the_pointer_gets_a_shared_edge_and_a_small_one_still_moves() {
    let pair = [BOX, BOX.translate(vec2(0.0, 100.0))];
    for (y, expected) in
        [(197.0, [BOX.with_max_y(230.0), pair[1]]), (203.0, [BOX, pair[1].with_min_y(230.0)])]
    {
        let mut app = movable_and_resizable(&pair);
        app.drag(pos2(200.0, y), pos2(200.0, y + 30.0));
        assert_eq!(app.state, expected);
    }
    let small = Rect::from_min_size(BOX.min, Vec2::splat(10.0));
    let mut app = movable_and_resizable(&[small]);
    app.touch(1, TouchPhase::Start, small.center());
    app.touch(1, TouchPhase::End, small.center() + vec2(50.0, 0.0));
    assert_eq!(app.state, [small.translate(vec2(50.0, 0.0))]);
}

#[test]
fn a_snap_keeps_to_the_axes_and_the_bounds() {
    let mut app = canvas(&[BOX], |ui, shapes, rects| {
        let target = Target::new("box")
            .rect(rects[0])
            .movable()
            .axes([true, false])
            .bounds(rect(0.0, 0.0, 400.0, 900.0));
        shapes.add(target).edit(ui, &mut rects[0], |own, gesture| {
            *own = Snap::new(ui)
                .to_rects([rect(404.0, 204.0, 600.0, 400.0)])
                .moved(*own, gesture)
                .rect;
        });
    });
    app.drag(BOX.center(), BOX.center() + vec2(200.0, 0.0));
    assert_eq!(app.state, [BOX.translate(vec2(100.0, 0.0))]);
}

#[test]
fn a_band_does_not_count_grips() {
    let mut app = Driver::new((Vec::new(), 0), |ui, (touched, hits)| {
        let canvas = blank(ui, ui.max_rect());
        let (background, mut shapes) =
            (canvas.track(Target::new("canvas").movable()), canvas.track_shapes());
        for index in 0..3_u8 {
            let body = shapes
                .add(Target::new(index).rect(BOX.translate(vec2(0.0, 200.0 * f32::from(index)))));
            _ = shapes.add_grips(Resize::new(&body));
        }
        if let Some(band) = RubberBand::show(ui.painter(), &background) {
            (*touched, *hits) = (band.touched(&shapes), band.hits(ui).count());
        }
    });
    app.lift(pos2(50.0, 250.0), pos2(350.0, 450.0));
    assert_eq!(app.state, (vec![1], 1));
}

#[test]
fn a_finger_may_tremble_on_a_grip_and_a_second_one_takes_no_other() {
    let mut app = movable_and_resizable(&[BOX]);
    app.touch(1, TouchPhase::Start, BOX.right_center());
    app.touch(1, TouchPhase::Move, BOX.right_center() + vec2(3.0, 0.0));
    assert!(app.ctx.drags().is_empty());
    app.touch(1, TouchPhase::Move, pos2(350.0, 150.0));
    for (phase, x) in
        [(TouchPhase::Start, 100.0), (TouchPhase::Move, 60.0), (TouchPhase::End, 50.0)]
    {
        app.touch(2, phase, pos2(x, 150.0));
    }
    app.touch(1, TouchPhase::End, pos2(360.0, 150.0));
    assert_eq!(app.state, [BOX.with_max_x(360.0)]);
}

#[test]
fn a_resize_keeps_to_the_bounds_and_the_grid_of_its_target() {
    let app_with = |ratio: Option<f32>| {
        canvas(&[BOX], move |ui, shapes, rects| {
            let target =
                Target::new("box").rect(rects[0]).movable().bounds(rect(50.0, 50.0, 400.0, 400.0));
            let body = shapes.add(target.snap(BOX.min, Vec2::splat(25.0)));
            shapes
                .add_grips(Resize::new(&body).ratio(ratio))
                .edit(ui, rects, |rects, new| rects[0] = new);
        })
    };
    for (ratio, grip, by, expected) in [
        (None, BOX.right_bottom(), vec2(40.0, 30.0), rect(100.0, 100.0, 350.0, 225.0)),
        (None, BOX.right_bottom(), vec2(300.0, 300.0), rect(100.0, 100.0, 400.0, 400.0)),
        (None, BOX.left_top(), vec2(-90.0, -20.0), rect(50.0, 75.0, 300.0, 200.0)),
        (Some(2.0), BOX.center_bottom(), vec2(0.0, 190.0), rect(50.0, 100.0, 350.0, 250.0)),
    ] {
        let mut app = app_with(ratio);
        app.drag(grip, grip + by);
        assert_eq!(app.state, [expected]);
        // A finger does not hover first.
        let mut app = app_with(ratio);
        app.queue(|app| {
            app.touch(1, TouchPhase::Start, grip);
            app.touch(1, TouchPhase::Move, grip + by);
        });
        app.frames(3);
        app.touch(1, TouchPhase::End, grip + by);
        assert_eq!(app.state, [expected]);
    }
}

#[test]
fn a_locked_target_has_no_grips() {
    let mut app = canvas(&[BOX], |ui, shapes, rects| {
        let body = shapes.add(Target::new("box").rect(rects[0]).movable().locked(true));
        shapes.add_grips(Resize::new(&body)).edit(ui, rects, |rects, new| rects[0] = new);
    });
    app.drag(BOX.right_bottom(), BOX.right_bottom() + vec2(40.0, 40.0));
    assert_eq!(app.state, [BOX]);
}

/// A box that can be moved and resized, 600 points down a canvas that scrolls.
fn in_scroll_area() -> Driver<'static, (Rect, f32, f32)> {
    Driver::new((BOX.translate(vec2(0.0, 500.0)), 0.0, 0.0), |ui, (place, top, grabbed)| {
        egui::ScrollArea::vertical().show(ui, |ui| {
            let canvas = ui.allocate_response(vec2(600.0, 5000.0), Sense::hover());
            let (origin, mut shapes) = (canvas.rect.min.to_vec2(), canvas.track_shapes());
            let target = Target::new("box").rect(place.translate(origin)).movable().focusable(true);
            let body = shapes.add(target.snap(canvas.rect.min, Vec2::splat(50.0)));
            body.edit(ui, place, |place, gesture| {
                (*place, *grabbed) = (place.translate(gesture.offset()), gesture.from.y - origin.y);
            });
            shapes
                .add_grips(Resize::new(&body))
                .edit(ui, place, |place, new| *place = new.translate(-origin));
            *top = origin.y;
        });
    })
}

#[test]
fn arrow_keys_move_a_shape_by_even_steps_while_its_area_scrolls_along() {
    let mut app = in_scroll_area();
    app.ctx.focus_target(id("box"));
    app.frames(3);
    app.key(egui::Key::Space);
    for step in 1..=20_u8 {
        app.key(egui::Key::ArrowDown);
        app.wait(0.1);
        assert_eq!(app.state.0.top(), 600.0 + 50.0 * f32::from(step));
    }
    assert_near([0.0, app.state.1], [0.0, -700.0], 5.0);
}

#[test]
fn the_start_of_a_gesture_scrolls_with_the_content() {
    let mut app = in_scroll_area();
    app.lift(pos2(200.0, 650.0), pos2(200.0, 990.0));
    app.wait(0.5);
    assert!(app.state.1 < -50.0);
    assert_near([0.0, app.state.2], [0.0, 650.0], 0.01);
}

#[test]
fn in_a_scroll_area_a_swipe_from_a_grip_scrolls_and_a_hold_resizes() {
    for (rest, bottom) in [(0.0, 700.0), (0.4, 650.0)] {
        let mut app = in_scroll_area();
        app.touch(1, TouchPhase::Start, pos2(200.0, 705.0));
        app.wait(rest);
        for y in [690.0, 670.0, 655.0] {
            app.touch(1, TouchPhase::Move, pos2(200.0, y));
        }
        assert_eq!((app.state.0.bottom(), app.state.1 < 0.0), (bottom, rest == 0.0));
    }
}
