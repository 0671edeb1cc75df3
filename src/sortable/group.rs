//! A group of collections between which items move.

use std::{fmt::Debug, hash::Hash, sync::Arc};

use egui::{
    Context, Id, Modifiers, Ui,
    mutex::{Mutex, MutexGuard},
};

use super::{Copied, Item, Key, List, ListResponse, Move, Selection, Slot, state::State};
use crate::{ContextExt as _, Target};

/// A sortable list in one call. It applies moves at once, and returns those that undo them, for an undo stack.
///
/// ```
/// # let mut fruit = vec!["Apple", "Fig", "Plum"];
/// # egui::__run_test_ui(|ui| {
/// egui_pointer::sortable(ui, "fruit", &mut fruit, |ui, name| ui.label(*name));
/// # });
/// ```
#[track_caller]
pub fn sortable<T: Item, R>(
    ui: &mut Ui,
    key: impl Hash + Debug,
    items: &mut Vec<T>,
    item_ui: impl FnMut(&mut Ui, &mut T) -> R,
) -> Vec<Move<T::Key>> {
    let group = Sortable::new(ui, key);
    group.list(ui, (), items, item_ui);
    group.finish().iter().filter_map(|moved| moved.apply(items)).collect()
}

/// A group of lists, grids, trees and tables, among which items with keys `K` can be dragged.
///
/// Make it anew in each frame, show its collections under names of type `L`, in any panel or window,
/// and then [finish](Self::finish) it. It never changes the app's data by itself.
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
    pub(super) id: Id,
    ctx: Context,
    shared: Arc<Shared<K, L>>,
    pub(super) copy_key: Option<Modifiers>,
    pub(super) is_selectable: bool,
    pub(super) shows_line: bool,
    default_open: bool,
}

struct Shared<K, L> {
    /// Never held while an item is shown or a predicate runs.
    state: Mutex<State<K, L>>,
    no_selection: Arc<Selection<K>>,
}

impl<K: Key, L: Key> Sortable<K, L> {
    /// The group known by `key`, which is unique in the whole app.
    pub fn new(ctx: &Context, key: impl Hash + Debug) -> Self {
        let id = Target::id_of(("sortable", Target::id_of(key)));
        let new = || Arc::new(Shared { state: Mutex::default(), no_selection: Arc::default() });
        let shared = ctx.data_mut(|data| Arc::clone(data.get_temp_mut_or_insert_with(id, new)));
        Self {
            id,
            ctx: ctx.clone(),
            shared,
            copy_key: None,
            is_selectable: false,
            shows_line: false,
            default_open: false,
        }
    }

    /// Clicks select items, with Ctrl or Cmd and Shift as usual, and the selection drags as one.
    pub fn selectable(mut self) -> Self {
        self.is_selectable = true;
        self
    }

    /// Shows a line where a drop will land, instead of opening a gap. Trees and tables always do.
    pub fn insertion_line(mut self) -> Self {
        self.shows_line = true;
        self
    }

    /// While these keys are held, a drop makes [copies](Self::copies) instead of a move.
    pub fn copy_with(mut self, keys: Modifiers) -> Self {
        self.copy_key = Some(keys).filter(Modifiers::any);
        self
    }

    /// Folders are open until they are closed.
    pub fn default_open(mut self) -> Self {
        self.default_open = true;
        self
    }

    /// Shows a vertical list. [`List`] has the other forms and the options.
    #[track_caller]
    pub fn list<T: Item<Key = K>, R>(
        &self,
        ui: &mut Ui,
        name: L,
        items: &mut [T],
        item_ui: impl FnMut(&mut Ui, &mut T) -> R,
    ) -> ListResponse<K, L> {
        List::new(name, items).show(self, ui, item_ui)
    }

    /// Shows a tree with rows of one line, and draws only those in sight.
    #[track_caller]
    pub fn tree<T: Item<Key = K>, R>(
        &self,
        ui: &mut Ui,
        name: L,
        roots: &mut [T],
        item_ui: impl FnMut(&mut Ui, &mut T) -> R,
    ) -> ListResponse<K, L> {
        List::new(name, roots).row_height(ui.spacing().interact_size.y).show_tree(self, ui, item_ui)
    }

    /// The moves that the user made in this pass. Two fingers can make two.
    #[must_use = "nothing moves unless the moves are applied"]
    pub fn finish(self) -> Vec<Move<K, L>> {
        self.lock().landing.moves()
    }

    /// The copies that the user made in this pass. Ask after showing the collections.
    pub fn copies(&self) -> Vec<Copied<K, L>> {
        self.lock().landing.copies()
    }

    /// Where each drag would land if it were released now.
    pub fn slots(&self) -> Vec<Slot<K, L>> {
        let state = self.lock();
        let live = state.flights.iter().filter(|flight| flight.drag.outcome.is_none());
        live.filter_map(|flight| Some(flight.goal.as_ref()?.slot.clone())).collect()
    }

    /// The selected items.
    pub fn selection(&self) -> Arc<Selection<K>> {
        Arc::clone(&self.lock().selection)
    }

    /// Selects just these items.
    pub fn select(&self, keys: impl IntoIterator<Item = K>) {
        let keys: Vec<K> = keys.into_iter().collect();
        Arc::make_mut(&mut self.lock().selection).set(keys);
    }

    /// Whether a folder is open.
    pub fn is_open(&self, folder: &K) -> bool {
        self.is_open_in(&self.lock(), folder)
    }

    /// Opens or closes a folder.
    pub fn set_open(&self, folder: K, is_open: bool) {
        if self.lock().open.insert(folder, is_open).unwrap_or(self.default_open) != is_open {
            self.ctx.request_repaint();
        }
    }

    /// The id of an item's target: for [`focus_target`](crate::ContextExt::focus_target),
    /// [`response`](crate::ContextExt::target_response), and the like.
    #[inline]
    pub fn target_id(&self, item: &K) -> Id {
        self.id.with(item)
    }

    #[inline]
    pub(super) fn is_open_in(&self, state: &State<K, L>, folder: &K) -> bool {
        state.open.get(folder).copied().unwrap_or(self.default_open)
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, State<K, L>> {
        self.shared.state.lock()
    }

    pub(super) fn no_selection(&self) -> Arc<Selection<K>> {
        Arc::clone(&self.shared.no_selection)
    }
}

impl<K: Key, L: Key> Drop for Sortable<K, L> {
    fn drop(&mut self) {
        let mut state = self.lock();
        let selection = Arc::clone(&state.selection);
        state.lifting.seal(&selection);
        state.landing.clear();
        if std::thread::panicking() {
            state.nesting.clear();
        }
        for flight in state.flights.iter_mut().filter(|flight| !flight.is_counted) {
            if let Some(contents) = flight.cargo.as_ref().and_then(|cargo| cargo.contents.get()) {
                flight.is_counted = true;
                self.ctx.set_drag_count(flight.drag.id, contents.keys.len());
            }
        }
    }
}
