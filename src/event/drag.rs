//! A drag as the app sees it.

use std::{any::Any, fmt, sync::Arc};

use egui::{Id, Pos2, Rect, Vec2, ViewportId};

use super::{Payload, PointerId};

/// Tells one drag from every other in the same [`egui::Context`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DragId(pub(crate) u64);

/// A drag at one moment: in an [`Event`](super::Event), or [now](crate::ContextExt::drags).
///
/// Distances are in the source's layer, so they can be added to the app's own coordinates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drag {
    /// Which drag this is.
    pub id: DragId,
    /// Who drags.
    pub pointer: PointerId,
    /// The target that was lifted. Files and egui's own payloads have none.
    pub source: Option<Id>,
    /// Where the source was when it was pressed, in its layer.
    pub source_rect: Rect,
    /// Where the source is if it follows the drag, in its layer as that is now.
    pub rect: Rect,
    /// Where the press was, in the source's window.
    pub origin: Pos2,
    /// The window that the drag is over.
    pub viewport: ViewportId,
    /// Where the pointer is in that window, if known.
    pub pos: Option<Pos2>,
    /// The change of `total` since the previous `Drag` event, or, for a live drag and in a
    /// `DragEnd`, since the previous pass.
    pub delta: Vec2,
    /// How far the source must move to stay under the pointer, within its constraints. Scrolling
    /// and panning count. A cancel takes it back to zero.
    pub total: Vec2,
    /// From the source's top left corner to the point where it was grabbed.
    pub grab_offset: Vec2,
    /// The pointer's speed in window points a second. In a `DragEnd`, the speed at the release.
    pub velocity: Vec2,
    /// The drop target: who would get the payload if it were released now.
    pub over: Option<Id>,
    /// How the drag ended, once it has.
    pub outcome: Option<Outcome>,
    /// The pointer, if it has a position, and the source, both in the layer of the drop target.
    pub(crate) in_zone: (Option<Pos2>, Rect),
    /// The least and the greatest `total` that the source's axes and bounds allow.
    pub(crate) room: Rect,
    pub(crate) payload: Option<Payload>,
}

impl Drag {
    /// The payload, if it is a `T`. It exists once the source has been drawn after the `DragStart`.
    pub fn payload<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.payload.as_ref()?.get()
    }
}

/// How a drag ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It was dropped on this target, or, with `None`, on one of egui's own drop zones.
    Dropped(Option<Id>),
    /// It was released where nothing takes it. A drag without a payload always ends so.
    Missed,
    /// It was given up.
    Cancelled(CancelReason),
}

/// Why a drag was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CancelReason {
    /// The user pressed Escape.
    Escape,
    /// The window lost focus, or was closed.
    FocusLost,
    /// The platform cancelled the pointer, or a release never arrived.
    PointerLost,
    /// The source went away before it could build its payload.
    SourceGone,
    /// The app [asked for it](crate::ContextExt::cancel_drag).
    App,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dropped(_) => "dropped",
            Self::Missed => "missed",
            Self::Cancelled(_) => "cancelled",
        })
    }
}

/// How a drag chooses its drop target among those that accept its payload.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DropLookup {
    /// The one under the pointer.
    #[default]
    Pointer,
    /// The one that the dragged rect overlaps most.
    Overlap,
    /// The one whose centre is nearest to that of the dragged rect.
    NearestCenter,
}
