//! Collections that take one call, and have no options.

use std::{fmt::Debug, hash::Hash, panic::Location};

use egui::Ui;

use super::{
    collection::ListResponse,
    group::{Sortable, count_call},
    list::List,
    model::{Item, Key, Move, RowId},
};

/// Shows a `Vec` or a slice of anything as a list that the user can reorder.
///
/// The items need no key and no trait. They may be equal, and their rows may edit them. A row's
/// widgets keep their state as it moves.
///
/// This function applies the user's moves at once. It returns the moves that undo them, which you
/// can keep and later give to [`Move::apply_to_slice`].
///
/// ```
/// # let mut steps = vec![String::from("Mix"), String::from("Bake")];
/// # egui::__run_test_ui(|ui| {
/// egui_pointer::reorder(ui, "steps", &mut steps, |ui, step| ui.text_edit_singleline(step));
/// # });
/// ```
///
/// Without keys, nothing tells which item your own code has added or removed. The state of the rows
/// then stays at their indices, and a drag that is going on is cancelled. If your list changes by
/// itself, use [`sortable`] or [`List::keyed`].
#[track_caller]
pub fn reorder<T, R>(
    ui: &mut Ui,
    name: impl Hash + Debug,
    items: &mut [T],
    item_ui: impl FnMut(&mut Ui, &mut T) -> R,
) -> Vec<Move<RowId>> {
    let group = group_of_call(ui, name);
    List::unkeyed((), items).show(&group, ui, item_ui);
    group.finish().iter().filter_map(|moved| moved.apply_to_slice(items)).collect()
}

/// Shows a `Vec` of [`Item`]s as a list that the user can reorder. Unlike [`reorder`], it follows
/// each item by its key, whatever your own code does to the list.
///
/// This function applies the user's moves at once. It returns the moves that undo them, which you
/// can keep and later give to [`Move::apply`].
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
    name: impl Hash + Debug,
    items: &mut Vec<T>,
    item_ui: impl FnMut(&mut Ui, &mut T) -> R,
) -> Vec<Move<T::Key>> {
    let group = group_of_call(ui, name);
    List::new((), items).show(&group, ui, item_ui);
    group.finish().iter().filter_map(|moved| moved.apply(items)).collect()
}

/// A group that no other call shares, whatever its name.
///
/// The `Ui`s of a row of columns all have one scope id, so calls that are alike are counted too.
#[track_caller]
fn group_of_call<K: Key>(ui: &Ui, name: impl Hash + Debug) -> Sortable<K> {
    let id = ui.scope_id().with((&name, Location::caller()));
    Sortable::named(ui, (id, count_call(ui, id)), crate::Target::name_of(&name))
}

/// # Collections without options
impl<K: Key, L: Key> Sortable<K, L> {
    /// Shows a vertical list of [`Item`]s under the name `name`. For other forms and for options,
    /// use [`List`].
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

    /// Shows a tree of [`Item`]s under the name `name`. Its rows are one line high, and only those
    /// in sight are drawn.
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
}
