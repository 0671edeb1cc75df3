//! Lays out the rows of a list, a grid or a tree.
//!
//! A drag never changes the places that the rows take in the layout. They are only drawn away from
//! them, by the difference between two flows: one as the data is, one as it would be after the
//! drop.

use egui::{
    Direction as UiDirection, Pos2, Rangef, Rect, Ui, UiBuilder, Vec2, emath::GuiRounding as _,
    vec2,
};
use smallvec::SmallVec;

use super::{
    flow::{Flow, Hole},
    free_room::{ContainerBounds, end_at_next_widgets},
    row_painter::{RowPainter, RowPlace, row_layout, start_layout},
    ruler::{RowsInSight, Ruler, Spacing},
};
use crate::sortable::{
    collection::{AnyResponse, Collection, Placement, RowLoop, RowPlan, Showing},
    geometry::{Direction, DrawnRow, Geometry, Mirror},
    group::LayoutMemory,
    indicator::Indicator,
    navigation::SelectionMode,
    options::{Heights, LayoutOptions},
};

/// How much of a dragged row still shows in its old place.
const GHOST: f32 = 0.3;

/// The room that a collection has, in flow space.
#[derive(Clone, Copy)]
struct Space {
    mirror: Mirror,
    room: Rect,
    /// How far the rows of a vertical collection reach.
    right: f32,
    /// Whether the collection takes all the width up to there.
    fills: bool,
    /// Where across the room the rows of a horizontal collection lie, from 0 to 1.
    align: f32,
}

pub fn show_list(showing: Showing<'_>, ui: &mut Ui) -> AnyResponse {
    let options = &showing.options;
    let direction =
        if options.tree.is_tree { Direction::Vertical } else { options.layout.direction };
    let (mut collection, outer) = (Collection::begin(showing, ui, direction, true), *ui.layout());
    let mirror =
        Mirror { x: outer.prefer_right_to_left(), y: outer.main_dir == UiDirection::BottomUp };
    let (room, clip) = (mirror.rect(ui.available_rect_before_wrap()), mirror.rect(ui.clip_rect()));
    let ContainerBounds { bounds, is_shared } = ContainerBounds::of(ui, mirror);
    let fills = !is_shared
        && direction == Direction::Vertical
        && !ui.is_sizing_pass()
        && collection.layout.width.is_none();
    let limit = match (fills, is_shared) {
        (true, _) => clip.right(),
        (false, true) if bounds.right().is_finite() => bounds.right(),
        (false, _) => room.left(),
    };
    let right = room.right().min(limit).max(room.left());
    let is_aligned =
        direction == Direction::Horizontal && outer.is_horizontal() && room.height().is_finite();
    let align = if is_aligned { outer.cross_align.to_factor() } else { 0.0 };
    let space = Space {
        mirror,
        room,
        right: if right.is_finite() { right.floor_ui() } else { room.left() },
        fills,
        align,
    };
    collection.memory.geometry.mirror = mirror;

    let scope = ui.scope_builder(
        UiBuilder::new().max_rect(mirror.rect(room)).layout(start_layout(mirror)),
        |ui| {
            let layout =
                row_layout(outer, direction, mirror, collection.row_loop.rows.outline().is_tree());
            let mut end = lay_out(&mut collection, ui, space, layout);
            if fills {
                end.x = end.x.max(space.right);
            }
            // An empty list needs some room to be dropped in.
            if collection.memory.geometry.rows.is_empty() {
                end = end.max(room.min + ui.spacing().interact_size);
            }
            ui.expand_to_include_rect(mirror.rect(Rect::from_min_max(room.min, end)));
        },
    );

    let mut content = mirror.rect(scope.response.rect);
    if direction == Direction::Vertical {
        content.max.x = content.max.x.max(space.right);
    }
    let mut area = content;
    if collection.needs_free_room() {
        area.max = area.max.max(room.intersect(clip).intersect(bounds).max);
        if collection.is_nested() || direction == Direction::Horizontal {
            area.max.y = content.max.y;
        }
        area = end_at_next_widgets(
            ui,
            &scope.response,
            &mut collection.memory.layout,
            mirror,
            content,
            area,
        );
    }
    collection.end(&Placement {
        scope: &scope.response,
        painter: ui.painter(),
        style: ui.style(),
        content,
        area,
    })
}

/// The room that a dragged item takes in a collection. `dragged` is its size and the direction of
/// its own.
fn gap_size(
    dragged: (Vec2, Option<Direction>),
    options: &LayoutOptions,
    space: Space,
    usual: Vec2,
) -> Vec2 {
    let (mut size, from) = dragged;
    // What stretched to the width of a column would not do so here.
    if options.direction != Direction::Vertical
        && from != Some(options.direction)
        && size.x >= space.room.width()
        || size.x.is_infinite()
    {
        size.x = usual.x;
    }
    size = options.gap_size.unwrap_or(if size.min_elem() > 0.0 { size } else { usual });
    if let Some(Heights::Same(height)) =
        options.heights.as_ref().filter(|_| options.gap_size.is_none())
    {
        size.y = *height;
    }
    let column = (options.direction == Direction::Vertical)
        .then(|| (space.right - space.room.left()).max(usual.x));
    vec2(options.width.filter(|_| options.gap_size.is_none()).or(column).unwrap_or(size.x), size.y)
}

/// Draws the rows, and returns the far corner of the room that they take.
fn lay_out(
    collection: &mut Collection<'_>,
    ui: &mut Ui,
    space: Space,
    layout: egui::Layout,
) -> Pos2 {
    let (direction, gap) = (collection.layout.direction, ui.spacing().item_spacing);
    let axis = direction.long_axis();
    let opens_gaps =
        !collection.row_loop.effects.is_empty() && !collection.row_loop.style.shows_line;
    let usual = collection
        .memory
        .layout
        .last_size
        .filter(|size| size.is_finite())
        .unwrap_or(ui.spacing().interact_size);
    let holes = collection.row_loop.effects.iter().map(|effect| Hole {
        size: gap_size(effect.size, &collection.layout, space, usual),
        opens: effect.gap.map(|gap| gap.row).filter(|_| opens_gaps),
        closes: effect.vacated.filter(|_| opens_gaps),
    });
    let holes: SmallVec<[Hole; 2]> = holes.collect();
    // Rows can slide into sight from as far as the gaps are large, and the keyboard steps one
    // further.
    let clip = space.mirror.rect(ui.clip_rect());
    let sight = clip.expand(holes.iter().map(|hole| hole.size[axis] + gap[axis]).sum::<f32>());
    let along = |rect: Rect| Rangef::new(rect.min[axis], rect.max[axis]);

    let Collection { row_loop, memory, layout: options, .. } = collection;
    let largest = memory.layout.largest;
    let mut window = Ruler::new(options, space.room, gap, largest).window(
        &mut row_loop.rows,
        &mut memory.layout.measured,
        along(sight),
    );
    if options.learns_sizes && direction == Direction::Wrapping && largest == Vec2::ZERO {
        // The first cell tells how large they are.
        window.rows = 0..row_loop.rows.len().min(1);
    }
    let far_stop = collection.place_stop(&window.rows);

    let Collection {
        row_loop,
        memory,
        layout: options,
        look,
        gliding,
        selection_mode,
        dropping,
        ..
    } = collection;
    let is_tree = row_loop.rows.outline().is_tree();
    let has_drag = !row_loop.effects.is_empty() || !gliding.is_empty();
    let mut rows = RowPlacer {
        ruler: Ruler::new(options, space.room, gap, largest),
        painter: RowPainter {
            look,
            mirror: space.mirror,
            direction,
            layout,
            room: space.room,
            reach: space.right - space.room.left(),
            indent: is_tree.then_some(memory.geometry.indent),
            has_backgrounds: *selection_mode != SelectionMode::None
                || is_tree
                || row_loop.has_selection,
        },
        is_sliding: memory.layout.slides.begin(ui.time(), ui.style().animation_time, has_drag),
        has_folders: dropping.has_folders,
        memory: &mut memory.layout,
        geometry: &mut memory.geometry,
        row_loop,
        gliding,
        holes: &holes,
        space,
        sight,
    };
    let end = rows.show_all(ui, &window, opens_gaps);
    if let Some(row) = far_stop.filter(|row| !rows.geometry.range.contains(row)) {
        rows.show_far(ui, row);
    }
    rows.finish(ui, &window, along(clip), end)
}

/// Whether egui's rounding would leave `pos` as it is. Asking is much quicker than rounding.
#[inline]
fn is_on_grid(pos: Pos2) -> bool {
    let steps = pos.to_vec2() / egui::emath::GUI_ROUNDING;
    steps == vec2(steps.x as i32 as f32, steps.y as i32 as f32)
}

/// The rows of one pass, while they are being placed.
struct RowPlacer<'r, 'a> {
    row_loop: &'r mut RowLoop<'a>,
    ruler: Ruler<'r>,
    painter: RowPainter<'r, 'a>,
    memory: &'r mut LayoutMemory,
    geometry: &'r mut Geometry,
    has_folders: bool,
    gliding: &'r [egui::Id],
    holes: &'r [Hole],
    space: Space,
    sight: Rect,
    /// Whether rows may be away from their places.
    is_sliding: bool,
}

impl RowPlacer<'_, '_> {
    /// The flow as the data is, and as it would be after the drop, each at the row `first`.
    fn flows(&mut self, first: usize) -> (Flow, Flow) {
        let (rows, ruler, axis) =
            (&mut self.row_loop.rows, &self.ruler, self.painter.direction.axis());
        let flow_at =
            |cursor| Flow::new(self.painter.direction, self.space.room, ruler.gap, cursor);
        let flow = flow_at(ruler.place(rows, &self.memory.measured, first));
        let mut after_drop = flow;
        if self.painter.direction == Direction::Wrapping {
            let cell = first
                .saturating_add_signed(self.holes.iter().map(|hole| hole.shift_at(first)).sum());
            after_drop = flow_at(ruler.place(rows, &self.memory.measured, cell));
        } else {
            after_drop.cursor[axis] += self
                .holes
                .iter()
                .map(|hole| hole.shift_at(first) as f32 * (hole.size[axis] + ruler.gap[axis]))
                .sum::<f32>();
        }
        (flow, after_drop)
    }

    /// The size that the cell of `row` has whatever is drawn in it, along each axis.
    #[inline]
    fn fixed_size(&mut self, row: usize) -> (Option<f32>, Option<f32>) {
        (self.ruler.options.width, self.ruler.height(&mut self.row_loop.rows, row))
    }

    /// Draws the rows of `window`, and returns the far corner of their places.
    fn show_all(&mut self, ui: &mut Ui, window: &RowsInSight, opens_gaps: bool) -> Pos2 {
        let (direction, spacing) = (self.painter.direction, self.ruler.spacing);
        let (axis, is_measured) = (direction.axis(), matches!(spacing, Spacing::Measured));
        let cell = match spacing {
            Spacing::Even { stride, per_line } if direction == Direction::Wrapping => {
                self.geometry.columns = Some(per_line);
                Some(stride - self.ruler.gap)
            }
            _ => None,
        };
        // A row must be wrapped or aligned before it is drawn, so that goes by its size in the last
        // pass.
        let needs_sizes =
            direction == Direction::Wrapping && cell.is_none() || self.space.align > 0.0;
        self.memory.sizes.swap(0, 1);
        self.memory.sizes[0].clear();
        let (mut flow, mut after_drop) = self.flows(window.rows.start);
        let (mut row, mut last_size) = (window.rows.start, Vec2::ZERO);
        loop {
            if let Some((_, offset)) = window.anchor.filter(|(anchor, _)| *anchor == row) {
                let jump = self.ruler.at(offset)[axis] - flow.cursor[axis];
                (flow.cursor[axis], after_drop.cursor[axis]) =
                    (flow.cursor[axis] + jump, after_drop.cursor[axis] + jump);
                self.memory.slides.is_moving |= jump.abs() > 0.5;
            }
            for hole in self.holes.iter().filter(|hole| hole.opens == Some(row)) {
                let gap = Indicator::Gap(self.space.mirror.rect(after_drop.leave_room(hole.size)));
                ui.painter().add(self.painter.look.shape(gap, ui.visuals()));
            }
            let is_before_anchor = window.anchor.is_some_and(|(anchor, _)| row <= anchor);
            let goes_on = if is_measured {
                is_before_anchor || flow.cursor[axis] <= self.sight.max[axis]
            } else {
                row < window.rows.end
            };
            let Some(plan) = goes_on.then(|| self.row_loop.plan(row)).flatten() else { break };

            let guess = cell
                .or_else(|| {
                    needs_sizes.then(|| self.memory.sizes[1].get(&plan.id).copied()).flatten()
                })
                .unwrap_or(last_size);
            let place = flow.next(guess.x);
            let is_vacated = self.holes.iter().any(|hole| hole.closes == Some(row));
            let goal = if opens_gaps && !is_vacated {
                after_drop.next(guess.x) - place
            } else {
                Vec2::ZERO
            };
            let aside = self.space.align * (self.space.room.height() - guess.y).max(0.0);
            let place = if self.space.align > 0.0 { place + vec2(0.0, aside) } else { place };
            let corner = place + self.slide(&plan, place, goal);
            let (width, height) = self.fixed_size(row);
            let row_place = RowPlace {
                corner: if is_on_grid(corner) { corner } else { corner.round_ui() },
                width,
                height,
                opacity: self.opacity(&plan, is_vacated),
            };
            let drawn = self.painter.show(ui, self.row_loop, &plan, row_place);

            let size = cell.unwrap_or(drawn.outer);
            if needs_sizes {
                self.memory.sizes[0].insert(plan.id, size);
                self.memory.slides.is_moving |=
                    (size - guess)[usize::from(self.space.align > 0.0)].abs() > 0.5;
            }
            // A row for which the app draws nothing takes no room, and no spacing either.
            let takes_room =
                size[axis] > 0.0 || matches!(spacing, Spacing::Even { .. } | Spacing::Told);
            if takes_room {
                self.note_drawn(&plan, Rect::from_min_size(place, size), drawn.content);
                self.memory.largest = self.memory.largest.max(drawn.outer);
                last_size = size;
                flow.advance(size);
                flow.end.y = flow.end.y.max(place.y + size.y);
                if opens_gaps && !is_vacated {
                    after_drop.advance(size);
                }
            }
            if is_measured {
                self.memory
                    .measured
                    .set(row, if takes_room { size[axis] + self.ruler.gap[axis] } else { 0.0 });
            }
            row += 1;
        }
        self.geometry.range = window.rows.start..row;
        if opens_gaps {
            self.memory.growth = self.memory.growth.max(after_drop.end - flow.end);
        }
        flow.end
    }

    /// How far from `place` to draw a row now, on its way to lie `goal` from there.
    #[inline]
    fn slide(&mut self, plan: &RowPlan, place: Pos2, goal: Vec2) -> Vec2 {
        let is_near = || {
            place.x <= self.sight.right()
                && place.y <= self.sight.bottom()
                && place.y >= self.sight.top() - self.sight.height()
        };
        // A dragged row does not slide to its new place: its preview glides there.
        if self.is_sliding && !plan.is_leaving && is_near() {
            self.memory.slides.offset(plan.id, plan.row, place - self.space.room.min, goal)
        } else {
            goal
        }
    }

    #[inline]
    fn opacity(&self, plan: &RowPlan, is_vacated: bool) -> f32 {
        // A row does not show until the preview that glides to it has arrived.
        let awaits_preview = !plan.is_leaving && self.gliding.contains(&plan.id);
        match (is_vacated || awaits_preview, plan.is_leaving) {
            (true, _) => 0.0,
            (false, true) => GHOST,
            (false, false) => 1.0,
        }
    }

    #[inline]
    fn note_drawn(&mut self, plan: &RowPlan, mut rect: Rect, content: Vec2) {
        if self.painter.direction == Direction::Vertical && self.ruler.options.width.is_none() {
            rect.max.x = rect.max.x.max(self.space.right);
        }
        let takes_drops = self.row_loop.takes_drops(plan, self.has_folders);
        self.geometry.rows.push(DrawnRow { row: plan.row, rect, content, takes_drops });
    }

    /// Draws a row that is out of sight, so that it can keep the focus or be scrolled to.
    fn show_far(&mut self, ui: &mut Ui, row: usize) {
        let Some(plan) = self.row_loop.plan(row) else { return };
        let corner = self.ruler.place(&mut self.row_loop.rows, &self.memory.measured, row);
        let ((width, height), axis) = (self.fixed_size(row), self.painter.direction.axis());
        let size = self
            .painter
            .show(ui, self.row_loop, &plan, RowPlace { corner, width, height, opacity: 1.0 })
            .outer;
        if matches!(self.ruler.spacing, Spacing::Measured) {
            self.memory.measured.set(row, size[axis] + self.ruler.gap[axis]);
        }
    }

    /// Returns the far corner of the room that all rows take, drawn or not. `end` is that of the
    /// drawn ones.
    fn finish(&mut self, ui: &Ui, window: &RowsInSight, clip: Rangef, mut end: Pos2) -> Pos2 {
        let (rows, memory, axis) =
            (&mut self.row_loop.rows, &mut *self.memory, self.painter.direction.long_axis());
        let is_still =
            std::mem::replace(&mut memory.start, self.space.room.min) == self.space.room.min;
        if matches!(self.ruler.spacing, Spacing::Measured) {
            self.ruler.note_measured(rows, &mut memory.measured, window, clip);
            self.ruler.settle_drift(
                ui,
                self.row_loop.home.collection,
                &mut memory.measured,
                clip,
                is_still,
            );
        }
        if let Some(length) = self.ruler.end(rows, &memory.measured) {
            end[axis] = length;
            // Virtual rows come and go, so those in sight must not decide the collection's breadth.
            if !self.space.fills && self.painter.direction != Direction::Wrapping {
                end[1 - axis] = end[1 - axis].max(
                    self.space.room.min[1 - axis]
                        + memory.largest[1 - axis].min(self.space.room.size()[1 - axis]),
                );
            }
        }
        let learns_cell =
            self.ruler.options.learns_sizes && self.painter.direction == Direction::Wrapping;
        if learns_cell && std::mem::replace(&mut memory.cell, memory.largest) != memory.largest {
            ui.request_discard("a grid has learned the size of its cells");
            memory.slides.is_moving = true;
        }
        memory.last_size = self.geometry.rows.last().map(|last| last.content);
        if memory.slides.is_moving {
            ui.request_repaint();
        }
        end + memory.growth
    }
}
