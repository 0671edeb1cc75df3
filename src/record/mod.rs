//! The bounded history of inputs, events and reasons, and its file format.

#[cfg(all(feature = "recording", not(target_arch = "wasm32")))]
mod disk;
mod entry;
#[cfg(feature = "recording")]
mod file;
#[cfg(feature = "recording")]
mod format;
mod history;
#[cfg(feature = "recording")]
mod input_line;
pub(crate) mod names;

pub(crate) use entry::{LogEntry, record_log};
#[cfg(feature = "recording")]
pub use file::OpenError;
#[cfg(feature = "inspector")]
pub(crate) use format::FORMAT;
pub use history::Recording;
pub(crate) use history::{Action, Pace, Step};
