//! Keyboard focus for targets, and the keys that click, lift and drop them.
//!
//! Telling egui that a target can take focus costs more than all the rest of its registration. So
//! that is done only from a Tab until the next press of a pointer, and for the focused target.

use egui::{
    Context, Event, FocusDirection, Id, Key, Modifiers, Role, ViewportId, accesskit::Action,
};

use super::{
    frame::{PassReport, StateFlags},
    pass,
    register::Site,
    target::Caption,
};
use crate::{
    event::{Input, PointerId},
    hit::{Entry, Flags, Place},
    input::{ModifiedInput, arrow_of as arrow},
    machine::Machine,
};

/// A target as the keyboard and screen readers know it.
pub(super) struct TabStop {
    pub target: Id,
    /// The id under which egui knows its focus and its AccessKit node.
    pub node: Id,
    pub place: Place,
    pub flags: Flags,
    pub takes_focus: bool,
    pub role: Option<Role>,
    pub label: Option<String>,
}

/// Whether egui is to be told that the target takes focus.
#[inline]
pub(super) fn is_stop(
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

/// Lists a target that has just been registered.
pub(super) fn enlist(
    ctx: &Context,
    entry: &Entry,
    place: Place,
    state: StateFlags,
    caption: Caption<'_>,
    site: Site,
    needs_focus_info: bool,
) {
    let Entry { id, flags, bounds, .. } = *entry;
    let takes_focus = is_stop(flags, state, place.is_shape(), needs_focus_info);
    if !takes_focus && !needs_focus_info {
        return;
    }
    // egui takes the focus from a widget that it does not think focusable, so that needs an id of its own.
    let is_apart = takes_focus || place.is_shape();
    let node =
        site.node.unwrap_or_else(|| if is_apart { id.with("focus") } else { site.anchor.widget });
    if takes_focus && site.node.is_none() {
        ctx.memory_mut(|memory| memory.interested_in_focus(node, site.anchor.layer));
        // This is how egui learns that it is still there, and where, for the arrow keys.
        ctx.check_for_id_clash(
            node,
            if bounds.any_nan() { egui::Rect::NOTHING } else { bounds },
            "pointer target",
        );
    }
    let stop = TabStop {
        target: id,
        node,
        place,
        flags,
        takes_focus,
        role: caption.role,
        label: caption.label.map(str::to_owned),
    };
    pass::with(ctx, |work| work.stops.push(stop));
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
pub(super) struct Focus {
    focused: Option<Focused>,
    /// The target that is to get focus in this pass.
    pub wanted: Option<Id>,
    /// The target to scroll to.
    pub to_reveal: Option<Id>,
    is_in_use: bool,
    was_pressed: bool,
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

    pub fn note_press(&mut self) {
        self.was_pressed = true;
    }

    /// Turns this pass's keys into inputs. `stops` are those of the last pass.
    pub fn begin(
        &mut self,
        ctx: &Context,
        stops: &[TabStop],
        machine: &Machine,
        inputs: &mut Vec<ModifiedInput>,
    ) {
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
        let was_pressed = std::mem::take(&mut self.was_pressed);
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

    /// Follows the machine's run.
    pub fn settle(
        &mut self,
        ctx: &Context,
        escape_was_ours: bool,
        machine: &Machine,
        viewport: ViewportId,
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
    }

    pub fn mark(&self, frame: &mut PassReport) {
        frame.focus_request = self.wanted;
        match (self.wanted, self.focused) {
            (Some(wanted), _) => frame.mark(wanted, StateFlags::TAKE_FOCUS | StateFlags::FOCUSED),
            (None, Some(focused)) => frame.mark(focused.target, StateFlags::FOCUSED),
            (None, None) => {}
        }
    }

    /// Moves the focus where it is wanted, and steps a lifted target by the arrows that nobody took.
    pub fn end(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        stops: &[TabStop],
        machine: &mut Machine,
    ) {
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
            let mut inputs: Vec<_> = ctx
                .input(|input| input.events.iter().filter_map(arrow).map(Input::KeyStep).collect());
            inputs.extend(
                std::mem::take(&mut self.drops_late).then_some(Input::LetGo(PointerId::Keyboard)),
            );
            for input in inputs {
                machine.push(viewport, input, Modifiers::NONE, ctx.time());
                ctx.request_repaint();
            }
        }
    }
}
