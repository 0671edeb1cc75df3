//! Reads the app's data as rows, which are numbered from 0 in the order in which they show.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    any_key::{AnyKey, DynKey, Visit},
    key::{RowId, RowIdMap},
    open_folders::FolderStates,
    outline::{Level, Outline, place},
    row_state::RowState,
    source::{Answer, Folder, KeptKeys, Question, Source, SourceKind, Spot, Surface, TreeBuilder},
    tree_path::TreePath,
};

/// A collection shows at most this many top-level items, since it keeps a hash for each.
pub const MOST_ROWS: usize = 1 << 26;

/// Which of the top-level items show, and in what order.
#[derive(Default, PartialEq, Eq)]
pub struct Order {
    /// The indices of those that show, or `None` for all.
    pub only: Option<Vec<usize>>,
    pub is_reversed: bool,
}

impl Order {
    pub fn len(&self, items: usize) -> usize {
        self.only.as_ref().map_or(items, Vec::len)
    }

    /// The index of the item that shows as number `row`. It is past the end if there is none.
    #[inline]
    pub fn index(&self, row: usize, shown: usize) -> usize {
        if row >= shown {
            return usize::MAX;
        }
        let row = if self.is_reversed { shown - 1 - row } else { row };
        self.only.as_ref().map_or(row, |only| only[row])
    }
}

/// A rule of the app's about a key.
pub type KeyRule<'a> = Box<dyn Fn(&dyn DynKey) -> bool + 'a>;

/// Decides which folders of a tree are open.
pub struct OpenRule<'a> {
    pub states: FolderStates,
    pub are_all_open: bool,
    pub opens_by_default: Option<KeyRule<'a>>,
    /// The folders that `opens_by_default` has opened.
    pub opened: Vec<AnyKey>,
}

/// The rows as they were last read. It is kept from one pass to the next.
#[derive(Default)]
pub struct RowShape {
    pub outline: Outline,
    pub order: Order,
    /// The top level, and then those of the open folders from first to last.
    pub levels: Vec<Level>,
    /// The row of the folder of each level but the top.
    folder_rows: Vec<usize>,
    path: TreePath,
    kept_keys: KeptKeys,
    /// Some keys that have been asked for, so that a steady pass allocates none.
    shared_keys: RowIdMap<AnyKey>,
}

pub struct RowReader<'a> {
    source: &'a mut dyn Source,
    pub kind: SourceKind,
    /// How many items the top level has, shown or not.
    pub item_count: usize,
    pub shape: RowShape,
    /// `None` for a list.
    pub open_rule: Option<OpenRule<'a>>,
}

impl<'a> RowReader<'a> {
    pub fn new(
        source: &'a mut dyn Source,
        kind: SourceKind,
        item_count: usize,
        mut shape: RowShape,
    ) -> Self {
        source.swap_keys(&mut shape.kept_keys);
        Self { source, kind, item_count, shape, open_rule: None }
    }

    pub fn into_shape(mut self) -> RowShape {
        self.source.swap_keys(&mut self.shape.kept_keys);
        self.shape
    }

    pub fn source(&mut self) -> &mut dyn Source {
        self.source
    }

    /// Lists the rows. Without this, they are those of the last pass.
    pub fn read(&mut self) {
        let RowShape { outline, order, levels, folder_rows, path, .. } = &mut self.shape;
        let shown = order.len(self.item_count);
        levels.clear();
        levels.push(Level::top(self.item_count));
        folder_rows.clear();
        path.clear();
        let mut branches = match std::mem::replace(outline, Outline::Flat(shown)) {
            Outline::Tree(branches) => branches,
            Outline::Flat(_) => Vec::new(),
        };
        let Some(rule) = &mut self.open_rule else { return };
        branches.clear();
        let mut places = SmallVec::<[RowId; 16]>::new();
        let mut tree = TreeBuilder {
            is_open: &mut |folder, depth| rule.is_open(folder, depth, &mut places),
            is_reversed: order.is_reversed,
            branches,
            levels: std::mem::take(levels),
            folder_rows: std::mem::take(folder_rows),
        };
        self.source.flatten(&mut (0..shown).map(|row| order.index(row, shown)), &mut tree);
        (*outline, *levels, *folder_rows) =
            (Outline::Tree(tree.branches), tree.levels, tree.folder_rows);
    }

    #[inline]
    pub fn outline(&self) -> &Outline {
        &self.shape.outline
    }

    /// The index of the row's item among its siblings in the app's data.
    #[inline]
    pub fn index(&self, row: usize) -> usize {
        match &self.shape.outline {
            Outline::Flat(shown) => self.shape.order.index(row, *shown),
            Outline::Tree(branches) => {
                branches.get(row).map_or(usize::MAX, |own| own.index as usize)
            }
        }
    }

    /// The number by which the row's item is known among all [`Level`]s.
    #[inline]
    pub fn position(&self, row: usize) -> usize {
        self.outline().branch(row).map_or_else(|| self.index(row), |own| own.position as usize)
    }

    /// The row of each of `positions`, which ascend, if it has one.
    pub fn rows_at(&self, positions: &[usize]) -> Vec<Option<usize>> {
        let (len, order) = (self.outline().len(), &self.shape.order);
        if !self.outline().is_tree() && order.only.is_none() {
            return positions.iter().map(|at| (*at < len).then(|| order.index(*at, len))).collect();
        }
        let mut rows = vec![None; positions.len()];
        for row in (0..len).take_while(|_| !positions.is_empty()) {
            if let Ok(found) = positions.binary_search(&self.position(row)) {
                rows[found] = Some(row);
            }
        }
        rows
    }

    /// The row of the folder whose children are this level.
    pub fn folder_of(&self, level: usize) -> Option<usize> {
        self.shape.folder_rows.get(level.checked_sub(1)?).copied()
    }

    /// The level of the children of the folder at a row, if that is open, or else of the top.
    pub fn level_in(&self, folder: Option<usize>) -> Option<usize> {
        folder.map_or(Some(0), |row| Some(self.shape.folder_rows.binary_search(&row).ok()? + 1))
    }

    /// The part of the row's state that follows from the data alone.
    #[inline]
    pub fn state(&self, row: usize) -> RowState {
        let is_open = self.outline().is_open(row);
        RowState {
            index: self.index(row),
            depth: self.outline().depth(row),
            is_folder: is_open.is_some(),
            is_open: is_open == Some(true),
            ..RowState::default()
        }
    }

    #[inline]
    fn at<R>(&mut self, row: usize, act: impl FnOnce(&mut dyn Source, Spot<'_>) -> R) -> R {
        let (index, RowShape { outline, path, .. }) = (self.index(row), &mut self.shape);
        let is_nested = self.kind == SourceKind::Items && outline.depth(row) > 0;
        let folders = if is_nested { path.folders_of(outline, row) } else { &[] };
        act(self.source, Spot { folders, index, row })
    }

    #[inline]
    pub fn visit_key(&mut self, row: usize, visit: Visit<'_>) {
        self.at(row, |source, spot| source.key(spot, visit));
    }

    #[inline]
    pub fn hash(&mut self, row: usize) -> Option<RowId> {
        self.at(row, |source, spot| source.hash(spot))
    }

    pub fn key(&mut self, row: usize) -> Option<AnyKey> {
        let (mut shared, mut found) = (std::mem::take(&mut self.shape.shared_keys), None);
        self.visit_key(row, &mut |key| found = Some(share(&mut shared, key)));
        self.shape.shared_keys = shared;
        found
    }

    /// Visits the keys at `indices` in the folder at a row, or in the top level. Returns how many
    /// children there are, if they can be read.
    pub fn children(
        &mut self,
        folder: Option<usize>,
        indices: Range<usize>,
        visit: Visit<'_>,
    ) -> Option<usize> {
        match folder {
            Some(row) => {
                self.at(row, |source, spot| source.children(Folder::At(spot), indices, visit))
            }
            None => self.source.children(
                Folder::Top,
                indices.start..indices.end.min(self.item_count),
                visit,
            ),
        }
    }

    pub fn child_key(&mut self, folder: Option<usize>, index: usize) -> Option<AnyKey> {
        let (mut shared, mut found) = (std::mem::take(&mut self.shape.shared_keys), None);
        self.children(folder, index..index + 1, &mut |key| found = Some(share(&mut shared, key)));
        self.shape.shared_keys = shared;
        found
    }

    pub fn child_count(&mut self, folder: usize) -> Option<usize> {
        self.children(Some(folder), 0..0, &mut |_| {})
    }

    /// Asks one of the app's options about a row.
    #[inline]
    pub fn ask(&mut self, row: usize, question: Question) -> Option<Answer> {
        let state = self.state(row);
        self.at(row, |source, spot| source.ask(spot, state, question))
    }

    /// Whether one of the app's options holds for a row.
    pub fn holds(&mut self, row: usize, question: Question) -> bool {
        matches!(self.ask(row, question), Some(Answer::Flag(true)))
    }

    /// The height that the app gives to a row.
    pub fn height(&mut self, row: usize) -> f32 {
        if let Some(Answer::Height(height)) = self.ask(row, Question::Height) {
            height
        } else {
            0.0
        }
    }

    /// Runs the app's closure for a row.
    #[inline]
    pub fn draw(&mut self, row: usize, state: RowState, surface: Surface<'_, '_, '_>) {
        self.at(row, |source, spot| source.draw(spot, state, surface));
    }
}

fn share(shared: &mut RowIdMap<AnyKey>, key: &dyn DynKey) -> AnyKey {
    /// This is more than there are rows in sight.
    const MOST: usize = 2048;

    if let Some(known) = shared.get(&key.key_hash()).filter(|known| ***known == *key) {
        return known.clone();
    }
    if shared.len() >= MOST {
        shared.clear();
    }
    let key = AnyKey::of(key);
    shared.insert(key.hash, key.clone());
    key
}

impl OpenRule<'_> {
    /// `places` are those of the folders around the last one that was asked about.
    fn is_open(
        &mut self,
        folder: &dyn DynKey,
        depth: usize,
        places: &mut SmallVec<[RowId; 16]>,
    ) -> bool {
        let own = self.states.has_places().then(|| {
            places.truncate(depth);
            places.push(place(places.last().copied(), folder.key_hash()));
            self.states.get_at(places[places.len() - 1])
        });
        own.flatten().or_else(|| self.states.get(folder)).unwrap_or_else(|| {
            let opens = !self.are_all_open
                && self.opens_by_default.as_ref().is_some_and(|opens| opens(folder));
            self.opened.extend(opens.then(|| AnyKey::of(folder)));
            opens || self.are_all_open
        })
    }
}
