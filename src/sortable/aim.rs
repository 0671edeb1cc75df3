//! Which gap between rows a pointer or an arrow key means.

use egui::{Pos2, Rect, Vec2};

use super::{Item, flow::Direction, rows::Rows};

/// A place among the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Aim {
    /// The row that follows it.
    pub gap: usize,
    /// In a tree, one gap serves every branch that ends at it.
    pub depth: usize,
    /// The folder at whose end it is, if it was meant as "into" rather than "between".
    pub into: Option<usize>,
}

/// Where the rows that were drawn lie, leaving aside any sliding, so that aiming does not feed on its own effect.
#[derive(Default)]
pub(super) struct Geometry {
    /// The row of the first rect.
    pub first: usize,
    pub rects: Vec<Rect>,
    pub direction: Direction,
    pub indent: f32,
}

impl Geometry {
    /// That of the nearest row that was drawn.
    pub fn rect(&self, row: usize) -> Option<Rect> {
        self.rects.get(row.saturating_sub(self.first)).or(self.rects.last()).copied()
    }

    /// The row at `pos` along the list, or the nearest that was drawn.
    pub fn row_at(&self, pos: Pos2) -> usize {
        let axis = self.direction.axis();
        let line = match self.direction {
            Direction::Wrapping => {
                let last = self.rects.partition_point(|rect| rect.top() <= pos.y).saturating_sub(1);
                self.line_of(last)
            }
            _ => 0..self.rects.len(),
        };
        let passed = self.rects[line.clone()].partition_point(|rect| rect.min[axis] <= pos[axis]);
        self.first + line.start + passed.saturating_sub(1)
    }

    /// The indices of the rects that share a line of a grid with this one.
    fn line_of(&self, index: usize) -> std::ops::Range<usize> {
        let top = self.rects.get(index).map_or(0.0, Rect::top);
        self.rects.partition_point(|rect| rect.top() < top)
            ..self.rects.partition_point(|rect| rect.top() <= top)
    }

    /// In a grid: the row in the line above or below.
    pub fn row_across(&self, row: usize, down: bool) -> Option<usize> {
        let line = self.line_of(row.min(self.rects.len().checked_sub(1)?));
        let other = self.rects.get(if down { line.end } else { line.start.checked_sub(1)? })?;
        Some(self.row_at(Pos2::new(self.rect(row)?.center().x, other.top())))
    }
}

impl Aim {
    pub fn before<T: Item>(row: usize, rows: &Rows<'_, T>) -> Self {
        Self { gap: row, depth: rows.depth(row), into: None }
    }

    fn inside<T: Item>(folder: Option<usize>, rows: &Rows<'_, T>) -> Self {
        folder.map_or(Self::before(rows.len(), rows), |row| Self {
            gap: row + 1,
            depth: rows.depth(row) + 1,
            into: folder,
        })
    }

    pub fn at<T: Item>(
        pos: Pos2,
        geometry: &Geometry,
        rows: &Rows<'_, T>,
        into_only: bool,
    ) -> Self {
        let row = geometry.row_at(pos);
        let Some(rect) = geometry.rect(row) else { return Self::before(rows.len(), rows) };
        let axis = geometry.direction.axis();
        let along = (pos[axis] - rect.min[axis]) / rect.size()[axis];
        let is_folder = rows.is_open(row).is_some();
        let is_below_all = row + 1 == rows.len()
            && pos.y > rect.bottom()
            && geometry.direction != Direction::Horizontal;
        if is_below_all {
            Self::before(rows.len(), rows)
        } else if into_only {
            Self::inside(if is_folder { Some(row) } else { rows.parent(row) }, rows)
        } else if is_folder && (0.25..=0.75).contains(&along) {
            Self::inside(Some(row), rows)
        } else if along < 0.5 {
            Self::before(row, rows)
        } else {
            // At the end of a branch, the further left the pointer, the further out the place.
            let deepest = rows.depth(row) + usize::from(rows.is_open(row) == Some(true));
            let pointed = ((pos.x - rect.left()) / geometry.indent) as usize;
            Self { gap: row + 1, depth: pointed.min(deepest).max(rows.depth(row + 1)), into: None }
        }
    }

    /// The row of the folder that it is in.
    pub fn parent<T: Item>(self, rows: &Rows<'_, T>) -> Option<usize> {
        self.into.or_else(|| {
            rows.lineage(self.gap.checked_sub(1)).find(|row| rows.depth(*row) < self.depth)
        })
    }

    /// Its index among the items of that folder.
    pub fn index<T: Item>(self, rows: &mut Rows<'_, T>) -> usize {
        if self.into.is_none() && self.gap < rows.len() && rows.depth(self.gap) == self.depth {
            rows.index_in_parent(self.gap)
        } else {
            let parent = self.parent(rows);
            rows.siblings(parent).len()
        }
    }

    /// The next place in the direction of an arrow key. `home` is the dragged row, if it leaves its place.
    pub fn step<T: Item>(
        self,
        arrow: Vec2,
        home: Option<usize>,
        geometry: &Geometry,
        rows: &Rows<'_, T>,
        into_only: bool,
    ) -> Option<Self> {
        let along = arrow[geometry.direction.axis()];
        let forward = arrow.x + arrow.y > 0.0;
        if into_only {
            let is_folder = |row: &usize| rows.is_open(*row).is_some();
            return match (along != 0.0, forward) {
                (true, true) => Some(Self::inside(
                    Some((self.into.map_or(0, |row| row + 1)..rows.len()).find(is_folder)?),
                    rows,
                )),
                (true, false) => Some(Self::inside((0..self.into?).rfind(is_folder), rows)),
                (false, true) => None,
                (false, false) => Some(Self::inside(rows.parent(self.into?), rows)),
            };
        }
        if rows.is_tree() && along == 0.0 {
            let above = self.gap.checked_sub(1)?;
            let depth = if forward { self.depth + 1 } else { self.depth.checked_sub(1)? };
            let deepest = rows.depth(above) + usize::from(rows.is_open(above).is_some());
            let into = Some(above)
                .filter(|_| depth > rows.depth(above) && rows.is_open(above) == Some(false));
            return (rows.depth(self.gap)..=deepest).contains(&depth).then_some(Self {
                gap: self.gap,
                depth,
                into,
            });
        }
        // Count the places as if the dragged row were gone, so that none comes twice.
        let place = self.gap - usize::from(home.is_some_and(|home| self.gap > home));
        let place = match (along != 0.0, forward) {
            (true, true) => place + 1,
            (true, false) => place.checked_sub(1)?,
            (false, _) if geometry.direction == Direction::Wrapping => {
                geometry.row_across(place, forward)?
            }
            (false, _) => return None,
        };
        let gap = place + usize::from(home.is_some_and(|home| place > home));
        (gap <= rows.len()).then(|| Self::before(gap, rows))
    }
}
