//! Searches a tree beyond the rows that show, nearest folders first.

use super::{
    any_key::{AnyKey, DynKey},
    carried::Carried,
    key::{RowId, RowIdMap, RowIdSet},
    row_reader::RowReader,
    source::{Folder, SourceKind, Spot},
};

/// A tree of keys may have no end, so a search gives up after this many items.
const MOST_ITEMS: usize = 1 << 22;

/// An item that may be a folder.
struct Node {
    outer: Option<usize>,
    index: usize,
    hash: RowId,
    /// A tree of keys needs it to find the children. Other trees go by the indices.
    key: Option<AnyKey>,
}

struct Walk<'w, 'a> {
    reader: &'w mut RowReader<'a>,
    nodes: Vec<Node>,
    /// A key that several folders link to is entered once.
    seen: RowIdSet,
}

impl<'w, 'a> Walk<'w, 'a> {
    fn new(reader: &'w mut RowReader<'a>) -> Self {
        Self { reader, nodes: Vec::new(), seen: RowIdSet::default() }
    }

    fn lineage(&self, node: Option<usize>) -> impl Iterator<Item = &Node> {
        let outer = |node: &&Node| Some(&self.nodes[node.outer?]);
        std::iter::successors(node.map(|node| &self.nodes[node]), outer)
    }

    fn path(&self, node: Option<usize>) -> Vec<usize> {
        let mut path: Vec<usize> = self.lineage(node).map(|node| node.index).collect();
        path.reverse();
        path
    }

    /// Adds the children of a node, or the top level, and shows `visit` their keys. Returns false
    /// for a leaf.
    fn enter(&mut self, node: Option<usize>, visit: &mut dyn FnMut(&dyn DynKey)) -> bool {
        let is_by_key = self.reader.kind == SourceKind::KeyTree;
        let (key, path) = match node.map(|node| &self.nodes[node]) {
            Some(Node { key: Some(key), .. }) => (Some(key.clone()), Vec::new()),
            _ => (None, self.path(node)),
        };
        let folder = match (&key, path.split_last()) {
            (Some(key), _) => Folder::Key(&**key),
            (None, Some((&index, folders))) => Folder::At(Spot { folders, index, row: 0 }),
            (None, None) => Folder::Top,
        };
        let mut index = 0;
        let mut add = |key: &dyn DynKey| {
            visit(key);
            let hash = key.key_hash();
            if !is_by_key || self.nodes.len() < MOST_ITEMS && self.seen.insert(hash) {
                self.nodes.push(Node {
                    outer: node,
                    index,
                    hash,
                    key: is_by_key.then(|| AnyKey::of(key)),
                });
            }
            index += 1;
        };
        self.reader.source().children(folder, 0..usize::MAX, &mut add).is_some()
    }

    /// Enters the top level and then each node, until `visit` returns true for a key. Returns the
    /// node that has this child.
    #[expect(clippy::option_option, reason = "the inner `None` is the top level")]
    fn find(&mut self, mut visit: impl FnMut(&dyn DynKey) -> bool) -> Option<Option<usize>> {
        let (mut node, mut is_found) = (None, false);
        loop {
            self.enter(node, &mut |key| is_found |= visit(key));
            if is_found {
                return Some(node);
            }
            node = Some(
                Some(node.map_or(0, |node| node + 1)).filter(|next| *next < self.nodes.len())?,
            );
        }
    }
}

/// The keys of the folders around the nearest item with this key, open or not, inner first.
pub fn folders_around(reader: &mut RowReader<'_>, key: &dyn DynKey) -> Vec<AnyKey> {
    let mut walk = Walk::new(reader);
    let node = walk.find(|own| own == key).flatten();
    let mut keys: Vec<AnyKey> = walk.lineage(node).filter_map(|node| node.key.clone()).collect();
    let path = if keys.is_empty() { walk.path(node) } else { Vec::new() };
    for (depth, &index) in path.iter().enumerate().rev() {
        let spot = Spot { folders: &path[..depth], index, row: 0 };
        walk.reader.source().key(spot, &mut |key| keys.push(AnyKey::of(key)));
    }
    keys
}

/// The hashes of the carried folders, and of all folders inside them, as far as this tree knows.
pub fn folders_inside(
    reader: &mut RowReader<'_>,
    carried: &Carried,
    collection: egui::Id,
) -> RowIdSet {
    let (mut walk, mut starts) = (Walk::new(reader), Vec::new());
    for item in carried.items().filter(|item| item.is_folder) {
        let (hash, row) = (item.key.hash, item.rows.as_ref().map(|rows| rows.start));
        if walk.reader.kind == SourceKind::KeyTree {
            walk.nodes.push(Node { outer: None, index: 0, hash, key: Some(item.key.clone()) });
        } else if let Some(row) = row.filter(|_| item.collection == collection) {
            let (around, mut outer): (Vec<usize>, _) =
                (walk.reader.outline().lineage(Some(row)).collect(), None);
            for row in around.into_iter().rev() {
                walk.nodes.push(Node { outer, index: walk.reader.index(row), hash, key: None });
                outer = Some(walk.nodes.len() - 1);
            }
        } else {
            continue;
        }
        starts.push(walk.nodes.len() - 1);
    }
    let (mut folders, mut next) = (RowIdSet::default(), walk.nodes.len());
    while let Some(node) =
        starts.pop().or_else(|| (next < walk.nodes.len()).then(|| (next += 1, next - 1).1))
    {
        if walk.enter(Some(node), &mut |_| {}) {
            folders.insert(walk.nodes[node].hash);
        }
    }
    folders
}

/// Those of the `wanted` hashes that just one item of the whole tree has.
///
/// The closed folders of a tree of keys may be costly to read, so nothing is known if it has any.
pub fn unique_in_tree(reader: &mut RowReader<'_>, wanted: &RowIdSet) -> RowIdSet {
    let outline = reader.outline();
    let is_all_open = reader.shape.order.only.is_none()
        && (0..outline.len()).all(|row| outline.is_open(row) != Some(false));
    let mut counts = RowIdMap::<usize>::default();
    let mut count = |key: &dyn DynKey| {
        let hash = key.key_hash();
        if wanted.contains(&hash) {
            *counts.entry(hash).or_default() += 1;
        }
    };
    if is_all_open {
        (0..reader.outline().len()).for_each(|row| reader.visit_key(row, &mut count));
    } else if reader.kind == SourceKind::Items {
        Walk::new(reader).find(|key| (count(key), false).1);
    }
    counts.into_iter().filter(|(_, count)| *count == 1).map(|(hash, _)| hash).collect()
}
