//! Describes targets to screen readers, and tells them what drags are doing.

mod announcement;
mod narration;
mod nodes;

pub(crate) use announcement::Words;
pub use announcement::{Announcement, DragStage};
pub(crate) use narration::Narrator;
pub(crate) use nodes::{Nodes, is_on};
