//! Keyboard focus for targets that egui does not think focusable.

use egui::{Context, Id, LayerId, Rect, Response, Sense, WidgetRect};

/// Makes `id`, which is no widget, a stop for Tab and the arrow keys in this pass.
pub(crate) fn add_stop(ctx: &Context, id: Id, layer: LayerId, rect: Rect) {
    ctx.memory_mut(|memory| memory.interested_in_focus(id, layer));
    // egui learns from this call that the id is still there, and where.
    ctx.check_for_id_clash(id, if rect.any_nan() { Rect::NOTHING } else { rect }, "pointer target");
}

/// Lets a finished widget take focus in this pass. Returns false if the response is not that of
/// just one such widget.
///
/// `old_focus` is the id that had the focus for the widget as the pass began, which may since have
/// moved.
pub(crate) fn make_focusable(widget: &Response, old_focus: Option<Id>) -> bool {
    let ctx = &widget.ctx;
    let is_plain = ctx.viewport(|state| {
        let own = state.this_pass.widgets.get(widget.id);
        own.is_some_and(|own| is_whole(own, widget.rect) && !own.sense.is_focusable())
    });
    if is_plain {
        // egui took the focus away when it added the widget as one that takes none.
        ctx.memory_mut(|memory| {
            if old_focus.is_some_and(|old| memory.focused().is_none_or(|focused| focused == old)) {
                memory.request_focus(widget.id);
            }
        });
        drop(widget.interact(Sense::FOCUSABLE));
    }
    is_plain
}

/// Runs `act` with a test of whether a widget of this pass can stand for a target that was made
/// from it.
///
/// The test is given the rect of the widget's response, unless the target has a shape of its own.
/// `act` runs under egui's lock.
pub(crate) fn with_stand_ins(ctx: &Context, act: impl FnOnce(&dyn Fn(Id, Option<Rect>) -> bool)) {
    ctx.viewport(|state| {
        act(&|widget, rect| {
            state.this_pass.widgets.get(widget).is_some_and(|own| {
                own.sense.is_focusable() || rect.is_some_and(|rect| is_whole(own, rect))
            })
        });
    });
}

/// Whether a response with this rect is that of `widget` alone, and no union.
fn is_whole(widget: &WidgetRect, rect: Rect) -> bool {
    widget.rect == rect && rect.is_finite()
}

/// Keeps the focus on its widget through this pass, though the widget may not be shown in it.
///
/// egui drops the focus of an id that was not used. A rect that holds all others clashes with none.
pub(crate) fn keep_through_pass(ctx: &Context) {
    if let Some(focused) = ctx.memory(egui::Memory::focused) {
        ctx.check_for_id_clash(focused, Rect::EVERYTHING, "widget");
    }
}
