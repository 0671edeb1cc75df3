//! A selection of keys of any type, with the rows that they are bound to.
//!
//! A row that holds its item is selected by its id, so that an equal one is not. A *view* is a row
//! that reads a key which no other row of its collection has. It is selected whenever that key is.

use std::sync::Arc;

use super::{
    any_key::{AnyKey, DynKey, KeyMap},
    key::{RowId, RowIdMap, RowIdSet},
};

/// Something to select.
#[derive(Clone, PartialEq, Eq)]
pub struct Pick {
    pub key: AnyKey,
    /// The id of the row, or `None` for all rows with the key.
    pub row: Option<RowId>,
    pub is_view: bool,
}

impl Pick {
    pub fn by_key(key: AnyKey) -> Self {
        Self { key, row: None, is_view: false }
    }
}

/// Which rows a key is still to be bound to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Seeks {
    #[default]
    None,
    /// It was picked in a view, and seeks the one row that holds its item.
    Holder,
    All,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// How many rows with the key are selected by their ids.
    row_count: usize,
    seeks: Seeks,
    /// Whether a pass has begun since it began to seek.
    is_offered: bool,
    /// Whether a view has shown it since.
    is_viewed: bool,
}

#[derive(Clone, Default)]
struct Items {
    keys: KeyMap<Entry>,
    rows: RowIdMap<AnyKey>,
    /// Whether a key that seeks may have found its rows.
    is_unsettled: bool,
}

#[derive(Clone, Default)]
struct State {
    items: Arc<Items>,
    /// The item at which a range begins.
    anchor: Option<Pick>,
    /// The item that was chosen last, from which the arrow keys go on.
    lead: Option<Pick>,
    /// While a rubber band lasts: the items before it began, and whether it adds to them.
    before_band: Option<(Arc<Items>, bool)>,
}

#[derive(Clone, Default)]
pub struct Selected(Arc<State>);

impl Items {
    fn add(&mut self, pick: &Pick) {
        let is_new = !self.keys.contains_key(&pick.key);
        let entry = self.keys.entry(pick.key.clone()).or_default();
        match pick.row {
            None => {
                *entry = Entry { seeks: Seeks::All, row_count: entry.row_count, ..Entry::default() }
            }
            Some(_) if pick.is_view && is_new => entry.seeks = Seeks::Holder,
            Some(_) if pick.is_view => {}
            Some(id) => {
                entry.row_count += usize::from(self.rows.insert(id, pick.key.clone()).is_none());
            }
        }
        self.is_unsettled |= entry.seeks != Seeks::None;
    }

    /// Returns whether `pick` was selected.
    fn remove(&mut self, pick: &Pick) -> bool {
        if let Some(id) = pick.row.filter(|_| !pick.is_view) {
            return self.remove_row(id);
        }
        let Some(entry) = self.keys.remove(&pick.key) else { return false };
        if entry.row_count > 0 {
            self.rows.retain(|_, key| *key != pick.key);
        }
        true
    }

    fn remove_row(&mut self, id: RowId) -> bool {
        let Some(key) = self.rows.remove(&id) else { return false };
        match self.keys.get_mut(&key).filter(|entry| entry.row_count > 1) {
            Some(entry) => (entry.row_count, entry.seeks) = (entry.row_count - 1, Seeks::None),
            None => _ = self.keys.remove(&key),
        }
        true
    }
}

/// # What is selected
impl Selected {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.items.keys.is_empty()
    }

    pub fn contains(&self, key: &dyn DynKey) -> bool {
        !self.is_empty() && self.0.items.keys.contains_key(key)
    }

    pub fn contains_row(&self, id: RowId) -> bool {
        self.0.items.rows.contains_key(&id)
    }

    pub fn has(&self, pick: &Pick) -> bool {
        match pick.row.filter(|_| !pick.is_view) {
            Some(id) => self.contains_row(id),
            None => self.0.items.keys.contains_key(&pick.key),
        }
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &AnyKey> {
        self.0.items.keys.keys()
    }

    /// The selection's own copy of `key`, and the rows that it seeks.
    pub fn entry(&self, key: &dyn DynKey) -> Option<(&AnyKey, Seeks)> {
        self.0.items.keys.get_key_value(key).map(|(key, entry)| (key, entry.seeks))
    }

    /// Whether keys have been set in this pass, and none of them has found a row.
    pub fn is_unoffered(&self) -> bool {
        let is_new = |entry: &Entry| {
            entry.seeks == Seeks::All
                && !entry.is_offered
                && !entry.is_viewed
                && entry.row_count == 0
        };
        !self.is_empty() && self.0.items.keys.values().all(is_new)
    }

    pub fn anchor(&self) -> Option<&Pick> {
        self.0.anchor.as_ref()
    }

    pub fn lead(&self) -> Option<&Pick> {
        self.0.lead.as_ref()
    }

    /// Whether `other` is a copy of this, and neither has changed since.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether the same items are selected. A key that is bound to no row stands for any.
    pub fn is_same(&self, other: &Self) -> bool {
        let (own, others) = (&self.0.items, &other.0.items);
        let rows_are_in = |one: &Items, other: &Items| {
            let is_unbound = |key| other.keys.get(key).is_some_and(|entry| entry.row_count == 0);
            one.rows.iter().all(|(id, key)| other.rows.contains_key(id) || is_unbound(key))
        };
        Arc::ptr_eq(own, others)
            || own.keys.len() == others.keys.len()
                && own.keys.keys().all(|key| others.keys.contains_key(key))
                && rows_are_in(own, others)
                && rows_are_in(others, own)
    }
}

/// # Choosing
impl Selected {
    /// The items to change, of which none are left unless `keeps` holds.
    fn items(&mut self, keeps: bool) -> &mut Items {
        let state = Arc::make_mut(&mut self.0);
        if !keeps {
            state.items = Arc::default();
        }
        Arc::make_mut(&mut state.items)
    }

    pub fn set(&mut self, keys: Vec<AnyKey>) {
        let picks: Vec<Pick> = keys.into_iter().map(Pick::by_key).collect();
        let (mut new, ends) =
            (Self::default(), [picks.first(), picks.last()].map(Option::<&Pick>::cloned));
        new.pick_range(&picks, None, false);
        // An app may set what it has just read in every frame, which must not disturb a range.
        if !new.is_same(self) {
            let state = Arc::make_mut(&mut self.0);
            [state.anchor, state.lead] = ends;
            state.items = Arc::clone(&new.0.items);
        }
    }

    /// Selects only `pick`, or toggles it.
    pub fn pick(&mut self, pick: Pick, toggles: bool) {
        let items = self.items(toggles);
        if !items.remove(&pick) {
            items.add(&pick);
        }
        let state = Arc::make_mut(&mut self.0);
        (state.anchor, state.lead) = (Some(pick.clone()), Some(pick));
    }

    /// Selects `picks`, beside what is selected if `keeps` holds. The anchor stays.
    pub fn pick_range(&mut self, picks: &[Pick], lead: Option<Pick>, keeps: bool) {
        let items = self.items(keeps);
        items.keys.reserve(picks.len());
        for pick in picks {
            items.add(pick);
        }
        let state = Arc::make_mut(&mut self.0);
        state.lead = lead.or(state.lead.take());
    }

    /// Notes the start of a rubber band, which `adds` to the selection or replaces it.
    pub fn begin_band(&mut self, adds: bool) {
        let state = Arc::make_mut(&mut self.0);
        state.before_band = Some((Arc::clone(&state.items), adds));
    }

    /// Selects what a rubber band covers now, or, with `None`, undoes the band.
    pub fn follow_band(&mut self, covered: Option<&[Pick]>) {
        let state = Arc::make_mut(&mut self.0);
        let Some((before, adds)) = state.before_band.clone() else { return };
        state.items = before;
        if let Some(covered) = covered {
            if !adds {
                state.anchor = covered.first().cloned();
            }
            self.pick_range(covered, covered.last().cloned(), adds);
        }
    }

    pub fn end_band(&mut self) {
        Arc::make_mut(&mut self.0).before_band = None;
    }
}

/// # Following the rows
impl Selected {
    /// Makes a change that the data has caused, also to what a cancelled band would bring back.
    fn change_all(&mut self, change: impl Fn(&mut Items)) {
        change(self.items(true));
        if let Some((before, _)) = &mut Arc::make_mut(&mut self.0).before_band {
            change(Arc::make_mut(before));
        }
    }

    /// Binds a selected key to one of its rows.
    pub fn bind(&mut self, key: &AnyKey, id: RowId) {
        self.items(true).add(&Pick { key: key.clone(), row: Some(id), is_view: false });
    }

    /// Notes that a view shows a selected key.
    pub fn note_view(&mut self, key: &AnyKey) {
        let is_news = |entry: &Entry| entry.seeks == Seeks::All && !entry.is_viewed;
        if self.0.items.keys.get(key).is_some_and(is_news) {
            let items = self.items(true);
            items.keys.entry(key.clone()).or_default().is_viewed = true;
            items.is_unsettled = true;
        }
    }

    /// Begins a pass. A key that has found rows in a whole pass seeks no more, so that an equal one
    /// which arrives later is not selected.
    pub fn settle(&mut self) {
        if !self.0.items.is_unsettled {
            return;
        }
        let items = self.items(true);
        items.is_unsettled = false;
        for entry in items.keys.values_mut().filter(|entry| entry.seeks != Seeks::None) {
            if !std::mem::replace(&mut entry.is_offered, true) {
                items.is_unsettled = true;
            } else if entry.row_count > 0 {
                entry.seeks = Seeks::None;
            } else if entry.is_viewed {
                entry.seeks = Seeks::Holder;
            }
        }
    }

    /// Deselects the rows with these ids, and the keys with these hashes that only views show.
    /// Returns whether any was selected.
    pub fn let_go(&mut self, ids: &RowIdSet, hashes: &RowIdSet) -> bool {
        let is_lost =
            |key: &AnyKey, entry: &Entry| entry.row_count == 0 && hashes.contains(&key.hash);
        let has_any = |items: &Items| {
            ids.iter().any(|id| items.rows.contains_key(id))
                || !hashes.is_empty() && items.keys.iter().any(|(key, entry)| is_lost(key, entry))
        };
        let was_selected = has_any(&self.0.items);
        if was_selected || self.0.before_band.as_ref().is_some_and(|(before, _)| has_any(before)) {
            self.change_all(|items| {
                items.keys.retain(|key, entry| !is_lost(key, entry));
                #[expect(clippy::iter_over_hash_type, reason = "each row is removed by itself")]
                for id in ids {
                    items.remove_row(*id);
                }
            });
        }
        was_selected
    }

    /// Has the keys whose rows the group does not know seek their rows again. The app may have kept
    /// the selection from long ago.
    pub fn unbind(&mut self, is_known: impl Fn(RowId) -> bool) {
        let rows = self.0.items.rows.iter().filter(|(id, _)| !is_known(**id));
        for (id, key) in rows.map(|(id, key)| (*id, key.clone())).collect::<Vec<_>>() {
            let items = self.items(true);
            items.remove_row(id);
            items.add(&Pick { key, row: Some(id), is_view: true });
        }
    }

    /// Keeps a row selected whose key has changed.
    pub fn rename(&mut self, id: RowId, key: &AnyKey) {
        let is_own = |pick: &Option<Pick>| pick.as_ref().is_some_and(|pick| pick.row == Some(id));
        if !self.contains_row(id) && !is_own(&self.0.anchor) && !is_own(&self.0.lead) {
            return;
        }
        self.change_all(|items| {
            if items.remove_row(id) {
                items.add(&Pick { key: key.clone(), row: Some(id), is_view: false });
            }
        });
        let state = Arc::make_mut(&mut self.0);
        for pick in
            state.anchor.iter_mut().chain(&mut state.lead).filter(|pick| pick.row == Some(id))
        {
            pick.key = key.clone();
        }
    }
}
