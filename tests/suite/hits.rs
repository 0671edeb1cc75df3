//! What is hit, and what its ancestors are.

use egui::{Frame, Id, Pos2, Sense, Ui, UiBuilder, pos2, vec2};
use egui_pointer::{PointerAction, PointerId, prelude::*, testing::Driver};

use crate::common::*;

fn hits<S>(app: &Driver<'_, S>, pos: Pos2) -> Vec<Id> {
    app.ctx.hits_at(pos).iter().map(|hit| hit.id).collect()
}

fn shapes(add: impl Fn(&mut egui_pointer::Shapes) + 'static) -> Driver<'static, ()> {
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
fn every_way_to_wrap_gives_the_same_tree() {
    type Wrap = fn(&mut Ui, Target<'static>, &mut dyn FnMut(&mut Ui));
    let ways: [Wrap; 4] = [
        |ui, target, body| _ = target.show(ui, body),
        |ui, target, body| _ = ui.horizontal(body).response.track(target),
        |ui, target, body| _ = Frame::group(ui.style()).show(ui, body).response.track(target),
        |ui, target, body| _ = ui.scope(|ui| ui.group(body)).response.track(target),
    ];
    for (outer, middle) in ways.into_iter().flat_map(|outer| ways.map(|middle| (outer, middle))) {
        let mut app = Driver::new((), move |ui, ()| {
            outer(ui, Target::new("before"), &mut |ui| _ = ui.label("Before"));
            outer(ui, Target::new("outer"), &mut |ui| {
                middle(ui, Target::new("middle"), &mut |ui| {
                    _ = ui.label("Leaf").track(Target::new("leaf"));
                });
            });
        });
        let pos = app.find("Leaf").center();
        app.move_to(pos);
        assert_eq!(
            targets(&app.take_events(), EventKind::Enter),
            [id("outer"), id("middle"), id("leaf")]
        );
        assert_eq!(hits(&app, pos), [id("leaf"), id("middle"), id("outer")]);
    }
}

#[test]
fn a_frame_over_another_covers_it_and_does_not_adopt_it() {
    let mut app = Driver::new((), |ui, ()| {
        let start = ui.cursor();
        for (key, size) in [("small", 20.0), ("large", 200.0)] {
            ui.scope_builder(UiBuilder::new().max_rect(start), |ui| {
                ui.group(|ui| ui.allocate_response(vec2(size, size), Sense::hover()))
                    .response
                    .track(Target::new(key));
            });
        }
    });
    app.move_to(pos2(15.0, 15.0));
    assert_eq!(targets(&app.take_events(), EventKind::Enter), [id("large")]);
}

#[test]
#[cfg(feature = "table")]
fn a_table_row_is_the_parent_of_the_targets_in_all_its_cells() {
    let mut app = Driver::new((), |ui, ()| {
        egui_extras::TableBuilder::new(ui).columns(egui_extras::Column::exact(100.0), 2).body(
            |body| {
                body.rows(20.0, 3, |mut row| {
                    let n = row.index();
                    (0..2).for_each(|column| {
                        _ = row.col(|ui| {
                            _ = ui.label(format!("{n}/{column}")).track(Target::new((n, column)));
                        });
                    });
                    row.response().track(Target::new(n));
                });
            },
        );
    });
    app.move_to(app.find("1/1").center());
    assert_eq!(
        targets(&app.take_events(), EventKind::Enter),
        [Target::id_of(1_usize), Target::id_of((1_usize, 1))]
    );
}

#[test]
fn shapes_sort_where_their_batch_was_opened_and_belong_to_their_canvas() {
    let everywhere = rect(0.0, 0.0, 100.0, 100.0);
    let mut app = Driver::new((), move |ui, ()| {
        let widget = |ui: &Ui, key| ui.interact(everywhere, Id::unique(key), Sense::hover());
        let canvas = widget(ui, "canvas");
        widget(ui, "under").track(Target::new("under"));
        let mut shapes = canvas.track_shapes();
        widget(ui, "over").track(Target::new("over").rect(rect(0.0, 0.0, 50.0, 50.0)));
        shapes.add(Target::new("shape").rect(everywhere));
        canvas.track(Target::new("canvas"));
    });
    assert_eq!(hits(&app, pos2(20.0, 20.0)), ["over", "shape", "under", "canvas"].map(id));
    app.move_to(pos2(80.0, 80.0));
    assert_eq!(targets(&app.take_events(), EventKind::Enter), ["canvas", "shape"].map(id));
}

#[test]
fn a_child_is_on_top_of_a_parent_that_was_added_later() {
    let app = shapes(|shapes| {
        let target = |key| Target::new(key).rect(rect(0.0, 0.0, 100.0, 100.0));
        shapes.add(target("grandchild").parent(id("child")));
        shapes.add(target("child").parent(id("parent")));
        shapes.add(target("other"));
        shapes.add(target("parent"));
        shapes.add(target("last"));
    });
    assert_eq!(hits(&app, CARD), ["last", "grandchild", "child", "parent", "other"].map(id));
}

#[test]
fn a_scene_in_a_container_is_its_child_and_hides_nothing_of_it() {
    let mut app = Driver::new((), |ui, ()| {
        Target::new("view").show(ui, |ui| {
            egui::Scene::new().show(ui, &mut rect(-100.0, -100.0, 900.0, 900.0), |ui| {
                ui.label("Node").track(Target::new("node"))
            });
        });
    });
    app.move_to(app.find("Node").center());
    assert_eq!(targets(&app.take_events(), EventKind::Enter), ["view", "node"].map(id));
    assert_eq!(hits(&app, NOWHERE), [id("view")]);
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
fn a_declared_child_that_is_already_on_top_keeps_its_place() {
    let app = shapes(|shapes| {
        let target = |key| Target::new(key).rect(rect(0.0, 0.0, 100.0, 100.0));
        shapes.add(target("parent"));
        shapes.add(target("other"));
        shapes.add(target("child").parent(id("parent")));
    });
    assert_eq!(hits(&app, CARD), ["child", "other", "parent"].map(id));
}

#[test]
fn a_parent_in_a_higher_layer_does_not_lift_its_child_there() {
    let app = Driver::new((), |ui, ()| {
        let place = rect(0.0, 0.0, 100.0, 100.0);
        blank(ui, place).track(Target::new("child").parent(id("parent")));
        blank(ui, place.expand(1.0)).track(Target::new("cover"));
        egui::Area::new(Id::unique("area")).fixed_pos(ZONE).show(ui, |ui| {
            ui.label("Parent").track(Target::new("parent"));
        });
    });
    assert_eq!(hits(&app, CARD), ["cover", "child"].map(id));
}

#[test]
fn a_tracked_frame_lies_beneath_the_target_of_its_own_content() {
    let app = Driver::new((), |ui, ()| {
        let frame = ui.group(|ui| {
            ui.label("Content");
            ui.response().track(Target::new("content").rect(rect(0.0, 0.0, 50.0, 20.0)));
        });
        frame.response.track(Target::new("frame"));
    });
    assert_eq!(hits(&app, app.find("Content").center()), ["content", "frame"].map(id));
}

/// A `Ui` at `place` with the target `key` in it.
fn cell(ui: &mut Ui, place: egui::Rect, key: &str) -> egui::Response {
    let fill = |ui: &mut Ui| ui.allocate_rect(place, Sense::hover()).track(Target::new(key));
    ui.scope_builder(UiBuilder::new().max_rect(place), fill).response
}

#[test]
fn only_a_frame_adopts_and_only_the_uis_that_come_right_before_it() {
    const SMALL: egui::Rect = egui::Rect { min: pos2(20.0, 20.0), max: pos2(80.0, 80.0) };
    const LARGE: egui::Rect = egui::Rect { min: Pos2::ZERO, max: pos2(200.0, 200.0) };
    let layouts: [(fn(&mut Ui), bool); 7] = [
        (|ui| _ = (cell(ui, SMALL, "inner"), blank(ui, LARGE).track(Target::new("outer"))), true),
        (|ui| _ = (blank(ui, LARGE).track(Target::new("outer")), cell(ui, SMALL, "inner")), false),
        (
            |ui| {
                blank(ui, rect(0.0, 0.0, 5.0, 5.0)).track(Target::new("outer").rect(LARGE));
                cell(ui, SMALL, "inner");
            },
            false,
        ),
        (
            |ui| {
                let outer = blank(ui, rect(0.0, 0.0, 5.0, 5.0));
                outer.union(cell(ui, SMALL, "inner")).track(Target::new("outer"));
            },
            true,
        ),
        (
            |ui| {
                _ = (
                    cell(ui, SMALL, "inner"),
                    cell(ui, LARGE, "other").track(Target::new("outer")),
                );
            },
            false,
        ),
        (
            |ui| {
                cell(ui, SMALL, "inner");
                cell(ui, SMALL.expand(5.0), "other");
                blank(ui, LARGE).track(Target::new("outer"));
            },
            false,
        ),
        (
            |ui| {
                cell(ui, SMALL, "inner");
                cell(ui, LARGE.translate(vec2(300.0, 0.0)), "other");
                blank(ui, LARGE).track(Target::new("outer"));
            },
            false,
        ),
    ];
    for (number, (layout, adopts)) in layouts.into_iter().enumerate() {
        let mut app = Driver::new((), move |ui, ()| layout(ui));
        app.move_to(CARD);
        let entered = targets(&app.take_events(), EventKind::Enter);
        assert_eq!(entered == ["outer", "inner"].map(id), adopts, "layout {number}: {entered:?}");
    }
}

#[test]
fn containers_whose_ids_clash_in_a_ring_are_still_hit() {
    fn nest(ui: &mut Ui, keys: &[&str]) {
        match keys {
            [] => _ = ui.label("Core").track(Target::new("core")),
            [key, rest @ ..] => _ = Target::new(key).show(ui, |ui| nest(ui, rest)),
        }
    }
    let mut app = Driver::new((), |ui, ()| nest(ui, &["a", "b", "c", "a", "d", "e", "f"]));
    app.move_to(app.find("Core").center());
    assert!(app.ctx.target_response(id("core")).hovered());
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

#[test]
fn a_tracked_frame_is_the_parent_of_a_scene_that_looks_far_away() {
    let mut app = Driver::new(rect(5000.0, 5000.0, 5500.0, 5500.0), |ui, view| {
        let node = |ui: &mut Ui| {
            blank(ui, rect(5200.0, 5200.0, 5300.0, 5300.0)).track(Target::new("node"))
        };
        ui.group(|ui| egui::Scene::new().show(ui, view, node)).response.track(Target::new("frame"));
    });
    app.move_to(pos2(500.0, 500.0));
    assert_eq!(targets(&app.take_events(), EventKind::Enter), ["frame", "node"].map(id));
}

/// Whether a target that appears at the resting pointer 0 is entered in the frame in which `actions` come.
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

#[test]
fn a_tracked_ui_does_not_adopt_the_sibling_beneath_it() {
    let mut app = Driver::new((), |ui, ()| {
        cell(ui, rect(20.0, 20.0, 80.0, 80.0), "beneath");
        let place = UiBuilder::new().max_rect(rect(0.0, 0.0, 200.0, 200.0));
        let fill = |ui: &mut Ui| ui.allocate_response(vec2(200.0, 200.0), Sense::hover());
        ui.scope_builder(place, fill).response.track(Target::new("cover"));
    });
    app.move_to(CARD);
    assert_eq!(targets(&app.take_events(), EventKind::Enter), [id("cover")]);
}
