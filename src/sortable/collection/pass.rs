//! The beginning and the end of a collection's pass.

use std::{fmt, ops::Range, sync::Arc};

use egui::{Id, Role, Ui, Vec2, Vec2b};
use smallvec::SmallVec;

use super::{
    carried,
    cursor::CursorMover,
    drag_follower::{self, DragFollower},
    entering::{Entered, enter},
    folders::{read_tree, toggle},
    placement::Placement,
    response::ListResponse,
    row_loop::{RowEvents, RowLoop, RowStyle},
    selecting::{Requests, Selector},
};
use crate::{
    ContextExt as _, PointerId, ResponseExt as _, RubberBand, Target, TargetResponse,
    api::{Membership, set_membership},
    egui_internals,
    sortable::{
        geometry::Direction,
        group::{CollectionMemory, GroupPayload, STEADINESS, Sortable},
        model::{Home, Key, RowBuffers, RowId, RowIds, Rows, Source},
        navigation::SelectionMode,
        options::{DropOptions, LayoutOptions, ListStyle, Options, SelectOptions},
    },
};

pub struct Collection<'a, T, K: Key, L: Key> {
    pub row_loop: RowLoop<'a, T, K, L>,
    pub memory: Box<CollectionMemory<K>>,
    pub layout: LayoutOptions<'a, T>,
    pub look: ListStyle<'a>,
    /// The targets of rows whose previews are gliding to them.
    pub gliding: SmallVec<[Id; 2]>,
    pub selection_mode: SelectionMode,
    pub dropping: DropOptions<'a, T, K, L>,
    selecting: SelectOptions<'a, T, K>,
    label: Option<&'a str>,
    /// The folders that have been opened in this pass.
    opened: Vec<K>,
    /// Whether a pointer's drag has its slot in the collection.
    has_slot: bool,
}

/// What the inspector and screen readers call a collection.
struct CollectionName<'a, K, L>(&'a Home<K, L>);

impl<K: fmt::Debug, L: fmt::Debug> fmt::Debug for CollectionName<'_, K, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("list")?;
        if size_of::<L>() > 0 {
            write!(f, " {:?}", self.0.list)?;
        }
        self.0.parent.as_ref().map_or(Ok(()), |parent| write!(f, " in {parent:?}"))
    }
}

impl<'a, T, K: Key, L: Key> Collection<'a, T, K, L> {
    /// Reads the rows, and follows the drags and the cursor to them. `has_gaps` says whether the
    /// view can open gaps.
    pub fn begin(
        group: &'a Sortable<K, L>,
        source: Source<'a, T, K>,
        options: Options<'a, T, K, L>,
        ui: &Ui,
        has_gaps: bool,
    ) -> Self {
        let Options {
            name,
            parent,
            label,
            order,
            tree,
            layout,
            lifting,
            dropping,
            selecting,
            look,
        } = options;
        let Entered { home, surroundings, mut memory } = enter(group, name, parent);
        let (reveal, gliding) = {
            let state = group.state();
            (state.revealing.clone(), state.gliding.clone())
        };
        let mut rows = Rows::new(
            source,
            order,
            std::mem::replace(&mut memory.rows, RowBuffers::new(RowIds::default())),
        );
        let opened = if tree.is_tree {
            read_tree(group, &mut rows, &tree, &mut memory.tree, reveal.as_ref())
        } else {
            Vec::new()
        };
        if !tree.is_tree {
            rows.read_list();
        }
        rows.follow_data();

        let selection = group.keyed().lend_selection(selecting.own.as_deref());
        let is_selectable = selecting.has_rubber_band || selecting.own.is_some();
        let selection_mode = match group.selection_mode {
            SelectionMode::None if is_selectable => SelectionMode::Multiple,
            mode => mode,
        };
        let has_line = !has_gaps
            || group.shows_line
            || tree.is_tree
            || dropping.into_only
            || dropping.takes_drops.is_some();
        let axis = layout.direction.axis();
        let locked_axes = (lifting.is_axis_locked && layout.direction != Direction::Wrapping)
            .then_some(Vec2b::new(axis == 0, axis == 1));
        let typing_left = memory.cursor.type_ahead.seconds_left(|| group.ctx.time());
        if let Some(seconds) = typing_left {
            // The rows must be shown once more, for Space to lift them again.
            group.ctx.request_repaint_after_secs(seconds as f32);
        }
        memory.identified.clear();
        let row_loop = RowLoop {
            group,
            rows,
            home,
            options: lifting,
            style: RowStyle {
                shows_line: has_line,
                axes: locked_axes,
                stop: 0,
                is_typing: typing_left.is_some(),
                is_selectable: selection_mode != SelectionMode::None,
                is_read_aloud: egui_internals::accesskit::is_on(ui),
            },
            surroundings,
            selection,
            effects: SmallVec::new(),
            identified: std::mem::take(&mut memory.identified),
            events: RowEvents {
                focused: None,
                clicks: SmallVec::new(),
                lifts: Vec::new(),
                stop_rect: None,
            },
        };
        let mut this = Self {
            row_loop,
            memory,
            layout,
            look,
            gliding,
            selection_mode,
            dropping,
            selecting,
            label,
            opened,
            has_slot: false,
        };
        this.note_renamed();
        this.follow_drags(ui);
        let selection = this.row_loop.selection.clone();
        this.cursor().begin(&selection, reveal.as_ref());
        let geometry = &mut this.memory.geometry;
        geometry.rows.clear();
        (geometry.direction, geometry.indent, geometry.columns) =
            (this.layout.direction, ui.spacing().indent, None);
        this
    }

    fn cursor(&mut self) -> CursorMover<'_, 'a, T, K> {
        let RowLoop { group, rows, .. } = &mut self.row_loop;
        CursorMover { ctx: &group.ctx, group: group.id, cursor: &mut self.memory.cursor, rows }
    }

    /// Chooses the row that Tab stops at. Returns it if it must be drawn, though it is not in
    /// `shown`.
    pub fn place_stop(&mut self, shown: &Range<usize>) -> Option<usize> {
        let (stop, is_far) = self.cursor().choose_stop(shown);
        self.row_loop.style.stop = stop;
        is_far.then_some(stop)
    }

    pub fn is_nested(&self) -> bool {
        self.row_loop.surroundings.nest.is_some()
    }

    /// Whether the room after the rows counts as the collection's: for a drop, a click or a band.
    pub fn needs_free_room(&self) -> bool {
        !self.row_loop.effects.is_empty() || self.senses_free_room()
    }

    fn senses_free_room(&self) -> bool {
        // In a nested collection, a click there is meant for the row around it.
        self.selecting.has_rubber_band
            || self.selection_mode != SelectionMode::None && crate::RowState::current().is_none()
    }

    /// Follows the drags to the rows, and notes what each does to their look.
    fn follow_drags(&mut self, ui: &Ui) {
        let (group, id) = (self.row_loop.group, self.row_loop.home.collection);
        let corner = ui.available_rect_before_wrap().min;
        let has_scrolled =
            std::mem::replace(&mut self.memory.corner, corner) != corner && !self.is_nested();
        let has_changed = std::mem::replace(&mut self.memory.row_count, self.row_loop.rows.len())
            != self.row_loop.rows.len();
        if has_changed {
            carried::deselect_taken(&mut self.row_loop);
        }
        let mut drags = std::mem::take(&mut group.state().drags);
        for drag in &mut drags {
            if has_scrolled {
                drag.hold.note_scroll();
                drag.scrolled = drag.last_collection.filter(|last| *last == id).or(drag.scrolled);
            }
            carried::follow(&mut self.row_loop, drag, has_changed);
            self.has_slot |= drag.gap_in(id).is_some() && drag.drag.pointer != PointerId::Keyboard;
            let effect = drag_follower::effect_of(&self.row_loop, drag);
            self.row_loop.effects.push(effect);
        }
        self.row_loop.rows.forget_changes();
        if drags.is_empty() {
            self.memory.layout.growth = Vec2::ZERO;
        }
        group.state().drags = drags;
    }

    /// Keeps rows selected and open whose keys have changed.
    fn note_renamed(&mut self) {
        let renamed = std::mem::take(&mut self.row_loop.rows.renamed);
        if !renamed.is_empty() {
            let mut keyed = self.row_loop.group.keyed();
            keyed.selection.rename(&renamed);
            if self.row_loop.rows.outline().is_tree() {
                for row in &renamed {
                    keyed.open.rename(row.old_hash, &row.key);
                }
            }
            keyed.aliases[0].extend(renamed.iter().map(|row| (RowId::of(&row.key), row.id)));
            self.row_loop.selection = keyed.selection.clone();
        }
    }

    /// Follows what the user has done to the rows, paints the marks of the drags, and puts the
    /// memory back.
    pub fn end(mut self, placement: &Placement<'_>) -> ListResponse<K, L> {
        let (group, mirror) = (self.row_loop.group, self.memory.geometry.mirror);
        self.memory.geometry.clip = Some(mirror.rect(placement.painter.clip_rect()));
        self.row_loop.rows.set_drawn(self.row_loop.identified.iter().map(|row| (row.row, row.id)));
        self.note_renamed();
        let payload_types = std::mem::take(&mut *self.memory.payload_types.lock());
        let target = self.track(placement);

        let (requests, selection_changed) = self.follow_input(placement, &target);
        carried::gather(&mut self.row_loop);
        self.reveal_cursor(placement);
        let mut response = ListResponse {
            clicked: requests.clicked,
            double_clicked: requests.double_clicked,
            activated: requests.activated,
            selection_changed,
            opened: Vec::new(),
            refused: false,
            landed: Vec::new(),
            payload_types: Arc::clone(&self.memory.payload_types),
            target,
        };
        let mut toggled = requests.toggled;
        if !self.row_loop.effects.is_empty() {
            let mut follower = DragFollower {
                row_loop: &mut self.row_loop,
                geometry: &self.memory.geometry,
                options: &self.dropping,
                look: &self.look,
                placement,
                viewport: self.memory.shown.0,
            };
            let mut drags = std::mem::take(&mut group.state().drags);
            for drag in &mut drags {
                if follower.row_loop.rows.has_changed()
                    && follower.row_loop.rows.outline().is_tree()
                {
                    // A row's closure may have moved the items, which can be taken in this pass.
                    carried::follow(follower.row_loop, drag, true);
                }
                let is_wanted = drag.dragged_keys.is_some()
                    || payload_types.iter().any(|carries| carries(&drag.drag));
                if is_wanted || drag.drag.over == Some(response.target.id) {
                    toggled
                        .extend(follower.follow(drag, &mut response).map(|folder| (folder, true)));
                }
            }
            group.state().drags = drags;
        }
        for (row, is_open) in toggled {
            let folder = toggle(group, &mut self.row_loop.rows, row, is_open);
            self.opened.extend(folder.filter(|_| is_open));
        }

        response.opened = self.opened;
        self.memory.identified = self.row_loop.identified;
        self.memory.rows = self.row_loop.rows.into_buffers();
        group.state().collections.insert(self.row_loop.home.collection, Some(self.memory));
        response
    }

    /// Makes the collection a target, and a zone for its group's items.
    fn track(&self, placement: &Placement<'_>) -> TargetResponse {
        let RowLoop { group, home, options, rows, style, .. } = &self.row_loop;
        let needs_label = self.label.is_none() && style.is_read_aloud;
        let default_label =
            needs_label.then(|| format!("{:?}", CollectionName(home)).replace('"', ""));
        // A drag that has a slot here keeps it a little past the edge, so that a tremble there
        // changes nothing.
        let reach = if self.has_slot { STEADINESS } else { 0.0 };
        let mut target = Target::with_id_at(home.collection, CollectionName(home), options.site)
            .rect(self.memory.geometry.mirror.rect(placement.area.expand(reach)))
            .role(if rows.outline().is_tree() { Role::Tree } else { Role::List })
            .label(self.label.or(default_label.as_deref()).unwrap_or_default())
            .focusable(false);
        if self.senses_free_room() {
            target = target.click();
        }
        if self.selecting.has_rubber_band {
            target = target.movable();
        }
        let response = placement.scope.track(target);
        if style.is_read_aloud {
            let membership = Membership {
                row_count: (!rows.outline().is_tree()).then_some(rows.len()),
                is_multiselectable: self.selection_mode == SelectionMode::Multiple,
                ..Membership::default()
            };
            set_membership(&group.ctx, response.id, membership);
        }
        response.accept_if(|dragged: &GroupPayload<K, L>| {
            dragged.0.group == group.id
                && drag_follower::accepts(&self.row_loop, &self.dropping, &dragged.0.contents())
        })
    }

    /// Follows clicks, the rubber band and keys. Also returns whether they have changed the
    /// selection.
    fn follow_input(
        &mut self,
        placement: &Placement<'_>,
        target: &TargetResponse,
    ) -> (Requests<K>, bool) {
        let RowLoop { group, rows, events, selection, .. } = &mut self.row_loop;
        let before = group.keyed().selection.clone();
        *selection = before.clone();
        let is_lifted =
            group.state().drags.iter().any(|drag| drag.drag.pointer == PointerId::Keyboard);
        let CollectionMemory { cursor, geometry, .. } = &mut *self.memory;
        let mut selector = Selector {
            cursor: CursorMover { ctx: &group.ctx, group: group.id, cursor, rows },
            geometry,
            mode: self.selection_mode,
            selection,
            requests: Requests {
                clicked: None,
                double_clicked: None,
                activated: None,
                toggled: Vec::new(),
            },
        };
        selector.follow_clicks(&events.clicks, target);
        if let Some(band) =
            RubberBand::show_in(placement.painter, target, &placement.style.visuals, false)
        {
            selector.follow_band(&band);
        }
        selector.follow_keys(events.focused, is_lifted, self.selecting.text.as_ref());
        selector.cursor.end(events.focused, placement.scope.id, |pos| {
            geometry.row_at(geometry.mirror.pos(pos))
        });
        let requests = selector.requests;

        if selection.lead() != before.lead() && !self.selecting.has_rubber_band {
            cursor.seen_lead = selection.lead().cloned();
        }
        group.keyed().return_selection(selection, self.selecting.own.as_deref_mut());
        let has_changed = *selection != before;
        if has_changed {
            group.ctx.request_repaint();
        }
        (requests, has_changed)
    }

    /// Scrolls to the cursor's row, if the app has asked to reveal it.
    fn reveal_cursor(&self, placement: &Placement<'_>) {
        if let Some(rect) =
            self.row_loop.events.stop_rect.filter(|_| self.memory.cursor.is_revealing)
        {
            let clip = placement.painter.clip_rect();
            let mut delta = egui_internals::step_to_show(clip, rect);
            delta[1 - self.layout.direction.long_axis()] = 0.0;
            self.row_loop.group.ctx.scroll_around(self.row_loop.home.collection, delta);
        }
    }
}
