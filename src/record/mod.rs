//! The bounded history of inputs, events and reasons, and its file format.

mod entry;
#[cfg(feature = "recording")]
mod file;
#[cfg(feature = "recording")]
mod format;
mod history;
pub(crate) mod names;
pub(crate) mod typed;

pub(crate) use entry::{LogEntry, record_log};
#[cfg(feature = "recording")]
pub use file::OpenError;
pub use history::Recording;
pub(crate) use history::{Action, Step};
pub(crate) use typed::TypedWords;
