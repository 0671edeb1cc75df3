//! Finds the shapes that a band or a lasso touches, in sight or not.

use egui::{Id, Pos2, Rect};

use super::{
    Flags, Outline, Probe,
    shape::{edges, overlaps, polygon_touches},
};
use crate::egui_internals::{WidgetRecord, ancestors};

/// A rect, or a polygon with the box around it.
#[derive(Clone, Copy)]
pub(crate) struct Region<'a> {
    pub bounds: Rect,
    pub corners: Option<&'a [Pos2]>,
}

impl Region<'_> {
    /// Whether the region touches a shape with the box `bounds`. This may run the app's test.
    pub fn touches(self, bounds: Rect, outline: Outline<'_>) -> bool {
        if !(overlaps(bounds, self.bounds) && bounds.is_finite()) || bounds.is_negative() {
            return false;
        }
        let shared = bounds.intersect(self.bounds);
        let holds = |pos| {
            self.corners.is_none_or(|corners| polygon_touches(corners, 0.0, Rect::from_pos(pos)))
        };
        match (outline, self.corners) {
            // The app's test answers for points alone, so it is asked on a grid.
            (Outline::Custom(_, test), _) => {
                let grid = (0..81_u8)
                    .map(|n| shared.lerp_inside([f32::from(n % 9) / 8.0, f32::from(n / 9) / 8.0]));
                grid.filter(|pos| test(*pos)).any(holds)
            }
            (_, None) => outline.touches(shared, 0.0),
            (_, Some(corners)) => {
                holds(outline.some_point())
                    || edges(corners).any(|edge| {
                        overlaps(Rect::from_points(&edge), bounds) && outline.touches_segment(edge)
                    })
            }
        }
    }
}

/// The targets on `canvas` that `region` touches: its descendants, and what is drawn over it beside
/// it.
pub(crate) fn touched_on<R: WidgetRecord>(
    probe: &mut Probe<'_, R>,
    canvas: Id,
    region: Region<'_>,
) -> Vec<Id> {
    let (list, Some(own)) = (probe.list, probe.find(canvas)) else { return Vec::new() };
    let (anchor, rank) = (list.anchor(own), probe.rank(own));
    let outer =
        probe.record.read(|widgets| widgets.get(anchor.widget).map(|widget| widget.parent_id));
    probe.cache.skipped.clear();
    let is_touched = |place: &super::Place| {
        *place != own
            && list.anchor(*place).layer == anchor.layer
            && !list.entry(*place).flags.intersects(Flags::PASS_THROUGH | Flags::GRIP)
            && region.touches(list.rect(*place), list.outline(*place))
    };
    let is_on_canvas = |place: &super::Place| {
        let widget = list.anchor(*place).widget;
        probe.descends_from(*place, canvas)
            || probe.rank(*place) > rank
                && list.rect(*place).intersects(list.rect(own))
                && probe.record.read(|widgets| {
                    widgets.get(widget).is_some_and(|widget| {
                        ancestors(widgets, widget).any(|ui| Some(ui.id) == outer)
                    })
                })
    };
    list.places()
        .filter(is_touched)
        .filter(is_on_canvas)
        .map(|place| list.entry(place).id)
        .collect()
}
