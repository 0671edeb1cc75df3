//! The rectangle that selects what it touches.

use egui::{Context, Id, Modifiers, Painter, Rect, Stroke, StrokeKind};

use crate::{ContextExt as _, EventKind, PointerId, TargetResponse};

/// A rubber band that is being drawn out on a canvas.
///
/// ```
/// # use egui_pointer::{prelude::*, RubberBand, Selection};
/// # let mut selection = Selection::default();
/// # egui::__run_test_ui(|ui| {
/// let (canvas, painter) = ui.allocate_painter(ui.available_size(), egui::Sense::hover());
/// let background = canvas.track(Target::new("canvas").movable());
/// // Add and paint the shapes here.
/// if let Some(band) = RubberBand::show(&painter, &background) {
///     selection.sweep(&band, band.hits(ui));
/// }
/// # });
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RubberBand {
    /// What it covers, in the canvas's layer. It stays fixed to the canvas when that scrolls.
    pub rect: Rect,
    pub(super) end: egui::Pos2,
    /// In the pass in which it began: the modifier keys then.
    pub(super) started_with: Option<Modifiers>,
    screen_rect: Rect,
    canvas: Id,
}

impl RubberBand {
    /// Paints the band, while `canvas`, a [movable](crate::Target::movable) target, is being dragged.
    pub fn show(painter: &Painter, canvas: &TargetResponse) -> Option<Self> {
        let ended = canvas.own(EventKind::DragEnd).find_map(|event| event.drag.as_ref());
        let drag = canvas.drag().or(ended).filter(|drag| drag.pointer != PointerId::Keyboard)?;
        let to_screen =
            painter.ctx().layer_transform_to_global(painter.layer_id()).unwrap_or_default();
        let end = to_screen.inverse() * drag.pos?;
        let rect = Rect::from_two_pos(end - drag.total, end);
        if drag.outcome.is_none() {
            let selection = painter.ctx().global_style().visuals.selection;
            let stroke = Stroke::new(1.0 / to_screen.scaling, selection.stroke.color);
            painter.rect(
                rect,
                0.0,
                selection.bg_fill.gamma_multiply(0.25),
                stroke,
                StrokeKind::Inside,
            );
        }
        let started_with = canvas.own(EventKind::DragStart).next().map(|event| event.modifiers);
        Some(Self { rect, end, started_with, screen_rect: to_screen * rect, canvas: canvas.id })
    }

    /// The targets in sight on the canvas whose shapes it touches.
    pub fn hits(&self, ctx: &Context) -> impl Iterator<Item = Id> + use<> {
        let canvas = self.canvas;
        // What follows the canvas lies beneath it.
        ctx.hits_in(self.screen_rect)
            .into_iter()
            .map(|hit| hit.id)
            .take_while(move |id| *id != canvas)
    }
}
