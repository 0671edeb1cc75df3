//! Selecting by a rubber band.

use super::model::{AnyKey, Key, Pick, Selected, Selection, adds};
use crate::{Outcome, RubberBand};

impl<K: Key> Selection<K> {
    /// Responds to a rubber band, by selecting `keys`, which are those under it now. Call it in
    /// every pass of the band.
    ///
    /// If Ctrl, Cmd or Shift was held when the band began, the earlier selection is kept too. If
    /// the band is cancelled, the earlier selection comes back.
    pub fn sweep(&mut self, band: &RubberBand, keys: impl IntoIterator<Item = K>) {
        let picks: Vec<Pick> = keys.into_iter().map(|key| Pick::by_key(AnyKey::of(&key))).collect();
        self.0.sweep(band, &picks);
    }
}

impl Selected {
    pub(super) fn sweep(&mut self, band: &RubberBand, covered: &[Pick]) {
        if let Some(modifiers) = band.started_with {
            self.begin_band(adds(modifiers));
        }
        self.follow_band((!matches!(band.outcome, Some(Outcome::Cancelled(_)))).then_some(covered));
        if band.outcome.is_some() {
            self.end_band();
        }
    }
}
