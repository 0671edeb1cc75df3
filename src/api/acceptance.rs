//! A zone's verdicts on the payloads that are being dragged.

use std::{
    any::{Any, TypeId},
    sync::Arc,
};

use egui::DragAndDrop;

use super::pass;
use crate::{
    event::Payload,
    hit::{AcceptTable, Acceptance, Place},
};

/// Casts the vote of the zone at `place`, unless that takes a look at the payload itself.
/// Returns whether it did.
#[inline(always)]
pub(super) fn answer_by_type<T: Any>(
    accept_table: &mut AcceptTable,
    place: Place,
    is_disabled: bool,
    has_predicate: bool,
) -> bool {
    let acceptance = match accept_table.type_id {
        _ if is_disabled => Acceptance::Refused,
        Some(type_id) if type_id != TypeId::of::<T>() => Acceptance::OtherType,
        Some(_) if !has_predicate => Acceptance::Accepted,
        _ => return false,
    };
    accept_table.cast(place, acceptance);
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
            for (index, accept_table) in work.list.accept_tables.iter_mut().enumerate().skip(next) {
                if !answer_by_type::<T>(accept_table, place, is_disabled, accepts.is_some()) {
                    return Some((index, accept_table.payload.clone()));
                }
            }
            None
        });
        let Some((index, payload)) = undecided.flatten() else { return };
        let acceptance = match open::<T>(pass, &payload) {
            None => Acceptance::OtherType,
            Some(value) if accepts.as_mut().is_none_or(|accepts| accepts(value)) => {
                Acceptance::Accepted
            }
            Some(_) => Acceptance::Refused,
        };
        pass::with_numbered(pass, |work| work.list.accept_tables[index].cast(place, acceptance));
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
