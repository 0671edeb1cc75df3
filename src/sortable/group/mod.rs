//! A group of collections between which items move, and what it keeps from pass to pass.

mod cargo;
mod dragged_items;
mod drops;
mod followed_drag;
mod gather;
mod handle;
mod link;
mod memory;
mod registry;
mod state;

pub(super) use cargo::{Cargo, GroupItems};
pub use dragged_items::DraggedItems;
pub(super) use drops::PendingDrop;
pub(super) use followed_drag::{FollowedDrag, Phase, ResolvedSlot, Rest, STEADINESS};
pub use handle::Sortable;
pub(super) use link::{GroupLink, Types};
pub(super) use memory::{CollectionMemory, Cursor, LayoutMemory, PayloadTypes, TreeRevision};
pub(super) use registry::count_call;
pub(super) use state::Member;
