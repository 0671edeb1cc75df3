//! A drag from its start to its end, and the search for its drop target.

use egui::{Id, PointerButton, Pos2, Rect, Vec2};

use super::{Hits, LiveDrag, PendingDrag, Pointer, Reason, Wait, hover::is_silent, run::Run};
use crate::{
    event::{
        CancelReason, Drag, DragId, Drift, DropLookup, EventKind, Outcome, Payload, PointerId,
    },
    hit::{Acceptance, Flags, Node, ZoneSearch},
};

/// The most passes that an input waits for the zones to answer.
const LONGEST_WAIT: u8 = 3;

impl<H: Hits> Run<'_, H> {
    /// Whether a pointer other than the one on loan is dragging this target.
    pub(super) fn is_dragged(&self, target: Id) -> bool {
        self.machine.drags().any(|(_, drag)| drag.state.source == Some(target))
    }

    /// `pressed` is the source as it was at the press, which happened at `origin`.
    pub(super) fn start_drag(
        &mut self,
        pointer: &mut Pointer,
        pressed: Node,
        button: PointerButton,
        origin: Pos2,
    ) -> Result<(), Reason> {
        let mut source = vec![pressed];
        if !self.update_path(&mut source) || !source[0].senses(Flags::DRAG) {
            return Err(Reason::SourceGone);
        }
        if source[0].flags.contains(Flags::LOCKED) {
            return Err(Reason::Disabled);
        }
        if self.is_dragged(pressed.id) {
            return Err(Reason::DraggedByAnother);
        }
        let payload = source[0]
            .flags
            .contains(Flags::PAYLOAD)
            .then(|| self.payload_for(Some(pressed.id), Payload::default()));
        let mut drag = self.new_drag(pointer, button, payload);
        drag.local_origin = pressed.local_pos(origin);
        drag.state.source = Some(pressed.id);
        drag.state.source_rect = pressed.rect;
        drag.state.origin = origin;
        drag.state.grab_offset = drag.local_origin - pressed.rect.min;
        drag.source = source;
        pointer.drag = Some(drag);
        self.refresh_drag(pointer);
        self.send_to_source(EventKind::DragStart, pointer);
        Ok(())
    }

    /// The payload that an earlier dry run had the source build, or else `fresh`.
    fn payload_for(&mut self, source: Option<Id>, fresh: Payload) -> Payload {
        let viewport = self.conditions.viewport;
        let is_for_it = |pending: &PendingDrag| {
            pending.viewport == viewport
                && pending.source == source
                && (source.is_some() || pending.payload == fresh)
        };
        if let Some(index) = self.machine.pending.iter().position(is_for_it) {
            return self.machine.pending.remove(index).payload;
        }
        if let Some(starts) = &mut self.dry_starts {
            starts.push(PendingDrag { viewport, source, payload: fresh.clone() });
        }
        fresh
    }

    fn new_drag(
        &mut self,
        pointer: &mut Pointer,
        button: PointerButton,
        payload: Option<Payload>,
    ) -> LiveDrag {
        for press in &mut pointer.presses {
            press.spent.get_or_insert(Reason::BecameDrag);
        }
        self.machine.drag_total += 1;
        let state = Drag {
            id: DragId(self.machine.drag_total),
            pointer: pointer.id,
            source: None,
            source_rect: Rect::from_pos(pointer.pos),
            rect: Rect::from_pos(pointer.pos),
            in_zone: (None, Rect::NOTHING),
            room: Rect::EVERYTHING,
            origin: pointer.pos,
            viewport: pointer.viewport,
            pos: None,
            delta: Vec2::ZERO,
            total: Vec2::ZERO,
            grab_offset: Vec2::ZERO,
            velocity: Vec2::ZERO,
            over: None,
            outcome: None,
            payload,
        };
        LiveDrag {
            state,
            button,
            source: Vec::new(),
            zone_path: Vec::new(),
            entered_at: Vec::new(),
            zone: None,
            is_refused: false,
            drift: Drift::default(),
            past_bounds: Vec2::ZERO,
            seen_drift: Vec2::ZERO,
            has_answers: false,
            was_offered: false,
            local_origin: pointer.pos,
            total_at_event: Vec2::ZERO,
            total_at_run: Vec2::ZERO,
            delta_in_run: Vec2::ZERO,
        }
    }

    /// Starts a drag with no source. It takes the place of an earlier one of its kind.
    pub(super) fn adopt(&mut self, pointer: &mut Pointer, payload: Payload) {
        if pointer.drag.as_ref().is_some_and(|drag| drag.state.source.is_some()) {
            return;
        }
        self.end_drag(pointer, Outcome::Missed);
        let button = pointer.presses.first().map_or(PointerButton::Primary, |press| press.button);
        let payload = self.payload_for(None, payload);
        pointer.drag = Some(self.new_drag(pointer, button, Some(payload)));
        self.await_zones(pointer);
    }

    /// Gives the drag to the pointer that presses the source, or else to the mouse.
    pub(super) fn start_for_app(&mut self, source: Id) {
        let Some(node) = self.node_of(source) else { return };
        let presses_it = |pointer: &&Pointer| {
            pointer.presses.iter().any(|press| press.owner.iter().any(|owner| owner.id == source))
        };
        let id =
            self.machine.pointers().find(presses_it).map_or(PointerId::Mouse, |pointer| pointer.id);
        self.wake(id);
        self.with_pointer(id, |run, pointer| {
            let button =
                pointer.presses.first().map_or(PointerButton::Primary, |press| press.button);
            let rect = node.screen_rect();
            let grabbed = if rect.is_positive() {
                pointer.pos.max(rect.min).min(rect.max)
            } else {
                pointer.pos
            };
            if pointer.drag.is_none() && run.start_drag(pointer, node, button, grabbed).is_ok() {
                run.await_zones(pointer);
            }
        });
    }

    /// Holds the queue until the zones have answered for the new drag's payload, and then looks for
    /// its drop target.
    ///
    /// Inputs that have already waited their longest, for earlier drags, go on without one.
    pub(super) fn await_zones(&mut self, pointer: &mut Pointer) {
        let Some(drag) = &mut pointer.drag else { return };
        let Some(payload) = &drag.state.payload else { return };
        if payload.is_abandoned() {
            return self.give_up_drag(pointer, CancelReason::SourceGone);
        }
        let has_answers = self
            .hits
            .probe(pointer.viewport)
            .is_none_or(|probe| probe.list.accept_table(payload).is_some());
        if has_answers || self.dry_starts.is_some() {
            drag.has_answers = true;
            self.refresh(pointer);
        } else if self.queue.inputs.front().is_none_or(|next| next.age < LONGEST_WAIT) {
            self.queue.wait = Some(Wait::Zones(pointer.id));
        }
    }

    /// Follows the pointer and the source, and sends `DragLeave` and `DragEnter` as the drop target
    /// changes.
    pub(super) fn refresh_drag(&mut self, pointer: &mut Pointer) {
        let Some(mut drag) = pointer.drag.take() else { return };
        self.follow(pointer, &mut drag);
        let mut old_path = std::mem::take(&mut self.machine.spare[1]);
        std::mem::swap(&mut old_path, &mut drag.zone_path);
        let old_zone = drag.zone.take().map_or(&[][..], |zone| &old_path[zone..]);
        self.find_zone(pointer, &mut drag);
        drag.note_zone(pointer.pos, self.time);

        let changed = old_zone.first().map(|zone| zone.id) != drag.state.over;
        pointer.drag = Some(drag);
        if changed {
            self.send_drag(EventKind::DragLeave, pointer, old_zone);
            self.send_to_zone(EventKind::DragEnter, pointer);
        }
        self.machine.spare[1] = old_path;
    }

    fn follow(&mut self, pointer: &Pointer, drag: &mut LiveDrag) {
        self.update_path(&mut drag.source);
        let (viewport, pos) = match pointer.id {
            PointerId::Mouse | PointerId::Touch { .. } => {
                self.hits.window_at(pointer.viewport, pointer.pos, pointer.exit)
            }
            _ => (pointer.viewport, pointer.pos),
        };
        let state = &mut drag.state;
        state.viewport = viewport;
        state.pos = pointer.in_window.then_some(pos);
        state.velocity = pointer.velocity(self.time);
        state.total = match drag.source.first() {
            None => pointer.pos - drag.local_origin,
            Some(source) => {
                let rect = state.source_rect;
                let snapped =
                    if source.flags.contains(Flags::CIRCLE) { rect.center() } else { rect.min };
                // Its bounds and grid have scrolled along with it.
                let (rect, snapped) = (rect.translate(drag.seen_drift), snapped + drag.seen_drift);
                let wish = source.local_pos(pointer.pos)
                    - drag.local_origin
                    - drag.drift.content
                    - drag.drift.layer;
                drag.past_bounds = source.details.constraint.past_bounds(rect, wish);
                state.room = source.details.constraint.room(rect);
                let total = source.details.constraint.apply(rect, snapped, wish);
                let probe = self.hits.probe(source.viewport);
                let limited = probe.and_then(|probe| {
                    Some(probe.list.limit_of(source.id)?(rect.translate(total)).min - rect.min)
                });
                limited.filter(|total| total.is_finite()).unwrap_or(total)
            }
        };
        state.rect = state.source_rect.translate(state.total + drag.drift.content);
    }

    fn find_zone(&mut self, pointer: &Pointer, drag: &mut LiveDrag) {
        drag.zone_path.clear();
        drag.is_refused = false;
        let Some(payload) = drag.state.payload.as_ref().filter(|_| drag.has_answers) else {
            return;
        };
        let Some(probe) = self.hits.probe(drag.state.viewport) else { return };
        let mut zones = ZoneSearch { probe, payload };
        zones.probe.cache.search_for_finger(pointer.id.is_touch());
        let source = drag.source.first();
        let lookup = source.map_or(DropLookup::Pointer, |source| source.details.lookup);
        let place = match (drag.state.pos, source.zip(drag.screen_rect())) {
            (_, lifted) if pointer.pin.is_some() => {
                let is_source = |node: &Node| Some(node.id) == drag.state.source;
                let outside = pointer.path.iter().position(is_source).map_or(0, |index| index + 1);
                // A shape that has just been lifted may lie on a zone that is not its parent.
                if let Some((source, rect)) = lifted.filter(|_| outside > 0) {
                    zones.probe.path_at(rect.center(), Some(source), &mut drag.zone_path);
                }
                let takes = |node: &Node| zones.acceptance(node, None) == Acceptance::Accepted;
                let is_on_zone =
                    drag.zone_path.iter().any(takes) && !pointer.path[outside..].iter().any(takes);
                if !is_on_zone {
                    drag.zone_path.clear();
                }
                pointer.path.get(outside).filter(|_| !is_on_zone).map(|node| node.place)
            }
            (None, _) if pointer.id == PointerId::Files => zones.only_zone(),
            (None, _) => None,
            (Some(pos), Some((source, rect))) if lookup != DropLookup::Pointer => {
                zones.zone_for_rect(lookup, rect.translate(pos - pointer.pos), source)
            }
            (Some(pos), _) => {
                zones.probe.path_at(pos, source, &mut drag.zone_path);
                None
            }
        };
        if let Some(place) = place {
            zones.probe.path_from(place, &mut drag.zone_path);
        }
        if is_silent(&drag.zone_path) {
            drag.zone_path.clear();
        }
        drag.zone = drag
            .zone_path
            .iter()
            .position(|node| zones.acceptance(node, drag.state.pos) == Acceptance::Accepted);
        // A payload of egui's that has another type is most likely meant for a zone of egui's.
        let least =
            if payload.is_from_egui() { Acceptance::Refused } else { Acceptance::OtherType };
        drag.is_refused = drag.zone.is_none()
            && drag.zone_path.iter().any(|node| zones.acceptance(node, drag.state.pos) >= least);
    }

    pub(super) fn send_drag_move(&mut self, pointer: &mut Pointer) {
        let Some(drag) = &mut pointer.drag else { return };
        drag.state.delta =
            drag.state.total - std::mem::replace(&mut drag.total_at_event, drag.state.total);
        self.send_to_source(EventKind::Drag, pointer);
        self.send_to_zone(EventKind::DragOver, pointer);
    }

    /// Whether a release with no drop target must wait a pass, to let egui's own zones have the
    /// payload.
    pub(super) fn offer_to_egui(&mut self, pointer: &mut Pointer, button: PointerButton) -> bool {
        let Some(drag) = &mut pointer.drag else { return false };
        let offers = self.conditions.egui_release == Some(pointer.id)
            && drag.button == button
            && drag.zone.is_none()
            && !drag.was_offered
            && drag.state.payload.as_ref().is_some_and(|payload| payload.for_egui().is_some());
        if offers {
            drag.was_offered = true;
            self.queue.wait = Some(Wait::EguiZones(pointer.id));
        }
        offers
    }

    pub(super) fn drop_payload(&mut self, pointer: &mut Pointer) {
        let Some(drag) = &pointer.drag else { return };
        let outcome = if drag.was_offered && self.conditions.egui_took_payload {
            Outcome::Dropped(None)
        } else if let Some(zone) = drag.state.over {
            self.send_to_zone(EventKind::DragDrop, pointer);
            Outcome::Dropped(Some(zone))
        } else {
            self.explain_miss(pointer);
            Outcome::Missed
        };
        self.end_drag(pointer, outcome);
    }

    pub(super) fn end_drag(&mut self, pointer: &mut Pointer, outcome: Outcome) {
        let Some(drag) = &mut pointer.drag else { return };
        if matches!(outcome, Outcome::Cancelled(_)) {
            drag.state.rect = drag.state.rect.translate(-std::mem::take(&mut drag.state.total));
        }
        (drag.state.outcome, drag.state.delta) = (Some(outcome), drag.take_delta());
        self.send_to_source(EventKind::DragEnd, pointer);
        self.send_to_zone(EventKind::DragLeave, pointer);
        pointer.drag = None;
    }

    fn explain_miss(&mut self, pointer: &Pointer) {
        let Some(drag) = pointer.drag.as_ref().filter(|_| self.conditions.explain) else { return };
        let (Some(payload), Some(probe)) =
            (&drag.state.payload, self.hits.probe(drag.state.viewport))
        else {
            return;
        };
        let mut zones = ZoneSearch { probe, payload };
        let refusal = |node: &Node| match zones.acceptance(node, drag.state.pos) {
            Acceptance::NotAZone | Acceptance::Accepted => None,
            _ if node.is_disabled() => Some((*node, Reason::Disabled)),
            Acceptance::OtherType => Some((*node, Reason::OtherType(payload.type_name()))),
            Acceptance::Refused => Some((*node, Reason::Refused)),
        };
        let mut reasons: Vec<_> = drag.zone_path.iter().filter_map(refusal).collect();
        if let Some(zone) =
            drag.state.pos.and_then(|pos| zones.hidden_zone(pos, drag.source.first()))
        {
            reasons.push((
                zones.probe.node(zone),
                Reason::Covered(drag.zone_path.first().map(|node| node.id)),
            ));
        }
        drop(zones);
        if reasons.is_empty() {
            reasons.extend(drag.source.first().map(|source| (*source, Reason::NoZone)));
        }
        for (node, reason) in reasons {
            self.note(Some(EventKind::DragDrop), reason, pointer, &node);
        }
    }

    fn send_to_source(&mut self, kind: EventKind, pointer: &Pointer) {
        if let Some(drag) = &pointer.drag {
            self.send_drag(kind, pointer, &drag.source);
        }
    }

    fn send_to_zone(&mut self, kind: EventKind, pointer: &Pointer) {
        if let Some(LiveDrag { zone: Some(zone), zone_path, .. }) = &pointer.drag {
            self.send_drag(kind, pointer, &zone_path[*zone..]);
        }
    }

    fn send_drag(&mut self, kind: EventKind, pointer: &Pointer, path: &[Node]) {
        if let Some(drag) = &pointer.drag {
            self.send(kind, pointer, path, |event| {
                event.button = Some(drag.button);
                event.drag = Some(drag.state.clone());
            });
        }
    }
}
