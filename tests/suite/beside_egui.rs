//! Targets among untracked egui widgets and containers.

use egui::{Area, Id, Key, Popup, Rect, Scene, ScrollArea, Sense, Ui, Vec2, pos2, vec2};
use egui_pointer::{CancelReason, prelude::*, testing::Driver};

use crate::{common::*, native_widgets::form_card};

fn check_only_the_card_moves(show: fn(&mut Ui, &mut Rect, &mut dyn FnMut(&mut Ui))) {
    let mut app = Driver::new(rect(0.0, 0.0, 1000.0, 1000.0), move |ui, scene| {
        show(ui, scene, &mut |ui| {
            ui.add_space(200.0);
            form_card().show(ui, |ui| ui.label("Card"));
            ui.label("Marker");
            ui.allocate_space(vec2(200.0, 200.0));
        });
    });
    app.wait(0.5);
    let (card, marker) = (app.find("Card").center(), app.find("Marker").center());
    app.drag(card, card + vec2(0.0, 40.0));
    app.wait(0.5);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Missed]);
    assert_eq!(app.find("Marker").center(), marker);

    let background = marker + vec2(60.0, 60.0);
    app.lift(background, background - vec2(0.0, 40.0));
    assert!(app.find("Marker").center().y < marker.y - 20.0);
}

#[test]
fn only_the_card_moves_in_an_area() {
    check_only_the_card_moves(|ui, _, body| {
        _ = Area::new(Id::unique("area")).default_pos([100.0, 100.0]).show(ui, body);
    });
}

#[test]
fn only_the_card_moves_in_a_window() {
    check_only_the_card_moves(|ui, _, body| {
        _ = egui::Window::new("Window").title_bar(false).default_pos([100.0, 100.0]).show(ui, body);
    });
}

#[test]
fn only_the_card_moves_in_a_scroll_area() {
    check_only_the_card_moves(|ui, _, body| {
        let source = egui::scroll_area::ScrollSource {
            drag: egui::scroll_area::DragScroll::Always,
            ..Default::default()
        };
        ScrollArea::vertical().max_height(350.0).scroll_source(source).show(ui, body);
    });
}

#[test]
fn only_the_card_moves_in_a_scene() {
    check_only_the_card_moves(|ui, scene, body| {
        _ = Scene::new().show(ui, scene, |ui| ui.indent("indent", body));
    });
}

/// Returns how many events the zone got.
fn events_under(cover: fn(&mut Ui)) -> usize {
    let mut app = Driver::new(false, move |ui, is_covered| {
        _ = (card(ui), zone(ui));
        if *is_covered {
            cover(ui);
        }
    });
    app.lift(CARD, NOWHERE);
    app.state = true;
    app.wait(0.3);
    app.move_to(ZONE);
    app.release(Primary);
    app.click(ZONE);
    app.take_events().iter().filter(|event| event.target == id("zone")).count()
}

#[test]
fn windows_popups_and_modals_cover_a_zone() {
    assert_eq!(
        events_under(|ui| _ = egui::Window::new("Cover")
            .fixed_pos([280.0, 0.0])
            .show(ui, |ui| ui.allocate_space(vec2(150.0, 150.0)))),
        0
    );
    assert_eq!(
        events_under(|ui| _ =
            Popup::new(Id::unique("popup"), ui.ctx().clone(), pos2(280.0, 0.0), ui.layer_id())
                .show(|ui| ui.allocate_space(vec2(150.0, 150.0)))),
        0
    );
    assert_eq!(
        events_under(|ui| _ =
            egui::Modal::new(Id::unique("modal")).show(ui, |ui| ui.label("Far from the zone"))),
        0
    );
}

#[test]
fn a_tooltip_covers_nothing() {
    let tooltip = |ui: &mut Ui| {
        _ = egui::Tooltip::always_open(
            ui.ctx().clone(),
            ui.layer_id(),
            Id::unique("tip"),
            pos2(280.0, 0.0),
        )
        .show(|ui| ui.allocate_space(vec2(150.0, 150.0)));
    };
    assert_eq!(events_under(tooltip), events_under(|_| {}));
    assert!(events_under(|_| {}) > 5);
}

#[test]
fn a_card_in_a_zoomed_scene_keeps_its_grab_point() {
    let mut app = Driver::new(Vec2::ZERO, |ui, moved| {
        Scene::new().zoom_range(0.1..=4.0).show(
            ui,
            &mut rect(-200.0, -200.0, 300.0, 300.0),
            |ui| {
                *moved += form_card().show(ui, |ui| ui.label("Scene card")).drag_delta();
            },
        );
    });
    let before = app.find("Scene card");
    let corner = app.ctx.target_rect(id("card")).unwrap().min;
    assert_near(corner, [400.0, 400.0], 0.1);
    let grab = corner + Vec2::splat(5.0);
    app.lift(grab, grab + vec2(80.0, 0.0));

    assert_near(app.state, [40.0, 0.0], 0.01);
    assert_near(app.ctx.drags()[0].grab_offset, [2.5, 2.5], 0.01);
    let preview = app.find("Scene card");
    assert_near(preview.min, before.min + vec2(80.0, 0.0), 0.6);
    assert_near(preview.size(), before.size(), 0.1);
    let last = app.take_events().into_iter().rfind(|event| event.kind == EventKind::Drag).unwrap();
    assert_near(last.local_pos, [42.5, 2.5], 0.01);
}

#[test]
fn escape_reaches_the_app_unless_it_ends_a_drag() {
    let mut app = Driver::new(0, |ui, escapes| {
        *escapes += u32::from(ui.input(|input| input.key_pressed(Key::Escape)));
        card(ui);
    });
    app.lift(CARD, NOWHERE);
    app.key(Key::Escape);
    assert_eq!(app.state, 0);
    app.key(Key::Escape);
    assert_eq!(app.state, 1);

    // In the very frame in which the drag starts, when the machine must wait.
    app.release(Primary);
    app.queue(|app| {
        app.lift(CARD, NOWHERE);
        app.key(Key::Escape);
    });
    app.frames(4);
    assert_eq!(app.state, 1);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Cancelled(CancelReason::Escape); 2]);
}

#[test]
fn the_source_learns_the_outcome() {
    let mut app = Driver::new(Vec::new(), |ui, outcomes| {
        outcomes.extend(card(ui).drag_ended());
        zone(ui);
    });
    app.drag(CARD, ZONE);
    app.drag(CARD, NOWHERE);
    app.lift(CARD, ZONE);
    app.key(Key::Escape);
    assert_eq!(
        app.state,
        [
            Outcome::Dropped(Some(id("zone"))),
            Outcome::Missed,
            Outcome::Cancelled(CancelReason::Escape)
        ]
    );
}

#[test]
fn an_open_section_stays_open_when_its_card_moves() {
    let mut app =
        Driver::new((0, Vec::new()), |ui, (column, was_open): &mut (usize, Vec<bool>)| {
            ui.columns(2, |uis| {
                let section = form_card().show(&mut uis[*column], |ui| {
                    ui.label("Title");
                    ui.collapsing("Section", |ui| ui.label("Inside"))
                });
                was_open.push(section.inner.fully_open());
                if section.drag_ended().is_some() {
                    *column = 1;
                }
            });
        });
    app.click(app.find("Section").center());
    app.wait(0.5);
    app.state.1.clear();
    app.drag(app.find("Title").center(), NOWHERE);
    assert_eq!(app.state.0, 1);
    assert!(app.state.1.iter().all(|open| *open));
    assert!(!has_clash_warning(&app));
}

fn has_clash_warning<S>(app: &Driver<'_, S>) -> bool {
    app.output.shapes.iter().any(|painted| matches!(&painted.shape, egui::Shape::Text(text) if text.galley.text().contains("use of")))
}

#[test]
fn a_second_pass_gives_no_second_click_and_loses_no_drag() {
    for grid_first in [true, false] {
        let mut app = Driver::new((0, 0, 0), move |ui, (grids, clicks, drops)| {
            let grid = |ui: &mut Ui| _ = egui::Grid::new(*grids).show(ui, |ui| ui.label("New"));
            if grid_first {
                grid(ui);
            }
            *clicks += u32::from(card(ui).clicked());
            *drops += zone(ui).drops::<u32>().count();
            if !grid_first {
                grid(ui);
            }
        });
        let with_new_grid =
            |app: &mut Driver<'_, (u32, u32, usize)>,
             gesture: &dyn Fn(&mut Driver<'_, (u32, u32, usize)>)| {
                app.state.0 += 1;
                app.queue(gesture);
                app.frames(1);
                assert_eq!(app.output.platform_output.num_completed_passes, 2);
                app.frames(3);
            };
        with_new_grid(&mut app, &|app| app.click(CARD));
        with_new_grid(&mut app, &|app| app.lift(CARD, ZONE));
        assert!(app.find("Card").center().x > 200.0, "the preview follows");
        with_new_grid(&mut app, &|app| app.release(Primary));
        assert_eq!((app.state.1, app.state.2), (1, 1));
    }
}

#[test]
fn faulty_targets_leave_the_others_working() {
    let mut app = Driver::new((), |ui, ()| {
        _ = (card(ui), zone(ui));
        let twin = |ui: &mut Ui| _ = Target::new("twin").click().show(ui, |ui| ui.label("Twin"));
        Area::new(Id::unique("one")).fixed_pos([500.0, 500.0]).show(ui, twin);
        Area::new(Id::unique("two")).fixed_pos([600.0, 500.0]).show(ui, twin);
        let mut shapes = blank(ui, ui.max_rect()).track_shapes();
        for (n, bad) in [Rect::NAN, Rect::NOTHING, Rect::EVERYTHING, rect(400.0, 100.0, 0.0, 0.0)]
            .into_iter()
            .enumerate()
        {
            shapes.add(Target::new(("bad", n)).rect(bad).click()).accept::<u32>();
        }
        for (own, parent) in [("hen", "egg"), ("egg", "hen"), ("self", "self")] {
            shapes.add(
                Target::new(own).rect(rect(0.0, 200.0, 100.0, 300.0)).parent(id(parent)).click(),
            );
        }
    });
    app.click(pos2(505.0, 505.0));
    app.click(pos2(50.0, 250.0));
    app.lift(CARD, pos2(50.0, 250.0));
    app.move_to(ZONE);
    app.release(Primary);
    let events = app.take_events();
    assert_eq!(targets(&events, EventKind::Click), [id("twin"), id("self")]);
    assert_eq!(outcomes(&events), [Outcome::Dropped(Some(id("zone")))]);
    assert_eq!(has_clash_warning(&app), cfg!(debug_assertions));
}

#[test]
fn a_toolbar_button_keeps_the_selection_and_a_canvas_clears_it() {
    let mut app = Driver::new((), |ui, ()| {
        _ = ui.button("Delete");
        let canvas = ui.allocate_response(vec2(500.0, 500.0), Sense::click_and_drag());
        canvas.track_shapes().add(Target::new("dot").circle(pos2(200.0, 200.0), 10.0).select());
    });
    app.click(pos2(200.0, 200.0));
    app.click(app.find("Delete").center());
    assert_eq!(app.ctx.selected_target(), Some(id("dot")));
    app.click(pos2(300.0, 300.0));
    assert_eq!(app.ctx.selected_target(), None);
}

#[test]
fn the_background_of_a_scene_clears_the_selection() {
    let mut app = Driver::new(rect(0.0, 0.0, 1000.0, 1000.0), |ui, view| {
        Scene::new().show(ui, view, |ui| ui.label("Node").track(Target::new("node").select()));
    });
    app.click(app.find("Node").center());
    assert_eq!(app.ctx.selected_target(), Some(id("node")));
    app.click(NOWHERE);
    assert_eq!(app.ctx.selected_target(), None);
}

#[test]
fn an_area_that_travels_with_its_source_does_not_hide_the_zone() {
    let mut app = Driver::new(pos2(20.0, 20.0), |ui, corner| {
        zone(ui);
        let note = Area::new(Id::unique("note")).fixed_pos(*corner).show(ui, |ui| {
            let note = ui.allocate_response(Vec2::splat(60.0), Sense::hover());
            note.track(Target::new("note").drag(|| 7_u32).no_preview()).drag_delta()
        });
        *corner += note.inner;
    });
    app.drag(CARD, ZONE);
    assert_eq!(targets(&app.take_events(), EventKind::DragDrop), [id("zone")]);
}
