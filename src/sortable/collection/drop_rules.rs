//! Decides which slots of one collection a drag may have.

use smallvec::SmallVec;

use crate::sortable::{
    gap_choice::Rules,
    group::Cargo,
    incoming::Load,
    model::{Home, Outline, Reach, RowGap, Rows, SlotMaker},
    options::SlotRule,
};

pub struct DropRules<'d, 'a> {
    rows: &'d mut Rows<'a>,
    home: &'d Home<'a>,
    rule: Option<&'d SlotRule<'a>>,
    load: Load<'d>,
    cargo: Option<&'d Cargo>,
    /// The gap at which a drop changes nothing. No rule is asked about it.
    idle_gap: Option<RowGap>,
    /// The folders around the gap that was last asked about, outer first, each with whether it is
    /// carried or inside a carried one.
    folders: SmallVec<[(usize, bool); 16]>,
    last: Option<(RowGap, bool)>,
    /// Whether any gap but the idle one has been allowed.
    pub has_allowed: bool,
}

impl<'d, 'a> DropRules<'d, 'a> {
    pub fn new(
        rows: &'d mut Rows<'a>,
        home: &'d Home<'a>,
        rule: Option<&'d SlotRule<'a>>,
        load: Load<'d>,
        cargo: Option<&'d Cargo>,
        idle_gap: Option<RowGap>,
    ) -> Self {
        Self {
            rows,
            home,
            rule,
            load,
            cargo,
            idle_gap,
            folders: SmallVec::new(),
            last: None,
            has_allowed: false,
        }
    }

    fn is_carried(&mut self, row: usize) -> bool {
        // A view, or a list of one folder, may show a folder without those around it.
        let is_partial = self.rows.reader.kind.is_view() || self.home.reach == Reach::Named;
        let mut is_inside = |cargo: &Cargo| {
            self.rows.hash(row).is_some_and(|hash| cargo.inside.lock().contains(&hash))
        };
        is_partial && self.cargo.is_some_and(&mut is_inside)
            || self.load.carried.is_some_and(|carried| carried.has_row(self.rows, row))
    }

    /// Whether `gap` lies inside one of the dragged items.
    pub fn is_inside_itself(&mut self, gap: RowGap) -> bool {
        if !self.load.carried.is_some_and(|carried| carried.has_folder) {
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
            && self.load.leaving().is_some_and(|carried| carried.has_row(self.rows, last.row))
        {
            self.last = Some((gap, allows));
            return allows;
        }
        let slot = SlotMaker { rows: self.rows, home: self.home, leaving: self.load.leaving() }
            .bare_slot(gap);
        self.last.insert((gap, rule(self.load, &slot))).1
    }
}

impl Rules for DropRules<'_, '_> {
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
