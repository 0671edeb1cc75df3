//! A drag as one edit, with a start and an end.

use std::{panic::Location, sync::Arc};

use egui::{Context, Id, Modifiers, Pos2, Rect, Vec2, mutex::Mutex};

use super::per_drag;
use crate::{Drag, Outcome, PointerId, TargetResponse};

/// A whole drag, from its start until now. [`TargetResponse::edit`] hands it to your closure.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gesture {
    /// The point that was grabbed, in the target's layer. If the content has scrolled since, the
    /// point has gone along with it.
    pub from: Pos2,
    /// The position to which that point has been dragged, within the target's axes, grid and
    /// bounds.
    pub to: Pos2,
    /// The modifier keys that are held now, or were at the release.
    pub modifiers: Modifiers,
    /// The pointer that drags.
    pub pointer: PointerId,
    /// Where the target's axes and bounds allow `to` to be.
    pub(super) room: Rect,
}

/// A snap pulls no further than this many points.
const LONGEST_PULL: f32 = 10_000.0;

/// One call of `edit` through one drag.
struct Edit<S> {
    from: Pos2,
    base: Arc<Mutex<Base<S>>>,
}

/// The state from which gestures start. Two fingers that edit the same state share it, so that
/// neither undoes the other.
struct Base<S> {
    state: Arc<S>,
    /// The pass in which the app's state was last set back.
    restored_in: Option<u64>,
    /// The address and the value of the app's state after the last edit, by which another drag
    /// knows it.
    last_seen: Option<(usize, S)>,
}

impl Gesture {
    /// Returns the whole distance that has been dragged so far.
    pub fn offset(&self) -> Vec2 {
        self.to - self.from
    }

    /// Returns the angle through which the pointer has gone around `center`, clockwise, in radians
    /// from -π to π.
    pub fn angle_around(&self, center: Pos2) -> f32 {
        egui::emath::normalized_angle((self.to - center).angle() - (self.from - center).angle())
    }
}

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
        self.run_edit(
            ctx,
            state,
            |drag| drag.source_rect.min + drag.grab_offset,
            |drag, from, further| {
                (from + drag.scrolled(), from + drag.scrolled() + drag.total + further)
            },
            apply,
        )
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
        let held = |drag: &Drag| drag.rect.min + drag.grab_offset;
        self.run_edit(
            ctx,
            state,
            |drag| to_world(held(drag) - drag.total),
            |drag, from, further| (from, to_world(held(drag) + further)),
            apply,
        )
    }

    #[track_caller]
    fn run_edit<S>(
        &self,
        ctx: &Context,
        state: &mut S,
        from: impl Fn(&Drag) -> Pos2,
        ends: impl Fn(&Drag, Pos2, Vec2) -> (Pos2, Pos2),
        mut apply: impl FnMut(&mut S, &Gesture),
    ) -> Option<S>
    where
        S: Clone + PartialEq + Send + Sync + 'static,
    {
        self.expect_drag();
        let (site, mut before) = (Location::caller(), None);
        for (drag, end_modifiers) in self.own_drags() {
            let (pass, address) = (ctx.cumulative_pass_nr(), std::ptr::from_mut(state).addr());
            let key = call_key(ctx, drag, site);
            let edit = per_drag::get_or(ctx, drag.id, key, || Edit {
                from: from(drag),
                base: base_for(ctx, drag, state, address),
            });
            let (start, is_first) = {
                let mut base = edit.base.lock();
                (Arc::clone(&base.state), base.restored_in.replace(pass) != Some(pass))
            };
            if is_first {
                state.clone_from(&start);
            }
            let reach = |total: Pos2| {
                let further = (total.to_vec2() - drag.total)
                    .clamp(Vec2::splat(-LONGEST_PULL), Vec2::splat(LONGEST_PULL));
                ends(drag, edit.from, further).1
            };
            let (from, to) = ends(drag, edit.from, Vec2::ZERO);
            let gesture = Gesture {
                from,
                to,
                modifiers: end_modifiers.unwrap_or_else(|| ctx.input(|input| input.modifiers)),
                pointer: drag.pointer,
                room: Rect::from_two_pos(reach(drag.room.min), reach(drag.room.max)),
            };
            let is_cancelled = matches!(drag.outcome, Some(Outcome::Cancelled(_)));
            if !is_cancelled {
                apply(state, &gesture);
            }
            let seen = state.clone();
            edit.base.lock().last_seen = Some((address, seen));
            if drag.outcome.is_some() {
                per_drag::remove(ctx, |id, name| (id, name) == (drag.id, key));
                // What the app has drawn before this call shows the state of the last pass.
                ctx.request_repaint();
            }
            if drag.outcome.is_some() && !is_cancelled {
                // The next base holds this gesture, and none that another finger is still making.
                let mut next = if is_first { state.clone() } else { S::clone(&start) };
                if !is_first {
                    apply(&mut next, &gesture);
                }
                before = before.or_else(|| (next != *start).then(|| S::clone(&start)));
                edit.base.lock().state = Arc::new(next);
            }
        }
        before
    }
}

/// Tells the calls of one pass apart, also those that a loop makes from one line.
fn call_key(ctx: &Context, drag: &Drag, site: &Location<'_>) -> Id {
    let (line, pass) = (Id::unique(site), ctx.cumulative_pass_nr());
    let calls = per_drag::get_or(ctx, drag.id, line, || Mutex::new((pass, 0_usize)));
    let mut calls = calls.lock();
    *calls = (pass, if calls.0 == pass { calls.1 + 1 } else { 1 });
    line.with(calls.1)
}

/// The base of another drag that is editing this very state, or else a new one.
fn base_for<S>(ctx: &Context, drag: &Drag, state: &S, address: usize) -> Arc<Mutex<Base<S>>>
where
    S: Clone + PartialEq + Send + Sync + 'static,
{
    let others = per_drag::of_others::<Edit<S>>(ctx, drag.id);
    let is_same = |edit: &&Arc<Edit<S>>| {
        edit.base
            .lock()
            .last_seen
            .as_ref()
            .is_some_and(|(at, seen)| *at == address && seen == state)
    };
    others.iter().find(is_same).map_or_else(
        || {
            Arc::new(Mutex::new(Base {
                state: Arc::new(state.clone()),
                restored_in: None,
                last_seen: None,
            }))
        },
        |edit| Arc::clone(&edit.base),
    )
}
