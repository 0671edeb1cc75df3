//! A quick "surely not" for sets of ids.

use egui::Id;

/// One bit for each id in a small set, so that nearly all other ids are turned away by one test.
#[derive(Clone, Copy, Default)]
pub(crate) struct IdFilter([u64; 16]);

impl IdFilter {
    #[inline(always)]
    fn place(id: Id) -> (usize, u64) {
        ((id.value() >> 6) as usize % 16, 1 << (id.value() % 64))
    }

    pub fn insert(&mut self, id: Id) {
        let (word, bit) = Self::place(id);
        self.0[word] |= bit;
    }

    #[inline(always)]
    pub fn may_contain(&self, id: Id) -> bool {
        let (word, bit) = Self::place(id);
        self.0[word] & bit != 0
    }
}
