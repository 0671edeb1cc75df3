//! Pointer events and drag and drop for egui.

mod drag;
mod event;
mod hit;
mod input;
#[cfg(any(feature = "inspector", feature = "profiler"))]
mod inspect;
mod layer;
mod machine;
mod record;
mod sortable;
pub mod testing;

pub use drag::{
    announce::{Announcement, DragStage},
    files::Files,
};
pub use event::{
    CancelReason, Drag, DragId, DropLookup, Event, EventKind, Outcome, PointerAction, PointerId,
};
#[cfg(feature = "inspector")]
pub use inspect::Inspector;
#[cfg(feature = "profiler")]
pub use inspect::Profiler;
pub use layer::{
    ContainerResponse, ContextExt, DropSlot, Dropped, Hit, Recorder, ResponseExt, Shapes, Target,
    TargetResponse, drag_handle,
};
#[cfg(feature = "recording")]
pub use record::OpenError;
pub use record::Recording;
pub use sortable::{
    Copied, DraggedItems, Item, Key, List, ListResponse, Lists, Move, MovedItem, RubberBand,
    Selection, Slot, Sortable, sortable,
};

/// The names that most apps need.
pub mod prelude {
    pub use crate::{
        ContextExt as _, DraggedItems, EventKind, Files, Item, List, Outcome, ResponseExt as _,
        Sortable, Target, drag_handle, sortable,
    };
}
