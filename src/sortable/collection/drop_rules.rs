//! Decides which slots of one collection a drag may have.

use smallvec::SmallVec;

use crate::{
    Drag,
    sortable::{
        gap_choice::Rules,
        model::{Contents, Home, Key, Outline, RowGap, RowId, Rows, SlotMaker},
        options::{Incoming, SlotRule},
    },
};

/// What one drag carries.
#[derive(Clone, Copy)]
pub struct DragContents<'d, K, L> {
    pub drag: &'d Drag,
    /// `None` for a plain payload.
    pub contents: Option<&'d Contents<K, L>>,
    pub is_copy: bool,
}

impl<'d, K: Key, L: Key> DragContents<'d, K, L> {
    /// The items that leave their places. A copy takes none away.
    pub fn leaving(&self) -> Option<&'d Contents<K, L>> {
        self.contents.filter(|_| !self.is_copy)
    }

    pub fn carries(&self, hash: RowId, id: RowId) -> bool {
        self.contents.is_some_and(|contents| contents.carries(hash, id))
    }

    /// Whether the row with this hash and id leaves its place.
    pub fn takes_away(&self, hash: RowId, id: RowId) -> bool {
        !self.is_copy && self.carries(hash, id)
    }
}

pub struct DropRules<'d, 'a, T, K, L> {
    rows: &'d mut Rows<'a, T, K>,
    home: &'d Home<K, L>,
    rule: Option<&'d SlotRule<'a, K, L>>,
    load: &'d DragContents<'d, K, L>,
    /// The gap at which a drop changes nothing. No rule is asked about it.
    idle_gap: Option<RowGap>,
    /// The folders around the gap that was last asked about, outer first, each with whether it is
    /// carried or inside a carried one.
    folders: SmallVec<[(usize, bool); 16]>,
    last: Option<(RowGap, bool)>,
    /// Whether any gap but the idle one has been allowed.
    pub has_allowed: bool,
}

impl<'d, 'a, T, K: Key, L: Key> DropRules<'d, 'a, T, K, L> {
    pub fn new(
        rows: &'d mut Rows<'a, T, K>,
        home: &'d Home<K, L>,
        rule: Option<&'d SlotRule<'a, K, L>>,
        load: &'d DragContents<'d, K, L>,
        idle_gap: Option<RowGap>,
    ) -> Self {
        Self {
            rows,
            home,
            rule,
            load,
            idle_gap,
            folders: SmallVec::new(),
            last: None,
            has_allowed: false,
        }
    }

    fn is_carried(&mut self, row: usize) -> bool {
        self.rows.hash_and_id(row).is_some_and(|(hash, id)| self.load.carries(hash, id))
    }

    /// Whether `gap` lies inside one of the dragged items.
    fn is_inside_itself(&mut self, gap: RowGap) -> bool {
        if !self.load.contents.is_some_and(|contents| contents.has_folder) {
            return false;
        }
        let outline = self.rows.outline();
        let is_known = |row: &usize| {
            self.folders.get(outline.depth(*row)).is_some_and(|(known, _)| known == row)
        };
        let new: SmallVec<[usize; 16]> =
            outline.lineage(gap.parent(outline)).take_while(|row| !is_known(row)).collect();
        self.folders.truncate(gap.depth.saturating_sub(new.len()));
        for row in new.into_iter().rev() {
            let is_inside = self.folders.last().is_some_and(|(_, is_inside)| *is_inside)
                || self.is_carried(row);
            self.folders.push((row, is_inside));
        }
        self.folders.last().is_some_and(|(_, is_inside)| *is_inside)
    }

    fn ask_app(&mut self, gap: RowGap) -> bool {
        let Some(rule) = self.rule else { return true };
        // The gaps on both sides of a row that leaves are one slot, and finding it may take a long
        // walk.
        let across = self
            .last
            .filter(|(last, _)| gap == RowGap { row: last.row + 1, ..*last } && gap.into.is_none());
        if let Some((last, allows)) = across
            && self
                .rows
                .hash_and_id(last.row)
                .is_some_and(|(hash, id)| self.load.takes_away(hash, id))
        {
            self.last = Some((gap, allows));
            return allows;
        }
        let DragContents { drag, contents, is_copy } = *self.load;
        let slot = SlotMaker { rows: self.rows, home: self.home, leaving: self.load.leaving() }
            .bare_slot(gap);
        self.last.insert((gap, rule(&Incoming { drag, contents, is_copy }, &slot))).1
    }
}

impl<T, K: Key, L: Key> Rules for DropRules<'_, '_, T, K, L> {
    fn outline(&self) -> &Outline {
        self.rows.outline()
    }

    fn allows(&mut self, gap: RowGap) -> bool {
        if Some(gap) == self.idle_gap {
            return true;
        }
        let allows = !self.is_inside_itself(gap) && self.ask_app(gap);
        self.has_allowed |= allows;
        allows
    }
}
