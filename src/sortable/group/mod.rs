//! A group of collections between which items move, and what it keeps from pass to pass.

mod claims;
mod drag;
mod dragged_items;
mod handle;
mod lifting;
mod memory;
mod payload;
mod registry;
mod state;

pub(super) use drag::{ResolvedSlot, Rest, STEADINESS, SortDrag};
pub use dragged_items::DraggedItems;
pub use handle::Sortable;
pub(super) use lifting::{Candidate, Lifted, Position};
pub(super) use memory::{
    CollectionMemory, Cursor, Identified, LayoutMemory, PayloadTypes, TreeRevision,
};
pub(super) use payload::{DraggedKeys, GroupPayload};
pub(super) use registry::count_call;
pub(super) use state::{OuterRow, PendingDrop};
