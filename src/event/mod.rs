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

/// What happened. The [event contract](crate::manual::events) says to whom each kind goes, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The target became the top-most one under the pointer.
    Over,
    /// The target is no longer the top-most one under the pointer.
    Out,
    /// The pointer came over the target or one of its descendants. Does not bubble.
    Enter,
    /// The pointer left the target and all its descendants. Does not bubble.
    Leave,
    /// The pointer moved over the target.
    Move,
    /// A button went down.
    Down,
    /// The button of an earlier `Down` went up, wherever the pointer is now.
    Up,
    /// A press and its release had the same click owner.
    Click,
    /// A press stayed still for egui's `max_click_duration`.
    LongPress,
    /// The press was lost. Comes in place of `Up`.
    Cancel,
    /// The wheel turned.
    Scroll,
    /// The target became the selection. Does not bubble.
    Select,
    /// The target is no longer the selection. Does not bubble.
    Deselect,
    /// To the source: a drag began.
    DragStart,
    /// To the source: its drag moved.
    Drag,
    /// To the source: its drag is over. [`Drag::outcome`] says how it ended.
    DragEnd,
    /// The target became a drag's drop target.
    DragEnter,
    /// A drag moved over its drop target.
    DragOver,
    /// A drag was released on its drop target.
    DragDrop,
    /// The target is no longer a drag's drop target.
    DragLeave,
    /// Two fingers, a trackpad, or the wheel with Ctrl or Cmd zoomed, turned or panned.
    Pinch,
}

impl EventKind {
    /// Every kind.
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
    /// What happened.
    pub kind: EventKind,
    /// To whom. In a response's events this is a descendant if the event bubbled.
    pub target: Id,
    /// Which pointer did it.
    pub pointer: PointerId,
    /// The button of the press or drag that the event belongs to.
    pub button: Option<PointerButton>,
    /// The modifier keys held when the input arrived.
    pub modifiers: Modifiers,
    /// egui's time, in seconds, of the frame in which the input arrived.
    pub time: f64,
    /// The pointer's last known position in the target's window.
    pub pos: Pos2,
    /// The same position in the target's layer, such as an [`egui::Scene`].
    pub local_pos: Pos2,
    /// The top-most target under the pointer. For an `Up`, it tells where the release happened.
    pub under: Option<Id>,
    /// For a `Click`: 1, or 2 for a double click, and so on. Otherwise 0.
    pub count: u32,
    /// For a `Scroll`: how far, in points. Otherwise zero.
    pub scroll: Vec2,
    /// For a `Pinch`: what it did.
    pub pinch: Option<Pinch>,
    /// For the `Drag…` kinds: the drag, as it stood at this event.
    pub drag: Option<Drag>,
    pub(crate) trail: Option<Arc<Vec<Pos2>>>,
}

impl Event {
    /// For an event caused by a move: every window position passed in this frame, ending at the
    /// pointer's. A painting app draws through these.
    pub fn trail(&self) -> &[Pos2] {
        self.trail.as_deref().map_or(&[], Vec::as_slice)
    }

    /// For a `DragEnd`: how the drag ended.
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
