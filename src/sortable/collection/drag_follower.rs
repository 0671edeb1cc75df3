//! What a drag does to a collection: to its look before the rows are drawn, and to its slot after.

use egui::{CursorIcon, ViewportId};

use super::{
    aiming::{DropResult, Dropping},
    marks,
    placement::{Placement, Zone},
    response::AnyResponse,
    row_loop::{Effect, RowLoop},
};
use crate::{
    ContextExt as _, PointerId,
    sortable::{
        geometry::Geometry,
        group::{Cargo, FollowedDrag, Phase},
        incoming::Load,
        model::{Reach, RowGap},
        options::{DropOptions, ListStyle},
    },
};

pub fn effect_of(row_loop: &RowLoop<'_>, drag: &FollowedDrag) -> Effect {
    let id = row_loop.home.collection;
    let home = drag.home_in(id);
    let size = drag
        .home_size
        .map_or((drag.drag.source_rect.size(), None), |(size, direction)| (size, Some(direction)));
    let mut effect =
        Effect { carried: None, is_copy: drag.is_copy, vacated: None, gap: None, size };
    // The preview is copied from the row, which must look as usual until then.
    let has_preview =
        drag.drag.source.is_some_and(|source| row_loop.link.ctx.target_response(source).lifted());
    if drag.cargo.is_some() && !has_preview && drag.is_live() && drag.home.is_some() {
        return effect;
    }
    // A place inside one of the collection's own rows must not slide away from under the pointer.
    let goes_away = drag.resolved.as_ref().is_some_and(|resolved| {
        if resolved.collection == id { Some(resolved.gap.row) != home } else { !resolved.is_nested }
    });
    let home_gap =
        home.filter(|_| !drag.is_copy).map(|home| RowGap::before(home, row_loop.rows.outline()));
    effect.carried = drag.carried();
    effect.vacated = home.filter(|_| goes_away && !drag.is_copy && !drag.is_cancelled());
    effect.gap = drag.gap_in(id).filter(|gap| Some(*gap) != home_gap);
    effect
}

/// Whether a collection as a whole takes these items of its group.
pub fn accepts(row_loop: &RowLoop<'_>, options: &DropOptions<'_>, cargo: &Cargo) -> bool {
    let (RowLoop { link, home, surroundings, .. }, carried) = (row_loop, cargo.carried());
    let is_inside_itself = surroundings.nest.as_ref().is_some_and(|nest| nest.is_carried)
        || home.parent.as_ref().filter(|_| home.reach == Reach::Named).is_some_and(|parent| {
            cargo.inside.lock().contains(&parent.hash) || carried.contains(&**parent)
        });
    link.owns(cargo)
        && !carried.all.is_empty()
        && !row_loop.options.is_palette
        && !is_inside_itself
        && options
            .accepts
            .as_ref()
            .is_none_or(|accepts| carried.items().all(|item| accepts(&*item.key)))
}

/// Follows the drags over a collection whose rows have been drawn.
pub struct DragFollower<'f, 'a> {
    pub row_loop: &'f mut RowLoop<'a>,
    pub geometry: &'f Geometry,
    pub options: &'f DropOptions<'a>,
    pub look: &'f ListStyle<'a>,
    pub placement: &'f Placement<'f>,
    pub viewport: ViewportId,
}

impl DragFollower<'_, '_> {
    /// Aims one drag, paints its marks, and lands it if it has been released here.
    ///
    /// Returns the folder on which it has rested long enough to open it.
    pub fn follow(&mut self, drag: &mut FollowedDrag, response: &mut AnyResponse) -> Option<usize> {
        self.note_grabbed_row(drag);
        let (link, state, carried) = (self.row_loop.link, drag.drag.clone(), drag.carried());
        let load = Load { drag: &state, carried: carried.as_deref(), is_copy: drag.is_copy };
        let is_accepted =
            drag.cargo.as_ref().is_none_or(|cargo| accepts(self.row_loop, self.options, cargo));
        let RowLoop { rows, home, style, surroundings, options, .. } = &mut *self.row_loop;
        let zone = Zone {
            response: &response.0.target,
            geometry: self.geometry,
            to_screen: link
                .ctx
                .layer_transform_to_global(self.placement.scope.layer_id)
                .unwrap_or_default(),
            content: self.placement.content,
            area: self.placement.area,
            shows_line: style.shows_line,
            is_nested: surroundings.is_nested(),
        };
        let mut dropping = Dropping {
            ctx: &link.ctx,
            zone,
            rows,
            home,
            options: self.options,
            drag,
            load,
            site: options.site,
            is_accepted,
        };
        let (mut is_past_edge, mut rested_on) = (false, None);
        let is_here = state.viewport == self.viewport;
        if carried.is_some() && surroundings.nest.as_ref().is_some_and(|nest| nest.is_carried) {
            dropping.follow_inside_source();
        } else if !is_here {
            dropping.let_go();
        } else if dropping.drag.phase == Phase::Due {
            // The slot that it was released at stands.
        } else if state.pointer == PointerId::Keyboard {
            dropping.follow_keys();
        } else {
            (is_past_edge, rested_on) = dropping.follow_pointer();
        }
        let refuses_all = dropping.mark_refused_parts();
        dropping.report_slot();

        let is_over_group = link.state().has_collection(state.over);
        if is_here && dropping.is_released_here(is_over_group, is_past_edge) {
            // A second move in one pass would be made of indices that the first has changed.
            let is_second =
                link.state().pending_drops.iter().any(|drop| drop.unread_for == Some(0));
            let is_early = link.is_known_by_order && dropping.drag.phase == Phase::Aiming;
            let waits = carried.is_some() && (is_second || is_early);
            if waits {
                dropping.drag.phase = Phase::PutOff;
            }
            match (!waits).then(|| dropping.land()).flatten() {
                Some(DropResult::Rows(landing)) => link.state().pending_drops.push(*landing),
                Some(DropResult::Payload(slot)) => response.0.landed.push((state.clone(), slot)),
                None => {}
            }
            link.ctx.request_repaint();
        }
        if drag.is_live() {
            response.0.refused |= self.paint(drag, zone, refuses_all);
        }
        rested_on
    }

    /// Paints the marks of a drag, and sets the cursor. Returns whether the drag is refused here.
    fn paint(&self, drag: &FollowedDrag, zone: Zone<'_>, refuses_all: bool) -> bool {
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
            self.row_loop.link.ctx.set_cursor_icon(CursorIcon::NotAllowed);
        } else if drag.is_copy && drag.gap_in(id).is_some() {
            self.row_loop.link.ctx.set_cursor_icon(CursorIcon::Copy);
        }
        refused.is_some()
    }

    /// Notes how large the grabbed row is, if it has been drawn here.
    fn note_grabbed_row(&self, drag: &mut FollowedDrag) {
        let id = self.row_loop.home.collection;
        let size = drag
            .home_in(id)
            .and_then(|row| self.geometry.get(row))
            .map(|drawn| (drawn.content, self.geometry.direction));
        if size.is_some() && std::mem::replace(&mut drag.home_size, size) != size {
            self.row_loop.link.ctx.request_repaint();
        }
    }
}
