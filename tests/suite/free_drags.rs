//! Things that move freely on a canvas.

use egui::{Id, Key, Modifiers, Pos2, Rect, Vec2, pos2};
use egui_pointer::{DropLookup, RubberBand, Selection, prelude::*, testing::Driver};

use crate::common::*;

fn movable_box(limit: fn(Target<'static>) -> Target<'static>) -> Driver<'static, Pos2> {
    Driver::new(pos2(43.0, 43.0), move |ui, corner| {
        let target = limit(
            Target::new("box")
                .rect(Rect::from_min_size(*corner, Vec2::splat(20.0)))
                .movable()
                .focusable(true),
        );
        *corner += blank(ui, ui.max_rect()).track_shapes().add(target).drag_delta();
    })
}

#[test]
fn constraints_limit_a_drag() {
    type Limit = fn(Target<'static>) -> Target<'static>;
    let cases: [(Limit, [f32; 2]); 5] = [
        (|target| target, [204.0, 164.0]),
        (|target| target.axes([true, false]), [204.0, 43.0]),
        (|target| target.snap(Pos2::ZERO, Vec2::splat(25.0)), [200.0, 175.0]),
        (|target| target.bounds(rect(0.0, 0.0, 150.0, 500.0)), [130.0, 164.0]),
        (
            |target| {
                target.bounds(rect(0.0, 0.0, 165.0, 500.0)).snap(Pos2::ZERO, Vec2::splat(25.0))
            },
            [125.0, 175.0],
        ),
    ];
    for (limit, expected) in cases {
        let mut app = movable_box(limit);
        app.drag(CARD, pos2(211.0, 171.0));
        assert_near(app.state, expected, 0.01);
    }
}

#[test]
fn a_cancelled_drag_goes_back() {
    let mut app = movable_box(|target| target);
    app.lift(CARD, NOWHERE);
    app.key(Key::Escape);
    assert_near(app.state, [43.0, 43.0], 0.01);
}

#[test]
fn arrows_nudge_a_lifted_shape_within_its_bounds() {
    let mut app = movable_box(|target| target.bounds(rect(40.0, 0.0, 500.0, 500.0)));
    for key in [
        Key::Tab,
        Key::Space,
        Key::ArrowLeft,
        Key::ArrowLeft,
        Key::ArrowRight,
        Key::ArrowDown,
        Key::Space,
    ] {
        app.key(key);
    }
    assert_near(app.state, [48.0, 51.0], 0.01);
    assert_eq!(outcomes(&app.take_events()), [Outcome::Missed]);
}

#[test]
fn the_drop_target_can_be_chosen_by_overlap_or_nearness() {
    let taker = |lookup, to| {
        let mut app = Driver::new((), move |ui, ()| {
            let mut shapes = blank(ui, ui.max_rect()).track_shapes();
            shapes.add(Target::new("left").rect(rect(200.0, 0.0, 310.0, 100.0))).accept::<u8>();
            shapes.add(Target::new("right").rect(rect(310.0, 0.0, 900.0, 100.0))).accept::<u8>();
            shapes
                .add(
                    Target::new("card")
                        .rect(rect(0.0, 0.0, 100.0, 100.0))
                        .drag(|| 1_u8)
                        .drop_lookup(lookup),
                )
                .accept::<u8>();
        });
        app.drag(pos2(5.0, 5.0), to);
        targets(&app.take_events(), EventKind::DragDrop)
    };
    assert_eq!(taker(DropLookup::Pointer, pos2(305.0, 5.0)), [id("left")]);
    assert_eq!(taker(DropLookup::Overlap, pos2(305.0, 5.0)), [id("right")]);
    assert_eq!(taker(DropLookup::Overlap, pos2(305.0, 500.0)), []);
    assert_eq!(taker(DropLookup::NearestCenter, pos2(350.0, 500.0)), [id("left")]);
    assert_eq!(taker(DropLookup::NearestCenter, pos2(450.0, 500.0)), [id("right")]);
}

#[test]
fn a_rubber_band_selects_shapes_and_adds_with_shift() {
    let mut app = Driver::new(Selection::<Id>::default(), |ui, selection| {
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), egui::Sense::hover());
        let background = canvas.track(Target::new("canvas").movable());
        let mut shapes = canvas.track_shapes();
        (1..=5).for_each(|n| {
            _ = shapes.add(Target::new(n).circle(pos2(100.0 * n as f32, 100.0), 10.0).movable());
        });
        if let Some(band) = RubberBand::show(&painter, &background) {
            selection.sweep(&band, band.hits(ui));
        }
    });
    let selected = |app: &Driver<'_, Selection<Id>>| {
        (1..=5).filter(|n| app.state.contains(&Target::id_of(n))).collect::<Vec<i32>>()
    };
    app.lift(pos2(50.0, 50.0), pos2(450.0, 150.0));
    app.move_to(pos2(250.0, 150.0));
    app.release(Primary);
    assert_eq!((selected(&app), app.state.keys().len()), (vec![1, 2], 2));
    app.hold(Modifiers::SHIFT);
    app.drag(pos2(550.0, 150.0), pos2(450.0, 50.0));
    assert_eq!(selected(&app), [1, 2, 5]);
}

/// Drags a card by its rect to `to`, and tells which of the zones took it. A window hides x from
/// 600 on.
fn taker_among(
    zones: &'static [(&'static str, [f32; 2])],
    lookup: DropLookup,
    to: Pos2,
) -> Vec<Id> {
    let mut app = Driver::new((), move |ui, ()| {
        let mut shapes = blank(ui, rect(0.0, 0.0, 1000.0, 500.0)).track_shapes();
        for (key, corner) in zones {
            let place = Rect::from_min_size((*corner).into(), Vec2::splat(100.0));
            shapes.add(Target::new(key).rect(place)).accept::<u8>();
        }
        shapes.add(
            Target::new("card")
                .rect(rect(0.0, 0.0, 100.0, 100.0))
                .drag(|| 1_u8)
                .drop_lookup(lookup),
        );
        egui::Area::new(Id::unique("cover"))
            .fixed_pos(pos2(600.0, 0.0))
            .show(ui, |ui| ui.allocate_space(Vec2::splat(300.0)));
    });
    app.drag(CARD, to);
    targets(&app.take_events(), EventKind::DragDrop)
}

#[test]
fn of_equally_good_zones_the_top_one_wins_and_hidden_ones_never_do() {
    const STACKED: &[(&str, [f32; 2])] = &[("under", [300.0, 0.0]), ("top", [300.0, 0.0])];
    const HIDDEN: &[(&str, [f32; 2])] = &[("covered", [650.0, 0.0]), ("far", [200.0, 200.0])];
    for lookup in [DropLookup::Overlap, DropLookup::NearestCenter] {
        assert_eq!(taker_among(STACKED, lookup, ZONE), [id("top")]);
    }
    assert_eq!(taker_among(HIDDEN, DropLookup::Overlap, pos2(700.0, 50.0)), []);
    assert_eq!(taker_among(HIDDEN, DropLookup::NearestCenter, pos2(700.0, 50.0)), [id("far")]);
}
