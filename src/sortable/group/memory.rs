//! What a group keeps for each of its collections.

use std::sync::Arc;

use egui::{Id, IdMap, Pos2, Vec2, ViewportId, mutex::Mutex};
use smallvec::SmallVec;

use crate::{
    Drag,
    sortable::{
        geometry::Geometry,
        measured::Measured,
        model::{OpenFolders, Pick, RowBuffers, RowId, RowIds},
        navigation::TypeAhead,
        slide::Slides,
    },
};

/// For each type of plain payload that a collection accepts: a test for whether a drag carries one.
pub type PayloadTypes = Arc<Mutex<SmallVec<[fn(&Drag) -> bool; 2]>>>;

/// A row that is drawn, with the hash of its key and its id.
#[derive(Clone, Copy)]
pub struct Identified {
    pub row: usize,
    pub hash: RowId,
    pub id: RowId,
}

/// What the rows of a tree were last read with.
pub struct TreeRevision<K> {
    pub revision: u64,
    pub open: OpenFolders<K>,
    /// Whether folders were open by default, and whether the order was reversed.
    pub settings: [bool; 2],
    /// The number of top-level items, and the indices of those that show.
    pub roots: (usize, Option<Vec<usize>>),
}

/// The keyboard's place in a collection.
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub struct Cursor<K> {
    /// The row that Tab stops at.
    pub at: Option<(usize, RowId)>,
    pub has_focus: bool,
    /// Whether a row was clicked in the last pass, and so is to get the focus.
    pub was_clicked: bool,
    /// Whether the focus is to follow the cursor to the row that it has been put on.
    pub wants_focus: bool,
    /// Whether the app has asked to scroll to the cursor's row in this pass.
    pub is_revealing: bool,
    /// The text field in one of the rows that has the focus.
    pub text_field: Option<Id>,
    /// While the focus may have been lost to nothing: the passes left in which to take it back, and
    /// whether to do so even if the cursor's row is still there.
    pub refocus: Option<(u8, bool)>,
    /// The item that led the selection when the collection last looked.
    pub seen_lead: Option<Pick<K>>,
    /// The last request for focus that is known to need no search among the rows.
    pub known_request: Option<Id>,
    /// The row at which a rubber band began, and the rows that it covered in the last pass.
    pub band: (usize, Vec<usize>),
    pub type_ahead: TypeAhead,
}

impl<K> Default for Cursor<K> {
    fn default() -> Self {
        Self {
            at: None,
            has_focus: false,
            was_clicked: false,
            wants_focus: false,
            is_revealing: false,
            text_field: None,
            refocus: None,
            seen_lead: None,
            known_request: None,
            band: (0, Vec::new()),
            type_ahead: TypeAhead::default(),
        }
    }
}

/// What a view keeps about the layout of its rows.
#[derive(Default)]
pub struct LayoutMemory {
    /// How much the collection has grown to make room. It does not shrink while a drag lasts, or a
    /// pointer at its edge would leave and enter it by turns.
    pub growth: Vec2,
    pub slides: Slides,
    /// The sizes of rows whose places depend on them, as of this pass and of the last.
    pub sizes: [IdMap<Vec2>; 2],
    /// The size of the largest row that a virtual collection has drawn.
    pub largest: Vec2,
    /// The size that the cells of a grid had in the last pass, if that is learned.
    pub cell: Vec2,
    /// The size of the content of the last row that was drawn.
    pub last_size: Option<Vec2>,
    /// Where the collection began in the last pass, in flow space.
    pub start: Pos2,
    pub measured: Measured,
    /// For each axis: the widget at which the free room ends.
    pub next_widgets: [Option<Id>; 2],
    /// How many widgets the layer had, and how large the collection was, when those were looked
    /// for.
    pub searched_with: Option<(usize, Vec2)>,
}

pub struct CollectionMemory<K> {
    /// The window and the pass in which the collection was last shown.
    pub shown: (ViewportId, u64),
    /// Whether it has not been shown for a while, and has given up its buffers.
    pub is_dormant: bool,
    pub corner: Pos2,
    pub rows: RowBuffers<K>,
    pub row_count: usize,
    pub identified: Vec<Identified>,
    pub tree: Option<TreeRevision<K>>,
    pub geometry: Geometry,
    pub cursor: Cursor<K>,
    pub layout: LayoutMemory,
    pub payload_types: PayloadTypes,
}

impl<K> CollectionMemory<K> {
    pub fn new(ids: RowIds) -> Self {
        Self {
            shown: (ViewportId::ROOT, 0),
            is_dormant: false,
            corner: Pos2::ZERO,
            rows: RowBuffers::new(ids),
            row_count: 0,
            identified: Vec::new(),
            tree: None,
            geometry: Geometry::default(),
            cursor: Cursor::default(),
            layout: LayoutMemory::default(),
            payload_types: PayloadTypes::default(),
        }
    }

    /// Frees the buffers of a collection that is no longer shown. Returns what is worth keeping:
    /// the cursor, and ids that the keys alone would not give again, if they are few or
    /// `are_in_use`.
    pub fn into_dormant(self, are_in_use: bool) -> Option<Self> {
        /// The most ids that are kept only so that widgets in the rows keep their state.
        const FEW: usize = 1000;

        let mut ids = self.rows.ids;
        if ids.is_plain() || !are_in_use && ids.tracked().is_some_and(|rows| rows.len() > FEW) {
            ids.stop_tracking();
        }
        let cursor =
            Cursor { at: self.cursor.at, seen_lead: self.cursor.seen_lead, ..Cursor::default() };
        (ids.tracked().is_some() || cursor.at.is_some()).then(|| Self {
            is_dormant: true,
            cursor,
            ..Self::new(ids)
        })
    }
}
