//! What the app has asked of one collection, sorted by the part that obeys it.

use std::panic::Location;

use egui::{Shape, Vec2, Visuals};

use super::{
    geometry::Direction,
    incoming::Load,
    indicator::Indicator,
    model::{AnySlot, KeyRule, MOST_ROWS, Order, Receipt, Selected, SourceKind},
};

pub type SlotRule<'a> = Box<dyn Fn(Load<'_>, &AnySlot) -> bool + 'a>;
type IndicatorRule<'a> = Box<dyn Fn(Indicator, &Visuals) -> Option<Shape> + 'a>;

/// The options that look at an item are asked through the source, and are only flags here.
pub struct Options<'a> {
    pub kind: SourceKind,
    /// How many items the top level has.
    pub len: usize,
    pub label: Option<&'a str>,
    pub order: Order,
    pub tree: TreeOptions<'a>,
    pub layout: LayoutOptions,
    pub lifting: LiftOptions,
    pub dropping: DropOptions<'a>,
    pub selecting: SelectOptions<'a>,
    pub look: ListStyle<'a>,
}

impl Options<'_> {
    pub fn new(kind: SourceKind, len: usize, site: &'static Location<'static>) -> Self {
        Self {
            kind,
            len: len.min(MOST_ROWS),
            label: None,
            order: Order::default(),
            tree: TreeOptions { is_tree: kind == SourceKind::KeyTree, ..TreeOptions::default() },
            layout: LayoutOptions::default(),
            lifting: LiftOptions {
                site,
                has_locks: false,
                by_handle: false,
                auto_scroll: None,
                is_palette: false,
                is_axis_locked: false,
            },
            dropping: DropOptions::default(),
            selecting: SelectOptions::default(),
            look: ListStyle { indicator: None },
        }
    }

    /// Shows only the items at `indices`, each once.
    pub fn show_only(&mut self, mut indices: Vec<usize>) {
        indices.retain(|index| *index < self.len);
        if !indices.is_sorted_by(|a, b| a < b) {
            let mut is_shown = ahash::HashSet::default();
            indices.retain(|index| is_shown.insert(*index));
        }
        self.order.only = Some(indices);
    }

    /// Says which option can do nothing in a view that runs in `direction`, and may or may not lay
    /// rows out itself.
    pub fn idle_option(&self, direction: Direction, lays_out: bool) -> Option<&'static str> {
        let Self { layout, dropping, tree, lifting, .. } = self;
        let has_drop_rule = dropping.accepts.is_some()
            || dropping.accepts_at.is_some()
            || dropping.has_folders
            || dropping.into_only;
        let idle = [
            (
                tree.is_tree && !matches!(self.kind, SourceKind::Items | SourceKind::KeyTree),
                "these items have no children that `show_tree` could show; use `List::new` with `Item::children`, or `List::tree`",
            ),
            (self.len == MOST_ROWS, "a collection shows only its first 67,108,864 items"),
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

#[derive(Default)]
pub struct TreeOptions<'a> {
    pub is_tree: bool,
    pub opens_by_default: Option<KeyRule<'a>>,
    pub revision: Option<u64>,
}

#[derive(Clone, Copy)]
pub enum Heights {
    Same(f32),
    Each,
}

#[derive(Default)]
pub struct LayoutOptions {
    pub direction: Direction,
    pub heights: Option<Heights>,
    pub width: Option<f32>,
    pub learns_sizes: bool,
    pub gap_size: Option<Vec2>,
}

#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub struct LiftOptions {
    /// Where the app made the collection, for the inspector.
    pub site: &'static Location<'static>,
    pub has_locks: bool,
    pub by_handle: bool,
    pub auto_scroll: Option<crate::AutoScroll>,
    pub is_palette: bool,
    pub is_axis_locked: bool,
}

#[derive(Default)]
pub struct DropOptions<'a> {
    pub accepts: Option<KeyRule<'a>>,
    pub accepts_at: Option<SlotRule<'a>>,
    pub into_only: bool,
    /// Whether the app says which items a drag can drop into.
    pub has_folders: bool,
}

#[derive(Default)]
pub struct SelectOptions<'a> {
    /// The app's selection, which stands in for the group's.
    pub own: Option<(&'a mut Selected, &'a mut Receipt)>,
    pub has_rubber_band: bool,
    pub has_type_ahead: bool,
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
