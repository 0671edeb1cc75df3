//! A target around a closure.

use std::{any::Any, ops::Deref};

use egui::{Id, IdSource, Response, Sense, Ui, UiBuilder};

use super::{
    Target, TargetResponse,
    register::{Site, is_hidden, register},
    target_state::TargetState,
};
use crate::{
    egui_internals,
    features::{focus, previews::shape_count},
    hit::{Anchor, Flags},
    machine::StateFlags,
    runtime::plugin,
};

/// The result of [`Target::show`]. It derefs to the container's [`TargetResponse`].
#[derive(Debug)]
pub struct ContainerResponse<R> {
    /// The value that the closure returned.
    pub inner: R,
    /// This is egui's own response for the container's `Ui`, for tooltips and the like.
    pub response: Response,
    /// The response that tells what the pointers did to the container.
    pub target: TargetResponse,
}

impl<R> Deref for ContainerResponse<R> {
    type Target = TargetResponse;

    fn deref(&self) -> &TargetResponse {
        &self.target
    }
}

impl<R> ContainerResponse<R> {
    /// Makes the container a drop zone for payloads of type `T`, as [`TargetResponse::accept`]
    /// does.
    #[inline(always)]
    #[expect(clippy::return_self_not_must_use, reason = "accepting is an effect by itself")]
    pub fn accept<T: Any + Send + Sync>(self) -> Self {
        Self { target: self.target.accept::<T>(), ..self }
    }

    /// Makes the container a drop zone for the payloads for which `accepts` holds, as
    /// [`TargetResponse::accept_if`] does.
    #[inline(always)]
    #[expect(clippy::return_self_not_must_use, reason = "accepting is an effect by itself")]
    pub fn accept_if<T: Any + Send + Sync>(self, accepts: impl FnMut(&T) -> bool) -> Self {
        Self { target: self.target.accept_if(accepts), ..self }
    }
}

impl<T: Any + Send + Sync, P: FnOnce() -> T> Target<'_, P> {
    /// Shows `add_contents` in a child `Ui`, and makes that `Ui` the target. Any targets inside it
    /// become its children.
    ///
    /// The widgets inside get their egui ids from the target's id. So their state, such as an open
    /// section or a text cursor, follows the target when it moves.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn show<R>(
        self,
        ui: &mut Ui,
        add_contents: impl FnOnce(&mut Ui) -> R,
    ) -> ContainerResponse<R> {
        let mut builder = UiBuilder::new();
        let first_shape = self.prepare(ui, &mut builder);
        let egui::InnerResponse { inner, response } = ui.scope_builder(builder, add_contents);
        let target = self.finish(ui, response.id, response.rect, first_shape);
        ContainerResponse { inner, response, target }
    }

    /// Shows `add_contents` as [`Self::show`] does, but in a child `Ui` that takes no room in `ui`.
    /// Use it for an item whose position you work out yourself, and give that position in
    /// `builder`.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn show_at<R>(
        self,
        ui: &mut Ui,
        mut builder: UiBuilder,
        add_contents: impl FnOnce(&mut Ui) -> R,
    ) -> (R, TargetResponse) {
        let first_shape = self.prepare(ui, &mut builder);
        let child = &mut ui.new_child(builder);
        let inner = add_contents(child);
        (inner, self.finish(ui, child.unique_id(), child.min_rect(), first_shape))
    }

    /// Returns where the container's shapes begin, if a preview is to be made of them.
    #[inline(always)]
    fn prepare(&self, ui: &Ui, builder: &mut UiBuilder) -> Option<usize> {
        let id = self.id();
        let (state, needs_all_stops) = plugin::with_pass(
            ui,
            #[inline(always)]
            |pass| (pass.info.flags(id), pass.info.needs_all_stops),
        )
        .unwrap_or_default();
        builder.id_source = Some(IdSource::Explicit(egui_internals::unused_id(ui, id.with(0_u8))));
        if (needs_all_stops || !state.is_empty())
            && focus::is_stop(self.spec.flags, state, false, needs_all_stops)
        {
            builder.sense = Some(builder.sense.unwrap_or(Sense::hover()) | Sense::FOCUSABLE);
        }
        state.contains(StateFlags::CAPTURE_PREVIEW).then(|| shape_count(ui, ui.layer_id()))
    }

    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    fn finish(
        self,
        ui: &Ui,
        scope: Id,
        rect: egui::Rect,
        first_shape: Option<usize>,
    ) -> TargetResponse {
        // A disabled `Ui` is the cheap sign of one that may be invisible.
        if !ui.is_enabled() && !ui.is_visible() && is_hidden(ui) {
            return TargetResponse::unlisted(self.id(), rect, TargetState::default());
        }
        let anchor = Anchor { widget: scope, layer: ui.layer_id(), clip: ui.clip_rect() };
        let target = if ui.is_enabled() { self } else { self.flag(Flags::DISABLED, true) };
        register(ui, target, || Site { anchor, rect, node: Some(scope), first_shape, widget: None })
    }
}
