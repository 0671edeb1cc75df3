//! Aims the drags that are over one collection, and lands those that are released there.

use std::sync::Arc;

use egui::{Pos2, Rect, Vec2};

use super::{
    Item, Key, Slot,
    aim::Aim,
    cursor::arrow,
    flight::{Flight, Goal},
    session::Session,
    state::State,
};
use crate::{ContextExt as _, DropSlot, Outcome, PointerId};

/// How long a drag must rest on a closed folder to open it, in seconds.
const SPRING_TIME: f64 = 0.5;

impl<T: Item, L: Key> Session<'_, T, L> {
    /// Aims each drag that is over this collection, and lands those that were released.
    pub(super) fn steer(&mut self, state: &mut State<T::Key, L>, area: Rect) {
        let mut flights = std::mem::take(&mut state.flights);
        for flight in &mut flights {
            if flight.drag.pointer == PointerId::Keyboard {
                self.aim_by_keys(flight);
            } else if flight.drag.viewport == self.memory.shown.0 {
                self.aim_by_pointer(flight, state, area);
            }
            let is_elsewhere =
                flight.drag.over.is_some() || flight.drag.pointer != PointerId::Keyboard;
            if flight.is_free
                && is_elsewhere
                && !state.has_list(flight.drag.over)
                && flight.goal.take().is_some()
            {
                flight.changed_at = flight.drag.pos;
                self.ctx.request_repaint();
            }
            if let Some(goal) =
                flight.goal.as_ref().filter(|goal| goal.list == self.id && goal.is_stale)
            {
                let aim =
                    Some(goal.aim).filter(|aim| !flight.is_inside_itself(*aim, &mut self.rows));
                self.set_goal(flight, aim);
            }
            self.report(flight);
        }
        for flight in &flights {
            if self.lands_here(flight, state) {
                self.land(flight, &flights, state);
            }
        }
        state.flights = flights;
    }

    fn aim_by_pointer(
        &mut self,
        flight: &mut Flight<T::Key, L>,
        state: &mut State<T::Key, L>,
        area: Rect,
    ) {
        let pos = flight.drag.pos.map(|pos| self.to_screen.inverse() * pos);
        if let Some(pos) = pos.filter(|_| self.is_carried && flight.cargo.is_some()) {
            // No drop target is looked for inside a source, so this list must notice for itself.
            // The ghost of its item shows only while that is at home.
            let is_home = flight
                .goal
                .as_ref()
                .is_none_or(|goal| flight.home == Some((goal.list, goal.aim.gap)));
            flight.refused_in = (is_home && area.contains(pos)).then_some(self.id);
            return;
        }
        let is_over = flight.drag.over == Some(self.id);
        // A payload from outside has been told that it was dropped, so it must land somewhere.
        let must_aim = flight.cargo.is_none() && flight.goal.is_none();
        if !is_over {
            flight.refused_in.take_if(|list| *list == self.id);
            return;
        }
        let Some(pos) = pos else {
            return self.set_goal(flight, Some(Aim::before(self.rows.len(), &self.rows)));
        };
        self.open_by_resting(flight, pos, state);
        if flight.is_free || must_aim {
            let aim = Aim::at(pos, &self.memory.geometry, &self.rows, self.list.into_only);
            let is_allowed = !flight.is_inside_itself(aim, &mut self.rows);
            if self.rows.is_tree() {
                // Every drag of a folder begins on that folder, which is no cause for alarm.
                flight.refused_in = (!is_allowed
                    && flight.home_in(self.id) != Some(self.memory.geometry.row_at(pos)))
                .then_some(self.id);
            }
            self.set_goal(flight, is_allowed.then_some(aim));
        }
    }

    fn open_by_resting(
        &mut self,
        flight: &mut Flight<T::Key, L>,
        pos: Pos2,
        state: &mut State<T::Key, L>,
    ) {
        let row = self.memory.geometry.row_at(pos);
        let is_on_closed = self.rows.is_open(row) == Some(false)
            && self.memory.geometry.rect(row).is_some_and(|rect| rect.y_range().contains(pos.y));
        let is_own = |key: &T::Key| flight.cargo.as_ref().is_some_and(|cargo| cargo.carries(key));
        let Some(key) = self.rows.key(row).filter(|key| is_on_closed && !is_own(key)) else {
            flight.spring = None;
            return;
        };
        let now = self.ctx.time();
        flight.spring.take_if(|(folder, _)| folder != key);
        let (_, since) = flight.spring.get_or_insert_with(|| (key.clone(), now));
        let left = SPRING_TIME - (now - *since);
        if left > 1e-6 {
            self.ctx.request_repaint_after_secs(left as f32);
        } else {
            self.set_open(row, true, state);
        }
    }

    fn aim_by_keys(&mut self, flight: &mut Flight<T::Key, L>) {
        let has_goal_here = flight.aim_in(self.id).is_some();
        if let Some(home) =
            flight.vacates(self.id).filter(|_| flight.changed_at.is_none() && flight.goal.is_none())
        {
            let mut aim = Aim::before(home, &self.rows);
            aim.into = self.rows.parent(home).filter(|_| self.list.into_only);
            self.set_goal(flight, Some(aim));
        } else if let Some(pos) =
            flight.drag.pos.filter(|_| flight.drag.over == Some(self.id) && !has_goal_here)
        {
            let aim = Aim::at(
                self.to_screen.inverse() * pos,
                &self.memory.geometry,
                &self.rows,
                self.list.into_only,
            );
            let aim = if flight.is_inside_itself(aim, &mut self.rows) {
                Aim::before(self.rows.len(), &self.rows)
            } else {
                aim
            };
            self.set_goal(flight, Some(aim));
        }
        flight.is_free = true;

        // An arrow that leads out of the collection is left for the layer, with all after it.
        while let Some(mut aim) =
            flight.aim_in(self.id).filter(|_| flight.drag.over.is_none_or(|over| over == self.id))
            && let Some((index, arrow)) = self.ctx.input(|input| {
                input
                    .events
                    .iter()
                    .enumerate()
                    .find_map(|(index, event)| Some((index, arrow(event)?)))
            })
        {
            let start = aim;
            while aim == start || flight.is_inside_itself(aim, &mut self.rows) {
                let Some(next) = aim.step(
                    arrow,
                    flight.vacates(self.id),
                    &self.memory.geometry,
                    &self.rows,
                    self.list.into_only,
                ) else {
                    return;
                };
                if next == aim {
                    return;
                }
                aim = next;
            }
            self.ctx.input_mut(|input| input.events.remove(index));
            self.set_goal(flight, Some(aim));
        }
    }

    fn set_goal(&mut self, flight: &mut Flight<T::Key, L>, mut aim: Option<Aim>) {
        // Just after the dragged row is the same place as just before it.
        if let (Some(aim), Some(home)) = (&mut aim, flight.vacates(self.id))
            && *aim == (Aim { gap: home + 1, ..Aim::before(home, &self.rows) })
        {
            aim.gap = home;
        }
        if flight.goal.as_ref().map(|goal| (goal.list, goal.aim, goal.is_stale))
            != aim.map(|aim| (self.id, aim, false))
        {
            let is_carried = |key: &T::Key| {
                !flight.is_copy && flight.cargo.as_ref().is_some_and(|cargo| cargo.carries(key))
            };
            flight.goal = aim.map(|aim| Goal {
                list: self.id,
                aim,
                is_nested: self.is_nested,
                slot: self.slot(aim, is_carried),
                neighbours: [aim.gap.wrapping_sub(1), aim.gap]
                    .map(|row| self.rows.key(row).cloned()),
                row_count: self.rows.len(),
                is_stale: false,
            });
            flight.changed_at = flight.drag.pos;
            self.ctx.request_repaint();
        }
    }

    /// A slot is known by an item that stays, so those that `is_leaving` are passed over.
    fn slot(&mut self, aim: Aim, is_leaving: impl Fn(&T::Key) -> bool) -> Slot<T::Key, L> {
        let (parent, index) = (aim.parent(&self.rows), aim.index(&mut self.rows));
        let parent_key =
            parent.map_or_else(|| self.parent.clone(), |row| self.rows.key(row).cloned());
        let siblings = self.rows.siblings(parent);
        let index =
            index + siblings.iter().skip(index).take_while(|item| is_leaving(item.key())).count();
        Slot {
            list: self.list.name.clone(),
            parent: parent_key,
            before: siblings.get(index).map(|item| item.key().clone()),
            index,
        }
    }

    /// Tells the layer, for the keyboard and screen readers, where the drag would land.
    fn report(&mut self, flight: &mut Flight<T::Key, L>) {
        let Some(aim) = flight.aim_in(self.id) else { return };
        let (parent, index) = (aim.parent(&self.rows), aim.index(&mut self.rows));
        let home = flight.vacates(self.id);
        let sibling = home
            .filter(|home| self.rows.parent(*home) == parent)
            .map(|home| self.rows.index_in_parent(home));
        let count = self.rows.siblings(parent).len() + usize::from(sibling.is_none());
        let position = (index + usize::from(sibling.is_none_or(|own| index <= own)), count);
        let corner = self.landing_corner(aim, home, flight.drag.source_rect.size());

        // The layer can take it only once this is the drop target.
        let report = Some((self.id, corner - self.memory.corner, position))
            .filter(|_| flight.drag.over == Some(self.id));
        let is_near = |(a, b): (Vec2, Vec2)| (a - b).length() < 3.0;
        let is_known = flight
            .reported
            .zip(report)
            .is_some_and(|(old, new)| (old.0, old.2) == (new.0, new.2) && is_near((old.1, new.1)));
        if report.is_some() && !is_known {
            flight.reported = report;
            self.ctx.set_drop_slot(
                flight.drag.id,
                DropSlot { corner: self.to_screen * corner, position },
            );
        }
    }

    fn lands_here(&self, flight: &Flight<T::Key, L>, state: &State<T::Key, L>) -> bool {
        // While the goal is held steady, the gap that shows counts for more than the pointer.
        let is_released = match flight.drag.outcome {
            Some(Outcome::Dropped(target)) => {
                target == Some(self.id) || !flight.is_free && state.has_list(target)
            }
            Some(Outcome::Missed) => !flight.is_free && flight.cargo.is_some(),
            Some(Outcome::Cancelled(_)) | None => false,
        };
        is_released
            && flight.aim_in(self.id).is_some()
            && flight.drag.viewport == self.memory.shown.0
    }

    fn land(
        &mut self,
        flight: &Flight<T::Key, L>,
        all: &[Flight<T::Key, L>],
        state: &mut State<T::Key, L>,
    ) {
        let Some(aim) = flight.aim_in(self.id) else { return };
        let leaving = || {
            all.iter()
                .filter(|other| {
                    other.drag.outcome.is_some() && other.goal.is_some() && !other.is_copy
                })
                .filter_map(|other| other.cargo.as_ref())
        };
        let slot = self.slot(aim, |key| leaving().any(|cargo| cargo.carries(key)));
        let Some(cargo) = &flight.cargo else {
            return self.landed.push((flight.drag.clone(), slot));
        };

        let keys = cargo.contents.get().map_or(&[][..], |contents| &contents.keys);
        let siblings = self.rows.siblings(aim.parent(&self.rows));
        let changes_nothing = if self.list.into_only {
            siblings.iter().filter(|item| cargo.carries(item.key())).count() == keys.len()
        } else {
            slot.index
                .checked_sub(keys.len())
                .and_then(|start| siblings.get(start..slot.index))
                .is_some_and(|there| there.iter().map(T::key).eq(keys))
        };
        if flight.is_copy || !changes_nothing {
            state.landing.drops.push((Arc::clone(cargo), slot, flight.is_copy));
        }
    }
}
