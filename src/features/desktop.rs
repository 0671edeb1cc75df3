//! Finds the window that a drag is over, once it has left the window of its source.

use egui::{Context, Pos2, Rect, ViewportId, emath::TSTransform, os::OperatingSystem};
use smallvec::SmallVec;

/// The window under a position given in `viewport`, and the position there.
///
/// `exit` is where the pointer was just after `viewport` said that it had left. Only the windows
/// for which `is_known` holds are considered.
pub(crate) fn window_at(
    ctx: &Context,
    viewport: ViewportId,
    pos: Pos2,
    exit: Option<Pos2>,
    is_known: impl Fn(ViewportId) -> bool,
) -> (ViewportId, Pos2) {
    // macOS lays windows out in points, the others in pixels.
    let in_points = ctx.os() == OperatingSystem::Mac;
    let mut placed: SmallVec<[(ViewportId, Rect, TSTransform); 4]> = SmallVec::new();
    ctx.input(|input| {
        placed.extend(input.raw.viewports.iter().filter_map(|(id, info)| {
            let rect = info
                .inner_rect
                .filter(|rect| rect.is_finite() && is_known(*id) && info.minimized != Some(true))?;
            let scale = if in_points { 1.0 } else { info.native_pixels_per_point.unwrap_or(1.0) };
            let to_desktop = TSTransform::from_scaling(scale)
                * TSTransform::from_translation(rect.min.to_vec2());
            Some((*id, TSTransform::from_scaling(scale) * rect, to_desktop))
        }));
    });
    let Some(&(_, own, to_desktop)) = placed.iter().find(|(id, ..)| *id == viewport) else {
        return (viewport, pos);
    };
    let spot = to_desktop * pos;
    // No stacking order is known. But a window that the pointer left this one for, while it was
    // still within this one, must lie on top.
    let is_on_top = |other: Rect| {
        exit.map(|exit| to_desktop * exit)
            .is_some_and(|exit| own.shrink(2.0).contains(exit) && other.contains(exit))
    };
    let others = placed.iter().filter(|(id, rect, _)| {
        *id != viewport && rect.contains(spot) && (!own.contains(spot) || is_on_top(*rect))
    });
    let smallest = others.min_by(|a, b| a.1.area().total_cmp(&b.1.area()));
    smallest.map_or((viewport, pos), |(id, _, to_desktop)| (*id, to_desktop.inverse() * spot))
}
