//! Insertion lines, highlights and the other marks that a collection paints.

use egui::{
    Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, Visuals, epaint::RectShape, vec2,
};

use super::{Item, Key, aim::Aim, flow::Direction, session::Session, state::State};

const RADIUS: f32 = 3.0;

/// The place that an item will take.
pub(super) fn gap(rect: Rect, visuals: &Visuals) -> Shape {
    let stroke = Stroke::new(1.0, visuals.selection.stroke.color.gamma_multiply(0.5));
    RectShape::new(
        rect,
        RADIUS,
        visuals.selection.bg_fill.gamma_multiply(0.25),
        stroke,
        StrokeKind::Inside,
    )
    .into()
}

pub(super) fn row_background(rect: Rect, is_selected: bool, visuals: &Visuals) -> Shape {
    let fill = if is_selected {
        visuals.selection.bg_fill.gamma_multiply(0.6)
    } else {
        visuals.widgets.hovered.weak_bg_fill.gamma_multiply(0.4)
    };
    Shape::rect_filled(rect.expand(1.0), RADIUS, fill)
}

pub(super) fn folder_arrow(center: Pos2, is_open: bool, visuals: &Visuals) -> Shape {
    let corners = [vec2(-2.0, -4.0), vec2(4.0, 0.0), vec2(-2.0, 4.0)]
        .map(|corner| center + if is_open { -corner.rot90() } else { corner });
    Shape::convex_polygon(corners.to_vec(), visuals.weak_text_color(), Stroke::NONE)
}

impl<T: Item, L: Key> Session<'_, T, L> {
    pub(super) fn shows_line(&self) -> bool {
        self.group.shows_line || self.rows.is_tree() || self.list.is_table
    }

    /// The corner that an item of this size has when it lands at `aim`. `home` is the row that it leaves.
    pub(super) fn landing_corner(&self, aim: Aim, home: Option<usize>, size: Vec2) -> Pos2 {
        let geometry = &self.memory.geometry;
        let Some(mut corner) = self.line(aim).map(|line| line[0]) else {
            return self.memory.corner;
        };
        if self.shows_line() {
            // Beside the line, so as not to hide it.
            return corner + Vec2::splat(4.0);
        }
        let axis = geometry.direction.axis();
        if let Some(above) = aim
            .gap
            .checked_sub(1)
            .filter(|_| home.is_some_and(|home| home < aim.gap))
            .and_then(|row| geometry.rect(row))
        {
            corner = above.min;
            corner[axis] = above.max[axis] - size[axis];
        } else if let Some(next) = geometry.rect(aim.gap).filter(|_| aim.gap < self.rows.len()) {
            corner = next.min;
        }
        corner
    }

    fn line(&self, aim: Aim) -> Option<[Pos2; 2]> {
        let geometry = &self.memory.geometry;
        let (rect, is_after) = (geometry.rect(aim.gap)?, aim.gap >= self.rows.len());
        let side = if is_after { rect.max + Vec2::splat(1.0) } else { rect.min - Vec2::splat(1.0) };
        Some(match geometry.direction {
            Direction::Vertical => [
                Pos2::new(rect.left() + aim.depth as f32 * geometry.indent, side.y),
                Pos2::new(rect.right(), side.y),
            ],
            Direction::Horizontal | Direction::Wrapping => {
                [Pos2::new(side.x, rect.top()), Pos2::new(side.x, rect.bottom())]
            }
        })
    }

    pub(super) fn paint_marks(
        &self,
        painter: &Painter,
        state: &State<T::Key, L>,
        content: Rect,
        is_refused: bool,
    ) {
        if state.flights.is_empty() {
            return;
        }
        let visuals = &self.ctx.global_style().visuals;
        if is_refused {
            let (color, rect) = (visuals.error_fg_color, content.intersect(painter.clip_rect()));
            painter.rect(
                rect,
                RADIUS,
                color.gamma_multiply(0.08),
                Stroke::new(1.5, color),
                StrokeKind::Inside,
            );
        }
        let color = visuals.selection.stroke.color;
        let flying = state
            .flights
            .iter()
            .filter(|flight| flight.drag.outcome.is_none() && self.shows_line());
        for aim in flying.filter_map(|flight| flight.aim_in(self.id)) {
            match (
                aim.into.and_then(|row| self.memory.geometry.rect(row)),
                self.line(aim).filter(|_| !self.list.into_only),
            ) {
                (None, Some(line)) => {
                    painter.line_segment(line, Stroke::new(2.0, color));
                    painter.circle_filled(
                        line[0] + 2.0 * (line[1] - line[0]).normalized(),
                        3.0,
                        color,
                    );
                }
                (folder, _) => {
                    painter.add(gap(folder.unwrap_or(content), visuals));
                }
            }
        }
    }
}
