//! What goes with a drag and needs a `Context`, but not the plugin.

#[path = "../features/screen_reader/announcement.rs"]
pub(crate) mod announce;
#[path = "../features/auto_scroll.rs"]
pub(crate) mod auto_scroll;
#[path = "../egui_internals/drag_state.rs"]
pub(crate) mod bridge;
#[path = "../features/files.rs"]
pub(crate) mod files;
#[path = "../features/previews/picture.rs"]
pub(crate) mod preview;
#[path = "../egui_internals/scroll_areas.rs"]
pub(crate) mod scroll_area;
