//! What a drag does to a collection: to its look before the rows are drawn, and to its slot after.

use egui::{CursorIcon, ViewportId};

use super::{
    aiming::{DropResult, Dropping},
    drop_rules::DragContents,
    marks,
    placement::{Placement, Zone},
    response::ListResponse,
    row_loop::{Effect, RowLoop},
};
use crate::{
    ContextExt as _, PointerId,
    sortable::{
        geometry::Geometry,
        group::SortDrag,
        model::{Contents, Key, RowGap, RowId},
        options::{DropOptions, ListStyle},
    },
};

pub fn effect_of<T, K: Key, L: Key>(
    row_loop: &RowLoop<'_, T, K, L>,
    drag: &SortDrag<K, L>,
) -> Effect<K, L> {
    let id = row_loop.home.collection;
    let home = drag.home_in(id);
    let size = drag
        .home_size
        .map_or((drag.drag.source_rect.size(), None), |(size, direction)| (size, Some(direction)));
    let mut effect =
        Effect { contents: None, is_copy: drag.is_copy, vacated: None, gap: None, size };
    // The preview is copied from the row, which must look as usual until then.
    let has_preview =
        drag.drag.source.is_some_and(|source| row_loop.group.ctx.target_response(source).lifted());
    if drag.dragged_keys.is_some() && !has_preview && drag.is_live() && drag.home.is_some() {
        return effect;
    }
    // A place inside one of the collection's own rows must not slide away from under the pointer.
    let goes_away = drag.resolved.as_ref().is_some_and(|resolved| {
        if resolved.collection == id { Some(resolved.gap.row) != home } else { !resolved.is_nested }
    });
    let home_gap =
        home.filter(|_| !drag.is_copy).map(|home| RowGap::before(home, row_loop.rows.outline()));
    effect.contents = drag.contents();
    effect.vacated = home.filter(|_| goes_away && !drag.is_copy && !drag.is_cancelled());
    effect.gap = drag.gap_in(id).filter(|gap| Some(*gap) != home_gap);
    effect
}

/// Whether a collection as a whole takes these items of its group.
pub fn accepts<T, K: Key, L: Key>(
    row_loop: &RowLoop<'_, T, K, L>,
    options: &DropOptions<'_, T, K, L>,
    contents: &Contents<K, L>,
) -> bool {
    let is_inside_itself = match &row_loop.surroundings.nest {
        Some(nest) => nest.is_carried,
        None => row_loop
            .home
            .parent
            .as_ref()
            .map(RowId::of)
            .is_some_and(|parent| contents.carries(parent, parent)),
    };
    !row_loop.options.is_palette
        && !is_inside_itself
        && options.accepts.as_ref().is_none_or(|accepts| contents.keys.iter().all(accepts))
}

/// Follows the drags over a collection whose rows have been drawn.
pub struct DragFollower<'f, 'a, T, K: Key, L: Key> {
    pub row_loop: &'f mut RowLoop<'a, T, K, L>,
    pub geometry: &'f Geometry,
    pub options: &'f DropOptions<'a, T, K, L>,
    pub look: &'f ListStyle<'a>,
    pub placement: &'f Placement<'f>,
    pub viewport: ViewportId,
}

impl<T, K: Key, L: Key> DragFollower<'_, '_, T, K, L> {
    /// Aims one drag, paints its marks, and lands it if it has been released here.
    ///
    /// Returns the folder on which it has rested long enough to open it.
    pub fn follow(
        &mut self,
        drag: &mut SortDrag<K, L>,
        response: &mut ListResponse<K, L>,
    ) -> Option<usize> {
        self.note_grabbed_row(drag);
        let (group, state, contents) = (self.row_loop.group, drag.drag.clone(), drag.contents());
        let load =
            DragContents { drag: &state, contents: contents.as_deref(), is_copy: drag.is_copy };
        let is_accepted =
            load.contents.is_none_or(|contents| accepts(self.row_loop, self.options, contents))
                && !drag.is_lost;
        let RowLoop { rows, home, style, surroundings, .. } = &mut *self.row_loop;
        let zone = Zone {
            response: &response.target,
            geometry: self.geometry,
            to_screen: group
                .ctx
                .layer_transform_to_global(self.placement.scope.layer_id)
                .unwrap_or_default(),
            content: self.placement.content,
            area: self.placement.area,
            shows_line: style.shows_line,
            is_nested: surroundings.nest.is_some(),
        };
        let mut dropping = Dropping {
            ctx: &group.ctx,
            zone,
            rows,
            home,
            options: self.options,
            drag,
            load: &load,
            is_accepted,
        };
        let (mut is_past_edge, mut rested_on) = (false, None);
        let is_here = state.viewport == self.viewport;
        if contents.is_some() && surroundings.nest.as_ref().is_some_and(|nest| nest.is_carried) {
            dropping.follow_inside_source();
        } else if !is_here {
            dropping.let_go();
        } else if dropping.drag.was_put_off {
            // The slot that it was released at stands.
        } else if state.pointer == PointerId::Keyboard {
            dropping.follow_keys();
        } else {
            (is_past_edge, rested_on) = dropping.follow_pointer();
        }
        let refuses_all = dropping.mark_refused_parts();
        dropping.report_slot();

        let is_over_group = group.state().has_collection(state.over);
        if is_here && dropping.is_released_here(is_over_group, is_past_edge) {
            // A second move in one pass would be made of indices that the first has changed.
            dropping.drag.is_put_off =
                contents.is_some() && !group.state().pending_drops.is_empty();
            match (!dropping.drag.is_put_off).then(|| dropping.land()).flatten() {
                Some(DropResult::Rows(landing)) => group.state().pending_drops.push(landing),
                Some(DropResult::Payload(slot)) => response.landed.push((state.clone(), slot)),
                None => {}
            }
            group.ctx.request_repaint();
        }
        if drag.is_live() {
            response.refused |= self.paint(drag, zone, refuses_all);
        }
        rested_on
    }

    /// Paints the marks of a drag, and sets the cursor. Returns whether the drag is refused here.
    fn paint(&self, drag: &SortDrag<K, L>, zone: Zone<'_>, refuses_all: bool) -> bool {
        let (id, outline) = (self.row_loop.home.collection, self.row_loop.rows.outline());
        let refused = drag
            .refused
            .filter(|(collection, _)| *collection == id && !self.row_loop.options.is_palette);
        let refusal =
            refused.map(|(_, gap)| marks::refusal(zone, gap.filter(|_| !refuses_all), outline));
        let slot = drag
            .gap_in(id)
            .filter(|_| zone.shows_line)
            .map(|gap| marks::slot(zone, gap, outline, self.options.into_only));
        for mark in refusal.into_iter().chain(slot) {
            self.placement.painter.add(self.look.shape(mark, &self.placement.style.visuals));
        }
        if refused.is_some() {
            self.row_loop.group.ctx.set_cursor_icon(CursorIcon::NotAllowed);
        } else if drag.is_copy && drag.gap_in(id).is_some() {
            self.row_loop.group.ctx.set_cursor_icon(CursorIcon::Copy);
        }
        refused.is_some()
    }

    /// Notes where and how large the grabbed row is, if it has been drawn here.
    fn note_grabbed_row(&self, drag: &mut SortDrag<K, L>) {
        let (id, Some(dragged_keys)) = (self.row_loop.home.collection, &drag.dragged_keys) else {
            return;
        };
        if drag.home.is_none() && dragged_keys.grabbed.1 == id {
            drag.home = self
                .row_loop
                .identified
                .iter()
                .find(|row| row.id == dragged_keys.grabbed.0)
                .map(|row| (id, row.row));
        }
        let size = drag
            .home_in(id)
            .and_then(|row| self.geometry.get(row))
            .map(|drawn| (drawn.content, self.geometry.direction));
        if size.is_some() && std::mem::replace(&mut drag.home_size, size) != size {
            self.row_loop.group.ctx.request_repaint();
        }
    }
}
