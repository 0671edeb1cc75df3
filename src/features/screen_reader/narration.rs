//! Decides what there is to announce about one drag.

use egui::{Context, Id};

use super::{access, store, window::WindowState};
use crate::{
    drag::announce::{Announcement, DragStage},
    event::Outcome,
};

/// How a drag stands at the end of a pass.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub source: Option<Id>,
    pub over: Option<Id>,
    pub outcome: Option<Outcome>,
    /// Its drop target is not known yet.
    pub is_waiting: bool,
}

#[derive(Default)]
pub(super) struct Narration {
    /// The position in a collection, and the drop target that gave it.
    pub position: Option<(Option<Id>, (usize, usize))>,
    /// The last thing announced, and the drop target then.
    said: Option<(Announcement, Option<Id>)>,
}

impl Narration {
    pub fn announce(&mut self, ctx: &Context, window: &mut WindowState, progress: Progress) {
        let Progress { source, over, outcome, is_waiting } = progress;
        let (stage, zone) = match (outcome, &self.said) {
            (Some(outcome @ Outcome::Dropped(zone)), _) => (DragStage::Ended(outcome), zone),
            (Some(outcome), _) => (DragStage::Ended(outcome), None),
            (None, None) => (DragStage::Lifted, None),
            (None, Some(_)) => (DragStage::Moved, over),
        };
        let position = self
            .position
            .filter(|(giver, _)| zone.is_some() && giver.is_none_or(|giver| Some(giver) == zone))
            .map(|(_, position)| position);
        if let Some((said, said_zone)) = &mut self.said {
            // The place where it was lifted is no news.
            if said.stage == DragStage::Lifted
                && stage == DragStage::Moved
                && (is_waiting
                    || said.zone.is_none()
                    || *said_zone == zone && said.position.is_none())
            {
                if !is_waiting {
                    (said.zone, said.position, *said_zone) = (Some(String::new()), position, zone);
                }
                return;
            }
            let is_same_stage = said.stage == stage || stage == DragStage::Moved;
            if is_same_stage && (said.position, *said_zone) == (position, zone) {
                return;
            }
        }
        let item = match (&self.said, source) {
            (Some((said, _)), _) => said.item.clone(),
            (None, source) => {
                source.map(|source| access::name(ctx, window, source)).unwrap_or_default()
            }
        };
        let announcement = Announcement {
            stage,
            item,
            zone: zone.map(|zone| access::name(ctx, window, zone)),
            position,
        };
        let words = store::read(ctx, |store| store.words.clone()).flatten();
        window.live_region.say(ctx, &announcement, words.as_ref());
        self.said = Some((announcement, zone));
    }
}
