//! A drag as one edit, with a start and an end.

use std::panic::Location;

use egui::{Context, Id, Modifiers, Pos2, Vec2};

use super::per_drag;
use crate::{Drag, Outcome, PointerId, TargetResponse};

/// A drag from its start until now. [`TargetResponse::edit`] hands it to your closure.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gesture {
    /// The point that was grabbed.
    pub from: Pos2,
    /// Where that point has been dragged to, within the target's own constraints.
    pub to: Pos2,
    /// The modifier keys that are held now, or were at the release.
    pub modifiers: Modifiers,
    /// The pointer that drags.
    pub pointer: PointerId,
}

impl Gesture {
    /// The whole distance so far.
    pub fn offset(&self) -> Vec2 {
        self.to - self.from
    }

    /// The angle through which the pointer has gone around `center`, clockwise, in radians from -π to π.
    pub fn angle_around(&self, center: Pos2) -> f32 {
        egui::emath::normalized_angle((self.to - center).angle() - (self.from - center).angle())
    }
}

/// # A drag as an edit
impl TargetResponse {
    /// Makes the target's drag one edit of `state`, and returns the old state once it has ended with a change.
    ///
    /// In each pass of the drag, `state` is set back to what it was at the start, and `apply` makes
    /// the whole gesture anew. So snapping and limits leave no error behind, and a cancel restores
    /// the state exactly. The result is one step for an undo stack.
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # let (mut angle, mut undo, center) = (0.0_f32, Vec::new(), egui::pos2(50.0, 50.0));
    /// # egui::__run_test_ui(|ui| {
    /// let handle = ui.label("Rotate").track(Target::new("rotate").movable());
    /// undo.extend(handle.edit(ui, &mut angle, |angle, gesture| *angle += gesture.angle_around(center)));
    /// # });
    /// ```
    ///
    /// `state` is cloned in each pass of the drag, so pass no more than the gesture changes. If the
    /// target may go during its drag, call this on [`ContextExt::target_response`](crate::ContextExt::target_response).
    #[track_caller]
    pub fn edit<S>(
        &self,
        ctx: &Context,
        state: &mut S,
        apply: impl FnMut(&mut S, &Gesture),
    ) -> Option<S>
    where
        S: Clone + PartialEq + Send + Sync + 'static,
    {
        self.run_edit(
            ctx,
            state,
            |drag| drag.source_rect.min + drag.grab_offset,
            |drag, from| from + drag.total,
            apply,
        )
    }

    /// Like [`Self::edit`], for a canvas that does its own panning and zooming.
    ///
    /// `to_world` takes a position in the target's layer to the app's coordinates, as the camera is
    /// now. The gesture is in those coordinates, and stays right if the camera moves during the drag.
    #[track_caller]
    pub fn edit_in_world<S>(
        &self,
        ctx: &Context,
        state: &mut S,
        to_world: impl Fn(Pos2) -> Pos2,
        apply: impl FnMut(&mut S, &Gesture),
    ) -> Option<S>
    where
        S: Clone + PartialEq + Send + Sync + 'static,
    {
        let held = |drag: &Drag| drag.rect.min + drag.grab_offset;
        self.run_edit(
            ctx,
            state,
            |drag| to_world(held(drag) - drag.total),
            |drag, _| to_world(held(drag)),
            apply,
        )
    }

    #[track_caller]
    fn run_edit<S>(
        &self,
        ctx: &Context,
        state: &mut S,
        from: impl Fn(&Drag) -> Pos2,
        to: impl Fn(&Drag, Pos2) -> Pos2,
        mut apply: impl FnMut(&mut S, &Gesture),
    ) -> Option<S>
    where
        S: Clone + PartialEq + Send + Sync + 'static,
    {
        self.expect_drag();
        let (site, mut before) = (Location::caller(), None);
        for (drag, end_modifiers) in self.own_drags() {
            let key = Id::unique(site);
            let start = per_drag::get_or(ctx, drag.id, key, || (state.clone(), from(drag)));
            let modifiers = end_modifiers.unwrap_or_else(|| ctx.input(|input| input.modifiers));
            state.clone_from(&start.0);
            if !matches!(drag.outcome, Some(Outcome::Cancelled(_))) {
                apply(
                    state,
                    &Gesture {
                        from: start.1,
                        to: to(drag, start.1),
                        modifiers,
                        pointer: drag.pointer,
                    },
                );
            }
            if drag.outcome.is_some() {
                per_drag::remove(ctx, |id, name| (id, name) == (drag.id, key));
                before = before.or_else(|| (*state != start.0).then(|| start.0.clone()));
                // What the app has drawn before this call shows the state of the last pass.
                ctx.request_repaint();
            }
        }
        before
    }
}
