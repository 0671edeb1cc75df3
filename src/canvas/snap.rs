//! Snapping to the edges and centres of rects, and to lines.

use egui::{Align2, Painter, Pos2, Rangef, Rect, Stroke, Ui, Vec2};
use smallvec::SmallVec;

use super::Gesture;
use crate::PointerId;

/// A line across one axis, and its extent along the other.
#[derive(Clone, Copy, Debug)]
struct Line {
    at: f32,
    span: Rangef,
}

/// A set of lines that a moved or resized rect snaps to, such as the edges of its neighbours.
///
/// Build it inside the closure of [`edit`](crate::TargetResponse::edit), so that it costs nothing
/// between drags. To move a selection as one, snap the box around it.
///
/// ```
/// # use egui_pointer::{Snap, prelude::*};
/// # let (mut rect, others) = (egui::Rect::ZERO, [egui::Rect::ZERO]);
/// # egui::__run_test_ui(|ui| {
/// let node = ui.allocate_rect(rect, egui::Sense::hover()).track(Target::new("node").movable());
/// node.edit(ui, &mut rect, |rect, gesture| {
///     let snapped = Snap::new(ui).to_rects(others).to_x(100.0).moved(*rect, gesture);
///     snapped.paint_guides(ui.painter());
///     *rect = snapped.rect;
/// });
/// # });
/// ```
#[derive(Clone, Debug)]
#[must_use = "a snap does nothing until a rect is moved or resized with it"]
pub struct Snap {
    /// The lines across x, and those across y.
    lines: [Vec<Line>; 2],
    axes: egui::Vec2b,
    distance: f32,
    zoom: f32,
}

/// A rect after snapping, with its *guides*: the lines that show what it has snapped to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapped {
    /// The rect in its new place.
    pub rect: Rect,
    /// The distance that a moved rect has gone. Move the other items of a selection by the same
    /// distance.
    pub offset: Vec2,
    guides: SmallVec<[[Pos2; 2]; 4]>,
}

impl Snap {
    /// Begins a snap with no lines, for rects in the layer of `ui`. By default a line pulls from 6
    /// window points away, at any zoom.
    pub fn new(ui: &Ui) -> Self {
        let zoom =
            ui.layer_transform_to_global(ui.layer_id()).map_or(1.0, |to_screen| to_screen.scaling);
        Self { zoom, ..Self::none() }
    }

    pub(super) fn none() -> Self {
        Self { lines: Default::default(), axes: egui::Vec2b::TRUE, distance: 6.0, zoom: 1.0 }
    }

    /// Sets how near a line must be to pull a rect, in window points.
    pub fn within(self, points: f32) -> Self {
        Self { distance: points, ..self }
    }

    /// Chooses the axes along which a rect snaps: `[true, false]` for sideways only.
    pub fn axes(self, axes: impl Into<egui::Vec2b>) -> Self {
        Self { axes: axes.into(), ..self }
    }

    /// Sets how many points of the layer one unit of your rects takes. A canvas with a camera of
    /// its own needs this, so that lines pull equally far at any zoom.
    pub fn zoom(self, points_per_unit: f32) -> Self {
        Self { zoom: self.zoom * points_per_unit, ..self }
    }

    /// Adds the edges and the centres of these rects. Leave out those that move along.
    pub fn to_rects(mut self, rects: impl IntoIterator<Item = Rect>) -> Self {
        for rect in rects {
            for (axis, lines) in self.lines.iter_mut().enumerate() {
                lines.extend(
                    marks(rect, axis).map(|at| Line { at, span: rect.range_along(1 - axis) }),
                );
            }
        }
        self
    }

    /// Adds a vertical line at `x`, such as a playhead.
    pub fn to_x(mut self, x: f32) -> Self {
        self.lines[0].push(Line { at: x, span: Rangef::NOTHING });
        self
    }

    /// Adds a horizontal line at `y`.
    pub fn to_y(mut self, y: f32) -> Self {
        self.lines[1].push(Line { at: y, span: Rangef::NOTHING });
        self
    }

    /// Moves `rect` by a gesture. If one of its edges or its centre then lies near a line, the rect
    /// is pulled onto that line.
    ///
    /// The result keeps to the target's `axes` and `bounds`. A gesture by the keyboard is not
    /// snapped, since its small steps could never leave a line again.
    pub fn moved(&self, rect: Rect, gesture: &Gesture) -> Snapped {
        let mut offset = gesture.offset();
        for axis in (0..2).filter(|_| gesture.pointer != PointerId::Keyboard) {
            let pull = self.pull(axis, &marks(rect.translate(offset), axis));
            if (gesture.room.min[axis]..=gesture.room.max[axis])
                .contains(&(gesture.to[axis] + pull))
            {
                offset[axis] += pull;
            }
        }
        Snapped { offset, ..self.with_guides(rect.translate(offset), None) }
    }

    /// The shortest way that takes one of `marks` to a line, or zero if none is near.
    pub(super) fn pull(&self, axis: usize, marks: &[f32]) -> f32 {
        let ways = self.lines[axis].iter().flat_map(|line| marks.iter().map(|mark| line.at - mark));
        ways.filter(|way| self.axes[axis] && way.abs() * self.zoom <= self.distance)
            .min_by(|a, b| a.abs().total_cmp(&b.abs()))
            .unwrap_or(0.0)
    }

    /// Finds the lines that `rect` lies on. With a `grip`, only the edges that it moves count.
    pub(super) fn with_guides(&self, rect: Rect, grip: Option<Align2>) -> Snapped {
        let mut guides = SmallVec::new();
        for axis in (0..2).filter(|axis| self.axes[*axis]) {
            let is_moved = |mark: &(f32, f32)| {
                grip.is_none_or(|grip| grip[axis].to_sign() == mark.1 && mark.1 != 0.0)
            };
            for (mark, _) in marks(rect, axis).into_iter().zip([-1.0, 0.0, 1.0]).filter(is_moved) {
                let on_mark = self.lines[axis]
                    .iter()
                    .filter(|line| (line.at - mark).abs() * self.zoom < 0.05);
                let Some(span) = on_mark.map(|line| line.span).reduce(union) else { continue };
                let span = union(span, rect.range_along(1 - axis));
                guides.push([span.min, span.max].map(|along| {
                    if axis == 0 { Pos2::new(mark, along) } else { Pos2::new(along, mark) }
                }));
            }
        }
        Snapped { rect, offset: Vec2::ZERO, guides }
    }
}

impl Snapped {
    /// Returns the two ends of each guide. A guide reaches from the rect to what it has snapped to.
    pub fn guides(&self) -> &[[Pos2; 2]] {
        &self.guides
    }

    /// Paints the guides as thin lines, over all else in the painter's layer.
    pub fn paint_guides(&self, painter: &Painter) {
        let ctx = painter.ctx();
        let to_screen = ctx.layer_transform_to_global(painter.layer_id()).unwrap_or_default();
        // The app usually moves its shapes before it paints them.
        let on_top = ctx.layer_painter(egui::LayerId::new(
            egui::Order::Foreground,
            egui::Id::unique("egui_pointer::guides"),
        ));
        let stroke = Stroke::new(1.0, ctx.global_style().visuals.warn_fg_color);
        for ends in &self.guides {
            on_top
                .with_clip_rect(to_screen * painter.clip_rect())
                .line_segment(ends.map(|end| to_screen * end), stroke);
        }
    }
}

fn marks(rect: Rect, axis: usize) -> [f32; 3] {
    [rect.min[axis], rect.center()[axis], rect.max[axis]]
}

fn union(a: Rangef, b: Rangef) -> Rangef {
    Rangef::new(a.min.min(b.min), a.max.max(b.max))
}
