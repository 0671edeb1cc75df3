//! Limits on where a dragged target may go.

use egui::{Pos2, Rect, Vec2, Vec2b};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Constraint {
    pub axes: Vec2b,
    pub grid_origin: Pos2,
    /// Zero for no grid.
    pub grid_step: Vec2,
    pub bounds: Rect,
}

impl Constraint {
    pub const FREE: Self = Self {
        axes: Vec2b::TRUE,
        grid_origin: Pos2::ZERO,
        grid_step: Vec2::ZERO,
        bounds: Rect::EVERYTHING,
    };

    /// How far `wish` would take a target that began at `rect` beyond the bounds.
    pub fn past_bounds(&self, rect: Rect, wish: Vec2) -> Vec2 {
        let moved = rect.translate(wish);
        let past = (moved.max - self.bounds.max).max(Vec2::ZERO)
            + (moved.min - self.bounds.min).min(Vec2::ZERO);
        if past.is_finite() { past } else { Vec2::ZERO }
    }

    /// The least and the greatest offset of a target that began at `rect`.
    pub fn room(&self, rect: Rect) -> Rect {
        let mut room = Rect::ZERO;
        for axis in (0..2).filter(|&axis| self.axes[axis]) {
            room.min[axis] = self.bounds.min[axis] - rect.min[axis];
            room.max[axis] = self.bounds.max[axis] - rect.max[axis];
        }
        room
    }

    /// The allowed offset nearest to `wish`, for a target that began at `rect` and whose point
    /// `snapped` belongs on the grid.
    pub fn apply(&self, rect: Rect, snapped: Pos2, wish: Vec2) -> Vec2 {
        let (room, mut offset) = (self.room(rect), Vec2::ZERO);
        for axis in (0..2).filter(|&axis| self.axes[axis] && wish[axis].is_finite()) {
            let (least, most) = (room.min[axis], room.max[axis]);
            let inside = |offset: f32| offset.min(most).max(least);
            offset[axis] = inside(wish[axis]);

            let step = self.grid_step[axis];
            if step > 0.0 && step.is_finite() {
                let start = snapped[axis] - self.grid_origin[axis];
                let on_grid = ((start + offset[axis]) / step).round() * step - start;
                // Step back rather than leave the grid at a bound.
                let back = f32::from(on_grid < least) - f32::from(on_grid > most);
                offset[axis] = inside(on_grid + back * step);
            }
        }
        if offset.is_finite() { offset } else { Vec2::ZERO }
    }
}
