//! Collections that take one call, and have no options.

use std::{fmt::Debug, hash::Hash, panic::Location};

use egui::{Id, Ui};

use super::{
    collection::{ListResponse, Showing},
    group::{GroupLink, Sortable, Types, count_call},
    list::{List, on_ui},
    model::{
        AnyMove, Item, Key, Move, RowId, Source, SourceKind, Store,
        readers::{ListData, NoKeys, OwnKeys, Shown},
        with_items,
    },
    options::Options,
    view,
};
use crate::Target;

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
/// Without keys, nothing tells what your own code has done to the list. When its length changes, a
/// drag is cancelled and the rows' widgets start afresh. Any other change, an undo too, leaves their
/// state at its indices. So use [`sortable`] or [`List::keyed`] if the items have keys.
#[track_caller]
pub fn reorder<T, R>(
    ui: &mut Ui,
    name: impl Hash + Debug,
    items: &mut [T],
    item_ui: impl FnMut(&mut Ui, &mut T) -> R,
) -> Vec<Move<RowId>> {
    let call = Call::new(ui, &name, Types::of::<RowId, ()>(), SourceKind::Unkeyed, items.len());
    call.show(
        ui,
        &mut Shown { data: &mut ListData::new(items, NoKeys), draw: &mut on_ui(item_ui) },
    );
    call.swap(&mut |a, b| items.swap(a, b))
}

/// Shows a `Vec` of [`Item`]s as a list that the user can reorder. Unlike [`reorder`], it follows
/// each item by its key, also when your own code changes the list.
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
    let call = Call::new(ui, &name, Types::of::<T::Key, ()>(), SourceKind::Items, items.len());
    call.show(
        ui,
        &mut Shown { data: &mut ListData::new(items, OwnKeys), draw: &mut on_ui(item_ui) },
    );
    let mut undos = Vec::new();
    with_items(
        items,
        |items, (): &()| Some(items),
        |writer| {
            call.apply(writer, &mut |undo| undos.push(undo.to_typed()));
        },
    );
    undos
}

/// One call of [`reorder`] or [`sortable`]. It has a group that no other call shares, whatever its
/// name.
struct Call {
    link: GroupLink,
    kind: SourceKind,
    len: usize,
}

impl Call {
    #[track_caller]
    fn new(
        ui: &Ui,
        name: &(impl Hash + Debug),
        types: Types,
        kind: SourceKind,
        len: usize,
    ) -> Self {
        let id = ui.scope_id().with((name, Location::caller()));
        Self { link: Self::link(ui, id, Target::name_of(name), types), kind, len }
    }

    /// The `Ui`s of a row of columns all have one scope id, so calls that are alike are told apart
    /// by their order. If their number changes, that means nothing, and all get new groups.
    #[track_caller]
    fn link(ui: &Ui, id: Id, name: Option<String>, types: Types) -> GroupLink {
        let (nth, count) = count_call(ui, id);
        let link = GroupLink::new(ui, id.with((nth, count)), name, types, Location::caller());
        GroupLink { is_known_by_order: count > 1, ..link }
    }

    fn show(&self, ui: &mut Ui, source: &mut dyn Source) {
        let options = Options::new(self.kind, self.len, self.link.site);
        view::show_list(Showing { link: &self.link, source, name: &(), parent: None, options }, ui);
    }

    fn apply(self, store: &mut dyn Store, keep_undo: &mut dyn FnMut(&AnyMove)) {
        self.link.apply_moves(&mut |moved| moved.apply_any(store)).iter().for_each(keep_undo);
    }

    fn swap(self, swap: &mut dyn FnMut(usize, usize)) -> Vec<Move<RowId>> {
        let undos = self.link.apply_moves(&mut |moved| moved.apply_by_swaps(self.len, swap));
        undos.iter().map(Move::to_typed).collect()
    }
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
