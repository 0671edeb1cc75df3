//! One drag over a group: what it carries, where it would land, and when that may change.

use std::{any::TypeId, sync::Arc};

use egui::{Id, Pos2, Rect, Vec2, ViewportId};
use smallvec::SmallVec;

use super::cargo::{Cargo, GroupItems};
use crate::{
    Drag, Outcome,
    sortable::{
        geometry::Direction,
        model::{AnySlot, Carried, RowGap, RowId},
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

    /// A release by a still pointer takes the slot that was last shown, whatever has moved since.
    pub fn follow(&mut self, pos: Option<Pos2>, is_released: bool) {
        let has_moved = std::mem::replace(&mut self.last_pos, pos) != pos;
        let has_left = |area: Rect| has_moved && pos.is_none_or(|pos| !area.contains(pos));
        self.is_free = self.free_passes > 0 || self.area().is_none_or(has_left);
        self.is_free &= has_moved || !is_released;
        self.free_passes = self.free_passes.saturating_sub(1);
    }

    /// Notes that the rows have moved under the pointer.
    pub fn note_scroll(&mut self) {
        (self.is_free, self.free_passes) = (true, 2);
    }
}

/// The place at which a drag would land.
pub struct ResolvedSlot {
    pub collection: Id,
    pub gap: RowGap,
    pub slot: AnySlot,
    /// Whether the collection is inside a row.
    pub is_nested: bool,
    /// The ids of the gap's folder, and of its siblings above and below. They are `None` for the gap
    /// at which a drop changes nothing, which is wherever the dragged row is.
    pub anchors: Option<[Option<RowId>; 3]>,
    /// Whether the data has changed since the slot was made.
    pub is_stale: bool,
}

/// A drag's rest on a closed folder.
pub struct Rest {
    pub folder: RowId,
    pub since: f64,
}

/// How far a drag has come on its way to changing the data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Aiming,
    /// It has been released, and lands in the next pass, in which the data is known again.
    PutOff,
    /// That pass has come.
    Due,
    /// It has landed, or must move nothing.
    Done,
}

pub struct FollowedDrag {
    pub drag: Drag,
    /// `None` if the drag comes from outside the group.
    pub cargo: Option<Arc<Cargo>>,
    pub is_copy: bool,
    /// The collection and the row of the grabbed item, while that is shown.
    pub home: Option<(Id, usize)>,
    /// The size of the grabbed row's content, and the direction of its collection.
    pub home_size: Option<(Vec2, Direction)>,
    pub resolved: Option<ResolvedSlot>,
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
    pub phase: Phase,
    /// The trees that have been searched for what lies inside the items, each with their count.
    pub searched: SmallVec<[(Id, usize); 2]>,
    /// The window whose pass last told of the drag.
    pub seen_in: ViewportId,
    pub is_seen: bool,
}

impl FollowedDrag {
    pub fn new(drag: &Drag, viewport: ViewportId) -> Self {
        Self {
            drag: drag.clone(),
            cargo: None,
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
            phase: Phase::Aiming,
            searched: SmallVec::new(),
            seen_in: viewport,
            is_seen: true,
        }
    }

    /// Notes the drag's cargo once its source has built it, if that is a row of `group`.
    pub fn find_cargo(&mut self, group: Id, key_type: TypeId) {
        if self.cargo.is_none() {
            let cargo = self.drag.payload::<GroupItems>().map(|items| Arc::clone(&items.0));
            self.cargo = cargo.filter(|cargo| (cargo.group, cargo.types[0]) == (group, key_type));
            self.home = self.cargo.as_ref().map(|cargo| (cargo.grabbed.1, cargo.grabbed.2));
        }
    }

    pub fn carried(&self) -> Option<Arc<Carried>> {
        self.cargo.as_ref().map(|cargo| cargo.carried())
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
