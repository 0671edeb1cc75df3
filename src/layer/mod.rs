//! The egui plugin that runs the machine, and the API by which apps reach it.
//!
//! State lives in three places, so that no app code ever runs under a lock that the API takes:
//!
//! - the `engine` sits in the plugin, and only egui's hooks reach it;
//! - the open `pass` sits in a thread-local, so that adding a target takes no lock at all;
//! - the `store` holds what each hands the other between passes, and is locked only to copy.

#[path = "../features/screen_reader/nodes.rs"]
mod access;
#[path = "../features/previews/mod.rs"]
mod carried;
#[path = "../api/container.rs"]
mod container;
#[path = "../api/context.rs"]
mod context;
#[path = "../features/press_arbitration.rs"]
mod courtesy;
#[path = "../runtime/engine.rs"]
mod engine;
#[path = "../features/egui_payloads.rs"]
mod exchange;
#[path = "../features/feedback.rs"]
mod feedback;
#[path = "../features/focus.rs"]
mod focus;
#[path = "../machine/report.rs"]
mod frame;
#[path = "../api/handle.rs"]
mod handle;
#[path = "../api/acceptance.rs"]
mod judge;
#[path = "../features/screen_reader/narration.rs"]
mod narration;
#[path = "../runtime/open_pass.rs"]
mod pass;
#[path = "../runtime/plugin.rs"]
mod plugin;
#[path = "../features/recording.rs"]
mod recorder;
#[path = "../api/register.rs"]
mod register;
#[path = "../api/response.rs"]
mod response;
#[path = "../api/shapes.rs"]
mod shapes;
#[cfg(feature = "profiler")]
#[path = "../runtime/stats.rs"]
pub(crate) mod stats;
#[path = "../runtime/shared.rs"]
mod store;
#[path = "../api/target.rs"]
mod target;
#[path = "../api/visuals.rs"]
mod visuals;
#[path = "../runtime/window.rs"]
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
