//! The loop over rows that every view shares. It makes each row's target and runs the app's
//! closure.

use std::{cell::Cell, sync::Arc};

use egui::{Id, LayerId, PointerButton, Rect, Role, Vec2, Vec2b, ViewportId, mutex::Mutex};
use smallvec::SmallVec;

use crate::{
    DropLookup, Event, EventKind, Target, TargetResponse,
    api::{Membership, set_membership},
    sortable::{
        geometry::Direction,
        group::{Cargo, GroupItems, GroupLink},
        model::{
            Carried, DynKey, Holder, Home, OuterRow, Position, Question, RowGap, RowId, RowState,
            Rows, RunningRow, SourceKind, Surface,
        },
        options::LiftOptions,
    },
};

/// The target of a row.
pub type RowTarget<'t> = Target<'static, &'t dyn Fn() -> GroupItems>;

/// Runs the app's closure for one row.
pub type DrawItem<'d> = &'d mut dyn FnMut(Surface<'_, '_, '_>);

/// What one drag does to the look of a collection.
pub struct Effect {
    pub carried: Option<Arc<Carried>>,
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
    pub hash: RowId,
    pub state: RowState,
    /// Whether a drag carries its item away.
    pub is_leaving: bool,
}

/// What the rows of one pass have heard.
#[derive(Default)]
pub struct RowEvents {
    pub focused: Option<usize>,
    pub clicks: SmallVec<[(usize, Event); 1]>,
    /// The cargoes of the drags that have begun.
    pub lifts: Vec<Arc<Cargo>>,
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
pub struct Surroundings {
    /// The row of the group whose closure shows the collection, if that matters to it.
    pub nest: Option<OuterRow>,
    /// Whether it lies in a row of any collection, and not in a window that one has opened.
    pub is_in_row: bool,
    pub position: Position,
    pub surface: (ViewportId, LayerId),
    /// It changes whenever the way to the collection's items does.
    pub way_version: u64,
}

impl Surroundings {
    pub fn is_nested(&self) -> bool {
        self.nest.is_some() && self.is_in_row
    }
}

pub struct RowLoop<'a> {
    pub link: &'a GroupLink,
    pub rows: Rows<'a>,
    pub home: Home<'a>,
    pub options: LiftOptions,
    pub style: RowStyle,
    pub surroundings: Surroundings,
    pub has_selection: bool,
    pub effects: SmallVec<[Effect; 2]>,
    pub events: RowEvents,
}

impl<'a> RowLoop<'a> {
    /// A number that changes whenever an item of the collection may have another place.
    pub fn version(&self) -> u64 {
        self.rows.roster.version.wrapping_add(self.surroundings.way_version)
    }

    /// Reads all keys, and has the group let go of the rows that turn out to be lost.
    pub fn verify(&mut self) {
        self.rows.verify();
        self.link.group.follow_losses(&mut self.link.state(), &self.link.ctx);
    }

    /// What is known of `row`, or `None` if its item has gone.
    #[inline(always)]
    pub fn plan(&mut self, row: usize) -> Option<RowPlan> {
        let pin = self.rows.draw(row)?;
        let mut state = RowState {
            row_id: pin.id,
            is_selected: pin.is_selected,
            ..self.rows.reader.state(row)
        };
        let mut is_leaving = false;
        for effect in &self.effects {
            let is_carried = effect
                .carried
                .as_ref()
                .is_some_and(|own| own.has(pin.hash, Some(pin.id), &self.rows));
            state.is_dragged |= is_carried;
            state.is_drop_target |= effect.gap.is_some_and(|gap| gap.into == Some(row));
            is_leaving |= is_carried && !effect.is_copy;
        }
        Some(RowPlan { row, id: pin.id.target(self.link.id), hash: pin.hash, state, is_leaving })
    }

    /// Whether a drag can drop into the item of a row. `has_rule` says that the app decides that.
    #[inline]
    pub fn takes_drops(&mut self, plan: &RowPlan, has_rule: bool) -> bool {
        let asks = has_rule && !self.effects.is_empty();
        if asks {
            self.rows.reader.holds(plan.row, Question::TakesDrops)
        } else {
            plan.state.is_folder
        }
    }

    /// Has `place` put the row's target on screen and draw its item.
    #[inline(always)]
    pub fn show<R>(
        &mut self,
        plan: &RowPlan,
        place: impl FnOnce(RowTarget<'_>, DrawItem<'_>) -> (R, TargetResponse),
    ) -> (R, TargetResponse) {
        let (RowPlan { row, state, hash, .. }, link, lifted) = (*plan, self.link, Cell::new(None));
        let (grabbed, is_palette) =
            ((state.row_id, self.home.collection, row), self.options.is_palette);
        let build_payload = || {
            let cargo = Arc::new(Cargo {
                group: link.id,
                types: link.types.ids,
                grabbed,
                is_palette,
                copy_key: link.copy_key,
                carried: Mutex::default(),
                inside: Mutex::default(),
            });
            lifted.set(Some(Arc::clone(&cargo)));
            GroupItems(cargo)
        };
        let target = self.target(plan).drag(&build_payload as &dyn Fn() -> _);

        let reader = &mut self.rows.reader;
        let holds_children = reader.kind == SourceKind::Items
            && !reader.outline().is_tree()
            && reader.child_count(row).is_some();
        let nest = (holds_children || state.is_selected || state.is_dragged)
            .then(|| self.enter_nest(plan, holds_children));
        let running =
            RunningRow { state, hash, group: link.id, surface: self.surroundings.surface };
        let (inner, response) = running.enter(
            #[inline(always)]
            || place(target, &mut |surface| self.rows.reader.draw(row, state, surface)),
        );
        drop(nest);
        self.rows.follow_closure(row, hash);
        if let Some(cargo) = lifted.take() {
            self.rows.mark(row);
            self.events.lifts.push(cargo);
        }
        if self.style.is_read_aloud {
            self.describe(plan);
        }
        self.listen(row, &response);
        (inner, response)
    }

    #[inline(always)]
    fn target(&mut self, plan: &RowPlan) -> Target<'static> {
        let site = self.options.site;
        let is_locked =
            self.options.has_locks && self.rows.reader.holds(plan.row, Question::IsLocked);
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
        set_membership(&self.link.ctx, id, membership);
    }

    /// Tells a recorder what the row is called.
    #[cold]
    fn name(&mut self, plan: &RowPlan, site: &std::panic::Location<'_>) {
        let list = ListName(self.link, &*self.home.list);
        let mut name =
            |key: &dyn DynKey| Target::name_row(plan.id, (key, key.type_name()), &list, site);
        if self.rows.reader.kind == SourceKind::Unkeyed {
            name(&plan.state.index);
        } else {
            self.rows.reader.visit_key(plan.row, &mut name);
        }
    }

    #[inline(always)]
    fn listen(&mut self, row: usize, response: &TargetResponse) {
        if response.has_focus() {
            self.events.focused = Some(row);
        }
        if response.pressed() {
            // The press may become a drag, of this item and no other.
            self.rows.mark(row);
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

    /// Tells collections of the group inside the row where they are, until the result is dropped.
    fn enter_nest(&mut self, plan: &RowPlan, holds_children: bool) -> OuterRowGuard<'a> {
        let key = holds_children.then(|| self.rows.key(plan.row)).flatten();
        let holder = key.map(|key| Holder {
            list: self.home.list.clone(),
            key,
            index: plan.state.index,
            siblings: self.rows.roster.census.clone(),
            reach: self.home.reach,
            version: self.version(),
        });
        let Surroundings { nest, position, .. } = &self.surroundings;
        self.home.outer_rows.lock().push(OuterRow {
            id: plan.state.row_id,
            position: position.iter().copied().chain([plan.row]).collect(),
            is_carried: plan.is_leaving || nest.as_ref().is_some_and(|nest| nest.is_carried),
            holder,
        });
        OuterRowGuard(self.home.outer_rows)
    }
}

/// Leaves a row's nest, also when its closure panics.
struct OuterRowGuard<'a>(&'a Mutex<Vec<OuterRow>>);

impl Drop for OuterRowGuard<'_> {
    fn drop(&mut self) {
        self.0.lock().pop();
    }
}

/// The group and the list, by which the inspector tells a row from those of other lists.
struct ListName<'a>(&'a GroupLink, &'a dyn DynKey);

impl std::fmt::Display for ListName<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0.name.as_deref().unwrap_or("list"))?;
        if self.0.types.has_names { write!(f, " {:?}", self.1) } else { Ok(()) }
    }
}
