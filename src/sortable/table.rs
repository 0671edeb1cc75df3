//! The rows of an `egui_extras` table as a collection.

use egui::{Rect, Response};
use egui_extras::{TableBody, TableRow};

use super::{
    Item, Key, List, ListResponse, Sortable,
    list::Heights,
    room::Room,
    session::{Lift, Session},
};
use crate::ResponseExt as _;

impl<'a, T: Item, L: Key> List<'a, T, L> {
    /// Shows the items as the rows of a table, of which only those in sight are drawn.
    ///
    /// `row_ui` adds the cells. A line shows where a drop will land.
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # use egui_extras::{Column, TableBuilder};
    /// # let mut songs = vec![(1, "Prelude"), (2, "Fugue")];
    /// # egui::__run_test_ui(|ui| {
    /// let playlist = Sortable::new(ui, "playlist").selectable();
    /// TableBuilder::new(ui).column(Column::remainder()).body(|body| {
    ///     List::new((), &mut songs).row_height(20.0).show_table(&playlist, body, |row, song| {
    ///         row.col(|ui| drop(ui.label(song.1)));
    ///     });
    /// });
    /// for moved in playlist.finish() {
    ///     moved.apply(&mut songs);
    /// }
    /// # });
    /// ```
    pub fn show_table(
        mut self,
        group: &'a Sortable<T::Key, L>,
        mut body: TableBody<'_>,
        mut row_ui: impl FnMut(&mut TableRow<'_, '_>, &mut T),
    ) -> ListResponse<T::Key, L> {
        self.is_table = true;
        self.direction = super::flow::Direction::Vertical;
        let ui = body.ui_mut();
        let (scope, painter, room) =
            (ui.response(), ui.painter().clone(), ui.available_rect_before_wrap());
        let bounds = Room::of(ui).bounds;
        let default_height = ui.spacing().interact_size.y;
        let veil = ui.visuals().panel_fill.gamma_multiply(0.6);
        let (heights, len) = (self.heights.take(), self.items.len());
        let each: Vec<f32> = match &heights {
            Some(Heights::Each(height)) => self.items.iter().map(height).collect(),
            _ => Vec::new(),
        };
        let mut session = Session::begin(group, self, ui, false);
        let shown = session.memory.geometry.first
            ..session.memory.geometry.first + session.memory.table_rows;
        let far_stop = session.place_stop(&shown);
        let mut content = Rect::from_min_size(room.min, egui::vec2(0.0, default_height));

        let show_row = |mut row: TableRow<'_, '_>| {
            let (index, lift) = (row.index(), Lift::default());
            let Some(target) = session.row_target(index, &lift) else { return };
            row.set_selected(
                session.rows.key(index).is_some_and(|key| session.selection.contains(key)),
            );
            session.inside_row(index, |item| row_ui(&mut row, item));
            if row.col_index() == 0 {
                row.col(|_| {});
            }
            let response = as_of_this_pass(row.response(), room, painter.clip_rect());
            if session
                .rows
                .key(index)
                .is_some_and(|key| Session::<T, L>::is_leaving(&session.effects, key))
            {
                painter.rect_filled(response.rect, 0.0, veil);
            }
            session.row_shown(index, &response.track(target), &lift);
            let geometry = &mut session.memory.geometry;
            if geometry.rects.is_empty() {
                geometry.first = index;
            }
            geometry.rects.push(response.rect);
            content = content.union(response.rect);
        };
        match heights {
            Some(Heights::Each(_)) => body.heterogeneous_rows(each.into_iter(), show_row),
            Some(Heights::Same(height)) => body.rows(height, len, show_row),
            None => body.rows(default_height, len, show_row),
        }
        session.memory.table_rows = session.memory.geometry.rects.len();

        // A table draws no row that is out of sight, so a stand-in keeps the focus, and is scrolled to.
        let geometry = &session.memory.geometry;
        let drawn = geometry.first..geometry.first + geometry.rects.len();
        let stop = far_stop
            .or(session.memory.has_focus.then_some(session.stop))
            .filter(|row| !drawn.contains(row));
        if let (Some(row), Some(first), Some(last)) =
            (stop, geometry.rects.first(), geometry.rects.last())
        {
            let stride = (last.bottom() - first.top()) / drawn.len() as f32;
            let rect = first.translate(egui::vec2(0.0, (row as f32 - drawn.start as f32) * stride));
            let lift = Lift::default();
            if let Some(target) = session.row_target(row, &lift) {
                session.row_shown(row, &scope.track(target.rect(rect).pass_through(true)), &lift);
            }
        }
        let area = content.union(Rect::from_x_y_ranges(
            content.x_range().as_positive(),
            room.intersect(painter.clip_rect()).intersect(bounds).y_range(),
        ));
        let area = if area.width() > 0.0 { area } else { room };
        session.end(&scope, &painter, content, area)
    }
}

/// A row's response has the rect of the last pass, and none when the row is new.
fn as_of_this_pass(mut row: Response, room: Rect, clip: Rect) -> Response {
    if let Some(cell) =
        row.ctx.viewport(|viewport| viewport.this_pass.widgets.get(row.id).map(|cell| cell.rect))
    {
        let width = if row.rect.is_positive() { row.rect.width() } else { room.width() };
        row.rect = Rect::from_min_size(cell.min, egui::vec2(width, cell.height()));
        row.interact_rect = row.rect.intersect(clip);
    }
    row
}
