//! The keyboard and screen readers.

use egui::{
    Key::{self, ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Enter, Escape, Space, Tab},
    Role, ScrollArea,
    accesskit::{self, Action, Live},
    vec2,
};
use egui_pointer::{CancelReason, DragStage, PointerId, prelude::*, testing::Driver};

use crate::{collections, common::*};

fn tree<'a, S>(app: &'a Driver<'_, S>) -> &'a [(accesskit::NodeId, accesskit::Node)] {
    &app.output.platform_output.accesskit_update.as_ref().unwrap().nodes
}

fn spoken<S>(app: &Driver<'_, S>) -> String {
    let region = tree(app)
        .iter()
        .find(|(_, node)| node.role() == Role::Status && node.live() == Some(Live::Polite));
    region.and_then(|(_, node)| node.label()).unwrap_or_default().to_owned()
}

#[test]
fn tab_reaches_each_target_once_and_a_collection_once() {
    let mut app = Driver::new(Vec::new(), |ui, focused| {
        let mut responses = vec![
            ("label", ui.label("Label").track(Target::new("label").click())),
            ("passive", ui.label("Passive").track(Target::new("passive"))),
            ("button", ui.button("Button").track(Target::new("button").drag(|| 1))),
            ("off", ui.label("Off").track(Target::new("off").click().disabled(true))),
            (
                "container",
                Target::new("container").movable().show(ui, |ui| ui.label("Container")).target,
            ),
        ];
        let group = Sortable::new(ui, "list");
        group.list(ui, (), &mut ["A", "B"], |ui, row| ui.label(*row));
        responses.extend(["A", "B"].map(|row| (row, ui.target_response(group.target_id(&row)))));
        let mut shapes = blank(ui, ui.max_rect()).track_shapes();
        responses.push(("dot", shapes.add(Target::new("dot").circle(ZONE, 5.0).click())));
        responses.push((
            "keen dot",
            shapes.add(Target::new("keen").circle(NOWHERE, 5.0).click().focusable(true)),
        ));
        *focused = responses
            .into_iter()
            .filter_map(|(name, response)| response.has_focus().then_some(name))
            .collect();
    });
    let plain = app.output.shapes.len();
    for expected in ["label", "button", "container", "A", "keen dot"] {
        app.key(Tab);
        assert_eq!(app.state, [expected]);
        assert_eq!(app.output.shapes.len(), plain + 1, "a ring shows");
    }
    app.click(egui::pos2(500.0, 900.0));
    assert!(app.state.is_empty());
}

#[test]
fn enter_clicks_and_space_carries_to_a_zone() {
    let mut app = card_and_zone();
    keys(&mut app, &[Tab, Enter]);
    let events = app.take_events();
    assert!(events.iter().all(|event| event.pointer == PointerId::Keyboard));
    let kinds: Vec<_> = events.iter().map(|event| format!("{:?}", event.kind)).collect();
    assert_eq!(kinds.join(" "), "Enter Over Down Click Up Out Leave");

    keys(&mut app, &[Space, ArrowLeft, ArrowRight]);
    assert!(
        rect(300.0, 0.0, 400.0, 100.0).contains_rect(app.find("Card")),
        "the preview is in the zone"
    );
    keys(&mut app, &[Escape, Space, ArrowRight, Enter]);
    let events = app.take_events();
    assert_eq!(
        outcomes(&events),
        [Outcome::Cancelled(CancelReason::Escape), Outcome::Dropped(Some(id("zone")))]
    );
    assert_eq!(targets(&events, EventKind::Click), []);
    assert!(app.ctx.target_response(id("card")).has_focus());
}

#[test]
fn a_focused_text_field_keeps_its_keys() {
    let mut app = Driver::new(vec![(1, "one".to_owned()), (2, "two".to_owned())], |ui, rows| {
        _ = sortable(ui, "rows", rows, |ui, (_, text)| ui.text_edit_singleline(text));
    });
    app.click(app.find("one").right_center());
    app.take_events();
    app.input.events.push(egui::Event::Text(" ".to_owned()));
    keys(&mut app, &[Space, ArrowDown, Space]);
    assert_eq!(app.state[0], (1, "one ".to_owned()));
    assert!(app.take_events().is_empty());
}

#[test]
fn rows_of_any_height_step_one_slot_a_key_and_are_announced() {
    let rows = vec![("A", 30.0), ("B", 450.0), ("C", 30.0), ("D", 700.0), ("E", 30.0)];
    let mut app = Driver::new(rows, |ui, rows| {
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            sortable(ui, "rows", rows, |ui, (name, height)| {
                (ui.set_min_size(vec2(100.0, *height)), ui.label(*name))
            })
        });
    });
    app.ctx.enable_accesskit();
    keys(&mut app, &[Tab, End]);
    let view = rect(0.0, 0.0, 200.0, 300.0);
    let steps = [
        (Space, "Lifted E. Arrow keys move it, Space drops it, Escape cancels."),
        (ArrowUp, "E is at position 4 of 5 in list."),
        (ArrowUp, "E is at position 3 of 5 in list."),
        (Space, "Dropped E at position 3 of 5 in list."),
    ];
    for (key, words) in steps {
        app.key(key);
        app.wait(0.3);
        assert_eq!(spoken(&app), words);
        assert!(view.contains_rect(app.find("E")), "after {key:?} it is at {:?}", app.find("E"));
    }
    assert_eq!(app.state[2].0, "E");
    keys(&mut app, &[Space, ArrowDown, Escape]);
    assert_eq!(
        (spoken(&app).as_str(), app.state[2].0),
        ("Cancelled. E is back where it was.", "E")
    );
}

#[test]
fn keys_in_quick_succession_lose_no_step() {
    for frames in [0, 1] {
        let mut app = collections::long_list(6, |list| list);
        app.key(Tab);
        for key in [Space, ArrowDown, ArrowDown, Space] {
            app.queue(|app| app.key(key));
            app.frames(frames);
        }
        app.frames(8);
        assert_eq!(app.state.0, [1, 2, 0, 3, 4, 5]);
    }
}

#[test]
fn arrows_go_on_to_other_lists_and_zones() {
    let mut app =
        Driver::new(([vec!["A", "B"], vec![], vec!["X", "Y"]], 0), |ui, (lists, binned)| {
            let group = Sortable::new(ui, "board");
            ui.columns(4, |uis| {
                (0..3).for_each(|n| {
                    _ = group.list(&mut uis[n], n, &mut lists[n], |ui, name| ui.label(*name));
                });
                *binned += usize::from(
                    uis[3].label("Bin").track(Target::new("bin")).take_items(&group).is_some(),
                );
            });
            group.finish().iter().for_each(|moved| _ = moved.apply(lists));
        });
    keys(&mut app, &[Tab, Space, ArrowRight, ArrowDown, ArrowRight, ArrowDown, Space]);
    assert_eq!(app.state.0, [vec!["B"], vec![], vec!["X", "A", "Y"]]);
    keys(&mut app, &[Space, ArrowLeft, Space]);
    assert_eq!(app.state.0, [vec!["B"], vec!["A"], vec!["X", "Y"]]);
    keys(&mut app, &[Space, ArrowRight, ArrowRight, Space]);
    assert_eq!(app.state, ([vec!["B"], vec!["A"], vec!["X", "Y"]], 1));
}

#[test]
fn keys_reach_the_far_end_of_a_virtual_list() {
    let mut app = collections::long_list(100_000, collections::virtual_rows);
    keys(&mut app, &[Tab, End, Space]);
    keys(&mut app, &[ArrowUp; 40]);
    app.key(Space);
    assert_eq!(app.state.0[99_959], 99_999);
}

#[test]
#[cfg(feature = "table")]
fn keys_reach_the_far_end_of_a_table() {
    let mut app = collections::table(1000, collections::virtual_rows);
    keys(&mut app, &[Tab, End, Space]);
    keys(&mut app, &[ArrowUp; 40]);
    app.key(Space);
    assert_eq!(app.state[959], 999);
}

#[test]
fn keys_move_by_lines_in_a_grid() {
    let mut app = collections::grid();
    keys(&mut app, &[Tab, ArrowRight, Space, ArrowDown, ArrowRight, Space]);
    assert_eq!(app.state, [0, 2, 3, 4, 5, 1, 6, 7]);
}

#[test]
fn a_screen_reader_finds_names_and_roles_and_can_act() {
    let mut app = Driver::new((), |ui, ()| {
        ui.group(|ui| ui.label("Invoice")).response.track(Target::new("card").drag(|| 1_u32));
        ui.label("Icon").track(Target::new("bin").click().label("Trash")).accept::<u32>();
        sortable(ui, "list", &mut vec!["First", "Second"], |ui, row| ui.label(*row));
    });
    app.ctx.enable_accesskit();
    app.ctx.set_drag_words(|said| {
        format!("{}/{}/{:?}", said.stage == DragStage::Lifted, said.item, said.zone)
    });
    app.frames(2);
    let node = |app: &Driver<'_, ()>, role, name| {
        tree(app)
            .iter()
            .find(|(_, node)| (node.role(), node.label()) == (role, Some(name)))
            .map(|(id, _)| *id)
            .expect(name)
    };
    _ = (node(&app, Role::List, "list"), node(&app, Role::ListItem, "Second"));
    let click = |app: &mut Driver<'_, ()>, name| {
        let request = accesskit::ActionRequest {
            action: Action::Click,
            target_tree: accesskit::TreeId::ROOT,
            target_node: node(app, Role::Button, name),
            data: None,
        };
        app.send(egui::Event::AccessKitActionRequest(request));
    };
    click(&mut app, "Trash");
    assert_eq!(targets(&app.take_events(), EventKind::Click), [id("bin")]);
    click(&mut app, "Invoice");
    assert_eq!(spoken(&app), "true/Invoice/None");
    keys(&mut app, &[ArrowDown]);
    assert_eq!(spoken(&app), "false/Invoice/Some(\"Trash\")");
    keys(&mut app, &[Space]);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Dropped(Some(id("bin")))]);
}

/// Lifts a card at the origin, presses `arrows`, and tells which of the zones it is then over.
fn zone_after(zones: &'static [(&'static str, [f32; 4])], arrows: &[Key]) -> Option<egui::Id> {
    let mut app = Driver::new((), move |ui, ()| {
        for (key, [left, top, right, bottom]) in zones {
            blank(ui, rect(*left, *top, *right, *bottom)).track(Target::new(key)).accept::<u32>();
        }
        card(ui);
    });
    keys(&mut app, &[Tab, Space]);
    keys(&mut app, arrows);
    app.ctx.drags()[0].over
}

#[test]
fn an_arrow_prefers_the_zone_straight_ahead_to_a_slightly_nearer_one_aside() {
    const NEAR: &[(&str, [f32; 4])] =
        &[("ahead", [400.0, 0.0, 500.0, 50.0]), ("aside", [250.0, 100.0, 300.0, 150.0])];
    const FAR: &[(&str, [f32; 4])] =
        &[("ahead", [600.0, 0.0, 700.0, 50.0]), ("aside", [250.0, 100.0, 300.0, 150.0])];
    assert_eq!(zone_after(NEAR, &[ArrowRight]), Some(id("ahead")));
    assert_eq!(zone_after(FAR, &[ArrowRight]), Some(id("aside")));
    assert_eq!(zone_after(NEAR, &[ArrowRight, ArrowUp]), Some(id("ahead")));
}

#[test]
fn an_arrow_with_nothing_ahead_steps_out_to_the_nearest_zone_around() {
    const NESTED: &[(&str, [f32; 4])] = &[
        ("outer", [200.0, 0.0, 900.0, 900.0]),
        ("middle", [300.0, 0.0, 800.0, 800.0]),
        ("inner", [400.0, 0.0, 700.0, 700.0]),
    ];
    assert_eq!(zone_after(NESTED, &[ArrowRight; 3]), Some(id("inner")));
    assert_eq!(zone_after(NESTED, &[ArrowRight; 4]), Some(id("middle")));
}

#[test]
fn a_lifted_card_is_no_zone_for_itself_and_reaches_one_that_is_partly_covered() {
    let mut app = Driver::new((), |ui, ()| {
        _ = (card(ui).accept::<u32>(), zone(ui));
        blank(ui, rect(290.0, 0.0, 320.0, 20.0)).track(Target::new("lid"));
    });
    keys(&mut app, &[Tab, Space]);
    assert_eq!(app.ctx.drags()[0].over, None);
    keys(&mut app, &[ArrowRight, Space]);
    assert_eq!(targets(&app.take_events(), EventKind::DragDrop), [id("zone")]);
}

#[test]
fn enter_clicks_the_middle_of_its_target() {
    let mut app = card_and_zone();
    keys(&mut app, &[Tab, Enter]);
    let click = app.take_events().into_iter().find(|event| event.kind == EventKind::Click);
    assert_eq!(click.unwrap().pos, CARD);
}

#[test]
fn a_nudge_is_in_the_scene_s_points_at_any_zoom() {
    let mut view = rect(0.0, 0.0, 2000.0, 2000.0);
    let mut app = Driver::new(vec2(0.0, 0.0), move |ui, moved| {
        egui::Scene::new().show(ui, &mut view, |ui| {
            let place = rect(100.0, 100.0, 200.0, 200.0).translate(*moved);
            let node = ui.interact(place, egui::Id::unique("node"), egui::Sense::hover());
            *moved += node.track(Target::new("node").movable()).drag_delta();
        });
    });
    // The first stop is the scene itself.
    keys(&mut app, &[Tab, Tab, Space, ArrowRight, Space]);
    assert_near(app.state, [8.0, 0.0], 0.01);
}

#[test]
fn a_card_carried_to_a_zone_lies_within_it() {
    let mut app = Driver::new((), |ui, ()| {
        blank(ui, rect(0.0, 500.0, 100.0, 600.0)).track(Target::new("card").drag(|| 7_u32));
        blank(ui, rect(300.0, 200.0, 600.0, 550.0)).track(Target::new("zone")).accept::<u32>();
    });
    keys(&mut app, &[Tab, Space, ArrowRight]);
    assert_eq!(app.ctx.drags()[0].pos, Some(egui::pos2(300.0, 450.0)));
}

/// Two focusable dots, on a canvas that the app pans. The state has the first dot and the view.
fn panned_dots(zoom: f32, is_scene: bool) -> Driver<'static, (egui::Rect, egui::Rect)> {
    let view = rect(0.0, 0.0, 1000.0 / zoom, 1000.0 / zoom);
    Driver::new((rect(100.0, 100.0, 120.0, 120.0), view), move |ui, (dot, view)| {
        let mut show = |canvas: &egui::Response, camera: egui::Vec2| {
            let mut shapes = canvas.track_shapes();
            let near = Target::new("near").rect(dot.translate(-camera)).movable();
            *dot = dot.translate(shapes.add(near.focusable(true)).drag_delta());
            let far = rect(3000.0, 50.0, 3020.0, 70.0).translate(-camera);
            shapes.add(Target::new("far").rect(far).click().focusable(true));
        };
        if is_scene {
            let scene = egui::Scene::new().zoom_range(0.1..=4.0).show(ui, view, |ui| {
                show(&blank(ui, rect(0.0, 0.0, 4000.0, 4000.0)), egui::Vec2::ZERO);
            });
            *view = view.translate(scene.response.edge_pan());
        } else {
            let canvas = blank(ui, rect(0.0, 0.0, 1000.0, 1000.0));
            *view = view.translate(canvas.edge_pan());
            show(&canvas, view.min.to_vec2());
        }
    })
}

#[test]
fn a_canvas_pans_to_where_the_keyboard_takes_a_shape_or_the_focus() {
    for (zoom, is_scene, pause) in
        [(1.0, false, 1), (1.0, false, 4), (1.0, true, 1), (2.0, true, 1), (2.0, true, 4)]
    {
        let mut app = panned_dots(zoom, is_scene);
        app.ctx.focus_target(id("near"));
        app.frames(3);
        app.key(Space);
        for _ in 0..150 {
            app.queue(|app| app.key(ArrowRight));
            app.frames(pause);
        }
        app.wait(0.2);
        app.key(Space);
        assert_near(app.state.0.min, [1300.0, 100.0], 0.1);
        assert_near(app.state.1.right_top(), [1320.0, 0.0], 1.0);
        keys(&mut app, &[&[Space], &[ArrowRight; 130][..], &[egui::Key::Escape]].concat());
        app.wait(0.2);
        assert_near(app.state.1.left_top(), [1300.0, 0.0], 1.0);
        app.key(Tab);
        app.wait(0.2);
        assert_near(app.state.1.right_top(), [3020.0, 0.0], 1.0);
        assert!(is_idle(&app));
    }
}
