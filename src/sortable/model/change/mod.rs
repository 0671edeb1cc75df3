//! Moves, insertions and removals, and how they are applied. What one does depends on it and on the
//! data alone.

mod apply;
mod edit;
mod error;
mod facts;
mod finder;
mod lists;
mod moves;
mod report;
#[cfg(feature = "serde")]
mod saved;
mod shuffle;
mod slot;
mod steps;
mod writer;

pub use edit::Edit;
pub use error::{ApplyError, ApplyErrorKind};
pub use facts::{Ancestor, Facts, Siblings};
pub use lists::Lists;
pub use moves::{AnyMove, Copied, Move, MovedItem};
pub use slot::{AnySlot, Slot};
pub use steps::Step;
pub use writer::{Store, with_items};
