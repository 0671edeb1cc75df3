//! Keyboard focus for targets, and the keys that click, lift and drop them.
//!
//! Telling egui that a target can take focus costs more than all the rest of its registration. So
//! that is done only from a Tab until the next press of a pointer, and for the focused target.

mod keys;
mod stops;

use std::collections::VecDeque;

use egui::{
    Context, Event, FocusDirection, Id, Key, Modifiers, Vec2, ViewportId, accesskit::Action,
};

use super::LastProbe;
use crate::{
    egui_internals::ScrollAreas,
    event::{Drag, Input, PointerAction, PointerId},
    hit::{Flags, HitList, TabStop},
    input::{ModifiedInput, arrow_of as arrow},
    machine::{Machine, PassReport, StateFlags},
    options::PointerOptions,
};
use keys::{HeldKeys, Turn, is_click_key, is_lift_key};
pub(crate) use keys::{has_starting_key, shield_widget};
use stops::show_ring;
pub(crate) use stops::{detached_node, is_stop, list_other_stops};

#[derive(Clone, Copy, PartialEq)]
struct Focused {
    target: Id,
    node: Id,
    flags: Flags,
}

/// egui hands the focus on in the pass of a key, or, at the end of the page or backward, in the two
/// after it.
const MOVING_PASSES: u8 = 3;

/// The keyboard's state in one window.
#[derive(Default)]
pub(crate) struct Focus {
    focused: Option<Focused>,
    /// The target that is to get focus in this pass.
    wanted: Option<Id>,
    /// The target to scroll to.
    to_reveal: Option<Id>,
    /// For how many more passes a target may be on its way back from a cancelled drag.
    returning_for: u8,
    /// What had the focus before any widget was shown, for a pass that begins later than that.
    focused_early: Option<Id>,
    is_in_use: bool,
    /// What egui had focused as the last pass began.
    last_node: Option<Id>,
    /// For how many more passes the focus may be on its way from one stop to another.
    moving_for: u8,
    /// From the key that lifts to the key that drops, whatever the machine has come to.
    is_lifted: bool,
    /// Whether the key that drops has come, and waits for the keys before it to take effect.
    drops_late: bool,
    /// The arrows of earlier passes that wait for a lifted item to reach a zone. The running pass
    /// has them on loan.
    pub late_arrows: VecDeque<Vec2>,
    held_keys: HeldKeys,
}

fn keyboard_drag(machine: &Machine, viewport: ViewportId) -> Option<&Drag> {
    machine
        .drags()
        .find(|(pointer, _)| pointer.id == PointerId::Keyboard && pointer.viewport == viewport)
        .map(|(_, drag)| &drag.state)
}

impl Focus {
    /// Whether every target must offer itself as a stop in this pass. While the focus rests, only
    /// its holder need do so.
    pub fn needs_all_stops(&self) -> bool {
        self.is_in_use && (self.moving_for > 0 || self.is_lifted)
    }

    pub fn is_lifted(&self) -> bool {
        self.is_lifted
    }

    /// Call this before any widget is shown, if the next pass may begin only after one.
    pub fn note_early_focus(&mut self, ctx: &Context) {
        self.focused_early = ctx.memory(egui::Memory::focused);
    }

    pub fn request(&mut self, target: Id) {
        self.wanted = Some(target);
    }

    /// Turns this pass's keys into inputs. `list` is that of the last pass.
    pub fn begin(
        &mut self,
        ctx: &Context,
        list: &HitList,
        machine: &Machine,
        options: &PointerOptions,
        inputs: &mut Vec<ModifiedInput>,
    ) {
        let stops = &list.tab_stops[..];
        let (tab, escape, arrows) = ctx.input(|input| {
            let escape =
                input.raw.events.iter().any(|event| {
                    matches!(event, Event::Key { key: Key::Escape, pressed: true, .. })
                });
            (
                input.key_pressed(Key::Tab),
                escape,
                input.events.iter().any(|event| arrow(event).is_some()),
            )
        });
        // egui takes the focus from a widget that only the layer makes focusable, as soon as that
        // is shown.
        let early = self
            .focused_early
            .take()
            .filter(|node| !escape && stops.iter().any(|stop| stop.node == *node));
        let node = ctx.memory_mut(|memory| {
            if let Some(early) = early.filter(|_| memory.focused().is_none()) {
                memory.request_focus(early);
            }
            memory.focused()
        });
        let has_key = ctx
            .input(|input| input.raw.events.iter().any(|event| matches!(event, Event::Key { .. })));
        let has_moved =
            std::mem::replace(&mut self.last_node, node) != node || self.wanted.is_some();
        self.moving_for =
            if has_key || has_moved { MOVING_PASSES } else { self.moving_for.saturating_sub(1) };
        // egui has already cleared the focus for an Escape, which may turn out to be ours.
        if !escape {
            let stop = stops.iter().find(|stop| stop.takes_focus && Some(stop.node) == node);
            let focused = stop.map(|stop| Focused {
                target: stop.target,
                node: stop.node,
                flags: stop.flags,
            });
            if focused.map(|focused| focused.target) != self.focused.map(|focused| focused.target)
                && self.is_in_use
            {
                self.to_reveal = focused.map(|focused| focused.target);
            }
            self.focused = focused;
        }
        // A drag by the keyboard gives way to a real press.
        let was_pressed = inputs.iter().any(|(input, _)| match input {
            Input::Pointer(id, PointerAction::Press(..)) => id.is_shared_with_egui(),
            _ => false,
        });
        self.is_in_use =
            (self.is_in_use || tab || arrows && (node.is_some() || egui::Popup::is_any_open(ctx)))
                && !was_pressed;
        if was_pressed || tab {
            inputs.extend(
                keyboard_drag(machine, ctx.viewport_id())
                    .map(|drag| (Input::CancelDrag(drag.id), Modifiers::NONE)),
            );
        }
        // egui takes focus from its own widgets at a click elsewhere, but knows of no widget here.
        if let Some(focused) = self
            .focused
            .take_if(|focused| was_pressed && focused.node == detached_node(focused.target))
        {
            ctx.memory_mut(|memory| memory.surrender_focus(focused.node));
        }

        if escape {
            self.held_keys = HeldKeys::default();
        }
        self.take_keys(ctx, list, machine, options, escape, inputs);
        if arrows && (self.is_lifted || self.drops_late || !self.held_keys.is_empty()) {
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }

    fn take_keys(
        &mut self,
        ctx: &Context,
        list: &HitList,
        machine: &Machine,
        options: &PointerOptions,
        has_escape: bool,
        inputs: &mut Vec<ModifiedInput>,
    ) {
        // A key is meant for the target that is about to get the focus.
        let arriving = self.wanted.and_then(|target| {
            Some(Focused { target, node: Id::NULL, flags: list.entry(list.find(target)?).flags })
        });
        // The machine gets an Escape before the other keys, and so would let a lift stand.
        let focused = arriving.or(self.focused).filter(|_| !has_escape && !ctx.text_edit_focused());
        let is_free = focused.is_some_and(|focused| !focused.flags.contains(Flags::TYPING));
        let is_waiting = machine.is_waiting(ctx.viewport_id());
        let mut is_busy = !self.is_lifted
            && (self.drops_late || keyboard_drag(machine, ctx.viewport_id()).is_some());
        // The drag is behind its keys until a lift has found its zone, and each arrow is used.
        let mut is_behind = !self.late_arrows.is_empty() || is_waiting;
        let mut held = std::mem::take(&mut self.held_keys);
        ctx.input_mut(|input| {
            held.begin(&mut input.events, self.wanted.is_some() && arriving.is_none(), is_busy);
            input.events.retain(|event| {
                let was_lifted = self.is_lifted;
                let turn = match (is_busy, is_free && !was_lifted) {
                    (true, _) => Turn::Busy,
                    (false, true) => Turn::Free,
                    (false, false) => Turn::Other,
                };
                is_behind |= was_lifted && arrow(event).is_some();
                let stays = held.filter(event, options, turn, || {
                    self.take_key(event, focused, &list.tab_stops, options, is_behind, inputs)
                });
                is_behind |= self.is_lifted && !was_lifted;
                is_busy |= was_lifted && !self.is_lifted
                    || matches!(inputs.last(), Some((Input::KeyClick(_), _)));
                stays
            });
        });
        if !held.is_empty() {
            ctx.request_repaint();
        }
        self.held_keys = held;
    }

    /// Returns whether the event is used up.
    fn take_key(
        &mut self,
        event: &Event,
        focused: Option<Focused>,
        stops: &[TabStop],
        options: &PointerOptions,
        is_behind: bool,
        inputs: &mut Vec<ModifiedInput>,
    ) -> bool {
        let (target, flags, lifts, modifiers) = match event {
            // A lifted target may have gone, and its focus with it. The drag must still end.
            &Event::Key { key, pressed: true, repeat, modifiers, .. } if self.is_lifted => {
                let drops = options.drop_keys.contains(&key);
                if repeat || !drops {
                    return drops;
                }
                (Id::NULL, Flags::empty(), false, modifiers)
            }
            &Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                let Some(Focused { target, flags, .. }) = focused
                    .filter(|focused| key != Key::Space || !focused.flags.contains(Flags::TYPING))
                else {
                    return false;
                };
                let lifts = is_lift_key(options, key, modifiers) && flags.contains(Flags::DRAG);
                if repeat || !(lifts || is_click_key(key)) {
                    return lifts;
                }
                (target, flags, lifts, modifiers)
            }
            Event::AccessKitActionRequest(request) => {
                let Some(stop) =
                    stops.iter().find(|stop| stop.node.accesskit_id() == request.target_node)
                else {
                    return false;
                };
                if request.action == Action::Focus {
                    self.wanted = Some(stop.target);
                }
                if request.action != Action::Click {
                    return false;
                }
                (
                    stop.target,
                    stop.flags,
                    stop.flags.contains(Flags::DRAG) && !stop.flags.contains(Flags::CLICK),
                    Modifiers::NONE,
                )
            }
            _ => return false,
        };
        if std::mem::take(&mut self.is_lifted) {
            self.drops_late = is_behind;
            inputs.extend((!is_behind).then_some((Input::LetGo(PointerId::Keyboard), modifiers)));
            return true;
        }
        if lifts {
            (self.is_lifted, self.is_in_use, self.wanted) = (true, true, Some(target));
            inputs.push((Input::KeyLift(target), modifiers));
        } else if flags.contains(Flags::CLICK) {
            inputs.push((Input::KeyClick(target), modifiers));
        }
        lifts
    }

    /// Follows the machine's run, and marks the focused target in `report`.
    pub fn follow(
        &mut self,
        ctx: &Context,
        escape_was_ours: bool,
        machine: &Machine,
        viewport: ViewportId,
        report: &mut PassReport,
    ) {
        if escape_was_ours
            || !machine.is_waiting(viewport) && keyboard_drag(machine, viewport).is_none()
        {
            (self.is_lifted, self.drops_late) = (false, false);
            self.late_arrows.clear();
        }
        match self.focused {
            Some(focused) if escape_was_ours => {
                ctx.memory_mut(|memory| memory.request_focus(focused.node));
                self.returning_for = if self.is_in_use { MOVING_PASSES } else { 0 };
            }
            Some(focused) if !ctx.memory(|memory| memory.has_focus(focused.node)) => {
                self.focused = None;
            }
            _ => {}
        }
        report.focus_request = self.wanted;
        report.focused_node = self.focused.map(|focused| focused.node);
        match (self.wanted, self.focused) {
            (Some(wanted), _) => report.mark(wanted, StateFlags::TAKE_FOCUS | StateFlags::FOCUSED),
            (None, Some(focused)) => report.mark(focused.target, StateFlags::FOCUSED),
            (None, None) => {}
        }
    }

    /// Scrolls to the target that has just got the focus. Returns how far to pan its canvas.
    pub fn reveal(
        &mut self,
        ctx: &Context,
        probe: &mut LastProbe<'_>,
        scroll_areas: &mut ScrollAreas,
    ) -> Option<(Id, Vec2)> {
        if self.returning_for > 0 {
            self.returning_for -= 1;
            self.to_reveal = self.focused.filter(|_| self.returning_for == 0).map(|own| own.target);
            ctx.request_repaint();
        }
        let place = probe.find(self.to_reveal.take()?)?;
        super::reveal(ctx, probe.list, place, probe.list.rect(place), scroll_areas)
    }

    /// Moves the focus where it is wanted, and steps a lifted target by the arrows that nobody
    /// took.
    pub fn end(
        &mut self,
        ctx: &Context,
        list: &HitList,
        machine: &Machine,
        inputs: &mut Vec<ModifiedInput>,
    ) {
        let stops = &list.tab_stops;
        let stop_of =
            |target: Id| stops.iter().find(|stop| stop.takes_focus && stop.target == target);
        // A widget's id comes from its position, so a target that has moved has another.
        let moved = self
            .focused
            .filter(|focused| ctx.memory(|memory| memory.has_focus(focused.node)))
            .and_then(|focused| stop_of(focused.target).filter(|stop| stop.node != focused.node));
        if let Some(stop) = self.wanted.take().and_then(stop_of).or(moved) {
            ctx.memory_mut(|memory| memory.request_focus(stop.node));
            self.to_reveal = Some(stop.target);
            ctx.request_repaint();
        }

        if self.is_lifted || self.drops_late {
            self.pass_on_keys(ctx, machine, inputs);
        }
        if self.is_in_use {
            show_ring(ctx, list, machine);
        }
    }

    /// Gives the machine the arrows that no zone has taken, and then the drop.
    ///
    /// An arrow takes a payload to another zone, which must see it before it can take the next one.
    fn pass_on_keys(&mut self, ctx: &Context, machine: &Machine, inputs: &mut Vec<ModifiedInput>) {
        ctx.input(|input| self.late_arrows.extend(input.events.iter().filter_map(arrow)));
        if self.drops_late || !self.late_arrows.is_empty() {
            ctx.request_repaint();
        }
        if machine.is_waiting(ctx.viewport_id()) {
            return;
        }
        let has_payload =
            keyboard_drag(machine, ctx.viewport_id()).is_some_and(|drag| drag.payload.is_some());
        while let Some(arrow) = self.late_arrows.pop_front() {
            inputs.push((Input::KeyStep(arrow), Modifiers::NONE));
            if has_payload {
                break;
            }
        }
        if self.late_arrows.is_empty() && std::mem::take(&mut self.drops_late) {
            inputs.push((Input::LetGo(PointerId::Keyboard), Modifiers::NONE));
        }
    }
}
