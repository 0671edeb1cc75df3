//! Where a collection lies in the app's data, and among the others of its group.

use std::sync::Arc;

use egui::{Id, mutex::Mutex};
use smallvec::SmallVec;

use super::{
    any_key::AnyKey,
    change::{Ancestor, Siblings},
    identity::{Census, Twins},
    key::RowId,
};

/// A place in the order in which the group's rows are shown, through all nesting.
pub type Position = SmallVec<[usize; 4]>;

/// How a collection's items are reached from the top level of their list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Top,
    /// They are the children of the item in whose row the collection is shown.
    OuterRow,
    /// The app has named their parent, and nothing is known of the way to it.
    Named,
}

/// A row that is being shown, and may hold another collection of the group.
#[derive(Clone)]
pub struct OuterRow {
    pub id: RowId,
    pub position: Position,
    /// Whether a drag carries this row, or one around it.
    pub is_carried: bool,
    pub holder: Option<Holder>,
}

/// An item that holds children, which a list in its row may show.
#[derive(Clone)]
pub struct Holder {
    pub list: AnyKey,
    pub key: AnyKey,
    pub index: usize,
    pub siblings: Option<Arc<Census>>,
    pub reach: Reach,
    /// It changes whenever the way to the item does.
    pub version: u64,
}

pub struct Home<'a> {
    pub collection: Id,
    pub list: AnyKey,
    /// The item whose children the collection shows.
    pub parent: Option<AnyKey>,
    pub reach: Reach,
    /// The rows whose closures are running, outer first.
    pub outer_rows: &'a Mutex<Vec<OuterRow>>,
}

impl Home<'_> {
    /// The way to the collection's top level. It also returns whether that is known all along.
    pub(super) fn way(&self) -> (Siblings, bool) {
        let (outer_rows, mut reach, mut way) =
            (self.outer_rows.lock().clone(), self.reach, Siblings::default());
        for holder in outer_rows.iter().rev().map_while(|row| row.holder.as_ref()) {
            if reach != Reach::OuterRow {
                break;
            }
            let Holder { key, index, siblings, .. } = holder;
            let rank = |all: &Arc<Census>| {
                Twins::of(&all.hashes, |hash| *hash == key.hash).rank(key.hash, *index)
            };
            way.path.push(*index);
            way.ancestors.extend(
                siblings
                    .as_ref()
                    .map(rank)
                    .map(|rank| Ancestor { fingerprint: key.fingerprint(), rank }),
            );
            reach = holder.reach;
        }
        way.path.reverse();
        way.ancestors.reverse();
        let is_whole = reach == Reach::Top && way.ancestors.len() == way.path.len();
        (way, is_whole)
    }
}
