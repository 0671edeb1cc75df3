//! The views. Each lays the rows of a collection out in its own way, and reports their geometry.

mod cells;
mod flow;
mod free_room;
mod list;
mod row_painter;
mod ruler;
#[cfg(feature = "table")]
mod table;

pub(super) use cells::show_grid_rows;
pub(super) use list::show_list;
#[cfg(feature = "table")]
pub(super) use table::{show_header, show_table};
