//! The library through its public API, in a real `egui::Context`.

#![expect(clippy::type_complexity, reason = "tables of cases hold functions")]

mod ancestors;
mod beside_egui;
mod collections;
mod common;
mod drags;
mod egui_payloads;
mod free_drags;
mod hits;
mod hostile;
#[cfg(feature = "inspector")]
mod inspector;
mod keyboard;
mod native_widgets;
mod platform;
mod random_input;
mod random_moves;
mod random_shapes;
#[cfg(feature = "recording")]
mod recordings;
mod refresh;
mod scrolling;
mod selection;
mod touch;
mod trees;
