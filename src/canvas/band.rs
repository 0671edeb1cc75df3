//! The rectangle that selects what it touches.

use egui::{Context, Id, Modifiers, Painter, Pos2, Rect, Stroke, StrokeKind, Visuals};

use super::model::{Key, Pick, Selection, adds};
use crate::{ContextExt as _, EventKind, Outcome, PointerId, TargetResponse};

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
    /// The corner at the pointer.
    pub(super) end: Pos2,
    /// In the pass in which it began: the modifier keys then.
    pub(super) started_with: Option<Modifiers>,
    pub(super) outcome: Option<Outcome>,
    screen_rect: Rect,
    canvas: Id,
}

impl RubberBand {
    /// Paints the band, while `canvas`, a [movable](crate::Target::movable) target, is being dragged.
    pub fn show(painter: &Painter, canvas: &TargetResponse) -> Option<Self> {
        Self::show_in(painter, canvas, &painter.ctx().global_style().visuals)
    }

    pub(super) fn show_in(
        painter: &Painter,
        canvas: &TargetResponse,
        visuals: &Visuals,
    ) -> Option<Self> {
        let ended = canvas.own(EventKind::DragEnd).find_map(|event| event.drag.as_ref());
        let drag = canvas.drag().or(ended).filter(|drag| drag.pointer != PointerId::Keyboard)?;
        let to_screen =
            painter.ctx().layer_transform_to_global(painter.layer_id()).unwrap_or_default();
        let end = to_screen.inverse() * drag.pos.or(drag.outcome.map(|_| drag.origin))?;
        let rect = Rect::from_two_pos(end - drag.total, end);
        if drag.outcome.is_none() {
            let stroke = Stroke::new(1.0 / to_screen.scaling, visuals.selection.stroke.color);
            painter.rect(
                rect,
                0.0,
                visuals.selection.bg_fill.gamma_multiply(0.25),
                stroke,
                StrokeKind::Inside,
            );
        }
        let started_with = canvas.own(EventKind::DragStart).next().map(|event| event.modifiers);
        Some(Self {
            rect,
            end,
            started_with,
            outcome: drag.outcome,
            screen_rect: to_screen * rect,
            canvas: canvas.id,
        })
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

impl<K: Key> Selection<K> {
    /// Selects `keys`, those under the band. If Ctrl, Cmd or Shift was held when it began, what was
    /// selected then stays so. If the band is cancelled, that selection comes back.
    pub fn sweep(&mut self, band: &RubberBand, keys: impl IntoIterator<Item = K>) {
        self.sweep_rows(band, || keys.into_iter().map(Pick::from).collect());
    }

    pub(super) fn sweep_rows(&mut self, band: &RubberBand, covered: impl FnOnce() -> Vec<Pick<K>>) {
        if let Some(modifiers) = band.started_with {
            self.begin_band(adds(modifiers));
        }
        self.follow_band((!matches!(band.outcome, Some(Outcome::Cancelled(_)))).then(covered));
        if band.outcome.is_some() {
            self.end_band();
        }
    }
}
