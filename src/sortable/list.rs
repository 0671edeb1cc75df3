//! The description of one collection: its data, its options, and the ways to show it.

use std::{borrow::Borrow, fmt, marker::PhantomData, panic::Location};

use egui::{Shape, Ui, Vec2, Visuals};

use super::{
    collection::{ListResponse, Showing},
    geometry::Direction,
    group::Sortable,
    incoming::Incoming,
    indicator::Indicator,
    model::{
        Answer, DynKey, Item, Key, Question, Row, RowId, Selection, Slot, SourceKind, Surface,
        readers::{ClosureKeys, KeyList, KeyTree, ListData, NoKeys, OwnKeys, Shown},
    },
    options::{Heights, Options},
    view,
};

/// One collection of a [`Sortable`] group: a list, a grid, a tree or a table.
///
/// Make it from your data, set its options, and show it.
///
/// | Your data | Make it with | A row's closure gets |
/// |---|---|---|
/// | A slice of [`Item`]s | [`new`](Self::new) | `&mut T` |
/// | A slice, with a key that a closure gives | [`keyed`](Self::keyed) | `&mut T` |
/// | A slice, with no key | [`unkeyed`](Self::unkeyed) | `&mut T` |
/// | Anything that has a key at each index | [`from_fn`](Self::from_fn) | [`Row`] |
/// | Anything that has children for a key | [`tree`](Self::tree) | [`Row`] |
///
/// ```
/// # use egui_pointer::prelude::*;
/// # let mut app = egui_pointer::testing::Driver::new(Vec::from_iter(0..1000_u32), |ui, state| {
/// # let mut rows = std::mem::take(state);
/// let group = Sortable::new(ui, "rows").selectable();
/// egui::ScrollArea::vertical().show(ui, |ui| {
///     let list = List::new((), &mut rows).row_height(18.0).locked(|row| *row == 0);
///     list.show(&group, ui, |ui, row| ui.label(format!("Row {row}")));
/// });
/// for moved in group.finish() {
///     moved.apply(&mut rows).ok();
/// }
/// # *state = rows;
/// # });
/// # Sortable::<u32>::new(&app.ctx, "rows").select([1, 2, 3]);
/// # app.lift(app.find("Row 1").center(), app.find("Row 5").center_bottom());
/// # app.state.remove(2);
/// # app.release(egui::PointerButton::Primary);
/// # assert_eq!(app.state[..6], [0, 4, 5, 1, 3, 6]);
/// ```
///
/// Moves refer to a collection by its `name`, which is unique in its group: `()` if it is alone.
#[must_use = "a list does nothing until it is shown"]
pub struct List<'a, T, L, K = <T as Item>::Key> {
    name: L,
    /// The item whose children the collection shows, if the app has named it.
    parent: Option<K>,
    data: ListData<'a, T>,
    options: Options<'a>,
}

impl<'a, T: Item, L: Key> List<'a, T, L> {
    /// Makes a list of items that know their own keys.
    ///
    /// To nest lists, show a list inside a row of a list with the same name. The inner list then
    /// holds the [children](Item::children) of that row's item.
    #[track_caller]
    pub fn new(name: L, items: &'a mut [T]) -> Self {
        Self::of(name, SourceKind::Items, items.len(), ListData::new(items, OwnKeys))
    }
}

impl<'a, T, L: Key> List<'a, T, L, RowId> {
    /// Makes a list of items that have no keys. The group gives each row a [`RowId`].
    ///
    /// Without keys, the group sees only the length of the list. When that changes, all rows get
    /// new ids: a drag is cancelled, the selection is cleared, and widgets start afresh. It cannot
    /// see whether you apply a move either, so the same happens to the rows that a move shifts.
    /// [`reorder`](crate::reorder) applies its own moves, and so keeps their ids.
    #[track_caller]
    pub fn unkeyed(name: L, items: &'a mut [T]) -> Self {
        Self::of(name, SourceKind::Unkeyed, items.len(), ListData::new(items, NoKeys))
    }
}

impl<'a, K: Key, L: Key> List<'a, Row<K>, L, K> {
    /// Makes a list of `len` rows. `key` returns the key of the row at an index.
    ///
    /// It reads through shared references, so it fits a map, an ECS, or a sorted or filtered view.
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # let names = std::collections::HashMap::from([(7, "Moon"), (9, "Sun")]);
    /// # let order = std::collections::VecDeque::from([9, 7]);
    /// # egui::__run_test_ui(|ui| {
    /// let group = Sortable::new(ui, "bodies");
    /// List::from_fn((), order.len(), |index| order[index]).show(&group, ui, |ui, row| ui.label(names[&row.key]));
    /// for step in group.finish().iter().flat_map(|moved| moved.steps()) {
    ///     println!("move {} before {:?}", step.key, step.before);
    /// }
    /// # });
    /// ```
    #[track_caller]
    pub fn from_fn(name: L, len: usize, key: impl Fn(usize) -> K + 'a) -> Self {
        let reader = KeyList { len, key_at: key, lent: None };
        Self::of(name, SourceKind::KeyList, len, ListData::new(&mut [], reader))
    }

    /// Makes a tree of keys. For a folder, `children` returns the keys inside it, of which there
    /// may be none. For a leaf it returns `None`.
    ///
    /// It reads through shared references, so it fits an arena or a map. The children of a closed
    /// folder may be loaded when it is [opened](ListResponse::opened).
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # let children = std::collections::HashMap::from([("src", vec!["lib.rs"])]);
    /// # egui::__run_test_ui(|ui| {
    /// let group = Sortable::new(ui, "files");
    /// List::tree((), &["src", "README.md"], |name| children.get(name)).show(&group, ui, |ui, row| ui.label(row.key));
    /// # });
    /// ```
    #[track_caller]
    pub fn tree<I: IntoIterator<Item: Borrow<K>>>(
        name: L,
        roots: &'a [K],
        children: impl Fn(&K) -> Option<I> + 'a,
    ) -> Self {
        let reader = KeyTree { roots, children_of: children, keys: Vec::new(), lent: None };
        Self::of(name, SourceKind::KeyTree, roots.len(), ListData::new(&mut [], reader))
    }
}

/// # Data
impl<'a, T, L: Key, K: Key> List<'a, T, L, K> {
    #[track_caller]
    fn of(name: L, kind: SourceKind, len: usize, data: ListData<'a, T>) -> Self {
        Self { name, parent: None, data, options: Options::new(kind, len, Location::caller()) }
    }

    fn asking(mut self, question: Question, rule: impl Fn(&T) -> Answer + 'a) -> Self {
        self.data.rules[question as usize] = Some(Box::new(rule));
        self
    }

    fn with(mut self, set: impl FnOnce(&mut Options<'a>)) -> Self {
        set(&mut self.options);
        self
    }

    /// Makes a list of items whose keys the closure `key` returns.
    #[track_caller]
    pub fn keyed(name: L, items: &'a mut [T], key: impl Fn(&T) -> K + 'a) -> Self {
        Self::of(name, SourceKind::Keyed, items.len(), ListData::new(items, ClosureKeys(key)))
    }

    /// Shows only the top-level items at these indices, in this order. Use it for one page of a
    /// list, or for the items that match a filter.
    ///
    /// Slots and moves still give indices in the whole list, so you apply them to the whole list.
    pub fn only(self, indices: impl IntoIterator<Item = usize>) -> Self {
        let indices = indices.into_iter();
        // An endless range stops at the end of the items.
        let most = if indices.size_hint().1.is_some() { usize::MAX } else { self.options.len };
        self.with(|options| options.show_only(indices.take(most).collect()))
    }

    /// Shows the last item first, in every folder, as a panel of layers does.
    pub fn reversed(self) -> Self {
        self.with(|options| options.order.is_reversed = true)
    }

    /// Says that the items are the children of `parent`, as the icons of an open folder are.
    ///
    /// The slots of the collection then have that parent. It refuses a drag of that folder, and of
    /// those that a tree of the group knows to lie around it.
    pub fn children_of(self, parent: K) -> Self {
        Self { parent: Some(parent), ..self }
    }

    /// Lets a tree remember its rows for as long as `revision` stays the same. It then need not
    /// walk all its open folders in every pass.
    ///
    /// Change the number whenever an item is added, removed or moved.
    pub fn revision(self, revision: u64) -> Self {
        self.with(|options| options.tree.revision = Some(revision))
    }

    /// Opens at first those folders of a tree for which `is_open` holds. The user can still close
    /// them.
    pub fn open_by_default(self, is_open: impl Fn(&K) -> bool + 'a) -> Self {
        self.with(|options| {
            options.tree.opens_by_default = Some(Box::new(move |key| is_open(key.typed())));
        })
    }
}

/// # Layout
///
/// A collection follows the direction, alignment and justification of the `Ui` that it is shown in.
/// A *virtual* one draws only its rows in sight, and belongs in a `ScrollArea`.
impl<'a, T, L: Key, K: Key> List<'a, T, L, K> {
    /// Lays the items side by side.
    pub fn horizontal(self) -> Self {
        self.with(|options| options.layout.direction = Direction::Horizontal)
    }

    /// Lays the items side by side, and wraps them into a grid.
    pub fn wrapping(self) -> Self {
        self.with(|options| options.layout.direction = Direction::Wrapping)
    }

    /// Gives all rows this height. That makes a vertical collection virtual.
    pub fn row_height(self, height: f32) -> Self {
        self.with(|options| options.layout.heights = Some(Heights::Same(length(height))))
    }

    /// Gives each row the height that `height` returns. That makes a vertical collection virtual,
    /// but `height` is called for every row in every pass. For a very long list, prefer
    /// [`Self::virtualize`].
    pub fn row_heights(self, height: impl Fn(&T) -> f32 + 'a) -> Self {
        self.asking(Question::Height, move |item| Answer::Height(length(height(item))))
            .with(|options| options.layout.heights = Some(Heights::Each))
    }

    /// Gives all items this width. That makes a horizontal list virtual, and a grid too if it has a
    /// [`row_height`](Self::row_height).
    pub fn item_width(self, width: f32) -> Self {
        self.with(|options| options.layout.width = Some(length(width)))
    }

    /// Makes the collection virtual without being told any sizes: it learns them as rows are drawn.
    ///
    /// The rows of a list or a tree may differ. The cells of a grid all get the size of the
    /// largest.
    pub fn virtualize(self) -> Self {
        self.with(|options| options.layout.learns_sizes = true)
    }

    /// Sets the size of the gap that opens for a dragged item. A vertical list uses only the
    /// height.
    pub fn gap_size(self, size: Vec2) -> Self {
        self.with(|options| {
            options.layout.gap_size = Some(Vec2::new(length(size.x), length(size.y)));
        })
    }

    /// Replaces the look of marks such as the insertion line. `None` keeps a mark's default look.
    ///
    /// ```
    /// # use egui_pointer::{Indicator, prelude::*};
    /// # let mut rows = vec![1, 2];
    /// let list = List::new((), &mut rows).indicator(|indicator, _visuals| match indicator {
    ///     Indicator::Line(ends) => Some(egui::Shape::line_segment(ends, (4.0, egui::Color32::GOLD))),
    ///     _ => None,
    /// });
    /// ```
    pub fn indicator(self, shape: impl Fn(Indicator, &Visuals) -> Option<Shape> + 'a) -> Self {
        self.with(|options| options.look.indicator = Some(Box::new(shape)))
    }

    /// Sets what a screen reader calls the collection.
    pub fn label(self, label: &'a str) -> Self {
        self.with(|options| options.label = Some(label))
    }
}

/// A length that layout can work with.
fn length(points: f32) -> f32 {
    if points.is_finite() { points.max(0.0) } else { 0.0 }
}

/// # Dragging and dropping
impl<'a, T, L: Key, K: Key> List<'a, T, L, K> {
    /// Keeps the items for which `is_locked` holds from being dragged.
    pub fn locked(self, is_locked: impl Fn(&T) -> bool + 'a) -> Self {
        self.asking(Question::IsLocked, move |item| Answer::Flag(is_locked(item)))
            .with(|options| options.lifting.has_locks = true)
    }

    /// Lets items be dragged only by a [handle](crate::drag_handle) in them.
    pub fn by_handle(self) -> Self {
        self.with(|options| options.lifting.by_handle = true)
    }

    /// Sets how drags of the items scroll areas, in place of the context's setting.
    pub fn auto_scroll(self, setting: crate::AutoScroll) -> Self {
        self.with(|options| options.lifting.auto_scroll = Some(setting))
    }

    /// Lets the items of a list be dragged only along it. They then land wherever their preview is.
    pub fn lock_axis(self) -> Self {
        self.with(|options| options.lifting.is_axis_locked = true)
    }

    /// Makes the collection a palette: its items are dragged out as [copies](Sortable::copies), and
    /// it takes no drops.
    pub fn palette(self) -> Self {
        self.with(|options| options.lifting.is_palette = true)
    }

    /// Makes the whole collection refuse a drag of the group's items, unless `accepts` holds for
    /// every dragged key.
    pub fn accept_if(self, accepts: impl Fn(&K) -> bool + 'a) -> Self {
        self.with(|options| {
            options.dropping.accepts = Some(Box::new(move |key| accepts(key.typed())));
        })
    }

    /// Refuses each slot for which `accepts` does not hold. The rule applies both to the group's
    /// items and to plain payloads.
    ///
    /// During a drag, `accepts` is called for every slot in sight, in every pass.
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # let mut cards = vec![1, 2];
    /// // The first row is pinned, and the list holds at most five.
    /// let room = 5 - cards.len();
    /// let first = cards[0];
    /// let list = List::new((), &mut cards)
    ///     .locked(|card| *card == first)
    ///     .accept_at(|drag, slot| slot.index > 0 && drag.added_to(slot) <= room);
    /// ```
    pub fn accept_at(
        self,
        accepts: impl Fn(&Incoming<'_, K, L>, &Slot<K, L>) -> bool + 'a,
    ) -> Self {
        self.with(|options| {
            options.dropping.accepts_at = Some(Box::new(move |load, slot| {
                accepts(&Incoming(load, PhantomData), &slot.to_typed())
            }));
        })
    }

    /// Lets a drag drop into the items for which `takes_drops` holds, as into a folder's icon.
    ///
    /// The slot of such a drop has the item as its parent. In a tree, all folders take drops by
    /// default.
    pub fn drop_into(self, takes_drops: impl Fn(&T) -> bool + 'a) -> Self {
        self.asking(Question::TakesDrops, move |item| Answer::Flag(takes_drops(item)))
            .with(|options| options.dropping.has_folders = true)
    }

    /// Lets items drop only into the collection as a whole, or into its folders, and never between
    /// rows. Use it for a collection that you keep sorted.
    pub fn into_only(self) -> Self {
        self.with(|options| options.dropping.into_only = true)
    }
}

/// # Selecting
impl<'a, T, L: Key, K: Key> List<'a, T, L, K> {
    /// Makes the rows selectable, and keeps the selection in `selection`, which the app may share
    /// and change.
    pub fn selection(self, selection: &'a mut Selection<K>) -> Self {
        self.with(|options| options.selecting.own = Some((&mut selection.0, &mut selection.1)))
    }

    /// Makes the rows selectable, and lets the user draw a rubber band over them from the empty
    /// room in the collection.
    pub fn rubber_band(self) -> Self {
        self.with(|options| options.selecting.has_rubber_band = true)
    }

    /// Lets the user go to a row by typing the beginning of the text that `text` gives for it.
    pub fn type_ahead<S: Into<String>>(self, text: impl Fn(&T) -> S + 'a) -> Self {
        self.asking(Question::Text, move |item| Answer::Text(text(item).into()))
            .with(|options| options.selecting.has_type_ahead = true)
    }
}

/// # Showing
impl<'a, T, L: Key, K: Key> List<'a, T, L, K> {
    /// Shows the items. `item_ui` draws one of them, and can learn about its row from
    /// [`RowState::current`](crate::RowState::current).
    pub fn show<R>(
        self,
        group: &'a Sortable<K, L>,
        ui: &mut Ui,
        item_ui: impl FnMut(&mut Ui, &mut T) -> R,
    ) -> ListResponse<K, L> {
        self.run(group, &mut on_ui(item_ui), |showing| view::show_list(showing, ui)).into_typed()
    }

    /// Shows the items, and the [children](Item::children) of open folders, as a tree.
    pub fn show_tree<R>(
        self,
        group: &'a Sortable<K, L>,
        ui: &mut Ui,
        item_ui: impl FnMut(&mut Ui, &mut T) -> R,
    ) -> ListResponse<K, L> {
        self.with(|options| options.tree.is_tree = true).show(group, ui, item_ui)
    }

    /// Shows the items as lines of the [`egui::Grid`] that `ui` belongs to. `row_ui` adds the cells
    /// of one.
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # let mut settings = vec![("Volume", 0.5), ("Balance", 0.0)];
    /// # egui::__run_test_ui(|ui| {
    /// let group = Sortable::new(ui, "settings");
    /// egui::Grid::new("grid").show(ui, |ui| {
    ///     List::new((), &mut settings).show_grid_rows(&group, ui, |ui, (name, value)| {
    ///         ui.label(*name);
    ///         ui.add(egui::Slider::new(value, 0.0..=1.0));
    ///     });
    /// });
    /// # });
    /// ```
    pub fn show_grid_rows<R>(
        self,
        group: &'a Sortable<K, L>,
        ui: &mut Ui,
        row_ui: impl FnMut(&mut Ui, &mut T) -> R,
    ) -> ListResponse<K, L> {
        self.run(group, &mut on_ui(row_ui), |showing| view::show_grid_rows(showing, ui))
            .into_typed()
    }

    /// Shows the items as the rows of a table, of which only those in sight are drawn. `row_ui`
    /// adds the cells.
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # use egui_extras::{Column, TableBuilder};
    /// # let mut app = egui_pointer::testing::Driver::new(vec![(1, "Prelude"), (2, "Fugue"), (3, "Air")], |ui, state| {
    /// # let mut songs = std::mem::take(state);
    /// let playlist = Sortable::new(ui, "playlist").selectable();
    /// TableBuilder::new(ui).column(Column::remainder()).body(|body| {
    ///     List::new((), &mut songs).row_height(20.0).show_table(&playlist, body, |row, song| {
    ///         row.col(|ui| drop(ui.label(song.1)));
    ///     });
    /// });
    /// for moved in playlist.finish() {
    ///     moved.apply(&mut songs).ok();
    /// }
    /// # *state = songs;
    /// # });
    /// # Sortable::<i32>::new(&app.ctx, "playlist").select([1, 2]);
    /// # app.lift(app.find("Fugue").center(), app.find("Air").center_bottom());
    /// # app.state.insert(0, (4, "Gigue"));
    /// # app.release(egui::PointerButton::Primary);
    /// # assert!(app.state.iter().map(|song| song.0).eq([4, 3, 1, 2]));
    /// ```
    #[cfg(feature = "table")]
    pub fn show_table(
        self,
        group: &'a Sortable<K, L>,
        body: egui_extras::TableBody<'_>,
        mut row_ui: impl FnMut(&mut egui_extras::TableRow<'_, '_>, &mut T),
    ) -> ListResponse<K, L> {
        let draw = &mut |surface: Surface<'_, '_, '_>, item: &mut T| {
            if let Surface::TableRow(row) = surface {
                row_ui(row, item);
            }
        };
        self.run(group, draw, |showing| view::show_table(showing, body)).into_typed()
    }

    /// Shows the items as the cells of a table's header, so that the user can reorder the columns.
    ///
    /// Build the table's columns, and the cells of its rows, in the order of the same items. The
    /// result is `None` if the table has no column left for them.
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # use egui_extras::{Column, TableBuilder};
    /// # let mut app = egui_pointer::testing::Driver::new(vec!["Title", "Length", "Year"], |ui, state| {
    /// # let mut columns = std::mem::take(state);
    /// let group = Sortable::new(ui, "columns");
    /// TableBuilder::new(ui).columns(Column::auto(), columns.len()).header(20.0, |mut header| {
    ///     List::new((), &mut columns).show_header(&group, &mut header, |ui, title| ui.strong(*title));
    /// });
    /// for moved in group.finish() {
    ///     moved.apply(&mut columns).ok();
    /// }
    /// # *state = columns;
    /// # });
    /// # Sortable::<&str>::new(&app.ctx, "columns").select(["Length", "Year"]);
    /// # app.lift(app.find("Year").center(), app.find("Title").left_center());
    /// # app.state.push("Key");
    /// # app.release(egui::PointerButton::Primary);
    /// # assert_eq!(app.state, ["Length", "Year", "Title", "Key"]);
    /// ```
    #[cfg(feature = "table")]
    pub fn show_header<R>(
        self,
        group: &'a Sortable<K, L>,
        header: &mut egui_extras::TableRow<'_, '_>,
        cell_ui: impl FnMut(&mut Ui, &mut T) -> R,
    ) -> Option<ListResponse<K, L>> {
        self.run(group, &mut on_ui(cell_ui), |showing| view::show_header(showing, header))
            .map(super::collection::AnyResponse::into_typed)
    }

    /// Hands the list to a `view`, which knows none of its types.
    fn run<R>(
        self,
        group: &Sortable<K, L>,
        draw: &mut dyn FnMut(Surface<'_, '_, '_>, &mut T),
        view: impl FnOnce(Showing<'_>) -> R,
    ) -> R {
        let Self { name, parent, mut data, options } = self;
        let parent = parent.as_ref().map(|key| key as &dyn DynKey);
        let source = &mut Shown { data: &mut data, draw };
        view(Showing { link: &group.link, source, name: &name, parent, options })
    }
}

/// Makes a closure that draws on a `Ui` fit for any view.
pub(super) fn on_ui<T, R>(
    mut item_ui: impl FnMut(&mut Ui, &mut T) -> R,
) -> impl FnMut(Surface<'_, '_, '_>, &mut T) {
    move |surface, item| {
        if let Surface::Ui(ui) = surface {
            item_ui(ui, item);
        }
    }
}

impl<T, L: fmt::Debug, K: Key> fmt::Debug for List<'_, T, L, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("List")
            .field("name", &self.name)
            .field("len", &self.options.len)
            .finish_non_exhaustive()
    }
}
