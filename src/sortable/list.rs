//! The description of one collection: its data, its options, and the ways to show it.

use std::{borrow::Borrow, fmt, panic::Location};

use egui::{Shape, Ui, Vec2, Visuals};

use super::{
    collection::{Collection, ListResponse},
    geometry::Direction,
    group::Sortable,
    indicator::Indicator,
    model::{Item, Key, Row, RowId, Selection, Slot, Source},
    options::{Heights, Incoming, Options},
    view,
};
use crate::misuse;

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
///
/// Moves refer to a collection by its `name`, which is unique in its group: `()` if it is alone.
#[must_use = "a list does nothing until it is shown"]
pub struct List<'a, T, L, K = <T as Item>::Key> {
    source: Source<'a, T, K>,
    options: Options<'a, T, K, L>,
}

impl<'a, T: Item, L: Key> List<'a, T, L> {
    /// Makes a list of items that know their own keys.
    ///
    /// To nest lists, show a list inside a row of a list with the same name. The inner list then
    /// holds the [children](Item::children) of that row's item.
    #[track_caller]
    pub fn new(name: L, items: &'a mut [T]) -> Self {
        Self::of(name, Source::of_items(items))
    }
}

impl<'a, T, L: Key> List<'a, T, L, RowId> {
    /// Makes a list of items that have no keys. The group gives each row a [`RowId`], which follows
    /// it as it moves.
    ///
    /// Without keys, the group cannot see whether you have applied a move, and assumes that you
    /// have. So refuse moves with [`accept_at`](Self::accept_at), and apply all that you get. If
    /// your own code adds or removes items, the ids stay at their indices, and a drag that is going
    /// on is cancelled.
    #[track_caller]
    pub fn unkeyed(name: L, items: &'a mut [T]) -> Self {
        Self::of(name, Source::unkeyed(items))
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
    /// for item in group.finish().iter().flat_map(|moved| &moved.items) {
    ///     println!("move {} from {} to {}", item.key, item.origin.index, item.new_index);
    /// }
    /// # });
    /// ```
    #[track_caller]
    pub fn from_fn(name: L, len: usize, key: impl Fn(usize) -> K + 'a) -> Self {
        Self::of(name, Source::from_fn(len, key))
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
        Self::of(name, Source::tree(roots, children))
    }
}

/// # Data
impl<'a, T, L: Key, K: Key> List<'a, T, L, K> {
    #[track_caller]
    fn of(name: L, source: Source<'a, T, K>) -> Self {
        let mut options = Options::new(name, Location::caller());
        options.tree.is_tree = source.is_tree();
        Self { source, options }
    }

    fn with(mut self, set: impl FnOnce(&mut Options<'a, T, K, L>)) -> Self {
        set(&mut self.options);
        self
    }

    /// Makes a list of items whose keys the closure `key` returns.
    #[track_caller]
    pub fn keyed(name: L, items: &'a mut [T], key: impl Fn(&T) -> K + 'a) -> Self {
        Self::of(name, Source::keyed(items, key))
    }

    /// Shows only the top-level items at these indices, in this order. Use it for one page of a
    /// list, or for the items that match a filter.
    ///
    /// Slots and moves still give indices in the whole list, so you apply them to the whole list.
    pub fn only(self, indices: impl IntoIterator<Item = usize>) -> Self {
        let len = self.source.len();
        let mut is_shown = ahash::HashSet::default();
        let indices = indices.into_iter();
        // An endless range stops at the end of the items.
        let most = if indices.size_hint().1.is_some() { usize::MAX } else { len };
        let mut only: Vec<usize> = indices.take(most).filter(|index| *index < len).collect();
        if !only.is_sorted_by(|a, b| a < b) {
            only.retain(|index| is_shown.insert(*index));
        }
        self.with(|options| options.order.only = Some(only))
    }

    /// Shows the last item first, in every folder, as a panel of layers does.
    pub fn reversed(self) -> Self {
        self.with(|options| options.order.is_reversed = true)
    }

    /// Says that the items are the children of `parent`, as the icons of an open folder are.
    ///
    /// The slots of the collection then have that parent. The collection does not know which
    /// folders lie further out, so refuse a drag of those with [`accept_at`](Self::accept_at).
    pub fn children_of(self, parent: K) -> Self {
        self.with(|options| options.parent = Some(parent))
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
        self.with(|options| options.tree.opens_by_default = Some(Box::new(is_open)))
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
        self.with(|options| {
            options.layout.heights =
                Some(Heights::Each(Box::new(move |item| length(height(item)))));
        })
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
        self.with(|options| options.lifting.locks = Some(Box::new(is_locked)))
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
        self.with(|options| options.dropping.accepts = Some(Box::new(accepts)))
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
        self.with(|options| options.dropping.accepts_at = Some(Box::new(accepts)))
    }

    /// Lets a drag drop into the items for which `takes_drops` holds, as into a folder's icon.
    ///
    /// The slot of such a drop has the item as its parent. In a tree, all folders take drops by
    /// default.
    pub fn drop_into(self, takes_drops: impl Fn(&T) -> bool + 'a) -> Self {
        self.with(|options| options.dropping.takes_drops = Some(Box::new(takes_drops)))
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
        self.with(|options| options.selecting.own = Some(selection))
    }

    /// Makes the rows selectable, and lets the user draw a rubber band over them from the empty
    /// room in the collection.
    pub fn rubber_band(self) -> Self {
        self.with(|options| options.selecting.has_rubber_band = true)
    }

    /// Lets the user go to a row by typing the beginning of the text that `text` gives for it.
    pub fn type_ahead<S: Into<String>>(self, text: impl Fn(&T) -> S + 'a) -> Self {
        self.with(|options| options.selecting.text = Some(Box::new(move |item| text(item).into())))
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
        mut item_ui: impl FnMut(&mut Ui, &mut T) -> R,
    ) -> ListResponse<K, L> {
        let direction = if self.options.tree.is_tree {
            Direction::Vertical
        } else {
            self.options.layout.direction
        };
        view::show_list(self.begin(group, ui, direction, true), ui, &mut |ui, item| {
            drop(item_ui(ui, item));
        })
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
        mut row_ui: impl FnMut(&mut Ui, &mut T) -> R,
    ) -> ListResponse<K, L> {
        view::show_grid_rows(
            self.begin(group, ui, Direction::Vertical, false),
            ui,
            &mut |ui, item| drop(row_ui(ui, item)),
        )
    }

    /// Shows the items as the rows of a table, of which only those in sight are drawn. `row_ui`
    /// adds the cells.
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # use egui_extras::{Column, TableBuilder};
    /// # let mut songs = vec![(1, "Prelude"), (2, "Fugue")];
    /// # egui::__run_test_ui(|ui| {
    /// let playlist = Sortable::new(ui, "playlist").selectable();
    /// TableBuilder::new(ui).column(Column::remainder()).body(|body| {
    ///     List::new((), &mut songs).row_height(20.0).show_table(&playlist, body, |row, song| {
    ///         row.col(|ui| drop(ui.label(song.1)));
    ///     });
    /// });
    /// for moved in playlist.finish() {
    ///     moved.apply(&mut songs);
    /// }
    /// # });
    /// ```
    #[cfg(feature = "table")]
    pub fn show_table(
        self,
        group: &'a Sortable<K, L>,
        mut body: egui_extras::TableBody<'_>,
        mut row_ui: impl FnMut(&mut egui_extras::TableRow<'_, '_>, &mut T),
    ) -> ListResponse<K, L> {
        view::show_table(
            self.begin(group, body.ui_mut(), Direction::Vertical, false),
            body,
            &mut row_ui,
        )
    }

    /// Shows the items as the cells of a table's header, so that the user can reorder the columns.
    ///
    /// Build the table's columns, and the cells of its rows, in the order of the same items. The
    /// result is `None` if the table has no column left for them.
    ///
    /// ```
    /// # use egui_pointer::prelude::*;
    /// # use egui_extras::{Column, TableBuilder};
    /// # let mut columns = vec!["Title", "Length"];
    /// # egui::__run_test_ui(|ui| {
    /// let group = Sortable::new(ui, "columns");
    /// TableBuilder::new(ui).columns(Column::auto(), columns.len()).header(20.0, |mut header| {
    ///     List::new((), &mut columns).show_header(&group, &mut header, |ui, title| ui.strong(*title));
    /// });
    /// for moved in group.finish() {
    ///     moved.apply(&mut columns);
    /// }
    /// # });
    /// ```
    #[cfg(feature = "table")]
    pub fn show_header<R>(
        self,
        group: &'a Sortable<K, L>,
        header: &mut egui_extras::TableRow<'_, '_>,
        mut cell_ui: impl FnMut(&mut Ui, &mut T) -> R,
    ) -> Option<ListResponse<K, L>>
    where
        T: 'a,
    {
        let list = (self.source.len() > 0).then(|| self.horizontal())?;
        view::show_header(
            |ui| list.begin(group, ui, Direction::Horizontal, false),
            header,
            &mut |ui, item| drop(cell_ui(ui, item)),
        )
    }

    /// Begins the collection's pass in a view that runs in `direction`, and may or may not lay rows
    /// out itself.
    fn begin(
        mut self,
        group: &'a Sortable<K, L>,
        ui: &Ui,
        direction: Direction,
        lays_out: bool,
    ) -> Collection<'a, T, K, L> {
        if cfg!(debug_assertions)
            && let Some(message) = self.options.idle_option(direction, lays_out)
        {
            misuse::report(ui, self.options.lifting.site, message);
        }
        self.options.layout.direction = direction;
        Collection::begin(group, self.source, self.options, ui, lays_out)
    }
}

impl<T, L: fmt::Debug, K: Key> fmt::Debug for List<'_, T, L, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("List")
            .field("name", &self.options.name)
            .field("len", &self.source.len())
            .finish_non_exhaustive()
    }
}
