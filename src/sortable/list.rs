//! One collection of a group: its options, and what comes of showing it.

use std::{any::Any, panic::Location, sync::Arc};

use egui::Ui;

use super::{Item, Key, Slot, Sortable, flow::Direction, session::Session};
use crate::{Drag, TargetResponse};

type Rule<'a, T, R> = Box<dyn Fn(&T) -> R + 'a>;

pub(super) enum Heights<'a, T> {
    Same(f32),
    Each(Rule<'a, T, f32>),
}

/// A collection with options. For one without, there are [`Sortable::list`] and [`Sortable::tree`].
///
/// ```
/// # use egui_pointer::prelude::*;
/// # let mut rows: Vec<u32> = (0..1_000_000).collect();
/// # egui::__run_test_ui(|ui| {
/// let group = Sortable::new(ui, "rows").selectable();
/// egui::ScrollArea::vertical().show(ui, |ui| {
///     let list = List::new((), &mut rows).row_height(18.0).locked(|row| *row == 0);
///     list.show(&group, ui, |ui, row| ui.label(format!("Row {row}")));
/// });
/// for moved in group.finish() {
///     moved.apply(&mut rows);
/// }
/// # });
/// ```
#[must_use = "a list does nothing until it is shown"]
#[expect(clippy::struct_excessive_bools, reason = "they are independent options")]
pub struct List<'a, T: Item, L> {
    pub(super) name: L,
    /// Taken by the session.
    pub(super) items: &'a mut [T],
    pub(super) site: &'static Location<'static>,
    pub(super) label: Option<&'a str>,
    pub(super) direction: Direction,
    pub(super) heights: Option<Heights<'a, T>>,
    pub(super) accepts: Option<Rule<'a, T::Key, bool>>,
    locks: Option<Rule<'a, T, bool>>,
    pub(super) by_handle: bool,
    pub(super) is_palette: bool,
    pub(super) into_only: bool,
    pub(super) has_rubber_band: bool,
    pub(super) is_table: bool,
}

impl<'a, T: Item, L: Key> List<'a, T, L> {
    /// A vertical list of `items`. Moves refer to it by `name`, which is unique in its group: `()` if it is alone.
    ///
    /// A list shown inside an item of a list with the same name holds that item's [children](Item::children).
    #[track_caller]
    pub fn new(name: L, items: &'a mut [T]) -> Self {
        Self {
            name,
            items,
            site: Location::caller(),
            label: None,
            direction: Direction::Vertical,
            heights: None,
            accepts: None,
            locks: None,
            by_handle: false,
            is_palette: false,
            into_only: false,
            has_rubber_band: false,
            is_table: false,
        }
    }

    /// Lays the items from left to right.
    pub fn horizontal(self) -> Self {
        Self { direction: Direction::Horizontal, ..self }
    }

    /// Lays the items from left to right, and wraps them into a grid.
    pub fn wrapping(self) -> Self {
        Self { direction: Direction::Wrapping, ..self }
    }

    /// Makes a vertical collection virtual: all rows have this height, and only those in sight are drawn.
    pub fn row_height(self, height: f32) -> Self {
        Self { heights: Some(Heights::Same(height.max(0.0))), ..self }
    }

    /// Makes it virtual with rows of different heights. `height` is asked for every row in every pass.
    pub fn row_heights(self, height: impl Fn(&T) -> f32 + 'a) -> Self {
        Self { heights: Some(Heights::Each(Box::new(move |item| height(item).max(0.0)))), ..self }
    }

    /// Items for which `is_locked` holds cannot be dragged.
    pub fn locked(self, is_locked: impl Fn(&T) -> bool + 'a) -> Self {
        Self { locks: Some(Box::new(is_locked)), ..self }
    }

    /// Refuses a drag unless `accepts` holds for all its items, wherever they come from.
    pub fn accept_if(self, accepts: impl Fn(&T::Key) -> bool + 'a) -> Self {
        Self { accepts: Some(Box::new(accepts)), ..self }
    }

    /// Items drag only by a [handle](crate::drag_handle) in them.
    pub fn by_handle(self) -> Self {
        Self { by_handle: true, ..self }
    }

    /// Its items are dragged out as [copies](Sortable::copies), and it takes no drops.
    pub fn palette(self) -> Self {
        Self { is_palette: true, ..self }
    }

    /// For a tree that the app keeps sorted: items drop into folders, never between rows.
    pub fn into_only(self) -> Self {
        Self { into_only: true, ..self }
    }

    /// In a [selectable](Sortable::selectable) group, a drag from the free space draws a rubber band.
    pub fn rubber_band(self) -> Self {
        Self { has_rubber_band: true, ..self }
    }

    /// What a screen reader calls the collection.
    pub fn label(self, label: &'a str) -> Self {
        Self { label: Some(label), ..self }
    }

    /// Shows the items, each by `item_ui`.
    pub fn show<R>(
        self,
        group: &'a Sortable<T::Key, L>,
        ui: &mut Ui,
        item_ui: impl FnMut(&mut Ui, &mut T) -> R,
    ) -> ListResponse<T::Key, L> {
        Session::begin(group, self, ui, false).show(ui, item_ui)
    }

    /// Shows the items, and the [children](Item::children) of open folders, as a tree.
    pub fn show_tree<R>(
        self,
        group: &'a Sortable<T::Key, L>,
        ui: &mut Ui,
        item_ui: impl FnMut(&mut Ui, &mut T) -> R,
    ) -> ListResponse<T::Key, L> {
        Session::begin(group, Self { direction: Direction::Vertical, ..self }, ui, true)
            .show(ui, item_ui)
    }

    #[inline]
    pub(super) fn is_locked(&self, item: &T) -> bool {
        self.locks.as_ref().is_some_and(|is_locked| is_locked(item))
    }
}

/// What happened in one collection. Moves come from [`Sortable::finish`].
#[derive(Debug)]
pub struct ListResponse<K, L> {
    /// The collection as a target. The events of its rows bubble to it.
    pub target: TargetResponse,
    /// The item that was clicked, or activated by Enter.
    pub clicked: Option<K>,
    /// The item that was double-clicked.
    pub double_clicked: Option<K>,
    /// The folders that the user has just opened. Load their children now, if they have none yet.
    pub opened: Vec<K>,
    /// Whether dragged items are over a place here that they may not have.
    pub refused: bool,
    pub(super) landed: Vec<(Drag, Slot<K, L>)>,
}

impl<K, L> ListResponse<K, L> {
    /// Opens a slot for payloads of type `T` from plain sources. See [`Self::drops`].
    #[expect(clippy::return_self_not_must_use, reason = "accepting is an effect by itself")]
    pub fn accept<T: Any + Send + Sync>(self) -> Self {
        Self { target: self.target.accept::<T>(), ..self }
    }

    /// Like [`Self::accept`], for those payloads for which `accepts` holds.
    #[expect(clippy::return_self_not_must_use, reason = "accepting is an effect by itself")]
    pub fn accept_if<T: Any + Send + Sync>(self, accepts: impl FnMut(&T) -> bool) -> Self {
        Self { target: self.target.accept_if(accepts), ..self }
    }

    /// The payloads of type `T` that were dropped here in this pass, each with its slot.
    pub fn drops<T: Any + Send + Sync>(&self) -> impl Iterator<Item = (Arc<T>, &Slot<K, L>)> {
        self.landed.iter().filter_map(|(drag, slot)| Some((drag.payload()?, slot)))
    }
}
