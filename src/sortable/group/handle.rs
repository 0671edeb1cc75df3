//! The app's handle to a group.

use std::{
    fmt::{self, Debug},
    hash::Hash,
    sync::{Arc, Weak},
};

use egui::{Context, Id, Modifiers, mutex::MutexGuard};

use super::{
    registry,
    state::{GroupShared, GroupState, KeyedState, PassKey, PendingDrop},
};
use crate::{
    Target,
    sortable::{
        model::{Copied, Journal, Key, Move, OpenFolders, RowId, Selection, Slot},
        navigation::SelectionMode,
    },
};

/// A group of lists, grids, trees and tables, among which items with keys `K` can be dragged.
///
/// Make the group anew in each frame. Show its collections in any panel or window, each under a
/// name of type `L`. Then call [`finish`](Self::finish), and apply the moves that it returns: the
/// group never changes your data by itself.
///
/// A `Sortable` is only a handle. Any part of the app may make another with the same key, for
/// instance to read the selection.
///
/// ```
/// # use egui_pointer::prelude::*;
/// # let mut columns = [vec!["Plan", "Write"], vec!["Test"]];
/// # egui::__run_test_ui(|ui| {
/// let board = Sortable::new(ui, "board");
/// ui.columns(2, |uis| {
///     for (n, ui) in uis.iter_mut().enumerate() {
///         board.list(ui, n, &mut columns[n], |ui, task| ui.label(*task));
///     }
/// });
/// for moved in board.finish() {
///     moved.apply(&mut columns);
/// }
/// # });
/// ```
#[must_use = "a group does nothing until collections are shown in it"]
pub struct Sortable<K: Key, L: Key = ()> {
    pub(in crate::sortable) id: Id,
    pub(in crate::sortable) ctx: Context,
    /// The key in words, in the passes in which a recorder wants names.
    pub(in crate::sortable) name: Option<String>,
    shared: Arc<GroupShared<K, L>>,
    copy_key: Option<Modifiers>,
    pub(in crate::sortable) selection_mode: SelectionMode,
    pub(in crate::sortable) shows_line: bool,
    pub(in crate::sortable) default_open: bool,
}

impl<K: Key, L: Key> Sortable<K, L> {
    /// Returns the group that is known by `key`. The key must be unique in the whole app.
    pub fn new(ctx: &Context, key: impl Hash + Debug) -> Self {
        let name = Target::name_of(&key);
        Self::named(ctx, key, name)
    }

    pub(in crate::sortable) fn named(
        ctx: &Context,
        key: impl Hash + Debug,
        name: Option<String>,
    ) -> Self {
        let id = Target::id_of(("sortable", Target::id_of(key)));
        Self {
            id,
            ctx: ctx.clone(),
            name,
            shared: registry::state_of(ctx, id),
            copy_key: None,
            selection_mode: SelectionMode::None,
            shows_line: false,
            default_open: false,
        }
    }

    /// Lets clicks and keys select several items, with Ctrl or Cmd and Shift as usual. Dragging a
    /// selected item takes the others along.
    pub fn selectable(self) -> Self {
        Self { selection_mode: SelectionMode::Multiple, ..self }
    }

    /// Lets clicks and keys select one item at a time.
    pub fn single_selection(self) -> Self {
        Self { selection_mode: SelectionMode::Single, ..self }
    }

    /// Shows a line where a drop will land, instead of opening a gap. Trees and tables always do.
    pub fn insertion_line(self) -> Self {
        Self { shows_line: true, ..self }
    }

    /// Makes a drop yield [copies](Self::copies) instead of a move while these keys are held.
    pub fn copy_with(self, keys: Modifiers) -> Self {
        Self { copy_key: Some(keys).filter(Modifiers::any), ..self }
    }

    /// Makes all folders open until they are closed.
    pub fn default_open(self) -> Self {
        Self { default_open: true, ..self }
    }

    /// Returns the moves that the user made in this pass. Call it after showing the collections.
    #[must_use = "nothing moves unless the moves are applied"]
    pub fn finish(self) -> Vec<Move<K, L>> {
        let pending_drops: Vec<_> =
            self.current_state().pending_drops.extract_if(.., |landing| !landing.is_copy).collect();
        pending_drops.into_iter().filter_map(PendingDrop::into_move).collect()
    }

    /// Returns the copies that the user made in this pass. Call it after showing the collections,
    /// and before [`Self::finish`].
    pub fn copies(&self) -> Vec<Copied<K, L>> {
        self.current_state().pending_drops.iter().filter_map(PendingDrop::to_copied).collect()
    }

    /// Returns the slot at which each drag would land if it were released now.
    pub fn slots(&self) -> Vec<Slot<K, L>> {
        let state = self.state();
        let live = state.drags.iter().filter(|drag| drag.is_live());
        live.filter_map(|drag| Some(drag.resolved.as_ref()?.slot.clone())).collect()
    }

    /// Returns the keys of the selected items.
    pub fn selection(&self) -> Arc<Selection<K>> {
        Arc::new(self.keyed().selection.clone())
    }

    /// Selects these items and no others. The arrow keys then go on from the last of them.
    pub fn select(&self, keys: impl IntoIterator<Item = K>) {
        let before = self.keyed().selection.clone();
        let mut selection = before.clone();
        selection.set(keys);
        if selection != before {
            self.keyed().selection = selection;
            self.ctx.request_repaint();
        }
    }

    /// Opens the folders around an item and scrolls to its row, in each collection that has it.
    ///
    /// The arrow keys then go on from that row.
    pub fn reveal(&self, item: K) {
        self.keyed().to_reveal = Some(item);
        self.ctx.request_repaint();
    }

    /// Whether a folder is open.
    pub fn is_open(&self, folder: &K) -> bool {
        let keyed = self.keyed();
        keyed.open.get(folder).unwrap_or(self.default_open || keyed.default_open)
    }

    /// Opens or closes a folder.
    pub fn set_open(&self, folder: K, is_open: bool) {
        if self.is_open(&folder) != is_open {
            self.ctx.request_repaint();
        }
        self.keyed().open.set(folder, is_open);
    }

    /// Returns which folders are open. You can save that, and give it to [`Self::set_open_folders`]
    /// later.
    pub fn open_folders(&self) -> OpenFolders<K> {
        self.keyed().open.clone()
    }

    /// Opens and closes folders as they were when `folders` was taken.
    pub fn set_open_folders(&self, folders: OpenFolders<K>) {
        if self.open_folders() != folders {
            self.keyed().open = folders;
            self.ctx.request_repaint();
        }
    }

    /// Returns the id of the target of an item's row, for calls such as
    /// [`focus_target`](crate::ContextExt::focus_target) and
    /// [`target_response`](crate::ContextExt::target_response).
    ///
    /// If several rows have this key and you call this in the closure of one of them, you get that
    /// row's id. Elsewhere you get the id of any one of them.
    pub fn target_id(&self, item: &K) -> Id {
        let hash = RowId::of(item);
        let current =
            crate::RowState::current().filter(|row| row.key_hash == hash).map(|row| row.row_id);
        let id = current.or_else(|| {
            self.keyed().aliases.iter().find_map(|aliases| aliases.get(&hash).copied())
        });
        id.unwrap_or(hash).target(self.id)
    }
}

/// What the collections use.
impl<K: Key, L: Key> Sortable<K, L> {
    pub(in crate::sortable) fn state(&self) -> MutexGuard<'_, GroupState<K, L>> {
        self.shared.state.lock()
    }

    pub(in crate::sortable) fn keyed(&self) -> MutexGuard<'_, KeyedState<K>> {
        self.shared.keyed.lock()
    }

    pub(in crate::sortable) fn journal(&self) -> Weak<Journal> {
        Arc::downgrade(&self.shared.journal)
    }

    /// The state, with nothing left in it of an earlier pass.
    pub(super) fn current_state(&self) -> MutexGuard<'_, GroupState<K, L>> {
        let (now, mut state) = (PassKey::now(&self.ctx), self.state());
        self.shared.finish_old_pass(&mut state, now);
        state
    }

    /// Brings the state up to date before a collection is shown. Returns the window and the pass.
    pub(in crate::sortable) fn begin_collection(&self) -> (egui::ViewportId, u64) {
        let (now, mut state) = (PassKey::now(&self.ctx), self.state());
        let ended =
            self.shared.begin_collection(&mut state, &self.ctx, now, self.id, self.copy_key);
        let was_registered = std::mem::replace(&mut state.is_registered, true);
        drop(state);
        drop(ended);
        if !was_registered {
            registry::register(&self.ctx, Arc::clone(&self.shared));
        }
        now.window_and_number()
    }
}

impl<K: Key, L: Key> Debug for Sortable<K, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sortable").field("id", &self.id).finish_non_exhaustive()
    }
}
