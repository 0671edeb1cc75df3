//! A payload that a zone has got.

use std::{any::Any, sync::Arc};

use egui::Id;

use crate::{
    event::{Event, EventKind},
    machine::PassReport,
};

/// A payload that was dropped on a target.
#[derive(Clone, Debug)]
pub struct Dropped<T> {
    /// The payload that the drag carried.
    pub payload: Arc<T>,
    /// The `DragDrop` event. It tells the position, the source and the modifier keys.
    pub event: Event,
}

impl<T: Any + Send + Sync> Dropped<T> {
    pub(super) fn of(event: &Event) -> Option<Self> {
        Some(Self { payload: event.drag.as_ref()?.payload()?, event: event.clone() })
    }

    /// The first `T` that `zone` has yet to get. Any others are put off to the next pass.
    ///
    /// A drop that has been put off must be one that the zone still `accepts`, since the drop
    /// before it may have taken its room.
    #[cold]
    pub(super) fn first(
        report: &PassReport,
        zone: Id,
        mut accepts: impl FnMut(&T) -> bool,
    ) -> Option<Self> {
        let is_own = |event: &&Event| event.kind == EventKind::DragDrop && event.target == zone;
        let late = report.late_drops.iter().filter(is_own).filter_map(Self::of);
        let new = report.events_seen_by(zone).filter(is_own).filter_map(Self::of);
        let mut drops = late.filter(|drop| accepts(&drop.payload)).chain(new);
        let first = drops.next()?;
        let drag_of = |event: &Event| event.drag.as_ref().map(|drag| drag.id);
        for Self { event, .. } in drops {
            let mut put_off = report.put_off_drops.lock();
            // The app may ask more than once in a pass.
            if put_off.iter().all(|other| drag_of(other) != drag_of(&event)) {
                put_off.push(event);
            }
        }
        Some(first)
    }
}
