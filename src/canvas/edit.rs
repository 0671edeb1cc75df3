//! A drag as one edit, with a start and an end.

use std::{panic::Location, sync::Arc};

use egui::{Context, Id, Modifiers, Pos2, Rect, Vec2, mutex::Mutex};

use super::{
    Gesture,
    edited_states::{EditedStates, Sighting, State},
    per_drag,
};
use crate::{
    ContextExt as _, Drag, EventKind, Outcome, TargetResponse,
    api::{Reason, explain},
};

/// A snap pulls no further than this many points.
const LONGEST_PULL: f32 = 10_000.0;

type Apply<'a> = &'a mut dyn FnMut(&mut dyn State, &Gesture);

/// Converts a position in the target's layer to the app's coordinates, if those are others.
type ToWorld<'a> = Option<&'a dyn Fn(Pos2) -> Pos2>;

/// # A drag as an edit
impl TargetResponse {
    /// Turns the target's drag into one edit of `state`. When the drag ends and `state` has
    /// changed, this returns the old state.
    ///
    /// In each pass of the drag, `state` is first set back to what it was at the start. Then
    /// `apply` applies the whole gesture to it. So rounding errors do not add up, and a cancel
    /// restores the state exactly. Push the result on your undo stack.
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
    /// A state is known by the value that the last pass left in it, so this may be called in loops
    /// and branches. Any other value was written by other code, and is never set back: the gesture
    /// starts anew from it. If that write has also moved the target, the drag is cancelled.
    ///
    /// `state` is cloned in each pass of the drag, so pass only the data that the gesture changes.
    /// If the target may stop being drawn during its drag, call this on the response from
    /// [`ContextExt::target_response`](crate::ContextExt::target_response).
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
        self.edit_typed(ctx, state, None, apply)
    }

    /// Does what [`Self::edit`] does, for a canvas that has a camera of its own and not a `Scene`.
    ///
    /// `to_world` converts a position in the target's layer to your own coordinates, with the
    /// camera as it is now. The gesture is in your coordinates, and stays right if the camera moves
    /// during the drag.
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
        self.edit_typed(ctx, state, Some(&to_world), apply)
    }

    #[inline]
    #[track_caller]
    fn edit_typed<S: State + Clone>(
        &self,
        ctx: &Context,
        state: &mut S,
        to_world: ToWorld<'_>,
        mut apply: impl FnMut(&mut S, &Gesture),
    ) -> Option<S> {
        let before = self.edit_any(ctx, state, to_world, &mut |state, gesture| {
            if let Some(state) = state.downcast_mut() {
                apply(state, gesture);
            }
        })?;
        before.downcast_ref().cloned()
    }

    #[track_caller]
    fn edit_any(
        &self,
        ctx: &Context,
        state: &mut dyn State,
        to_world: ToWorld<'_>,
        apply: Apply<'_>,
    ) -> Option<Arc<dyn State>> {
        self.expect_drag();
        let mut before = None;
        for (drag, end_modifiers) in self.own_drags() {
            let modifiers = end_modifiers.unwrap_or_else(|| ctx.input(|input| input.modifiers));
            let call = Call { ctx, drag, modifiers, to_world, site: Location::caller() };
            before = before.or(call.run(self, state, apply));
        }
        before
    }
}

/// One call of `edit` for one drag.
struct Call<'a> {
    ctx: &'a Context,
    drag: &'a Drag,
    modifiers: Modifiers,
    to_world: ToWorld<'a>,
    site: &'static Location<'static>,
}

impl Call<'_> {
    /// Returns the old state, if the drag has just ended and has changed it.
    fn run(
        &self,
        target: &TargetResponse,
        state: &mut dyn State,
        apply: Apply<'_>,
    ) -> Option<Arc<dyn State>> {
        let Self { ctx, drag, site, .. } = *self;
        let pass = ctx.cumulative_pass_nr();
        let states = per_drag::get_or(ctx, drag.id, Id::NULL, Mutex::<EditedStates>::default);
        let sighting = Sighting { total: drag.total, rect: target.rect, dragged_to: drag.rect.min };
        let total_before = states.lock().total_before(pass);
        let starts = [Vec2::ZERO, total_before].map(|total| self.start_at(total));
        if states.lock().begin_pass(pass, sighting, starts[1]) {
            explain(ctx, target.id, Some(drag), EventKind::DragDrop, Reason::Overruled);
            ctx.cancel_drag(drag.id);
        }
        let others = || per_drag::of_others(ctx, drag.id);
        let Some(edited) = states.lock().find(state, site, starts, others) else {
            ctx.request_repaint();
            return None;
        };

        let (start, is_first) = edited.history.lock().restore(state, pass);
        let gesture = self.gesture(edited.from);
        let is_cancelled = matches!(drag.outcome, Some(Outcome::Cancelled(_)));
        if !is_cancelled {
            apply(state, &gesture);
        }
        edited.history.lock().note_written(state);
        drag.outcome?;
        // What the app has drawn before this call shows the state of the last pass.
        ctx.request_repaint();
        if is_cancelled {
            return None;
        }
        // The next start holds this gesture, and none that another finger is still making.
        let mut next = if is_first { state.copy() } else { start.copy() };
        if !is_first {
            apply(&mut *next, &gesture);
        }
        let has_changed = !next.equals(&*start);
        edited.history.lock().start = next.into();
        has_changed.then_some(start)
    }

    /// Where the grabbed point was when the drag had gone `total`, in a form that outlasts
    /// scrolling and the camera's moves.
    fn start_at(&self, total: Vec2) -> Pos2 {
        let drag = self.drag;
        match self.to_world {
            Some(to_world) => to_world(drag.rect.min + drag.grab_offset - drag.total + total),
            None => drag.source_rect.min + drag.grab_offset + total,
        }
    }

    fn gesture(&self, start: Pos2) -> Gesture {
        let drag = self.drag;
        let position = |further: Vec2| match self.to_world {
            Some(to_world) => to_world(drag.rect.min + drag.grab_offset + further),
            None => self.start_at(Vec2::ZERO) + drag.scrolled() + drag.total + further,
        };
        let reach = |total: Pos2| {
            let pull = Vec2::splat(LONGEST_PULL);
            position((total.to_vec2() - drag.total).clamp(-pull, pull))
        };
        Gesture {
            from: if self.to_world.is_some() { start } else { start + drag.scrolled() },
            to: position(Vec2::ZERO),
            modifiers: self.modifiers,
            pointer: drag.pointer,
            room: Rect::from_two_pos(reach(drag.room.min), reach(drag.room.max)),
        }
    }
}
