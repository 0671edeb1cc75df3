//! What the app has asked of one collection, sorted by the part that obeys it.

use std::{any::Any, fmt, panic::Location, sync::Arc};

use egui::{Shape, Vec2, Visuals};

use super::{
    geometry::Direction,
    indicator::Indicator,
    model::{Contents, Key, Order, Selection, Slot},
};
use crate::Drag;

pub type Rule<'a, T, R> = Box<dyn Fn(&T) -> R + 'a>;
pub type SlotRule<'a, K, L> = Box<dyn Fn(&Incoming<'_, K, L>, &Slot<K, L>) -> bool + 'a>;
type IndicatorRule<'a> = Box<dyn Fn(Indicator, &Visuals) -> Option<Shape> + 'a>;

pub struct Options<'a, T, K, L> {
    pub name: L,
    /// The item whose children the collection shows, if the app has named it.
    pub parent: Option<K>,
    pub label: Option<&'a str>,
    pub order: Order,
    pub tree: TreeOptions<'a, K>,
    pub layout: LayoutOptions<'a, T>,
    pub lifting: LiftOptions<'a, T>,
    pub dropping: DropOptions<'a, T, K, L>,
    pub selecting: SelectOptions<'a, T, K>,
    pub look: ListStyle<'a>,
}

impl<T, K, L> Options<'_, T, K, L> {
    pub fn new(name: L, site: &'static Location<'static>) -> Self {
        Self {
            name,
            parent: None,
            label: None,
            order: Order::default(),
            tree: TreeOptions { is_tree: false, opens_by_default: None, revision: None },
            layout: LayoutOptions {
                direction: Direction::Vertical,
                heights: None,
                width: None,
                learns_sizes: false,
                gap_size: None,
            },
            lifting: LiftOptions {
                site,
                locks: None,
                by_handle: false,
                auto_scroll: None,
                is_palette: false,
                is_axis_locked: false,
            },
            dropping: DropOptions {
                accepts: None,
                accepts_at: None,
                into_only: false,
                takes_drops: None,
            },
            selecting: SelectOptions { own: None, has_rubber_band: false, text: None },
            look: ListStyle { indicator: None },
        }
    }
}

impl<T, K, L> Options<'_, T, K, L> {
    /// Says which option can do nothing in a view that runs in `direction`, and may or may not lay
    /// rows out itself.
    pub fn idle_option(&self, direction: Direction, lays_out: bool) -> Option<&'static str> {
        let Self { layout, dropping, tree, lifting, .. } = self;
        let has_drop_rule = dropping.accepts.is_some()
            || dropping.accepts_at.is_some()
            || dropping.takes_drops.is_some()
            || dropping.into_only;
        let idle = [
            (
                layout.direction != direction,
                "a tree, a table or the lines of a Grid cannot be `horizontal` or `wrapping`; remove that call",
            ),
            (
                lifting.is_palette && has_drop_rule,
                "a `palette` takes no drops, so its rules for them do nothing; remove one or the other",
            ),
            (
                !tree.is_tree && (tree.revision.is_some() || tree.opens_by_default.is_some()),
                "`revision` and `open_by_default` are for trees; use `show_tree` or `List::tree`",
            ),
            (
                lifting.is_axis_locked && direction == Direction::Wrapping,
                "a grid has no one axis to lock; remove `lock_axis`",
            ),
            (
                !lays_out && (layout.width.is_some() || layout.gap_size.is_some()),
                "a table or a Grid sets its own widths and opens no gap; remove `item_width` and `gap_size`",
            ),
        ];
        idle.into_iter().find_map(|(is_idle, message)| is_idle.then_some(message))
    }
}

pub struct TreeOptions<'a, K> {
    pub is_tree: bool,
    pub opens_by_default: Option<Rule<'a, K, bool>>,
    pub revision: Option<u64>,
}

pub enum Heights<'a, T> {
    Same(f32),
    Each(Rule<'a, T, f32>),
}

pub struct LayoutOptions<'a, T> {
    pub direction: Direction,
    pub heights: Option<Heights<'a, T>>,
    pub width: Option<f32>,
    pub learns_sizes: bool,
    pub gap_size: Option<Vec2>,
}

pub struct LiftOptions<'a, T> {
    /// Where the app made the collection, for the inspector.
    pub site: &'static Location<'static>,
    pub locks: Option<Rule<'a, T, bool>>,
    pub by_handle: bool,
    pub auto_scroll: Option<crate::AutoScroll>,
    pub is_palette: bool,
    pub is_axis_locked: bool,
}

pub struct DropOptions<'a, T, K, L> {
    pub accepts: Option<Rule<'a, K, bool>>,
    pub accepts_at: Option<SlotRule<'a, K, L>>,
    pub into_only: bool,
    /// Which items of a list a drag can drop into.
    pub takes_drops: Option<Rule<'a, T, bool>>,
}

pub struct SelectOptions<'a, T, K> {
    /// The app's selection, which stands in for the group's.
    pub own: Option<&'a mut Selection<K>>,
    pub has_rubber_band: bool,
    /// What a row is found by when the user types.
    pub text: Option<Rule<'a, T, String>>,
}

pub struct ListStyle<'a> {
    pub indicator: Option<IndicatorRule<'a>>,
}

impl ListStyle<'_> {
    pub fn shape(&self, indicator: Indicator, visuals: &Visuals) -> Shape {
        let own = self.indicator.as_ref().and_then(|own| own(indicator, visuals));
        own.unwrap_or_else(|| indicator.shape(visuals))
    }
}

/// The items or the payload that a drag would bring to a slot. The rule of
/// [`List::accept_at`](crate::List::accept_at) gets it.
pub struct Incoming<'a, K, L> {
    pub(super) drag: &'a Drag,
    /// `None` for a plain payload.
    pub(super) contents: Option<&'a Contents<K, L>>,
    pub(super) is_copy: bool,
}

impl<K: Key, L: Key> Incoming<'_, K, L> {
    /// Returns the keys of the group's items that the drag carries. A plain payload has none.
    pub fn keys(&self) -> &[K] {
        self.contents.map_or(&[], |contents| &contents.keys)
    }

    /// Whether the drag carries an item with this key. It takes no longer for many items than for
    /// one.
    pub fn contains(&self, key: &K) -> bool {
        self.contents.is_some_and(|contents| contents.contains(key))
    }

    /// Returns the payload, if the drag comes from a plain source and carries a `T`.
    pub fn payload<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.drag.payload()
    }

    /// Whether the drop would make copies, and leave the items where they are.
    pub fn is_copy(&self) -> bool {
        self.is_copy
    }

    /// Returns how many items the list or folder of `slot` would gain. A plain payload counts as
    /// one.
    ///
    /// The result is zero if the drag only changes the order there.
    pub fn added_to(&self, slot: &Slot<K, L>) -> usize {
        self.contents.map_or(1, |contents| {
            contents.keys.len() - if self.is_copy { 0 } else { contents.count_among(slot) }
        })
    }
}

impl<K: Key, L: Key> fmt::Debug for Incoming<'_, K, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Incoming")
            .field("keys", &self.keys())
            .field("is_copy", &self.is_copy)
            .finish_non_exhaustive()
    }
}
