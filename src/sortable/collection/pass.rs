//! The beginning and the end of a collection's pass.

use std::{fmt, ops::Range, sync::Arc};

use egui::{Id, Role, Ui, Vec2, Vec2b};
use smallvec::SmallVec;

use super::{
    cursor::CursorMover,
    drag_follower::{self, DragFollower},
    entering::{Showing, enter},
    folders::{keep_defaults, read_tree, toggle},
    following,
    placement::Placement,
    response::AnyResponse,
    row_loop::{RowEvents, RowLoop, RowStyle},
    selecting::{Requests, Selector},
    selection_sync,
};
use crate::{
    ContextExt as _, PointerId, ResponseExt as _, RubberBand, Target, TargetResponse,
    api::{Membership, set_membership},
    egui_internals, misuse,
    sortable::{
        geometry::Direction,
        group::{CollectionMemory, GroupItems, STEADINESS},
        model::{AnyKey, Home, Roster, RowReader, RowShape, Rows},
        navigation::SelectionMode,
        options::{DropOptions, LayoutOptions, ListStyle, Options, SelectOptions},
    },
};

pub struct Collection<'a> {
    pub row_loop: RowLoop<'a>,
    pub memory: Box<CollectionMemory>,
    pub layout: LayoutOptions,
    pub look: ListStyle<'a>,
    /// The targets of rows whose previews are gliding to them.
    pub gliding: SmallVec<[Id; 2]>,
    pub selection_mode: SelectionMode,
    pub dropping: DropOptions<'a>,
    selecting: SelectOptions<'a>,
    label: Option<&'a str>,
    /// The folders that have been opened in this pass.
    opened: Vec<AnyKey>,
    /// Whether a pointer's drag has its slot in the collection.
    has_slot: bool,
}

/// What the inspector and screen readers call a collection. The flag says whether it has a name.
struct CollectionName<'a>(&'a Home<'a>, bool);

impl fmt::Debug for CollectionName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("list")?;
        if self.1 {
            write!(f, " {:?}", &*self.0.list)?;
        }
        self.0.parent.as_deref().map_or(Ok(()), |parent| write!(f, " in {parent:?}"))
    }
}

impl<'a> Collection<'a> {
    /// Reads the rows, and follows the selection, the drags and the cursor to them. The view runs
    /// in `direction`, and `lays_out` says whether it places the rows itself, and so can open gaps.
    pub fn begin(showing: Showing<'a>, ui: &Ui, direction: Direction, lays_out: bool) -> Self {
        if cfg!(debug_assertions)
            && let Some(message) = showing.options.idle_option(direction, lays_out)
        {
            misuse::report(ui, showing.options.lifting.site, message);
        }
        let (home, surroundings, mut memory) = enter(&showing, ui.layer_id());
        let Showing { link, source, options, .. } = showing;
        let Options { kind, len, label, order, tree, layout, lifting, dropping, selecting, look } =
            options;
        let (reveal, gliding, is_lifting) = {
            let mut state = link.state();
            if let Some((own, _)) = &selecting.own {
                state.borrow_selection(own, &link.group.ledger.lock());
            }
            (state.revealing.clone(), state.gliding.clone(), state.is_lifting)
        };

        let (mut shape, mut roster) = memory
            .rows
            .take()
            .unwrap_or_else(|| (RowShape::default(), Roster::new(home.collection)));
        let has_grown = shape.levels.first().is_none_or(|top| top.len as usize != len);
        if has_grown || shape.order != order {
            (shape.order, memory.tree, roster.version) = (order, None, roster.version + 1);
        }
        let (mut reader, is_tree) = (RowReader::new(source, kind, len, shape), tree.is_tree);
        let opened = if is_tree {
            read_tree(link, &mut reader, tree, &mut memory.tree, reveal.as_deref())
        } else {
            reader.read();
            Vec::new()
        };
        let mut rows = Rows::new(reader, roster, &link.group.ledger);
        rows.follow_data(memory.geometry.range.clone(), has_grown);
        link.group.follow_losses(&mut link.state(), &link.ctx);

        let is_selectable = selecting.has_rubber_band || selecting.own.is_some();
        let selection_mode = match link.selection_mode {
            SelectionMode::None if is_selectable => SelectionMode::Multiple,
            mode => mode,
        };
        let locked_axes = (lifting.is_axis_locked && direction != Direction::Wrapping)
            .then_some(Vec2b::new(direction.axis() == 0, direction.axis() == 1));
        let typing_left = memory.cursor.type_ahead.seconds_left(|| link.ctx.time());
        if let Some(seconds) = typing_left {
            // The rows must be shown once more, for Space to lift them again.
            link.ctx.request_repaint_after_secs(seconds as f32);
        }
        let style = RowStyle {
            shows_line: !lays_out
                || link.shows_line
                || is_tree
                || dropping.into_only
                || dropping.has_folders,
            axes: locked_axes,
            stop: 0,
            is_typing: typing_left.is_some(),
            is_selectable: selection_mode != SelectionMode::None,
            is_read_aloud: egui_internals::accesskit::is_on(ui),
        };
        let mut this = Self {
            row_loop: RowLoop {
                link,
                rows,
                home,
                options: lifting,
                style,
                surroundings,
                has_selection: false,
                effects: SmallVec::new(),
                events: RowEvents::default(),
            },
            memory,
            layout: LayoutOptions { direction, ..layout },
            look,
            gliding,
            selection_mode,
            dropping,
            selecting,
            label,
            opened,
            has_slot: false,
        };
        selection_sync::begin(&mut this.row_loop, &mut this.memory, is_lifting);
        this.follow_drags();
        this.note_effects(ui);
        let selection = link.state().selection.clone();
        this.cursor().begin(&selection, reveal.as_ref());
        let geometry = &mut this.memory.geometry;
        geometry.rows.clear();
        (geometry.direction, geometry.indent, geometry.columns) =
            (direction, ui.spacing().indent, None);
        this
    }

    fn cursor(&mut self) -> CursorMover<'_, 'a> {
        let RowLoop { link, rows, .. } = &mut self.row_loop;
        CursorMover { ctx: &link.ctx, group: link.id, cursor: &mut self.memory.cursor, rows }
    }

    /// Chooses the row that Tab stops at. Returns it if it must be drawn, though it is not in
    /// `shown`.
    pub fn place_stop(&mut self, shown: &Range<usize>) -> Option<usize> {
        let (stop, is_far) = self.cursor().choose_stop(shown);
        self.row_loop.style.stop = stop;
        is_far.then_some(stop)
    }

    pub fn is_nested(&self) -> bool {
        self.row_loop.surroundings.is_nested()
    }

    /// Whether the room after the rows counts as the collection's: for a drop, a click or a band.
    pub fn needs_free_room(&self) -> bool {
        !self.row_loop.effects.is_empty() || self.senses_free_room()
    }

    fn senses_free_room(&self) -> bool {
        // In a nested collection, a click there is meant for the row around it.
        self.selecting.has_rubber_band
            || self.selection_mode != SelectionMode::None && !self.row_loop.surroundings.is_in_row
    }

    /// Brings the drags up to date with the rows. At a release, all of those are read first.
    fn follow_drags(&mut self) {
        let link = self.row_loop.link;
        let Some(is_any_released) = link.state().drags.iter().map(|drag| !drag.is_live()).max()
        else {
            return;
        };
        if is_any_released {
            self.row_loop.verify();
        }
        let version = self.row_loop.version();
        let has_changed = self.memory.followed.replace(version) != Some(version);
        let mut drags = std::mem::take(&mut link.state().drags);
        for drag in &mut drags {
            following::follow(&mut self.row_loop, drag, has_changed);
        }
        link.state().drags = drags;
    }

    /// Notes what each drag does to the look of the rows.
    fn note_effects(&mut self, ui: &Ui) {
        let (link, id) = (self.row_loop.link, self.row_loop.home.collection);
        let corner = ui.available_rect_before_wrap().min;
        let has_scrolled =
            std::mem::replace(&mut self.memory.corner, corner) != corner && !self.is_nested();
        let mut drags = std::mem::take(&mut link.state().drags);
        for drag in &mut drags {
            if has_scrolled {
                if drag.is_live() {
                    drag.hold.note_scroll();
                }
                drag.scrolled = drag.last_collection.filter(|last| *last == id).or(drag.scrolled);
            }
            self.has_slot |= drag.gap_in(id).is_some() && drag.drag.pointer != PointerId::Keyboard;
            let effect = drag_follower::effect_of(&self.row_loop, drag);
            self.row_loop.effects.push(effect);
        }
        if drags.is_empty() {
            self.memory.layout.growth = Vec2::ZERO;
        }
        link.state().drags = drags;
    }

    /// Follows what the user has done to the rows, paints the marks of the drags, and puts the
    /// memory back.
    pub fn end(mut self, placement: &Placement<'_>) -> AnyResponse {
        let (link, mirror) = (self.row_loop.link, self.memory.geometry.mirror);
        self.memory.geometry.clip = Some(mirror.rect(placement.painter.clip_rect()));
        selection_sync::follow_renames(&mut self.row_loop);
        link.group.follow_losses(&mut link.state(), &link.ctx);
        let payload_types = std::mem::take(&mut *self.memory.payload_types.lock());
        let mut response =
            AnyResponse::new(self.track(placement), Arc::clone(&self.memory.payload_types));

        let (requests, selection_changed) = self.follow_input(placement, &response.0.target);
        let Requests { clicked, double_clicked, activated, toggled } = requests;
        (response.0.clicked, response.0.double_clicked) = (clicked, double_clicked);
        (response.0.activated, response.0.selection_changed) = (activated, selection_changed);
        for (row, is_open) in toggled {
            self.set_open(row, is_open);
        }
        self.reveal_cursor(placement);
        selection_sync::sync(&mut self.row_loop, &mut self.memory, false);
        following::lift(&mut self.row_loop);
        if !self.row_loop.effects.is_empty() {
            self.aim_drags(placement, &payload_types, &mut response);
        }

        let mut rows = self.row_loop.rows;
        self.opened.append(&mut keep_defaults(link, &mut rows.reader));
        response.0.opened = self.opened;
        rows.end();
        if rows.ledger.lock().is_unsettled() {
            link.ctx.request_repaint();
            if rows.ledger.lock().has_handovers() {
                egui_internals::focus::keep_through_pass(&link.ctx);
            }
        }
        self.memory.rows = Some((rows.reader.into_shape(), rows.roster));
        let mut state = link.state();
        if let Some((own, receipt)) = self.selecting.own {
            state.return_selection(own, receipt);
        }
        if let Some(member) = state.members.get_mut(&self.row_loop.home.collection) {
            member.memory = Some(self.memory);
        }
        response
    }

    fn set_open(&mut self, row: usize, is_open: bool) {
        let folder = toggle(self.row_loop.link, &mut self.row_loop.rows, row, is_open);
        self.opened.extend(folder.filter(|_| is_open));
    }

    /// Aims and lands the group's drags, and those for whose payloads one of `payload_types` holds.
    fn aim_drags(
        &mut self,
        placement: &Placement<'_>,
        payload_types: &[fn(&crate::Drag) -> bool],
        response: &mut AnyResponse,
    ) {
        // A row's closure may have moved or renamed the items, which can be taken in this pass.
        let is_stale = self.memory.followed != Some(self.row_loop.version());
        if is_stale || self.row_loop.rows.outline().is_tree() {
            self.follow_drags();
        }
        let link = self.row_loop.link;
        let mut drags = std::mem::take(&mut link.state().drags);
        for drag in &mut drags {
            let is_wanted =
                drag.cargo.is_some() || payload_types.iter().any(|carries| carries(&drag.drag));
            if !is_wanted && drag.drag.over != Some(response.0.target.id) {
                continue;
            }
            let mut follower = DragFollower {
                viewport: self.row_loop.surroundings.surface.0,
                row_loop: &mut self.row_loop,
                geometry: &self.memory.geometry,
                options: &self.dropping,
                look: &self.look,
                placement,
            };
            if let Some(folder) = follower.follow(drag, response) {
                self.set_open(folder, true);
            }
        }
        link.state().drags = drags;
    }

    /// Makes the collection a target, and a zone for its group's items.
    fn track(&self, placement: &Placement<'_>) -> TargetResponse {
        let RowLoop { link, home, options, rows, style, .. } = &self.row_loop;
        let needs_label = self.label.is_none() && style.is_read_aloud;
        let default_label = needs_label
            .then(|| format!("{:?}", CollectionName(home, link.types.has_names)).replace('"', ""));
        // A drag that has a slot here keeps it a little past the edge, so that a tremble there
        // changes nothing.
        let reach = if self.has_slot { STEADINESS } else { 0.0 };
        let mut target = Target::with_id_at(
            home.collection,
            CollectionName(home, link.types.has_names),
            options.site,
        )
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
            set_membership(&link.ctx, response.id, membership);
        }
        response.accept_if(|items: &GroupItems| {
            drag_follower::accepts(&self.row_loop, &self.dropping, &items.0)
        })
    }

    /// Follows clicks, the rubber band and keys. Also returns whether they have changed the
    /// selection.
    fn follow_input(
        &mut self,
        placement: &Placement<'_>,
        target: &TargetResponse,
    ) -> (Requests, bool) {
        let RowLoop { link, rows, events, .. } = &mut self.row_loop;
        let (before, is_lifted) = {
            let state = link.state();
            (
                state.selection.clone(),
                state.drags.iter().any(|drag| drag.drag.pointer == PointerId::Keyboard),
            )
        };
        let (CollectionMemory { cursor, geometry, .. }, mut selection) =
            (&mut *self.memory, before.clone());
        let mut selector = Selector {
            cursor: CursorMover { ctx: &link.ctx, group: link.id, cursor, rows },
            geometry,
            mode: self.selection_mode,
            selection: &mut selection,
            requests: Requests::default(),
        };
        selector.follow_clicks(&events.clicks, target);
        if let Some(band) =
            RubberBand::show_in(placement.painter, target, &placement.style.visuals, false)
        {
            selector.follow_band(&band);
        }
        selector.follow_keys(events.focused, is_lifted, self.selecting.has_type_ahead);
        selector.cursor.end(events.focused, placement.scope.id, |pos| {
            geometry.row_at(geometry.mirror.pos(pos))
        });
        let requests = selector.requests;

        if selection.lead() != before.lead() && !self.selecting.has_rubber_band {
            cursor.seen_lead = selection.lead().cloned();
        }
        let has_changed = !selection.is_same(&before);
        link.state().selection = selection;
        if has_changed {
            link.ctx.request_repaint();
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
            self.row_loop.link.ctx.scroll_around(self.row_loop.home.collection, delta);
        }
    }
}
