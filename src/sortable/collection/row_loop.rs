//! The loop over rows that every view shares. It makes each row's target and runs the app's
//! closure.

use std::{cell::Cell, ops::Range, sync::Arc};

use egui::{Id, PointerButton, Rect, Role, Vec2, Vec2b};
use smallvec::SmallVec;

use crate::{
    DropLookup, Event, EventKind, Target, TargetResponse,
    api::{Membership, set_membership},
    sortable::{
        geometry::Direction,
        group::{DraggedKeys, GroupPayload, Identified, OuterRow, Position, Sortable},
        model::{Contents, Home, Key, RowGap, RowId, RowState, Rows, Selection},
        options::LiftOptions,
    },
};

/// The target of a row.
pub type RowTarget<'t, K, L> = Target<'static, &'t dyn Fn() -> GroupPayload<K, L>>;

/// What one drag does to the look of a collection.
pub struct Effect<K, L> {
    pub contents: Option<Arc<Contents<K, L>>>,
    pub is_copy: bool,
    /// The row whose place the others close up.
    pub vacated: Option<usize>,
    pub gap: Option<RowGap>,
    /// The size of what is dragged, and the direction of the collection that it comes from.
    pub size: (Vec2, Option<Direction>),
}

/// What is known of a row before it is drawn.
#[derive(Clone, Copy)]
pub struct RowPlan {
    pub row: usize,
    /// The id of its target.
    pub id: Id,
    pub state: RowState,
    /// Whether a drag carries its item away.
    pub is_leaving: bool,
}

/// What the rows of one pass have heard.
pub struct RowEvents<K, L> {
    pub focused: Option<usize>,
    pub clicks: SmallVec<[(usize, Event); 1]>,
    /// The drags that have begun, each with its row.
    pub lifts: Vec<(usize, Arc<DraggedKeys<K, L>>)>,
    /// The rect of the row that Tab stops at.
    pub stop_rect: Option<Rect>,
}

/// What all the row targets of a collection have in common.
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub struct RowStyle {
    pub shows_line: bool,
    /// The axes along which a row can be dragged, if not both.
    pub axes: Option<Vec2b>,
    /// The row that Tab stops at.
    pub stop: usize,
    /// Whether a name is being typed, which may hold spaces.
    pub is_typing: bool,
    pub is_selectable: bool,
    /// Whether a screen reader listens.
    pub is_read_aloud: bool,
}

/// Where a collection is among the others of its group.
pub struct Surroundings<K, L> {
    /// The row that the collection is shown in.
    pub nest: Option<OuterRow<K, L>>,
    pub position: Position,
}

pub struct RowLoop<'a, T, K: Key, L: Key> {
    pub group: &'a Sortable<K, L>,
    pub rows: Rows<'a, T, K>,
    pub home: Home<K, L>,
    pub options: LiftOptions<'a, T>,
    pub style: RowStyle,
    pub surroundings: Surroundings<K, L>,
    pub selection: Selection<K>,
    pub effects: SmallVec<[Effect<K, L>; 2]>,
    /// The rows whose ids have been claimed. All but the last follow each other.
    pub identified: Vec<Identified>,
    pub events: RowEvents<K, L>,
}

impl<T, K: Key, L: Key> RowLoop<'_, T, K, L> {
    /// Finds the ids of rows that are about to be drawn, and claims them in the group.
    pub fn identify(&mut self, range: Range<usize>) {
        let start = self.identified.len();
        self.identified.extend(range.filter_map(|row| {
            let (hash, id) = self.rows.hash_and_id(row)?;
            Some(Identified { row, hash, id })
        }));
        let mut next = start;
        while let Some(clash) = self.claim_from(next) {
            next = self.resolve_clash(start, clash);
        }
        let mut aliased = self.identified[start..]
            .iter()
            .filter(|row| row.id != row.hash && row.hash != RowId::default())
            .peekable();
        if aliased.peek().is_some() {
            let (state, mut keyed) = (self.group.state(), self.group.keyed());
            keyed.aliases[0].extend(
                aliased
                    .filter(|row| !state.claims.is_claimed(row.hash))
                    .map(|row| (row.hash, row.id)),
            );
        }
    }

    /// Claims ids until one is taken, and returns that row's place in `identified`.
    fn claim_from(&self, first: usize) -> Option<usize> {
        let claims = &mut self.group.state().claims;
        Some(
            first
                + self.identified[first..]
                    .iter()
                    .position(|row| !claims.claim(row.hash, row.id))?,
        )
    }

    /// Gives the row at `clash` an id of its own, and returns where to go on claiming.
    #[cold]
    fn resolve_clash(&mut self, start: usize, clash: usize) -> usize {
        if self.rows.is_tracked() {
            self.identified[clash].id = self.rows.replace_id(self.identified[clash].row);
            return clash;
        }
        self.rows.track();
        self.identified[start..clash]
            .iter()
            .for_each(|row| self.group.state().claims.release(row.id));
        for row in &mut self.identified[start..] {
            row.id = self.rows.id(row.row).unwrap_or(row.id);
        }
        start
    }

    /// What is known of `row`, or `None` if its item has gone.
    #[inline(always)]
    pub fn plan(&mut self, row: usize) -> Option<RowPlan> {
        let Identified { hash, id, .. } = match find(&self.identified, row) {
            Some(known) => known,
            None => self.identify_one(row)?,
        };
        if self.rows.has_shifted(row, hash) {
            self.realign(row);
        }
        let mut state = RowState { row_id: id, key_hash: hash, ..self.rows.state(row) };
        state.is_selected = !self.selection.is_empty()
            && self.rows.key(row).is_some_and(|key| self.selection.contains_row(&key, id));
        let mut is_leaving = false;
        for effect in &self.effects {
            let is_carried =
                effect.contents.as_ref().is_some_and(|contents| contents.carries(hash, id));
            state.is_dragged |= is_carried;
            state.is_drop_target |= effect.gap.is_some_and(|gap| gap.into == Some(row));
            is_leaving |= is_carried && !effect.is_copy;
        }
        Some(RowPlan { row, id: id.target(self.group.id), state, is_leaving })
    }

    #[cold]
    fn realign(&mut self, row: usize) {
        self.rows.realign(row, |row| Some(find(&self.identified, row)?.hash));
        self.group.ctx.request_repaint();
    }

    fn identify_one(&mut self, row: usize) -> Option<Identified> {
        self.identify(row..row + 1);
        self.identified.last().filter(|last| last.row == row).copied()
    }

    #[inline(always)]
    pub fn is_locked(&mut self, row: usize) -> bool {
        self.options
            .locks
            .as_ref()
            .is_some_and(|is_locked| self.rows.ask(row, is_locked) == Some(true))
    }

    /// Has `place` put the row's target on screen and draw its item.
    #[inline(always)]
    pub fn show<R>(
        &mut self,
        plan: &RowPlan,
        place: impl FnOnce(RowTarget<'_, K, L>, &mut T) -> (R, TargetResponse),
    ) -> Option<(R, TargetResponse)> {
        let RowPlan { row, state, .. } = *plan;
        let lifted = Cell::new(None);
        let (group, grabbed, is_palette) =
            (self.group.id, (state.row_id, self.home.collection, row), self.options.is_palette);
        let build_payload = || {
            let dragged_keys = Arc::new(DraggedKeys::new(group, grabbed, is_palette));
            lifted.set(Some(Arc::clone(&dragged_keys)));
            GroupPayload(dragged_keys)
        };
        let target = self.target(plan).drag(&build_payload as &dyn Fn() -> _);

        let may_matter_inside =
            state.is_selected || state.is_dragged || self.rows.holds_children(row);
        let nest = may_matter_inside.then(|| self.enter_nest(plan));

        let (inner, response) = self.rows.edit(
            row,
            state,
            #[inline(always)]
            |item| {
                state.enter(
                    #[inline(always)]
                    || place(target, item),
                )
            },
        )?;
        drop(nest);
        if let Some(dragged_keys) = lifted.take() {
            self.events.lifts.push((row, dragged_keys));
        }
        if self.style.is_read_aloud {
            self.describe(plan);
        }
        self.listen(row, &response);
        Some((inner, response))
    }

    #[inline(always)]
    fn target(&mut self, plan: &RowPlan) -> Target<'static> {
        let (site, is_locked) = (self.options.site, self.is_locked(plan.row));
        let target = Target::named_by(plan.id, || self.name(plan, site))
            .click()
            .locked(is_locked)
            .by_handle(self.options.by_handle)
            .focusable(plan.row == self.style.stop)
            .role(if self.rows.outline().is_tree() { Role::TreeItem } else { Role::ListItem })
            .typing(self.style.is_typing)
            .preview_below(self.style.shows_line);
        let target = match self.options.auto_scroll {
            Some(setting) => target.auto_scroll(setting),
            None => target,
        };
        // The preview then stays over the collection, wherever the pointer goes, and so must the
        // drop.
        match self.style.axes {
            Some(axes) => target.axes(axes).drop_lookup(DropLookup::Overlap),
            None => target,
        }
    }

    /// Tells a screen reader the state of the row that has just been shown.
    #[cold]
    fn describe(&self, &RowPlan { row, id, state, .. }: &RowPlan) {
        let is_tree = self.rows.outline().is_tree();
        let membership = Membership {
            is_selected: (self.style.is_selectable || state.is_selected)
                .then_some(state.is_selected),
            is_open: state.is_folder.then_some(state.is_open),
            depth: is_tree.then_some(state.depth),
            row: (!is_tree).then_some(row),
            ..Membership::default()
        };
        set_membership(&self.group.ctx, id, membership);
    }

    /// Tells a recorder what the row is called.
    #[cold]
    fn name(&mut self, plan: &RowPlan, site: &std::panic::Location<'_>) {
        let list = ListName(self.group, &self.home.list);
        if self.rows.is_unkeyed() {
            Target::name_row(plan.id, &plan.state.index, list, site);
        } else if let Some(key) = self.rows.key(plan.row) {
            Target::name_row(plan.id, &*key, list, site);
        }
    }

    #[inline(always)]
    fn listen(&mut self, row: usize, response: &TargetResponse) {
        if response.has_focus() {
            self.events.focused = Some(row);
        }
        if row == self.style.stop {
            self.events.stop_rect = Some(response.rect);
        }
        if response.clicked() || response.clicked_by(PointerButton::Secondary) {
            self.events
                .clicks
                .extend(response.own(EventKind::Click).map(|click| (row, click.clone())));
        }
    }
}

impl<'a, T, K: Key, L: Key> RowLoop<'a, T, K, L> {
    /// Tells collections of the group inside the row where they are, until the result is dropped.
    fn enter_nest(&mut self, plan: &RowPlan) -> OuterRowGuard<'a, K, L> {
        let key =
            self.rows.holds_children(plan.row).then(|| self.rows.owned_key(plan.row)).flatten();
        let mut path: SmallVec<[usize; 4]> = SmallVec::new();
        if key.is_some() {
            path.reserve(plan.state.depth + 1 + self.home.path.len());
            path.extend(
                self.rows.outline().lineage(Some(plan.row)).map(|row| self.rows.index(row)),
            );
            path.extend(self.home.path.iter().rev().copied());
            path.reverse();
        }
        let nest = OuterRow {
            parent: key.map(|key| (self.home.list.clone(), key)),
            id: plan.state.row_id,
            path,
            position: self.surroundings.position.iter().copied().chain([plan.row]).collect(),
            is_carried: plan.is_leaving
                || self.surroundings.nest.as_ref().is_some_and(|nest| nest.is_carried),
        };
        self.group.state().nesting.push(nest);
        OuterRowGuard(self.group)
    }
}

/// The entry of `row`, among those that follow each other.
#[inline(always)]
fn find(identified: &[Identified], row: usize) -> Option<Identified> {
    let index = row.wrapping_sub(identified.first()?.row);
    identified.get(index).filter(|known| known.row == row).copied()
}

/// Leaves a row's nest, also when its closure panics.
struct OuterRowGuard<'a, K: Key, L: Key>(&'a Sortable<K, L>);

impl<K: Key, L: Key> Drop for OuterRowGuard<'_, K, L> {
    fn drop(&mut self) {
        self.0.state().nesting.pop();
    }
}

/// The group and the list, by which the inspector tells a row from those of other lists.
struct ListName<'a, K: Key, L: Key>(&'a Sortable<K, L>, &'a L);

impl<K: Key, L: Key> std::fmt::Display for ListName<'_, K, L> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0.name.as_deref().unwrap_or("list"))?;
        if size_of::<L>() > 0 { write!(f, " {:?}", self.1) } else { Ok(()) }
    }
}
