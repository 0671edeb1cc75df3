//! What a group of collections keeps between passes.

use std::sync::Arc;

use ahash::{HashMap, HashSet};
use egui::{Id, IdMap, Pos2, ViewportId};
use smallvec::SmallVec;

use super::{
    Copied, Key, Move, MovedItem, Selection, Slot,
    aim::Geometry,
    flight::Flight,
    moves::{Cargo, Contents},
    rows::Branch,
    slide::Slides,
};

/// A row's place in the order in which the group's rows are shown, through all nesting.
pub(super) type Position = SmallVec<[usize; 4]>;

pub(super) struct State<K, L> {
    pub selection: Arc<Selection<K>>,
    pub open: HashMap<K, bool>,
    pub flights: Vec<Flight<K, L>>,
    pub lists: IdMap<Memory<K>>,
    /// The rows whose contents are being shown right now, outer first.
    pub nesting: Vec<Nest<K, L>>,
    /// The pass that `flights` were last brought up to date in.
    pub synced: Option<(ViewportId, u64)>,
    /// The rows that were dropped and whose previews are still in the air.
    pub gliding: SmallVec<[Id; 2]>,
    pub lists_shown: usize,
    pub lifting: Lifting<K, L>,
    pub landing: Landing<K, L>,
}

impl<K, L> Default for State<K, L> {
    fn default() -> Self {
        Self {
            selection: Arc::default(),
            open: HashMap::default(),
            flights: Vec::new(),
            lists: IdMap::default(),
            nesting: Vec::new(),
            synced: None,
            gliding: SmallVec::new(),
            lists_shown: 0,
            lifting: Lifting { is_expected: false, selected: Vec::new(), lifted: Vec::new() },
            landing: Landing {
                drops: Vec::new(),
                found: HashMap::default(),
                searched: HashSet::default(),
            },
        }
    }
}

/// What one collection keeps.
pub(super) struct Memory<K> {
    /// Where and when it was last shown.
    pub shown: (ViewportId, u64),
    pub corner: Pos2,
    /// The row that Tab stops at.
    pub cursor: Option<(usize, K)>,
    pub has_focus: bool,
    pub was_clicked: bool,
    /// How much it has grown to make room. It does not shrink while a drag lasts, or a pointer at
    /// its edge would leave and enter it by turns.
    pub growth: egui::Vec2,
    /// The row at which a rubber band began.
    pub band_start: usize,
    /// How many rows a table drew.
    #[cfg(feature = "table")]
    pub table_rows: usize,
    pub slides: Slides,
    /// The widths of a grid's items, this pass's and the last's.
    pub widths: [IdMap<f32>; 2],
    pub geometry: Geometry,
    pub outline: Vec<Branch>,
}

impl<K> Default for Memory<K> {
    fn default() -> Self {
        Self {
            shown: (ViewportId::ROOT, 0),
            corner: Pos2::ZERO,
            cursor: None,
            has_focus: false,
            was_clicked: false,
            growth: egui::Vec2::ZERO,
            band_start: 0,
            #[cfg(feature = "table")]
            table_rows: 0,
            slides: Slides::default(),
            widths: Default::default(),
            geometry: Geometry::default(),
            outline: Vec::new(),
        }
    }
}

/// A row that may hold another collection of the group.
#[derive(Clone)]
pub(super) struct Nest<K, L> {
    pub list: L,
    pub key: K,
    pub position: Position,
    /// Whether it, or a row around it, is selected, and whether one is being dragged.
    pub is_selected: bool,
    pub is_carried: bool,
}

/// Gathers what a new drag carries, in the pass in which it starts.
pub(super) struct Lifting<K, L> {
    pub is_expected: bool,
    pub selected: Vec<(Position, K, L)>,
    /// Each with its grabbed item and that item's list.
    pub lifted: Vec<(Arc<Cargo<K>>, K, L)>,
}

impl<K: Key, L: Key> Lifting<K, L> {
    pub fn seal(&mut self, selection: &Selection<K>) {
        self.is_expected = false;
        let mut selected = std::mem::take(&mut self.selected);
        selected.sort_by(|a, b| a.0.cmp(&b.0));
        for (cargo, grabbed, list) in self.lifted.drain(..) {
            let (keys, lists): (Vec<K>, Vec<L>) =
                if selection.contains(&grabbed) && !selected.is_empty() && !cargo.is_palette {
                    selected.iter().map(|(_, key, list)| (key.clone(), list.clone())).unzip()
                } else {
                    (vec![grabbed.clone()], vec![list])
                };
            cargo.contents.get_or_init(|| Contents {
                grabbed,
                set: keys.iter().cloned().collect(),
                keys,
                lists: Box::new(lists),
            });
        }
    }
}

/// What was dropped, where, and whether as a copy.
type Landed<K, L> = (Arc<Cargo<K>>, Slot<K, L>, bool);

/// Gathers the drops of a pass, and where their items are by now.
pub(super) struct Landing<K, L> {
    pub drops: Vec<Landed<K, L>>,
    pub found: HashMap<K, L>,
    pub searched: HashSet<L>,
}

impl<K: Key, L: Key> Landing<K, L> {
    /// The items that still exist, as far as can be told, each with its list.
    fn items(&self, cargo: &Cargo<K>) -> Vec<(K, L)> {
        let contents = cargo
            .contents
            .get()
            .and_then(|contents| Some((&contents.keys, contents.lists.downcast_ref::<Vec<L>>()?)));
        let items = contents.into_iter().flat_map(|(keys, lists)| keys.iter().zip(lists));
        items
            .filter_map(|(key, list)| {
                Some((
                    key.clone(),
                    self.found
                        .get(key)
                        .or(Some(list).filter(|list| !self.searched.contains(list)))?
                        .clone(),
                ))
            })
            .collect()
    }

    pub fn copies(&self) -> Vec<Copied<K, L>> {
        let copies = self.drops.iter().filter(|(.., is_copy)| *is_copy);
        copies
            .map(|(cargo, to, _)| Copied { items: self.items(cargo), to: to.clone() })
            .filter(|copied| !copied.items.is_empty())
            .collect()
    }

    pub fn moves(&self) -> Vec<Move<K, L>> {
        let moves = self.drops.iter().filter(|(.., is_copy)| !is_copy).map(|(cargo, to, _)| Move {
            items: self
                .items(cargo)
                .into_iter()
                .map(|(key, from)| MovedItem { key, from, to: to.clone() })
                .collect(),
        });
        moves.filter(|moved| !moved.items.is_empty()).collect()
    }

    pub fn clear(&mut self) {
        self.drops.clear();
        self.found.clear();
        self.searched.clear();
    }
}

impl<K, L> State<K, L> {
    /// Whether this target is one of the group's collections.
    pub fn has_list(&self, target: Option<Id>) -> bool {
        target.is_some_and(|target| self.lists.contains_key(&target))
    }
}
