//! Which of several targets or widgets that lie close together gets a pointer, a key or a band.

use egui::{Id, Key, Pos2, Rect, Sense, Ui, pos2};
use egui_pointer::{Recorder, RubberBand, Shapes, prelude::*, testing::Driver};

use crate::common::*;

fn hit_at(pos: Pos2, add: impl Fn(&mut Shapes)) -> Vec<Id> {
    let mut app = Driver::new((), |ui, ()| add(&mut blank(ui, ui.max_rect()).track_shapes()));
    app.move_to(pos);
    targets(&app.take_events(), EventKind::Over)
}

#[test]
fn between_margins_the_nearest_outline_wins_and_of_equals_the_top_most() {
    const TRIANGLE: [Pos2; 3] = [pos2(0.0, 0.0), pos2(100.0, 100.0), pos2(0.0, 200.0)];
    // Each of these reaches to x = 100 at y = 100, and a rect begins at 120.
    let outlines: [fn(Target<'static>) -> Target<'static>; 4] = [
        |target| target.circle(pos2(70.0, 100.0), 30.0),
        |target| target.line([pos2(90.0, 0.0), pos2(90.0, 200.0)], 20.0),
        |target| target.polygon(&TRIANGLE),
        |target| target.rect(rect(0.0, 0.0, 100.0, 200.0)),
    ];
    for outline in outlines {
        for (x, expected) in [(60.0, "left"), (109.0, "left"), (110.0, "right"), (111.0, "right")] {
            let hit = hit_at(pos2(x, 100.0), |shapes| {
                shapes.add(Target::new("parent").rect(rect(0.0, 500.0, 9.0, 509.0)));
                shapes.add(outline(Target::new("left").parent(id("parent"))).margin(70.0));
                let right = Target::new("right").rect(rect(120.0, 0.0, 200.0, 200.0));
                shapes.add(right.parent(id("parent")).margin(70.0));
            });
            assert_eq!(hit, [id(expected)], "at {x}");
        }
    }
}

#[test]
fn a_margin_beats_what_lies_beneath_it_under_another_parent() {
    let hit = hit_at(pos2(95.0, 50.0), |shapes| {
        shapes.add(Target::new("panel").rect(rect(500.0, 0.0, 600.0, 99.0)));
        shapes.add(Target::new("beneath").rect(rect(0.0, 0.0, 99.0, 99.0)));
        let handle = Target::new("handle").rect(rect(100.0, 0.0, 110.0, 99.0));
        shapes.add(handle.parent(id("panel")).margin(9.0));
    });
    assert_eq!(hit, [id("handle")]);
}

#[test]
fn a_target_on_top_of_a_widget_that_drags_gets_the_drag_unless_that_is_a_thin_handle_that_reaches_out()
 {
    for (widget, is_ours) in [
        (rect(-50.0, 0.0, 300.0, 300.0), true),
        (rect(10.0, 45.0, 90.0, 55.0), true),
        (rect(10.0, 10.0, 300.0, 90.0), true),
        (rect(10.0, 45.0, 300.0, 55.0), false),
    ] {
        let mut app = Driver::new(false, |ui, is_theirs| {
            blank(ui, ui.max_rect());
            *is_theirs = ui.interact(widget, Id::unique("widget"), Sense::drag()).dragged();
            card(ui);
        });
        app.lift(CARD, ZONE);
        assert_eq!((!app.ctx.drags().is_empty(), app.state), (is_ours, !is_ours), "{widget}");
    }
}

#[test]
fn a_button_that_was_added_before_the_shapes_and_is_not_their_canvas_s_own_lies_beneath_them() {
    // A button of a plot lies in a `Ui` of its own, after a canvas that senses clicks.
    for (canvas_sense, is_apart, is_ours) in
        [(Sense::click(), true, false), (Sense::click(), false, true), (Sense::hover(), true, true)]
    {
        let mut app = Driver::new((), |ui, ()| {
            let canvas = ui.interact(ui.max_rect(), Id::unique("canvas"), canvas_sense);
            let button = |ui: &mut Ui| {
                _ = ui.interact(rect(0.0, 0.0, 99.0, 99.0), Id::unique("button"), Sense::click());
            };
            if is_apart {
                _ = ui.scope(button);
            } else {
                button(ui);
            }
            canvas.track_shapes().add(Target::new("point").circle(CARD, 9.0).click());
        });
        app.click(CARD);
        assert_eq!(targets(&app.take_events(), EventKind::Click).len(), usize::from(is_ours));
    }
}

#[test]
fn an_arrow_goes_to_a_zone_that_lies_that_way_and_not_to_a_neighbour_that_only_reaches_further() {
    let mut app = Driver::new((), |ui, ()| {
        Target::new("home")
            .rect(rect(0.0, 0.0, 200.0, 200.0))
            .show(ui, |ui| card(ui))
            .accept::<u32>();
        blank(ui, rect(210.0, 20.0, 300.0, 380.0)).track(Target::new("beside")).accept::<u32>();
        blank(ui, rect(0.0, 900.0, 200.0, 990.0)).track(Target::new("below")).accept::<u32>();
    });
    for (key, expected) in
        [(Key::ArrowDown, "below"), (Key::ArrowRight, "beside"), (Key::ArrowUp, "home")]
    {
        app.ctx.focus_target(id("card"));
        app.frames(3);
        keys(&mut app, &[Key::Space, key, Key::Space]);
        assert_eq!(outcomes(&app.take_events()), [Outcome::Dropped(Some(id(expected)))]);
    }
}

#[test]
fn a_miss_beside_a_round_zone_is_not_blamed_on_a_cover() {
    for (goal, is_covered) in [(pos2(305.0, 5.0), false), (ZONE, true)] {
        let mut app = Driver::new((), |ui, ()| {
            card(ui);
            let mut shapes = blank(ui, ui.max_rect()).track_shapes();
            shapes.add(Target::new("round").circle(ZONE, 50.0)).accept::<u32>();
            shapes.add(Target::new("lid").circle(ZONE, 9.0));
        });
        let recorder = Recorder::start(&app.ctx);
        app.drag(CARD, goal);
        assert_eq!(recorder.recording().to_string().contains("covered"), is_covered);
    }
}

#[test]
fn a_band_finds_the_widgets_that_are_drawn_over_its_canvas_and_no_others() {
    let mut app = Driver::new(Vec::new(), |ui, hits| {
        let add = |ui: &Ui, name, place: Rect| blank(ui, place).track(Target::new(name));
        ui.scope(|ui| {
            add(ui, "beneath", rect(50.0, 50.0, 60.0, 60.0));
            let canvas =
                blank(ui, rect(0.0, 0.0, 300.0, 300.0)).track(Target::new("canvas").movable());
            add(ui, "over", rect(70.0, 70.0, 80.0, 80.0));
            add(ui, "beside", rect(320.0, 70.0, 330.0, 80.0));
            if let Some(band) = RubberBand::show(ui.painter(), &canvas) {
                *hits = band.hits(ui).collect();
            }
        });
        add(ui, "elsewhere", rect(90.0, 90.0, 99.0, 99.0));
    });
    app.lift(pos2(10.0, 10.0), pos2(400.0, 200.0));
    assert_eq!(app.state, [id("over")]);
}

#[test]
fn a_band_finds_a_small_part_of_a_custom_shape_and_a_lasso_a_polygon_that_it_only_crosses() {
    let mut app = Driver::new(Vec::new(), |ui, touched| {
        let canvas = blank(ui, ui.max_rect());
        let background = canvas.track(Target::new("canvas").movable());
        let mut shapes = canvas.track_shapes();
        let dot = |pos: Pos2| pos.distance(pos2(130.0, 150.0)) < 4.0;
        shapes.add(Target::new("dot").custom_shape(rect(100.0, 100.0, 180.0, 180.0), &dot));
        shapes.add(Target::new("spike").polygon(&[
            pos2(900.0, 195.0),
            pos2(250.0, 200.0),
            pos2(900.0, 205.0),
        ]));
        if let Some(band) = RubberBand::show_lasso(ui.painter(), &background) {
            *touched = band.touched(&shapes);
        }
    });
    app.lift(pos2(10.0, 10.0), pos2(300.0, 10.0));
    for pos in [pos2(300.0, 300.0), pos2(10.0, 300.0)] {
        app.move_to(pos);
    }
    assert_eq!(app.state, [0, 1]);
}

#[test]
fn deep_inside_a_polygon_with_a_margin_it_beats_a_sibling_beneath() {
    let hit = hit_at(pos2(100.0, 60.0), |shapes| {
        shapes.add(Target::new("beneath").rect(rect(0.0, 0.0, 300.0, 300.0)));
        shapes.add(
            Target::new("top")
                .polygon(&[pos2(0.0, 0.0), pos2(200.0, 0.0), pos2(100.0, 200.0)])
                .margin(5.0),
        );
    });
    assert_eq!(hit, [id("top")]);
}
