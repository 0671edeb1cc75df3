//! What a group keeps between passes, and shares among its handles.

use std::{
    any::TypeId,
    panic::Location,
    sync::{Arc, Weak},
};

use egui::{Context, Id, IdMap, ViewportId, mutex::Mutex};
use smallvec::SmallVec;

use super::{
    cargo::Cargo,
    drops::PendingDrop,
    followed_drag::{FollowedDrag, Phase},
    gather::{Purpose, gather},
    memory::CollectionMemory,
};
use crate::{
    ContextExt as _, EventKind,
    api::{Reason, explain},
    misuse,
    sortable::model::{
        AnyKey, FolderStates, Ledger, Loss, OuterRow, PlacedItem, Position, Receipt, RowId,
        RowIdSet, Selected,
    },
};

/// No lock is held while the app's closures run. They are taken in the order of the fields.
pub struct Group {
    pub id: Id,
    pub key_type: TypeId,
    pub state: Mutex<GroupState>,
    pub ledger: Mutex<Ledger>,
    /// The rows whose closures are running right now, outer first.
    pub outer_rows: Mutex<Vec<OuterRow>>,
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

/// One collection, as its group knows it.
pub struct Member {
    /// It is taken out while the collection is being shown.
    pub memory: Option<Box<CollectionMemory>>,
    pub name: AnyKey,
    pub parent: Option<AnyKey>,
    /// The window and the pass in which it was last shown.
    pub shown: (ViewportId, u64),
    /// Whether it has not been shown for a while, and has given up its buffers.
    pub is_dormant: bool,
    pub position: Position,
    /// The id of the row whose item's children it shows.
    pub holder: Option<RowId>,
    pub is_palette: bool,
    pub is_view: bool,
    pub selected: Vec<PlacedItem>,
}

impl Member {
    /// Whether it has been shown in this pass of its window, or in the last.
    pub fn is_shown(&self, ctx: &Context) -> bool {
        !self.is_dormant && self.shown.1 + 1 >= ctx.cumulative_pass_nr_for(self.shown.0)
    }
}

#[derive(Default)]
pub struct GroupState {
    pub selection: Selected,
    /// A copy of the app's own selection, as a collection last left it.
    lent: Option<(Selected, Weak<()>)>,
    pub open: FolderStates,
    /// Whether folders were open by default when a tree was last shown.
    pub default_open: bool,
    /// The item that the app has asked to reveal, and the one to reveal in this pass.
    pub to_reveal: Option<AnyKey>,
    pub revealing: Option<AnyKey>,
    pub members: IdMap<Member>,
    /// The types that the collections' names have.
    pub name_types: SmallVec<[TypeId; 1]>,
    /// How many collections have been shown in this pass.
    pub shown_count: usize,
    pub drags: Vec<FollowedDrag>,
    /// Whether a drag has begun in this pass, and the cargoes that are to get the selection then.
    pub is_lifting: bool,
    lifted: Vec<Arc<Cargo>>,
    /// The targets of rows that were dropped, and whose previews are still in the air.
    pub gliding: SmallVec<[Id; 2]>,
    pub pending_drops: Vec<PendingDrop>,
    /// The pass in which the app was last handed items to delete.
    pub removal_in: Option<PassKey>,
    /// What a debug build says about a drop that the app has not read.
    warning: Option<(&'static Location<'static>, &'static str)>,
    /// The pass in which the group was last used.
    used_in: Option<PassKey>,
    /// The pass in which it began to show its collections, and the one in which it last showed one.
    shown_in: Option<[PassKey; 2]>,
    /// Whether the registry knows that the group holds buffers.
    pub is_registered: bool,
}

impl Group {
    pub fn new(id: Id, key_type: TypeId) -> Self {
        Self {
            id,
            key_type,
            state: Mutex::default(),
            ledger: Mutex::default(),
            outer_rows: Mutex::default(),
        }
    }

    /// Finishes what an earlier pass has left: its lifts, the rows that went, and its drops.
    pub fn finish_old_pass(&self, state: &mut GroupState, ctx: &Context, now: PassKey) {
        if state.used_in.is_some_and(|pass| !pass.is_over(now)) {
            return;
        }
        state.used_in = Some(now);
        state.fill_lifts(ctx);
        self.ledger.lock().settle();
        self.follow_losses(state, ctx);
        state.selection.settle();
        state.removal_in.take_if(|pass| now.root_number > pass.root_number + 1);
        state.pending_drops.retain_mut(|drop| {
            drop.unread_for = drop.unread_for.map(|passes| passes + 1);
            if cfg!(debug_assertions) && drop.unread_for == Some(2) {
                let message = if drop.is_copy {
                    "copies were dropped here, and were lost; read them with `Sortable::copies`"
                } else {
                    "items were dropped here, and nothing moved; read the moves with `Sortable::finish`"
                };
                state.warning = Some((drop.site, message));
            }
            drop.unread_for == Some(1)
        });
        if !state.pending_drops.is_empty() {
            ctx.request_repaint();
        }
    }

    /// Brings the drags up to date before a collection is shown. Returns those that are over, whose
    /// payloads must be dropped with no lock held.
    pub fn begin_collection(
        &self,
        state: &mut GroupState,
        ctx: &Context,
        now: PassKey,
    ) -> Vec<FollowedDrag> {
        let first = state.shown_in.map(|[first, _]| first).filter(|first| !first.is_over(now));
        if first.is_none() {
            (state.revealing, state.shown_count) = (state.to_reveal.take(), 0);
            state.warning.inspect(|(site, message)| misuse::report(ctx, site, message));
        }
        let last = state.shown_in.replace([first.unwrap_or(now), now]).map(|[_, last]| last);
        if last == Some(now) {
            Vec::new()
        } else {
            state.follow_drags(ctx, self, now.viewport, first.is_none())
        }
    }

    /// Lets the selection and the drags go of the rows whose ids have been lost.
    pub fn follow_losses(&self, state: &mut GroupState, ctx: &Context) {
        loop {
            let losses = std::mem::take(&mut self.ledger.lock().losses);
            if losses.is_empty() {
                return;
            }
            let ids: RowIdSet = losses.iter().map(|loss| loss.id).collect();
            state.let_go(ctx, &losses, &ids);
            state.members.retain(|id, member| {
                let is_gone =
                    member.memory.is_some() && member.holder.is_some_and(|row| ids.contains(&row));
                if is_gone {
                    self.ledger.lock().release_all(*id, true);
                }
                !is_gone
            });
        }
    }

    /// Frees the buffers of the collections for which `is_gone` holds. Returns whether any others
    /// are left.
    pub fn free_buffers(&self, ctx: &Context, is_gone: &dyn Fn((ViewportId, u64)) -> bool) -> bool {
        let mut state = self.state.lock();
        let is_shown = state.shown_in.is_some_and(|[_, last]| !is_gone(last.window_and_number()));
        if !is_shown {
            state.fill_lifts(ctx);
        }
        let GroupState { members, drags, selection, .. } = &mut *state;
        let is_needed = |id| {
            selection.contains_row(id)
                || drags.iter().filter_map(FollowedDrag::carried).any(|own| own.has_id(id))
        };
        members.retain(|id, member| {
            if member.is_dormant || !is_gone(member.shown) {
                return true;
            }
            let mut ledger = self.ledger.lock();
            member.memory = member
                .memory
                .take()
                .and_then(|own| own.into_dormant(is_needed, &mut ledger))
                .map(Box::new);
            (member.is_dormant, member.selected) = (true, Vec::new());
            if member.memory.is_none() {
                ledger.release_all(*id, false);
            }
            member.memory.is_some()
        });
        if is_shown || members.values().any(|member| !member.is_dormant) {
            return true;
        }
        (state.is_registered, state.warning, state.name_types) = Default::default();
        let unused = (std::mem::take(&mut state.drags), std::mem::take(&mut state.pending_drops));
        drop(state);
        drop(unused);
        false
    }
}

impl GroupState {
    /// Whether a new group would be just as good.
    pub fn is_blank(&self) -> bool {
        self.members.is_empty()
            && self.selection.is_empty()
            && self.open.is_empty()
            && self.to_reveal.is_none()
    }

    /// Whether this target is one of the group's collections.
    pub fn has_collection(&self, target: Option<Id>) -> bool {
        target.is_some_and(|target| self.members.contains_key(&target))
    }

    /// Takes the app's `own` selection for the group's, if the app has changed it.
    pub fn borrow_selection(&mut self, own: &Selected, ledger: &Ledger) {
        if !self.lent.as_ref().is_some_and(|(lent, _)| lent.is_copy_of(own)) {
            self.selection = own.clone();
            self.selection.unbind(|id| ledger.collection_of(id).is_some());
        }
    }

    pub fn return_selection(&mut self, own: &mut Selected, receipt: &mut Receipt) {
        let receipt = Arc::downgrade(receipt.get_or_insert_default());
        (*own, self.lent) = (self.selection.clone(), Some((self.selection.clone(), receipt)));
    }

    /// Whether the app has changed the selection since its collections were last shown.
    pub fn is_selection_unshown(&self) -> bool {
        self.lent.as_ref().is_some_and(|(_, receipt)| receipt.strong_count() == 0)
            || self.selection.is_unoffered()
    }

    /// Notes a new drag. Until its pass is over it carries just the grabbed row, which the keys of
    /// that pass can steer.
    pub fn lift(&mut self, cargo: Arc<Cargo>, grabbed: Vec<PlacedItem>) {
        cargo.carry(grabbed);
        self.drags.iter_mut().for_each(|drag| drag.find_cargo(cargo.group, cargo.types[0]));
        self.lifted.push(cargo);
    }

    /// Puts the selection in the cargo of each new drag whose grabbed row is selected.
    fn fill_lifts(&mut self, ctx: &Context) {
        self.is_lifting = false;
        for cargo in std::mem::take(&mut self.lifted) {
            let grabbed = cargo.carried();
            let items = grabbed
                .all
                .first()
                .map(|own| gather(self, ctx, Purpose::Drag(own, cargo.is_palette)));
            if let Some(items) = items.filter(|items| !items.is_empty()) {
                cargo.carry(items);
            }
        }
    }

    fn let_go(&mut self, ctx: &Context, losses: &[Loss], ids: &RowIdSet) {
        // A view cannot tell a deleted item from a hidden one, unless the app has just been handed it.
        let is_certain = |loss: &&Loss| loss.is_doubt || self.removal_in.is_some();
        let hashes = losses.iter().filter(is_certain).map(|loss| loss.hash).collect();
        let doubt = losses.iter().find(|loss| loss.is_doubt);
        if self.selection.let_go(ids, &hashes) {
            ctx.request_repaint();
            doubt.inspect(|loss| {
                explain(ctx, loss.collection, None, EventKind::Select, Reason::ItemInDoubt);
            });
        }
        for drag in self.drags.iter_mut().filter(|drag| drag.phase != Phase::Done) {
            let Some((cargo, carried)) = drag.cargo.as_ref().zip(drag.carried()) else { continue };
            let own = || losses.iter().filter(|loss| carried.has_id(loss.id));
            let Some(loss) = own().max_by_key(|loss| loss.is_doubt) else { continue };
            let left = carried.all.iter().filter(|item| !loss.is_doubt && !ids.contains(&item.id));
            cargo.carry(left.cloned().collect());
            if cargo.carried().all.is_empty() {
                let reason = if loss.is_doubt { Reason::ItemInDoubt } else { Reason::ItemGone };
                explain(ctx, loss.collection, Some(&drag.drag), EventKind::DragDrop, reason);
            }
            if loss.is_doubt {
                drag.phase = Phase::Done;
                ctx.cancel_drag(drag.drag.id);
            }
        }
    }

    /// Brings `drags` up to date with the layer's, and returns those that are over.
    fn follow_drags(
        &mut self,
        ctx: &Context,
        group: &Group,
        viewport: ViewportId,
        is_new_pass: bool,
    ) -> Vec<FollowedDrag> {
        ctx.for_each_drag(|drag, modifiers| {
            let index =
                self.drags.iter().position(|own| own.drag.id == drag.id).unwrap_or_else(|| {
                    self.is_lifting = true;
                    self.drags.push(FollowedDrag::new(drag, viewport));
                    self.drags.len() - 1
                });
            let is_over_collection = self.has_collection(drag.over);
            let own = &mut self.drags[index];
            // A slot in a collection that is no longer shown stands for nothing.
            let is_gone = |member: &Member| member.shown.0 == viewport && !member.is_shown(ctx);
            own.resolved
                .take_if(|resolved| self.members.get(&resolved.collection).is_none_or(is_gone));
            own.find_cargo(group.id, group.key_type);
            let count = own.carried().map_or(0, |carried| carried.len);
            if count > 1 && !std::mem::replace(&mut own.is_counted, true) {
                ctx.set_drag_count(drag.id, count);
            }
            own.is_copy = own.cargo.as_ref().is_some_and(|cargo| cargo.is_copy(modifiers));
            if drag.viewport != viewport {
                own.hold.is_free = true;
            } else if is_new_pass || own.seen_in != viewport {
                // A collection that is covered, or starts to refuse, must let go even of a still
                // pointer.
                let has_lost_collection =
                    drag.pos == own.drag.pos && drag.over != own.drag.over && !is_over_collection;
                own.hold.follow(drag.pos, drag.outcome.is_some());
                own.hold.is_free |= has_lost_collection;
            }
            (own.drag, own.seen_in, own.is_seen) = (drag.clone(), viewport, true);
        });
        let is_over = |own: &mut FollowedDrag| {
            let is_kept = std::mem::take(&mut own.is_seen)
                || own.phase == Phase::PutOff
                || own.seen_in != viewport && !own.is_live() && !is_new_pass;
            if own.phase == Phase::PutOff && is_new_pass {
                own.phase = Phase::Due;
            }
            !is_kept
        };
        let over: Vec<_> = self.drags.extract_if(.., is_over).collect();
        let moved = over.iter().filter(|own| !own.is_copy && own.cargo.is_some());
        self.gliding.extend(moved.filter_map(|own| own.drag.source));
        self.gliding.retain(|row| ctx.target_response(*row).lifted());
        over
    }
}
