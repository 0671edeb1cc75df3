//! What goes with a drag and needs a `Context`, but not the plugin.

pub(crate) mod announce;
pub(crate) mod auto_scroll;
pub(crate) mod bridge;
pub(crate) mod files;
pub(crate) mod preview;
pub(crate) mod scroll_area;
