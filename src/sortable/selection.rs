//! Several selected items.

use ahash::HashSet;
use egui::Modifiers;

use super::{Key, RubberBand};

/// A set of selected keys that follows clicks and rubber bands as a file manager does.
///
/// A [`Sortable`](super::Sortable) keeps one. For a canvas, keep your own: see [`RubberBand`].
#[derive(Clone, Debug)]
pub struct Selection<K> {
    keys: HashSet<K>,
    /// Where a range begins.
    anchor: Option<K>,
    /// What a rubber band adds to.
    before_band: HashSet<K>,
}

impl<K> Default for Selection<K> {
    fn default() -> Self {
        Self { keys: HashSet::default(), anchor: None, before_band: HashSet::default() }
    }
}

impl<K: Key> Selection<K> {
    /// Whether this key is selected.
    #[inline]
    pub fn contains(&self, key: &K) -> bool {
        !self.keys.is_empty() && self.keys.contains(key)
    }

    /// The selected keys, in no order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &K> {
        self.keys.iter()
    }

    /// Selects just these.
    pub fn set(&mut self, keys: impl IntoIterator<Item = K>) {
        self.keys.clear();
        self.keys.extend(keys);
    }

    /// Selects only `key`, or, with Ctrl, Cmd or Shift held, toggles it.
    pub fn click(&mut self, key: K, modifiers: Modifiers) {
        if !adds(modifiers) {
            self.keys.clear();
        }
        if !self.keys.remove(&key) {
            self.keys.insert(key.clone());
        }
        self.anchor = Some(key);
    }

    /// Selects `keys`, those under the band. If Ctrl, Cmd or Shift was held when it began, what was
    /// selected then stays so.
    pub fn sweep(&mut self, band: &RubberBand, keys: impl IntoIterator<Item = K>) {
        if let Some(modifiers) = band.started_with {
            self.before_band =
                if adds(modifiers) { std::mem::take(&mut self.keys) } else { HashSet::default() };
        }
        self.keys.clone_from(&self.before_band);
        self.keys.extend(keys);
    }

    pub(super) fn anchor(&self) -> Option<&K> {
        self.anchor.as_ref()
    }

    pub(super) fn select_range(&mut self, keys: impl Iterator<Item = K>, modifiers: Modifiers) {
        if !toggles(modifiers) {
            self.keys.clear();
        }
        self.keys.extend(keys);
    }
}

pub(super) fn toggles(modifiers: Modifiers) -> bool {
    modifiers.command || modifiers.ctrl || modifiers.mac_cmd
}

pub(super) fn adds(modifiers: Modifiers) -> bool {
    toggles(modifiers) || modifiers.shift
}
