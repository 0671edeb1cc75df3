//! What a zone can ask about the drag that is over it.

use std::{any::Any, sync::Arc};

use egui::{Align2, Context, Pos2, Rect};

use super::ContextExt as _;
use crate::event::Drag;

/// A drag that is over a zone which would take its payload.
/// [`TargetResponse::drag_over`](crate::TargetResponse::drag_over) returns it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DragOver {
    /// The drag itself. In the pass of the drop, it is given as it stood just before its end.
    pub drag: Drag,
    /// The pointer's position in the zone's layer. For files with no position, it is the zone's
    /// centre.
    pub pos: Pos2,
    /// The rect that the source would have in the zone's layer if it followed the drag. Paint a
    /// ghost of the item here.
    pub rect: Rect,
    pub(super) zone_rect: Rect,
}

impl DragOver {
    /// Returns the drag's payload, if that is a `T`.
    pub fn payload<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.drag.payload()
    }

    /// Returns the one of `spots` that the pointer is nearest to. Each spot is an edge, a corner or
    /// the centre of the zone.
    ///
    /// Distances are measured as if the zone were square. For a dock, give the four edges and
    /// [`Align2::CENTER_CENTER`]: the centre then gets the inner half of the zone. To insert before
    /// or after the zone, give its top and bottom.
    pub fn nearest<const N: usize>(&self, spots: [Align2; N]) -> Align2 {
        let distance = |spot: &Align2| {
            ((self.pos - spot.pos_in_rect(&self.zone_rect))
                / self.zone_rect.size().max(egui::Vec2::splat(1e-6)))
            .length()
        };
        spots
            .into_iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(Align2::CENTER_CENTER)
    }
}

/// Whether a drag that came to rest at the time `since` has rested long enough to open something.
/// Until then, a pass is asked for.
pub(crate) fn has_rested(ctx: &Context, since: f64) -> bool {
    let left = ctx.pointer_options().folder_delay - (ctx.time() - since);
    // Sums of frame times fall a little short of the round number that they stand for.
    if left > 1e-6 {
        ctx.request_repaint_after_secs(left as f32);
    }
    left <= 1e-6
}
