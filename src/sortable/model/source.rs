//! The app's data, as the code that knows none of its types reads and draws it.

use std::{any::Any, ops::Range};

use egui::Ui;

use super::{
    any_key::{DynKey, Visit},
    key::RowId,
    outline::{Branch, Level},
    row_state::RowState,
};

/// How the items of a collection are known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SourceKind {
    /// They are a slice of `Item`s, which may hold children.
    Items,
    /// They are a slice, and a closure gives their keys.
    Keyed,
    Unkeyed,
    /// A closure gives the key at each index.
    KeyList,
    KeyTree,
}

impl SourceKind {
    /// Whether the collection reads keys, and so may show an item that another shows too.
    #[inline]
    pub fn is_view(self) -> bool {
        matches!(self, Self::KeyList | Self::KeyTree)
    }
}

/// The way to one item.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    /// The indices that lead to the item's folder, if items hold their children.
    pub folders: &'a [usize],
    pub index: usize,
    /// The item's row, by which a tree of keys knows it.
    pub row: usize,
}

/// What has children.
#[derive(Clone, Copy)]
pub enum Folder<'a> {
    Top,
    At(Spot<'a>),
    /// A folder in a tree of keys, which need not have a row.
    Key(&'a dyn DynKey),
}

/// One of the app's options that looks at an item.
#[derive(Clone, Copy)]
pub enum Question {
    IsLocked,
    TakesDrops,
    Height,
    Text,
}

pub enum Answer {
    Flag(bool),
    Height(f32),
    Text(String),
}

/// What a row's closure draws on.
pub enum Surface<'s, 'r, 'c> {
    Ui(&'s mut Ui),
    #[cfg_attr(not(feature = "table"), expect(dead_code))]
    TableRow(&'s mut TableRow<'r, 'c>),
}

#[cfg(feature = "table")]
pub use egui_extras::TableRow;
#[cfg(not(feature = "table"))]
pub type TableRow<'r, 'c> = (&'r (), &'c ());

/// The keys of the rows of a tree of keys, which are kept between passes.
pub type KeptKeys = Option<Box<dyn Any + Send + Sync>>;

/// The app may change a folder while its row is shown, so an item can always be missing. Nothing is
/// then visited, asked or drawn.
pub trait Source {
    fn key(&mut self, spot: Spot<'_>, visit: Visit<'_>);

    fn hash(&mut self, spot: Spot<'_>) -> Option<RowId>;

    /// Visits the keys of the children at `indices`. Returns how many children there are, or `None`
    /// for a leaf.
    fn children(
        &mut self,
        folder: Folder<'_>,
        indices: Range<usize>,
        visit: Visit<'_>,
    ) -> Option<usize>;

    /// Lists the rows that show under the top-level items at the indices `roots`.
    fn flatten(&mut self, roots: &mut dyn Iterator<Item = usize>, tree: &mut TreeBuilder<'_>);

    fn swap_keys(&mut self, keys: &mut KeptKeys);

    fn ask(&mut self, spot: Spot<'_>, state: RowState, question: Question) -> Option<Answer>;

    fn draw(&mut self, spot: Spot<'_>, state: RowState, surface: Surface<'_, '_, '_>);
}

/// The rows of a tree, while they are being listed.
pub struct TreeBuilder<'a> {
    /// It is asked about each folder from first to last, and is given its depth.
    pub is_open: &'a mut dyn FnMut(&dyn DynKey, usize) -> bool,
    pub is_reversed: bool,
    pub branches: Vec<Branch>,
    pub levels: Vec<Level>,
    /// The row of the folder of each level but the top.
    pub folder_rows: Vec<usize>,
}

impl TreeBuilder<'_> {
    /// The branch of the first item of the top level.
    pub const FIRST: Branch =
        Branch { parent: Branch::ROOT, index: 0, position: 0, depth: 0, is_open: None };

    /// The branch of the sibling of `first` that has this index.
    #[inline]
    pub fn sibling(first: Branch, index: usize) -> Branch {
        Branch { index: index as u32, position: first.position + index as u32, ..first }
    }

    /// Begins the level of the folder that has just been added. Returns the branch of its first
    /// child.
    pub fn open(&mut self, child_count: usize) -> Branch {
        let row = self.branches.len() - 1;
        let (folder, start) =
            (self.branches[row], self.levels[self.levels.len() - 1].positions().end);
        let (position, len) = (start as u32, child_count as u32);
        self.levels.push(Level { folder: Some(folder.position), start: position, len });
        self.folder_rows.push(row);
        Branch { parent: row as u32, position, depth: folder.depth + 1, ..Self::FIRST }
    }
}
