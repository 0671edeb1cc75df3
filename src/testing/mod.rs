//! Drives an app's UI in tests, with no window.
//!
//! ```
//! use egui_pointer::{prelude::*, testing::Driver};
//!
//! let mut app = Driver::new(vec!["a", "b", "c"], |ui, items| {
//!     sortable(ui, "letters", items, |ui, letter| ui.label(*letter));
//! });
//! app.drag(app.find("a").center(), app.find("c").center_bottom());
//! assert_eq!(app.state, ["b", "c", "a"]);
//! ```

mod driver;
mod replay;

pub use driver::Driver;
pub use replay::ReplayError;
#[cfg(any(feature = "inspector", feature = "profiler"))]
pub(crate) use replay::Replaying;
