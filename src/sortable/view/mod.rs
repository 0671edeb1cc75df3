//! The views. Each lays the rows of a collection out in its own way, and reports their geometry.

mod cells;
mod flow;
mod list;
mod room;
mod row;
#[cfg(feature = "table")]
mod table;
mod window;

pub(super) use cells::show_grid_rows;
pub(super) use list::show_list;
#[cfg(feature = "table")]
pub(super) use table::{show_header, show_table};
