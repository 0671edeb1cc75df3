//! What a drag from a group carries.

use std::sync::Arc;

use egui::{Id, mutex::Mutex};

use crate::sortable::model::{Contents, RowId};

/// The payload of a drag from a group. It is private, so that a zone can take it only by naming the
/// group.
pub struct GroupPayload<K, L>(pub Arc<DraggedKeys<K, L>>);

pub struct DraggedKeys<K, L> {
    pub group: Id,
    /// The row that the user took hold of, with its collection and its number there at that time.
    pub grabbed: (RowId, Id, usize),
    pub is_palette: bool,
    /// It is replaced when the pass of the lift is over, and when the app changes its data.
    contents: Mutex<Arc<Contents<K, L>>>,
}

impl<K, L> DraggedKeys<K, L> {
    pub fn new(group: Id, grabbed: (RowId, Id, usize), is_palette: bool) -> Self {
        Self { group, grabbed, is_palette, contents: Mutex::default() }
    }

    pub fn contents(&self) -> Arc<Contents<K, L>> {
        Arc::clone(&self.contents.lock())
    }

    pub fn set_contents(&self, contents: Contents<K, L>) {
        *self.contents.lock() = Arc::new(contents);
    }
}
