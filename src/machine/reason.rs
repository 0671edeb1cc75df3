//! Why an event did not happen.

use egui::{Id, Pos2, Rect};

use crate::event::{EventKind, PointerId};

/// The ground for one of the machine's decisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    ReleasedOver(Option<Id>),
    BecameDrag,
    DuringDrag,
    DraggedByAnother,
    EguiWidget,
    /// egui dragged something else with the press, as when a `Scene` pans.
    EguiDragged,
    Disabled,
    Scrolled,
    Pinched,
    LongPress,
    MenuOpened,
    SourceGone,
    NeedsHandle,
    OtherButton,
    /// The zone does not take the payload's type, which is named if known.
    OtherType(Option<&'static str>),
    Refused,
    /// The zone lies beneath this target, or beneath a window.
    Covered(Option<Id>),
    NoZone,
    /// Another id took the target's exact place.
    NewId(Id),
    /// The app's data has changed so that a collection cannot tell which item is meant.
    ItemInDoubt,
    /// The app has taken the dragged items out of their collection.
    ItemGone,
    /// The rows around a slot went in the pass of the release.
    SlotGone,
    /// Other code has written the state of an `edit`, and has moved its target.
    Overruled,
}

impl Reason {
    /// The other target that the reason speaks of.
    pub fn other(self) -> Option<Id> {
        match self {
            Self::ReleasedOver(other) | Self::Covered(other) => other,
            Self::NewId(other) => Some(other),
            _ => None,
        }
    }
}

/// An event that a target might have expected, and why it did not come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Note {
    /// `None` where the reason is a warning by itself.
    pub missing: Option<EventKind>,
    pub reason: Reason,
    pub target: Id,
    pub rect: Rect,
    pub pointer: PointerId,
    pub pos: Pos2,
    pub time: f64,
    /// How many of the pass's events came before it.
    pub after: usize,
}
