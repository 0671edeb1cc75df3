//! Where the marks of a drag go: its line, its folder and its refusal.

use egui::{Pos2, Rect, Vec2};

use super::placement::Zone;
use crate::sortable::{
    geometry::{Direction, Geometry},
    indicator::Indicator,
    model::{Outline, RowGap},
};

/// The line at `gap` in a collection of `len` rows, in flow space. A collection with no rows has
/// none.
pub fn line(geometry: &Geometry, gap: RowGap, len: usize) -> Option<[Pos2; 2]> {
    let drawn = geometry.nearest(gap.row)?;
    let (rect, is_after) = (drawn.rect, gap.row >= len || drawn.row < gap.row);
    let side = if is_after { rect.max + Vec2::splat(1.0) } else { rect.min - Vec2::splat(1.0) };
    Some(match geometry.direction {
        Direction::Vertical => [
            Pos2::new(rect.left() + gap.depth as f32 * geometry.indent, side.y),
            Pos2::new(rect.right(), side.y),
        ],
        Direction::Horizontal | Direction::Wrapping => {
            [Pos2::new(side.x, rect.top()), Pos2::new(side.x, rect.bottom())]
        }
    })
}

/// The rect, in flow space, that an item of this size has when it lands at `gap`. `home` is the row
/// that it leaves.
pub fn slot_rect(zone: Zone<'_>, gap: RowGap, home: Option<usize>, size: Vec2, len: usize) -> Rect {
    let (geometry, axis) = (zone.geometry, zone.geometry.direction.axis());
    let line = line(geometry, gap, len).map(|line| line[0]);
    let above =
        geometry.previous_shown(gap.row).filter(|_| home.is_some_and(|home| home < gap.row));
    let corner = match (line, above.and_then(|row| geometry.nearest(row))) {
        (None, _) => zone.content.min,
        // The item lies beside the line, so as not to hide it.
        (Some(line), _) if zone.shows_line => line + Vec2::splat(4.0),
        (Some(_), Some(above)) => {
            let mut corner = above.rect.min;
            corner[axis] = above.rect.max[axis] - size[axis];
            corner
        }
        (Some(line), None) => {
            geometry.nearest(gap.row).filter(|_| gap.row < len).map_or(line, |next| next.rect.min)
        }
    };
    Rect::from_min_size(corner, size)
}

/// The part of the collection's content that is in sight, in the coordinates of its `Ui`.
fn whole(zone: Zone<'_>) -> Rect {
    zone.geometry
        .mirror
        .rect(zone.content.intersect(zone.geometry.clip.unwrap_or(Rect::EVERYTHING)))
}

/// The mark for a drag that would land at `gap`, in a collection that opens no gap for it.
pub fn slot(zone: Zone<'_>, gap: RowGap, outline: &Outline, into_only: bool) -> Indicator {
    let Geometry { mirror, clip, direction, .. } = *zone.geometry;
    let folder =
        gap.into.and_then(|row| zone.geometry.get(row)).map(|drawn| mirror.rect(drawn.rect));
    let Some(mut line) =
        line(zone.geometry, gap, outline.len()).filter(|_| gap.into.is_none() && !into_only)
    else {
        return Indicator::Into(folder.unwrap_or_else(|| whole(zone)));
    };
    // The lines before the first row and after the last would lie just out of sight.
    let (axis, sight) = (direction.axis(), clip.unwrap_or(Rect::EVERYTHING).shrink(1.5));
    for end in &mut line {
        end[axis] = end[axis].min(sight.max[axis]).max(sight.min[axis]);
    }
    Indicator::Line(line.map(|end| mirror.pos(end)))
}

/// The mark for a drag that is refused at `gap`, or, with `None`, in the whole collection.
pub fn refusal(zone: Zone<'_>, gap: Option<RowGap>, outline: &Outline) -> Indicator {
    let drawn = gap.and_then(|gap| {
        gap.parent(outline)
            .and_then(|folder| zone.geometry.get(folder))
            .or(zone.geometry.nearest(gap.row))
    });
    Indicator::Refused(
        drawn.map_or_else(|| whole(zone), |drawn| zone.geometry.mirror.rect(drawn.rect)),
    )
}
