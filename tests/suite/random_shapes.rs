//! Shapes of any size and slant, against the plainest geometry.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use egui_pointer::{prelude::*, testing::Driver};
use fastrand::Rng;

use crate::common::*;

/// Answers closer to the edge than this are not judged.
const DOUBT: f32 = 1.5;

fn point(rng: &mut Rng) -> Pos2 {
    pos2(100.0 + rng.f32() * 60.0, 200.0 + rng.f32() * 60.0)
}

/// Points at most one point apart along the line.
fn along(a: Pos2, b: Pos2) -> impl Iterator<Item = Pos2> {
    (0..=90_u8).map(move |step| a.lerp(b, f32::from(step) / 90.0))
}

fn in_triangle([a, b, c]: [Pos2; 3], pos: Pos2) -> bool {
    let sides =
        [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).rot90().dot(pos - from) > 0.0);
    sides == [true; 3] || sides == [false; 3]
}

#[test]
fn a_shape_is_hit_within_its_margin_and_no_further() {
    for_each_seed(120, |rng| {
        let corners @ [a, b, c] = [(); 3].map(|()| point(rng));
        let (form, size, margin) = (rng.u8(..4), rng.f32() * 30.0, rng.f32() * 8.0);
        let bounds = Rect::from_two_pos(a, b);
        let app = Driver::new((), move |ui, ()| {
            let target = Target::new("shape").margin(margin);
            blank(ui, ui.max_rect()).track_shapes().add(match form {
                0 => target.circle(a, size),
                1 => target.rounded_rect(bounds, size),
                2 => target.line([a, b], size),
                _ => target.polygon(&corners),
            });
        });
        let radius = size.min(bounds.size().min_elem() / 2.0);
        let gap = |area: Rect| {
            let to_line =
                |a, b| along(a, b).map(|pos| area.distance_to_pos(pos)).fold(1e9, f32::min);
            match form {
                0 => area.distance_to_pos(a) - size,
                1 => {
                    let core = Rect::from_two_pos(
                        bounds.min + Vec2::splat(radius),
                        bounds.max - Vec2::splat(radius),
                    );
                    area.distance_to_pos(core.clamp(area.center())) - radius
                }
                2 => to_line(a, b) - size / 2.0,
                _ if in_triangle(corners, area.center()) => -DOUBT * 2.0,
                _ => to_line(a, b).min(to_line(b, c)).min(to_line(c, a)),
            }
        };
        for _ in 0..60 {
            let size = if rng.bool() { Vec2::ZERO } else { vec2(rng.f32(), rng.f32()) * 25.0 };
            let area = Rect::from_center_size(point(rng) + (point(rng) - point(rng)) / 3.0, size);
            let beyond = gap(area) - margin;
            if beyond.abs() > DOUBT {
                assert_eq!(
                    app.ctx.hits_in(area).len(),
                    usize::from(beyond < 0.0),
                    "form {form}, {area:?}"
                );
            }
        }
    });
}
