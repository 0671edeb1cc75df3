//! Grips that resize a rect.

use std::{fmt, panic::Location};

use egui::{Align, Align2, Context, CursorIcon, Id, Painter, Rect, Sense, Ui, Vec2};

use super::{Snap, Snapped, per_drag};
use crate::{
    ContextExt as _, Drag, PointerId, ResponseExt as _, Shapes, Target, TargetResponse, api,
    event::Constraint, hit::Flags,
};

/// How far from its edge a grip is hit by the mouse, and by a finger, in window points.
const REACH: [f32; 2] = [4.0, 14.0];

/// A set of grips by which the user resizes a target. A *grip* is an invisible strip on one edge or
/// corner, and is named by an [`Align2`].
///
/// The grips keep to the target's [`bounds`](Target::bounds), and move in the steps of its
/// [`snap`](Target::snap) grid. A target that is locked or disabled has none.
///
/// ```
/// # use egui_pointer::{Resize, prelude::*};
/// # let (mut rect, mut undo) = (egui::Rect::ZERO, Vec::new());
/// # egui::__run_test_ui(|ui| {
/// let note = ui.put(rect, egui::Button::new("Note")).track(Target::new("note"));
/// let grips = Resize::new(&note).min_size([40.0, 20.0]).show(ui);
/// undo.extend(grips.edit(ui, &mut rect, |rect, resized| *rect = resized));
/// # });
/// ```
///
/// Tab stops at the bottom right grip, or at every grip if the target lacks that one. Space takes
/// hold of the grip, and the arrow keys move it.
#[must_use = "a resize has no grips until it is shown or added to shapes"]
pub struct Resize<'a> {
    owner: Id,
    rect: Rect,
    grips: &'a [Align2],
    is_enabled: bool,
    min_size: Vec2,
    max_size: Vec2,
    ratio: Option<f32>,
    snap: Option<Box<dyn Fn() -> Snap + 'a>>,
    constrain: Option<Box<dyn Fn(Rect) -> Rect + 'a>>,
    site: &'static Location<'static>,
}

/// The grips of one [`Resize`], once they have been shown in this pass. Call [`edit`](Self::edit)
/// to apply their drag.
#[derive(Debug)]
#[must_use = "nothing is resized until `edit` is called"]
pub struct Grips {
    /// The grip that is being dragged, or was let go in this pass, and the rect that it makes.
    active: Option<(TargetResponse, Snapped)>,
}

impl<'a> Resize<'a> {
    /// Prepares grips on all edges and corners of a target. The grips become the target's children.
    #[track_caller]
    pub fn new(target: &TargetResponse) -> Self {
        const ALL: &[Align2] = &[
            Align2::LEFT_CENTER,
            Align2::RIGHT_CENTER,
            Align2::CENTER_TOP,
            Align2::CENTER_BOTTOM,
            Align2::LEFT_TOP,
            Align2::RIGHT_TOP,
            Align2::LEFT_BOTTOM,
            Align2::RIGHT_BOTTOM,
        ];
        Self {
            owner: target.id,
            rect: target.rect,
            grips: ALL,
            is_enabled: !target.is_disabled() && !target.is_locked(),
            min_size: Vec2::splat(1.0),
            max_size: Vec2::INFINITY,
            ratio: None,
            snap: None,
            constrain: None,
            site: Location::caller(),
        }
    }

    /// Chooses the edges and corners, such as `&[Align2::LEFT_CENTER, Align2::RIGHT_CENTER]` for a
    /// clip.
    pub fn grips(self, grips: &'a [Align2]) -> Self {
        Self { grips, ..self }
    }

    /// Offers the grips only while `condition` holds, such as while the target is selected. A drag
    /// that has begun goes on.
    ///
    /// Use this in place of an `if` around the resize, which would leave such a drag without an
    /// end.
    pub fn when(self, condition: bool) -> Self {
        Self { is_enabled: self.is_enabled && condition, ..self }
    }

    /// Sets the least size, in the target's layer. The default is one point.
    pub fn min_size(self, size: impl Into<Vec2>) -> Self {
        Self { min_size: size.into().max(Vec2::ZERO), ..self }
    }

    /// Sets the greatest size, in the target's layer. If it is less than the least size, the least
    /// size wins.
    pub fn max_size(self, size: impl Into<Vec2>) -> Self {
        Self { max_size: size.into(), ..self }
    }

    /// Keeps the width at `ratio` times the height. With `None` both are free, so you can pass
    /// `shift.then_some(ratio)`.
    pub fn ratio(self, ratio: impl Into<Option<f32>>) -> Self {
        Self { ratio: ratio.into().filter(|ratio| ratio.is_normal() && *ratio > 0.0), ..self }
    }

    /// Snaps the dragged edges to the lines of a [`Snap`]. The closure runs only during a drag.
    pub fn snap_to(self, snap: impl Fn() -> Snap + 'a) -> Self {
        Self { snap: Some(Box::new(snap)), ..self }
    }

    /// Gives your own function the last word on the new rect. It gets the rect that the other
    /// limits allow.
    pub fn constrain(self, constrain: impl Fn(Rect) -> Rect + 'a) -> Self {
        Self { constrain: Some(Box::new(constrain)), ..self }
    }

    /// Adds the grips on top of what `ui` has shown so far. They paint nothing, and show themselves
    /// by the mouse's cursor.
    pub fn show(self, ui: &Ui) -> Grips {
        ui.interact(ui.clip_rect(), self.owner.with("grips"), Sense::hover())
            .track_shapes()
            .add_grips(self)
    }

    /// The target's rect before `drag`, where scrolling has taken it since. Its rect now would feed
    /// the drag back into itself.
    fn start(&self, ctx: &Context, drag: &Drag) -> Rect {
        let scrolled = drag.scrolled();
        per_drag::get_or(ctx, drag.id, self.owner, || self.rect.translate(-scrolled))
            .translate(scrolled)
    }

    /// A grip lies just inside `start`, so that it is nearer there than the grip of a neighbour.
    fn grip(&self, grip: Align2, start: Rect, limits: Constraint, zoom: f32) -> Target<'static> {
        let (name, cursor) = describe(grip);
        // A small target must keep a part by which it can be moved.
        let across =
            moved_axes(grip).map(|axis| start.size()[axis] * zoom).fold(f32::INFINITY, f32::min);
        let [margin, touch_margin] = REACH.map(|reach| reach.min(across / 3.0).max(2.0));
        let depth =
            if moved_axes(grip).count() == 2 { (2.0 * margin).min(across / 8.0) } else { 0.25 };
        let place = |rect: Rect| {
            let mut size = rect.size().max(Vec2::ZERO);
            moved_axes(grip).for_each(|axis| size[axis] = depth.max(0.0) / zoom);
            grip.anchor_size(grip.pos_in_rect(&rect), size)
        };
        let mut bounds = Rect::EVERYTHING;
        for axis in moved_axes(grip).filter(|_| self.ratio.is_none()) {
            let most = self.most(grip, start, limits.bounds)[axis];
            let [near, far] = [self.min_size[axis], most.max(self.min_size[axis])]
                .map(|size| grip[axis].to_sign() * (size - start.size()[axis]));
            bounds.min[axis] = place(start).min[axis] + near.min(far);
            bounds.max[axis] = place(start).max[axis] + near.max(far);
        }
        Target::with_id_at(self.owner.with(name), format_args!("{name}"), self.site)
            .rect(place(self.rect))
            .flag(Flags::GRIP, true)
            .margin(margin)
            .touch_margin(touch_margin)
            .parent(self.owner)
            .movable()
            .handle()
            .threshold(2.0)
            .axes(grip.0.map(|align| align != Align::Center))
            .bounds(bounds)
            .snap(place(start).min, limits.grid_step)
            .cursor(cursor)
            .focusable(grip == Align2::RIGHT_BOTTOM || !self.grips.contains(&Align2::RIGHT_BOTTOM))
            .label(name)
    }

    /// The greatest size that `grip` can give to `start`. A rect that sticks out of `bounds`
    /// already does not shrink for that.
    fn most(&self, grip: Align2, start: Rect, bounds: Rect) -> Vec2 {
        let (anchor, mut most) = (grip.flipped().pos_in_rect(&start), self.max_size);
        for axis in 0..2 {
            let (back, forward) =
                (anchor[axis] - bounds.min[axis], bounds.max[axis] - anchor[axis]);
            let room = match grip[axis] {
                Align::Min => back,
                Align::Center => 2.0 * back.min(forward),
                Align::Max => forward,
            };
            most[axis] = most[axis].min(room.max(start.size()[axis]));
        }
        most
    }

    /// What becomes of `start` when `grip` is dragged by `offset`. The opposite side stays where it
    /// is.
    fn resized(
        &self,
        grip: Align2,
        start: Rect,
        offset: Vec2,
        bounds: Rect,
        snap: Option<&Snap>,
    ) -> Rect {
        let most = self.most(grip, start, bounds);
        let (anchor, mut size) = (grip.flipped().pos_in_rect(&start), start.size());
        let mut pos = grip.pos_in_rect(&start) + offset;
        for axis in moved_axes(grip) {
            pos[axis] += snap.map_or(0.0, |snap| snap.pull(axis, &[pos[axis]]));
            size[axis] = ((pos[axis] - anchor[axis]) * grip[axis].to_sign())
                .min(most[axis])
                .max(self.min_size[axis]);
        }
        if let Some(ratio) = self.ratio {
            let unit = Vec2::new(ratio, 1.0);
            let height = moved_axes(grip).map(|axis| size[axis] / unit[axis]).fold(0.0, f32::max);
            size =
                unit * height.min((most / unit).min_elem()).max((self.min_size / unit).max_elem());
        }
        let rect = grip.flipped().anchor_size(anchor, size);
        self.constrain.as_ref().map_or(rect, |constrain| constrain(rect))
    }
}

/// # Resizing
impl Shapes {
    /// Adds the grips of a shape to this batch, which is quicker than [`Resize::show`] for many
    /// shapes.
    #[expect(clippy::needless_pass_by_value, reason = "a resize is used up, as a target is")]
    pub fn add_grips(&mut self, resize: Resize<'_>) -> Grips {
        let (zoom, mut active, mut first) = (self.zoom(), None, None);
        for &grip in resize.grips.iter().filter(|grip| **grip != Align2::CENTER_CENTER) {
            let earlier = self.response_of(resize.owner.with(describe(grip).0));
            let drag = earlier.as_ref().and_then(|response| Some(response.own_drags().last()?.0));
            if drag.is_none() && !resize.is_enabled {
                continue;
            }
            let start = drag.map_or(resize.rect, |drag| resize.start(self.ctx(), drag));
            // Only a grip that a pointer is busy with needs its owner's limits.
            let limits = earlier
                .as_ref()
                .and_then(|_| limits_of(self.ctx(), resize.owner))
                .unwrap_or(Constraint::FREE);
            let response = self.add(resize.grip(grip, start, limits, zoom));
            let Some(drag) = drag else { continue };
            // Each grip sets the whole rect, so only the first that was taken can count.
            let later = first.map(|first| std::cmp::max_by_key(drag.id, first, |id| id.0));
            if let Some(later) = later {
                self.ctx().cancel_drag(later);
            }
            if later == Some(drag.id) {
                continue;
            }
            first = Some(drag.id);
            let snap = resize
                .snap
                .as_ref()
                .filter(|_| drag.pointer != PointerId::Keyboard)
                .map(|snap| snap());
            let rect = resize.resized(grip, start, drag.total, limits.bounds, snap.as_ref());
            let snapped = snap.unwrap_or_else(Snap::none).with_guides(rect, Some(grip));
            active = Some((response, snapped));
        }
        Grips { active }
    }
}

impl Grips {
    /// Turns the drag of a grip into one edit of `state`, as [`TargetResponse::edit`] does. `apply`
    /// gets the new rect. When the drag ends with a change, this returns the old state.
    #[track_caller]
    pub fn edit<S>(
        &self,
        ctx: &Context,
        state: &mut S,
        mut apply: impl FnMut(&mut S, Rect),
    ) -> Option<S>
    where
        S: Clone + PartialEq + Send + Sync + 'static,
    {
        let (grip, snapped) = self.active.as_ref()?;
        grip.edit(ctx, state, |state, _| apply(state, snapped.rect))
    }

    /// Paints the guides of [`Resize::snap_to`], while a grip is being dragged.
    pub fn paint_guides(&self, painter: &Painter) {
        if let Some(snapped) = self.snapped() {
            snapped.paint_guides(painter);
        }
    }

    /// Returns the new rect and its guides while a grip is being dragged, for you to paint them in
    /// your own way.
    pub fn snapped(&self) -> Option<&Snapped> {
        self.active.as_ref().filter(|(grip, _)| grip.dragged()).map(|(_, snapped)| snapped)
    }
}

/// The grid and the bounds that a target had in the last pass.
fn limits_of(ctx: &Context, target: Id) -> Option<Constraint> {
    api::with_probe(ctx, |probe| Some(probe.list.details(probe.find(target)?).constraint))?
}

/// The axes along which a grip moves: one for an edge, and both for a corner.
fn moved_axes(grip: Align2) -> impl Iterator<Item = usize> {
    (0..2).filter(move |axis| grip[*axis] != Align::Center)
}

/// What a screen reader calls a grip, and its cursor.
fn describe(grip: Align2) -> (&'static str, CursorIcon) {
    match grip {
        Align2::LEFT_CENTER => ("Left edge", CursorIcon::ResizeHorizontal),
        Align2::RIGHT_CENTER => ("Right edge", CursorIcon::ResizeHorizontal),
        Align2::LEFT_TOP => ("Top left corner", CursorIcon::ResizeNwSe),
        Align2::RIGHT_BOTTOM => ("Bottom right corner", CursorIcon::ResizeNwSe),
        Align2::RIGHT_TOP => ("Top right corner", CursorIcon::ResizeNeSw),
        Align2::LEFT_BOTTOM => ("Bottom left corner", CursorIcon::ResizeNeSw),
        Align2::CENTER_TOP => ("Top edge", CursorIcon::ResizeVertical),
        _ => ("Bottom edge", CursorIcon::ResizeVertical),
    }
}

impl fmt::Debug for Resize<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resize")
            .field("rect", &self.rect)
            .field("grips", &self.grips)
            .finish_non_exhaustive()
    }
}
