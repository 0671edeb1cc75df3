//! A drag from its start until now.

use egui::{Modifiers, Pos2, Rect, Vec2};

use crate::PointerId;

/// A whole drag, from its start until now. [`edit`](crate::TargetResponse::edit) hands it to your closure.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gesture {
    /// The point that was grabbed, in the target's layer. If the content has scrolled since, the
    /// point has gone along with it. After other code has written the state, it is the position
    /// that the drag had then.
    pub from: Pos2,
    /// The position to which that point has been dragged, within the target's axes, grid and
    /// bounds.
    pub to: Pos2,
    /// The modifier keys that are held now, or were at the release.
    pub modifiers: Modifiers,
    /// The pointer that drags.
    pub pointer: PointerId,
    /// Where the target's axes and bounds allow `to` to be.
    pub(super) room: Rect,
}

impl Gesture {
    /// Returns the whole distance that has been dragged so far.
    pub fn offset(&self) -> Vec2 {
        self.to - self.from
    }

    /// Returns the angle through which the pointer has gone around `center`, clockwise, in radians
    /// from -π to π.
    pub fn angle_around(&self, center: Pos2) -> f32 {
        egui::emath::normalized_angle((self.to - center).angle() - (self.from - center).angle())
    }
}
