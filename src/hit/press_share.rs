//! Decides which targets under a press lie on top of the egui widgets that want it too.

use super::{Flags, Node, Probe};
use crate::egui_internals::{
    WidgetRecord,
    rivals::{Rival, Rivals},
};

/// How much of a path is left to the layer. Targets further out lie beneath a widget that wants the press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PressShare {
    /// How many targets, from the hit outward, may be clicked.
    pub clickable: usize,
    /// How many targets may be dragged.
    pub draggable: usize,
    /// Whether the press is on a control, such as a toolbar button, and not on a background.
    pub on_control: bool,
}

impl PressShare {
    /// The share where egui wants nothing.
    pub const ALL: Self = Self { clickable: usize::MAX, draggable: usize::MAX, on_control: false };

    pub fn of<R: WidgetRecord>(probe: &mut Probe<'_, R>, path: &[Node], rivals: Rivals) -> Self {
        // The first widget of a layer is its background, as in a `Scene`.
        let is_control = |rival: Rival| {
            rival.is_scroll_bar
                || rival.widget.sense.is_focusable()
                    && rival.order > 0
                    && !probe.list.is_canvas(rival.widget.id)
        };
        Self {
            on_control: rivals.click.is_some_and(is_control),
            clickable: count_above(probe, path, rivals.click),
            draggable: count_above(probe, path, rivals.drag),
        }
    }
}

/// How many targets from the start of `path` are on top of the rival, or are made of it.
fn count_above<R: WidgetRecord>(
    probe: &mut Probe<'_, R>,
    path: &[Node],
    rival: Option<Rival>,
) -> usize {
    let Some(Rival { widget, layer, order, .. }) = rival else { return usize::MAX };
    let is_above = |node: &&Node| {
        let rank = probe.paint_rank(node.place);
        let is_own = || {
            !node.flags.contains(Flags::AROUND_LATER)
                && probe
                    .record
                    .read(|widgets| probe.list.span(widgets, node.place).includes(&widget, order))
        };
        (rank.layer, rank.widget) >= (layer, order) || rank.layer == layer && is_own()
    };
    path.iter().take_while(is_above).count()
}
