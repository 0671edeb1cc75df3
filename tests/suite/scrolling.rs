//! Scrolling and panning by holding a drag at an edge.

use egui::{Pos2, Rect, ScrollArea, Vec2, pos2, scroll_area::ScrollBarVisibility, vec2};
use egui_pointer::{prelude::*, testing::Driver};

use crate::{
    collections::{long_list, virtual_rows},
    common::*,
};

/// The offsets of a board of 600 × 400 points, and of each of its columns.
fn scrolling_board(bars: ScrollBarVisibility) -> Driver<'static, (f32, [f32; 12])> {
    let mut columns: Vec<Vec<usize>> = (0..12).map(|n| (n * 100..n * 100 + 70).collect()).collect();
    Driver::new((0.0, [0.0; 12]), move |ui, (across, down)| {
        let group = Sortable::new(ui, "board");
        let board =
            ScrollArea::horizontal().max_width(600.0).scroll_bar_visibility(bars).show(ui, |ui| {
                ui.add_space(10.0);
                ui.horizontal_top(|ui| {
                    for (n, cards) in columns.iter_mut().enumerate() {
                        let area = ScrollArea::vertical()
                            .id_salt(n)
                            .max_height(400.0)
                            .scroll_bar_visibility(bars);
                        let column = ui.vertical(|ui| {
                            area.show(ui, |ui| {
                                (
                                    ui.set_width(150.0),
                                    group.list(ui, n, cards, |ui, card| ui.label(card.to_string())),
                                )
                            })
                        });
                        down[n] = column.inner.state.clamped_offset().y;
                    }
                });
            });
        *across = board.state.clamped_offset().x;
    })
}

/// Runs frames for `seconds`, at `rate` frames a second.
fn hold<S>(app: &mut Driver<'_, S>, seconds: f64, rate: f64) {
    for _ in 0..(seconds * rate).round() as usize {
        app.time += 1.0 / rate - 0.01;
        app.frames(1);
    }
}

#[test]
fn each_area_scrolls_by_itself_at_the_same_speed_at_any_frame_rate() {
    let runs = [
        (30.0, ScrollBarVisibility::VisibleWhenNeeded),
        (144.0, ScrollBarVisibility::VisibleWhenNeeded),
        (60.0, ScrollBarVisibility::AlwaysHidden),
    ];
    let distances = runs.map(|(rate, bars)| {
        let mut app = scrolling_board(bars);
        app.lift(app.find("10").center(), pos2(300.0, 200.0));
        app.move_to(pos2(598.0, 200.0));
        hold(&mut app, 1.0, rate);
        let across = app.state.0;
        assert_eq!(app.state.1, [0.0; 12]);

        app.move_to(pos2(300.0, 200.0));
        let (rested, column) = (app.state.0, ((app.state.0 + 300.0) / 158.0) as usize);
        app.move_to(pos2(158.0 * column as f32 + 75.0 - rested, 408.0));
        hold(&mut app, 1.0, rate);
        assert_eq!(app.state.0, rested);
        assert_eq!(app.state.1.iter().filter(|offset| **offset > 0.0).count(), 1);
        vec2(across, app.state.1[column])
    });
    assert_near(distances[0], [716.0, 716.0], 25.0);
    assert_near(distances[1], distances[0], 3.0);
    assert_near(distances[2], distances[0], 3.0);
}

#[test]
fn nothing_scrolls_until_the_pointer_moves_toward_the_edge() {
    let mut app = long_list(100, |list| list);
    let (row, first) = (app.find("Row 19").center(), app.find("Row 5"));
    app.lift(row, row + vec2(15.0, 2.0));
    app.wait(1.0);
    assert_eq!(app.find("Row 5"), first);
    assert!(is_idle(&app));
    app.move_to(row + vec2(15.0, 30.0));
    app.wait(1.0);
    assert!(!app.shows("Row 40"), "beyond the edge counts too");
}

#[test]
fn a_very_long_list_speeds_up_and_then_rests_at_its_end() {
    let mut app = long_list(1_000_000, virtual_rows);
    app.lift(app.find("Row 3").center(), pos2(30.0, 398.0));
    hold(&mut app, 15.0, 20.0);
    assert!(is_idle(&app));
    app.release(Primary);
    assert_eq!(app.state.0.last(), Some(&3));
}

#[test]
fn the_inner_area_scrolls_first_and_then_the_outer() {
    let mut app = Driver::new([0.0; 2], |ui, [inner, outer]| {
        let area = ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            ui.label("Source").track(Target::new("source").drag(|| 1));
            let area = ScrollArea::vertical()
                .max_height(380.0)
                .show(ui, |ui| ui.allocate_space(vec2(100.0, 700.0)));
            *inner = area.state.clamped_offset().y;
            ui.allocate_space(vec2(100.0, 700.0));
        });
        *outer = area.state.clamped_offset().y;
    });
    app.lift(app.find("Source").center(), pos2(30.0, 390.0));
    app.wait(0.4);
    assert!(app.state[0] > 100.0 && app.state[1] == 0.0, "{:?}", app.state);
    app.wait(0.8);
    assert!(app.state[0] == 320.0 && app.state[1] > 100.0, "{:?}", app.state);
}

#[test]
fn a_dragged_node_stays_under_the_pointer_as_its_surroundings_move() {
    for in_scene in [true, false] {
        let mut view = rect(0.0, 0.0, 500.0, 500.0);
        let mut app = Driver::new(vec2(100.0, 100.0), move |ui, node| {
            let canvas = |ui: &mut egui::Ui| {
                let canvas = ui.allocate_response(
                    Vec2::splat(if in_scene { 900.0 } else { 5000.0 }),
                    egui::Sense::hover(),
                );
                let canvas = if in_scene { blank(ui, ui.clip_rect()) } else { canvas };
                let origin = if in_scene { Pos2::ZERO } else { canvas.rect.min };
                *node += canvas
                    .track_shapes()
                    .add(Target::new("node").circle(origin + *node, 20.0).movable())
                    .drag_delta();
            };
            if in_scene {
                let scene = egui::Scene::new().zoom_range(0.1..=4.0).show(ui, &mut view, canvas);
                view = view.translate(scene.response.edge_pan());
            } else {
                ScrollArea::both().show(ui, canvas);
            }
        });
        let center = |app: &Driver<'_, Vec2>| {
            app.ctx.target_rect(id("node")).as_ref().map(Rect::center).unwrap()
        };
        app.lift(center(&app), pos2(990.0, 500.0));
        let before = app.state;
        app.wait(1.0);
        assert!(app.state.x > before.x + 200.0);
        // The rect is registered before the frame's delta is added.
        assert_near(center(&app), [990.0, 500.0], 10.0);
        app.release(Primary);
        assert_near(center(&app), [990.0, 500.0], 1.0);
    }
}

#[test]
fn a_snapped_node_stays_on_its_grid_as_that_scrolls() {
    let mut app = Driver::new(vec2(80.0, 80.0), |ui, node| {
        ScrollArea::vertical().show(ui, |ui| {
            let canvas = ui.allocate_response(vec2(900.0, 5000.0), egui::Sense::hover());
            let place = Rect::from_min_size(canvas.rect.min + *node, Vec2::splat(40.0));
            let target = Target::new("node").rect(place).movable();
            *node += canvas
                .track_shapes()
                .add(target.snap(canvas.rect.min, Vec2::splat(40.0)))
                .drag_delta();
        });
    });
    app.lift(pos2(100.0, 100.0), pos2(100.0, 970.0));
    for _ in 0..5 {
        app.wait(0.13);
        assert_near(app.state, (app.state / 40.0).round() * 40.0, 0.01);
    }
    assert!(app.state.y > 1100.0);
}

#[test]
fn an_area_without_bars_scrolls_at_the_corner_of_another() {
    let hidden = |area: ScrollArea| area.scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
    for (axes, width) in [([false, true], 100.0), ([true, false], 100.0), ([true, false], 3000.0)] {
        let mut app = Driver::new(0.0, move |ui, offset| {
            hidden(ScrollArea::new(axes)).show(ui, |ui| {
                let inner = hidden(ScrollArea::vertical()).max_height(300.0).show(ui, |ui| {
                    ui.label("Source").track(Target::new("source").movable());
                    ui.allocate_space(vec2(width, 1000.0));
                });
                *offset = inner.state.clamped_offset().y;
            });
        });
        app.lift(app.find("Source").center(), pos2(30.0, 299.0));
        app.wait(0.5);
        assert!(app.state > 200.0, "{axes:?} {width}: {}", app.state);
    }
}

#[test]
fn a_swipe_on_a_card_scrolls_the_area_that_goes_its_way() {
    for way in [vec2(-20.0, -2.0), vec2(-2.0, -20.0)] {
        let mut app = scrolling_board(ScrollBarVisibility::VisibleWhenNeeded);
        app.touch(9, egui::TouchPhase::Start, NOWHERE);
        app.touch(9, egui::TouchPhase::End, NOWHERE);
        let from = app.find("215").center();
        app.touch(1, egui::TouchPhase::Start, from);
        (1..=5).for_each(|step| app.touch(1, egui::TouchPhase::Move, from + way * step as f32));
        assert_eq!([app.state.0 > 70.0, app.state.1[2] > 70.0], [way.x < way.y, way.y < way.x]);
    }
}
