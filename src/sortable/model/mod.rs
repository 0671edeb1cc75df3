//! The app's data as rows, and the changes that a drop asks for. Nothing here needs a `Context`.

mod apply;
mod contents;
mod data;
mod edit;
mod identity;
mod item;
mod journal;
mod lists;
mod locate;
mod moves;
mod open;
mod outline;
mod plan;
mod row;
mod rows;
mod selection;
mod slot;
mod slots;
mod source;

pub(super) use contents::{Contents, DraggedRow};
pub use edit::Edit;
pub(super) use identity::RowIds;
pub use item::{Item, Key, RowId};
pub(super) use journal::Journal;
pub use lists::Lists;
pub use moves::{Copied, Move, MovedItem};
pub use open::OpenFolders;
pub(super) use outline::{Outline, RowGap};
pub use row::{Row, RowState};
pub(super) use rows::{Order, RowBuffers, Rows};
pub use selection::Selection;
pub(super) use selection::{Pick, adds, toggles};
pub use slot::Slot;
pub(super) use slots::{Home, SlotMaker};
pub(super) use source::Source;
