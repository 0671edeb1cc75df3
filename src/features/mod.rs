//! What the layer does around the machine, one feature to a file or folder.
//!
//! Each feature owns its state, and is handed only the parts that it needs. It may read the
//! machine, but changes it only by giving inputs. No feature uses another, or the runtime.

pub(crate) mod auto_scroll;
pub(crate) mod consumed_input;
pub(crate) mod desktop;
pub(crate) mod egui_payloads;
pub(crate) mod fades;
pub(crate) mod feedback;
pub(crate) mod files;
pub(crate) mod focus;
pub(crate) mod press_arbitration;
pub(crate) mod previews;
pub(crate) mod recording;
pub(crate) mod screen_reader;

use egui::{Context, Id, LayerId, Order, Painter, Pos2, Rect, Vec2};

use crate::{
    egui_internals::{self, LastPass, ScrollAreas},
    hit::{HitList, Place, Probe},
};

/// Questions about the hit list of the last pass.
pub(crate) type LastProbe<'a> = Probe<'a, LastPass<'a>>;

/// A clip rect that cuts nothing. It is finite, since moving an infinite rect gives NaN.
const UNCLIPPED: Rect = Rect::from_min_max(Pos2::new(-1e6, -1e6), Pos2::new(1e6, 1e6));

/// Paints over all windows, in a layer that holds no widgets and so blocks no pointer.
fn top_painter(ctx: &Context) -> Painter {
    Painter::new(
        ctx.clone(),
        LayerId::new(Order::Tooltip, Id::unique("egui_pointer::preview")),
        UNCLIPPED,
    )
}

/// Scrolls the areas around the target at `place` to show `rect`, which is in its layer. If the app
/// pans the canvas of that target, this returns the canvas and how far to pan it.
fn reveal(
    ctx: &Context,
    list: &HitList,
    place: Place,
    rect: Rect,
    scroll_areas: &mut ScrollAreas,
) -> Option<(Id, Vec2)> {
    let anchor = list.anchor(place);
    let pan = list.panned_canvases.iter().rev().find_map(|id| {
        let canvas = egui_internals::canvas(ctx, *id)?;
        let holds_it = canvas.layer == anchor.layer && (canvas.is_scene || *id == anchor.widget);
        holds_it.then(|| (*id, egui_internals::step_to_show(canvas.rect, rect)))
    });
    let pan = pan.filter(|(_, pan)| pan.is_finite() && pan.length() > 0.5);
    let panned = rect.translate(pan.map_or(Vec2::ZERO, |(_, pan)| -pan));
    scroll_areas.reveal(ctx, anchor.widget, anchor.layer, panned);
    pan.inspect(|_| ctx.request_repaint())
}
