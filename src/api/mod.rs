//! What apps call: targets, their responses, and questions and orders for the layer as a whole.

mod acceptance;
mod arrows;
mod container;
mod context;
mod drag_over;
mod dropped;
mod handle;
#[cfg(feature = "inspector")]
pub(crate) mod inspection;
mod key_id;
mod popups;
mod recorder;
mod register;
mod response;
mod response_ext;
mod shapes;
mod spec;
mod target;
mod target_state;
mod visuals;

pub(crate) use crate::{hit::Membership, machine::Reason};
pub(crate) use arrows::take_arrow;
pub use container::ContainerResponse;
pub use context::{ContextExt, DropSlot, Hit};
pub(crate) use context::{explain, with_probe};
pub use drag_over::DragOver;
pub(crate) use drag_over::has_rested;
pub use dropped::Dropped;
pub use handle::drag_handle;
pub use recorder::Recorder;
pub(crate) use register::set_membership;
pub use response::TargetResponse;
pub use response_ext::ResponseExt;
pub use shapes::Shapes;
pub use target::Target;
