//! The vocabulary: pointers, their inputs, and the events and drags that come of them.

mod constraint;
mod drag;
mod payload;
mod pinch;
mod pointer;

use std::{fmt, sync::Arc};

use egui::{Id, Modifiers, PointerButton, Pos2, Vec2};

pub(crate) use constraint::Constraint;
pub use drag::{CancelReason, Drag, DragId, DropLookup, Outcome};
pub(crate) use payload::Payload;
pub use pinch::Pinch;
pub(crate) use pointer::{Drift, Input};
pub use pointer::{PointerAction, PointerId};

/// The kind of an [`Event`]. The [event contract](crate::manual::events) says which target gets
/// each kind, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The target became the top-most one under the pointer.
    Over,
    /// The target is no longer the top-most one under the pointer.
    Out,
    /// The pointer came over the target or one of its descendants. This event does not bubble.
    Enter,
    /// The pointer left the target and all its descendants. This event does not bubble.
    Leave,
    /// The pointer moved over the target.
    Move,
    /// A button or a finger went down on the target.
    Down,
    /// The button of an earlier `Down` went up, wherever the pointer is now.
    Up,
    /// The target was clicked: a button went down and up on it, and nothing was dragged in between.
    Click,
    /// A press stayed still for egui's `max_click_duration`.
    LongPress,
    /// The press was lost, as when the window loses focus. This event comes in place of `Up`.
    Cancel,
    /// The wheel turned over the target.
    Scroll,
    /// The target became the selected one. This event does not bubble.
    Select,
    /// The target is no longer the selected one. This event does not bubble.
    Deselect,
    /// A drag of the target began.
    DragStart,
    /// The target's drag moved.
    Drag,
    /// The target's drag is over. [`Event::outcome`] says how it ended.
    DragEnd,
    /// The target became a drag's drop target.
    DragEnter,
    /// A drag moved over the target, which is its drop target.
    DragOver,
    /// A drag was released on the target, which gets its payload.
    DragDrop,
    /// The target is no longer a drag's drop target.
    DragLeave,
    /// Two fingers, a trackpad, or the wheel with Ctrl or Cmd zoomed, turned or panned.
    Pinch,
}

impl EventKind {
    /// A list of all the kinds.
    pub const ALL: [Self; 21] = [
        Self::Over,
        Self::Out,
        Self::Enter,
        Self::Leave,
        Self::Move,
        Self::Down,
        Self::Up,
        Self::Click,
        Self::LongPress,
        Self::Cancel,
        Self::Scroll,
        Self::Select,
        Self::Deselect,
        Self::DragStart,
        Self::Drag,
        Self::DragEnd,
        Self::DragEnter,
        Self::DragOver,
        Self::DragDrop,
        Self::DragLeave,
        Self::Pinch,
    ];

    /// Whether the target's ancestors see events of this kind too.
    pub fn bubbles(self) -> bool {
        !matches!(self, Self::Enter | Self::Leave | Self::Select | Self::Deselect)
    }

    pub(crate) fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// One thing that a pointer did to a target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Event {
    /// The kind of the event.
    pub kind: EventKind,
    /// The target that the event happened to. Among a response's events, this is a descendant if
    /// the event bubbled.
    pub target: Id,
    /// The pointer that caused the event.
    pub pointer: PointerId,
    /// The button of the press or drag that the event belongs to.
    pub button: Option<PointerButton>,
    /// The modifier keys that were held when the input arrived.
    pub modifiers: Modifiers,
    /// The time of the frame in which the input arrived, in seconds on egui's clock.
    pub time: f64,
    /// The pointer's last known position in the target's window.
    pub pos: Pos2,
    /// The same position in the target's layer. It differs from `pos` in a layer that is panned or
    /// zoomed, such as an [`egui::Scene`].
    pub local_pos: Pos2,
    /// The top-most target under the pointer. In an `Up` event, it tells where the release
    /// happened.
    pub under: Option<Id>,
    /// The number of clicks in a row: 1 for a single click, 2 for a double click, and so on. It is
    /// 0 in events other than `Click`.
    pub count: u32,
    /// The distance scrolled, in points. It is zero in events other than `Scroll`.
    pub scroll: Vec2,
    /// The zoom, turn and pan of a `Pinch` event.
    pub pinch: Option<Pinch>,
    /// The drag as it stood at this event, in the kinds whose names begin with `Drag`.
    pub drag: Option<Drag>,
    pub(crate) trail: Option<Arc<Vec<Pos2>>>,
}

impl Event {
    /// Returns every window position that the pointer passed in this frame, up to its present one.
    /// A painting app draws through these. The list is empty unless a move caused the event.
    pub fn trail(&self) -> &[Pos2] {
        self.trail.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Returns how the drag ended, if this is a `DragEnd` event.
    pub fn outcome(&self) -> Option<Outcome> {
        self.drag.as_ref()?.outcome.filter(|_| self.kind == EventKind::DragEnd)
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, target, pointer, pos, .. } = self;
        write!(f, "{pointer}: {kind:?} {target:?} at ({:.0}, {:.0})", pos.x, pos.y)?;
        if self.count > 1 {
            write!(f, " x{}", self.count)?;
        }
        self.outcome().map_or(Ok(()), |outcome| write!(f, " {outcome}"))
    }
}
