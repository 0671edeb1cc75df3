//! Selecting by a rubber band.

use super::model::{Key, Pick, Selection, adds};
use crate::{Outcome, RubberBand};

impl<K: Key> Selection<K> {
    /// Responds to a rubber band, by selecting `keys`, which are those under it now. Call it in
    /// every pass of the band.
    ///
    /// If Ctrl, Cmd or Shift was held when the band began, the earlier selection is kept too. If
    /// the band is cancelled, the earlier selection comes back.
    pub fn sweep(&mut self, band: &RubberBand, keys: impl IntoIterator<Item = K>) {
        self.sweep_rows(band, || keys.into_iter().map(Pick::from).collect());
    }

    pub(super) fn sweep_rows(&mut self, band: &RubberBand, covered: impl FnOnce() -> Vec<Pick<K>>) {
        if let Some(modifiers) = band.started_with {
            self.begin_band(adds(modifiers));
        }
        self.follow_band((!matches!(band.outcome, Some(Outcome::Cancelled(_)))).then(covered));
        if band.outcome.is_some() {
            self.end_band();
        }
    }
}
