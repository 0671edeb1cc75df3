//! A group of collections between which items move, and what it keeps from pass to pass.

mod claims;
mod dragged_items;
mod followed_drag;
mod handle;
mod lifting;
mod memory;
mod payload;
mod registry;
mod state;

pub use dragged_items::DraggedItems;
pub(super) use followed_drag::{ResolvedSlot, Rest, STEADINESS, SortDrag};
pub use handle::Sortable;
pub(super) use lifting::{Candidate, Lifted, Position};
pub(super) use memory::{
    CollectionMemory, Cursor, Identified, LayoutMemory, PayloadTypes, TreeRevision,
};
pub(super) use payload::{DraggedKeys, GroupPayload};
pub(super) use registry::count_call;
pub(super) use state::{OuterRow, PendingDrop};
