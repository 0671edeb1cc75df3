//! One collection in one pass: all that the forms have in common.

use std::{
    cell::Cell,
    fmt,
    hash::{Hash, Hasher},
    sync::{Arc, OnceLock},
};

use egui::{Context, CursorIcon, Id, Painter, Rect, Response, Role, Ui, Vec2, emath::TSTransform};
use smallvec::SmallVec;

use super::{
    DraggedItems, Item, Key, List, ListResponse, RubberBand, Selection, Slot, Sortable,
    aim::Aim,
    moves::Cargo,
    rows::{Rows, flatten},
    state::{Memory, Nest, Position, State},
};
use crate::{ContextExt as _, Drag, Event, EventKind, ResponseExt as _, Target, TargetResponse};

/// What one drag does to the look of this collection.
pub(super) struct Effect<K> {
    pub cargo: Option<Arc<Cargo<K>>>,
    pub is_copy: bool,
    /// The row whose place the others close up.
    pub vacated: Option<usize>,
    pub aim: Option<Aim>,
    pub size: Vec2,
}

pub(super) struct Session<'a, T: Item, L: Key> {
    pub group: &'a Sortable<T::Key, L>,
    pub list: List<'a, T, L>,
    pub rows: Rows<'a, T>,
    pub ctx: Context,
    /// That of the collection's own target.
    pub id: Id,
    pub to_screen: TSTransform,
    pub memory: Memory<T::Key>,
    pub selection: Arc<Selection<T::Key>>,
    pub effects: SmallVec<[Effect<T::Key>; 2]>,
    /// The rows whose previews are gliding to them.
    pub landing: SmallVec<[Id; 2]>,
    /// The item whose children these rows are, in a nested list.
    pub parent: Option<T::Key>,
    pub is_nested: bool,
    /// Whether it is inside an item that is being dragged, and inside one that is selected.
    pub is_carried: bool,
    is_selected: bool,
    position: Position,
    /// The row that Tab stops at.
    pub stop: usize,
    pub focused: Option<usize>,
    pub clicks: SmallVec<[(usize, Event); 1]>,
    pub opened: Vec<T::Key>,
    pub landed: Vec<(Drag, Slot<T::Key, L>)>,
}

/// The key of a collection's own target.
struct ListKey<'a, K, L>(&'a L, Option<&'a K>);

impl<K: Hash, L: Hash> Hash for ListKey<'_, K, L> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Without the word, the list `()` would hash like the item 0.
        ("egui_pointer::list", self.0, self.1).hash(state);
    }
}

impl<K: fmt::Debug, L: fmt::Debug> fmt::Debug for ListKey<'_, K, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("list")?;
        if size_of::<L>() > 0 {
            write!(f, " {:?}", self.0)?;
        }
        self.1.map_or(Ok(()), |parent| write!(f, " in {parent:?}"))
    }
}

/// Where a row's payload builder leaves word that it has run.
pub(super) type Lift<K> = Cell<Option<Arc<Cargo<K>>>>;

impl<'a, T: Item, L: Key> Session<'a, T, L> {
    pub fn begin(
        group: &'a Sortable<T::Key, L>,
        mut list: List<'a, T, L>,
        ui: &Ui,
        is_tree: bool,
    ) -> Self {
        let roots = std::mem::take(&mut list.items);
        let mut state = group.lock();
        state.sync(ui, group.id, group.copy_key);
        let nest = state.nesting.last().cloned();
        let parent =
            nest.as_ref().filter(|nest| nest.list == list.name).map(|nest| nest.key.clone());
        let id = group.id.with(ListKey(&list.name, parent.as_ref()));
        let mut memory = std::mem::take(state.lists.entry(id).or_default());
        memory.shown = state.synced.unwrap_or(memory.shown);
        state.lists.entry(id).or_default().shown = memory.shown;

        let to_screen = ui.layer_transform_to_global(ui.layer_id()).unwrap_or_default();
        let corner = ui.available_rect_before_wrap().min;
        if std::mem::replace(&mut memory.corner, corner) != corner && nest.is_none() {
            state.note_scroll();
        }
        let outline = is_tree.then(|| {
            let mut outline = std::mem::take(&mut memory.outline);
            flatten(roots, |key| group.is_open_in(&state, key), &mut outline);
            outline
        });
        let mut rows = Rows { roots, outline };
        memory.geometry.rects.clear();
        memory.geometry.direction = list.direction;
        memory.geometry.indent = ui.spacing().indent;

        let mut effects = SmallVec::new();
        for flight in &mut state.flights {
            flight.follow_data(id, &mut rows);
            // Its preview is copied from the row, which must look as usual until then.
            let is_pictured =
                flight.drag.source.is_some_and(|source| ui.target_response(source).lifted());
            if flight.cargo.is_some() && !is_pictured && flight.drag.outcome.is_none() {
                effects.push(Effect {
                    cargo: None,
                    is_copy: false,
                    vacated: None,
                    aim: None,
                    size: Vec2::ZERO,
                });
                continue;
            }
            let aim = flight.aim_in(id);
            // A place inside one of its own rows must not slide away from under the pointer.
            let goes_away = flight.goal.as_ref().is_some_and(|goal| {
                if goal.list == id {
                    Some(goal.aim.gap) != flight.home_in(id)
                } else {
                    !goal.is_nested
                }
            });
            let vacated = flight
                .home_in(id)
                .filter(|_| goes_away && !flight.is_copy && !flight.is_given_up());
            let aim = aim.filter(|aim| {
                flight.is_copy
                    || *aim != Aim::before(flight.home_in(id).unwrap_or(usize::MAX), &rows)
            });
            effects.push(Effect {
                cargo: flight.cargo.clone(),
                is_copy: flight.is_copy,
                vacated,
                aim,
                size: flight.drag.source_rect.size(),
            });
        }
        if effects.is_empty() {
            memory.growth = Vec2::ZERO;
        }
        state.lists_shown += 1;
        let mut position = nest.as_ref().map(|nest| nest.position.clone()).unwrap_or_default();
        position.push(state.lists_shown);

        let mut session = Self {
            group,
            list,
            rows,
            ctx: ui.ctx().clone(),
            id,
            to_screen,
            memory,
            selection: Arc::clone(&state.selection),
            effects,
            landing: state.gliding.clone(),
            parent,
            is_nested: nest.is_some(),
            is_carried: nest.as_ref().is_some_and(|nest| nest.is_carried),
            is_selected: nest.as_ref().is_some_and(|nest| nest.is_selected),
            position,
            stop: 0,
            focused: None,
            clicks: SmallVec::new(),
            opened: Vec::new(),
            landed: Vec::new(),
        };
        session.find_dropped_items(&mut state);
        session
    }

    /// The app may have moved or deleted them since they were lifted.
    fn find_dropped_items(&mut self, state: &mut State<T::Key, L>) {
        for (cargo, home) in state
            .flights
            .iter()
            .filter(|flight| flight.drag.outcome.is_some())
            .filter_map(|flight| Some((flight.cargo.as_ref()?, flight.home_in(self.id))))
        {
            state.landing.searched.insert(self.list.name.clone());
            let is_alone = cargo
                .contents
                .get()
                .is_some_and(|contents| contents.keys == std::slice::from_ref(&contents.grabbed));
            for row in home.filter(|_| is_alone).map_or(0..self.rows.len(), |row| row..row + 1) {
                if let Some(key) = self.rows.key(row).filter(|key| cargo.carries(key)) {
                    state.landing.found.insert(key.clone(), self.list.name.clone());
                }
            }
        }
    }

    /// Whether a drag carries this item away.
    #[inline]
    pub fn is_leaving(effects: &[Effect<T::Key>], key: &T::Key) -> bool {
        effects.iter().any(|effect| {
            !effect.is_copy && effect.cargo.as_ref().is_some_and(|cargo| cargo.carries(key))
        })
    }

    /// The target for a row. If its payload gets built, that is left in `lift` for [`Self::row_shown`].
    #[inline(always)]
    pub fn row_target<'l>(
        &mut self,
        row: usize,
        lift: &'l Lift<T::Key>,
    ) -> Option<Target<'static, impl FnOnce() -> DraggedItems<T::Key> + use<'l, T, L>>> {
        let role = if self.rows.is_tree() { Role::TreeItem } else { Role::ListItem };
        let shows_line = self.shows_line();
        let item = self.rows.item(row)?;
        let (group, home, is_palette) = (self.group.id, (self.id, row), self.list.is_palette);
        let target = Target::scoped_at(group, item.key(), self.list.site)
            .click()
            .by_handle(self.list.by_handle)
            .focusable(row == self.stop)
            .role(role)
            .preview_below(shows_line)
            .drag(move || {
                let cargo = Arc::new(Cargo { group, home, is_palette, contents: OnceLock::new() });
                lift.set(Some(Arc::clone(&cargo)));
                DraggedItems(cargo)
            });
        Some(if self.list.is_locked(item) {
            target.by_handle(false).threshold(f32::INFINITY)
        } else {
            target
        })
    }

    /// Runs `show`, such that a collection of the group inside it knows the item that it is in.
    #[inline(always)]
    pub fn inside_row<R>(&mut self, row: usize, show: impl FnOnce(&mut T) -> R) -> Option<R> {
        let item = self.rows.item(row)?;
        if item.children().is_none() {
            return Some(show(item));
        }
        let key = item.key();
        self.group.lock().nesting.push(Nest {
            list: self.list.name.clone(),
            key: key.clone(),
            position: self.position.iter().copied().chain([row]).collect(),
            is_selected: self.is_selected || self.selection.contains(key),
            is_carried: self.is_carried || Self::is_leaving(&self.effects, key),
        });
        let result = show(item);
        self.group.lock().nesting.pop();
        Some(result)
    }

    #[inline(always)]
    pub fn row_shown(&mut self, row: usize, response: &TargetResponse, lift: &Lift<T::Key>) {
        if response.has_focus() {
            self.focused = Some(row);
        }
        if response.clicked() || response.clicked_by(egui::PointerButton::Secondary) {
            self.clicks.extend(response.own(EventKind::Click).map(|click| (row, click.clone())));
        }
        if let Some((cargo, key)) =
            lift.take().and_then(|cargo| Some((cargo, self.rows.key(row)?.clone())))
        {
            let mut state = self.group.lock();
            state.lifting.is_expected = true;
            state.lifting.lifted.push((cargo, key, self.list.name.clone()));
        }
    }

    /// The selected rows that a drag would take along: those that are free, and not inside another.
    fn selected_rows(&mut self) -> Vec<(Position, T::Key, L)> {
        let mut selected = Vec::new();
        let mut inside_depth = None;
        for row in 0..self.rows.len() {
            let depth = self.rows.depth(row);
            if inside_depth.take_if(|outer| depth <= *outer).is_none() && inside_depth.is_some() {
                continue;
            }
            if let Some(item) = self
                .rows
                .item(row)
                .filter(|item| self.selection.contains(item.key()) && !self.list.is_locked(item))
            {
                selected.push((
                    self.position.iter().copied().chain([row]).collect(),
                    item.key().clone(),
                    self.list.name.clone(),
                ));
                inside_depth = Some(depth);
            }
        }
        selected
    }

    /// `scope` is the `Ui` around the rows, which fill `content`. Drops are taken in all of `area`.
    pub fn end(
        mut self,
        scope: &Response,
        painter: &Painter,
        content: Rect,
        area: Rect,
    ) -> ListResponse<T::Key, L> {
        let is_expected = self.group.lock().lifting.is_expected;
        let gathers = is_expected
            && !self.is_selected
            && !self.list.is_palette
            && self.selection.keys().len() > 1;
        let selected = if gathers { self.selected_rows() } else { Vec::new() };
        let response = self
            .track(scope, if self.effects.is_empty() && !self.has_band() { content } else { area });
        let band = RubberBand::show(painter, &response);
        // Let go, so that the selection can change in place.
        self.selection = self.group.no_selection();

        let mut state = self.group.lock();
        state.lifting.selected.extend(selected);
        if is_expected {
            state.sync(&self.ctx, self.group.id, self.group.copy_key);
        }
        let (clicked, double_clicked) = self.follow_clicks(&response, band, &mut state);
        self.follow_keys(&mut state);
        self.steer(&mut state, content);

        let is_refused = |flight: &&super::flight::Flight<T::Key, L>| {
            let is_inside =
                flight.drag.pos.is_some_and(|pos| (self.to_screen * area).contains(pos));
            flight.refused_in == Some(self.id)
                || flight.cargo.is_some()
                    && response.refused()
                    && is_inside
                    && !self.list.is_palette
        };
        let refused = state
            .flights
            .iter()
            .filter(|flight| flight.drag.outcome.is_none())
            .any(|flight| is_refused(&flight));
        let is_copying =
            state.flights.iter().any(|flight| flight.is_copy && flight.aim_in(self.id).is_some());
        if refused || is_copying {
            self.ctx.set_cursor_icon(if refused {
                CursorIcon::NotAllowed
            } else {
                CursorIcon::Copy
            });
        }
        self.paint_marks(painter, &state, content, refused);

        self.memory.outline = self.rows.outline.take().unwrap_or_default();
        state.lists.insert(self.id, self.memory);
        ListResponse {
            target: response,
            clicked,
            double_clicked,
            opened: self.opened,
            refused,
            landed: self.landed,
        }
    }

    fn has_band(&self) -> bool {
        self.group.is_selectable && self.list.has_rubber_band
    }

    fn track(&self, scope: &Response, rect: Rect) -> TargetResponse {
        let key = ListKey(&self.list.name, self.parent.as_ref());
        let default_label = (self.list.label.is_none() && self.ctx.has_accesskit_node(scope.id))
            .then(|| format!("{key:?}").replace('"', ""));
        let role = if self.rows.is_tree() { Role::Tree } else { Role::List };
        let mut target = Target::scoped_at(self.group.id, key, self.list.site)
            .rect(rect)
            .role(role)
            .focusable(false);
        target = target.label(self.list.label.or(default_label.as_deref()).unwrap_or_default());
        if self.has_band() {
            target = target.movable().click();
        }
        scope.track(target).accept_if(|items: &DraggedItems<T::Key>| {
            let accepts =
                self.list.accepts.as_ref().is_none_or(|accepts| items.keys().iter().all(accepts));
            items.0.group == self.group.id && !self.list.is_palette && !self.is_carried && accepts
        })
    }
}
