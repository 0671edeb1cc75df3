//! egui's one payload, and its idea of which widget is being dragged or clicked.

use std::{any::Any, sync::Arc};

use egui::{Context, DragAndDrop, Event, Id, InputState, Pos2, Vec2, ViewportId};

/// Replaces egui's payload. The old one is dropped by the caller, outside egui's lock.
pub(crate) fn swap_payload(ctx: &Context, state: DragAndDrop) -> Option<DragAndDrop> {
    ctx.with_plugin(|current: &mut DragAndDrop| std::mem::replace(current, state))
}

/// Returns `value`, and a state of egui's that holds the very same value, which need not be
/// `Clone`.
pub(crate) fn share_payload<T: Any + Send + Sync>(
    ctx: &Context,
    value: T,
) -> Option<(Arc<T>, DragAndDrop)> {
    let before = swap_payload(ctx, DragAndDrop::default()).unwrap_or_default();
    DragAndDrop::set_payload(ctx, value);
    DragAndDrop::payload::<T>(ctx).zip(swap_payload(ctx, before))
}

/// The id that egui is told is being dragged, so that it hovers and drags nothing else.
fn stand_in() -> Id {
    Id::unique("egui_pointer::drag")
}

/// Takes the drag from whatever egui gave it to, without that widget seeing a drag stop. At a drag
/// stop a slider would jump to the pointer, and a scroll area would coast.
pub(crate) fn take_drag(ctx: &Context) {
    ctx.set_dragged_id(stand_in());
    ctx.stop_dragging();
}

/// Makes egui treat the pointer as busy with a drag that is none of its widgets'.
pub(crate) fn hold_drag(ctx: &Context) {
    take_drag(ctx);
    ctx.set_dragged_id(stand_in());
}

/// Ends what [`hold_drag`] began.
pub(crate) fn release_drag(ctx: &Context) {
    if ctx.dragged_id() == Some(stand_in()) {
        ctx.stop_dragging();
    }
}

/// Moves that take egui's pointer away and back. That is too far for a click, yet a slider keeps
/// its value.
pub(crate) fn detour(pos: Pos2) -> [Event; 2] {
    [pos + Vec2::splat(1e4), pos].map(Event::PointerMoved)
}

/// egui's input from before a pass whose click is hidden by a [`detour`].
///
/// egui has no call that takes a click from a widget. But it chooses the clicked widget before the
/// app's UI runs, and from then on the pointer can be the true one again.
pub(crate) struct HiddenClick(Box<InputState>);

impl HiddenClick {
    pub fn new(ctx: &Context, viewport: ViewportId) -> Self {
        Self(ctx.input_for(viewport, |input| Box::new(input.clone())))
    }

    /// Gives egui the pointer that it would have had from the `true_events`.
    pub fn restore(self, ctx: &Context, true_events: impl FnOnce(&[Event]) -> Vec<Event>) {
        let options = ctx.options(|options| options.input_options);
        ctx.input_mut(|input| {
            input.raw.events = true_events(&input.raw.events);
            input.pointer = self
                .0
                .begin_pass(input.raw.clone(), false, input.pixels_per_point, options)
                .pointer;
            input.events.retain(|event| {
                !matches!(event, Event::PointerMoved(_)) || input.raw.events.contains(event)
            });
        });
    }
}
