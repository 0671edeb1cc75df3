//! A zone's verdicts on the payloads that are being dragged.

use std::{
    any::{Any, TypeId},
    sync::Arc,
};

use egui::DragAndDrop;

use super::pass;
use crate::{
    event::Payload,
    hit::{Ballot, Place, Verdict},
};

/// Casts the vote of the zone at `place`, unless that takes a look at the payload itself.
/// Returns whether it did.
#[inline(always)]
pub(super) fn vote_by_type<T: Any>(
    ballot: &mut Ballot,
    place: Place,
    is_disabled: bool,
    has_predicate: bool,
) -> bool {
    let verdict = match ballot.type_id {
        _ if is_disabled => Verdict::Refused,
        Some(type_id) if type_id != TypeId::of::<T>() => Verdict::OtherType,
        Some(_) if !has_predicate => Verdict::Accepted,
        _ => return false,
    };
    ballot.cast(place, verdict);
    true
}

/// Casts the zone's vote on every payload. `accepts` runs with nothing borrowed.
#[inline(never)]
pub(super) fn judge<T: Any + Send + Sync>(
    pass: u64,
    place: Place,
    is_disabled: bool,
    mut accepts: Option<&mut dyn FnMut(&T) -> bool>,
) {
    let mut next = 0;
    loop {
        let undecided = pass::with_numbered(pass, |work| {
            for (index, ballot) in work.list.ballots.iter_mut().enumerate().skip(next) {
                if !vote_by_type::<T>(ballot, place, is_disabled, accepts.is_some()) {
                    return Some((index, ballot.payload.clone()));
                }
            }
            None
        });
        let Some((index, payload)) = undecided.flatten() else { return };
        let verdict = match open::<T>(pass, &payload) {
            None => Verdict::OtherType,
            Some(value) if accepts.as_mut().is_none_or(|accepts| accepts(value)) => {
                Verdict::Accepted
            }
            Some(_) => Verdict::Refused,
        };
        pass::with_numbered(pass, |work| work.list.ballots[index].cast(place, verdict));
        next = index + 1;
    }
}

fn open<T: Any + Send + Sync>(pass: u64, payload: &Payload) -> Option<&T> {
    if payload.value().is_none() {
        let from_egui: Arc<T> = DragAndDrop::payload(&pass::context_of(pass)?)?;
        payload.fill(from_egui);
    }
    payload.value()?.downcast_ref()
}
