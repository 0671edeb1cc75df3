//! Makes targets of egui's widgets.

use std::any::Any;

use egui::{Response, Vec2};

use super::{
    Shapes, Target, TargetResponse,
    register::{Site, is_hidden, register},
    target_state::TargetState,
};
use crate::{
    hit::{Anchor, Flags},
    runtime::plugin,
};

/// Makes targets of egui's widgets.
pub trait ResponseExt {
    /// Makes this widget a target, and tells what the pointers did to it.
    ///
    /// You can also track the response of a layout, a `Frame` or a table row. The targets inside it
    /// then become its children, as they would with [`Target::show`].
    fn track<T: Any + Send + Sync>(&self, target: Target<'_, impl FnOnce() -> T>)
    -> TargetResponse;

    /// Opens a batch of targets for shapes that you paint on this widget. The widget is called
    /// their canvas.
    ///
    /// The shapes are clipped to the canvas, and lie on top of all that was drawn before this call.
    /// If the canvas is tracked too, it is their parent.
    ///
    /// A button that belongs to a clickable canvas and lies on it, such as the legend of a plot,
    /// keeps its clicks.
    fn track_shapes(&self) -> Shapes;

    /// Returns how far to move the view of this canvas in this pass, because a drag is held near
    /// its edge, or the keyboard has gone past that.
    ///
    /// The distance is in the canvas's layer, and positive toward the right and the bottom. The
    /// dragged target stays under the pointer. Tune it with [`AutoScroll`](crate::AutoScroll).
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # let (mut view, mut camera) = (egui::Rect::ZERO, egui::Vec2::ZERO);
    /// # egui::__run_test_ui(|ui| {
    /// let scene = egui::Scene::new().show(ui, &mut view, |ui| ui.label("Nodes"));
    /// view = view.translate(scene.response.edge_pan());
    ///
    /// // A canvas with its own camera asks before it draws its shapes at `position - camera`.
    /// let canvas = ui.allocate_response(ui.available_size(), egui::Sense::hover());
    /// camera += canvas.edge_pan();
    /// # });
    /// ```
    #[must_use = "the canvas pans only if its view is moved by this"]
    fn edge_pan(&self) -> Vec2;
}

impl ResponseExt for Response {
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    fn track<T: Any + Send + Sync>(
        &self,
        target: Target<'_, impl FnOnce() -> T>,
    ) -> TargetResponse {
        let site = || Site {
            anchor: Anchor { widget: self.id, layer: self.layer_id, clip: self.interact_rect },
            rect: self.rect,
            node: self.sense.is_focusable().then_some(self.id),
            first_shape: None,
            widget: Some(self),
        };
        if !self.visible() && is_hidden(&self.ctx) {
            return TargetResponse::unlisted(target.id(), self.rect, TargetState::default());
        }
        let flags = if self.enabled() { Flags::TRACKED } else { Flags::TRACKED | Flags::DISABLED };
        register(&self.ctx, target.flag(flags, true), site)
    }

    #[cfg_attr(debug_assertions, track_caller)]
    fn track_shapes(&self) -> Shapes {
        Shapes::open(self)
    }

    fn edge_pan(&self) -> Vec2 {
        let pan = plugin::with_pass(&self.ctx, |pass| {
            pass.list.panned_canvases.push(self.id);
            let own = pass.info.report.edge_pans.iter().filter(|(canvas, _)| *canvas == self.id);
            own.fold(Vec2::ZERO, |sum, (_, pan)| sum + *pan)
        });
        pan.unwrap_or_default()
    }
}
