//! Decides whether a press belongs to one of egui's own widgets rather than to the targets under it.

use egui::{Id, Pos2, Rect, Sense, Vec2, WidgetRect, pass_state::PassState};

use super::{Flags, Node, PassRecord, Probe, tree};

/// How much of a path is left to the layer. Targets further out lie beneath a widget that wants the press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PressShare {
    /// How many targets, from the hit outward, may be clicked.
    pub clickable: usize,
    /// How many may be dragged.
    pub draggable: usize,
    /// Whether the press is on a control, such as a toolbar button, and not on a background.
    pub on_control: bool,
}

impl PressShare {
    pub const NONE: Self = Self { clickable: usize::MAX, draggable: usize::MAX, on_control: false };
}

/// One of egui's widgets, and its place in the paint order.
#[derive(Clone, Copy)]
struct Rival {
    widget: WidgetRect,
    layer: usize,
    order: usize,
}

impl<R: PassRecord> Probe<'_, R> {
    /// `near_click` is the widget that egui would click, which it finds from a few points away too.
    pub fn claim(
        &mut self,
        pos: Pos2,
        path: &[Node],
        near_click: Option<Id>,
        touch_screen: bool,
    ) -> PressShare {
        let floor = self.layers.floor(pos, None);
        let (mut click, mut drag) = (None, None);
        let mut on_control = false;
        self.record.read(|pass| {
            for (layer, info) in self.layers.0.iter().enumerate().skip(floor) {
                let local = info.to_screen.inverse() * pos;
                for (order, widget) in pass.widgets.get_layer(info.id).enumerate() {
                    let is_under = widget.interact_rect.contains(local);
                    if !(is_under || near_click == Some(widget.id))
                        || !widget.sense.interactive()
                        || !widget.visible
                    {
                        continue;
                    }
                    let is_bar = !widget.sense.is_focusable() && is_scroll_bar(pass, widget.id);
                    // A selectable label is text on a target, not a rival to it.
                    let is_label = widget.sense == Sense::CLICK | Sense::DRAG
                        || touch_screen && widget.sense == Sense::CLICK;
                    if is_label && !is_bar {
                        continue;
                    }
                    let rival = Some(Rival { widget: *widget, layer, order });
                    click = rival;
                    if is_under && widget.enabled && widget.sense.senses_drag() {
                        drag = rival;
                    }
                    // The first widget of a layer is its background, as in a `Scene`.
                    let is_canvas =
                        self.list.sheets().skip(1).any(|batch| {
                            batch.anchors.iter().any(|anchor| anchor.widget == widget.id)
                        });
                    on_control = is_bar || widget.sense.is_focusable() && order > 0 && !is_canvas;
                }
            }
        });
        PressShare {
            clickable: self.count_above(path, click),
            draggable: self.count_above(path, drag),
            on_control,
        }
    }

    /// How many targets from the start of `path` are on top of the rival, or are made of it.
    fn count_above(&mut self, path: &[Node], rival: Option<Rival>) -> usize {
        let Some(Rival { widget, layer, order }) = rival else { return usize::MAX };
        let is_above = |node: &&Node| {
            let rank = self.paint_rank(node.place);
            let is_own = || {
                let (entry, anchor) = (self.list.entry(node.place), self.list.anchor(node.place));
                !entry.flags.contains(Flags::AROUND_LATER)
                    && self.record.read(|pass| {
                        tree::span(&pass.widgets, entry, anchor).includes(&widget, order)
                    })
            };
            (rank.layer, rank.widget) >= (layer, order) || rank.layer == layer && is_own()
        };
        path.iter().take_while(is_above).count()
    }
}

/// The ids of a pass's scroll areas with their top left corners, in no order.
///
/// A scroll area claims its id with a rect of no size. A few other containers do as well.
pub(crate) fn scroll_area_ids(pass: &PassState) -> impl Iterator<Item = (Id, Pos2)> {
    let is_point = |rect: &Rect| rect.size() == Vec2::ZERO;
    pass.used_ids.iter().filter(move |(_, rect)| is_point(rect)).map(|(id, rect)| (*id, rect.min))
}

/// A scroll bar senses just what a selectable label does, so only its id tells it apart.
fn is_scroll_bar(pass: &PassState, widget: Id) -> bool {
    scroll_area_ids(pass).any(|(area, _)| (0..2_usize).any(|axis| area.with(axis) == widget))
}
