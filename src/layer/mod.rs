//! The egui plugin that runs the machine, and the API by which apps reach it.
//!
//! State lives in three places, so that no app code ever runs under a lock that the API takes:
//!
//! - the `engine` sits in the plugin, and only egui's hooks reach it;
//! - the open `pass` sits in a thread-local, so that adding a target takes no lock at all;
//! - the `store` holds what each hands the other between passes, and is locked only to copy.

mod access;
mod carried;
mod container;
mod context;
mod courtesy;
mod engine;
mod exchange;
mod feedback;
mod focus;
mod frame;
mod handle;
mod judge;
mod narration;
mod pass;
mod plugin;
mod recorder;
mod register;
mod response;
mod shapes;
#[cfg(feature = "profiler")]
pub(crate) mod stats;
mod store;
mod target;
mod visuals;
mod window;

pub use container::ContainerResponse;
pub use context::{ContextExt, DropSlot, Hit};
pub use handle::drag_handle;
pub use recorder::Recorder;
pub use register::ResponseExt;
pub use response::{Dropped, TargetResponse};
pub use shapes::Shapes;
pub use target::Target;

#[cfg(feature = "inspector")]
pub(crate) use context::inspection;

/// A puffin scope for one of the layer's stages.
macro_rules! stage {
    ($name:literal) => {
        #[cfg(feature = "profiler")]
        puffin::profile_scope!(concat!("egui_pointer::", $name));
    };
}
pub(crate) use stage;
