//! Lays rows one after another.

use egui::{Pos2, Rect, Vec2};

use crate::sortable::geometry::Direction;

/// An item may stick out of a line by this much, which is less than egui rounds to.
pub const SLACK: f32 = 0.01;

/// The room that one dragged item leaves, and takes.
pub struct Hole {
    pub size: Vec2,
    /// The row before which it opens.
    pub opens: Option<usize>,
    /// The row whose place closes.
    pub closes: Option<usize>,
}

impl Hole {
    /// By how many times its size it has moved the rows, where `row` begins.
    pub fn shift_at(&self, row: usize) -> isize {
        let is_before = |other: Option<usize>| isize::from(other.is_some_and(|other| other < row));
        is_before(self.opens) - is_before(self.closes)
    }
}

#[derive(Clone, Copy)]
pub struct Flow {
    direction: Direction,
    room: Rect,
    spacing: Vec2,
    pub cursor: Pos2,
    /// The far corner of all that has been placed.
    pub end: Pos2,
}

impl Flow {
    pub fn new(direction: Direction, room: Rect, spacing: Vec2, cursor: Pos2) -> Self {
        Self { direction, room, spacing, cursor, end: room.min }
    }

    /// Where a row of this width goes.
    #[inline]
    pub fn next(&mut self, width: f32) -> Pos2 {
        if self.direction == Direction::Wrapping
            && self.cursor.x > self.room.left()
            && self.cursor.x + width > self.room.right() + SLACK
        {
            self.cursor = Pos2::new(self.room.left(), self.end.y + self.spacing.y);
        }
        self.cursor
    }

    pub fn leave_room(&mut self, size: Vec2) -> Rect {
        let room = Rect::from_min_size(self.next(size.x), size);
        // A gap makes a column longer, never wider.
        self.advance(if self.direction == Direction::Vertical { size * Vec2::Y } else { size });
        room
    }

    /// Passes the row that `next` gave the place of.
    #[inline]
    pub fn advance(&mut self, size: Vec2) {
        let axis = self.direction.axis();
        self.end = self.end.max(self.cursor + size);
        self.cursor[axis] += size[axis] + self.spacing[axis];
    }
}
