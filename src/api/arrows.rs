//! The arrow keys, for a zone that steps a lifted item among places of its own.

use egui::{Context, Vec2};

use crate::{input::arrow_of, runtime::plugin};

/// Asks `step` about the direction of the first unused arrow key, and consumes the key if it gives
/// a result.
pub(crate) fn take_arrow<R>(ctx: &Context, step: impl FnOnce(Vec2) -> Option<R>) -> Option<R> {
    if let Some(arrow) = plugin::with_pass(ctx, |pass| pass.late_arrows.front().copied())? {
        let result = step(arrow)?;
        plugin::with_pass(ctx, |pass| pass.late_arrows.pop_front());
        return Some(result);
    }
    let (index, arrow) = ctx.input(|input| {
        input.events.iter().enumerate().find_map(|(index, event)| Some((index, arrow_of(event)?)))
    })?;
    let result = step(arrow)?;
    // `step` runs the app's rules, which may have consumed events themselves.
    ctx.input_mut(|input| (index < input.events.len()).then(|| input.events.remove(index)));
    Some(result)
}
