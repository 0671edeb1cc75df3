//! A drag as the app sees it.

use std::{any::Any, fmt, sync::Arc};

use egui::{Id, Pos2, Rect, Vec2, ViewportId};

use super::{Payload, PointerId};

/// An id that tells one drag from every other in the same [`egui::Context`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DragId(pub(crate) u64);

/// The state of a drag at one moment. You get one in an [`Event`](super::Event), or from
/// [`ContextExt::drags`](crate::ContextExt::drags).
///
/// The *source* is the target that is dragged. Distances are in the source's layer, so you can add
/// them to your own coordinates, also in a zoomed `Scene`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drag {
    /// The id of the drag.
    pub id: DragId,
    /// The pointer that drags.
    pub pointer: PointerId,
    /// The target that is dragged. It is `None` for files from the desktop, and for a payload from
    /// egui's own drag and drop.
    pub source: Option<Id>,
    /// The rect that the source had when it was pressed, in its layer.
    pub source_rect: Rect,
    /// The rect that the source has now if it follows the drag, in its layer.
    pub rect: Rect,
    /// The position of the press, in the source's window.
    pub origin: Pos2,
    /// The window that the drag is over.
    pub viewport: ViewportId,
    /// The pointer's position in that window, if it is known.
    pub pos: Option<Pos2>,
    /// The change of `total`. In a `Drag` event, it is counted since the previous `Drag` event.
    /// Anywhere else, it is counted since the previous pass.
    pub delta: Vec2,
    /// The distance that the source must move from where it began to stay under the pointer, within
    /// its limits. Scrolling and panning are counted in. A cancel sets it back to zero.
    pub total: Vec2,
    /// The offset from the source's top left corner to the point at which it was grabbed.
    pub grab_offset: Vec2,
    /// The pointer's velocity, in window points a second. In a `DragEnd` event, it is the velocity
    /// at the release.
    pub velocity: Vec2,
    /// The drop target, which is the zone that would get the payload if it were released now.
    pub over: Option<Id>,
    /// The way in which the drag ended, or `None` while it goes on.
    pub outcome: Option<Outcome>,
    /// The pointer, if it has a position, and the source, both in the layer of the drop target.
    pub(crate) in_zone: (Option<Pos2>, Rect),
    /// The least and the greatest `total` that the source's axes and bounds allow.
    pub(crate) room: Rect,
    pub(crate) payload: Option<Payload>,
}

impl Drag {
    /// Returns the payload, if it is a `T`. The payload is built when the source is next drawn
    /// after its `DragStart`, and until then this is `None`.
    pub fn payload<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.payload.as_ref()?.get()
    }

    /// How far scrolling has moved the source's old place in its layer.
    pub(crate) fn scrolled(&self) -> Vec2 {
        self.rect.min - (self.source_rect.min + self.total)
    }
}

/// The way in which a drag ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The payload was dropped on this target. `None` stands for one of egui's own drop zones.
    Dropped(Option<Id>),
    /// The drag was released where no zone takes its payload. This is also the normal end of a drag
    /// without a payload.
    Missed,
    /// The drag was cancelled, and its source should go back to where it was.
    Cancelled(CancelReason),
}

/// The reason why a drag was cancelled.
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

/// The rule by which a drag chooses its drop target, among the zones that accept its payload.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DropLookup {
    /// The drop target is the zone under the pointer.
    #[default]
    Pointer,
    /// The drop target is the zone that the dragged rect overlaps most.
    Overlap,
    /// The drop target is the zone whose centre is nearest to that of the dragged rect.
    NearestCenter,
}
