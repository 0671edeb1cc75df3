//! Finds the targets at a position, in paint order.

use std::sync::Arc;

use ahash::HashMap;
use egui::{Context, Id, IdSet, LayerId, Pos2, Rect, ViewportId};

use super::{Flags, HitList, Node, Place, ancestry::Ancestry, shape::overlaps};
use crate::egui_internals::{LastPass, Layers, WidgetRecord, infer_clip};

/// A place in the paint order. Greater is on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub layer: usize,
    /// egui's order of the first widget that belongs to the target.
    pub widget: usize,
    /// At one widget: who adopted it, then its own targets, then batches opened after it.
    tier: u8,
    place: Place,
    /// Lifts a child over a declared parent that was painted later.
    lift: u32,
}

/// Answers already worked out for one hit list, and buffers to work in.
#[derive(Default)]
pub(crate) struct ProbeCache {
    /// The area last searched, and the targets there, top-most first.
    searched: Option<Rect>,
    /// Whether searches use the margins for fingers.
    is_for_finger: bool,
    pub(super) found: Vec<(Rank, Place)>,
    ranks: HashMap<Place, Rank>,
    pub(super) parents: HashMap<Place, Option<Place>>,
    pub(super) chain: Vec<Place>,
    pub(super) visited: IdSet,
    pub(super) skipped: IdSet,
    pub(super) ancestry: Ancestry,
    pub hit_tests: u32,
}

impl ProbeCache {
    pub fn search_for_finger(&mut self, is_for_finger: bool) {
        if std::mem::replace(&mut self.is_for_finger, is_for_finger) != is_for_finger {
            self.searched = None;
        }
    }

    pub fn clear(&mut self) {
        self.searched = None;
        self.ranks.clear();
        self.parents.clear();
        self.hit_tests = 0;
    }
}

/// The hit list of one window's last pass, with what it takes to search it.
#[derive(Default)]
pub(crate) struct WindowHits {
    pub list: Arc<HitList>,
    pub layers: Arc<Layers>,
    pub cache: ProbeCache,
}

impl WindowHits {
    pub fn probe<R>(&mut self, viewport: ViewportId, record: R) -> Probe<'_, R> {
        Probe { viewport, list: &self.list, layers: &self.layers, record, cache: &mut self.cache }
    }

    pub fn last_probe<'a>(
        &'a mut self,
        ctx: &'a Context,
        viewport: ViewportId,
    ) -> Probe<'a, LastPass<'a>> {
        self.probe(viewport, LastPass { ctx, viewport })
    }
}

/// Searches a hit list.
pub(crate) struct Probe<'a, R> {
    pub viewport: ViewportId,
    pub list: &'a HitList,
    pub layers: &'a Layers,
    pub record: R,
    pub cache: &'a mut ProbeCache,
}

impl<R: WidgetRecord> Probe<'_, R> {
    pub fn node(&self, place: Place) -> Node {
        let entry = self.list.entry(place);
        Node {
            id: entry.id,
            viewport: self.viewport,
            place,
            flags: entry.flags,
            rect: self.list.rect(place),
            to_screen: self.layers.to_screen(self.list.anchor(place).layer),
            details: *self.list.details(place),
        }
    }

    /// The hit at `pos` and its ancestors, as if `without` and its descendants were not there.
    pub fn path_at(&mut self, pos: Pos2, without: Option<&Node>, path: &mut Vec<Node>) {
        path.clear();
        self.search(Rect::from_pos(pos));
        let floor = self.layers.floor(pos, without.and_then(|node| self.layer_filled_by(node)));
        self.cache.skipped.clear();
        // The best target so far, and how far its margin had to reach.
        let mut best: Option<(Place, f32)> = None;
        for index in 0..self.cache.found.len() {
            let (rank, place) = self.cache.found[index];
            if rank.layer < floor || without.is_some_and(|node| self.descends_from(place, node.id))
            {
                continue;
            }
            let distance = self.distance(place, pos);
            if best.is_none_or(|(rival, least)| distance < least && self.is_beside(place, rival)) {
                best = Some((place, distance));
            }
            if best.is_some_and(|(_, least)| least <= 0.0) {
                break;
            }
        }
        if let Some((place, _)) = best {
            self.path_from(place, path);
        }
    }

    /// The target's margin in window points, for the pointer that is searched for.
    fn margin(&self, place: Place) -> f32 {
        let details = self.list.details(place);
        if self.cache.is_for_finger {
            details.margin.max(details.touch_margin)
        } else {
            details.margin
        }
    }

    /// How far a target that was found at the window position `pos` lies from it, in its layer.
    fn distance(&self, place: Place, pos: Pos2) -> f32 {
        if self.margin(place) <= 0.0 {
            return 0.0;
        }
        self.list
            .outline(place)
            .distance_to(self.layers.to_screen(self.list.anchor(place).layer).inverse() * pos)
    }

    /// Whether the target at `place` is a sibling of `other`, or lies inside one.
    fn is_beside(&mut self, place: Place, other: Place) -> bool {
        let lineage = |this: &mut Self, place| {
            let mut path = Vec::new();
            this.path_from(place, &mut path);
            path
        };
        if self.list.anchor(place).layer != self.list.anchor(other).layer {
            return false;
        }
        // The grips of two neighbours share an edge.
        if [place, other].iter().all(|place| self.list.entry(*place).flags.contains(Flags::GRIP)) {
            return true;
        }
        let (own, others) = (lineage(self, place), lineage(self, other));
        let is_ancestor = others.iter().any(|node| node.place == place);
        !is_ancestor
            && others.get(1).is_none_or(|parent| own.iter().any(|node| node.id == parent.id))
    }

    /// Whether the top-most target at `pos` is one of the tools.
    pub fn is_silent_at(&mut self, pos: Pos2) -> bool {
        let list = self.list;
        self.visible_in(Rect::from_pos(pos))
            .next()
            .is_some_and(|place| list.entry(place).flags.contains(Flags::SILENT))
    }

    /// Every target that shows in `area`, top-most first.
    pub fn visible_in(&mut self, area: Rect) -> impl Iterator<Item = Place> {
        self.search(area);
        let this = &*self;
        let shows = move |rank: &Rank, place: Place| {
            let bounds = this.list.screen_rect(place, this.layers).expand(this.margin(place));
            rank.layer >= this.layers.floor(bounds.intersect(area).center(), None)
        };
        this.cache
            .found
            .iter()
            .filter(move |(rank, place)| shows(rank, *place))
            .map(|(_, place)| *place)
    }

    /// A floating area that holds nothing but `node` travels with it, and so hides nothing from it.
    pub(super) fn layer_filled_by(&mut self, node: &Node) -> Option<LayerId> {
        let place = self.find_node(node)?;
        let layer = self.layers.0[self.layers.rank(self.list.anchor(place).layer)?];
        self.list
            .screen_rect(place, self.layers)
            .expand(1.0)
            .contains_rect(layer.cover)
            .then_some(layer.id)
    }

    /// The part of its layer in which the target can show.
    pub fn clip(&self, place: Place) -> Rect {
        let anchor = self.list.anchor(place);
        if self.list.entry(place).flags.contains(Flags::TRACKED | Flags::OWN_RECT) {
            self.record.read(|widgets| infer_clip(widgets, anchor.widget))
        } else {
            anchor.clip
        }
    }

    /// Fills `cache.found` with the targets whose clipped shapes touch `area`.
    pub(super) fn search(&mut self, area: Rect) {
        let area = if area.any_nan() { Rect::NOTHING } else { area };
        if self.cache.searched.replace(area) == Some(area) {
            return;
        }
        self.cache.hit_tests += 1;
        let mut found = std::mem::take(&mut self.cache.found);
        found.clear();
        let (list, layers) = (self.list, self.layers);
        // Nothing touches the area that stands for a layer out of reach.
        let local_area = |layer, margin: f32| {
            let from_screen = layers.rank(layer).map(|rank| layers.0[rank].to_screen.inverse());
            from_screen.map_or([Rect::NOTHING; 2], |from_screen| {
                [area, area.expand(margin)].map(|area| from_screen * area)
            })
        };

        let mut current = None;
        let [mut local, mut reach] = [Rect::NOTHING; 2];
        for (index, (entry, anchor)) in
            list.widgets.entries.iter().zip(&list.widgets.anchors).enumerate()
        {
            if current != Some(anchor.layer) {
                current = Some(anchor.layer);
                [local, reach] = local_area(anchor.layer, list.widgets.widest_margin);
            }
            if overlaps(entry.bounds, reach) {
                self.consider(Place::new(0, index), local, &mut found);
            }
        }
        for (number, sheet) in list.sheets().enumerate().skip(1) {
            let Some(anchor) = sheet.anchors.first() else { continue };
            let [local, reach] = local_area(anchor.layer, sheet.widest_margin);
            if !overlaps(anchor.clip, local) {
                continue;
            }
            for (index, entry) in sheet.entries.iter().enumerate() {
                if overlaps(entry.bounds, reach) {
                    self.consider(Place::new(number, index), local, &mut found);
                }
            }
            let picked = sheet
                .picker
                .as_ref()
                .filter(|_| area.size() == egui::Vec2::ZERO)
                .and_then(|pick| pick(local.min));
            if let Some(index) =
                picked.and_then(|id| sheet.entries.iter().position(|entry| entry.id == id))
            {
                self.admit(Place::new(number, index), &mut found);
            }
        }
        found.sort_unstable_by(|a, b| b.cmp(a));
        self.cache.found = found;
    }

    #[inline(never)]
    fn consider(&mut self, place: Place, local: Rect, found: &mut Vec<(Rank, Place)>) {
        let rect = self.list.rect(place);
        let margin =
            self.margin(place) / self.layers.to_screen(self.list.anchor(place).layer).scaling;
        let visible = rect.expand(margin).intersect(self.clip(place)).intersect(local);
        let is_sound = rect.is_finite() && margin.is_finite() && !rect.is_negative();
        if is_sound && !visible.is_negative() && self.list.outline(place).touches(visible, margin) {
            self.admit(place, found);
        }
    }

    fn admit(&mut self, place: Place, found: &mut Vec<(Rank, Place)>) {
        if !self.list.entry(place).flags.contains(Flags::PASS_THROUGH) {
            found.push((self.rank(place), place));
        }
    }

    /// Where the target was painted, whatever parent it declares.
    pub(super) fn paint_rank(&mut self, place: Place) -> Rank {
        let anchor = self.list.anchor(place);
        if place.is_shape() {
            // The whole batch shares one lookup, kept under an index that no shape has.
            let batch = Place { index: u32::MAX, ..place };
            let rank = *self.cache.ranks.entry(batch).or_insert_with(|| {
                let after = self.list.sheet(place).after.unwrap_or(anchor.widget);
                let widget =
                    self.record.read(|widgets| widgets.order(after)).map_or(0, |(_, order)| order);
                Rank {
                    layer: self.layers.rank(anchor.layer).unwrap_or(0),
                    widget,
                    tier: 2,
                    place,
                    lift: 0,
                }
            });
            return Rank { place, ..rank };
        }
        let span = self.record.read(|widgets| self.list.span(widgets, place));
        let layer = self.layers.rank(anchor.layer).unwrap_or(0);
        Rank { layer, widget: span.first, tier: u8::from(span.first == span.own), place, lift: 0 }
    }

    /// The paint rank, raised where needed so that a child is on top of its declared parent.
    pub fn rank(&mut self, place: Place) -> Rank {
        if self.list.details(place).parent.is_none() {
            return self.paint_rank(place);
        }
        let mut chain = std::mem::take(&mut self.cache.chain);
        chain.clear();
        let mut next = Some(place);
        let mut above = None;
        while let Some(link) = next {
            above = self.cache.ranks.get(&link).copied();
            if above.is_some() {
                break;
            }
            // Stored at once, which also ends a loop of parents.
            let own = self.paint_rank(link);
            self.cache.ranks.insert(link, own);
            chain.push(link);
            next = self.list.details(link).parent.and_then(|parent| self.find(parent));
        }
        for link in chain.iter().rev() {
            let own = self.cache.ranks[link];
            let rank = match above {
                Some(parent) if parent > own && parent.layer == own.layer => {
                    Rank { lift: parent.lift + 1, ..parent }
                }
                _ => own,
            };
            self.cache.ranks.insert(*link, rank);
            above = Some(rank);
        }
        self.cache.chain = chain;
        self.cache.ranks[&place]
    }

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
        self.record.read(|widgets| cache.ancestry.gather(widgets, self.list, place));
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

    pub fn find_node(&mut self, node: &Node) -> Option<Place> {
        // Most targets keep their place from one pass to the next.
        let stayed = self.list.has(node.place) && self.list.entry(node.place).id == node.id;
        if stayed { Some(node.place) } else { self.find(node.id) }
    }

    pub fn find(&self, id: Id) -> Option<Place> {
        self.list.find(id)
    }
}
