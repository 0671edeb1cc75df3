//! How a plain zone, such as a trash can, takes the items of a group.

use std::{fmt, marker::PhantomData, panic::Location, sync::Arc};

use egui::Modifiers;

use super::{
    cargo::GroupItems,
    followed_drag::Phase,
    gather::{Purpose, gather},
    handle::Sortable,
    link::GroupLink,
    state::PassKey,
};
use crate::{
    Drag, DropGrid, GridPlace, TargetResponse, misuse,
    sortable::model::{Carried, Edit, Item, Key, PlacedItem, Slot},
};

/// Some items of a group, each with its exact place. A zone gets those that a drag carries from
/// [`TargetResponse::take_items`], and [`Sortable::selected_items`] gives the selected ones.
///
/// ```
/// # use egui_pointer::prelude::*;
/// # let mut app = egui_pointer::testing::Driver::new(vec![1_u32, 2, 3], |ui, state| {
/// # let mut tasks = std::mem::take(state);
/// let group = Sortable::new(ui, "tasks");
/// group.list(ui, (), &mut tasks, |ui, task| ui.label(task.to_string()));
/// if let Some(items) = ui.label("Trash").track(Target::new("trash")).take_items(&group) {
///     items.remove_from(&mut tasks);
/// }
/// # *state = tasks;
/// # });
/// # Sortable::<u32>::new(&app.ctx, "tasks").select([1, 3]);
/// # app.lift(app.find("1").center(), app.find("Trash").center());
/// # app.state.insert(0, 4);
/// # app.release(egui::PointerButton::Primary);
/// # assert_eq!(app.state, [4, 2]);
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
    items: AnyItems,
    types: PhantomData<(K, L, *const NameTheGroupWithTakeItems)>,
}

/// The compiler names this type when `DraggedItems` is used as a payload.
struct NameTheGroupWithTakeItems;

impl<K: Key, L: Key> DraggedItems<K, L> {
    fn new(items: AnyItems) -> Self {
        Self { items, types: PhantomData }
    }

    /// Returns the keys of the items, in the order in which they were shown.
    pub fn keys(&self) -> &[K] {
        self.items.carried.keys()
    }

    /// Returns the place of each item, in the same order. The `index` of each slot is that of the
    /// item itself.
    pub fn origins(&self) -> &[Slot<K, L>] {
        self.items.carried.origins()
    }

    /// Whether one of the items has this key.
    pub fn contains(&self, key: &K) -> bool {
        self.items.carried.contains(key)
    }

    /// Whether the items are dragged as copies, so that they stay where they are.
    pub fn is_copy(&self) -> bool {
        self.items.is_copy
    }

    /// Returns the edit that takes the items out of their lists. Applying that returns the edit
    /// that puts them back.
    ///
    /// The removal of copies has no items, and so fails.
    pub fn removal<T>(&self) -> Edit<T, L, K> {
        let items = self.items.for_removal();
        Edit::removal_at(items.map(|item| (Some(&item.key), &item.origin, item.has_equal)))
    }

    /// Takes the items out of a list or a tree, and returns them.
    ///
    /// If the group has several lists, use [`Self::removal`], which finds the right ones by their
    /// names. This function cannot know which it is given, so it takes nothing if another list has
    /// one of the keys too.
    #[track_caller]
    pub fn remove_from<T: Item<Key = K>>(&self, list: &mut Vec<T>) -> Vec<T> {
        let removed = self
            .items
            .are_in_one_list(Location::caller())
            .then(|| self.removal().apply_to_list(list).ok());
        removed.flatten().map(Edit::into_items).unwrap_or_default()
    }
}

impl<K: Key, L> fmt::Debug for DraggedItems<K, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DraggedItems").field(&self.items.carried.keys::<K>()).finish()
    }
}

impl<K: Key, L: Key> Sortable<K, L> {
    /// Returns the items of this group that `drag` carries, or `None` if the drag comes from
    /// elsewhere.
    pub fn dragged_items(&self, drag: &Drag) -> Option<DraggedItems<K, L>> {
        AnyItems::of(&self.link, &*drag.payload()?, None).map(DraggedItems::new)
    }

    /// Returns the selected items that the group shows, apart from those of palettes. It tells
    /// equal keys apart, so a Delete key removes just what is highlighted. After your code has
    /// changed the selection, it returns none until the collections have been shown again.
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # let mut app = egui_pointer::testing::Driver::new(vec!["a", "b", "c"], |ui, state| {
    /// # let mut files = std::mem::take(state);
    /// # let mut undo = Vec::new();
    /// let group = Sortable::new(ui, "files").selectable();
    /// group.list(ui, (), &mut files, |ui, name| ui.label(*name));
    /// if ui.button("Delete").clicked() {
    ///     undo.extend(group.selected_items().removal().apply(&mut files));
    /// }
    /// # *state = files;
    /// # });
    /// # Sortable::<&str>::new(&app.ctx, "files").select(["a", "c"]);
    /// # app.state.swap(0, 1);
    /// # app.click(app.find("Delete").center());
    /// # assert_eq!(app.state, ["b"]);
    /// ```
    pub fn selected_items(&self) -> DraggedItems<K, L> {
        DraggedItems::new(AnyItems::selected(&self.link))
    }
}

/// # The items of a group
impl TargetResponse {
    /// Makes the target a drop zone for the items of `group`, and returns those dropped on it in
    /// this pass. It refuses copies, which [`Self::take_copies`] takes.
    pub fn take_items<K: Key, L: Key>(&self, group: &Sortable<K, L>) -> Option<DraggedItems<K, L>> {
        take(self, &group.link, &mut |items| !items.is_copy).map(DraggedItems::new)
    }

    /// Does what [`Self::take_items`] does, but the zone refuses a drag for whose items `accepts`
    /// does not hold.
    pub fn take_items_if<K: Key, L: Key>(
        &self,
        group: &Sortable<K, L>,
        mut accepts: impl FnMut(&DraggedItems<K, L>) -> bool,
    ) -> Option<DraggedItems<K, L>> {
        let accepts = &mut |items: AnyItems| !items.is_copy && accepts(&DraggedItems::new(items));
        take(self, &group.link, accepts).map(DraggedItems::new)
    }

    /// Makes the target a drop zone for copies of the items of `group`, and returns those dropped
    /// on it in this pass. Copies come from a [palette](crate::List::palette), or are made with the
    /// [copy key](Sortable::copy_with).
    pub fn take_copies<K: Key, L: Key>(
        &self,
        group: &Sortable<K, L>,
    ) -> Option<DraggedItems<K, L>> {
        take(self, &group.link, &mut |items| items.is_copy).map(DraggedItems::new)
    }
}

/// # The items of a group
impl DropGrid {
    /// Does what [`Self::take`] does, for the items of `group`, such as a list of tasks beside a
    /// calendar. It takes [copies](DraggedItems::is_copy) too.
    #[must_use = "a drop is lost unless its place is used"]
    pub fn take_items<K: Key, L: Key>(
        &self,
        group: &Sortable<K, L>,
        span: impl Fn(&DraggedItems<K, L>) -> [usize; 2],
        fits: impl Fn(&DraggedItems<K, L>, [usize; 2]) -> bool,
    ) -> Vec<GridPlace<DraggedItems<K, L>>> {
        take(&self.zone, &group.link, &mut |_| true);
        self.follow(|drag| group.dragged_items(drag), span, fits)
    }
}

/// [`DraggedItems`] of any type.
#[derive(Clone)]
struct AnyItems {
    link: GroupLink,
    carried: Arc<Carried>,
    is_copy: bool,
}

impl AnyItems {
    /// The items of a drag from the group, if it still has any. `modifiers` are those of its drop.
    fn of(
        link: &GroupLink,
        GroupItems(cargo): &GroupItems,
        modifiers: Option<Modifiers>,
    ) -> Option<Self> {
        // This fills the cargo, if no collection has been shown since the lift.
        drop(link.named_state());
        let is_copy =
            cargo.is_copy(modifiers.unwrap_or_else(|| link.ctx.input(|input| input.modifiers)));
        let carried =
            Some(cargo.carried()).filter(|carried| link.owns(cargo) && carried.len > 0)?;
        Some(Self { link: link.clone(), carried, is_copy })
    }

    fn selected(link: &GroupLink) -> Self {
        let mut items = gather(&link.named_state(), &link.ctx, Purpose::Removal);
        let is_unshown = link.state().is_selection_unshown();
        items.retain(|item| !is_unshown && item.origin.list.has_type(link.types.ids[1]));
        Self { link: link.clone(), carried: Arc::new(Carried::new(items)), is_copy: false }
    }

    #[track_caller]
    fn for_removal(&self) -> impl Iterator<Item = &PlacedItem> {
        if cfg!(debug_assertions)
            && self.carried.len == 0
            && self.link.state().is_selection_unshown()
        {
            let message = "nothing is removed, since the selection has changed; show the lists first, or give the keys to `Edit::removal`";
            misuse::report(&self.link.ctx, Location::caller(), message);
        }
        self.link.state().removal_in = Some(PassKey::now(&self.link.ctx));
        self.carried.items().filter(|_| !self.is_copy)
    }

    /// Whether no list with another name holds an equal key.
    fn are_in_one_list(&self, site: &Location<'_>) -> bool {
        let is_shared = self.link.state().members.values().any(|member| {
            let roster = member.memory.as_ref().and_then(|memory| Some(&memory.rows.as_ref()?.1));
            let others = self.carried.items().filter(|item| item.origin.list != member.name);
            let others: crate::sortable::model::RowIdSet =
                others.map(|item| item.key.hash).collect();
            let census =
                roster.and_then(|roster| roster.census.as_ref()).filter(|_| !others.is_empty());
            !member.is_palette
                && !member.is_view
                && census.is_some_and(|all| all.hashes.iter().any(|hash| others.contains(hash)))
        });
        if cfg!(debug_assertions) && is_shared && !self.is_copy {
            let message = "nothing is removed, since two lists of the group hold this key; use `removal().apply(..)`";
            misuse::report(&self.link.ctx, site, message);
        }
        !is_shared
    }
}

/// Makes `zone` take the drags from a group for which `accepts` holds, and returns what they have
/// dropped.
fn take(
    zone: &TargetResponse,
    link: &GroupLink,
    accepts: &mut dyn FnMut(AnyItems) -> bool,
) -> Option<AnyItems> {
    if cfg!(debug_assertions) {
        drop(link.named_state());
    }
    zone.offer(|items: &GroupItems| AnyItems::of(link, items, None).is_some_and(&mut *accepts));
    let mut taken: Option<AnyItems> = None;
    for drop in zone.drops::<GroupItems>() {
        let items = AnyItems::of(link, &drop.payload, Some(drop.event.modifiers));
        let Some(items) = items.filter(|items| accepts(items.clone())) else { continue };
        let mut state = link.state();
        state.removal_in = Some(PassKey::now(&link.ctx));
        let own = state
            .drags
            .iter_mut()
            .filter(|own| drop.event.drag.as_ref().is_some_and(|drag| drag.id == own.drag.id));
        own.for_each(|own| own.phase = Phase::Done);
        // Two fingers can drop at once.
        let first = taken.get_or_insert_with(|| items.clone());
        if !Arc::ptr_eq(&first.carried, &items.carried) {
            let more = items.carried.items().filter(|item| !first.carried.has_id(item.id));
            first.carried =
                Arc::new(Carried::new(first.carried.items().chain(more).cloned().collect()));
        }
    }
    taken
}
