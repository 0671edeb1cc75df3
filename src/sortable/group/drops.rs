//! Turns the drops of a group's items into the moves and copies that the app is handed.

use std::{panic::Location, sync::Arc};

use egui::Id;

use super::{cargo::Cargo, link::GroupLink, state::GroupState};
use crate::{
    sort::sort_by_key,
    sortable::model::{
        AnyKey, AnyMove, ApplyError, Copied, Destination, Ledger, Move, MovedItem, PlacedItem,
        Rank, RowId, RowIdSet, Twins,
    },
};

/// Applies a move, and returns its inverse.
pub type Apply<'a> = &'a mut dyn FnMut(&AnyMove) -> Result<AnyMove, ApplyError>;

/// A drop of the group's own items, which has yet to be handed to the app.
pub struct PendingDrop {
    pub cargo: Arc<Cargo>,
    pub to: Destination,
    pub collection: Id,
    /// The version of that collection's rows, and the row that the grabbed item is to have there.
    pub rows: (u64, usize),
    pub site: &'static Location<'static>,
    pub is_copy: bool,
    /// Whether the slot stands for its whole folder, so that items which are in that stay as they
    /// are.
    pub is_unordered: bool,
    /// How many passes have ended since the drop, or `None` once the app has read it.
    pub unread_for: Option<u8>,
}

impl PendingDrop {
    /// The items in the order of the data at the slot.
    fn items(&self) -> Vec<PlacedItem> {
        let (carried, inside) = (self.cargo.carried(), self.cargo.inside.lock());
        // Another view may have shown an item that lies inside a carried folder.
        let is_inside = |item: &PlacedItem| {
            item.is_view
                && item.origin.parent.as_ref().is_some_and(|parent| inside.contains(&parent.hash))
        };
        let mut items: Vec<_> =
            carried.items().filter(|item| carried.len == 1 || !is_inside(item)).cloned().collect();
        if self.to.is_reversed {
            items.reverse();
        }
        items
    }

    pub fn read_copies(&mut self) -> Option<Copied<AnyKey, AnyKey>> {
        let items = self.is_copy.then(|| self.items())?;
        self.unread_for = None;
        let copy = |item: PlacedItem| ((item.key, item.origin.list.clone()), item.origin);
        let (items, origins): (Vec<_>, _) = items.into_iter().map(copy).unzip();
        (!items.is_empty()).then(|| Copied { items, origins, to: self.to.slot.clone() })
    }

    /// The move of `items` to the slot, unless that changes nothing.
    fn to_move(&self, items: Vec<PlacedItem>) -> Option<AnyMove> {
        let to = &self.to.slot;
        let at_home = || items.iter().filter(|item| item.origin.has_same_parent(to));
        let mut left: Vec<usize> = at_home().map(|item| item.origin.index).collect();
        let first = match to.index {
            usize::MAX => usize::MAX,
            index => index.saturating_sub(left.iter().filter(|own| **own < index).count()),
        };
        let is_in_place = self.is_unordered
            || left.iter().enumerate().all(|(count, own)| *own == first.saturating_add(count));
        if left.len() == items.len() && is_in_place {
            return None;
        }
        left.sort_unstable();
        let twins = self.to.siblings.as_ref().map(|siblings| {
            let staying =
                siblings.iter().enumerate().filter(|(index, _)| left.binary_search(index).is_err());
            let mut hashes: Vec<RowId> = staying.map(|(_, hash)| *hash).collect();
            let (gap, moved) = (first.min(hashes.len()), items.iter().map(|item| item.key.hash));
            let wanted: RowIdSet = moved.clone().collect();
            hashes.splice(gap..gap, moved);
            Twins::of(&hashes, |hash| wanted.contains(hash))
        });
        let moved = |(count, item): (usize, PlacedItem)| {
            let (PlacedItem { key, origin, has_equal, .. }, new_index) =
                (item, first.saturating_add(count));
            let mut to = to.clone();
            to.facts.set_own_rank(
                twins.as_ref().map_or(Rank::ONLY, |twins| twins.rank(key.hash, new_index)),
            );
            MovedItem { key, from: origin.list.clone(), origin, to, new_index, has_equal }
        };
        Some(Move { items: items.into_iter().enumerate().map(moved).collect() })
    }

    /// Tells the collections what their rows will be once the move is applied. Each item is a hash
    /// and an id, and comes from one of the `sources`.
    fn predict(
        &self,
        items: &[(RowId, RowId)],
        sources: &[Id],
        is_applied: bool,
        state: &mut GroupState,
        ledger: &mut Ledger,
    ) {
        ledger.forget_awaited();
        let mut follows_focus = false;
        for id in sources.iter().filter(|id| **id != self.collection).chain([&self.collection]) {
            let Some(memory) = state.members.get_mut(id).and_then(|member| member.memory.as_mut())
            else {
                continue;
            };
            let Some((_, roster)) = &mut memory.rows else { continue };
            let is_destination = *id == self.collection;
            // Without keys the row will have a new id, so the focus must be sent after it.
            if roster.keyless.is_some()
                && !is_applied
                && memory.cursor.at.is_some_and(|(_, id)| id == self.cargo.grabbed.0)
            {
                follows_focus |= std::mem::take(&mut memory.cursor.has_focus);
            }
            if is_destination && follows_focus {
                (memory.cursor.at, memory.cursor.wants_focus) =
                    (Some((self.rows.1, RowId::default())), true);
            }
            if !is_destination || roster.version == self.rows.0 {
                roster.predict(
                    items,
                    is_destination.then_some(self.to.arrival),
                    is_applied,
                    ledger,
                );
            }
        }
    }
}

/// Takes the group's moves. With `apply`, they are made here, and their inverses are returned.
pub fn take_moves(link: &GroupLink, mut apply: Option<Apply<'_>>) -> Vec<AnyMove> {
    let is_own = |drop: &mut PendingDrop| !drop.is_copy && link.owns(&drop.cargo);
    let drops: Vec<_> = link.named_state().pending_drops.extract_if(.., is_own).collect();
    let hand_over = |drop: PendingDrop| {
        let items = drop.items();
        let ids: Vec<_> = items.iter().map(|item| (item.key.hash, item.id)).collect();
        let mut sources: Vec<Id> = items.iter().map(|item| item.collection).collect();
        sort_by_key(&mut sources, Id::value);
        sources.dedup();
        let mut moved = drop.to_move(items)?;
        if let Some(apply) = &mut apply {
            moved = apply(&moved).ok()?;
        }
        let mut state = link.state();
        drop.predict(&ids, &sources, apply.is_some(), &mut state, &mut link.group.ledger.lock());
        link.ctx.request_repaint();
        Some(moved)
    };
    drops.into_iter().filter_map(hand_over).collect()
}
