//! Gathers the selected items of all the collections that a group shows.

use egui::{Context, Id};

use super::state::{GroupState, Member};
use crate::{
    sort::sort_by,
    sortable::model::{PlacedItem, Position, RowIdMap},
};

/// What the items are gathered for.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// A drag of this item, from a palette or not.
    Drag(&'a PlacedItem, bool),
    Removal,
}

/// The selected items in the order in which they show. Each is there once, and none that lies
/// inside another. A drag of a row that is not selected gets none.
pub fn gather(state: &GroupState, ctx: &Context, purpose: Purpose<'_>) -> Vec<PlacedItem> {
    let (is_drag, is_palette) =
        (matches!(purpose, Purpose::Drag(..)), matches!(purpose, Purpose::Drag(_, true)));
    let is_shown = |member: &&Member| member.is_palette == is_palette && member.is_shown(ctx);
    let is_selected = |item: &PlacedItem| {
        state.selection.contains_row(item.id)
            || item.is_view && state.selection.contains(&*item.key)
    };
    let mut all: Vec<(Position, &PlacedItem)> = Vec::new();
    for member in state.members.values().filter(is_shown) {
        let own = member.selected.iter().filter(|item| is_selected(item));
        let position = |row| member.position.iter().copied().chain([row]).collect();
        all.extend(own.filter_map(|item| Some((position(item.rows.as_ref()?.start), item))));
    }
    sort_by(&mut all, |a, b| a.0.cmp(&b.0));
    let lead = state.selection.lead().and_then(|lead| lead.row);
    let chosen = match purpose {
        Purpose::Drag(grabbed, _) if !is_selected(grabbed) => return Vec::new(),
        Purpose::Drag(grabbed, _) => Some(grabbed),
        Purpose::Removal => all.iter().map(|(_, item)| *item).find(|item| Some(item.id) == lead),
    };
    all.retain(|(_, item)| !(is_drag && item.is_locked));
    if all.iter().any(|(_, item)| item.is_view) {
        keep_one_view(&mut all, chosen, is_drag);
    }
    let mut outer: Option<(Position, &PlacedItem)> = None;
    let is_inside = |(position, item): &(Position, &PlacedItem),
                     (around, folder): &(Position, &PlacedItem)| {
        let is_in_rows =
            folder.rows.as_ref().is_some_and(|rows| rows.contains(&position[position.len() - 1]));
        position.starts_with(around) || item.collection == folder.collection && is_in_rows
    };
    let outermost = all.into_iter().filter_map(|own| {
        let is_free = !outer.as_ref().is_some_and(|outer| is_inside(&own, outer));
        is_free.then(|| outer.insert(own).1.clone())
    });
    outermost.collect()
}

/// Of the rows that show one item, keeps that which is nearest to where the user has acted.
///
/// A collection that shows the `chosen` item too is another view of the same data, and comes last.
fn keep_one_view(
    all: &mut Vec<(Position, &PlacedItem)>,
    chosen: Option<&PlacedItem>,
    is_drag: bool,
) {
    let is_twice =
        |item: &&PlacedItem| chosen.is_some_and(|chosen| chosen.key.hash == item.key.hash);
    let other_views: Vec<Id> =
        all.iter().map(|(_, item)| *item).filter(is_twice).map(|item| item.collection).collect();
    let distance = |item: &PlacedItem| {
        let is_here = chosen.is_some_and(|chosen| chosen.collection == item.collection);
        (!(is_drag && is_here), item.is_view, !is_here, other_views.contains(&item.collection))
    };
    let mut nearest = RowIdMap::<&PlacedItem>::default();
    for &(_, item) in all.iter() {
        let best = nearest.entry(item.key.hash).or_insert(item);
        *best = std::cmp::min_by_key(*best, item, |item| distance(item));
    }
    all.retain(|(_, item)| {
        let best = nearest[&item.key.hash];
        best.id == item.id || !best.is_view && !item.is_view
    });
}
