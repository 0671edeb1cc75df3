//! Every use of egui's undocumented state, and every trick with its ids, behind plain functions.
//!
//! A new release of egui should need changes in this folder alone. `habits.rs` has a test for each
//! habit of egui that the functions rely on.

pub(crate) mod accesskit;
pub(crate) mod drag_state;
pub(crate) mod focus;
#[cfg(test)]
mod habits;
pub(crate) mod hosts;
pub(crate) mod labels;
mod layers;
mod pass_record;
pub(crate) mod rivals;
mod scroll_areas;
mod scroll_twin;
mod widget_tree;
mod widgets;

#[cfg(test)]
pub(crate) use layers::Layer;
pub(crate) use layers::Layers;
pub(crate) use pass_record::{LastPass, WhichPass, WidgetRecord};
pub(crate) use scroll_areas::{ScrollAreas, step_to_show};
pub(crate) use widget_tree::{Adoption, Span, ancestors, infer_clip};
pub(crate) use widgets::*;
