//! The library through its public API, in a real `egui::Context`.

mod beside_egui;
mod collections;
mod common;
mod drags;
mod free_drags;
mod hits;
mod keyboard;
mod platform;
mod scrolling;
mod touch;
mod trees;
