//! One line of history: an event, or the reason why one did not happen.

use std::{borrow::Cow, fmt, sync::Arc};

use egui::{Modifiers, PointerButton, Pos2, Rect, ViewportId};
use smallvec::SmallVec;

use super::names::{Name, Names, short_type_name};
use crate::{
    event::{CancelReason, Event, EventKind, Outcome, PointerId},
    machine::{EventLog, Note, Reason},
};

const MISSED: &str = "missed";

/// An event or an explanation. It holds nothing of a payload.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "recording"), expect(dead_code))]
pub(crate) struct LogEntry {
    pub frame: u64,
    pub time: f64,
    pub viewport: ViewportId,
    pub pointer: PointerId,
    /// The event that happened, or, in a note, the one that did not. A warning has none.
    pub kind: Option<EventKind>,
    pub is_note: bool,
    pub target: Arc<Name>,
    /// A phrase, which `other` ends if there is one.
    pub detail: Cow<'static, str>,
    pub other: Option<Arc<Name>>,
    /// The ancestors that the event bubbled to.
    pub bubbled: SmallVec<[Arc<Name>; 2]>,
    pub pos: Pos2,
    /// The target's, in the window.
    pub rect: Rect,
    pub modifiers: Modifiers,
}

impl LogEntry {
    /// `Click`, or `No click`.
    pub fn title(&self) -> Cow<'static, str> {
        match (self.kind, self.is_note) {
            (Some(kind), false) => format!("{kind:?}").into(),
            (Some(EventKind::Click), true) => "No click".into(),
            (Some(EventKind::DragStart), true) => "No drag".into(),
            (Some(EventKind::DragDrop), true) => "No drop".into(),
            (Some(EventKind::Select), true) => "No selection".into(),
            _ => "Warning".into(),
        }
    }

    /// Whether the user tried something and did not get it. A press that became something else is
    /// no failure.
    #[cfg(feature = "inspector")]
    pub fn is_failure(&self) -> bool {
        use Reason::{
            BecameDrag, DuringDrag, EguiDragged, EguiWidget, LongPress, MenuOpened, OtherButton,
            Pinched, Scrolled,
        };
        // A file keeps a reason only as its words.
        self.is_note
            && [
                BecameDrag,
                DuringDrag,
                EguiDragged,
                EguiWidget,
                LongPress,
                MenuOpened,
                OtherButton,
                Pinched,
                Scrolled,
            ]
            .into_iter()
            .all(|harmless| explain(harmless) != self.detail)
    }

    /// Whether both tell of the same event, whatever their targets are.
    pub fn is_like(&self, other: &Self) -> bool {
        // Version 1 of the format calls the end of a drag with no payload a miss.
        let [own, others] = [self, other].map(|entry| entry.detail.trim_start_matches(MISSED));
        (self.pointer, self.kind, own) == (other.pointer, other.kind, others)
    }

    pub fn phrase(&self) -> String {
        self.other.as_ref().map_or_else(
            || self.detail.to_string(),
            |other| format!("{} {}", self.detail, other.text()),
        )
    }

    /// The entry without its time and place.
    pub fn summary(&self) -> String {
        let phrase = self.phrase();
        let separator = if phrase.is_empty() { "" } else { ": " };
        format!("{}: {} {}{separator}{phrase}", self.pointer, self.title(), self.target.text())
    }
}

impl fmt::Display for LogEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A file may hold anything, and a terminal would obey control characters.
        let summary = self.summary().replace(char::is_control, " ");
        write!(f, "{:>9.3} s  frame {:<6} {summary}", self.time, self.frame)
    }
}

/// Turns a pass's events and notes into entries, in the order in which they came about.
pub(crate) fn record_log(
    log: &EventLog,
    frame: u64,
    viewport: ViewportId,
    names: &mut Names,
    mut push: impl FnMut(LogEntry),
) {
    let mut notes = log.notes.iter().peekable();
    for index in 0..=log.events.len() {
        while let Some(&Note { missing, reason, target, rect, pointer, pos, time, .. }) =
            notes.next_if(|note| note.after <= index)
        {
            push(LogEntry {
                frame,
                time,
                viewport,
                pointer,
                kind: missing,
                is_note: true,
                target: names.get(target),
                detail: explain(reason),
                other: reason.other().map(|other| names.get(other)),
                bubbled: SmallVec::new(),
                pos,
                rect,
                modifiers: Modifiers::NONE,
            });
        }
        let Some(event) = log.events.get(index) else { break };
        let zone = match event.outcome() {
            Some(Outcome::Dropped(zone)) => zone,
            _ => None,
        };
        push(LogEntry {
            frame,
            time: event.time,
            viewport,
            pointer: event.pointer,
            kind: Some(event.kind),
            is_note: false,
            target: names.get(event.target),
            detail: describe(event),
            other: zone.map(|zone| names.get(zone)),
            bubbled: log.seen_by(index).iter().skip(1).map(|id| names.get(*id)).collect(),
            pos: event.pos,
            rect: log.target_rect(index),
            modifiers: event.modifiers,
        });
    }
}

fn describe(event: &Event) -> Cow<'static, str> {
    if let Some(pinch) = event.pinch {
        return format!("zoom {:.2}, turn {:.0}°", pinch.zoom, pinch.rotation.to_degrees()).into();
    }
    match (
        event.outcome(),
        event.button.filter(|button| *button != PointerButton::Primary),
        event.count,
    ) {
        (Some(Outcome::Dropped(Some(_))), ..) => "dropped on".into(),
        (Some(Outcome::Dropped(None)), ..) => "dropped on one of egui's own zones".into(),
        // A drag with no payload looks for no zone, and so cannot miss one.
        (Some(Outcome::Missed), ..)
            if event.drag.as_ref().is_some_and(|drag| drag.payload.is_none()) =>
        {
            "".into()
        }
        (Some(Outcome::Missed), ..) => MISSED.into(),
        (Some(Outcome::Cancelled(reason)), ..) => match reason {
            CancelReason::Escape => "cancelled by Escape",
            CancelReason::FocusLost => "cancelled: the window lost focus",
            CancelReason::PointerLost => "cancelled: the pointer was lost",
            CancelReason::SourceGone => "cancelled: the source went before building its payload",
            CancelReason::App => "cancelled by the app",
        }
        .into(),
        (None, None, 0 | 1) => "".into(),
        (None, None, count) => format!("x{count}").into(),
        (None, Some(button), 0 | 1) => format!("{button:?} button").into(),
        (None, Some(button), count) => format!("{button:?} button x{count}").into(),
    }
}

fn explain(reason: Reason) -> Cow<'static, str> {
    Cow::Borrowed(match reason {
        Reason::ReleasedOver(Some(_)) => "the release was over",
        Reason::ReleasedOver(None) => "the release was over no target",
        Reason::BecameDrag => "the press became a drag",
        Reason::DuringDrag => "the pointer was already dragging",
        Reason::DraggedByAnother => "another pointer is dragging it",
        Reason::EguiWidget => {
            "an egui widget on top, such as a button, slider or text field, took the press"
        }
        Reason::EguiDragged => {
            "egui dragged something else with the press, such as a scene or a window"
        }
        Reason::Disabled => "it is disabled",
        Reason::Scrolled => "the finger scrolled before it had rested long enough to drag",
        Reason::Pinched => "a second finger made the press part of a pinch",
        Reason::LongPress => "the press became a long press",
        Reason::MenuOpened => "the press opened a menu",
        Reason::SourceGone => "it was no longer drawn as a source; is its id stable?",
        Reason::NeedsHandle => "it drags only by a handle",
        Reason::OtherButton => "it does not drag with this button",
        Reason::OtherType(Some(payload)) => {
            return format!("it takes another type than {}", short_type_name(payload)).into();
        }
        Reason::OtherType(None) => "it takes another type",
        Reason::Refused => "its predicate refused the payload",
        Reason::Covered(Some(_)) => "it would accept, but is covered by",
        Reason::Covered(None) => "it would accept, but a window covers it",
        Reason::NoZone => "nothing under the pointer accepts payloads",
        Reason::NewId(_) => "its id changed between frames; in its place is now",
        Reason::ItemInDoubt => {
            "the data changed, and the item can no longer be told from others; are the keys unique?"
        }
        Reason::ItemGone => "the dragged item is no longer in the data",
        Reason::SlotGone => "the rows around the slot went just as the drag was released",
        Reason::Overruled => "other code changed the edited state, and its change wins",
    })
}
