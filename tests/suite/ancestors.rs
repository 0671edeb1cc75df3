//! Which target is another's parent, and which lies on top.

use egui::{Frame, Id, Pos2, Sense, Ui, UiBuilder, pos2, vec2};
use egui_pointer::{prelude::*, testing::Driver};

use crate::common::*;
use crate::hits::{hits, shapes};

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
