//! The egui plugin that runs the machine and the features.
//!
//! State lives in three places, so that no app code ever runs under a lock that the API takes:
//!
//! - the `engine` sits in the plugin, and only egui's hooks reach it;
//! - the `open_pass` sits in a thread-local, so that adding a target takes no lock at all;
//! - `shared` holds what each hands the other between passes, and is locked only to copy.

mod engine;
pub(crate) mod open_pass;
pub(crate) mod plugin;
pub(crate) mod shared;
#[cfg(feature = "profiler")]
pub(crate) mod stats;
mod window;

/// A puffin scope for one of the layer's stages.
macro_rules! stage {
    ($name:literal) => {
        #[cfg(feature = "profiler")]
        puffin::profile_scope!(concat!("egui_pointer::", $name));
    };
}
use stage;
