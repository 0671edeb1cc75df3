//! Presses, and the clicks and selection that come of them.

use egui::{PointerButton, Rect, Vec2};

use super::{
    Hits, Pointer, Reason,
    run::Run,
    state::{LastClick, Owner, Press},
};
use crate::{
    event::{CancelReason, EventKind, Outcome},
    hit::{Flags, Node, PressShare},
};

/// How far apart the clicks of a double click may be, in points.
const DOUBLE_CLICK_REACH: f32 = 6.0;
const DOUBLE_TAP_REACH: f32 = 24.0;

impl<H: Hits> Run<'_, H> {
    pub(super) fn press(&mut self, pointer: &mut Pointer, button: PointerButton) {
        self.refresh(pointer);
        let is_pinch = pointer.id.is_touch() && self.join_pinch(pointer);
        let path = &pointer.path;
        let first = |senses| path.iter().position(|node| node.senses(senses));
        let owner = first(Flags::CLICK | Flags::DRAG | Flags::SELECT | Flags::LONG_PRESS)
            .unwrap_or(path.len());
        let spent = if is_pinch {
            Some(Reason::Pinched)
        } else if pointer.drag.is_some() {
            Some(Reason::DuringDrag)
        } else {
            first(Flags::DRAG)
                .filter(|source| self.is_dragged(path[*source].id))
                .map(|_| Reason::DraggedByAnother)
        };
        let mut press = Press {
            owner: path[owner..].to_vec(),
            spent,
            clicks_before: self.machine.click_total,
            ..Press::new(button, pointer.pos, self.time)
        };
        let share = self.find_owners(pointer, &mut press, path);

        let is_dragging = pointer.drag.is_some() || self.machine.drags().next().is_some();
        let is_aside = pointer.on_silent || path.is_empty() && share.on_control;
        let chosen = first(Flags::SELECT).map(|index| path[index]);
        let selects = button == PointerButton::Primary
            && !is_dragging
            && !is_aside
            && !is_pinch
            && chosen.map(|node| node.id) != self.machine.selection();
        let with_button = |event: &mut crate::event::Event| event.button = Some(button);
        if selects {
            let before = std::mem::replace(&mut self.machine.selection, chosen);
            self.send(EventKind::Deselect, pointer, before.as_slice(), with_button);
        }
        self.send(EventKind::Down, pointer, &press.owner, with_button);
        if selects {
            self.send(EventKind::Select, pointer, chosen.as_slice(), with_button);
        }
        pointer.presses.push(press);
        pointer.exit = None;
    }

    /// Gives a press on `path` its owners, as far as egui's own widgets leave it to them.
    fn find_owners(&mut self, pointer: &Pointer, press: &mut Press, path: &[Node]) -> PressShare {
        let mut share = PressShare::ALL;
        if pointer.id.is_shared_with_egui() {
            share = self.hits.press_share(pointer.viewport, press.pos, path);
        }
        if press.button != PointerButton::Primary {
            // egui's widgets do nothing with the other buttons, so a row's menu opens over them
            // too.
            share.clickable = usize::MAX;
        }
        let first = |senses| path.iter().position(|node| node.senses(senses));
        // A grip cannot be seen, so a swipe that happens to begin on one must still scroll.
        let handle =
            first(Flags::HANDLE).filter(|handle| !path[*handle].flags.contains(Flags::GRIP));
        let on_handle =
            handle.is_some_and(|handle| first(Flags::DRAG).is_some_and(|source| handle <= source));
        press.click_owner = click_owner(path, share.clickable);
        press.drag_owner = drag_owner(path, press.button, share);
        press.long_press_owner = first(Flags::LONG_PRESS)
            .filter(|index| *index < share.draggable)
            .map(|index| path[index]);
        press.egui_drags = share.egui_drags;
        press.awaits_hold = pointer.id.is_touch()
            && !on_handle
            && path.first().is_some_and(|hit| self.hits.swipe_scrolls(hit));
        share
    }

    /// Gives the presses that are as they began their owners anew.
    pub(super) fn review_presses(&mut self, pointer: &mut Pointer) {
        let mut path = pointer.path.clone();
        if pointer.viewport != self.conditions.viewport || !self.update_path(&mut path) {
            return;
        }
        let mut presses = std::mem::take(&mut pointer.presses);
        for press in
            presses.iter_mut().filter(|press| press.is_still && !press.is_held && !press.is_long)
        {
            self.find_owners(pointer, press, &path);
        }
        pointer.presses = presses;
    }

    /// Lets time act on the presses that have not moved. `reach` holds the positions that come in
    /// this frame.
    pub(super) fn age_presses(&mut self, pointer: &mut Pointer, reach: Rect) {
        for index in 0..pointer.presses.len() {
            let press = &mut pointer.presses[index];
            // A slow frame does not tell when its moves were made, so they count as sooner than its
            // time.
            let farthest = (reach.max - press.pos).max(press.pos - reach.min).max(Vec2::ZERO);
            let is_swipe =
                press.awaits_hold && farthest.length() > self.conditions.options.max_click_dist;
            if !press.is_still || press.spent.is_some() || is_swipe {
                continue;
            }
            // Sums of frame times fall a little short of the round number that they stand for.
            let age = self.time - press.time + 1e-6;
            if press.can_be_held() && age >= self.conditions.hold_time {
                (press.awaits_hold, press.is_held) = (false, true);
            }
            if press.is_long || age < self.conditions.options.max_click_duration {
                continue;
            }
            (press.is_long, press.became_long) = (true, true);
            let Some(owner) =
                press.long_press_owner.filter(|_| press.button == PointerButton::Primary)
            else {
                continue;
            };
            if let Owner::Is(node) = press.click_owner {
                press.click_owner = Owner::Denied(node, Reason::LongPress);
            }
            let mut path = vec![owner];
            if self.update_path(&mut path) {
                self.send(EventKind::LongPress, pointer, &path, |event| {
                    event.button = Some(PointerButton::Primary);
                });
            }
        }
    }

    /// Decides what the latest move makes of each press. Returns whether it started a drag.
    pub(super) fn follow_distance(&mut self, pointer: &mut Pointer) -> bool {
        let mut started = false;
        for index in 0..pointer.presses.len() {
            let press = &mut pointer.presses[index];
            let own_threshold = match press.drag_owner {
                // A finger trembles by more than a grip's threshold.
                Owner::Is(node) if pointer.id.is_touch() && node.flags.contains(Flags::GRIP) => {
                    None
                }
                Owner::Is(node) if !press.awaits_hold => node.details.threshold,
                _ => None,
            };
            let threshold = own_threshold.unwrap_or(self.conditions.options.max_click_dist);
            if !press.is_still
                || !pointer.trail.iter().any(|pos| pos.distance(press.pos) > threshold)
            {
                continue;
            }
            (press.is_still, press.first_move) = (false, pointer.pos - press.pos);
            if press.awaits_hold {
                press.spent.get_or_insert(Reason::Scrolled);
            } else if press.egui_drags && !matches!(press.drag_owner, Owner::Is(_)) {
                press.spent.get_or_insert(Reason::EguiDragged);
            }
            let (button, origin) = (press.button, press.pos);
            let (node, reason) = match (press.drag_owner, press.spent) {
                (Owner::Nobody, _) => continue,
                (Owner::Denied(node, reason), _) if node.flags.contains(Flags::LOCKED) => {
                    // The user tried to drag, and so means no click.
                    press.spent.get_or_insert(reason);
                    (node, reason)
                }
                (Owner::Denied(node, reason), _) | (Owner::Is(node), Some(reason)) => {
                    (node, reason)
                }
                (Owner::Is(node), None) => match self.start_drag(pointer, node, button, origin) {
                    Ok(()) => {
                        started = true;
                        continue;
                    }
                    Err(reason) => (node, *pointer.presses[index].spent.insert(reason)),
                },
            };
            if pointer.drag.is_none() {
                self.note(Some(EventKind::DragStart), reason, pointer, &node);
            }
        }
        started
    }

    /// Follows a refresh.
    pub(super) fn release(&mut self, pointer: &mut Pointer, button: PointerButton) {
        let Some(index) = pointer.presses.iter().position(|press| press.button == button) else {
            return;
        };
        let mut press = pointer.presses.remove(index);
        self.click(pointer, &press);
        self.update_path(&mut press.owner);
        self.send(EventKind::Up, pointer, &press.owner, |event| event.button = Some(button));
        if pointer.drag.as_ref().is_some_and(|drag| drag.button == button) {
            self.drop_payload(pointer);
        }
    }

    fn click(&mut self, pointer: &Pointer, press: &Press) {
        let owner_now =
            click_search(&pointer.path).filter(|index| !pointer.path[*index].is_disabled());
        let (node, reason) = match (press.click_owner, press.spent, owner_now) {
            (Owner::Nobody, ..) => return,
            (Owner::Denied(node, reason), ..) | (Owner::Is(node), Some(reason), _) => {
                (node, reason)
            }
            (Owner::Is(node), None, Some(index)) if pointer.path[index].id == node.id => {
                let count = self.count_click(pointer, press, &node);
                return self.send(EventKind::Click, pointer, &pointer.path[index..], |event| {
                    (event.button, event.count) = (Some(press.button), count);
                });
            }
            (Owner::Is(node), None, _) => {
                (node, Reason::ReleasedOver(pointer.path.first().map(|hit| hit.id)))
            }
        };
        // Nobody misses a click when a drop comes instead.
        if pointer.drag.as_ref().is_none_or(|drag| drag.zone.is_none()) {
            self.note(Some(EventKind::Click), reason, pointer, &node);
        }
    }

    fn count_click(&mut self, pointer: &Pointer, press: &Press, target: &Node) -> u32 {
        let kind = std::mem::discriminant(&pointer.id);
        let reach = if pointer.id.is_touch() { DOUBLE_TAP_REACH } else { DOUBLE_CLICK_REACH };
        let clicks = &mut self.machine.last_clicks;
        let last =
            clicks.iter().position(|last| last.kind == kind).map(|index| clicks.swap_remove(index));
        let continued = last.filter(|last| {
            (last.target, last.button) == (target.id, press.button)
                && last.number <= press.clicks_before
                && (0.0..=self.conditions.options.max_double_click_delay + 1e-6)
                    .contains(&(self.time - last.time))
                && last.pos.distance(pointer.pos) <= reach
        });
        let count = continued.map_or(1, |last| last.count.saturating_add(1));
        self.machine.click_total += 1;
        let number = self.machine.click_total;
        clicks.push(LastClick {
            kind,
            target: target.id,
            button: press.button,
            pos: pointer.pos,
            time: self.time,
            count,
            number,
        });
        count
    }

    /// Closes everything that the pointer has open.
    pub(super) fn cancel(&mut self, pointer: &mut Pointer, reason: CancelReason) {
        self.end_drag(pointer, Outcome::Cancelled(reason));
        let was_in_window = pointer.in_window;
        self.retire(pointer);
        for mut press in std::mem::take(&mut pointer.presses) {
            self.update_path(&mut press.owner);
            self.send(EventKind::Cancel, pointer, &press.owner, |event| {
                event.button = Some(press.button);
            });
        }
        // The wheel comes with no position, so the mouse must remember its own.
        if pointer.id == crate::event::PointerId::Mouse {
            (pointer.has_ended, pointer.dormant, pointer.in_window) = (false, true, was_in_window);
        }
    }
}

/// Where the search for a click owner ends.
fn click_search(path: &[Node]) -> Option<usize> {
    path.iter().position(|node| node.senses(Flags::CLICK) || node.is_disabled())
}

fn click_owner(path: &[Node], clickable: usize) -> Owner {
    match click_search(path) {
        None => Owner::Nobody,
        Some(index) if path[index].is_disabled() => Owner::Denied(path[index], Reason::Disabled),
        Some(index) if index >= clickable => Owner::Denied(path[index], Reason::EguiWidget),
        Some(index) => Owner::Is(path[index]),
    }
}

fn drag_owner(path: &[Node], button: PointerButton, share: PressShare) -> Owner {
    let mut owner = Owner::Nobody;
    let mut on_handle = false;
    for (index, node) in path.iter().enumerate() {
        on_handle |= node.senses(Flags::HANDLE);
        if !node.flags.contains(Flags::DRAG) {
            continue;
        }
        if node.flags.contains(Flags::LOCKED) && node.drags_with(button) {
            return Owner::Denied(*node, Reason::Disabled);
        }
        let reason = if node.is_disabled() {
            Reason::Disabled
        } else if !node.drags_with(button) {
            Reason::OtherButton
        } else if index >= share.draggable {
            Reason::EguiWidget
        } else if node.flags.contains(Flags::NEEDS_HANDLE) && !on_handle {
            Reason::NeedsHandle
        } else {
            return Owner::Is(*node);
        };
        // A handle belongs to the nearest source around it.
        on_handle = false;
        if matches!(owner, Owner::Nobody) {
            owner = Owner::Denied(*node, reason);
        }
    }
    owner
}
