//! The keyboard as a pointer. It acts like a finger that is pinned to a target, not to a position.

use egui::{Id, PointerButton, Pos2, Vec2};

use super::{Hits, LiveDrag, Pointer, run::Run};
use crate::{
    event::PointerId,
    hit::{Node, ZoneSearch},
};

/// How far an arrow key moves a free target that has no coarser grid, in points.
const NUDGE: f32 = 8.0;

impl<H: Hits> Run<'_, H> {
    pub(super) fn node_of(&mut self, target: Id) -> Option<Node> {
        let probe = self.hits.probe(self.conditions.viewport)?;
        probe.find(target).map(|place| probe.node(place))
    }

    /// Presses on `target`, at `offset` from its corner, and goes on with `then`.
    fn key_press(
        &mut self,
        target: Id,
        offset: fn(&Node) -> Vec2,
        then: impl FnOnce(&mut Self, &mut Pointer, Node),
    ) {
        let Some(node) =
            self.node_of(target).filter(|_| self.index_of(PointerId::Keyboard).is_none())
        else {
            return;
        };
        self.wake(PointerId::Keyboard);
        self.with_pointer(PointerId::Keyboard, |run, pointer| {
            pointer.pin = Some((target, offset(&node)));
            pointer.in_window = true;
            run.press(pointer, PointerButton::Primary);
            then(run, pointer, node);
        });
    }

    pub(super) fn key_click(&mut self, target: Id) {
        self.key_press(
            target,
            |node| node.rect.size() / 2.0,
            |run, pointer, _| run.let_go(pointer),
        );
    }

    pub(super) fn key_lift(&mut self, target: Id) {
        self.key_press(
            target,
            |_| Vec2::ZERO,
            |run, pointer, node| match run.start_drag(
                pointer,
                node,
                PointerButton::Primary,
                pointer.pos,
            ) {
                Ok(()) => run.await_zones(pointer),
                Err(reason) => {
                    pointer.spend_still_presses(reason);
                    run.let_go(pointer);
                }
            },
        );
    }

    /// Takes a payload to the next zone, or nudges a source that has none.
    pub(super) fn key_step(&mut self, pointer: &mut Pointer, direction: Vec2) {
        // The step was queued in the last pass, in which the source's layer may have moved.
        self.refresh(pointer);
        let Some(drag) = &pointer.drag else { return };
        let (Some(source), Some(dragged)) = (drag.source.first(), drag.screen_rect()) else {
            return;
        };
        let Some(payload) = &drag.state.payload else {
            let step = source.details.constraint.grid_step.max(Vec2::splat(NUDGE));
            // From where the source is, so that steps into a bound do not pile up.
            pointer.start_trail(dragged.min + direction * step * source.to_screen.scaling);
            return self.move_along_trail(pointer);
        };
        let zone = self.hits.probe(pointer.viewport).and_then(|probe| {
            let mut zones = ZoneSearch { probe, payload };
            zones
                .zone_toward(pointer.pos, direction, source, drag.drop_target())
                .map(|place| zones.probe.node(place))
        });
        if let Some(zone) = zone {
            let room = zone.screen_rect();
            let last = (room.max - dragged.size()).max(room.min);
            self.pin_to(pointer, &zone, pointer.pos.min(last).max(room.min));
        }
    }

    pub(super) fn key_place(&mut self, pointer: &mut Pointer, pos: Pos2) {
        // The position was given for the zone's rect in the last pass, which the drag has not seen
        // yet.
        let zone = pointer.drag.as_ref().and_then(LiveDrag::drop_target).map(|zone| zone.id);
        if let Some(zone) = zone.and_then(|zone| self.node_of(zone)).filter(|_| pos.is_finite()) {
            self.pin_to(pointer, &zone, pos);
        }
    }

    fn pin_to(&mut self, pointer: &mut Pointer, zone: &Node, pos: Pos2) {
        pointer.pin = Some((zone.id, zone.local_pos(pos) - zone.rect.min));
        pointer.start_trail(pos);
        self.move_along_trail(pointer);
    }

    /// Releases and ends a pointer that has no real button.
    pub(super) fn let_go(&mut self, pointer: &mut Pointer) {
        self.refresh(pointer);
        self.release(pointer, PointerButton::Primary);
        self.drop_payload(pointer);
        self.retire(pointer);
    }
}
