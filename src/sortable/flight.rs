//! One drag over a group: what it carries, where it aims, and when that may change.

use std::sync::Arc;

use egui::{Context, Id, Modifiers, Pos2, Vec2};

use super::{DraggedItems, Item, Key, Slot, aim::Aim, moves::Cargo, rows::Rows, state::State};
use crate::{ContextExt as _, Drag, Outcome};

/// How far the pointer must go from where the slot last changed to change it again, in points.
const STEADINESS: f32 = 4.0;
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub(super) struct Flight<K, L> {
    pub drag: Drag,
    /// `None` if it comes from outside the group.
    pub cargo: Option<Arc<Cargo<K>>>,
    pub is_copy: bool,
    /// Whether the layer has been told how many items it carries.
    pub is_counted: bool,
    /// The collection and row of the grabbed item, while it exists.
    pub home: Option<(Id, usize)>,
    pub goal: Option<Goal<K, L>>,
    /// The collection in which it is over a place that it may not have.
    pub refused_in: Option<Id>,
    /// Where the pointer was when the goal last changed.
    pub changed_at: Option<Pos2>,
    last_pos: Option<Pos2>,
    /// Whether the goal may change in this pass.
    pub is_free: bool,
    /// After a scroll, the drop target takes a pass or two to catch up.
    free_passes: u8,
    /// The closed folder that it rests on, and since when.
    pub spring: Option<(K, f64)>,
    /// The slot last reported to the layer, from the collection's corner.
    pub reported: Option<(Id, Vec2, (usize, usize))>,
    is_seen: bool,
}

pub(super) struct Goal<K, L> {
    pub list: Id,
    pub aim: Aim,
    pub slot: Slot<K, L>,
    /// Whether that collection is inside an item.
    pub is_nested: bool,
    /// The items on each side of the gap. If these or the count differ now, the data has changed.
    pub neighbours: [Option<K>; 2],
    pub row_count: usize,
    pub is_stale: bool,
}

impl<K: Key, L: Key> State<K, L> {
    /// Brings `flights` up to date with the layer's drags.
    pub fn sync(&mut self, ctx: &Context, group: Id, copy_key: Option<Modifiers>) {
        let pass = (ctx.viewport_id(), ctx.cumulative_pass_nr());
        let is_new_pass = self.synced.replace(pass) != Some(pass);
        if is_new_pass {
            self.lists_shown = 0;
            self.lists.retain(|_, memory| memory.shown.0 != pass.0 || memory.shown.1 + 2 >= pass.1);
        }
        ctx.for_each_drag(|drag, modifiers| {
            let index =
                self.flights.iter().position(|flight| flight.drag.id == drag.id).unwrap_or_else(
                    || {
                        self.lifting.is_expected = true;
                        self.flights.push(Flight::new(drag));
                        self.flights.len() - 1
                    },
                );
            let flight = &mut self.flights[index];
            if flight.cargo.is_none() {
                flight.cargo = drag
                    .payload::<DraggedItems<K>>()
                    .map(|items| Arc::clone(&items.0))
                    .filter(|cargo| cargo.group == group);
                flight.home = flight.cargo.as_ref().map(|cargo| cargo.home);
            }
            flight.is_copy = flight.cargo.as_ref().is_some_and(|cargo| cargo.is_palette)
                || copy_key.is_some_and(|key| modifiers.contains(key));
            if is_new_pass {
                // A list that is covered, or starts to refuse, must let go even of a still pointer.
                let has_lost_list = drag.pos == flight.drag.pos
                    && drag.over != flight.drag.over
                    && drag.over.is_none_or(|over| !self.lists.contains_key(&over));
                flight.is_free =
                    drag.viewport != pass.0 || flight.follow_pointer(drag.pos) || has_lost_list;
            }
            flight.drag = drag.clone();
            flight.is_seen = true;
        });
        self.flights.retain_mut(|flight| {
            let has_moved = !flight.is_seen && !flight.is_copy && flight.cargo.is_some();
            self.gliding.extend(flight.drag.source.filter(|_| has_moved));
            std::mem::take(&mut flight.is_seen)
        });
        self.gliding.retain(|row| ctx.target_response(*row).lifted());
    }

    /// The rows have moved under the pointers.
    pub fn note_scroll(&mut self) {
        for flight in &mut self.flights {
            (flight.is_free, flight.free_passes) = (true, 2);
        }
    }
}

impl<K: Key, L> Flight<K, L> {
    fn new(drag: &Drag) -> Self {
        Self {
            drag: drag.clone(),
            cargo: None,
            is_copy: false,
            is_counted: false,
            home: None,
            goal: None,
            refused_in: None,
            changed_at: None,
            last_pos: None,
            is_free: true,
            free_passes: 0,
            spring: None,
            reported: None,
            is_seen: true,
        }
    }

    /// Returns whether the goal may change: never under a still pointer, nor by a tremble.
    fn follow_pointer(&mut self, pos: Option<Pos2>) -> bool {
        let has_moved = std::mem::replace(&mut self.last_pos, pos) != pos;
        let has_scrolled = self.free_passes > 0;
        self.free_passes = self.free_passes.saturating_sub(1);
        has_scrolled
            || self
                .changed_at
                .is_none_or(|at| has_moved && pos.is_none_or(|pos| pos.distance(at) >= STEADINESS))
    }

    pub fn home_in(&self, list: Id) -> Option<usize> {
        self.home.filter(|(home, _)| *home == list).map(|(_, row)| row)
    }

    /// The row that leaves its place in `list`.
    pub fn vacates(&self, list: Id) -> Option<usize> {
        self.home_in(list).filter(|_| !self.is_copy)
    }

    pub fn aim_in(&self, list: Id) -> Option<Aim> {
        self.goal
            .as_ref()
            .filter(|goal| goal.list == list && !self.is_given_up())
            .map(|goal| goal.aim)
    }

    pub fn is_given_up(&self) -> bool {
        matches!(self.drag.outcome, Some(Outcome::Cancelled(_)))
    }

    /// Follows the grabbed item and the goal to their rows, if the app has changed the data.
    pub fn follow_data<T: Item<Key = K>>(&mut self, list: Id, rows: &mut Rows<'_, T>) {
        if let (Some(row), Some(contents)) =
            (self.home_in(list), self.cargo.as_ref().and_then(|cargo| cargo.contents.get()))
        {
            self.home = rows.find(&contents.grabbed, row).map(|row| (list, row));
        }
        let Some(goal) = self.goal.as_mut().filter(|goal| goal.list == list) else { return };
        let Aim { gap, .. } = goal.aim;
        let [above, below] = &goal.neighbours;
        if rows.key(gap.wrapping_sub(1)) != above.as_ref()
            || rows.key(gap) != below.as_ref()
            || rows.len() != goal.row_count
        {
            let gap =
                below.as_ref().and_then(|key| rows.find(key, gap)).unwrap_or(gap.min(rows.len()));
            (goal.aim, goal.is_stale, self.is_free) = (Aim::before(gap, rows), true, true);
        }
    }

    /// Whether the aim lies inside one of the dragged items.
    pub fn is_inside_itself<T: Item<Key = K>>(&self, aim: Aim, rows: &mut Rows<'_, T>) -> bool {
        let Some(cargo) = &self.cargo else { return false };
        let around: smallvec::SmallVec<[usize; 16]> = rows.lineage(aim.parent(rows)).collect();
        around.into_iter().any(|row| rows.key(row).is_some_and(|key| cargo.carries(key)))
    }
}
