//! Sortable lists, grids, trees and tables, built on the crate's targets.
//!
//! | Part | Job | Uses a `Context` |
//! |---|---|---|
//! | `model` | Reads the app's data as rows, gives them ids, and applies moves | no |
//! | `geometry` | Says where the rows lie | no |
//! | `gap_choice` | Finds the gap between rows that a pointer or an arrow key means | no |
//! | `navigation` | Finds the row and the selection that a click or a key means | no |
//! | `measured`, `slide` | Learn the sizes of rows, and move rows smoothly | no |
//! | `options` | Holds what the app has asked of one collection | no |
//! | `group` | Keeps what outlives a pass, such as drags and the selection | yes |
//! | `collection` | Joins these for one collection in one pass, around one row loop | yes |
//! | `view` | Lays rows out, and reports their geometry | yes |
//! | `list`, `one_call` | The calls that apps make | yes |

mod collection;
mod gap_choice;
mod geometry;
mod group;
mod incoming;
mod indicator;
mod list;
mod measured;
mod model;
mod navigation;
mod one_call;
mod options;
mod slide;
mod sweep;
mod view;

pub use collection::ListResponse;
pub use group::{DraggedItems, Sortable};
pub use incoming::Incoming;
pub use indicator::Indicator;
pub use list::List;
pub use model::{
    ApplyError, ApplyErrorKind, Copied, Edit, Item, Key, Lists, Move, MovedItem, OpenFolders, Row,
    RowId, RowState, Selection, Slot, Step,
};
pub use one_call::{reorder, sortable};
