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

use egui::{Context, Id, LayerId, Order, Painter, Pos2, Rect};

use crate::{egui_internals::LastPass, hit::Probe};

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
