//! The patterns in which back ends echo a finger as mouse events.

use egui::{Event, PointerButton, Pos2, TouchPhase};

use crate::event::PointerId;

/// A browser rounds the position of its pointer events, and not that of its touch events.
pub(super) const ROUNDING: f32 = 2.0;

/// The most fingers that a browser is taken to report in one touch event.
const HANDS: usize = 10;

/// In a debug build, comparing a NaN position panics. The machine ignores an infinite one all the
/// same.
fn comparable(pos: Pos2) -> Pos2 {
    if pos.any_nan() { Pos2::new(f32::INFINITY, f32::INFINITY) } else { pos }
}

pub(super) fn next_touch(rest: &[Event]) -> Option<(TouchPhase, Pos2)> {
    match rest.first()? {
        Event::Touch { phase, pos, .. } => Some((*phase, comparable(*pos))),
        _ => None,
    }
}

fn is_primary(event: &Event, down: bool) -> bool {
    let &Event::PointerButton { button, pressed, .. } = event else { return false };
    button == PointerButton::Primary && pressed == down
}

/// How many of the events after a touch event are winit's echo of it.
pub(super) fn late_len(phase: TouchPhase, pos: Pos2, rest: &[Event]) -> usize {
    match (phase, rest) {
        (TouchPhase::Start, [Event::PointerMoved(at), down, ..])
            if *at == pos && is_primary(down, true) =>
        {
            2
        }
        (TouchPhase::Move, [Event::PointerMoved(at), ..]) if *at == pos => 1,
        (TouchPhase::End, [up, Event::PointerGone, ..]) if is_primary(up, false) => 2,
        (TouchPhase::Cancel, [Event::PointerGone, ..]) => 1,
        _ => 0,
    }
}

/// A browser reports all fingers that moved together, after one echo of the first finger.
pub(super) fn any_finger_moves_to(pos: Pos2, rest: &[Event]) -> bool {
    (0..rest.len().min(HANDS))
        .map_while(|index| next_touch(&rest[index..]))
        .any(|(_, at)| at == pos)
}

/// Whether a press at `pos` is the start of the web's `Down, Touch(Start)`.
fn is_web_landing(pos: Pos2, rest: &[Event]) -> bool {
    next_touch(rest) == Some((TouchPhase::Start, pos))
        && late_len(TouchPhase::Start, pos, &rest[1..]) == 0
}

/// The finger that a browser lands at `pos` in these events.
pub(super) fn finger_landing_at(pos: Pos2, events: &[Event]) -> Option<PointerId> {
    events.iter().enumerate().find_map(|(index, event)| match *event {
        Event::PointerButton { pos: at, pressed: true, .. }
            if at.distance(pos) <= ROUNDING && is_web_landing(at, &events[index + 1..]) =>
        {
            super::finger_of(&events[index + 1])
        }
        _ => None,
    })
}

/// Whether a press at `pos` is one of the two that a browser sends before a finger lands.
pub(super) fn leads_web_landing(pos: Pos2, rest: &[Event]) -> bool {
    let is_second_next = rest.first().is_some_and(|next| is_primary(next, true));
    is_web_landing(pos, rest)
        || is_second_next && finger_landing_at(pos, &rest[..rest.len().min(4)]).is_some()
}
