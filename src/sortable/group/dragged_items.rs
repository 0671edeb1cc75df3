//! How a plain zone, such as a trash can, takes the items of a group.

use std::{fmt, marker::PhantomData, sync::Arc};

use super::{handle::Sortable, payload::GroupPayload, state::PassKey};
use crate::{
    Drag, DropGrid, EventKind, GridPlace, TargetResponse,
    sortable::model::{Contents, Edit, Item, Key, Slot},
};

/// The items that a drag carries away from a group. A zone gets them from
/// [`TargetResponse::take_items`].
///
/// ```
/// # use egui_pointer::prelude::*;
/// # let mut tasks = vec![1_u32, 2];
/// # egui::__run_test_ui(|ui| {
/// let group = Sortable::new(ui, "tasks");
/// group.list(ui, (), &mut tasks, |ui, task| ui.label(task.to_string()));
/// if let Some(items) = ui.label("Trash").track(Target::new("trash")).take_items(&group) {
///     items.remove_from(&mut tasks);
/// }
/// # });
/// ```
///
/// This type cannot be used as a payload. A zone that accepted it would take the items of every
/// group with the same type of key:
///
/// ```compile_fail
/// # use egui_pointer::prelude::*;
/// # egui::__run_test_ui(|ui| {
/// ui.label("Trash").track(Target::new("trash")).accept::<DraggedItems<u32>>();
/// # });
/// ```
pub struct DraggedItems<K, L = ()> {
    contents: Arc<Contents<K, L>>,
    not_a_payload: PhantomData<*const NameTheGroupWithTakeItems>,
}

/// The compiler names this type when `DraggedItems` is used as a payload.
struct NameTheGroupWithTakeItems;

impl<K: Key, L: Key> DraggedItems<K, L> {
    /// Returns the keys of the items, in the order in which they were shown.
    ///
    /// An item that you have deleted during its drag may still be among them.
    pub fn keys(&self) -> &[K] {
        &self.contents.keys
    }

    /// Returns the place of each item, in the same order. The `index` of each slot is that of the
    /// item itself.
    pub fn origins(&self) -> &[Slot<K, L>] {
        &self.contents.origins
    }

    /// Whether one of the items has this key.
    pub fn contains(&self, key: &K) -> bool {
        self.contents.contains(key)
    }

    /// Returns the edit that takes the items out of their lists. Applying that returns the edit
    /// that puts them back.
    pub fn removal<T>(&self) -> Edit<T, L, K> {
        Edit::removal_from(self.contents.items())
    }

    /// Takes the items out of a list or a tree, and returns them.
    ///
    /// If the group has several lists, use [`Self::removal`], which finds the right ones by their
    /// names.
    pub fn remove_from<T: Item<Key = K>>(&self, list: &mut Vec<T>) -> Vec<T> {
        self.removal().apply_to_list(list).map(Edit::into_items).unwrap_or_default()
    }
}

impl<K: Key, L> fmt::Debug for DraggedItems<K, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DraggedItems").field(&self.contents.keys).finish()
    }
}

impl<K: Key, L: Key> Sortable<K, L> {
    /// Returns the items of this group that `drag` carries, or `None` if the drag comes from
    /// elsewhere.
    pub fn dragged_items(&self, drag: &Drag) -> Option<DraggedItems<K, L>> {
        self.items_in(&*drag.payload()?)
    }

    fn items_in(&self, rows: &GroupPayload<K, L>) -> Option<DraggedItems<K, L>> {
        // This fills the payload, if no collection has been shown since the lift.
        drop(self.current_state());
        (rows.0.group == self.id)
            .then(|| DraggedItems { contents: rows.0.contents(), not_a_payload: PhantomData })
    }
}

/// # The items of a group
impl TargetResponse {
    /// Makes the target a drop zone for the items of `group`, and returns those dropped on it in
    /// this pass.
    pub fn take_items<K: Key, L: Key>(&self, group: &Sortable<K, L>) -> Option<DraggedItems<K, L>> {
        self.take_items_if(group, |_| true)
    }

    /// Does what [`Self::take_items`] does, but the zone refuses a drag for whose items `accepts`
    /// does not hold.
    pub fn take_items_if<K: Key, L: Key>(
        &self,
        group: &Sortable<K, L>,
        mut accepts: impl FnMut(&DraggedItems<K, L>) -> bool,
    ) -> Option<DraggedItems<K, L>> {
        self.offer(|rows: &GroupPayload<K, L>| {
            group.items_in(rows).is_some_and(|items| accepts(&items))
        });
        let mut dropped =
            self.drops::<GroupPayload<K, L>>().filter_map(|drop| group.items_in(&drop.payload));
        let mut items = dropped.next()?;
        // The group need not follow these items any further.
        for drag in &mut group.state().drags {
            drag.has_landed |= self
                .own(EventKind::DragDrop)
                .any(|drop| drop.drag.as_ref().is_some_and(|own| own.id == drag.drag.id));
        }
        // Two fingers can drop at once.
        for more in dropped {
            for ((key, origin, _), row) in more.contents.items().zip(&more.contents.rows) {
                Arc::make_mut(&mut items.contents).push(key, origin, *row);
            }
        }
        group.state().taken = Some((PassKey::now(&group.ctx), Arc::clone(&items.contents)));
        Some(items)
    }
}

/// # The items of a group
impl DropGrid {
    /// Does what [`Self::take`] does, for the items of `group`, such as a list of tasks beside a
    /// calendar.
    #[must_use = "a drop is lost unless its place is used"]
    pub fn take_items<K: Key, L: Key>(
        &self,
        group: &Sortable<K, L>,
        span: impl Fn(&DraggedItems<K, L>) -> [usize; 2],
        fits: impl Fn(&DraggedItems<K, L>, [usize; 2]) -> bool,
    ) -> Vec<GridPlace<DraggedItems<K, L>>> {
        self.zone.take_items(group);
        self.follow(|drag| group.dragged_items(drag), span, fits)
    }
}
