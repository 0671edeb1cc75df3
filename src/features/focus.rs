//! Keyboard focus for targets, and the keys that click, lift and drop them.
//!
//! Telling egui that a target can take focus costs more than all the rest of its registration. So
//! that is done only from a Tab until the next press of a pointer, and for the focused target.

use egui::{
    Context, Event, FocusDirection, Id, Key, Modifiers, Painter, Stroke, StrokeKind, ViewportId,
    accesskit::Action,
};

use super::LastProbe;
use crate::{
    egui_internals::ScrollAreas,
    event::{Input, PointerAction, PointerId},
    hit::{Flags, HitList, TabStop},
    input::{ModifiedInput, arrow_of as arrow},
    machine::{Machine, PassReport, StateFlags},
};

/// Whether egui is to be told that the target takes focus.
#[inline]
pub(crate) fn is_stop(
    flags: Flags,
    state: StateFlags,
    is_shape: bool,
    needs_focus_info: bool,
) -> bool {
    let by_default = !is_shape
        && flags.intersects(Flags::CLICK | Flags::DRAG)
        && !flags.contains(Flags::NOT_FOCUSABLE);
    let is_reachable = needs_focus_info && (by_default || flags.contains(Flags::FOCUSABLE));
    (is_reachable || state.intersects(StateFlags::FOCUSED | StateFlags::TAKE_FOCUS))
        && !flags.contains(Flags::DISABLED)
}

#[derive(Clone, Copy, PartialEq)]
struct Focused {
    target: Id,
    node: Id,
    flags: Flags,
}

/// The keyboard's state in one window.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub(crate) struct Focus {
    focused: Option<Focused>,
    /// The target that is to get focus in this pass.
    wanted: Option<Id>,
    /// The target to scroll to.
    to_reveal: Option<Id>,
    is_in_use: bool,
    /// From the key that lifts to the key that drops, whatever the machine has come to.
    is_lifted: bool,
    /// The key that drops came after arrows, which are handled at the end of the pass.
    drops_late: bool,
}

fn keyboard_drag(machine: &Machine) -> Option<crate::event::DragId> {
    machine
        .drags()
        .find(|(pointer, _)| pointer.id == PointerId::Keyboard)
        .map(|(_, drag)| drag.state.id)
}

impl Focus {
    pub fn is_in_use(&self) -> bool {
        self.is_in_use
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
        inputs: &mut Vec<ModifiedInput>,
    ) {
        let stops = &list.tab_stops[..];
        let node = ctx.memory(egui::Memory::focused);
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
        let was_pressed = inputs.iter().any(|(input, _)| matches!(input, Input::Pointer(id, PointerAction::Press(..)) if id.is_shared_with_egui()));
        self.is_in_use = (self.is_in_use || tab || arrows && node.is_some()) && !was_pressed;
        if was_pressed || tab {
            inputs.extend(
                keyboard_drag(machine).map(|drag| (Input::CancelDrag(drag), Modifiers::NONE)),
            );
        }
        // egui takes focus from its own widgets at a click elsewhere, but knows of no widget here.
        if let Some(focused) = self
            .focused
            .take_if(|focused| was_pressed && focused.node == focused.target.with("focus"))
        {
            ctx.memory_mut(|memory| memory.surrender_focus(focused.node));
        }

        let focused = self.focused.filter(|_| !ctx.text_edit_focused());
        ctx.input_mut(|input| {
            let mut after_arrow = false;
            input.events.retain(|event| {
                after_arrow |= self.is_lifted && arrow(event).is_some();
                !self.take_key(event, focused, stops, after_arrow, inputs)
            });
        });
        if arrows && (self.is_lifted || self.drops_late) {
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }

    /// Returns whether the event is used up.
    fn take_key(
        &mut self,
        event: &Event,
        focused: Option<Focused>,
        stops: &[TabStop],
        after_arrow: bool,
        inputs: &mut Vec<ModifiedInput>,
    ) -> bool {
        let (target, flags, lifts, modifiers) = match event {
            Event::Key {
                key: key @ (Key::Space | Key::Enter),
                pressed: true,
                repeat,
                modifiers,
                ..
            } => {
                // A lifted target may have gone, and its focus with it. The drag must still end.
                let (target, flags) = match focused {
                    Some(focused) => (focused.target, focused.flags),
                    None if self.is_lifted => (Id::NULL, Flags::empty()),
                    None => return false,
                };
                let lifts = *key == Key::Space && flags.contains(Flags::DRAG) && !modifiers.any();
                if *repeat {
                    return lifts || self.is_lifted;
                }
                (target, flags, lifts, *modifiers)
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
            self.drops_late = after_arrow;
            inputs.extend((!after_arrow).then_some((Input::LetGo(PointerId::Keyboard), modifiers)));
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
        self.is_lifted &=
            !escape_was_ours && (machine.is_waiting(viewport) || keyboard_drag(machine).is_some());
        match self.focused {
            Some(focused) if escape_was_ours => {
                ctx.memory_mut(|memory| memory.request_focus(focused.node));
                self.to_reveal = Some(focused.target).filter(|_| self.is_in_use);
            }
            Some(focused) if !ctx.memory(|memory| memory.has_focus(focused.node)) => {
                self.focused = None;
            }
            _ => {}
        }
        report.focus_request = self.wanted;
        match (self.wanted, self.focused) {
            (Some(wanted), _) => report.mark(wanted, StateFlags::TAKE_FOCUS | StateFlags::FOCUSED),
            (None, Some(focused)) => report.mark(focused.target, StateFlags::FOCUSED),
            (None, None) => {}
        }
    }

    /// Scrolls to the target that has just got the focus.
    pub fn reveal(
        &mut self,
        ctx: &Context,
        probe: &mut LastProbe<'_>,
        scroll_areas: &mut ScrollAreas,
    ) {
        if let Some(place) = self.to_reveal.take().and_then(|target| probe.find(target)) {
            let anchor = probe.list.anchor(place);
            scroll_areas.reveal(ctx, anchor.widget, anchor.layer, probe.list.rect(place));
        }
    }

    /// Moves the focus where it is wanted, and steps a lifted target by the arrows that nobody took.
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
            let mut steps: Vec<_> = ctx
                .input(|input| input.events.iter().filter_map(arrow).map(Input::KeyStep).collect());
            steps.extend(
                std::mem::take(&mut self.drops_late).then_some(Input::LetGo(PointerId::Keyboard)),
            );
            for step in steps {
                inputs.push((step, Modifiers::NONE));
                ctx.request_repaint();
            }
        }
        if self.is_in_use {
            show_ring(ctx, list, machine);
        }
    }
}

fn show_ring(ctx: &Context, list: &HitList, machine: &Machine) {
    let focused = ctx.memory(egui::Memory::focused);
    // While a target is in the air, its preview shows where the keyboard is.
    let is_lifted = |target| {
        machine
            .drags()
            .any(|(_, drag)| drag.state.source == Some(target) && drag.state.payload.is_some())
    };
    if let Some(stop) =
        list.tab_stops().find(|stop| Some(stop.node) == focused && !is_lifted(stop.target))
    {
        let (anchor, rect) = (list.anchor(stop.place), list.rect(stop.place));
        let stroke = Stroke::new(1.5, ctx.global_style().visuals.selection.stroke.color);
        let radius = if stop.flags.contains(Flags::CIRCLE) { rect.width() / 2.0 } else { 3.0 };
        Painter::new(ctx.clone(), anchor.layer, anchor.clip.expand(2.0)).rect_stroke(
            rect,
            radius,
            stroke,
            StrokeKind::Middle,
        );
    }
}
