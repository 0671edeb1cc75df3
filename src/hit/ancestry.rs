//! Works out a target's ancestors from egui's tree of widgets.

use egui::{Id, IdMap, LayerId, Rect, WidgetRects};

use super::{Anchor, Entry, Flags, HitList, IdFilter, Place, shape::overlaps};
use crate::egui_internals::{Span, ancestors};

/// Buffers for finding the targets around a widget.
#[derive(Default)]
pub(super) struct Ancestry {
    /// How far out from the widget each of its ancestors is.
    levels: IdMap<u32>,
    /// The ancestor that is a child of each `Ui`.
    children: IdMap<Id>,
    /// The visible rect of the innermost ancestor in each layer.
    innermost: Vec<(LayerId, Rect)>,
    /// The targets found: by level, a `Ui`'s own before its adopter, and the later one first.
    pub around: Vec<(u32, bool, std::cmp::Reverse<u32>)>,
}

impl Ancestry {
    /// Finds all widget targets around the target at `place`, in one scan of the list.
    pub fn gather(&mut self, widgets: &WidgetRects, list: &HitList, place: Place) {
        self.levels.clear();
        self.children.clear();
        self.innermost.clear();
        self.around.clear();
        let Some(start) = widgets.get(list.anchor(place).widget) else { return };
        let mut filter = IdFilter::default();
        for (level, widget) in (0..).zip(ancestors(widgets, start)) {
            filter.insert(widget.id);
            self.levels.entry(widget.id).or_insert(level);
            self.children.entry(widget.parent_id).or_insert(widget.id);
            if self.innermost.last().is_none_or(|(layer, _)| *layer != widget.layer_id) {
                self.innermost.push((widget.layer_id, widget.rect));
            }
        }
        let near = self.innermost.iter().fold(Rect::NOTHING, |all, (_, rect)| all.union(*rect));

        for (index, (entry, anchor)) in
            (0..).zip(list.widgets.entries.iter().zip(&list.widgets.anchors))
        {
            let maybe_ancestor = filter.may_contain(anchor.widget);
            if let Some(&level) = maybe_ancestor.then(|| self.levels.get(&anchor.widget)).flatten()
            {
                // Two targets on one widget are siblings, but a canvas is the parent of its shapes.
                if level > 0 || place.is_shape() {
                    self.around.push((level, false, std::cmp::Reverse(index)));
                }
            } else if overlaps(entry.bounds, near)
                && entry.flags.contains(Flags::TRACKED)
                && let Some(level) = self.adopted_level(widgets, entry, anchor)
            {
                self.around.push((level, true, std::cmp::Reverse(index)));
            }
        }
        self.around.sort_unstable();
    }

    fn adopted_level(&self, widgets: &WidgetRects, entry: &Entry, anchor: &Anchor) -> Option<u32> {
        let sibling = widgets.get(*self.children.get(&widgets.get(anchor.widget)?.parent_id)?)?;
        let (layer, order) = widgets.order(sibling.id)?;
        let level = *self.levels.get(&sibling.id)?;
        // A plain widget is never adopted: a larger one over it merely covers it.
        ((level > 0 || entry.flags.contains(Flags::AROUND_LATER))
            && layer == anchor.layer
            && Span::of(widgets, anchor.widget, entry.bounds, entry.adoption())
                .includes(sibling, order))
        .then_some(level)
    }
}
