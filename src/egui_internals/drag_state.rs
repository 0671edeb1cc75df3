//! Payloads to and from egui's built-in drag and drop, and egui's own idea of the buttons.

use std::{any::Any, sync::Arc};

use egui::{
    Context, DragAndDrop, Event, Modifiers, PointerButton, Pos2, RawInput, TouchPhase, Vec2,
};

use crate::event::{Payload, PointerId};

/// Replaces egui's payload. The old one is dropped by the caller, outside egui's lock.
pub(crate) fn swap(ctx: &Context, state: DragAndDrop) -> Option<DragAndDrop> {
    ctx.with_plugin(|current: &mut DragAndDrop| std::mem::replace(current, state))
}

/// Fills `payloads` so that egui can be shown the very same value, which need not be `Clone`.
///
/// There are several only if one source was dragged more than once within a frame.
pub(crate) fn fill<'a, T: Any + Send + Sync>(
    ctx: &Context,
    payloads: impl Iterator<Item = &'a Payload>,
    value: T,
) {
    let before = swap(ctx, DragAndDrop::default()).unwrap_or_default();
    DragAndDrop::set_payload(ctx, value);
    let (Some(value), Some(for_egui)) = (DragAndDrop::payload::<T>(ctx), swap(ctx, before)) else {
        return;
    };
    for payload in payloads {
        payload.fill(Arc::clone(&value));
        payload.keep_for_egui(for_egui.clone());
    }
}

pub(crate) fn release_event(pos: Pos2, button: PointerButton) -> Event {
    Event::PointerButton { pos, button, pressed: false, modifiers: Modifiers::NONE }
}

/// egui keeps a button down through a touch cancel and a loss of focus. This adds the missing
/// releases, such that they click nothing. Returns whether there were any.
pub(crate) fn release_stuck_buttons(
    ctx: &Context,
    input: &mut RawInput,
    egui_pointer: PointerId,
) -> bool {
    use PointerButton::{Extra1, Extra2, Middle, Primary, Secondary};
    const BUTTONS: [PointerButton; 5] = [Primary, Secondary, Middle, Extra1, Extra2];

    let cancels = |event: &Event| match event {
        Event::Touch { device_id, id, phase: TouchPhase::Cancel, .. } => {
            egui_pointer == PointerId::Touch { device: device_id.0, finger: id.0 }
        }
        other => *other == Event::WindowFocused(false),
    };
    let Some(index) = input.events.iter().rposition(cancels) else { return false };
    let (mut last, mut down) = ctx.input_for(input.viewport_id, |state| {
        (state.pointer.latest_pos(), BUTTONS.map(|button| state.pointer.button_down(button)))
    });
    for event in &input.events[..index] {
        match *event {
            Event::PointerMoved(pos) => last = Some(pos),
            Event::PointerButton { pos, button, pressed, .. } => {
                (last, down[button as usize]) = (Some(pos), pressed);
            }
            _ => {}
        }
    }
    if !down.contains(&true) {
        return false;
    }
    // Away and back: too far for a click, yet a slider keeps its value.
    let pos = last.unwrap_or(Pos2::new(-1e4, -1e4));
    let detour = [pos + Vec2::splat(1e4), pos].map(Event::PointerMoved);
    let releases = BUTTONS
        .into_iter()
        .filter(|button| down[*button as usize])
        .map(|button| release_event(pos, button));
    let gone = (egui_pointer.is_touch() || last.is_none()).then_some(Event::PointerGone);
    let after = index + 1;
    input.events.splice(after..after, detour.into_iter().chain(releases).chain(gone));
    true
}
