//! The library through its public API, in a real `egui::Context`.

#![expect(clippy::type_complexity, reason = "tables of cases hold functions")]
#![expect(
    clippy::redundant_closure_for_method_calls,
    reason = "a method's path fits only one lifetime"
)]

mod ancestors;
mod applying;
mod beside_egui;
mod changed_data;
mod collection_layout;
mod collections;
mod common;
mod data_sources;
mod differential;
mod drags;

mod drop_grids;
mod drop_rules;
mod edited_folders;
mod editors;
mod egui_payloads;
mod equal_keys;
mod free_drags;
mod group_state;
mod hits;
mod hostile;
mod hosts;
#[cfg(feature = "inspector")]
mod inspector;
mod key_timing;
mod keyboard;
mod moves;
mod native_widgets;
mod options;
mod other_writers;
mod overlaps;
mod pinches;
mod platform;
mod presses;
mod random_edits;
mod random_input;
mod random_moves;
mod random_shapes;
mod random_writers;
mod recipes;
mod recording_files;
#[cfg(feature = "recording")]
mod recordings;
mod refresh;
mod resizing;
mod rival_widgets;
mod row_identity;
#[cfg(feature = "serde")]
mod saved_changes;
mod screen_readers;
mod scrolling;
mod selection;
mod silent_misuse;
mod slots;
mod tool_window;
mod touch;
mod trees;
mod virtual_collections;
mod which_item;
