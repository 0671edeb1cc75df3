//! What a row's closure can learn about its row.

use std::{cell::Cell, ops::Deref};

use egui::Id;

use super::key::RowId;

/// The position and the state of one row of a collection. A row's closure gets it from
/// [`Self::current`].
///
/// ```
/// # use egui_pointer::{RowState, prelude::*};
/// # let mut steps = vec!["Mix", "Bake"];
/// # egui::__run_test_ui(|ui| {
/// reorder(ui, "steps", &mut steps, |ui, step| {
///     let number = RowState::current().map_or(0, |row| row.index + 1);
///     ui.label(format!("{number}. {step}"));
/// });
/// # });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub struct RowState {
    /// The item's index in its list, or among the children of its folder.
    pub index: usize,
    /// The number of folders around the row in a tree. It is zero in a list.
    pub depth: usize,
    /// Whether the row is selected.
    pub is_selected: bool,
    /// Whether a drag carries the row's item.
    pub is_dragged: bool,
    /// Whether the row is a folder in a tree.
    pub is_folder: bool,
    /// Whether the row is a folder that shows its children.
    pub is_open: bool,
    /// Whether a drag would drop into the row's item if it were released now.
    pub is_drop_target: bool,
    /// The id that tells the row from all others in its group. In a list without keys, it serves as
    /// the row's key.
    pub row_id: RowId,
}

impl RowState {
    /// Returns the state of the row whose closure is running, or `None` outside all rows. In nested
    /// lists, it is that of the innermost row.
    pub fn current() -> Option<Self> {
        RunningRow::get().map(|row| row.state)
    }
}

/// The row whose closure is running.
#[derive(Clone, Copy)]
pub struct RunningRow {
    pub state: RowState,
    pub hash: RowId,
    pub group: Id,
    /// The window and the egui layer of the row. A `Window` that its closure opens has another.
    pub surface: (egui::ViewportId, egui::LayerId),
}

thread_local! {
    static RUNNING: Cell<Option<RunningRow>> = const { Cell::new(None) };
}

impl RunningRow {
    pub fn get() -> Option<Self> {
        RUNNING.get()
    }

    /// Runs `show` with this row as the running one.
    #[inline(always)]
    pub fn enter<R>(self, show: impl FnOnce() -> R) -> R {
        /// Puts the outer row back, also when `show` panics.
        struct Restore(Option<RunningRow>);

        impl Drop for Restore {
            #[inline(always)]
            fn drop(&mut self) {
                RUNNING.set(self.0);
            }
        }

        let _restore = Restore(RUNNING.replace(Some(self)));
        show()
    }
}

/// One row of a collection that reads your data by key. It derefs to the row's [`RowState`].
///
/// The closures of [`List::from_fn`](crate::List::from_fn) and [`List::tree`](crate::List::tree)
/// get it in place of an item.
#[derive(Clone, Debug)]
pub struct Row<K> {
    /// The key of the row's item.
    pub key: K,
    pub(super) state: RowState,
}

impl<K> Deref for Row<K> {
    type Target = RowState;

    fn deref(&self) -> &RowState {
        &self.state
    }
}
