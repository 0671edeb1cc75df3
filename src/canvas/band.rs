//! The rectangle, or the loop, that selects what it touches.

use std::sync::Arc;

use egui::{
    Context, Id, Modifiers, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, Visuals,
    mutex::Mutex,
};

use super::per_drag;
use crate::{
    DragId, EventKind, Outcome, PointerId, Shapes, TargetResponse, api,
    hit::{Outline, Region},
};

/// A lasso gains a corner once the pointer has gone this far, in window points.
const LASSO_STEP: f32 = 4.0;

/// A rectangle or a free loop, called a lasso, that the user is drawing on a canvas to select what
/// it touches.
///
/// The band is fixed to the canvas's content, so it also reaches what has scrolled out of sight.
///
/// ```
/// # use egui_pointer::{prelude::*, RubberBand, Selection};
/// # let (mut selection, dots) = (Selection::default(), [egui::pos2(9.0, 9.0)]);
/// # egui::__run_test_ui(|ui| {
/// let (canvas, painter) = ui.allocate_painter(ui.available_size(), egui::Sense::hover());
/// let background = canvas.track(Target::new("canvas").movable());
/// let mut shapes = canvas.track_shapes();
/// for (index, dot) in dots.iter().enumerate() {
///     shapes.add(Target::new(("dot", index)).circle(*dot, 8.0));
/// }
/// if let Some(band) = RubberBand::show(&painter, &background) {
///     selection.sweep(&band, band.touched(&shapes));
/// }
/// # });
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RubberBand {
    /// The rect that the band covers, or the box around the lasso, in the canvas's layer.
    pub rect: Rect,
    /// The point at the pointer.
    pub(crate) end: Pos2,
    /// The modifier keys at the start, in the pass in which the band began.
    pub(crate) started_with: Option<Modifiers>,
    pub(crate) outcome: Option<Outcome>,
    /// The drag that keeps a lasso's corners, and the point from which they are measured.
    lasso: Option<(DragId, Pos2)>,
    canvas: Id,
}

impl RubberBand {
    /// Paints a band while `canvas` is being dragged, and returns it. `canvas` must be a
    /// [movable](crate::Target::movable) target, such as the background.
    pub fn show(painter: &Painter, canvas: &TargetResponse) -> Option<Self> {
        Self::show_in(painter, canvas, &painter.ctx().global_style().visuals, false)
    }

    /// Paints a lasso while `canvas` is being dragged, and returns it, as [`Self::show`] does for a
    /// rectangle.
    pub fn show_lasso(painter: &Painter, canvas: &TargetResponse) -> Option<Self> {
        Self::show_in(painter, canvas, &painter.ctx().global_style().visuals, true)
    }

    pub(crate) fn show_in(
        painter: &Painter,
        canvas: &TargetResponse,
        visuals: &Visuals,
        is_lasso: bool,
    ) -> Option<Self> {
        let (drag, _) =
            canvas.own_drags().filter(|(drag, _)| drag.pointer != PointerId::Keyboard).last()?;
        let ctx = painter.ctx();
        let zoom = ctx
            .layer_transform_to_global(painter.layer_id())
            .map_or(1.0, |to_screen| to_screen.scaling);
        let end = drag.rect.min + drag.grab_offset;
        let start = end - drag.total;
        let started_with = canvas.own(EventKind::DragStart).last().map(|event| event.modifiers);
        let lasso = is_lasso.then_some((drag.id, start));
        let mut band = Self {
            rect: Rect::from_two_pos(start, end),
            end,
            started_with,
            outcome: drag.outcome,
            lasso,
            canvas: canvas.id,
        };
        if is_lasso {
            let corners = lasso_corners(ctx, drag.id);
            // A quick stroke passes many points in one frame.
            let moves = canvas
                .own(EventKind::Drag)
                .filter_map(|event| Some((event, event.drag.as_ref()?.total)));
            for offset in moves
                .flat_map(|(event, total)| {
                    event.trail().iter().map(move |pos| total + (*pos - event.pos) / zoom)
                })
                .chain([drag.total])
            {
                let mut corners = corners.lock();
                if corners.last().is_some_and(|last| (offset - *last).length() * zoom >= LASSO_STEP)
                {
                    corners.push(offset);
                }
            }
        }
        let (corners, stroke) =
            (band.corners(ctx), Stroke::new(1.0 / zoom, visuals.selection.stroke.color));
        band.rect = corners.as_deref().map_or(band.rect, Rect::from_points);
        match corners {
            _ if drag.outcome.is_some() => {}
            Some(corners) => _ = painter.add(Shape::closed_line(corners, stroke)),
            None => {
                _ = painter.rect(
                    band.rect,
                    0.0,
                    visuals.selection.bg_fill.gamma_multiply(0.25),
                    stroke,
                    StrokeKind::Inside,
                );
            }
        }
        Some(band)
    }

    fn corners(&self, ctx: &Context) -> Option<Vec<Pos2>> {
        self.lasso.map(|(drag, start)| {
            lasso_corners(ctx, drag).lock().iter().map(|offset| start + *offset).collect()
        })
    }

    fn with_region<R>(&self, ctx: &Context, ask: impl FnOnce(Region<'_>) -> R) -> R {
        ask(Region { bounds: self.rect, corners: self.corners(ctx).as_deref() })
    }

    /// Returns the shapes of this batch that the band touches. Each is given as its index, in the
    /// order in which they were added.
    pub fn touched(&self, shapes: &Shapes) -> Vec<usize> {
        self.with_region(shapes.ctx(), |region| shapes.touched_by(region))
    }

    /// Returns the indices of those `rects` that the band touches. The rects are in the canvas's
    /// layer. Use this for items that have no targets while they are out of sight.
    pub fn touched_rects(
        &self,
        ctx: &Context,
        rects: impl IntoIterator<Item = Rect>,
    ) -> Vec<usize> {
        self.with_region(ctx, |region| {
            rects
                .into_iter()
                .enumerate()
                .filter(|(_, rect)| region.touches(*rect, Outline::Rect(*rect)))
                .map(|(number, _)| number)
                .collect()
        })
    }

    /// Returns the ids of the targets on the canvas that the band touches, as they lay in the last
    /// pass. Use this for widgets and containers, which are in no batch.
    pub fn hits(&self, ctx: &Context) -> impl Iterator<Item = Id> + use<> {
        let hits = self.with_region(ctx, |region| {
            api::with_probe(ctx, |probe| crate::hit::touched_on(probe, self.canvas, region))
        });
        hits.into_iter().flatten()
    }
}

/// The corners of a lasso, as offsets from its start.
fn lasso_corners(ctx: &Context, drag: DragId) -> Arc<Mutex<Vec<Vec2>>> {
    per_drag::get_or(ctx, drag, Id::NULL, || Mutex::new(vec![Vec2::ZERO]))
}
