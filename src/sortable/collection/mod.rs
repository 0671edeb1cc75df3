//! One collection in one pass: all that lists, grids, trees and tables have in common.
//!
//! A view calls [`Collection::begin`], draws rows through the [`RowLoop`], fills in the geometry,
//! and calls [`Collection::end`]. That follows clicks and keys, and then aims and lands the drags.

mod aiming;
mod cursor;
mod drag_follower;
mod drop_rules;
mod entering;
mod folders;
mod following;
mod marks;
mod pass;
mod placement;
mod response;
mod row_loop;
mod selecting;
mod selection_sync;

pub(super) use entering::Showing;
pub(super) use pass::Collection;
pub(super) use placement::Placement;
pub(super) use response::AnyResponse;
pub use response::ListResponse;
pub(super) use row_loop::{RowLoop, RowPlan};
