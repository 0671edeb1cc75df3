//! A payload that a zone has got.

use std::{any::Any, sync::Arc};

use egui::Id;

use crate::{
    event::{Drag, Event, EventKind},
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
        let event = first_drop(report, zone, &mut |event, is_late| {
            let payload = event.drag.as_ref().and_then(Drag::payload::<T>);
            payload.is_some_and(|payload| !is_late || accepts(&payload))
        });
        Self::of(event?)
    }
}

/// The first drop on `zone` that `is_wanted`, which is also told whether it has been put off.
fn first_drop<'r>(
    report: &'r PassReport,
    zone: Id,
    is_wanted: &mut dyn FnMut(&Event, bool) -> bool,
) -> Option<&'r Event> {
    let late = report.late_drops.iter().map(|event| (event, true));
    let all = late.chain(report.events_seen_by(zone).map(|event| (event, false)));
    let mut drops = all.filter(|(event, is_late)| {
        event.kind == EventKind::DragDrop && event.target == zone && is_wanted(event, *is_late)
    });
    let (first, _) = drops.next()?;
    let drag_of = |event: &Event| event.drag.as_ref().map(|drag| drag.id);
    for (event, _) in drops {
        let mut put_off = report.put_off_drops.lock();
        // The app may ask more than once in a pass.
        if put_off.iter().all(|other| drag_of(other) != drag_of(event)) {
            put_off.push(event.clone());
        }
    }
    Some(first)
}
