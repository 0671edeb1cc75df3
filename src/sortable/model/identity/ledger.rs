//! Keeps the ids of a group's rows unique, and passes an id on when its item changes collections.

use egui::Id;
use smallvec::SmallVec;

use crate::sortable::model::{RowId, RowIdMap, RowIdSet};

/// An id that no row has any more.
#[derive(Clone, Copy)]
pub struct Loss {
    pub id: RowId,
    pub hash: RowId,
    pub collection: Id,
    /// Whether the item may still be there, among others that it cannot be told from.
    pub is_doubt: bool,
}

struct Owner {
    collection: Id,
    hash: RowId,
    /// Whether a second row has wanted the id, and so would inherit it if it were given up.
    is_contested: bool,
    /// Whether the id is kept from all rows, since it was in doubt.
    is_retired: bool,
}

/// The rows with one key that have left or arrived in this pass.
#[derive(Default)]
struct Traffic {
    /// Each has its id, and whether it is only hidden if it turns up nowhere.
    left: SmallVec<[(RowId, bool); 1]>,
    arrived: SmallVec<[(Id, usize); 1]>,
    /// Whether rows with the key have come, gone or moved among equal ones.
    is_blurred: bool,
    is_paired: bool,
}

#[derive(Default)]
pub struct Ledger {
    owners: RowIdMap<Owner>,
    /// For the hash of a key: the latest id of a row that could not have the hash itself.
    aliases: RowIdMap<RowId>,
    traffic: RowIdMap<Traffic>,
    /// The ids that rows are to take: each with its collection and position.
    handovers: Vec<(Id, usize, RowId)>,
    /// The ids that a predicted move takes to another collection. Its window may run later, so
    /// each has that collection, and the passes that it has waited.
    awaited: RowIdMap<(Id, u8)>,
    pub losses: Vec<Loss>,
    /// It grows whenever an id is taken from a collection that may not know.
    pub(super) revision: u64,
    /// Whether anything hangs on an id, so that every collection must keep a census.
    pub is_in_use: bool,
}

impl Ledger {
    /// Gives `id` to a row of `collection`. If another row has it, this returns its collection.
    pub(super) fn claim(&mut self, id: RowId, hash: RowId, collection: Id) -> Result<(), Id> {
        if let Some(owner) = self.owners.get_mut(&id) {
            owner.is_contested = true;
            return Err(owner.collection);
        }
        self.assign(id, hash, collection);
        Ok(())
    }

    pub(super) fn assign(&mut self, id: RowId, hash: RowId, collection: Id) {
        self.release(id);
        self.owners.insert(id, Owner { collection, hash, is_contested: false, is_retired: false });
        if id != hash {
            self.aliases.insert(hash, id);
        }
    }

    pub(super) fn release(&mut self, id: RowId) {
        let hash = self.owners.remove(&id).map(|owner| owner.hash);
        if let Some(hash) = hash.filter(|hash| self.aliases.get(hash) == Some(&id)) {
            self.aliases.remove(&hash);
        }
    }

    /// Gives up all the ids of a collection.
    pub fn release_all(&mut self, collection: Id, is_loss: bool) {
        let own = self.owners.iter().filter(|(_, owner)| owner.collection == collection);
        for id in own.map(|(id, _)| *id).collect::<Vec<_>>() {
            if is_loss { self.lose(id, false) } else { self.release(id) }
        }
        self.handovers.retain(|(own, ..)| *own != collection);
        self.owners.shrink_to_fit();
    }

    /// The collection in which a row has this id.
    pub fn collection_of(&self, id: RowId) -> Option<Id> {
        self.owners.get(&id).filter(|owner| !owner.is_retired).map(|owner| owner.collection)
    }

    pub(super) fn is_contested(&self, id: RowId) -> bool {
        self.owners.get(&id).is_some_and(|owner| owner.is_contested)
    }

    /// The id of a row whose key has this hash.
    pub fn id_of(&self, hash: RowId) -> RowId {
        let is_plain = |owner: &Owner| owner.hash == hash && !owner.is_retired;
        let alias =
            self.aliases.get(&hash).filter(|_| !self.owners.get(&hash).is_some_and(is_plain));
        alias.copied().unwrap_or(hash)
    }

    pub(super) fn hashes(&self) -> RowIdSet {
        self.owners.values().map(|owner| owner.hash).collect()
    }

    /// Takes an id from its row. The hash of a key that is in doubt is kept from the other rows with
    /// that key.
    pub(super) fn lose(&mut self, id: RowId, is_doubt: bool) {
        let Some(owner) = self.owners.get_mut(&id).filter(|owner| !owner.is_retired) else {
            return;
        };
        self.losses.push(Loss { id, hash: owner.hash, collection: owner.collection, is_doubt });
        owner.is_retired = true;
        if !is_doubt || id != owner.hash {
            self.release(id);
        }
        self.revision += 1;
    }

    /// Frees the retired ids of a collection, apart from those of keys that it still has.
    pub(super) fn free_retired(&mut self, collection: Id, hashes: &[RowId]) {
        let is_own = |owner: &Owner| owner.is_retired && owner.collection == collection;
        let mut unused: RowIdSet =
            self.owners.iter().filter(|(_, owner)| is_own(owner)).map(|(id, _)| *id).collect();
        if !unused.is_empty() {
            for hash in hashes {
                _ = unused.remove(hash);
            }
            self.owners.retain(|id, _| !unused.contains(id));
        }
    }

    /// Notes that a predicted move takes the row with this id to `collection`.
    pub(super) fn await_move(&mut self, id: RowId, collection: Id) {
        self.awaited.insert(id, (collection, 0));
    }

    /// Gives an id to the collection in which a predicted move has put its row.
    pub(super) fn take_over(&mut self, id: RowId, hash: RowId, collection: Id) -> bool {
        if self.awaited.remove(&id).is_none() || self.collection_of(id).is_none() {
            return false;
        }
        self.traffic.entry(hash).or_default().left.retain(|(own, _)| *own != id);
        self.assign(id, hash, collection);
        self.revision += 1;
        true
    }

    pub(super) fn depart(&mut self, id: RowId, hash: RowId, hides: bool) {
        self.traffic.entry(hash).or_default().left.push((id, hides));
    }

    pub(super) fn arrive(&mut self, collection: Id, position: usize, hash: RowId) {
        self.traffic.entry(hash).or_default().arrived.push((collection, position));
    }

    pub(super) fn blur(&mut self, hash: RowId) {
        self.traffic.entry(hash).or_default().is_blurred = true;
    }

    /// Passes on the id of each key that has left one collection and arrived in one, and takes it
    /// back if the key turns out to have done so twice.
    pub(super) fn pair_traffic(&mut self) {
        let mut all = std::mem::take(&mut self.traffic);
        #[expect(clippy::iter_over_hash_type, reason = "each key is settled by itself")]
        for (hash, traffic) in &mut all {
            // A row that left in an earlier pass can only arrive where its move leads.
            let can_reach = |id, collection| {
                self.awaited
                    .get(&id)
                    .is_none_or(|(goal, passes)| *passes == 0 || *goal == collection)
            };
            let arrived = if traffic.is_blurred { &[] } else { &traffic.arrived[..] };
            match (&traffic.left[..], arrived, traffic.is_paired) {
                (&[(id, _)], &[(collection, position)], false) if can_reach(id, collection) => {
                    traffic.is_paired = true;
                    self.awaited.remove(&id);
                    self.assign(id, *hash, collection);
                    self.handovers.push((collection, position, id));
                    self.revision += 1;
                }
                ([_], [_], true) | (.., false) => {}
                (left, _, true) => left.iter().for_each(|(id, _)| self.lose(*id, true)),
            }
        }
        self.traffic = all;
    }

    pub(super) fn take_handovers(&mut self, collection: Id) -> Vec<(usize, RowId)> {
        let own = self.handovers.extract_if(.., |(own, ..)| *own == collection);
        own.map(|(_, position, id)| (position, id)).collect()
    }

    /// Whether an id has been passed to a collection that has yet to take it.
    pub fn has_handovers(&self) -> bool {
        !self.handovers.is_empty()
    }

    /// Whether another pass is needed to settle what has left, or to show what has arrived.
    pub fn is_unsettled(&self) -> bool {
        self.traffic.values().any(|traffic| !traffic.left.is_empty())
    }

    /// Ends a pass. The rows that have left and have turned up nowhere are gone.
    pub fn settle(&mut self) {
        if self.traffic.is_empty() {
            return;
        }
        #[expect(clippy::iter_over_hash_type, reason = "each key is settled by itself")]
        for (hash, traffic) in std::mem::take(&mut self.traffic) {
            for (id, hides) in traffic.left.into_iter().filter(|_| !traffic.is_paired) {
                match self.awaited.remove(&id).filter(|(_, passes)| *passes < 3) {
                    _ if hides => {}
                    Some((goal, passes)) => {
                        self.awaited.insert(id, (goal, passes + 1));
                        self.depart(id, hash, false);
                    }
                    None => self.lose(id, traffic.is_blurred || !traffic.arrived.is_empty()),
                }
            }
        }
    }

    /// Forgets the last predicted move.
    pub fn forget_awaited(&mut self) {
        self.awaited.clear();
    }
}
