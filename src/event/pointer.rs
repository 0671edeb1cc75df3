//! Pointers, and what they can do.

use std::fmt;

use egui::{Id, PointerButton, Pos2, Vec2};

use super::{DragId, Payload};

/// The id of one pointer. Each pointer has its own hover, presses and drag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerId {
    /// The pointer is the mouse or a trackpad.
    #[default]
    Mouse,
    /// The pointer is one finger or a pen, from its landing until it lifts.
    Touch {
        /// The number of the touch screen.
        device: u64,
        /// The number that the platform gives to the finger.
        finger: u64,
    },
    /// The pointer is the keyboard or a screen reader, which acts on the focused target.
    Keyboard,
    /// The pointer carries files from the desktop.
    Files,
    /// The pointer is one that the app [feeds](crate::ContextExt::feed_pointer) under this number.
    Custom(u32),
}

impl PointerId {
    /// Whether this is a finger or a pen.
    pub fn is_touch(self) -> bool {
        matches!(self, Self::Touch { .. })
    }

    /// Whether egui sees this pointer too, and so may act on it.
    pub(crate) fn is_shared_with_egui(self) -> bool {
        self == Self::Mouse || self.is_touch()
    }
}

impl fmt::Display for PointerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mouse => f.write_str("mouse"),
            Self::Touch { device: 0, finger } => write!(f, "finger {finger}"),
            Self::Touch { device, finger } => write!(f, "finger {finger} on {device}"),
            Self::Keyboard => f.write_str("keyboard"),
            Self::Files => f.write_str("files"),
            Self::Custom(number) => write!(f, "custom {number}"),
        }
    }
}

/// One thing that a pointer can do. Positions are in window points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PointerAction {
    /// The pointer goes to a position.
    Move(Pos2),
    /// The pointer presses a button at a position.
    Press(Pos2, PointerButton),
    /// The pointer releases a button at a position.
    Release(Pos2, PointerButton),
    /// The pointer scrolls by this many points, where it is.
    Scroll(Vec2),
    /// The pointer zooms by this factor about its position, as a trackpad does.
    Zoom(f32),
    /// The pointer turns the content about its position, clockwise, by this many radians.
    Rotate(f32),
    /// The pointer leaves the window. Its presses and its drag go on.
    Leave,
    /// The pointer gives up all its presses, and its drag is cancelled.
    Cancel,
}

impl PointerAction {
    pub(crate) fn pos(self) -> Option<Pos2> {
        match self {
            Self::Move(pos) | Self::Press(pos, _) | Self::Release(pos, _) => Some(pos),
            Self::Scroll(_) | Self::Zoom(_) | Self::Rotate(_) | Self::Leave | Self::Cancel => None,
        }
    }
}

/// How far the surroundings of a drag's source have moved, in its layer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Drift {
    /// How far the content around the source has moved within the layer since the drag began.
    pub content: Vec2,
    /// How far the whole layer will have moved in this pass, since the last.
    pub layer: Vec2,
}

/// Everything that drives the state machine.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    /// A frame begins; the inputs up to the next such mark arrived in it.
    Frame,
    Pointer(PointerId, PointerAction),
    Escape,
    FocusLost,
    /// What looked like a mouse press was this finger landing.
    MouseWasFinger(PointerId),
    /// The keyboard clicks this target.
    KeyClick(Id),
    /// The keyboard lifts this target.
    KeyLift(Id),
    /// The keyboard takes its drag one step in this direction.
    KeyStep(Vec2),
    /// The keyboard's drop target puts the drag at this window position.
    KeyPlace(Pos2),
    /// A pointer with no real button, the keyboard or files, lets go.
    LetGo(PointerId),
    /// The app starts a drag from this source.
    StartDrag(Id),
    /// The app cancels a drag.
    CancelDrag(DragId),
    /// A payload from outside the layer is being dragged by this pointer.
    Adopt(PointerId, Payload),
    /// A payload from outside the layer has gone.
    Revoke(Payload),
    /// Scrolling or panning has moved the surroundings of a drag's source.
    Drift(DragId, Drift),
    /// More is known of egui's widgets, so the presses that have not moved get their owners anew.
    ReviewPresses,
    /// A menu has opened, which the fingers that rest have caused.
    MenuOpened,
}

impl Input {
    /// Whether the input tells of what has happened already, and so goes before all that are
    /// queued.
    pub fn is_urgent(&self) -> bool {
        matches!(
            self,
            Self::KeyPlace(_)
                | Self::Revoke(_)
                | Self::Drift(..)
                | Self::ReviewPresses
                | Self::MenuOpened
        )
    }
}
