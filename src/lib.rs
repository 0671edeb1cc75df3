//! Pointer events, drag and drop, and sortable collections for [egui](https://docs.rs/egui).
//!
//! ```
//! use egui_pointer::prelude::*;
//!
//! # let mut tasks = vec!["Write", "Test"];
//! # egui::__run_test_ui(|ui| {
//! // Any widget can be a drag source or a drop zone. There is no set-up call.
//! ui.button("Apple").track(Target::new("apple").drag(|| "apple"));
//! let basket = ui.label("Basket").track(Target::new("basket"));
//! if let Some(drop) = basket.take::<&str>() {
//!     println!("got an {}", drop.payload);
//! }
//!
//! // A list to reorder, by mouse, finger or keyboard.
//! sortable(ui, "tasks", &mut tasks, |ui, task| ui.label(*task));
//! # });
//! ```
//!
//! The [guide](manual::guide) has a recipe for each common task, and the [`manual`] has the rest.
//!
//! | To | Start at |
//! |---|---|
//! | Make something hoverable, clickable, draggable or a drop zone | [`Target`], [`TargetResponse`], [`Shapes`] |
//! | Reorder one list | [`sortable()`], [`reorder`] |
//! | Reorder boards, grids, trees and tables | [`Sortable`], [`List`] |
//! | Apply and undo what the user has done to them | [`Move`], [`Edit`], [`Step`], [`Slot`] |
//! | Move, resize, snap and select things on a canvas | [`TargetResponse::edit`], [`Resize`], [`Snap`], [`RubberBand`] |
//! | Drop items on the cells of an inventory or a calendar | [`DropGrid`] |
//! | Ask about all events, drags or hits | [`ContextExt`], [`Event`], [`Drag`] |
//! | Change delays, keys and auto-scrolling | [`PointerOptions`], [`AutoScroll`] |
//! | Learn why an event did not come | `Inspector`, [`Recorder`] |
//! | Test an app | [`testing`] |

mod api;
mod canvas;
mod egui_internals;
mod event;
mod features;
mod hit;
mod input;
#[cfg(any(feature = "inspector", feature = "profiler"))]
mod inspect;
mod machine;
#[cfg(any(doc, doctest))]
pub mod manual;
mod misuse;
mod options;
mod record;
mod runtime;
mod sort;
mod sortable;
pub mod testing;

pub use api::{
    ContainerResponse, ContextExt, DragOver, DropSlot, Dropped, Hit, Recorder, ResponseExt, Shapes,
    Target, TargetResponse, drag_handle,
};
pub use canvas::{DropGrid, Gesture, GridPlace, Grips, Resize, RubberBand, Snap, Snapped};
pub use event::{
    CancelReason, Drag, DragId, DropLookup, Event, EventKind, Outcome, Pinch, PointerAction,
    PointerId,
};
pub use features::{
    files::Files,
    screen_reader::{Announcement, DragStage},
};
#[cfg(feature = "inspector")]
pub use inspect::Inspector;
#[cfg(feature = "profiler")]
pub use inspect::Profiler;
pub use options::{AutoScroll, PointerOptions};
#[cfg(feature = "recording")]
pub use record::OpenError;
pub use record::Recording;
pub use sortable::{
    ApplyError, ApplyErrorKind, Copied, DraggedItems, Edit, Incoming, Indicator, Item, Key, List,
    ListResponse, Lists, Move, MovedItem, OpenFolders, Row, RowId, RowState, Selection, Slot,
    Sortable, Step, reorder, sortable,
};

/// The names that most apps need. None of them is also one of egui's.
pub mod prelude {
    pub use crate::{
        ContextExt as _, DraggedItems, EventKind, Files, Item, List, Outcome, ResponseExt as _,
        Sortable, Target, drag_handle, reorder, sortable,
    };
}
