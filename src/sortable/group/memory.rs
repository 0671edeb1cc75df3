//! What a group keeps for each of its collections.

use std::sync::Arc;

use egui::{Id, IdMap, Pos2, Vec2, mutex::Mutex};
use smallvec::SmallVec;

use crate::{
    Drag,
    sortable::{
        geometry::Geometry,
        measured::Measured,
        model::{FolderStates, LastBinding, Ledger, Pick, Roster, RowId, RowShape, Selected},
        navigation::TypeAhead,
        slide::Slides,
    },
};

/// For each type of plain payload that a collection accepts: a test for whether a drag carries one.
pub type PayloadTypes = Arc<Mutex<SmallVec<[fn(&Drag) -> bool; 2]>>>;

/// What the rows of a tree were last read with.
pub struct TreeRevision {
    pub revision: u64,
    pub open: FolderStates,
    pub are_all_open: bool,
}

/// The keyboard's place in a collection.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub struct Cursor {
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
    pub seen_lead: Option<Pick>,
    /// The last request for focus that is known to need no search among the rows.
    pub known_request: Option<Id>,
    /// The row at which a rubber band began, and the rows that it covered in the last pass.
    pub band: (usize, Vec<usize>),
    pub type_ahead: TypeAhead,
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

#[derive(Default)]
pub struct CollectionMemory {
    pub corner: Pos2,
    /// The collection's pass takes these two out.
    pub rows: Option<(RowShape, Roster)>,
    /// The versions of the rows that the drags have followed, and that the selection is bound to.
    pub followed: Option<u64>,
    pub bound: Option<(u64, Selected)>,
    pub last_binding: LastBinding,
    pub tree: Option<TreeRevision>,
    pub geometry: Geometry,
    pub cursor: Cursor,
    pub layout: LayoutMemory,
    pub payload_types: PayloadTypes,
}

impl CollectionMemory {
    /// Frees the buffers of a collection that is no longer shown. If the user has ever touched a
    /// row, it keeps its cursor, and the ids that are needed or that the keys would not give again.
    pub fn into_dormant(
        self,
        is_needed: impl Fn(RowId) -> bool,
        ledger: &mut Ledger,
    ) -> Option<Self> {
        let (_, mut roster) = self.rows.filter(|(_, roster)| roster.is_touched)?;
        roster.rest(is_needed, ledger);
        let cursor =
            Cursor { at: self.cursor.at, seen_lead: self.cursor.seen_lead, ..Cursor::default() };
        Some(Self { rows: Some((RowShape::default(), roster)), cursor, ..Self::default() })
    }
}
