//! Lays out the rows of a list, a grid or a tree.
//!
//! A drag never changes the places that the rows take in the layout. They are only drawn away from
//! them, by the difference between two flows: one as the data is, one as it would be after the drop.

use egui::{Align, Layout, Pos2, Rect, Shape, Ui, UiBuilder, Vec2, emath::GuiRounding as _, vec2};

use smallvec::SmallVec;

use super::{
    Item, Key, ListResponse,
    flow::{Direction, Flow, Hole},
    list::Heights,
    marks,
    room::Room,
    session::{Lift, Session},
};

/// How much of a dragged row still shows in its old place.
const GHOST: f32 = 0.3;

/// What is the same for all rows.
#[derive(Clone, Copy)]
struct Frame {
    room: Rect,
    /// How far a row's target and highlight reach, in a vertical collection.
    right: f32,
}

impl<T: Item, L: Key> Session<'_, T, L> {
    pub(super) fn show<R>(
        mut self,
        ui: &mut Ui,
        mut row_ui: impl FnMut(&mut Ui, &mut T) -> R,
    ) -> ListResponse<T::Key, L> {
        let room = ui.available_rect_before_wrap();
        let Room { bounds, is_shared } = Room::of(ui);
        // Virtual rows come and go, so they must not decide the width.
        let is_greedy = !is_shared || self.list.heights.is_some() || self.rows.is_tree();
        let fills = is_greedy && self.list.direction == Direction::Vertical && !ui.is_sizing_pass();
        let limit = match (fills, is_shared) {
            (true, _) => ui.clip_rect().right(),
            (false, true) if bounds.right().is_finite() => bounds.right(),
            (false, _) => room.left(),
        };
        let right = room.right().min(limit).max(room.left());
        let frame =
            Frame { room, right: if right.is_finite() { right.floor_ui() } else { room.left() } };

        let scope = ui.scope_builder(
            UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Min)),
            |ui| {
                let mut end = self.lay_out(ui, frame, &mut |ui, item| drop(row_ui(ui, item)));
                if fills {
                    end.x = end.x.max(frame.right);
                }
                // An empty list needs some room to be dropped in.
                ui.expand_to_include_rect(Rect::from_min_max(
                    room.min,
                    if self.rows.len() == 0 {
                        end.max(room.min + ui.spacing().interact_size)
                    } else {
                        end
                    },
                ));
            },
        );
        let mut content = scope.response.rect;
        if self.list.direction == Direction::Vertical {
            content.max.x = content.max.x.max(frame.right);
        }
        let mut area = content.union(room.intersect(ui.clip_rect()).intersect(bounds));
        if self.is_nested || self.list.direction == Direction::Horizontal {
            area.max.y = content.max.y;
        }
        area.min = content.min;
        self.end(&scope.response, ui.painter(), content, area)
    }

    /// The room that a dragged item takes here.
    fn gap_size(&self, dragged: Vec2, frame: Frame, ui: &Ui) -> Vec2 {
        let size = if dragged.min_elem() > 0.0 { dragged } else { ui.spacing().interact_size };
        match (self.list.direction, &self.list.heights) {
            (Direction::Vertical, Some(Heights::Same(height))) => {
                vec2(frame.right - frame.room.left(), *height)
            }
            (Direction::Vertical, _) => {
                vec2((frame.right - frame.room.left()).max(ui.spacing().interact_size.x), size.y)
            }
            _ => size,
        }
    }

    /// Returns the far corner of the room that the rows take.
    fn lay_out(
        &mut self,
        ui: &mut Ui,
        frame: Frame,
        row_ui: &mut dyn FnMut(&mut Ui, &mut T),
    ) -> Pos2 {
        let (room, spacing) = (frame.room, ui.spacing().item_spacing);
        let moves_rows = !self.effects.is_empty() && !self.shows_line();
        let is_watched = self.memory.slides.begin(
            ui.time(),
            ui.style().animation_time,
            !self.effects.is_empty() || !self.landing.is_empty(),
        );
        let holes = self.effects.iter().map(|effect| Hole {
            size: self.gap_size(effect.size, frame, ui),
            opens: effect.aim.map(|aim| aim.gap).filter(|_| moves_rows),
            closes: effect.vacated.filter(|_| moves_rows),
        });
        let holes: SmallVec<[Hole; 2]> = holes.collect();
        // Rows can slide into sight from as far as the gaps are large, and the keyboard steps one further.
        let reach =
            holes.iter().map(|hole| hole.size[self.list.direction.axis()] + spacing.y).sum::<f32>();
        let sight = ui.clip_rect().expand(reach);
        let window = self
            .window(room.top(), sight.y_range(), spacing.y)
            .filter(|_| self.list.direction == Direction::Vertical);
        let rows = window.as_ref().map_or(0..self.rows.len(), |window| window.rows.clone());
        let far_stop = self.place_stop(&rows);

        let mut flow = Flow::new(self.list.direction, room, spacing);
        flow.cursor.y = window.as_ref().map_or(room.top(), |window| window.top);
        let mut after_drop = flow;
        after_drop.cursor.y += holes
            .iter()
            .map(|hole| hole.shift_at(rows.start) * (hole.size.y + spacing.y))
            .sum::<f32>();
        self.memory.widths.swap(0, 1);
        self.memory.widths[0].clear();
        self.memory.geometry.first = rows.start;

        let mut width = 0.0;
        for row in rows.start..=rows.end {
            for hole in holes.iter().filter(|hole| hole.opens == Some(row)) {
                ui.painter().add(marks::gap(after_drop.leave_room(hole.size), ui.visuals()));
            }
            if row == rows.end {
                break;
            }
            let needs_id = is_watched || self.list.direction == Direction::Wrapping;
            let id = self.rows.key(row).filter(|_| needs_id).map(|key| self.group.target_id(key));
            // A grid must wrap an item before it has seen it, so it goes by the last pass.
            let guess = id.and_then(|id| self.memory.widths[1].get(&id)).copied().unwrap_or(width);
            let place = flow.next(guess);
            let is_vacated = holes.iter().any(|hole| hole.closes == Some(row));
            let goal =
                if moves_rows && !is_vacated { after_drop.next(guess) - place } else { Vec2::ZERO };
            let is_near = place.x <= sight.right()
                && place.y <= sight.bottom()
                && place.y >= sight.top() - ui.clip_rect().height();
            let is_leaving = !self.effects.is_empty()
                && self.rows.key(row).is_some_and(|key| Self::is_leaving(&self.effects, key));
            // A dragged row does not slide to its new place: its preview glides there.
            let slide = id
                .filter(|_| is_watched && is_near && !is_leaving)
                .map(|id| self.memory.slides.offset(id, row, place - room.min, goal));

            // Nor does it show until that has arrived.
            let is_landing = !is_leaving && id.is_some_and(|id| self.landing.contains(&id));
            let opacity = if is_vacated || is_landing {
                0.0
            } else if is_leaving {
                GHOST
            } else {
                1.0
            };
            let corner = (place + slide.unwrap_or(goal)).round_ui();
            let size = self.show_row(ui, row, corner, frame, opacity, row_ui);
            let mut rect = Rect::from_min_size(place, size);
            if self.list.direction == Direction::Vertical {
                rect.max.x = rect.max.x.max(frame.right);
            } else if let Some(id) = id.filter(|_| self.list.direction == Direction::Wrapping) {
                width = size.x;
                self.memory.widths[0].insert(id, width);
                self.memory.slides.is_moving |= (width - guess).abs() > 0.5;
            }
            self.memory.geometry.rects.push(rect);
            flow.advance(size);
            if moves_rows && !is_vacated {
                after_drop.advance(size);
            }
        }
        if let Some(row) = far_stop {
            let top = f64::from(room.top()) + self.offset_of(row, spacing.y);
            self.show_row(ui, row, Pos2::new(room.left(), top as f32), frame, 1.0, row_ui);
        }
        if self.memory.slides.is_moving {
            ui.request_repaint();
        }

        if moves_rows {
            self.memory.growth = self.memory.growth.max(after_drop.end - flow.end);
        }
        Pos2::new(flow.end.x, window.map_or(flow.end.y, |window| room.top() + window.total))
            + self.memory.growth
    }

    /// Returns the size that the row needs.
    fn show_row(
        &mut self,
        ui: &mut Ui,
        row: usize,
        corner: Pos2,
        frame: Frame,
        opacity: f32,
        row_ui: &mut dyn FnMut(&mut Ui, &mut T),
    ) -> Vec2 {
        let lift = Lift::default();
        let Some(target) = self.row_target(row, &lift) else { return Vec2::ZERO };
        let height = self.height(row);
        let is_selected = self.rows.key(row).is_some_and(|key| self.selection.contains(key));
        let (is_open, indent) = (self.rows.is_open(row), self.memory.geometry.indent);
        let inset =
            if self.rows.is_tree() { (self.rows.depth(row) + 1) as f32 * indent } else { 0.0 };
        let is_vertical = self.list.direction == Direction::Vertical;

        let line_height = height.or(self.rows.is_tree().then(|| ui.spacing().interact_size.y));
        let room = vec2(
            (frame.room.width() - inset).max(0.0),
            line_height.unwrap_or(frame.room.height().max(0.0)),
        );
        let layout = if self.rows.is_tree() {
            Layout::left_to_right(Align::Center)
        } else {
            Layout::top_down(Align::Min)
        };
        let max_rect = Rect::from_min_size(corner + vec2(inset, 0.0), room);
        let builder =
            UiBuilder { max_rect: Some(max_rect), layout: Some(layout), ..UiBuilder::default() };
        let background = (self.group.is_selectable || self.rows.is_tree())
            .then(|| ui.painter().add(Shape::Noop));

        let (size, response) = target.show_at(ui, builder, |ui| {
            if opacity < 1.0 {
                ui.multiply_opacity(opacity);
            }
            if let Some(is_open) = is_open {
                ui.painter().add(marks::folder_arrow(
                    corner + vec2(inset - indent / 2.0, room.y / 2.0),
                    is_open,
                    ui.visuals(),
                ));
            }
            self.inside_row(row, |item| row_ui(ui, item));
            let mut size = (ui.min_rect().max - corner).max(vec2(0.0, line_height.unwrap_or(0.0)));
            size.y = height.unwrap_or(size.y);
            let reach = if is_vertical { frame.right - frame.room.left() } else { 0.0 };
            ui.expand_to_include_rect(Rect::from_min_size(corner, size.max(vec2(reach, 0.0))));
            size
        });
        let is_hovered = response.hovered() && self.effects.is_empty();
        if let Some(background) =
            background.filter(|_| opacity > 0.0 && (is_selected || is_hovered))
        {
            ui.painter()
                .set(background, marks::row_background(response.rect, is_selected, ui.visuals()));
        }
        self.row_shown(row, &response, &lift);
        size
    }
}
