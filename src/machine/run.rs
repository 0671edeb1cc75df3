//! One run of the machine: takes inputs off a window's queue and routes each to its pointer.

use std::sync::Arc;

use egui::{Modifiers, PointerButton, Pos2, Rect, Vec2};

use super::{
    Conditions, EventLogs, Hits, Machine, Note, PendingDrag, Pointer, Queue, Queued, Reason, Wait,
};
use crate::{
    event::{CancelReason, Event, EventKind, Input, Outcome, PointerAction, PointerId},
    hit::{Flags, Node},
};

pub(super) struct Run<'a, H> {
    pub machine: &'a mut Machine,
    pub hits: &'a mut H,
    pub conditions: Conditions,
    pub out: &'a mut EventLogs,
    /// In a dry run, which never waits: the drags that it started and were not pending yet.
    pub dry_starts: Option<&'a mut Vec<PendingDrag>>,
    pub queue: Queue,
    /// Those of the input being handled.
    pub time: f64,
    pub modifiers: Modifiers,
    age: u8,
    escapes: usize,
}

impl<'a, H: Hits> Run<'a, H> {
    pub fn new(
        machine: &'a mut Machine,
        hits: &'a mut H,
        conditions: Conditions,
        out: &'a mut EventLogs,
        dry_starts: Option<&'a mut Vec<PendingDrag>>,
    ) -> Self {
        let queue = std::mem::take(machine.queues.entry(conditions.viewport).or_default());
        let (time, modifiers) = queue.resume_at;
        Self {
            machine,
            hits,
            conditions,
            out,
            dry_starts,
            queue,
            time,
            modifiers,
            age: 0,
            escapes: 0,
        }
    }

    /// Returns how many new Escapes ended a drag.
    pub fn drain(mut self) -> usize {
        let resume_at = (self.time, self.modifiers);
        while let Some(queued) = self.queue.urgent.pop_front() {
            self.handle(queued);
        }
        (self.time, self.modifiers) = resume_at;
        match self.queue.wait.take() {
            Some(Wait::Zones(id)) => self.with_pointer(id, Self::await_zones),
            Some(Wait::EguiZones(_)) | None => {}
        }
        while self.queue.wait.is_none()
            && let Some(queued) = self.queue.inputs.pop_front()
        {
            self.handle(queued);
        }
        self.queue.resume_at = (self.time, self.modifiers);
        self.machine.queues.insert(self.conditions.viewport, self.queue);
        self.escapes
    }

    fn handle(&mut self, queued: Queued) {
        (self.time, self.modifiers, self.age) = (queued.time, queued.modifiers, queued.age);
        match queued.input {
            Input::Frame => self.begin_frame(),
            Input::Pointer(id, action) => self.act(id, action),
            Input::Escape => self.escapes += usize::from(self.escape() && queued.age == 0),
            Input::FocusLost => self.lose_focus(),
            Input::MouseWasFinger(finger) => {
                self.with_pointer(PointerId::Mouse, |_, mouse| mouse.id = finger);
            }
            Input::KeyClick(target) => self.key_click(target),
            Input::KeyLift(target) => self.key_lift(target),
            Input::KeyStep(direction) => self
                .with_pointer(PointerId::Keyboard, |run, pointer| run.key_step(pointer, direction)),
            Input::KeyPlace(pos) => {
                self.with_pointer(PointerId::Keyboard, |run, pointer| run.key_place(pointer, pos));
            }
            Input::LetGo(id) => self.with_pointer(id, Self::let_go),
            Input::StartDrag(source) => self.start_for_app(source),
            Input::CancelDrag(drag) => {
                self.cancel_drags(CancelReason::App, |live| live.state.id == drag);
            }
            Input::Adopt(id, payload) => {
                self.wake(id);
                self.with_pointer(id, |run, pointer| run.adopt(pointer, payload));
            }
            Input::Revoke(payload) => self.cancel_drags(CancelReason::App, |live| {
                live.state.payload.as_ref() == Some(&payload)
            }),
            Input::Drift(id, drift) => {
                self.machine.pointers.iter_mut().for_each(|pointer| pointer.drift(id, drift));
            }
            Input::ReviewPresses => self.each_pointer(Self::review_presses),
            Input::MenuOpened => self.each_pointer(|run, pointer| {
                if pointer.viewport == run.conditions.viewport && pointer.id.is_touch() {
                    pointer.spend_still_presses(Reason::MenuOpened);
                }
            }),
        }
    }

    /// Has the input that is being handled come up again, in whole or for its second half.
    pub fn repeat(&mut self, input: Input) {
        self.queue.inputs.push_front(Queued {
            input,
            modifiers: self.modifiers,
            time: self.time,
            age: self.age,
        });
    }

    pub fn index_of(&self, id: PointerId) -> Option<usize> {
        self.machine
            .pointers
            .iter()
            .position(|pointer| pointer.id == id && pointer.viewport == self.conditions.viewport)
    }

    pub fn with_pointer(&mut self, id: PointerId, act: impl FnOnce(&mut Self, &mut Pointer)) {
        if let Some(index) = self.index_of(id) {
            self.with_pointer_at(index, act);
        }
    }

    /// Lends out the pointer, so that `act` sees only the others in the machine. It may end it.
    pub fn with_pointer_at(&mut self, index: usize, act: impl FnOnce(&mut Self, &mut Pointer)) {
        let mut pointer = self.machine.pointers.remove(index);
        act(self, &mut pointer);
        if !pointer.has_ended {
            self.machine.pointers.insert(index, pointer);
        }
    }

    /// Runs `act` on each pointer, oldest first. It may end them.
    pub fn each_pointer(&mut self, mut act: impl FnMut(&mut Self, &mut Pointer)) {
        for left in (1..=self.machine.pointers.len()).rev() {
            self.with_pointer_at(self.machine.pointers.len() - left, &mut act);
        }
    }

    /// Makes sure that the pointer exists. One that was cancelled starts again, as the newest.
    pub fn wake(&mut self, id: PointerId) {
        let pointer = match self.index_of(id) {
            Some(index) if !self.machine.pointers[index].dormant => return,
            Some(index) => Pointer { dormant: false, ..*self.machine.pointers.remove(index) },
            None => Pointer::new(id, self.conditions.viewport),
        };
        self.machine.pointers.push(Box::new(pointer));
    }

    fn begin_frame(&mut self) {
        self.each_pointer(|run, pointer| {
            if pointer.viewport != run.conditions.viewport || pointer.dormant {
                return;
            }
            let mut frame =
                run.queue.inputs.iter().take_while(|queued| !matches!(queued.input, Input::Frame));
            let has_input = frame.any(|queued| match queued.input {
                Input::Pointer(id, PointerAction::Move(pos)) => {
                    id == pointer.id && pos.is_finite() && !pointer.is_at(pos)
                }
                Input::Pointer(id, _) | Input::MouseWasFinger(id) => id == pointer.id,
                _ => false,
            });
            if !has_input && (pointer.in_window || pointer.drag.is_some()) {
                run.refresh(pointer);
            }
            let frame =
                run.queue.inputs.iter().take_while(|queued| !matches!(queued.input, Input::Frame));
            let reach = frame.fold(Rect::NOTHING, |reach, queued| match queued.input {
                Input::Pointer(id, action) if id == pointer.id => action
                    .pos()
                    .filter(|pos| pos.is_finite())
                    .map_or(reach, |pos| reach.union(Rect::from_pos(pos))),
                _ => reach,
            });
            run.age_presses(pointer, reach);
            if pointer.drag.as_ref().is_some_and(|drag| !drag.has_answers) {
                run.await_zones(pointer);
            }
        });
    }

    /// Whether the action is to be dropped before anything else is done with it.
    fn is_void(&self, id: PointerId, action: PointerAction) -> bool {
        let pointer = self.index_of(id).map(|index| &self.machine.pointers[index]);
        match action {
            PointerAction::Press(pos, _) => !pos.is_finite(),
            // A finger exists from its landing to its lift or cancel.
            _ if pointer.is_none() && (id.is_touch() || action.pos().is_none()) => true,
            PointerAction::Move(pos) => !pos.is_finite(),
            _ => false,
        }
    }

    fn act(&mut self, id: PointerId, action: PointerAction) {
        if self.is_void(id, action) {
            return;
        }
        match action {
            PointerAction::Move(pos) => return self.merge_moves(id, pos),
            PointerAction::Cancel => {
                return self.with_pointer(id, |run, pointer| {
                    run.cancel(pointer, CancelReason::PointerLost);
                });
            }
            PointerAction::Press(_, button) => self.with_pointer(id, |run, pointer| {
                if pointer.presses.iter().any(|press| press.button == button) {
                    run.cancel(pointer, CancelReason::PointerLost);
                }
            }),
            _ => {}
        }
        self.wake(id);
        self.with_pointer(id, |run, pointer| match action {
            PointerAction::Press(pos, button) => {
                pointer.go_to(pos, run.time);
                run.press(pointer, button);
            }
            PointerAction::Release(pos, button) => run.release_at(pointer, pos, button),
            PointerAction::Scroll(delta) => run.scroll(pointer, delta),
            PointerAction::Zoom(zoom) => run.pinch_in_place(pointer, zoom, 0.0),
            PointerAction::Rotate(angle) => run.pinch_in_place(pointer, 1.0, angle),
            PointerAction::Leave => {
                pointer.in_window = false;
                run.refresh(pointer);
            }
            PointerAction::Move(_) | PointerAction::Cancel => {}
        });
    }

    /// Handles a move together with the pointer's later ones, up to the next input of another kind.
    fn merge_moves(&mut self, id: PointerId, pos: Pos2) {
        if self.index_of(id).is_some_and(|index| self.machine.pointers[index].is_at(pos)) {
            return;
        }
        self.wake(id);
        // The run, up to this pointer's last move in it.
        let mut run_len = 0;
        for (index, queued) in self.queue.inputs.iter().enumerate() {
            match queued.input {
                Input::Pointer(other, PointerAction::Move(_)) if other == id => run_len = index + 1,
                Input::Pointer(_, PointerAction::Move(_)) => {}
                Input::Pointer(other, action) if self.is_void(other, action) => {}
                _ => break,
            }
        }
        self.with_pointer(id, |run, pointer| {
            let trail = pointer.start_trail(pos);
            // Others' moves slide to the back of the run, and the front is cut off.
            let inputs = &mut run.queue.inputs;
            let mut kept = run_len;
            for index in (0..run_len).rev() {
                match inputs[index].input {
                    Input::Pointer(other, PointerAction::Move(pos)) if other == id => {
                        if trail.len() == 1 {
                            run.modifiers = inputs[index].modifiers;
                        }
                        trail.push(pos);
                    }
                    _ => {
                        kept -= 1;
                        inputs.swap(index, kept);
                    }
                }
            }
            inputs.drain(..kept);
            trail[1..].reverse();
            trail.retain(|pos| pos.is_finite());
            trail.dedup();
            run.move_along_trail(pointer);
        });
    }

    fn release_at(&mut self, pointer: &mut Pointer, pos: Pos2, button: PointerButton) {
        let pos = if pos.is_finite() { pos } else { pointer.pos };
        let again = Input::Pointer(pointer.id, PointerAction::Release(pos, button));
        if pointer.id.is_touch() && !pointer.is_at(pos) {
            // The move may start a drag, and then the release must wait.
            self.repeat(again);
            pointer.start_trail(pos);
            return self.move_along_trail(pointer);
        }
        pointer.go_to(pos, self.time);
        self.refresh(pointer);
        if self.offer_to_egui(pointer, button) {
            return self.repeat(again);
        }
        self.release(pointer, button);
        if pointer.id.is_touch() {
            self.retire(pointer);
        }
    }

    fn scroll(&mut self, pointer: &mut Pointer, delta: Vec2) {
        self.refresh(pointer);
        if let Some(owner) = pointer.path.iter().position(|node| node.senses(Flags::SCROLL)) {
            self.send(EventKind::Scroll, pointer, &pointer.path[owner..], |event| {
                event.scroll = delta;
            });
        }
    }

    /// Cancels all drags. Returns whether a target had one of them, and so has used the key up.
    fn escape(&mut self) -> bool {
        let was_dragging = self.machine.pointers().any(Pointer::drags_a_target);
        self.cancel_drags(CancelReason::Escape, |_| true);
        was_dragging
    }

    fn cancel_drags(&mut self, reason: CancelReason, is_meant: impl Fn(&super::LiveDrag) -> bool) {
        self.each_pointer(|run, pointer| {
            if pointer.drag.as_ref().is_some_and(&is_meant) {
                run.give_up_drag(pointer, reason);
            }
        });
    }

    /// Cancels the drag alone. The keyboard has no button to let go of later, so it does so now.
    pub fn give_up_drag(&mut self, pointer: &mut Pointer, reason: CancelReason) {
        self.end_drag(pointer, Outcome::Cancelled(reason));
        if matches!(pointer.id, PointerId::Keyboard | PointerId::Files) {
            self.let_go(pointer);
        }
    }

    fn lose_focus(&mut self) {
        self.each_pointer(|run, pointer| {
            // Files come from another program, which has the focus all along.
            let is_busy = !pointer.presses.is_empty()
                || pointer.drag.is_some() && pointer.id != PointerId::Files;
            if is_busy && pointer.viewport == run.conditions.viewport {
                run.cancel(pointer, CancelReason::FocusLost);
            }
        });
    }

    /// Sends an event to the first target of `path`, if there is one.
    pub fn send(
        &mut self,
        kind: EventKind,
        pointer: &Pointer,
        path: &[Node],
        finish: impl FnOnce(&mut Event),
    ) {
        let Some(target) = path.first() else { return };
        let elsewhere = pointer.drag.as_ref().filter(|_| target.viewport != pointer.viewport);
        let pos = elsewhere.and_then(|drag| drag.state.pos).unwrap_or(pointer.pos);
        let moved = matches!(kind, EventKind::Move | EventKind::Drag | EventKind::DragOver)
            && elsewhere.is_none();
        let mut event = Event {
            kind,
            target: target.id,
            pointer: pointer.id,
            button: None,
            modifiers: self.modifiers,
            time: self.time,
            pos,
            local_pos: target.local_pos(pos),
            under: pointer.path.first().map(|hit| hit.id),
            count: 0,
            scroll: Vec2::ZERO,
            pinch: None,
            drag: None,
            trail: moved.then(|| Arc::clone(&pointer.trail)),
        };
        finish(&mut event);
        self.out.entry(target.viewport).or_default().post(event, path);
    }

    pub fn note(
        &mut self,
        missing: Option<EventKind>,
        reason: Reason,
        pointer: &Pointer,
        target: &Node,
    ) {
        if self.conditions.explain {
            let log = self.out.entry(target.viewport).or_default();
            log.notes.push(Note {
                missing,
                reason,
                target: target.id,
                rect: target.screen_rect(),
                pointer: pointer.id,
                pos: pointer.pos,
                time: self.time,
                after: log.events.len(),
            });
        }
    }

    /// Brings `path` up to date from its first target. If that has gone, it stays as it last was.
    pub fn update_path(&mut self, path: &mut Vec<Node>) -> bool {
        let Some(target) = path.first().copied() else { return false };
        let Some(mut probe) = self.hits.probe(target.viewport) else { return false };
        probe.find_node(&target).map(|place| probe.path_from(place, path)).is_some()
    }
}
