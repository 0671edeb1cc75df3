//! The keys that click or lift the focused target.

use egui::{Context, Event, Key, Modifiers};

use crate::{
    hit::{Flags, HitList},
    input::arrow_of,
    options::PointerOptions,
};

/// A click takes this many passes to give a row the focus. A key takes fewer.
const HELD_PASSES: u8 = 3;

/// Whether the pass has a key that may click or lift a target. The app must get the chance to
/// consume that first.
pub(crate) fn has_starting_key(ctx: &Context, list: &HitList, options: &PointerOptions) -> bool {
    let starts = |event: &Event| is_starting(options, event);
    !list.tab_stops.is_empty() && ctx.input(|input| input.events.iter().any(starts))
}

/// Takes the focus from a tracked button that a key may lift, until the pass begins. The button
/// would take the key for a click.
pub(crate) fn shield_widget(ctx: &Context, list: &HitList, options: &PointerOptions) {
    let focused = ctx.memory(egui::Memory::focused).filter(|_| !ctx.text_edit_focused());
    let stop = list.tab_stops.iter().find(|stop| {
        Some(stop.node) == focused && stop.flags.contains(Flags::TRACKED | Flags::DRAG)
    });
    let is_lift = |event: &Event| is_lift(options, event);
    if let Some(stop) = stop.filter(|_| ctx.input(|input| input.events.iter().any(is_lift))) {
        ctx.memory_mut(|memory| memory.surrender_focus(stop.node));
    }
}

pub(super) fn is_lift_key(options: &PointerOptions, key: Key, modifiers: Modifiers) -> bool {
    options
        .lift_keys
        .iter()
        .any(|lift| lift.logical_key == key && modifiers.matches_exact(lift.modifiers))
}

pub(super) fn is_click_key(key: Key) -> bool {
    matches!(key, Key::Space | Key::Enter)
}

fn is_lift(options: &PointerOptions, event: &Event) -> bool {
    let &Event::Key { key, pressed: true, modifiers, .. } = event else { return false };
    is_lift_key(options, key, modifiers)
}

fn is_starting(options: &PointerOptions, event: &Event) -> bool {
    let &Event::Key { key, pressed: true, .. } = event else { return false };
    is_click_key(key) || options.lift_keys.iter().any(|lift| lift.logical_key == key)
}

fn is_step(event: &Event) -> bool {
    use Key::{End, Home, PageDown, PageUp};
    arrow_of(event).is_some()
        || matches!(event, Event::Key { key: Home | End | PageUp | PageDown, pressed: true, .. })
}

fn may_move_focus(event: &Event) -> bool {
    match event {
        Event::Key { key: Key::Tab, pressed: true, .. } => true,
        Event::Text(text) => !text.trim().is_empty(),
        _ => is_step(event),
    }
}

/// What the keyboard is doing when a key comes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    /// A target has the focus, and could be lifted.
    Free,
    /// A drop or a click has yet to take effect.
    Busy,
    Other,
}

/// The keys that wait for the focus to arrive, or for a drop or a click to take effect. They would
/// otherwise act on the target that the focus is leaving, or overtake the earlier key.
#[derive(Default)]
pub(super) struct HeldKeys {
    events: Vec<Event>,
    passes_left: u8,
    /// In the pass that is being read: how many of the next events have been held before.
    released: usize,
    /// In that pass: whether the focus is on its way.
    is_moving: bool,
}

impl HeldKeys {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Puts the held keys before the pass's `events`, if they have waited for long enough.
    pub fn begin(&mut self, events: &mut Vec<Event>, is_moving: bool, is_busy: bool) {
        self.passes_left = self.passes_left.saturating_sub(1).max(is_busy.into());
        self.released = if self.passes_left == 0 { self.events.len() } else { 0 };
        events.splice(0..0, self.events.drain(..self.released));
        // The machine gets a pass's clicks before its keys, in whatever order they came.
        let has_click = events.iter().any(|event| matches!(event, Event::PointerButton { .. }));
        self.is_moving = has_click || is_moving && self.released == 0;
    }

    /// Holds the next event, or else gives it to `take`, which says whether it is used up. Returns
    /// whether the event stays in egui's input.
    pub fn filter(
        &mut self,
        event: &Event,
        options: &PointerOptions,
        turn: Turn,
        take: impl FnOnce() -> bool,
    ) -> bool {
        let (was_held, starts) = (self.released > 0, is_starting(options, event));
        self.released = self.released.saturating_sub(1);
        let is_held = if self.is_empty() && turn != Turn::Busy {
            starts && turn == Turn::Free && self.is_moving
        } else {
            starts || is_step(event)
        };
        self.is_moving |= turn == Turn::Free && may_move_focus(event);
        if !is_held {
            return !(take() || was_held && starts);
        }
        if self.is_empty() {
            self.passes_left = if turn == Turn::Busy { 1 } else { HELD_PASSES };
        }
        self.events.push(event.clone());
        // The app sees a key that only clicks in its own pass, and never again.
        starts && !was_held && !is_lift(options, event)
    }
}
