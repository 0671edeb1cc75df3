//! Hosts that do not run their passes by `Context::run_ui`.

use egui::{Context, FullOutput, ViewportId};

/// Moves what has been painted since a pass ended to the end of that pass's output.
pub(crate) fn add_late_paint(ctx: &Context, output: &mut FullOutput) {
    let to_global = ctx.memory(|memory| memory.to_global.clone());
    output.shapes.extend(ctx.graphics_mut(|graphics| graphics.drain(&[], &to_global)));
}

/// Changes when `Context::run_logic` ticks for a hidden window, which calls no hook and counts no
/// pass.
///
/// A tick replaces the input's map of windows and nothing else that shows, so this is the map's
/// address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct TickMark(usize);

impl TickMark {
    pub fn now(ctx: &Context, viewport: ViewportId) -> Self {
        Self(ctx.input_for(viewport, |input| {
            input.raw.viewports.get(&viewport).map_or(0, |info| std::ptr::from_ref(info).addr())
        }))
    }
}
