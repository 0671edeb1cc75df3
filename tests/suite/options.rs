//! What an app can tune, and the warnings about calls that can do nothing.

use egui::{
    Key, KeyboardShortcut, Modifiers, Pos2, Rect, Scene, ScrollArea, Sense, TouchPhase, Ui, Vec2,
    pos2, vec2,
};
use egui_pointer::{AutoScroll, prelude::*, testing::Driver};

use crate::{collections::long_list, common::*};

/// How far an area of 400 points scrolls for a drag that is held `inside` its lower edge.
fn scrolled(
    inside: f32,
    [context, source, area]: [Option<AutoScroll>; 3],
    by: egui::scroll_area::ScrollSource,
) -> f32 {
    let mut app = Driver::new(0.0, move |ui, offset| {
        let output = ScrollArea::vertical().max_height(400.0).scroll_source(by).show(ui, |ui| {
            ui.label("Source").track(
                source.into_iter().fold(Target::new("source").movable(), Target::auto_scroll),
            );
            ui.allocate_space(vec2(100.0, 3000.0));
        });
        if let Some(setting) = area {
            ui.set_auto_scroll(output.id, setting);
        }
        *offset = output.state.clamped_offset().y;
    });
    app.ctx.pointer_options_mut(|options| options.auto_scroll = context.unwrap_or_default());
    app.wait(0.3);
    app.lift(app.find("Source").center(), pos2(30.0, 400.0 - inside));
    app.wait(1.0);
    app.state
}

#[test]
fn auto_scroll_is_tuned_for_the_context_a_source_or_an_area() {
    let (off, wide, all) = (
        Some(AutoScroll::OFF),
        Some(AutoScroll::default().with_band(80.0)),
        egui::scroll_area::ScrollSource::default(),
    );
    for (inside, settings, scrolls) in [
        (40.0, [None; 3], true),
        (60.0, [None; 3], false),
        (10.0, [off, None, None], false),
        (10.0, [None, off, wide], false),
        (10.0, [None, wide, off], false),
        (60.0, [wide, None, None], true),
        (60.0, [off, wide, None], true),
        (60.0, [off, None, wide], true),
    ] {
        assert_eq!(scrolled(inside, settings, all) > 0.0, scrolls, "{inside} {settings:?}");
    }
    let slow = scrolled(0.0, [Some(AutoScroll::default().with_speed(90.0)), None, None], all);
    assert_near([slow * 10.0, 0.0], [scrolled(0.0, [None; 3], all), 0.0], 1.0);
    assert_eq!(scrolled(5.0, [None; 3], egui::scroll_area::ScrollSource::NONE), 0.0);
}

#[test]
fn a_source_at_its_bounds_is_not_scrolled_out_of_sight() {
    let mut app = Driver::new((vec2(50.0, 50.0), 0.0), |ui, (node, offset)| {
        let area = ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            let canvas = ui.allocate_response(vec2(300.0, 3000.0), Sense::hover());
            let bounds = Rect::from_min_size(canvas.rect.min, vec2(300.0, 600.0));
            *node += canvas
                .track_shapes()
                .add(
                    Target::new("node")
                        .circle(canvas.rect.min + *node, 10.0)
                        .movable()
                        .bounds(bounds),
                )
                .drag_delta();
        });
        *offset = area.state.clamped_offset().y;
    });
    app.lift(CARD, pos2(50.0, 390.0));
    app.wait(2.0);
    assert_eq!(app.state.0.y, 590.0);
    assert!((200.0..220.0).contains(&app.state.1) && is_idle(&app), "{}", app.state.1);
}

#[test]
fn only_the_scene_pans_and_only_within_its_band() {
    for (inside, calls, pans) in [(10.0, true, true), (30.0, true, false), (10.0, false, false)] {
        let start = rect(0.0, 0.0, 1000.0, 1000.0);
        let mut app = Driver::new((start, Vec2::ZERO), move |ui, (view, others)| {
            let page = ScrollArea::vertical().show(ui, |ui| {
                let scene = ui.allocate_ui(vec2(980.0, 1000.0), |ui| {
                    Scene::new().show(ui, view, |ui| {
                        *others += ui.input(egui::InputState::smooth_scroll_delta);
                        card(ui);
                    })
                });
                if calls {
                    *view = view.translate(scene.inner.response.edge_pan());
                }
                ui.allocate_space(vec2(10.0, 2000.0));
            });
            *others += page.state.clamped_offset();
        });
        app.lift(CARD, pos2(500.0, 1000.0 - inside));
        app.wait(1.0);
        assert_eq!(
            (app.state.0.top() > 100.0, app.state.0 == start, app.state.1),
            (pans, !pans, Vec2::ZERO)
        );
    }
}

#[test]
fn a_canvas_with_its_own_camera_keeps_the_shape_under_the_pointer() {
    let mut app = Driver::new((CARD, Vec2::ZERO), |ui, (node, camera): &mut (Pos2, Vec2)| {
        let canvas = ui.allocate_response(vec2(400.0, 400.0), Sense::hover());
        *camera += canvas.edge_pan();
        *node += canvas
            .track_shapes()
            .add(Target::new("node").circle(*node - *camera, 10.0).movable())
            .drag_delta();
    });
    app.lift(CARD, pos2(395.0, 200.0));
    app.wait(1.0);
    assert!(app.state.1.x > 400.0 && app.state.1.y == 0.0);
    assert_near(app.state.0 - app.state.1, [395.0, 200.0], 0.01);
}

#[test]
fn the_hold_time_and_the_folder_delay_can_be_set() {
    let mut app = long_list(50, |list| list);
    app.ctx.pointer_options_mut(|options| options.hold_time = 0.5);
    for (seconds, drags) in [(0.3, 0), (0.6, 1)] {
        let from = app.find("Row 5").center();
        app.touch(1, TouchPhase::Start, from);
        app.wait(seconds);
        app.touch(1, TouchPhase::Move, from + vec2(30.0, 0.0));
        assert_eq!(app.ctx.drags().len(), drags);
        app.touch(1, TouchPhase::End, from + vec2(30.0, 0.0));
    }

    let mut app = Driver::new(nodes("A F[B]"), |ui, nodes| {
        _ = List::new((), nodes)
            .show_tree(&Sortable::new(ui, "tree"), ui, |ui, node| ui.label(&node.name));
    });
    app.ctx.pointer_options_mut(|options| options.folder_delay = 1.5);
    app.lift(app.find("A").center(), app.find("F").center());
    for is_open in [false, true] {
        app.wait(1.0);
        assert_eq!(app.shows("B"), is_open);
    }
}

#[test]
fn other_keys_can_lift_and_drop() {
    let mut app = Driver::new((vec!["A", "B"], 0), |ui, (rows, spaces)| {
        reorder(ui, "rows", rows, |ui, row| ui.label(*row));
        *spaces += ui.input(|input| input.num_presses(Key::Space));
    });
    app.ctx.pointer_options_mut(|options| {
        (options.lift_keys, options.drop_keys) =
            (vec![KeyboardShortcut::new(Modifiers::NONE, Key::M)], vec![Key::D]);
    });
    keys(&mut app, &[Key::Tab, Key::Space]);
    assert!(app.ctx.drags().is_empty());
    keys(&mut app, &[Key::M, Key::ArrowDown, Key::Space, Key::Enter]);
    assert_eq!(app.ctx.drags().len(), 1);
    app.key(Key::D);
    assert_eq!(app.state, (vec!["B", "A"], 2));
}

#[test]
fn the_preview_takes_a_frame_and_an_opacity() {
    let mut app = card_and_zone();
    app.ctx.pointer_options_mut(|options| {
        (options.preview_frame, options.preview_opacity) =
            (Some(egui::Frame::NONE.fill(egui::Color32::RED)), 0.5);
    });
    app.lift(CARD, ZONE);
    let fills = app.output.shapes.iter().filter_map(|painted| match &painted.shape {
        egui::Shape::Rect(shape) => Some(shape.fill),
        _ => None,
    });
    assert_eq!(fills.collect::<Vec<_>>(), [egui::Color32::RED.gamma_multiply(0.5)]);
}

#[test]
fn a_conditional_source_leaves_the_press_to_the_source_around_it() {
    let mut app = Driver::new((true, Vec::new()), |ui, (is_free, taken)| {
        Target::new("box").drag(|| 1_u32).show(ui, |ui| {
            ui.allocate_response(vec2(100.0, 100.0), Sense::hover())
                .track(Target::new("item").drag_if(*is_free, || 2_u32))
                .drag_ended()
        });
        taken.extend(
            blank(ui, rect(300.0, 0.0, 400.0, 100.0))
                .track(Target::new("zone"))
                .take::<u32>()
                .map(|drop| *drop.payload),
        );
    });
    app.drag(CARD, ZONE);
    app.state.0 = false;
    app.wait(0.3);
    app.drag(CARD, ZONE);
    assert_eq!((&app.state.1[..], warnings(&app)), (&[2, 1][..], vec![]));
}

fn warnings<S>(app: &Driver<'_, S>) -> Vec<String> {
    texts(app).filter(|text| text.starts_with("egui_pointer:")).map(str::to_owned).collect()
}

#[test]
fn a_question_that_can_never_be_true_is_warned_of_in_a_debug_build() {
    fn plain(ui: &Ui) -> egui_pointer::TargetResponse {
        blank(ui, rect(0.0, 0.0, 9.0, 9.0)).track(Target::new("plain"))
    }
    fn on_a_thread(ui: &mut Ui) {
        let response = ui.label("Far");
        std::thread::scope(|scope| drop(scope.spawn(|| drop(response.track(Target::new("far"))))));
    }
    let first_line = line!();
    let cases: [(fn(&mut Ui), &str); 6] = [
        (|ui| _ = plain(ui).clicked(), "`.click()`"),
        (|ui| _ = plain(ui).long_pressed(), "`.long_press()`"),
        (|ui| _ = plain(ui).drag_delta(), "`.movable()`"),
        (|ui| _ = plain(ui).dropped::<u8>(), "`accept`"),
        (|ui| _ = plain(ui).accept::<u16>().dropped::<u8>(), "`u8`"),
        (on_a_thread, "on the thread that shows the UI"),
    ];
    for (line, (ask, remedy)) in [2, 3, 4, 5, 6, -2].into_iter().zip(cases) {
        let mut app = Driver::new((), move |ui, ()| ask(ui));
        app.frames(1);
        let found = warnings(&app);
        let site = format!("options.rs:{}:", first_line.saturating_add_signed(line));
        assert_eq!(found.len(), usize::from(cfg!(debug_assertions)), "{remedy}");
        assert!(
            found.iter().all(|text| text.contains(&site) && text.contains(remedy)),
            "{found:?}"
        );
    }
}

#[test]
fn a_margin_is_in_window_points_and_the_nearest_sibling_wins() {
    for (zoom, y, expected) in [
        (1.0, 100.0, Some(0)),
        (1.0, 102.0, Some(0)),
        (1.0, 103.0, Some(1)),
        (0.1, 7.0, Some(0)),
        (0.1, 3.0, None),
    ] {
        let mut view = Rect::from_min_size(Pos2::ZERO, Vec2::splat(1000.0 / zoom));
        let mut app = Driver::new((), move |ui, ()| {
            Scene::new().zoom_range(0.1..=1.0).show(ui, &mut view, |ui| {
                let mut shapes = blank(ui, ui.clip_rect()).track_shapes();
                for (n, y) in [100.0, 105.0].into_iter().enumerate() {
                    shapes.add(
                        Target::new(n)
                            .line([pos2(0.0, y), pos2(900.0, y)], 0.1)
                            .margin(6.0)
                            .click(),
                    );
                }
            });
        });
        app.click(pos2(50.0, y));
        assert_eq!(
            targets(&app.take_events(), EventKind::Click),
            Vec::from_iter(expected.map(Target::id_of::<usize>)),
            "{zoom} {y}"
        );
    }
}

#[test]
fn ids_follow_the_rule_in_the_guide() {
    #[derive(Debug, Hash)]
    struct TaskId(u32);
    #[derive(Debug, Hash)]
    struct NodeId(u32);

    assert_eq!(Target::id_of(String::from("a")), Target::id_of("a"));
    assert_ne!(Target::id_of(("n", String::from("a"))), Target::id_of(("n", "a")));
    assert_ne!(Target::id_of(TaskId(3)), Target::id_of(NodeId(3)));
    assert_eq!(
        Target::scoped(egui::Id::NULL, TaskId(3)).id(),
        Target::scoped(egui::Id::NULL, NodeId(3)).id()
    );
}
