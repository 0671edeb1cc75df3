//! Aims one drag at a slot of one collection, and lands it there at its release.

use std::sync::Arc;

use egui::{Context, Id, Pos2, Rect, Vec2};

use super::{drop_rules::DropRules, marks, placement::Zone};
use crate::{
    ContextExt as _, DropSlot, Outcome, PointerId,
    api::take_arrow,
    sortable::{
        gap_choice::{GapChoice, Rules as _},
        group::{FollowedDrag, PendingDrop, Phase, ResolvedSlot, Rest, STEADINESS},
        incoming::Load,
        model::{AnySlot, Home, PlacedItem, RowGap, RowId, Rows, SlotMaker},
        options::DropOptions,
    },
};

/// What a release has come to.
pub enum DropResult {
    Rows(Box<PendingDrop>),
    Payload(AnySlot),
}

/// One drag and one collection.
pub struct Dropping<'d, 'a> {
    pub ctx: &'d Context,
    pub zone: Zone<'d>,
    pub rows: &'d mut Rows<'a>,
    pub home: &'d Home<'a>,
    pub options: &'d DropOptions<'a>,
    pub drag: &'d mut FollowedDrag,
    pub load: Load<'d>,
    pub site: &'static std::panic::Location<'static>,
    /// Whether the collection as a whole takes the drag.
    pub is_accepted: bool,
}

impl<'d, 'a> Dropping<'d, 'a> {
    fn id(&self) -> Id {
        self.home.collection
    }

    fn choice(&self) -> GapChoice<'d> {
        GapChoice {
            geometry: self.zone.geometry,
            into_only: self.options.into_only,
            home: self.drag.vacates(self.id()),
        }
    }

    /// The gap at which a drop would change nothing.
    fn idle_gap(&self) -> Option<RowGap> {
        let is_alone =
            self.load.carried.is_some_and(|carried| match (&carried.all[..], &self.drag.cargo) {
                ([only], Some(cargo)) => only.id == cargo.grabbed.0,
                (rows, _) => rows.is_empty(),
            });
        self.choice().home_gap(self.rows.outline()).filter(|_| is_alone)
    }

    fn rules(&mut self) -> DropRules<'_, 'a> {
        let idle_gap = self.idle_gap();
        DropRules::new(
            self.rows,
            self.home,
            self.options.accepts_at.as_ref(),
            self.load,
            self.drag.cargo.as_deref(),
            idle_gap,
        )
    }

    fn slots(&mut self) -> SlotMaker<'_, 'a> {
        SlotMaker { rows: self.rows, home: self.home, leaving: self.load.leaving() }
    }

    /// Marks the folder of `gap` and its siblings on each side, and returns their ids.
    fn anchor(&mut self, gap: RowGap) -> [Option<RowId>; 3] {
        let [above, below] =
            if gap.into.is_some() { [None; 2] } else { self.slots().neighbours(gap) };
        [gap.parent(self.rows.outline()), above, below].map(|row| self.rows.mark(row?))
    }

    /// Aims the drag at `gap`, or lets go of it here.
    fn aim(&mut self, gap: Option<RowGap>) {
        let id = self.id();
        let own = self.drag.resolved.as_ref().filter(|resolved| resolved.collection == id);
        if own.map(|own| (own.gap, own.is_stale)) == gap.map(|gap| (gap, false)) {
            return;
        }
        self.drag.resolved = gap.map(|gap| ResolvedSlot {
            collection: id,
            gap,
            slot: self.slots().slot(gap),
            is_nested: self.zone.is_nested,
            anchors: (Some(gap) != self.idle_gap()).then(|| self.anchor(gap)),
            is_stale: false,
        });
        self.note_change();
    }

    /// Shows a refusal at `gap`, or, with `Some(None)`, for the whole collection, or none.
    #[expect(clippy::option_option, reason = "the inner one is what `FollowedDrag::refused` holds")]
    fn refuse(&mut self, place: Option<Option<RowGap>>) {
        let id = self.id();
        if self.drag.refused.filter(|(collection, _)| *collection == id).map(|(_, gap)| gap)
            != place
        {
            self.drag.refused = place.map(|gap| (id, gap));
            self.note_change();
        }
    }

    /// Lets go of a drag that is over another window.
    pub fn let_go(&mut self) {
        self.aim(None);
        self.refuse(None);
    }

    fn note_change(&mut self) {
        self.drag.hold.changed_at = self.drag.drag.pos;
        self.ctx.request_repaint();
    }

    /// Whether the pointer has gone past an edge of the collection that scrolls, and is over no
    /// other zone.
    fn is_past_edge(&self, pos: Pos2) -> bool {
        let (Zone { content, area, .. }, clip, axis) =
            (self.zone, self.zone.clip(), self.zone.geometry.direction.long_axis());
        let has_scrolled = self.drag.scrolled == Some(self.id()) && content.intersects(clip);
        let is_before = pos[axis] < clip.min[axis]
            && (has_scrolled || content.min[axis] < clip.min[axis] - 1.0);
        let is_after = pos[axis] > clip.max[axis]
            && (has_scrolled || content.max[axis] > clip.max[axis] + 1.0);
        let is_in_line = (area.min[1 - axis]..=area.max[1 - axis]).contains(&pos[1 - axis]);
        let was_here =
            self.drag.last_collection == Some(self.id()) && self.drag.drag.over.is_none();
        was_here && self.load.carried.is_some() && is_in_line && (is_before || is_after)
    }

    /// Follows a pointer. Returns whether it is past the collection's edge, and the folder to open
    /// now.
    pub fn follow_pointer(&mut self) -> (bool, Option<usize>) {
        let (id, is_free, choice) = (self.id(), self.drag.hold.is_free, self.choice());
        let is_over = self.drag.drag.over == Some(id);
        let Some(pos) = self.drag.drag.pos.map(|pos| self.zone.to_flow(pos)) else {
            // Files from the desktop may have no position.
            let gap = is_over.then(|| {
                choice.nearest_allowed(
                    choice
                        .geometry
                        .rows
                        .last()
                        .map_or(Pos2::ZERO, |last| last.rect.max + Vec2::splat(1.0)),
                    &mut self.rules(),
                )
            });
            self.aim(gap.flatten());
            return (false, None);
        };
        let is_passed_over = !is_over
            && self.zone.response.refused()
            && self.zone.area.expand(STEADINESS).intersect(self.zone.clip()).contains(pos);
        let is_past_edge = !is_passed_over && self.is_past_edge(pos);
        if !(is_over || is_passed_over || is_past_edge) {
            self.refuse(None);
            if is_free {
                self.aim(None);
            }
            return (false, None);
        }
        self.drag.last_collection = Some(id);
        let refused =
            self.drag.refused.filter(|(collection, _)| *collection == id).and_then(|(_, gap)| gap);
        let held = self
            .drag
            .gap_in(id)
            .or(refused.filter(|gap| gap.row <= self.rows.len()))
            .filter(|_| !is_free);
        if !is_free && held.is_none() && self.drag.resolved.is_some() && !is_passed_over {
            // Another collection holds the drag steady.
            return (false, None);
        }
        let pos = if is_past_edge { self.zone.clip().shrink(0.5).clamp(pos) } else { pos };
        let gap = held.unwrap_or_else(|| choice.gap_at(pos, self.rows.outline()));
        let is_allowed = self.is_accepted && self.rules().allows(gap);
        // At a release the layer has decided, so the slot that showed stands even if the rules have
        // just changed.
        if is_allowed || !is_over || self.drag.is_live() {
            self.aim(Some(gap).filter(|_| is_allowed && !is_passed_over));
            self.refuse((!is_allowed).then_some(Some(gap).filter(|_| self.is_accepted)));
        }
        (is_past_edge, self.rest_on(gap.into.filter(|_| self.is_accepted && !is_past_edge)))
    }

    /// Follows a drag that carries the row which this collection is in.
    ///
    /// No drop target is looked for inside a source, so the collection must notice the pointer by
    /// itself.
    pub fn follow_inside_source(&mut self) {
        // The collection shows only while the ghost of its row is at home.
        let is_home =
            self.drag.resolved.as_ref().is_none_or(|resolved| {
                self.drag.home == Some((resolved.collection, resolved.gap.row))
            });
        let is_inside =
            self.drag.drag.pos.is_some_and(|pos| self.zone.area.contains(self.zone.to_flow(pos)));
        let id = self.id();
        self.drag.refused.take_if(|(collection, _)| *collection == id);
        if is_home && is_inside && self.drag.drag.pointer != PointerId::Keyboard {
            self.drag.refused = Some((id, None));
        }
    }

    /// Times the rest on the row `folder`. Returns it once the rest is long enough to open it.
    fn rest_on(&mut self, folder: Option<usize>) -> Option<usize> {
        let closed = folder
            .filter(|row| self.rows.outline().is_open(*row) == Some(false) && self.drag.is_live());
        let closed =
            closed.filter(|row| !self.load.carried.is_some_and(|own| own.has_row(self.rows, *row)));
        let Some((row, id)) = closed.and_then(|row| Some((row, self.rows.likely_id(row)?))) else {
            self.drag.rest = None;
            return None;
        };
        let now = self.ctx.time();
        self.drag.rest.take_if(|rest| rest.folder != id);
        let since = self.drag.rest.get_or_insert(Rest { folder: id, since: now }).since;
        crate::api::has_rested(self.ctx, since).then_some(row)
    }

    /// Follows a drag by the keyboard, and takes the arrow keys that stay within the collection.
    pub fn follow_keys(&mut self) {
        let (id, choice, over) = (self.id(), self.choice(), self.drag.drag.over);
        let has_just_begun = self.drag.hold.changed_at.is_none() && self.drag.resolved.is_none();
        let start = match (
            choice.home_gap(self.rows.outline()).filter(|_| has_just_begun),
            self.drag.gap_in(id),
        ) {
            (Some(home), _) => Some(home),
            _ if over.is_some_and(|over| over != id) => None,
            (None, Some(gap)) => Some(gap),
            (None, None) if over == Some(id) => Some(choice.gap_at(
                self.drag.drag.pos.map_or(Pos2::ZERO, |pos| self.zone.to_flow(pos)),
                self.rows.outline(),
            )),
            (None, None) => None,
        };
        let gap = start.and_then(|gap| {
            let near = marks::line(self.zone.geometry, gap, self.rows.len())
                .map_or(Pos2::ZERO, |line| line[0]);
            let is_kept = !self.drag.is_live() || self.rules().allows(gap);
            if is_kept { Some(gap) } else { choice.nearest_allowed(near, &mut self.rules()) }
        });
        self.aim(gap.filter(|_| self.is_accepted || !self.drag.is_live()));
        self.drag.hold.is_free = true;

        // An arrow that leads out of the collection is left for the layer, with all after it.
        while let Some(gap) = self.drag.gap_in(id).filter(|_| self.drag.is_live())
            && let Some(next) = take_arrow(self.ctx, |arrow| {
                choice.step(gap, choice.geometry.mirror.vec(arrow), &mut self.rules())
            })
        {
            self.aim(Some(next));
        }
    }

    /// Tells the layer in which parts of the collection the drag is refused. Returns whether it is
    /// in all.
    pub fn mark_refused_parts(&mut self) -> bool {
        let can_be_inside_itself = self.load.carried.is_some_and(|carried| carried.has_folder)
            && (self.rows.outline().is_tree() || self.options.has_folders);
        if !self.is_accepted
            || !self.drag.is_live()
            || self.options.accepts_at.is_none() && !can_be_inside_itself
        {
            return !self.is_accepted;
        }
        let (Zone { response, geometry, to_screen, .. }, choice, drag) =
            (self.zone, self.choice(), self.load.drag);
        if drag.pointer == PointerId::Keyboard || drag.pos.is_none() {
            let refuses_all = self.drag.gap_in(self.id()).is_none()
                && choice.nearest_allowed(Pos2::ZERO, &mut self.rules()).is_none();
            if refuses_all {
                response.refuse_in(drag, Rect::EVERYTHING);
            }
            return refuses_all;
        }
        // While the pointer is held steady, the layer must say what shows.
        let steady = self.drag.hold.area().map(|area| to_screen.inverse() * area);
        if let Some(steady) = steady
            .filter(|_| self.drag.refused.is_some_and(|(collection, _)| collection == self.id()))
        {
            response.refuse_in(drag, steady);
        }
        let spared =
            steady.filter(|_| self.drag.gap_in(self.id()).is_some()).unwrap_or(Rect::NOTHING);
        let mut rules = self.rules();
        choice.refused_areas(&mut rules, |area| {
            without(geometry.mirror.rect(area), spared)
                .for_each(|part| response.refuse_in(drag, part));
        });
        !rules.has_allowed
    }

    /// Tells the layer, for the keyboard and screen readers, where the drag would land.
    pub fn report_slot(&mut self) {
        let id = self.id();
        // The layer can take it only once this is the drop target.
        let Some(resolved) = self
            .drag
            .resolved
            .as_ref()
            .filter(|resolved| resolved.collection == id && self.drag.drag.over == Some(id))
        else {
            return;
        };
        let (gap, home, size) =
            (resolved.gap, self.drag.vacates(id), self.drag.drag.source_rect.size());
        let landing = marks::slot_rect(self.zone, gap, home, size, self.rows.len());
        let corner = self.zone.geometry.mirror.rect(landing).min;
        let from_content = landing.min - self.zone.content.min;
        if !self.drag.reported.is_some_and(|(collection, old, old_gap)| {
            (collection, old_gap) == (id, gap) && (old - from_content).length() < 3.0
        }) {
            self.drag.reported = Some((id, from_content, gap));
            let position = self.slots().position_at(gap, home);
            self.ctx.set_drop_slot(
                self.drag.drag.id,
                DropSlot { corner: self.zone.to_screen * corner, position },
            );
        }
    }

    /// Whether the drag has been released at a slot here. `is_over_group` says that its drop target
    /// is one of the group's collections.
    pub fn is_released_here(&self, is_over_group: bool, is_past_edge: bool) -> bool {
        // While the slot is held steady, the gap that shows counts for more than the pointer.
        let is_held = !self.drag.hold.is_free || self.drag.phase == Phase::Due;
        let is_released = match self.drag.drag.outcome {
            Some(Outcome::Dropped(target)) => target == Some(self.id()) || is_held && is_over_group,
            Some(Outcome::Missed) => (is_held || is_past_edge) && self.load.carried.is_some(),
            Some(Outcome::Cancelled(_)) | None => false,
        };
        is_released && self.drag.phase != Phase::Done && self.drag.gap_in(self.id()).is_some()
    }

    /// Whether all dragged rows stand at `gap` already. A move would then only shuffle hidden
    /// items.
    fn keeps_shown_order(&mut self, gap: RowGap) -> bool {
        let Some(carried) = self.load.leaving().filter(|_| gap.into.is_none()) else {
            return false;
        };

        let [above, below] = self.slots().neighbours(gap);
        let (between, outline) =
            (above.unwrap_or(0)..below.unwrap_or(usize::MAX), self.rows.outline());
        carried.items().all(|item| {
            let is_at_gap =
                |row| between.contains(&row) && outline.parent(row) == gap.parent(outline);
            item.collection == self.id()
                && item.rows.as_ref().is_some_and(|rows| is_at_gap(rows.start))
        })
    }

    /// Lands the drag. Returns nothing if that changes nothing.
    pub fn land(&mut self) -> Option<DropResult> {
        let has_waited = std::mem::replace(&mut self.drag.phase, Phase::Done) == Phase::Due;
        let gap = self.drag.gap_in(self.id()).filter(|gap| Some(*gap) != self.idle_gap())?;
        // A drop that has waited for another may no longer have room.
        let is_refused =
            has_waited && !self.rules().allows(gap) || self.rules().is_inside_itself(gap);
        if is_refused || self.keeps_shown_order(gap) {
            return None;
        }
        let to = self.slots().destination(gap);
        let Some(cargo) = self.drag.cargo.as_ref().map(Arc::clone) else {
            return Some(DropResult::Payload(to.slot));
        };
        let is_above = |item: &&PlacedItem| {
            item.collection == self.id()
                && item.rows.as_ref().is_some_and(|rows| rows.start < gap.row)
        };
        let row = gap.row - cargo.carried().items().filter(is_above).count().min(gap.row);
        Some(DropResult::Rows(Box::new(PendingDrop {
            cargo,
            to,
            collection: self.id(),
            rows: (self.rows.roster.version, row),
            site: self.site,
            is_copy: self.load.is_copy,
            is_unordered: self.options.into_only
                || gap.into.is_some() && !self.rows.outline().is_tree(),
            unread_for: Some(0),
        })))
    }
}

/// The parts of `rect` that lie outside `hole`.
fn without(rect: Rect, hole: Rect) -> impl Iterator<Item = Rect> {
    let sides = [
        Rect::everything_left_of(hole.left()),
        Rect::everything_right_of(hole.right()),
        Rect::everything_above(hole.top()),
        Rect::everything_below(hole.bottom()),
    ];
    let is_cut = rect.intersects(hole) && hole.is_positive();
    let parts = sides
        .into_iter()
        .map(move |side| rect.intersect(side))
        .filter(move |part| is_cut && !part.is_negative());
    parts.chain((!is_cut).then_some(rect))
}
