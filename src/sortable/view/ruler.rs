//! Which rows of a virtual collection are in sight, and where they lie.

use std::ops::Range;

use egui::{Context, Id, Pos2, Rangef, Rect, Vec2};

use super::flow::SLACK;
use crate::{
    ContextExt as _,
    sortable::{
        geometry::Direction,
        measured::Measured,
        model::Rows,
        options::{Heights, LayoutOptions},
    },
};

/// How the places of rows are known without drawing them.
#[derive(Clone, Copy)]
pub enum Spacing {
    /// They are not, so all rows are drawn.
    Unknown,
    /// Cells of one size, with the spacing after them, lie `per_line` abreast.
    Even { stride: Vec2, per_line: usize },
    /// The app tells the height of each row.
    Told,
    /// The sizes are learned as rows are drawn.
    Measured,
}

/// The rows that are drawn.
pub struct RowsInSight {
    pub rows: Range<usize>,
    /// The row that keeps its place, whatever the rows before it turn out to measure.
    pub anchor: Option<(usize, f64)>,
}

/// Works out places along a collection. Offsets are in `f64`, since a million rows outrun `f32`.
pub struct Ruler<'r> {
    pub spacing: Spacing,
    pub options: &'r LayoutOptions,
    pub room: Rect,
    /// The room between rows.
    pub gap: Vec2,
}

impl<'r> Ruler<'r> {
    /// `largest` is the size of the largest row that has been drawn so far.
    pub fn new(options: &'r LayoutOptions, room: Rect, gap: Vec2, largest: Vec2) -> Self {
        let height = match options.heights {
            Some(Heights::Same(height)) => Some(height),
            _ => None,
        };
        let even = |size: Vec2, per_line| Spacing::Even {
            stride: (size + gap).max(Vec2::splat(1.0)),
            per_line,
        };
        let cells = |size: Vec2| {
            even(
                size,
                (((room.width() + gap.x + SLACK) / (size.x + gap.x).max(1.0)) as usize)
                    .clamp(1, 1 << 24),
            )
        };
        let spacing = match (options.direction, options.width, height) {
            (Direction::Vertical, _, Some(height)) => even(Vec2::splat(height), 1),
            (Direction::Vertical, ..) if options.heights.is_some() => Spacing::Told,
            (Direction::Horizontal, Some(width), _) => even(Vec2::splat(width), 1),
            (Direction::Wrapping, Some(width), Some(height)) => cells(Vec2::new(width, height)),
            _ if !options.learns_sizes => Spacing::Unknown,
            (Direction::Wrapping, width, height) => {
                cells(Vec2::new(width.unwrap_or(largest.x), height.unwrap_or(largest.y)))
            }
            _ => Spacing::Measured,
        };
        Self { spacing, options, room, gap }
    }

    fn axis(&self) -> usize {
        self.options.direction.long_axis()
    }

    /// The height that the app has given to a row.
    #[inline]
    pub fn height(&self, rows: &mut Rows<'_>, row: usize) -> Option<f32> {
        match self.options.heights.as_ref()? {
            Heights::Same(height) => Some(*height),
            Heights::Each => Some(rows.reader.height(row)),
        }
    }

    fn stride(&self, rows: &mut Rows<'_>, row: usize) -> f64 {
        f64::from(self.height(rows, row).unwrap_or(0.0) + self.gap.y)
    }

    /// The position that lies `offset` along the collection.
    pub fn at(&self, offset: f64) -> Pos2 {
        let mut pos = self.room.min;
        pos[self.axis()] = (f64::from(pos[self.axis()]) + offset) as f32;
        pos
    }

    /// Where `row` begins.
    pub fn place(&self, rows: &mut Rows<'_>, measured: &Measured, row: usize) -> Pos2 {
        match self.spacing {
            Spacing::Unknown => self.room.min,
            Spacing::Even { stride, per_line } => {
                self.at((row / per_line) as f64 * f64::from(stride[self.axis()]))
                    + Vec2::X * (row % per_line) as f32 * stride.x
            }
            Spacing::Told => self.at((0..row).map(|row| self.stride(rows, row)).sum()),
            Spacing::Measured => self.at(measured.offset(row) - measured.drift),
        }
    }

    /// Where a virtual collection ends along its length.
    pub fn end(&self, rows: &mut Rows<'_>, measured: &Measured) -> Option<f32> {
        let (len, axis) = (rows.len(), self.axis());
        let end = match self.spacing {
            Spacing::Unknown => return None,
            Spacing::Even { per_line, .. } => {
                self.place(rows, measured, len.next_multiple_of(per_line))
            }
            Spacing::Told => self.place(rows, measured, len),
            // The room for a scroll must be there before it.
            Spacing::Measured => {
                self.at(measured.offset(len) - measured.drift + measured.scrolling.max(0.0))
            }
        };
        Some((end[axis] - self.gap[axis]).max(self.room.min[axis]))
    }

    /// The rows to draw so as to fill `sight`. Measured rows may turn out to need more, or fewer.
    pub fn window(
        &self,
        rows: &mut Rows<'_>,
        measured: &mut Measured,
        sight: Rangef,
    ) -> RowsInSight {
        let (len, start) = (rows.len(), f64::from(self.room.min[self.axis()]));
        let (from, to) = (f64::from(sight.min) - start, f64::from(sight.max) - start);
        let range = match self.spacing {
            Spacing::Unknown => 0..len,
            Spacing::Even { stride, per_line } => {
                let line = |offset: f64| (offset / f64::from(stride[self.axis()])) as usize;
                let last_line = len.saturating_sub(1) / per_line;
                line(from).min(last_line) * per_line
                    ..((line(to).min(last_line) + 1) * per_line).min(len)
            }
            Spacing::Told => {
                let (mut range, mut offset) = (0..0, 0.0);
                while range.end < len && (offset <= to || range.end == 0) {
                    range = if offset <= from { range.end } else { range.start }..range.end + 1;
                    offset += self.stride(rows, range.end - 1);
                }
                range
            }
            Spacing::Measured => return measured_window(rows, measured, from, to),
        };
        RowsInSight { rows: range, anchor: None }
    }

    /// After measured rows are drawn: adds to the drift what the rows before the anchor have
    /// changed.
    pub fn note_measured(
        &self,
        rows: &mut Rows<'_>,
        measured: &mut Measured,
        window: &RowsInSight,
        sight: Rangef,
    ) {
        measured.fix_estimate();
        if let Some((row, offset)) = window.anchor {
            measured.drift = measured.offset(row) - offset;
        }
        let first = measured
            .row_at(f64::from(sight.min) - f64::from(self.room.min[self.axis()]) + measured.drift);
        measured.anchor = rows.likely_id(first).map(|id| (first, id, measured.offset(first)));
    }

    /// Asks for a scroll that makes up for the drift, when that can do no harm or can wait no
    /// longer.
    ///
    /// A scroll ends the coasting after a swipe, and a held scroll bar would undo it.
    pub fn settle_drift(
        &self,
        ctx: &Context,
        collection: Id,
        measured: &mut Measured,
        sight: Rangef,
        is_still: bool,
    ) {
        if measured.drift.abs() < 0.01 {
            return;
        }
        let is_near_start = sight.min - self.room.min[self.axis()]
            < 2.0 * sight.span() + measured.drift.abs() as f32;
        let is_held = ctx.input(|input| input.pointer.any_down());
        if is_near_start || is_still && !is_held {
            let mut delta = Vec2::ZERO;
            // egui puts the content of a scroll area on whole pixels.
            delta[self.axis()] =
                (measured.drift as f32 * ctx.pixels_per_point()).round() / ctx.pixels_per_point();
            measured.scrolling = measured.drift;
            ctx.scroll_around(collection, delta);
        } else if !is_held {
            ctx.request_repaint();
        }
    }
}

/// The rows between the offsets `from` and `to`, and those just before that have yet to be
/// measured.
fn measured_window(
    rows: &mut Rows<'_>,
    measured: &mut Measured,
    from: f64,
    to: f64,
) -> RowsInSight {
    measured.drift -= std::mem::take(&mut measured.scrolling);
    // Rows may have come or gone before those in sight, which are to stay where they are.
    let old_anchor =
        measured.anchor.take().filter(|_| from > 0.0).and_then(|(hint, id, offset)| {
            let row = rows.search_id(hint, |own| own == id)?;
            measured.drift += measured.offset(row) - offset;
            Some(row)
        });
    let Some(last_row) = rows.len().checked_sub(1) else {
        return RowsInSight { rows: 0..0, anchor: None };
    };
    let in_sight = |measured: &Measured| {
        measured.row_at(from + measured.drift).min(last_row)
            ..measured.row_at(to + measured.drift).min(last_row) + 1
    };
    let mut range = in_sight(measured);
    let known = old_anchor
        .filter(|row| range.contains(row))
        .or_else(|| range.clone().find(|row| measured.get(*row).is_some()));
    if from <= 0.0 || known.is_none() {
        // Nothing in sight has a place to keep, or the first row must be at the start.
        measured.drift = 0.0;
        range = in_sight(measured);
    }
    let anchor = known.filter(|row| from > 0.0 && range.contains(row)).unwrap_or(range.start);
    let screen_before = measured.row_at(from + measured.drift - (to - from)).min(range.start);
    range.start = (screen_before..range.start)
        .find(|row| measured.get(*row).is_none())
        .unwrap_or(range.start);
    RowsInSight { rows: range, anchor: Some((anchor, measured.offset(anchor) - measured.drift)) }
}
