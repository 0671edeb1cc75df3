//! Works out a target's ancestors from egui's tree of widgets.

use egui::{Id, IdMap, LayerId, Rect, WidgetRect, WidgetRects};

use super::{
    Anchor, Entry, Flags, HitList, IdFilter, Node, PassRecord, Place, Probe, probe::overlaps,
};

/// egui rounds the rects of widgets, so those that should coincide may not quite.
const ROUNDING: f32 = 0.6;

/// The widgets that make up a target, by their order in the layer.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    /// The anchor's own order.
    pub own: usize,
    /// Less than `own` if it adopts earlier siblings, as the response of a `Frame` does its content.
    pub first: usize,
    /// The anchor's parent, if the target can adopt at all.
    parent: Option<Id>,
    /// Whether it is a union of responses, such as a table row, and so adopts later siblings too.
    is_union: bool,
    rect: Option<Rect>,
}

impl Span {
    /// Whether `widget`, at `order`, is the anchor or a sibling that the target adopts.
    pub(super) fn includes(&self, widget: &WidgetRect, order: usize) -> bool {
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

pub(crate) fn span(widgets: &WidgetRects, entry: &Entry, anchor: &Anchor) -> Span {
    let (Some(widget), Some((layer, own))) =
        (widgets.get(anchor.widget), widgets.order(anchor.widget))
    else {
        return Span::default();
    };
    let mut span = Span { own, first: own, ..Span::default() };
    if !entry.flags.contains(Flags::TRACKED) || widget.parent_id == widget.id {
        return span;
    }
    let in_layer = |order: usize| widgets.get_layer(layer).nth(order);
    let is_ui = in_layer(own + 1).is_some_and(|next| next.parent_id == widget.id);
    let rect = entry.bounds.expand(ROUNDING);
    span.parent = Some(widget.parent_id);
    span.rect = Some(rect);
    if entry.flags.contains(Flags::AROUND_LATER) {
        return Span { is_union: true, ..span };
    }
    span.is_union = !entry.flags.contains(Flags::OWN_RECT)
        && (entry.bounds.size() - widget.rect.size()).max_elem() > ROUNDING;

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
        if !rect.contains_rect(sibling.rect) || sibling.rect.shrink(ROUNDING).intersects(adopted) {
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

/// A response does not tell its clip rect, but each side at which it or a `Ui` around it was cut does.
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
    around: Vec<(u32, bool, std::cmp::Reverse<u32>)>,
}

impl Ancestry {
    /// Finds all widget targets around the target at `place`, in one scan of the list.
    fn gather(&mut self, widgets: &WidgetRects, list: &HitList, place: Place) {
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
            && span(widgets, entry, anchor).includes(sibling, order))
        .then_some(level)
    }
}

impl<R: PassRecord> Probe<'_, R> {
    fn parent(&mut self, place: Place) -> Option<Place> {
        if let Some(declared) = self.list.details(place).parent {
            return self.find(declared);
        }
        // All shapes of a batch have the same parent.
        let key = if place.is_shape() { Place { index: 0, ..place } } else { place };
        if let Some(known) = self.cache.parents.get(&key) {
            return *known;
        }
        let cache = &mut *self.cache;
        self.record.read(|pass| cache.ancestry.gather(&pass.widgets, self.list, place));
        let mut child = key;
        for (_, _, index) in &cache.ancestry.around {
            let parent = Place { sheet: 0, index: index.0 };
            cache.parents.entry(child).or_insert(Some(parent));
            child = parent;
        }
        cache.parents.entry(child).or_insert(None);
        cache.parents[&key]
    }

    /// Replaces `path` with the target at `place` and its ancestors. A loop of parents is cut.
    pub fn path_from(&mut self, place: Place, path: &mut Vec<Node>) {
        path.clear();
        self.cache.visited.clear();
        let mut next = Some(place);
        while let Some(place) = next {
            let node = self.node(place);
            if !self.cache.visited.insert(node.id) {
                break;
            }
            path.push(node);
            next = self.parent(place);
        }
    }

    /// Whether the target at `place` is `ancestor` or inside it.
    ///
    /// Those found inside gather in `cache.skipped`, which the caller clears for each new ancestor.
    pub(super) fn descends_from(&mut self, place: Place, ancestor: Id) -> bool {
        self.cache.visited.clear();
        let mut next = Some(place);
        while let Some(place) = next {
            let id = self.list.entry(place).id;
            if id == ancestor || self.cache.skipped.contains(&id) {
                self.cache.skipped.extend(self.cache.visited.drain());
                return true;
            }
            next = if self.cache.visited.insert(id) { self.parent(place) } else { None };
        }
        false
    }
}
