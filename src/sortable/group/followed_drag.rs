//! One drag over a group: what it carries, where it would land, and when that may change.

use std::sync::Arc;

use egui::{Id, Pos2, Rect, Vec2, ViewportId};

use super::payload::{DraggedKeys, GroupPayload};
use crate::{
    Drag, Outcome,
    sortable::{
        geometry::Direction,
        model::{Contents, Key, RowGap, RowId, Slot},
    },
};

/// How far the pointer must go from where the slot last changed to change it again, in points.
pub const STEADINESS: f32 = 4.0;

/// Keeps the slot from changing under a still pointer, or by a tremble.
#[derive(Default)]
pub struct SlotLock {
    /// Where the pointer was when the slot last changed.
    pub changed_at: Option<Pos2>,
    /// Whether the slot may change in this pass.
    pub is_free: bool,
    last_pos: Option<Pos2>,
    /// After a scroll, the drop target takes a pass or two to catch up.
    free_passes: u8,
}

impl SlotLock {
    /// The part of the window in which the pointer cannot change the slot.
    pub fn area(&self) -> Option<Rect> {
        self.changed_at.map(|at| Rect::from_center_size(at, Vec2::splat(2.0 * STEADINESS - 0.01)))
    }

    pub fn follow(&mut self, pos: Option<Pos2>) {
        let has_moved = std::mem::replace(&mut self.last_pos, pos) != pos;
        let has_left = |area: Rect| has_moved && pos.is_none_or(|pos| !area.contains(pos));
        self.is_free = self.free_passes > 0 || self.area().is_none_or(has_left);
        self.free_passes = self.free_passes.saturating_sub(1);
    }

    /// Notes that the rows have moved under the pointer.
    pub fn note_scroll(&mut self) {
        (self.is_free, self.free_passes) = (true, 2);
    }
}

/// The place at which a drag would land.
pub struct ResolvedSlot<K, L> {
    pub collection: Id,
    pub gap: RowGap,
    pub slot: Slot<K, L>,
    /// Whether the collection is inside a row.
    pub is_nested: bool,
    /// The rows on each side of the gap. If these or the count differ now, the data has changed.
    pub neighbours: [Option<RowId>; 2],
    pub row_count: usize,
    pub is_stale: bool,
}

/// A drag's rest on a closed folder.
pub struct Rest {
    pub folder: RowId,
    pub since: f64,
}

#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub struct SortDrag<K, L> {
    pub drag: Drag,
    /// `None` if the drag comes from outside the group.
    pub dragged_keys: Option<Arc<DraggedKeys<K, L>>>,
    pub is_copy: bool,
    /// The collection and the row of the grabbed item, while that is shown.
    pub home: Option<(Id, usize)>,
    /// The size of the grabbed row's content, and the direction of its collection.
    pub home_size: Option<(Vec2, Direction)>,
    pub resolved: Option<ResolvedSlot<K, L>>,
    /// The collection in which the drag is over a place that it may not have, and that place.
    pub refused: Option<(Id, Option<RowGap>)>,
    /// The collection that the drag was last over.
    pub last_collection: Option<Id>,
    /// The collection that last scrolled while the drag was over it or past its edge.
    pub scrolled: Option<Id>,
    pub hold: SlotLock,
    pub rest: Option<Rest>,
    /// The slot last reported to the layer: its collection, its corner there, and its gap.
    pub reported: Option<(Id, Vec2, RowGap)>,
    /// Whether the layer has been told how many items the drag carries.
    pub is_counted: bool,
    /// Whether the drag was dropped in the same pass as another, and lands in the next.
    pub is_put_off: bool,
    pub was_put_off: bool,
    pub has_landed: bool,
    /// Whether its items can no longer be told from equal ones, so that it must move nothing.
    pub is_lost: bool,
    /// The window whose pass last told of the drag.
    pub seen_in: ViewportId,
    pub is_seen: bool,
}

impl<K, L> SortDrag<K, L> {
    pub fn new(drag: &Drag, viewport: ViewportId) -> Self {
        Self {
            drag: drag.clone(),
            dragged_keys: None,
            is_copy: false,
            home: None,
            home_size: None,
            resolved: None,
            refused: None,
            last_collection: None,
            scrolled: None,
            hold: SlotLock { is_free: true, ..SlotLock::default() },
            rest: None,
            reported: None,
            is_counted: false,
            is_put_off: false,
            was_put_off: false,
            has_landed: false,
            is_lost: false,
            seen_in: viewport,
            is_seen: true,
        }
    }

    /// Takes the payload from the drag's payload, once that is built, if it comes from `group`.
    pub fn find_keys(&mut self, group: Id)
    where
        K: Key,
        L: Key,
    {
        if self.dragged_keys.is_none() {
            self.dragged_keys = self
                .drag
                .payload::<GroupPayload<K, L>>()
                .map(|rows| Arc::clone(&rows.0))
                .filter(|dragged_keys| dragged_keys.group == group);
            self.home = self
                .dragged_keys
                .as_ref()
                .map(|dragged_keys| (dragged_keys.grabbed.1, dragged_keys.grabbed.2));
        }
    }

    pub fn contents(&self) -> Option<Arc<Contents<K, L>>> {
        self.dragged_keys.as_ref().map(|dragged_keys| dragged_keys.contents())
    }

    pub fn is_live(&self) -> bool {
        self.drag.outcome.is_none()
    }

    pub fn is_cancelled(&self) -> bool {
        matches!(self.drag.outcome, Some(Outcome::Cancelled(_)))
    }

    pub fn home_in(&self, collection: Id) -> Option<usize> {
        self.home.filter(|(home, _)| *home == collection).map(|(_, row)| row)
    }

    /// The row that leaves its place in `collection`.
    pub fn vacates(&self, collection: Id) -> Option<usize> {
        self.home_in(collection).filter(|_| !self.is_copy)
    }

    pub fn gap_in(&self, collection: Id) -> Option<RowGap> {
        let resolved = self
            .resolved
            .as_ref()
            .filter(|resolved| resolved.collection == collection && !self.is_cancelled());
        resolved.map(|resolved| resolved.gap)
    }
}
