//! Makes targets of egui's widgets.

use std::any::Any;

use egui::Response;

use super::{
    Shapes, Target, TargetResponse,
    register::{Site, is_hidden, register},
    target_state::TargetState,
};
use crate::hit::{Anchor, Flags};

/// Makes targets of egui's widgets.
pub trait ResponseExt {
    /// Makes this widget a target, and tells what the pointers did to it.
    ///
    /// The response of a layout, a `Frame` or a table row works too: the targets inside it become
    /// its children, as they would with [`Target::show`].
    fn track<T: Any + Send + Sync>(&self, target: Target<'_, impl FnOnce() -> T>)
    -> TargetResponse;

    /// Opens a batch of painted shapes on this widget, their canvas.
    ///
    /// They are clipped to it, and lie on top of all that was drawn before this call. If the canvas
    /// is tracked too, it is their parent.
    fn track_shapes(&self) -> Shapes;
}

impl ResponseExt for Response {
    #[inline(always)]
    fn track<T: Any + Send + Sync>(
        &self,
        target: Target<'_, impl FnOnce() -> T>,
    ) -> TargetResponse {
        let site = || Site {
            anchor: Anchor { widget: self.id, layer: self.layer_id, clip: self.interact_rect },
            rect: self.rect,
            node: self.sense.is_focusable().then_some(self.id),
            first_shape: None,
        };
        if !self.visible() && is_hidden(&self.ctx) {
            return TargetResponse::unlisted(target.id(), self.rect, TargetState::default());
        }
        let flags = if self.enabled() { Flags::TRACKED } else { Flags::TRACKED | Flags::DISABLED };
        register(&self.ctx, target.flag(flags, true), site)
    }

    fn track_shapes(&self) -> Shapes {
        Shapes::open(self)
    }
}
