//! What the pointers did to one target.

use std::{any::Any, fmt, panic::Location};

use egui::{Id, PointerButton, Rect, Vec2};

use super::{
    DragOver, Dropped,
    acceptance::{answer_by_type, ask_zone},
    has_rested,
    target_state::TargetState,
};
use crate::{
    event::{Drag, Event, EventKind, Outcome, Pinch},
    hit::{Acceptance, Flags, Place},
    machine::{PassReport, StateFlags},
    runtime::open_pass::{self, PassRef},
};

/// What the pointers did to one target in this pass.
///
/// Questions about events, such as [`clicked`](Self::clicked), answer for the target's own events.
/// [`events`](Self::events) has those that bubbled up from its descendants too.
#[derive(Clone)]
pub struct TargetResponse {
    /// The target's id.
    pub id: Id,
    /// The target's rect, or the box around its shape, in its layer.
    pub rect: Rect,
    pub(super) state: TargetState,
    place: Place,
    pass: PassRef,
    /// The senses that the target was registered with.
    #[cfg(debug_assertions)]
    senses: Flags,
}

impl TargetResponse {
    #[inline(always)]
    pub(super) fn new(
        id: Id,
        rect: Rect,
        flags: Flags,
        place: Place,
        pass: PassRef,
        mut state: TargetState,
    ) -> Self {
        state.flags.set(StateFlags::DISABLED, flags.contains(Flags::DISABLED));
        state.flags.set(StateFlags::LOCKED, flags.contains(Flags::LOCKED));
        Self {
            id,
            rect,
            state,
            place,
            pass,
            #[cfg(debug_assertions)]
            senses: flags,
        }
    }

    /// For a target that is not in the hit list.
    #[inline(always)]
    pub(super) fn unlisted(id: Id, rect: Rect, state: TargetState) -> Self {
        Self::new(id, rect, Flags::empty(), Place::default(), PassRef::default(), state)
    }

    /// Makes the target a drop zone for payloads of type `T`, and returns the one that was dropped
    /// on it in this pass.
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # egui::__run_test_ui(|ui| {
    /// if let Some(drop) = ui.label("Basket").track(Target::new("basket")).take::<&str>() {
    ///     println!("got an {}", drop.payload);
    /// }
    /// # });
    /// ```
    ///
    /// Call it once for each type that the zone takes. If two fingers drop in one pass, this
    /// returns the second drop in the next pass.
    #[inline(always)]
    #[must_use = "the drop is lost unless it is used; `accept` makes a zone and returns no drop"]
    pub fn take<T: Any + Send + Sync>(&self) -> Option<Dropped<T>> {
        self.offer_all::<T>();
        Dropped::first(self.state.report()?, self.id, |_| true)
    }

    /// Does what [`Self::take`] does, but the zone refuses the payloads for which `accepts` does
    /// not hold.
    #[inline(always)]
    #[must_use = "the drop is lost unless it is used; `accept_if` makes a zone and returns no drop"]
    pub fn take_if<T: Any + Send + Sync>(
        &self,
        mut accepts: impl FnMut(&T) -> bool,
    ) -> Option<Dropped<T>> {
        self.offer(&mut accepts);
        Dropped::first(self.state.report()?, self.id, accepts)
    }

    /// Makes the target a drop zone for payloads of type `T`. Call it once for each type, and read
    /// the drop with [`Self::dropped`]. [`Self::take`] does both in one call.
    #[inline(always)]
    #[expect(clippy::return_self_not_must_use, reason = "accepting is an effect by itself")]
    pub fn accept<T: Any + Send + Sync>(self) -> Self {
        self.offer_all::<T>();
        self
    }

    #[inline(always)]
    fn offer_all<T: Any + Send + Sync>(&self) {
        self.note_accept::<T>();
        if self.pass.asked_in != 0 {
            let (pass, place, is_disabled) = (self.pass.asked_in, self.place, self.is_disabled());
            // The common case, one drag of a known type, takes no call.
            let is_done =
                open_pass::with_numbered(pass, |pass| match &mut pass.list.accept_tables[..] {
                    [accept_table] => answer_by_type(
                        std::any::TypeId::of::<T>(),
                        accept_table,
                        place,
                        is_disabled,
                        false,
                    ),
                    _ => false,
                });
            if is_done != Some(true) {
                ask_zone::<T>(pass, place, is_disabled, None);
            }
        }
    }

    /// Makes the target a drop zone for those payloads of type `T` for which `accepts` holds.
    ///
    /// `accepts` runs within this call, and only during a drag, so it may borrow your data.
    #[inline(always)]
    #[expect(clippy::return_self_not_must_use, reason = "accepting is an effect by itself")]
    pub fn accept_if<T: Any + Send + Sync>(self, accepts: impl FnMut(&T) -> bool) -> Self {
        self.offer(accepts);
        self
    }

    #[inline(always)]
    pub(crate) fn offer<T: Any + Send + Sync>(&self, mut accepts: impl FnMut(&T) -> bool) {
        self.note_accept::<T>();
        if self.pass.asked_in != 0 {
            ask_zone::<T>(self.pass.asked_in, self.place, self.is_disabled(), Some(&mut accepts));
        }
    }

    #[inline(always)]
    fn note_accept<T: Any>(&self) {
        if let Some(pass) = self.pass.checked() {
            open_pass::with_numbered(pass, |pass| pass.drop_questions.note_accept::<T>(self.id));
        }
    }

    /// Has a debug build warn at the end of the pass if the target accepts no `T`.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn expect_accept<T: Any>(&self) {
        if let Some(pass) = self.pass.checked() {
            let site = Location::caller();
            open_pass::with_numbered(pass, |pass| {
                pass.drop_questions.note_question::<T>(self.id, site);
            });
        }
    }

    /// Has a debug build warn if the target lacks the sense that the builder method `method` gives.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    #[cfg_attr(not(debug_assertions), expect(unused_variables, clippy::unused_self))]
    fn expect_sense(&self, sense: Flags, method: &str) {
        #[cfg(debug_assertions)]
        if let Some(ctx) = self
            .pass
            .checked()
            .filter(|_| !self.senses.intersects(sense))
            .and_then(open_pass::context_of)
        {
            let message = format!(
                "this question is never true, since the target lacks the sense; add `{method}` to its `Target`"
            );
            crate::misuse::report(&ctx, Location::caller(), &message);
        }
    }

    /// The best that the zone has said to any payload of this pass.
    #[inline]
    fn best_acceptance(&self) -> Acceptance {
        let place = self.place;
        let best = |pass: &mut open_pass::OpenPass| {
            pass.list.accept_tables.iter().map(|accept_table| accept_table.acceptance(place)).max()
        };
        (self.pass.asked_in != 0)
            .then(|| open_pass::with_numbered(self.pass.asked_in, best))
            .flatten()
            .flatten()
            .unwrap_or_default()
    }

    /// Makes the zone refuse `drag` while its pointer is in `part`, a rect in the zone's layer.
    ///
    /// Use it for a zone whose parts differ, such as a calendar with a blocked hour. Call it for
    /// each refused part in every pass of the drag, and get the drag from
    /// [`ContextExt::drags`](crate::ContextExt::drags). A release in such a part is not a drop,
    /// however quickly the pointer got there.
    pub fn refuse_in(&self, drag: &Drag, part: Rect) {
        open_pass::with_numbered(self.pass.asked_in, |pass| {
            let mut accept_tables = pass.list.accept_tables.iter_mut();
            if let Some(accept_table) = accept_tables
                .find(|accept_table| Some(&accept_table.payload) == drag.payload.as_ref())
            {
                accept_table.refused_parts.push((self.place, part));
            }
        });
    }

    /// Returns the events that the target saw in this pass, in order: its own, and those that
    /// bubbled up from its descendants.
    #[inline]
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.state.report().into_iter().flat_map(|report| report.events_seen_by(self.id))
    }

    /// Returns the target's own events of one kind, without those that bubbled up to it.
    #[inline]
    pub fn own(&self, kind: EventKind) -> impl Iterator<Item = &Event> {
        self.events().filter(move |event| event.kind == kind && event.target == self.id)
    }

    /// The first of its own events of `kind` from which `read` gets something.
    #[inline]
    fn find<R>(&self, kind: EventKind, read: impl Fn(&Event) -> Option<R>) -> Option<R> {
        #[cold]
        fn search<R>(
            report: &PassReport,
            id: Id,
            kind: EventKind,
            read: impl Fn(&Event) -> Option<R>,
        ) -> Option<R> {
            report
                .events_seen_by(id)
                .filter(|event| event.kind == kind && event.target == id)
                .find_map(read)
        }
        search(self.state.report()?, self.id, kind, read)
    }

    #[inline]
    fn has(&self, kind: EventKind, matches: impl Fn(&Event) -> bool) -> bool {
        self.find(kind, |event| matches(event).then_some(())).is_some()
    }

    /// Whether the target is the top-most one under some pointer. Unlike egui's `hovered`, this is
    /// also true while another target is dragged over it.
    #[inline]
    pub fn hovered(&self) -> bool {
        self.state.flags.contains(StateFlags::HOVERED)
    }

    /// Whether a pointer is over this target or one of its descendants.
    #[inline]
    pub fn hovered_within(&self) -> bool {
        self.state.flags.contains(StateFlags::HOVERED_WITHIN)
    }

    /// Whether a button or a finger went down on the target and is still held.
    #[inline]
    pub fn pressed(&self) -> bool {
        self.state.flags.contains(StateFlags::PRESSED)
    }

    /// Whether this is the context's one selected target. See
    /// [`Target::select`](crate::Target::select).
    #[inline]
    pub fn selected(&self) -> bool {
        self.state.flags.contains(StateFlags::SELECTED)
    }

    /// Whether the target has the keyboard's focus.
    #[inline]
    pub fn has_focus(&self) -> bool {
        self.state.flags.contains(StateFlags::FOCUSED)
    }

    #[inline]
    pub(crate) fn is_disabled(&self) -> bool {
        self.state.flags.contains(StateFlags::DISABLED)
    }

    pub(crate) fn is_locked(&self) -> bool {
        self.state.flags.contains(StateFlags::LOCKED)
    }

    /// Whether the target was clicked with the primary button, tapped, or activated by the
    /// keyboard.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn clicked(&self) -> bool {
        self.clicked_by(PointerButton::Primary)
    }

    /// Whether the target was clicked with this button.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn clicked_by(&self, button: PointerButton) -> bool {
        self.expect_sense(Flags::CLICK, ".click()");
        self.has(EventKind::Click, |event| event.button == Some(button))
    }

    /// Whether the target got the second click of a double click with the primary button.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn double_clicked(&self) -> bool {
        self.expect_sense(Flags::CLICK, ".click()");
        self.has(EventKind::Click, |event| {
            event.button == Some(PointerButton::Primary) && event.count == 2
        })
    }

    /// Whether a press has just rested on the target for long enough. The target needs
    /// [`Target::long_press`](crate::Target::long_press).
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn long_pressed(&self) -> bool {
        self.expect_sense(Flags::LONG_PRESS, ".long_press()");
        self.has(EventKind::LongPress, |_| true)
    }

    /// Returns how far the wheel scrolled over the target in this pass, in points. The target needs
    /// [`Target::scroll`](crate::Target::scroll).
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn scroll_delta(&self) -> Vec2 {
        self.expect_sense(Flags::SCROLL, ".scroll()");
        self.own(EventKind::Scroll).fold(Vec2::ZERO, |sum, event| sum + event.scroll)
    }

    /// Returns how the target was zoomed, turned and panned in this pass. The target needs
    /// [`Target::pinch`](crate::Target::pinch).
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn pinch(&self) -> Option<Pinch> {
        self.expect_sense(Flags::PINCH, ".pinch()");
        self.own(EventKind::Pinch).filter_map(|event| event.pinch).reduce(Pinch::then)
    }

    /// The target's drags that ended in this pass, each with the modifier keys then, and then the
    /// one that goes on.
    pub(crate) fn own_drags(&self) -> impl Iterator<Item = (&Drag, Option<egui::Modifiers>)> {
        let ended = self
            .own(EventKind::DragEnd)
            .filter_map(|event| Some((event.drag.as_ref()?, Some(event.modifiers))));
        ended.chain(self.drag().map(|drag| (drag, None)))
    }

    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub(crate) fn expect_drag(&self) {
        self.expect_sense(Flags::DRAG | Flags::MAY_DRAG, ".drag(..)` or `.movable()");
    }

    /// Whether a drag of the target began in this pass.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn drag_started(&self) -> bool {
        self.expect_drag();
        self.has(EventKind::DragStart, |_| true)
    }

    /// Whether the target is being dragged.
    #[inline]
    pub fn dragged(&self) -> bool {
        self.state.flags.contains(StateFlags::DRAGGED)
    }

    /// Whether the target's preview is following a drag, or gliding to rest after one. Dim or hide
    /// the original while this is true.
    #[inline]
    pub fn lifted(&self) -> bool {
        self.state.flags.contains(StateFlags::LIFTED)
    }

    /// Returns the target's own drag, while that is going on.
    pub fn drag(&self) -> Option<&Drag> {
        self.state.report()?.drags.iter().find(|drag| drag.source == Some(self.id))
    }

    /// Returns how far to move the target in this pass to keep it under the pointer, in the
    /// coordinates of its layer.
    ///
    /// In the pass in which the drag is cancelled, this is the way back to where the target began.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn drag_delta(&self) -> Vec2 {
        #[cold]
        fn sum(report: &PassReport, id: Id) -> Vec2 {
            let ended = report
                .events_seen_by(id)
                .filter(|event| event.kind == EventKind::DragEnd)
                .filter_map(|event| event.drag.as_ref());
            ended
                .chain(&report.drags)
                .filter(|drag| drag.source == Some(id))
                .fold(Vec2::ZERO, |sum, drag| sum + drag.delta)
        }
        self.expect_drag();
        self.state.report().map_or(Vec2::ZERO, |report| sum(report, self.id))
    }

    /// Returns how the target's drag ended, if it ended in this pass.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn drag_ended(&self) -> Option<Outcome> {
        self.expect_drag();
        self.find(EventKind::DragEnd, Event::outcome)
    }

    /// Whether the target accepts a payload that is being dragged, wherever that drag is now. Use
    /// it to invite a drop.
    #[inline]
    pub fn would_accept(&self) -> bool {
        self.best_acceptance() == Acceptance::Accepted
    }

    /// Whether the target would get a payload if that were released now.
    #[inline]
    pub fn is_drop_target(&self) -> bool {
        self.state.flags.contains(StateFlags::DROP_TARGET)
    }

    /// Returns the drag whose payload the zone would get now, or has got in this pass. It tells
    /// where in the zone the drag is.
    pub fn drag_over(&self) -> Option<DragOver> {
        let dropped = self.own(EventKind::DragDrop).find_map(|event| event.drag.as_ref());
        let drag = dropped.or(self
            .state
            .report()?
            .drags
            .iter()
            .find(|drag| drag.over == Some(self.id)))?;
        let (pos, rect) = drag.in_zone;
        let center = self.rect.center();
        Some(DragOver {
            drag: drag.clone(),
            pos: pos.unwrap_or(center),
            rect: pos.map_or(Rect::from_pos(center), |_| rect),
            zone_rect: self.rect,
        })
    }

    /// Whether a payload has stayed over the target for the
    /// [`folder_delay`](crate::PointerOptions::folder_delay).
    ///
    /// Use it for tabs and sections that open when a drag rests on them. The target need not accept
    /// the payload.
    pub fn drag_rested(&self, ctx: &egui::Context) -> bool {
        let entered = self.state.report().into_iter().flat_map(|report| &report.entered_at);
        entered.filter(|(id, _)| *id == self.id).any(|(_, since)| has_rested(ctx, *since))
    }

    /// Whether the target is a drop zone, and a payload that it does not accept is over it.
    #[inline]
    pub fn refused(&self) -> bool {
        self.state.flags.contains(StateFlags::PASSED_OVER)
            && self.best_acceptance() != Acceptance::NotAZone
    }

    /// Returns the `T` that was dropped on the target in this pass. The target needs
    /// [`accept`](Self::accept) or [`accept_if`](Self::accept_if) for that type.
    ///
    /// If two fingers drop in one pass, this returns the second drop in the next pass. Use either
    /// this or [`drops`](Self::drops), which returns both at once.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn dropped<T: Any + Send + Sync>(&self) -> Option<Dropped<T>> {
        self.expect_accept::<T>();
        Dropped::first(self.state.report()?, self.id, |_| true)
    }

    /// Returns every `T` that was dropped on the target in this pass.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn drops<T: Any + Send + Sync>(&self) -> impl Iterator<Item = Dropped<T>> {
        self.expect_accept::<T>();
        self.own(EventKind::DragDrop).filter_map(Dropped::of)
    }
}

impl fmt::Debug for TargetResponse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TargetResponse")
            .field("id", &self.id)
            .field("rect", &self.rect)
            .field("state", &self.state.flags)
            .finish_non_exhaustive()
    }
}
