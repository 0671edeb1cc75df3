//! Ways to choose a drop target other than "under the pointer".

use egui::{Pos2, Rect, Vec2};

use super::{AcceptTable, Acceptance, Flags, Node, Place, Probe};
use crate::{
    egui_internals::WidgetRecord,
    event::{DropLookup, Payload},
};

/// Searches the zones of a hit list for one payload.
pub(crate) struct ZoneSearch<'a, R> {
    pub probe: Probe<'a, R>,
    pub payload: &'a Payload,
}

impl<R: WidgetRecord> ZoneSearch<'_, R> {
    /// What `zone` says to a payload whose pointer is at the window position `pos`.
    pub fn acceptance(&self, zone: &Node, pos: Option<Pos2>) -> Acceptance {
        let Some(accept_table) = self.probe.list.accept_table(self.payload) else {
            return Acceptance::NotAZone;
        };
        let area = pos.map_or(Rect::EVERYTHING, |pos| Rect::from_pos(zone.local_pos(pos)));
        match accept_table.acceptance(zone.place) {
            Acceptance::Accepted if accept_table.refuses_in(zone.place, area) => {
                Acceptance::Refused
            }
            acceptance => acceptance,
        }
    }

    /// The accepting target with the least `cost`, outside `source`. Of equals, the top-most wins.
    fn cheapest(
        &mut self,
        source: Option<&Node>,
        cost: impl Fn(&Self, Place, Rect) -> Option<f32>,
    ) -> Option<Place> {
        let list = self.probe.list;
        let mut best: Option<(f32, Place)> = None;
        self.probe.cache.skipped.clear();
        for place in list.accept_table(self.payload)?.accepting().filter(|place| list.has(*place)) {
            if self.probe.layers.rank(list.anchor(place).layer).is_none() {
                continue;
            }
            let rect = list.screen_rect(place, self.probe.layers);
            let is_sound = rect.is_finite() && !rect.is_negative();
            let Some(cost) =
                is_sound.then(|| cost(self, place, rect)).flatten().filter(|cost| cost.is_finite())
            else {
                continue;
            };
            let is_better = best.is_none_or(|(least, other)| {
                cost < least || cost == least && self.probe.rank(place) > self.probe.rank(other)
            });
            if is_better && !source.is_some_and(|source| self.probe.descends_from(place, source.id))
            {
                best = Some((cost, place));
            }
        }
        Some(best?.1)
    }

    /// The part of `area` in which the target shows, if there is one and no layer hides its middle.
    fn showing(&self, place: Place, area: Rect, ignored: Option<egui::LayerId>) -> Option<Rect> {
        let layer = self.probe.layers.rank(self.probe.list.anchor(place).layer)?;
        let part = area.intersect(self.probe.layers.0[layer].to_screen * self.probe.clip(place));
        (part.is_positive() && layer >= self.probe.layers.floor(part.center(), ignored))
            .then_some(part)
    }

    /// The drop target for a drag whose source is now shown at `dragged`.
    pub fn zone_for_rect(
        &mut self,
        lookup: DropLookup,
        dragged: Rect,
        source: &Node,
    ) -> Option<Place> {
        let ignored = self.probe.layer_filled_by(source);
        self.cheapest(Some(source), |this, place, rect| match lookup {
            DropLookup::Overlap if rect.intersects(dragged) => {
                Some(-this.showing(place, rect.intersect(dragged), ignored)?.area())
            }
            DropLookup::NearestCenter => this
                .showing(place, rect, ignored)
                .map(|_| rect.center().distance_sq(dragged.center())),
            DropLookup::Overlap | DropLookup::Pointer => None,
        })
    }

    /// For a drag with no position: the only zone in sight that accepts it, or else the fallback.
    pub fn only_zone(&mut self) -> Option<Place> {
        let is_fallback =
            |place: &Place| self.probe.list.entry(*place).flags.contains(Flags::FILE_FALLBACK);
        let zones = || {
            self.probe
                .list
                .accept_table(self.payload)
                .into_iter()
                .flat_map(AcceptTable::accepting)
                .filter(|place| self.probe.list.has(*place))
        };
        let mut in_sight = zones().filter(|place| {
            !is_fallback(place)
                && self.showing(*place, self.probe.node(*place).screen_rect(), None).is_some()
        });
        match (in_sight.next(), in_sight.next()) {
            (Some(only), None) => Some(only),
            _ => zones().filter(is_fallback).last(),
        }
    }

    /// For the keyboard: the next zone from `pos` in `direction`, apart from `current`.
    pub fn zone_toward(
        &mut self,
        pos: Pos2,
        direction: Vec2,
        source: &Node,
        current: Option<&Node>,
    ) -> Option<Place> {
        self.cheapest(Some(source), |this, place, rect| {
            if current.is_some_and(|current| current.id == this.probe.list.entry(place).id) {
                return None;
            }
            let step = rect.clamp(pos) - pos;
            let ahead = step.dot(direction);
            let aside = step.dot(direction.rot90()).abs();
            let encloses = current.is_some_and(|current| rect.contains_rect(current.screen_rect()));
            let is_enclosed =
                current.is_some_and(|current| current.screen_rect().contains_rect(rect));
            // A zone beside this one is not "down" merely because it reaches further down.
            let is_in_line = is_enclosed
                || current.is_none_or(|current| {
                    let beyond = rect.center() - current.screen_rect().clamp(rect.center());
                    beyond.dot(direction) > 0.0
                });
            match (ahead > 0.0 && is_in_line, encloses) {
                (true, _) => Some(ahead + 2.0 * aside),
                // The way out of a nested zone, when nothing lies ahead.
                (false, true) => Some(1e6 + rect.size().length()),
                (false, false) => None,
            }
        })
    }

    /// A zone at `pos` that would accept the payload, whatever lies on top of it.
    pub fn hidden_zone(&mut self, pos: Pos2, source: Option<&Node>) -> Option<Place> {
        self.probe.search(Rect::from_pos(pos));
        self.cheapest(source, |this, place, rect| {
            (rect.contains(pos) && this.probe.cache.found.iter().any(|(_, found)| *found == place))
                .then_some(0.0)
        })
    }
}
