//! The rows of one collection in one pass, with their ids. It notices when the app's data has
//! changed, and has the roster follow that.

use std::{ops::Range, sync::Arc};

use egui::mutex::Mutex;

use super::{
    any_key::AnyKey,
    identity::{Census, Ledger, Pin, Roster},
    key::RowId,
    outline::Outline,
    row_reader::RowReader,
    source::SourceKind,
};

/// A row that has kept its id while its key changed.
pub struct Renamed {
    pub old_hash: RowId,
    pub id: RowId,
    pub key: AnyKey,
}

pub struct Rows<'a> {
    pub reader: RowReader<'a>,
    pub roster: Roster,
    pub ledger: &'a Mutex<Ledger>,
    /// The rows that were renamed in this pass.
    pub renamed: Vec<Renamed>,
    /// Whether all keys have been read since the app's code last had a chance to change them.
    is_fresh: bool,
    /// The rows whose keys have been found unchanged in this pass, if no closure can change them.
    checked: Range<usize>,
}

impl<'a> Rows<'a> {
    pub fn new(reader: RowReader<'a>, mut roster: Roster, ledger: &'a Mutex<Ledger>) -> Self {
        if (reader.kind == SourceKind::Unkeyed) != roster.keyless.is_some() {
            roster.keyless = roster.keyless.is_none().then(Default::default);
        }
        if let Some(keyless) = &mut roster.keyless {
            keyless.set_len(roster.collection, reader.item_count);
        }
        Self { reader, roster, ledger, renamed: Vec::new(), is_fresh: false, checked: 0..0 }
    }

    #[inline]
    pub fn outline(&self) -> &Outline {
        self.reader.outline()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.outline().len()
    }

    /// Brings the ids up to date with what the app has done since the last pass.
    ///
    /// Only the lengths and the rows that were `drawn` are looked at, so that this costs the same
    /// for any length. `has_grown` says that the top level has another length.
    pub fn follow_data(&mut self, drawn: Range<usize>, has_grown: bool) {
        let is_in_use = {
            let mut ledger = self.ledger.lock();
            self.roster.take_handovers(&mut ledger);
            ledger.is_in_use
        };
        let levels = &self.reader.shape.levels[..];
        let has_changed = has_grown
            || self.roster.census.as_ref().is_some_and(|census| census.open_levels() != levels)
            || (drawn.start..drawn.end.min(self.len())).any(|row| self.check(row).is_none());
        if has_changed {
            self.follow_change();
        } else if !self.outline().is_tree() {
            self.checked = drawn.start..drawn.end.min(self.len());
        }
        if is_in_use
            || self.outline().is_tree()
            || self.roster.drawn_count() == self.reader.item_count
        {
            self.census();
        }
        self.roster.drop_revoked(&mut self.ledger.lock());
    }

    /// Reads all keys, before something is done that depends on those out of sight.
    pub fn verify(&mut self) {
        if self.roster.census.is_some() && !self.is_fresh {
            self.reader.read();
            self.follow_change();
        }
    }

    #[cold]
    fn follow_change(&mut self) {
        self.checked = 0..0;
        let Some(old) = self.roster.census.clone() else {
            return self.roster.forget(&mut self.ledger.lock());
        };
        let new = self.take_census();
        if old.open_levels() != new.levels || old.open_hashes() != new.hashes {
            drop(old);
            self.roster.follow(new, &mut self.ledger.lock());
        }
    }

    fn take_census(&mut self) -> Census {
        let levels = self.reader.shape.levels.clone();
        let mut hashes = Vec::with_capacity(levels.last().map_or(0, |last| last.positions().end));
        for (number, level) in levels.iter().enumerate() {
            if let Some(keyless) = &self.roster.keyless {
                hashes.extend(level.positions().filter_map(|index| keyless.key(index)));
            } else {
                let folder = self.reader.folder_of(number);
                self.reader.children(folder, 0..level.len as usize, &mut |key| {
                    hashes.push(key.key_hash());
                });
            }
            hashes.resize(level.positions().end, RowId::default());
        }
        self.is_fresh = true;
        Census { hashes, open_count: levels.len(), levels }
    }

    /// The hashes of all keys, which are followed from now on.
    pub fn census(&mut self) -> Arc<Census> {
        let census = self.roster.census.clone().unwrap_or_else(|| {
            self.roster.version += 1;
            Arc::new(self.take_census())
        });
        Arc::clone(self.roster.census.insert(census))
    }

    /// The hash of the row's key.
    #[inline]
    pub fn hash(&mut self, row: usize) -> Option<RowId> {
        match &self.roster.keyless {
            Some(keyless) => keyless.key(self.reader.index(row)),
            None => self.reader.hash(row),
        }
    }

    pub fn key(&mut self, row: usize) -> Option<AnyKey> {
        if self.roster.keyless.is_some() {
            Some(AnyKey::of(&self.hash(row)?))
        } else {
            self.reader.key(row)
        }
    }

    /// The key at `index` in the folder at a row, or in the top level.
    pub fn child_key(&mut self, folder: Option<usize>, index: usize) -> Option<AnyKey> {
        match &self.roster.keyless {
            Some(keyless) => Some(AnyKey::of(&keyless.key(index).filter(|_| folder.is_none())?)),
            None => self.reader.child_key(folder, index),
        }
    }

    /// The row's position and hash, unless those show that the data has changed.
    #[inline]
    fn check(&mut self, row: usize) -> Option<(usize, RowId)> {
        let (position, hash) = (self.reader.position(row), self.hash(row)?);
        let is_known = match &self.roster.census {
            Some(census) => census.hashes.get(position) == Some(&hash),
            None => self.roster.pin(position).is_none_or(|pin| pin.hash == hash),
        };
        is_known.then_some((position, hash))
    }

    /// The row's position and hash. The closure of a folder may have changed its children, so the
    /// rows are read again if need be.
    #[inline]
    fn locate(&mut self, row: usize) -> Option<(usize, RowId)> {
        if row >= self.len() {
            return None;
        }
        self.check(row).or_else(|| {
            self.reader.read();
            self.follow_change();
            self.check(row)
        })
    }

    #[cold]
    pub(super) fn pin_at(&mut self, position: usize, hash: RowId) {
        if self.roster.pin(position).is_none()
            && !self.roster.claim(position, hash, &mut self.ledger.lock())
        {
            self.census();
            self.roster.make_up(position, hash, &mut self.ledger.lock());
        }
    }

    /// Gives an id to a row that is about to be drawn.
    #[inline(always)]
    pub fn draw(&mut self, row: usize) -> Option<Pin> {
        let known = self.checked.contains(&row).then(|| self.roster.draw(self.reader.index(row)));
        known.flatten().or_else(|| self.check_and_draw(row))
    }

    fn check_and_draw(&mut self, row: usize) -> Option<Pin> {
        let (position, hash) = self.locate(row)?;
        self.roster.draw(position).or_else(|| {
            self.pin_at(position, hash);
            self.roster.draw(position)
        })
    }

    /// Lets a row keep its id if its closure, which has just run, has edited its key.
    #[inline]
    pub fn follow_closure(&mut self, row: usize, old_hash: RowId) {
        self.is_fresh &= !self.outline().is_tree();
        let can_rename = matches!(self.reader.kind, SourceKind::Items | SourceKind::Keyed);
        if can_rename && self.reader.hash(row).is_some_and(|hash| hash != old_hash) {
            self.rename(row, old_hash);
        }
    }

    #[cold]
    fn rename(&mut self, row: usize, old_hash: RowId) {
        let (position, Some(key)) = (self.reader.position(row), self.reader.key(row)) else {
            return;
        };
        self.census();
        self.roster.rename(position, key.hash, &mut self.ledger.lock());
        let id = self.roster.mark(position).map(|pin| pin.id);
        self.renamed.extend(id.map(|id| Renamed { old_hash, id, key }));
    }

    /// The id of a row on which something is to hang, so that it is followed also out of sight.
    pub fn mark(&mut self, row: usize) -> Option<RowId> {
        let (position, hash) = self.locate(row)?;
        Some(self.mark_at(position, hash)?.id)
    }

    pub(super) fn mark_at(&mut self, position: usize, hash: RowId) -> Option<&mut Pin> {
        if !self.roster.is_touched || self.roster.census.is_none() {
            self.census();
            self.ledger.lock().is_in_use = true;
        }
        self.pin_at(position, hash);
        self.roster.mark(position)
    }

    /// The row's pin. A row that is neither drawn nor marked has none.
    #[inline]
    pub fn pin(&self, row: usize) -> Option<&Pin> {
        self.roster.pin(self.reader.position(row))
    }

    /// The id that a row has, or will most likely get.
    pub fn likely_id(&mut self, row: usize) -> Option<RowId> {
        self.pin(row).map(|pin| pin.id).or_else(|| self.hash(row))
    }

    /// The row that has, or will most likely get, an id for which `matches` holds.
    pub fn search_id(&mut self, hint: usize, matches: impl Fn(RowId) -> bool) -> Option<usize> {
        let pinned = self
            .pin(hint)
            .into_iter()
            .chain(self.roster.pins().map(|(_, pin)| pin))
            .find(|pin| matches(pin.id));
        match pinned {
            Some(pin) => self.find(pin.id, hint),
            None => self.search(hint, |hash, pin| pin.is_none() && matches(hash)),
        }
    }

    /// The row that is pinned to `id`, and was last seen at `hint`.
    pub fn find(&self, id: RowId, hint: usize) -> Option<usize> {
        if self.pin(hint).is_some_and(|pin| pin.id == id) {
            return Some(hint);
        }
        let (position, _) = self.roster.pins().find(|(_, pin)| pin.id == id)?;
        self.reader.rows_at(&[position])[0]
    }

    /// The first row for which `matches` holds, given its hash and its pin. `hint` is tried first.
    pub fn search(
        &mut self,
        hint: usize,
        matches: impl Fn(RowId, Option<&Pin>) -> bool,
    ) -> Option<usize> {
        let mut rows = std::iter::once(hint).chain(0..self.len());
        rows.find(|row| {
            *row < self.len() && self.hash(*row).is_some_and(|hash| matches(hash, self.pin(*row)))
        })
    }

    /// Ends the pass, and gives up the ids of the rows that have gone out of sight.
    pub fn end(&mut self) {
        if self.roster.end_showing() {
            self.roster.release_undrawn(&mut self.ledger.lock());
        }
    }
}
