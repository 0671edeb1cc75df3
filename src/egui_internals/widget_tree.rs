//! egui's tree of widgets: what lies around a widget, and which widgets a response stands for.

use egui::{Id, Rect, WidgetRect, WidgetRects};

/// Which siblings of its own widget a response may stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Adoption {
    None,
    /// It may stand for the `Ui`s just before it, as the response of a `Frame` does for its
    /// content.
    Earlier,
    /// It may also be a union of responses, if it is larger than its widget.
    EarlierOrUnion,
    /// It stands for the later siblings within its rect.
    Later,
}

/// egui rounds the rects of widgets, so those that should coincide may not quite.
const ROUNDING: f32 = 0.6;

/// The widgets that make up a target, by their order in the layer.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    /// The anchor's own order.
    pub own: usize,
    /// Less than `own` if it adopts earlier siblings, as the response of a `Frame` does its
    /// content.
    pub first: usize,
    /// The anchor's parent, if the target can adopt at all.
    parent: Option<Id>,
    /// Whether it is a union of responses, such as a table row, and so adopts later siblings too.
    is_union: bool,
    rect: Option<Rect>,
}

impl Span {
    /// The widgets that the response of the widget `anchor`, with the rect `bounds`, stands for.
    pub fn of(widgets: &WidgetRects, anchor: Id, bounds: Rect, adoption: Adoption) -> Self {
        let (Some(widget), Some((layer, own))) = (widgets.get(anchor), widgets.order(anchor))
        else {
            return Span::default();
        };
        let mut span = Span { own, first: own, ..Span::default() };
        if adoption == Adoption::None || widget.parent_id == widget.id {
            return span;
        }
        let in_layer = |order: usize| widgets.get_layer(layer).nth(order);
        let is_ui = in_layer(own + 1).is_some_and(|next| next.parent_id == widget.id);
        let rect = bounds.expand(ROUNDING);
        span.parent = Some(widget.parent_id);
        span.rect = Some(rect);
        if adoption == Adoption::Later {
            return Span { is_union: true, ..span };
        }
        span.is_union = adoption == Adoption::EarlierOrUnion
            && (bounds.size() - widget.rect.size()).max_elem() > ROUNDING;

        let mut adopted = Rect::NOTHING;
        while let Some(last) = span
            .first
            .checked_sub(1)
            .and_then(in_layer)
            .filter(|last| !is_ui && last.id != widget.parent_id)
        {
            // Only a `Ui` can be content, and it shows itself by having a child.
            let sibling =
                ancestors(widgets, last).skip(1).take_while(|ui| ui.id != widget.parent_id).last();
            let Some(sibling) =
                sibling.filter(|ui| ui.parent_id == widget.parent_id && ui.layer_id == layer)
            else {
                break;
            };
            // Columns lie side by side. One that lies beneath the last is merely covered.
            if !rect.contains_rect(sibling.rect)
                || sibling.rect.shrink(ROUNDING).intersects(adopted)
            {
                break;
            }
            adopted = adopted.union(sibling.rect);
            match widgets.order(sibling.id) {
                Some((_, order)) if order < span.first => span.first = order,
                _ => break,
            }
        }
        span
    }

    /// Whether `widget`, at `order`, is the anchor or a sibling that the target adopts.
    pub fn includes(&self, widget: &WidgetRect, order: usize) -> bool {
        let in_reach = order >= self.first && (order < self.own || self.is_union);
        let inside = self.rect.is_some_and(|rect| {
            // A row's rect is a pass old, so its cells may have moved a little since.
            if self.is_union {
                rect.contains(widget.rect.center())
            } else {
                rect.contains_rect(widget.rect)
            }
        });
        order == self.own || in_reach && inside && self.parent == Some(widget.parent_id)
    }
}

/// `widget`, and then the `Ui`s around it from the inside out.
pub(crate) fn ancestors<'a>(
    widgets: &'a WidgetRects,
    widget: &'a WidgetRect,
) -> impl Iterator<Item = &'a WidgetRect> {
    // Clashing ids can close the chain into a loop, which Brent's marker finds.
    let (mut marker, mut steps) = (widget.id, 0_u32);
    std::iter::successors(Some(widget), move |child| {
        steps += 1;
        if steps.is_power_of_two() {
            marker = child.id;
        }
        widgets.get(child.parent_id).filter(|parent| parent.id != child.id && parent.id != marker)
    })
}

/// A response does not tell its clip rect, but each side at which it or a `Ui` around it was cut
/// does.
pub(crate) fn infer_clip(widgets: &WidgetRects, widget: Id) -> Rect {
    let mut clip = Rect::EVERYTHING;
    let Some(widget) = widgets.get(widget) else { return clip };
    for cut in ancestors(widgets, widget).take_while(|ui| ui.layer_id == widget.layer_id) {
        for axis in 0..2 {
            if cut.interact_rect.min[axis] > cut.rect.min[axis] {
                clip.min[axis] = clip.min[axis].max(cut.interact_rect.min[axis]);
            }
            if cut.interact_rect.max[axis] < cut.rect.max[axis] {
                clip.max[axis] = clip.max[axis].min(cut.interact_rect.max[axis]);
            }
        }
    }
    clip
}
