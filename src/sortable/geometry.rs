//! Where the rows of a collection lie.
//!
//! All of it is in *flow space*: the coordinates of the `Ui`, mirrored so that rows always follow
//! each other rightward or downward.

use std::ops::Range;

use egui::{Pos2, Rect, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    #[default]
    Vertical,
    Horizontal,
    Wrapping,
}

impl Direction {
    /// The axis along which a row follows the one before.
    #[inline]
    pub fn axis(self) -> usize {
        usize::from(self == Self::Vertical)
    }

    /// The axis along which the collection grows with more rows.
    #[inline]
    pub fn long_axis(self) -> usize {
        usize::from(self != Self::Horizontal)
    }
}

/// Converts between the coordinates of a `Ui` and flow space, in either direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mirror {
    pub x: bool,
    pub y: bool,
}

impl Mirror {
    #[inline]
    pub fn vec(self, vec: Vec2) -> Vec2 {
        Vec2::new(if self.x { -vec.x } else { vec.x }, if self.y { -vec.y } else { vec.y })
    }

    #[inline]
    pub fn pos(self, pos: Pos2) -> Pos2 {
        self.vec(pos.to_vec2()).to_pos2()
    }

    #[inline]
    pub fn rect(self, mut rect: Rect) -> Rect {
        if self.x {
            (rect.min.x, rect.max.x) = (-rect.max.x, -rect.min.x);
        }
        if self.y {
            (rect.min.y, rect.max.y) = (-rect.max.y, -rect.min.y);
        }
        rect
    }
}

/// A row that was drawn and takes room.
#[derive(Clone, Copy, Debug)]
pub struct DrawnRow {
    pub row: usize,
    /// Its place without any sliding, so that the choice of a slot does not feed on its own effect.
    pub rect: Rect,
    /// The size of what the app drew. The width is infinite if that took all the room that it got.
    pub content: Vec2,
    /// Whether a drag can drop into its item.
    pub takes_drops: bool,
}

#[derive(Default)]
pub struct Geometry {
    pub direction: Direction,
    pub mirror: Mirror,
    /// The rows that were drawn, whether or not they take room.
    pub range: Range<usize>,
    /// Those of them that take room, in order.
    pub rows: Vec<DrawnRow>,
    /// How far a tree's rows move in for each level.
    pub indent: f32,
    /// For a grid of equal cells: how many a line has.
    pub columns: Option<usize>,
    /// The part of the `Ui` that is in sight.
    pub clip: Option<Rect>,
}

impl Geometry {
    pub fn get(&self, row: usize) -> Option<&DrawnRow> {
        self.rows.get(self.rows.binary_search_by_key(&row, |drawn| drawn.row).ok()?)
    }

    /// The first drawn row from `row` on, or else the last.
    pub fn nearest(&self, row: usize) -> Option<&DrawnRow> {
        self.rows.get(self.rows.partition_point(|drawn| drawn.row < row)).or(self.rows.last())
    }

    /// Whether the app drew nothing for this row, as a filter does.
    pub fn is_hidden(&self, row: usize) -> bool {
        self.range.contains(&row) && self.get(row).is_none()
    }

    /// The first row from `row` on that is not hidden. It may be past the end.
    pub fn next_shown(&self, row: usize) -> usize {
        if !self.range.contains(&row) {
            return row;
        }
        self.nearest(row)
            .map(|drawn| drawn.row)
            .filter(|next| *next >= row)
            .unwrap_or(self.range.end)
    }

    /// The last row before `row` that is not hidden.
    pub fn previous_shown(&self, row: usize) -> Option<usize> {
        (0..row).rev().find(|row| !self.is_hidden(*row))
    }

    /// The index in `rows` of the row at `pos`, or of the nearest.
    pub fn index_at(&self, pos: Pos2) -> Option<usize> {
        let axis = self.direction.axis();
        let line = self.line_of(
            self.rows.partition_point(|drawn| drawn.rect.top() <= pos.y).saturating_sub(1),
        );
        let passed =
            self.rows[line.clone()].partition_point(|drawn| drawn.rect.min[axis] <= pos[axis]);
        (!line.is_empty()).then(|| line.start + passed.saturating_sub(1))
    }

    pub fn row_at(&self, pos: Pos2) -> Option<usize> {
        self.index_at(pos).map(|index| self.rows[index].row)
    }

    /// The indices in `rows` of the line of a grid that holds `index`. A list is all one line.
    pub fn line_of(&self, index: usize) -> Range<usize> {
        match self.rows.get(index).filter(|_| self.direction == Direction::Wrapping) {
            Some(DrawnRow { rect, .. }) => {
                self.rows.partition_point(|drawn| drawn.rect.top() < rect.top())
                    ..self.rows.partition_point(|drawn| drawn.rect.top() <= rect.top())
            }
            None => 0..self.rows.len(),
        }
    }

    /// In a grid of `len` rows: the row in the line below or above that of `row`.
    pub fn row_across(&self, row: usize, is_down: bool, len: usize) -> Option<usize> {
        let row = row.min(len.checked_sub(1)?);
        if let Some(columns) = self.columns {
            let has_line_below = row / columns < (len - 1) / columns;
            return if is_down {
                has_line_below.then(|| (row + columns).min(len - 1))
            } else {
                row.checked_sub(columns)
            };
        }
        let own = self.nearest(row)?;
        let line = self.line_of(self.rows.partition_point(|drawn| drawn.row < own.row));
        let other = self.rows.get(if is_down { line.end } else { line.start.checked_sub(1)? })?;
        self.row_at(Pos2::new(own.rect.center().x, other.rect.top()))
    }

    /// The indices in `rows` of those that lie in sight along the collection.
    pub fn in_sight(&self) -> Range<usize> {
        let (axis, clip) = (self.direction.long_axis(), self.clip.unwrap_or(Rect::EVERYTHING));
        let first = self
            .rows
            .partition_point(|drawn| drawn.rect.min[axis] <= clip.min[axis])
            .saturating_sub(1);
        let first =
            if self.direction == Direction::Wrapping { self.line_of(first).start } else { first };
        first..self.rows.partition_point(|drawn| drawn.rect.min[axis] <= clip.max[axis]).max(first)
    }

    /// The rows that a rubber band touches. `ends` are the rows nearest to its two corners.
    ///
    /// Rows that are out of sight have no rect, but lie between those two.
    pub fn rows_in(&self, band: Rect, ends: [usize; 2], len: usize) -> Vec<usize> {
        let (first, last, axis) =
            (ends[0].min(ends[1]), ends[0].max(ends[1]), self.direction.axis());
        let overlaps =
            |rect: Rect| rect.min[axis] <= band.max[axis] && band.min[axis] <= rect.max[axis];
        let rows = match (self.direction, self.columns) {
            (Direction::Wrapping, None) => self.range.clone(),
            (Direction::Wrapping, Some(columns)) => {
                first - first % columns..(last - last % columns + columns).min(len)
            }
            _ => first..(last + 1).min(len),
        };
        let touches = |row: &usize| match (self.get(*row), self.columns) {
            (Some(drawn), _) if self.direction == Direction::Wrapping => {
                drawn.rect.intersects(band)
            }
            (Some(drawn), _) => overlaps(drawn.rect),
            (None, Some(columns)) => {
                self.rows.get(row % columns).is_some_and(|above| overlaps(above.rect))
            }
            (None, None) => !self.range.contains(row),
        };
        rows.filter(touches).collect()
    }
}

#[cfg(test)]
impl Geometry {
    /// Rows of 100 by 20 points, `per_line` to a line. Those in `hidden` take no room.
    pub fn regular(outline: &super::model::Outline, per_line: usize, hidden: &[usize]) -> Self {
        let shown = (0..outline.len()).filter(|row| !hidden.contains(row)).enumerate();
        let rows = shown.map(|(cell, row)| {
            let corner =
                Pos2::new((cell % per_line) as f32 * 100.0, (cell / per_line) as f32 * 20.0);
            let size = Vec2::new(100.0, 20.0);
            DrawnRow {
                row,
                rect: Rect::from_min_size(corner, size),
                content: size,
                takes_drops: outline.is_open(row).is_some(),
            }
        });
        let direction = if per_line > 1 { Direction::Wrapping } else { Direction::Vertical };
        Self {
            direction,
            range: 0..outline.len(),
            rows: rows.collect(),
            indent: 10.0,
            ..Self::default()
        }
    }
}
