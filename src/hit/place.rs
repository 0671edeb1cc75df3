//! The address of a target in its hit list.

/// Where an entry is in its list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Place {
    pub sheet: u32,
    pub index: u32,
}

impl Place {
    pub fn new(sheet: usize, index: usize) -> Self {
        Self { sheet: sheet as u32, index: index as u32 }
    }

    pub fn is_shape(self) -> bool {
        self.sheet > 0
    }
}
