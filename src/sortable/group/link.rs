//! A handle to a group, without the types of its keys and names.

use std::{any::TypeId, panic::Location, sync::Arc};

use egui::{Context, Id, Modifiers, mutex::MutexGuard};

use super::{
    cargo::Cargo,
    drops, registry,
    state::{Group, GroupState, PassKey},
};
use crate::{
    Target, misuse,
    sortable::{
        model::{AnyKey, AnyMove, AnySlot, Copied, DynKey, Key, RowId, RunningRow, Selected},
        navigation::SelectionMode,
    },
};

/// What is known of the types of a group's keys and of the names of its lists.
#[derive(Clone, Copy)]
pub struct Types {
    pub ids: [TypeId; 2],
    /// Whether a name tells anything, as `()` does not.
    pub has_names: bool,
}

impl Types {
    pub fn of<K: Key, L: Key>() -> Self {
        Self { ids: [TypeId::of::<K>(), TypeId::of::<L>()], has_names: size_of::<L>() > 0 }
    }
}

#[derive(Clone)]
pub struct GroupLink {
    pub id: Id,
    pub ctx: Context,
    /// The key in words, in the passes in which a recorder wants names.
    pub name: Option<String>,
    pub group: Arc<Group>,
    pub types: Types,
    pub site: &'static Location<'static>,
    pub copy_key: Option<Modifiers>,
    pub selection_mode: SelectionMode,
    pub shows_line: bool,
    pub default_open: bool,
    /// Whether only the order of calls tells the group from others. That order is known a pass
    /// late, so its drops wait as long.
    pub is_known_by_order: bool,
}

impl GroupLink {
    pub fn new(
        ctx: &Context,
        key: Id,
        name: Option<String>,
        types: Types,
        site: &'static Location<'static>,
    ) -> Self {
        let id = Target::id_of(("sortable", key));
        Self {
            id,
            ctx: ctx.clone(),
            name,
            group: registry::group(ctx, id, types.ids[0]),
            types,
            site,
            copy_key: None,
            selection_mode: SelectionMode::None,
            shows_line: false,
            default_open: false,
            is_known_by_order: false,
        }
    }

    pub fn state(&self) -> MutexGuard<'_, GroupState> {
        self.group.state.lock()
    }

    /// The state, with nothing left in it of an earlier pass.
    pub fn current_state(&self) -> MutexGuard<'_, GroupState> {
        let (now, mut state) = (PassKey::now(&self.ctx), self.state());
        self.group.finish_old_pass(&mut state, &self.ctx, now);
        state
    }

    /// The state, for a call of the app's. A debug build warns if the handle has the wrong keys.
    pub fn app_state(&self) -> MutexGuard<'_, GroupState> {
        let is_unknown = cfg!(debug_assertions) && !self.state().is_registered;
        if is_unknown && registry::has_namesake(&self.ctx, &self.group) {
            let message = "this handle has another type of key than the group's lists, and so reaches none of them; name the type, as in `Sortable::<u32>::new`";
            misuse::report(&self.ctx, self.site, message);
        }
        self.current_state()
    }

    /// The state, for a call of the app's that gives names of lists.
    pub fn named_state(&self) -> MutexGuard<'_, GroupState> {
        let state = self.app_state();
        if cfg!(debug_assertions)
            && !state.name_types.is_empty()
            && !state.name_types.contains(&self.types.ids[1])
        {
            let message = "this handle has another type of name than the group's lists, and so gets none of their items; name the type, as in `Sortable::<u32, usize>::new`";
            misuse::report(&self.ctx, self.site, message);
        }
        state
    }

    /// Brings the state up to date before a collection is shown. Returns the window and the pass.
    pub fn begin_collection(&self) -> (egui::ViewportId, u64) {
        let (now, mut state) = (PassKey::now(&self.ctx), self.state());
        self.group.finish_old_pass(&mut state, &self.ctx, now);
        let ended = self.group.begin_collection(&mut state, &self.ctx, now);
        if !state.name_types.contains(&self.types.ids[1]) {
            state.name_types.push(self.types.ids[1]);
        }
        let was_registered = std::mem::replace(&mut state.is_registered, true);
        drop(state);
        drop(ended);
        if !was_registered {
            registry::register(&self.ctx, &self.group);
        }
        now.window_and_number()
    }

    /// Whether a drag with this cargo comes from the group, as this handle knows it.
    pub fn owns(&self, cargo: &Cargo) -> bool {
        (cargo.group, cargo.types) == (self.id, self.types.ids)
    }

    /// Hands the app its moves, which it may or may not apply.
    pub fn take_moves(&self) -> Vec<AnyMove> {
        drops::take_moves(self, None)
    }

    /// Has `apply` make the moves. Returns the inverses of those that it could make.
    pub fn apply_moves(&self, apply: drops::Apply<'_>) -> Vec<AnyMove> {
        drops::take_moves(self, Some(apply))
    }

    pub fn copies(&self) -> Vec<Copied<AnyKey, AnyKey>> {
        let mut state = self.named_state();
        let own = state.pending_drops.iter_mut().filter(|drop| self.owns(&drop.cargo));
        own.filter_map(drops::PendingDrop::read_copies).collect()
    }

    pub fn slots(&self) -> Vec<AnySlot> {
        let state = self.named_state();
        let resolved = state
            .drags
            .iter()
            .filter(|drag| drag.is_live())
            .filter_map(|drag| drag.resolved.as_ref());
        let is_own = |slot: &&AnySlot| slot.list.has_type(self.types.ids[1]);
        resolved.map(|resolved| &resolved.slot).filter(is_own).cloned().collect()
    }

    pub fn selection(&self) -> Selected {
        self.app_state().selection.clone()
    }

    pub fn select(&self, keys: Vec<AnyKey>) {
        let before = self.selection();
        let mut selection = before.clone();
        selection.set(keys);
        if !selection.is_copy_of(&before) {
            self.state().selection = selection;
            self.ctx.request_repaint();
        }
    }

    pub fn reveal(&self, item: &dyn DynKey) {
        self.app_state().to_reveal = Some(AnyKey::of(item));
        self.ctx.request_repaint();
    }

    pub fn is_open(&self, folder: &dyn DynKey) -> bool {
        let state = self.app_state();
        state.open.get(folder).unwrap_or(self.default_open || state.default_open)
    }

    pub fn set_open(&self, folder: &dyn DynKey, is_open: bool) {
        if self.is_open(folder) != is_open {
            self.ctx.request_repaint();
        }
        self.state().open.set(folder, is_open);
    }

    /// The id of the target of a row whose key has this hash.
    pub fn target_id(&self, hash: RowId) -> Id {
        let running = RunningRow::get().filter(|row| (row.group, row.hash) == (self.id, hash));
        running
            .map_or_else(|| self.group.ledger.lock().id_of(hash), |row| row.state.row_id)
            .target(self.id)
    }
}
