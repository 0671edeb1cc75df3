//! The app's handle to a group.

use std::{
    fmt::{self, Debug},
    hash::Hash,
    marker::PhantomData,
    panic::Location,
    sync::Arc,
};

use egui::{Context, Id, Modifiers};

use super::link::{GroupLink, Types};
use crate::{
    Target,
    sortable::{
        model::{AnyKey, Copied, Key, Move, OpenFolders, RowId, Selection, Slot},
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
/// # let mut app = egui_pointer::testing::Driver::new([vec!["Plan", "Write"], vec!["Test"]], |ui, state| {
/// # let mut columns = std::mem::take(state);
/// let board = Sortable::new(ui, "board");
/// ui.columns(2, |uis| {
///     for (n, ui) in uis.iter_mut().enumerate() {
///         board.list(ui, n, &mut columns[n], |ui, task| ui.label(*task));
///     }
/// });
/// for moved in board.finish() {
///     moved.apply(&mut columns).ok();
/// }
/// # *state = columns;
/// # });
/// # Sortable::<&str>::new(&app.ctx, "board").select(["Plan", "Write"]);
/// # app.lift(app.find("Plan").center(), app.find("Test").center_top());
/// # app.state[1].insert(0, "Ship");
/// # app.release(egui::PointerButton::Primary);
/// # assert_eq!(app.state[1], ["Ship", "Plan", "Write", "Test"]);
/// ```
#[must_use = "a group does nothing until collections are shown in it"]
pub struct Sortable<K: Key, L: Key = ()> {
    pub(in crate::sortable) link: GroupLink,
    types: PhantomData<fn() -> (K, L)>,
}

impl<K: Key, L: Key> Sortable<K, L> {
    /// Returns the group that is known by `key`. The key must be unique in the whole app.
    #[track_caller]
    pub fn new(ctx: &Context, key: impl Hash + Debug) -> Self {
        let (name, id) = (Target::name_of(&key), Target::id_of(key));
        let link = GroupLink::new(ctx, id, name, Types::of::<K, L>(), Location::caller());
        Self { link, types: PhantomData }
    }

    fn with(mut self, set: impl FnOnce(&mut GroupLink)) -> Self {
        set(&mut self.link);
        self
    }

    /// Lets clicks and keys select several items, with Ctrl or Cmd and Shift as usual. Dragging a
    /// selected item takes the others along.
    pub fn selectable(self) -> Self {
        self.with(|link| link.selection_mode = SelectionMode::Multiple)
    }

    /// Lets clicks and keys select one item at a time.
    pub fn single_selection(self) -> Self {
        self.with(|link| link.selection_mode = SelectionMode::Single)
    }

    /// Shows a line where a drop will land, instead of opening a gap. Trees and tables always do.
    pub fn insertion_line(self) -> Self {
        self.with(|link| link.shows_line = true)
    }

    /// Makes a drop yield [copies](Self::copies) instead of a move while these keys are held.
    pub fn copy_with(self, keys: Modifiers) -> Self {
        self.with(|link| link.copy_key = Some(keys).filter(Modifiers::any))
    }

    /// Makes all folders open until they are closed.
    pub fn default_open(self) -> Self {
        self.with(|link| link.default_open = true)
    }

    /// Returns the moves that the user has just made. Call it in every pass, after showing the
    /// collections. If you call it before, you get each move a pass later.
    #[must_use = "nothing moves unless the moves are applied"]
    pub fn finish(self) -> Vec<Move<K, L>> {
        self.link.take_moves().iter().map(Move::to_typed).collect()
    }

    /// Returns the copies that the user has just made. Call it in every pass, just before
    /// [`Self::finish`].
    pub fn copies(&self) -> Vec<Copied<K, L>> {
        let typed = |copied: Copied<AnyKey, AnyKey>| Copied {
            items: copied
                .items
                .iter()
                .map(|(key, list)| (key.to_typed(), list.to_typed()))
                .collect(),
            origins: copied.origins.iter().map(Slot::to_typed).collect(),
            to: copied.to.to_typed(),
        };
        self.link.copies().into_iter().map(typed).collect()
    }

    /// Returns the slot at which each drag would land if it were released now.
    pub fn slots(&self) -> Vec<Slot<K, L>> {
        self.link.slots().iter().map(Slot::to_typed).collect()
    }

    /// Returns the keys of the selected items.
    pub fn selection(&self) -> Arc<Selection<K>> {
        Arc::new(Selection(self.link.selection(), None, PhantomData))
    }

    /// Selects these items and no others. The arrow keys then go on from the last of them.
    pub fn select(&self, keys: impl IntoIterator<Item = K>) {
        self.link.select(keys.into_iter().map(|key| AnyKey::of(&key)).collect());
    }

    /// Opens the folders around an item and scrolls to its row, in each collection that has it.
    ///
    /// The arrow keys then go on from that row.
    #[expect(clippy::needless_pass_by_value, reason = "the group keeps the key")]
    pub fn reveal(&self, item: K) {
        self.link.reveal(&item);
    }

    /// Whether a folder is open.
    pub fn is_open(&self, folder: &K) -> bool {
        self.link.is_open(folder)
    }

    /// Opens or closes a folder.
    #[expect(clippy::needless_pass_by_value, reason = "the group keeps the key")]
    pub fn set_open(&self, folder: K, is_open: bool) {
        self.link.set_open(&folder, is_open);
    }

    /// Returns which folders are open. You can save that, and give it to [`Self::set_open_folders`]
    /// later.
    pub fn open_folders(&self) -> OpenFolders<K> {
        OpenFolders(self.link.app_state().open.clone(), PhantomData)
    }

    /// Opens and closes folders as they were when `folders` was taken.
    pub fn set_open_folders(&self, folders: OpenFolders<K>) {
        if self.open_folders() != folders {
            self.link.state().open = folders.0;
            self.link.ctx.request_repaint();
        }
    }

    /// Returns the id of the target of an item's row, for calls such as
    /// [`focus_target`](crate::ContextExt::focus_target) and
    /// [`target_response`](crate::ContextExt::target_response).
    ///
    /// If several rows have this key and you call this in the closure of one of them, you get that
    /// row's id. Elsewhere you get the id of any one of them.
    pub fn target_id(&self, item: &K) -> Id {
        self.link.target_id(RowId::of(item))
    }
}

impl<K: Key, L: Key> Debug for Sortable<K, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sortable").field("id", &self.link.id).finish_non_exhaustive()
    }
}
