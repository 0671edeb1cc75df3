//! Several selected items.

use std::sync::Arc;

use ahash::{HashMap, HashSet};
use egui::Modifiers;
use smallvec::SmallVec;

use super::{
    key::{Key, RowId},
    rows::Renamed,
};

/// Which of the rows with one key are selected, sorted. None listed stands for all.
type EqualRows = SmallVec<[RowId; 1]>;

/// A key to select, with the id of its row if rows with an equal key are other items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pick<K> {
    pub key: K,
    pub row: Option<RowId>,
}

impl<K> From<K> for Pick<K> {
    fn from(key: K) -> Self {
        Self { key, row: None }
    }
}

/// A set of selected keys. It responds to clicks and rubber bands as the selection of a file
/// manager does.
///
/// A [`Sortable`](crate::Sortable) keeps one. To share one between a canvas and a collection, keep
/// your own and give it to [`List::selection`](crate::List::selection). Copies are cheap.
#[derive(Clone, Debug)]
pub struct Selection<K>(Arc<SelectionState<K>>);

#[derive(Clone, Debug)]
struct SelectionState<K> {
    keys: Arc<HashMap<K, EqualRows>>,
    /// The item at which a range begins.
    anchor: Option<Pick<K>>,
    /// The item that was chosen last, from which the arrow keys go on.
    lead: Option<Pick<K>>,
    /// While a rubber band lasts: the keys before it began, and whether it adds to them.
    before_band: Option<(Arc<HashMap<K, EqualRows>>, bool)>,
}

impl<K> Default for Selection<K> {
    fn default() -> Self {
        Self(Arc::new(SelectionState {
            keys: Arc::default(),
            anchor: None,
            lead: None,
            before_band: None,
        }))
    }
}

impl<K: Key> Selection<K> {
    /// Whether this key is selected.
    #[inline]
    pub fn contains(&self, key: &K) -> bool {
        !self.is_empty() && self.0.keys.contains_key(key)
    }

    /// Whether nothing is selected.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.keys.is_empty()
    }

    /// Returns the selected keys, in no particular order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &K> {
        self.0.keys.keys()
    }

    /// Selects these keys and no others. A Shift-click then extends from the first of them, and the
    /// arrow keys go on from the last.
    pub fn set(&mut self, keys: impl IntoIterator<Item = K>) {
        let keys: Vec<K> = keys.into_iter().collect();
        let new: HashMap<K, EqualRows> =
            keys.iter().map(|key| (key.clone(), EqualRows::new())).collect();
        // An app may set what it has just read in every frame, which must not disturb a range.
        if new.len() != self.0.keys.len() || !keys.iter().all(|key| self.contains(key)) {
            let state = Arc::make_mut(&mut self.0);
            state.keys = Arc::new(new);
            (state.anchor, state.lead) =
                (keys.first().cloned().map(Pick::from), keys.last().cloned().map(Pick::from));
        }
    }

    /// Responds to a click on `key`. A plain click selects it alone, and one with Ctrl, Cmd or
    /// Shift toggles it.
    pub fn click(&mut self, key: K, modifiers: Modifiers) {
        self.pick(key.into(), adds(modifiers));
    }

    /// Selects only `pick`, or toggles it.
    pub(crate) fn pick(&mut self, pick: Pick<K>, toggles: bool) {
        let state = Arc::make_mut(&mut self.0);
        if !toggles {
            state.keys = Arc::default();
        }
        let keys = Arc::make_mut(&mut state.keys);
        if !remove(keys, &pick) {
            add(keys, pick.clone());
        }
        (state.anchor, state.lead) = (Some(pick.clone()), Some(pick));
    }

    /// Selects `picks`, beside what is selected if `keeps` holds. The anchor stays.
    pub(crate) fn pick_range(
        &mut self,
        mut picks: Vec<Pick<K>>,
        lead: Option<Pick<K>>,
        keeps: bool,
    ) {
        let state = Arc::make_mut(&mut self.0);
        if !keeps {
            state.keys = Arc::default();
        }
        let keys = Arc::make_mut(&mut state.keys);
        keys.reserve(picks.len());
        // In this order, equal rows are added at the end of their list.
        picks.sort_unstable_by_key(|pick| pick.row);
        for pick in picks {
            add(keys, pick);
        }
        state.lead = lead.or(state.lead.take());
    }

    /// Deselects the rows with these keys and ids.
    pub(crate) fn remove_rows<'k>(&mut self, rows: impl Iterator<Item = (&'k K, RowId)>) {
        let keys = Arc::make_mut(&mut Arc::make_mut(&mut self.0).keys);
        let (chosen, ids): (HashSet<&K>, HashSet<RowId>) = rows.unzip();
        keys.retain(|key, rows| {
            if rows.is_empty() {
                return !chosen.contains(key);
            }
            rows.retain(|row| !ids.contains(row));
            !rows.is_empty()
        });
    }

    /// Notes the start of a rubber band, which `adds` to the selection or replaces it.
    pub(crate) fn begin_band(&mut self, adds: bool) {
        let state = Arc::make_mut(&mut self.0);
        state.before_band = Some((Arc::clone(&state.keys), adds));
    }

    /// Selects what a rubber band covers now, or, with `None`, undoes the band.
    pub(crate) fn follow_band(&mut self, covered: Option<Vec<Pick<K>>>) {
        let state = Arc::make_mut(&mut self.0);
        let Some((before, adds)) = state.before_band.clone() else { return };
        state.keys = before;
        if let Some(covered) = covered {
            if !adds {
                state.anchor = covered.first().cloned();
            }
            let lead = covered.last().cloned();
            self.pick_range(covered, lead, adds);
        }
    }

    pub(crate) fn end_band(&mut self) {
        Arc::make_mut(&mut self.0).before_band = None;
    }

    /// Whether the row with this key and id is selected.
    #[inline]
    pub(crate) fn contains_row(&self, key: &K, id: RowId) -> bool {
        self.0.keys.get(key).is_some_and(|rows| rows.is_empty() || rows.binary_search(&id).is_ok())
    }

    /// Whether `other` is a copy of this, and neither has changed since.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn anchor(&self) -> Option<&Pick<K>> {
        self.0.anchor.as_ref()
    }

    pub(crate) fn lead(&self) -> Option<&Pick<K>> {
        self.0.lead.as_ref()
    }

    /// Keeps rows selected whose keys have changed.
    pub(crate) fn rename(&mut self, renamed: &[Renamed<K>]) {
        let mut by_hash: HashMap<RowId, SmallVec<[&Renamed<K>; 1]>> = HashMap::default();
        for row in renamed {
            by_hash.entry(row.old_hash).or_default().push(row);
        }
        let rows_of = |key: &K| by_hash.get(&RowId::of(key)).into_iter().flatten().copied();
        let selected = self.keys().flat_map(|key| rows_of(key).map(move |row| (key, row)));
        let selected = selected.filter(|(key, row)| self.contains_row(key, row.id));
        let selected: Vec<_> = selected
            .map(|(key, row)| (Pick { key: key.clone(), row: Some(row.id) }, row))
            .collect();
        let state = Arc::make_mut(&mut self.0);
        for (old, _) in &selected {
            remove(Arc::make_mut(&mut state.keys), old);
        }
        for (old, row) in selected {
            add(Arc::make_mut(&mut state.keys), Pick { key: row.key.clone(), ..old });
        }
        for pick in state.anchor.iter_mut().chain(&mut state.lead) {
            if let Some(row) = rows_of(&pick.key).find(|row| pick.row.is_none_or(|id| id == row.id))
            {
                pick.key = row.key.clone();
            }
        }
    }
}

fn add<K: Key>(keys: &mut HashMap<K, EqualRows>, pick: Pick<K>) {
    let rows = keys.entry(pick.key).or_default();
    let Some(row) = pick.row else { return rows.clear() };
    if let Err(index) = rows.binary_search(&row) {
        rows.insert(index, row);
    }
}

/// Returns whether `pick` was selected.
fn remove<K: Key>(keys: &mut HashMap<K, EqualRows>, pick: &Pick<K>) -> bool {
    let Some(rows) = keys.get_mut(&pick.key) else { return false };
    let was_selected = rows.is_empty() || pick.row.is_none_or(|row| rows.contains(&row));
    rows.retain(|row| pick.row.is_some_and(|picked| picked != *row));
    if rows.is_empty() {
        keys.remove(&pick.key);
    }
    was_selected
}

/// Two selections are equal if the same rows are selected, in whatever way they came to be.
impl<K: Key> PartialEq for Selection<K> {
    fn eq(&self, other: &Self) -> bool {
        let is_in_other = |(key, rows): (&K, &EqualRows)| {
            other
                .0
                .keys
                .get(key)
                .is_some_and(|others| rows.is_empty() || others.is_empty() || rows == others)
        };
        Arc::ptr_eq(&self.0.keys, &other.0.keys)
            || self.0.keys.len() == other.0.keys.len() && self.0.keys.iter().all(is_in_other)
    }
}

impl<K: Key> FromIterator<K> for Selection<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut selection = Self::default();
        selection.set(keys);
        selection
    }
}

/// It is saved as a list of its keys.
#[cfg(feature = "serde")]
impl<K: Key + serde::Serialize> serde::Serialize for Selection<K> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.keys())
    }
}

#[cfg(feature = "serde")]
impl<'de, K: Key + serde::Deserialize<'de>> serde::Deserialize<'de> for Selection<K> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}

/// Whether these keys make a click toggle one item.
pub fn toggles(modifiers: Modifiers) -> bool {
    modifiers.command || modifiers.ctrl || modifiers.mac_cmd
}

/// Whether these keys make a click or a band keep what is selected.
pub fn adds(modifiers: Modifiers) -> bool {
    toggles(modifiers) || modifiers.shift
}
