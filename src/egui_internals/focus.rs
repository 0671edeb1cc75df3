//! Keyboard focus for an id that is no widget.

use egui::{Context, Id, LayerId, Rect};

/// Makes `id` a stop for Tab and the arrow keys in this pass.
pub(crate) fn add_stop(ctx: &Context, id: Id, layer: LayerId, rect: Rect) {
    ctx.memory_mut(|memory| memory.interested_in_focus(id, layer));
    // egui learns from this call that the id is still there, and where.
    ctx.check_for_id_clash(id, if rect.any_nan() { Rect::NOTHING } else { rect }, "pointer target");
}
