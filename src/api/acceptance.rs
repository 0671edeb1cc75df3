//! Asks a zone about the payloads that are being dragged.

use std::{
    any::{Any, TypeId},
    sync::Arc,
};

use egui::DragAndDrop;

use crate::{
    event::Payload,
    hit::{AcceptTable, Acceptance, Place},
    runtime::open_pass,
};

/// Notes the answer of the zone at `place`, unless that takes a look at the payload itself.
/// Returns whether it did.
#[inline(always)]
pub(super) fn answer_by_type(
    wanted: TypeId,
    accept_table: &mut AcceptTable,
    place: Place,
    is_disabled: bool,
    has_predicate: bool,
) -> bool {
    let acceptance = match accept_table.type_id {
        _ if is_disabled => Acceptance::Refused,
        Some(type_id) if type_id != wanted => Acceptance::OtherType,
        Some(_) if !has_predicate => Acceptance::Accepted,
        _ => return false,
    };
    accept_table.answer(place, acceptance);
    true
}

/// Notes the zone's answer for every payload. `accepts` runs with nothing borrowed.
#[inline(never)]
pub(super) fn ask_zone<T: Any + Send + Sync>(
    pass: u64,
    place: Place,
    is_disabled: bool,
    mut accepts: Option<&mut dyn FnMut(&T) -> bool>,
) {
    let has_predicate = accepts.is_some();
    ask(pass, place, is_disabled, (TypeId::of::<T>(), has_predicate), &mut |payload| {
        let value = open::<T>(pass, payload)?;
        Some(accepts.as_mut().is_none_or(|accepts| accepts(value)))
    });
}

/// `accepts` returns `None` for a payload that is not of the `wanted` type.
fn ask(
    pass: u64,
    place: Place,
    is_disabled: bool,
    (wanted, has_predicate): (TypeId, bool),
    accepts: &mut dyn FnMut(&Payload) -> Option<bool>,
) {
    let mut next = 0;
    loop {
        let undecided = open_pass::with_numbered(pass, |pass| {
            for (index, accept_table) in pass.list.accept_tables.iter_mut().enumerate().skip(next) {
                if !answer_by_type(wanted, accept_table, place, is_disabled, has_predicate) {
                    return Some((index, accept_table.payload.clone()));
                }
            }
            None
        });
        let Some((index, payload)) = undecided.flatten() else { return };
        let acceptance = match accepts(&payload) {
            None => Acceptance::OtherType,
            Some(true) => Acceptance::Accepted,
            Some(false) => Acceptance::Refused,
        };
        open_pass::with_numbered(pass, |pass| {
            pass.list.accept_tables[index].answer(place, acceptance);
        });
        next = index + 1;
    }
}

fn open<T: Any + Send + Sync>(pass: u64, payload: &Payload) -> Option<&T> {
    if payload.value().is_none() {
        let from_egui: Arc<T> = DragAndDrop::payload(&open_pass::context_of(pass)?)?;
        payload.fill(from_egui);
    }
    payload.value()?.downcast_ref()
}
