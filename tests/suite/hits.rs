//! What is hit.

use egui::{Id, Pos2, Sense, UiBuilder, pos2, vec2};
use egui_pointer::{PointerAction, PointerId, prelude::*, testing::Driver};

use crate::common::*;

pub fn hits<S>(app: &Driver<'_, S>, pos: Pos2) -> Vec<Id> {
    app.ctx.hits_at(pos).iter().map(|hit| hit.id).collect()
}

pub fn shapes(add: impl Fn(&mut egui_pointer::Shapes) + 'static) -> Driver<'static, ()> {
    Driver::new((), move |ui, ()| add(&mut blank(ui, rect(0.0, 0.0, 500.0, 500.0)).track_shapes()))
}

#[test]
fn each_shape_is_hit_inside_and_missed_outside() {
    const CORNERS: [Pos2; 4] =
        [pos2(100.0, 100.0), pos2(200.0, 150.0), pos2(100.0, 200.0), pos2(150.0, 150.0)];
    type Make = fn(Target<'static>) -> Target<'static>;
    type Points = &'static [[f32; 2]];
    let cases: [(Make, Points, Points); 10] = [
        (
            |t| t.rect(rect(100.0, 100.0, 200.0, 200.0)),
            &[[100.0, 100.0], [200.0, 200.0]],
            &[[99.9, 150.0], [150.0, 200.1]],
        ),
        (
            |t| t.rect(rect(100.0, 100.0, 200.0, 200.0)).margin(5.0),
            &[[95.0, 150.0], [150.0, 205.0]],
            &[[94.0, 150.0]],
        ),
        (
            |t| t.rounded_rect(rect(100.0, 100.0, 200.0, 200.0), 20.0),
            &[[100.0, 150.0], [107.0, 107.0], [193.0, 193.0]],
            &[[105.0, 105.0], [195.0, 195.0]],
        ),
        (
            |t| t.circle(pos2(150.0, 150.0), 50.0),
            &[[180.0, 190.0], [100.0, 150.0]],
            &[[181.0, 191.0], [105.0, 105.0]],
        ),
        (|t| t.circle(pos2(150.0, 150.0), 40.0).margin(10.0), &[[180.0, 190.0]], &[[181.0, 191.0]]),
        (
            |t| t.polygon(&CORNERS),
            &[[170.0, 150.0], [200.0, 150.0], [140.0, 125.0], [140.0, 175.0]],
            &[[120.0, 150.0], [190.0, 110.0], [120.0, 125.0]],
        ),
        (|t| t.polygon(&CORNERS).margin(5.0), &[[145.0, 150.0]], &[[140.0, 150.0]]),
        (
            |t| t.line([pos2(100.0, 100.0), pos2(200.0, 200.0)], 10.0),
            &[[153.0, 147.0], [203.0, 203.0]],
            &[[154.0, 146.0], [204.0, 204.0]],
        ),
        (
            |t| t.line([pos2(100.0, 100.0), pos2(200.0, 200.0)], 2.0).margin(4.0),
            &[[147.0, 153.0]],
            &[[146.0, 154.0]],
        ),
        (
            |t| t.custom_shape(rect(100.0, 100.0, 200.0, 200.0), &|pos: Pos2| pos.x > pos.y),
            &[[160.0, 140.0]],
            &[[140.0, 160.0], [260.0, 140.0]],
        ),
    ];
    for (number, (make, inside, outside)) in cases.into_iter().enumerate() {
        let app = shapes(move |shapes| _ = shapes.add(make(Target::new("shape"))));
        for (points, count) in [(inside, 1), (outside, 0)] {
            for pos in points {
                assert_eq!(hits(&app, (*pos).into()).len(), count, "case {number} at {pos:?}");
            }
        }
    }
}

#[test]
fn a_rect_finds_the_shapes_that_it_touches_top_first() {
    let app = shapes(|shapes| {
        shapes.add(Target::new("circle").circle(pos2(50.0, 50.0), 50.0));
        shapes.add(Target::new("line").line([pos2(0.0, 300.0), pos2(300.0, 0.0)], 2.0));
        shapes.add(Target::new("triangle").polygon(&[
            pos2(300.0, 300.0),
            pos2(400.0, 300.0),
            pos2(300.0, 400.0),
        ]));
        shapes.add(Target::new("clipped").circle(pos2(600.0, 600.0), 50.0));
    });
    let found = |area| app.ctx.hits_in(area).iter().map(|hit| hit.id).collect::<Vec<_>>();
    assert_eq!(found(rect(90.0, 90.0, 120.0, 120.0)), []);
    assert_eq!(found(rect(170.0, 170.0, 200.0, 200.0)), []);
    assert_eq!(found(rect(360.0, 360.0, 420.0, 420.0)), []);
    assert_eq!(found(rect(80.0, 80.0, 200.0, 160.0)), [id("line"), id("circle")]);
    assert_eq!(found(rect(310.0, 310.0, 320.0, 320.0)), [id("triangle")]);
    assert_eq!(found(rect(0.0, 0.0, 900.0, 900.0)), [id("triangle"), id("line"), id("circle")]);
}

#[test]
fn what_is_scrolled_out_of_sight_is_not_hit() {
    let app = Driver::new((), |ui, ()| {
        ui.add_space(100.0);
        egui::ScrollArea::vertical().max_height(100.0).vertical_scroll_offset(50.0).show(
            ui,
            |ui| {
                for n in 0..3 {
                    let row = ui.allocate_response(vec2(100.0, 97.0), Sense::hover());
                    row.track(Target::new(("plain", n)));
                    row.track(Target::new(("wide", n)).rect(row.rect.expand2(vec2(50.0, 0.0))));
                }
            },
        );
    });
    assert_eq!(
        hits(&app, pos2(50.0, 120.0)),
        [Target::id_of(("wide", 0)), Target::id_of(("plain", 0))]
    );
    assert_eq!(hits(&app, pos2(120.0, 180.0)), [Target::id_of(("wide", 1))]);
    assert_eq!(hits(&app, pos2(50.0, 80.0)), []);
    assert_eq!(hits(&app, pos2(50.0, 220.0)), []);
}

#[test]
fn a_disabled_ui_is_hovered_only_and_a_hidden_one_not_at_all() {
    for (builder, overs) in [
        (UiBuilder::new().disabled(), 3),
        (UiBuilder::new().invisible(), 0),
        (UiBuilder::new().sizing_pass().invisible(), 0),
    ] {
        let mut app = Driver::new((), move |ui, ()| {
            ui.scope_builder(builder.clone(), |ui| {
                Target::new("container")
                    .click()
                    .show(ui, |ui| ui.allocate_space(vec2(100.0, 100.0)));
                zone(ui);
                blank(ui, rect(600.0, 600.0, 800.0, 800.0))
                    .track_shapes()
                    .add(Target::new("dot").circle(NOWHERE, 9.0).click());
            });
        });
        for pos in [CARD, ZONE, NOWHERE] {
            app.click(pos);
        }
        let events = app.take_events();
        assert_eq!(
            (targets(&events, EventKind::Over).len(), targets(&events, EventKind::Down).len()),
            (overs, 0)
        );
    }
}

#[test]
fn keys_of_different_types_do_not_clash() {
    #[derive(Hash, Debug)]
    struct TaskId(u32);
    #[derive(Hash, Debug)]
    struct NodeId(u32);
    assert_ne!(Target::id_of(TaskId(3)), Target::id_of(NodeId(3)));
    assert_eq!(Target::id_of(TaskId(3)), Target::new(TaskId(3)).id());
    assert_eq!(Target::id_of("card"), Target::id_of("card".to_owned()));
    assert_eq!(Target::with_id(Id::NULL).id(), Id::NULL);
    assert_eq!(Target::scoped(Id::NULL, 3).id(), Id::NULL.with(3));
}

#[test]
fn the_app_can_pick_and_can_feed_a_pointer() {
    let mut app = shapes(|shapes| {
        shapes.pick_with(|pos| {
            (pos.y < 100.0).then_some(if pos.x < 100.0 { "cube" } else { "cone" })
        });
        shapes.add(Target::new("cube").drag(|| 1_u8));
        shapes.add(Target::new("cone")).accept::<u8>();
    });
    let pad = PointerId::Custom(1);
    for action in [
        PointerAction::Press(CARD, Primary),
        PointerAction::Move(ZONE),
        PointerAction::Release(ZONE, Primary),
    ] {
        app.act(pad, action);
    }
    let events = app.take_events();
    assert!(events.iter().all(|event| event.pointer == pad));
    assert_eq!(outcomes(&events), [Outcome::Dropped(Some(id("cone")))]);
    assert_eq!(hits(&app, pos2(50.0, 200.0)), []);
}

#[test]
fn the_first_frame_and_bare_passes_work_with_no_set_up() {
    let ctx = egui::Context::default();
    let button = |pressed| egui::Event::PointerButton {
        pos: CARD,
        button: Primary,
        pressed,
        modifiers: egui::Modifiers::NONE,
    };
    let mut clicks = 0;
    for events in
        [vec![egui::Event::PointerMoved(CARD)], vec![], vec![button(true)], vec![button(false)]]
    {
        ctx.begin_pass(egui::RawInput { events, ..Default::default() });
        clicks += u32::from(ctx.root_ui(|ui| card(ui).clicked()));
        ctx.end_pass().drop_without_applying_deltas();
    }
    assert_eq!(clicks, 1);
}

#[test]
fn a_target_s_own_rect_may_reach_beyond_its_widget_on_every_side() {
    let app = Driver::new((), |ui, ()| {
        blank(ui, rect(50.0, 50.0, 60.0, 60.0))
            .track(Target::new("wide").rect(rect(10.0, 10.0, 100.0, 100.0)));
    });
    for pos in [pos2(20.0, 20.0), pos2(90.0, 90.0)] {
        assert_eq!(hits(&app, pos), [id("wide")]);
    }
}
