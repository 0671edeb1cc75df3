//! Parts for editors and canvases: undoable gestures, resizing, snapping, and selecting by a band.

mod band;
mod drop_grid;
mod edit;
mod edited_states;
mod gesture;
mod per_drag;
mod resize;
mod snap;

pub use band::RubberBand;
pub use drop_grid::{DropGrid, GridPlace};
pub use gesture::Gesture;
pub use resize::{Grips, Resize};
pub use snap::{Snap, Snapped};
