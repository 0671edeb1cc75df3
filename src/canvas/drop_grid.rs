//! A zone that is divided into cells, on which items of several cells are dropped.

use std::{any::Any, sync::Arc};

use egui::{
    Context, LayerId, Pos2, Rangef, Rect, Ui, Vec2,
    emath::{RectTransform, TSTransform},
    mutex::Mutex,
};

use super::per_drag;
use crate::{ContextExt as _, Drag, DropSlot, Outcome, PointerId, TargetResponse, api::take_arrow};

/// A column and a row, or a number of columns and of rows.
type Cells = [usize; 2];

/// Divides a zone into equal cells, for an inventory, a calendar or a game board.
///
/// An item covers one or more cells, and you say where it fits. It is refused everywhere else. The
/// arrow keys step a lifted item to the next place where it fits.
///
/// An item lands on the cells nearest to where its preview is. Move it when its place
/// [`is_dropped`](GridPlace::is_dropped), and not when its source hears of a drop: a place that is
/// filled in the very pass of the release takes no item, but the source has been told by then.
///
/// Make the items in the grid children of its zone, or they
/// hide it from drags. The [shapes](crate::ResponseExt::track_shapes) of a tracked canvas are its
/// children already, and a widget needs [`Target::parent`](crate::Target::parent).
///
/// ```
/// # use egui_pointer::{DropGrid, prelude::*};
/// # let is_free = |_: [usize; 2], _: [usize; 2]| true;
/// struct Loot { size: [usize; 2] }
///
/// # egui::__run_test_ui(|ui| {
/// let bag = ui.allocate_response(egui::vec2(320.0, 200.0), egui::Sense::hover()).track(Target::new("bag"));
/// let grid = DropGrid::new(ui, &bag, [8, 5]);
/// for place in grid.take(|loot: &Loot| loot.size, |loot, cell| is_free(cell, loot.size)) {
///     let color = if place.fits { egui::Color32::GREEN } else { egui::Color32::RED };
///     ui.painter().rect_filled(place.rect, 2.0, color.gamma_multiply(0.3));
///     if place.is_dropped {
///         println!("put it at {:?}", place.cell);
///     }
/// }
/// # });
/// ```
#[derive(Clone, Debug)]
#[must_use = "a grid takes nothing until `take` or `take_items` is called"]
pub struct DropGrid {
    ctx: Context,
    layer: LayerId,
    clip: Rect,
    pub(crate) zone: TargetResponse,
    cells: Cells,
}

/// The place in a [`DropGrid`] that a drag is over, or was dropped on in this pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridPlace<P> {
    /// The payload that the drag carries.
    pub payload: P,
    /// The column and the row of the item's top left cell, counted from 0.
    pub cell: [usize; 2],
    /// The rect of all the cells that the item would cover. Paint a ghost of the item here.
    pub rect: Rect,
    /// Whether the item fits there.
    pub fits: bool,
    /// Whether the item has been dropped there in this pass. It then fits.
    pub is_dropped: bool,
}

impl DropGrid {
    /// Divides the rect of `zone` into this many columns and rows. `ui` must be in the zone's
    /// layer.
    pub fn new(ui: &Ui, zone: &TargetResponse, cells: [usize; 2]) -> Self {
        Self {
            ctx: ui.ctx().clone(),
            layer: ui.layer_id(),
            clip: ui.clip_rect(),
            zone: zone.clone(),
            cells,
        }
    }

    /// Returns the rect of `span` columns and rows, of which `cell` is the top left one.
    pub fn rect(&self, cell: [usize; 2], span: [usize; 2]) -> Rect {
        let [x, y] = [0, 1].map(|axis| {
            Rangef::new(
                self.edge(axis, cell[axis]),
                self.edge(axis, cell[axis].saturating_add(span[axis])),
            )
        });
        Rect::from_x_y_ranges(x, y)
    }

    /// Makes the grid a drop zone for payloads of type `T`, and returns the place of each such drag
    /// that is over it.
    ///
    /// `span` returns how many columns and rows an item covers. `fits` says whether the item may
    /// lie with its top left corner in a cell, and is asked only about places that are wholly
    /// inside the grid. During a drag it is called for every cell in sight, in every pass.
    #[must_use = "a drop is lost unless its place is used"]
    pub fn take<T: Any + Send + Sync>(
        &self,
        span: impl Fn(&T) -> [usize; 2],
        fits: impl Fn(&T, [usize; 2]) -> bool,
    ) -> Vec<GridPlace<Arc<T>>> {
        self.zone.offer(|_: &T| true);
        self.follow(Drag::payload, |payload| span(payload), |payload, cell| fits(payload, cell))
    }

    /// Follows each drag for which `payload_of` returns something. The zone must accept those.
    pub(crate) fn follow<P>(
        &self,
        payload_of: impl Fn(&Drag) -> Option<P>,
        span: impl Fn(&P) -> Cells,
        fits: impl Fn(&P, Cells) -> bool,
    ) -> Vec<GridPlace<P>> {
        let mut places = Vec::new();
        self.ctx.for_each_drag(|drag, _| {
            let Some(payload) = payload_of(drag) else { return };
            let span = span(&payload).map(|cells| cells.max(1));
            let item = GridItem { grid: self, drag, span, fits: &|cell| fits(&payload, cell) };
            let is_keyboard = drag.pointer == PointerId::Keyboard;
            let cell = if is_keyboard { item.follow_keys() } else { item.follow_pointer() };
            let is_dropped = drag.outcome == Some(Outcome::Dropped(Some(self.zone.id)));
            // The data may have changed since the pass that the drop was judged by.
            let Some((cell, fits)) = cell.map(|cell| (cell, item.fits_at(cell))) else { return };
            // Two fingers can drop in one pass, and the app has judged each place without the other
            // item.
            let rect = self.rect(cell, span);
            let is_taken =
                |other: &GridPlace<P>| other.is_dropped && other.rect.intersect(rect).is_positive();
            if drag.outcome.is_none() || is_dropped && fits && !places.iter().any(is_taken) {
                places.push(GridPlace { payload, cell, rect, fits, is_dropped });
            }
        });
        places
    }

    fn to_window(&self) -> TSTransform {
        self.ctx.layer_transform_to_global(self.layer).unwrap_or_default()
    }

    /// Where a column or a row begins.
    fn edge(&self, axis: usize, index: usize) -> f32 {
        let Rect { min, max } = self.zone.rect;
        min[axis] + (max[axis] - min[axis]) * index as f32 / self.cells[axis].max(1) as f32
    }

    /// The cell that holds `pos` if all cells are moved by `aside`, or else the nearest.
    fn cell_at(&self, pos: Pos2, aside: Vec2) -> Cells {
        [0, 1].map(|axis| {
            let share = (pos - aside - self.zone.rect.min)[axis] / self.zone.rect.size()[axis];
            let last = self.cells[axis].saturating_sub(1);
            let guess = ((share * self.cells[axis] as f32) as usize).min(last);
            // Rounding must not put a position on the other side of an edge than the rects do.
            let around = guess.saturating_sub(1)..=guess.saturating_add(1).min(last);
            around
                .rev()
                .find(|index| self.edge(axis, *index) + aside[axis] <= pos[axis])
                .unwrap_or(0)
        })
    }

    /// The cells that are in sight if all are moved by `aside`, row by row.
    fn cells_in_sight(&self, aside: Vec2) -> impl Iterator<Item = Cells> {
        let [first, last] = [self.clip.min, self.clip.max].map(|pos| self.cell_at(pos, aside));
        (first[1]..=last[1])
            .flat_map(move |row| (first[0]..=last[0]).map(move |column| [column, row]))
    }
}

/// One dragged item in one grid.
struct GridItem<'a> {
    grid: &'a DropGrid,
    drag: &'a Drag,
    span: Cells,
    fits: &'a dyn Fn(Cells) -> bool,
}

impl GridItem<'_> {
    fn fits_at(&self, cell: Cells) -> bool {
        let is_inside =
            |axis: usize| cell[axis].saturating_add(self.span[axis]) <= self.grid.cells[axis];
        is_inside(0) && is_inside(1) && (self.fits)(cell)
    }

    /// The item's top left cell, while the part by which it is held lies in `held`.
    fn corner(&self, held: Cells, grabbed: Cells) -> Cells {
        [0, 1].map(|axis| {
            let last = self.grid.cells[axis].saturating_sub(self.span[axis]);
            held[axis].saturating_sub(grabbed[axis]).min(last)
        })
    }

    /// Which of its own cells the item is held by, and how far the pointer is from the middle of
    /// that.
    ///
    /// An item that is not drawn over its cells, such as a row of a list, has no such middle. It
    /// goes by the pointer alone.
    fn grab(&self) -> (Cells, Vec2) {
        let (cell, size) = (self.grid.rect([0, 0], [1, 1]).size(), self.drag.source_rect.size());
        let (mut grabbed, mut aside) = ([0; 2], Vec2::ZERO);
        for axis in 0..2 {
            let (span, offset) = (self.span[axis] as f32, self.drag.grab_offset[axis]);
            let slack = span * cell[axis] - size[axis];
            let covers_its_cells = slack.abs() < cell[axis] / 2.0;
            let cells = if covers_its_cells {
                (offset + slack / 2.0) / cell[axis]
            } else {
                offset / size[axis] * span.min((size[axis] / cell[axis]).ceil())
            };
            grabbed[axis] = (cells as usize).min(self.span[axis] - 1);
            if covers_its_cells {
                aside[axis] = (cells - grabbed[axis] as f32 - 0.5) * cell[axis];
            }
        }
        (grabbed, aside)
    }

    /// The pointer's position in the window, if that is the zone's window.
    fn pos(&self) -> Option<Pos2> {
        self.drag.pos.filter(|_| self.drag.viewport == self.grid.ctx.viewport_id())
    }

    /// Refuses the cells in which the pointer would put the item where it does not fit. Returns the
    /// item's cell, if it is over the grid.
    fn follow_pointer(&self) -> Option<Cells> {
        let Self { grid, drag, .. } = *self;
        let (grabbed, aside) = self.grab();
        for held in
            grid.cells_in_sight(aside).filter(|held| !self.fits_at(self.corner(*held, grabbed)))
        {
            let mut part = grid.rect(held, [1, 1]).translate(aside);
            // The outer cells reach beyond the grid, as a zone's margin does.
            for (axis, index) in held.into_iter().enumerate() {
                let is_last = index + 1 >= grid.cells[axis];
                part.min[axis] = if index == 0 { f32::NEG_INFINITY } else { part.min[axis] };
                part.max[axis] = if is_last { f32::INFINITY } else { part.max[axis].next_down() };
            }
            grid.zone.refuse_in(drag, part);
        }
        let is_over = drag.over == Some(grid.zone.id);
        let Some(pos) = self.pos().map(|pos| grid.to_window().inverse() * pos) else {
            // Files from the desktop may have no position.
            return is_over.then(|| self.nearest_fit([0, 0]).unwrap_or_default());
        };
        let is_refused = grid.zone.refused() && grid.zone.rect.contains(pos);
        (is_over || is_refused).then(|| self.corner(grid.cell_at(pos, aside), grabbed))
    }

    /// The place that is nearest to `cell`, of those at which the item fits.
    fn nearest_fit(&self, cell: Cells) -> Option<Cells> {
        if self.fits_at(cell) {
            return Some(cell);
        }
        self.nearest_fit_among(cell, |_| true)
    }

    fn nearest_fit_among(&self, cell: Cells, is_wanted: impl Fn(Cells) -> bool) -> Option<Cells> {
        let corner = |cell| self.grid.rect(cell, [0, 0]).min;
        let distance = |other: &Cells| corner(*other).distance_sq(corner(cell));
        let [columns, rows] = self.grid.cells;
        let all = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        all.filter(|other| is_wanted(*other) && self.fits_at(*other))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The next place from `cell` in the direction of `arrow` at which the item fits. If none lies
    /// straight ahead, it is the nearest on that side.
    fn step(&self, cell: Cells, arrow: Vec2) -> Option<Cells> {
        let next = |cell: &Cells| {
            let [column, row] = [0, 1].map(|axis| {
                cell[axis]
                    .checked_add_signed(arrow[axis] as isize)
                    .filter(|index| *index < self.grid.cells[axis])
            });
            Some([column?, row?])
        };
        let is_ahead = |other: Cells| {
            (0..2).any(|axis| (other[axis] as f32 - cell[axis] as f32) * arrow[axis] > 0.0)
        };
        let straight = std::iter::successors(next(&cell), next).find(|cell| self.fits_at(*cell));
        straight.or_else(|| self.nearest_fit_among(cell, is_ahead))
    }

    /// Takes the arrow keys that stay within the grid. Returns the item's cell, if it is over the
    /// grid.
    fn follow_keys(&self) -> Option<Cells> {
        let Self { grid, drag, .. } = *self;
        let ctx = &grid.ctx;
        // The keyboard is at a place in the zone as that lay in the last pass. It may have scrolled
        // since.
        let pos =
            RectTransform::from_to(ctx.target_rect(grid.zone.id)?, grid.zone.rect) * self.pos()?;
        // It holds an item by its top left corner, which may lie a little off its cell.
        let under = grid.cell_at(pos, -grid.rect([0, 0], [1, 1]).size() / 2.0);
        let Some(mut cell) = self.nearest_fit(under) else {
            grid.zone.refuse_in(drag, Rect::EVERYTHING);
            return None;
        };
        if drag.over != Some(grid.zone.id) {
            return None;
        }
        // An arrow that leads out of the grid is left to take the drag to the next zone, with all
        // after it.
        while drag.outcome.is_none()
            && let Some(next) = take_arrow(ctx, |arrow| self.step(cell, arrow))
        {
            cell = next;
        }
        let corner = grid.rect(cell, [0, 0]).min;
        let reported = per_drag::get_or(ctx, drag.id, grid.zone.id, || Mutex::new(None));
        let is_news = reported.lock().replace(cell) != Some(cell) || corner.distance(pos) > 0.5;
        if drag.outcome.is_none() && is_news {
            let [columns, rows] = grid.cells;
            let position = (
                cell[1].saturating_mul(columns).saturating_add(cell[0] + 1),
                columns.saturating_mul(rows),
            );
            ctx.set_drop_slot(drag.id, DropSlot { corner: grid.to_window() * corner, position });
        }
        Some(cell)
    }
}
