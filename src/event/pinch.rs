//! Zooming, turning and panning about a centre.

use egui::{Pos2, Vec2, emath::Rot2};

/// A zoom, turn and pan by two fingers, by a trackpad, or by the wheel with Ctrl or Cmd. A target
/// gets it if it senses [`pinch`](crate::Target::pinch).
///
/// Positions and distances are in the target's layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pinch {
    /// The point between the fingers after their move, or the mouse's position.
    pub center: Pos2,
    /// The factor by which the content grows.
    pub zoom: f32,
    /// The angle by which the content turns, clockwise, in radians.
    pub rotation: f32,
    /// The distance that the centre has moved. Only fingers move it.
    pub translation: Vec2,
}

impl Pinch {
    /// The pinch that changes nothing.
    pub(crate) fn still(center: Pos2) -> Self {
        Self { center, zoom: 1.0, rotation: 0.0, translation: Vec2::ZERO }
    }

    /// The pinch that takes two fingers from one pair of positions to another.
    pub(crate) fn between(before: [Pos2; 2], after: [Pos2; 2]) -> Self {
        let [(old_center, old), (center, new)] =
            [before, after].map(|[a, b]| (a.lerp(b, 0.5), b - a));
        let moved = Self { translation: center - old_center, ..Self::still(center) };
        let zoom = new.length() / old.length();
        if zoom.is_normal() {
            Self {
                zoom,
                rotation: egui::emath::normalized_angle(new.angle() - old.angle()),
                ..moved
            }
        } else {
            moved
        }
    }

    /// This pinch and then `next`, as one.
    pub(crate) fn then(self, next: Self) -> Self {
        let start = self.center - self.translation;
        let center = next.apply(self.center);
        Self {
            center,
            zoom: self.zoom * next.zoom,
            rotation: self.rotation + next.rotation,
            translation: center - start,
        }
    }

    /// Returns the position to which the pinch takes a point of the content.
    pub fn apply(&self, pos: Pos2) -> Pos2 {
        self.center
            + self.zoom * (Rot2::from_angle(self.rotation) * (pos - self.center + self.translation))
    }
}
