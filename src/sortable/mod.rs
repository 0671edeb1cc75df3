//! Sortable lists, grids, trees and tables. Built on the crate's public API alone.
//!
//! Every form is a run of rows (`rows`). A drag aims at a gap between two of them (`aim`), and at
//! the release that becomes a [`Move`] by key. A `session` is one collection in one pass; the forms
//! differ only in how they lay the rows out.

mod aim;
mod apply;
mod band;
mod cursor;
mod flight;
mod flow;
mod group;
mod heights;
mod item;
mod layout;
mod list;
mod marks;
mod moves;
mod room;
mod rows;
mod selection;
mod session;
mod slide;
mod state;
mod steer;
#[cfg(feature = "table")]
mod table;

pub use band::RubberBand;
pub use group::{Sortable, sortable};
pub use item::{Item, Key, Lists};
pub use list::{List, ListResponse};
pub use moves::{Copied, DraggedItems, Move, MovedItem, Slot};
pub use selection::Selection;
