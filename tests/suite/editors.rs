//! Cursors, tooltips, the drag over a zone, edits, resizing, snapping and lassos.

use egui::{
    Align2, CursorIcon, Key, Pos2, Rect, Scene, ScrollArea, Sense, TouchPhase, Ui, Vec2, pos2, vec2,
};
use egui_pointer::{
    Resize, RubberBand, Selection, Snap, TargetResponse, prelude::*, testing::Driver,
};

use crate::common::*;

/// Registers a target as a widget, a container or a shape.
const WAYS: [fn(&mut Ui, Target<'_>, Rect) -> TargetResponse; 3] = [
    |ui, target, rect| ui.interact(rect, target.id().with("widget"), Sense::hover()).track(target),
    |ui, target, rect| {
        target
            .show_at(ui, egui::UiBuilder::new().max_rect(rect), |ui| {
                ui.expand_to_include_rect(rect);
            })
            .1
    },
    |ui, target, rect| {
        ui.interact(ui.clip_rect(), target.id().with("canvas"), Sense::hover())
            .track_shapes()
            .add(target.rect(rect))
    },
];

/// Runs `content` in a scene whose origin is the window's.
fn zoomed<S: 'static>(
    zoom: f32,
    state: S,
    mut content: impl FnMut(&mut Ui, &mut S) + 'static,
) -> Driver<'static, S> {
    let mut view = Rect::from_min_size(Pos2::ZERO, Vec2::splat(1000.0 / zoom));
    Driver::new(state, move |ui, state| {
        _ = Scene::new().zoom_range(0.1..=4.0).show(ui, &mut view, |ui| content(ui, state));
    })
}

fn cursor<S>(app: &Driver<'_, S>) -> CursorIcon {
    app.output.platform_output.cursor_icon
}

#[test]
fn a_cursor_shows_on_hover_and_through_the_target_s_own_drag_alone() {
    for add in WAYS {
        let mut app = zoomed(1.0, (), move |ui, ()| {
            card(ui);
            add(
                ui,
                Target::new("splitter").movable().cursor(CursorIcon::ResizeColumn),
                rect(300.0, 0.0, 400.0, 100.0),
            );
        });
        app.move_to(ZONE);
        assert_eq!(cursor(&app), CursorIcon::ResizeColumn);
        app.lift(ZONE, CARD);
        assert_eq!(cursor(&app), CursorIcon::ResizeColumn);
        app.release(Primary);
        app.lift(CARD, ZONE);
        assert_eq!(cursor(&app), CursorIcon::Grabbing);
    }
    let mut app = Driver::new(0.0, |ui, number| {
        ui.add(egui::Slider::new(number, 0.0..=1.0));
        blank(ui, rect(300.0, 0.0, 400.0, 100.0))
            .track(Target::new("link").cursor(CursorIcon::Help));
    });
    app.lift(pos2(50.0, 9.0), ZONE);
    assert_eq!((app.state, cursor(&app)), (1.0, CursorIcon::Default));
}

#[test]
fn a_tooltip_waits_for_egui_s_delay_and_keeps_away_from_drags() {
    for add in WAYS {
        let mut app = zoomed(0.5, (), move |ui, ()| {
            add(ui, Target::new("dot").movable(), rect(600.0, 0.0, 800.0, 200.0))
                .on_hover_text(ui, "Tip");
        });
        // egui counts the delay from the last of several moves.
        (0..4).rev().for_each(|left| app.move_to(ZONE - vec2(10.0 * left as f32, 0.0)));
        assert!(!app.shows("Tip"));
        app.wait(1.0);
        assert!(app.shows("Tip"));
        app.move_to(NOWHERE);
        assert!(!app.shows("Tip"));
        app.lift(ZONE, ZONE + vec2(20.0, 0.0));
        app.wait(1.0);
        assert!(!app.shows("Tip"));
    }
}

#[test]
fn a_zone_learns_where_the_drag_is_and_whether_it_has_rested() {
    const SPOTS: [Align2; 5] = [
        Align2::CENTER_CENTER,
        Align2::LEFT_CENTER,
        Align2::RIGHT_CENTER,
        Align2::CENTER_TOP,
        Align2::CENTER_BOTTOM,
    ];
    for add in WAYS {
        let mut app = zoomed(0.5, (None, false), move |ui, (seen, has_rested)| {
            card(ui);
            let zone =
                add(ui, Target::new("pane"), rect(400.0, 0.0, 1400.0, 200.0)).accept::<u32>();
            let over = zone.drag_over();
            assert!(over.is_some() || zone.dropped::<u32>().is_none());
            *seen = over.map(|over| {
                (*over.payload::<u32>().unwrap(), over.pos, over.rect.center(), over.nearest(SPOTS))
            });
            *has_rested = zone.drag_rested(ui);
        });
        app.lift(CARD / 2.0, pos2(450.0, 50.0));
        for (pos, spot) in [
            (pos2(360.0, 60.0), SPOTS[0]),
            (pos2(300.0, 40.0), SPOTS[1]),
            (pos2(400.0, 90.0), SPOTS[4]),
        ] {
            app.move_to(pos);
            assert_eq!(app.state, (Some((7, pos * 2.0, pos * 2.0, spot)), false));
        }
        assert!(!is_idle(&app));
        app.wait(0.5);
        assert!(app.state.1 && is_idle(&app));
        app.move_to(NOWHERE);
        app.move_to(pos2(450.0, 50.0));
        assert!(!app.state.1);
        app.release(Primary);
        assert_eq!(app.state.0, None);
    }
}

type Limits = for<'a> fn(Resize<'a>) -> Resize<'a>;

const BOX: Rect = Rect::from_min_max(pos2(100.0, 100.0), pos2(300.0, 200.0));

fn resizable(zoom: f32, way: usize, limits: Limits) -> Driver<'static, (Rect, Vec<Rect>)> {
    zoomed(zoom, (BOX, Vec::new()), move |ui, (rect, undo)| {
        let target = WAYS[way](ui, Target::new("box").movable(), *rect);
        undo.extend(
            target.edit(ui, rect, |rect, gesture| *rect = rect.translate(gesture.offset())),
        );
        undo.extend(limits(Resize::new(&target)).show(ui).edit(ui, rect, |rect, new| *rect = new));
    })
}

#[test]
fn grips_resize_within_their_limits_at_any_zoom() {
    let cases: [(Limits, Align2, [f32; 2], Rect); 9] = [
        (|resize| resize, Align2::RIGHT_BOTTOM, [50.0, 30.0], rect(100.0, 100.0, 350.0, 230.0)),
        (|resize| resize, Align2::CENTER_TOP, [50.0, 30.0], rect(100.0, 130.0, 300.0, 200.0)),
        (
            |resize| resize.min_size([40.0, 40.0]),
            Align2::LEFT_TOP,
            [300.0, 30.0],
            rect(260.0, 130.0, 300.0, 200.0),
        ),
        (
            |resize| resize.max_size([220.0, 999.0]),
            Align2::RIGHT_CENTER,
            [90.0, 0.0],
            rect(100.0, 100.0, 320.0, 200.0),
        ),
        (
            |resize| resize.ratio(2.0),
            Align2::RIGHT_BOTTOM,
            [20.0, 50.0],
            rect(100.0, 100.0, 400.0, 250.0),
        ),
        (
            |resize| resize.ratio(2.0).max_size([999.0, 120.0]),
            Align2::LEFT_CENTER,
            [-90.0, 0.0],
            rect(60.0, 90.0, 300.0, 210.0),
        ),
        (
            |resize| resize.constrain(|rect| rect.with_max_x(333.0)),
            Align2::RIGHT_CENTER,
            [90.0, 0.0],
            BOX.with_max_x(333.0),
        ),
        (
            |resize| resize.grips(&[Align2::LEFT_CENTER]),
            Align2::CENTER_TOP,
            [50.0, 30.0],
            BOX.translate(vec2(50.0, 30.0)),
        ),
        (|resize| resize, Align2::CENTER_CENTER, [50.0, 30.0], BOX.translate(vec2(50.0, 30.0))),
    ];
    for (number, (limits, grip, by, expected)) in cases.into_iter().enumerate() {
        for (way, zoom) in [(0, 1.0), (1, 2.0), (2, 0.5)] {
            let (mut app, from) = (resizable(zoom, way, limits), grip.pos_in_rect(&BOX));
            app.drag(from * zoom, (from + by.into()) * zoom);
            assert_eq!(app.state, (expected, vec![BOX]), "case {number}, way {way}");
        }
    }
}

#[test]
fn a_grip_has_a_cursor_a_wider_reach_for_fingers_and_the_keyboard() {
    let (mut app, beside) = (resizable(1.0, 2, |resize| resize), pos2(310.0, 150.0));
    for (pos, expected) in [
        (pos2(303.0, 150.0), CursorIcon::ResizeHorizontal),
        (pos2(298.0, 102.0), CursorIcon::ResizeNeSw),
        (beside, CursorIcon::Default),
    ] {
        app.move_to(pos);
        assert_eq!(cursor(&app), expected);
    }
    app.touch(1, TouchPhase::Start, beside);
    app.touch(1, TouchPhase::End, beside + vec2(20.0, 0.0));
    assert_eq!(app.state.0, BOX.with_max_x(320.0));
    // The scene is the first stop.
    keys(
        &mut app,
        &[
            Key::Tab,
            Key::Tab,
            Key::Space,
            Key::ArrowDown,
            Key::ArrowDown,
            Key::ArrowLeft,
            Key::Space,
        ],
    );
    assert_eq!((app.state.0, app.state.1.len()), (rect(100.0, 100.0, 312.0, 216.0), 2));
}

#[test]
fn a_cancelled_or_idle_edit_restores_the_state_and_leaves_no_undo_step() {
    for from in [BOX.center(), BOX.right_bottom()] {
        let mut app = resizable(1.0, 2, |resize| resize);
        app.lift(from, from + vec2(33.3, 77.7));
        assert_ne!(app.state.0, BOX);
        app.key(Key::Escape);
        app.release(Primary);
        app.lift(from, from + vec2(50.0, 50.0));
        app.move_to(from);
        app.release(Primary);
        assert_eq!(app.state, (BOX, vec![]));
    }
}

#[test]
fn a_rotation_and_a_drag_under_the_app_s_own_zoom_are_edits_too() {
    let mut app = Driver::new(
        (0.0, pos2(350.0, 50.0), 1.0),
        |ui, (angle, dot, zoom): &mut (f32, Pos2, f32)| {
            let mut shapes = blank(ui, ui.max_rect()).track_shapes();
            shapes.add(Target::new("handle").circle(CARD, 9.0).movable()).edit(
                ui,
                angle,
                |angle, gesture| *angle += gesture.angle_around(pos2(50.0, 150.0)),
            );
            let response = shapes.add(Target::new("dot").circle(*dot * *zoom, 9.0).movable());
            response.edit_in_world(
                ui,
                dot,
                |pos| pos / *zoom,
                |dot, gesture| *dot += gesture.offset(),
            );
        },
    );
    app.drag(CARD, pos2(200.0, 150.0));
    assert_eq!(app.state.0, std::f32::consts::FRAC_PI_2);
    app.lift(ZONE, pos2(400.0, 100.0));
    app.state.2 = 2.0;
    app.move_to(pos2(600.0, 100.0));
    assert_eq!(app.state.1, pos2(300.0, 50.0));
    app.key(Key::Escape);
    assert_eq!(app.state.1, ZONE);
}

#[test]
fn a_selection_snaps_as_one_within_a_distance_on_screen() {
    const OTHER: Rect = Rect::from_min_max(pos2(500.0, 400.0), pos2(600.0, 440.0));
    // The pair's box is 100 to 200 wide, and 100 to 140 high.
    for (zoom, by, expected, guides) in [
        (1.0, [295.0, 50.0], [300.0, 50.0], 1),
        (1.0, [290.0, 50.0], [290.0, 50.0], 0),
        (0.5, [290.0, 50.0], [300.0, 50.0], 1),
        (1.0, [403.0, 583.0], [400.0, 580.0], 4),
    ] {
        let pair = [rect(100.0, 100.0, 140.0, 140.0), rect(160.0, 100.0, 200.0, 140.0)];
        let mut app = zoomed(zoom, (pair, 0), |ui, (pair, guides)| {
            WAYS[2](ui, Target::new("first").movable(), pair[0]).edit(ui, pair, |pair, gesture| {
                let snapped = Snap::new(ui)
                    .to_rects([OTHER])
                    .to_y(700.0)
                    .moved(pair[0].union(pair[1]), gesture);
                (*pair, *guides) =
                    (pair.map(|rect| rect.translate(snapped.offset)), snapped.guides().len());
            });
        });
        app.drag(pair[0].center() * zoom, (pair[0].center() + by.into()) * zoom);
        assert_eq!(
            app.state,
            (pair.map(|rect| rect.translate(expected.into())), guides),
            "{by:?} at {zoom}"
        );
    }
}

#[test]
fn a_resized_edge_snaps_and_tells_its_guide() {
    let mut app = Driver::new((BOX, Vec::new()), |ui, (rect, guides)| {
        let target = WAYS[0](ui, Target::new("box"), *rect);
        let grips = Resize::new(&target)
            .snap_to(|| {
                Snap::new(ui).to_rects([self::rect(400.0, 500.0, 450.0, 550.0)]).to_x(100.0)
            })
            .show(ui);
        grips.edit(ui, rect, |rect, new| *rect = new);
        *guides = grips.snapped().map(|snapped| snapped.guides().to_vec()).unwrap_or_default();
    });
    app.lift(BOX.right_center(), pos2(396.0, 150.0));
    assert_eq!(app.state, (BOX.with_max_x(400.0), vec![[pos2(400.0, 100.0), pos2(400.0, 550.0)]]));
}

#[test]
fn the_app_s_own_constraint_limits_a_drag() {
    let mut app = Driver::new(CARD, |ui, center| {
        let on_diagonal = |rect: Rect| rect.translate(vec2(0.0, rect.min.x - rect.min.y));
        *center += blank(ui, ui.max_rect())
            .track_shapes()
            .add(Target::new("dot").circle(*center, 9.0).movable().constrain(&on_diagonal))
            .drag_delta();
    });
    app.drag(CARD, ZONE);
    assert_eq!(app.state, pos2(350.0, 350.0));
}

/// A column of dots in a scroll area. The state has the selected ones, as each way to ask finds
/// them.
fn dots(is_lasso: bool) -> Driver<'static, (Selection<usize>, usize, usize)> {
    Driver::new(
        Default::default(),
        move |ui, (selection, hits, rects): &mut (Selection<usize>, usize, usize)| {
            ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                let (canvas, painter) = ui.allocate_painter(vec2(400.0, 1300.0), Sense::hover());
                let (background, mut shapes) =
                    (canvas.track(Target::new("canvas").movable()), canvas.track_shapes());
                let centers = || {
                    (0..20_u8).map(|n| canvas.rect.min + vec2(100.0, 50.0 + 60.0 * f32::from(n)))
                };
                centers()
                    .enumerate()
                    .for_each(|(n, center)| _ = shapes.add(Target::new(n).circle(center, 20.0)));
                let band = if is_lasso {
                    RubberBand::show_lasso(&painter, &background)
                } else {
                    RubberBand::show(&painter, &background)
                };
                if let Some(band) = band {
                    selection.sweep(&band, band.touched(&shapes));
                    (*hits, *rects) = (
                        band.hits(ui).count(),
                        band.touched_rects(ui, centers().map(Rect::from_pos)).len(),
                    );
                }
            });
            blank(ui, rect(0.0, 310.0, 400.0, 400.0)).track(Target::new("toolbar"));
        },
    )
}

fn selected(selection: &Selection<usize>) -> Vec<usize> {
    (0..20).filter(|n| selection.contains(n)).collect()
}

#[test]
fn a_band_reaches_what_has_scrolled_out_of_sight_and_a_cancel_restores_the_selection() {
    let mut app = dots(false);
    app.state.0.set([3]);
    app.lift(pos2(20.0, 10.0), pos2(200.0, 299.0));
    app.wait(2.0);
    assert_eq!((selected(&app.state.0).len(), app.state.1, app.state.2), (20, 20, 20));
    app.key(Key::Escape);
    assert_eq!(selected(&app.state.0), [3]);
}

#[test]
fn a_band_and_a_lasso_test_true_shapes() {
    let mut app = dots(false);
    app.drag(pos2(200.0, 80.0), pos2(117.0, 93.0));
    assert_eq!(selected(&app.state.0).len(), 0, "only the corner of a dot's box");

    // A loop shaped like a C takes in the first dot, goes around the second, and cuts the third.
    let stroke = [
        [50.0, 15.0],
        [200.0, 15.0],
        [200.0, 175.0],
        [115.0, 175.0],
        [115.0, 165.0],
        [150.0, 165.0],
        [150.0, 80.0],
        [50.0, 80.0],
    ]
    .map(Pos2::from);
    for is_one_frame in [false, true] {
        let mut app = dots(true);
        app.move_to(stroke[0]);
        app.press(Primary);
        for pos in stroke {
            app.queue(|app| app.move_to(pos));
            app.frames(usize::from(!is_one_frame));
        }
        app.release(Primary);
        assert_eq!((selected(&app.state.0), app.state.1, app.state.2), (vec![0, 2], 2, 1));
    }
}

#[test]
fn a_lasso_finds_lines_polygons_and_custom_shapes() {
    let mut app = Driver::new(Vec::new(), |ui, touched| {
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let (background, mut shapes) =
            (canvas.track(Target::new("canvas").movable()), canvas.track_shapes());
        let (all, corner) = (
            rect(100.0, 100.0, 300.0, 300.0),
            [pos2(300.0, 300.0), pos2(300.0, 220.0), pos2(220.0, 300.0)],
        );
        shapes.add(Target::new(0).line([pos2(10.0, 150.0), pos2(900.0, 150.0)], 1.0));
        shapes.add(Target::new(1).line([corner[1], corner[2]], 1.0));
        shapes.add(Target::new(2).polygon(&corner));
        shapes.add(Target::new(3).polygon(&[
            pos2(150.0, 150.0),
            pos2(900.0, 200.0),
            pos2(200.0, 900.0),
        ]));
        shapes.add(Target::new(4).custom_shape(all, &|pos| pos.x + pos.y > 500.0));
        shapes.add(Target::new(5).custom_shape(all, &|pos| pos.x < 130.0 && pos.y > 200.0));
        if let Some(lasso) = RubberBand::show_lasso(&painter, &background) {
            *touched = lasso.touched(&shapes);
        }
    });
    app.lift(pos2(100.0, 100.0), pos2(300.0, 100.0));
    app.move_to(pos2(100.0, 300.0));
    assert_eq!(app.state, [0, 3, 5]);
}
