//! Decides what there is to announce about the drags from one window.

use egui::{Context, Id, ViewportId};

use super::{
    announcement::{Announcement, DragStage, LiveRegion, Words},
    nodes,
};
use crate::{
    event::{DragId, Outcome},
    hit::HitList,
    machine::{Machine, PassReport},
    options::PointerOptions,
};

/// The state of one window.
#[derive(Default)]
pub(crate) struct Narrator {
    drags: Vec<Narration>,
    live_region: LiveRegion,
    pub words: Option<Words>,
}

/// What has been said about one drag.
struct Narration {
    drag: DragId,
    source: Option<Id>,
    /// The position in a collection, and the drop target that gave it.
    position: Option<(Option<Id>, (usize, usize))>,
    /// The last thing announced, and the drop target then.
    said: Option<(Announcement, Option<Id>)>,
}

impl Narrator {
    /// Notes the position that a drag would get in its drop target `zone`.
    pub fn set_position(&mut self, drag: DragId, zone: Option<Id>, position: (usize, usize)) {
        if let Some(narration) = self.drags.iter_mut().find(|narration| narration.drag == drag) {
            narration.position = Some((zone, position));
        }
    }

    /// Announces what has changed, at the end of a pass.
    pub fn speak(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        machine: &Machine,
        report: &PassReport,
        list: &HitList,
        options: &PointerOptions,
    ) {
        for (_, drag) in machine.drags().filter(|(pointer, _)| pointer.viewport == viewport) {
            if self.drags.iter().all(|narration| narration.drag != drag.state.id) {
                self.drags.push(Narration {
                    drag: drag.state.id,
                    source: drag.state.source,
                    position: None,
                    said: None,
                });
            }
        }
        self.drags.retain_mut(|narration| {
            let live = machine.drag(narration.drag).map(|(_, drag)| drag);
            let (stage, zone) = match (live, report.outcome_of(narration.drag)) {
                (Some(_), _) if narration.said.is_none() => (DragStage::Lifted, None),
                (Some(drag), _) => (DragStage::Moved, drag.state.over),
                (None, outcome @ Outcome::Dropped(zone)) => (DragStage::Ended(outcome), zone),
                (None, outcome) => (DragStage::Ended(outcome), None),
            };
            let name = |target| nodes::name(ctx, list, target);
            if nodes::is_on(ctx)
                && let Some(announcement) = narration.advance(
                    stage,
                    zone,
                    machine.is_waiting(viewport),
                    options.drop_keys.first().copied(),
                    name,
                )
            {
                self.live_region.say(ctx, announcement, self.words.as_ref());
            }
            live.is_some()
        });
        self.live_region.show(ctx);
    }
}

impl Narration {
    /// Returns what to announce, if anything is new. While the machine `is_waiting`, the drop
    /// target is unknown.
    fn advance(
        &mut self,
        stage: DragStage,
        zone: Option<Id>,
        is_waiting: bool,
        drop_key: Option<egui::Key>,
        name: impl Fn(Id) -> String,
    ) -> Option<&Announcement> {
        let position = self
            .position
            .filter(|(giver, _)| zone.is_some() && giver.is_none_or(|giver| Some(giver) == zone))
            .map(|(_, position)| position);
        if let Some((said, said_zone)) = &mut self.said {
            // The place where the item was lifted is not worth saying.
            let is_at_start =
                is_waiting || said.zone.is_none() || *said_zone == zone && said.position.is_none();
            if said.stage == DragStage::Lifted && stage == DragStage::Moved && is_at_start {
                if !is_waiting {
                    (said.zone, said.position, *said_zone) = (Some(String::new()), position, zone);
                }
                return None;
            }
            let is_same_stage = said.stage == stage || stage == DragStage::Moved;
            if is_same_stage && (said.position, *said_zone) == (position, zone) {
                return None;
            }
        }
        let item = match &self.said {
            Some((said, _)) => said.item.clone(),
            None => self.source.map(&name).unwrap_or_default(),
        };
        Some(
            &self
                .said
                .insert((
                    Announcement { stage, item, zone: zone.map(name), position, drop_key },
                    zone,
                ))
                .0,
        )
    }
}
