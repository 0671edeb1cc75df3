//! Two fingers that zoom together, and the mouse's ways to zoom.

use egui::Pos2;

use super::{Hits, Pointer, Reason, run::Run, state::PinchPair};
use crate::{
    event::{EventKind, Pinch},
    hit::Flags,
};

impl<H: Hits> Run<'_, H> {
    /// Pairs a finger that lands with another in the same `Scene`, or under the same pinch owner.
    ///
    /// It spends the other's press, and returns whether there was one.
    pub(super) fn join_pinch(&mut self, finger: &mut Pointer) -> bool {
        let (viewport, mut has_joined) = (finger.viewport, false);
        for index in 0..self.machine.pointers.len() {
            let other = &self.machine.pointers[index];
            let Some(press) = other.presses.first().filter(|_| {
                other.id.is_touch() && other.viewport == viewport && other.drag.is_none()
            }) else {
                continue;
            };
            let is_shared = |node: &crate::hit::Node| {
                node.senses(Flags::PINCH) && other.path.iter().any(|own| own.id == node.id)
            };
            let owner = finger
                .path
                .iter()
                .position(is_shared)
                .map_or(&[][..], |owner| &finger.path[owner..]);
            let mut scene_at = |pos| self.hits.scene_at(viewport, pos);
            if owner.is_empty()
                && scene_at(finger.pos).is_none_or(|scene| scene_at(press.pos) != Some(scene))
            {
                continue;
            }
            // A third finger is spent too, and takes no part.
            let is_free = !has_joined && self.machine.pinch_partner(other).is_none();
            let other = &mut self.machine.pointers[index];
            if is_free {
                other.pinch =
                    Some(PinchPair { partner: finger.id, owner: owner.to_vec(), start: other.pos });
                finger.pinch =
                    Some(PinchPair { partner: other.id, owner: owner.to_vec(), start: finger.pos });
            }
            for press in &mut other.presses {
                press.spent = Some(Reason::Pinched);
            }
            has_joined = true;
        }
        has_joined
    }

    /// Tells the pinch owner that one of its two fingers has moved from `before`.
    pub(super) fn pinch_by_finger(&mut self, finger: &mut Pointer, before: Pos2) {
        let Some(other) = self.machine.pinch_partner(finger).map(|other| other.pos) else { return };
        let Some(mut pair) = finger.pinch.take() else { return };
        self.update_path(&mut pair.owner);
        if let Some(owner) = pair.owner.first() {
            let [before, after] =
                [before, finger.pos].map(|own| [own, other].map(|pos| owner.local_pos(pos)));
            self.send(EventKind::Pinch, finger, &pair.owner, |event| {
                event.pinch = Some(Pinch::between(before, after));
            });
        }
        finger.pinch = Some(pair);
    }

    /// Zooms and turns the pinch owner under a pointer, about that pointer.
    pub(super) fn pinch_in_place(&mut self, pointer: &mut Pointer, zoom: f32, rotation: f32) {
        self.refresh(pointer);
        let is_sound = zoom.is_normal() && zoom > 0.0 && rotation.is_finite();
        if let Some(owner) =
            pointer.path.iter().position(|node| node.senses(Flags::PINCH)).filter(|_| is_sound)
        {
            self.send(EventKind::Pinch, pointer, &pointer.path[owner..], |event| {
                event.pinch = Some(Pinch { zoom, rotation, ..Pinch::still(event.local_pos) });
            });
        }
    }
}
