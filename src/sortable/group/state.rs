//! What a group keeps between passes, and shares among its handles.

use std::sync::Arc;

use ahash::HashMap;
use egui::{Context, Id, IdMap, Modifiers, ViewportId, mutex::Mutex};
use smallvec::SmallVec;

use super::{
    claims::Claims,
    followed_drag::SortDrag,
    lifting::{Lifted, Lifting, Position},
    memory::CollectionMemory,
    payload::DraggedKeys,
};
use crate::{
    ContextExt as _,
    sortable::model::{Contents, Copied, Journal, Key, Move, OpenFolders, RowId, Selection, Slot},
};

/// Neither lock is held while the app's closures run. `state` is taken first if both are needed.
pub struct GroupShared<K, L> {
    pub state: Mutex<GroupState<K, L>>,
    pub keyed: Arc<Mutex<KeyedState<K>>>,
    pub journal: Arc<Journal>,
}

/// The part that does not depend on the type of the lists' names, so that a handle need not know
/// that.
pub struct KeyedState<K> {
    pub selection: Selection<K>,
    pub open: OpenFolders<K>,
    /// Whether folders were open by default when a tree was last shown.
    pub default_open: bool,
    /// A copy of the app's own selection, as a collection last left it.
    lent: Option<Selection<K>>,
    /// The item that the app has asked to reveal.
    pub to_reveal: Option<K>,
    /// The ids of the drawn rows that differ from the hashes of their keys, as of this pass and of
    /// the last.
    pub aliases: [HashMap<RowId, RowId>; 2],
}

impl<K> Default for KeyedState<K> {
    fn default() -> Self {
        Self {
            selection: Selection::default(),
            open: OpenFolders::default(),
            default_open: false,
            lent: None,
            to_reveal: None,
            aliases: Default::default(),
        }
    }
}

impl<K: Key> KeyedState<K> {
    /// The selection for a collection. The app's `own` replaces the group's if the app has changed
    /// it.
    pub fn lend_selection(&mut self, own: Option<&Selection<K>>) -> Selection<K> {
        if let Some(own) =
            own.filter(|own| !self.lent.as_ref().is_some_and(|lent| lent.is_copy_of(own)))
        {
            self.selection = own.clone();
        }
        self.selection.clone()
    }

    /// Takes the selection back from a collection, and copies it to the app's `own`.
    pub fn return_selection(&mut self, selection: &Selection<K>, own: Option<&mut Selection<K>>) {
        self.selection = selection.clone();
        if let Some(own) = own {
            (*own, self.lent) = (selection.clone(), Some(selection.clone()));
        }
    }
}

/// A pass of a window, together with the windows that are shown from within it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PassKey {
    viewport: ViewportId,
    number: u64,
    root_number: u64,
}

impl PassKey {
    pub fn now(ctx: &Context) -> Self {
        let viewport = ctx.viewport_id();
        let number = ctx.cumulative_pass_nr_for(viewport);
        let root_number = if viewport == ViewportId::ROOT {
            number
        } else {
            ctx.cumulative_pass_nr_for(ViewportId::ROOT)
        };
        Self { viewport, number, root_number }
    }

    pub fn is_over(self, now: Self) -> bool {
        self.root_number != now.root_number
            || self.viewport == now.viewport && self.number != now.number
    }

    pub fn window_and_number(self) -> (ViewportId, u64) {
        (self.viewport, self.number)
    }
}

/// A row that is being shown, and may hold another collection of the group.
#[derive(Clone)]
pub struct OuterRow<K, L> {
    /// The name of the row's list and the item's key, if the item holds children.
    pub parent: Option<(L, K)>,
    pub id: RowId,
    /// The indices that lead to the item in the app's data.
    pub path: SmallVec<[usize; 4]>,
    pub position: Position,
    /// Whether a drag carries this row, or one around it.
    pub is_carried: bool,
}

/// A drop of the group's own items, which has yet to be handed to the app.
pub struct PendingDrop<K, L> {
    pub dragged_keys: Arc<DraggedKeys<K, L>>,
    pub to: Slot<K, L>,
    pub is_copy: bool,
    /// Whether the order of the data there is the reverse of the order shown.
    pub is_reversed: bool,
    /// Whether the slot stands for its whole folder, so that items which are in that stay as they
    /// are.
    pub is_unordered: bool,
}

impl<K: Key, L: Key> PendingDrop<K, L> {
    /// Each item of `contents` with its origin and whether it has equals, in the order of the data.
    fn items<'c>(
        &self,
        contents: &'c Contents<K, L>,
    ) -> impl Iterator<Item = (K, Slot<K, L>, bool)> + use<'c, K, L> {
        let (len, is_reversed) = (contents.keys.len(), self.is_reversed);
        (0..len).map(move |index| contents.item(if is_reversed { len - 1 - index } else { index }))
    }

    pub fn to_copied(&self) -> Option<Copied<K, L>> {
        let contents = self.is_copy.then(|| self.dragged_keys.contents())?;
        let (items, origins) = self
            .items(&contents)
            .map(|(key, origin, _)| ((key, origin.list.clone()), origin))
            .unzip();
        Some(Copied { items, origins, to: self.to.clone() })
    }

    pub fn into_move(self) -> Option<Move<K, L>> {
        let contents = (!self.is_copy).then(|| self.dragged_keys.contents())?;
        let mut moved = Move::dropped(self.items(&contents), &self.to);
        let stays = self.is_unordered
            && moved.items.iter().all(|item| item.origin.has_same_parent(&item.to));
        if stays || moved.changes_nothing() {
            return None;
        }
        if contents.rows.iter().any(|row| row.is_unkeyed) {
            moved.report();
        }
        Some(moved)
    }
}

pub struct GroupState<K, L> {
    /// The pass in which the group began to show its collections, and the one that it was last used
    /// in.
    passes: Option<[PassKey; 2]>,
    pub drags: Vec<SortDrag<K, L>>,
    /// A collection's memory is taken out while it is being shown.
    pub collections: IdMap<Option<Box<CollectionMemory<K>>>>,
    pub claims: Claims,
    /// The rows whose closures are running right now, outer first.
    pub nesting: Vec<OuterRow<K, L>>,
    /// How many collections have been shown in this pass.
    pub shown_count: usize,
    /// The targets of rows that were dropped, and whose previews are still in the air.
    pub gliding: SmallVec<[Id; 2]>,
    /// It is there in a pass in which a drag may begin.
    pub lifting: Option<Lifting<K, L>>,
    pub pending_drops: Vec<PendingDrop<K, L>>,
    /// The items that a plain zone has just taken, and the pass in which it did. The app may have
    /// deleted them.
    pub taken: Option<(PassKey, Arc<Contents<K, L>>)>,
    /// The item to reveal in this pass.
    pub revealing: Option<K>,
    /// Whether the registry knows that the group holds buffers.
    pub is_registered: bool,
}

impl<K, L> Default for GroupState<K, L> {
    fn default() -> Self {
        Self {
            passes: None,
            drags: Vec::new(),
            collections: IdMap::default(),
            claims: Claims::default(),
            nesting: Vec::new(),
            shown_count: 0,
            gliding: SmallVec::new(),
            lifting: None,
            pending_drops: Vec::new(),
            taken: None,
            revealing: None,
            is_registered: false,
        }
    }
}

impl<K: Key, L: Key> GroupShared<K, L> {
    /// Finishes what an earlier pass has left: fills the payload of its lifts, and forgets its
    /// drops.
    pub fn finish_old_pass(&self, state: &mut GroupState<K, L>, now: PassKey) {
        if state.passes.is_some_and(|[first, _]| first.is_over(now)) {
            state.pending_drops.clear();
            if let Some(lifting) = state.lifting.take() {
                lifting.finish(&self.keyed.lock().selection);
            }
        }
    }

    /// Brings the state up to date before a collection is shown. Returns the drags that are over,
    /// whose payloads must be dropped with no lock held.
    pub fn begin_collection(
        &self,
        state: &mut GroupState<K, L>,
        ctx: &Context,
        now: PassKey,
        group: Id,
        copy_key: Option<Modifiers>,
    ) -> Vec<SortDrag<K, L>> {
        self.finish_old_pass(state, now);
        let first = state.passes.map(|[first, _]| first).filter(|first| !first.is_over(now));
        if first.is_none() {
            let mut keyed = self.keyed.lock();
            keyed.aliases.swap(0, 1);
            keyed.aliases[0].clear();
            state.revealing = keyed.to_reveal.take();
            state.claims.begin_pass();
            state.shown_count = 0;
            state.taken.take_if(|(pass, _)| now.root_number > pass.root_number + 1);
        }
        self.replay_journal(state);
        let last = state.passes.replace([first.unwrap_or(now), now]).map(|[_, last]| last);
        if last == Some(now) {
            Vec::new()
        } else {
            state.follow_drags(ctx, now.viewport, group, copy_key, first.is_none())
        }
    }

    fn replay_journal(&self, state: &mut GroupState<K, L>) {
        for change in std::mem::take(&mut *self.journal.lock()) {
            change.replay(&mut state.collections, |memory| Some(&mut memory.as_mut()?.rows.ids));
        }
    }

    /// Frees the buffers of the collections for which `is_gone` holds. Returns whether any others
    /// are left.
    pub fn free_buffers(&self, is_gone: &dyn Fn((ViewportId, u64)) -> bool) -> bool {
        let mut state = self.state.lock();
        self.replay_journal(&mut state);
        let are_ids_in_use = || {
            state.drags.iter().any(|drag| drag.dragged_keys.is_some())
                || !self.keyed.lock().selection.is_empty()
        };
        let is_going = |memory: &CollectionMemory<K>| !memory.is_dormant && is_gone(memory.shown);
        if state.collections.values().flatten().any(|memory| is_going(memory)) {
            let are_ids_in_use = are_ids_in_use();
            state.collections.retain(|_, kept| {
                if let Some(memory) = kept.take_if(|memory| is_going(memory)) {
                    *kept = memory.into_dormant(are_ids_in_use).map(Box::new);
                }
                kept.is_some()
            });
        }
        let is_shown = state.collections.values().flatten().any(|memory| !memory.is_dormant)
            || !state.nesting.is_empty();
        let is_being_shown =
            state.passes.is_some_and(|[_, last]| !is_gone(last.window_and_number()));
        if is_shown || is_being_shown {
            return true;
        }
        if let Some(lifting) = state.lifting.take() {
            lifting.finish(&self.keyed.lock().selection);
        }
        let collections = std::mem::take(&mut state.collections);
        let old =
            std::mem::replace(&mut *state, GroupState { collections, ..GroupState::default() });
        drop(state);
        drop(old);
        false
    }
}

impl<K: Key, L: Key> GroupState<K, L> {
    /// Whether this target is one of the group's collections.
    pub fn has_collection(&self, target: Option<Id>) -> bool {
        target.is_some_and(|target| self.collections.contains_key(&target))
    }

    /// Notes a new drag. Until its pass is over it carries just the grabbed row, which the keys of
    /// that pass can steer.
    pub fn lift(&mut self, lifted: Lifted<K, L>) {
        let Lifted { dragged_keys, grabbed } = &lifted;
        let mut contents = Contents::default();
        grabbed.add_to(&mut contents);
        dragged_keys.set_contents(contents);
        self.drags.iter_mut().for_each(|drag| drag.find_keys(dragged_keys.group));
        self.lifting.get_or_insert_default().lifted.push(lifted);
    }

    /// Brings `drags` up to date with the layer's, and returns those that are over.
    fn follow_drags(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        group: Id,
        copy_key: Option<Modifiers>,
        is_new_pass: bool,
    ) -> Vec<SortDrag<K, L>> {
        ctx.for_each_drag(|drag, modifiers| {
            let index =
                self.drags.iter().position(|own| own.drag.id == drag.id).unwrap_or_else(|| {
                    self.lifting.get_or_insert_default();
                    self.drags.push(SortDrag::new(drag, viewport));
                    self.drags.len() - 1
                });
            let is_over_collection = self.has_collection(drag.over);
            let own = &mut self.drags[index];
            // A slot in a collection that is no longer shown stands for nothing.
            let is_gone = |memory: &CollectionMemory<K>| {
                memory.shown.0 == viewport && memory.shown.1 + 1 < ctx.cumulative_pass_nr()
            };
            own.resolved.take_if(|resolved| {
                self.collections
                    .get(&resolved.collection)
                    .is_none_or(|memory| memory.as_deref().is_some_and(is_gone))
            });
            own.find_keys(group);
            let count = own.contents().map_or(0, |contents| contents.keys.len());
            if count > 1 && !std::mem::replace(&mut own.is_counted, true) {
                ctx.set_drag_count(drag.id, count);
            }
            own.is_copy =
                own.dragged_keys.as_ref().is_some_and(|dragged_keys| dragged_keys.is_palette)
                    || copy_key.is_some_and(|key| modifiers.contains(key));
            if drag.viewport != viewport {
                own.hold.is_free = true;
            } else if is_new_pass || own.seen_in != viewport {
                // A collection that is covered, or starts to refuse, must let go even of a still
                // pointer.
                let has_lost_collection =
                    drag.pos == own.drag.pos && drag.over != own.drag.over && !is_over_collection;
                own.hold.follow(drag.pos);
                own.hold.is_free |= has_lost_collection;
            }
            (own.drag, own.seen_in, own.is_seen) = (drag.clone(), viewport, true);
        });
        let is_over = |own: &mut SortDrag<K, L>| {
            let is_kept = own.is_seen
                || own.is_put_off
                || own.seen_in != viewport && !own.is_live() && !is_new_pass;
            own.was_put_off |= own.is_put_off && is_new_pass;
            own.is_put_off &= !is_new_pass;
            own.is_seen = false;
            !is_kept
        };
        let over: Vec<_> = self.drags.extract_if(.., is_over).collect();
        self.gliding.extend(
            over.iter()
                .filter(|own| !own.is_copy && own.dragged_keys.is_some())
                .filter_map(|own| own.drag.source),
        );
        self.gliding.retain(|row| ctx.target_response(*row).lifted());
        over
    }
}
