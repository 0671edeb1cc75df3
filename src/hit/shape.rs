//! Whether a shape touches an area. A point is an area with no size.

use egui::{Pos2, Rect};

pub(crate) type ShapeTest = Box<dyn Fn(Pos2) -> bool + Send + Sync>;

/// A target's outline within its rect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Rect,
    Rounded(f32),
    Line {
        ends: [Pos2; 2],
        half_width: f32,
    },
    /// A range of its sheet's corners.
    Polygon {
        start: u32,
        end: u32,
    },
    /// One of its sheet's tests.
    Custom(u32),
}

/// A target's true shape, in its layer.
#[derive(Clone, Copy)]
pub(crate) enum Outline<'a> {
    Rect(Rect),
    /// A rect, and the radius of its corners.
    Rounded(Rect, f32),
    /// The ends of a line, and half its width.
    Line([Pos2; 2], f32),
    Polygon(&'a [Pos2]),
    Custom(Rect, &'a ShapeTest),
}

impl Outline<'_> {
    /// Whether the shape with its margin touches `area`, which lies within the box around both.
    /// This may run the app's test.
    pub fn touches(self, area: Rect, margin: f32) -> bool {
        match self {
            Self::Rect(_) => true,
            Self::Rounded(rect, radius) => rounded_rect_touches(rect, radius, margin, area),
            Self::Line(ends, half_width) => segment_touches(ends, half_width + margin, area),
            Self::Polygon(corners) => polygon_touches(corners, margin, area),
            Self::Custom(_, test) => test(area.center()),
        }
    }

    /// A point that the shape holds, unless it is a custom one.
    pub(super) fn some_point(self) -> Pos2 {
        match self {
            Self::Rect(rect) | Self::Rounded(rect, _) | Self::Custom(rect, _) => rect.center(),
            Self::Line([end, _], _) => end,
            Self::Polygon(corners) => corners.first().copied().unwrap_or_default(),
        }
    }

    pub(super) fn touches_segment(self, segment: [Pos2; 2]) -> bool {
        match self {
            Self::Rect(rect) | Self::Custom(rect, _) => segment_touches(segment, 0.0, rect),
            Self::Rounded(rect, radius) => {
                let (core, radius) = core_of(rect, radius);
                segment_touches(segment, radius, core)
            }
            Self::Line(ends, half_width) => segments_touch(segment, ends, half_width),
            Self::Polygon(corners) => {
                polygon_touches(corners, 0.0, Rect::from_pos(segment[0]))
                    || edges(corners).any(|edge| segments_touch(segment, edge, 0.0))
            }
        }
    }

    /// How far `pos` is from the shape. It is zero if the shape holds the position.
    pub fn distance_to(self, pos: Pos2) -> f32 {
        match self {
            Self::Rect(rect) | Self::Custom(rect, _) => rect.distance_to_pos(pos),
            _ if self.touches(Rect::from_pos(pos), 0.0) => 0.0,
            Self::Rounded(rect, radius) => {
                let (core, radius) = core_of(rect, radius);
                core.distance_to_pos(pos) - radius
            }
            Self::Line([a, b], half_width) => distance_to_segment(pos, a, b) - half_width,
            Self::Polygon(corners) => edges(corners)
                .map(|[a, b]| distance_to_segment(pos, a, b))
                .fold(f32::INFINITY, f32::min),
        }
    }
}

pub(super) fn edges(corners: &[Pos2]) -> impl Iterator<Item = [Pos2; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| [*a, *b])
}

/// A rounded rect is all that lies within its true radius of a smaller rect. Returns both.
fn core_of(rect: Rect, radius: f32) -> (Rect, f32) {
    let radius = radius.min(rect.size().min_elem() / 2.0).max(0.0);
    (rect.shrink(radius), radius)
}

fn segments_touch(one: [Pos2; 2], other: [Pos2; 2], reach: f32) -> bool {
    let pairs = [(one, other), (other, one)];
    let straddles = |([a, b], ends): ([Pos2; 2], [Pos2; 2])| {
        ends.map(|end| (b - a).rot90().dot(end - a)).into_iter().product::<f32>() < 0.0
    };
    pairs.into_iter().all(straddles)
        || pairs.into_iter().any(|([a, b], ends)| {
            ends.into_iter().any(|end| distance_to_segment(end, a, b) <= reach)
        })
}

fn rounded_rect_touches(rect: Rect, radius: f32, margin: f32, area: Rect) -> bool {
    let (core, radius) = core_of(rect, radius);
    let gap = (core.min - area.max).max(area.min - core.max).max(egui::Vec2::ZERO);
    // The rect of a circle has been rounded to floats, and its edge must still count.
    let slack = rect.min.to_vec2().abs().max_elem().max(radius) * 4.0 * f32::EPSILON;
    gap.length() <= radius + margin + slack
}

fn segment_touches([a, b]: [Pos2; 2], reach: f32, area: Rect) -> bool {
    let corners = [area.left_top(), area.right_top(), area.left_bottom(), area.right_bottom()];
    let sides = corners.map(|corner| (b - a).rot90().dot(corner - a));
    let crosses = Rect::from_two_pos(a, b).intersects(area)
        && sides.iter().any(|side| *side <= 0.0)
        && sides.iter().any(|side| *side >= 0.0);
    crosses
        || [a, b].iter().any(|end| area.distance_to_pos(*end) <= reach)
        || corners.iter().any(|corner| distance_to_segment(*corner, a, b) <= reach)
}

fn distance_to_segment(pos: Pos2, a: Pos2, b: Pos2) -> f32 {
    let along = (pos - a).dot(b - a) / (b - a).length_sq().max(f32::MIN_POSITIVE);
    pos.distance(a.lerp(b, along.clamp(0.0, 1.0)))
}

/// The polygon may be concave. Its inside is decided by the even-odd rule.
pub(super) fn polygon_touches(corners: &[Pos2], margin: f32, area: Rect) -> bool {
    let pos = area.min;
    let crossings = edges(corners).filter(|[a, b]| {
        (a.y > pos.y) != (b.y > pos.y) && pos.x < a.x + (pos.y - a.y) / (b.y - a.y) * (b.x - a.x)
    });
    crossings.count() % 2 == 1 || edges(corners).any(|edge| segment_touches(edge, margin, area))
}

/// [`Rect::intersects`] without its branches, which a scan of scattered shapes would mispredict.
#[inline]
#[expect(clippy::needless_bitwise_bool)]
pub(super) fn overlaps(a: Rect, b: Rect) -> bool {
    (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y)
}
